"""What happens as play reaches a place in the order."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from rules.amounts.parts import NORMAL
from rules.draft import EncounterDraft
from rules.events import RechargeRolled
from rules.mechanics.durations import tick_durations
from rules.mechanics.effects import land
from rules.mechanics.health import call_for_death_save, kill, stand_up
from rules.mechanics.moments import happen
from rules.mechanics.offers import record_regained
from rules.mechanics.resources import refilled, resource
from rules.mechanics.triggers import run_triggers
from rules.model.blow import Blow, Origin
from rules.model.clock import TOP, Clock, NextTurn, Place
from rules.model.creature import DEATH_BY, Down, HazardName, Lying
from rules.model.resource import LEGENDARY
from rules.model.rulebook import FIRE
from rules.model.steps import DamageStep
from rules.names import fold

HAZARD_TYPE: dict[HazardName, str] = {"burning": FIRE, "submerged": NORMAL}
_RECHARGE_DIE = 6


class Schedule:
    """The stops of one advance. Its sets may hold creatures that no longer have anything due."""

    def __init__(self, draft: EncounterDraft) -> None:
        self._start = draft.turn.place  # A lap ends there, even if everyone has left it.
        self.read(draft)

    def read(self, draft: EncounterDraft) -> None:
        """Start again from the creatures' present places."""
        self.slots: dict[Place, list[int]] = defaultdict(list)
        self.anchored: dict[Place, set[int]] = defaultdict(set)
        self._waiting: dict[int, set[int]] = defaultdict(set)
        for creature in draft.creatures.values():
            self.slots[creature.place].append(creature.id)
            for until in (creature.recovery, creature.hazard_clock, *creature.durations):
                if isinstance(until, Clock):
                    self.anchored[until.anchor].add(creature.id)
                elif isinstance(until, NextTurn):
                    self._waiting[until.creature].add(creature.id)
        places = {TOP, self._start, *self.slots, *self.anchored}
        self._stops = sorted(places, key=lambda place: place.order)

    def after(self, place: Place) -> Place | None:
        """The next stop of the round, if there is one."""
        index = bisect_right(self._stops, place.order, key=lambda stop: stop.order)
        return self._stops[index] if index < len(self._stops) else None

    def waiting_on(self, creature_ids: Iterable[int]) -> set[int]:
        """The creatures with a condition that ends on the turn of one of these."""
        return {waiter for each in creature_ids for waiter in self._waiting[each]}


def start_turn(draft: EncounterDraft, slot: list[int], schedule: Schedule) -> None:
    """Run the rulebook's eight steps for the present place, whether or not anyone stands in it."""
    anchored = schedule.anchored[draft.turn.place]
    _finish_executions(draft, slot)
    _tick_hazard_clocks(draft, sorted(anchored))
    _tick_recovery(draft, sorted(anchored))
    tick_durations(draft, set(slot), sorted(anchored | schedule.waiting_on(slot)))
    for step in (call_for_death_save, _take_hazard_damage, _start_own_turn, recharge):
        for creature_id in slot:
            step(draft, creature_id)


def _start_own_turn(draft: EncounterDraft, creature_id: int) -> None:
    """Ongoing damage, regeneration, and whatever else has this moment."""
    happen(draft, "turn_start", draft[creature_id])
    run_triggers(draft)
    if draft[creature_id].regrowing:
        kill(draft, draft[creature_id], "wounds")
    if draft[creature_id].regeneration_blocked:
        draft.put(replace(draft[creature_id], regeneration_blocked=False))


def _finish_executions(draft: EncounterDraft, slot: list[int]) -> None:
    for executioner in slot:
        for victim in draft.victims_of(executioner):
            kill(draft, victim, "executed", draft[executioner])


def _tick_hazard_clocks(draft: EncounterDraft, due: list[int]) -> None:
    for creature in [draft[each] for each in due]:
        clock, body = creature.hazard_clock, creature.body
        if (
            creature.deadly_hazard
            and isinstance(body, Lying)
            and clock
            and clock.anchor == draft.turn.place
        ):
            if left := clock.ticked():
                draft.put_body(creature, replace(body, hazard_clock=left))
            else:
                kill(draft, creature, DEATH_BY[creature.deadly_hazard])


def _tick_recovery(draft: EncounterDraft, due: list[int]) -> None:
    for creature in [draft[each] for each in due]:
        down, clock = creature.state, creature.recovery
        if (
            isinstance(down, Down)
            and clock
            and not creature.paused
            and clock.anchor == draft.turn.place
        ):
            if left := clock.ticked():
                draft.put(replace(creature, state=replace(down, recovery=left)))
            else:
                stand_up(draft, creature)


def _take_hazard_damage(draft: EncounterDraft, creature_id: int) -> None:
    creature = draft[creature_id]
    if (
        creature.up
        and (name := creature.deadly_hazard)
        and creature.hazard
        and creature.hazard.damage
    ):
        origin = Origin(hit=False, labels=HAZARD_TYPE[name], hazard=name)
        steps = (DamageStep(amount=creature.hazard.damage),)
        land(draft, Blow(id=draft.new_id(), origin=origin, target=creature_id, steps=steps))


def recharge(draft: EncounterDraft, creature_id: int) -> None:
    """Fill what fills with the creature's turn, and roll for each spent resource that recharges."""
    if not draft[creature_id].spent:
        return
    record_regained(draft, creature_id, draft[creature_id].spent.get(fold(LEGENDARY), 0))
    creature = draft.put(refilled(draft[creature_id], ["own_turn"]))
    for key in () if creature.dead else list(creature.spent):
        if (spent := resource(creature, key)) and spent.limit.fills == "recharge":
            face = draft.dice.randint(1, _RECHARGE_DIE)
            if ready := face >= spent.limit.recharge:
                rest = {other: uses for other, uses in creature.spent.items() if other != key}
                creature = draft.put(replace(creature, spent=rest))
            draft.emit(RechargeRolled(creature, spent.name, face, ready))
