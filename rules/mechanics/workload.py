"""A flat limit on how much one use, or one round, rolls: every other table waits while it does."""

import re
from collections.abc import Iterable

from rules import limits
from rules.draft import EncounterDraft
from rules.model.steps import Step, amounts_in, walk
from rules.refusal import Refusal

# A number, or a handful of dice with its count and any operation on it.
_TERM = re.compile(r"(\d*)d[\d%]+([a-z!])?[^ +*/-]*|\d+")
_DICE_TO_A_UNIT = 100
_SLOWER_IF_REPEATED = 3  # Rerolls and explosions can use up the limit on dice, a die at a time.


def weight(steps: Iterable[Step]) -> int:
    """One for each step, and more for long amounts and many dice."""
    return sum(1 + sum(map(_amount_weight, amounts_in(step))) for step in walk(steps))


def _amount_weight(text: str) -> int:
    return sum(
        1 + (limits.DICE * _SLOWER_IF_REPEATED if operation else int(count or 0)) // _DICE_TO_A_UNIT
        for count, operation in _TERM.findall(text.lower())
    )


def require_light_use(work: int) -> None:
    if work > limits.WORKLOAD:
        raise Refusal("That is too much to roll at once. Use fewer copies or targets.")


def require_light_round(draft: EncounterDraft) -> None:
    """Refuse beforehand what would make a round too long, since a round cannot be refused."""
    creatures = draft.creatures.values()
    held = [each for creature in creatures for each in creature.conditions]
    amounts = [c.hazard.damage for c in creatures if c.hazard] + [each.ongoing for each in held]
    work = sum(1 + _amount_weight(amount) for amount in amounts if amount)
    work += sum(each.save_ends is not None for each in held)
    work += sum(weight(blow.steps[1:]) for blow in draft.waiting.values())
    if work > limits.WORKLOAD:
        raise Refusal(
            "That would be too much to roll each round. "
            "Remove some ongoing damage or hazards, or answer the blows that wait."
        )
