import pytest

from rules.events import Died, ExecutionInterrupted
from tests.rules.fight import refused


@pytest.fixture
def doomed(fight):
    """The Captain has begun to execute Dov."""
    return fight.drop("Dov").next().execute("Dov", by="Captain")


def test_declaring_ends_the_executioners_turn(doomed):
    assert doomed.turn == (1, "Borin")


def test_the_victim_dies_as_the_executioners_next_turn_begins_with_no_roll(doomed):
    assert doomed.play_to(2, "Aria")["Dov"].down
    died = doomed.next().the(Died)
    assert (died.cause, died.by.name, died.round) == ("executed", "Captain", 2)
    assert (doomed.turn, doomed.dice.thrown) == ((2, "Captain"), [])


def test_it_pauses_recovery(doomed):
    assert doomed.play_to(2, "Aria")["Dov"].recovery.rounds == 3


def test_it_begins_only_on_the_executioners_own_turn(fight):
    with refused("only on its own turn"):
        fight.drop("Dov").execute("Dov", by="Captain")


def test_it_cannot_begin_in_round_0(table):
    with refused("only on its own turn"):
        table.seat_party().drop("Dov").execute("Dov", by="Aria")


def test_it_takes_a_creature_that_can_act(fight):
    with refused("Aria is stunned, and cannot act"):
        fight.drop("Dov").inflict("Aria", "stunned").execute("Dov", by="Aria")


def test_the_dead_cannot_be_executed(fight):
    with refused("Dov is dead"):
        fight.kill("Dov").execute("Dov", by="Aria")


def test_in_a_shared_slot_the_others_still_act(fight):
    fight.add("Goblin", count=2, initiative=18).drop("Dov, Borin").next()
    assert fight.execute("Dov", by="Goblin 1").turn == (1, "Goblin 2")
    with refused("only on its own turn"):
        fight.execute("Borin", by="Goblin 1")
    assert fight.execute("Dov", by="Goblin 2").turn == (1, "Captain")
    assert fight.play_to(2, "Goblin 1, Goblin 2").the(Died).by.name == "Goblin 1"


@pytest.mark.parametrize(
    ("happens", "why"),
    [
        (lambda fight: fight.damage("Captain", 1), "damaged"),
        (lambda fight: fight.damage("Captain", 1, hit=False), "damaged"),
        (lambda fight: fight.temp_hp("Captain", 9).damage("Captain", 1), "damaged"),
        (lambda fight: fight.inflict("Captain", "stunned"), "cannot_act"),
        (lambda fight: fight.edit("Captain", hp=0), "cannot_act"),
        (lambda fight: fight.kill("Captain"), "cannot_act"),
        (lambda fight: fight.remove("Captain"), "left"),
        (lambda fight: fight.release("Captain"), "chose"),
        (lambda fight: fight.heal("Dov", 1), "woke"),
        (lambda fight: fight.rest("Dov"), "woke"),
        (lambda fight: fight.carry("Dov", by="Borin"), "picked_up"),
        (lambda fight: fight.drop("Aria").carry("Aria", by="Captain"), "carrying"),
    ],
)
def test_what_interrupts_it(doomed, happens, why):
    assert happens(doomed).the(ExecutionInterrupted).why == why
    assert not doomed.round()["Dov"].dead


def test_a_hit_that_deals_no_damage_does_not_interrupt_it(doomed):
    assert doomed.dr("Captain", 2).damage("Captain", 2).round()["Dov"].dead


def test_a_hit_on_the_victim_does_not_interrupt_it(doomed):
    assert doomed.damage("Dov", 5).round()["Dov"].dead


def test_hazard_damage_comes_too_late_to_interrupt_it(doomed):
    assert doomed.hazard("Captain", "burning", "3").play_to(2, "Captain")["Dov"].dead


def test_several_may_execute_one_victim_each_on_its_own(doomed):
    doomed.execute("Dov", by="Borin").damage("Captain", 1)
    assert doomed.play_to(2, "Captain")["Dov"].executioners == doomed.ids("Borin")
    assert doomed.next().the(Died).by.name == "Borin"


def test_moving_the_executioner_later_does_not_hasten_the_death(doomed):
    assert doomed.edit("Captain", initiative=1).play_to(2, "Borin")["Dov"].down
    assert doomed.next()["Dov"].dead


def test_an_executioner_whose_victim_left_is_free(doomed):
    with refused("not carrying or executing"):
        doomed.remove("Dov").release("Captain")


def test_a_carried_creature_cannot_be_executed(fight):
    with refused("Dov is being carried by Borin"):
        fight.drop("Dov").carry("Dov", by="Borin").execute("Dov", by="Aria")


def test_a_carrier_cannot_execute(fight):
    with refused("Aria is carrying a body"):
        fight.drop("Dov, Borin").carry("Borin", by="Aria").execute("Dov", by="Aria")


def test_an_executioner_takes_no_part_in_what_its_copies_do(fight):
    fight.add("Imp", initiative=18, count=3).teach("Imp 1, Imp 2, Imp 3", "Spark", "2 fire")
    fight.drop("Dov").next().execute("Dov", by="Imp 1")
    assert fight.use("Spark", "Aria", by="Imp 1, Imp 2, Imp 3")["Aria"].hp == 18 - 4
