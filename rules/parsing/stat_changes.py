"""The stats that people can type, each declared once for every command that takes it."""

from dataclasses import dataclass
from enum import Flag, auto
from typing import Annotated, Literal

from rules.model.ruleset import AtZero
from rules.model.stats import Grip, Size, Weapon


class Scope(Flag):
    """What a stat can be typed for."""

    NEW_CREATURE = auto()
    CREATURE = auto()
    CHARACTER = auto()


@dataclass(frozen=True)
class Option:
    """How a stat is offered. `text` is what it holds, if it is free text."""

    help: str
    scope: Scope
    text: Literal["defenses", "immunities", "saves", "notes"] | None = None


_ALL = Scope.NEW_CREATURE | Scope.CREATURE | Scope.CHARACTER
_CREATURES = Scope.NEW_CREATURE | Scope.CREATURE
_DETAIL = Scope.CREATURE | Scope.CHARACTER


@dataclass(frozen=True, kw_only=True)
class StatChanges:
    """Changes to a stat block. A field sets the stat of its name, and None changes nothing."""

    name: str | None = None
    max_hp: int | None = None
    condition_immunities: str | None = None
    ac: Annotated[int | None, Option("Armor class", _ALL)] = None
    size: Annotated[Size | None, Option("Medium, the default, or less can be carried", _ALL)] = None
    fortitude: Annotated[int | None, Option("Fortitude modifier", _ALL)] = None
    health_per_level: Annotated[
        int | None, Option("What a level adds, before Fortitude", Scope.CHARACTER)
    ] = None
    level: Annotated[int | None, Option("By default, 1", Scope.CHARACTER)] = None
    initiative_bonus: Annotated[
        int | None, Option("Added when I roll initiative", Scope.CHARACTER)
    ] = None
    at_zero: Annotated[
        AtZero | None, Option("What 0 HP does to it, whatever the ruleset says", _CREATURES)
    ] = None
    resist: Annotated[
        str | None,
        Option(
            "Adds resistances, such as: fire, slashing unless magical. Or none", _ALL, "defenses"
        ),
    ] = None
    vulnerable: Annotated[
        str | None, Option("Adds vulnerabilities, with commas. Or none", _ALL, "defenses")
    ] = None
    immune: Annotated[
        str | None,
        Option("Adds damage types and conditions, with commas. Or none", _ALL, "immunities"),
    ] = None
    dr: Annotated[int | None, Option("Damage reduction from armor", _ALL)] = None
    breathes_water: Annotated[bool | None, Option("It cannot drown", _ALL)] = None
    saves: Annotated[
        str | None, Option("Save bonuses, such as: dex +4, wis -1. Or none", _DETAIL, "saves")
    ] = None
    proficiency: Annotated[
        int | None, Option("Counters: its uses, and its bonus to Block and Intercept", _DETAIL)
    ] = None
    shield: Annotated[bool | None, Option("Counters: it can Block", _DETAIL)] = None
    weapon: Annotated[Weapon | None, Option("Counters: what it Intercepts with", _DETAIL)] = None
    grip: Annotated[Grip | None, Option("Counters: how it holds its weapon", _DETAIL)] = None
    acrobatics: Annotated[int | None, Option("Counters: its bonus to Evade", _DETAIL)] = None
    athletics: Annotated[int | None, Option("Counters: its bonus to Escape", _DETAIL)] = None
    notes: Annotated[str | None, Option("A note that only GMs see", Scope.CREATURE, "notes")] = None
