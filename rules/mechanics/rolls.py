"""Rolling an amount: plainly, or as damage under the ruleset's `damage_rolls`."""

from dataclasses import replace

from rules.dice import Dice, Roller
from rules.draft import EncounterDraft
from rules.model.amount import (
    Adjustment,
    Amount,
    Formula,
    Part,
    Product,
    Roll,
    RolledPart,
    Sum,
    adds_dice,
    dice_in,
    only_subtracts,
    total_of,
)
from rules.model.ruleset import Ruleset
from rules.parsing.amounts import parse_amount
from rules.parsing.rollable import require_rollable
from rules.refusal import Hint, Refusal

POWER_ATTACK = 3
_DOUBLED_BY_A_CRITICAL = {"weapon", "brace", "quicktoss"}


def roll_plain(amount: Amount, dice: Dice) -> Roll:
    """Everything counts, as it does for healing."""
    roller = _roller(amount, dice)
    return tuple(_roll(part, roller) for part in amount)


def require_positive(amount: Amount, dice: Dice, *, hint: Hint) -> None:
    """Refuse an amount that can only be negative, or healing as damage: it means the opposite."""
    if hint == "heal_instead" and any(part.healing for part in amount):
        raise Refusal("That amount is healing.", hint=hint)
    if any(dice_in(part.formula) for part in amount):
        negative = all(only_subtracts(part.formula) for part in amount)
    else:
        negative = total_of(roll_plain(amount, dice)) < 0
    if negative:
        raise Refusal("That amount is negative.", hint=hint)


def require_storable_damage(text: str, draft: EncounterDraft) -> None:
    """Refuse a typed amount that could fail when it is rolled later, and so stall a turn."""
    amount = parse_amount(text, draft.book)
    require_positive(amount, draft.dice, hint="heal_instead")
    require_rollable(amount)


def roll_damage(
    amount: Amount, ruleset: Ruleset, dice: Dice, *, critical: bool = False, enablers: int = 1
) -> Roll:
    """Roll damage once, for all its targets."""
    roller = _roller(amount, dice)
    if ruleset.damage_rolls == "standard":
        return tuple(_roll(part, roller, twice=critical) for part in amount)
    return _with_sneak_attack([_dice_only(part, roller, critical) for part in amount], enablers)


def _roller(amount: Amount, dice: Dice) -> Roller:
    return Roller(dice, [part.formula for part in amount])


def _roll(part: Part, roller: Roller, *, twice: bool = False) -> RolledPart:
    value, working = roller.throw(part.formula, twice=twice)
    return RolledPart(
        type=part.type,
        qualities=part.qualities,
        source=part.source,
        working=working,
        rolled=value,
        total=value,
        adjustments=("doubled",) if twice and adds_dice(part.formula) else (),
        name=part.name,
        secret=part.secret,
    )


def _adjusted(part: RolledPart, why: Adjustment, total: int | None = None) -> RolledPart:
    total = part.total if total is None else total
    return replace(part, total=total, adjustments=(*part.adjustments, why))


def _dice_only(part: Part, roller: Roller, critical: bool) -> RolledPart:
    bare = _without_flat(part.formula)
    doubled = critical and part.source in _DOUBLED_BY_A_CRITICAL
    rolled = _roll(replace(part, formula=bare), roller, twice=doubled)
    if bare != part.formula:
        rolled = _adjusted(rolled, "flat_dropped")
    if critical and not doubled and adds_dice(bare):
        rolled = _adjusted(rolled, "not_doubled")
    if part.source == "rage":
        return _adjusted(rolled, "halved", rolled.total // 2)
    if part.source == "power":
        return _adjusted(rolled, "fixed", POWER_ATTACK)
    return _adjusted(rolled, "flat_dropped", 0) if part.bonus else rolled


def _without_flat(formula: Sum) -> Sum:
    """Drop the modifiers on dice. A plain number was worked out already, and stays.

    In `8 - 1d4`, the 8 is such a number, and no modifier of the d4.
    """
    modifies_dice = adds_dice(formula)
    return Sum(
        tuple(
            (sign, _within(term))
            for sign, term in formula.terms
            if dice_in(term) or not modifies_dice
        )
    )


def _within(term: Formula) -> Formula:
    if isinstance(term, Product):
        return Product(_within(term.left), term.operator, _within(term.right))
    return _without_flat(term) if isinstance(term, Sum) else term


def _with_sneak_attack(parts: list[RolledPart], enablers: int) -> Roll:
    so_far = 0
    for index, part in enumerate(parts):
        if part.source != "sneak":
            continue
        if enablers == 1:
            # The total is what is halved, so two sneak parts round down once between them.
            share = (so_far + part.total) // 2 - so_far // 2
            parts[index] = _adjusted(part, "halved", share)
            so_far += part.total
        elif enablers:
            parts[index] = _adjusted(part, "sneak_whole")
        else:
            parts[index] = _adjusted(part, "no_enabler", 0)
    return tuple(parts)
