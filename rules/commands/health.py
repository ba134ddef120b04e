"""Damage, healing, temporary HP, levels, rests, and resources that are changed by hand."""

import re
from dataclasses import dataclass, replace
from functools import partial
from typing import get_args

from rules import limits
from rules.abilities import Ability
from rules.amounts.amount import Amount
from rules.amounts.dice import roll_plain
from rules.amounts.parts import parse_amount
from rules.draft import EncounterDraft
from rules.engine import Agents, Command
from rules.events import HitDieSpent, LevelledUp, PoolSwapped, ResourceChanged, Rested
from rules.mechanics.conditions import require_free_to_harm
from rules.mechanics.consequences import apply_consequences
from rules.mechanics.damage import open_strike
from rules.mechanics.durations import age
from rules.mechanics.forms import leave_form
from rules.mechanics.health import heal, raise_hp
from rules.mechanics.interpreter import run
from rules.mechanics.levels import at_next_level, left_to_change, only_hit_die
from rules.mechanics.moments import happen
from rules.mechanics.resources import (
    after_short_rest,
    left,
    paid,
    refilled,
    resource,
    resources,
    with_left,
)
from rules.mechanics.rolls import require_positive
from rules.model.aim import Aim
from rules.model.blow import Origin
from rules.model.clock import after_rest
from rules.model.creature import Creature
from rules.model.encounter import Encounter
from rules.model.moment import RESTS
from rules.model.resource import REACTION, Fills, Resource
from rules.model.rulebook import Rulebook
from rules.model.steps import DamageStep, HealStep, Keep, SaveStep, SavingThrow, Step
from rules.names import match_name
from rules.refusal import Refusal

_TEMPORARY = re.compile(
    r"(?<![a-z])(?:thp|temp(?:orary)?\.?(?: ?(?:hp|hit points?))?)(?![a-z]):?", re.IGNORECASE
)


@dataclass(frozen=True, kw_only=True)
class Damage(Command):
    """One roll of damage for any number of targets."""

    targets: tuple[int, ...]
    amount: str
    type: str | None = None  # Of any part that has none.
    by: int | None = None
    by_group: bool = False  # `by` stands for all the copies in its slot.
    half: tuple[int, ...] = ()
    critical: bool = False
    hit: bool = True
    same_action: bool = False
    enablers: int = 1
    dc: int | None = None
    save: Ability | None = None
    area: int = 0

    def acts_for(self, encounter: Encounter) -> Agents:
        return (self.by,)

    def harmed(self, book: Rulebook) -> tuple[int, ...]:
        return self.targets if self.by is None or self.by_group else ()

    def apply(self, draft: EncounterDraft) -> None:
        self._check(draft)
        step: Step = DamageStep(amount=Amount(self.amount))
        if self.save and self.dc is not None:
            damage = DamageStep(amount=Amount(self.amount), half=True)
            step = SaveStep(save=SavingThrow(ability=self.save, dc=self.dc), fail=(damage,))
        strike = None  # Ongoing damage must not come between the hits of an action.
        if self.hit or self.same_action:
            strike = open_strike(draft, self.by, same_action=self.same_action)
        origin = Origin(
            by=self.by,
            by_group=self.by_group,
            strike=strike,
            hit=self.hit,
            dc=self.dc,
            area=self.area,
            labels=self.type,
            critical=self.critical,
        )
        aim = Aim(
            targets=self.targets,
            saved=self.half,
            enablers=self.enablers,
        )
        run(draft, [step], origin, aim)

    def _check(self, draft: EncounterDraft) -> None:
        amount = parse_amount(self.amount, draft.book, self.type)
        require_positive(amount, draft.dice, hint="heal_instead")
        limits.within("`area`", self.area, 0, limits.MODIFIER)
        limits.within("`dc`", self.dc or 0, 0, limits.MODIFIER)
        if self.dc is None and (self.save or self.area):
            raise Refusal("`save` and `area` need the effect's `dc`.")
        if strays := [draft[each] for each in self.half if each not in self.targets]:
            raise Refusal("`half` names {}, but `target` does not.", strays)
        for target in draft.living(self.targets):
            if self.by is not None and not self.by_group:
                require_free_to_harm(draft[self.by], target, draft.book)


@dataclass(frozen=True, kw_only=True)
class Heal(Command):
    """One roll of healing for any number of targets."""

    targets: tuple[int, ...]
    amount: str
    by: int | None = None

    def acts_for(self, encounter: Encounter) -> Agents:
        return (self.by,)

    def apply(self, draft: EncounterDraft) -> None:
        require_positive(parse_amount(self.amount, draft.book), draft.dice, hint="damage_instead")
        draft.living(self.targets)
        origin = Origin(by=self.by, hit=False)
        run(draft, [HealStep(amount=Amount(self.amount))], origin, Aim(targets=self.targets))


@dataclass(frozen=True, kw_only=True)
class GiveTempHp(Command):
    """Temporary HP, perhaps with a duration and a choice of pool."""

    targets: tuple[int, ...]
    amount: str
    rounds: int | None = None
    keep: Keep | None = None

    def acts_for(self, encounter: Encounter) -> Agents:
        return self.targets if self.keep else ()

    def apply(self, draft: EncounterDraft) -> None:
        require_positive(parse_amount(self.amount, draft.book), draft.dice, hint="damage_instead")
        draft.duration(self.rounds)
        draft.living(self.targets)
        step = HealStep(
            amount=Amount(self.amount), temporary=True, rounds=self.rounds, keep=self.keep
        )
        run(draft, [step], Origin(hit=False), Aim(targets=self.targets))


def healing(targets: tuple[int, ...], amount: str, by: int | None) -> Heal | GiveTempHp:
    """Healing or, for an amount such as `5 temp`, temporary HP."""
    pool, is_temporary = _TEMPORARY.subn(" ", amount)
    if is_temporary:
        return GiveTempHp(targets=targets, amount=pool.strip())
    return Heal(targets=targets, amount=amount, by=by)


@dataclass(frozen=True)
class TakeOtherPool(Command):
    """The receiver swaps its temporary HP for the pool that it did not keep."""

    offer: int

    def acts_for(self, encounter: Encounter) -> Agents:
        return tuple(c.id for c in encounter.creatures if c.offer and c.offer.id == self.offer)

    def apply(self, draft: EncounterDraft) -> None:
        for creature in draft.creatures.values():
            if creature.offer and creature.offer.id == self.offer:
                swapped = replace(creature, temp=creature.offer.pool, offer=None)
                draft.emit(PoolSwapped(draft.put(swapped)))
                return
        raise Refusal("That choice has passed: the pool was taken, used or replaced since.")


@dataclass(frozen=True)
class LevelUp(Command):
    """Gain a level. `gain` replaces the character's health per level."""

    targets: tuple[int, ...]
    gain: int | None = None

    def acts_for(self, encounter: Encounter) -> Agents:
        return self.targets

    def apply(self, draft: EncounterDraft) -> None:
        for target in draft.living(self.targets):
            stats = draft.in_own_form(target.id).stats
            per_level = stats.health_per_level if self.gain is None else self.gain
            if per_level is None:
                raise Refusal("{} has no health per level on record. Give it as `gain`.", target)
            gain = max(
                limits.within("The HP that a level adds", per_level, 0, limits.MODIFIER)
                + stats.fortitude,
                1,
            )
            grown = at_next_level(stats, gain, draft.book)
            creature = raise_hp(draft, replace(target, stats=grown, excess_wounds=0), limits.HP)
            draft.emit(
                LevelledUp(creature, gain, only_hit_die(grown), left_to_change(stats, grown))
            )


@dataclass(frozen=True)
class Rest(Command):
    """A long rest or a short one. A short rest heals nothing by itself."""

    targets: tuple[int, ...]
    short: bool = False

    def acts_for(self, encounter: Encounter) -> Agents:
        return self.targets

    def apply(self, draft: EncounterDraft) -> None:
        if not self.targets:
            raise Refusal("You have no living creature to rest.")
        fills = [each for each in get_args(Fills) if each != "long_rest" or not self.short]
        for target in draft.living(self.targets):
            if target.form:
                draft.emit(leave_form(draft, target))
            rested = draft[target.id]
            age(draft, [target.id], partial(after_rest, short=self.short), even_suspended=True)
            for moment in RESTS[: 1 if self.short else None]:
                happen(draft, moment, rested)
            fresh = after_short_rest(refilled(draft[target.id], fills))
            fresh = draft.put(replace(fresh, short_rested=self.short))
            if not self.short:
                temp = fresh.temp if fresh.temp and fresh.temp.until else None
                fresh = replace(fresh, temp=temp, offer=None, excess_wounds=0)
                fresh = raise_hp(draft, fresh, fresh.max_hp)
            daily = (each.name for each in resources(fresh) if each.limit.needs_rest)
            regained = tuple(name for name in daily if left(fresh, name) > left(rested, name))
            draft.emit(Rested(fresh, fresh.hp - rested.hp, self.short, regained))
        # What an effect does as it ends is over long before the rest is.
        apply_consequences(draft, skipping="ends")


def hit_dice(creature: Creature) -> list[Resource]:
    """Those that it has left."""
    return [each for each in resources(creature) if each.hit_die and left(creature, each.name)]


@dataclass(frozen=True)
class SpendHitDie(Command):
    """After a short rest, heal by a hit die and Fortitude. `had` keeps a double tap to one die."""

    by: int
    sides: int
    had: int | None = None

    def acts_for(self, encounter: Encounter) -> Agents:
        return (self.by,)

    def apply(self, draft: EncounterDraft) -> None:
        [creature] = draft.living([self.by])
        if not creature.short_rested:
            raise Refusal("{} can spend hit dice only after a short rest.", creature)
        dice = next((each for each in hit_dice(creature) if each.hit_die == self.sides), None)
        if dice is None:
            raise Refusal(f"{{}} has no d{self.sides} hit dice left.", creature)
        if self.had not in (None, left(creature, dice.name)):
            raise Refusal("That hit die has been spent already.")
        if creature.hp == creature.max_hp:
            raise Refusal("{} is unhurt, and needs no hit die.", creature)
        amount = parse_amount(
            f"1d{self.sides}{creature.stats.fortitude:+}".removesuffix("+0"), draft.book
        )
        heal(
            draft, draft.put(paid(creature, [(dice.name, 1)])), roll_plain(amount, draft.dice), None
        )
        draft.emit(HitDieSpent(draft[self.by], dice))


@dataclass(frozen=True)
class ChangeResource(Command):
    """Restore some of a resource by hand or, with a negative `change`, spend some."""

    targets: tuple[int, ...]
    name: str
    change: int

    def acts_for(self, encounter: Encounter) -> Agents:
        return self.targets

    def apply(self, draft: EncounterDraft) -> None:
        for creature in draft.living(self.targets):
            known = [*(each.name for each in resources(creature)), REACTION]
            found = resource(creature, match_name(self.name, known, "resource"))
            assert found is not None
            had, size = left(creature, found.name), found.limit.size
            if not self.change or not 0 <= had + self.change <= size:
                raise Refusal(f"{{}} has {had} of {size} {{}} left.", creature, found.name)
            changed = with_left(creature, found, had + self.change)
            draft.emit(ResourceChanged(draft.put(changed), found, self.change))
