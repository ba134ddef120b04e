"""Effects that their targets share: darts, and those that reach only so many HP."""

from collections.abc import Iterator

from rules.draft import EncounterDraft
from rules.events import HpLimitRolled
from rules.mechanics.active_conditions import condition_names
from rules.mechanics.rolls import roll_plain
from rules.model.amount import total_of
from rules.model.steps import DamageStep, HpLimitStep
from rules.parsing.amounts import parse_amount
from rules.parsing.upcasting import multiplied
from rules.refusal import Refusal
from rules.rulebook import UNCONSCIOUS


def share_darts(step: DamageStep, targets: tuple[int, ...]) -> Iterator[tuple[int, DamageStep]]:
    """Each target takes one, and the last takes the rest. They all strike at once."""
    if len(targets) > step.darts:
        raise Refusal("That has only {} darts. Name no more targets than that.", step.darts)
    for target in targets:
        darts = step.darts - len(targets) + 1 if target == targets[-1] else 1
        yield target, DamageStep(amount=multiplied(step.amount, darts))


def within_hp_limit(
    draft: EncounterDraft, step: HpLimitStep, targets: tuple[int, ...]
) -> tuple[int, ...]:
    """The weakest of the conscious, as long as their HP come to no more than the roll."""
    roll = roll_plain(parse_amount(step.amount, draft.book), draft.dice)
    left, reached, spared = total_of(roll), [], []
    for target in sorted((draft[each] for each in targets), key=lambda each: each.hp):
        if target.hp <= left and UNCONSCIOUS not in condition_names(target):
            left -= target.hp
            reached.append(target.id)
        else:
            spared.append(target)
    draft.emit(HpLimitRolled(roll, tuple(sorted(spared, key=lambda each: targets.index(each.id)))))
    return tuple(each for each in targets if each in reached)
