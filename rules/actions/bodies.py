"""Carrying and executing the downed."""

from dataclasses import dataclass, replace

from rules.engine import Action
from rules.events import ExecutionStarted, PickedUp
from rules.fight import Fight
from rules.mechanics.effects import require_able, require_free_to_harm
from rules.mechanics.holds import interrupt_executioner, let_go, spare
from rules.mechanics.turns import step_out
from rules.model.creature import Carried, Creature, Lying
from rules.model.encounter import Encounter
from rules.model.stats import SIZES
from rules.refusal import Refusal


def can_be_carried(creature: Creature) -> bool:
    return SIZES.index(creature.stats.size) <= SIZES.index("medium")


@dataclass(frozen=True, kw_only=True)
class _OnABody(Action):
    """What one creature does to another that is down."""

    role = "player"
    target: int
    by: int

    def agents(self, encounter: Encounter) -> tuple[int | None, ...]:
        return (self.by,)

    def reach(self, fight: Fight, done: str) -> tuple[Creature, Creature, Lying]:
        """The agent and the body, if the one is free to lay hands on the other."""
        agent, [target] = fight[self.by], fight.living([self.target])
        if target.body is None:
            raise Refusal(f"{{}} is not down. Only a creature at 0 HP can be {done}.", target)
        if isinstance(target.body, Carried):
            raise Refusal("{} is being carried by {}.", target, fight[target.body.by])
        require_able(agent, fight.book)
        if fight.body_carried_by(agent.id):
            raise Refusal("{} is carrying a body. `/release` sets it down.", agent)
        return agent, target, target.body


@dataclass(frozen=True, kw_only=True)
class Carry(_OnABody):
    """Pick up a body, which stops its clocks and lifts it out of any water."""

    def carry_out(self, fight: Fight) -> None:
        carrier, body, _ = self.reach(fight, "carried")
        if not can_be_carried(body):
            raise Refusal("{} is {}. Only medium or less can be carried.", body, body.stats.size)
        spare(fight, body, "picked_up")
        interrupt_executioner(fight, carrier, "carrying")
        wet = body.is_in("submerged")
        lifted = replace(body, hazard=None) if wet else body
        carried = fight.put_body(lifted, Carried(by=carrier.id, from_water=wet))
        fight.tell(PickedUp(carried, carrier, wet))


@dataclass(frozen=True, kw_only=True)
class Execute(_OnABody):
    """Begin an execution, which ends the executioner's turn."""

    def carry_out(self, fight: Fight) -> None:
        executioner, victim, body = self.reach(fight, "executed")
        if executioner.id not in fight.turn.acting:
            raise Refusal("{} can begin an execution only on its own turn.", executioner)
        require_free_to_harm(executioner, victim, fight.book)
        doomed = replace(body, executioners=(*body.executioners, executioner.id))
        fight.tell(ExecutionStarted(fight.put_body(victim, doomed), executioner))
        step_out(fight, (executioner.id,))


@dataclass(frozen=True)
class Release(Action):
    """Set a body down, or give up an execution."""

    role = "player"
    by: int

    def agents(self, encounter: Encounter) -> tuple[int | None, ...]:
        return (self.by,)

    def carry_out(self, fight: Fight) -> None:
        agent = fight[self.by]
        if not fight.body_carried_by(agent.id) and not fight.victims_of(agent.id):
            raise Refusal("{} is not carrying or executing anyone. Say who is in `by`.", agent)
        let_go(fight, agent, "chose")
