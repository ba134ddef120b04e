"""Calculating the damage that one target takes, with each step recorded, and dealing it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from rules.amounts.dice import Roll
from rules.draft import EncounterDraft, Occurrence
from rules.events import Damaged, MassiveDamage, Reminded, Survived
from rules.mechanics.bodies import interrupt_executioner
from rules.mechanics.health import announce_fall, at_zero, fail_for_damage, kill, kills_outright
from rules.mechanics.modifiers import defenses, levels_against, modifiers, use_up
from rules.mechanics.moments import end_at, happen, triggers_at
from rules.model.blow import Blow, Halving, Ledger, StepKind, Strike, TypeSum
from rules.model.creature import DEATH_BY, Cause, Creature, Up
from rules.model.rulebook import Rulebook
from rules.model.ruleset import Ruleset
from rules.model.stats import Level

_UNSEEN_FALL = "It fell unseen, so its killer has gained nothing yet. Give that by hand."


def damage_reduction(creature: Creature, ruleset: Ruleset) -> int:
    """Its DR from every source."""
    fortitude = max(creature.stats.fortitude, 0) if ruleset.fortitude_is_dr else 0
    own = sum(reduction.amount for reduction in creature.stats.reductions)
    return max(fortitude + own + creature.modifier_total("dr"), 0)


def calculate_damage(
    roll: Roll,
    target: Creature,
    ruleset: Ruleset,
    book: Rulebook,
    *,
    halvings: Iterable[Halving] = (),
    countered: int = 0,
    dr_spent: int = 0,
) -> Ledger:
    """Sums by type, then a save and a counter, then defenses and DR in the ruleset's order."""
    sums = _sums(roll, target, book)
    lines = tuple(line for line, _ in sums)
    harmful = [line for line, levels in sums if "immune" not in levels]
    dr = max(damage_reduction(target, ruleset) - dr_spent, 0)

    for why in halvings:
        for line in lines:
            line.becomes(line.result // 2, why)
    _take_off(harmful, countered, "countered")
    if ruleset.dr_order == "before_defenses":
        _take_off(harmful, dr, "dr")
        dr = 0
    for line, levels in sums:
        _defend(line, levels, cancel=ruleset.defenses_cancel)
    ledger = Ledger(lines, min(dr, sum(line.result for line in lines)))
    counted = _counted(target, ledger, book)
    return replace(ledger, modifiers=counted) if counted else ledger


def _counted(target: Creature, ledger: Ledger, book: Rulebook) -> tuple[str, ...]:
    """The labels and traits whose defense or DR changed the damage."""
    own = target.own_modifiers
    names = [name for name, _, _ in own.get("dr", ()) if ledger.dr_spent]
    names += (
        name
        for name, modifier, _ in own.get("damage_taken", ())
        for line in ledger.lines
        if any(why in (modifier.grants, "cancelled") for why, _ in line.steps)
        and any(book.covers(modifier.only[0], kind) for kind in book.kinds_of(line.type))
    )
    return tuple(dict.fromkeys(names))


def _sums(roll: Roll, target: Creature, book: Rulebook) -> list[tuple[TypeSum, frozenset[Level]]]:
    """One sum for each type, split only where a quality gets some of it past a defense."""
    held = defenses(target, book)
    sums: dict[tuple[str, frozenset[Level]], int] = defaultdict(int)
    for part in roll:
        sums[part.type, levels_against(held, part.type, part.qualities, book)] += part.total
    return [(TypeSum(type_, max(total, 0)), levels) for (type_, levels), total in sums.items()]


def _take_off(lines: list[TypeSum], amount: int, why: StepKind) -> None:
    for line in lines:
        if taken := min(amount, line.result):
            line.becomes(line.result - taken, why)
            amount -= taken


def _defend(line: TypeSum, levels: frozenset[Level], *, cancel: bool) -> None:
    if "immune" in levels:
        line.becomes(0, "immune")
    elif cancel and len(levels) > 1:
        line.becomes(line.result, "cancelled")
    else:
        if "resistant" in levels:
            line.becomes(line.result // 2, "resistant")
        if "vulnerable" in levels:
            line.becomes(line.result * 2, "vulnerable")


def open_strike(draft: EncounterDraft, by: int | None, *, same_action: bool) -> int:
    """The action that a new blow belongs to: the attacker's last one, or a new one."""
    if same_action and (own := [each.id for each in draft.strikes.values() if each.by == by]):
        return max(own)
    in_use = {blow.origin.strike for blow in draft.waiting.values()}
    draft.strikes = {s.id: s for s in draft.strikes.values() if s.by != by or s.id in in_use}
    strike = Strike(id=draft.new_id(), by=by)
    draft.strikes[strike.id] = strike
    return strike.id


def deal_damage(
    draft: EncounterDraft,
    blow: Blow,
    roll: Roll,
    ledger: Ledger,
    *,
    extra: bool,
    past_zero: int | None,
    tries: Sequence[Survived],
    form_lost: int,
) -> Damaged:
    """Take damage off temporary HP and HP. `extra` damage follows the blow's own.

    `past_zero` is what was left over, if the blow's earlier damage left the target at 0 HP.
    `tries` are those that the target has made to stay at 1 HP. `form_lost` is the HP of a form
    that the damage has just ended.
    """
    if ledger.dr_spent and (strike := draft.strikes.get(blow.origin.strike or 0)):
        spent = strike.dr_spent.get(blow.target, 0) + ledger.dr_spent
        draft.strikes[strike.id] = replace(strike, dr_spent=strike.dr_spent | {blow.target: spent})
    before = draft[blow.target]
    temp_lost = min(ledger.total, before.temp_hp)
    to_hp = ledger.total - temp_lost - form_lost
    hp_lost = min(to_hp, before.hp)
    stays = any(each.success for each in tries)
    massive = not stays and kills_outright(draft, before, (past_zero or 0) + to_hp - hp_lost)
    hp_lost -= stays
    cause = DEATH_BY[blow.origin.hazard] if blow.origin.hazard else "wounds"
    target = _after_losing(draft, before, temp_lost, hp_lost, cause)
    if ledger.total and _blocks_regeneration(before, ledger, draft.book):
        target = replace(target, regeneration_blocked=True)
    by = draft.find(blow.origin.by)
    dealt = Damaged(
        draft.put(target), blow, roll, by, ledger, temp_lost, hp_lost + form_lost, extra
    )
    for event in (dealt, *tries):
        draft.emit(event)
    killer = None if blow.origin.by_group else by
    if massive:
        draft.emit(MassiveDamage(target))
        kill(draft, target, cause, killer)
    elif before.up and not target.up:
        announce_fall(draft, target, killer)
    elif before.down and ledger.total and past_zero is None:
        fail_for_damage(draft, target, killer, critical=blow.critical)
    if ledger.modifiers:
        held = modifiers(target, draft.book, "dr") + modifiers(
            target, draft.book, "damage_taken", None
        )
        use_up(draft, [each for each in held if each.name in ledger.modifiers])
    if killer and before.up and not target.up and killer.is_foe_of(target):
        _felled(draft, killer, target)
    if temp_lost or dealt.hp_lost or tries:
        interrupt_executioner(draft, target, "damaged")
        end_at(draft, "damaged", before)
    if temp_lost and not target.temp:
        end_at(draft, "temp_spent", before)
    return dealt


def _felled(draft: EncounterDraft, killer: Creature, fallen: Creature) -> None:
    """What the killer would gain could give a hidden creature away, so the GM is told instead."""
    if killer.hidden or not fallen.hidden:
        happen(draft, "fells", killer)
        return
    for _, [effect, *_] in triggers_at(draft, Occurrence("fells", killer)):
        draft.emit(Reminded(fallen, effect.name, _UNSEEN_FALL, fallen if killer.owner else killer))


def as_struck(draft: EncounterDraft, blow: Blow) -> Creature:
    """The target, with any effect that it has lost since the blow's other targets were struck."""
    target = draft[blow.target]
    names = {each.name for each in target.conditions} if blow.struck_with else ()
    lost = tuple(each for each in blow.struck_with if each.name not in names)
    return replace(target, conditions=target.conditions + lost) if lost else target


def _after_losing(
    draft: EncounterDraft, target: Creature, temp: int, hp: int, cause: Cause
) -> Creature:
    if target.temp and temp:
        left = target.temp_hp - temp
        # Once a pool has been used, it is too late to swap it for the other.
        target = replace(
            target, temp=replace(target.temp, amount=left) if left else None, offer=None
        )
    if hp and hp == target.hp:
        return at_zero(draft, target, cause)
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
        as_struck(draft, blow),
        draft.ruleset,
        draft.book,
        halvings=[*halvings, "halved"] if blow.defense.halved else halvings,
        countered=0 if extra else blow.defense.countered,
        dr_spent=strike.dr_spent.get(blow.target, 0) if strike else 0,
    )


def _blocks_regeneration(target: Creature, ledger: Ledger, book: Rulebook) -> bool:
    named = step.unless if (step := target.regeneration) else ()
    return any(
        line.result and book.covers(each, line.type) for each in named for line in ledger.lines
    )
