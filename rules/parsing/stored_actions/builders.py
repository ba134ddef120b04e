"""An action and its effects, while their text is still being read."""

from collections.abc import Iterable, Sized
from dataclasses import dataclass, field, replace
from typing import Literal

from rules import limits
from rules.model.fields import Range
from rules.model.steps import (
    ApplyStep,
    AttackStep,
    DamageStep,
    Effect,
    HealStep,
    SaveStep,
    SavingThrow,
    Step,
)
from rules.model.stored_action import StoredAction
from rules.parsing.saves import ABILITY_WORDS
from rules.parsing.stored_actions.durations import EffectDuration
from rules.parsing.stored_actions.stored_amounts import as_spell, stored_amount
from rules.parsing.stored_actions.text import paragraph
from rules.refusal import Refusal
from rules.rulebook import GRAPPLED, PRONE, Rulebook


def saving_throw(ability: str, dc: str) -> SavingThrow:
    """A save, from its ability and DC as they were written."""
    if ability.lower() not in ABILITY_WORDS:
        raise Refusal("{} is not an ability. Use str, dex, con, int, wis or cha.", ability)
    return SavingThrow(
        ability=ABILITY_WORDS[ability.lower()],
        dc=limits.within("A DC", int(dc), 0, limits.MODIFIER),
    )


@dataclass
class EffectBuilder:
    """An effect, while its damage and conditions are still being gathered."""

    save: SavingThrow | None = None
    damage: list[str] = field(default_factory=list)
    half: bool = False
    conditions: dict[str, ApplyStep] = field(default_factory=dict)

    def inflict(self, name: str) -> None:
        self.conditions.setdefault(name, ApplyStep(name=name))

    def lasting(self, names: Iterable[str] | None = None) -> list[str]:
        """Those of the conditions that a shared duration or a repeated save would end.

        Beside another condition, prone lasts until one stands, and grappled until one escapes.
        """
        among = list(self.conditions if names is None else names)
        return [name for name in among if name not in {PRONE, GRAPPLED}] or among

    def set_duration(self, names: Iterable[str], duration: EffectDuration | None) -> bool:
        """Give a duration to those of the conditions that have none, and say if there were any."""
        untimed = [name for name in names if self.conditions[name].duration is None]
        for name in untimed:
            self.conditions[name] = replace(self.conditions[name], duration=duration)
        return bool(untimed)

    def end_alike(self, name: str, model: str) -> None:
        """Give a condition the duration and repeated save of another."""
        ongoing = self.conditions[name].ongoing
        self.conditions[name] = replace(self.conditions[model], name=name, ongoing=ongoing)

    def set_save_ends(self, names: Iterable[str], save: SavingThrow) -> None:
        for name in names:
            self.conditions[name] = replace(self.conditions[name], save_ends=save)

    def add_ongoing(self, amount: str, among: list[str], book: Rulebook) -> str:
        """Add ongoing damage to the first of some conditions, and give that one's name.

        With none to go with, it gets a label of its own, such as `ongoing fire`.
        """
        type_ = next((word for word in amount.lower().split() if word in book.type_words), "damage")
        name = next((name for name in among if name != PRONE), f"ongoing {type_}")
        self.inflict(name)
        total = " + ".join(filter(None, [self.conditions[name].ongoing, amount]))
        self.conditions[name] = replace(self.conditions[name], ongoing=stored_amount(total, book))
        return name

    def build(self, book: Rulebook) -> list[Effect]:
        steps: list[DamageStep | ApplyStep] = [*self.conditions.values()]
        if self.damage:
            amount = stored_amount(" + ".join(self.damage), book)
            steps.insert(0, DamageStep(amount=amount, half=self.half))
        _require_few(steps)
        return [SaveStep(save=self.save, fail=tuple(steps))] if self.save else [*steps]


def _require_few(steps: Sized) -> None:
    if len(steps) > limits.STEPS:
        raise Refusal("An action has at most {} effects.", limits.STEPS)


@dataclass
class StoredActionBuilder:
    """An action, while its numbers, effects and unread notes are still being gathered."""

    kind: Literal["attack", "save", "damage", "heal", "text"] = "text"
    bonus: int = 0
    bonus_dice: str | None = None
    range: Range = "close"
    thrown: bool = False
    amount: list[str] = field(default_factory=list)
    spell: bool = False
    temporary: bool = False
    area: int = 0
    effects: list[EffectBuilder] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def new_effect(self, save: SavingThrow | None = None) -> EffectBuilder:
        self.effects.append(EffectBuilder(save))
        return self.effects[-1]

    def set_bonus(self, bonus: int) -> None:
        self.kind = "attack"
        self.bonus = limits.within("A bonus to hit", bonus, -limits.MODIFIER, limits.MODIFIER)

    def set_area(self, feet: str) -> None:
        self.area = limits.within("An area's size in feet", int(feet), 0, limits.MODIFIER)

    def build(self, name: str, book: Rulebook) -> StoredAction:
        effects = [step for effect in self.effects for step in effect.build(book)]
        if self.amount:
            amount = stored_amount(" + ".join(self.amount), book)
            if self.kind == "heal":
                effects.insert(0, HealStep(amount=amount, temporary=self.temporary))
            else:
                effects.insert(
                    0, DamageStep(amount=as_spell(amount, book) if self.spell else amount)
                )
        _require_few(effects)
        steps: list[Step] = [*effects]
        if self.kind == "attack":
            steps = [
                AttackStep(
                    bonus=self.bonus,
                    bonus_dice=self.bonus_dice,
                    range=self.range,
                    thrown=self.thrown,
                    hit=tuple(effects),
                )
            ]
        return StoredAction(
            name=name, steps=tuple(steps), area=self.area, unread=paragraph(self.notes)
        )
