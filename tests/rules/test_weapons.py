import pytest

from rules import events as e
from rules.commands.action_box import with_box
from rules.commands.action_lists import with_entry
from rules.commands.rows import AddRows
from rules.model.weapon import Wielded
from rules.parsing.entries import parse_action, reads_back, short_form
from rules.parsing.stat_line.table import BLANK
from rules.parsing.stats import apply_stat_changes
from rules.parsing.weapons import weapon_action, with_mastery
from tests.rules.fight import BOOK, refused


def hero(line="level 5, str +3, dex +4"):
    return apply_stat_changes(BLANK, {"stats": line}, BOOK)


def forms(text, stats=None):
    stats = with_box(stats or hero(), text, BOOK)
    return [f"{each.name}: {short_form(each, BOOK)}" for each in stats.actions]


@pytest.fixture
def armed(fight):
    fight.edit("Aria", stats="level 5, str +3, dex +4").edit("Captain", ac=12)

    def arm(names):
        return fight.do(AddRows(fight.ids("Aria"), names))

    return arm


@pytest.mark.parametrize("line", ["str 16, dex 8", "str -1000, dex +1000, prof 1000, 2024"])
def test_every_weapon_reads_back_with_its_mastery_and_without(line):
    stats = hero(line)
    for name in BOOK.weapons.weapons:
        action = weapon_action(Wielded(name, plus=1), stats, BOOK)
        mastered = with_mastery(action, stats, {""}, BOOK)
        assert reads_back(action.name, action, BOOK, ()), name
        assert reads_back(action.name, mastered, BOOK, ()), name
        assert BOOK.rows.find(name) is None


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("longsword", "Longsword: +6 to hit, 1d8+3 slashing, plain weapon"),
        ("Longswrd", "Longsword: +6 to hit, 1d8+3 slashing, plain weapon"),
        ("+1 long sword", "Longsword +1: +7 to hit, 1d8+4 slashing magical, plain weapon"),
        ("spear 2h", "Spear (two-handed): +6 to hit, thrown, 1d8+3 piercing, two-handed weapon"),
        ("rapier", "Rapier: +7 to hit, 1d8+4 piercing, finesse weapon"),
        ("shortbow", "Shortbow: +7 to hit, long range, 1d6+4 piercing, two-handed weapon"),
        ("unarmed", "Unarmed Strike: +6 to hit, 4 bludgeoning, plain weapon"),
    ],
)
def test_a_name_alone_takes_its_owners_numbers(typed, read):
    assert forms(typed) == [read]


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("Sling +9 to hit, 1d4+1", "+9 to hit, long range, 1d4+1 bludgeoning, plain weapon"),
        ("Sling: +9 to hit, close, 2 fire", "+9 to hit, 2 fire, plain weapon"),
        ("Mace of Terror: +9", "+9 to hit, 1d6+3 bludgeoning, plain weapon"),
        ("Giant's Club: +9 to hit, 3d8, heavy", "+9 to hit, 3d8 bludgeoning, heavy weapon"),
        ("Whip +2: +9 to hit, 5", "+9 to hit, 5 slashing magical, finesse weapon"),
        ("Horn Bow +9, 1d8", "+9 to hit, long range, 1d8"),
        ("Spear Trap: 2d6 piercing", "2d6 piercing"),
        ("Dart: 2 force", "2 force"),
        ("Dart: 1d4+1 force", "1d4+1 force"),
        ("Hidden Spear: 3d6 piercing", "3d6 piercing"),
    ],
)
def test_a_text_takes_from_the_name_only_what_it_leaves_out(typed, read):
    assert forms(typed)[0].partition(": ")[2] == read


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("Longsword 1d8+3", "needs a bonus to hit"),
        ("Longsword: d10 + 3 slashing + 1d6 fire", "needs a bonus to hit"),
        ("longbow", "Longbow needs Dexterity"),
        ("Longbow: +5 to hit", "its damage too"),
        ("weapon mastery (mace, spoon)", "no weapon with a mastery called spoon"),
    ],
)
def test_what_a_weapon_lacks_is_refused_by_name(typed, why):
    with refused(why):
        forms(typed, hero("str 16"))


def test_a_stored_weapon_that_never_misses_can_still_be_edited():
    stats, _ = with_entry(hero(), parse_action("Longsword", "1d8+3 slashing", BOOK))
    assert forms("Longsword: 1d8+4 slashing", stats) == ["Longsword: 1d8+4 slashing"]


def test_the_2024_rules_change_a_few_weapons():
    assert "1d8+3" in forms("trident", hero("str 16, 2024"))[0]
    assert "1d6+3" in forms("trident", hero("str 16"))[0]


def test_a_weapon_and_what_depends_on_it_follow_their_owner(armed):
    fight = armed("extra attack, trip, maul")
    stats = fight.edit("Aria", stats="level 9, str 20")["Aria"].stats
    assert (stats.action("Maul").attack.bonus, stats.action("Trip").save.save.dc) == (9, 17)
    stats = armed("dagger")["Aria"].stats
    assert [way[0].action for way in stats.action("Extra Attack").alternatives] == [
        "Maul",
        "Dagger",
    ]


@pytest.mark.parametrize(
    ("weapon", "joins"), [("Rapier", True), ("Longbow", True), ("Javelin", False), ("Mace", False)]
)
def test_sneak_attack_needs_a_weapon_that_is_finesse_or_ranged(armed, weapon, joins):
    fight = armed(weapon).teach("Aria", "Sneak", "on a hit, 10 sneak, 1/turn")
    fight.rolls(1).use(weapon, "Captain", by="Aria", roll=15, adjacent_enemy=True, range="long")
    assert (fight["Captain"].hp < 30) == joins
    if not joins:
        with refused("goes only with a finesse or ranged weapon"):
            fight.use(weapon, "Captain", by="Aria", add_ons=("Sneak",))


def test_an_add_on_for_heavy_weapons_goes_with_those_and_with_unknown_ones(armed):
    fight = armed("maul, mace").teach("Aria", "Cleaver", "+6 to hit, 1")
    fight.teach("Aria", "Heave", "before the roll, with a heavy weapon, +10 power")
    for weapon in ("Maul", "Cleaver"):
        fight.use(weapon, "Captain", by="Aria", roll=1, add_ons=("Heave",))
    with refused("goes only with a heavy weapon"):
        fight.use("Mace", "Captain", by="Aria", add_ons=("Heave",))


def test_graze_deals_the_modifier_on_a_miss(armed):
    assert armed("greatsword").use("Greatsword", "Captain", by="Aria", roll=2)["Captain"].hp == 40
    fight = armed("weapon mastery").use("Greatsword", "Captain", by="Aria", roll=2)
    assert fight["Captain"].hp == 37


def test_topple_calls_for_a_save_with_each_attack_of_a_multiattack(armed):
    fight = armed("battleaxe, extra attack, weapon mastery")
    fight.rolls(15, 1, 14, 15, 1, 13).use("Extra Attack", "Captain", by="Aria")
    assert [(each.dc, each.success) for each in fight.told(e.Tested)] == [(14, True), (14, False)]
    assert fight.conditions("Captain") == ["prone"]


def test_vex_helps_only_its_users_next_attack(armed):
    fight = armed("rapier, weapon mastery").rolls(1).use("Rapier", "Captain", by="Aria", roll=15)
    assert not fight.attack("Captain", "1", by="Borin", roll=2).d20.reasons
    assert fight.attack("Captain", "1", by="Aria", roll=2).d20.reasons[0].edge == "advantage"
    assert fight.conditions("Captain") == []


def test_sap_hampers_the_targets_next_attack_and_slow_leaves_a_label(armed):
    fight = armed("mace, club, weapon mastery").rolls(1, 1)
    fight.use("Mace", "Captain", by="Aria", roll=15).use("Club", "Captain", by="Aria", roll=15)
    assert fight.attack("Dov", "1", by="Captain", roll=1).d20.reasons[0].edge == "disadvantage"
    assert fight.conditions("Captain") == ["slowed 10 ft"]


def test_a_mastery_that_is_not_played_says_what_is_left(armed):
    fight = armed("pike, weapon mastery").use("Pike", "Captain", by="Aria", roll=2)
    assert fight.the(e.ActionUsed).unread[0].startswith("Push:")


def test_mastery_is_of_the_weapons_that_it_names_written_ones_too(armed):
    fight = armed("glaive, Weapon Mastery (greatsword, light hammer)")
    fight.teach("Aria", "Greatsword of Ash", "+9 to hit, 2d6 fire")
    assert fight.use("Glaive", "Captain", by="Aria", roll=1)["Captain"].hp == 40
    assert fight.use("Greatsword of Ash", "Captain", by="Aria", roll=1)["Captain"].hp == 37
    assert forms("Weapon Mastery: maul, whip and pike") == [
        "Weapon Mastery: always, mastery of Maul, Whip and Pike"
    ]


def test_each_of_several_attacks_in_one_text_has_its_own_range(fight):
    fight.teach("Aria", "Arms", "Dagger +5, close, 1d4; Longbow +5, 1d8")
    dagger, bow = (each.attack for each in fight["Aria"].stats.actions)
    assert (dagger.thrown, bow.range) == (False, "long")
