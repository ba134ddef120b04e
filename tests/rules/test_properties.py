"""What holds in every fight. Any error but a refusal escapes from the fight and fails them all."""

from collections import Counter
from random import Random

import pytest
from hypothesis import given
from pydantic import TypeAdapter

from rules import events as e
from rules.commands.edits import Edit
from rules.commands.turns import EndRound, EndTurn
from rules.engine import Command, apply
from rules.mechanics.conditions import can_act, is_incapacitated
from rules.mechanics.modifiers import can_burn
from rules.model.clock import NextTurn
from rules.model.encounter import Encounter
from rules.names import fold
from tests.rules.fight import BOOK
from tests.rules.random_fights import RandomFight, fights, quick

STORED = TypeAdapter(Encounter)


def concrete(base):
    """The public classes at the ends of a family tree."""
    heirs = [heir for heir in base.__subclasses__() if heir.__module__.startswith("rules.")]
    return set().union(*map(concrete, heirs)) if heirs else {base}


@pytest.mark.slow
def test_random_fights_reach_every_action_and_event():
    unreached = concrete(Command) | concrete(e.Event)
    unreached.remove(e.TriggersStopped)  # It takes thousands of rolls. See test_moments.py.
    for seed in range(300):
        for _, action, outcome in RandomFight(seed, counters=seed % 2 == 0, length=100):
            unreached -= {type(action), *map(type, outcome.events)}
        if not unreached:
            break
    assert not unreached


@quick(40)
@given(fights())
def test_hp_stays_in_bounds_and_only_the_downed_have_clocks(fight):
    for _, _, outcome in fight:
        for creature in outcome.encounter.creatures:
            assert 0 <= creature.hp <= creature.max_hp
            assert (creature.hp > 0) == creature.up
            assert (
                bool(creature.recovery) + bool(creature.death_saves) + creature.regrowing
                == creature.down
            )
            assert not creature.death_save_due or creature.id in outcome.encounter.turn.acting
            in_peril = creature.down and bool(creature.deadly_hazard) and creature.carrier is None
            assert (creature.hazard_clock is not None) == in_peril
            assert creature.deadly_hazard != "burning" or can_burn(creature, BOOK)
            assert creature.temp or not creature.offer
            assert not (creature.dead and (creature.temp or creature.conditions or creature.hazard))


@quick(40)
@given(fights())
def test_each_carrier_and_executioner_can_act_and_has_one_body(fight):
    for _, _, outcome in fight:
        encounter = outcome.encounter
        holders = [h for c in encounter.creatures for h in (c.carrier, *c.executioners) if h]
        assert len(holders) == len(set(holders))
        assert all(can_act(encounter.find(holder), BOOK) for holder in holders)


@quick(40)
@given(fights())
def test_nothing_waits_on_a_creature_that_has_left_and_no_two_share_a_name(fight):
    for _, _, outcome in fight:
        encounter = outcome.encounter
        here = {creature.id for creature in encounter.creatures}
        untils = [each.until for c in encounter.creatures for each in c.conditions]
        assert here >= {until.creature for until in untils if isinstance(until, NextTurn)}
        assert here >= {*encounter.turn.acting, *(blow.target for blow in encounter.waiting)}
        assert len({fold(creature.name) for creature in encounter.creatures}) == len(here)


@quick(20)
@given(fights())
def test_only_the_able_concentrate_or_are_asked_to_add_to_a_hit(fight):
    for _, _, outcome in fight:
        encounter = outcome.encounter
        holders = [c for c in encounter.creatures if c.concentration]
        adding = [encounter.find(b.asked) for b in encounter.waiting if b.stage == "add_on"]
        assert not any(is_incapacitated(each, BOOK) for each in holders)
        assert all(can_act(each, BOOK) for each in adding)
        brief = {a.held_by for c in encounter.creatures for a in c.conditions if not a.lasting}
        assert brief <= {None, *(each.concentration.key for each in holders)}


@quick(30)
@given(fights())
def test_a_blow_takes_what_its_ledger_says_and_no_more(fight):
    for before, _, outcome in fight:
        for event in outcome.events:
            if isinstance(event, e.Damaged):
                lost = event.temp_lost + event.hp_lost
                assert 0 <= lost <= event.ledger.total
                stayed = any(isinstance(each, e.Survived) for each in outcome.events)
                assert (
                    lost == event.ledger.total
                    or event.creature.hp == stayed
                    or not event.creature.up
                )
                assert all(line.result >= 0 for line in event.ledger.lines)
                assert not before.find(event.creature.id).dead


@quick(15)
@given(fights())
def test_an_encounter_survives_json_and_no_later_action_touches_it(fight):
    kept = [(step.outcome.encounter, STORED.dump_json(step.outcome.encounter)) for step in fight]
    for encounter, stored in kept:
        assert STORED.validate_json(stored) == encounter


@quick(5)
@given(fights())
def test_the_same_dice_give_the_same_fight(fight):
    first, second = list(fight), list(fight)
    assert first == second


@quick(40)
@given(fights())
def test_nobody_acts_twice_in_a_round(fight):
    turns = Counter()
    for _, _, outcome in fight:
        turn = outcome.encounter.turn
        if e.TurnBegan() in outcome.events:
            turns.update((turn.round, c.id) for c in outcome.encounter.acting() if not c.hidden)
    assert set(turns.values()) <= {1}


def moved_between(before, after):
    return {c.id for c in before.creatures if (now := after.find(c.id)) and now.place != c.place}


@quick(40)
@given(fights())
def test_no_bystander_loses_a_turn_and_no_round_repeats(fight):
    owed = set()  # Up since before this round began, never moved in it, and yet to act.
    for before, action, outcome in fight:
        after = outcome.encounter
        began = [event.round for event in outcome.events if isinstance(event, e.RoundBegan)]
        assert began == list(range(before.turn.round + 1, after.turn.round + 1))
        fell = {ev.creature.id for ev in outcome.events if isinstance(ev, e.Fell | e.Died | e.Left)}
        owed -= fell
        if isinstance(action, Edit):
            owed -= moved_between(before, after)
        owed -= {creature.id for creature in before.creatures if creature.hidden}
        if isinstance(action, EndRound):
            owed = set()
        elif began:
            assert not owed
            owed = {
                creature.id for creature in before.creatures if creature.up and not creature.hidden
            } - fell
        owed -= set(after.turn.acting)


@quick(15)
@given(fights())
def test_an_advance_always_ends_and_finds_whoever_stays_up(fight):
    for _, _, outcome in fight:
        encounter = outcome.encounter
        for action in (EndTurn(), EndRound()) if encounter.creatures else ():
            moved = apply(encounter, action, Random(0), BOOK)
            after = moved.encounter
            assert after.turn.id != encounter.turn.id
            assert after.turn.round <= encounter.turn.round + 3
            fell = {ev.creature.id for ev in moved.events if isinstance(ev, e.Fell | e.Died)}
            standing = [c for c in encounter.creatures if c.up and c.id not in fell]
            # Play goes past one lap only for a creature in sight, or it would give the other away.
            turn = encounter.turn
            beyond = moved_between(encounter, after) | {
                c.id for c in standing if c.id in turn.reached and c.place.order > turn.place.order
            }
            if turn.round == 0 and not all(c.hidden for c in after.creatures):
                beyond |= {c.id for c in standing if c.place.order > after.turn.place.order}
            found = [c for c in standing if not (c.hidden and c.id in beyond)]
            assert not found or any(c.up or c.death_save_due for c in after.acting())
            if any(not c.hidden for c in standing):  # A hidden one has no stop of its own.
                assert {each.up or each.death_save_due for each in after.acting()} == {True}


@quick(40)
@given(fights())
def test_as_a_round_begins_the_heroes_share_the_best_place_in_sight_or_have_their_own(fight):
    for _, _, outcome in fight:
        after = outcome.encounter
        heroes = [each for each in after.creatures if each.owner and after.ruleset.heroes_together]
        best = min((c.rolled_place.order for c in heroes if not c.hidden), default=None)
        if any(isinstance(each, e.RoundBegan) for each in outcome.events):
            for each in after.creatures:
                shares = best and each in heroes
                assert each.place.order == (best if shares else each.rolled_place.order)
        assert set(after.turn.done).isdisjoint(after.turn.acting)
        assert not after.turn.ends_when_answered or after.waits_for(other_than=None)
