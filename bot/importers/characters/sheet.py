"""What a character sheet says, whichever form it came from."""

import re
from dataclasses import dataclass, field
from typing import Any

from rules.abilities import Ability
from rules.model.resource import Edition, Limit
from rules.model.rulebook import Rulebook
from rules.model.stats import Level

COMMA = re.compile(r"[,;] ?(?![^()]{0,200}\))")  # Outside brackets.
USES = re.compile(
    r"(?<![0-9])([0-9]{1,3}|once|twice) ?(?:(?:x|uses?|times) ?)?(?:/|per|a\b) ?"
    r"(short|long|day|dawn|[sl] ?r(?:est)?\b)",
    re.IGNORECASE,
)


def uses_in(text: str) -> Limit | None:
    """Those in `2 / Long Rest`, `1/SR` or `twice a day`."""
    found = USES.search(text.lower())
    if not found or not (size := int({"once": 1, "twice": 2}.get(found[1], found[1]))):
        return None
    return Limit(size=size, fills="short_rest" if found[2][0] == "s" else "long_rest")


@dataclass(frozen=True)
class SheetWeapon:
    """A row of the table of attacks, as it was typed. It may be a cantrip."""

    name: str
    bonus: str
    damage: str
    notes: str = ""


@dataclass(frozen=True)
class SheetSpell:
    """A line of the list of spells. Its own DC or bonus may differ from the first class's."""

    name: str
    level: int
    edition: Edition | None = None
    dc: int | None = None
    to_hit: int | None = None
    modifier: int | None = None
    concentration: bool = False
    free_casts: Limit | None = None
    at_will: bool = False
    source: str = ""  # The class or feature that gives it.
    damage: str = ""  # As the table of attacks has it.


@dataclass
class SheetFeature:
    """A class feature, a feat or a species' trait, or an option that is listed `under` one."""

    name: str
    of_class: str = ""
    edition: Edition | None = None
    uses: Limit | None = None
    timing: str = ""  # As in the short form: "bonus action" or "reaction".
    text: str = ""
    under: str = ""


@dataclass
class Sheet:
    """`remarks` say what was unclear, and what was taken for it. `not_played` has names."""

    name: str = ""
    by_hand: bool = False  # Its words may be misspelt.
    species: str = ""
    class_line: str = field(default="", compare=False)  # It may name a subclass.
    classes: dict[str, int] = field(default_factory=dict)
    stats: dict[str, Any] = field(default_factory=dict)  # By StatBlock's own field names.
    modifiers: dict[Ability, int] = field(default_factory=dict)
    defenses: list[tuple[Level, str]] = field(default_factory=list)
    hit_dice: dict[int, int] = field(default_factory=dict)  # How many, by their sides.
    weapons: list[SheetWeapon] = field(default_factory=list)
    features: list[SheetFeature] = field(default_factory=list)
    spells: list[SheetSpell] = field(default_factory=list)
    spell_dc: int | None = None
    spell_to_hit: int | None = None
    spell_modifier: int | None = None
    slots: dict[int, int] = field(default_factory=dict)  # How many, by level.
    pact_slots: dict[int, int] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)
    not_played: list[str] = field(default_factory=list)


def row_named(name: str, book: Rulebook) -> str | None:
    """The row of `Rage`, `Rage (Enter)` or `Font of Magic: Sorcery Points`."""
    bare = name.partition(" (")[0]
    return next(filter(None, map(book.rows.find, (name, bare, bare.rpartition(":")[2]))), None)
