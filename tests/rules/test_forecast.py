from dataclasses import replace
from random import Random

import pytest
from hypothesis import given

from rules import events as e
from rules.commands.turns import EndTurn
from rules.engine import apply
from rules.mechanics.conditions import can_act
from rules.mechanics.forecast import FightTime, Outlook, forecasts, next_turn, runs_out
from rules.model.clock import TOP
from rules.model.creature import DEATH_BY
from tests.rules.fight import BOOK
from tests.rules.random_fights import fights, quick


def coming(fight, name):
    return [(fate.kind, fate.at.round) for fate in forecasts(fight[name], fight.encounter)]


def test_nothing_is_coming_to_a_creature_that_is_up(fight):
    assert coming(fight, "Dov") == []


def test_the_soonest_fate_is_first(fight):
    fight.drop("Dov").hazard("Dov", "submerged")
    assert coming(fight, "Dov") == [("submerged", 3), ("recovery", 4)]


def test_on_a_tie_death_is_forecast_first(fight):
    fight.rule("recovery_rounds", 2).drop("Dov").hazard("Dov", "burning")
    assert [fate.deadly for fate in forecasts(fight["Dov"], fight.encounter)] == [True, False]


def test_a_paused_recovery_is_not_forecast(fight):
    fight.drop("Dov").execute("Dov", by="Aria")
    [fate] = forecasts(fight["Dov"], fight.encounter)
    assert (fate.kind, fate.by.name, fate.at) == ("execution", "Aria", FightTime(2, fate.by.place))


def test_a_clock_from_round_0_is_forecast_from_the_top_of_round_1(table):
    table.seat_party().drop("Dov")
    assert runs_out(table["Dov"].recovery, table.encounter) == FightTime(4, TOP)


def test_a_wait_for_a_creature_that_left_in_round_0_is_forecast_for_round_1(table):
    table.seat_party().inflict("Dov", "blinded", until=("start", "Captain"))
    place = table["Captain"].place
    table.remove("Captain")
    assert runs_out(table["Dov"].conditions[0].until, table.encounter) == FightTime(1, place)
    assert table.play_to(1, "Borin").conditions("Dov") == []


def test_rescuers_are_those_who_can_act_in_time_in_the_order_that_they_will(fight):
    fight.add("Eel", initiative=1).edit("Aria, Borin, Eel", owner=7)
    fight.inflict("Eel", "stunned").drop("Dov").next()
    fight.execute("Dov", by="Captain")
    [fate] = forecasts(fight["Dov"], fight.encounter)
    assert [c.name for c in Outlook(fight.encounter, BOOK).players_before(fate.at)] == [
        "Borin",
        "Aria",
    ]


@pytest.mark.parametrize(
    ("lasting", "helps"),
    [
        ({"rounds": 1}, True),
        ({"rounds": 2}, False),
        ({"until": ("start", "Borin")}, True),
        ({"until": ("end", "Borin")}, True),
        ({}, False),
    ],
)
def test_a_stunned_ally_is_a_rescuer_if_that_wears_off_in_time(fight, lasting, helps):
    fight.edit("Borin", owner=7).drop("Dov").hazard("Dov", "submerged")
    fight.inflict("Borin", "stunned", **lasting)
    assert rescuers(fight, "Dov") == ["Borin"] * helps


def test_a_downed_ally_is_a_rescuer_if_it_gets_up_in_time(fight):
    fight.edit("Borin", owner=7).drop("Borin").round().drop("Dov").hazard("Dov", "submerged")
    assert rescuers(fight, "Dov") == []
    fight.round().hazard("Captain", "submerged").drop("Captain")
    assert rescuers(fight, "Captain") == ["Borin"]


def rescuers(fight, name):
    fate = forecasts(fight[name], fight.encounter)[0]
    return [c.name for c in Outlook(fight.encounter, BOOK).players_before(fate.at)]


def calm(encounter):
    """Without what no forecast can know: blows that wait, and damage that recurs."""
    creatures = tuple(
        replace(
            c,
            hazard=c.hazard and replace(c.hazard, damage=None),
            conditions=tuple(replace(each, triggers=()) for each in c.conditions),
        )
        for c in encounter.creatures
    )
    turn = replace(encounter.turn, ends_when_answered=False)
    return replace(encounter, creatures=creatures, waiting=(), turn=turn)


SETTLED = "by a death save"


def play_on(encounter):
    """Each turn that follows if nobody does anything: its moment and its outcome."""
    while True:
        outcome = apply(encounter, EndTurn(), Random(0), BOOK)
        encounter = outcome.encounter
        yield FightTime(encounter.turn.round, encounter.turn.place), outcome


def able_players(encounter):
    return [c.id for c in encounter.acting_in_sight() if c.owner and can_act(c, BOOK)]


def what_befalls(creature, encounter):
    """How a downed creature's wait ends, in which round, between which turns, and who acted."""
    last, acted = FightTime(encounter.turn.round, encounter.turn.place), able_players(encounter)
    round_ = last.round
    for now, outcome in play_on(encounter):
        for event in outcome.events:
            if isinstance(event, e.RoundBegan):
                round_ = event.round
            rolled = isinstance(event, e.DeathSaveRolled) and event.creature.id == creature.id
            if rolled and (event.d20.natural == 20 or event.failures >= 3):
                return SETTLED, round_, last, now, acted
            if isinstance(event, e.Died | e.StoodUp) and event.creature.id == creature.id:
                return getattr(event, "cause", "stood"), round_, last, now, acted
        last = now
        acted += able_players(outcome.encounter)
    return None


@quick(25)
@given(fights())
def test_a_forecast_comes_true_if_nobody_steps_in(fight):
    ends = {**DEATH_BY, "execution": "executed", "recovery": "stood"}
    for step in list(fight)[::4]:
        encounter = calm(step.outcome.encounter)
        for creature in encounter.creatures:
            for fate in forecasts(creature, encounter)[:1]:
                end, round_, last, now, acted = what_befalls(creature, encounter)
                if end == SETTLED:
                    assert creature.dying
                    assert round_ <= fate.at.round
                    continue
                assert (end, round_) == (ends[fate.kind], fate.at.round)
                assert last.order < fate.at.order <= now.order
                outlook = Outlook(encounter, BOOK)
                lucky = outlook.hopefuls_before(fate.at)
                assert [c.id for c in outlook.players_before(fate.at)] == [
                    each for each in dict.fromkeys(acted) if encounter.find(each) not in lucky
                ]


@quick(15)
@given(fights())
def test_a_next_turn_comes_when_it_is_forecast(fight):
    for step in list(fight)[::4]:
        encounter = calm(step.outcome.encounter)
        due = {c.id: next_turn(c, encounter) for c in encounter.creatures if c.up and not c.hidden}
        turns = play_on(encounter)
        while due:
            now, outcome = next(turns)
            for creature in outcome.encounter.turn.acting:
                assert due.pop(creature, now) == now
