"""A flat limit on how much one use, or one round, rolls: every other table waits while it does."""

import re
from collections.abc import Iterable

from rules import limits
from rules.draft import EncounterDraft
from rules.model.creature import Creature
from rules.model.steps import Step, amounts_in, walk
from rules.model.stored_action import When
from rules.refusal import Refusal

# A number, or a handful of dice with its count and any operation on it.
_TERM = re.compile(r"(\d*)d[\d%]+([a-z!])?[^ +*/-]*|\d+")
_DICE_TO_A_UNIT = 100
_MODIFIERS_TO_A_UNIT = 4
_JOINING: tuple[When, ...] = ("before_roll", "on_hit", "when_hit")
_SLOWER_IF_REPEATED = 3  # Rerolls and explosions can use up the limit on dice, a die at a time.


def weight(steps: Iterable[Step]) -> int:
    """One for each step, and more for long amounts and many dice."""
    return sum(1 + sum(map(_amount_weight, amounts_in(step))) for step in walk(steps))


def _amount_weight(text: str) -> int:
    return sum(
        1 + (limits.DICE * _SLOWER_IF_REPEATED if operation else int(count or 0)) // _DICE_TO_A_UNIT
        for count, operation in _TERM.findall(text.lower())
    )


def answer_weight(creature: Creature) -> int:
    """What its modifiers, add-ons and reactions can add to each blow that it deals or takes."""
    joining = (each for when in _JOINING for each in creature.stats.actions_for(when))
    free = (each for each in joining if not (each.limits or each.costs or each.spell))
    modifiers = sum(map(len, creature.own_modifiers.values()))
    return modifiers // _MODIFIERS_TO_A_UNIT + sum(1 + weight(each.steps) for each in free)


def require_light_use(work: int) -> None:
    if work > limits.WORKLOAD:
        raise Refusal("That is too much to roll at once. Use fewer copies or targets.")


def require_light_round(draft: EncounterDraft) -> None:
    """Refuse beforehand what would make a round too long, since a round cannot be refused."""
    creatures = draft.creatures.values()
    held = [each for creature in creatures for each in creature.conditions]
    amounts = [c.hazard.damage for c in creatures if c.hazard] + [each.ongoing for each in held]
    work = sum(1 + _amount_weight(amount) for amount in amounts if amount)
    for creature in creatures:
        saves = sum(each.save_ends is not None for each in creature.conditions)
        work += saves and saves * (1 + len(creature.own_modifiers.get("save", ())))
    work += sum(weight(blow.steps[1:]) for blow in draft.waiting.values())
    if work > limits.WORKLOAD:
        raise Refusal(
            "That would be too much to roll each round. "
            "Remove some ongoing damage or hazards, or answer the blows that wait."
        )
