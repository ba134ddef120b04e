"""The spells, features and traits that the bot knows by name (rulebook section 16), as text."""

from dataclasses import replace
from functools import cached_property
from typing import Annotated, Literal

from pydantic import AliasChoices, Field

from rules.model.fields import Name
from rules.names import closest, fold, loose
from rules.record import record

_NEAR_SPELLING = 86  # A likeness that lets one letter in eight be wrong.


@record
class Row:
    """A short form with placeholders. `features.toml` explains each field."""

    text: str
    text_2024: Annotated[str, Field(validation_alias=AliasChoices("2024", "text_2024"))] = ""
    aliases: tuple[Name, ...] = ()
    pool: Name | None = None
    brings: tuple[Name, ...] = ()
    choices: tuple[str, ...] = ()
    dodges: bool = False
    on_an_ally: str = ""
    advice: str = ""
    on_sheets: bool = False

    def with_choice(self, choice: str) -> "Row":
        text, text_2024 = (t.replace("{choice}", choice) for t in (self.text, self.text_2024 or ""))
        return replace(self, text=text, text_2024=text_2024, aliases=(), choices=())


@record
class Wording:
    """How stat blocks word a trait, reaction or action, and how it is played. See `traits.toml`."""

    cues: Annotated[tuple[str, ...], Field(min_length=1)]
    says: str
    plays: str
    named: str = ""
    needs_limit: bool = False
    under: tuple[Literal["traits", "reactions", "actions"], ...] = ("traits", "reactions")

    def may_fit(self, name: str, lowered: str) -> bool:
        """Whether an entry is worth the pattern, which is far slower."""
        return all(cue in lowered for cue in self.cues) and fold(self.named) in fold(name)


@record
class Phrasing:
    """How the sentences of stat blocks are brought to a standard wording. See `prose.toml`."""

    pieces: dict[str, str] = Field(default_factory=dict)
    rewrites: dict[str, tuple[tuple[str, str, str], ...]] = Field(default_factory=dict)


@record
class Rows:
    """The rows by name, and the tables that they read, each from a first level to a value."""

    spells: dict[Name, Row] = Field(default_factory=dict)
    features: dict[Name, Row] = Field(default_factory=dict)
    traits: dict[Name, Row] = Field(default_factory=dict)
    by_level: dict[str, dict[int, int | str]] = Field(default_factory=dict)
    wordings: tuple[Wording, ...] = ()
    common: tuple[Name, ...] = ()  # The rows that every creature can take.

    @cached_property
    def by_name(self) -> dict[str, Row]:
        """All of them, with a row for each choice that one offers."""
        rows = self.spells | self.features | self.traits
        return rows | {
            f"{name} ({choice})": row.with_choice(choice)
            for name, row in rows.items()
            for choice in row.choices
        }

    @cached_property
    def wordings_under(self) -> dict[str, list[Wording]]:
        sections = {section for each in self.wordings for section in each.under}
        return {x: [each for each in self.wordings if x in each.under] for x in sections}

    def at_level(self, table: str, level: int, character_class: str | None = None) -> int | str:
        """A table's value at the highest level that is reached. A class may have its own table."""
        values = self.by_level.get(f"{table} {character_class}") or self.by_level[table]
        return values[max(first for first in values if first <= level)]

    def is_dodge(self, name: str) -> bool:
        """Whether an action, or the label that it gives, is a way to take the Dodge action."""
        row = self.by_name.get(self.find(name) or "")
        return row is not None and row.dodges

    def variants(self, name: str) -> list[str]:
        """The rows such as `Chromatic Orb (fire)`."""
        return sorted(each for each in self.by_name if each.startswith(f"{name} ("))

    @cached_property
    def _names(self) -> dict[str, str]:
        rows = self.by_name.items()
        return {loose(word): name for name, row in rows for word in (name, *row.aliases)}

    def find(self, typed: str) -> str | None:
        """The name of the row that has this name or alias."""
        return self._names.get(loose(typed))

    def nearest(self, typed: str) -> str | None:
        """The same, or else the only row that it is a slight misspelling of."""
        if name := self.find(typed):
            return name
        key = loose(typed)
        # A name with a word more or less is another spell, however alike: Mass Cure Wounds.
        alike = closest(key, self._names, likeness=_NEAR_SPELLING)
        near = {self._names[each] for each in alike if abs(len(each) - len(key)) <= 2}
        return near.pop() if len(near) == 1 else None
