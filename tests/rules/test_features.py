"""Class features, feats and traits, each with the value that its book gives."""

import pytest

from rules import events as e
from rules.commands.attacks import AnswerBlow, TakeBlows
from rules.mechanics.offers import zone_offers
from rules.mechanics.resources import left
from rules.model.resource import FromRow, Limit
from rules.parsing.rows import with_rows
from tests.rules.duel import Duel
from tests.rules.fight import BOOK, refused

BLAST = "DC 15 dex, 20 fire, half"


def test_help_is_for_an_ally_and_not_for_the_helper(duel):
    duel.cast("Help", "Ogre")
    assert duel.rolls(2).attack("Ogre", 1, by="Aria").d20.faces == (2,)
    assert duel.rolls(2, 3).attack("Ogre", 1, by="Borin").d20.natural == 3
    assert duel.rolls(2).attack("Ogre", 1, by="Borin").d20.faces == (2,)


@pytest.mark.parametrize("added", [False, True])
def test_help_that_is_aimed_at_an_ally_helps_that_ally(duel, added):
    (duel.learn("Help") if added else duel).use("Help", "Borin", by="Aria")
    assert duel.rolls(2).attack("Borin", 1, by="Ogre").d20.faces == (2,)
    assert duel.rolls(2, 3).attack("Ogre", 1, by="Borin").d20.natural == 3
    assert duel.conditions("Borin") == []
    with refused("Help is for another creature"):
        duel.use("Help", "Aria", by="Aria")


@pytest.mark.parametrize(
    ("name", "target", "damage"), [("Magic Weapon", "Aria", 6), ("Sacred Weapon", "", 5)]
)
def test_an_enchanted_weapon_gets_past_a_defense(duel, name, target, damage):
    duel.number("Aria", abilities={"charisma": 1})
    duel.defense("Ogre", "normal", "immune", unless=("magical",))
    assert duel.cast(name, target).hit("Ogre", "Aria")["Ogre"].hp == 100 - damage


@pytest.mark.parametrize("name", ["Dodge", "Patient Defense"])
@pytest.mark.parametrize("condition", ["grappled", "incapacitated"])
def test_a_dodge_is_lost_with_speed_or_the_power_to_act(duel, name, condition):
    duel.cast(name)
    assert duel.rolls(9, 2).attack("Aria", 1, by="Ogre").d20.natural == 2
    assert duel.inflict("Aria", condition).conditions("Aria") == [condition]


@pytest.mark.parametrize(
    ("edition", "condition", "dice"),
    [
        (2014, "prone", 2),
        (2014, "blinded", 1),
        (2014, "deafened", 1),
        (2024, "blinded", 2),
        (2024, "incapacitated", 1),
    ],
)
def test_danger_sense_needs_the_senses(duel, edition, condition, dice):
    (duel.in_2024() if edition == 2024 else duel).learn("Danger Sense").inflict("Aria", condition)
    assert len(duel.rolls(*[5] * dice).save("Aria", 10, ability="dexterity").d20.faces) == dice


def test_evasion_is_suspended_while_stunned(duel):
    duel.learn("Evasion").teach("Ogre", "Blast", BLAST).rolls(2).use("Blast", "Aria", by="Ogre")
    assert duel["Aria"].hp == 50
    assert duel.inflict("Aria", "stunned").use("Blast", "Aria", by="Ogre")["Aria"].hp == 30


@pytest.mark.parametrize(("ruleset", "dice_left"), [("dnd5e", 3), ("forlorn", 4)])
def test_precision_attack_spends_its_die_on_a_miss_but_not_under_forlorn(ruleset, dice_left):
    duel = Duel(ruleset).learn("Precision Attack").rolls(1)
    duel.hit("Ogre", "Aria", roll=2, add_ons=("Precision Attack",))
    assert (duel["Ogre"].hp, left(duel["Aria"], "superiority dice")) == (100, dice_left)


def test_precision_attack_spends_one_die_on_a_hit(duel):
    duel.learn("Precision Attack").rolls(3).hit(
        "Ogre", "Aria", roll=2, add_ons=("Precision Attack",)
    )
    assert (duel["Ogre"].hp, left(duel["Aria"], "superiority dice")) == (95, 3)


def test_stones_endurance_lessens_damage_after_a_save(duel):
    duel.learn("Stone's Endurance").teach("Ogre", "Blast", BLAST)
    duel.rolls(19).use("Blast", "Aria", by="Ogre").rolls(7).react("Aria", "Stone's Endurance")
    assert duel["Aria"].hp == 60 - (10 - 7)


def test_a_second_rage_is_refused_while_raging(duel):
    with refused("has Rage already"):
        duel.cast("Rage").cast("Rage")
    assert left(duel["Aria"], "Rage") == 1


def test_the_2024_great_weapon_master_adds_to_each_hit_of_its_own_turn(duel):
    duel.in_2024().learn("Great Weapon Master").hit("Ogre", "Aria").hit("Ogre", "Aria")
    assert duel["Ogre"].hp == 100 - 7 - 7
    assert duel.next().hit("Ogre", "Aria")["Ogre"].hp == 86 - 5


def test_colossus_slayer_joins_one_weapon_hit_a_turn_on_the_hurt(duel):
    assert duel.learn("Colossus Slayer").hit("Ogre", "Aria")["Ogre"].hp == 95
    assert duel.rolls(1).cast("Fire Bolt", "Ogre", roll=15)["Ogre"].hp == 94
    assert duel.rolls(8).hit("Ogre", "Aria")["Ogre"].hp == 94 - 13
    assert duel.hit("Ogre", "Aria")["Ogre"].hp == 81 - 5


@pytest.mark.parametrize("passes", ["one by one", "on all", "by ending the turn"])
def test_colossus_slayer_joins_a_hit_that_waited_while_another_hurt_its_target(duel, passes):
    duel.learn("Colossus Slayer, Ensnaring Strike, Extra Attack")
    first, second = duel.rolls(15, 15).cast("Extra Attack", "Ogre").encounter.waiting
    duel.rolls(8)
    if passes == "one by one":
        duel.do(AnswerBlow(first.id)).do(AnswerBlow(second.id))
    elif passes == "on all":
        duel.do(TakeBlows(duel.ids("Aria"), second.id))
    else:
        duel.next()
    assert duel["Ogre"].hp == 100 - 5 - 13


def test_a_mastery_is_not_held_by_the_concentration_of_a_smite(duel):
    duel.teach("Aria", "Rapier", "+5 to hit, 5").learn("Weapon Mastery, Ensnaring Strike")
    duel.rolls(20).hit("Ogre", "Aria", "Rapier", add_ons=("Ensnaring Strike",))
    assert (duel.conditions("Ogre"), duel["Aria"].concentrating) == (["vexed"], None)


@pytest.mark.parametrize(
    ("edition", "its_class", "uses"),
    [(2014, "cleric", 2), (2014, "paladin", 1), (2024, "cleric", 3), (2024, "paladin", 2)],
)
def test_channel_divinity_is_counted_by_class(duel, edition, its_class, uses):
    (duel.in_2024() if edition == 2024 else duel).learn("Turn the Unholy")
    duel.number("Aria", level=7, character_class=its_class)
    assert left(duel["Aria"], "Channel Divinity") == uses


@pytest.mark.parametrize(
    ("edition", "name", "hits_for"),
    [
        (2014, "Unarmed Strike", (7, "1d6+4 bludgeoning")),
        (2024, "Unarmed Strike", (7, "1d8+4 bludgeoning")),
        (2014, "Quarterstaff (two-handed)", (7, "1d8+4 bludgeoning")),
        (2014, "Greataxe", (3, "1d12 slashing")),
    ],
)
def test_a_monks_weapons_follow_martial_arts(duel, edition, name, hits_for):
    (duel.in_2024() if edition == 2024 else duel).number(
        "Aria", level=5, character_class="monk", abilities={"strength": 0, "dexterity": 4}
    )
    action = duel.learn(name)["Aria"].stats.action(name)
    assert (action.attack.bonus, action.amount) == hits_for
    at_6 = duel.number("Aria", level=6)["Aria"].stats.action(name)
    assert at_6.amount.has_label("magical") == (name == "Unarmed Strike")


@pytest.mark.parametrize(("edition", "hp"), [(2014, 40), (2024, 50)])
def test_indomitable_rolls_a_failed_save_once_more(duel, edition, hp):
    (duel.in_2024() if edition == 2024 else duel).number("Aria", level=13).learn("Indomitable")
    duel.teach("Ogre", "Blast", BLAST).rolls(1).use("Blast", "Aria", by="Ogre")
    duel.rolls(2).react("Aria", "Indomitable")
    assert (duel["Aria"].hp, left(duel["Aria"], "Indomitable"), duel.encounter.waiting) == (
        hp,
        1,
        (),
    )


def test_indomitable_can_be_spent_on_a_save_that_the_bot_did_not_roll(duel):
    assert left(duel.cast("Indomitable")["Aria"], "Indomitable") == 0


def test_savage_attacker_keeps_the_better_roll_once_a_turn(duel):
    duel.teach("Aria", "Axe", "+5 to hit, 1d12+3").learn("Savage Attacker")
    assert duel.rolls(2, 9).hit("Ogre", "Aria", "Axe")["Ogre"].hp == 88
    assert duel.rolls(2).hit("Ogre", "Aria", "Axe")["Ogre"].hp == 83
    assert duel.round().rolls(9, 2).hit("Ogre", "Aria", "Axe")["Ogre"].hp == 71


def test_a_halflings_luck_rerolls_one_1(duel):
    duel.learn("Luck")
    assert duel.rolls(1, 12).save("Aria", 10).d20.natural == 12
    assert duel.rolls(1, 1).check("Aria", 10).d20.natural == 1
    assert duel.rolls(15, 1, 9).attack("Ogre", 1, by="Aria", disadvantage=1).d20.natural == 9


@pytest.mark.parametrize(("edition", "faces", "damage"), [(2014, (2, 5, 1), 6), (2024, (2, 5), 8)])
def test_great_weapon_fighting_mends_low_dice(duel, edition, faces, damage):
    (duel.in_2024() if edition == 2024 else duel).learn("Great Weapon Fighting")
    duel.teach("Aria", "Big blade", "+5 to hit, 2d6").rolls(*faces).hit("Ogre", "Aria", "Big blade")
    assert duel["Ogre"].hp == 100 - damage


def test_a_superior_critical_is_on_18(duel):
    duel.learn("Improved Critical, Superior Critical")
    assert [bool(duel.attack("Ogre", 1, by="Aria", roll=n).critical) for n in (17, 18)] == [
        False,
        True,
    ]


@pytest.mark.parametrize(
    ("weapon", "to_hit", "damage"),
    [("Longbow", 7, 4), ("Rapier", 5, 6), ("Greataxe", 5, 4), ("Old bow", 7, 4), ("Sword", 5, 5)],
)
def test_archery_and_dueling_count_only_where_the_bot_made_the_numbers(
    duel, weapon, to_hit, damage
):
    duel.number("Aria", abilities={"strength": 3, "dexterity": 3})
    duel.teach("Aria", "Old bow", "+7 to hit, 4").learn(
        "Longbow, Rapier, Greataxe, Archery, Dueling"
    )
    duel.rolls(*[1] * (weapon not in ("Old bow", "Sword"))).hit("Ogre", "Aria", weapon, roll=10)
    assert (duel.the(e.AttackRolled).d20.total - 10, 100 - duel["Ogre"].hp) == (to_hit, damage)


def test_a_style_that_is_in_armor_class_is_not_added(duel):
    assert "Nothing was added" in duel.learn("Defense").reminders[0]
    assert duel.learn("Two-Weapon Fighting")["Aria"].ac == 14
    assert duel.learn("Two-Weapon Fighting (Forlorn)")["Aria"].ac == 15


@pytest.mark.parametrize("name", ["Arcane Recovery", "Natural Recovery"])
def test_recovery_gives_back_slots_of_half_the_level(duel, name):
    duel.number("Aria", level=5).cast("Knock").cast("Knock").cast("Alarm")
    duel.cast(name, points=2).cast(name, points=1)
    assert (left(duel["Aria"], "level 1"), left(duel["Aria"], "level 2")) == (4, 3)
    with refused("too few"):
        duel.cast(name, points=2)


def bonus_to_saves(duel, name):
    return duel.save(name, 10, ability="wisdom", roll=10).d20.total - 10


def test_an_aura_is_for_the_paladin_and_the_allies_that_it_picks(duel):
    with refused("needs a modifier for Charisma.*`cha 16`"):
        duel.learn("Aura of Protection")
    duel.number("Aria", abilities={"charisma": 3}).learn("Aura of Protection")
    duel.cast("Aura of Protection (allies)", "Aria, Borin")
    assert [bonus_to_saves(duel, each) for each in ("Aria", "Borin", "Ogre")] == [3, 3, 0]
    duel.cast("Aura of Protection (allies)", "Ogre")
    assert [bonus_to_saves(duel, each) for each in ("Aria", "Borin", "Ogre")] == [3, 0, 3]
    duel.damage("Aria", 60)
    assert [bonus_to_saves(duel, each) for each in ("Aria", "Ogre")] == [0, 0]


@pytest.mark.parametrize(
    "saves",
    [
        {"wisdom": 3, "charisma": 5},
        {"wisdom": 6, "charisma": 8},
        {
            "strength": 3,
            "dexterity": 3,
            "constitution": 3,
            "intelligence": 3,
            "wisdom": 6,
            "charisma": 8,
        },
    ],
)
def test_an_aura_counts_once_whether_or_not_the_saves_included_it(duel, saves):
    duel.number("Aria", abilities={"wisdom": 1, "charisma": 3}, saves=saves)
    assert bonus_to_saves(duel.learn("Aura of Protection"), "Aria") == 6


def test_a_sheets_count_keeps_what_a_short_rest_gives_back(duel):
    row = FromRow(name="Channel Divinity", edition=2024, limits=(Limit(size=3, fills="long_rest"),))
    [pool] = with_rows(duel["Borin"].stats, [row], BOOK).action_list.resources.values()
    assert pool.limit == Limit(size=3, fills="long_rest", short_rest=1)


def test_dark_ones_blessing_comes_with_a_foes_fall(duel):
    duel.learn("Dark One's Blessing").damage("Ogre", 100, by="Aria")
    assert duel["Aria"].temp_hp == 5


def test_wild_shape_lasts_for_half_the_level_in_hours(duel):
    duel.number("Aria", level=7).learn("Wild Shape")
    assert duel["Aria"].stats.action("Wild Shape").effects[0].duration == 3 * 600


def test_a_heated_body_burns_only_at_close_range(duel):
    duel.learn("Heated Body (2d6)", "Ogre").hit("Ogre", "Aria", range="long")
    assert duel.rolls(3, 4).hit("Ogre", "Aria")["Aria"].hp == 53


def test_a_stench_is_offered_as_a_foes_turn_starts(duel):
    [offer] = zone_offers(duel.learn("Stench", "Ogre").next(2).encounter, BOOK)
    assert (offer.action.name, offer.targets) == ("Stench", (duel["Borin"],))


def test_a_death_burst_is_remembered_at_the_death(duel):
    assert duel.learn("Death Burst", "Ogre").damage("Ogre", 99).reminders == []
    assert "It bursts" in duel.damage("Ogre", 1).reminders[0]


def test_blood_frenzy_needs_a_hurt_target(duel):
    duel.learn("Blood Frenzy", "Ogre").rolls(19).attack("Aria", 1, by="Ogre")
    assert duel.rolls(2, 9).attack("Aria", 1, by="Ogre").d20.natural == 9


def test_martial_advantage_needs_an_ally(duel):
    assert duel.learn("Martial Advantage (2d6)", "Ogre").hit("Aria", "Ogre")["Aria"].hp == 55
    assert duel.rolls(1, 2).hit("Aria", "Ogre", adjacent_enemy=True)["Aria"].hp == 47


@pytest.mark.parametrize(
    ("weapon", "roll", "said"), [("Sword", 20, 1), ("Sword", 19, 0), ("Bow", 20, 0)]
)
def test_brutal_critical_is_said_only_with_a_close_critical_hit(duel, weapon, roll, said):
    duel.teach("Aria", "Bow", "+5 to hit, long, 5").number("Aria", level=13)
    duel.learn("Brutal Critical").hit("Ogre", "Aria", weapon, roll)
    assert duel.reminders == ["Roll two more dice of the weapon, and add that damage."] * said


def test_a_moment_can_be_kept_to_taking_a_critical_hit(duel):
    duel.teach("Ogre", "Spite", "after it is hit by a critical hit: 3 fire")
    assert [duel.hit("Ogre", "Aria", roll=each)["Aria"].hp for each in (19, 20)] == [60, 57]


def test_cutting_words_spends_bardic_inspiration(duel):
    assert left(duel.cast("Cutting Words")["Aria"], "Bardic Inspiration") == 3


def test_relentless_rage_is_said_as_its_barbarian_drops(duel):
    assert duel.learn("Relentless Rage").damage("Aria", 59).reminders == []
    assert "DC 10 Constitution" in duel.damage("Aria", 1).reminders[0]


@pytest.mark.parametrize(
    ("row", "dice", "said"),
    [("Cure Wounds", 1, 1), ("Bless", 0, 0), ("False Life", 1, 0), ("Potion of Healing", 2, 0)],
)
def test_disciple_of_life_is_said_only_with_a_healing_spell(duel, row, dice, said):
    duel.learn("Disciple of Life").rolls(*[1] * dice).cast(row)
    assert len(duel.reminders) == said


@pytest.mark.parametrize(
    "name", ["Turn Undead", "Turn the Unholy", "Abjure Foes", "Divine Spark (radiant)"]
)
@pytest.mark.parametrize("edition", [2014, 2024])
def test_magic_resistance_holds_against_channel_divinity(duel, name, edition):
    (duel.in_2024() if edition == 2024 else duel).number("Aria", abilities={"charisma": 1})
    duel.learn("Magic Resistance", "Ogre").rolls(*[4] * ("Spark" in name), 2, 19)
    assert duel.cast(name, "Ogre").the(e.Tested).success
