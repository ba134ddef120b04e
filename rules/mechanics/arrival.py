"""What happens as play reaches a place, step by step."""

from dataclasses import replace

from rules.book import FIRE, NORMAL
from rules.fight import Fight
from rules.mechanics.consequences import settle
from rules.mechanics.durations import tick_durations
from rules.mechanics.health import kill, stand_up
from rules.mechanics.landing import land
from rules.mechanics.rolls import roll_damage
from rules.model.amount import Roll
from rules.model.blow import Blow
from rules.model.creature import DEATH_BY, Down, HazardName, Lying
from rules.reading.amounts import read_amount

_HAZARD_TYPE: dict[HazardName, str] = {"burning": FIRE, "submerged": NORMAL}


def arrive(fight: Fight, slot: list[int]) -> None:
    """Run the five steps for the present place, whether or not anyone stands in it."""
    told = len(fight.events)
    _finish_executions(fight, slot)
    _tick_hazard_clocks(fight)
    _tick_recovery(fight)
    tick_durations(fight, slot)
    for creature_id in slot:
        _regain_counters(fight, creature_id)
        _take_hazard_damage(fight, creature_id)
    if len(fight.events) > told:
        settle(fight)


def _finish_executions(fight: Fight, slot: list[int]) -> None:
    for executioner in slot:
        for victim in fight.victims_of(executioner):
            kill(fight, victim, "executed", fight[executioner])


def _tick_hazard_clocks(fight: Fight) -> None:
    for creature in fight.downed():
        clock, body = creature.hazard_clock, creature.body
        if (
            creature.peril
            and isinstance(body, Lying)
            and clock
            and clock.anchor == fight.turn.place
        ):
            if left := clock.ticked():
                fight.put_body(creature, replace(body, hazard_clock=left))
            else:
                kill(fight, creature, DEATH_BY[creature.peril])


def _tick_recovery(fight: Fight) -> None:
    for creature in fight.downed():
        down = creature.state
        if (
            isinstance(down, Down)
            and not creature.paused
            and down.recovery.anchor == fight.turn.place
        ):
            if left := down.recovery.ticked():
                fight.put(replace(creature, state=replace(down, recovery=left)))
            else:
                stand_up(fight, creature)


def _regain_counters(fight: Fight, creature_id: int) -> None:
    if fight[creature_id].counters_used:
        fight.put(replace(fight[creature_id], counters_used=0, reaction_used=False))


def roll_hazard(fight: Fight, name: HazardName, damage: str) -> Roll:
    """Roll the damage that a GM named for a hazard."""
    amount = read_amount(damage, fight.book, _HAZARD_TYPE[name])
    return roll_damage(amount, fight.ruleset, fight.dice)


def _take_hazard_damage(fight: Fight, creature_id: int) -> None:
    creature = fight[creature_id]
    if creature.up and creature.peril and creature.hazard and creature.hazard.damage:
        roll = roll_hazard(fight, creature.peril, creature.hazard.damage)
        blow = Blow(id=fight.new_id(), target=creature_id, roll=roll, hit=False)
        land(fight, blow, hazard=creature.peril)
