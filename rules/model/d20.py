"""A d20 roll, and the reasons for its advantage or disadvantage."""

from dataclasses import dataclass
from typing import Literal

from rules.amounts.dice import Roll, total_of
from rules.model.creature import Creature

Edge = Literal["advantage", "disadvantage"]


@dataclass(frozen=True)
class Reason:
    """One source of advantage or disadvantage: a creature's condition, or the caller's word."""

    edge: Edge
    cause: str
    whose: Creature | None = None
    trait: bool = False  # It is as secret as the creature's actions.


def net_edge(reasons: tuple[Reason, ...]) -> Edge | None:
    """Some of each cancel, however many there are."""
    edges = {reason.edge for reason in reasons}
    return edges.pop() if len(edges) == 1 else None


@dataclass(frozen=True)
class Added:
    """What a modifier added to a d20."""

    name: str
    roll: Roll
    whose: Creature
    trait: bool


@dataclass(frozen=True)
class D20:
    """The faces seen, and the one that counts."""

    faces: tuple[int, ...]
    natural: int
    bonus: int
    reasons: tuple[Reason, ...]
    at_table: bool
    bonus_dice: Roll = ()
    added: tuple[Added, ...] = ()
    unrecorded: bool = False  # Its bonus is 0 because the creature has none on record.
    rerolled: bool = False  # One of its faces took the place of a 1.

    @property
    def total(self) -> int:
        added = sum(total_of(each.roll) for each in self.added)
        return self.natural + self.bonus + total_of(self.bonus_dice) + added
