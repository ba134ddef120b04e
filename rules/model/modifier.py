"""Changes to numbers (rulebook section 13). Conditions, labels and traits all hold these."""

from collections.abc import Hashable, Set
from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field

from rules.amounts.amount import Amount
from rules.amounts.formula import Throw
from rules.amounts.parts import Quality
from rules.model.fields import Name
from rules.record import record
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
    "healing_dice",  # Of the healing that it is given.
    "dr",
    "max_hp",
    # Each of these sets a number, and adds nothing:
    "least_ac",
    "critical_from",  # The lowest face of the d20 that is a critical hit.
    "least_face",  # Of a weapon's dice.
    "reroll_up_to",  # A weapon's die that shows this or less is thrown once more.
    "mastery",  # Of the weapon that its tag names or, with no tag, of all.
    "ward",  # The DC of the save that an attacker must make first. Its tag is the ability.
    # These can only be barred:
    "actions",
    "reactions",
    "spells",
    "concentration",
    "healing",
    "reach",  # With none, nothing that another creature does reaches it.
    "effect",  # The condition or action that its tag names. It is immune, or barred its benefit.
]
Grant = Literal[
    "advantage",
    "disadvantage",
    "failure",
    "critical",
    "evasion",
    "reroll",  # A d20 that shows 1 is thrown once more.
    "highest",
    "resistant",
    "vulnerable",
    "immune",
    "barred",
    "mastery",
]
ALL_DAMAGE = "all"
PLAIN_NUMBERS: tuple[Changes, ...] = ("ac", "dr", "max_hp")
THRESHOLDS: tuple[Changes, ...] = ("least_ac", "critical_from", "least_face", "reroll_up_to")
# A modifier is rolled with every d20 or blow, so it must be quick to roll.
_MOST_DICE = 20
_LONGEST = 60


@record
class Modifier:
    """It either adds an amount, such as `1d4`, `-2` or `1d6 fire`, or grants something.

    It counts when all the tags in `only` hold, and the creature has none of `except_while`.

    An attack's tags are `close` or `long`, `weapon` or `spell`, its weapon's properties, `ally`
    with an ally beside the target, `hurt` if the target is, and `own turn`. An attack on the
    creature is also `mine` if the effect's source makes it, and `others` if not. A save's tags are
    its ability, `magic`, `damage`, `concentration`, `death`, and each condition and damage type
    that it is against. A check's are its ability and the sense that it needs. A defense has one
    tag: its damage type, or `all`. Immunity to an action has `mine` after the action's name if it
    holds only against the effect's source.
    """

    on: Changes
    add: Amount | None = None
    grants: Grant | None = None
    only: Annotated[tuple[Name, ...], Field(max_length=4)] = ()
    unless: tuple[Quality, ...] = ()  # What gets past a defense.
    except_while: Annotated[tuple[Name, ...], Field(max_length=4)] = ()  # Conditions.

    def __post_init__(self) -> None:
        if (self.add is None) == (self.grants is None):
            raise ValueError("a modifier either adds or grants")
        if self.on in PLAIN_NUMBERS + THRESHOLDS:
            int(self.add or "")
        if self.add and _is_heavy(self.add):
            raise Refusal(
                f"A modifier adds a number or at most {_MOST_DICE} plain dice, in "
                f"{_LONGEST} characters, and not {{}}.",
                self.add,
            )

    @property
    def number(self) -> int:
        """What it adds to armor class, DR or maximum HP, or the number that it sets."""
        return int(self.add or 0)

    @property
    def harms(self) -> bool:
        """Whether the creature that has it could be the worse for it."""
        if self.on in ("attacked", "checked_by_source", "damage_from_source"):
            return not self.add.only_subtracts if self.add else self.grants != "disadvantage"
        worse = self.grants in ("disadvantage", "failure", "vulnerable", "barred")
        return self.add.subtracts if self.add else worse

    @cached_property
    def changes(self) -> Hashable:
        """The number that it changes, and in which direction. Of one name, these do not stack."""
        return self.on, self.only, self.grants, self.unless, self.harms

    @cached_property
    def strength(self) -> float:
        mean = abs(self.add.mean) if self.add else 0
        return -mean if self.on == "critical_from" else mean

    def holds_for(self, tags: Set[str]) -> bool:
        return not self.only or tags >= set(self.only)


def _is_heavy(amount: Amount) -> bool:
    throws = [each for each in amount.throws if isinstance(each, Throw)]
    endless = any(step.operator in ("rr", "e") for each in throws for step in each.operations)
    return endless or len(amount) > _LONGEST or sum(each.count for each in throws) > _MOST_DICE
