"""Fire and water."""

from dataclasses import dataclass, replace
from typing import Literal

from rules.engine import Action
from rules.events import HazardAdded, HazardRemoved, Unaffected
from rules.fight import Fight
from rules.mechanics.effects import can_burn
from rules.mechanics.rolls import require_positive, require_rollable
from rules.model.creature import Creature, Hazard, HazardName
from rules.reading.amounts import read_amount
from rules.refusal import Refusal


@dataclass(frozen=True)
class AddHazard(Action):
    """Set creatures alight, or put them under water."""

    role = "player"
    targets: tuple[int, ...]
    hazard: Hazard
    knowingly: bool = True  # A secret immunity is found out at the table, and not in a refusal.

    def carry_out(self, fight: Fight) -> None:
        if self.hazard.damage is not None:
            amount = read_amount(self.hazard.damage, fight.book)
            require_positive(amount, fight.dice, opposite="/heal")
            require_rollable(amount)
        targets = fight.living(self.targets)
        if self.knowingly and all(self._proof(fight, target) for target in targets):
            raise Refusal("{} cannot burn: submerged, or immune to fire.", targets)
        if all(target.hazard == self.hazard for target in targets):
            raise Refusal("{}: {} already.", targets, self.hazard.name)
        for target in targets:
            if why := self._proof(fight, target):
                fight.tell(Unaffected(target, self.hazard.name, why))
            else:
                doused = self.hazard.name == "submerged" and target.is_in("burning")
                fight.tell(HazardAdded(fight.put(replace(target, hazard=self.hazard)), doused))

    def _proof(self, fight: Fight, target: Creature) -> Literal["immune", "submerged"] | None:
        if self.hazard.name != "burning":
            return None
        if target.is_in("submerged"):
            return "submerged"
        return None if can_burn(target, fight.book) else "immune"


@dataclass(frozen=True)
class RemoveHazard(Action):
    """Put a fire out, or get creatures out of the water."""

    role = "player"
    targets: tuple[int, ...]
    name: HazardName
    by: int | None = None

    def carry_out(self, fight: Fight) -> None:
        targets = fight.living(self.targets)
        affected = [target for target in targets if target.is_in(self.name)]
        if not affected:
            nobody = "{} is not" if len(targets) == 1 else "None of {} is"
            raise Refusal(nobody + " {} now.", targets, self.name)
        for target in affected:
            by = None if self.by == target.id else fight.find(self.by)
            fight.tell(HazardRemoved(fight.put(replace(target, hazard=None)), self.name, by))
