"""Dealing damage. All damage goes through `deal_damage`."""

from collections.abc import Sequence
from dataclasses import replace

from rules.draft import EncounterDraft
from rules.events import Damaged, MassiveDamage
from rules.mechanics.carry_and_execute import interrupt_executioner
from rules.mechanics.concentration import save_for_concentration
from rules.mechanics.conditions import update_conditions
from rules.mechanics.damage_calculation import calculate_damage
from rules.mechanics.death_saves import fail_for_damage, kills_outright
from rules.mechanics.health import announce_fall, at_zero, kill
from rules.mechanics.modifiers import modifiers, use_up
from rules.mechanics.reactions import survives
from rules.mechanics.rolls import roll_damage
from rules.model.amount import Amount, Roll
from rules.model.blow import Blow, Halving, Ledger, Origin, Strike
from rules.model.creature import DEATH_BY, Creature, HazardName, Up
from rules.rulebook import Rulebook


def open_strike(draft: EncounterDraft, by: int | None, *, same_action: bool) -> int:
    """The action that a new blow belongs to: the attacker's last one, or a new one."""
    if same_action and (own := [each.id for each in draft.strikes.values() if each.by == by]):
        return max(own)
    in_use = {blow.origin.strike for blow in draft.waiting.values()}
    draft.strikes = {s.id: s for s in draft.strikes.values() if s.by != by or s.id in in_use}
    strike = Strike(id=draft.new_id(), by=by)
    draft.strikes[strike.id] = strike
    return strike.id


def deal_recurring_damage(
    draft: EncounterDraft,
    target: int,
    amount: Amount,
    *,
    by: int | None = None,
    hazard: HazardName | None = None,
    ongoing: str | None = None,
) -> None:
    """That of a hazard or a condition, which is no hit and has no choices."""
    blow = Blow(id=draft.new_id(), origin=Origin(by=by, hit=False), target=target)
    roll = roll_damage(amount, draft.ruleset, draft.dice)
    dealt = deal_damage(draft, blow, roll, hazard=hazard, ongoing=ongoing)
    save_for_concentration(draft, target, dealt.temp_lost + dealt.hp_lost)


def deal_damage(
    draft: EncounterDraft,
    blow: Blow,
    roll: Roll,
    halvings: Sequence[Halving] = (),
    *,
    extra: bool = False,
    past_zero: int | None = None,
    hazard: HazardName | None = None,
    ongoing: str | None = None,
) -> Damaged:
    """Take a roll off temporary HP and HP. `extra` damage follows the blow's own.

    `past_zero` is what was left over, if the blow's earlier damage left the target at 0 HP.
    """
    ledger = ledger_of(draft, blow, roll, halvings, extra=extra)
    if ledger.dr_spent and (strike := draft.strikes.get(blow.origin.strike or 0)):
        spent = strike.dr_spent.get(blow.target, 0) + ledger.dr_spent
        draft.strikes[strike.id] = replace(strike, dr_spent=strike.dr_spent | {blow.target: spent})
    before = draft[blow.target]
    temp_lost = min(ledger.total, before.temp_hp)
    hp_lost = min(ledger.total - temp_lost, before.hp)
    massive = kills_outright(draft, before, (past_zero or 0) + ledger.total - temp_lost - hp_lost)
    tries = survives(draft, blow, ledger) if 0 < hp_lost == before.hp and not massive else []
    hp_lost -= any(each.success for each in tries)
    target = _after_losing(draft, draft[blow.target], temp_lost, hp_lost, hazard)
    if (temp_lost or hp_lost) and _blocks_regeneration(target, ledger, draft.book):
        target = replace(target, regeneration_blocked=True)
    by, saved = draft.find(blow.origin.by), "saved" in halvings
    dealt = Damaged(
        draft.put(target), blow, roll, by, ledger, temp_lost, hp_lost, hazard, ongoing, saved, extra
    )
    for event in (dealt, *tries):
        draft.emit(event)
    killer = None if blow.origin.by_group else by
    if massive:
        draft.emit(MassiveDamage(target))
        kill(draft, target, DEATH_BY[hazard] if hazard else "wounds", killer)
    elif before.up and not target.up:
        announce_fall(draft, target, killer)
    elif before.down and ledger.total and past_zero is None:
        fail_for_damage(draft, target, killer, critical=blow.critical)
    if ledger.modifiers:
        held = modifiers(target, draft.book, "dr") + modifiers(
            target, draft.book, "damage_taken", None
        )
        use_up(draft, [each for each in held if each.name in ledger.modifiers])
    if temp_lost or hp_lost or tries:
        interrupt_executioner(draft, target, "damaged")
        update_conditions(
            draft, draft[target.id], lambda each: None if "damaged" in each.ends else each
        )
    return dealt


def _after_losing(
    draft: EncounterDraft, target: Creature, temp: int, hp: int, hazard: HazardName | None
) -> Creature:
    if target.temp and temp:
        left = target.temp_hp - temp
        # Once a pool has been used, it is too late to swap it for the other.
        target = replace(
            target, temp=replace(target.temp, amount=left) if left else None, offer=None
        )
    if hp and hp == target.hp:
        return at_zero(draft, target, DEATH_BY[hazard] if hazard else "wounds")
    return replace(target, state=Up(hp=target.hp - hp)) if hp else target


def ledger_of(
    draft: EncounterDraft,
    blow: Blow,
    roll: Roll,
    halvings: Sequence[Halving] = (),
    *,
    extra: bool = False,
) -> Ledger:
    """What the target would take."""
    strike = draft.strikes.get(blow.origin.strike or 0)
    return calculate_damage(
        roll,
        draft[blow.target],
        draft.ruleset,
        draft.book,
        halvings=[*halvings, "halved"] if blow.defense.halved else halvings,
        countered=0 if extra else blow.defense.countered,
        dr_spent=strike.dr_spent.get(blow.target, 0) if strike else 0,
    )


def _blocks_regeneration(target: Creature, ledger: Ledger, book: Rulebook) -> bool:
    named = target.stats.regeneration.unless if target.stats.regeneration else ()
    return any(
        line.result and book.covers(each, line.type) for each in named for line in ledger.lines
    )
