import pytest

from rules.events import ConditionEnded, Damaged, Unaffected
from rules.mechanics.conditions import active_conditions, can_act
from rules.model.d20 import net_edge
from tests.rules.fight import BOOK, refused

ADV, DIS = "advantage", "disadvantage"

# Its own attacks and checks; attacks on it, close and long; and what else is true of it.
TABLE = {
    "blinded": (DIS, None, ADV, ADV, "fails-sight"),
    "charmed": (None, None, None, None, ""),
    "deafened": (None, None, None, None, "fails-hearing"),
    "frightened": (DIS, DIS, None, None, ""),
    "grappled": (None, None, None, None, "still"),
    "incapacitated": (None, None, None, None, "helpless"),
    "invisible": (ADV, None, DIS, DIS, ""),
    "paralyzed": (None, None, ADV, ADV, "helpless still fails-saves critical"),
    "petrified": (None, None, ADV, ADV, "helpless still fails-saves"),
    "poisoned": (DIS, DIS, None, None, ""),
    "prone": (None, None, ADV, DIS, ""),
    "restrained": (DIS, None, ADV, ADV, "still clumsy"),
    "stunned": (None, None, ADV, ADV, "helpless still fails-saves"),
    # It is prone too, which cancels the advantage at long range.
    "unconscious": (None, None, ADV, None, "helpless still fails-saves critical"),
}


def edge(event):
    return event.d20 and net_edge(event.d20.reasons)


def test_there_are_fourteen_conditions_and_surprise():
    assert list(BOOK.conditions) == sorted([*TABLE, "surprised"])


@pytest.mark.parametrize("name", TABLE)
class TestEachCondition:
    @pytest.fixture(autouse=True)
    def _afflict(self, fight, name):
        fight.edit("Aria, Dov", ac=10).inflict("Dov", name, source="Captain")

    def test_it_attacks_as_the_table_says(self, fight, name):
        if "helpless" in TABLE[name][4]:
            with refused("cannot act"):
                fight.attack("Aria", 1, by="Dov", roll=10)
        else:
            assert edge(fight.attack("Aria", 1, by="Dov", roll=10)) == TABLE[name][0]

    def test_it_is_attacked_as_the_table_says(self, fight, name):
        close = fight.attack("Dov", 1, by="Aria", roll=10)
        long = fight.attack("Dov", 1, by="Aria", roll=10, range="long")
        assert (edge(close), edge(long)) == TABLE[name][2:4]
        assert close.critical == (name if "critical" in TABLE[name][4] else None)
        assert long.critical is None

    def test_it_makes_checks_as_the_table_says(self, fight, name):
        assert edge(fight.check("Dov", 5, roll=10)) == TABLE[name][1]
        for sense in ("sight", "hearing"):
            fails = f"fails-{sense}" in TABLE[name][4]
            assert fight.check("Dov", 5, roll=20, needs=sense).success != fails

    def test_it_saves_as_the_table_says(self, fight, name):
        traits = TABLE[name][4]
        wisdom = fight.save("Dov", 5, ability="wisdom", roll=20)
        assert (wisdom.success, edge(wisdom)) == ("fails-saves" not in traits, None)
        dexterity = fight.save("Dov", 5, ability="dexterity", roll=20)
        assert edge(dexterity) == (DIS if "clumsy" in traits else None)

    def test_it_moves_as_the_table_says(self, fight, name):
        still = any(effect.does.cannot_move for effect in active_conditions(fight["Dov"], BOOK))
        assert still == ("still" in TABLE[name][4])

    def test_it_lasts_until_removed(self, fight, name):
        assert name in fight.round(3).conditions("Dov")
        assert name not in fight.cure("Dov", name).conditions("Dov")


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("frightened", "go closer"),
        ("grappled", "out of close range"),
        ("invisible", "noise or tracks"),
        ("paralyzed", "speak"),
        ("petrified", "does not age"),
        ("prone", "crawl"),
        ("stunned", "falteringly"),
        ("unconscious", "drops what it holds"),
    ],
)
def test_what_the_bot_cannot_enforce_is_in_the_text(name, words):
    assert words in BOOK.conditions[name].text


def test_the_charmed_cannot_attack_damage_or_execute_the_charmer(fight):
    fight.inflict("Aria", "charmed", source="Dov").drop("Dov")
    with refused("Aria is charmed and cannot harm Dov"):
        fight.attack("Dov", 1, by="Aria")
    with refused("cannot harm Dov"):
        fight.damage("Borin, Dov", 1, by="Aria")
    with refused("cannot harm Dov"):
        fight.execute("Dov", by="Aria")
    assert fight.heal("Dov", 1, by="Aria")["Dov"].up


def test_the_charmer_alone_has_advantage_on_charisma_checks_against_it(fight):
    fight.inflict("Aria", "charmed", source="Dov")
    checks = [("Dov", "charisma"), ("Dov", "wisdom"), ("Borin", "charisma")]
    made = [fight.check(who, 9, ability=ability, against="Aria", roll=9) for who, ability in checks]
    assert list(map(edge, made)) == [ADV, None, None]


@pytest.mark.parametrize(
    "vanishes",
    [
        lambda fight: fight.kill("Captain"),
        lambda fight: fight.remove("Captain"),
        lambda fight: fight.edit("Captain", hidden=True),
        lambda fight: fight.inflict("Captain", "invisible"),
        lambda fight: fight.inflict("Aria", "blinded"),
    ],
    ids=["dead", "gone", "hidden", "invisible", "blinded"],
)
def test_fear_needs_its_source_in_sight(fight, vanishes):
    vanishes(fight.inflict("Aria", "frightened", source="Captain"))
    assert edge(fight.check("Aria", 9, roll=9)) is None


def test_fear_of_nobody_in_particular_holds_unless_the_caller_says_otherwise(fight):
    fight.inflict("Aria", "frightened")
    assert edge(fight.check("Aria", 9, roll=9)) == DIS
    assert edge(fight.check("Aria", 9, roll=9, fear_in_sight=False)) is None


@pytest.mark.parametrize(
    "happens",
    [
        lambda fight: fight.inflict("Captain", "incapacitated"),
        lambda fight: fight.inflict("Captain", "stunned"),
        lambda fight: fight.drop("Captain"),
        lambda fight: fight.kill("Captain"),
        lambda fight: fight.remove("Captain"),
        lambda fight: fight.hazard("Captain", "burning", "99").next(),
    ],
    ids=["incapacitated", "stunned", "down", "dead", "gone", "burned down"],
)
def test_a_grapple_ends_with_the_grappler(fight, happens):
    happens(fight.inflict("Dov", "grappled", source="Captain"))
    assert (fight.the(ConditionEnded).name, fight.conditions("Dov")) == ("grappled", [])


def test_a_second_grappler_keeps_hold(fight):
    fight.inflict("Dov", "grappled", source="Captain").inflict("Dov", "grappled", source="Aria")
    assert fight.kill("Captain").conditions("Dov") == ["grappled"]
    assert fight.told(ConditionEnded) == []


def test_the_petrified_resist_all_damage_and_are_immune_to_poison(fight):
    fight.inflict("Dov", "petrified").damage("Dov", "9 force + 8 poison + 5 slashing")
    assert [line.result for line in fight.the(Damaged).ledger.lines] == [4, 0, 2]
    with refused("Dov cannot be poisoned"):
        fight.inflict("Dov", "poisoned")


def test_petrifying_suspends_poison_clock_and_all(fight):
    fight.inflict("Dov", "poisoned", rounds=2).round().inflict("Dov", "petrified").round(5)
    assert edge(fight.check("Dov", 9, roll=9)) is None
    assert edge(fight.cure("Dov", "petrified").check("Dov", 9, roll=9)) == DIS
    assert fight.round().conditions("Dov") == []


def test_restraint_hampers_only_dexterity_saves_against_damage(fight):
    fight.inflict("Dov", "restrained")
    assert edge(fight.save("Dov", 9, ability="dexterity", roll=9, against_damage=False)) is None


def test_the_unconscious_fall_prone_and_stay_prone_on_waking(fight):
    with refused("Dov stays prone for as long as it is unconscious"):
        fight.inflict("Dov", "unconscious", rounds=1).cure("Dov", "prone")
    assert fight.round().conditions("Dov") == ["prone"]


def test_an_implied_condition_goes_only_with_its_cause(fight):
    with refused("stays incapacitated for as long as it is stunned"):
        fight.inflict("Dov", "stunned").cure("Dov", "incapacitated")
    assert can_act(fight.cure("Dov", "stunned")["Dov"], BOOK)


def test_a_condition_is_no_worse_for_being_applied_twice(fight):
    fight.inflict("Dov", "poisoned", source="Aria").inflict("Dov", "poisoned", rounds=2)
    assert len(fight.check("Dov", 9, roll=9).d20.reasons) == 1
    assert fight.cure("Dov", "poisoned").the(ConditionEnded).removed


def test_a_custom_label_has_a_duration_and_no_effects(fight):
    fight.inflict("Dov", "hexed", rounds=1)
    assert fight.attack("Dov", 1, by="Aria", roll=9).d20.reasons == ()
    assert (fight.conditions("Dov"), fight.round().conditions("Dov")) == (["hexed"], [])


def test_a_custom_label_is_removed_with_or_without_its_accents(fight):
    assert fight.inflict("Dov", "béni").cure("Dov", "beni").conditions("Dov") == []


def test_a_creature_may_be_immune_to_conditions(fight):
    with refused("Dov cannot be stunned: immune"):
        fight.edit("Dov", immune="stunned").inflict("Dov", "stunned")
    assert fight.inflict("Aria, Dov", "stunned").the(Unaffected).creature.name == "Dov"
    assert (fight.conditions("Aria"), fight.conditions("Dov")) == (["stunned"], [])


def test_gaining_an_immunity_ends_the_condition(fight):
    assert fight.inflict("Dov", "stunned").edit("Dov", immune="stunned").conditions("Dov") == []


def test_removing_a_condition_that_is_not_there_lists_those_that_are(fight):
    with refused("not blinded. Conditions now: prone"):
        fight.inflict("Dov", "prone").cure("Dov", "blinded")


def test_a_creature_has_at_most_60_conditions(fight):
    for number in range(60):
        fight.inflict("Dov", f"mark {number}")
    with refused("60 conditions"):
        fight.inflict("Dov", "prone")


def test_the_limit_on_conditions_cannot_stall_the_turn(fight):
    fight.rule("counters", True).edit("Dov", ac=5)
    for number in range(60):
        fight.inflict("Dov", f"mark {number}")
    with refused("60 conditions"):
        fight.attack("Dov", 1, by="Aria", roll=10, inflicts="prone")
    fight.cure("Dov", "mark 0").attack("Dov", 1, by="Aria", roll=10, inflicts="prone")
    assert fight.inflict("Dov", "mark 0").next().turn == (1, "Captain")


def test_a_refusal_to_act_names_only_what_prevents_it(fight):
    fight.teach("Aria", "Kick", "1").inflict("Aria", "stunned").inflict("Aria", "poisoned")
    with refused("Aria is stunned, and cannot act"):
        fight.use("Kick", "Dov", by="Aria")
