"""Changes to numbers (rulebook section 13). Conditions, labels and traits all hold these."""

import re
from collections.abc import Set
from typing import Annotated, Literal

from pydantic import Field

from rules.model.fields import AmountText, Name, Quality
from rules.model.record import record
from rules.refusal import Refusal

Changes = Literal[
    "attack",
    "attacked",
    "save",
    "check",
    "checked_by_source",  # The checks that the condition's source makes against the creature.
    "ac",
    "damage",  # Of the creature's attacks.
    "damage_from_source",  # Of the attacks that the condition's source makes on the creature.
    "damage_taken",
    "dr",
    "max_hp",
]
Grant = Literal[
    "advantage",
    "disadvantage",
    "failure",
    "critical",
    "evasion",
    "resistant",
    "vulnerable",
    "immune",
]
PLAIN_NUMBERS: tuple[Changes, ...] = ("ac", "dr", "max_hp")
# A modifier is rolled with every d20 or blow, so it must be quick to roll.
_HEAVY = re.compile(r".{61}|\d(?:rr|e|!)", re.IGNORECASE)
_DICE = re.compile(r"(\d*)d[\d%]", re.IGNORECASE)
_SUBTRACTS = re.compile(r"-(?![a-z]{2})|minus", re.IGNORECASE)  # Not the hyphen of a word.
_ONLY_SUBTRACTS = re.compile(r"-\s*\d*d?\d+", re.IGNORECASE)
_MOST_DICE = 20


@record
class Modifier:
    """It either adds an amount, such as `1d4`, `-2` or `1d6 fire`, or grants something.

    It counts when all the tags in `only` hold. An attack's tags are `close` or `long`, `weapon` or
    `spell`, `ally` with an ally beside the target, and `own turn`. A save's are its ability,
    `magic`, `damage`, `concentration`, and each condition that it is against. A check's are its
    ability and the sense that it needs. A defense has one tag: its damage type, or `all`.
    """

    on: Changes
    add: AmountText | None = None
    grants: Grant | None = None
    only: Annotated[tuple[Name, ...], Field(max_length=4)] = ()
    unless: tuple[Quality, ...] = ()  # What gets past a defense.

    def __post_init__(self) -> None:
        if (self.add is None) == (self.grants is None):
            raise ValueError("a modifier either adds or grants")
        if self.on in PLAIN_NUMBERS:
            int(self.add or "")
        if self.add and _is_heavy(self.add):
            raise Refusal("A modifier adds a few plain dice or a number, and not {}.", self.add)

    @property
    def number(self) -> int:
        """What it adds to armor class, DR or maximum HP."""
        return int(self.add or 0)

    @property
    def harms(self) -> bool:
        """Whether the creature that has it could be the worse for it."""
        add = self.add or ""
        if self.on in ("attacked", "checked_by_source", "damage_from_source"):
            return self.grants != "disadvantage" and not _ONLY_SUBTRACTS.fullmatch(add)
        lowers = _SUBTRACTS.search(add) is not None
        return lowers or self.grants in ("disadvantage", "failure", "vulnerable")

    def holds_for(self, tags: Set[str]) -> bool:
        return not self.only or tags >= set(self.only)


def _is_heavy(amount: str) -> bool:
    dice = sum(int(count or 1) for count in _DICE.findall(amount))
    return dice > _MOST_DICE or _HEAVY.search(amount) is not None
