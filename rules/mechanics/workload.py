"""Limits on how much one step rolls, since every other table waits while it does.

A unit is about one d20, one condition, one term of an amount, or a hundred dice.
"""

from collections.abc import Iterable
from functools import cache, partial

from rules import limits
from rules.draft import EncounterDraft
from rules.model.amount import Formula, Product, Sum, Throw
from rules.model.creature import Application
from rules.model.stored_action import Effect, InflictedCondition, StoredAction
from rules.parsing.amounts import parse_stored_amount
from rules.refusal import Refusal
from rules.rulebook import Rulebook

_DICE_TO_A_UNIT = 100
_SLOWER_IF_REPEATED = 3  # Rerolls and explosions can use up the limit on dice, a die at a time.


def require_light_use(blows: Iterable[tuple[StoredAction, int]], book: Rulebook) -> None:
    """`blows` has each part of a stored action's use, and how many targets it has."""
    scale = _Scale(book)
    if sum(scale.blow(part) * targets for part, targets in blows) > limits.WORKLOAD:
        raise Refusal("That is too much to roll at once. Use fewer copies or targets.")


def require_light_round(draft: EncounterDraft) -> None:
    """Refuse beforehand what would make a round too long, since a round cannot be refused."""
    scale, creatures = _Scale(draft.book), draft.creatures.values()
    hazards = sum(scale.amount(each.hazard.damage) for each in creatures if each.hazard)
    recurring = sum(scale.recurring(held) for each in creatures for held in each.conditions)
    waiting = sum(scale.effects(blow.effects) for blow in draft.waiting.values())
    if hazards + recurring + waiting > limits.WORKLOAD:
        raise Refusal(
            "That would be too much to roll each round. "
            "Remove some ongoing damage or hazards, or answer the blows that wait."
        )


class _Scale:
    """Counts units. Copies share their amounts, so each is read once."""

    def __init__(self, book: Rulebook) -> None:
        self.amount = cache(partial(_amount, book=book))

    def blow(self, part: StoredAction) -> int:
        amounts = self.amount(part.amount) + self.amount(part.bonus_dice)
        return (part.kind == "attack") + amounts + self.effects(part.effects)

    def effects(self, effects: Iterable[Effect]) -> int:
        return sum(
            bool(effect.save)
            + self.amount(effect.damage)
            + sum(1 + self.recurring(each) for each in effect.conditions)
            for effect in effects
        )

    def recurring(self, condition: Application | InflictedCondition) -> int:
        return bool(condition.save_ends) + self.amount(condition.ongoing)


def _amount(text: str | None, book: Rulebook) -> int:
    """Its terms, and one more for dealing it."""
    return 1 + sum(_terms(part.formula) for part in parse_stored_amount(text, book)) if text else 0


def _terms(formula: Formula) -> int:
    match formula:
        case Throw():
            repeats = any(step.operator in ("rr", "e") for step in formula.operations)
            dice = _SLOWER_IF_REPEATED * limits.DICE if repeats else formula.count
            return 1 + dice * max(len(formula.operations), 1) // _DICE_TO_A_UNIT
        case Product():
            return _terms(formula.left) + _terms(formula.right)
        case Sum():
            return sum(_terms(term) for _, term in formula.terms)
    return 1
