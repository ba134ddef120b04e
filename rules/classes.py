"""What D&D's classes give that is only numbers: hit dice, saves and spell slots."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import ceil
from typing import Annotated, Literal

from pydantic import AfterValidator

from rules.abilities import HIGHEST_LEVEL, Ability

# A full caster's slots at each of its levels. A digit is the count for one level of spell.
_SLOTS = (
    *("2", "3", "42", "43", "432", "433", "4331", "4332", "43331", "43332"),
    *("433321", "433321", "4333211", "4333211", "43332111", "43332111"),
    *("433321111", "433331111", "433332111", "433332211"),
)
_PACT_SLOTS_FROM = (1, 2, 11, 17)  # The levels at which a warlock gains one.
_HIGHEST_PACT_SLOT = 5


@dataclass(frozen=True)
class CharacterClass:
    """A class. `casts_with` is the ability that its DCs come from."""

    hit_die: int
    saves: tuple[Ability, Ability]
    casts_with: Ability | None = None
    caster: Literal["full", "half", "pact"] | None = None
    casts_from: int = 1  # The level of its first slots, under the 2014 rules.

    def slots(self, level: int, *, of_2024: bool = False) -> dict[int, int]:
        """How many it has of each level of spell."""
        level = min(level, HIGHEST_LEVEL)
        if self.caster is None or level < (1 if of_2024 else self.casts_from):
            return {}
        half = (level + 1) // 2
        if self.caster == "pact":
            return {min(half, _HIGHEST_PACT_SLOT): sum(level >= at for at in _PACT_SLOTS_FROM)}
        counts = _SLOTS[(level if self.caster == "full" else half) - 1]
        return dict(enumerate(map(int, counts), start=1))


CLASSES: dict[str, CharacterClass] = {
    "artificer": CharacterClass(8, ("constitution", "intelligence"), "intelligence", "half"),
    "barbarian": CharacterClass(12, ("strength", "constitution")),
    "bard": CharacterClass(8, ("dexterity", "charisma"), "charisma", "full"),
    "blood hunter": CharacterClass(10, ("dexterity", "intelligence")),
    "cleric": CharacterClass(8, ("wisdom", "charisma"), "wisdom", "full"),
    "druid": CharacterClass(8, ("intelligence", "wisdom"), "wisdom", "full"),
    "fighter": CharacterClass(10, ("strength", "constitution")),
    "monk": CharacterClass(8, ("strength", "dexterity"), "wisdom"),
    "paladin": CharacterClass(10, ("wisdom", "charisma"), "charisma", "half", casts_from=2),
    "ranger": CharacterClass(10, ("strength", "dexterity"), "wisdom", "half", casts_from=2),
    "rogue": CharacterClass(8, ("dexterity", "intelligence")),
    "sorcerer": CharacterClass(6, ("constitution", "charisma"), "charisma", "full"),
    "warlock": CharacterClass(8, ("wisdom", "charisma"), "charisma", "pact"),
    "wizard": CharacterClass(6, ("intelligence", "wisdom"), "intelligence", "full"),
}


# The subclasses that cast, at a third of a full caster's pace from level 3.
_THIRD_CASTERS = {"fighter": "eldritch knight", "rogue": "arcane trickster"}


def slots_of(
    levels: Mapping[str, int], subclasses: str = ""
) -> tuple[dict[int, int], dict[int, int]]:
    """The slots and pact slots of these classes in 2014. `subclasses` is any text that has them."""
    shares: list[tuple[float, bool]] = []  # Each class's caster level, and whether it rounds up.
    for name, level in levels.items():
        its = CLASSES[name]
        if its.caster in ("full", "half") and its.slots(level):
            shares.append((level / (1 + (its.caster == "half")), its.casts_from == 1))
        elif name in _THIRD_CASTERS and _THIRD_CASTERS[name] in subclasses.lower() and level >= 3:
            shares.append((level / 3, False))
    total = sum(ceil(share) if up or len(shares) == 1 else int(share) for share, up in shares)
    return CLASSES["wizard"].slots(total), CLASSES["warlock"].slots(levels.get("warlock", 0))


def _known(name: str) -> str:
    if name not in CLASSES:
        raise ValueError("no such class")
    return name


ClassName = Annotated[str, AfterValidator(_known)]
