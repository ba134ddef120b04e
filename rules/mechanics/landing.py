"""A blow lands. All damage takes this one path."""

from dataclasses import replace

from rules.events import Damaged, Unaffected
from rules.fight import Fight
from rules.mechanics.conditions import inflict
from rules.mechanics.d20 import Call, save
from rules.mechanics.health import announce_fall, at_zero, restart_recovery
from rules.mechanics.holds import drop_body, interrupt_executioner
from rules.mechanics.ledger import reckon
from rules.model.blow import Blow, Ledger, Strike
from rules.model.creature import DEATH_BY, Application, Creature, HazardName, Up


def open_strike(fight: Fight, by: int | None, *, same_action: bool) -> int:
    """The action that a new blow belongs to: the attacker's last one, or a new one."""
    if same_action and fight.strikes:
        own = [strike.id for strike in fight.strikes.values() if strike.by == by]
        return max(own or fight.strikes)
    in_use = {blow.strike for blow in fight.waiting.values()}
    fight.strikes = {s.id: s for s in fight.strikes.values() if s.by != by or s.id in in_use}
    strike = Strike(id=fight.new_id(), by=by)
    fight.strikes[strike.id] = strike
    return strike.id


def land(
    fight: Fight,
    blow: Blow,
    *,
    countered: int = 0,
    failed_endure: bool = False,
    hazard: HazardName | None = None,
) -> None:
    """Deal a blow's damage, and whatever follows from being hit or hurt."""
    if fight[blow.target].dead:
        return
    # A failed Endure hampers the save against one effect, so the next blow wipes it away.
    if fight[blow.target].failed_endure != failed_endure:
        fight.put(replace(fight[blow.target], failed_endure=failed_endure))
    half = blow.half
    if blow.save and blow.dc is not None:
        half = save(fight, fight[blow.target], blow.dc, blow.save, Call())
    target = fight[blow.target]
    strike = fight.strikes.get(blow.strike or 0)
    spent = strike.dr_spent.get(target.id, 0) if strike else 0
    ledger = reckon(
        blow.roll, target, fight.ruleset, fight.book, half=half, countered=countered, dr_spent=spent
    )
    if strike and ledger.dr_spent:
        dr_spent = strike.dr_spent | {target.id: spent + ledger.dr_spent}
        fight.strikes[strike.id] = replace(strike, dr_spent=dr_spent)

    damaged = _wound(fight, target, blow, ledger, hazard)
    if target.up and not damaged.creature.up:
        announce_fall(fight, damaged.creature, damaged.by)
    if damaged.temp_lost or damaged.hp_lost:
        interrupt_executioner(fight, damaged.creature, "damaged")
    if blow.hit:
        suffer_hit(fight, target, blow, wounded=damaged.hp_lost > 0)


def _wound(
    fight: Fight, target: Creature, blow: Blow, ledger: Ledger, hazard: HazardName | None
) -> Damaged:
    temp_lost = min(ledger.total, target.temp_hp)
    hp_lost = min(ledger.total - temp_lost, target.hp)
    if target.temp and temp_lost:
        left = target.temp_hp - temp_lost
        # Once a pool has been used, it is too late to swap it for the other.
        target = replace(
            target, temp=replace(target.temp, amount=left) if left else None, offer=None
        )
    if hp_lost and hp_lost == target.hp:
        target = at_zero(fight, target, DEATH_BY[hazard] if hazard else "wounds")
    elif hp_lost:
        target = replace(target, state=Up(hp=target.hp - hp_lost))
    fight.put(target)
    damaged = Damaged(target, blow, fight.find(blow.by), ledger, temp_lost, hp_lost, hazard)
    fight.tell(damaged)
    return damaged


def suffer_hit(fight: Fight, before: Creature, blow: Blow, *, wounded: bool) -> None:
    """What a hit does even when it deals no damage."""
    if before.down:
        restart_recovery(fight, fight[before.id])
    drop_body(fight, fight[before.id], "hit")
    target = fight[before.id]
    if blow.inflicts and not target.dead:
        if fight.ruleset.effects_need_wound and not wounded:
            fight.tell(Unaffected(target, blow.inflicts, "unwounded"))
        else:
            inflict(fight, target, Application(name=blow.inflicts, source=blow.by))
