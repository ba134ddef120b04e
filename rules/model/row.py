"""The spells, features and traits that the bot knows by name (rulebook section 16), as text."""

from functools import cached_property
from typing import Annotated

from pydantic import Field

from rules.model.fields import Name
from rules.model.record import record
from rules.names import closest, loose

_NEAR_SPELLING = 86  # A likeness that lets one letter in eight be wrong.


@record
class Row:
    """A short form with placeholders. `features.toml` explains each field."""

    text: str
    text_2024: Annotated[str | None, Field(validation_alias="2024")] = None
    aliases: tuple[Name, ...] = ()
    brings: tuple[Name, ...] = ()


@record
class Rows:
    """The rows by name, and the tables that they read, each from a first level to a number."""

    spells: dict[Name, Row] = Field(default_factory=dict)
    features: dict[Name, Row] = Field(default_factory=dict)
    traits: dict[Name, Row] = Field(default_factory=dict)
    by_level: dict[str, dict[int, int]] = Field(default_factory=dict)

    @cached_property
    def by_name(self) -> dict[str, Row]:
        return self.spells | self.features | self.traits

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
