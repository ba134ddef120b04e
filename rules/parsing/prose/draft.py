"""An action while its prose is still being read."""

from dataclasses import dataclass, field, replace
from typing import Self

from rules import limits
from rules.model.action import Action
from rules.model.rulebook import Rulebook
from rules.model.steps import (
    ApplyStep,
    AttackStep,
    DamageStep,
    DrainStep,
    Effect,
    HealStep,
    RegainStep,
    SaveStep,
    Step,
    walk,
)
from rules.parsing.common.outcome import Outcome
from rules.parsing.common.text import paragraph
from rules.refusal import Refusal


@dataclass
class Sentence:
    """A sentence as it was written, and those of its words that are not played."""

    text: str
    unread: list[str] = field(default_factory=list)


@dataclass
class ProseDraft:
    """What has been read so far."""

    name: str
    attack: AttackStep | None = None
    spell: bool = False
    heal: HealStep | None = None
    certain: Outcome = field(default_factory=Outcome)
    failed: Outcome | None = None
    area: int = 0
    targets: int = 0
    magical: bool = False
    sentences: list[Sentence] = field(default_factory=list)

    @classmethod
    def of(cls, action: Action) -> Self | None:
        """An action to read on from, unless it has steps that prose never gives."""
        draft = cls(action.name, action.attack)
        for step in walk(action.steps):
            if isinstance(step, SaveStep) and not draft.failed:
                draft.failed = Outcome(step.save)
            elif isinstance(step, DamageStep):
                draft.outcome.damage += step.amount.pieces()
                draft.outcome.half = step.half
            elif isinstance(step, ApplyStep):
                draft.outcome.add(step)
        last = (action.attack.hit if action.attack else action.steps)[-1:]
        kept = {"attack", "save", "damage", "effect"}
        is_whole = not (action.darts or action.per_point) and all(
            step.kind in kept and not step.is_for_self for step in walk(action.steps)
        )
        names = [each.name for each in action.effects]
        is_whole &= len(names) == len(set(names)) and not (action.save and action.save.advantage)
        return draft if is_whole and (not draft.failed or last == (action.save,)) else None

    @property
    def outcome(self) -> Outcome:
        """The one that is being read."""
        return self.failed or self.certain

    @property
    def begun(self) -> bool:
        """Whether it has a roll or an amount, and so is more than words."""
        return bool(self.attack or self.failed or self.heal or self.certain.damage)

    @property
    def unread(self) -> list[str]:
        return [words for each in self.sentences for words in each.unread]

    def note(self, *words: str) -> None:
        """Keep words of the present sentence as not played."""
        self.sentences[-1].unread += words

    def put_behind_the_save(self, names: list[str]) -> None:
        """Conditions that were told as certain turn out to be only for a failure."""
        for step in [
            x for name, x in self.certain.conditions.items() if {name, x.needs} & {*names}
        ]:
            self.certain.others.remove(step)
            self.outcome.add(step)

    def effects(self, book: Rulebook) -> tuple[Effect, ...]:
        """A drain comes after all that it could take in, and moments are for the last effect."""
        for outcome in filter(None, (self.certain, self.failed)):
            if bool(outcome.damage) + len(outcome.conditions) >= limits.STEPS - 2:
                raise Refusal("An action has at most {} effects.", limits.STEPS)
            outcome.others.sort(key=lambda step: (_depends_on_damage(step), _has_moments(step)))
        steps = [
            *([self.heal] if self.heal else []),
            *self.certain.steps(book, spell=self.spell),
            *(self.failed.steps(book) if self.failed else []),
        ]
        return tuple(sorted(steps, key=_depends_on_damage))

    def build(self, effects: tuple[Effect, ...]) -> Action:
        steps: tuple[Step, ...] = (replace(self.attack, hit=effects),) if self.attack else effects
        return Action(
            name=self.name,
            steps=steps,
            area=self.area,
            targets=self.targets,
            magical=self.magical,
            unread=paragraph(self.unread),
        )


def _depends_on_damage(step: Effect) -> bool:
    return isinstance(step, DrainStep | RegainStep)


def _has_moments(step: Effect) -> bool:
    return isinstance(step, ApplyStep) and any(each.order == 2 for each in step.triggers)
