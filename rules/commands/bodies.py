"""What is done to the downed: carrying, execution, first aid and death saves."""

from dataclasses import dataclass, replace

from rules.draft import EncounterDraft
from rules.engine import Agents, Command
from rules.events import ExecutionStarted, FirstAidFailed, FirstAidGiven, PickedUp
from rules.mechanics.bodies import interrupt_executioner, interrupt_executions_of, release_holds
from rules.mechanics.conditions import require_able, require_free_to_harm, update_conditions
from rules.mechanics.health import roll_death_save, stabilize
from rules.mechanics.turns import end_turn_for
from rules.model.aim import RollOptions
from rules.model.creature import Carried, Creature, Lying
from rules.model.encounter import Encounter
from rules.model.stats import SIZES
from rules.refusal import Refusal


def can_be_carried(creature: Creature) -> bool:
    return SIZES.index(creature.stats.size) <= SIZES.index("medium")


@dataclass(frozen=True, kw_only=True)
class _BodyAction(Command):
    """What one creature does to another that is down."""

    needs_fight = True

    target: int
    by: int

    def acts_for(self, encounter: Encounter) -> Agents:
        return (self.by,)

    def checked_creatures(
        self, draft: EncounterDraft, done: str
    ) -> tuple[Creature, Creature, Lying]:
        """The agent, the target and its body, or a refusal if the action is not possible."""
        agent, [target] = draft[self.by], draft.living([self.target])
        if target.body is None:
            raise Refusal(f"{{}} is not down. Only a creature at 0 HP can be {done}.", target)
        if isinstance(target.body, Carried):
            raise Refusal("{} is being carried by {}.", target, draft[target.body.by])
        require_able(agent, draft.book)
        if draft.body_carried_by(agent.id):
            raise Refusal("{} is carrying a body.", agent, hint="release")
        return agent, target, target.body


@dataclass(frozen=True, kw_only=True)
class Carry(_BodyAction):
    """Pick up a body, which stops its clocks and lifts it out of any water."""

    def apply(self, draft: EncounterDraft) -> None:
        carrier, body, _ = self.checked_creatures(draft, "carried")
        if not can_be_carried(body):
            raise Refusal("{} is {}. Only medium or less can be carried.", body, body.stats.size)
        interrupt_executions_of(draft, body, "picked_up")
        interrupt_executioner(draft, carrier, "carrying")
        update_conditions(
            draft, carrier, lambda each: None if draft.book.rows.is_dodge(each.name) else each
        )
        wet = body.is_in("submerged")
        lifted = replace(body, hazard=None) if wet else body
        carried = draft.put_body(lifted, Carried(by=carrier.id, from_water=wet))
        draft.emit(PickedUp(carried, carrier, wet))


@dataclass(frozen=True, kw_only=True)
class Execute(_BodyAction):
    """Begin an execution, which ends the executioner's turn."""

    only_if_first: bool = False  # Keeps a GM's double click from bringing in whoever acts next.

    def apply(self, draft: EncounterDraft) -> None:
        if self.only_if_first and draft[self.target].executioners:
            raise Refusal(
                "{} is being executed already.", draft[self.target], hint="join_execution"
            )
        executioner, victim, body = self.checked_creatures(draft, "executed")
        if executioner.id not in draft.turn.acting:
            raise Refusal("{} can begin an execution only on its own turn.", executioner)
        require_free_to_harm(executioner, victim, draft.book)
        threatened = replace(body, executioners=(*body.executioners, executioner.id))
        draft.emit(ExecutionStarted(draft.put_body(victim, threatened), executioner))
        end_turn_for(draft, (executioner.id,))


@dataclass(frozen=True)
class Release(Command):
    """Set a body down, or give up an execution."""

    needs_fight = True

    by: int

    def acts_for(self, encounter: Encounter) -> Agents:
        return (self.by,)

    def apply(self, draft: EncounterDraft) -> None:
        agent = draft[self.by]
        if not draft.body_carried_by(agent.id) and not draft.victims_of(agent.id):
            raise Refusal("{} is not carrying or executing anyone. Say who is in `by`.", agent)
        release_holds(draft, agent, "chose")


def _dying(draft: EncounterDraft, creature_id: int) -> Creature:
    [creature] = draft.living([creature_id])
    if not creature.dying:
        raise Refusal(f"{{}} is {'stable' if creature.death_saves else 'not dying'}.", creature)
    return creature


@dataclass(frozen=True)
class RollDeathSave(Command):
    """It ends the creature's turn, unless it wakes it. A button says which turn it means."""

    needs_fight = True

    by: int
    thrown: int | None = None
    turn: int | None = None

    def acts_for(self, encounter: Encounter) -> Agents:
        return (self.by,)

    def apply(self, draft: EncounterDraft) -> None:
        if self.turn not in (None, draft.turn.id):
            raise Refusal("That turn is already over.")
        if self.by in draft.turn.acting and not draft[self.by].death_save_due:
            raise Refusal("{} has no death save to roll now.", draft[self.by], hint="end_turn")
        creature = _dying(draft, self.by)
        if self.by not in draft.turn.acting:
            raise Refusal("{} rolls a death save on its own turn.", creature)
        roll_death_save(draft, creature, RollOptions(thrown=self.thrown))
        if not draft[self.by].up:
            end_turn_for(draft, (self.by,))


@dataclass(frozen=True, kw_only=True)
class GiveFirstAid(Command):
    """A friend tends the dying. Nothing changes until a GM confirms it with `Stabilize`."""

    needs_fight = True

    target: int
    by: int

    def acts_for(self, encounter: Encounter) -> Agents:
        return (self.by,)

    def apply(self, draft: EncounterDraft) -> None:
        patient = _dying(draft, self.target)
        require_able(draft[self.by], draft.book)
        draft.emit(FirstAidGiven(patient, draft[self.by]))


@dataclass(frozen=True, kw_only=True)
class Stabilize(Command):
    """The GM rules that first aid has worked. If play waited for its death save, it goes on."""

    needs_fight = True

    target: int
    by: int | None = None

    def apply(self, draft: EncounterDraft) -> None:
        patient = _dying(draft, self.target)
        stabilize(draft, patient, draft.find(self.by))
        if patient.death_save_due:
            end_turn_for(draft, (self.target,))


@dataclass(frozen=True, kw_only=True)
class FailFirstAid(Command):
    """The GM rules that first aid has not worked."""

    needs_fight = True

    target: int

    def apply(self, draft: EncounterDraft) -> None:
        draft.emit(FirstAidFailed(_dying(draft, self.target)))
