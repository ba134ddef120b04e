"""Reads and prints what an effect does at a moment: `…; as its turn starts: 4 temporary HP`.

Each moment comes after the rest of the short form, and is for the last condition or label in that.
With nothing before them, the moments are a trait's.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from rules import limits
from rules.model.action import Action
from rules.model.moment import CRITICAL, Moment
from rules.model.rulebook import PRONE, Rulebook
from rules.model.steps import ApplyStep, DamageStep, Effect, SaveStep, Trigger
from rules.parsing.common.amounts import damage_amount
from rules.parsing.common.outcome import at_most_steps
from rules.parsing.common.text import paragraph, pattern
from rules.parsing.short_form.clauses import ClauseReader, has_no_terms
from rules.parsing.short_form.moments import OPENINGS
from rules.parsing.short_form.sequence import SequencePrinter, SequenceReader
from rules.parsing.short_form.settings import require_room_to_grow
from rules.parsing.short_form.spelling import spelt_out
from rules.parsing.short_form.steps import read_survival
from rules.parsing.short_form.terms import EFFECTS, ENDS, HARMS, Reading, TermKind, any_of
from rules.parsing.short_form.times import does_something
from rules.refusal import Refusal
from rules.typography import shorten

_MISS = "on a miss"
_OPENING = pattern(
    rf'"[^"]*"|(?:^|[;.,] )(?:(?:{any_of(OPENINGS)})'
    r"(?P<only> (?:by|with) an?(?: (?P<range>close|melee|long|ranged))?"
    rf" (?:attack|(?P<critical>critical hit)))?|(?P<miss>{_MISS})): ?"
)
_REMIND = pattern(r',? ?\bremind:? "(?P<words>[^"]*)"')
_RANGES = {"close": "close", "melee": "close", "long": "long", "ranged": "long"}
_AN_ATTACKS: tuple[Moment, ...] = ("attacks", "misses", "was_hit")
_MAY_HAVE: set[TermKind] = {
    *(*EFFECTS, *HARMS, *ENDS, "needs", "self", "separately", "boilerplate", "growth"),
    *("save_option", "survive", "survival_save", "unless"),
}
_EXAMPLE = '`"blessed" for 1 minute; as its turn starts: 4 temp`'

Segment = tuple[re.Match[str], str]  # A moment's opening words, and the text after them.


def split_moments(text: str) -> tuple[str, list[Segment]]:
    """The text before the first moment, and each moment."""
    openings = (
        [each for each in _OPENING.finditer(text) if each[0][0] != '"'] if ":" in text else []
    )
    stops = [*(each.start() for each in openings), len(text)]
    segments = [
        (x, text[x.end() : stop].rstrip(" ;")) for x, stop in zip(openings, stops[1:], strict=True)
    ]
    return text[: stops[0]], segments


def as_trait(name: str, triggers: Iterable[Trigger] = ()) -> Action:
    step = ApplyStep(name=name, to_self=True, triggers=tuple(triggers))
    return Action(name=name, when="always", steps=(step,))


def with_moments(action: Action, segments: list[Segment], book: Rulebook) -> Action:
    """The action with the steps of each moment."""
    for opening, text in segments:
        if opening["miss"] and text.lower() in ("half", "half damage"):
            action = _with_half_on_a_miss(action)
            continue
        moment: Moment = next((each for each in OPENINGS if opening[each]), "misses")
        trigger = _read_trigger(moment, text, _label_after(action.name), book)
        if opening["only"]:
            if moment not in _AN_ATTACKS:
                raise Refusal("{} is no moment of an attack.", opening[0].strip(" ;.,:"))
            only = _RANGES.get((opening["range"] or "").lower()), opening["critical"] and CRITICAL
            trigger = replace(trigger, only=tuple(filter(None, only)))
        if trigger.more and not (action.spell and action.spell.level):
            raise Refusal("What grows with each level needs a spell's level, of 1 or more.")
        action = _with_miss(action, trigger) if opening["miss"] else _with_trigger(action, trigger)
    require_room_to_grow(action, book)
    return action


def _label_after(name: str) -> str:
    """For modifiers that a moment gives, which must not share the label that gives them."""
    return shorten(f"After {name}", limits.NAME_LENGTH)


def _read_trigger(moment: Moment, text: str, label: str, book: Rulebook) -> Trigger:
    words = [each["words"] for each in _REMIND.finditer(text)]
    text = _REMIND.sub("", text).strip(" ,")
    clauses = ClauseReader(book)
    if text and not has_no_terms(text):
        clauses.read(spelt_out(text))
    if not does_something(terms := clauses.terms):
        if not (text or any(words)):
            raise Refusal(f"Say what happens at that moment, as in {_EXAMPLE}.")
        return Trigger(at=moment, words=paragraph([text.replace('"', "'"), *words]))
    for term in (each for each in terms if each.kind not in _MAY_HAVE):
        raise Refusal("{} does not go with a moment. Put it before the first one.", term.text)
    if bool(terms.of("survive")) != (moment == "at_zero"):
        raise Refusal("`when it would drop` and `stay at 1` go only with each other.")
    notes: list[str] = []
    sequence = SequenceReader(Reading(label, book, notes), is_attack=False, is_add_on=False)
    sequence.read(terms)
    steps = [read_survival(terms, book)] if terms.of("survive") else sequence.effects
    unread = [*clauses.before, *clauses.after, *notes, *(x.text for x in sequence.spare_ends)]
    more = [each.found.groupdict().get("more") or "" for each in terms.of("growth")]
    return Trigger(
        at=moment,
        steps=at_most_steps(steps),
        words=paragraph([*(each.replace('"', "'") for each in unread), *words]),
        more=damage_amount(more, book) if more else None,
    )


def _with_miss(action: Action, trigger: Trigger) -> Action:
    plain = [
        each for each in trigger.steps if not isinstance(each, SaveStep) and not each.is_for_self
    ]
    if not action.attack or trigger.words or trigger.more or len(plain) < len(trigger.steps):
        raise Refusal(f"`{_MISS}` follows an attack, with damage or a condition for its target.")
    attack = replace(action.attack, miss=tuple(plain))
    return replace(action, steps=tuple(attack if s is action.attack else s for s in action.steps))


def _with_half_on_a_miss(action: Action) -> Action:
    if not (action.attack and action.amount):
        raise Refusal(f"`{_MISS}: half` follows an attack with damage.")
    half = DamageStep(amount=action.amount, half=True)
    return _with_miss(action, Trigger(at="misses", steps=(half,)))


def _holder(action: Action) -> ApplyStep | None:
    return next((each for each in reversed(action.effects) if each.name != PRONE), None)


def _with_trigger(action: Action, trigger: Trigger) -> Action:
    if (holder := _holder(action)) is None:
        raise Refusal(f"A moment needs a condition or a label before it, as in {_EXAMPLE}.")
    return action.with_effects(lambda each: each.with_trigger(trigger) if each is holder else each)


def without_moments(action: Action, book: Rulebook) -> tuple[Action, list[str]]:
    """The action without what is printed as moments, and the words for each of those."""
    segments = []
    if (attack := action.attack) and attack.miss:
        words = "half" if attack.half_on_a_miss else _steps_words(attack.miss, action.name, book)
        segments.append(f"{_MISS}: {words}")
    if not (holder := _holder(action)):
        return action, segments
    # Ongoing damage and repeated saves have words of their own, but not in a trait.
    own_words = tuple(x for x in holder.triggers if x.order < 2 and action.when != "always")
    segments += (
        trigger_words(each, action.name, book) for each in holder.triggers[len(own_words) :]
    )
    bare = replace(holder, triggers=own_words)
    return action.with_effects(lambda each: bare if each is holder else each), segments


def trigger_words(trigger: Trigger, name: str, book: Rulebook) -> str:
    """`as its turn starts: 4 temporary HP`, for the action or effect of this name."""
    opening = OPENINGS[trigger.at].written
    if trigger.only:
        noun = "hit" if CRITICAL in trigger.only else "attack"
        opening += (
            f" {'by' if trigger.at == 'was_hit' else 'with'} a {' '.join(trigger.only)} {noun}"
        )
    phrases = [
        _steps_words(trigger.steps, name, book),
        f"+{trigger.more} per level" if trigger.more else "",
        f'remind "{trigger.words}"' if trigger.words else "",
    ]
    return f"{opening}: {', '.join(filter(None, phrases))}"


def _steps_words(steps: Sequence[Effect], name: str, book: Rulebook) -> str:
    return ", ".join(SequencePrinter(Action(name=_label_after(name)), book).phrases(steps))
