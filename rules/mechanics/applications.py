"""Giving and curing conditions and labels, as steps do, and draining maximum HP."""

from collections.abc import Collection
from dataclasses import replace

from rules import limits
from rules.amounts.amount import Amount
from rules.amounts.dice import total_of
from rules.draft import EncounterDraft
from rules.events import ConditionAdded, Unaffected
from rules.mechanics.concentration import end_concentration, record_given
from rules.mechanics.conditions import (
    immune_to,
    update_conditions,
    with_application,
    with_caused_conditions,
)
from rules.mechanics.forms import leave_form, take_form
from rules.mechanics.health import raise_hp
from rules.model.action import Action
from rules.model.blow import Blow
from rules.model.clock import Duration, NextTurn
from rules.model.creature import Application, Creature
from rules.model.modifier import Modifier
from rules.model.moment import Moment
from rules.model.rulebook import GRAPPLED, PRONE, RESTRAINED
from rules.model.steps import (
    CONCENTRATION,
    IMMUNE_TO,
    ApplyStep,
    CureStep,
    Effect,
    SaveStep,
    Trigger,
    UntilTurn,
    walk,
)
from rules.names import fold
from rules.typography import shorten

DRAINED = "drained"


def receiver(draft: EncounterDraft, step: Effect, blow: Blow) -> Creature | None:
    """The blow's target or, for a step that is for `self`, its user if that is still there."""
    is_users = step.is_for_self and not blow.origin.effect
    return draft.find(blow.origin.by if is_users else blow.target)


def apply_step(draft: EncounterDraft, step: ApplyStep, blow: Blow, *, unwounded: bool) -> None:
    """`unwounded` is whether the blow is an attack whose damage cost no real HP."""
    target, by = receiver(draft, step, blow), blow.origin.by
    if blow.origin.held_by and _needs_no_concentration(draft.find(by), step, blow):
        blow = replace(blow, origin=replace(blow.origin, held_by=None))
    holder = draft.find(by) if blow.origin.held_by else None
    cast = blow.origin.action, *blow.add_ons.used
    is_held = holder and (holder.concentrating or "") in cast
    lapsed = blow.origin.held_by and not (is_held or blow.origin.effect)
    if target is None or target.dead or lapsed or (step.form and target.down):
        return
    if unwounded and draft.ruleset.effects_need_wound and not step.to_self:
        draft.emit(Unaffected(target, step.name, "unwounded"))
    elif not has_room(target, len(step.modifiers)):
        draft.emit(Unaffected(target, step.name, "full"))
    else:
        if step.form and target.form:
            draft.emit(leave_form(draft, target))
        application = _application(draft, step, blow, holder)
        is_stored = bool(blow.origin.action or blow.origin.effect)
        given = inflict(draft, draft[target.id], application, by_an_action=is_stored)
        if step.form and blow.form and given:
            take_form(draft, draft[target.id], blow.form, step.name, step.form)
        if holder:
            record_given(draft, holder.id, target)


def _needs_no_concentration(by: Creature | None, step: ApplyStep, blow: Blow) -> bool:
    """Whether the step is from another of the blow's actions, or a mastery, and so is not held."""
    names = (blow.origin.action or "", *blow.add_ons.used)
    actions = filter(None, map(by.stats.action, names) if by else ())
    held = (each.name for action in actions if action.concentration for each in action.effects)
    return bool(by and blow.add_ons.used) and step.name not in held


def has_room(creature: Creature, modifiers: int) -> bool:
    held = sum(len(each.modifiers) for each in creature.conditions)
    return len(creature.conditions) < limits.EFFECTS and held + modifiers <= limits.MODIFIERS


def drain(draft: EncounterDraft, target: Creature, amount: int) -> None:
    """Lower the maximum HP until a long rest. Drains add up, under one label."""
    earlier = [each for each in target.conditions if each.name == DRAINED and each.modifiers]
    if amount and (earlier or has_room(target, 1)):
        change = sum(m.number for each in earlier for m in each.modifiers if m.on == "max_hp")
        lowered = Modifier(on="max_hp", add=Amount(max(change - amount, -limits.HP)))
        others = tuple(each for each in target.conditions if each not in earlier)
        drained = Application(name=DRAINED, modifiers=(lowered,), ends=("long_rest",))
        inflict(draft, replace(target, conditions=others), drained)


def immunity_from(save: SaveStep, action: str | None) -> ApplyStep | None:
    """The label that makes a target immune to an action, if this save of it can give one.

    Immunity to one creature's action has no duration, and so ends with the fight.
    """
    if not (action and (save.immune_on_success or save.immune_on_end)):
        return None
    name = action.split(" (")[0]
    only = (name,) if save.immune_to_any else (name, "mine")
    return ApplyStep(
        name=shorten(IMMUNE_TO + name, limits.NAME_LENGTH),
        modifiers=(Modifier(on="effect", grants="immune", only=only),),
        duration=limits.DAY if save.immune_to_any else None,
    )


def with_immunity_at_the_end(steps: list[Effect], immunity: ApplyStep) -> list[Effect]:
    """The steps, of which the first lasting condition gives the immunity as it ends."""
    given = (each for each in steps if isinstance(each, ApplyStep) and not each.needs)
    holder = next((each for each in given if each.name != PRONE), None)
    if holder is None or len(holder.triggers) >= limits.TRIGGERS_OF_A_STEP:
        return steps
    ending = holder.with_trigger(Trigger(at="ends", steps=(immunity,)))
    return [ending if each is holder else each for each in steps]


def _application(
    draft: EncounterDraft, step: ApplyStep, blow: Blow, holder: Creature | None
) -> Application:
    origin = blow.origin
    if isinstance(step.duration, Amount):
        rounds = total_of(draft.roll(step.duration))
        step = replace(step, duration=min(max(rounds, 1), limits.LONGEST_DURATION))
    names = (each.name for each in walk(blow.steps) if isinstance(each, ApplyStep))
    in_grapple = step.name == RESTRAINED and origin.action is not None and GRAPPLED in names
    does = draft.book.condition(step.name)
    application = Application(
        name=step.name,
        modifiers=step.modifiers,
        until=_until(draft, step, blow, holder),
        ends=tuple(dict.fromkeys((*step.ends, *does.ends, *_rest_that_ends(step, holder)))),
        triggers=step.triggers,
        magical=bool(step.triggers) and blow.origin_of(step).magical,
        held_by=origin.held_by if step.name != PRONE else None,
        needs=GRAPPLED if in_grapple else step.needs,
        escape_dc=step.escape_dc,
    )
    # A condition with a source ends with the fight, so plain poison has one only if it was typed.
    uses_source = does.ends_with_source or does.cannot_harm_source or does.needs_source_in_sight
    typed = origin.action is None and blow.to_hit is None
    if "source_drops" in step.ends and (by := draft.find(origin.by)) and by.saved:
        application = replace(application, source_key=by.holder_key)
    if typed or uses_source or _needs_source(step) or not application.lasting:
        return replace(application, source=origin.by)
    return application


def _needs_source(step: ApplyStep) -> bool:
    return (
        "source_drops" in step.ends
        or any(each.words or each.at == "source_drops" for each in step.triggers)
        or any(_needs_source(x) for each in step.triggers for x in each.steps if x.kind == "effect")
        or any(
            m.on == "damage_from_source" or {"mine", "others"} & {*m.only} for m in step.modifiers
        )
    )


def _rest_that_ends(step: ApplyStep, holder: Creature | None) -> list[Moment]:
    """A lowered maximum with no other end lasts until a long rest."""
    lowers = any(each.on == "max_hp" and each.number < 0 for each in step.modifiers)
    return ["long_rest"] if lowers and not (step.duration or step.ends or holder) else []


def _until(
    draft: EncounterDraft, step: ApplyStep, blow: Blow, holder: Creature | None
) -> Duration | None:
    """Its own duration, or else a long one of the concentration that holds it."""
    match step.duration:
        case UntilTurn(edge=edge, whose=whose):
            named = {"user": blow.origin.by, "target": blow.target}
            creature = draft.find(whose if isinstance(whose, int) else named[whose])
            return NextTurn(creature=creature.id, edge=edge) if creature else draft.clock(1)
        case int(rounds):
            return draft.lasting(rounds)
    held = holder.concentration if holder and step.name != PRONE else None
    return held.until if held and held.lasting else None


def inflict(
    draft: EncounterDraft,
    creature: Creature,
    application: Application,
    *,
    by_an_action: bool = False,
) -> bool:
    """Apply a condition, unless the creature is immune."""
    if immune_to(creature, application.name, draft.book):
        draft.emit(Unaffected(creature, application.name, "immune"))
        return False
    given = with_application(creature, application)
    given = with_caused_conditions(given, application.name, draft.book)
    if (gain := given.max_hp - creature.max_hp) > 0:
        given = raise_hp(draft, given, given.hp + gain)
    draft.emit(ConditionAdded(draft.put(given), application, by_an_action))
    return True


def curable(creature: Creature, step: CureStep) -> list[str]:
    """Those of its conditions and labels that a cure could end."""
    held = {fold(each.name): each.name for each in creature.conditions}
    held |= {CONCENTRATION: CONCENTRATION} if creature.concentration else {}
    return [held[key] for key in map(fold, step.names) if key in held]


def cure(draft: EncounterDraft, creature: Creature, step: CureStep, picked: str | None) -> None:
    names = curable(creature, step)
    if step.one:
        names = [each for each in names if fold(each) == fold(picked or "")] or names[:1]
    update_conditions(draft, creature, lambda c: None if c.name in names else c, removed=True)
    if CONCENTRATION in names:
        end_concentration(draft, creature.id)


def take_back(draft: EncounterDraft, user: Creature, action: Action, kept: Collection[int]) -> None:
    """Take the effects of an action that moves off all who have them from this user, but some."""
    names = {each.name for each in action.effects}

    def update(each: Application) -> Application | None:
        is_its = each.source == user.id or each.held_by == user.holder_key
        return None if is_its and each.name in names else each

    for creature in [c for c in draft.creatures.values() if c.conditions and c.id not in kept]:
        update_conditions(draft, creature, update)
