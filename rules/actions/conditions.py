"""Adding and removing conditions."""

from dataclasses import dataclass

from rules.engine import Action
from rules.fight import Fight
from rules.mechanics.conditions import (
    held_in_place_by,
    immune_to,
    inflict,
    keep_conditions,
    require_room_for_condition,
)
from rules.mechanics.effects import condition_names
from rules.model.clock import NextTurn
from rules.model.creature import Application
from rules.names import fold
from rules.refusal import Refusal


@dataclass(frozen=True, kw_only=True)
class AddCondition(Action):
    """Apply a condition, for good or for a while."""

    role = "player"
    targets: tuple[int, ...]
    name: str
    source: int | None = None
    rounds: int | None = None
    until: NextTurn | None = None
    knowingly: bool = True  # A secret immunity is found out at the table, and not in a refusal.

    def carry_out(self, fight: Fight) -> None:
        if self.rounds is not None and self.until:
            raise Refusal("Give `rounds` or `until`, not both.")
        targets = fight.living(self.targets)
        if self.knowingly and all(immune_to(target, self.name, fight.book) for target in targets):
            raise Refusal("{} cannot be {}: immune.", targets, self.name)
        until = self.until if self.rounds is None else fight.clock(self.rounds)
        for target in targets:
            require_room_for_condition(target)
            inflict(fight, target, Application(name=self.name, source=self.source, until=until))


@dataclass(frozen=True)
class RemoveCondition(Action):
    """End every application of a condition."""

    role = "player"
    targets: tuple[int, ...]
    name: str

    def carry_out(self, fight: Fight) -> None:
        targets = fight.living(self.targets)
        affected = [t for t in targets if any(self._fate(each) is None for each in t.conditions)]
        for target in targets:
            names = condition_names(target)
            if holder := held_in_place_by(names, self.name, fight.book):
                raise Refusal("{} stays {} for as long as it is {}.", target, self.name, holder)
            if target not in affected and self.name in names:
                raise Refusal("{} is down at 0 HP. Healing wakes it.", target)
        if not affected:
            held = sorted({name for target in targets for name in condition_names(target)})
            raise Refusal("{}: not {}. Conditions now: {}.", targets, self.name, held or "none")
        for target in affected:
            keep_conditions(fight, target, self._fate, removed=True)

    def _fate(self, application: Application) -> Application | None:
        return None if fold(application.name) == fold(self.name) else application
