from dataclasses import replace

import pytest

from rules.commands.roster import Join, Kill
from rules.events import Edited, Fell, Joined
from rules.model.character import Character
from rules.model.stats import StatBlock
from tests.rules.fight import refused

VEX = Character.fresh(StatBlock(name="Vex", max_hp=12))


def join(fight, character=VEX):
    return fight.do(Join(character=character, owner=7, initiative=1))


def test_copies_are_numbered_and_no_number_is_reused(table):
    table.add("Goblin", count=3).remove("Goblin 3").add("goblin")
    assert table.order == ["Goblin 1", "Goblin 2", "goblin 4"]


def test_a_second_of_a_kind_is_number_2(table):
    assert table.add("Orc").add("Orc").order == ["Orc", "Orc 2"]


def test_a_number_given_by_hand_is_not_given_again(table):
    assert table.add("Orc 7").remove("Orc 7").add("Orc").order == ["Orc 8"]
    with refused("Orc 8 is already in the fight"):
        table.add("orc 8")


def test_a_number_0_does_not_let_two_share_a_name(table):
    assert table.add("Orc 0").add("Orc").add("Orc").order == ["Orc 0", "Orc", "Orc 2"]


def test_a_copys_name_keeps_to_the_limit(table):
    assert table.add("x" * 38, count=2).order[1] == "x" * 38 + " 2"
    with refused("to 38 characters"):
        table.add("y" * 39, count=2)


def test_hp_dice_are_rolled_for_each_copy_and_give_at_least_1(table):
    table.rolls(6, 1).add("Rat", hp="1d6-2", count=2)
    assert [creature.hp for creature in table.encounter.creatures] == [4, 1]


@pytest.mark.parametrize("hp", [0, -4, 1_000_001])
def test_hp_has_bounds(table, hp):
    assert table.add("Titan", hp=1_000_000)["Titan"].hp == 1_000_000
    with refused("1,000,000"):
        table.add("Rat", hp=hp)


def test_initiative_is_rolled_once_for_a_slot_if_left_out(table):
    joined = table.rolls(11).add("Rat", initiative=None, count=2, initiative_bonus=3).the(Joined)
    assert [creature.place.initiative for creature in joined.creatures] == [14, 14]
    assert joined.initiative_rolled


@pytest.mark.parametrize("initiative", [-1001, 1001])
def test_initiative_has_bounds(fight, initiative):
    with refused("Initiative must be from -1,000 to 1,000"):
        fight.add("Rat", initiative=initiative)
    with refused("Initiative must be from -1,000 to 1,000"):
        fight.edit("Dov", initiative=initiative)


def test_an_encounter_holds_200_creatures(table):
    assert len(table.add("Rat", count=200).order) == 200
    with refused("at most 200"):
        table.add("Cat")
    with refused("at most 200"):
        join(table)


def test_a_stale_button_finds_its_creature_gone(fight):
    kill = Kill(fight.ids("Dov"))
    with refused("has left the fight"):
        fight.remove("Dov").do(kill)


def test_a_new_character_joins_at_its_starting_health(fight):
    assert (join(fight)["Vex"].hp, fight["Vex"].owner) == (12, 7)
    with refused("Vex is already in the fight"):
        join(fight)


@pytest.mark.parametrize(("hp", "joins_with"), [(5, 5), (0, 0), (99, 12)])
def test_a_saved_character_brings_its_wounds(fight, hp, joins_with):
    vex = join(fight, replace(VEX, hp=hp))["Vex"]
    assert (vex.hp, vex.dead) == (joins_with, hp == 0)


def test_a_hidden_creature_lends_its_name_for_as_long_as_a_player_has_it(table):
    join(table.add("Vex", hidden=True))
    assert (table["Vex"].owner, table["Hidden Vex"].hidden) == (7, True)
    assert table.remove("Vex")["Vex"].hidden


def test_a_character_that_is_down_at_the_end_leaves_with_1_hp(fight):
    assert Character.after_fight(join(fight).drop("Vex")["Vex"]).hp == 1
    assert Character.after_fight(fight.kill("Vex")["Vex"]).hp == 0


def test_a_character_takes_away_its_own_name_and_nothing_with_a_clock(fight):
    join(fight).edit("Vex", name="Vex the Bold").damage("Vex the Bold", 3)
    fight.temp_hp("Vex the Bold", 4, rounds=2).defense("Vex the Bold", "ice", "immune", rounds=2)
    assert Character.after_fight(fight["Vex the Bold"]) == replace(VEX, hp=9)


def test_temporary_hp_without_a_duration_goes_with_a_character(fight):
    saved = Character.after_fight(join(fight).temp_hp("Vex", 4)["Vex"])
    assert join(fight.remove("Vex"), saved)["Vex"].temp_hp == 4


def test_a_creature_given_to_another_is_still_its_owners_saved_character(fight):
    assert join(fight).edit("Vex", owner=8)["Vex"].saved.owner == 7
    assert fight.edit("Vex", clear="owner")["Vex"].owner is None


def test_editing_the_maximum_never_heals_and_may_cut_hp(fight):
    assert fight.edit("Dov", max_hp=50)["Dov"].hp == 20
    assert fight.edit("Dov", max_hp=8)["Dov"].hp == 8


def test_editing_hp_raises_the_maximum_unless_that_is_given_too(fight):
    assert fight.edit("Dov", hp=35)["Dov"].stats.max_hp == 35
    with refused("`hp` must be from 0 to 10"):
        fight.edit("Dov", hp=35, max_hp=10)


def test_editing_hp_drops_and_wakes_but_does_not_revive(fight):
    assert fight.edit("Dov", hp=0).the(Fell).creature.recovery.rounds == 3
    assert fight.edit("Dov", hp=4)["Dov"].hp == 4
    with refused("Dov is dead"):
        fight.kill("Dov").edit("Dov", hp=4)


def test_a_rename_cannot_take_anothers_name(fight):
    assert fight.edit("Dov", name="DOV").the(Edited).before.name == "Dov"
    with refused("Aria is already in the fight"):
        fight.edit("DOV", name="ária")


@pytest.mark.parametrize("field", ["ac", "at_zero", "saves", "condition_immunities", "notes"])
def test_a_field_can_be_cleared(fight, field):
    values = {"ac": 12, "at_zero": "dead", "saves": "dex 2", "condition_immunities": "prone"}
    plain = fight["Dov"]
    option = "immune" if field == "condition_immunities" else field
    assert fight.edit("Dov", **{option: values.get(field, "a note")})["Dov"] != plain
    assert fight.edit("Dov", clear=field)["Dov"] == plain


def test_an_edit_that_changes_nothing_is_refused(fight):
    with refused("changes nothing about Dov"):
        fight.edit("Dov", initiative=5, size="medium")


@pytest.mark.parametrize("damage", [25, 30])
def test_a_character_keeps_its_wounds_however_small_its_maximum_was(table, damage):
    join(table).edit("Vex", max_hp=30).damage("Vex", damage)
    table.edit("Vex", max_hp=3, on_sheet=True).edit("Vex", max_hp=30, on_sheet=True)
    assert Character.of(table["Vex"]).hp == max(30 - damage, 1)
