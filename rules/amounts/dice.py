"""Throwing the dice of a formula, with the working shown."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, Protocol

from rules import limits
from rules.amounts.formula import DiceOperation, Formula, Product, Sum, Throw, adds_dice, dice_in
from rules.amounts.parts import Part, Parts, Quality, Source
from rules.record import record
from rules.refusal import Refusal

_FACES_SHOWN = 20


Adjustment = Literal[
    "flat_dropped", "doubled", "not_doubled", "halved", "sneak_whole", "no_enabler", "fixed",
    "better_of_two",
]  # fmt: skip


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


class Dice(Protocol):
    """The source of chance. `random.Random` is one."""

    def randint(self, low: int, high: int, /) -> int: ...


class HighestFaces:
    """Dice that all show their most."""

    def randint(self, _: int, high: int, /) -> int:
        return high


def throw(formula: Sum, dice: Dice, *, twice: bool = False) -> tuple[int, str]:
    """The value and the working of a formula that stands alone."""
    return Roller(dice, [formula]).throw(formula, twice=twice)


@dataclass(eq=False, slots=True)
class _Die:
    """One die on the table."""

    face: int
    earlier: tuple[int, ...] = ()  # What it showed before rerolls, a minimum or a maximum.
    exploded: bool = False

    def turn_to(self, face: int) -> None:
        if face != self.face:
            self.reroll_as(face)

    def reroll_as(self, face: int) -> None:
        self.earlier, self.face = (*self.earlier, self.face), face

    def __str__(self) -> str:
        return "→".join(map(str, (*self.earlier, self.face))) + ("!" if self.exploded else "")


class Roller:
    """Throws the formulas of one amount.

    Rerolls and explosions share what the formulas leave of the limit on dice. When that is used
    up they stop, and the working says so: a roll that has begun never fails for it.
    """

    def __init__(self, dice: Dice, formulas: Iterable[Formula]) -> None:
        self._dice = dice
        self._spare = limits.DICE - sum(map(dice_in, formulas))

    def throw(self, formula: Sum, *, twice: bool = False) -> tuple[int, str]:
        """The formula's value and its working. `twice` throws the dice that add a second time."""
        value, working = self._evaluate(formula, 1 if twice else 0)
        if abs(value) > limits.HP:
            raise Refusal(f"An amount can come to at most {limits.HP:,}.")
        return value, working

    def roll(self, part: Part, *, twice: bool = False) -> RolledPart:
        value, working = self.throw(part.formula, twice=twice)
        return RolledPart(
            type=part.type,
            qualities=part.qualities,
            source=part.source,
            working=working,
            rolled=value,
            total=value,
            adjustments=("doubled",) if twice and adds_dice(part.formula) else (),
            name=part.name,
            secret=part.secret,
        )

    def _evaluate(self, formula: Formula, doubling: int) -> tuple[int, str]:
        """`doubling` is 1 where dice are thrown twice. Each subtraction flips its sign."""
        match formula:
            case Throw():
                thrown = [self._handful(formula) for _ in range(2 if doubling > 0 else 1)]
                shown = " ".join(f"[{faces}]" for _, faces in thrown)
                return sum(value for value, _ in thrown), f"{formula} {shown}"
            case Product():
                divides = formula.operator == "/"
                left, shown_left = self._operand(formula.left, doubling)
                right, shown_right = self._operand(formula.right, 0 if divides else doubling)
                if divides and right == 0:
                    raise Refusal("That amount divides by 0.")
                value = left // right if divides else left * right
                return value, f"{shown_left} {formula.operator} {shown_right}"
            case Sum():
                total, working = 0, ""
                for sign, term in formula.terms:
                    value, shown = self._operand(term, sign * doubling)
                    total += sign * value
                    working += f" {'+' if sign > 0 else '−'} {shown}"
                return total, working.removeprefix(" + ").strip()
        return formula, str(formula)

    def _operand(self, formula: Formula, doubling: int) -> tuple[int, str]:
        value, working = self._evaluate(formula, doubling)
        return value, f"({working})" if isinstance(formula, Sum) else working

    def _handful(self, notation: Throw) -> tuple[int, str]:
        handful = _Handful(notation, self._dice, self._spare)
        for step in notation.operations:
            handful.apply(step)
        self._spare = handful.spare
        return handful.total, str(handful)


class _Handful:
    """The dice of one throw, as its operations change them."""

    def __init__(self, notation: Throw, dice: Dice, spare: int) -> None:
        self.spare = spare
        self._dice, self._sides = dice, notation.sides
        self._kept = [_Die(dice.randint(1, self._sides)) for _ in range(notation.count)]
        self._dropped: list[_Die] = []
        self._thrown = notation.count
        self._cut_short = False

    @property
    def total(self) -> int:
        return sum(die.face for die in self._kept)

    def apply(self, step: DiceOperation) -> None:
        match step.operator:
            case "k" | "p":
                picked, keeps = set(self._picked(step)), step.operator == "k"
                self._dropped += [die for die in self._kept if (die in picked) != keeps]
                self._kept = [die for die in self._kept if (die in picked) == keeps]
            case "mi" | "ma":
                bound = max if step.operator == "mi" else min
                for die in self._kept:
                    die.turn_to(bound(die.face, step.selectors[0][1]))
            case "ro" | "rr":
                self._reroll(step)
            case "ra" | "e":
                self._explode(step)

    def _picked(self, step: DiceOperation) -> list[_Die]:
        ranked: set[_Die] = set()
        for how, number in step.selectors:
            if how in ("h", "l"):
                in_order = sorted(self._kept, key=lambda die: die.face, reverse=how == "h")
                ranked.update(in_order[:number])
        return [die for die in self._kept if die in ranked or step.picks_face(die.face)]

    def _reroll(self, step: DiceOperation) -> None:
        waiting = self._picked(step)
        for die in waiting:  # The list grows as it is read.
            if (face := self._another()) is None:
                return
            die.reroll_as(face)
            if step.operator == "rr" and step.picks_face(face):
                waiting.append(die)

    def _explode(self, step: DiceOperation) -> None:
        waiting = self._picked(step)[: 1 if step.operator == "ra" else None]
        for die in waiting:  # The list grows as it is read.
            if (face := self._another()) is None:
                return
            die.exploded = True
            self._kept.append(_Die(face))
            if step.operator == "e" and step.picks_face(face):
                waiting.append(self._kept[-1])

    def _another(self) -> int | None:
        """The face of one more die, or None at the limit."""
        if self.spare <= 0:
            self._cut_short = True
            return None
        self.spare -= 1
        self._thrown += 1
        return self._dice.randint(1, self._sides)

    def __str__(self) -> str:
        if self._thrown > _FACES_SHOWN:
            notes = [f"{self.total} in all"]
        else:
            notes = [", ".join(map(str, self._kept))] if self._kept else []
            if self._dropped:
                notes.append(f"dropped {', '.join(map(str, self._dropped))}")
        if self._cut_short:
            notes.append(f"stopped at the limit of {limits.DICE} dice")
        return "; ".join(notes)


def roll_plain(parts: Parts, dice: Dice) -> Roll:
    """Everything counts, as it does for healing."""
    roller = Roller(dice, [part.formula for part in parts])
    return tuple(map(roller.roll, parts))
