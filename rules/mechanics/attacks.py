"""The roll to hit, and the damage of an attack that has hit."""

from dataclasses import replace

from rules.draft import EncounterDraft
from rules.events import AttackRolled
from rules.mechanics.aim import Aim
from rules.mechanics.d20 import roll_d20
from rules.mechanics.modifiers import granting, modifiers
from rules.mechanics.rolls import roll_damage
from rules.model.amount import MANEUVERS, Amount
from rules.model.blow import Blow, ToHit
from rules.model.steps import AttackStep, DamageStep
from rules.parsing.amounts import parse_amount
from rules.rulebook import Rulebook

NATURAL_20 = "natural 20"
UNKNOWN_AC = 10


def roll_to_hit(draft: EncounterDraft, step: AttackStep, blow: Blow, aim: Aim) -> Blow | None:
    """The blow with its roll, or None if that misses."""
    assert blow.origin.by is not None
    attacker, target, book = draft[blow.origin.by], draft[blow.target], draft.book
    weapon = any(part.source == "weapon" for part in own_damage(blow, book))
    tags = {aim.range or step.range, "weapon" if weapon else "spell"}
    held = modifiers(attacker, book, "attack", tags) + modifiers(target, book, "attacked", tags)
    d20 = roll_d20(draft, replace(aim.call, bonus=step.bonus, bonus_dice=step.bonus_dice), held)
    balance = sum(1 if reason.edge == "advantage" else -1 for reason in d20.reasons)
    critical = NATURAL_20 if d20.natural == 20 else granting(held, "critical")
    to_hit = ToHit(
        total=d20.total,
        natural=d20.natural,
        tags=tuple(sorted(tags)),
        critical=critical is not None,
        enablers=(balance > 0) + aim.adjacent_enemy + aim.sneak_features,
    )
    hit = hits(to_hit, target.stats.ac)
    missed = hit is False
    draft.emit(
        AttackRolled(
            target,
            attacker,
            d20,
            hit,
            None if missed else critical,
            missed and keeps_superiority_die(draft, blow),
            blow.origin.action,
            blow.id,
        )
    )
    if missed:
        return None
    return replace(blow, to_hit=to_hit, stage="verdict" if hit is None else "defense")


def hits(to_hit: ToHit, ac: int | None) -> bool | None:
    """None if somebody must call it."""
    if to_hit.natural in (1, 20):
        return to_hit.natural == 20
    return None if ac is None else to_hit.total >= ac


def own_damage(blow: Blow, book: Rulebook) -> Amount:
    """That of an attack itself, without the effects of its hit."""
    first = blow.steps[0] if blow.steps else None
    return parse_amount(first.amount, book) if isinstance(first, DamageStep) else ()


def keeps_superiority_die(draft: EncounterDraft, blow: Blow) -> bool:
    """Whether a miss leaves a maneuver's die unspent."""
    declared = any(part.source in MANEUVERS for part in own_damage(blow, draft.book))
    return declared and draft.ruleset.damage_rolls == "dice_only"


def with_damage_rolled(draft: EncounterDraft, blow: Blow) -> Blow:
    """An attack's damage is rolled last, once every choice is made."""
    if blow.to_hit is None or blow.rolls or not (amount := own_damage(blow, draft.book)):
        return blow
    roll = roll_damage(
        amount,
        draft.ruleset,
        draft.dice,
        critical=blow.to_hit.critical,
        enablers=blow.to_hit.enablers,
    )
    return replace(blow, rolls=(roll,))
