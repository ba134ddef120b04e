"""Throwing the dice of a formula, with the working shown."""

from typing import Protocol

from rules import limits
from rules.model.amount import Formula, Product, Sum, Throw
from rules.refusal import Refusal

_FACES_SHOWN = 20


class Dice(Protocol):
    """The source of chance. `random.Random` is one."""

    def randint(self, low: int, high: int, /) -> int: ...


def throw(formula: Sum, dice: Dice, *, twice: bool = False) -> tuple[int, str]:
    """The formula's value and its working. `twice` throws every die a second time."""
    value, working = _evaluate(formula, dice, twice)
    if abs(value) > limits.HP:
        raise Refusal(f"An amount can come to at most {limits.HP:,}.")
    return value, working


def _evaluate(formula: Formula, dice: Dice, twice: bool) -> tuple[int, str]:
    match formula:
        case Throw():
            return _handful(formula, dice, twice)
        case Product():
            left, shown_left = _operand(formula.left, dice, twice)
            right, shown_right = _operand(formula.right, dice, twice)
            if formula.operator == "/" and right == 0:
                raise Refusal("That amount divides by 0.")
            value = left * right if formula.operator == "×" else left // right
            return value, f"{shown_left} {formula.operator} {shown_right}"
        case Sum():
            total, working = 0, ""
            for sign, term in formula.terms:
                value, shown = _operand(term, dice, twice)
                total += sign * value
                working += f" {'+' if sign > 0 else '−'} {shown}"
            return total, working.removeprefix(" + ").strip()
    return formula, str(formula)


def _operand(formula: Formula, dice: Dice, twice: bool) -> tuple[int, str]:
    value, working = _evaluate(formula, dice, twice)
    return value, f"({working})" if isinstance(formula, Sum) else working


def _handful(handful: Throw, dice: Dice, twice: bool) -> tuple[int, str]:
    total, shown = 0, f"{handful.count}d{handful.sides}"
    end, kept = handful.keep or ("", handful.count)
    if end:
        shown += f"k{end}{kept}"
    for _ in range(2 if twice else 1):
        faces = [dice.randint(1, handful.sides) for _ in range(handful.count)]
        value = sum(sorted(faces, reverse=end == "h")[:kept])
        total += value
        shown += f" {faces}" if len(faces) <= _FACES_SHOWN else f" [{value} in all]"
    return total, shown
