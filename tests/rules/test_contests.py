import pytest

from rules import events as e
from rules.parsing.entries import parse_action, reads_back
from rules.parsing.rows import common_actions
from tests.rules.fight import BOOK, refused

COIL = (
    "Melee Weapon Attack: +4 to hit, reach 5 ft., one creature. Hit: 1 bludgeoning damage, and the "
    "target is grappled (escape DC 14). Until this grapple ends, the creature is restrained."
)


def escape(fight, **options):
    return fight.use("Escape grapple", by="Aria", **options).conditions("Aria")


@pytest.mark.parametrize(("name", "gives"), [("Grapple", "grappled"), ("Shove", "prone")])
@pytest.mark.parametrize(("face", "wins"), [(12, True), (11, False)])
def test_the_target_resists_with_its_better_skill_and_a_tie_changes_nothing(
    fight, name, gives, face, wins
):
    fight.edit("Aria", athletics=2, acrobatics=9).edit("Dov", athletics=-1, acrobatics=3)
    assert fight.rolls(face, 10).use(name, "Dov", by="Aria").conditions("Dov") == [gives] * wins
    assert fight["Aria"].stats.action_list is None


def test_conditions_count_on_both_sides(fight):
    fight.inflict("Aria, Dov", "poisoned").rolls(20, 5, 19, 4).use("Shove", "Dov", by="Aria")
    contest = fight.the(e.Contested)
    assert (contest.attempt.d20.total, contest.defense.d20.total) == (5, 4)


def test_the_incapacitated_cannot_resist(fight):
    fight.inflict("Dov", "stunned").use("Grapple", "Dov", by="Aria", roll=1)
    assert "grappled" in fight.conditions("Dov")


def test_a_target_two_sizes_larger_needs_a_gms_word(fight):
    with refused("too large"):
        fight.edit("Dov", size="huge").use("Shove", "Dov", by="Aria")
    assert fight.rolls(9, 1).use("Shove", "Dov", by="Aria", anyway=True).conditions("Dov")


def test_an_escape_is_a_contest_with_the_grappler(fight):
    with refused("not grappled"):
        escape(fight)
    fight.edit("Dov", athletics=2, acrobatics=9).rolls(20, 1).use("Grapple", "Aria", by="Dov")
    assert escape(fight.rolls(12, 10)) == ["grappled"]
    assert escape(fight.rolls(13, 10)) == []


def test_an_escape_dc_from_a_stat_block_is_used_and_frees_from_what_came_with_it(fight):
    fight.teach("Dov", "Coil", COIL).use("Coil", "Aria", by="Dov", roll=19).answer("Aria", "hit")
    assert escape(fight, roll=13) == ["grappled", "restrained"]
    assert escape(fight, roll=14) == []


def test_one_check_is_put_against_each_grapple(fight):
    fight.teach("Dov", "Grab", "grappled, escape DC 18").use("Grab", "Aria", by="Dov")
    fight.inflict("Aria", "grappled", source="Captain")
    escape(fight.rolls(3), roll=12)
    assert [each.source for each in fight["Aria"].conditions] == [fight.id("Dov")]


def test_a_grapple_by_nobody_is_left_to_the_gm(fight):
    assert escape(fight.inflict("Aria", "grappled"), roll=20) == ["grappled"]


def test_anyone_can_dodge_and_help(fight):
    fight.use("Dodge", by="Aria").use("Help", "Captain", by="Borin")
    assert fight.rolls(20, 1).attack("Aria", 1, by="Dov").d20.natural == 1
    assert fight.rolls(2, 9).attack("Captain", 1, by="Aria").d20.natural == 9


def test_a_creatures_own_action_comes_before_the_common_one(fight):
    fight.teach("Aria", "Shove", "3 force").use("Shove", "Dov", by="Aria")
    assert fight["Dov"].hp == 17


def test_contests_and_escapes_read_back():
    texts = "Deception vs insight, charmed", COIL, "DC 9 str or grappled (escape DC 3) and blinded"
    for action in (*common_actions(BOOK).values(), *(parse_action("X", t, BOOK) for t in texts)):
        assert not action.unread
        assert reads_back(action.name, action, BOOK, [])


@pytest.mark.parametrize("name", ["Grapple", "Shove"])
def test_it_is_an_attack_that_ends_invisibility(fight, name):
    fight.teach("Aria", "Veil", "self, invisible, until it attacks").use("Veil", by="Aria")
    assert fight.rolls(1, 20).use(name, "Dov", by="Aria").conditions("Aria") == []
