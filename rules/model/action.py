"""The actions that a creature knows (rulebook sections 10 and 15), and its traits."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from hashlib import sha256
from typing import Annotated, Any, Literal, Self

from pydantic import (
    Field,
    TypeAdapter,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)
from pydantic_core import to_json

from rules import limits
from rules.amounts.amount import Amount
from rules.model.fields import Bonus, Name, Prose, Score
from rules.model.moment import Moment, OfferedAt
from rules.model.resource import (
    LAIR,
    LEGENDARY,
    REACTION,
    Cost,
    FromRow,
    Limit,
    Resource,
    Spellcasting,
    Supply,
)
from rules.model.rulebook import Rulebook
from rules.model.steps import (
    ApplyStep,
    AttackStep,
    ContestStep,
    DamageStep,
    EscapeStep,
    Growth,
    HealStep,
    MultiattackStep,
    Repeat,
    Rounds,
    SaveStep,
    SavingThrow,
    SlotStep,
    Step,
    walk,
)
from rules.names import fold
from rules.record import record
from rules.refusal import Refusal

When = Literal[
    "chosen",
    "always",
    "before_roll",
    "on_hit",
    "when_hit",
    "takes_damage",  # From anything, before it is dealt.
    "damaged",  # By another creature, once it is dealt.
    "failed_save",
    "at_zero",
    "foe_casts",
]
Steps = Annotated[tuple[Step, ...], Field(max_length=limits.STEPS)]


@record
class Spell:
    """A spell's level, and what it gains for `every` so many levels of a higher slot."""

    level: Annotated[int, Field(ge=0, le=limits.SPELL_LEVEL)]
    needs_slot: bool = True  # Not for a cast that is at will, or has uses of its own.
    more: Amount | None = None  # Added to its first amount.
    more_attacks: Annotated[int, Field(ge=0, le=3)] = 0  # Or darts.
    more_targets: Score = 0
    every: Annotated[int, Field(ge=1, le=limits.SPELL_LEVEL)] = 1
    grows_to: Annotated[int, Field(ge=1, le=limits.SPELL_LEVEL)] = limits.SPELL_LEVEL
    # Its concentration or repeating lasts so many rounds, from a slot of each of these levels.
    lasts: Annotated[tuple[tuple[int, Rounds], ...], Field(max_length=limits.SPELL_LEVEL)] = ()

    def steps_up(self, level: int | None) -> int:
        """How many times it grows with a slot of this level."""
        return max((min(level or 0, self.grows_to) - self.level) // self.every, 0)


@record
class Interruption:
    """How a reaction stops a spell. With a `save`, its caster must fail that, and keeps the slot.

    Otherwise a spell above the slot's level takes a check, against 10 + its level.
    """

    save: SavingThrow | None = None
    bonus: Bonus = 0


@record
class Action:
    """Steps, when they are taken, and what they cost. With no steps it is only words.

    An attack or a multiattack is an action's only step, but for those aimed at its user. A failed
    save that the action turns into a success needs no step.
    """

    name: Name
    steps: Steps = ()
    when: When = "chosen"
    only: tuple[Name, ...] = ()  # The tags of the attacks that an add-on or a reaction goes with.
    to_hit: Amount | None = None  # What an add-on adds to the attack roll, such as `-5`.
    reduces: Amount | None = None  # What a reaction takes off the damage of the blow.
    halves: bool = False  # A reaction halves that damage.
    interrupts: Interruption | None = None
    # The bonus with which it rolls a failed save again. On a hit, it rolls the weapon's dice again.
    rerolls: Bonus | None = None
    targets: Score = 0  # The most that it takes. 0 is any number.
    moves: bool = False  # Using it again takes its effects off those that had them.
    willing: bool = False  # Its user's own side makes no save, and a label that it gives is help.
    spares: Name | None = None  # It does nothing to a creature that is immune to this condition.
    repeats_without_save: bool = False
    offered: tuple[OfferedAt, ...] = ()  # One that repeats is offered only while it does.
    area: Score = 0  # In feet.
    limits: Annotated[tuple[Limit, ...], Field(max_length=4)] = ()  # Its own uses.
    costs: Annotated[tuple[Cost, ...], Field(max_length=4)] = ()  # Of shared resources.
    per_point: bool = False  # Its first amount and its costs are for each point that is spent.
    spell: Spell | None = None
    magical: bool = False  # Though it is no spell.
    bonus_action: bool = False
    concentration: bool = False
    repeats: bool = False
    duration: Rounds | None = None  # Of its concentration, or of the time in which it repeats.
    unread: Prose = ""  # What the bot does not play. It is shown to whoever uses the action.
    is_further: bool = False  # It is a later attack of an action, and is never stored.
    # Where it came from, which is no part of its short form.
    row: FromRow | None = None
    imported: bool = False  # From a character sheet, whose next import replaces it.

    @property
    def kind(self) -> str:
        """What it mainly does, as the export names it."""
        aimed = (step for step in self.steps if not step.is_for_self)
        first = next(aimed, self.steps[0] if self.steps else None)
        if first is None or self.to_hit or self.lessens_damage:
            return "text" if self.when == "chosen" else "effect"
        played = ("attack", "save", "damage", "heal", "multiattack")
        return first.kind if first.kind in played else "effect"

    @property
    def attack(self) -> AttackStep | None:
        return next((step for step in self.steps if isinstance(step, AttackStep)), None)

    @property
    def save(self) -> SaveStep | None:
        """Its first, whether or not it follows a hit."""
        return next((step for step in walk(self.steps) if isinstance(step, SaveStep)), None)

    @property
    def rolls_a_d20(self) -> bool:
        """Whether its user does."""
        return any(isinstance(step, AttackStep | ContestStep | EscapeStep) for step in self.steps)

    @property
    def lessens_damage(self) -> bool:
        return self.halves or self.reduces is not None

    @property
    def amount(self) -> Amount | None:
        """Its own damage or healing, which on an attack is not that behind a save."""
        steps = attack.hit if (attack := self.attack) else walk(self.steps)
        amounts = (step.amount for step in steps if isinstance(step, DamageStep | HealStep))
        return next(amounts, None)

    @property
    def darts(self) -> int:
        return sum(step.darts for step in self.steps if isinstance(step, DamageStep))

    @property
    def alternatives(self) -> tuple[tuple[Repeat, ...], ...]:
        """The ways to make it, if it is a multiattack."""
        return next((s.alternatives for s in self.steps if isinstance(s, MultiattackStep)), ())

    @property
    def labels(self) -> Literal["spell", "magical"] | None:
        """What all its damage is, unless a part says otherwise."""
        return "spell" if self.spell else "magical" if self.magical else None

    @property
    def makes_several_attacks(self) -> bool:
        grows = self.spell is not None and self.spell.more_attacks > 0
        return self.attack is not None and (self.attack.count > 1 or grows)

    @property
    def is_an_answer(self) -> bool:
        """Whether it joins or answers a blow, and so can have a standing answer."""
        return self.when not in ("chosen", "always")

    @property
    def takes_targets(self) -> bool:
        return not all(step.is_for_self for step in self.steps)

    @property
    def effects(self) -> list[ApplyStep]:
        """The conditions and labels that it may give."""
        return [step for step in walk(self.steps) if isinstance(step, ApplyStep)]

    def with_effects(self, change: Callable[[ApplyStep], ApplyStep]) -> Self:
        return replace(self, steps=tuple(step.with_effects(change) for step in self.steps))

    @property
    def takes_a_form(self) -> bool:
        return any(each.form for each in self.effects)

    @property
    def is_for_the_dead(self) -> bool:
        return any(step.is_for_the_dead for step in self.steps)

    @property
    def is_brief(self) -> bool:
        """Whether all that it does would be over at once between fights."""
        return bool(self.steps) and all(step.is_brief(self) for step in self.steps)

    @cached_property
    def own_resources(self) -> tuple[Resource, ...]:
        """The first has the action's name, and any other says what fills it."""
        names = (f"{self.name} ({each.fills.replace('_', ' ')})" for each in self.limits[1:])
        named = zip((self.name, *names), self.limits, strict=False)
        return tuple(Resource(name=name, limit=limit) for name, limit in named)

    def harms(self, book: Rulebook) -> bool:
        """Whether its targets could be the worse for it."""
        if self.is_for_the_dead or (self.willing and all(_is_label(x, book) for x in self.steps)):
            return False
        return any(step.harms(book) for step in self.steps)

    def at_level(self, level: int | None, book: Rulebook) -> tuple[Step, ...]:
        """Its steps, with what a higher slot adds."""
        if not ((spell := self.spell) and (times := spell.steps_up(level))):
            return self.steps
        more = spell.more.times(times) if spell.more else None
        growth = Growth(book, times, more, spell.more_attacks * times, self.amount is None)
        return tuple(step.grown(growth) for step in self.steps)

    def most_targets(self, level: int | None) -> int | None:
        """With a slot of this level, if it has a limit."""
        more = self.spell.more_targets * self.spell.steps_up(level) if self.spell else 0
        return self.targets + more if self.targets else None

    def duration_at(self, level: int | None) -> int | None:
        """With a slot of this level."""
        longer = self.spell.lasts if self.spell else ()
        return max((n for lowest, n in longer if lowest <= (level or 0)), default=self.duration)

    def at_points(self, points: int) -> Self:
        """An action that is `per_point`, as it is with so many."""
        limits.within("`points`", points, 1, limits.USES // max(c.amount for c in self.costs))
        step, *others = self.steps
        assert isinstance(step, DamageStep | HealStep | SlotStep)
        return replace(
            self,
            steps=(replace(step, amount=step.amount.times(points)), *others),
            costs=tuple(
                each if each.resource == REACTION else replace(each, amount=each.amount * points)
                for each in self.costs
            ),
            per_point=False,
        )

    def cost_in(self, resource: str) -> int:
        return sum(each.amount for each in self.costs if fold(each.resource) == fold(resource))


def _is_label(step: Step, book: Rulebook) -> bool:
    return isinstance(step, ApplyStep) and step.name not in book.conditions and not step.amounts


@record
class Trait:
    """A trait that is not played, as text for the GM."""

    name: Name
    text: Prose


@record
class SheetNotes:
    """What the import of a character sheet had to tell its owner, in plain text."""

    remarks: tuple[str, ...] = ()  # What was unclear or left out, and what was taken for it.
    not_played: tuple[str, ...] = ()  # Names.
    in_numbers: tuple[str, ...] = ()  # The features that the sheet's numbers are taken to include.


@record
class ActionList:
    """A creature's actions and traits. Snapshots refer to it by `digest`, since it is large."""

    # Release 0.3.0 kept regeneration beside a list, even a full one.
    actions: Annotated[tuple[Action, ...], Field(max_length=limits.STORED_ACTIONS + 1)] = ()
    supplies: Annotated[tuple[Supply, ...], Field(max_length=limits.SUPPLIES)] = ()
    traits: Annotated[tuple[Trait, ...], Field(max_length=limits.TRAITS)] = ()
    sheet_notes: SheetNotes = SheetNotes()

    def __post_init__(self) -> None:
        for what, called in (("modifiers", "modifiers"), ("triggers", "moments")):
            if sum(len(getattr(each, what)) for each in self.lasting) > limits.TRAITS:
                raise Refusal(f"A creature's traits hold at most {limits.TRAITS} {called} in all.")

    @cached_property
    def by_name(self) -> dict[str, Action]:
        return {action.name: action for action in self.actions}

    @cached_property
    def by_when(self) -> dict[When, tuple[Action, ...]]:
        whens = {action.when for action in self.actions}
        return {when: tuple(a for a in self.actions if a.when == when) for when in whens}

    @cached_property
    def resources(self) -> dict[str, Resource]:
        """Those of its supplies and its actions, by folded name."""
        own = (each for action in self.actions for each in action.own_resources)
        shared = (each for supply in self.supplies for each in supply.resources)
        return {fold(each.name): each for each in (*own, *shared)}

    @cached_property
    def slots(self) -> list[Resource]:
        """The lowest first and, of one level, those that a short rest fills."""
        slots = (each for each in self.resources.values() if each.slot_level)
        return sorted(slots, key=lambda each: (each.slot_level, each.limit.fills != "short_rest"))

    @cached_property
    def lasting(self) -> tuple[ApplyStep, ...]:
        """The effects of its traits, which always hold."""
        return tuple(each for trait in self.by_when.get("always", ()) for each in trait.effects)

    @cached_property
    def moments(self) -> frozenset[Moment]:
        """Those at which a trait does something."""
        return frozenset(trigger.at for each in self.lasting for trigger in each.triggers)

    @cached_property
    def prompted(self) -> tuple[Action, ...]:
        """The actions that have their moment in the turns of others."""
        return tuple(
            each
            for each in self.by_when.get("chosen", ())
            if each.offered or each.cost_in(LEGENDARY) or each.cost_in(LAIR)
        )

    @property
    def spellcasting(self) -> Spellcasting | None:
        return next((each.spellcasting for each in self.supplies if each.spellcasting), None)

    @cached_property
    def digest(self) -> str:
        return sha256(to_json(self)).hexdigest()[:24]

    def stored_as(self, digest: str) -> Self:
        """Keep the digest that snapshots refer to it by, which a migration does not change."""
        vars(self)["digest"] = digest
        return self

    @cached_property
    def size(self) -> int:
        """About how many characters it takes to store, which is without its defaults."""
        return len(_ACTION_LIST.dump_json(self, exclude_defaults=True))


_ACTION_LIST = TypeAdapter(ActionList)


def _from_reference(
    value: object, validate: ValidatorFunctionWrapHandler, info: ValidationInfo
) -> Any:  # noqa: ANN401
    return info.context(value) if info.context and isinstance(value, str) else validate(value)


# Given a function as its context, pydantic reads a digest in the list's place.
ReferableActionList = Annotated[ActionList, WrapValidator(_from_reference)]
