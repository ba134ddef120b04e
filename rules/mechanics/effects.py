"""Landing a blow: each of its steps in turn, and then what follows from being hit."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import assert_never

from rules import limits
from rules.amounts.amount import Amount
from rules.amounts.dice import HighestFaces, Roll, roll_plain, total_of
from rules.draft import EncounterDraft, Occurrence
from rules.events import ExecutionContinues, Reminded, Survived, Tested, Unreached
from rules.mechanics.applications import (
    apply_step,
    cure,
    drain,
    immunity_from,
    receiver,
    with_immunity_at_the_end,
)
from rules.mechanics.bodies import drop_body
from rules.mechanics.conditions import can_act, immune_to, immunity_to_action, update_conditions
from rules.mechanics.contests import escape
from rules.mechanics.d20 import roll_save
from rules.mechanics.damage import as_struck, deal_damage, ledger_of
from rules.mechanics.forms import leave_form
from rules.mechanics.health import (
    give_temp_hp,
    heal,
    kills_outright,
    regenerate,
    restart_recovery,
    revive,
    stabilize,
)
from rules.mechanics.modifiers import evades
from rules.mechanics.moments import end_at, happen, triggers_at
from rules.mechanics.reactions import could_survive, open_rescues
from rules.mechanics.resources import give_back, is_ready, spent_slot
from rules.mechanics.rolls import roll_damage
from rules.mechanics.uses import begin_use
from rules.model.aim import PLAIN
from rules.model.blow import Blow, Halving, Ledger, Origin, Progress, Stage
from rules.model.creature import Application, Creature
from rules.model.modifier import ALL_DAMAGE
from rules.model.moment import CRITICAL
from rules.model.rulebook import Rulebook
from rules.model.steps import (
    ApplyStep,
    CureStep,
    DamageStep,
    DrainStep,
    Effect,
    EscapeStep,
    HealStep,
    RegainStep,
    RegenerateStep,
    ReviveStep,
    SaveStep,
    SavingThrow,
    SlotStep,
    StabilizeStep,
    Step,
    SurviveStep,
    effects_in,
)


def roll_for(
    draft: EncounterDraft, step: DamageStep | HealStep, origin: Origin, enablers: int = 1
) -> Roll:
    if isinstance(step, HealStep):
        return draft.roll(step.amount)
    amount = step.amount.parts(draft.book, origin.labels)
    return roll_damage(
        amount, draft.ruleset, draft.dice, critical=origin.critical, enablers=enablers
    )


def land(
    draft: EncounterDraft,
    blow: Blow,
    effects: tuple[str, ...] = (),
    *,
    reroll_with: int | None = None,
) -> Blow | None:
    """Apply a blow's steps. If its target has a choice on the way, give what is left of the blow.

    At a moment, `effects` are those that a successful save may end. `reroll_with` is the bonus
    for a second try at its first save, whose result stands.
    """
    target = draft[blow.target]
    if blow.stage in ("defense", "add_on"):
        if not is_reached(draft, blow):
            return None
        # A failed Endure hampers the save against one effect, so the next blow wipes it away.
        if blow.origin.hit and target.failed_endure != blow.defense.failed_endure:
            draft.put(replace(target, failed_endure=blow.defense.failed_endure))
    landing = _Landing(draft, blow, effects, reroll_with)
    for index, step in enumerate(blow.steps):
        if step.is_for_self or step.follows_a_kill or step.is_for_the_dead == draft[target.id].dead:
            landing.take(step)
            if landing.stops_at:
                return landing.stopped(blow.steps[index:])
    return landing.finish(was_down=target.down)


def is_reached(draft: EncounterDraft, blow: Blow) -> bool:
    """Whether the target is within reach, and not immune to the action. If not, that is told."""
    target, origin = draft[blow.target], blow.origin
    if not (target.own_modifiers or origin.spares) or origin.is_passive or origin.by == target.id:
        return True
    if (origin.hit or origin.action) and (because := target.barred_from("reach")):
        draft.emit(Unreached(target, origin.action, because, "reach"))
    elif because := immunity_to_blow(target, origin, draft.book):
        draft.emit(Unreached(target, origin.action, because, "immune"))
    else:
        return True
    return False


def immunity_to_blow(target: Creature, origin: Origin, book: Rulebook) -> str | None:
    """What makes it immune to the whole action."""
    if origin.spares and immune_to(target, origin.spares, book):
        return f"immune to {origin.spares}"
    return immunity_to_action(target, origin)


class _Landing:
    """A blow while its steps are applied."""

    def __init__(
        self, draft: EncounterDraft, blow: Blow, effects: tuple[str, ...], reroll_with: int | None
    ) -> None:
        self.stops_at: Stage | None = None
        self._reroll_with = reroll_with
        self._draft, self._blow, self._effects = draft, blow, effects
        self._before = draft[blow.target]
        self._rolls, self._saved = list(blow.rolls), blow.saved
        self._landed = blow.progress.landed or blow.defense.endured
        self._taken, self._wounded = blow.progress.taken, blow.progress.wounded
        self._types = blow.progress.types
        self._past_zero: int | None = None  # Once its damage has left the target at 0 HP.
        self._lethal = 0  # The damage that it is trying to survive.
        self._survival: Tested | None = None  # Its save for that.

    @property
    def _target(self) -> Creature:
        return self._draft[self._blow.target]

    def take(self, step: Effect) -> None:  # noqa: C901 (It has a case for each kind of step.)
        draft, blow = self._draft, self._blow
        if (creature := receiver(draft, step, blow)) is None:
            return
        match step:
            case SaveStep():
                self._save(step)
            case DamageStep():
                self._plain_damage(step)
            case HealStep():
                self._heal(step, creature)
            case ApplyStep():
                self._landed = True
                apply_step(draft, step, blow, unwounded=self._wounded is False)
            case DrainStep():
                drain(draft, self._target, min(self._taken, self._damage_of(step.only)))
            case RegainStep():
                self._regain(step)
            case SurviveStep():
                self._survival = self._save_to_survive(step.save) if step.save else None
            case RegenerateStep():
                regenerate(draft, creature, step)
            case CureStep():
                cure(draft, creature, step, blow.cure)
            case StabilizeStep():
                if creature.dying:
                    stabilize(draft, creature, draft.find(blow.origin.by))
            case ReviveStep():
                hp = total_of(draft.roll(step.amount)) if step.amount else limits.HP
                revive(draft, creature, min(max(hp, 1), limits.HP), draft.find(blow.origin.by))
            case SlotStep():
                if slot := spent_slot(creature, step.amount.number):
                    give_back(draft, creature.id, slot.name, 1)
            case EscapeStep():
                escape(draft, creature, blow.call)
            case _:
                assert_never(step)

    def stopped(self, steps: tuple[Effect, ...]) -> Blow:
        assert self.stops_at is not None
        return replace(
            self._blow,
            stage=self.stops_at,
            steps=steps,
            rolls=tuple(self._rolls),
            saved=self._saved,
            spares_downed=False,
            progress=Progress(
                landed=self._landed, taken=self._taken, types=self._types, wounded=self._wounded
            ),
        )

    def _roll(self, step: DamageStep, *, extra: bool) -> Roll:
        if self._rolls:
            return self._rolls.pop(0)
        if self._is_harmless(extra=extra):
            return ()
        return roll_for(self._draft, step, self._blow.origin_of(step))

    def _is_harmless(self, *, extra: bool) -> bool:
        """Damage that only follows a hit could matter to one that is down only by killing it.

        Ongoing damage is dealt only to one that is up.
        """
        target = self._target
        if self._blow.origin.effect and not target.up:
            return True
        can_die = target.up or target.death_saves or target.regrowing
        return self._blow.defense.endured or (extra and not can_die)

    def _plain_damage(self, step: DamageStep) -> None:
        if self._wounded is None and self._blow.to_hit:
            self._wounded = False
        saved, self._saved, extra = self._saved, None, self._landed
        self._damage(self._roll(step, extra=extra), ["saved"] if saved else [], extra=extra)

    def _heal(self, step: HealStep, creature: Creature) -> None:
        draft, origin = self._draft, self._blow.origin
        roll = self._rolls.pop(0) if self._rolls else roll_for(draft, step, origin)
        if creature.dead:
            return
        if not step.temporary:
            if "healing_dice" in creature.own_modifiers:
                roll = roll_plain(step.amount.parts(draft.book), HighestFaces())
            heal(draft, creature, roll, draft.find(origin.by))
            return
        lasts = any(each.name == origin.effect for each in creature.conditions)
        until = draft.lasting(step.rounds) if step.rounds else None
        give_temp_hp(draft, creature, roll, until, step.keep, origin.effect if lasts else None)

    def _save(self, step: SaveStep) -> None:
        draft, blow = self._draft, self._blow
        extra = self._landed or blow.to_hit is not None
        damage = [each for each in step.fail if isinstance(each, DamageStep)]
        rolls = [self._roll(each, extra=extra) for each in damage]
        others: list[Effect] = [each for each in step.fail if not isinstance(each, DamageStep)]
        harmless = self._is_harmless(extra=extra)
        if harmless and not (others or step.ends):
            return
        evasion = evades(as_struck(draft, blow), step, draft.book)
        if rolled := self._saved is None:
            self._saved = self._roll_save(step, [] if harmless else rolls, evasion)
        dealt = _damage_after_save(damage, rolls, saved=bool(self._saved), evasion=bool(evasion))
        may_change, self._reroll_with = rolled and self._reroll_with is None, None
        self.stops_at = self._choice_after_save(may_change=may_change, hurts=bool(dealt))
        if self.stops_at:
            self._rolls[:0] = rolls
            return
        saved, self._saved = self._saved, None
        if blow.asked_roll:  # Its creature may have changed a failure since the roll.
            draft.settle_result(blow.asked_roll, blow.target, success=bool(saved))
            self._blow = replace(self._blow, asked_roll=None)
        for roll, halvings in dealt:
            self._damage(roll, halvings, extra=extra)
        immunity = immunity_from(step, blow.origin.action)
        if immunity and saved and step.immune_on_success:
            apply_step(draft, immunity, blow, unwounded=False)
        elif immunity and step.immune_on_end:
            others = with_immunity_at_the_end(others, immunity)
        for other in () if saved else others:
            if other.follows_a_kill or not self._target.dead:
                self.take(other)
        if saved and step.ends:
            update_conditions(draft, self._target, partial(_unless_saved_from, step, self._effects))

    def _roll_save(self, step: SaveStep, rolls: list[Roll], evasion: str | None) -> bool:
        draft, blow = self._draft, self._blow
        ends = self._effects if step.ends else ()
        by = draft.find(blow.origin.by)
        is_fought = by is not None and draft.turn.round > 0 and by.is_foe_of(self._target)
        call = blow.call
        if step.advantage or (step.advantage_in_a_fight and is_fought):
            call = replace(call, advantage=1)
        if (bonus := self._reroll_with) is not None:
            call = replace(call, thrown=None, bonus_dice=Amount(bonus) if bonus else None)
        tested = roll_save(
            draft,
            as_struck(draft, blow),
            step.save.dc,
            step.save.ability,
            [*ends, *_tags(step, rolls, blow.origin_of(step))],
            call,
            always_rolled=step.ends,  # Otherwise no paralysis could end.
            cover=blow.origin.cover,
        )
        if blow.asked_roll:
            draft.record_result(blow.asked_roll, blow.target, tested.result)
            self._blow = replace(blow, call=PLAIN)
        in_blow = None if blow.origin.is_passive else blow.id
        draft.emit(
            replace(tested, blow=in_blow, evasion=evasion, ends=ends, asked=bool(blow.asked_roll))
        )
        return tested.success

    def _choice_after_save(self, *, may_change: bool, hurts: bool) -> Stage | None:
        blow, target = self._blow, self._target
        if blow.origin.is_passive:
            return None
        if may_change and not self._saved and open_rescues(target):
            return "failed_save"
        can_lessen = hurts and not blow.to_hit and target.stats.actions_for("takes_damage")
        return "saved" if can_lessen and blow.stage != "saved" else None

    def _damage(self, roll: Roll, halvings: list[Halving], *, extra: bool) -> None:
        if self._is_harmless(extra=extra):
            return
        draft, blow, target = self._draft, self._blow, self._target
        ledger = ledger_of(draft, blow, roll, halvings, extra=extra)
        in_form = target.form is not None and target.form.hp == "form"
        form_lost = target.hp if in_form and ledger.total - target.temp_hp >= target.hp else 0
        changed = [leave_form(draft, target)] if form_lost else []
        past_zero = ledger.total - form_lost - self._target.temp_hp - self._target.hp
        tries = self._try_to_survive(ledger, past_zero) if target.up and past_zero >= 0 else []
        dealt = deal_damage(
            draft,
            blow,
            roll,
            ledger,
            extra=extra,
            past_zero=self._past_zero,
            tries=tries,
            form_lost=form_lost,
        )
        draft.events += (replace(each, creature=dealt.creature) for each in changed)
        if dealt.creature.down and ledger.total:
            self._past_zero = (
                (self._past_zero or 0) + ledger.total - dealt.temp_lost - dealt.hp_lost
            )
        self._landed = True
        self._taken += dealt.temp_lost + dealt.hp_lost
        self._wounded = True if dealt.hp_lost else self._wounded
        self._types += tuple((line.type, line.result) for line in ledger.lines)

    def _try_to_survive(self, ledger: Ledger, past_zero: int) -> list[Survived]:
        """The last of these tries tells whether the target stays at 1 HP. An effect comes last."""
        tries: list[Survived] = []
        self._lethal = ledger.total
        for name, steps in self._ways_to_survive(ledger, past_zero):
            for step in effects_in(steps):
                self.take(step)
            tries.append(Survived(self._before, name, self._survival))
            if tries[-1].success:
                break
        return tries

    def _ways_to_survive(
        self, ledger: Ledger, past_zero: int
    ) -> Iterator[tuple[str, Sequence[Step]]]:
        """Each is paid for, or ended, as it is asked for. Only an effect stops a death outright."""
        draft, blow = self._draft, self._blow
        outright = kills_outright(draft, self._target, past_zero)
        for action in () if outright else self._target.stats.actions_for("at_zero"):
            wanted = self._target.stats.standing.get(action.name) != "never"
            helps = could_survive(action.steps, blow, ledger, draft.book)
            if wanted and helps and is_ready(self._target, action):
                yield action.name, begin_use(draft, blow.target, action)
        for trigger, [effect, *_] in triggers_at(draft, Occurrence("at_zero", self._target)):
            if could_survive(trigger.steps, blow, ledger, draft.book):
                if isinstance(effect, Application):
                    end_at(draft, "at_zero", replace(self._target, conditions=(effect,)))
                yield effect.name, trigger.steps

    def _save_to_survive(self, save: SavingThrow) -> Tested:
        return roll_save(self._draft, self._target, save.dc + self._lethal, save.ability)

    def _damage_of(self, type_: str | None) -> int:
        """What the blow has dealt so far, of one type or of all."""
        covers = partial(self._draft.book.covers, type_ or ALL_DAMAGE)
        return sum(dealt for each, dealt in self._types if covers(each))

    def _regain(self, step: RegainStep) -> None:
        dealt = min(self._taken, self._damage_of(step.only))
        amount = dealt // 2 if step.half else dealt
        if amount > 0 and (user := self._draft.find(self._blow.origin.by)) and user.up:
            self._heal(HealStep(amount=Amount(amount), temporary=step.temporary), user)

    def finish(self, *, was_down: bool) -> Blow | None:
        """What follows from the whole blow. The target may yet answer the damage that it took."""
        draft, blow, origin = self._draft, self._blow, self._blow.origin
        if self._taken:
            draft.due.append(Occurrence("damaged", self._before, origin.by, damage=self._taken))
        if by := draft.find(origin.by):
            for add_on in filter(None, map(by.stats.action, blow.add_ons.used)):
                if add_on.unread:
                    draft.emit(Reminded(self._target, add_on.name, add_on.unread, by))
        if blow.to_hit:
            tags = blow.tags + (CRITICAL,) * blow.critical
            happen(draft, "was_hit", self._before, origin.by, tags)
        if origin.hit and (self._landed or blow.to_hit):
            if was_down and self._target.recovery:
                restart_recovery(draft, self._target)
            drop_body(draft, self._target, "hit")
            for victim in draft.victims_of(blow.target):
                if can_act(self._target, draft.book):
                    draft.emit(ExecutionContinues(victim, self._target))
        if self._taken and not origin.is_passive and self._target.stats.actions_for("damaged"):
            self.stops_at = "damaged"
            return self.stopped(())
        return None


def _damage_after_save(
    steps: list[DamageStep], rolls: list[Roll], *, saved: bool, evasion: bool
) -> list[tuple[Roll, list[Halving]]]:
    dealt: list[tuple[Roll, list[Halving]]] = []
    for step, roll in zip(steps, rolls, strict=True):
        if step.half and evasion and not saved:
            dealt.append((roll, ["evasion"]))
        elif not saved or (step.half and not evasion):
            dealt.append((roll, ["saved"] if saved else []))
    return dealt


def _unless_saved_from(
    save: SaveStep, names: tuple[str, ...], each: Application
) -> Application | None:
    has_it = each.name in names and any(save in trigger.steps for trigger in each.triggers)
    return None if has_it else each


def _tags(step: SaveStep, rolls: list[Roll], origin: Origin) -> list[str]:
    """What a save is against, as modifiers name it."""
    parts = [part for roll in rolls for part in roll]
    magic = origin.magical or any("magical" in part.qualities for part in parts)
    conditions = [each.name for each in step.fail if isinstance(each, ApplyStep)]
    types = [f"{part.type} damage" for part in parts]
    return [*conditions, *types, *["damage"] * bool(rolls), *["magic"] * magic]
