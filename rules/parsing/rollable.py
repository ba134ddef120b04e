"""Checks that no throw of a stored amount can pass the limit on an amount's size."""

from rules import limits
from rules.model.amount import Amount, Formula, Product, Sum, Throw
from rules.refusal import Refusal


def require_rollable(amount: Amount) -> None:
    """Refuse an amount, kept for later, that some throw could make fail and so stall a turn."""
    if sum(_ceiling(part.formula) for part in amount) > limits.HP:
        raise Refusal(f"An amount can come to at most {limits.HP:,}, even on a critical hit.")


def _ceiling(formula: Formula) -> int:
    """A size that the formula's value cannot pass, even with its dice thrown twice."""
    match formula:
        case Throw():
            explodes = any(step.operator in ("e", "ra") for step in formula.operations)
            minimums = [
                step.selectors[0][1] for step in formula.operations if step.operator == "mi"
            ]
            most_dice = formula.count + (limits.DICE if explodes else formula.count)
            return most_dice * max([formula.sides, *minimums])
        case Sum():
            return sum(_ceiling(term) for _, term in formula.terms)
        case Product(operator="×"):
            return _ceiling(formula.left) * _ceiling(formula.right)
        case Product():
            if not isinstance(formula.right, int) or formula.right == 0:
                raise Refusal("Here an amount can be divided only by a plain number above 0.")
            return _ceiling(formula.left)
    return formula
