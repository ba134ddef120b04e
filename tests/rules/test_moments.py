"""Effects that end, run steps or are offered at a moment (rulebook section 18)."""

import pytest

from rules import events as e
from rules.mechanics.offers import cued, zone_offers
from rules.mechanics.resources import left
from rules.model.resource import LAIR, LEGENDARY
from tests.rules.fight import BOOK, Fight, refused

WARD = '"Ward" for 8 hours, until it would drop; when it would drop: stay at 1'
TROLL = "regenerate 10 unless fire, dies only if it cannot"


@pytest.fixture
def fight():
    """D&D's rules, on Aria's turn. She and Borin are players' creatures."""
    fight = Fight("dnd5e").add("Aria", 30, 21, owner=1, ac=10).add("Ogre", 60, 15, ac=10)
    fight.add("Borin", 30, 10, owner=2, ac=10).add("Imp", 10, 5, ac=10)
    yield fight.teach("Aria, Ogre, Borin, Imp", "Club", "+0 to hit, 4").next()
    assert not fight.dice.faces, "scripted dice were never thrown"


def cast(fight, text, targets="Borin", by="Aria", **options):
    return fight.teach(by, "Spell", text).use("Spell", targets, by=by, **options)


@pytest.mark.parametrize(
    ("ending", "harmless", "cause"),
    [
        (
            "until it attacks",
            lambda f: f.use("Club", "Borin", by="Ogre", roll=2),
            lambda f: f.use("Club", "Ogre", by="Borin", roll=2),
        ),
        (
            "until it casts",
            lambda f: cast(f, "heal 1", by="Borin"),
            lambda f: cast(f, "heal 1, level 0", by="Borin"),
        ),
        (
            "until it misses",
            lambda f: f.use("Club", "Ogre", by="Borin", roll=15),
            lambda f: f.use("Club", "Ogre", by="Borin", roll=2),
        ),
        (
            "until it is hit",
            lambda f: f.damage("Borin", 1),
            lambda f: f.use("Club", "Borin", by="Ogre", roll=15),
        ),
        (
            "until it drops",
            lambda f: f.inflict("Borin", "stunned"),
            lambda f: f.damage("Borin", 30),
        ),
        (
            "until incapacitated",
            lambda f: f.inflict("Borin", "grappled"),
            lambda f: f.inflict("Borin", "stunned"),
        ),
        (
            "until its speed is 0",
            lambda f: f.inflict("Borin", "prone"),
            lambda f: f.inflict("Borin", "grappled"),
        ),
        ("until I drop", lambda f: f.damage("Imp", 10), lambda f: f.damage("Aria", 30)),
        ("until its turn starts", lambda f: f.next(), lambda f: f.next()),
        ("until its turn ends", lambda f: f.next(2), lambda f: f.next()),
    ],
)
def test_an_effect_ends_at_its_moment_and_no_sooner(fight, ending, harmless, cause):
    cast(fight, f'"glowing" {ending}')
    assert "glowing" in harmless(fight).conditions("Borin")
    assert "glowing" not in cause(fight).conditions("Borin")


def test_the_attack_that_ends_invisibility_still_has_its_advantage(fight):
    cast(fight, "invisible until it attacks").rolls(2, 15).use("Club", "Ogre", by="Borin")
    assert (fight["Ogre"].hp, fight.conditions("Borin")) == (56, [])


def test_temporary_hp_comes_each_turn_and_goes_with_its_effect(fight):
    cast(fight, '"bold", concentration; as its turn starts: 4 temp').next(2)
    assert fight.damage("Borin", 3)["Borin"].temp_hp == 1
    assert fight.round()["Borin"].temp_hp == 4
    assert fight.inflict("Aria", "stunned")["Borin"].temp_hp == 0


def test_steps_at_a_moment_grow_with_the_slot(fight):
    text = '"burnt" for 1 round, level 1; as its turn starts: 2 acid, +3 per level'
    assert cast(fight, text, "Ogre", level=3).next()["Ogre"].hp == 60 - 8


def test_an_effect_runs_steps_as_it_ends(fight):
    cast(fight, "+2 AC, for 1 round; when the effect ends: stunned for 1 round")
    assert fight.round().conditions("Borin") == ["stunned"]


def test_words_to_rule_come_at_their_moment_and_not_before(fight):
    cast(fight, '"confused" for 1 minute; as its turn starts: remind "Roll a d10."', "Ogre")
    assert not fight.told(e.Reminded)
    assert fight.next().the(e.Reminded).words == "Roll a d10."


def test_an_attack_does_something_on_a_miss(fight):
    cast(fight, "+0 to hit, 9; on a miss: 3", "Ogre", roll=2)
    assert fight["Ogre"].hp == 57


@pytest.mark.parametrize("damage", [30, 500])
def test_a_ward_works_once_even_against_a_death_outright(fight, damage):
    assert cast(fight, WARD).damage("Borin", damage)["Borin"].hp == 1
    assert fight.damage("Borin", 1)["Borin"].down


def test_a_creatures_own_endurance_comes_before_a_ward_but_not_against_a_death_outright(fight):
    cast(fight.teach("Borin", "Endurance", "at 0 HP, stay at 1, 2/day"), WARD).damage("Borin", 30)
    assert fight.conditions("Borin") == ["ward"]
    fight.damage("Borin", 500)
    assert (fight.conditions("Borin"), left(fight["Borin"], "Endurance")) == ([], 1)


def test_a_modifier_is_suspended_in_a_state(fight):
    fight.teach("Borin", "Sense", "always, advantage on dex saves except while blinded")
    assert len(fight.rolls(1, 2).save("Borin", 9, ability="dexterity").d20.faces) == 2
    fight.inflict("Borin", "blinded")
    assert len(fight.rolls(1).save("Borin", 9, ability="dexterity").d20.faces) == 1


def test_nothing_that_a_moment_causes_sets_the_same_effect_off_again(fight):
    fight.teach("Ogre", "Bleeds", "after it takes damage: 1")
    assert fight.damage("Ogre", 5)["Ogre"].hp == 54


def test_two_that_burn_whoever_hits_them_do_not_burn_each_other_for_ever(fight):
    fight.teach("Aria, Ogre", "Heat", "after it is hit: 2 fire")
    fight.use("Club", "Ogre", by="Aria", roll=15)
    assert (fight["Aria"].hp, fight["Ogre"].hp) == (28, 56)


def test_what_moments_roll_has_the_limit_of_one_use():
    fight = Fight().add("Rat", hp=9_000, count=150)
    rats = ", ".join(fight.order)
    fight.teach(rats, "Bleeds", "after it takes damage: 1d1mi1").damage(rats, 1)
    assert len(fight.told(e.TriggersStopped)) == 1
    assert 150 < len(fight.told(e.Damaged)) < 300


def test_the_targets_of_one_use_are_struck_together(fight):
    cast(fight, "+20 to dex saves, concentration", "Aria, Borin")
    cast(fight.rolls(1, 1), "DC 21 dex, 70 fire, half", "Aria, Borin", by="Ogre")
    assert [each.success for each in fight.told(e.Tested)] == [True, True]
    assert "Spell" not in fight.conditions("Borin")


def test_an_action_takes_only_so_many_targets_unless_the_gm_goes_on(fight):
    fight.teach("Aria", "Boon", "+1 AC, 2 targets, level 1, +1 target per level")
    with refused("at most 2 targets with that slot, and not 3"):
        fight.use("Boon", "Aria, Borin, Imp", by="Aria")
    assert fight.use("Boon", "Aria, Borin, Imp", by="Aria", level=2)["Imp"].ac == 11
    assert fight.use("Boon", "Aria, Borin, Ogre", by="Aria", anyway=True)["Ogre"].ac == 11


def test_a_mark_moves_and_leaves_another_casters_alone(fight):
    mark = "+1 to my damage against it, 1 target, moves, concentration, repeats"
    cast(cast(fight, mark, "Ogre"), mark, "Ogre", by="Borin").use("Spell", "Imp", by="Aria")
    sources = {name: [c.source for c in fight[name].conditions] for name in ("Ogre", "Imp")}
    assert sources == {"Ogre": [fight.id("Borin")], "Imp": [fight.id("Aria")]}


def test_a_cure_of_one_condition_asks_which(fight):
    fight.inflict("Borin", "poisoned").inflict("Borin", "blinded")
    with refused("Pick one"):
        cast(fight, "cures blinded or poisoned")
    assert fight.use("Spell", "Borin", by="Aria", cure="Poisoned").conditions("Borin") == [
        "blinded"
    ]
    assert fight.use("Spell", "Borin", by="Aria").conditions("Borin") == []


@pytest.mark.parametrize(
    ("text", "why"),
    [("cures blinded", "nothing that"), ("stabilizes", "not dying"), ("revives", "for the dead")],
)
def test_what_would_do_nothing_is_refused_and_costs_nothing(fight, text, why):
    with refused(why):
        cast(fight, f"{text}, 1/day")
    assert left(fight["Aria"], "Spell") == 1


def test_the_dead_are_revived_with_so_many_hp(fight):
    assert cast(fight.kill("Borin"), "revives with 7 HP")["Borin"].hp == 7


def test_only_the_users_own_side_is_willing(fight):
    cast(fight.rolls(20), "DC 5 wis or prone, willing", "Borin, Ogre")
    assert (fight.conditions("Borin"), fight.conditions("Ogre")) == (["prone"], [])


def test_nothing_reaches_one_that_is_out_of_reach(fight):
    cast(fight, "out of reach, for 1 minute", "Ogre").use("Club", "Ogre", by="Borin")
    assert (fight.the(e.Unreached).why, fight["Ogre"].hp) == ("reach", 60)


def test_no_healing_stops_regeneration_too(fight):
    fight.teach("Ogre", "Regeneration", "regenerate 10").damage("Ogre", 20)
    assert cast(fight, "no healing, for 1 round", "Ogre").heal("Ogre", 5).next()["Ogre"].hp == 40


@pytest.mark.parametrize(("cover", "bonus"), [("half", 2), ("three_quarters", 5)])
def test_cover_adds_to_armor_class_and_to_dexterity_saves_alone(fight, cover, bonus):
    assert (
        fight.use("Club", "Ogre", by="Aria", roll=2, cover=cover).the(e.AttackRolled).ac
        == 10 + bonus
    )
    for ability, total in (("dex", 10 + bonus), ("wis", 10)):
        cast(fight.rolls(10), f"DC 5 {ability} or prone", "Ogre", cover=cover)
        assert fight.the(e.Tested).d20.total == total


def test_a_troll_gets_up_unless_it_took_fire(fight):
    fight.teach("Ogre", "Regeneration", TROLL)
    assert fight.damage("Ogre", 500)["Ogre"].down
    assert fight.next()["Ogre"].hp == 10
    assert fight.damage("Ogre", 10).damage("Ogre", "1 fire")["Ogre"].down
    assert fight.round()["Ogre"].dead


def test_where_0_hp_only_incapacitates_a_troll_is_as_all():
    fight = Fight().seat_party().next().teach("Dov", "Regeneration", TROLL).drop("Dov")
    assert (fight["Dov"].recovery.rounds, fight.round()["Dov"].hp) == (3, 0)


def test_a_zone_is_offered_once_for_each_foes_turn_and_only_while_it_lasts(fight):
    def offered(fight):
        return [c.name for each in zone_offers(fight.encounter, BOOK) for c in each.targets]

    fight.teach("Aria", "Zone", "3 holy, offered as a foe's turn starts, concentration, repeats")
    assert offered(fight.next()) == []
    assert offered(fight.use("Zone", by="Aria")) == ["Ogre"]
    assert offered(fight.use("Zone", "Ogre", by="Aria")) == []
    assert offered(fight.next()) == []
    assert offered(fight.next()) == ["Imp"]
    assert offered(fight.inflict("Aria", "stunned")) == []


def test_the_cues_of_a_round(fight):
    fight.teach("Ogre", "Tail", "1, legendary").teach("Ogre", "Quake", "1, lair")
    cues = []
    for _ in range(4):
        fight.next()
        cues.append([each for each in (LEGENDARY, LAIR) if cued(fight.encounter, each, BOOK)])
    # Aria is above initiative 20, and no cue follows the ogre's own turn.
    assert (fight.turn, cues) == ((2, "Aria"), [[LEGENDARY, LAIR], [], [LEGENDARY], [LEGENDARY]])


def test_a_legendary_action_out_of_its_time_is_remarked_on(fight):
    fight.teach("Ogre", "Tail", "1, legendary")
    assert not fight.use("Tail", "Aria", by="Ogre").told(e.OutOfTime)
    assert fight.use("Tail", "Aria", by="Ogre").the(e.OutOfTime).why == "second"
    assert fight.next().use("Tail", "Aria", by="Ogre").the(e.OutOfTime).why == "own_turn"


def test_the_turn_before_its_own_is_answered_with_what_it_had_left(fight):
    def tail():
        [*_, remark] = fight.use("Tail", "Aria", by="Ogre", as_offered=True).told(e.OutOfTime)
        return remark.why, left(fight["Ogre"], LEGENDARY)

    fight.teach("Ogre", "Tail", "1, legendary").use("Tail", "Aria", by="Ogre").next()
    assert [tail(), tail(), tail()] == [("late", 3), ("second", 3), ("own_turn", 2)]
