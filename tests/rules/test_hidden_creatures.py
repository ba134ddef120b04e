import pytest

from rules import events as e
from rules.commands.edits import Reveal
from rules.commands.roster import AddCreatures, Kill, Summon
from rules.model.stats import StatBlock
from tests.rules.fight import refused


@pytest.fixture
def ambush(fight):
    return fight.add("Lurker", initiative=17, hidden=True)


def test_it_acts_along_with_the_next_slot_that_the_players_see(ambush):
    assert ambush.next().turn == (1, "Captain, Lurker")


def test_it_waits_past_a_slot_that_is_down_and_into_the_next_round(fight):
    fight.add("Lurker", initiative=7, hidden=True).drop("Dov").play_to(1, "Borin")
    assert fight.next().turn == (2, "Aria, Lurker")


def test_what_happens_at_its_place_still_happens_there(ambush):
    assert ambush.hazard("Lurker", "burning", "3").next()["Lurker"].hp == 7


def test_its_turn_ends_with_the_turn_that_it_shares(ambush):
    ambush.inflict("Dov", "blinded", until=("end", "Lurker"))
    assert ambush.next().conditions("Dov") == ["blinded"]
    assert ambush.next().conditions("Dov") == []


def test_it_keeps_no_turn_going_once_the_others_are_done(ambush):
    assert ambush.drop("Dov").next().execute("Dov", by="Captain").turn == (1, "Borin")


def test_its_own_execution_ends_only_its_own_turn(ambush):
    assert ambush.drop("Dov").next().execute("Dov", by="Lurker").turn == (1, "Captain")
    assert ambush.round().the(e.Died).by.name == "Lurker"


def test_copies_in_sight_are_numbered_as_if_it_were_not_there(table):
    table.add("Goblin", count=2).add("Goblin", hidden=True).add("Goblin")
    assert table.order == ["Goblin 1", "Goblin 2", "Hidden Goblin 3", "Goblin 3"]


def test_a_hidden_copy_takes_the_next_number_as_it_appears(table):
    table.add("Goblin", count=2).add("Goblin", count=3, hidden=True)
    table.do(Reveal(table.ids("Goblin 5")))
    assert [c.name for c in table.encounter.creatures if not c.hidden][-1] == "Goblin 3"


def test_the_first_of_its_kind_to_appear_has_no_number(table):
    table.add("Wolf", count=3, hidden=True).do(Reveal(table.ids("Wolf 2")))
    assert not table["Wolf"].hidden


def test_one_that_was_seen_keeps_its_number(table):
    table.add("Wolf", count=3).edit("Wolf 2", hidden=True).do(Reveal(table.ids("Wolf 2")))
    assert not table["Wolf 2"].hidden


def test_revealing_shows_numbers_only_when_asked(ambush):
    ambush.do(Reveal(ambush.ids("Lurker, Captain")))
    with refused("in sight already"):
        ambush.do(Reveal(ambush.ids("Lurker, Captain")))
    assert not any(creature.revealed for creature in ambush.encounter.creatures)
    assert ambush.do(Reveal(ambush.ids("Captain"), numbers=True))["Captain"].revealed


def test_a_hidden_creature_cannot_summon_and_so_learn_the_names_of_others(fight):
    wolf = AddCreatures(stats=StatBlock(name="Wolf", max_hp=9))
    fight.add("Wolf", count=4, hidden=True).edit("Aria", owner=1, hidden=True)
    with refused("a GM must add"):
        fight.do(Summon(by=fight.id("Aria"), creatures=wolf))


def test_a_fight_of_the_hidden_does_not_begin_with_the_turn_of_the_dead(table):
    table.add("Eel", initiative=9, hidden=True).add("Lurker", initiative=5, hidden=True)
    assert table.do(Kill(table.ids("Eel"))).next().encounter.acting() == [table["Lurker"]]


@pytest.mark.parametrize("lurks", [False, True])
def test_a_lap_ends_at_a_place_that_a_hero_has_left_for_the_shared_one(table, lurks):
    table.add("Aria", initiative=9, owner=1).add("Borin", initiative=5, owner=2).next().next()
    if lurks:
        table.add("Lurker", initiative=1, hidden=True)
    table.rule("heroes_together", "true").do(Kill(table.ids("Aria, Borin")))
    assert table.next().encounter.turn.round == 2
