"""Other publishers' ways to say a thing give the action that its short form gives."""

import re

import pytest

from rules.parsing.entries import parse_action, short_form
from rules.parsing.prose.wording import with_pieces
from tests.rules.fight import BOOK
from tests.rules.parsing.readings import read, read_back

HIT = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 2 force damage"
MUST = "must succeed on a DC 12 Wisdom saving throw or"
REPEAT = "The target can repeat the saving throw"
ENDS = "ending the effect on itself on a success."
EACH = "Each creature within 20 feet"
AREA = "DC 12 dex, 2d6 fire, half, 20 ft area"


def assert_reads_as(text, meant):
    action = read(text)
    assert short_form(action, BOOK) == short_form(read(meant), BOOK)
    assert read_back(action) == action


@pytest.mark.parametrize(
    "text",
    [
        "Melee Weapon Attack: +5 to hit, 5', one creature, 7 (2d6) acid damage.",
        "Melee Weapon Attack +5 to hit, reach 5ft, 1 target. Hit 7 (2d6) acid damage",
        "Melee Weapon Attack: +5 to hit, reach 5. ft., one target. Hit: 7 (2d6) acid damage.",
        "Melee Attack: +5 to hit. 7 (2d6) acid.",
        "Melee Weapon Attack: +5 to hit, 5 ft., one creature,. 7 (2d6) acid.",
        "Melee Weapon Attack: +5 to hit. Hit: 7 (2d6) acid damage as the slime bubbles.",
    ],
)
def test_an_attack_line_may_lack_some_of_its_marks(text):
    assert_reads_as(text, "+5 to hit, 2d6 acid")


@pytest.mark.parametrize(
    ("rest", "meant"),
    [
        (" and target must make DC 12 STR or be knocked prone.", "DC 12 str or prone"),
        (
            ". On a hit, the target makes a DC 12 Str save, falling prone on a fail.",
            "DC 12 str or prone",
        ),
        (" and knocked prone (DC 12 Str negates).", "DC 12 str or prone"),
        (" and is knocked prone.", "prone"),
        (f". A creature struck {MUST} be blinded.", "DC 12 wis or blinded"),
        (", and the target is prone if it fails a DC 12 Wisdom save.", "DC 12 wis or prone"),
        (" plus 3 acid damage if the target fails a DC 12 Wisdom save.", "DC 12 wis or 3 acid"),
        (
            ", and the target is grappled (DC 12 to escape) and restrained.",
            "grappled (escape DC 12), restrained while grappled",
        ),
        (f". It {MUST} fall asleep for 1 minute.", "DC 12 wis or unconscious for 1 minute"),
        (
            f". It {MUST} be restrained by cold, grey hands for 1 minute.",
            "DC 12 wis or restrained for 1 minute",
        ),
        (
            f". It {MUST} be blinded until it finishes a long rest.",
            "DC 12 wis or blinded until a long rest",
        ),
        (
            f". It {MUST} be blinded until it finishes a short or long rest.",
            "DC 12 wis or blinded until a short rest",
        ),
        (
            f". It {MUST} take 3 fire damage at the start of its next turn.",
            "DC 12 wis or ongoing 3 fire until end of its next turn",
        ),
        (
            f". It {MUST} become vulnerable to fire damage for 1 minute.",
            "DC 12 wis or vulnerable to fire for 1 minute",
        ),
        (
            (
                " and target stunned 1 min (DC 12 Con not stunned). Stunned creature can re-save "
                "at end of each of its turns success ends effect on itself."
            ),
            "DC 12 con or stunned for 1 minute, save ends",
        ),
        (". If target is a creature: DC 12 Str save or knocked prone.", "DC 12 str or prone"),
        (
            ". Target: DC 12 Con or its hp max is reduced by amount equal to damage taken.",
            "DC 12 con or drains max HP",
        ),
        (". Target: DC 12 Con save or poisoned 1 min.", "DC 12 con or poisoned for 1 minute"),
        (" plus 7 (2d6) acid damage (DC 12 Con half).", "DC 12 con or 2d6 acid, half"),
        (
            (
                " plus 7 (2d6) acid damage and the target is poisoned. A successful DC 12 "
                "Constitution save halves the acid damage and prevents the poisoned condition."
            ),
            "DC 12 con or 2d6 acid and poisoned, half",
        ),
        (f". It {MUST} be charmed (save ends at end of turn).", "DC 12 wis or charmed, save ends"),
        (
            f". It {MUST} be stunned until the end of the newts next turn.",
            "DC 12 wis or stunned until end of my next turn",
        ),
        (
            f". It {MUST} be stunned until the end of its turn.",
            "DC 12 wis or stunned until its turn ends",
        ),
        (
            ", and the target can't regain hp until the beginning of the newt's next turn.",
            "no healing until start of my next turn",
        ),
        (
            ". Until the end of its next turn, the target cannot take reactions.",
            "no reactions until end of its next turn",
        ),
        (
            ", and the target has disadvantage on the next attack roll it makes.",
            "disadvantage on attacks, once",
        ),
        (
            ", and attack rolls against the target have advantage for 2 rounds.",
            "attacked with advantage for 2 rounds",
        ),
        (
            f". It {MUST} be poisoned. While poisoned in this way, it can't regain hit points.",
            "DC 12 wis or poisoned, no healing",
        ),
        (
            ", and the target's speed is reduced by 10 feet until the end of its next turn.",
            '"10 ft slower" until end of its next turn',
        ),
        (
            f". It {MUST} be dazed for 1 minute. A dazed creature is incapacitated.",
            'DC 12 wis or "dazed" for 1 minute and incapacitated while "dazed"',
        ),
        (
            f". It {MUST} be dazed for 1 minute.",
            'DC 12 wis or "dazed" for 1 minute. Not played: What being dazed does.',
        ),
        (", and the target takes 2 (1d4) ongoing fire damage.", "ongoing 1d4 fire"),
        (
            ". The target takes 3 fire damage at the end of each of its turns.",
            '"ongoing fire"; as its turn ends: 3 fire',
        ),
        (
            f". It {MUST} be charmed. {REPEAT} whenever it takes damage, {ENDS}",
            "DC 12 wis or charmed; after it takes damage: DC 12 wis, a success ends it",
        ),
        (
            (
                f". It {MUST} be poisoned. {REPEAT} at the end of each of its turns, taking "
                f"2 (1d4) poison damage on a failure and {ENDS}"
            ),
            "DC 12 wis or poisoned; as its turn ends: DC 12 wis or 1d4 poison, a success ends it",
        ),
    ],
)
def test_what_follows_a_hit_is_played(rest, meant):
    assert_reads_as(HIT + rest, f"+5 to hit, 2 force, {meant}")


@pytest.mark.parametrize(
    "text",
    [
        f"{EACH}: DC 12 Dex save, taking 7 (2d6) fire damage on failed save or half if successful.",
        f"{EACH} takes 7 (2d6) fire damage (DC 12 Dex half).",
        "Each creature within 20': 7 (2d6) fire (DC 12 Dex half).",
        "Ash drops within 20 ft. of it. Each creature in the area: 7 (2d6) fire (DC 12 Dex half).",
        f"{EACH} must make a DC 12 DEX or take 7 (2d6) fire damage (half on a success).",
        f"{EACH}: DC 12 Dex or take 2d6 fire damage. A successful save halves the damage.",
        (
            "The newt flings embers at all creatures within 20 feet of it. Each creature in that "
            "area makes a DC 12 Dexterity saving throw taking 7 (2d6) fire damage on a failure or "
            "half damage on a success."
        ),
    ],
)
def test_a_success_takes_half_however_that_is_said(text):
    assert_reads_as(text, AREA)


@pytest.mark.parametrize(
    "text",
    [
        (
            f"{EACH} makes a DC 12 Dexterity saving throw, taking 7 (2d6) fire damage and falling "
            "prone on a failure or taking half damage on a success."
        ),
        (
            f"{EACH} must make a DC 12 Dex save. Those that fail take 7 (2d6) fire damage and are "
            "knocked prone; those that succeed take half damage."
        ),
        (
            f"{EACH} takes 7 (2d6) fire damage and is knocked prone. A creature that succeeds on a "
            "DC 12 Dexterity saving throw takes half the damage and isn't knocked prone."
        ),
        f"{EACH} takes 7 (2d6) fire damage and falls prone (DC 12 Dex half damage and not prone).",
        (
            f"{EACH} makes a DC 12 Dex save, taking 2d6 fire damage on a fail, or half on a "
            "success. Creatures that fail the save are also knocked prone."
        ),
        (
            f"{EACH} must succeed on a DC 12 Dex save or take 2d6 fire damage and fall prone. A "
            "creature takes half damage and isn't knocked prone on a successful save."
        ),
    ],
)
def test_a_success_takes_half_and_no_condition(text):
    assert_reads_as(text, "DC 12 dex or 2d6 fire and prone, half, 20 ft area")


@pytest.mark.parametrize(
    "text",
    [
        f"{EACH} {MUST} take 7 (2d6) fire damage. Lucky ones who pass get off with half.",
        f"{EACH} takes 7 (2d6) fire damage. It can resist this with a DC 12 Wisdom roll.",
        f"{EACH} takes 7 (2d6) fire damage and is stunned (DC 12 Con negates).",
        f"{EACH}: 7 (2d6) fire and speed halved (DC 12 Dex half damage and speed not reduced).",
        "One creature must beat DC 12 somehow or take 7 (2d6) fire damage.",
        "The newt hums. 1. Rain. It rains. 2. Snow. It snows.",
    ],
)
def test_damage_is_never_dealt_past_a_save_that_was_not_read(text):
    action = read(text)
    assert (action.amount, action.effects) == (None, [])
    assert action.unread


@pytest.mark.parametrize(
    "save", ["DC 12 Con", "DC 12 Con negates poison", "DC 12 Con it is slowed"]
)
def test_a_condition_is_not_given_past_a_save_in_brackets_that_was_not_read(save):
    action = read(f"{HIT} + 3 (1d6) poison and target is poisoned for 1 min ({save}).")
    assert (action.amount, action.effects) == ("2 force", [])


def test_a_failure_by_five_is_shown_as_it_was_written():
    words = "A creature that fails the saving throw by 5 or more is also stunned."
    action = read(f"The target {MUST} take 3 fire damage. {words}")
    assert (action.effects, action.unread) == ([], words)


def test_a_modifier_in_prose_about_the_user_never_goes_to_the_target():
    assert read("The newt blurs. Attacks on it have disadvantage. This soon ends.").kind == "text"


@pytest.mark.parametrize(
    ("opening", "targets", "unread"),
    [
        ("One creature the newt can see within 30 feet", 1, ""),
        ("Up to three creatures within 30 feet", 3, ""),
        ("The newt chooses two creatures it can see within 30 feet. Each target", 2, ""),
        ("The newt spits at up to 4 creatures within 30 feet. Each target", 4, ""),
        ("The newt targets one humanoid. The target", 1, "Targets: one humanoid."),
        ("The newt targets one creature and blinks its eyes. The target", 1, ""),
        ("A creature in the smoke", 0, ""),
        ("Each hostile creature within 30 feet", 0, ""),
    ],
)
def test_the_number_of_targets_is_played(opening, targets, unread):
    action = read(f"{opening} {MUST} be stunned.")
    assert (action.kind, action.targets, action.unread) == ("save", targets, unread)


def test_every_pattern_in_the_data_compiles_with_no_piece_left_unnamed():
    rewrites = [old for group in BOOK.phrasing.rewrites.values() for _, old, _ in group]
    for source in [*rewrites, *(each.says for each in BOOK.rows.wordings)]:
        capitals = set(re.findall(r"[A-Z_]{2,}", with_pieces(source, BOOK).pattern))
        assert capitals <= {"AC", "DC", "XPHB"}, source


@pytest.mark.parametrize(
    "success",
    [
        "A creature that makes a successful DC 12 Dexterity saving throw takes half damage.",
        "Those who succeed on a DC 12 Dexterity saving throw take half damage.",
    ],
)
def test_a_save_may_be_told_by_those_who_make_it(success):
    assert_reads_as(f"All creatures within 20 feet take 7 (2d6) fire damage. {success}", AREA)


def test_healing_for_it_is_for_the_user_unless_another_was_named():
    assert read("The newt curls up. It regains 5 hit points.").steps[0].to_self
    assert not read("The newt touches a creature. It regains 5 hit points.").steps[0].to_self


@pytest.mark.parametrize(
    "who", ["Each creature hit with this attack", "A creature that tries to leave"]
)
def test_a_save_that_waits_for_something_is_not_played(who):
    assert not read(f"{who} {MUST} be blinded.").steps


def test_a_condition_is_not_given_whole_if_a_save_shortens_it():
    action = read(f"{HIT}, and the target is stunned for 1 minute. A DC 9 Con save reduces this.")
    assert not action.effects
    assert "stunned for 1 minute" in action.unread


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        (f"{EACH} of newt: 7 (2d6) fire (DC 12 Dex half).", AREA),
        (
            f"{EACH} and can hear it: 7 (2d6) fire (DC 12 Dex half).",
            f"{AREA}. Not played: Targets: each creature within 20 feet and can hear it.",
        ),
        (
            f"{EACH}: 7 (2d6) fire and is stunned (DC 12 Dex half damage and isn't stunned).",
            "DC 12 dex, 2d6 fire and stunned, half, 20 ft area",
        ),
        (
            f"{EACH}: 7 (2d6) fire and be knocked prone (DC 12 Dex negates both).",
            "DC 12 dex, 2d6 fire and prone, 20 ft area",
        ),
    ],
)
def test_a_save_in_brackets_is_for_all_that_follows_the_colon(text, meant):
    assert_reads_as(text, meant)


def test_a_recharge_needs_no_comma_after_a_form():
    action = read(f"{HIT}.", "Peck (Swan Form Recharge 5-6)")
    assert [each.recharge for each in action.limits] == [5]
    assert action.unread == "Swan Form."


ROAR = f"Each creature within 20 feet {MUST} be frightened for 1 minute."
FEAR = "DC 12 wis or frightened for 1 minute, 20 ft area, immune after a success"
DRAINS = "The target's hp maximum is reduced by an amount equal to the force damage taken"
SAVED = "If a creature's saving throw is successful"


@pytest.mark.parametrize(
    ("sentence", "more"),
    [
        (f"{SAVED}, the creature is immune to this effect for the next 24 hours.", ""),
        ("A target that successfully saves is immune to this cat's Roar for 24 hrs.", ""),
        ("On a success it is immune to any cats Roar for 24 hours.", ", whoever uses it"),
        (
            f"{SAVED} or the effect ends for it, it is immune to the cat's roar for 24 hours.",
            ", immune after it ends",
        ),
    ],
)
def test_immunity_after_a_save_is_played(sentence, more):
    action = parse_action("Roar", f"{ROAR} {sentence}", BOOK)
    assert action == parse_action("Roar", FEAR + more, BOOK) == read_back(action)


@pytest.mark.parametrize(
    "text",
    [
        f"{HIT}. The target {MUST} be stunned. {SAVED}, it is immune to Roar for 24 hours.",
        f"{ROAR} {SAVED}, it is immune to this disease for 24 hours.",
        f"{ROAR} {SAVED} by 5 or more, it is immune to Roar for 24 hours.",
        f"{ROAR} {SAVED}, it is immune to the Roar of cats (but not lions) for 24 hours.",
    ],
)
def test_immunity_to_less_than_the_whole_action_is_shown(text):
    action = parse_action("Roar", text, BOOK)
    assert "immune" in action.unread
    assert not action.save.immune_on_success


@pytest.mark.parametrize(
    ("rest", "meant"),
    [
        (". The bat regains hp equal to the force damage dealt.", "regains the force damage"),
        (
            " and bat gains temp hp equal to half the damage taken.",
            "regains half the damage as temp HP",
        ),
        (
            f". {DRAINS}, and the bat regains hp equal to that amount.",
            "drains max HP by the force damage, regains the force damage",
        ),
    ],
)
def test_healing_by_the_damage_is_played(rest, meant):
    assert_reads_as(HIT + rest, f"+5 to hit, 2 force, {meant}")


@pytest.mark.parametrize(
    "rest",
    [
        "The target regains hp equal to the damage dealt.",
        "The bat or its host regains hp equal to the damage dealt.",
        "The bat regains hp equal to the damage dealt if the target is not undead.",
        "When it moves, it takes 3 fire damage. The bat regains hp equal to the damage dealt.",
    ],
)
def test_other_healing_by_the_damage_is_shown(rest):
    action = read(f"{HIT}. {rest}")
    assert "regains" in action.unread
    assert [step.kind for step in action.attack.hit] == ["damage"]


@pytest.mark.parametrize(
    ("rest", "meant"),
    [
        (
            " or 3 force damage if used with two hands + 7 (2d6) fire.",
            "2 force + 2d6 fire. Not played: Or 3 force damage if used with two hands.",
        ),
        (
            ", and the target is pulled 5 feet and grappled (escape DC 12).",
            "2 force, grappled (escape DC 12). Not played: The target is pulled 5 feet.",
        ),
        (
            ", and the target is grappled if it is Small (escape DC 12).",
            "2 force, grappled (escape DC 12). Not played: It is grappled only if it is Small.",
        ),
    ],
)
def test_what_follows_words_that_are_shown_is_still_played(rest, meant):
    assert_reads_as(HIT + rest, f"+5 to hit, {meant}")


def test_damage_that_comes_with_a_repeated_save_is_not_dealt_at_once():
    later = "At the end of each of its turns, the creature takes 5 fire damage and then repeats"
    action = read(f"{EACH} makes a DC 12 Wis save. On a failure, it is stunned. {later} the save.")
    assert [step.kind for step in action.save.fail] == ["effect"]
    assert later in action.unread


def test_a_success_that_halves_damage_which_is_only_shown_says_so():
    damage = "7 (2d6) fire damage and 3 (1d6) cold damage (see above)"
    action = read(f"{EACH} makes a DC 12 Dex save. Failure: {damage}. Success: Half damage.")
    assert "1d6" in action.unread
    assert action.unread.endswith("A success halves that damage too.")


@pytest.mark.parametrize(
    "ending", ["initiative count 20 on the next round", "the next initiative count 20"]
)
def test_what_a_lair_does_until_its_next_count_lasts_one_round(ending):
    assert_reads_as(
        f"{EACH} {MUST} be blinded until {ending}.", "DC 12 wis or blinded for 1 round, 20 ft area"
    )


@pytest.mark.parametrize(
    "ending",
    [
        "or take 2d6 fire damage. Half damage on a successful save.",
        "or take 2d6 fire damage (save for half).",
        "or take 2d6 fire damage. A successful saving throw reduces the damage by half.",
        "or take 2d6 fire damage. On a success, the damage is halved.",
        "or take 2d6 fire damage. The damage is halved on a successful save.",
        "or take 2d6 fire damage. A creature that succeeds takes half as much.",
        "or take 2d6 fire damage. On a successful save they take half.",
        "taking 2d6 fire damage on a fail and half on a pass.",
        "suffering 2d6 fire damage if it fails, or half that amount if it succeeds.",
    ],
)
def test_a_success_takes_half_as_gms_write_that(ending):
    assert_reads_as(f"{EACH} must make a DC 12 Dexterity saving throw {ending}", AREA)


@pytest.mark.parametrize(
    "call",
    [
        "needs to make a DC 12 Strength saving throw or be knocked prone",
        "has to succeed on a DC 12 Strength saving throw or be knocked prone",
        "must make a Strength saving throw with a DC of 12 or be knocked prone",
        "must make a Strength saving throw against DC 12 or be knocked prone",
        "must succeed on a DC 12 Strength saving throw to avoid being knocked prone",
    ],
)
def test_a_save_is_called_for_as_gms_write_that(call):
    assert_reads_as(f"{HIT}, and the target {call}.", "+5 to hit, 2 force, DC 12 str or prone")


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        (f"{HIT} and knocks the target prone.", "+5 to hit, 2 force, prone"),
        (
            f"{HIT}, and the newt grapples the target (escape DC 12).",
            "+5 to hit, 2 force, grappled (escape DC 12)",
        ),
        (f"{HIT} as well as 3 (1d6) fire damage.", "+5 to hit, 2 force + 1d6 fire"),
        (
            "Melee Weapon Attack. +5 to hit; reach 5 ft.; one target. Hit: 2 force damage.",
            "+5 to hit, 2 force",
        ),
        (
            f"{EACH} must make a DC 12 Dex save to avoid 7 (2d6) fire damage.",
            "DC 12 dex or 2d6 fire, 20 ft area",
        ),
        (
            f"{EACH} makes a DC 12 Dex save, taking 2d6 fire damage on a fail and none on a pass.",
            "DC 12 dex or 2d6 fire, 20 ft area",
        ),
        (
            "The newt forces each creature within 20 feet to make a DC 12 Dex save or fall prone.",
            "DC 12 dex or prone, 20 ft area",
        ),
        (
            f"The newt glares at one creature within 30 feet, which {MUST} be blinded.",
            "DC 12 wis or blinded, 1 target",
        ),
        (
            "One creature within 60 feet takes 2d6 fire damage unless it makes a DC 12 Dex save.",
            "DC 12 dex or 2d6 fire, 1 target",
        ),
        (
            (
                f"{EACH} {MUST} be blinded. They can repeat the saving throw at the end of each of "
                "their turns, ending the effect on themselves on a success."
            ),
            "DC 12 wis or blinded, save ends, 20 ft area",
        ),
        (
            "The newt deals 7 (2d6) fire damage to each creature within 20 feet (DC 12 Dex half).",
            AREA,
        ),
        ("The newt heals itself for 7 (2d6) hit points.", "self, heals 2d6"),
        ("The newt restores 2d6 hit points to one creature within 5 feet.", "heals 2d6, 1 target"),
    ],
)
def test_a_sentence_may_have_the_monster_or_the_target_as_its_subject(text, meant):
    assert_reads_as(text, meant)
