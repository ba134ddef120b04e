"""A roll that the GM has asked for (rulebook section 19)."""

from typing import Literal

from pydantic import Field

from rules.abilities import Ability, Skill
from rules.amounts.dice import Roll
from rules.model.aim import RollOptions
from rules.model.creature import Creature
from rules.model.fields import Score
from rules.model.steps import Effect
from rules.record import record


@record
class WantedRoll:
    """A check, a plain save, or the steps of a trap, whose first save it then names."""

    test: Literal["save", "check"]
    ability: Ability | None = None
    skills: tuple[Skill, ...] = ()  # Each creature takes its best.
    dc: Score | None = None
    edge: Literal["advantage", "disadvantage"] | None = None
    steps: tuple[Effect, ...] = ()
    magical: bool = False
    area: Score = 0  # In feet.

    def is_open_to(self, creature: Creature) -> bool:
        """One that is down notices nothing, but a trap still reaches it."""
        return creature.up or (creature.down and self.test == "save")

    def call(self, thrown: int | None) -> RollOptions:
        up, down = self.edge == "advantage", self.edge == "disadvantage"
        return RollOptions(thrown=thrown, advantage=int(up), disadvantage=int(down))


@record
class RollResult:
    """How one creature's roll went. It has neither value while a choice comes before its save."""

    total: int | None = None
    success: bool | None = None
    at_table: bool = False


@record
class AskedRoll:
    """What is wanted, of whom, and the results so far."""

    id: int
    wanted: WantedRoll
    targets: tuple[int, ...]
    rolls: tuple[Roll, ...] = ()  # A trap's damage, which all its targets share.
    results: dict[int, RollResult] = Field(default_factory=dict)
