"""When each running clock will run out, if nobody steps in."""

from dataclasses import dataclass
from typing import Literal

from rules.book import Book
from rules.mechanics.effects import can_act
from rules.model.clock import Clock, Place
from rules.model.creature import Creature, HazardName
from rules.model.encounter import Encounter


@dataclass(frozen=True)
class Moment:
    """A place in a round."""

    round: int
    place: Place

    @property
    def order(self) -> tuple[int, tuple[int, int]]:
        return self.round, self.place.order


@dataclass(frozen=True)
class Fate:
    """One thing that is coming to a downed creature."""

    creature: Creature
    kind: HazardName | Literal["execution", "recovery"]
    at: Moment
    rounds: int
    by: Creature | None = None

    @property
    def deadly(self) -> bool:
        return self.kind != "recovery"


def runs_out(clock: Clock, encounter: Encounter) -> Moment:
    """When a clock reaches 0."""
    turn = encounter.turn
    ticks_this_round = clock.anchor.order > turn.place.order
    return Moment(max(turn.round, 1) + clock.rounds - ticks_this_round, clock.anchor)


def next_turn(creature: Creature, encounter: Encounter) -> Moment:
    """When a creature's next turn begins."""
    turn = encounter.turn
    to_come = creature.place.order > turn.place.order and creature.id not in turn.reached
    return Moment(turn.round if turn.round and to_come else turn.round + 1, creature.place)


def fates(creature: Creature, encounter: Encounter) -> list[Fate]:
    """What is coming to a creature, the soonest first. On a tie, death wins."""
    found = [
        Fate(creature, "execution", next_turn(executioner, encounter), 1, executioner)
        for executioner in filter(None, map(encounter.find, creature.executioners))
    ]
    if creature.peril and (clock := creature.hazard_clock):
        found.append(Fate(creature, creature.peril, runs_out(clock, encounter), clock.rounds))
    if not creature.paused and (clock := creature.recovery):
        found.append(Fate(creature, "recovery", runs_out(clock, encounter), clock.rounds))
    return sorted(found, key=lambda fate: fate.at.order)


def acts_before(moment: Moment, encounter: Encounter, book: Book) -> list[Creature]:
    """Who can still act before then, in the order that they will."""

    def soonest(creature: Creature) -> tuple[int, tuple[int, int]]:
        if creature.id in encounter.turn.acting:
            return Moment(encounter.turn.round, encounter.turn.place).order
        return next_turn(creature, encounter).order

    able = (creature for creature in encounter.creatures if can_act(creature, book))
    return sorted((c for c in able if soonest(c) < moment.order), key=soonest)
