"""Damage, healing, temporary HP, rests and levels."""

from dataclasses import dataclass, replace
from typing import Literal

from rules import limits
from rules.engine import Action
from rules.events import Healed, LevelledUp, PoolSwapped, Rested, TempHpGiven
from rules.fight import Fight
from rules.mechanics.effects import require_free_to_harm
from rules.mechanics.health import raise_hp
from rules.mechanics.landing import open_strike
from rules.mechanics.rolls import require_positive, roll_damage, roll_plain
from rules.mechanics.waiting import deliver
from rules.model.amount import Amount, total_of
from rules.model.blow import Blow
from rules.model.creature import Creature, Offer, Pool
from rules.model.encounter import Encounter
from rules.model.stats import Ability
from rules.reading.stats import restated
from rules.refusal import Refusal


@dataclass(frozen=True, kw_only=True)
class Damage(Action):
    """One roll of damage for any number of targets."""

    role = "player"
    targets: tuple[int, ...]
    amount: Amount
    by: int | None = None
    half: tuple[int, ...] = ()
    critical: bool = False
    hit: bool = True
    same_action: bool = False
    enablers: int = 1
    dc: int | None = None
    save: Ability | None = None
    area: int = 0

    def agents(self, encounter: Encounter) -> tuple[int | None, ...]:
        return (self.by,)

    def carry_out(self, fight: Fight) -> None:
        self._check(fight)
        roll = roll_damage(
            self.amount, fight.ruleset, fight.dice, critical=self.critical, enablers=self.enablers
        )
        strike = None  # Ongoing damage must not come between the hits of an action.
        if self.hit or self.same_action:
            strike = open_strike(fight, self.by, same_action=self.same_action)
        for target in self.targets:
            blow = Blow(
                id=fight.new_id(),
                target=target,
                roll=roll,
                by=self.by,
                strike=strike,
                hit=self.hit,
                half=target in self.half,
                save=None if target in self.half else self.save,
                dc=self.dc,
                area=self.area,
            )
            deliver(fight, blow)

    def _check(self, fight: Fight) -> None:
        require_positive(self.amount, fight.dice, opposite="/heal")
        limits.within("`enablers`", self.enablers, 0, limits.MODIFIER)
        limits.within("`area`", self.area, 0, limits.MODIFIER)
        limits.within("`dc`", self.dc or 0, 0, limits.MODIFIER)
        if self.dc is None and (self.save or self.area):
            raise Refusal("`save` and `area` need the effect's `dc`.")
        if strays := [fight[each] for each in self.half if each not in self.targets]:
            raise Refusal("`half` names {}, but `target` does not.", strays)
        for target in fight.living(self.targets):
            if self.by is not None:
                require_free_to_harm(fight[self.by], target, fight.book)


@dataclass(frozen=True, kw_only=True)
class Heal(Action):
    """One roll of healing for any number of targets."""

    role = "player"
    targets: tuple[int, ...]
    amount: Amount
    by: int | None = None

    def carry_out(self, fight: Fight) -> None:
        require_positive(self.amount, fight.dice, opposite="/damage")
        roll = roll_plain(self.amount, fight.dice)
        by = fight.find(self.by)
        for target in fight.living(self.targets):
            gained = min(max(total_of(roll), 0), target.stats.max_hp - target.hp)
            healed = raise_hp(fight, target, target.hp + gained, by) if gained else target
            fight.tell(Healed(healed, roll, gained, by))


@dataclass(frozen=True, kw_only=True)
class GiveTempHp(Action):
    """Temporary HP. Unless `keep` says which, the higher pool stands and the other is on offer."""

    role = "player"
    targets: tuple[int, ...]
    amount: Amount
    rounds: int | None = None
    keep: Literal["old", "new"] | None = None

    def agents(self, encounter: Encounter) -> tuple[int | None, ...]:
        # The choice between two pools is the receiver's.
        choosing = (c.id for c in encounter.creatures if c.id in self.targets and c.temp)
        return tuple(choosing) if self.keep else ()

    def carry_out(self, fight: Fight) -> None:
        require_positive(self.amount, fight.dice, opposite="/damage")
        roll = roll_plain(self.amount, fight.dice)
        halved = fight.ruleset.halve_temp_hp
        amount = limits.within("Temporary HP", max(total_of(roll), 0), 0, limits.HP)
        amount //= 2 if halved else 1
        clock = None if self.rounds is None else fight.clock(self.rounds)
        new = Pool(amount=amount, clock=clock) if amount else None
        for target in fight.living(self.targets):
            chosen = fight.put(self._choose(fight, target, new))
            fight.tell(TempHpGiven(chosen, roll, new, target.temp, halved))

    def _choose(self, fight: Fight, target: Creature, new: Pool | None) -> Creature:
        old = target.temp
        if old is None or self.keep == "new":
            return replace(target, temp=new, offer=None)
        if new is None or new == old or self.keep == "old":
            return replace(target, offer=None)
        kept, other = (new, old) if new.amount > old.amount else (old, new)
        return replace(target, temp=kept, offer=Offer(id=fight.new_id(), pool=other))


@dataclass(frozen=True)
class TakeOtherPool(Action):
    """The receiver takes the pool that did not stand."""

    role = "player"
    offer: int

    def agents(self, encounter: Encounter) -> tuple[int | None, ...]:
        return tuple(c.id for c in encounter.creatures if c.offer and c.offer.id == self.offer)

    def carry_out(self, fight: Fight) -> None:
        for creature in fight.creatures.values():
            if creature.offer and creature.offer.id == self.offer:
                swapped = replace(creature, temp=creature.offer.pool, offer=None)
                fight.tell(PoolSwapped(fight.put(swapped)))
                return
        raise Refusal("That choice has passed: the pool was taken, used or replaced since.")


@dataclass(frozen=True)
class Rest(Action):
    """A long rest."""

    role = "player"
    targets: tuple[int, ...]

    def agents(self, encounter: Encounter) -> tuple[int | None, ...]:
        return self.targets

    def carry_out(self, fight: Fight) -> None:
        for target in fight.living(self.targets):
            temp = target.temp if target.temp and target.temp.clock else None
            rested = raise_hp(fight, replace(target, temp=temp, offer=None), target.stats.max_hp)
            fight.tell(Rested(rested, rested.hp - target.hp))


@dataclass(frozen=True)
class LevelUp(Action):
    """A level. `gain` stands in for the character's health per level."""

    role = "player"
    targets: tuple[int, ...]
    gain: int | None = None

    def agents(self, encounter: Encounter) -> tuple[int | None, ...]:
        return self.targets

    def carry_out(self, fight: Fight) -> None:
        for target in fight.living(self.targets):
            stats = target.stats
            per_level = stats.health_per_level if self.gain is None else self.gain
            if per_level is None:
                raise Refusal("{} has no health per level on record. Give it as `gain`.", target)
            gain = max(limits.within("`gain`", per_level, 0, limits.MODIFIER) + stats.fortitude, 1)
            stats = restated(stats, max_hp=stats.max_hp + gain, level=stats.level + 1)
            fight.tell(
                LevelledUp(raise_hp(fight, replace(target, stats=stats), stats.max_hp), gain)
            )
