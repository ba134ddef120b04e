"""The one interpreter of steps. Typed commands and stored actions both come here.

Each target gets a blow, which passes through stages. At each stage somebody may have a choice: a
standing answer makes it at once, or else the blow waits until it is answered or lapses.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from rules import limits
from rules.draft import EncounterDraft
from rules.events import BlowWaits, Judged, Reacted
from rules.mechanics.add_ons import join_blow, pay_for_hit, refund
from rules.mechanics.aim import Aim
from rules.mechanics.attacks import (
    UNKNOWN_AC,
    keeps_superiority_die,
    roll_to_hit,
    with_damage_rolled,
)
from rules.mechanics.choices import TAKE, Answer, declined, is_void, standing_answer
from rules.mechanics.counters import counter_blow
from rules.mechanics.damage import open_strike
from rules.mechanics.effects import land, roll_for
from rules.mechanics.harm import harms
from rules.mechanics.modifiers import modifiers, use_up
from rules.mechanics.rolls import roll_plain
from rules.mechanics.shares import share_darts, within_hp_limit
from rules.mechanics.uses import begin_use, origin_of
from rules.model.amount import total_of
from rules.model.blow import Blow, Origin
from rules.model.steps import (
    AttackStep,
    DamageStep,
    Effect,
    HealStep,
    HpLimitStep,
    Step,
    effects_in,
    is_for_self,
    walk,
)
from rules.model.stored_action import StoredAction
from rules.parsing.amounts import parse_amount
from rules.refusal import Refusal


def run(
    draft: EncounterDraft, steps: Sequence[Step], origin: Origin, aim: Aim, *, may_wait: bool = True
) -> None:
    """Take one action's steps. Its targets share each roll of damage or healing."""
    own = effects_in(step for step in steps if is_for_self(step))
    if own and origin.by is not None:
        land(draft, _blow(draft, own, replace(origin, hit=False), origin.by, aim))
    if not aim.targets:
        return
    first = next(iter(steps), None)
    if isinstance(first, HpLimitStep):
        aim = replace(aim, targets=within_hp_limit(draft, first, aim.targets))
    if isinstance(first, DamageStep) and first.darts:
        for target, share in share_darts(first, aim.targets):
            run(draft, [share], origin, replace(aim, targets=(target,)), may_wait=may_wait)
    elif attack := next((step for step in steps if isinstance(step, AttackStep)), None):
        blow = _blow(draft, attack.hit, origin, aim.targets[0], aim)
        resolve(draft, roll_to_hit(draft, attack, blow, aim), may_wait=may_wait)
    elif aimed := effects_in(step for step in steps if not is_for_self(step)):
        rolled = (step for step in walk(aimed) if isinstance(step, DamageStep | HealStep))
        rolls = tuple(roll_for(draft, step, origin, aim.enablers) for step in rolled)
        for target in aim.targets:
            resolve(
                draft,
                replace(_blow(draft, aimed, origin, target, aim), rolls=rolls),
                may_wait=may_wait,
            )


def _blow(
    draft: EncounterDraft, steps: tuple[Effect, ...], origin: Origin, target: int, aim: Aim
) -> Blow:
    return Blow(
        id=draft.new_id(),
        origin=origin,
        target=target,
        steps=steps,
        saved=target in aim.saved or None,
        spares_downed=target in aim.spared,
    )


def resolve(draft: EncounterDraft, blow: Blow | None, *, may_wait: bool = True) -> None:
    """Take a blow on until it lands, comes to nothing, or waits."""
    while blow and not is_void(draft, blow):
        if answer := standing_answer(draft, blow):
            blow = answered(draft, blow, answer, may_wait=may_wait)
        elif may_wait and not draft.between_fights:
            _hold(draft, blow)
            return
        else:
            blow = _lapsed(draft, blow)
    if blow:
        refund(draft, blow)


def answered(
    draft: EncounterDraft, blow: Blow, answer: Answer, *, may_wait: bool = True
) -> Blow | None:
    """The blow after an answer to its present stage, or None if that is the end of it."""
    match answer.choice:
        case "hit" | "miss":
            return _judged(draft, blow, hit=answer.choice == "hit", lapsed=False)
        case "take" if blow.stage == "defense" and blow.to_hit:
            return replace(pay_for_hit(draft, blow), stage="add_on")
        case "take":
            return land(draft, with_damage_rolled(draft, blow))
        case StoredAction() as action if blow.stage == "add_on":
            return join_blow(draft, blow, action, answer.level)
        case StoredAction() as action:
            return _react(draft, blow, action, answer.level, may_wait=may_wait)
        case counter:
            countered = counter_blow(draft, blow, counter, behind_shield=answer.behind_shield)
            return countered and answered(draft, countered, TAKE)


def _react(
    draft: EncounterDraft, blow: Blow, action: StoredAction, level: int | None, *, may_wait: bool
) -> Blow | None:
    """Take a reaction. What is not aimed at its user goes to the attacker."""
    reducing = action.reduction
    amount = parse_amount(reducing.amount, draft.book) if reducing and reducing.amount else ()
    reduction = roll_plain(amount, draft.dice)
    draft.emit(Reacted(draft[blow.target], action, reduction))
    steps = begin_use(draft, blow.target, action, level)
    attacker = draft.find(blow.origin.by)
    aim = Aim(targets=(attacker.id,) if attacker and not attacker.dead else ())
    harmful = harms(action, draft.book)
    strike = open_strike(draft, blow.target, same_action=False) if harmful else draft.new_id()
    run(draft, steps, origin_of(draft, blow.target, action, strike), aim, may_wait=may_wait)
    if blow.stage == "failed_save":
        return land(draft, replace(blow, saved=True))
    defense = replace(
        blow.defense,
        reactions=(*blow.defense.reactions, action.name),
        halved=blow.defense.halved or (reducing is not None and not amount),
        countered=blow.defense.countered + max(total_of(reduction), 0),
    )
    return replace(blow, defense=defense)


def _lapsed(draft: EncounterDraft, blow: Blow) -> Blow | None:
    """Nothing is used but a standing counter. An attack that nobody called is judged against 10."""
    if blow.stage == "verdict":
        return _judged(draft, blow, hit=(blow.dc or 0) >= UNKNOWN_AC, lapsed=True)
    return answered(draft, blow, declined(draft, blow))


def _judged(draft: EncounterDraft, blow: Blow, *, hit: bool, lapsed: bool) -> Blow | None:
    kept = not hit and keeps_superiority_die(draft, blow)
    by = draft.find(blow.origin.by)
    draft.emit(Judged(draft[blow.target], by, hit, lapsed, blow.dc or 0, kept, blow.id))
    use_up(draft, modifiers(draft[blow.target], draft.book, "ac", set(blow.tags)))
    return replace(blow, stage="defense") if hit else None


def _hold(draft: EncounterDraft, blow: Blow) -> None:
    if len(draft.waiting) >= limits.WAITING_BLOWS:
        raise Refusal(f"{limits.WAITING_BLOWS} blows wait already.", hint="move_on")
    draft.waiting[blow.id] = blow
    draft.emit(BlowWaits(draft[blow.asked], blow))


def resolve_pending(draft: EncounterDraft, which: Callable[[Blow], bool] = lambda _: True) -> None:
    """Play moves on, so these blows' choices lapse."""
    for blow in list(filter(which, draft.waiting.values())):
        resolve(draft, draft.waiting.pop(blow.id), may_wait=False)


def review_pending(draft: EncounterDraft, which: Callable[[Blow], bool] = lambda _: True) -> None:
    """Let these blows go on if they no longer hold a choice, or now have a standing answer."""
    for blow in list(filter(which, draft.waiting.values())):
        if not is_void(draft, blow) and standing_answer(draft, blow):
            resolve(draft, draft.waiting.pop(blow.id))
