"""What has been picked so far on the way to a stored action, as it is kept in a button's id."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.messages.tap import text_key
from rules.model.creature import Creature
from rules.model.fields import Range
from rules.model.stored_action import StoredAction


def key_of(action: StoredAction) -> int:
    return text_key(action.name)


@dataclass(frozen=True)
class Pick:
    """Who acts, with which action, and how."""

    creature: int
    together: bool = False  # Its copies act with it.
    action: int | None = None  # None stands for the attacks that are left.
    alternative: int | None = None
    advantage: int = 0
    disadvantage: int = 0
    range: Range | None = None
    anyway: bool = False  # Even if it is spent.
    roll: int | None = None
    others: tuple[int, ...] = ()  # Who acts with it, if that is not simply its copies.

    @classmethod
    def of(cls, users: Sequence[Creature]) -> "Pick":
        return cls(users[0].id, len(users) > 1)

    @property
    def subject(self) -> "Pick":
        """Who acts, with nothing else picked."""
        return Pick(self.creature, self.together)


NOBODY = Pick(0)  # A GM's panel that is for no one creature.
