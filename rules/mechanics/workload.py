"""A flat limit on how much one use, or one round, rolls: every other table waits while it does."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from heapq import nlargest

from rules import limits
from rules.amounts.amount import Amount
from rules.amounts.formula import Throw
from rules.draft import EncounterDraft
from rules.model.action import Action, When
from rules.model.creature import Creature
from rules.model.moment import EACH_TURN
from rules.model.resource import REACTION
from rules.model.steps import SaveStep, Step, walk
from rules.refusal import Refusal

_DICE_TO_A_UNIT = 100
_MODIFIERS_TO_A_UNIT = 4
_ANSWERS_TO_A_UNIT = 4  # Each is looked at for every blow, whether or not it is used.
_SLOWER_IF_REPEATED = 3  # Rerolls and explosions can use up the limit on dice, a die at a time.


def weight(steps: Iterable[Step]) -> int:
    """One for each step, and more for long amounts and many dice."""
    return sum(1 + sum(map(_amount_weight, filter(None, each.amounts))) for each in walk(steps))


def _each_turn_weight(creature: Creature) -> int:
    triggers = (t for each in creature.conditions for t in each.triggers if t.at in EACH_TURN)
    steps = [step for each in triggers for step in each.steps]
    saves = sum(isinstance(step, SaveStep) for step in steps)
    return weight(steps) + (saves and saves * len(creature.own_modifiers.get("save", ())))


@lru_cache(maxsize=1024)
def _amount_weight(amount: Amount) -> int:
    return sum(1 + _dice_weight(each) // _DICE_TO_A_UNIT for each in amount.throws)


def _dice_weight(throw: Throw | int) -> int:
    if isinstance(throw, int):
        return 0
    return limits.DICE * _SLOWER_IF_REPEATED if throw.operations else throw.count


def require_light_use(
    blows: Sequence[tuple[Action, int]], users: list[Creature], targets: list[Creature]
) -> None:
    """`blows` has each part of the use, with the number of its targets."""
    if sum(count for _, count in blows) > limits.BLOWS_AT_ONCE:
        raise Refusal(
            f"That is over {limits.BLOWS_AT_ONCE} blows at once. Use fewer copies or targets."
        )
    modifiers = sum(max(map(_modifier_weight, each), default=0) for each in (users, targets))
    answers = _answer_weight(users, "before_roll", "on_hit") + _answer_weight(targets, "when_hit")
    work = (
        count * (weight(part.steps) + modifiers + (answers if part.attack else 0))
        for part, count in blows
    )
    if sum(work) > limits.WORKLOAD:
        raise Refusal(
            f"That is too much to roll at once: the limit is {limits.WORKLOAD:,} rolls. "
            "Use fewer copies or targets."
        )


def _modifier_weight(creature: Creature) -> int:
    return sum(map(len, creature.own_modifiers.values())) // _MODIFIERS_TO_A_UNIT


def _answer_weight(creatures: Iterable[Creature], *whens: When) -> int:
    """The most that the add-ons or reactions of one of these can add to every attack."""

    def heaviest(actions: list[Action]) -> int:
        weights = (1 + weight(each.steps) for each in actions if not each.cost_in(REACTION))
        return sum(nlargest(limits.ANSWERS, weights)) + len(actions) // _ANSWERS_TO_A_UNIT

    sheets = {id(each.stats.action_list): each.stats for each in creatures}.values()
    lists = [[each for when in whens for each in stats.actions_for(when)] for stats in sheets]
    return max(map(heaviest, filter(None, lists)), default=0)


def require_light_round(draft: EncounterDraft) -> None:
    """Refuse beforehand what would make a round too long, since a round cannot be refused."""
    creatures = draft.creatures.values()
    hazards = (each.hazard.damage for each in creatures if each.hazard)
    work = sum(1 + _amount_weight(amount) for amount in hazards if amount)
    work += sum(_each_turn_weight(each) for each in creatures if each.conditions)
    work += sum(weight(blow.steps[1:]) for blow in draft.waiting.values())
    if work > limits.WORKLOAD:
        raise Refusal(
            "That would be too much to roll each round. "
            "Remove some ongoing damage or hazards, or answer the blows that wait."
        )
