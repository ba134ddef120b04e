"""An amount as typed (parts made of dice and numbers), and as rolled."""

from dataclasses import dataclass
from typing import Literal

from rules.model.fields import Quality
from rules.model.record import record

Source = Literal[
    "weapon", "spell", "sneak", "smite", "maneuver", "brace", "quicktoss", "rage", "power"
]
Adjustment = Literal[
    "flat_dropped", "doubled", "not_doubled", "halved", "sneak_whole", "no_enabler", "fixed"
]

MANEUVERS: frozenset[Source] = frozenset({"maneuver", "brace", "quicktoss"})


# The highest or lowest N dice, or those that show less than, more than or exactly N.
Selector = tuple[Literal["h", "l", "<", ">", "="], int]
# Avrae's names: keep, drop, reroll, reroll once, explode, explode one die once, minimum, maximum.
Operator = Literal["k", "p", "rr", "ro", "e", "ra", "mi", "ma"]


@dataclass(frozen=True)
class DiceOperation:
    """Something done to the dice that any of the selectors picks."""

    operator: Operator
    selectors: tuple[Selector, ...]

    def picks_face(self, face: int) -> bool:
        """Whether a die is picked for what it shows, whatever the others show."""
        return any(
            (how == "=" and face == n) or (how == "<" and face < n) or (how == ">" and face > n)
            for how, n in self.selectors
        )

    def __str__(self) -> str:
        # A plain `k3` would be read back as the highest three.
        unsaid = "" if self.operator == "k" else "="
        return "".join(f"{self.operator}{how.strip(unsaid)}{n}" for how, n in self.selectors)


@dataclass(frozen=True)
class Throw:
    """A handful of like dice, and what is done to them."""

    count: int
    sides: int
    operations: tuple[DiceOperation, ...] = ()

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}{''.join(map(str, self.operations))}"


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
    """How many dice a formula throws, before any rerolls and explosions."""
    match formula:
        case Throw():
            return formula.count
        case Product():
            return dice_in(formula.left) + dice_in(formula.right)
        case Sum():
            return sum(dice_in(term) for _, term in formula.terms)
    return 0


def adds_dice(formula: Formula, sign: int = 1) -> bool:
    """Whether a formula has dice that raise its value, unlike the d4 of `8 - 1d4` or `8 / 1d4`."""
    match formula:
        case Throw():
            return sign > 0
        case Product(operator="/"):
            return adds_dice(formula.left, sign)
        case Product():
            return adds_dice(formula.left, sign) or adds_dice(formula.right, sign)
        case Sum():
            return any(adds_dice(term, sign * own) for own, term in formula.terms)
    return False


def only_subtracts(formula: Formula, sign: int = 1) -> bool:
    """Whether every term of a formula is subtracted, as in `-1d4 - 1`."""
    match formula:
        case Product():
            return only_subtracts(formula.left, -sign if only_subtracts(formula.right) else sign)
        case Sum():
            return all(only_subtracts(term, sign * own) for own, term in formula.terms)
    return sign < 0


@dataclass(frozen=True)
class Part:
    """A formula with the labels that belong to it."""

    formula: Sum
    type: str
    qualities: tuple[Quality, ...]
    source: Source | None
    healing: bool = False  # It was typed as healing, so it must not be dealt as damage.
    name: str | None = None  # Of the add-on or modifier that adds it to an attack.
    secret: bool = False  # That name is a monster's trait's.
    bonus: bool = False  # It is a modifier's plain number, and no amount worked out already.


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
    name: str | None = None  # These two are the part's.
    secret: bool = False


Roll = tuple[RolledPart, ...]


def total_of(roll: Roll) -> int:
    """The sum of a roll's parts."""
    return sum(part.total for part in roll)
