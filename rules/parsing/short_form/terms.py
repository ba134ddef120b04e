"""The terms that short forms are made of, and what the tables of their words share."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from rules.model.rulebook import Rulebook
from rules.parsing.common.words import Words

TermKind = Literal[
    "usage", "when", "growth", "flag", "offered", "number", "only", "remark", "boilerplate",
    "spares", "darts", "hp_limit", "contest", "per_point",
    "to_hit", "attack_kind", "properties", "attacks",
    "save", "save_option", "half", "self", "separately",
    "amount", "heal", "temp", "drain", "step", "condition", "modifier", "ongoing", "form",
    "duration", "ending", "until", "endless", "save_ends", "needs", "escape_dc",
    "reduce", "succeed", "reroll", "twice", "interrupt", "survive", "survival_save", "unless",
]  # fmt: skip
Shape = tuple[TermKind, str]  # A pattern for one way to type a term.

HEALS: tuple[TermKind, ...] = ("heal", "temp")
HARMS: tuple[TermKind, ...] = ("amount", "half", "drain")
APPLIES: tuple[TermKind, ...] = ("condition", "modifier", "ongoing", "form")
GIVES: tuple[TermKind, ...] = (*APPLIES, "step")  # Each may follow a save, or be for the user.
ENDS: tuple[TermKind, ...] = ("duration", "ending", "until", "endless", "save_ends")
EFFECTS: tuple[TermKind, ...] = ("save", "amount", *HEALS, *GIVES)

FEET = r"[ -]?(?:ft\b\.?|feet\b|foot\b|')"
SAVE = r"(?: sav(?:e|ing throw)\b(?! ends))?"
LIKE_AN_ABILITY = r"(?:str|dex|con|int|wis|cha|fort)[a-z]*"  # A slip in one is refused by name.


def any_of(table: Mapping[Any, Words]) -> str:
    """A pattern for every row of a table. `ShortTerm.row` says which one was typed."""
    return "|".join(rf"(?P<{name}>{words.typed})\b" for name, words in table.items())


@dataclass(frozen=True)
class ShortTerm:
    """One thing that a short form says."""

    kind: TermKind
    text: str
    found: re.Match[str]
    end: int
    join: str = ""  # The `and` or `or` before it.

    @property
    def row(self) -> str:
        """The name of its row, if its shape is from a table."""
        return self.found.lastgroup or ""

    @property
    def opens_a_clause(self) -> bool:
        return self.found.start() == 0

    @property
    def is_a_bonus(self) -> bool:
        """Whether it is damage with a plus before it."""
        return self.kind == "amount" and bool(self.found["plus"])


class ShortTerms(list[ShortTerm]):
    """Terms in the order in which they were typed."""

    def of(self, *kinds: TermKind) -> list[ShortTerm]:
        return [term for term in self if term.kind in kinds]

    def texts(self, *kinds: TermKind) -> list[str]:
        return [term.text for term in self.of(*kinds)]

    def take(self, terms: list[ShortTerm]) -> list[ShortTerm]:
        """Remove some, and give them."""
        self[:] = [term for term in self if term not in terms]
        return terms


@dataclass(frozen=True)
class Reading:
    """What each part of a short form is read with. Words that are not played go in `notes`."""

    name: str
    book: Rulebook
    notes: list[str]
