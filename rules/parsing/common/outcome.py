"""What happens to one target, while it is being read from a short form or from prose."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from rules import limits
from rules.model.rulebook import GRAPPLED, PRONE, Rulebook
from rules.model.steps import (
    ApplyStep,
    DamageStep,
    DrainStep,
    Effect,
    HealStep,
    PlainEffect,
    RegainStep,
    SaveStep,
    SavingThrow,
    Trigger,
)
from rules.parsing.common.amounts import as_spell, stored_amount
from rules.refusal import Refusal

T = TypeVar("T")


@dataclass
class Outcome:
    """What happens to a target: in every case, or else when it fails one save."""

    save: SavingThrow | None = None
    damage: list[str] = field(default_factory=list)  # Parts, such as `2d6 fire`.
    half: bool = False
    others: list[PlainEffect] = field(default_factory=list)  # In the order in which they were said.
    to_self: bool = False
    save_options: set[str] = field(default_factory=set)  # The flags of its `SaveStep` that are set.

    @property
    def conditions(self) -> dict[str, ApplyStep]:
        return {step.name: step for step in self.others if isinstance(step, ApplyStep)}

    @property
    def drains(self) -> bool:
        return any(isinstance(step, DrainStep) for step in self.others)

    def add(self, step: PlainEffect) -> None:
        """It takes the place of a condition of the same name, and a drain that of a drain."""
        alike = [at for at, each in enumerate(self.others) if _are_alike(each, step)]
        if alike:
            self.others[alike[0]] = step
        else:
            self.others.append(step)

    def give(self, name: str) -> ApplyStep:
        """The condition or label of that name, which is added if it is new."""
        if name not in self.conditions:
            self.add(ApplyStep(name=name, to_self=self.to_self))
        return self.conditions[name]

    def change(self, names: Collection[str], **fields: Any) -> None:  # noqa: ANN401
        """Set fields of some conditions."""
        self.others = [
            replace(step, **fields) if isinstance(step, ApplyStep) and step.name in names else step
            for step in self.others
        ]

    def trigger(self, names: Collection[str], trigger: Trigger) -> None:
        """Give some conditions ongoing damage, or a repeated save."""
        for name in names:
            self.add(self.conditions[name].with_trigger(trigger))

    def sharing_an_end(self, names: Collection[str]) -> list[str]:
        """Those of the conditions that one duration, or one repeated save, is meant for."""
        conditions = self.conditions
        return [name for name in names if not ends_separately(conditions[name])] or [*names]

    def steps(self, book: Rulebook, *, spell: bool = False) -> list[Effect]:
        """The damage comes first. Healing never depends on the save."""
        steps = [*self.others]
        if self.damage:
            amount = stored_amount(" + ".join(self.damage), book)
            amount = as_spell(amount, book) if spell else amount
            steps.insert(0, DamageStep(amount=amount, half=self.half))
        if not self.save:
            return [*steps]
        fail = at_most_steps([step for step in steps if not isinstance(step, HealStep)])
        options: dict[str, Any] = dict.fromkeys(self.save_options, True)
        save = SaveStep(save=self.save, fail=fail, **options)
        return [save, *(x for x in steps if x not in fail)]


def _are_alike(old: PlainEffect, new: PlainEffect) -> bool:
    if isinstance(old, ApplyStep) and isinstance(new, ApplyStep):
        return old.name == new.name
    return isinstance(old, DrainStep | RegainStep) and old.kind == new.kind


def ends_separately(step: ApplyStep) -> bool:
    """Whether a duration that several conditions share leaves this one out.

    Prone lasts until one stands, and grappled until one escapes. One that needs another ends
    with that.
    """
    return step.name in (PRONE, GRAPPLED) or step.needs is not None


def ongoing_label(amount: str, book: Rulebook) -> str:
    """The label of ongoing damage that has no condition to go with, such as `ongoing fire`."""
    types = (word for word in amount.lower().split() if word in book.type_words)
    return f"ongoing {next(types, 'damage')}"


def at_most_steps(steps: Collection[T]) -> tuple[T, ...]:
    if len(steps) > limits.STEPS:
        raise Refusal("An action has at most {} effects.", limits.STEPS)
    return tuple(steps)
