"""What actions spend (rulebook section 14). Every limited use is a resource."""

from typing import Annotated, Literal

from pydantic import Field

from rules import limits
from rules.model.fields import Bonus, Name, Prose, Score
from rules.record import record

# `turn` is anyone's turn. `recharge` is a die thrown as the creature's own turn begins.
Fills = Literal["turn", "own_turn", "round", "recharge", "short_rest", "long_rest"]
Edition = Literal[2014, 2024]
Uses = Annotated[int, Field(ge=1, le=limits.USES)]

# Every creature has these. A supply of the same name gives another size.
REACTION = "reaction"
LEGENDARY = "legendary actions"
LAIR = "lair action"
COUNTER_USES = "counters"
USUAL_LEGENDARY_ACTIONS = 3


@record
class Limit:
    """How many uses there are, and when they come back."""

    size: Uses = 1
    fills: Fills
    recharge: Annotated[int, Field(ge=1, le=6)] = 6  # The lowest face that recharges it.
    short_rest: Score = 0  # How many a short rest gives back, of uses that a long one fills.

    @property
    def needs_rest(self) -> bool:
        """Whether only a rest gives the uses back."""
        return self.fills in ("short_rest", "long_rest")


@record
class Resource:
    """Uses under a name. Slots are called `level 3` or `pact slots`, and hit dice `d8 hit dice`."""

    name: str
    limit: Limit
    slot_level: Annotated[int, Field(ge=1, le=limits.SPELL_LEVEL)] | None = None
    hit_die: Annotated[int, Field(ge=1, le=100)] | None = None


@record
class Cost:
    """Uses of a shared resource. Its name is compared folded."""

    resource: Name
    amount: Uses = 1


@record
class Spellcasting:
    """The numbers that a creature's spells are filled in with."""

    dc: Score | None = None
    to_hit: Bonus | None = None
    modifier: Bonus | None = None
    edition: Edition = 2014


@record
class FromRow:
    """The spell or feature that an entry is filled in from, and what a sheet or stat block says.

    A number that is None comes from the creature, and so follows it as it changes.
    """

    name: Name
    level: Score | None = None
    dc: Score | None = None
    to_hit: Bonus | None = None
    modifier: Bonus | None = None
    edition: Edition | None = None
    note: Prose = ""  # Words of its stat block that are not played.
    limits: Annotated[tuple[Limit, ...], Field(max_length=4)] | None = (
        None  # Its uses, or its pool's.
    )
    costs: Annotated[tuple[Cost, ...], Field(max_length=2)] = ()  # Beside the row's own.
    needs_slot: bool = True


@record
class Supply:
    """An entry of an action list that is no action: a pool, slots, hit dice or spellcasting."""

    name: Name
    resources: Annotated[tuple[Resource, ...], Field(max_length=16)] = ()
    spellcasting: Spellcasting | None = None
    row: FromRow | None = None
    imported: bool = False
