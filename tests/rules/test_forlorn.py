import pytest

from bot.messages.pages.topics import rule_topics
from rules.amounts.dice import total_of
from rules.events import Damaged, Judged


def rolled(fight):
    return fight.the(Damaged).roll


def dealt(fight, amount, **options):
    return total_of(rolled(fight.damage("Captain", amount, **options)))


@pytest.mark.parametrize(
    ("amount", "total"),
    [("4d1+5", 4), ("5+4d1", 4), ("4d1-3", 4), ("(2d1+3)*2", 4), ("8d1/2 + 1", 4), ("4d1+2*3", 4)],
)
def test_flat_modifiers_on_dice_are_dropped_and_the_roll_says_so(forlorn, amount, total):
    assert dealt(forlorn, amount) == total
    assert rolled(forlorn)[0].adjustments == ("flat_dropped",)


@pytest.mark.parametrize(("amount", "total"), [("7", 7), ("4+3", 7), ("2d1 slashing + 5 fire", 7)])
def test_a_plain_number_stays(forlorn, amount, total):
    assert dealt(forlorn, amount) == total
    assert all(part.adjustments == () for part in rolled(forlorn))


@pytest.mark.parametrize(
    ("amount", "critical", "total", "adjustments"),
    [
        ("8 slashing - 2d1", False, 6, ()),
        ("8 slashing - 2d1", True, 6, ()),
        ("8 - (2d1 + 3)", False, 6, ("flat_dropped",)),
        ("6d1 + 3 - 2d1", False, 4, ("flat_dropped",)),
        ("6d1 - 2d1", True, 10, ("doubled",)),
        ("6d1 + 10 power - 2d1", False, 7, ()),
    ],
)
def test_subtracted_dice_count_and_make_no_modifier_of_a_plain_number(
    forlorn, amount, critical, total, adjustments
):
    assert dealt(forlorn, amount, critical=critical) == total
    assert rolled(forlorn)[0].adjustments == adjustments


def test_healing_and_d20_rolls_keep_their_modifiers(forlorn):
    assert forlorn.damage("Dov", 10).heal("Dov", "1d1+4")["Dov"].hp == 15
    assert forlorn.attack("Dov", 1, by="Aria", roll=10, bonus=5).d20.total == 15


def test_hazard_damage_loses_its_modifier_too(forlorn):
    assert forlorn.hazard("Captain", "burning", "2d1+9").next()["Captain"].hp == 38


@pytest.mark.parametrize("typed", [10, 3, 1])
def test_power_attack_adds_exactly_3(forlorn, typed):
    assert dealt(forlorn, f"2d1+4 + {typed} power") == 5


@pytest.mark.parametrize(("bonus", "adds"), [(1, 0), (2, 1), (3, 1), (4, 2)])
def test_rage_adds_half_its_bonus_rounded_down(forlorn, bonus, adds):
    assert dealt(forlorn, f"2d1+4 + {bonus} rage") == 2 + adds


@pytest.mark.parametrize(("enablers", "sneak"), [(0, 0), (1, 5), (2, 11), (3, 11)])
def test_sneak_attack_is_halved_whole_or_nothing(forlorn, enablers, sneak):
    assert dealt(forlorn.rolls(3, 3, 5), "2d1 + 3d6 sneak", enablers=enablers) == 2 + sneak


def test_it_is_the_sneak_total_that_is_halved(forlorn):
    assert dealt(forlorn, "2d1 + 3d1 sneak + 3d1 sneak") == 5


def test_a_plain_number_labelled_sneak_is_halved_too(forlorn):
    assert dealt(forlorn, "4 weapon + 9 sneak") == 8


@pytest.mark.parametrize(
    ("options", "sneak"),
    [
        ({}, 0),
        ({"advantage": 1}, 3),
        ({"advantage": 3}, 3),
        ({"advantage": 1, "disadvantage": 1}, 0),
        ({"advantage": 2, "disadvantage": 1}, 3),
        ({"adjacent_enemy": True}, 3),
        ({"adjacent_enemy": True, "disadvantage": 1}, 3),
        ({"adjacent_enemy": True, "advantage": 1}, 6),
        ({"sneak_features": 1}, 3),
        ({"sneak_features": 2}, 6),
    ],
)
def test_an_attack_counts_its_own_enablers(forlorn, options, sneak):
    forlorn.edit("Captain", ac=5).attack("Captain", "1d1 + 6d1 sneak", by="Aria", roll=9, **options)
    assert rolled(forlorn)[1].total == sneak


def test_advantage_from_a_condition_is_an_enabler(forlorn):
    forlorn.edit("Captain", ac=5).inflict("Captain", "prone")
    forlorn.attack("Captain", "1d1 + 6d1 sneak", by="Aria", roll=9)
    assert rolled(forlorn)[1].total == 3


@pytest.mark.parametrize("label", ["weapon", "brace", "quicktoss"])
def test_a_critical_doubles_the_weapon_brace_and_quick_toss(forlorn, label):
    assert dealt(forlorn, f"1d1 + 4d1 {label}", critical=True) == 10


@pytest.mark.parametrize("label", ["sneak", "holy smite", "maneuver", "spell", "fire", ""])
def test_a_critical_doubles_nothing_else(forlorn, label):
    assert dealt(forlorn, f"1d1 + 4d1 {label}", critical=True, enablers=2) == 6
    assert "not_doubled" in rolled(forlorn)[1].adjustments


def test_a_spell_is_not_doubled_for_coming_first(forlorn):
    assert dealt(forlorn, "4d1 fire spell", critical=True) == 4


@pytest.mark.parametrize(
    ("label", "roll", "kept"),
    [
        ("maneuver", 2, True),
        ("brace", 2, True),
        ("quicktoss", 2, True),
        ("maneuver", 19, False),
        ("smite", 2, False),
    ],
)
def test_a_miss_leaves_the_superiority_die_unspent(forlorn, label, roll, kept):
    forlorn.edit("Captain", ac=15)
    assert forlorn.attack("Captain", f"1d1 + 1d1 {label}", by="Aria", roll=roll).die_kept == kept


def test_so_does_a_miss_that_is_called(forlorn):
    forlorn.attack("Captain", "1d1 + 1d1 maneuver", by="Aria", roll=9)
    assert forlorn.answer("Captain", "miss").the(Judged).die_kept


def test_other_rulesets_say_nothing_of_the_superiority_die(fight):
    assert not fight.attack("Captain", "1d1 + 1d1 maneuver", by="Aria", roll=1).die_kept


def test_two_weapon_fighting_is_reference_text_and_changes_no_roll(forlorn):
    assert "Dual Wielder" in rule_topics()["forlorn damage"].text
    assert dealt(forlorn.edit("Aria", grip="two_weapons"), "2d1+3", by="Aria") == 2
