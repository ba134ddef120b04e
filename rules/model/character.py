"""A player's character between fights."""

from dataclasses import replace

from pydantic import NonNegativeInt

from rules.model.creature import Creature
from rules.model.record import record
from rules.model.stats import StatBlock


@record
class Character:
    """A stat block and its wounds. At 0 HP it is dead."""

    stats: StatBlock
    hp: NonNegativeInt
    temp_hp: NonNegativeInt = 0

    @classmethod
    def fresh(cls, stats: StatBlock) -> "Character":
        """At its starting health."""
        return cls(stats=stats, hp=stats.max_hp)

    @classmethod
    def after_fight(cls, creature: Creature) -> "Character":
        """What a creature takes away: nothing with a clock, and 1 HP if it was down."""
        stats = replace(
            creature.stats,
            name=creature.saved.name if creature.saved else creature.name,
            defenses=tuple(each for each in creature.stats.defenses if each.clock is None),
        )
        lasting = creature.temp_hp if creature.temp and creature.temp.clock is None else 0
        return cls(stats=stats, hp=1 if creature.down else creature.hp, temp_hp=lasting)
