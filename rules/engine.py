"""The one door into the rules: an encounter and an action give a new encounter and events."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar, Literal

from rules.book import Book
from rules.dice import Dice
from rules.events import Event
from rules.fight import Fight
from rules.mechanics.consequences import settle
from rules.model.encounter import Encounter

Role = Literal["anyone", "player", "gm"]


class Action(ABC):
    """Something that a member or the timer does."""

    role: ClassVar[Role] = "gm"

    def agents(self, encounter: Encounter) -> tuple[int | None, ...]:
        """The creatures that it acts for, which a player must own."""
        return ()

    @abstractmethod
    def carry_out(self, fight: Fight) -> None:
        """Change the fight, or raise a refusal."""


@dataclass(frozen=True)
class Outcome:
    """What an action led to."""

    encounter: Encounter
    events: tuple[Event, ...]


def apply(encounter: Encounter, action: Action, dice: Dice, book: Book) -> Outcome:
    """Carry out an action in full, or raise a refusal and change nothing."""
    fight = Fight(encounter, dice, book)
    action.carry_out(fight)
    settle(fight)
    return Outcome(fight.closed(), tuple(fight.events))
