import pytest

from rules import events as e
from rules import limits
from rules.commands.asked_rolls import AskForRoll, MakeAskedRoll, MakeOwnRoll
from rules.model.asked_roll import RollResult, WantedRoll
from rules.parsing.wanted_roll import parse_wanted_roll
from tests.rules.fight import BOOK, refused


@pytest.fixture
def heroes(fight):
    return fight.edit("Aria", owner=1).edit("Borin", owner=2)


def ask(fight, text, names=""):
    return fight.do(AskForRoll(parse_wanted_roll(text, BOOK), fight.ids(names)))


def roll(fight, names, thrown=None):
    return fight.do(MakeAskedRoll(fight.encounter.asked[-1].id, fight.ids(names), thrown))


def result(fight, name):
    return fight.encounter.asked[-1].results[fight.id(name)]


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("perception", {"skills": ("perception",)}),
        ("DC 15 stealth", {"skills": ("stealth",), "dc": 15}),
        ("Stealth check, dc15", {"skills": ("stealth",), "dc": 15}),
        ("Sleight of Hand 12", {"skills": ("sleight of hand",), "dc": 12}),
        ("roll a STR check", {"ability": "strength"}),
        ("DC 15 dex", {"ability": "dexterity", "dc": 15}),
        ("Strength (Intimidation)", {"ability": "strength", "skills": ("intimidation",)}),
        ("athletics or acrobatics", {"skills": ("athletics", "acrobatics")}),
        ("insight at disadvantage", {"skills": ("insight",), "edge": "disadvantage"}),
        ("insight adv", {"skills": ("insight",), "edge": "advantage"}),
        ("wis save", {"test": "save", "ability": "wisdom"}),
        ("DC 13 Wisdom saving throw.", {"test": "save", "ability": "wisdom", "dc": 13}),
    ],
)
def test_a_roll_is_read_as_people_type_it(text, fields):
    assert parse_wanted_roll(text, BOOK) == WantedRoll(**{"test": "check"} | fields)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("percepton", "Did you mean perception"),
        ("", "one check or save"),
        ("DC 15", "one check or save"),
        ("stealth save", "one check or save"),
        ("stealth +5", "one check or save"),
        ("stealth and perception", "one check or save"),
        ("DC 15 stealth, 2d6 fire", "one check or save"),
        ("DC 5000 stealth", "A DC must be"),
        ("DC 14 con or 1 level of exhaustion", "takes 1 level of exhaustion. Leave that out"),
        ("2d6 fire", "no check or save"),
        ("+5 to hit, 1d6, DC 12 con or poisoned", "no check or save"),
        ("DC 14 dex, 4d6 fire, half, recharge 5", "only a save"),
        ("DC 14 dex, 4d6 fire, half. The roof falls in on anyone who is left.", "cannot play"),
    ],
)
def test_what_would_not_be_played_as_typed_is_refused(text, why):
    with refused(why):
        parse_wanted_roll(text, BOOK)


def test_every_hero_is_asked_but_the_downed_only_for_a_save(heroes):
    heroes.drop("Borin")
    assert ask(heroes, "perception").encounter.asked[-1].targets == heroes.ids("Aria")
    assert ask(heroes, "dex save").encounter.asked[-1].targets == heroes.ids("Aria, Borin")


def test_each_rolls_once_with_its_best_skill_and_its_conditions(heroes):
    heroes.edit("Aria", acrobatics=5).inflict("Aria", "poisoned")
    roll(ask(heroes, "DC 12 athletics or acrobatics").rolls(18, 6), "Aria")
    assert result(heroes, "Aria") == RollResult(total=11, success=False)
    for name in ("Aria", "Dov"):
        with refused("no such roll left"):
            roll(heroes, name)


def test_a_trap_is_rolled_once_and_lands_on_each_as_it_rolls(heroes):
    ask(heroes.rolls(3, 6), "DC 12 dex, 2d6 fire, half")
    assert (roll(heroes, "Aria", 11)["Aria"].hp, heroes["Borin"].hp) == (9, 30)
    assert roll(heroes.next().rolls(12), "Borin")["Borin"].hp == 26
    assert result(heroes, "Borin") == RollResult(total=12, success=True)


def test_a_traps_save_can_have_disadvantage(heroes):
    ask(heroes, "DC 12 dex save with disadvantage, 8 fire")
    assert roll(heroes.rolls(19, 3), "Aria")["Aria"].hp == 10


def test_a_thrown_die_is_for_the_first_save_alone(heroes):
    ask(heroes, "DC 12 dex or prone, DC 12 con or poisoned")
    assert roll(heroes.rolls(2), "Aria", 15).conditions("Aria") == ["poisoned"]
    assert result(heroes, "Aria").total == 15


def test_a_thrown_die_is_kept_while_a_counter_is_chosen(heroes):
    roll(ask(heroes.rule("counters", True), "DC 12 dex, 8 fire, half"), "Aria", 15)
    with refused("no such roll left"):
        roll(heroes, "Aria")
    assert heroes.answer("Aria", "take")["Aria"].hp == 14
    assert result(heroes, "Aria") == RollResult(total=15, success=True, at_table=True)


def test_a_hidden_creature_rolls_at_once_and_is_not_listed(heroes):
    ask(heroes.edit("Borin", hidden=True).rolls(3), "DC 12 dex, 8 fire")
    assert (heroes["Borin"].hp, heroes.encounter.asked[-1].targets) == (22, heroes.ids("Aria"))


def test_only_so_many_stay_open_and_a_complete_one_makes_room(heroes):
    first = ask(heroes, "stealth").encounter.asked[0]
    for _ in range(limits.ASKED_ROLLS):
        roll(ask(heroes, "arcana", "Aria"), "Aria", 10)
    assert first in heroes.encounter.asked
    for _ in range(limits.ASKED_ROLLS):
        ask(heroes, "arcana")
    with refused("no longer asked for"):
        heroes.do(MakeAskedRoll(first.id, heroes.ids("Aria")))


def test_a_roll_of_ones_own_has_no_effect(heroes):
    with refused("has no effect"):
        heroes.do(MakeOwnRoll(parse_wanted_roll("DC 9 dex, 3", BOOK), heroes.ids("Aria")))


@pytest.mark.parametrize(
    ("name", "by", "dice"),
    [("Flurry", "Aria", (2, 3, 4)), ("Rays", "Aria", (2, 3)), ("Jab", "Aria, Borin", (2, 3))],
)
def test_the_tables_dice_go_to_the_attacks_in_order(fight, name, by, dice):
    fight.edit("Captain", ac=30).teach(by, "Jab", "+0 to hit, 1")
    fight.teach(by, "Rays", "+0 to hit, 2 attacks, 1").teach(by, "Flurry", "rays + jab")
    fight.use(name, "Captain", by=by, roll=dice[0], later_dice=dice[1:])
    assert tuple(each.d20.natural for each in fight.told(e.AttackRolled)) == dice
    with refused(f"takes {len(dice)} d20s, and not 1"):
        fight.use(name, "Captain", by=by, roll=5)


def test_a_trap_is_read_as_an_adventure_prints_it():
    printed = (
        "DC 15 Dexterity saving throw, taking 22 (4d10) fire damage on a failed save, "
        "or half as much damage on a successful one"
    )
    assert parse_wanted_roll(printed, BOOK) == parse_wanted_roll("dex 15, 4d10 fire, half", BOOK)
