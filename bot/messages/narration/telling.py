"""The register of how each event is told."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property, singledispatch

from bot.messages.line import Line
from bot.messages.message import Row, Urgency
from bot.messages.voice import Voice
from rules.events import Event, Tested
from rules.model.amount import Roll
from rules.model.blow import Blow
from rules.model.creature import Creature


@dataclass
class Teller(Voice):
    """A voice that is telling one action, and so knows what else the action holds."""

    effects: list[Blow] = field(default_factory=list)  # The blows that may share a roll.
    saves: dict[int, Tested] = field(default_factory=dict)  # Told with the damage that they halve.
    blows_waiting: int = 0
    falls: int = 0
    attack_told: bool = False
    countdown_follows: bool = False

    def sharing(self, blow: Blow) -> list[Blow]:
        """The blows of one roll on several targets, if this is one of them."""
        alike = self._by_roll.get((blow.strike, blow.roll), [])
        shared = not blow.attack and any(other.target != blow.target for other in alike)
        return alike if shared else []

    @cached_property
    def _by_roll(self) -> dict[tuple[int | None, Roll], list[Blow]]:
        found = defaultdict(list)
        for blow in self.effects:
            found[blow.strike, blow.roll].append(blow)
        return found

    def about(
        self, icon: str, creature: Creature, text: str, plural: str | None = None, *buttons: Row
    ) -> Line:
        """A line with the creature as its subject."""
        return Line(icon, text, (self.name(creature),), plural, buttons=buttons)

    def announce(
        self,
        icon: str,
        creature: Creature,
        text: str,
        plural: str | None = None,
        *buttons: Row,
        urgency: Urgency = Urgency.NEWS,
    ) -> Line:
        """A line that must reach the channel, and the creature's owner."""
        subjects = (self.name(creature),)
        return Line(icon, text, subjects, plural, creature.owner, buttons, urgency)

    def now(self, creature: Creature) -> Creature:
        """The creature as the whole action left it."""
        return self.encounter.find(creature.id) or creature


@singledispatch
def tell(event: Event, teller: Teller) -> list[Line]:
    """The lines for an event. The modules beside this one register each kind."""
    raise NotImplementedError(type(event).__name__)
