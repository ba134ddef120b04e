"""Actions whose moment is in another creature's turn: zones, legendary actions and lairs.

They are worked out from the turn, and hold nobody up.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules.draft import EncounterDraft
from rules.events import OutOfTime
from rules.mechanics.conditions import can_act
from rules.mechanics.resources import is_ready
from rules.model.action import Action
from rules.model.creature import Creature
from rules.model.encounter import Encounter, Turn
from rules.model.moment import OfferedAt
from rules.model.resource import LAIR, LEGENDARY
from rules.model.rulebook import Rulebook

LAIR_INITIATIVE = 20


@dataclass(frozen=True)
class Offered:
    """An action that its creature may now use on these foes, if they stand in its zone."""

    user: Creature
    action: Action
    at: OfferedAt
    targets: tuple[Creature, ...]


def _prompted(creature: Creature) -> tuple[Action, ...]:
    return creature.stats.action_list.prompted if creature.stats.action_list else ()


def zone_offers(encounter: Encounter, book: Rulebook) -> list[Offered]:
    """Those for the turn that has just ended, and for the one that has begun."""
    turn, offers = encounter.turn, []
    whose: dict[OfferedAt, tuple[int, ...]] = {
        "foe_turn_end": (*turn.ended, *turn.done),
        "foe_turn_start": (*turn.done, *turn.acting),
    }
    for user in encounter.creatures:
        zones = (a for a in _prompted(user) if not a.repeats or user.repeating(a.name))
        for action, at in ((each, at) for each in zones for at in each.offered):
            targets = tuple(
                each
                for each in map(encounter.find, dict.fromkeys(whose[at]))
                if each and each.is_foe_of(user) and not each.dead
                if (user.id, action.name, each.id) not in turn.taken
            )
            if targets and is_ready(user, action) and can_act(user, book):
                offers.append(Offered(user, action, at, targets))
    return offers


def cued(encounter: Encounter, resource: str, book: Rulebook) -> list[Creature]:
    """The creatures whose moment for a `LEGENDARY` or `LAIR` action has just come.

    The table may be told, so it does not depend on what they have left, or on a hidden turn.
    """
    turn = encounter.turn
    ended = {each.id for each in _ended_in_sight(encounter)}

    def has_come(creature: Creature) -> bool:
        if resource == LAIR:
            return turn.passed_20
        return turn.is_of_others(creature) and bool(ended - {creature.id})

    return [
        each
        for each in encounter.creatures
        if any(a.cost_in(resource) for a in _prompted(each))
        and has_come(each)
        and can_act(each, book)
    ]


def _ended_in_sight(encounter: Encounter) -> list[Creature]:
    ended = map(encounter.find, (*encounter.turn.ended, *encounter.turn.done))
    return [each for each in ended if each and not each.hidden]


def is_its_time(creature: Creature, action: Action, turn: Turn) -> bool:
    """A legendary action follows another's turn, and a lair action follows initiative 20."""
    if action.cost_in(LEGENDARY):
        return bool(turn.ended or turn.done) and turn.is_of_others(creature)
    return turn.passed_20 or not action.cost_in(LAIR)


def record_taken(
    draft: EncounterDraft, user: Creature, action: Action, targets: Iterable[int]
) -> None:
    """Keep an offer from being taken twice, and remark on a legendary action out of its time."""
    turn = draft.turn
    taken = [(user.id, action.name, each) for each in targets if action.offered]
    if action.cost_in(LEGENDARY) and turn.round:
        # Of heroes who act together, the end of each one's turn is a moment of its own.
        after = [c.id if c.own_place else user.id for c in _ended_in_sight(draft.before)]
        moments = [(user.id, LEGENDARY, each) for each in after or [user.id]]
        taken.append(next((each for each in moments if each not in turn.taken), moments[0]))
        if not turn.is_of_others(user) or taken[-1] in turn.taken:
            draft.emit(OutOfTime(user, "own_turn" if user.id in turn.acting else "second"))
    if taken:
        draft.turn = replace(turn, taken=tuple(dict.fromkeys((*turn.taken, *taken))))
