"""The slot that a spell takes, and how the spell grows with it."""

import re
from dataclasses import replace

from rules import limits
from rules.model.creature import Creature
from rules.model.modifier import PLAIN_NUMBERS
from rules.model.resource import Resource
from rules.model.steps import ApplyStep, AttackStep, DamageStep, HealStep, SaveStep, Step
from rules.model.stored_action import StoredAction
from rules.names import fold
from rules.parsing.amounts import parse_amount
from rules.refusal import Refusal
from rules.rulebook import NORMAL, Rulebook

_COUNT = re.compile(r"(?<![\w])(\d*)(?=d\d)|(?<![\w])(\d+)\b")
_LEADING_DICE = re.compile(r"(?P<count>\d+)d(?P<sides>\d+)(?=$|[ +-])")


def slots_for(creature: Creature, action: StoredAction) -> list[Resource] | None:
    """Those high enough, the lowest and soonest filled first. None if it needs no slot."""
    spell, action_list = action.spell, creature.stats.action_list
    if not (spell and spell.level and spell.needs_slot and action_list and action_list.slots):
        return None
    return [each for each in action_list.slots if (each.slot_level or 0) >= spell.level]


def open_slots(creature: Creature, action: StoredAction) -> list[Resource]:
    """Those of them that are not all spent."""
    slots = slots_for(creature, action) or ()
    return [each for each in slots if creature.spent.get(fold(each.name), 0) < each.limit.size]


def slot_for(creature: Creature, action: StoredAction, level: int | None) -> Resource | None:
    """The slot of that level or, with none given, the lowest that will do."""
    slots = open_slots(creature, action)
    return next((each for each in slots if level in (None, each.slot_level)), None)


def open_levels(creature: Creature, action: StoredAction) -> list[int]:
    """The levels that it can be cast at with a slot."""
    return sorted({each.slot_level or 0 for each in open_slots(creature, action)})


def require_level(action: StoredAction, level: int | None) -> None:
    if level is None:
        return
    if action.spell is None or not action.spell.level:
        raise Refusal("{} takes no spell slot. Leave `level` out.", action.name)
    if not action.spell.level <= level <= limits.SPELL_LEVEL:
        levels = f"from {action.spell.level} to {limits.SPELL_LEVEL}"
        raise Refusal(f"{{}} needs a slot of a level {levels}, not {level}.", action.name)


def level_of(creature: Creature, action: StoredAction, level: int | None) -> int | None:
    """The level that it would be cast at."""
    if action.spell is None:
        return None
    if level is None and (repeated := creature.repeating(action.name)):
        return repeated.level
    slot = slot_for(creature, action, level)
    return slot.slot_level if slot else level or action.spell.level


def at_level(action: StoredAction, level: int | None, book: Rulebook) -> tuple[Step, ...]:
    """Its steps, with what a higher slot adds to the first amount among them."""
    spell = action.spell
    if not (spell and level and (times := (level - spell.level) // spell.every) > 0):
        return action.steps
    more = spell.more and _COUNT.sub(lambda n: str(int(n[0] or 1) * times), spell.more)
    pending = [more] if more else []

    def grown(step: Step) -> Step:
        match step:
            case AttackStep():
                count = min(step.count + spell.more_attacks * times, limits.MULTIATTACK_ATTACKS)
                return replace(step, count=count, hit=tuple(map(grown, step.hit)))  # type: ignore[arg-type]
            case SaveStep():
                return replace(step, fail=tuple(map(grown, step.fail)))  # type: ignore[arg-type]
            case DamageStep() | HealStep() if pending:
                return replace(step, amount=_plus(step.amount, pending.pop(), book))
            case ApplyStep() if pending and action.amount is None:
                return _grown_effect(step, pending, book)
        return step

    return tuple(map(grown, action.steps))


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
        count = min(int(own["count"]) + int(added["count"]), limits.DICE)
        return f"{count}{amount[own.end('count') :]}"
    first = parse_amount(amount, book)[0]
    if not any(word in book.type_words for word in more.split()):
        source = first.source if first.source != "weapon" else None
        labels = (first.type if first.type != NORMAL else None, *first.qualities, source)
        more = " ".join(filter(None, (more, *labels)))
    total = f"{amount} + {more}"
    return total if len(total) <= limits.AMOUNT_LENGTH else amount
