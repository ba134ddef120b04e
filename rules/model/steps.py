"""The steps that every action is made of, typed or stored.

Amounts are kept as text that `parse_amount` reads, such as `1d6+4 piercing`.
"""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

from pydantic import Field

from rules import limits
from rules.model.abilities import Ability
from rules.model.clock import TurnEdge
from rules.model.fields import AmountText, Bonus, Name, Range, Score
from rules.model.modifier import Modifier
from rules.model.record import record

Rounds = Annotated[int, Field(ge=1, le=limits.LONGEST_DURATION)]
RestLength = Literal["short_rest", "long_rest"]
Ending = Literal["damaged", "once", RestLength]  # `once`: it has changed a roll.


@record
class SavingThrow:
    """A save to be made."""

    ability: Ability
    dc: Score


@record
class UntilTurn:
    """A duration that ends at the start or end of the next turn of the action's user or target."""

    edge: TurnEdge
    whose: Literal["user", "target"] | int  # A typed one may name any creature.


@record
class DamageStep:
    """Damage. Under a save, `half` of it is dealt on a success.

    With `darts`, it is dealt that many times, shared among the targets.
    """

    kind: Literal["damage"] = "damage"
    amount: AmountText
    half: bool = False
    darts: Annotated[int, Field(ge=0, le=limits.MULTIATTACK_ATTACKS)] = 0


@record
class HealStep:
    """Healing, or temporary HP."""

    kind: Literal["heal"] = "heal"
    amount: AmountText
    temporary: bool = False
    to_self: bool = False


@record
class ApplyStep:
    """A condition or label, with any modifiers. With no end, it lasts until it is removed.

    A `duration` is a number of rounds, dice for one, or a turn. It ends sooner for any of `ends`.
    """

    kind: Literal["effect"] = "effect"
    name: Name
    to_self: bool = False
    modifiers: Annotated[tuple[Modifier, ...], Field(max_length=limits.MODIFIERS_OF_A_STEP)] = ()
    duration: Rounds | AmountText | UntilTurn | None = None
    ends: tuple[Ending, ...] = ()
    save_ends: SavingThrow | None = None
    ongoing: AmountText | None = None
    needs: Name | None = None  # It ends with this other condition of the same action.


@record
class DrainStep:
    """The maximum HP falls by the damage that the blow has dealt, or by `only` one type of it."""

    kind: Literal["drain"] = "drain"
    only: Name | None = None


@record
class SaveStep:
    """A save, and what follows from failing it."""

    kind: Literal["save"] = "save"
    save: SavingThrow
    fail: Annotated[
        tuple[Annotated[DamageStep | ApplyStep | DrainStep, Field(discriminator="kind")], ...],
        Field(max_length=limits.STEPS),
    ] = ()

    @property
    def for_half(self) -> bool:
        """Whether a success still takes half of some damage."""
        return any(isinstance(each, DamageStep) and each.half for each in self.fail)


# What can happen to one target.
Effect = Annotated[
    DamageStep | HealStep | ApplyStep | DrainStep | SaveStep, Field(discriminator="kind")
]


@record
class AttackStep:
    """A roll to hit, made `count` times, and what follows from each hit."""

    kind: Literal["attack"] = "attack"
    bonus: Bonus = 0
    bonus_dice: AmountText | None = None  # Such as "1d4" or "-1d4".
    range: Range = "close"
    thrown: bool = False  # It can be made at long range too.
    count: Annotated[int, Field(ge=1, le=limits.MULTIATTACK_ATTACKS)] = 1
    hit: Annotated[tuple[Effect, ...], Field(max_length=limits.STEPS)] = ()


@record
class Repeat:
    """Part of a multiattack: another action of the creature, by name, and how many times."""

    action: Name
    count: Annotated[int, Field(ge=1, le=limits.MULTIATTACK_ATTACKS)] = 1


@record
class MultiattackStep:
    """Other actions. The user picks one of the alternatives."""

    kind: Literal["multiattack"] = "multiattack"
    alternatives: Annotated[
        tuple[tuple[Repeat, ...], ...],
        Field(min_length=1, max_length=limits.MULTIATTACK_ALTERNATIVES),
    ]


@record
class HpLimitStep:
    """The action reaches targets with this many HP in all, the weakest first."""

    kind: Literal["hp_limit"] = "hp_limit"
    amount: AmountText


@record
class ToHitStep:
    """In an add-on that is chosen before the roll: a change to that roll, such as `-5` or `1d8`."""

    kind: Literal["to_hit"] = "to_hit"
    amount: AmountText


@record
class ReduceStep:
    """In a reaction: the blow's damage is reduced by an amount or, with none, halved."""

    kind: Literal["reduce"] = "reduce"
    amount: AmountText | None = None


@record
class SurviveStep:
    """At 0 HP: stay at 1. Any save is against its DC plus the damage."""

    kind: Literal["survive"] = "survive"
    save: SavingThrow | None = None
    unless: Annotated[tuple[Name, ...], Field(max_length=20)] = ()  # Damage types, or "critical".


Step = Annotated[
    AttackStep
    | MultiattackStep
    | SaveStep
    | DamageStep
    | HealStep
    | ApplyStep
    | DrainStep
    | HpLimitStep
    | ToHitStep
    | ReduceStep
    | SurviveStep,
    Field(discriminator="kind"),
]


def walk(steps: Iterable[Step]) -> Iterator[Step]:
    """Each step, followed by those inside it."""
    for step in steps:
        yield step
        if isinstance(step, AttackStep):
            yield from walk(step.hit)
        elif isinstance(step, SaveStep):
            yield from step.fail


def rest_after(rounds: int) -> RestLength | None:
    """The rest that ends a duration of an hour or more."""
    if rounds < limits.HOUR:
        return None
    return "short_rest" if rounds == limits.HOUR else "long_rest"


def effects_in(steps: Iterable[Step]) -> tuple[Effect, ...]:
    """Those that happen to a target."""
    kinds = DamageStep | HealStep | ApplyStep | DrainStep | SaveStep
    return tuple(step for step in steps if isinstance(step, kinds))


def amounts_in(step: Step) -> list[str]:
    """All that a step may roll, without the steps inside it."""
    rolled = (getattr(step, field, None) for field in ("amount", "bonus_dice", "ongoing"))
    return list(filter(None, rolled))


def is_for_self(step: Step) -> bool:
    return isinstance(step, HealStep | ApplyStep) and step.to_self
