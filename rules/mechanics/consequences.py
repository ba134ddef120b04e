"""Changes that follow from other changes. They are applied after every action."""

from collections import deque
from collections.abc import Collection
from dataclasses import replace

from rules.draft import EncounterDraft
from rules.events import Expired, HazardClockStarted, HazardRemoved
from rules.mechanics.bodies import lying, release_holds
from rules.mechanics.choices import drop_void_blows
from rules.mechanics.concentration import end_concentration, end_conditions_held
from rules.mechanics.conditions import can_act, is_incapacitated, update_conditions
from rules.mechanics.forms import has_lost_form, leave_form
from rules.mechanics.health import stand_up
from rules.mechanics.modifiers import can_burn
from rules.mechanics.moments import happen, states
from rules.mechanics.triggers import run_triggers
from rules.model.creature import Application, Creature, Lying
from rules.model.modifier import Modifier
from rules.model.moment import Moment


def apply_consequences(draft: EncounterDraft, *, skipping: Moment | None = None) -> set[int]:
    """Run the triggers that are due, end what has lost its cause, and start or stop hazard clocks.

    Only creatures that changed are looked at, so that a round costs no more than its changes.
    Returns their ids.
    """
    touched: set[int] = set()
    while draft.changed or draft.due:
        if skipping:
            draft.due = deque(each for each in draft.due if each.moment != skipping)
        run_triggers(draft)
        changed, draft.changed = draft.changed, {}
        touched.update(changed)
        disabled = {each for each, was in changed.items() if was and _after_change(draft, was)}
        for creature_id in _with_dependents(draft, changed, disabled):
            if creature_id in draft.creatures and draft[creature_id].conditions:
                _end_conditions(draft, draft[creature_id])
        for creature_id in (each for each in changed if each in draft.creatures):
            _end_what_needs_a_label(draft, draft[creature_id])
            if draft[creature_id].down and draft.between_fights:
                stand_up(draft, draft[creature_id])
            elif draft[creature_id].hazard or draft[creature_id].down:
                _update_hazard_clock(draft, draft[creature_id])
    drop_void_blows(draft)
    return touched


def _after_change(draft: EncounterDraft, was: Creature) -> bool:
    """End what the creature can no longer keep up. True if that may end effects on others too."""
    now, book = draft.find(was.id), draft.book
    if now is None:
        if was.concentration:
            end_conditions_held(draft, was.concentration)
        return True
    if now.state.kind == was.state.kind and _effects(now) == _effects(was):
        return False
    before = states(was, book)
    begun = states(now, book) - before
    if not can_act(now, book):
        release_holds(draft, now, "cannot_act")
    if "incapacitated" in begun or now.barred_from("concentration"):
        end_concentration(draft, now.id)
    for state in sorted(begun):
        happen(draft, state, was)
    if now.dead and not was.dead:
        happen(draft, "dies", was)
    if "drops" in begun:
        _tell_dependents(draft, now)
    return bool(begun)


def _effects(creature: Creature) -> list[tuple[str, tuple[Modifier, ...]]]:
    """What its conditions do, without their clocks, which change every round."""
    return [(each.name, each.modifiers) for each in creature.conditions]


def _tell_dependents(draft: EncounterDraft, source: Creature) -> None:
    for other in [each for each in draft.creatures.values() if "source_drops" in each.moments]:
        given = tuple(each for each in other.conditions if each.source == source.id)
        happen(draft, "source_drops", replace(other, conditions=given))


def _end_what_needs_a_label(draft: EncounterDraft, creature: Creature) -> None:
    temp = creature.temp
    if has_lost_form(creature):
        draft.emit(leave_form(draft, creature))
    elif temp and temp.needs and all(each.name != temp.needs for each in creature.conditions):
        draft.emit(Expired(draft.put(replace(creature, temp=None, offer=None)), temp))


def _with_dependents(
    draft: EncounterDraft, changed: Collection[int], disabled: set[int]
) -> list[int]:
    """Those that changed, and those with a condition that one of the disabled caused."""
    if not disabled:
        return list(changed)
    return [
        creature.id
        for creature in draft.creatures.values()
        if creature.id in changed or any(each.source in disabled for each in creature.conditions)
    ]


def _end_conditions(draft: EncounterDraft, creature: Creature) -> None:
    can_end = any(each.ends for each in creature.conditions)
    holding = states(creature, draft.book) if can_end else set()
    immunities = creature.stats.condition_immunities

    def has_cause(application: Application) -> bool:
        if application.name in immunities or not holding.isdisjoint(application.ends):
            return False
        if draft.between_fights:
            return application.lasting
        source = draft.find(application.source) if application.source else None
        if application.source and draft.book.condition(application.name).ends_with_source:
            return source is not None and not is_incapacitated(source, draft.book)
        if application.source and source is None and "source_drops" in application.ends:
            return False
        return application.needs is None or any(
            (other.name, other.source) == (application.needs, application.source)
            for other in creature.conditions
        )

    if not all(map(has_cause, creature.conditions)):
        update_conditions(draft, creature, lambda each: each if has_cause(each) else None)


def _update_hazard_clock(draft: EncounterDraft, creature: Creature) -> None:
    if creature.deadly_hazard == "burning" and not can_burn(creature, draft.book):
        creature = draft.put(replace(creature, hazard=None))
        draft.emit(HazardRemoved(creature, "burning"))
    body = creature.body
    if isinstance(body, Lying) and bool(creature.deadly_hazard) != bool(body.hazard_clock):
        clock = lying(draft, creature).hazard_clock
        creature = draft.put_body(creature, replace(body, hazard_clock=clock))
        if clock:
            draft.emit(HazardClockStarted(creature))
