"""An amount as typed (parts made of dice and numbers), and as rolled."""

from dataclasses import dataclass
from typing import Literal

from rules.model.record import record
from rules.model.stats import Quality

Source = Literal[
    "weapon", "spell", "sneak", "smite", "maneuver", "brace", "quicktoss", "rage", "power"
]
Adjustment = Literal[
    "flat_dropped", "doubled", "not_doubled", "halved", "sneak_whole", "no_enabler", "fixed"
]

MANEUVERS: frozenset[Source] = frozenset({"maneuver", "brace", "quicktoss"})


@dataclass(frozen=True)
class Throw:
    """A handful of like dice, of which the highest or lowest few may be kept."""

    count: int
    sides: int
    keep: tuple[Literal["h", "l"], int] | None = None


@dataclass(frozen=True)
class Product:
    """One formula times, or divided by, another."""

    left: "Formula"
    operator: Literal["×", "/"]
    right: "Formula"


@dataclass(frozen=True)
class Sum:
    """Formulas added together, each with its sign."""

    terms: tuple[tuple[int, "Formula"], ...]


Formula = int | Throw | Product | Sum


def dice_in(formula: Formula) -> int:
    """How many dice a formula throws."""
    match formula:
        case Throw():
            return formula.count
        case Product():
            return dice_in(formula.left) + dice_in(formula.right)
        case Sum():
            return sum(dice_in(term) for _, term in formula.terms)
    return 0


@dataclass(frozen=True)
class Part:
    """A formula with the labels that belong to it."""

    formula: Sum
    type: str
    qualities: tuple[Quality, ...]
    source: Source | None


Amount = tuple[Part, ...]


@record
class RolledPart:
    """A part once its dice are known."""

    type: str
    qualities: tuple[Quality, ...]
    source: Source | None
    working: str  # Such as "2d6 [5, 6] + 3".
    rolled: int
    total: int  # What the ruleset made of the roll.
    adjustments: tuple[Adjustment, ...]


Roll = tuple[RolledPart, ...]


def total_of(roll: Roll) -> int:
    """The sum of a roll's parts."""
    return sum(part.total for part in roll)
