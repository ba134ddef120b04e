"""The entry point of the rules: an encounter and a command give a new encounter and events."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from rules.amounts.dice import Dice
from rules.draft import EncounterDraft
from rules.events import Event
from rules.mechanics.concentration import end_idle_concentration
from rules.mechanics.consequences import apply_consequences
from rules.mechanics.interpreter import review_pending
from rules.mechanics.roster import update_aliases
from rules.mechanics.turns import advance_if_answered
from rules.model.encounter import Encounter
from rules.model.rulebook import Rulebook

Agents = tuple[int | None, ...] | None


class Command:
    """Something that a member or the timer does.

    It is no `ABC`, which would slow each of the dozens of `isinstance` checks in a command.
    """

    needs_fight: ClassVar[bool] = False  # It cannot be taken between fights.

    @abstractmethod
    def apply(self, draft: EncounterDraft) -> None:
        """Change the draft, or raise a refusal."""

    def acts_for(self, encounter: Encounter) -> Agents:
        """The creatures that a player must own to give this command, or None if only a GM may.

        With no creature in it, any player may. A `by` that was left out is None, and is nobody's.
        """
        return None

    def harmed(self, book: Rulebook) -> tuple[int, ...]:
        """The creatures that it harms without naming a creature that does so."""
        return ()


@dataclass(frozen=True)
class Result:
    """The encounter after a command, and the events that the command caused."""

    encounter: Encounter
    events: tuple[Event, ...]


def apply(encounter: Encounter, command: Command, dice: Dice, book: Rulebook) -> Result:
    """Carry out a command in full, or raise a refusal and change nothing."""
    draft = EncounterDraft(encounter, dice, book)
    if command.needs_fight:
        draft.require_fight("That")
    command.apply(draft)
    apply_consequences(draft)
    if draft.waiting:  # Whatever changed a creature may have made its choice, or taken it away.
        review_pending(
            draft,
            lambda x: x.cast is not None or draft.find(x.asked) is not encounter.find(x.asked),
        )
        apply_consequences(draft)
    advance_if_answered(draft)
    end_idle_concentration(draft, [c for c in draft.creatures.values() if c.sustained])
    update_aliases(draft)
    return Result(draft.to_encounter(), tuple(draft.events))
