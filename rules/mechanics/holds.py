"""Letting go: the ends of carries and executions."""

from dataclasses import replace

from rules.events import Dropped, ExecutionInterrupted, Letting
from rules.fight import Fight
from rules.model.creature import Carried, Creature, Lying


def drop_body(fight: Fight, carrier: Creature, why: Letting) -> None:
    """End the carry, if the creature is carrying anyone."""
    body = fight.body_carried_by(carrier.id)
    if body and isinstance(body.body, Carried):
        from_water = body.body.from_water
        fight.tell(Dropped(fight.put_body(body, lying(fight, body)), carrier, why, from_water))


def lying(fight: Fight, creature: Creature) -> Lying:
    """A body newly on the ground, with a fresh hazard clock if it lies in peril."""
    return Lying(hazard_clock=fight.clock(fight.ruleset.hazard_rounds) if creature.peril else None)


def interrupt_executioner(fight: Fight, executioner: Creature, why: Letting) -> None:
    """End the execution, if the creature has begun one."""
    for victim in fight.victims_of(executioner.id):
        assert isinstance(victim.body, Lying)
        others = tuple(other for other in victim.executioners if other != executioner.id)
        spared = fight.put_body(victim, replace(victim.body, executioners=others))
        fight.tell(ExecutionInterrupted(spared, executioner, why))


def spare(fight: Fight, victim: Creature, why: Letting) -> None:
    """End every execution of this victim."""
    for executioner in victim.executioners:
        interrupt_executioner(fight, fight[executioner], why)


def let_go(fight: Fight, creature: Creature, why: Letting) -> None:
    """End whatever the creature was doing to a body."""
    drop_body(fight, creature, why)
    interrupt_executioner(fight, creature, why)
