from dataclasses import asdict

import pytest

from rules.events import RuleChanged
from rules.model.rulebook import DEFAULT_RULESET
from tests.rules.fight import BOOK, Fight, refused

KNOCKOUT = {
    "at_zero": "down",
    "recovery_rounds": 3,
    "hazard_rounds": 2,
    "damage_rolls": "standard",
    "dr_order": "after_defenses",
    "fortitude_is_dr": False,
    "halve_temp_hp": False,
    "effects_need_wound": False,
    "counters": False,
    "monsters_die": False,
    "conditions": "standard",
    "defenses_cancel": True,
    "heroes_together": False,
}


def test_the_rulesets_have_the_values_of_their_games():
    forlorn = {"damage_rolls": "dice_only", "conditions": "dnd5e", "dr_order": "before_defenses"}
    forlorn |= dict.fromkeys(("fortitude_is_dr", "halve_temp_hp", "effects_need_wound"), True)
    dnd5e = {"at_zero": "dying", "monsters_die": True, "dr_order": "before_defenses"}
    dnd5e |= {"conditions": "dnd5e", "defenses_cancel": False}
    assert {name: asdict(ruleset) for name, ruleset in BOOK.rulesets.items()} == {
        "knockout": KNOCKOUT,
        "lethal": KNOCKOUT | {"at_zero": "dead"},
        "forlorn": KNOCKOUT | forlorn,
        "dnd5e": KNOCKOUT | dnd5e,
    }
    assert DEFAULT_RULESET == "knockout"


def test_a_ruleset_is_found_in_any_letter_case_and_never_guessed():
    assert BOOK.ruleset_name(" Lethal") == "lethal"
    with refused("Did you mean lethal"):
        BOOK.ruleset_name("lethl")
    with refused("The rulesets are dnd5e, forlorn, knockout, lethal"):
        BOOK.ruleset_name("chess")


def test_a_house_rule_changes_one_encounter_alone(fight):
    fight.rule("recovery_rounds", 5)
    assert fight.events == (RuleChanged("recovery_rounds", 3, 5),)
    assert fight.drop("Dov")["Dov"].recovery.rounds == 5
    assert Fight().encounter.ruleset.recovery_rounds == 3


def test_running_clocks_keep_their_count_when_a_rule_changes(fight):
    fight.drop("Dov").hazard("Dov", "burning")
    fight.rule("recovery_rounds", 9).rule("hazard_rounds", 9).rule("at_zero", "dead")
    assert (fight["Dov"].recovery.rounds, fight["Dov"].hazard_clock.rounds) == (3, 2)


@pytest.mark.parametrize(
    ("ruleset", "override", "state"),
    [
        ("knockout", None, "down"),
        ("lethal", None, "dead"),
        ("knockout", "dead", "dead"),
        ("lethal", "down", "down"),
    ],
)
def test_one_creature_can_override_what_0_hp_means(ruleset, override, state):
    table = Fight(ruleset).add("Rat", hp=2, at_zero=override).damage("Rat", 2)
    assert table["Rat"].state.kind == state


def test_one_switch_makes_the_gms_creatures_die_while_heroes_still_go_down(fight):
    fight.rule("monsters_die", "on").edit("Aria", owner=7).edit("Captain", at_zero="down")
    fight.drop("Aria, Captain, Dov")
    assert [fight[name].state.kind for name in ("Aria", "Captain", "Dov")] == [
        "down",
        "down",
        "dead",
    ]
