import pytest

from rules import events as e
from rules import limits
from rules.mechanics.damage import damage_reduction
from rules.model.character import Character
from tests.rules.fight import refused


@pytest.fixture
def fight(fight):
    """Aria has a sword for 5, and everyone has AC 10."""
    fight.edit("Aria, Captain, Borin, Dov", ac=10)
    return fight.teach("Aria", "Sword", "+0 to hit, 5 slashing")


def cast(fight, text, target="Aria", name="Charm", by="Borin"):
    return fight.teach(by, name, text).use(name, target, by=by)


def swing(fight, roll=10, **options):
    """The damage that Aria's sword does to the Captain."""
    hp = fight["Captain"].hp
    return hp - fight.use("Sword", "Captain", by="Aria", roll=roll, **options)["Captain"].hp


def test_a_die_is_added_to_the_rolls_that_it_names_and_to_no_other(fight):
    cast(fight, "+1d4 to attacks and saves")
    assert fight.rolls(3).attack("Dov", 1, by="Aria", roll=7).d20.total == 10
    assert fight.rolls(2).save("Aria", 10, roll=7).d20.total == 9
    assert fight.check("Aria", 10, roll=7).d20.total == 7


def test_a_bonus_to_one_save_counts_for_that_one(fight):
    cast(fight, "+3 to wis saves")
    totals = [fight.save("Aria", 9, roll=5, ability=a).d20.total for a in ("wisdom", "strength")]
    assert totals == [8, 5]


def test_of_one_name_the_strongest_counts_and_different_names_add_up(fight):
    cast(cast(fight, "+5 AC"), "+2 AC", by="Dov")
    assert fight["Aria"].ac == 15
    assert cast(fight, "+1 AC", name="Ward")["Aria"].ac == 16


def test_advantage_against_magic_counts_only_against_magic(fight):
    fight.teach("Captain", "Resolve", "always, advantage on saves against magic")
    cast(fight.rolls(2), "DC 10 wis or frightened", "Captain")
    assert fight.conditions("Captain") == ["frightened"]
    cast(fight.rolls(2, 18), "DC 10 wis or stunned, level 0", "Captain")
    assert fight.conditions("Captain") == ["frightened"]


def test_an_ally_beside_the_target_gives_pack_tactics(fight):
    fight.teach("Aria", "Pack", "always, advantage on attacks with an ally beside the target")
    assert swing(fight.rolls(2), roll=None) == 0
    assert swing(fight.rolls(2, 15), roll=None, adjacent_enemy=True) == 5


def test_damage_with_no_type_takes_the_attacks(fight):
    cast(fight.defense("Captain", "slashing", "vulnerable"), "+2 to damage")
    assert swing(fight) == 14
    assert swing(cast(fight, "+3d1 necrotic to damage")) == 13


def test_a_bonus_at_close_range_is_not_added_at_long(fight):
    cast(fight, "+2 rage to close damage")
    assert (swing(fight), swing(fight, range="long")) == (7, 5)


def test_a_rage_that_was_typed_in_is_not_added_again(fight):
    cast(fight, "+2 rage to damage").attack("Captain", "5 + 2 rage", by="Aria", roll=10)
    assert fight["Captain"].hp == 33


def test_a_mark_adds_to_its_users_attacks_alone(fight):
    cast(fight, "+2d1 to my damage against it", "Captain", by="Aria")
    assert swing(fight) == 7
    fight.attack("Captain", 5, by="Borin", roll=10)
    assert fight.the(e.Damaged).hp_lost == 5


@pytest.mark.parametrize(
    ("bonus", "dealt"), [("+4", 5), ("+5 rage", 7), ("+10 power", 8), ("+2d1", 7)]
)
def test_in_forlorn_a_flat_bonus_counts_for_nothing_but_rage_and_power(fight, bonus, dealt):
    assert swing(cast(fight.rule("damage_rolls", "dice_only"), f"{bonus} to damage")) == dealt


@pytest.mark.parametrize(("rolls", "dealt"), [("standard", 9), ("dice_only", 7)])
def test_a_critical_hit_doubles_a_modifiers_dice_as_the_ruleset_has_it(fight, rolls, dealt):
    assert swing(cast(fight.rule("damage_rolls", rolls), "+2d1 to damage"), roll=20) == dealt


def test_defenses_and_dr_follow_the_order_of_damage_and_are_named(fight):
    cast(fight, "resist normal, DR 1", "Captain")
    assert swing(fight) == 1
    assert fight.the(e.Damaged).ledger.modifiers == ("Charm",)
    assert damage_reduction(fight["Captain"], fight.encounter.ruleset) == 1


@pytest.mark.parametrize(("face", "lost"), [(20, 0), (1, 4)])
def test_evasion_takes_nothing_on_a_success_and_half_on_a_failure(fight, face, lost):
    fight.teach("Aria", "Evasion", "always, evasion")
    assert fight.rolls(face).damage("Aria", 9, save="dexterity", dc=10)["Aria"].hp == 18 - lost
    assert fight.rolls(1).damage("Aria", 9, save="wisdom", dc=10)["Aria"].hp == 9 - lost


def test_a_higher_maximum_raises_hp_and_its_end_only_caps_it(fight):
    aria = cast(fight.damage("Aria", 3), "+5 max HP")["Aria"]
    assert (aria.hp, aria.max_hp) == (20, 23)
    assert cast(fight, "+5 max HP")["Aria"].hp == 20
    aria = fight.cure("Aria", "charm")["Aria"]
    assert (aria.hp, aria.max_hp) == (18, 18)


def test_a_higher_maximum_wakes_the_downed(fight):
    assert cast(fight.drop("Aria"), "+5 max HP")["Aria"].hp == 5


def test_drains_add_up_outlast_the_fight_and_end_with_a_long_rest(fight):
    cast(cast(fight, "5 necrotic, drains max HP"), "4 necrotic, drains max HP").heal("Aria", 20)
    assert (fight["Aria"].hp, Character.after_fight(fight["Aria"]).max_hp) == (9, 9)
    assert fight.rest("Aria", short=True)["Aria"].max_hp == 9
    assert fight.rest("Aria")["Aria"].hp == 18


def test_a_maximum_never_goes_below_1(fight):
    aria = cast(fight, "-80 max HP")["Aria"]
    assert (aria.hp, aria.max_hp) == (1, 1)
    assert fight.rest("Aria")["Aria"].max_hp == 18


def test_once_ends_with_the_first_roll_that_it_changes(fight):
    cast(fight, "+4 to checks, once")
    fight.save("Aria", 10, roll=5)
    assert [fight.check("Aria", 10, roll=5).d20.total for _ in range(2)] == [9, 5]


def test_until_damaged_is_not_ended_by_a_hit_for_0(fight):
    assert cast(fight, "charmed until damaged").damage("Aria", 0).conditions("Aria") == ["charmed"]
    assert fight.damage("Aria", 1).conditions("Aria") == []


def test_a_duration_in_dice_is_rolled(fight):
    cast(fight.rolls(2), "blinded for 1d4 rounds")
    assert (fight.round().conditions("Aria"), fight.round().conditions("Aria")) == (["blinded"], [])


@pytest.mark.parametrize(("lasts", "after_short_rest"), [("1 hour", []), ("8 hours", ["Charm"])])
def test_an_hour_or_more_outlasts_the_fight_and_ends_with_a_rest(fight, lasts, after_short_rest):
    cast(fight, f"+3 AC, for {lasts}")
    assert [each.name for each in Character.after_fight(fight["Aria"]).conditions] == ["Charm"]
    assert fight.rest("Aria", short=True).conditions("Aria") == after_short_rest
    assert fight.rest("Aria").conditions("Aria") == []


def test_an_effect_with_no_roll_is_no_hit(fight):
    cast(fight.drop("Dov").carry("Dov", by="Aria"), "+1 AC")
    assert fight["Dov"].carrier == fight.id("Aria")


def test_a_harmful_effect_needs_a_target_and_a_helpful_one_is_for_its_user(fight):
    with refused("needs a `target`"):
        cast(fight, "-1d4 to attacks", "")
    assert cast(fight, "+2 AC", "")["Borin"].ac == 12


def test_a_helpful_modifier_does_not_make_a_condition_harmless(fight):
    with refused("needs a `target`"):
        cast(fight, "stunned, +1 AC, for 2 rounds", "")
    fight.inflict("Borin", "charmed", source="Dov")
    with refused("cannot harm Dov"):
        cast(fight, "stunned, +1 AC, for 2 rounds", "Dov")


def test_a_trait_cannot_be_used(fight):
    with refused("works by itself"):
        cast(fight, "always, +1 AC", "")


def test_a_weaker_one_runs_on_beneath_a_stronger(fight):
    cast(cast(fight.next(), "+1 AC, for 3 rounds"), "+2 AC, for 1 round")
    assert [fight["Aria"].ac, fight.round()["Aria"].ac, fight.round(2)["Aria"].ac] == [12, 11, 10]


def test_an_armor_class_that_lasts_once_holds_for_the_whole_of_that_attack(fight):
    cast(fight, "-2 AC, once", "Captain")
    assert (swing(fight, roll=8), swing(fight, roll=8)) == (5, 0)


def test_editing_a_creature_does_not_take_the_hp_of_a_higher_maximum(fight):
    assert cast(fight, "+5 max HP").edit("Aria", ac=11)["Aria"].hp == 23


def test_a_modifier_throws_only_a_few_dice(fight):
    cast(fight, "+20d1 to damage")
    with refused("at most 20 plain dice"):
        cast(fight, "+21d1 to damage")


def test_rage_adds_nothing_to_a_spell(fight):
    cast(fight, "+2 rage to damage").teach("Aria", "Sword", "+0 to hit, 5 fire, cantrip")
    assert swing(fight) == 5


def test_a_creature_that_is_full_of_labels_is_unaffected_by_another(fight):
    for number in range(limits.EFFECTS + 1):
        cast(fight, "+1 AC", name=f"Ward {number}")
    assert (fight.the(e.Unaffected).why, fight["Aria"].ac) == ("full", 10 + limits.EFFECTS)


def test_a_modifier_for_its_own_turn_does_not_count_in_another(fight):
    cast(fight, "+3 to damage during its own turn")
    assert swing(fight.play_to(1, "Aria")) == 8
    assert swing(fight.next()) == 5


@pytest.mark.parametrize(("hours", "left"), [(1, []), (3, ["poisoned"])])
def test_hours_that_are_rolled_last_until_a_rest(fight, hours, left):
    [poisoned] = cast(fight.rolls(hours), "poisoned for 1d4 hours")["Aria"].conditions
    assert poisoned.lasting
    assert fight.rest("Aria", short=True).conditions("Aria") == left
    assert fight.rest("Aria").conditions("Aria") == []


@pytest.mark.parametrize(("level", "d20s"), [(", level 1", 2), ("", 1)])
@pytest.mark.parametrize("when", ["", "on a hit, "])
def test_every_save_against_a_spell_is_against_magic(fight, when, level, d20s):
    fight.teach("Captain", "Ward", "always, advantage on saves against magic").next()
    fight.teach("Aria", "Hold", f"{when}DC 15 wis or paralyzed, save ends{level}")
    fight.rolls(*[2] * d20s)
    if when:
        swing(fight, add_ons=("Hold",))
    else:
        fight.use("Hold", "Captain", by="Aria")
    assert fight.dice.thrown == [20] * d20s
    fight.rolls(*[2] * d20s).play_to(1, "Borin")
    assert fight.dice.thrown == [20] * d20s * 2


@pytest.mark.parametrize(("level", "taken"), [(", level 1", 6), ("", 3)])
def test_the_ongoing_damage_of_a_spell_is_magical(fight, level, taken):
    fight.defense("Captain", "piercing", "resistant", unless=("magical",))
    cast(fight, f"restrained, ongoing 6 piercing{level}", "Captain", by="Aria")
    assert fight.next()["Captain"].hp == 40 - taken
