"""A monster as it is being read: what each format's numbers and prose become in this game."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, get_args

from pydantic import ValidationError

from bot.importers import values
from bot.importers.monsters.limits import check_entries
from bot.importers.report import Location, Remark, excerpt
from rules import limits
from rules.abilities import Ability, Skill, modifier_of
from rules.model.resource import USUAL_LEGENDARY_ACTIONS
from rules.model.rulebook import Rulebook
from rules.model.stats import Defense, StatBlock
from rules.parsing.saves import ABILITY_WORDS, skill_named
from rules.parsing.stat_blocks import parse_action_list
from rules.parsing.stat_blocks.sections import (
    Heading,
    NamedText,
    Section,
    entries_under,
    sort_entries,
)
from rules.parsing.stats import out_of_bounds
from rules.refusal import Refusal
from rules.typography import shorten

SECTIONS: tuple[Section, ...] = get_args(Section)
ACTION_SECTIONS = SECTIONS[1:]

_WATER_NAME = re.compile(r"\b(?:amphibious(?:ness)?|water[ -]breathing)\b", re.IGNORECASE)
# Only as the opening words: later on, a trait may say this of its victims.
_WATER_TEXT = re.compile(
    r"[\w' -]{1,60} can breathe (?:(?:both )?air and water|(?:only )?underwater)", re.IGNORECASE
)

_REMARK_LENGTH = 200
_SHIELD = re.compile(r"(?:^|[,;+&]|\band\b)[^\d,;]{0,20}\bshield ?(?:$|[,;)])", re.IGNORECASE)


@dataclass
class MonsterBuilder:
    """One monster's values, gathered in any order and checked once they are all in.

    Every format hands it the same things: HP and AC, the numbers of abilities, saves and skills,
    the entries of each section, and any stat as it is printed, by way of `stats.py`.
    """

    book: Rulebook
    source: str = ""  # The book that it comes from.
    stats: dict[str, Any] = field(default_factory=dict)  # By StatBlock's own field names.
    scores: dict[Ability, int] = field(default_factory=dict)
    modifiers: dict[Ability, int] = field(default_factory=dict)
    saves: dict[Ability, int] = field(default_factory=dict)
    skills: dict[Skill, int] = field(default_factory=dict)
    defenses: list[Defense] = field(default_factory=list)
    conditions: list[str] = field(default_factory=list)
    sections: dict[Section, list[NamedText]] = field(default_factory=lambda: defaultdict(list))
    legendary_pool: int = USUAL_LEGENDARY_ACTIONS
    notes: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)  # Reported once for the whole file.

    @property
    def action_count(self) -> int:
        return sum(len(self.sections[section]) for section in ACTION_SECTIONS)

    def set_aside(self, note: str) -> None:
        """Keeps what the rules cannot express for the GM to apply, and says so."""
        self.notes.append(" ".join(note.split()))
        self.remarks.append(f"Kept as a note: {excerpt(note, _REMARK_LENGTH)}")

    def set_hp(self, hp: int, aside: str = "") -> None:
        self.stats["max_hp"] = hp
        if values.average(aside) is None and aside.lower() not in {"", "hp", "hit points"}:
            self._set_number_aside(f"HP {hp}", aside)

    def set_ac(self, ac: int, aside: str = "") -> None:
        self.stats["ac"] = ac
        if _SHIELD.search(aside):
            self.stats.setdefault("shield", True)
        if re.search(r"\d", aside):
            self._set_number_aside(f"AC {ac}", aside)

    def _set_number_aside(self, number: str, aside: str) -> None:
        self.set_aside(f"{number} {aside}" if aside.startswith("(") else f"{number} ({aside})")

    def add_saves(self, bonuses: Iterable[tuple[str, int]]) -> None:
        """Takes save bonuses, each under any word for its ability."""
        for word, bonus in bonuses:
            if ability := ABILITY_WORDS.get(word.strip().lower()):
                self.saves[ability] = bonus
            else:
                self.set_aside(f"Save: {word} {bonus:+}")

    def add_skills(self, bonuses: Iterable[tuple[str, int]]) -> None:
        for name, bonus in bonuses:
            if skill := skill_named(name):
                self.skills[skill] = bonus
            elif bonus:
                self.notes.append(f"Skill: {name} {bonus:+}")

    def add_entries(self, section: Section, entries: Iterable[NamedText]) -> None:
        self.sections[section] += entries
        check_entries(len(self.sections[section]))

    def add_under(self, heading: Heading, entries: str | list[NamedText]) -> None:
        """Takes what an author put under a heading, which may belong in another section."""
        entries = entries_under(heading, entries) if isinstance(entries, str) else entries
        for section, entry in sort_entries(heading, entries):
            self.add_entries(section, [entry])

    def remark_if_no_size(self, cause: str = "Its type names no size") -> None:
        if "size" not in self.stats:
            self.remarks.append(f"{cause}, so it is medium.")

    def finish(self, name: str) -> StatBlock:
        """The stat block. What the file does not state follows from the ability modifiers."""
        if "max_hp" not in self.stats:
            raise Refusal("It has no HP. Fill that in.")
        modifiers = {ability: modifier_of(score) for ability, score in self.scores.items()}
        modifiers |= self.modifiers
        action_list = parse_action_list(
            self.book,
            actions=_with_breaths_joined(self.sections["actions"]),
            bonus_actions=self.sections["bonus_actions"],
            reactions=self.sections["reactions"],
            legendary=self.sections["legendary_actions"],
            lair=self.sections["lair_actions"],
            traits=self.sections["traits"],
            legendary_pool=self.legendary_pool,
            proficiency=self.stats.get("proficiency"),
        )
        stats: dict[str, Any] = {"breathes_water": _breathes_water(self.sections["traits"])}
        stats |= self.stats
        try:
            return StatBlock(
                name=name,
                abilities=modifiers,
                saves=self.saves,
                skills=self.skills,
                defenses=tuple(dict.fromkeys(self.defenses)),
                condition_immunities=tuple(dict.fromkeys(self.conditions)),
                notes=self._fitted_notes(),
                action_list=action_list,
                **stats,
            ).without_implied_bonuses()
        except ValidationError as error:
            raise out_of_bounds(error) from None

    def _fitted_notes(self) -> str:
        notes = "\n".join(self.notes)
        if len(notes) <= limits.NOTES_LENGTH:
            return notes
        self.remarks.append(
            f"Its notes were cut from {len(notes):,} characters to {limits.NOTES_LENGTH:,}."
        )
        return shorten(notes, limits.NOTES_LENGTH)


@dataclass(frozen=True)
class FoundMonster:
    """One monster of a file, not yet read. `fill` raises a refusal if it cannot be."""

    place: Location
    name: str
    fill: Callable[[MonsterBuilder], None]


@dataclass(frozen=True)
class Contents:
    """What the reader of a format finds in a file."""

    monsters: list[FoundMonster]
    remarks: list[Remark]


def _breathes_water(traits: list[NamedText]) -> bool:
    return any(_WATER_NAME.search(name or text) or _WATER_TEXT.match(text) for name, text in traits)


def _with_breaths_joined(actions: list[NamedText]) -> list[NamedText]:
    """Puts a dragon's breaths back into the entry that announces them, and has their recharge."""
    joined: list[NamedText] = []
    for name, text in actions:
        if joined and "following breath" in joined[-1][1] and name.endswith(" Breath"):
            heading, so_far = joined.pop()
            name, text = heading, f"{so_far} {name}. {text}"
        joined.append((name, text))
    return joined
