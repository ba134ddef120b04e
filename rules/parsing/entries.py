"""Reads one entry of an action list, as a short form or as prose (rulebook section 10).

The reader never guesses. What it does not play goes into the action's `unread`, as sentences.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from rules import limits
from rules.model.action import Action
from rules.model.resource import Supply
from rules.model.rulebook import Rulebook
from rules.model.steps import effects_in
from rules.names import fold, tidy
from rules.parsing.bare_amounts import with_amount_explained
from rules.parsing.common.outcome import at_most_steps
from rules.parsing.common.text import clean, paragraph, pattern, split_not_played
from rules.parsing.common.usage import Usage
from rules.parsing.named_texts import read_heading
from rules.parsing.prose.multiattack import read_prose_multiattack
from rules.parsing.prose.reader import is_stat_block_prose, read_prose
from rules.parsing.regeneration import only_regeneration, parse_regeneration
from rules.parsing.short_form.action import action_words, read_short_form
from rules.parsing.short_form.clauses import has_no_terms, named_attacks
from rules.parsing.short_form.multiattack import read_short_multiattack
from rules.parsing.short_form.spelling import spelt_out
from rules.parsing.short_form.steps import regeneration_words
from rules.parsing.short_form.supplies import parse_supply, supply_words, take_supplies
from rules.parsing.short_form.times import as_a_trait
from rules.parsing.short_form.triggers import as_trait, split_moments, with_moments
from rules.refusal import Refusal
from rules.typography import shorten

Entry = Action | Supply

_CALLS_FOR_A_SAVE = pattern(r" (?:makes?|succeed on) a DC \d+ [a-z]+ saving throw")
_SHORT_SAVE_AFTER_DAMAGE = pattern(r"[,;.](?<=damage.) (?=DC ?\d+ [a-z]+(?: save)?(?:,| or ))")


def parse_entry(
    name: str, text: str, book: Rulebook, siblings: Sequence[Action] = ()
) -> list[Entry]:
    """What a typed text gives: a supply, regeneration, an action, or several named attacks."""
    text, supplies = take_supplies(text)
    if other := parse_supply(name, text) or parse_regeneration(name, text, book):
        return [other, *supplies]
    attacks = named_attacks(name, _checked(text), book)
    return [*(_parse(each, words, book, siblings) for each, words in attacks), *supplies]


def parse_action(name: str, text: str, book: Rulebook, siblings: Sequence[Action] = ()) -> Action:
    """An action from its name and its short form or prose. A multiattack names its siblings.

    Text that is not understood gives a text action. A plain mistake in a short form is refused.
    """
    first, *others = named_attacks(name, _checked(text), book)
    if others:
        raise Refusal("An attack has one bonus to hit. Add each attack as an action of its own.")
    return _parse(*first, book, siblings)


def short_form(entry: Entry, book: Rulebook) -> str:
    """The text that gives this entry, under the same name and beside the same actions."""
    if isinstance(entry, Supply):
        return supply_words(entry)
    if step := only_regeneration(entry):
        return regeneration_words(step)
    return action_words(entry, book)


def reads_back(name: str, entry: Entry, book: Rulebook, siblings: Sequence[Action]) -> bool:
    """Whether the entry's short form gives the same entry. Some steps have no short form."""
    entry = replace(entry, row=None, imported=False)
    try:
        return parse_entry(name, short_form(entry, book), book, siblings) == [entry]
    except Refusal:
        return False


def _checked(text: str) -> str:
    """Clean text. What is marked as not played has room of its own, so any action reads back."""
    most = limits.ACTION_TEXT_LENGTH
    if any(len(each) > most for each in split_not_played(text)):
        raise Refusal(f"An action's text has at most {most:,} characters.")
    if not (words := clean(text)):
        raise Refusal("An action needs some text, such as `+5 to hit, 1d8+3 slashing`.")
    return words


def _parse(name: str, words: str, book: Rulebook, siblings: Sequence[Action]) -> Action:
    usage = Usage()
    name = tidy(usage.take_from_name(name))
    # A sibling of the same name is the action that this one replaces.
    others = [each for each in siblings if fold(each.name) != fold(name)]
    return read_action(name, words, usage, book, others)


def read_action(
    name: str, words: str, usage: Usage, book: Rulebook, siblings: Sequence[Action]
) -> Action:
    """An action from its stored name and clean text, with the limits that its name gave."""
    words, *not_played = split_not_played(words)
    heading = read_heading(words) if fold(words[:4])[:1] == fold(name)[:1] else None
    if heading and heading.text and fold(heading.name.partition("(")[0]) == fold(name):
        usage.take_from_name(heading.name)  # The whole entry was pasted, with its name.
        words = heading.text
    words = with_amount_explained(name, words, book)
    words, moments = (words, []) if is_stat_block_prose(words) else split_moments(words)
    is_prose = is_stat_block_prose(words) or _is_plainly_prose(words)
    words = usage.take_from_text(words if is_prose else spelt_out(words))
    action = (
        _read_prose_then_short(name, words, usage, book)
        if is_prose or is_stat_block_prose(words)
        else read_short_multiattack(name, words, siblings, book)
        or read_short_form(name, words, book, usage)
    ) or _read_prose(name, words, book, siblings)
    most = limits.ACTION_TEXT_LENGTH
    if moments and words.lower() in ("", "always"):
        action = as_a_trait(as_trait(name), usage)
    action = usage.applied_to(action or Action(name=name, unread=shorten(words, most)))
    action = with_moments(action, moments, book) if moments else action
    if not not_played:
        return action
    unread = f"{paragraph([action.unread])} {not_played[0]}"
    return replace(action, unread=shorten(unread.strip(), most))


def _is_plainly_prose(words: str) -> bool:
    """Whether no short form need be looked for, which is slow. A few words may name actions."""
    calls_for_a_save = "saving throw" in words and _CALLS_FOR_A_SAVE.search(words)
    first = words.partition(". ")[0]
    return words.count(" ") > 7 and has_no_terms(first if calls_for_a_save else words)


def _read_prose_then_short(name: str, words: str, usage: Usage, book: Rulebook) -> Action | None:
    """Read a pasted attack with a typed save after it: `… damage, DC 12 con or poisoned`."""
    pasted, *typed = _SHORT_SAVE_AFTER_DAMAGE.split(words, maxsplit=1)
    action = _read_prose(name, pasted, book, ()) if typed else None
    if not action or not action.attack or action.unread:
        return None
    if not (save := read_short_form(name, typed[0], book, usage)):
        return None
    hit = at_most_steps([*action.attack.hit, *effects_in(save.steps)])
    return replace(action, steps=(replace(action.attack, hit=hit),), unread=save.unread)


def _read_prose(name: str, words: str, book: Rulebook, siblings: Sequence[Action]) -> Action | None:
    # Prose is other people's, so numbers beyond the limits leave it unread instead of refused.
    with suppress(Refusal):
        return read_prose(name, words, book) or read_prose_multiattack(name, words, siblings, book)
    return None
