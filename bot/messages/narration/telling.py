"""The register of how each event is told."""

from dataclasses import dataclass, field
from functools import singledispatch

from bot.messages.line import Line
from bot.messages.message import Row, Urgency
from bot.messages.voice import Voice
from rules.events import Event, Tested
from rules.model.blow import Blow
from rules.model.creature import Creature


@dataclass
class Teller(Voice):
    """A voice that is telling one action, and so knows what else the action holds."""

    shared_rolls: dict[int, list[Blow]] = field(default_factory=dict)  # By the id of each blow.
    saves: dict[int, Tested] = field(default_factory=dict)  # Told with the damage that they halve.
    blows_waiting: int = 0
    falls: int = 0
    attack_told: bool = False
    countdown_follows: bool = False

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
