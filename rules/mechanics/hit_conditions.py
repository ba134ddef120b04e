"""Applying the conditions of a blow's effects."""

from dataclasses import replace

from rules import limits
from rules.draft import EncounterDraft
from rules.events import Unaffected
from rules.mechanics.conditions import inflict
from rules.model.blow import Blow
from rules.model.clock import Clock, NextTurn
from rules.model.creature import Application
from rules.model.stored_action import InflictedCondition, UntilTurn
from rules.rulebook import GRAPPLED, RESTRAINED


def inflict_conditions(
    draft: EncounterDraft, blow: Blow, conditions: tuple[InflictedCondition, ...], *, wounded: bool
) -> None:
    """`wounded` is whether the blow cost its target real HP."""
    needs_wound = draft.ruleset.effects_need_wound and blow.attack and bool(blow.roll)
    grapples = any(each.name == GRAPPLED for each in conditions)
    for each in conditions:
        target = draft[blow.target]
        if needs_wound and not wounded:
            draft.emit(Unaffected(target, each.name, "unwounded"))
        elif len(target.conditions) >= limits.EFFECTS:
            draft.emit(Unaffected(target, each.name, "full"))
        else:
            needs = GRAPPLED if grapples and each.name == RESTRAINED else None
            inflict(draft, target, _application(draft, blow, each, needs))


def _application(
    draft: EncounterDraft, blow: Blow, inflicted: InflictedCondition, needs: str | None
) -> Application:
    application = Application(
        name=inflicted.name,
        until=_until(draft, blow, inflicted.duration),
        save_ends=inflicted.save_ends,
        ongoing=inflicted.ongoing,
        held_by=blow.by if blow.concentration else None,
        needs=needs,
    )
    # A condition with a source ends with the fight, so plain poison is given none.
    does = draft.book.condition(inflicted.name)
    uses_source = does.ends_with_source or does.cannot_harm_source or does.needs_source_in_sight
    return (
        replace(application, source=blow.by)
        if uses_source or not application.lasting
        else application
    )


def _until(
    draft: EncounterDraft, blow: Blow, duration: int | UntilTurn | None
) -> Clock | NextTurn | None:
    if not isinstance(duration, UntilTurn):
        return None if duration is None else draft.clock(duration)
    whose = draft.find(blow.by if duration.whose == "user" else blow.target)
    return NextTurn(creature=whose.id, edge=duration.edge) if whose else draft.clock(1)
