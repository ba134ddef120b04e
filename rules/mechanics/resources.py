"""What a creature has left of each resource and slot, paying for actions, and filling up again."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import cache

from rules import limits
from rules.draft import EncounterDraft
from rules.events import ResourceChanged
from rules.model.action import Action
from rules.model.creature import Creature
from rules.model.modifier import Changes
from rules.model.resource import (
    COUNTER_USES,
    LAIR,
    LEGENDARY,
    REACTION,
    USUAL_LEGENDARY_ACTIONS,
    Fills,
    Limit,
    Resource,
)
from rules.names import fold
from rules.refusal import Refusal

Price = list[tuple[str, int]]

NO_SLOT = ""  # In a price, for a slot that the creature does not have.
_UNTIL = {
    "turn": "the next turn",
    "own_turn": "its next turn",
    "round": "the next round",
    "recharge": "it recharges",
    "short_rest": "a short rest",
    "long_rest": "a long rest",
}


class Spent(Refusal):
    """The action has no use left, or cannot be taken so. A GM may take it anyway."""


def resource(creature: Creature, name: str) -> Resource | None:
    action_list, key = creature.stats.action_list, fold(name)
    own = action_list.resources.get(key) if action_list else None
    return own or _built_in(creature.stats.proficiency_bonus).get(key)


@cache
def _built_in(proficiency: int) -> dict[str, Resource]:
    sizes = {REACTION: 1, LEGENDARY: USUAL_LEGENDARY_ACTIONS, COUNTER_USES: proficiency}
    each_turn = {name: Limit(size=size, fills="own_turn") for name, size in sizes.items() if size}
    built_in = each_turn | {LAIR: Limit(fills="round")}
    return {fold(name): Resource(name=name, limit=limit) for name, limit in built_in.items()}


def resources(creature: Creature) -> list[Resource]:
    """Those on its action list, and the reaction and legendary actions if it has a use for them."""
    if (action_list := creature.stats.action_list) is None:
        return []
    names = [each.resource for action in action_list.actions for each in action.costs]
    found = (resource(creature, name) for name in (*action_list.resources, *names))
    return list(dict.fromkeys(filter(None, found)))


def left(creature: Creature, name: str) -> int:
    if name == REACTION and creature.barred_from("reactions"):
        return 0
    found = resource(creature, name)
    return max(found.limit.size - creature.spent.get(fold(name), 0), 0) if found else 0


def price(creature: Creature, action: Action, level: int | None = None) -> Price:
    """Each resource that a use takes, by name, and how much of it."""
    if level is None and creature.sustained and creature.repeating(action.name):
        return []
    costs = [(each.name, 1) for each in action.own_resources]
    costs += ((each.resource, each.amount) for each in action.costs)
    if action.spell and slots_for(creature, action) is not None:
        slot = slot_for(creature, action, level)
        costs.append((slot.name if slot else NO_SLOT, 1))
    return costs


def lacking(creature: Creature, action: Action, level: int | None = None) -> str | None:
    """The first resource of which there is too little for a use."""
    costs = price(creature, action, level)
    return next((name for name, amount in costs if left(creature, name) < amount), None)


def is_ready(creature: Creature, action: Action, level: int | None = None) -> bool:
    return lacking(creature, action, level) is None and not _bar(creature, action, level)


def _bar(creature: Creature, action: Action, level: int | None) -> str | None:
    """The label that keeps it from this action. A smite is no spell to cast, for this."""
    if (form := creature.form) and action.repeats and form.own.action(action.name) == action:
        # The form has it only to repeat it, and has no slots to pay for it anew.
        return None if level is None and creature.repeating(action.name) else form.needs
    if not creature.own_modifiers or creature.repeating(action.name):
        return None
    barred: dict[Changes, bool] = {
        "concentration": action.concentration,
        "spells": action.spell is not None and action.when != "on_hit",
        "reactions": action.cost_in(REACTION) > 0,
    }
    return next(filter(None, (creature.barred_from(x) for x, does in barred.items() if does)), None)


def require_ready(creature: Creature, action: Action, level: int | None = None) -> None:
    if label := _bar(creature, action, level):
        raise Spent("{} cannot use {}, because of {}.", creature, action.name, label)
    if (name := lacking(creature, action, level)) is None:
        return
    if name == NO_SLOT:
        lowest = action.spell.level if action.spell else 1
        which = f"level {level}" if level else f"level {lowest} or higher"
        raise Spent(f"{{}} has no slot of {which} left for {{}}.", creature, action.name)
    if (short := resource(creature, name)) is None:
        raise Refusal("{} has no pool called {}.", creature, name, hint="add_action")
    if short in action.own_resources:
        until = _UNTIL[short.limit.fills]
        raise Spent(f"{{}} has spent {{}}, until {until}.", creature, action.name)
    if short.name == REACTION:
        raise Spent("{} has spent its reaction, until its next turn.", creature)
    if short.name == LAIR:
        raise Spent("The lair of {} has acted this round.", creature)
    raise Spent("{} has too few {} left for {}.", creature, short.name, action.name)


def ready_in_turn(creature: Creature, parts: Iterable[Action]) -> list[Action]:
    """The parts that are still ready once those before them have been taken."""
    ready = []
    for part in parts:
        if is_ready(creature, part):
            ready.append(part)
            creature = paid(creature, price(creature, part))
    return ready


def paid(creature: Creature, costs: Iterable[tuple[str, int]]) -> Creature:
    """The creature after spending these, as far as it has them."""
    for name, amount in costs:
        if taken := min(amount, left(creature, name)):
            key = fold(name)
            creature = replace(
                creature, spent=creature.spent | {key: creature.spent.get(key, 0) + taken}
            )
    return creature


def with_left(creature: Creature, found: Resource, amount: int) -> Creature:
    """The creature with this much of a resource left, or all of it."""
    spent = creature.spent | {fold(found.name): found.limit.size - amount}
    return replace(creature, spent={key: uses for key, uses in spent.items() if uses > 0})


def refilled(creature: Creature, fills: Collection[Fills]) -> Creature:
    """The creature with these kinds of resource full, and no count of any that it has lost."""
    spent = {
        key: uses
        for key, uses in creature.spent.items()
        if (found := resource(creature, key)) and found.limit.fills not in fills
    }
    return creature if spent == creature.spent else replace(creature, spent=spent)


def after_short_rest(creature: Creature) -> Creature:
    """The creature with the uses back that a short rest gives, of those that a long one fills."""
    for each in resources(creature):
        if back := each.limit.short_rest:
            creature = with_left(creature, each, left(creature, each.name) + back)
    return creature


def spent_slot(creature: Creature, level: int | None) -> Resource | None:
    """Its slots of that level, if it has spent one that only a long rest gives back."""
    slots = creature.stats.action_list.slots if creature.stats.action_list else ()
    ordinary = (each for each in slots if each.limit.fills == "long_rest")
    return next(
        (x for x in ordinary if x.slot_level == level and fold(x.name) in creature.spent), None
    )


def give_back(draft: EncounterDraft, creature_id: int | None, name: str, amount: int) -> None:
    """Restore what was spent, and tell of what only a rest would have."""
    if (creature := draft.find(creature_id)) and (spent := resource(creature, name)):
        creature = draft.put(with_left(creature, spent, left(creature, name) + amount))
        if spent.limit.needs_rest:
            draft.emit(ResourceChanged(creature, spent, amount))


def slots_for(creature: Creature, action: Action) -> list[Resource] | None:
    """Those high enough, the lowest and soonest filled first. None if it needs no slot."""
    spell, action_list = action.spell, creature.stats.action_list
    if not (spell and spell.level and spell.needs_slot and action_list and action_list.slots):
        return None
    return [each for each in action_list.slots if (each.slot_level or 0) >= spell.level]


def open_slots(creature: Creature, action: Action) -> list[Resource]:
    """Those of them that are not all spent."""
    slots = slots_for(creature, action) or ()
    return [each for each in slots if creature.spent.get(fold(each.name), 0) < each.limit.size]


def slot_for(creature: Creature, action: Action, level: int | None) -> Resource | None:
    """The slot of that level or, with none given, the lowest that will do."""
    slots = open_slots(creature, action)
    return next((each for each in slots if level in (None, each.slot_level)), None)


def slots_left(creature: Creature, action: Action, level: int) -> int:
    """How many it has of that level, pact slots included."""
    slots = (each for each in open_slots(creature, action) if each.slot_level == level)
    return sum(each.limit.size - creature.spent.get(fold(each.name), 0) for each in slots)


def is_cast_freely(creature: Creature, action: Action) -> bool:
    """Whether it would take a slot, if the creature had any on record."""
    spell = action.spell
    return bool(spell and spell.level and spell.needs_slot) and slots_for(creature, action) is None


def open_levels(creature: Creature, action: Action) -> list[int]:
    """The levels that it can be cast at with a slot."""
    return sorted({each.slot_level or 0 for each in open_slots(creature, action)})


def require_level(action: Action, level: int | None) -> None:
    if level is None:
        return
    if action.spell is None or not action.spell.level:
        raise Refusal("{} takes no spell slot. Leave `level` out.", action.name)
    if not action.spell.level <= level <= limits.SPELL_LEVEL:
        levels = f"from {action.spell.level} to {limits.SPELL_LEVEL}"
        raise Refusal(f"{{}} needs a slot of a level {levels}, not {level}.", action.name)


def level_of(creature: Creature, action: Action, level: int | None) -> int | None:
    """The level that it would be cast at."""
    if action.spell is None:
        return None
    if level is None and (repeated := creature.repeating(action.name)):
        return repeated.level
    slot = slot_for(creature, action, level)
    return slot.slot_level if slot else level or action.spell.level
