"""Whether an action or a condition does harm, which decides whom it may be used on."""

from rules.model.creature import Application
from rules.model.steps import ApplyStep, AttackStep, DamageStep, MultiattackStep, SaveStep
from rules.model.stored_action import StoredAction
from rules.rulebook import Rulebook


def harms(action: StoredAction, book: Rulebook) -> bool:
    """Whether its targets could be the worse for it."""
    return any(
        not step.to_self and condition_harms(step, book)
        if isinstance(step, ApplyStep)
        else isinstance(step, AttackStep | MultiattackStep | SaveStep | DamageStep)
        for step in action.steps
    )


def condition_harms(given: ApplyStep | Application, book: Rulebook) -> bool:
    """Whether any part of it does. A label with no modifiers could mean anything, so it counts."""
    if given.ongoing or any(each.harms for each in given.modifiers):
        return True
    if condition := book.conditions.get(given.name):
        return not condition.helps
    return not given.modifiers
