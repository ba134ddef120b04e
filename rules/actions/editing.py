"""The GM's changes to a creature."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from rules import limits
from rules.engine import Action
from rules.events import Edited
from rules.fight import Fight
from rules.mechanics.health import announce_fall, at_zero, raise_hp
from rules.mechanics.roster import claim_name, place_at
from rules.model.clock import Place
from rules.model.creature import Creature, Up
from rules.model.stats import Defense, Level, Quality, StatBlock
from rules.names import fold, tidy
from rules.reading.stats import read_stats, restated, with_reduction
from rules.refusal import Refusal

Clearable = Literal["owner", "ac", "at_zero", "saves", "condition_immunities", "notes"]


def _record(fight: Fight, before: list[Creature]) -> None:
    changed = [creature for creature in before if fight[creature.id] != creature]
    if not changed:
        raise Refusal("That changes nothing about {}. `/status` shows what it has.", before)
    for creature in changed:
        fight.tell(Edited(fight[creature.id], creature))


@dataclass(frozen=True, kw_only=True)
class Edit(Action):
    """Change any field. What is None stays as it is."""

    targets: tuple[int, ...]
    stats: Mapping[str, Any] = field(default_factory=dict)
    hp: int | None = None
    initiative: int | None = None
    owner: int | None = None
    hidden: bool | None = None
    revealed: bool | None = None
    clear: Clearable | None = None

    def carry_out(self, fight: Fight) -> None:
        before = [fight[target] for target in self.targets]
        for old in before:
            stats = self._stats(fight, old)
            owner = None if self.clear == "owner" else self.owner or old.owner
            fight.put(
                replace(
                    old,
                    stats=stats,
                    state=Up(hp=min(old.hp, stats.max_hp)) if old.up else old.state,
                    place=self._place(old),
                    owner=owner,
                    saved=old.saved if owner == old.owner else None,
                    hidden=old.hidden if self.hidden is None else self.hidden,
                    revealed=old.revealed if self.revealed is None else self.revealed,
                )
            )
        if self.hp is not None:
            for target in fight.living(self.targets):
                self._set_hp(fight, fight[target.id], self.hp)
        _record(fight, before)

    def _place(self, old: Creature) -> Place:
        # It keeps its rank, so that ties still go by the order of adding.
        return old.place if self.initiative is None else place_at(self.initiative, old.place.rank)

    def _stats(self, fight: Fight, old: Creature) -> StatBlock:
        stats = old.stats
        if self.clear and self.clear != "owner":
            blank = StatBlock(name=stats.name, max_hp=1)
            stats = restated(stats, **{self.clear: getattr(blank, self.clear)})
        stats = read_stats(stats, self.stats, fight.book)
        if fold(stats.name) != fold(old.name):
            claim_name(fight, stats.name)
        if self.hp is None:
            return stats
        most = limits.HP if self.stats.get("max_hp") is None else stats.max_hp
        return replace(stats, max_hp=max(stats.max_hp, limits.within("`hp`", self.hp, 0, most)))

    def _set_hp(self, fight: Fight, creature: Creature, hp: int) -> None:
        if hp:
            raise_hp(fight, creature, hp)
        elif creature.up:
            announce_fall(fight, fight.put(at_zero(fight, creature, "ruled")), None)


@dataclass(frozen=True, kw_only=True)
class SetDefense(Action):
    """Add a level of defense against a type or, with no level, remove them all."""

    targets: tuple[int, ...]
    type: str
    level: Level | None
    unless: tuple[Quality, ...] = ()
    rounds: int | None = None

    def carry_out(self, fight: Fight) -> None:
        before = [fight[target] for target in self.targets]
        clock = None if self.rounds is None else fight.clock(self.rounds)
        for old in before:
            if self.level is None:
                defenses = [each for each in old.stats.defenses if each.type != self.type]
            else:
                new = Defense(type=self.type, level=self.level, unless=self.unless, clock=clock)
                defenses = list(dict.fromkeys([*old.stats.defenses, new]))
            fight.put(replace(old, stats=restated(old.stats, defenses=tuple(defenses))))
        _record(fight, before)


@dataclass(frozen=True)
class SetReduction(Action):
    """Set one source of DR."""

    targets: tuple[int, ...]
    amount: int
    source: str

    def carry_out(self, fight: Fight) -> None:
        before = [fight[target] for target in self.targets]
        for old in before:
            reductions = with_reduction(old.stats, tidy(self.source), self.amount)
            fight.put(replace(old, stats=restated(old.stats, reductions=reductions)))
        _record(fight, before)
