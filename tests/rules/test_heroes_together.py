import pytest

from rules import events as e
from rules.commands.bodies import RollDeathSave
from rules.commands.turns import EndTurn
from rules.mechanics.forecast import first_forecast
from rules.mechanics.offers import cued, zone_offers
from rules.model.resource import LEGENDARY
from tests.rules.fight import BOOK, refused

SHIELD = "when hit, reaction, halve damage"


@pytest.fixture
def party(table):
    """Round 1. Aria, Borin and Dov act at 20, and the Captain at 15."""
    table.seat_party().rule("heroes_together", True)
    for owner, name in enumerate(("Aria", "Borin", "Dov"), 1):
        table.edit(name, owner=owner, ac=10)
    return table.next()


def end(fight, *names):
    for name in names:
        fight.do(EndTurn(only=fight.ids(name)))
    return fight


def test_play_moves_on_when_the_last_has_ended_its_turn(party):
    assert end(party, "Dov", "Aria").turn == (1, "Borin")
    with refused("already over"):
        end(party, "Dov")
    assert end(party, "Borin").turn == (1, "Captain")
    assert party.next().turn == (2, "Aria, Borin, Dov")


def test_turns_start_together_and_each_ends_by_itself(party):
    party.teach("Captain", "Sting", "DC 30 con or poisoned, ongoing 2, DC 10 con save ends")
    party.next().rolls(1, 1).use("Sting", "Borin, Dov", by="Captain").next()
    assert (party["Borin"].hp, party["Dov"].hp) == (28, 18)
    end(party.rolls(15), "Dov")
    assert (party.conditions("Borin"), party.conditions("Dov")) == (["poisoned"], [])


def test_a_recharge_is_rolled_once_for_each(party):
    party.teach("Aria, Dov", "Roar", "1, recharge 5").use("Roar", "Captain", by="Aria, Dov")
    party.next().rolls(6, 1).next()
    assert [each.ready for each in party.told(e.RechargeRolled)] == [True, False]
    assert not end(party, "Aria").told(e.RechargeRolled)


def test_a_clock_runs_from_the_shared_slot_whoever_ends_first(party):
    end(party, "Aria").drop("Captain")
    assert party.round(2)["Captain"].down
    assert party.round()["Captain"].up


def test_nobody_waits_for_a_hero_who_cannot_act(party):
    assert end(party.inflict("Dov", "stunned"), "Aria", "Borin").turn == (1, "Captain")


def test_a_hero_who_is_freed_as_the_last_turn_ends_is_waited_for(party):
    party.next().inflict("Dov", "stunned", until=("end", "Aria")).next()
    assert end(party, "Borin", "Aria").turn == (2, "Dov")


def test_a_death_save_is_waited_for_and_ends_only_that_turn(party):
    party.rule("at_zero", "dying").next().damage("Borin, Dov", 30).next()
    assert party.do(RollDeathSave(party.id("Dov"), 12)).turn == (2, "Aria, Borin")
    assert end(party, "Aria").turn == (2, "Borin")
    assert party.do(RollDeathSave(party.id("Borin"), 12)).turn == (2, "Captain")


def test_the_slot_moves_only_as_a_round_begins(party):
    party.edit("Captain", initiative=25).next().edit("Dov", initiative=30)
    assert party.turn == (2, "Captain")
    assert party.next().turn == (2, "Aria, Borin, Dov")
    assert party.next().turn == (3, "Aria, Borin, Dov")
    assert party.rule("heroes_together", False).next().turn == (3, "Captain")
    assert [party.next().turn[1] for _ in range(4)] == ["Dov", "Captain", "Aria", "Borin"]


def test_a_forecast_knows_where_a_hero_will_act_in_the_next_round(fight):
    fight.edit("Aria, Dov", owner=1).play_to(1, "Dov").drop("Captain")
    fight.rule("heroes_together", True).add("Last").execute("Captain", by="Dov")
    assert first_forecast(fight["Captain"], fight.encounter).at.place == fight["Aria"].place
    assert fight.next()["Captain"].dead


def test_a_hidden_hero_neither_places_the_slot_nor_holds_it(party):
    assert party.edit("Aria", hidden=True).next().next().turn == (2, "Captain")
    assert party.next().turn == (2, "Aria, Borin, Dov")
    assert end(party, "Borin", "Dov").turn == (3, "Captain")


def test_each_heros_end_is_a_moment_for_a_legendary_action(party):
    party.teach("Captain", "Tail", "1, legendary")
    assert not cued(party.encounter, LEGENDARY, BOOK)
    assert cued(end(party, "Aria", "Dov").encounter, LEGENDARY, BOOK)
    remarks = [party.use("Tail", "Aria", by="Captain").told(e.OutOfTime) for _ in range(3)]
    assert list(map(len, remarks)) == [0, 0, 1]


def test_a_gm_who_comes_late_has_the_moments_that_were_not_used(party):
    party.teach("Captain", "Tail", "1, legendary")
    end(end(party, "Aria").use("Tail", "Aria", by="Captain"), "Borin", "Dov")
    assert (party.turn, bool(cued(party.encounter, LEGENDARY, BOOK))) == ((1, "Captain"), True)
    uses = (party.use("Tail", "Aria", by="Captain", as_offered=True) for _ in range(3))
    remarks = [each.the(e.OutOfTime) for each in uses]
    assert [each.why for each in remarks] == ["late", "late", "own_turn"]


def test_a_zone_is_offered_once_for_each_hero_until_the_next_turn_is_over(party):
    def offered():
        return [c.name for each in zone_offers(party.encounter, BOOK) for c in each.targets]

    party.teach("Captain", "Aura", "2 fire, offered as a foe's turn ends")
    end(party, "Dov", "Aria").use("Aura", "Dov", by="Captain")
    assert offered() == ["Aria"]
    end(party, "Borin")
    assert offered() == ["Aria", "Borin"]


def test_the_last_hero_lets_its_own_choice_lapse_and_waits_for_anothers(party):
    party.teach("Aria, Dov", "Dodge it", SHIELD)
    for name in ("Aria", "Dov"):
        party.attack(name, 4, by="Captain", roll=15)
    end(party, "Borin", "Dov")
    assert (party["Dov"].hp, party["Aria"].hp) == (16, 18)
    party.attack("Dov", 4, by="Captain", roll=15)
    assert end(party, "Aria").turn == (1, "")
    assert party.react("Dov", "Dodge it").turn == (1, "Captain")


def test_a_turn_that_is_ended_ahead_ends_with_the_last_answer(fight):
    fight.edit("Borin, Dov", owner=1, ac=10).teach("Borin, Dov", "Dodge it", SHIELD).next()
    for name in ("Borin", "Dov"):
        fight.attack(name, 4, by="Captain", roll=15)
    assert fight.do(EndTurn(ahead=True)).react("Dov", "Dodge it").turn == (1, "Captain")
    assert fight.answer("Borin", "take").turn == (1, "Borin")
    assert fight.heal("Borin", 1).turn == (1, "Borin")
