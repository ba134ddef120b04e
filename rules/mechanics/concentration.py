"""Actions that a creature sustains: those that need concentration, and those that repeat."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from rules import limits
from rules.draft import EncounterDraft
from rules.events import ConcentrationEnded
from rules.mechanics.conditions import is_incapacitated, update_conditions
from rules.mechanics.d20 import roll_save
from rules.model.action import Action
from rules.model.creature import Application, Creature, Sustained
from rules.model.rulebook import PRONE

_LOWEST_DC = 10


def sustain(draft: EncounterDraft, user: int, action: Action, level: int | None) -> None:
    """Begin to concentrate on an action, which ends any other, or to be able to repeat it."""
    if not (action.concentration or action.repeats):
        return
    if action.concentration:
        end_concentration(draft, user, quietly=draft[user].concentrating == action.name)
    applied = [step for step in action.effects if step.name != PRONE]
    longest = max((s.duration for s in applied if isinstance(s.duration, int)), default=0)
    rounds, creature = action.duration_at(level) or longest * (longest >= limits.HOUR), draft[user]
    begun = Sustained(
        name=action.name,
        key=creature.holder_key if action.concentration else None,
        until=draft.lasting(rounds) if rounds else None,
        level=level,
        repeats=action.repeats,
        needs_conditions=bool(applied) and not action.repeats,
    )
    heals_each_round = action.repeats and action.kind == "heal" and not applied
    if draft.between_fights and heals_each_round and 1 < rounds < limits.HOUR:
        begun = replace(begun, until=draft.lasting(limits.HOUR), repeats_left=rounds - 1)
    others = (each for each in creature.sustained if each.name != action.name)
    draft.put(replace(creature, sustained=(*others, begun)))


def count_repeat(draft: EncounterDraft, user: int, name: str) -> None:
    """One that counts its repeats has one fewer, and ends with the last."""

    def after(each: Sustained) -> Sustained | None:
        if each.name != name or each.repeats_left is None:
            return each
        return replace(each, repeats_left=each.repeats_left - 1) if each.repeats_left > 1 else None

    update_sustained(draft, user, after)


def update_sustained(
    draft: EncounterDraft, creature_id: int, update: Callable[[Sustained], Sustained | None]
) -> None:
    """Change or end each. Concentration that ends takes all that it held with it."""
    if (held := draft[creature_id].concentration) and update(held) is None:
        end_concentration(draft, creature_id)
    creature = draft[creature_id]
    if (kept := tuple(filter(None, map(update, creature.sustained)))) != creature.sustained:
        draft.put(replace(creature, sustained=kept))


def end_concentration(
    draft: EncounterDraft, creature_id: int, *, quietly: bool = False, removed: bool = False
) -> None:
    """End it, and every condition that it held. It is `removed` if somebody said to end it."""
    creature = draft[creature_id]
    if (held := creature.concentration) is None:
        return
    others = tuple(each for each in creature.sustained if each is not held)
    creature = draft.put(replace(creature, sustained=others))
    if not quietly and not creature.dead:
        draft.emit(ConcentrationEnded(creature, held.name, removed))
    end_conditions_held(draft, held)


def end_conditions_held(draft: EncounterDraft, held: Sustained) -> None:
    for other in [c for c in draft.creatures.values() if c.conditions]:
        update_conditions(draft, other, lambda each: None if each.held_by == held.key else each)


def record_given(draft: EncounterDraft, holder_id: int, target: Creature) -> None:
    """Remember that a character has a condition which this creature's concentration holds."""
    held, key = draft[holder_id].concentration, target.holder_key
    if held and target.saved and key not in held.given_to:
        given = replace(held, given_to=(*held.given_to, key))
        update_sustained(draft, holder_id, lambda each: given if each is held else each)


def without_lapsed(creature: Creature, present: Iterable[Creature]) -> Creature:
    """A character without the conditions whose holder let them go while the two were apart."""
    if not any(each.held_by for each in creature.conditions):
        return creature
    holders = {each.holder_key: each.concentration for each in present}

    def is_held(condition: Application) -> bool:
        if condition.held_by not in holders:
            return condition.held_by is None or condition.lasting
        held = holders[condition.held_by]
        return held is not None and creature.holder_key in held.given_to

    return replace(creature, conditions=tuple(filter(is_held, creature.conditions)))


def with_sources(creature: Creature, present: Iterable[Creature]) -> Creature:
    """A character whose conditions from earlier fights name their sources among these again."""
    if not any(each.source_key for each in creature.conditions):
        return creature
    ids: dict[int | None, int] = {each.holder_key: each.id for each in present}
    found = (replace(c, source=ids.get(c.source_key, c.source)) for c in creature.conditions)
    return replace(creature, conditions=tuple(found))


def end_idle_concentration(draft: EncounterDraft, among: Iterable[Creature]) -> None:
    """End each concentration that has none of its conditions left, and none still to give."""
    holders = [(c, held) for c in among if (held := c.concentration) and held.needs_conditions]
    if not holders:
        return
    creatures = draft.creatures.values()
    # One that has left may come back, and must be no better off then.
    in_use = {each.held_by for c in (*creatures, *draft.departed) for each in c.conditions}
    in_use |= {blow.origin.held_by for blow in draft.waiting.values()}
    for creature, held in holders:
        # What outlasts a fight may be on a character that is not here.
        elsewhere = held.lasting and {*held.given_to} - {c.holder_key for c in creatures}
        if held.key not in in_use and not elsewhere:
            end_concentration(draft, creature.id)


def save_for_concentration(draft: EncounterDraft, creature_id: int, damage: int) -> None:
    """Roll the save that taking damage calls for. The incapacitated lose it without a roll."""
    if not (damage and draft[creature_id].concentration):
        return
    was = draft.before.find(creature_id)
    if was and was.concentrating == draft[creature_id].concentrating:
        end_idle_concentration(draft, [draft[creature_id]])
    creature = draft[creature_id]
    if creature.concentrating and not is_incapacitated(creature, draft.book):
        dc = max(_LOWEST_DC, damage // 2)
        tested = roll_save(draft, creature, dc, "constitution", ["concentration"])
        draft.emit(replace(tested, keeps=creature.concentrating))
        if not tested.success:
            end_concentration(draft, creature.id, quietly=True)
