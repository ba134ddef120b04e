"""Taking a monster's form, and leaving it."""

import pytest

from rules.commands.action_lists import with_text
from rules.mechanics.resources import left
from rules.model.character import Character
from rules.model.stats import Defense, StatBlock
from tests.rules.fight import BOOK, refused

BEAR, _ = with_text(
    StatBlock(
        name="Bear",
        max_hp=30,
        ac=11,
        size="large",
        abilities={"strength": 4, "wisdom": -2},
        defenses=(Defense(type="ice", level="resistant"),),
    ),
    "Paw",
    "7 slashing",
    BOOK,
)


def shift(fight, how="takes a form"):
    fight.edit("Aria", ac=14, saves="str -1, wis +5").damage("Aria", 3)
    return fight.teach("Aria", "Shape", f"self, {how}, for 2 rounds, 2/day").use(
        "Shape", by="Aria", form=BEAR
    )


def test_a_form_has_its_own_body_and_keeps_the_mind(fight):
    bear = shift(fight)["Aria"]
    assert (bear.name, bear.hp, bear.max_hp, bear.ac, bear.stats.size) == (
        "Aria",
        30,
        30,
        11,
        "large",
    )
    assert [bear.stats.save_bonus(each) for each in ("strength", "wisdom")] == [4, 5]
    assert [each.name for each in bear.stats.actions] == ["Paw"]
    assert fight.damage("Aria", "10 ice")["Aria"].hp == 25


@pytest.mark.parametrize(("damage", "hp"), [(30, 15), (34, 11), (45, 0)])
def test_damage_that_is_left_over_goes_to_its_own_hp(fight, damage, hp):
    aria = shift(fight).damage("Aria", damage)["Aria"]
    assert (aria.hp, aria.max_hp, aria.ac, aria.form) == (hp, 18, 14, None)


def test_it_ends_with_its_effect_and_the_use_stays_spent(fight):
    aria = shift(fight).damage("Aria", 20).round(2)["Aria"]
    assert (aria.hp, aria.form, left(aria, "Shape")) == (15, None, 1)


def test_a_form_of_temporary_hp_ends_when_those_are_gone(fight):
    aria = shift(fight, "takes a form with temporary HP")["Aria"]
    assert (aria.hp, aria.temp_hp, aria.ac) == (15, 30, 11)
    aria = fight.damage("Aria", 32)["Aria"]
    assert (aria.hp, aria.ac) == (13, 14)


def test_a_character_is_saved_in_its_own_form(fight):
    saved = Character.of(shift(fight)["Aria"])
    assert (saved.hp, saved.stats.max_hp, saved.conditions, saved.spent) == (
        15,
        18,
        (),
        {"shape": 1},
    )


def test_its_own_sheet_cannot_be_changed_while_it_is_put_aside(fight):
    with refused("another form"):
        shift(fight).teach("Aria", "Axe", "5")
    with refused("another form"):
        fight.level_up("Aria", 5)


def test_a_form_has_its_own_physical_skills_and_a_line_cannot_change_it(fight):
    fight.edit("Aria", stats="str 8, wis 16, athletics +9, insight +6")
    stats = shift(fight)["Aria"].stats
    assert [stats.skill_bonus(each) for each in ("athletics", "insight", "medicine")] == [4, 6, 3]
    with refused("in another form"):
        fight.edit("Aria", stats="AC 20", on_sheet=True)


def test_one_that_is_down_takes_no_form_and_nothing_is_spent(fight):
    fight.teach("Aria", "Morph", "takes a form, concentration, 1/day").drop("Borin")
    with refused("Borin is down"):
        fight.use("Morph", "Borin", by="Aria", form=BEAR)


def test_one_that_the_same_blow_fells_is_not_marked_with_a_form(fight):
    fight.teach("Aria", "Morph", "30 force, takes a form, concentration")
    fight.use("Morph", "Borin", by="Aria", form=BEAR)
    assert ("Morph" in fight.conditions("Borin"), fight["Aria"].concentration) == (False, None)


def test_a_spell_that_is_kept_in_a_form_cannot_be_cast_anew_there(fight):
    fight.teach("Aria", "Beam", "1 fire, level 2, concentration, repeats")
    shift(fight.rolls(20).use("Beam", "Dov", by="Aria"))
    with refused("cannot use Beam, because of Shape"):
        fight.use("Beam", "Dov", by="Aria", level=9)
    fight.rolls(1).damage("Aria", 1)
    with refused("cannot use Beam, because of Shape"):
        fight.use("Beam", "Dov", by="Aria")


def test_a_gms_edit_gives_a_form_no_slots_of_its_class(fight):
    shift(fight.edit("Aria", stats="level 5 druid, wis 16")).edit("Aria", hp=7)
    assert (fight["Aria"].hp, fight["Aria"].stats.action_list.supplies) == (7, ())


def test_setting_a_forms_hp_to_0_ends_only_the_form(fight):
    aria = shift(fight).edit("Aria", hp=0)["Aria"]
    assert (aria.hp, aria.form) == (15, None)
