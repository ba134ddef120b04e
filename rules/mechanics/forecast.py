"""When each running clock will run out, if nobody steps in."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from rules.mechanics.conditions import can_act
from rules.model.clock import Clock, NextTurn, Place
from rules.model.creature import Application, Creature, HazardName, Up
from rules.model.encounter import Encounter
from rules.model.rulebook import Rulebook

_Order = tuple[int, tuple[int, int]]  # Sorts times as play reaches them.


@dataclass(frozen=True)
class FightTime:
    """A time in the fight: a round, and a place in its order."""

    round: int
    place: Place

    @property
    def order(self) -> _Order:
        return self.round, self.place.order


@dataclass(frozen=True)
class Forecast:
    """When a downed creature will die or get up, and of what."""

    creature: Creature
    kind: HazardName | Literal["execution", "recovery"]
    at: FightTime
    by: Creature | None = None

    @property
    def deadly(self) -> bool:
        return self.kind != "recovery"


def runs_out(clock: Clock, encounter: Encounter) -> FightTime:
    """When a clock reaches 0."""
    turn = encounter.turn
    ticks_this_round = clock.anchor.order > turn.place.order
    return FightTime(max(turn.round, 1) + clock.rounds - ticks_this_round, clock.anchor)


def next_turn(creature: Creature, encounter: Encounter) -> FightTime:
    """When a creature's next turn begins."""
    turn = encounter.turn
    to_come = creature.place.order > turn.place.order and creature.id not in turn.reached
    return _turn_in(turn.round if turn.round and to_come else turn.round + 1, creature, encounter)


def _turn_in(round_: int, creature: Creature, encounter: Encounter) -> FightTime:
    return FightTime(round_, encounter.in_round(creature, round_).place)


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
    if creature.state.kind == "down" and creature.state.recovery.kind == "regrowth":
        # As its next turn begins it wakes or dies, so nothing later comes to pass.
        found = [each for each in found if each.at.order <= next_turn(creature, encounter).order]
    return sorted(found, key=lambda update: update.at.order)


def first_forecast(creature: Creature, encounter: Encounter) -> Forecast | None:
    """What happens to it first, if anything does."""
    return None if creature.up else next(iter(forecasts(creature, encounter)), None)


def next_death_save(creature: Creature, encounter: Encounter) -> FightTime:
    turn = encounter.turn
    now = creature.death_save_due and creature.id in turn.acting
    return FightTime(turn.round, turn.place) if now else next_turn(creature, encounter)


def after_deadly_save(creature: Creature, encounter: Encounter) -> FightTime:
    """Just after the first turn in which a dying creature could fail its last death save.

    Those who share that turn can act before it rolls.
    """
    first, saves = next_death_save(creature, encounter), creature.death_saves
    if not (saves and saves.could_kill):
        first = _turn_in(first.round + 1, creature, encounter)
    return FightTime(first.round, replace(first.place, rank=first.place.rank + 1))


class Outlook:
    """The turns to come, as everyone can tell them: no hidden creature counts."""

    def __init__(self, encounter: Encounter, book: Rulebook) -> None:
        self._encounter, self._book = encounter, book
        self._living = [each for each in encounter.in_order() if not (each.hidden or each.dead)]

    def slot_from(self, at: FightTime) -> list[Creature]:
        """The living creatures of the first slot at or after a time, in its round."""
        living = self._living_later if at.round > self._encounter.turn.round else self._living
        first = bisect_left(living, at.place.order, key=_order)
        if first == len(living):
            return []
        return living[first : bisect_right(living, _order(living[first]), key=_order)]

    @cached_property
    def _living_later(self) -> list[Creature]:
        later = self._encounter.turn.round + 1
        return sorted((self._encounter.in_round(each, later) for each in self._living), key=_order)

    def comes_as_turn_ends(self, at: FightTime) -> bool:
        """Whether play cannot stop for anyone's turn before this time."""
        return self._encounter.turn.round > 0 and at.order <= self._earliest_stop

    def players_before(self, at: FightTime) -> list[Creature]:
        """The players' creatures that will be able to act before then, in the order that they will.

        That includes those who will have got up, or whose conditions will have run out.
        """
        return [creature for when, creature in self._sure_to_act if when < at.order]

    def hopefuls_before(self, at: FightTime) -> list[Creature]:
        """The others that will, if a save goes well, or a condition with no known end ends."""
        sure = self.players_before(at)
        return [c for when, c in self._may_act if when < at.order and c not in sure]

    @cached_property
    def _earliest_stop(self) -> _Order:
        encounter, turn = self._encounter, self._encounter.turn
        stops = [FightTime(turn.round + 1, turn.place).order]
        for creature in self._living:
            its_turn = next_turn(creature, encounter).order
            first = first_forecast(creature, encounter)
            if (
                creature.up
                or creature.dying
                or creature.regrowing
                or (first and not first.deadly and first.at.order <= its_turn)
            ):
                stops.append(its_turn)
        return min(stops)

    @cached_property
    def _sure_to_act(self) -> list[tuple[_Order, Creature]]:
        return self._first_actions(lucky=False)

    @cached_property
    def _may_act(self) -> list[tuple[_Order, Creature]]:
        return self._first_actions(lucky=True)

    def _first_actions(self, *, lucky: bool) -> list[tuple[_Order, Creature]]:
        players = (c for c in self._encounter.creatures if c.owner and not (c.hidden or c.dead))
        turns = [(when, c) for c in players if (when := self._first_action(c, lucky=lucky))]
        return sorted(turns, key=lambda pair: pair[0])

    def _first_action(self, creature: Creature, *, lucky: bool) -> _Order | None:
        """The first of its turns in which it can act."""
        turn, first = self._encounter.turn, first_forecast(creature, self._encounter)
        if creature.id in turn.acting and can_act(creature, self._book):
            return FightTime(turn.round, turn.place).order
        if lucky and creature.dying:  # A 20 wakes it with the turn still to take.
            return next_death_save(creature, self._encounter).order
        if lucky and creature.regrowing:
            return next_turn(creature, self._encounter).order
        if creature.down and (first is None or first.deadly):
            return None
        soonest = next_turn(creature, self._encounter).round
        if first:
            soonest = max(soonest, self._round_from(first.at, creature))
        free_in = {each: self._free_in(each, creature, lucky=lucky) for each in creature.conditions}
        for round_ in sorted({max(soonest, each or 0) for each in (soonest, *free_in.values())}):
            left = [each for each, free in free_in.items() if free is None or free > round_]
            causes = {(each.name, each.source) for each in left}
            left = [each for each in left if not each.needs or (each.needs, each.source) in causes]
            if can_act(replace(creature, state=Up(hp=1), conditions=tuple(left)), self._book):
                return _turn_in(round_, creature, self._encounter).order
        return None

    def _free_in(self, condition: Application, creature: Creature, *, lucky: bool) -> int | None:
        """The round of the creature's first turn without the condition, if that is known."""
        encounter, until = self._encounter, condition.until
        whose = encounter.find(until.creature) if isinstance(until, NextTurn) else None
        unseen = whose is not None and whose.hidden
        if lucky and (
            condition.save_ends or condition.held_by or unseen or "turn_end" in condition.ends
        ):
            return 0
        if isinstance(until, Clock):
            return self._round_from(runs_out(until, encounter), creature)
        if not isinstance(until, NextTurn) or whose is None or unseen:
            return None
        if until.begun:
            return 0
        at = next_turn(whose, encounter)
        on_its_turn = until.edge == "end" and at == _turn_in(at.round, creature, encounter)
        return self._round_from(at, creature) + on_its_turn

    def _round_from(self, at: FightTime, creature: Creature) -> int:
        """The round of the creature's first turn at or after a time."""
        return at.round + (_turn_in(at.round, creature, self._encounter).order < at.order)


def _order(creature: Creature) -> tuple[int, int]:
    return creature.place.order
