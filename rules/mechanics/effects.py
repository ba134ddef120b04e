"""Landing a blow: each of its steps in turn, and then what follows from being hit."""

from dataclasses import replace

from rules.draft import EncounterDraft
from rules.events import ExecutionContinues, Tested
from rules.mechanics.active_conditions import can_act
from rules.mechanics.aim import Aim
from rules.mechanics.applications import apply_step
from rules.mechanics.carry_and_execute import drop_body
from rules.mechanics.concentration import save_for_concentration
from rules.mechanics.d20 import roll_save
from rules.mechanics.damage import deal_damage
from rules.mechanics.healing import give_temp_hp, heal
from rules.mechanics.health import restart_recovery
from rules.mechanics.rolls import roll_damage, roll_plain
from rules.model.amount import Roll
from rules.model.blow import Blow, Origin
from rules.model.steps import ApplyStep, DamageStep, Effect, HealStep, SaveStep
from rules.parsing.amounts import parse_amount

_AS_WRITTEN = Aim()


def roll_for(
    draft: EncounterDraft, step: DamageStep | HealStep, origin: Origin, aim: Aim = _AS_WRITTEN
) -> Roll:
    amount = parse_amount(step.amount, draft.book, aim.type)
    if isinstance(step, HealStep):
        return roll_plain(amount, draft.dice)
    return roll_damage(
        amount, draft.ruleset, draft.dice, critical=aim.critical, enablers=aim.enablers
    )


def land(draft: EncounterDraft, blow: Blow) -> Blow | None:
    """Apply a blow's steps to its target."""
    target = draft[blow.target]
    # A failed Endure hampers the save against one effect, so the next blow wipes it away.
    if target.failed_endure != blow.defense.failed_endure and blow.origin.hit:
        draft.put(replace(target, failed_endure=blow.defense.failed_endure))
    landing = _Landing(draft, blow)
    for step in blow.steps:
        if not draft[target.id].dead:
            landing.take(step)
    landing.finish(was_down=target.down)
    return None


class _Landing:
    """A blow while its steps are applied."""

    def __init__(self, draft: EncounterDraft, blow: Blow) -> None:
        self._draft, self._blow = draft, blow
        self._rolls = list(blow.rolls)
        self._saved = blow.saved
        self._landed = blow.defense.endured  # It has had some effect, and so is a hit.
        self._taken = 0
        self._wounded: bool | None = None  # None until it has damage of its own.

    def take(self, step: Effect) -> None:
        draft, blow = self._draft, self._blow
        match step:
            case SaveStep():
                self._save(step)
            case DamageStep():
                self._damage(self._roll(step), halved=bool(self._saved), extra=self._landed)
            case HealStep():
                receiver = draft.find(blow.origin.by if step.to_self else blow.target)
                if receiver and step.temporary:
                    give_temp_hp(draft, receiver, self._roll(step))
                elif receiver and not receiver.dead:
                    heal(draft, receiver, self._roll(step), draft.find(blow.origin.by))
            case ApplyStep():
                self._landed = True
                apply_step(draft, step, blow, unwounded=self._wounded is False)

    def _roll(self, step: DamageStep | HealStep) -> Roll:
        if self._rolls:
            return self._rolls.pop(0)
        idle = isinstance(step, DamageStep) and self._is_past_harm(extra=True)
        return () if idle else roll_for(self._draft, step, self._blow.origin)

    def _is_past_harm(self, *, extra: bool) -> bool:
        """Damage that only follows a hit is not dealt to one that is down."""
        return extra and not self._draft[self._blow.target].up

    def _save(self, step: SaveStep) -> None:
        draft, blow = self._draft, self._blow
        extra = self._landed or blow.to_hit is not None
        damage = [(each, self._roll(each)) for each in step.fail if isinstance(each, DamageStep)]
        others = [each for each in step.fail if not isinstance(each, DamageStep)]
        harmless = blow.defense.endured or self._is_past_harm(extra=extra)
        if harmless and not others:
            return
        saved, self._saved, tested = self._saved, None, None
        if saved is None:
            against = ["damage"] if damage and not harmless else []
            tested = roll_save(draft, draft[blow.target], step.save.dc, step.save.ability, against)
            draft.emit(tested := replace(tested, blow=blow.id))
            saved = tested.success
        for each, roll in damage:
            if each.half or not saved:
                self._damage(roll, halved=saved, extra=extra, save=tested)
        for other in () if saved else others:
            if not draft[blow.target].dead:
                self.take(other)

    def _damage(self, roll: Roll, *, halved: bool, extra: bool, save: Tested | None = None) -> None:
        blow, self._saved = self._blow, None
        if self._wounded is None and blow.to_hit and not save:
            self._wounded = False
        if blow.defense.endured or self._is_past_harm(extra=extra):
            return
        dealt = deal_damage(self._draft, blow, roll, halved=halved, extra=extra, save=save)
        self._landed = True
        self._taken += dealt.temp_lost + dealt.hp_lost
        self._wounded = True if dealt.hp_lost else self._wounded

    def finish(self, *, was_down: bool) -> None:
        draft, blow = self._draft, self._blow
        save_for_concentration(draft, draft[blow.target], self._taken)
        if not (blow.origin.hit and (self._landed or blow.to_hit)):
            return
        if was_down and draft[blow.target].down:
            restart_recovery(draft, draft[blow.target])
        drop_body(draft, draft[blow.target], "hit")
        for victim in draft.victims_of(blow.target):
            if can_act(draft[blow.target], draft.book):
                draft.emit(ExecutionContinues(victim, draft[blow.target]))
