"""Reads and prints the order of steps: which follow a save, and which are for the user."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from rules.model.action import Action
from rules.model.rulebook import Rulebook
from rules.model.steps import (
    AttackStep,
    ContestStep,
    DamageStep,
    DrainStep,
    Effect,
    EscapeStep,
    HealStep,
    HpLimitStep,
    MultiattackStep,
    PlainEffect,
    RegainStep,
    SaveStep,
    SavingThrow,
    SlotStep,
    Step,
    SurviveStep,
)
from rules.parsing.common.outcome import Outcome
from rules.parsing.short_form.attacks import SAVE_OPTIONS, attack_words, read_save, save_words
from rules.parsing.short_form.multiattack import multiattack_words
from rules.parsing.short_form.steps import not_for_self, read_outcome, step_words
from rules.parsing.short_form.terms import (
    APPLIES,
    ENDS,
    GIVES,
    HARMS,
    HEALS,
    Reading,
    ShortTerm,
    ShortTerms,
)
from rules.refusal import Refusal

_MODIFIER = re.compile(r"^\d*d\d+ ?\+ ?\d+$")
_OF_AN_OUTCOME = {*HEALS, *HARMS, *GIVES, *ENDS, "needs", "escape_dc", "save_option"}


@dataclass
class _Group:
    """The terms that follow a save, or that go with none."""

    save: ShortTerm | None = None
    terms: ShortTerms = field(default_factory=ShortTerms)

    @property
    def names_its_failure(self) -> bool:
        """Whether it reads `DC 10 con or …`, and so says what the save prevents."""
        return any(term.join == "or" for term in self.terms[:1]) and not self.terms.of("half")


@dataclass
class _Part:
    """The terms from one `self` or `separately` to the next."""

    to_self: bool = False
    before_the_attack: bool = False
    plain: _Group = field(default_factory=_Group)
    saves: list[_Group] = field(default_factory=list)


@dataclass
class SequenceReader:
    """Gives the effects of a short form. A term goes with the last save before it."""

    reading: Reading
    is_attack: bool
    is_add_on: bool
    before_the_attack: list[Effect] = field(default_factory=list)  # These are for its user.
    effects: list[Effect] = field(default_factory=list)
    spare_ends: list[ShortTerm] = field(default_factory=list)  # With no condition to end.

    def read(self, terms: ShortTerms) -> None:
        for part in _parts(terms):
            if part.to_self and (part.saves or part.plain.terms.of(*HARMS)):
                raise not_for_self()
            if part.saves:
                self._regroup(part.plain.terms, part.saves)
            steps = self.before_the_attack if part.before_the_attack else self.effects
            for group in (part.plain, *part.saves):
                steps += self._steps(group, to_self=part.to_self)

    def _regroup(self, plain: ShortTerms, saves: list[_Group]) -> None:
        """Move the terms that were typed out of their usual order, and can mean only one thing."""
        first, saved = saves[0], saves[0].terms
        # In `2d6 fire, DC 13 str or prone`, the save has nothing to do with the fire.
        apart = first.names_its_failure or (plain.of("amount") and saved.of("amount"))
        if not self.is_attack and len(saves) > 1 and not all(g.names_its_failure for g in saves):
            raise Refusal("An action with no attack has one save. Add the other as its own action.")
        if not (self.is_attack or apart):
            saved[:0] = plain.take([term for term in plain if term.kind not in HEALS])
        elif not saved.of(*HARMS, *GIVES) and (plain.of(*GIVES) or plain.of("amount")[1:]):
            raise Refusal(
                "Put what the save prevents after it, as in `DC 11 con or poisoned`. "
                "If it prevents none of this, put `separately` before it."
            )
        saved += plain.take(plain.of("half"))
        if not plain.of(*APPLIES, "temp"):
            saved += plain.take(plain.of(*ENDS))
        if (
            (self.is_attack or self.is_add_on)
            and first.names_its_failure
            and not plain.of("amount")
        ):
            # Only an amount that opens a clause: `or prone and 2d6 fire` is all the save's.
            plain += saved.take([each for each in saved.of("amount") if each.opens_a_clause])

    def _steps(self, group: _Group, *, to_self: bool) -> list[Effect]:
        terms = group.terms
        outcome = Outcome(read_save(group.save) if group.save else None, to_self=to_self)
        for term in terms.take(terms.of("save_option")):
            if not outcome.save:
                raise Refusal("{} goes after a save, such as `DC 13 wis`.", term.text)
            outcome.save_options.add(term.row)
        if not terms.of(*APPLIES):
            ends = terms.take(terms.of(*ENDS))
            if terms.of("temp"):
                self.reading.notes.extend(f"The temporary HP last {term.text}" for term in ends)
            else:
                self.spare_ends += ends
        if any(term.join == "or" for term in terms.of(*HEALS)):
            raise Refusal("Healing cannot depend on a save. Put it in a clause of its own.")
        read_outcome(terms, outcome, self.reading)
        return outcome.steps(self.reading.book)


def _parts(terms: ShortTerms) -> Iterator[_Part]:
    part = _Part()
    group = part.plain
    for index, term in enumerate(terms):
        has_effects = bool(part.saves or part.plain.terms.of(*HEALS, *HARMS, *GIVES))
        leads = term.kind == "self" and any(x.kind in (*HEALS, *GIVES) for x in terms[index + 1 :])
        leaves_the_user = part.to_self and has_effects and term.kind in ("save", "to_hit")
        if term.kind == "separately" or (leads and has_effects) or leaves_the_user:
            part.before_the_attack = part.to_self and term.kind == "to_hit"
            yield part
            part = _Part()
            group = part.plain
        if term.kind == "self":  # With nothing after it, it is for what came before.
            part.to_self = True
        elif term.kind == "save":
            part.saves.append(group := _Group(term))
        elif term.kind == "to_hit":
            group = part.plain
        elif term.kind in _OF_AN_OUTCOME:
            _refuse_a_stray_number(group, term)
            group.terms.append(term)
    yield part


def _refuse_a_stray_number(group: _Group, term: ShortTerm) -> None:
    """With no words, a number may be a range or a duration, and more dice may be for two hands."""
    if term.kind != "amount" or not group.terms:
        return
    last, is_bare = group.terms[-1], not term.text.rpartition(" ")[2].isalpha()
    if is_bare and last.kind in HEALS:
        raise Refusal("Say what {} is for, as in `heal 1d8+3` or `3 fire`.", term.text)
    if term.join or term.found["plus"]:
        return
    is_another = last.kind == "amount" and is_bare and _MODIFIER.search(term.text)
    is_stray = term.text.isdecimal() and last.kind in ("amount", "condition")
    if (follows_one := last.kind == "amount" and last.text.isdecimal()) or is_another or is_stray:
        raise Refusal(
            "Say what {} is for, as in `+3 fire`, `range 60` or `for 2 rounds`.",
            last.text if follows_one else term.text,
        )


@dataclass(frozen=True)
class SequencePrinter:
    """Writes an action's steps so that they are read back in the same order."""

    action: Action
    book: Rulebook

    def phrases(self, steps: Sequence[Step]) -> list[str]:
        phrases: list[str] = []
        before: list[Step] = []
        for run in _runs(steps):
            phrases += self._link(before, run[0])
            phrases += [phrase for step in run for phrase in self._step(step, run)]
            before = run
        return phrases

    def _link(self, before: list[Step], step: Step) -> list[str]:
        """The word, if any, that keeps a run of steps from being read as part of the last."""
        if step.is_for_self:
            return (
                []
                if self.action.when == "always" or isinstance(step, SlotStep | EscapeStep)
                else ["self"]
            )
        if (
            not before
            or isinstance(step, AttackStep)
            or isinstance(before[0], HpLimitStep | ContestStep)
        ):
            return []
        if not isinstance(step, SaveStep):
            return ["target" if before[0].is_for_self else "separately"]
        if before[0].is_for_self:
            return []
        if attack := self.action.attack:
            others = DamageStep | HealStep | DrainStep | RegainStep | SaveStep
            gives = not all(isinstance(each, others) for each in attack.hit)
            return ["separately"] * (gives and not step.fail)
        stands_apart = isinstance(before[0], DamageStep) if step.for_half else step.fail
        return [] if stands_apart and not isinstance(before[0], SaveStep) else ["separately"]

    def _step(self, step: Step, run: Sequence[Step], save: SavingThrow | None = None) -> list[str]:
        match step:
            case AttackStep():
                return [*attack_words(step), *self.phrases(step.hit)]
            case SaveStep():
                failure = (", ".join(self._step(each, step.fail, step.save)) for each in step.fail)
                words = f"{save_words(step.save)} or {' and '.join(failure)}"
                options = (x.written for name, x in SAVE_OPTIONS.items() if getattr(step, name))
                return [words.removesuffix(" or "), *["half on a save"] * step.for_half, *options]
            case MultiattackStep():
                return [multiattack_words(step.alternatives, self.book)]
        outcome = Outcome(save, others=[each for each in run if isinstance(each, PlainEffect)])
        return step_words(step, outcome, self.action, self.book)


def _runs(steps: Sequence[Step]) -> Iterator[list[Step]]:
    """The steps, cut wherever the reader would otherwise merge or reorder them."""
    run: list[Step] = []
    for step in steps:
        if run and not _continues(run, step):
            yield run
            run = []
        run.append(step)
    yield from [run] if run else []


def _continues(run: list[Step], step: Step) -> bool:
    """Whether one outcome can hold them all: its damage first, and each condition once."""
    plain = all(
        isinstance(x, PlainEffect) and not isinstance(x, SurviveStep) for x in (run[0], step)
    )
    if not plain or isinstance(step, DamageStep):
        return False
    names = [getattr(each, "name", each.kind) for each in run if not isinstance(each, HealStep)]
    return step.is_for_self == run[0].is_for_self and getattr(step, "name", step.kind) not in names
