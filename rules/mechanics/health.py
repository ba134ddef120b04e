"""The passages between up, down and dead."""

from dataclasses import replace

from rules.book import PRONE, UNCONSCIOUS
from rules.events import Died, Fell, RecoveryRestarted, StoodUp, Woke
from rules.fight import Fight
from rules.mechanics.conditions import held_in_place_by, with_aftermath
from rules.mechanics.holds import lying, spare
from rules.model.creature import Cause, Creature, Dead, Down, Up


def at_zero(fight: Fight, creature: Creature, cause: Cause) -> Creature:
    """The creature as 0 HP leaves it: down or dead."""
    if (creature.stats.at_zero or fight.ruleset.at_zero) == "dead":
        return _corpse(creature, cause)
    down = Down(recovery=fight.clock(fight.ruleset.recovery_rounds), body=lying(fight, creature))
    return with_aftermath(replace(creature, state=down), UNCONSCIOUS, fight.book)


def announce_fall(fight: Fight, creature: Creature, by: Creature | None) -> None:
    """Tell of a creature that has just reached 0 HP."""
    if isinstance(creature.state, Dead):
        fight.tell(Died(creature, creature.state.cause, by, fight.turn.round))
    else:
        fight.tell(Fell(creature))


def kill(fight: Fight, creature: Creature, cause: Cause, by: Creature | None = None) -> None:
    announce_fall(fight, fight.put(_corpse(creature, cause)), by)


def _corpse(creature: Creature, cause: Cause) -> Creature:
    return replace(
        creature, state=Dead(cause=cause), temp=None, offer=None, hazard=None, conditions=()
    )


def restart_recovery(fight: Fight, creature: Creature) -> None:
    assert isinstance(creature.state, Down)
    state = replace(creature.state, recovery=fight.clock(fight.ruleset.recovery_rounds))
    fight.tell(RecoveryRestarted(fight.put(replace(creature, state=state))))


def stand_up(fight: Fight, creature: Creature) -> None:
    """Recover with 1 HP, and not prone unless something else keeps the creature on the ground."""
    conditions = creature.conditions
    if not held_in_place_by([each.name for each in conditions], PRONE, fight.book):
        conditions = tuple(each for each in conditions if each.name != PRONE)
    fight.tell(StoodUp(fight.put(replace(creature, state=Up(hp=1), conditions=conditions))))


def raise_hp(fight: Fight, creature: Creature, hp: int, by: Creature | None = None) -> Creature:
    """Bring a living creature to 1 HP or more, which wakes it if it was down."""
    spare(fight, creature, "woke")
    risen = fight.put(replace(creature, state=Up(hp=hp)))
    if creature.down:
        fight.tell(Woke(risen, by))
    return risen
