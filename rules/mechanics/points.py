"""How many points go into an action whose user picks how much to spend."""

from rules.mechanics.resources import left
from rules.model.creature import Creature
from rules.model.resource import REACTION
from rules.model.steps import HealStep
from rules.model.stored_action import StoredAction
from rules.parsing.upcasting import at_points


def most_points(user: Creature, action: StoredAction) -> int:
    pools = (each for each in action.costs if each.resource != REACTION)
    return min(left(user, each.resource) // each.amount for each in pools)


def with_points_needed(user: Creature, action: StoredAction, target: Creature) -> StoredAction:
    """The action when no number was picked. Fixed healing takes what mends the target's wounds.

    Anything else takes one point. So does a player's healing of a monster, whose HP are secret.
    """
    if not action.per_point:
        return action
    step, needed = action.steps[0], 1
    is_fixed = isinstance(step, HealStep) and not step.temporary and step.amount.isdecimal()
    patient = target if action.takes_targets else user
    if is_fixed and (patient.owner or not user.owner):
        needed = (patient.max_hp - patient.hp) // max(int(action.amount or 1), 1)
    return at_points(action, max(min(needed, most_points(user, action)), 1))
