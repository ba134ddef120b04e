"""Moving play round the order. Where it stops never depends on a hidden creature."""

from collections.abc import Sequence
from dataclasses import replace

from rules.draft import EncounterDraft
from rules.events import RoundBegan, SlotPassed, TurnBegan, TurnEnded, TurnEndsWhenAnswered
from rules.mechanics.conditions import can_act
from rules.mechanics.consequences import apply_consequences
from rules.mechanics.durations import end_turn_durations
from rules.mechanics.health import roll_death_save
from rules.mechanics.interpreter import resolve_pending
from rules.mechanics.moments import happen
from rules.mechanics.offers import LAIR_INITIATIVE
from rules.mechanics.resources import refilled
from rules.mechanics.turn_start import Schedule, start_turn
from rules.model.clock import TOP
from rules.model.creature import Creature
from rules.model.encounter import Encounter, Turn, regrouped
from rules.model.rulebook import Rulebook
from rules.refusal import Refusal


def advance(draft: EncounterDraft, *, whole_round: bool = False) -> None:
    """Go on to the next slot with a creature that has a turn, first making a full trip if asked."""
    if not draft.creatures:
        raise Refusal("Nobody is in the fight yet.", hint="add_creatures")
    resolve_pending(draft)
    apply_consequences(draft)
    whole_round = whole_round and draft.turn.round > 0
    draft.emit(TurnEnded(tuple(filter(None, map(draft.find, draft.turn.acting))), whole_round))
    _clear_turn_state(draft)
    schedule, lap = Schedule(draft), _lap(draft)
    in_sight = [creature for creature in draft.creatures.values() if not creature.hidden]
    # Play goes past the lap for one that re-ordering put beyond it, and on a whole round for any.
    owed = [creature.id for creature in in_sight if _may_have_a_turn(creature) or whole_round]
    ending, hidden, start = list(draft.turn.acting), list[int](), draft.turn
    while True:
        _end_turns(draft, ending, schedule)
        slot = _reach_next(draft, schedule)
        lapped = (draft.turn.round, draft.turn.place.order) >= lap
        seen = [creature for creature in slot if not creature.hidden]
        stops, down = list(filter(_has_turn, seen)), [c for c in seen if c.down]
        hidden += [c.id for c in slot if c.hidden and _has_turn(c) and c.id not in hidden]
        if stops and (lapped or not whole_round):
            break
        if lapped and not any(_may_have_a_turn(draft[each]) for each in owed):
            break
        ending = [c.id for c in slot if c.id not in hidden]
        if stops:
            ending, hidden = ending + hidden, []
        elif down:
            draft.emit(SlotPassed(tuple(down)))
    acting = [creature.id for creature in stops or down]
    acting += (each for each in hidden if _has_turn(draft[each]))
    # The downed of a shared slot get no turn to end, so theirs is over at once.
    _end_turns(draft, [c.id for c in slot if c.id not in acting], schedule)
    draft.turn = replace(
        draft.turn,
        id=draft.new_id(),
        acting=tuple(acting),
        ended=(*start.done, *start.acting),
        passed_20=_times_past_20(draft.turn) > _times_past_20(start),
        taken=tuple(each for each in start.taken if each[2] in start.done),
        done=(),
        ends_when_answered=False,
    )
    draft.emit(TurnBegan())


def end_turn_for(
    draft: EncounterDraft, creature_ids: tuple[int, ...], *, pass_on: bool = True
) -> None:
    """End the turn for these creatures alone. Others in a shared slot still act."""
    leaving = [each for each in draft.turn.acting if each in creature_ids]
    others = [draft[each] for each in draft.turn.acting if each not in creature_ids]
    # `changed` still has a creature that was removed, as it was.
    were = (draft.find(each) or draft.changed.get(each) for each in leaving)
    seen_to_leave = [creature for creature in were if creature and not creature.hidden]
    if seen_to_leave and draft.before.heroes_act_together:
        _end_share_of_slot(draft, leaving, tuple(c for c in seen_to_leave if draft.find(c.id)))
        return
    in_sight = any(not creature.hidden for creature in draft.creatures.values())
    if (
        pass_on
        and seen_to_leave
        and in_sight
        and not any(_has_turn(c) for c in others if not c.hidden)
    ):
        advance(draft)
    elif leaving:
        draft.turn = replace(draft.turn, acting=tuple(creature.id for creature in others))
        _end_turns(draft, leaving, Schedule(draft))


def _end_share_of_slot(
    draft: EncounterDraft, leaving: list[int], seen: tuple[Creature, ...]
) -> None:
    """Their own choices lapse. Once all who can act have, play waits only for others' choices."""
    resolve_pending(draft, lambda blow: blow.asked in leaving)
    apply_consequences(draft)
    draft.events += [TurnEnded(seen, whole_round=False)] * bool(seen)
    acting = tuple(each for each in draft.turn.acting if each not in leaving)
    done = (*draft.turn.done, *(each.id for each in seen))
    draft.turn = replace(draft.turn, acting=acting, done=done)
    _end_turns(draft, leaving, Schedule(draft))
    if not yet_to_act(draft.to_encounter(), draft.book):
        end_when_answered(draft)


def yet_to_act(encounter: Encounter, book: Rulebook) -> list[Creature]:
    """Those in sight that the heroes' slot waits for."""
    return [c for c in encounter.acting_in_sight() if c.death_save_due or can_act(c, book)]


def end_when_answered(draft: EncounterDraft) -> None:
    """`advance_if_answered` then ends the turn, in this command or in a later one."""
    if draft.to_encounter().waits_for(other_than=None):
        draft.emit(TurnEndsWhenAnswered())
    draft.turn = replace(draft.turn, ends_when_answered=True)


def advance_if_answered(draft: EncounterDraft) -> None:
    if draft.turn.ends_when_answered and not draft.to_encounter().waits_for(other_than=None):
        draft.turn = replace(draft.turn, ends_when_answered=False)
        if any(not each.hidden for each in draft.creatures.values()):
            advance(draft)
            apply_consequences(draft)


def _times_past_20(turn: Turn) -> int:
    """A lair acts at initiative 20, and loses ties."""
    return max(turn.round - (turn.place.initiative >= LAIR_INITIATIVE), 0)


def _may_have_a_turn(creature: Creature) -> bool:
    return creature.up or creature.dying or creature.regrowing


def _has_turn(creature: Creature) -> bool:
    return creature.up or creature.death_save_due


def _end_turns(draft: EncounterDraft, creature_ids: Sequence[int], schedule: Schedule) -> None:
    for creature in filter(None, map(draft.find, creature_ids)):
        if creature.death_save_due:
            roll_death_save(draft, creature)
    end_turn_durations(draft, set(creature_ids), sorted(schedule.waiting_on(creature_ids)))
    for creature in filter(None, map(draft.find, creature_ids)):
        happen(draft, "turn_end", creature)
    schedule.anchored[draft.turn.place] |= apply_consequences(draft)


def _clear_turn_state(draft: EncounterDraft) -> None:
    draft.strikes = {}
    if draft.turn.legendary_regained:
        draft.turn = replace(draft.turn, legendary_regained={})
    for creature in list(draft.creatures.values()):
        fresh = refilled(creature, ["turn"]) if creature.spent else creature
        if fresh is not creature or fresh.failed_endure or fresh.attacks_left or fresh.short_rested:
            draft.put(replace(fresh, failed_endure=False, attacks_left=(), short_rested=False))


def _lap(draft: EncounterDraft) -> tuple[int, tuple[int, int]]:
    """The moment at which play has been once round."""
    if draft.turn.round:
        return draft.turn.round + 1, draft.turn.place.order
    everyone = list(draft.creatures.values())
    in_sight = [creature for creature in everyone if not creature.hidden]
    counted = in_sight or [creature for creature in everyone if creature.up] or everyone
    first = min(creature.place.order for creature in counted)
    return 2 if any(creature.up for creature in in_sight) else 1, first


def _reach_next(draft: EncounterDraft, schedule: Schedule) -> list[Creature]:
    """Move to the next stop, and return the creatures whose turn that is."""
    turn, slot = draft.turn, []
    if turn.round and (place := schedule.after(turn.place)):
        slot = [each for each in schedule.slots[place] if each not in turn.reached]
        draft.turn = replace(turn, place=place, reached=(*turn.reached, *slot))
    else:
        draft.turn = replace(turn, round=turn.round + 1, place=TOP, reached=())
        draft.emit(RoundBegan(draft.turn.round))
        if moved := regrouped(draft.creatures.values(), draft.ruleset):
            for creature in moved.values():
                draft.put(creature)
            schedule.read(draft)
        for creature in [each for each in draft.creatures.values() if each.spent]:
            if (fresh := refilled(creature, ["round"])) is not creature:
                draft.put(fresh)
    if turn.round:  # Clocks from round 0 count as started at the top, so they do not tick yet.
        start_turn(draft, slot, schedule)
        # Any clock that this started is anchored here.
        schedule.anchored[draft.turn.place] |= apply_consequences(draft)
    return [draft[creature_id] for creature_id in slot]
