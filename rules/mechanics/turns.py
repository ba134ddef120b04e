"""Moving play round the order."""

from bisect import bisect_right
from dataclasses import replace

from rules.events import RoundBegan, SlotPassed, TurnBegan, TurnEnded
from rules.fight import Fight
from rules.mechanics.arrival import arrive
from rules.mechanics.consequences import settle
from rules.mechanics.durations import clocks_of, end_turn_durations
from rules.mechanics.waiting import resolve_waiting
from rules.model.clock import TOP, Place
from rules.model.creature import Creature
from rules.refusal import Refusal


def advance(fight: Fight, *, whole_round: bool = False) -> None:
    """Go on to the next slot with a creature that is up, first making a full trip if asked."""
    if not fight.creatures:
        raise Refusal("Nobody is in the fight yet. Use `/join` or `/creature add` first.")
    resolve_waiting(fight)
    settle(fight)
    whole_round = whole_round and fight.turn.round > 0
    fight.tell(TurnEnded(tuple(filter(None, map(fight.find, fight.turn.acting))), whole_round))
    _forget_the_turn(fight)

    stops = _stops(fight)
    lap = _lap(fight)
    # Play goes past the lap for one that re-ordering put beyond it, and on a whole round for any.
    owed = [c.id for c in fight.creatures.values() if c.up or whole_round]
    while True:
        end_turn_durations(fight)
        slot = _reach_next(fight, stops)
        lapped = (fight.turn.round, fight.turn.place.order) >= lap
        up = [creature for creature in slot if creature.up]
        down = [creature for creature in slot if creature.down]
        if up and (lapped or not whole_round):
            break
        if lapped and not any(fight[each].up for each in owed):
            break
        if down and not up:
            fight.tell(SlotPassed(tuple(down)))
    fight.turn = replace(fight.turn, id=fight.new_id(), acting=tuple(c.id for c in up or down))
    fight.tell(TurnBegan())


def step_out(fight: Fight, creature_ids: tuple[int, ...]) -> None:
    """End the turn for these creatures alone. Others in a shared slot still act."""
    others = tuple(each for each in fight.turn.acting if each not in creature_ids)
    if others == fight.turn.acting:
        return
    if fight.creatures and not any(fight[other].up for other in others):
        advance(fight)
        return
    fight.turn = replace(fight.turn, acting=others)
    for creature_id in creature_ids:
        end_turn_durations(fight, creature_id)


def _forget_the_turn(fight: Fight) -> None:
    fight.strikes = {}
    for creature in [c for c in fight.creatures.values() if c.failed_endure]:
        fight.put(replace(creature, failed_endure=False))


def _stops(fight: Fight) -> list[Place]:
    """Every place where something may happen: slots, anchors, the top, and here."""
    places = {TOP, fight.turn.place}
    for creature in fight.creatures.values():
        places.add(creature.place)
        places.update(clock.anchor for clock in clocks_of(creature))
    return sorted(places, key=lambda place: place.order)


def _lap(fight: Fight) -> tuple[int, tuple[int, int]]:
    """The moment at which play has been once round."""
    if fight.turn.round:
        return fight.turn.round + 1, fight.turn.place.order
    first = min(creature.place.order for creature in fight.creatures.values())
    return 2 if any(creature.up for creature in fight.creatures.values()) else 1, first


def _reach_next(fight: Fight, stops: list[Place]) -> list[Creature]:
    """Move to the next stop, and return the creatures whose turn that is."""
    turn = fight.turn
    index = bisect_right(stops, turn.place.order, key=lambda place: place.order)
    if turn.round == 0 or index == len(stops):
        fight.turn = replace(turn, round=turn.round + 1, place=TOP, reached=())
        fight.tell(RoundBegan(fight.turn.round))
        if turn.round:  # Clocks from round 0 count as started here, so they do not tick yet.
            arrive(fight, [])
        return []
    place = stops[index]
    slot = [c.id for c in fight.creatures.values() if c.place == place and c.id not in turn.reached]
    fight.turn = replace(turn, place=place, reached=(*turn.reached, *slot))
    arrive(fight, slot)
    return [fight[creature_id] for creature_id in slot]
