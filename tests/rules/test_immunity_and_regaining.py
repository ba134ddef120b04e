"""Immunity to an action after its save, and healing by the damage dealt."""

import pytest

from rules import events as e
from rules.model.character import Character
from tests.rules.fight import Fight

FEAR = "DC 10 wis or frightened, save ends, immune after a success"


def roar(fight, by="Captain"):
    return fight.use("Roar", "Aria", by=by)


def test_a_success_gives_immunity_to_that_creatures_action_alone(fight):
    roar(fight.teach("Captain, Dov", "Roar", FEAR).rolls(15))
    assert roar(fight).the(e.Unreached).because == "immune to Roar"
    assert "frightened" in roar(fight.rolls(1), by="Dov").conditions("Aria")
    assert Character.after_fight(fight["Aria"]).conditions == ()


def test_immunities_to_two_creatures_both_hold(fight):
    roar(roar(fight.teach("Captain, Dov", "Roar", FEAR).rolls(15, 15)), by="Dov")
    assert roar(fight).told(e.Unreached)
    assert roar(fight, by="Dov").told(e.Unreached)


def test_immunity_whoever_uses_it_lasts_until_a_long_rest(fight):
    roar(fight.teach("Captain, Dov", "Roar", f"{FEAR}, whoever uses it").rolls(15))
    assert roar(fight, by="Dov").told(e.Unreached)
    assert fight.rest("Aria", short=True).conditions("Aria") == ["immune to Roar"]
    assert fight.rest("Aria").conditions("Aria") == []


@pytest.mark.parametrize("condition", ["frightened", "poisoned"])
@pytest.mark.parametrize(("option", "immune"), [("", False), (", immune after it ends", True)])
def test_a_failure_gives_immunity_only_as_its_effect_ends(fight, condition, option, immune):
    fight.teach("Captain", "Roar", f"DC 10 wis or {condition}, immune after a success{option}")
    assert roar(fight.rolls(1)).conditions("Aria") == [condition]
    fight.cure("Aria", condition)
    assert bool(roar(fight if immune else fight.rolls(1)).told(e.Unreached)) == immune


def test_immunity_holds_when_another_action_takes_this_one(fight):
    roar(fight.teach("Captain", "Roar", FEAR).teach("Captain", "Again", "roar").rolls(15))
    assert fight.use("Again", "Aria", by="Captain").told(e.Unreached)


def bite(fight, text, target="Aria"):
    """The HP and temporary HP that the Captain gains."""
    hp = fight.damage("Captain", 12)["Captain"].hp
    captain = fight.teach("Captain", "Bite", text).use("Bite", target, by="Captain")["Captain"]
    return captain.hp - hp, captain.temp_hp


@pytest.mark.parametrize(
    ("regains", "gained"),
    [
        ("the damage", (8, 0)),
        ("the necrotic damage", (5, 0)),
        ("half the necrotic damage as HP", (2, 0)),
        ("the damage as temporary HP", (0, 8)),
        ("the fire damage", (0, 0)),
    ],
)
def test_the_user_regains_the_damage_that_it_deals(fight, regains, gained):
    assert bite(fight, f"3 piercing + 5 necrotic, regains {regains}") == gained


def test_it_regains_only_what_gets_past_a_resistance(fight):
    fight.defense("Aria", "withering", "resistant")
    assert bite(fight, "8 necrotic, regains the damage") == (4, 0)


@pytest.mark.parametrize("text", ["80 necrotic,", "DC 10 con or 80 necrotic and"])
def test_it_regains_what_a_target_that_it_kills_had_left(text):
    fight = Fight("dnd5e").add("Captain", hp=30).add("Rat", hp=3)
    fight.rolls(*[1] * text.startswith("DC"))
    assert bite(fight, f"{text} regains the damage", "Rat") == (3, 0)
    assert fight["Rat"].dead
