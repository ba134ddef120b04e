import pytest

from rules import events as e
from rules.events import Damaged, Expired
from tests.rules.fight import BOOK, refused

TYPES = "acid electricity fire force holy ice mental normal sonic toxic withering"
KINDS = ["bludgeoning", "piercing", "slashing"]


def dealt(fight, amount, **options):
    return fight.damage("Captain", amount, **options).the(Damaged).ledger.total


def test_there_are_ten_types_and_acid():
    assert " ".join(sorted(BOOK.damage_types)) == TYPES


@pytest.mark.parametrize(
    ("alias", "type_"),
    [
        ("lightning", "electricity"),
        ("radiant", "holy"),
        ("cold", "ice"),
        ("psychic", "mental"),
        ("thunder", "sonic"),
        ("poison", "toxic"),
        ("necrotic", "withering"),
    ],
)
def test_dnd_names_are_aliases(fight, alias, type_):
    assert BOOK.damage_type(alias.title()) == type_
    assert dealt(fight.defense("Captain", type_, "immune"), f"9 {alias}") == 0


def test_an_unknown_type_is_refused_with_suggestions():
    with refused("Did you mean fire"):
        BOOK.damage_type("fyre")


@pytest.mark.parametrize("label", ["", "normal", "weapon", *KINDS])
def test_a_defense_against_normal_covers_untyped_damage_and_every_kind(fight, label):
    assert dealt(fight.defense("Captain", "normal", "resistant"), f"8 {label}") == 4


@pytest.mark.parametrize(("label", "total"), [("piercing", 4), ("slashing", 8), ("", 8)])
def test_a_defense_against_one_kind_covers_that_kind_alone(fight, label, total):
    assert dealt(fight.defense("Captain", "piercing", "resistant"), f"8 {label}") == total


@pytest.mark.parametrize(
    ("label", "total"), [("", 0), ("adamantine", 0), ("magical", 8), ("silvered", 8)]
)
def test_any_listed_quality_gets_past_a_defense(fight, label, total):
    fight.defense("Captain", "normal", "immune", unless=("magical", "silvered"))
    assert dealt(fight, f"8 {label} slashing") == total


@pytest.mark.parametrize(
    ("level", "amount", "total"),
    [
        ("immune", "1d1+7", 0),
        ("resistant", "8", 4),
        ("vulnerable", "8 normal", 16),
        ("immune", "8 silvered", 8),
        ("immune", "8 spell", 8),
        ("immune", "8 slashing spell", 8),
        ("immune", "8 adamantine", 0),
        ("immune", "8 fire", 8),
    ],
)
def test_the_same_defense_against_all_three_kinds_covers_a_plain_roll(fight, level, amount, total):
    for kind in KINDS:
        fight.defense("Captain", kind, level, unless=("magical", "silvered"))
    assert dealt(fight, amount) == total


def test_two_kinds_do_not_cover_a_plain_roll_and_nor_do_three_at_different_levels(fight):
    fight.defense("Captain", "piercing", "immune").defense("Captain", "slashing", "immune")
    assert dealt(fight, 8) == 8
    assert dealt(fight.defense("Captain", "bludgeoning", "resistant"), 8) == 8


def test_a_plain_roll_gets_past_three_kinds_if_it_gets_past_one(fight):
    fight.defense("Captain", "piercing", "immune").defense("Captain", "slashing", "immune")
    fight.defense("Captain", "bludgeoning", "immune", unless=("silvered",))
    assert [dealt(fight, each) for each in ("8", "8 magical", "8 silvered")] == [0, 0, 8]


def test_a_subtracted_die_is_subtracted_before_defenses(fight):
    assert dealt(fight.defense("Captain", "slashing", "resistant"), "8 slashing - 2d1") == 3


@pytest.mark.parametrize(
    ("amount", "total", "adjustments"),
    [("4d1 + 3 - 2d1", 9, ("doubled",)), ("8 - 2d1", 6, ()), ("4d1 / 2d1", 4, ("doubled",))],
)
def test_a_critical_hit_doubles_no_die_that_lowers_the_damage(fight, amount, total, adjustments):
    assert dealt(fight, amount, critical=True) == total
    assert fight.the(Damaged).roll[0].adjustments == adjustments


@pytest.mark.parametrize(("amount", "why"), [("-1d4", "negative"), ("2d4+2 healing", "is healing")])
def test_an_amount_that_means_the_opposite_is_not_dealt(fight, amount, why):
    with refused(f"{why}. Use `/heal`"):
        fight.damage("Captain", amount)


def test_an_amount_labelled_as_healing_heals(fight):
    assert fight.damage("Captain", 10).heal("Captain", "2d1+2 healing")["Captain"].hp == 34


def test_a_quality_gets_only_its_own_part_past_a_defense(fight):
    fight.defense("Captain", "normal", "resistant", unless=("magical",))
    assert dealt(fight, "5 magical slashing + 5 slashing") == 7


def test_one_roll_serves_all_targets_and_is_halved_for_those_who_saved(fight):
    fight.rolls(6, 5).damage("Captain, Borin", "2d6 fire", half="Borin")
    assert (fight["Captain"].hp, fight["Borin"].hp) == (29, 25)


def test_half_must_name_targets(fight):
    with refused("`half` names Dov"):
        fight.damage("Captain", 5, half="Dov")


def test_the_bot_can_roll_each_targets_save(fight):
    fight.rolls(12, 11).damage("Captain, Borin, Dov", 9, dc=12, save="dexterity", half="Dov")
    assert [event.success for event in fight.told(e.Tested)] == [True, False]
    assert [event.hp_lost for event in fight.told(Damaged)] == [4, 9, 4]


@pytest.mark.parametrize("options", [{"save": "dexterity"}, {"area": 20}])
def test_a_save_or_an_area_needs_a_dc(fight, options):
    with refused("need the effect's `dc`"):
        fight.damage("Captain", 5, **options)


def test_parts_of_one_type_are_summed_before_rounding(fight):
    assert dealt(fight.defense("Captain", "fire", "resistant"), "3 fire + 1 ice + 3 fire") == 4


def test_a_sum_below_0_is_0_and_takes_nothing_from_another(fight):
    assert dealt(fight, "1d1-5 fire + 4 ice") == 4


def test_a_save_halves_each_sum_rounding_down(fight):
    assert dealt(fight, "3 fire + 3 ice", half="Captain") == 2


def test_a_save_comes_before_defenses(fight):
    assert dealt(fight.defense("Captain", "fire", "vulnerable"), "7 fire", half="Captain") == 6


@pytest.mark.parametrize(
    ("levels", "total"),
    [
        (["immune"], 0),
        (["vulnerable"], 14),
        (["resistant"], 3),
        (["resistant", "vulnerable"], 7),
        (["vulnerable", "immune"], 0),
        (["resistant", "vulnerable", "immune"], 0),
        (["resistant", "immune", None], 7),
    ],
)
def test_defenses_on_7_fire(fight, levels, total):
    for level in levels:
        fight.defense("Captain", "fire", level)
    assert dealt(fight, "7 fire") == total


@pytest.mark.parametrize(("level", "total"), [("resistant", 4), ("vulnerable", 16)])
def test_defenses_do_not_stack(fight, level, total):
    fight.defense("Captain", "normal", level).defense("Captain", "slashing", level)
    assert dealt(fight, "8 slashing") == total


def test_two_resistances_still_cancel_one_vulnerability(fight):
    fight.defense("Captain", "all", "resistant").defense("Captain", "fire", "resistant")
    assert dealt(fight.defense("Captain", "fire", "vulnerable"), "7 fire") == 7


def test_a_defense_may_run_on_a_clock(fight):
    fight.defense("Captain", "fire", "resistant", rounds=2).round()
    assert dealt(fight, "8 fire") == 4
    assert fight.round().the(Expired).what.type == "fire"
    assert dealt(fight, "8 fire") == 8


def test_the_ledger_lists_each_step_in_order(fight):
    fight.defense("Captain", "fire", "resistant").dr("Captain", 3).temp_hp("Captain", 1)
    event = fight.damage("Captain", "23 fire", half="Captain").the(Damaged)
    [line] = event.ledger.lines
    assert (line.rolled, line.steps) == (23, [("saved", -12), ("resistant", -6)])
    assert (event.ledger.dr_off_total, event.temp_lost, event.hp_lost) == (3, 1, 1)


def test_a_critical_hit_rolls_every_die_twice_and_adds_modifiers_once(fight):
    fight.rolls(1, 2, 3, 4)
    assert dealt(fight, "1d8+4 + 1d6 sneak", critical=True) == 14
    assert fight.dice.thrown == [8, 8, 6, 6]


def test_standard_rolls_count_every_label_in_full(fight):
    assert dealt(fight, "1d1+4 + 3d1 sneak + 3 rage + 10 power", enablers=0) == 21
