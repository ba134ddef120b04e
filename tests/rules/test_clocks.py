import pytest

from rules import events as e
from tests.rules.fight import refused


def test_dropped_on_arias_turn_in_round_1_it_stands_as_her_turn_begins_in_round_4(fight):
    assert fight.drop("Dov").play_to(3, "Borin")["Dov"].down
    assert fight.next().turn == (4, "Aria")
    assert fight["Dov"].up


def test_a_clock_ticks_at_its_anchor_and_nowhere_else(fight):
    fight.next().drop("Dov")
    assert [fight.next()["Dov"].recovery.rounds for _ in range(6)] == [3, 3, 2, 2, 2, 1]


@pytest.mark.parametrize(
    "gone",
    [
        lambda fight: fight.remove("Captain"),
        lambda fight: fight.kill("Captain"),
        lambda fight: fight.drop("Captain"),
        lambda fight: fight.edit("Captain", initiative=1),
    ],
    ids=["left", "dead", "down", "moved"],
)
def test_an_anchor_stays_when_its_creature_does_not(fight, gone):
    gone(fight.next().drop("Dov").next())
    assert fight.play_to(2, "Aria")["Dov"].recovery.rounds == 3
    assert fight.next()["Dov"].recovery.rounds == 2


def test_every_kind_of_clock_ticks_where_a_creature_has_left(fight):
    fight.next().drop("Dov").hazard("Dov", "burning").temp_hp("Aria", 5, rounds=1)
    fight.inflict("Borin", "blinded", rounds=1).defense("Borin", "ice", "immune", rounds=1)
    fight.remove("Captain").play_to(2, "Borin")
    assert (fight["Dov"].recovery.rounds, fight["Dov"].hazard_clock.rounds) == (2, 1)
    assert (fight["Aria"].temp, fight["Borin"].stats.defenses) == (None, ())
    assert fight.conditions("Borin") == []


def test_a_clock_started_in_round_0_counts_from_the_top_of_round_1(table):
    table.seat_party().drop("Dov").play_to(1, "Borin")
    assert table["Dov"].recovery.rounds == 3
    table.add("Quick", initiative=1000).next()
    assert (table.turn, table["Dov"].recovery.rounds) == ((2, "Quick"), 2)


def test_a_tick_that_falls_in_a_pause_is_skipped(fight):
    fight.drop("Dov").play_to(1, "Borin").carry("Dov", by="Borin").next().release("Borin")
    assert fight.play_to(2, "Borin")["Dov"].recovery.rounds == 3
    assert fight.next()["Dov"].recovery.rounds == 2


def test_a_pause_between_two_ticks_costs_nothing(fight):
    fight.drop("Dov").carry("Dov", by="Borin").play_to(1, "Borin").release("Borin").next()
    assert fight["Dov"].recovery.rounds == 2


def test_a_slot_runs_executions_hazard_clocks_recovery_durations_and_hazard_damage(fight):
    fight.rule("recovery_rounds", 1).rule("hazard_rounds", 1)
    fight.hazard("Aria", "burning", "2").inflict("Aria", "deafened", rounds=1)
    fight.drop("Captain, Borin, Dov").hazard("Borin", "submerged").execute("Dov", by="Aria")
    arrival = fight.events[fight.events.index(e.RoundBegan(2)) + 1 : -1]
    assert [(type(event), event.creature.name) for event in arrival] == [
        (e.Died, "Dov"),
        (e.Died, "Borin"),
        (e.StoodUp, "Captain"),
        (e.ConditionEnded, "Aria"),
        (e.Damaged, "Aria"),
    ]


def test_a_defense_runs_out_before_hazard_damage(fight):
    fight.hazard("Aria", "burning", "8").defense("Aria", "fire", "resistant", rounds=1).round()
    assert fight["Aria"].hp == 10


@pytest.mark.parametrize("rounds", [0, 5_256_001])
def test_a_duration_has_bounds(fight, rounds):
    fight.inflict("Dov", "blinded", rounds=1000)
    with refused("from 1 to 5,256,000"):
        fight.inflict("Dov", "blinded", rounds=rounds)
