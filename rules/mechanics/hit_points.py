"""Raising a creature's HP."""

from dataclasses import replace

from rules.draft import EncounterDraft
from rules.events import Woke
from rules.mechanics.carry_and_execute import interrupt_executions_of
from rules.model.creature import Creature, Up


def raise_hp(
    draft: EncounterDraft, creature: Creature, hp: int, by: Creature | None = None
) -> Creature:
    """Bring a living creature to 1 HP or more, which wakes it if it was down."""
    interrupt_executions_of(draft, creature, "woke")
    risen = draft.put(replace(creature, state=Up(hp=hp)))
    if creature.down:
        draft.emit(Woke(risen, by))
    return risen
