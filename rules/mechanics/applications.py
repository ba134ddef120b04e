"""Turns a step that gives a condition or a label into its application."""

from dataclasses import replace

from rules import limits
from rules.draft import EncounterDraft
from rules.events import Unaffected
from rules.mechanics.conditions import inflict
from rules.model.blow import Blow
from rules.model.clock import Clock, NextTurn
from rules.model.creature import Application
from rules.model.steps import ApplyStep, UntilTurn, walk
from rules.rulebook import GRAPPLED, RESTRAINED


def apply_step(draft: EncounterDraft, step: ApplyStep, blow: Blow, *, unwounded: bool) -> None:
    """`unwounded` is whether the blow is an attack whose damage cost no real HP."""
    target = draft.find(blow.origin.by if step.to_self else blow.target)
    if target is None or target.dead:
        return
    if unwounded and draft.ruleset.effects_need_wound and not step.to_self:
        draft.emit(Unaffected(target, step.name, "unwounded"))
    elif len(target.conditions) >= limits.EFFECTS:
        draft.emit(Unaffected(target, step.name, "full"))
    else:
        inflict(draft, target, _application(draft, step, blow))


def _application(draft: EncounterDraft, step: ApplyStep, blow: Blow) -> Application:
    origin = blow.origin
    names = (each.name for each in walk(blow.steps) if isinstance(each, ApplyStep))
    in_grapple = step.name == RESTRAINED and origin.action is not None and GRAPPLED in names
    application = Application(
        name=step.name,
        modifiers=step.modifiers,
        until=_until(draft, step, blow),
        save_ends=step.save_ends,
        ongoing=step.ongoing,
        held_by=origin.held_by,
        needs=GRAPPLED if in_grapple else step.needs,
    )
    # A condition with a source ends with the fight, so plain poison has one only if it was typed.
    does = draft.book.condition(step.name)
    uses_source = does.ends_with_source or does.cannot_harm_source or does.needs_source_in_sight
    typed = origin.action is None and blow.to_hit is None
    if typed or uses_source or not application.lasting:
        return replace(application, source=origin.by)
    return application


def _until(draft: EncounterDraft, step: ApplyStep, blow: Blow) -> Clock | NextTurn | None:
    if isinstance(duration := step.duration, UntilTurn):
        roles: dict[str | int, int | None] = {"user": blow.origin.by, "target": blow.target}
        whose = draft.find(
            duration.whose if isinstance(duration.whose, int) else roles[duration.whose]
        )
        return NextTurn(creature=whose.id, edge=duration.edge) if whose else draft.clock(1)
    return draft.clock(duration) if isinstance(duration, int) else None
