"""Runs an action's steps, typed or stored: gives each target its blow, and takes that on.

A blow passes through stages. At each stage somebody may have a choice: a standing answer makes it
at once, or else the blow waits until it is answered or lapses. `effects.py` then lands it.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from rules import limits
from rules.amounts.dice import Roll, total_of
from rules.draft import EncounterDraft
from rules.events import ActionUsed, AttacksLeft, BlowWaits, HpLimitRolled, Judged, Reacted
from rules.mechanics.add_ons import join_blow, pay_for_hit, pays_on_a_hit, refund
from rules.mechanics.applications import take_back
from rules.mechanics.attacks import (
    UNKNOWN_AC,
    keeps_superiority_die,
    passes_ward,
    roll_to_hit,
    with_damage_rolled,
)
from rules.mechanics.choices import TAKE, Answer, declined, is_void, standing_answer
from rules.mechanics.concentration import update_sustained
from rules.mechanics.conditions import can_act, condition_names
from rules.mechanics.consequences import apply_consequences
from rules.mechanics.contests import wins_contest
from rules.mechanics.counters import counter_blow
from rules.mechanics.damage import open_strike
from rules.mechanics.effects import immunity_to_blow, is_reached, land, roll_for
from rules.mechanics.modifiers import modifiers, use_up
from rules.mechanics.moments import happen
from rules.mechanics.reactions import could_interrupt, interrupt
from rules.mechanics.resources import level_of, slot_for
from rules.mechanics.uses import (
    as_first_attack,
    as_further_attack,
    begin_use,
    is_paid_for,
    origin_of,
    parts_of,
    pay,
    share_out,
    waiting_for_its_roll,
    with_points_needed,
)
from rules.model.action import Action
from rules.model.aim import Aim
from rules.model.blow import Blow, Cast, Defended, Origin
from rules.model.creature import Creature
from rules.model.resource import REACTION
from rules.model.rulebook import UNCONSCIOUS, Rulebook
from rules.model.steps import (
    AttackStep,
    ContestStep,
    DamageStep,
    Effect,
    HealStep,
    HpLimitStep,
    MultiattackStep,
    Step,
    effects_in,
    walk,
)
from rules.parsing.weapons import with_mastery
from rules.refusal import Refusal


def take_parts(
    draft: EncounterDraft, user: int, parts: list[Action], aim: Aim, strike: int
) -> None:
    """Take the parts of one creature's action in turn. They stop if their target drops."""
    patient = draft[aim.targets[0] if aim.targets else user]
    parts = [with_points_needed(draft[user], each, patient) for each in parts]
    if draft.between_fights:
        parts = [waiting_for_its_roll(each) for each in parts]
    aims = aim.shared_among(each.rolls_a_d20 for each in parts) if len(parts) > 1 else [aim]
    shares = zip(parts, share_out(parts, aim.targets, draft.book), aims, strict=True)
    for_add_ons = None if any(map(aim.level_for, parts)) else aim.level
    for index, (part, targets, own_aim) in enumerate(shares):
        harmful = part.harms(draft.book)
        if harmful and targets and all(has_dropped(draft[each], aim) for each in targets):
            rest = (
                p for each in parts[index:] for p in parts_of(draft[user], each, aim, draft.book)
            )
            left = tuple(each.name for each in rest)
            draft.emit(AttacksLeft(draft.put(replace(draft[user], attacks_left=left))))
            return
        living = tuple(each for each in targets if draft[each].dead == part.is_for_the_dead)
        level = aim.level if part.alternatives else for_add_ons
        aimed = replace(own_aim, targets=living or (() if harmful else (user,)), level=level)
        _take(draft, user, part, aim.level_for(part), aimed, strike)
        apply_consequences(draft)
        if not can_act(draft[user], draft.book):  # A reaction has felled it.
            return


def mastered(user: Creature, action: Action, book: Rulebook) -> Action:
    """The action, with its weapon's mastery if its user has that."""
    masteries = {"".join(each.only) for _, each, _ in user.own_modifiers.get("mastery", ())}
    return with_mastery(action, user.stats, masteries, book) if masteries else action


def _take(
    draft: EncounterDraft, user: int, action: Action, level: int | None, aim: Aim, strike: int
) -> None:
    """Pay for one action and run it. A spell waits for any foe that may stop it."""
    creature = draft[user]
    action = mastered(creature, action, draft.book)
    is_cast = action.spell is not None and is_paid_for(creature, action, level)
    cast = _cast(draft, creature, action, level, aim) if is_cast else None
    if pays_on_a_hit(action, draft.book):
        steps = action.steps
        pay(draft, user, action.name, [(REACTION, 1)] * bool(action.cost_in(REACTION)))
    else:
        steps = begin_use(draft, user, action, level)
    origin = origin_of(draft, user, action, strike, aim.cover)
    if cast and cast.to_ask:
        resolve(draft, _next_asked(draft, origin, replace(cast, steps=steps)))
    else:
        _take_effect(draft, action, steps, origin, aim, is_cast=is_cast)


def _cast(
    draft: EncounterDraft, caster: Creature, spell: Action, level: int | None, aim: Aim
) -> Cast:
    slot = slot_for(caster, spell, level)
    return Cast(
        steps=(),
        aim=aim,
        level=level_of(caster, spell, level) or 0,
        slot=slot.name if slot else None,
        to_ask=could_interrupt(draft, caster),
    )


def _take_effect(
    draft: EncounterDraft,
    action: Action,
    steps: Sequence[Step],
    origin: Origin,
    aim: Aim,
    *,
    is_cast: bool,
    may_wait: bool = True,
) -> None:
    user = draft[origin.by or 0]
    if action.moves:
        take_back(draft, user, action, aim.targets)
    if action.willing:
        aim = replace(aim, willing=tuple(t for t in aim.targets if not user.is_foe_of(draft[t])))
    if action.repeats_without_save and action.spell and not is_cast:
        aim = replace(aim, willing=aim.targets)
    run(draft, steps, origin, aim, may_wait=may_wait)
    if is_cast:
        happen(draft, "casts", user)
        heals = any(isinstance(each, HealStep) and not each.temporary for each in steps)
        if heals and action.spell and action.spell.level:
            happen(draft, "heals", user)
    if action.harms(draft.book):
        happen(draft, "harms", user)


def _next_asked(
    draft: EncounterDraft, origin: Origin, cast: Cast, *, may_wait: bool = True
) -> Blow | None:
    """Put a spell to the next foe. With none left it takes effect, unless one has stopped it.

    A spell that was cast to stop another then gives that other back.
    """
    caster, foes = draft.find(origin.by), [each for each in cast.to_ask if draft.find(each)]
    action = caster.stats.action(origin.action or "") if caster else None
    goes_on = caster and action and not cast.stopped and can_act(caster, draft.book)
    if goes_on and foes:
        cast = replace(cast, to_ask=tuple(foes[1:]))
        return Blow(id=draft.new_id(), origin=origin, target=foes[0], stage="cast", cast=cast)
    if other := cast.interrupts:
        if caster and action and action.interrupts and goes_on:
            other = interrupt(draft, caster, action.interrupts, cast.level, other)
        assert other.cast is not None
        return _next_asked(draft, other.origin, other.cast, may_wait=may_wait)
    if caster and action and goes_on:
        here = filter(None, map(draft.find, cast.aim.targets))
        targets = tuple(each.id for each in here if each.dead == action.is_for_the_dead)
        if cast.waited:
            draft.emit(ActionUsed((caster,), action, ()))
        aim = replace(cast.aim, targets=targets)
        _take_effect(draft, action, cast.steps, origin, aim, is_cast=True, may_wait=may_wait)
    elif caster:
        happen(draft, "casts", caster)
        update_sustained(
            draft, caster.id, lambda each: None if each.name == origin.action else each
        )
    return None


def has_dropped(target: Creature, aim: Aim) -> bool:
    return target.dead or (target.id in (aim.were_up or ()) and target.down)


def run(
    draft: EncounterDraft, steps: Sequence[Step], origin: Origin, aim: Aim, *, may_wait: bool = True
) -> None:
    """Take one action's steps. Its targets share each roll of damage or healing."""
    own = effects_in(step for step in steps if step.is_for_self)
    if own and origin.by is not None:
        blow = _blow(draft, own, replace(origin, hit=False), origin.by, aim)
        land(draft, replace(blow, call=aim.call))
    effects: list[Effect] = []
    for step in (each for each in steps if not each.is_for_self):
        match step:
            case MultiattackStep():
                _multiattack(draft, step, origin, aim)
            case _ if not aim.targets:
                return
            case AttackStep(count=1):
                resolve(draft, _attack(draft, step, origin, aim), may_wait=may_wait)
            case AttackStep():
                _several_attacks(draft, step, origin, aim, may_wait=may_wait)
            case HpLimitStep():
                aim = replace(aim, targets=_within_hp_limit(draft, step, origin, aim.targets))
            case ContestStep():
                wins = partial(wins_contest, draft, step, origin.by or 0, aim.call)
                aim = replace(aim, targets=tuple(filter(wins, aim.targets)))
            case DamageStep() if step.darts:
                for target, share in _share_darts(step, aim.targets):
                    run(draft, [share], origin, replace(aim, targets=(target,)), may_wait=may_wait)
            case _:
                effects.append(step)  # mypy objects here to a kind that is no effect.
    rolls = shared_rolls(draft, effects, origin, aim.enablers)
    for target in aim.targets if effects else ():
        blow = _blow(draft, tuple(effects), origin, target, aim, rolls)
        resolve(draft, blow, may_wait=may_wait)


def shared_rolls(
    draft: EncounterDraft, effects: Sequence[Effect], origin: Origin, enablers: int = 1
) -> tuple[Roll, ...]:
    """The damage and healing of these steps, rolled once for all their targets."""
    rolled = (step for step in walk(effects) if isinstance(step, DamageStep | HealStep))
    return tuple(roll_for(draft, step, origin, enablers) for step in rolled)


def _attack(draft: EncounterDraft, step: AttackStep, origin: Origin, aim: Aim) -> Blow | None:
    """The blow with its roll, unless that misses."""
    blow = _blow(draft, step.hit, origin, aim.targets[0], aim)
    if not (is_reached(draft, blow) and passes_ward(draft, blow)):
        return None
    spared = blow.target in (aim.were_up or ())
    blow = replace(blow, spares_downed=spared, on_a_miss=step.miss) if spared or step.miss else blow
    blow, missed = roll_to_hit(draft, step, blow, aim)
    if missed:
        _missed(draft, blow)
    return None if missed else blow


def _missed(draft: EncounterDraft, blow: Blow) -> None:
    if blow.on_a_miss:
        origin = replace(blow.origin, hit=False, effect=blow.origin.action)
        half = any(isinstance(each, DamageStep) and each.half for each in blow.on_a_miss)
        miss = Blow(id=draft.new_id(), origin=origin, target=blow.target, steps=blow.on_a_miss)
        land(draft, replace(miss, defense=Defended(halved=half)))
    if by := draft.find(blow.origin.by):
        happen(draft, "misses", by, blow.target, blow.tags)


def _multiattack(draft: EncounterDraft, step: MultiattackStep, origin: Origin, aim: Aim) -> None:
    user = draft[origin.by or 0]
    parts = parts_of(user, Action(name=origin.action or "", steps=(step,)), aim, draft.book)
    take_parts(draft, user.id, list(map(as_first_attack, parts)), aim, origin.strike or 0)


def _several_attacks(
    draft: EncounterDraft, step: AttackStep, origin: Origin, aim: Aim, *, may_wait: bool
) -> None:
    user = draft[origin.by or 0]
    if action := user.stats.action(origin.action or ""):
        attack = as_further_attack(replace(action, steps=(step,)))
        take_parts(draft, user.id, [attack] * step.count, aim, origin.strike or 0)
    if not may_wait:
        resolve_pending(draft, lambda blow: blow.origin.strike == origin.strike)


def _blow(
    draft: EncounterDraft,
    steps: tuple[Effect, ...],
    origin: Origin,
    target: int,
    aim: Aim,
    rolls: tuple[Roll, ...] = (),
) -> Blow:
    # If it has to wait, what the others' fate ends must still count for this one.
    held = draft[target].conditions if len(aim.targets) > 1 else ()
    return Blow(
        id=draft.new_id(),
        origin=origin,
        target=target,
        steps=steps,
        rolls=rolls,
        saved=False if target in aim.willing else target in aim.saved or None,
        cure=aim.cure,
        form=aim.form,
        struck_with=tuple(
            c for c in held if c.modifiers and (c.held_by or "source_drops" in c.ends)
        ),
    )


def _share_darts(step: DamageStep, targets: tuple[int, ...]) -> Iterator[tuple[int, DamageStep]]:
    """Each target takes one, and the last takes the rest. They all strike at once."""
    if len(targets) > step.darts:
        raise Refusal("That has only {} darts. Name no more targets than that.", step.darts)
    for target in targets:
        darts = step.darts - len(targets) + 1 if target == targets[-1] else 1
        yield target, DamageStep(amount=step.amount.times(darts))


def _within_hp_limit(
    draft: EncounterDraft, step: HpLimitStep, origin: Origin, targets: tuple[int, ...]
) -> tuple[int, ...]:
    """The weakest of the conscious, as long as their HP come to no more than the roll."""
    roll = draft.roll(step.amount)
    left, reached, spared = total_of(roll), [], []
    for target in sorted((draft[each] for each in targets), key=lambda each: each.hp):
        immune = immunity_to_blow(target, origin, draft.book)
        if target.hp <= left and UNCONSCIOUS not in condition_names(target) and not immune:
            left -= target.hp
            reached.append(target.id)
        else:
            spared.append(target)
    draft.emit(HpLimitRolled(roll, tuple(sorted(spared, key=lambda each: targets.index(each.id)))))
    return tuple(each for each in targets if each in reached)


def resolve(draft: EncounterDraft, blow: Blow | None, *, may_wait: bool = True) -> None:
    """Take a blow on until it lands, comes to nothing, or waits."""
    while blow and not is_void(draft, blow):
        if answer := standing_answer(draft, blow):
            blow = answered(draft, blow, answer, may_wait=may_wait)
        elif blow.stage == "damaged" and _is_asked_already(draft, blow):
            return
        elif may_wait and not draft.between_fights:
            _hold(draft, blow)
            return
        else:
            blow = _lapsed(draft, blow)
    if blow:
        refund(draft, blow)


def _is_asked_already(draft: EncounterDraft, blow: Blow) -> bool:
    """Several hits from one creature need only one chance to strike back."""
    pair = blow.origin.by, blow.target
    return any(
        each.stage == "damaged" and (each.origin.by, each.target) == pair
        for each in draft.waiting.values()
    )


def answered(
    draft: EncounterDraft, blow: Blow, answer: Answer, *, may_wait: bool = True
) -> Blow | None:
    """The blow after an answer to its present stage, or None if that is the end of it."""
    match answer.choice:
        case "hit" | "miss":
            return _judged(draft, blow, hit=answer.choice == "hit", lapsed=False)
        case "take" if blow.cast:
            return _next_asked(draft, blow.origin, blow.cast, may_wait=may_wait)
        case "take" if blow.stage == "damaged":
            return None
        case "take" if blow.stage == "defense" and blow.to_hit:
            return replace(pay_for_hit(draft, blow), stage="add_on")
        case "take":
            return land(draft, with_damage_rolled(draft, _with_late_add_ons(draft, blow)))
        case Action() as action if blow.stage == "add_on":
            return join_blow(draft, blow, action, answer.level)
        case Action() as action if blow.cast:
            return _cast_against(draft, blow, action, answer.level, may_wait=may_wait)
        case Action() as action:
            return _react(draft, blow, action, answer.level, may_wait=may_wait)
        case counter:
            countered = counter_blow(draft, blow, counter, behind_shield=answer.behind_shield)
            return countered and answered(draft, countered, TAKE)


def _with_late_add_ons(draft: EncounterDraft, blow: Blow) -> Blow:
    """With those that need no asking, and fit only since its target was hurt while it waited."""
    while blow.stage == "add_on" and "hurt" not in blow.tags:
        answer = standing_answer(draft, blow)
        if not (answer and isinstance(answer.choice, Action)):
            break
        blow = join_blow(draft, blow, answer.choice, answer.level)
    return blow


def _cast_against(
    draft: EncounterDraft, blow: Blow, action: Action, level: int | None, *, may_wait: bool
) -> Blow | None:
    """Try to stop a spell. If that is itself a spell, the caster's side may try to stop it."""
    user = draft[blow.target]
    cast = replace(_cast(draft, user, action, level, Aim()), interrupts=blow)
    draft.emit(Reacted(user, action))
    begin_use(draft, user.id, action, level)
    happen(draft, "casts", user)
    # Each spell in the chain is stored inside the next, so the chain has a limit.
    cast = cast if action.spell and _depth(blow) < limits.ANSWERS else replace(cast, to_ask=())
    origin = origin_of(draft, user.id, action, draft.new_id())
    return _next_asked(draft, origin, cast, may_wait=may_wait)


def _depth(blow: Blow) -> int:
    return 1 + _depth(blow.cast.interrupts) if blow.cast and blow.cast.interrupts else 1


def _react(
    draft: EncounterDraft, blow: Blow, action: Action, level: int | None, *, may_wait: bool
) -> Blow | None:
    """Take a reaction. What is not aimed at its user goes to the attacker."""
    reduction = draft.roll(action.reduces) if action.reduces else ()
    draft.emit(Reacted(draft[blow.target], action, reduction))
    steps = begin_use(draft, blow.target, action, level)
    attacker = draft.find(blow.origin.by)
    aim = Aim(targets=(attacker.id,) if attacker and not attacker.dead else ())
    harmful = action.harms(draft.book)
    strike = open_strike(draft, blow.target, same_action=False) if harmful else draft.new_id()
    origin = origin_of(draft, blow.target, action, strike)
    _take_effect(draft, action, steps, origin, aim, is_cast=bool(action.spell), may_wait=may_wait)
    if blow.stage == "failed_save" and action.rerolls is not None:
        return land(draft, replace(blow, saved=None), reroll_with=action.rerolls)
    if blow.stage == "failed_save":
        return land(draft, replace(blow, saved=True))
    defense = replace(
        blow.defense,
        reactions=(*blow.defense.reactions, action.name),
        halved=blow.defense.halved or action.halves,
        countered=blow.defense.countered + max(total_of(reduction), 0),
    )
    return replace(blow, defense=defense)


def _lapsed(draft: EncounterDraft, blow: Blow) -> Blow | None:
    """Nothing is used but a standing counter. An attack that nobody called is judged against 10."""
    if blow.stage == "verdict":
        return _judged(draft, blow, hit=(blow.dc or 0) >= UNKNOWN_AC, lapsed=True)
    return answered(draft, blow, declined(draft, blow), may_wait=False)


def _judged(draft: EncounterDraft, blow: Blow, *, hit: bool, lapsed: bool) -> Blow | None:
    kept = not hit and keeps_superiority_die(draft, blow)
    by = draft.find(blow.origin.by)
    draft.emit(Judged(draft[blow.target], by, hit, lapsed, blow.dc or 0, kept, blow.id))
    use_up(draft, modifiers(draft[blow.target], draft.book, "ac", set(blow.tags)))
    if not hit:
        _missed(draft, blow)
    return replace(blow, stage="defense") if hit else None


def _hold(draft: EncounterDraft, blow: Blow) -> None:
    if len(draft.waiting) >= limits.WAITING_BLOWS:
        raise Refusal(f"{limits.WAITING_BLOWS} blows wait already.", hint="move_on")
    if blow.cast:
        blow = replace(blow, cast=_waited(blow.cast))
    draft.waiting[blow.id] = blow
    draft.emit(BlowWaits(draft[blow.asked], blow))


def _waited(cast: Cast) -> Cast:
    other = cast.interrupts
    other = replace(other, cast=_waited(other.cast)) if other and other.cast else None
    return replace(cast, waited=True, interrupts=other)


def resolve_pending(draft: EncounterDraft, which: Callable[[Blow], bool] = lambda _: True) -> None:
    """Play moves on, so these blows' choices lapse."""
    for blow in list(filter(which, draft.waiting.values())):
        if draft.waiting.pop(blow.id, None):  # A spell's attacks may have taken it back.
            resolve(draft, blow, may_wait=False)


def review_pending(draft: EncounterDraft, which: Callable[[Blow], bool] = lambda _: True) -> None:
    """Let these blows go on if they no longer hold a choice, or now have a standing answer."""
    for blow in list(filter(which, draft.waiting.values())):
        if blow.id in draft.waiting and not is_void(draft, blow) and standing_answer(draft, blow):
            resolve(draft, draft.waiting.pop(blow.id))
