"""Whether an action or a condition does harm, which decides whom it may be used on."""

from itertools import chain

from rules.model.creature import Application, Creature
from rules.model.modifier import PLAIN_NUMBERS, Modifier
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


def weakens(creature: Creature, given: Application) -> bool:
    """Whether it would displace a trait or label of its name that is better in some way."""
    held = chain.from_iterable(creature.own_modifiers.values())
    displaced = (each for name, each, _ in held if name.casefold() == given.name.casefold())
    return bool(given.modifiers) and not all(
        old.harms or any(_is_as_good(new, old) for new in given.modifiers) for old in displaced
    )


def _is_as_good(new: Modifier, old: Modifier) -> bool:
    if new.on == old.on and new.on in PLAIN_NUMBERS and new.only == old.only:
        return new.number >= old.number
    return new == old
