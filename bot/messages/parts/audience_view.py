"""One audience's view of one encounter. Every builder asks it before naming or numbering."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from bot.messages.parts.text import escape, in_plural, in_runs, listing
from rules.audience import Audience, band
from rules.mechanics.forecast import Outlook
from rules.model.blow import Blow
from rules.model.creature import Creature
from rules.model.encounter import Encounter
from rules.model.rulebook import Rulebook
from rules.names import plural, split_number

UNSEEN = "something unseen"


@dataclass
class AudienceView:
    """Gives names and numbers as an audience may see them, and records what it gave or withheld."""

    encounter: Encounter
    audience: Audience
    book: Rulebook
    encounter_id: int
    gm: int | None = None  # Who is called for a creature with no owner.
    withheld: set[int | None] = field(default_factory=set)  # Whose secrets. None is the GM.
    named: dict[int, Creature] = field(default_factory=dict)

    def sees(self, creature: Creature) -> bool:
        return self.audience.sees(creature) or self._withhold(creature.owner)

    def knows(self, creature: Creature) -> bool:
        return self.audience.knows(creature) or self._withhold(creature.owner)

    def knows_actions(self, creature: Creature) -> bool:
        return self.audience.knows_actions(creature) or self._withhold(creature.owner)

    def controls(self, creature: Creature) -> bool:
        controlled = self.audience.controls(creature) and self.audience.sees(creature)
        return controlled or self._withhold(creature.owner)

    def reads_notes(self) -> bool:
        return self.audience.gm or self._withhold(None)

    def _withhold(self, owner: int | None) -> Literal[False]:
        self.withheld.add(owner)
        return False

    @cached_property
    def outlook(self) -> Outlook:
        return Outlook(self.encounter, self.book)

    @cached_property
    def held_bodies(self) -> list[Creature]:
        return [creature for creature in self.encounter.creatures if creature.paused]

    @cached_property
    def blows_for(self) -> dict[int, list[Blow]]:
        """The blows that wait, by the creature that is asked."""
        blows: dict[int, list[Blow]] = {}
        for blow in self.encounter.waiting:
            blows.setdefault(blow.asked, []).append(blow)
        return blows

    @cached_property
    def asked_in_sight(self) -> list[int]:
        """The creature that each waiting blow asks, unless it is hidden."""
        asked = (self.encounter.find(blow.asked) for blow in self.encounter.waiting)
        return [each.id for each in asked if each and not each.hidden]

    def name(self, creature: Creature, *, opening: bool = False) -> str:
        if not self.sees(creature):
            return UNSEEN.capitalize() if opening else UNSEEN
        return f"**{self.plain_name(creature)}**"

    def plain_name(self, creature: Creature) -> str:
        """The name of a creature that the audience is known to see."""
        self.named[creature.id] = creature
        return escape(creature.name)

    def group_name(self, creature: Creature) -> str:
        """`Goblins`, for the copies that this creature is one of."""
        self.named[creature.id] = creature
        return escape(plural(split_number(creature.name)[0]))

    def name_of(self, creature_id: int | None) -> str:
        creature = self.encounter.find(creature_id)
        return self.name(creature) if creature else "one who has left"

    def health(self, creature: Creature) -> str:
        """`12/18 HP, 5 temp`, or only a band if its numbers are secret."""
        if creature.dead:
            return "dead"
        if not self.knows(creature):
            return "down" if creature.down else band(creature.hp, creature.max_hp)
        temp = f", {creature.temp_hp:,} temp" if creature.temp else ""
        return f"{creature.hp:,}/{creature.max_hp:,} HP{temp}"

    def decides_for(self, creature: Creature) -> int | None:
        """The member to ping when a creature must choose."""
        return creature.owner or self.gm

    def names(self, creatures: list[Creature], most: int = 6) -> str:
        return listing(in_runs([self.name(creature) for creature in creatures]), most=most)

    def whose(self, slot: list[Creature]) -> str:
        """`Aria's`, or `the Goblins'`."""
        if len(slot) == 1:
            return f"{self.plain_name(slot[0])}'s"
        group = "heroes" if any(each.own_place for each in slot) else self.group_name(slot[0])
        return f"the {group}'" if group.endswith("s") else f"the {group}'s"

    def sentence(self, creatures: list[Creature], clause: str) -> str:
        """Their names, and a clause whose verb is made to agree with them."""
        return f"{self.names(creatures)} {clause if len(creatures) == 1 else in_plural(clause)}"
