"""The steps that every action is made of, typed or stored. Each holds its own facts."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Annotated, ClassVar, Literal, Protocol, Self

from pydantic import Field

from rules import limits
from rules.abilities import Ability, Skill
from rules.amounts.amount import Amount
from rules.model.clock import TurnEdge
from rules.model.fields import Bonus, HitPoints, Name, Property, Prose, Range, Score
from rules.model.modifier import PLAIN_NUMBERS, THRESHOLDS, Modifier
from rules.model.moment import AIMED_AT_THE_OTHER, EACH_TURN, Moment
from rules.model.rulebook import Rulebook
from rules.record import record

CONCENTRATION = "concentration"  # It can be ended as a condition is.
IMMUNE_TO = "immune to "  # With an action's name, the label that a save against it may give.

Rounds = Annotated[int, Field(ge=1, le=limits.LONGEST_DURATION)]
Keep = Literal["old", "new"]


# Whose HP a creature has in another form: the form's, its own, or its own and the form's as
# temporary HP.
FormHp = Literal["form", "own", "temporary"]


def is_immunity(name: str) -> bool:
    return name.startswith(IMMUNE_TO)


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


@dataclass
class Growth:
    """What a higher slot adds. The first step that can take `more` takes it."""

    book: Rulebook
    times: int  # How many steps higher the slot is.
    more: Amount | None
    attacks: int
    for_effects: bool  # The action has no damage or healing that could take it.

    def of_amount(self, amount: Amount) -> Amount:
        more, self.more = self.more, None
        return amount.plus(more, self.book) if more else amount

    def of_count(self, count: int) -> int:
        return min(count + self.attacks, limits.MULTIATTACK_ATTACKS)

    def of_modifier(self, modifier: Modifier) -> Modifier:
        if not (modifier.add and self.more) or modifier.on in (*THRESHOLDS, "ward"):
            return modifier
        if modifier.on not in PLAIN_NUMBERS:
            return replace(modifier, add=self.of_amount(modifier.add))
        if (more := self.more.number) is None:
            return modifier
        self.more = None
        return replace(modifier, add=Amount(modifier.number + more))


class BaseStep:
    """What every kind of step must say of itself. `mechanics/effects.py` runs them."""

    is_hit: ClassVar[bool] = False  # An action that has it hits, even for 0.
    is_for_the_dead: ClassVar[bool] = False
    follows_a_kill: ClassVar[bool] = False  # It is taken even if the blow has killed its target.

    @abstractmethod
    def harms(self, book: Rulebook) -> bool:
        """Whether its target could be the worse for it."""

    @abstractmethod
    def grown(self, growth: Growth) -> Self:
        """The step as a higher slot leaves it."""

    @property
    def amounts(self) -> tuple[Amount | None, ...]:
        """All that it may roll, without the steps inside it."""
        return ()

    @property
    def children(self) -> "tuple[Effect, ...]":
        """The steps that follow from it."""
        return ()

    def with_effects(self, change: "Callable[[ApplyStep], ApplyStep]") -> Self:
        """With each condition or label changed, that it or one of its children gives."""
        return self

    @property
    def is_for_self(self) -> bool:
        return False

    def is_brief(self, action: "Sustaining") -> bool:
        """Whether all that it does would be over at once where no rounds pass."""
        return False


class Sustaining(Protocol):
    """What an action says of how long its effects are kept up."""

    @property
    def concentration(self) -> bool: ...
    @property
    def duration(self) -> int | None: ...


@record
class DamageStep(BaseStep):
    """Damage. `half` of it is dealt on a successful save, or on a miss.

    With `darts`, it is dealt that many times, shared among the targets.
    """

    is_hit = True
    kind: Literal["damage"] = "damage"
    amount: Amount
    half: bool = False
    darts: Annotated[int, Field(ge=0, le=limits.MULTIATTACK_ATTACKS)] = 0

    def harms(self, book: Rulebook) -> bool:
        return True

    def grown(self, growth: Growth) -> Self:
        if self.darts and growth.attacks:
            return replace(self, darts=growth.of_count(self.darts))
        return replace(self, amount=growth.of_amount(self.amount))

    @property
    def amounts(self) -> tuple[Amount, ...]:
        return (self.amount,)


@record
class HealStep(BaseStep):
    """Healing, or temporary HP, which may last for so many `rounds`."""

    kind: Literal["heal"] = "heal"
    amount: Amount
    temporary: bool = False
    to_self: bool = False
    rounds: Rounds | None = None
    keep: Keep | None = None  # Which pool. By default, the higher.

    def harms(self, book: Rulebook) -> bool:
        return False

    def grown(self, growth: Growth) -> Self:
        return replace(self, amount=growth.of_amount(self.amount))

    @property
    def amounts(self) -> tuple[Amount, ...]:
        return (self.amount,)

    @property
    def is_for_self(self) -> bool:
        return self.to_self


class HasTriggers:
    """What a step that gives an effect and the effect itself have in common."""

    name: str
    modifiers: tuple[Modifier, ...]
    triggers: "tuple[Trigger, ...]"

    @property
    def save_ends(self) -> SavingThrow | None:
        """The save that ends it, which is repeated as each turn ends."""
        return next(filter(None, (each.save_ends for each in self.triggers)), None)

    @property
    def ongoing(self) -> Amount | None:
        """The damage that it deals as each turn begins."""
        return next(filter(None, (each.ongoing for each in self.triggers)), None)

    @property
    def recurs(self) -> bool:
        return any(each.at in EACH_TURN for each in self.triggers)

    @property
    def does_more_than_recur(self) -> bool:
        """Whether it has modifiers, or moments beyond ongoing damage and a repeated save."""
        return bool(self.modifiers) or any(each.is_worth_telling for each in self.triggers)

    def harms_its_holder(self, book: Rulebook, *, willing: bool = False) -> bool:
        """A label that does nothing could mean anything, so it counts unless it is `willing`."""
        own = (each for each in self.triggers if each.at not in (*AIMED_AT_THE_OTHER, "ends"))
        if any(step.harms(book) for each in own for step in each.steps):
            return True
        helps = not self.modifiers and any(each.steps for each in self.triggers)
        return book.harms(self.name, self.modifiers, otherwise=not (helps or willing))


@record
class ApplyStep(HasTriggers, BaseStep):
    """A condition or label, with any modifiers. With no end, it lasts until it is removed.

    A `duration` is a number of rounds, dice for one, or a turn. It ends sooner at any of `ends`.
    """

    kind: Literal["effect"] = "effect"
    name: Name
    to_self: bool = False
    modifiers: Annotated[tuple[Modifier, ...], Field(max_length=limits.MODIFIERS_OF_A_STEP)] = ()
    duration: Rounds | Amount | UntilTurn | None = None
    ends: tuple[Moment, ...] = ()
    triggers: "Annotated[tuple[Trigger, ...], Field(max_length=limits.TRIGGERS_OF_A_STEP)]" = ()
    needs: Name | None = None  # It ends with this other condition of the same action.
    form: FormHp | None = None  # It is another form, which the user picks.
    escape_dc: Score | None = None  # Of a grapple.

    def harms(self, book: Rulebook) -> bool:
        return not self.to_self and self.harms_its_holder(book)

    def grown(self, growth: Growth) -> Self:
        triggers = tuple(each.grown(growth) for each in self.triggers)
        modifiers = (
            map(growth.of_modifier, self.modifiers) if growth.for_effects else self.modifiers
        )
        return replace(self, triggers=triggers, modifiers=tuple(modifiers))

    @property
    def amounts(self) -> tuple[Amount, ...]:
        return tuple(amount for each in self.triggers for amount in amounts_in(each.steps))

    @property
    def is_for_self(self) -> bool:
        return self.to_self

    def is_brief(self, action: Sustaining) -> bool:
        if (duration := self.duration or action.duration) is None:
            held = action.concentration or "source_drops" in self.ends
            return held or self.recurs or bool(self.form)
        return not isinstance(duration, int) or duration < limits.HOUR or bool(self.form)

    def with_effects(self, change: "Callable[[ApplyStep], ApplyStep]") -> "ApplyStep":
        return change(self)

    def with_trigger(self, trigger: "Trigger") -> Self:
        """In the place of any ongoing damage or repeated save of the same sort."""
        others = (each for each in self.triggers if not each.is_replaced_by(trigger))
        triggers = sorted((*others, trigger), key=lambda each: each.order)
        limits.within("The moments of an effect", len(triggers), 1, limits.TRIGGERS_OF_A_STEP)
        return replace(self, triggers=tuple(triggers))


@record
class DrainStep(BaseStep):
    """The maximum HP falls by the damage that the blow has dealt, or by `only` one type of it."""

    kind: Literal["drain"] = "drain"
    only: Name | None = None

    def harms(self, book: Rulebook) -> bool:
        return True

    def grown(self, growth: Growth) -> Self:
        return self


@record
class RegainStep(BaseStep):
    """The user regains the damage that the blow has dealt, or `only` one type of it, as HP."""

    follows_a_kill = True
    kind: Literal["regain"] = "regain"
    only: Name | None = None
    half: bool = False
    temporary: bool = False

    def harms(self, book: Rulebook) -> bool:
        return False

    def grown(self, growth: Growth) -> Self:
        return self


@record
class SurviveStep(BaseStep):
    """At 0 HP: stay at 1. Any save is against its DC plus the damage."""

    kind: Literal["survive"] = "survive"
    save: SavingThrow | None = None
    unless: Annotated[tuple[Name, ...], Field(max_length=20)] = ()  # Damage types, or "critical".

    def harms(self, book: Rulebook) -> bool:
        return False

    def grown(self, growth: Growth) -> Self:
        return self


@record
class RegenerateStep(BaseStep):
    """HP regained, unless damage of one of these types was taken since its last turn began.

    With `defies_death`, 0 HP only takes it down, and it dies when it next fails to regenerate.
    """

    kind: Literal["regenerate"] = "regenerate"
    amount: HitPoints
    unless: Annotated[tuple[Name, ...], Field(max_length=20)] = ()
    defies_death: bool = False

    def harms(self, book: Rulebook) -> bool:
        return False

    def grown(self, growth: Growth) -> Self:
        return self


@record
class CureStep(BaseStep):
    """It ends these conditions or labels or, with `one`, the one of them that the user picks."""

    kind: Literal["cure"] = "cure"
    names: Annotated[tuple[Name, ...], Field(min_length=1, max_length=20)]
    one: bool = False
    to_self: bool = False

    def harms(self, book: Rulebook) -> bool:
        return CONCENTRATION in self.names and not self.to_self

    def grown(self, growth: Growth) -> Self:
        return self

    @property
    def is_for_self(self) -> bool:
        return self.to_self


@record
class StabilizeStep(BaseStep):
    """A dying target is stable."""

    kind: Literal["stabilize"] = "stabilize"

    def harms(self, book: Rulebook) -> bool:
        return False

    def grown(self, growth: Growth) -> Self:
        return self


@record
class ReviveStep(BaseStep):
    """A dead target lives again, with so many HP or, with no amount, all of them."""

    is_for_the_dead = True
    kind: Literal["revive"] = "revive"
    amount: Amount | None = None

    def harms(self, book: Rulebook) -> bool:
        return False

    def grown(self, growth: Growth) -> Self:
        return replace(self, amount=growth.of_amount(self.amount)) if self.amount else self

    @property
    def amounts(self) -> tuple[Amount | None, ...]:
        return (self.amount,)


@record
class SlotStep(BaseStep):
    """The user regains a spent spell slot, whose level is the `amount`."""

    kind: Literal["slot"] = "slot"
    amount: Amount

    def harms(self, book: Rulebook) -> bool:
        return False

    def grown(self, growth: Growth) -> Self:
        return self

    @property
    def is_for_self(self) -> bool:
        return True


@record
class EscapeStep(BaseStep):
    """The user makes one check against each grapple on it: against its DC, or else in a contest."""

    kind: Literal["escape"] = "escape"

    def harms(self, book: Rulebook) -> bool:
        return False

    def grown(self, growth: Growth) -> Self:
        return self

    @property
    def is_for_self(self) -> bool:
        return True


# What can happen to one target with no further roll. A new kind of step most likely goes here.
PlainEffect = (
    DamageStep
    | HealStep
    | ApplyStep
    | DrainStep
    | RegainStep
    | SurviveStep
    | RegenerateStep
    | CureStep
    | StabilizeStep
    | ReviveStep
    | SlotStep
    | EscapeStep
)
PlainEffects = Annotated[
    tuple[Annotated[PlainEffect, Field(discriminator="kind")], ...], Field(max_length=limits.STEPS)
]


@record
class SaveStep(BaseStep):
    """A save, and what follows from failing it."""

    is_hit = True
    kind: Literal["save"] = "save"
    save: SavingThrow
    fail: PlainEffects = ()
    advantage: bool = False  # The target has it.
    advantage_in_a_fight: bool = False  # A foe of the user has it, from round 1.
    ends: bool = False  # At a moment: a success ends the effect.
    immune_on_success: bool = False  # The target is then immune to this user's action.
    immune_on_end: bool = False  # The same, when what a failure gave it ends.
    immune_to_any: bool = False  # That immunity is to anybody's action of this name, for a day.

    def harms(self, book: Rulebook) -> bool:
        return True

    def grown(self, growth: Growth) -> Self:
        return replace(self, fail=tuple(each.grown(growth) for each in self.fail))

    @property
    def children(self) -> "tuple[Effect, ...]":
        return self.fail

    def with_effects(self, change: Callable[[ApplyStep], ApplyStep]) -> Self:
        return replace(self, fail=tuple(each.with_effects(change) for each in self.fail))

    def is_brief(self, action: Sustaining) -> bool:
        return bool(self.fail) and all(each.is_brief(action) for each in self.fail)

    @property
    def for_half(self) -> bool:
        """Whether a success still takes half of some damage."""
        return any(isinstance(each, DamageStep) and each.half for each in self.fail)


Effect = Annotated[PlainEffect | SaveStep, Field(discriminator="kind")]


@record
class Trigger:
    """Steps that an effect runs at a moment, and words that somebody must then rule on."""

    at: Moment
    steps: Annotated[tuple[Effect, ...], Field(max_length=limits.STEPS)] = ()
    words: Prose = ""
    only: tuple[Name, ...] = ()  # The tags that the moment's attack must have.
    more: Amount | None = None  # What each step up in a spell's slot adds to its first amount.

    @classmethod
    def of_save_ends(cls, save: SavingThrow) -> Self:
        return cls(at="turn_end", steps=(SaveStep(save=save, ends=True),))

    @property
    def is_worth_telling(self) -> bool:
        """Whether it is more than ongoing damage, a repeated save or immunity at the end."""
        names = (each.name for each in self.steps if isinstance(each, ApplyStep))
        return self.order == 2 and not (self.at == "ends" and any(map(is_immunity, names)))

    @classmethod
    def of_ongoing(cls, amount: Amount) -> Self:
        return cls(at="turn_start", steps=(DamageStep(amount=amount),))

    @property
    def save_ends(self) -> SavingThrow | None:
        """Its save, if it is no more than a repeated save."""
        match self.at, self.steps, self.words:
            case "turn_end", [SaveStep(ends=True, fail=(), advantage=False) as step], "":
                return step.save
        return None

    @property
    def ongoing(self) -> Amount | None:
        """Its amount, if it is no more than ongoing damage."""
        match self.at, self.steps, self.words, self.more:
            case "turn_start", [DamageStep() as step], "", None:
                return step.amount
        return None

    @property
    def order(self) -> int:
        """Ongoing damage comes first, and a repeated save before the rest."""
        return 0 if self.ongoing else 1 if self.save_ends else 2

    def is_replaced_by(self, other: Self) -> bool:
        return self.order == other.order < 2

    def grown(self, growth: Growth) -> Self:
        if self.more:
            growth = Growth(growth.book, growth.times, self.more.times(growth.times), 0, True)
        elif not growth.for_effects:
            return self
        return replace(self, steps=tuple(each.grown(growth) for each in self.steps), more=None)


@record
class AttackStep(BaseStep):
    """A roll to hit, made `count` times, and what follows from each hit or miss."""

    is_hit = True
    kind: Literal["attack"] = "attack"
    bonus: Bonus = 0
    bonus_dice: Amount | None = None  # Such as "1d4" or "-1d4".
    range: Range = "close"
    thrown: bool = False  # It can be made at long range too.
    properties: tuple[Property, ...] | None = None  # Of its weapon. With None, they are not known.
    count: Annotated[int, Field(ge=1, le=limits.MULTIATTACK_ATTACKS)] = 1
    hit: Annotated[tuple[Effect, ...], Field(max_length=limits.STEPS)] = ()
    miss: PlainEffects = ()

    def harms(self, book: Rulebook) -> bool:
        return True

    def grown(self, growth: Growth) -> Self:
        miss = tuple(x.grown(replace(growth)) if self.half_on_a_miss else x for x in self.miss)
        hit = tuple(each.grown(growth) for each in self.hit)
        return replace(self, count=growth.of_count(self.count), hit=hit, miss=miss)

    @property
    def half_on_a_miss(self) -> bool:
        return any(isinstance(each, DamageStep) and each.half for each in self.miss)

    @property
    def amounts(self) -> tuple[Amount | None, ...]:
        return self.bonus_dice, *amounts_in(self.miss)

    @property
    def children(self) -> tuple[Effect, ...]:
        return self.hit

    def with_effects(self, change: Callable[[ApplyStep], ApplyStep]) -> Self:
        return replace(self, hit=tuple(each.with_effects(change) for each in self.hit))


@record
class Repeat:
    """Part of a multiattack: another action of the creature, by name, and how many times."""

    action: Name
    count: Annotated[int, Field(ge=1, le=limits.MULTIATTACK_ATTACKS)] = 1


@record
class MultiattackStep(BaseStep):
    """Other actions. The user picks one of the alternatives."""

    kind: Literal["multiattack"] = "multiattack"
    alternatives: Annotated[
        tuple[tuple[Repeat, ...], ...],
        Field(min_length=1, max_length=limits.MULTIATTACK_ALTERNATIVES),
    ]

    def harms(self, book: Rulebook) -> bool:
        return True

    def grown(self, growth: Growth) -> Self:
        return self


@record
class HpLimitStep(BaseStep):
    """The action reaches targets with this many HP in all, the weakest first."""

    kind: Literal["hp_limit"] = "hp_limit"
    amount: Amount

    def harms(self, book: Rulebook) -> bool:
        return False

    def grown(self, growth: Growth) -> Self:
        return replace(self, amount=growth.of_amount(self.amount))

    @property
    def amounts(self) -> tuple[Amount, ...]:
        return (self.amount,)

    def is_brief(self, action: Sustaining) -> bool:
        return True


@record
class ContestStep(BaseStep):
    """The action reaches each target whose check the user's beats. Each takes its best skill."""

    kind: Literal["contest"] = "contest"
    skills: Annotated[tuple[Skill, ...], Field(min_length=1, max_length=4)]
    against: Annotated[tuple[Skill, ...], Field(min_length=1, max_length=4)]
    by_size: bool = False  # A target may be at most one size larger.

    def harms(self, book: Rulebook) -> bool:
        return True

    def grown(self, growth: Growth) -> Self:
        return self


# The last four decide whom the action's effects reach. `mechanics/interpreter.py` runs them.
Step = Annotated[
    PlainEffect | SaveStep | AttackStep | MultiattackStep | HpLimitStep | ContestStep,
    Field(discriminator="kind"),
]


def walk(steps: Iterable[Step]) -> Iterator[Step]:
    """Each step, followed by those inside it."""
    for step in steps:
        yield step
        yield from walk(step.children)


def amounts_in(steps: Iterable[Step]) -> list[Amount]:
    return [amount for step in walk(steps) for amount in step.amounts if amount]


def effects_in(steps: Iterable[Step]) -> tuple[Effect, ...]:
    """Those that happen to a target."""
    return tuple(step for step in steps if isinstance(step, PlainEffect | SaveStep))
