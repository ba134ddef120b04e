"""Actions whose moment is in another creature's turn: zones, legendary actions and lairs.

They are worked out from the turn, and hold nobody up.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules.draft import EncounterDraft
from rules.events import OutOfTime
from rules.mechanics.conditions import can_act
from rules.mechanics.resources import is_ready, left, paid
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
    return [
        each
        for each in encounter.creatures
        if any(a.cost_in(resource) for a in _prompted(each))
        and (encounter.turn.passed_20 if resource == LAIR else _follows_another(each, encounter))
        and can_act(each, book)
    ]


def _ended_in_sight(encounter: Encounter) -> list[Creature]:
    ended = map(encounter.find, (*encounter.turn.ended, *encounter.turn.done))
    return [each for each in ended if each and not each.hidden]


def _follows_another(creature: Creature, encounter: Encounter) -> bool:
    return any(each.id != creature.id for each in _ended_in_sight(encounter))


def is_its_time(creature: Creature, action: Action, turn: Turn) -> bool:
    """A legendary action follows another's turn, and a lair action follows initiative 20."""
    if action.cost_in(LEGENDARY):
        return any(each != creature.id for each in (*turn.ended, *turn.done))
    return turn.passed_20 or not action.cost_in(LAIR)


def as_last_turn_ended(creature: Creature, turn: Turn) -> Creature:
    """Without the legendary actions that the start of its own turn has given back since."""
    regained = turn.legendary_regained.get(creature.id, 0) * (creature.id in turn.acting)
    return paid(creature, [(LEGENDARY, regained)])


def record_regained(draft: EncounterDraft, creature_id: int, amount: int) -> None:
    if amount:
        regained = draft.turn.legendary_regained
        more = {creature_id: regained.get(creature_id, 0) + amount}
        draft.turn = replace(draft.turn, legendary_regained=regained | more)


def take_moment(
    draft: EncounterDraft,
    user: Creature,
    action: Action,
    targets: Iterable[int],
    *,
    as_offered: bool,
) -> Action:
    """Keep an offer from being taken twice. Returns the action with the costs still to be paid."""
    _record_taken(draft, [(user.id, action.name, each) for each in targets if action.offered])
    if not (action.cost_in(LEGENDARY) and draft.turn.round):
        return action
    # Of heroes who act together, the end of each one's turn is a moment of its own.
    after = [c.id if c.own_place else user.id for c in _ended_in_sight(draft.before)]
    moments = [(user.id, LEGENDARY, each) for each in after or [user.id]]
    unused = [each for each in moments if each not in draft.turn.taken]
    _record_taken(draft, unused[:1])
    if user.id in draft.turn.acting:
        had = left(as_last_turn_ended(user, draft.turn), LEGENDARY)
        if not (as_offered and is_its_time(user, action, draft.turn)) or had < action.cost_in(
            LEGENDARY
        ):
            draft.emit(OutOfTime(user, "own_turn"))
            return action
        record_regained(draft, user.id, action.cost_in(LEGENDARY))
        draft.emit(OutOfTime(user, "late"))
        action = replace(action, costs=tuple(c for c in action.costs if c.resource != LEGENDARY))
    if not unused:
        draft.emit(OutOfTime(user, "second"))
    return action


def _record_taken(draft: EncounterDraft, taken: list[tuple[int, str, int]]) -> None:
    if taken:
        draft.turn = replace(draft.turn, taken=tuple(dict.fromkeys((*draft.turn.taken, *taken))))
