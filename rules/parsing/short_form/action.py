"""Reads and prints a whole short form, such as `+4 to hit, 2d4+2, DC 10 con or paralyzed`."""

from dataclasses import replace

from rules import limits
from rules.model.action import Action
from rules.model.modifier import Modifier
from rules.model.rulebook import Rulebook
from rules.model.steps import Step
from rules.parsing.common.durations import duration_of
from rules.parsing.common.modifiers import at_most_modifiers, modifiers_in
from rules.parsing.common.outcome import at_most_steps
from rules.parsing.common.text import clean, paragraph, pattern
from rules.parsing.common.usage import Usage, only_one, usage_words
from rules.parsing.prose.reader import continue_in_prose
from rules.parsing.short_form.attacks import property_words, read_attack
from rules.parsing.short_form.clauses import ClauseReader, has_no_terms
from rules.parsing.short_form.sequence import SequencePrinter, SequenceReader
from rules.parsing.short_form.settings import (
    flag_words,
    number_words,
    read_settings,
    require_room_to_grow,
    spell_words,
)
from rules.parsing.short_form.spelling import spelt_out
from rules.parsing.short_form.steps import read_survival, shared_out
from rules.parsing.short_form.terms import Reading, ShortTerm, ShortTerms
from rules.parsing.short_form.times import (
    ADD_ONS,
    as_a_trait,
    blow_words,
    changing_the_blow,
    does_something,
    read_only,
    read_time,
    require_fitting,
    require_the_right_receiver,
    time_words,
)
from rules.parsing.short_form.triggers import without_moments
from rules.refusal import Refusal

_WORDS_ONLY = pattern(r"\bwords only\b")


def read_short_form(name: str, text: str, book: Rulebook, usage: Usage) -> Action | None:
    """The action that a short form gives, with any prose around it. None if there is none."""
    if has_no_terms(text):
        return None
    clauses = ClauseReader(book)
    clauses.read(text)
    terms = clauses.terms
    if terms.of("half") and not terms.of("save") and read_time(terms) == "when_hit":
        terms[:] = [replace(each, kind="reduce") if each.kind == "half" else each for each in terms]
    only_settings = not (clauses.before or clauses.after or terms.of("when", "attacks", "remark"))
    if not does_something(terms) and not (only_settings and _WORDS_ONLY.search(text)):
        return None
    typed = _build(terms, usage, Reading(name, book, clauses.before))
    action = continue_in_prose(typed, clauses.after, book)
    # Prose drops what only describes, but words among a short form's own are meant to count.
    shown = action.unread.lower()
    dropped = [each for each in clauses.among if each.lower().rpartition("save: ")[2] not in shown]
    if dropped and action.steps == typed.steps:
        return replace(action, unread=paragraph([action.unread, *dropped]))
    return action


def _build(terms: ShortTerms, usage: Usage, reading: Reading) -> Action:
    book, when = reading.book, read_time(terms)
    for term in terms.of("usage"):
        usage.take(term.found)
    require_fitting(terms, when)
    for term in (each for each in terms.of("save_option") if each.row == "ends"):
        raise Refusal("{} goes with a moment. For each turn's end, write `save ends`.", term.text)
    is_attack = when == "chosen" and bool(terms.of("to_hit"))
    sequence = SequenceReader(reading, is_attack, when in ADD_ONS)
    sequence.read(terms)
    require_the_right_receiver(terms, when, usage, book)
    reading.notes.extend(terms.texts("remark"))
    _take_spare_ends(sequence.spare_ends, usage, reading)
    steps: list[Step] = [*sequence.before_the_attack]
    if is_attack:
        steps.append(read_attack(terms, sequence.effects, book))
    else:
        steps += [read_survival(terms, book)] if terms.of("survive") else []
        steps += sequence.effects
        reading.notes.extend(terms.texts("attacks", "properties"))
    action = Action(
        name=reading.name,
        steps=at_most_steps(steps),
        when=when,
        only=read_only(terms, when),
        **read_settings(terms, usage, reading),
        unread=paragraph(reading.notes),
    )
    action = action if is_attack else changing_the_blow(action, terms, book)
    action = shared_out(action, terms, book, costs=bool(usage.costs))
    require_room_to_grow(action, book)
    return as_a_trait(action, usage) if when == "always" else action


def _take_spare_ends(ends: list[ShortTerm], usage: Usage, reading: Reading) -> None:
    """A duration with no condition is that of the concentration, or of the repeating."""
    for term in ends:
        duration = duration_of(term.found) if term.kind == "duration" else None
        if isinstance(duration, int) and (usage.concentration or usage.repeats):
            usage.duration = only_one("durations in rounds", usage.duration, duration)
        else:
            reading.notes.append(term.text)


def action_words(action: Action, book: Rulebook) -> str:
    """The short form that reads back to the action."""
    action, moments = without_moments(action, book)
    only_moments = action.when == "always" and not any(each.modifiers for each in action.effects)
    words = "; ".join([*([] if only_moments else [_plain_words(action, book)]), *moments])
    return words + (f". Not played: {action.unread}" if action.unread else "")


def _plain_words(action: Action, book: Rulebook) -> str:
    does = blow_words(action) + SequencePrinter(action, book).phrases(action.steps)
    phrases = [
        *flag_words(action),  # Later, `magical` could be taken for a label of the damage.
        *time_words(action),
        *(does or ["succeed" if action.when == "failed_save" else "words only"]),
        *property_words(action.attack),
        *number_words(action),
        *spell_words(action),
        *usage_words(action),
    ]
    return ", ".join(phrases)


def parse_modifiers(text: str, book: Rulebook) -> tuple[Modifier, ...]:
    """The modifiers in a list such as `+2 AC, resist fire`. Anything else is refused."""
    limits.within("The length of a list of modifiers", len(text), 0, limits.LIST_LENGTH)
    clauses = ClauseReader(book)
    clauses.read(spelt_out(clean(text)))
    others = [term.text for term in clauses.terms if term.kind != "modifier"]
    if (unread := [*clauses.before, *clauses.after, *others]) or not clauses.terms:
        raise Refusal(
            "I cannot read {} as a modifier. "
            "Write them like `+1d4 to attacks and saves, +2 AC, resist fire`.",
            unread[0] if unread else text,
        )
    return at_most_modifiers(x for term in clauses.terms for x in modifiers_in(term.text, book))
