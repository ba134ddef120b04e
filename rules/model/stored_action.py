"""The actions that a creature knows (rulebook section 10), and its traits.

Amounts are kept as text that `parse_amount` reads, such as `1d6+4 piercing`.
"""

from functools import cached_property
from hashlib import sha256
from typing import Annotated, Any, Literal

from pydantic import (
    Field,
    SerializationInfo,
    SerializerFunctionWrapHandler,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    WrapSerializer,
    WrapValidator,
)

from rules import limits
from rules.model.abilities import Ability
from rules.model.clock import TurnEdge
from rules.model.fields import HitPoints, Modifier, Name, Range, Score
from rules.model.record import record

ActionKind = Literal["attack", "save", "damage", "heal", "multiattack", "text"]
AmountText = Annotated[str, Field(min_length=1, max_length=limits.AMOUNT_LENGTH)]
Prose = Annotated[str, Field(max_length=limits.ACTION_TEXT_LENGTH)]


@record
class SavingThrow:
    """A save to be made."""

    ability: Ability
    dc: Score


@record
class UntilTurn:
    """A duration that ends at the start or end of the next turn of the action's user or target."""

    edge: TurnEdge
    whose: Literal["user", "target"]


@record
class InflictedCondition:
    """A condition that an effect gives. With no duration and no save, it lasts until removed."""

    name: Name
    duration: Annotated[int, Field(ge=1, le=limits.ROUNDS)] | UntilTurn | None = None  # In rounds.
    save_ends: SavingThrow | None = None
    ongoing: AmountText | None = None


@record
class Effect:
    """Damage and conditions, which a save may prevent. With `half`, a success halves the damage."""

    save: SavingThrow | None = None
    damage: AmountText | None = None
    half: bool = False
    conditions: Annotated[
        tuple[InflictedCondition, ...], Field(max_length=limits.CONDITIONS_OF_AN_EFFECT)
    ] = ()


@record
class Repeat:
    """Part of a multiattack: another action of the creature, by name, and how many times."""

    action: Name
    count: Annotated[int, Field(ge=1, le=limits.MULTIATTACK_ATTACKS)] = 1


@record
class StoredAction:
    """One action. Which fields matter depends on its kind.

    - attack: `bonus`, `bonus_dice`, `range`, perhaps `amount`, and the `effects` of a hit.
    - save: one of `effects`, which has a save. Its targets share one roll of the damage.
    - damage: `amount`, and perhaps `effects`.
    - heal: `amount`, and `temporary` for temporary HP.
    - multiattack: `alternatives`, of which the user picks one.
    - text: only `unread`.
    """

    name: Name
    kind: ActionKind
    bonus: Modifier = 0
    bonus_dice: AmountText | None = None  # Such as "1d4" or "-1d4".
    range: Range = "close"
    amount: AmountText | None = None
    temporary: bool = False
    effects: Annotated[tuple[Effect, ...], Field(max_length=limits.EFFECTS_OF_AN_ACTION)] = ()
    area: Score = 0  # In feet.
    alternatives: Annotated[
        tuple[tuple[Repeat, ...], ...], Field(max_length=limits.MULTIATTACK_ALTERNATIVES)
    ] = ()
    recharge: Annotated[int, Field(ge=1, le=6)] | None = None
    per_day: Annotated[int, Field(ge=1, le=limits.DAILY_USES)] | None = None
    shares_uses: Name | None = None  # Actions with the same one are spent together.
    legendary_cost: Annotated[int, Field(ge=0, le=limits.LEGENDARY_POOL)] = 0
    concentration: bool = False
    unread: Prose = ""  # What the bot does not play. It is shown to whoever uses the action.

    @property
    def limited(self) -> bool:
        """Whether taking it spends something."""
        return bool(self.recharge or self.per_day or self.legendary_cost)

    @property
    def uses_key(self) -> str:
        """The name under which its spent uses are counted."""
        return self.shares_uses or self.name


@record
class Trait:
    """A trait, as text for the GM."""

    name: Name
    text: Prose


@record
class ActionList:
    """A creature's actions and traits. Snapshots refer to it by `digest`, since it is large."""

    actions: Annotated[tuple[StoredAction, ...], Field(max_length=limits.STORED_ACTIONS)] = ()
    traits: Annotated[tuple[Trait, ...], Field(max_length=limits.TRAITS)] = ()
    legendary_pool: Annotated[int, Field(ge=1, le=limits.LEGENDARY_POOL)] = 3

    @property
    def digest(self) -> str:
        return self._digest_and_size[0]

    @property
    def size(self) -> int:
        """About how many characters it takes to store."""
        return self._digest_and_size[1]

    @cached_property
    def _digest_and_size(self) -> tuple[str, int]:
        text = repr(self)
        return sha256(text.encode()).hexdigest()[:24], len(text)


def _from_reference(
    value: object, validate: ValidatorFunctionWrapHandler, info: ValidationInfo
) -> Any:  # noqa: ANN401
    return info.context(value) if info.context and isinstance(value, str) else validate(value)


def _to_reference(
    value: ActionList, dump: SerializerFunctionWrapHandler, info: SerializationInfo
) -> Any:  # noqa: ANN401
    return info.context(value) if info.context else dump(value)


# Given a function as its context, pydantic writes and reads the digest in the list's place.
ReferableActionList = Annotated[
    ActionList, WrapValidator(_from_reference), WrapSerializer(_to_reference)
]


@record
class Regeneration:
    """HP regained as each turn begins, unless damage of one of these types was taken."""

    amount: HitPoints
    unless: Annotated[tuple[Name, ...], Field(max_length=20)] = ()
