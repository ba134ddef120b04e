"""Concentration on a stored action."""

from dataclasses import replace

from rules.draft import EncounterDraft
from rules.events import ConcentrationEnded
from rules.mechanics.active_conditions import can_act
from rules.mechanics.conditions import update_conditions
from rules.mechanics.d20 import roll_save
from rules.model.creature import Creature

_LOWEST_DC = 10


def concentrate(draft: EncounterDraft, creature_id: int, action: str) -> None:
    """Begin to concentrate, which ends what the creature held before."""
    end_concentration(draft, creature_id, quietly=draft[creature_id].concentrating == action)
    draft.put(replace(draft[creature_id], concentrating=action))


def end_concentration(draft: EncounterDraft, creature_id: int, *, quietly: bool = False) -> None:
    """End it, and every condition that it held."""
    if (action := draft[creature_id].concentrating) is None:
        return
    creature = draft.put(replace(draft[creature_id], concentrating=None))
    if not quietly and not creature.dead:
        draft.emit(ConcentrationEnded(creature, action))
    for other in [c for c in draft.creatures.values() if c.conditions]:
        update_conditions(draft, other, lambda each: None if each.held_by == creature_id else each)


def save_for_concentration(draft: EncounterDraft, creature: Creature, damage: int) -> None:
    """Roll the save that taking damage calls for. One that cannot act loses it without a roll."""
    if damage and creature.concentrating and can_act(creature, draft.book):
        dc = max(_LOWEST_DC, damage // 2)
        tested = roll_save(draft, creature, dc, "constitution", ["concentration"])
        draft.emit(replace(tested, keeps=creature.concentrating))
        if not tested.success:
            end_concentration(draft, creature.id, quietly=True)
