"""Reads and prints an action's flags and numbers, and what a spell gains from a higher slot.

A new flag or number is a field of `Action`, and a row of `FLAGS` or `_NUMBERS` under its name.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from rules import limits
from rules.model.action import Action, Spell
from rules.model.rulebook import Rulebook
from rules.model.steps import amounts_in
from rules.parsing.common.amounts import damage_amount
from rules.parsing.common.durations import LENGTH, length_words, rounds_of
from rules.parsing.common.text import SHAPE
from rules.parsing.common.usage import Usage, only_one
from rules.parsing.common.words import A_CONDITION, Words
from rules.parsing.short_form.moments import OFFERS
from rules.parsing.short_form.terms import FEET, Reading, Shape, ShortTerms, any_of
from rules.refusal import Refusal


@dataclass(frozen=True)
class _Number:
    """A number that is 0 unless it is given. Each pattern has a group called `number`."""

    written: str
    typed: tuple[str, ...]
    called: str  # In a refusal.
    most: int


# Each is a clause of its own.
FLAGS = {
    "magical": Words("magical", r"magic(?:al)?"),
    "willing": Words("willing", r"willing"),
    "moves": Words("moves", r"moves"),
    "repeats_without_save": Words("no save on a repeat", r"no save on a repeat"),
}
_AREA = rf"(?:area|{SHAPE})"
_NUMBERS = {
    "targets": _Number(
        "{} target{s}",
        (r"^(?:up to )?(?P<number>\d{1,9}) (?:target|creature)s?$",),
        "The number of targets",
        limits.CREATURES,
    ),
    "area": _Number(
        "{} ft area",
        (
            rf"(?P<number>\d{{1,9}}){FEET}(?:[ -]{_AREA}\b){{1,2}}",
            rf"{_AREA} (?P<number>\d{{1,9}})\b(?:{FEET})?",
        ),
        "An area's size in feet",
        limits.MODIFIER,
    ),
}

_PART = r"(?:\d{0,9}d)?\d{1,9}(?: (?!target|creature|dart|missile|and|per)[a-z]+){0,2}?"
_PER_LEVEL = (
    r"(?: per |/| for each )(?P<every>\d{1,9} )?(?:(?:spell|slot) )*(?:level|lvl|slot|upcast)s?\b"
    r"(?: above \d(?:st|nd|rd|th)?)?(?: up to level (?P<highest>[1-9])\b)?"
)
_SPARES = "spares those immune to"
SHAPES: list[Shape] = [
    ("spares", rf"{_SPARES} (?P<condition>{A_CONDITION})\b"),
    ("growth", rf"(?:up to )?{LENGTH} from level (?P<lowest>[1-9])\b"),
    ("offered", any_of(OFFERS)),
    ("growth", rf"\+ ?(?P<targets>\d{{1,2}}) (?:target|creature)s?{_PER_LEVEL}"),
    ("growth", rf"\+ ?(?P<attacks>\d{{1,9}}) (?:attack|ray|beam|dart|missile)s?{_PER_LEVEL}"),
    ("growth", rf"\+ ?(?P<more>{_PART}(?:(?: ?\+ ?| and \+?){_PART}){{0,4}}){_PER_LEVEL}"),
    ("growth", rf"^(?P<more>{_PART}){_PER_LEVEL}"),
    ("flag", rf"^(?:{any_of(FLAGS)})$"),
    *(("number", f"(?P<{name}>{typed})") for name, row in _NUMBERS.items() for typed in row.typed),
]
KEYWORDS = [each.written for each in FLAGS.values() if each.written.isalpha()]


def read_settings(terms: ShortTerms, usage: Usage, reading: Reading) -> dict[str, Any]:
    """Fields of the action. Of two numbers for one field, the first is played."""
    fields: dict[str, Any] = {term.row: True for term in terms.of("flag")}
    for term in terms.of("number"):
        if term.row in fields:
            reading.notes.append(term.text)
        else:
            row = _NUMBERS[term.row]
            fields[term.row] = limits.within(row.called, int(term.found["number"]), 0, row.most)
    for term in terms.of("spares"):
        condition = reading.book.condition_words[term.found["condition"].lower()]
        fields["spares"] = only_one("conditions to spare", fields.get("spares"), condition)
    offered = tuple(each for each in OFFERS if any(x.row == each for x in terms.of("offered")))
    return fields | {"spell": _read_spell(terms, usage, reading), "offered": offered}


def flag_words(action: Action) -> list[str]:
    return [words.written for name, words in FLAGS.items() if getattr(action, name)]


def number_words(action: Action) -> list[str]:
    numbers = ((row, getattr(action, name)) for name, row in _NUMBERS.items())
    words = [row.written.format(n, s="s" * (n > 1)) for row, n in numbers if n]
    words += [f"{_SPARES} {action.spares}"] if action.spares else []
    return words + [OFFERS[each].written for each in action.offered]


def _read_spell(terms: ShortTerms, usage: Usage, reading: Reading) -> Spell | None:
    spell, every, book = usage.spell(), None, reading.book
    for term in terms.of("growth"):
        if spell is None or not spell.level:
            raise Refusal("{} needs a spell's level, of 1 or more.", term.text)
        found = term.found
        if "lowest" in found.groupdict():
            spell = _lasting_longer(spell, found, usage)
            continue
        every = only_one("steps of levels", every, int(found["every"] or 1))
        spell = replace(
            spell,
            every=limits.within("The number of levels after `per`", every, 1, limits.SPELL_LEVEL),
            grows_to=int(found["highest"] or spell.grows_to),
        )
        if typed := found.groupdict().get("more"):
            more = damage_amount(re.split(r"(?i) and \+?", typed), book)
            spell = replace(spell, more=only_one("amounts per level", spell.more, more))
        elif targets := found.groupdict().get("targets"):
            if any(each.row == "targets" for each in terms.of("number")):
                spell = replace(spell, more_targets=int(targets))
            else:  # With no number to begin from, it takes any number.
                reading.notes.append(term.text)
        elif terms.of("to_hit", "darts"):
            attacks = limits.within("The attacks per level", int(found["attacks"]), 1, 3)
            spell = replace(spell, more_attacks=attacks)
        else:
            raise Refusal("{} needs a bonus to hit, or darts.", term.text)
    return spell


def _lasting_longer(spell: Spell, found: re.Match[str], usage: Usage) -> Spell:
    if not (rounds := rounds_of(found)):
        raise Refusal("A duration is at most a year, unlike {}.", found[0])
    if not usage.duration:
        raise Refusal(
            "{} follows a length of at most a year, such as `concentration up to 1 hour`.", found[0]
        )
    lasts = dict(spell.lasts) | {int(found["lowest"]): rounds}
    return replace(spell, lasts=tuple(sorted(lasts.items())))


def spell_words(action: Action) -> Iterator[str]:
    if not (spell := action.spell):
        return
    yield f"level {spell.level}" if spell.level else "cantrip"
    if not spell.needs_slot:
        yield "no slot"
    yield from (f"up to {length_words(n)} from level {lowest}" for lowest, n in spell.lasts)
    levels = "level" if spell.every == 1 else f"{spell.every} levels"
    levels += f" up to level {spell.grows_to}" * (spell.grows_to < limits.SPELL_LEVEL)
    if spell.more:
        yield f"+{spell.more} per {levels}"
    if spell.more_targets:
        yield f"+{spell.more_targets} target{'s' * (spell.more_targets > 1)} per {levels}"
    if spell.more_attacks:
        blow = "dart" if action.darts else "attack"
        yield f"+{spell.more_attacks} {blow}{'s' * (spell.more_attacks > 1)} per {levels}"


def require_room_to_grow(action: Action, book: Rulebook) -> None:
    """Refuse a spell that some slot would take past a limit, which could stall a turn."""
    if not action.spell:
        return
    try:
        for amount in amounts_in(action.at_level(limits.SPELL_LEVEL, book)):
            amount.parts(book)
            amount.require_rollable()
    except Refusal as refusal:
        raise Refusal(
            "{} grows too large for the highest slot. Add less for each level.", action.name
        ) from refusal
