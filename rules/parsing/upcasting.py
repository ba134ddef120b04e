"""How an action grows with a higher slot, or with the points that are spent on it."""

import re
from dataclasses import replace

from rules import limits
from rules.model.modifier import PLAIN_NUMBERS
from rules.model.resource import REACTION
from rules.model.steps import (
    ApplyStep,
    AttackStep,
    DamageStep,
    DrainStep,
    HealStep,
    HpLimitStep,
    SaveStep,
    Step,
    amounts_in,
    effects_in,
    walk,
)
from rules.model.stored_action import StoredAction
from rules.parsing.amounts import parse_amount
from rules.parsing.rollable import require_rollable
from rules.refusal import Refusal
from rules.rulebook import NORMAL, Rulebook

_COUNT = re.compile(r"(?<![\w])(\d*)(?=d\d)|(?<![\w])(\d+)\b")
_LEADING_DICE = re.compile(r"(?P<count>\d+)d(?P<sides>\d+)(?=$|[ +-])")


def multiplied(amount: str, times: int) -> str:
    """Plain dice and numbers, so many times over: three times `1d4+1` is `3d4+3`."""
    return _COUNT.sub(lambda count: str(int(count[0] or 1) * times), amount)


def at_points(action: StoredAction, points: int) -> StoredAction:
    """An action that is `per_point`, as it is with so many."""
    most = limits.USES // max(each.amount for each in action.costs)
    limits.within("`points`", points, 1, most)
    step, *others = action.steps
    assert isinstance(step, DamageStep | HealStep)
    return replace(
        action,
        steps=(replace(step, amount=multiplied(step.amount, points)), *others),
        costs=tuple(
            each if each.resource == REACTION else replace(each, amount=each.amount * points)
            for each in action.costs
        ),
        per_point=False,
    )


def at_level(action: StoredAction, level: int | None, book: Rulebook) -> tuple[Step, ...]:
    """Its steps, with what a higher slot adds to the first amount among them."""
    spell = action.spell
    if not (spell and level):
        return action.steps
    times = (min(level, spell.grows_to) - spell.level) // spell.every
    if times <= 0:
        return action.steps
    pending = [multiplied(spell.more, times)] if spell.more else []

    def more_of(count: int) -> int:
        return min(count + spell.more_attacks * times, limits.MULTIATTACK_ATTACKS)

    def grown(step: Step) -> Step:
        match step:
            case AttackStep():
                hit = effects_in(map(grown, step.hit))
                return replace(step, count=more_of(step.count), hit=hit)
            case SaveStep():
                kinds = DamageStep | ApplyStep | DrainStep
                fail = (each for each in map(grown, step.fail) if isinstance(each, kinds))
                return replace(step, fail=tuple(fail))
            case DamageStep() if step.darts and spell.more_attacks:
                return replace(step, darts=more_of(step.darts))
            case DamageStep() | HealStep() | HpLimitStep() if pending:
                return replace(step, amount=_plus(step.amount, pending.pop(), book))
            case ApplyStep() if pending and action.amount is None:
                return _grown_effect(step, pending, book)
        return step

    return tuple(map(grown, action.steps))


def require_room_to_grow(action: StoredAction, book: Rulebook) -> None:
    """Refuse a spell that some slot would take past a limit, which could stall a turn."""
    if not (action.spell and action.spell.more):
        return
    try:
        for step in walk(at_level(action, limits.SPELL_LEVEL, book)):
            for amount in amounts_in(step):
                require_rollable(parse_amount(amount, book))
    except Refusal as refusal:
        raise Refusal(
            "{} grows too large for the highest slot. Add less for each level.", action.name
        ) from refusal


def _grown_effect(step: ApplyStep, pending: list[str], book: Rulebook) -> ApplyStep:
    if step.ongoing:
        return replace(step, ongoing=_plus(step.ongoing, pending.pop(), book))
    modifiers = list(step.modifiers)
    for index, each in enumerate(modifiers):
        if each.add and pending and each.on not in PLAIN_NUMBERS:
            modifiers[index] = replace(each, add=_plus(each.add, pending.pop(), book))
        elif each.add and pending and pending[0].isdecimal():
            modifiers[index] = replace(each, add=str(each.number + int(pending.pop())))
    return replace(step, modifiers=tuple(modifiers))


def _plus(amount: str, more: str, book: Rulebook) -> str:
    """With no type of its own, what is added has the labels of the amount's first part."""
    own, added = _LEADING_DICE.match(amount), _LEADING_DICE.fullmatch(more)
    if own and added and own["sides"] == added["sides"]:
        count = int(own["count"]) + int(added["count"])
        return _within_length(f"{count}{amount[own.end('count') :]}")
    first = parse_amount(amount, book)[0]
    if not any(word in book.type_words for word in more.split()):
        source = first.source if first.source != "weapon" else None
        labels = (first.type if first.type != NORMAL else None, *first.qualities, source)
        more = " ".join(filter(None, (more, *labels)))
    return _within_length(f"{amount} + {more}")


def _within_length(amount: str) -> str:
    limits.within("An amount's length", len(amount), 1, limits.AMOUNT_LENGTH)
    return amount
