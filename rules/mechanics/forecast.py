"""When each running clock will run out, if nobody steps in."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from rules.mechanics.active_conditions import can_act
from rules.model.clock import Clock, Place
from rules.model.creature import Creature, HazardName
from rules.model.encounter import Encounter
from rules.rulebook import Rulebook


@dataclass(frozen=True)
class Moment:
    """A place in a round."""

    round: int
    place: Place

    @property
    def order(self) -> tuple[int, tuple[int, int]]:
        return self.round, self.place.order


@dataclass(frozen=True)
class Forecast:
    """When a downed creature will die or get up, and of what."""

    creature: Creature
    kind: HazardName | Literal["execution", "recovery"]
    at: Moment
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


def forecasts(creature: Creature, encounter: Encounter) -> list[Forecast]:
    """A downed creature's forecasts, the soonest first. On a tie, death comes first."""
    found = [
        Forecast(creature, "execution", next_turn(executioner, encounter), executioner)
        for executioner in filter(None, map(encounter.find, creature.executioners))
    ]
    if creature.deadly_hazard and (clock := creature.hazard_clock):
        found.append(Forecast(creature, creature.deadly_hazard, runs_out(clock, encounter)))
    if not creature.paused and (clock := creature.recovery):
        found.append(Forecast(creature, "recovery", runs_out(clock, encounter)))
    return sorted(found, key=lambda update: update.at.order)


def first_forecast(creature: Creature, encounter: Encounter) -> Forecast | None:
    """What happens to it first, if anything does."""
    return next(iter(forecasts(creature, encounter)), None)


class Outlook:
    """The turns to come, as everyone can tell them: no hidden creature counts."""

    def __init__(self, encounter: Encounter, book: Rulebook) -> None:
        self._encounter, self._book = encounter, book
        self._living = [each for each in encounter.in_order() if not (each.hidden or each.dead)]

    def slot_from(self, place: Place) -> list[Creature]:
        """The living creatures of the first slot at or after a place."""
        first = bisect_left(self._living, place.order, key=_order)
        if first == len(self._living):
            return []
        return self._living[
            first : bisect_right(self._living, _order(self._living[first]), key=_order)
        ]

    def comes_as_turn_ends(self, moment: Moment) -> bool:
        """Whether play cannot stop for anyone's turn before this moment."""
        return self._encounter.turn.round > 0 and moment.order <= self._earliest_stop

    def players_before(self, moment: Moment) -> list[Creature]:
        """The players' creatures that can still act before then, in the order that they will."""
        return [creature for when, creature in self._players if when < moment.order]

    @cached_property
    def _earliest_stop(self) -> tuple[int, tuple[int, int]]:
        encounter, turn = self._encounter, self._encounter.turn
        stops = [Moment(turn.round + 1, turn.place).order]
        for creature in self._living:
            its_turn = next_turn(creature, encounter).order
            first = first_forecast(creature, encounter)
            if creature.up or (first and not first.deadly and first.at.order <= its_turn):
                stops.append(its_turn)
        return min(stops)

    @cached_property
    def _players(self) -> list[tuple[tuple[int, tuple[int, int]], Creature]]:
        turn = self._encounter.turn
        now = Moment(turn.round, turn.place)
        turns = (
            ((now if each.id in turn.acting else next_turn(each, self._encounter)).order, each)
            for each in self._living
            if each.owner and can_act(each, self._book)
        )
        return sorted(turns, key=lambda pair: pair[0])


def _order(creature: Creature) -> tuple[int, int]:
    return creature.place.order
