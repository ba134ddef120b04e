"""Spells, each with the value that its book gives."""

import pytest

from rules import events as e
from rules.commands.use import NOT_PLAYED
from rules.mechanics.offers import zone_offers
from tests.rules.fight import BOOK, refused


def test_a_spell_that_is_not_played_says_so(duel):
    assert duel.cast("Fly").the(e.ActionUsed).unread == (NOT_PLAYED,)
    assert duel.cast("Bless", "Borin").the(e.ActionUsed).unread == ()


def test_acid_arrow_burns_again_once_and_grows_in_both_parts(duel):
    duel.rolls(*[2] * 5).cast("Acid Arrow", "Ogre", roll=15, level=3).next()
    assert duel.rolls(1, 1, 1).next()["Ogre"].hp == 100 - 10 - 3
    assert duel.round().round()["Ogre"].hp == 87


def test_a_missed_acid_arrow_deals_half_and_no_more(duel):
    duel.rolls(*[3] * 5).cast("Acid Arrow", "Ogre", roll=2, level=3)
    assert duel.round()["Ogre"].hp == 100 - 7


def test_hellish_rebuke_comes_after_the_damage_and_not_from_the_fallen(duel):
    duel.learn("Hellish Rebuke").hit("Aria", "Ogre")
    assert (duel["Aria"].hp, duel["Ogre"].hp) == (55, 100)
    assert duel.rolls(5, 6, 2).react("Aria", "Hellish Rebuke")["Ogre"].hp == 89
    duel.round().damage("Aria", 50).hit("Aria", "Ogre")
    assert (duel["Aria"].down, duel.encounter.waiting) == (True, ())


def test_barkskin_is_a_floor_under_armor_class(duel):
    duel.cast("Barkskin", "Borin")
    assert (duel["Borin"].ac, duel.edit("Borin", ac=18)["Borin"].ac) == (16, 18)


def test_the_banished_are_out_of_reach_until_the_spell_ends(duel):
    duel.rolls(2).cast("Banishment", "Ogre").hit("Ogre", "Borin")
    assert (duel["Ogre"].hp, duel.conditions("Ogre")) == (100, ["banished", "incapacitated"])
    assert "comes back" in duel.inflict("Aria", "stunned").reminders[0]
    assert duel.hit("Ogre", "Borin")["Ogre"].hp == 95


def test_a_fire_shield_strikes_back(duel):
    assert duel.cast("Fire Shield (warm)").rolls(3, 4).hit("Aria", "Ogre")["Ogre"].hp == 93


def test_sanctuary_calls_for_a_save_before_each_attack_until_its_bearer_attacks(duel):
    duel.cast("Sanctuary", "Borin").rolls(14).hit("Borin", "Ogre")
    assert (duel["Borin"].hp, duel.told(e.AttackRolled)) == (60, [])
    assert duel.rolls(15).hit("Borin", "Ogre")["Borin"].hp == 55
    assert duel.hit("Ogre", "Borin").hit("Borin", "Ogre")["Borin"].hp == 50


def test_the_2014_sleep_passes_over_those_immune_to_charm(duel):
    duel.add("Ghoul", hp=3).add("Goblin", hp=5).number("Ghoul", condition_immunities=("charmed",))
    duel.rolls(*[1] * 5).cast("Sleep", "Ghoul, Goblin")
    assert (duel.conditions("Ghoul"), duel.conditions("Goblin")) == ([], ["prone", "unconscious"])


@pytest.mark.parametrize(("second", "left"), [(14, ["prone", "unconscious"]), (15, [])])
def test_the_2024_sleep_takes_two_failures(duel, second, left):
    assert duel.in_2024().rolls(2).cast("Sleep", "Ogre").conditions("Ogre") == ["incapacitated"]
    duel.rolls(second).play_to(1, "Borin")
    assert (duel.conditions("Ogre"), bool(duel["Aria"].concentrating)) == (left, bool(left))
    assert "unconscious" not in duel.damage("Ogre", 1).conditions("Ogre")


def test_a_2024_elf_is_not_put_to_sleep(duel):
    assert duel.learn("Trance", "Borin").in_2024().cast("Sleep", "Borin").conditions("Borin") == []


def test_a_hypnotic_pattern_does_nothing_to_one_immune_to_charm(duel):
    duel.number("Ogre", condition_immunities=("charmed",)).cast("Hypnotic Pattern", "Ogre")
    assert duel.conditions("Ogre") == []


@pytest.mark.parametrize(("name", "said"), [("Slow", "half speed"), ("Confusion", "Roll a d10")])
def test_a_hampered_creature_loses_its_reactions_and_is_reminded_on_its_turn(duel, name, said):
    duel.rolls(2).cast(name, "Ogre")
    with refused("cannot use|reaction"):
        duel.hit("Aria", "Ogre", as_reaction=True)
    assert said in duel.next().reminders[0]
    assert duel.rolls(20).next().conditions("Ogre") == []


def test_regenerate_heals_1_each_turn_and_so_wakes(duel):
    duel.damage("Borin", 50).rolls(1, 1, 1, 1).cast("Regenerate", "Borin").damage("Borin", 29)
    assert duel.play_to(1, "Borin")["Borin"].hp == 1


@pytest.mark.parametrize(("edition", "left"), [(2014, ["poisoned"]), (2024, [])])
def test_heal_ends_what_its_edition_says(duel, edition, left):
    duel.damage("Borin", 50).inflict("Borin", "blinded").inflict("Borin", "poisoned")
    (duel.in_2024() if edition == 2024 else duel).cast("Heal", "Borin")
    assert (duel["Borin"].hp, duel.conditions("Borin")) == (60, left)


def test_greater_restoration_gives_back_a_drained_maximum(duel):
    duel.teach("Ogre", "Drain", "9 necrotic, drains max HP").use("Drain", "Borin", by="Ogre")
    assert duel.cast("Greater Restoration", "Borin")["Borin"].max_hp == 60


def test_remove_curse_ends_bestow_curse(duel):
    duel.rolls(2).cast("Bestow Curse (damage)", "Ogre")
    assert duel.cast("Remove Curse", "Ogre").conditions("Ogre") == []


def test_a_beacon_of_hope_makes_healing_its_most(duel):
    duel.damage("Aria, Borin", 50).cast("Beacon of Hope", "Borin")
    duel.rolls(1).cast("Mass Healing Word", "Aria, Borin")
    assert (duel["Aria"].hp, duel["Borin"].hp) == (15, 18)


def test_protection_from_evil_helps_and_is_remembered_at_a_hit(duel):
    name = "Protection from Evil and Good"
    assert not duel.cast(name, "Borin")["Aria"].stats.action(name).harms(BOOK)
    assert duel.hit("Borin", "Ogre", roll=2).reminders == []
    assert "had disadvantage" in duel.hit("Borin", "Ogre").reminders[0]


def test_the_raised_are_the_weaker_for_it(duel):
    duel.kill("Borin").cast("Raise Dead", "Borin")
    assert (duel["Borin"].hp, duel.save("Borin", 10, roll=10).d20.total) == (1, 6)


def test_a_charm_is_saved_against_with_advantage_only_by_a_foe_in_a_fight(duel):
    assert duel.rolls(2, 15).cast("Charm Person", "Ogre").conditions("Ogre") == []
    assert duel.rolls(2).cast("Charm Person", "Borin").conditions("Borin") == ["charmed"]


def test_the_dominated_save_again_when_damaged(duel):
    duel.rolls(2, 2).cast("Dominate Monster", "Ogre")
    assert duel.rolls(14).damage("Ogre", 1).conditions("Ogre") == ["charmed"]
    assert duel.rolls(15).damage("Ogre", 1).conditions("Ogre") == []


def test_a_phantasmal_killer_strikes_as_each_turn_ends_until_a_save(duel):
    duel.rolls(2).cast("Phantasmal Killer", "Ogre", level=5).next().rolls(*[2] * 5, 3).next()
    assert duel["Ogre"].hp == 90
    duel.next(2).rolls(*[2] * 5, 15).next()
    assert (duel["Ogre"].hp, duel["Aria"].concentrating) == (90, None)


@pytest.mark.parametrize(("level", "outlasts"), [(1, False), (3, True)])
def test_a_mark_from_a_higher_slot_outlasts_a_short_rest(duel, level, outlasts):
    duel.cast("Hunter's Mark", "Ogre", level=level).rest("Aria, Ogre", short=True)
    assert (bool(duel["Aria"].concentrating), bool(duel.conditions("Ogre"))) == (outlasts, outlasts)


@pytest.mark.parametrize(("edition", "offered_on"), [(2014, "Ogre"), (2024, "Borin")])
def test_a_zone_is_offered_at_its_editions_edge_of_the_turn(duel, edition, offered_on):
    (duel.in_2024() if edition == 2024 else duel).cast("Spirit Guardians")
    turns = [duel.turn[1] for _ in range(3) if zone_offers(duel.next().encounter, BOOK)]
    assert turns == [offered_on]


def test_a_wall_of_fire_allows_a_save_only_as_it_appears(duel):
    assert duel.rolls(*[2] * 5, 20).cast("Wall of Fire", "Ogre")["Ogre"].hp == 95
    assert duel.rolls(*[2] * 5).cast("Wall of Fire", "Ogre")["Ogre"].hp == 85


def test_a_2024_sleet_storm_ends_concentration(duel):
    duel.teach("Ogre", "Chant", "self, +1 AC, concentration").use("Chant", by="Ogre")
    duel.in_2024().rolls(2).cast("Sleet Storm", "Ogre")
    assert (duel.conditions("Ogre"), duel["Ogre"].concentrating) == (["prone"], None)


def test_a_searing_smite_burns_before_its_save(duel):
    duel.learn("Searing Smite").rolls(1, 1).hit("Ogre", "Aria", add_ons=("Searing Smite",), level=2)
    duel.rolls(2, 2, 15).next()
    assert (duel["Ogre"].hp, duel.conditions("Ogre")) == (100 - 7 - 4, [])


def test_armor_of_agathys_strikes_back_while_its_temporary_hp_last(duel):
    duel.cast("Armor of Agathys", level=2)
    assert [duel.hit("Aria", "Ogre")["Ogre"].hp for _ in range(3)] == [90, 80, 80]


def test_absorb_elements_halves_the_damage_and_adds_to_the_next_hit(duel):
    duel.learn("Absorb Elements").hit("Aria", "Ogre")
    assert not duel.encounter.waiting
    duel.teach("Ogre", "Blast", "DC 30 dex, 20 fire").rolls(2).use("Blast", "Aria", by="Ogre")
    assert duel.react("Aria", "Absorb Elements")["Aria"].hp == 45
    assert duel.rolls(4).hit("Ogre", "Aria").hit("Ogre", "Aria")["Ogre"].hp == 86


def test_booming_blade_is_chosen_and_leaves_room_for_a_smite(duel):
    duel.number("Aria", level=5).learn("Booming Blade, Divine Smite")
    duel.hit("Ogre", "Aria", add_ons=("Booming Blade",)).rolls(3, 1, 1).react(
        "Aria", "Divine Smite"
    )
    assert duel["Ogre"].hp == 90
    assert "2d8 thunder" in duel.next().reminders[0]


def test_an_add_on_says_what_is_left_even_if_it_costs_nothing(duel):
    duel.teach("Aria", "Barb", "on a hit, 1. Not played: It bleeds.")
    assert duel.hit("Ogre", "Aria", roll=2).reminders == []
    assert duel.hit("Ogre", "Aria").reminders == ["It bleeds."]


def test_a_higher_slot_leaves_a_floor_as_it_is(duel):
    duel.teach("Aria", "Bark", "AC at least 16, level 1, +1d6 per level")
    assert duel.cast("Bark", "Borin", level=3)["Borin"].ac == 16


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("+1 AC, level 1, up to 8 hours from level 3", "follows a length"),
        ("DC 15 dex, 4d4 acid; on a miss: half", "follows an attack with damage"),
        ("reroll the save, 1/day", "needs `on a failed save`"),
        ("roll weapon dice twice", "needs `on a hit`"),
    ],
)
def test_words_that_lack_their_place_are_refused(duel, text, said):
    with refused(said):
        duel.teach("Aria", "Odd", text)


def test_immunity_to_a_label_holds_in_any_letter_case(duel):
    duel.teach("Ogre", "Charm", 'always, immune to "Cursed"').rolls(1).cast("Bestow Curse", "Ogre")
    assert duel.the(e.Unaffected).name == "cursed"


@pytest.mark.parametrize(
    ("spell", "form", "target"),
    [("Enlarge/Reduce", "Enlarge", "Borin"), ("Fire Shield", "Fire Shield (warm)", "")],
)
def test_a_spell_that_points_to_its_forms_takes_one_slot_in_all(duel, spell, form, target):
    assert sum(duel.cast(spell).cast(form, target)["Aria"].spent.values()) == 1


def test_ensnaring_strike_does_not_join_a_spell(duel):
    duel.learn("Ensnaring Strike").rolls(1).cast("Fire Bolt", "Ogre", roll=15)
    assert not duel.encounter.waiting
