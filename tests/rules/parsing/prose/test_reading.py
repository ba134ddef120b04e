import pytest

from rules.model.action import Action
from tests.rules.parsing.readings import played, read

ATTACK = "Melee Weapon Attack: +5 to hit, reach 15 ft., one target. Hit: "
HIT = f"{ATTACK}2 force damage"
REPEATS = "It repeats this save at the end of each of its turns, ending the effect on a success"
MUST = "The target must make a DC 12 Wisdom saving throw"


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        (f"{ATTACK}9 (2d4 + 4) acid damage.", "attack +5 2d4+4 acid"),
        (f"{ATTACK}1 (1d4 − 1) acid damage plus 1 cold damage", "attack +5 1d4-1 acid + 1 cold"),
        (
            f"{ATTACK}3 acid damage, 2 fire damage, and 1 ice damage.",
            "attack +5 3 acid + 2 fire + 1 ice",
        ),
        (
            "*Ranged Spell Attack:* +9 to hit, range 45 ft. *Hit:* 5 (2d4) fire\ndamage.",
            "attack +9 long 2d4 fire spell",
        ),
        ("Melee Attack Roll: +3, reach 15 ft. Hit: 5 (2d4) Acid damage.", "attack +3 2d4 acid"),
        ("Ranged Attack Roll: +3, range 15/45 ft. 1 Acid damage.", "attack +3 long 1 acid"),
        (
            "Melee Weapon Attack: +8 to hit, 15 ft., one target, 5 (2d4) acid damage.",
            "attack +8 2d4 acid",
        ),
        ("+4 to hit, reach 15 ft. Hit: 1d6+2 acid", "attack +4 1d6+2 acid"),
        (
            f"{HIT}, DC 12 con or poisoned, save ends",
            "attack +5 2 force [DC 12 con: poisoned (save ends)]",
        ),
    ],
)
def test_attack_lines_of_both_wordings_leave_nothing_unread(text, reading):
    action = read(text)
    assert (played(action), action.unread) == (reading, "")


@pytest.mark.parametrize(
    ("rest", "effect"),
    [
        (f". {MUST} or be blinded for 3 rounds.", "[DC 12 wis: blinded (3)]"),
        (
            f". {MUST} or be blinded and deafened for 2 minutes. {REPEATS}.",
            "[DC 12 wis: blinded (20, save ends), deafened (20, save ends)]",
        ),
        (
            f". {MUST}, taking 5 (2d4) fire damage on a failure, or half as much on a success.",
            "[DC 12 wis: 2d4 fire, half]",
        ),
        (
            f". {MUST} or take 5 (2d4) fire damage and be knocked prone.",
            "[DC 12 wis: 2d4 fire, prone]",
        ),
        (
            f". {MUST} or be knocked prone and stunned until the end of the newt's next turn.",
            "[DC 12 wis: prone, stunned (user's end)]",
        ),
        (f". {MUST} or be charmed. This effect lasts for 4 rounds.", "[DC 12 wis: charmed (4)]"),
        (
            (
                f". {MUST} or be charmed. While charmed, it takes 2 (1d4) psychic damage at "
                "the start of each of its turns."
            ),
            "[DC 12 wis: charmed (1d4 psychic)]",
        ),
        (
            f". {MUST} or take 2 (1d4) acid damage at the start of each of its turns. {REPEATS}.",
            "[DC 12 wis: ongoing acid (save ends, 1d4 acid)]",
        ),
        (". If the target is a creature, it falls prone.", "[prone]"),
        (" and, if the target is a creature, it falls prone in the mud.", "[prone]"),
        (f". {MUST} or be blinded for 3 days.", "[DC 12 wis: blinded (43200)]"),
        (f". {MUST} or be blinded for 2 (1d4) rounds.", "[DC 12 wis: blinded (1d4)]"),
        (
            f". {MUST} or be charmed for 2 rounds. While charmed, it is blinded. {REPEATS}.",
            "[DC 12 wis: charmed (2, save ends), blinded (while charmed)]",
        ),
        (f". {MUST} or be stunned (save ends).", "[DC 12 wis: stunned (save ends)]"),
        (
            (
                f". {MUST} or be stunned. At the end of the target's turn, it can make another "
                "saving throw. If it succeeds, the effect ends."
            ),
            "[DC 12 wis: stunned (save ends)]",
        ),
        (
            (
                ", and the target is blinded. A blinded creature can make a DC 9 Constitution "
                "save at the end of each of its turns, recovering with a successful save."
            ),
            "[blinded (save ends)]",
        ),
        (
            f". {MUST} or fall unconscious for 1 minute. The sleeper wakes if it takes damage.",
            "[DC 12 wis: unconscious (10, damaged)]",
        ),
        (f". {MUST} or be charmed until it takes damage.", "[DC 12 wis: charmed (damaged)]"),
        (
            " plus 7 (2d6) acid damage. A successful DC 9 Dexterity save halves the acid damage.",
            "[DC 9 dex: 2d6 acid, half]",
        ),
        (
            ", and the target is knocked prone unless it succeeds on a Strength save (DC 9).",
            "[DC 9 str: prone]",
        ),
        (
            (
                f". {MUST} or its hit point maximum is reduced by an amount equal to the damage "
                "taken. This reduction lasts until the target finishes a long rest."
            ),
            "[DC 12 wis: drains]",
        ),
        (
            ", and the target has the Deafened condition until the start of its next turn.",
            "[deafened (target's start)]",
        ),
        (
            ", and the victim is grappled. Until the grapple ends, it is restrained.",
            "[grappled, restrained (while grappled)]",
        ),
        (
            (
                ". The victim must make the following saving throw. Charisma Saving Throw: DC 9. "
                "Failure: It has the Charmed condition. At the end of each of its turns, it "
                "repeats the "
                "save, ending the effect on a success. After 3 rounds, it succeeds automatically."
            ),
            "[DC 9 cha: charmed (3, save ends)]",
        ),
    ],
)
def test_effects_of_a_hit_are_played_apart_from_its_damage(rest, effect):
    action = read(HIT + rest)
    assert (played(action), action.unread) == (f"attack +5 2 force {effect}", "")


@pytest.mark.parametrize(
    ("rest", "reading", "unread"),
    [
        (", or 9 (2d8) force damage when it leaps.", "", "Or 9 (2d8) force damage when it leaps."),
        (" in melee or 1 force damage from afar.", "", "Or 1 force damage from afar."),
        (
            ", or 5 force damage if it leaps, plus 1 fire damage.",
            " + 1 fire",
            "Or 5 force damage if it leaps.",
        ),
        (
            ", 4 force damage, or 6 force damage at night.",
            "",
            "4 force damage, or 6 force damage at night.",
        ),
        (
            " plus 2 (1d4) acid or fire damage (its choice).",
            " + 1d4 acid",
            "The 1d4 acid may be fire instead.",
        ),
        (" plus 4 fire damage if it is night.", "", "Plus 4 fire damage if it is night."),
        (" plus 4 fire damage, if it is night.", "", "Plus 4 fire damage, if it is night."),
        (" plus 4 glitter damage.", "", "Plus 4 glitter damage."),
        (
            ". If the target is Small or smaller, it is grappled (escape DC 9).",
            " [grappled]",
            "It is grappled only if the target is Small or smaller.",
        ),
        (
            ". If the target is not a dwarf, it must make a DC 9 Wisdom save or be stunned.",
            " [DC 9 wis: stunned]",
            "The save applies only if the target is not a dwarf.",
        ),
        (
            f". {MUST} or be spun around and knocked prone.",
            " [DC 12 wis: prone]",
            "On a failed save, the target is spun around.",
        ),
        (
            f". {MUST} or lose its hat.",
            " [DC 12 wis]",
            "On a failed save, the target loses its hat.",
        ),
        (
            f". {MUST} or be blinded until dawn.",
            " [DC 12 wis: blinded]",
            "On a failed save, the target is blinded until dawn.",
        ),
        (
            f". {MUST} or be blinded for 3 weeks.",
            " [DC 12 wis: blinded]",
            "On a failed save, the target is blinded for 3 weeks.",
        ),
        (
            f". {MUST} or be charmed. The effect ends if it takes damage or is slapped.",
            " [DC 12 wis: charmed (damaged)]",
            "The effect ends if it takes damage or is slapped.",
        ),
        (
            f". {MUST} or be charmed. {REPEATS}. On a failure, it takes 3 fire damage.",
            " [DC 12 wis: charmed (save ends)]",
            "On a failure, it takes 3 fire damage.",
        ),
        (
            " plus 3 fire damage or cold damage.",
            " + 3 fire",
            "The 3 fire may be cold instead.",
        ),
        (
            (
                ". Until a creature scrapes it off, the target takes 1 acid damage at the "
                "start of each of its turns."
            ),
            " [ongoing acid (1 acid)]",
            "The ongoing damage lasts until a creature scrapes it off.",
        ),
    ],
)
def test_what_is_not_played_is_kept_as_sentences(rest, reading, unread):
    action = read(HIT + rest)
    assert (played(action), action.unread) == (f"attack +5 2 force{reading}", unread)


@pytest.mark.parametrize(
    "words",
    [
        "If the newt ran 15 feet first, the target is knocked prone.",
        "If the target is Small and the newt is hidden, it leaps, and the target is blinded.",
        "If the target is Small and it is asleep, it is stunned.",
        "If this drops the target, it is poisoned. While poisoned, it is stunned.",
        "If it is night, the target glows. The target is blinded.",
        "If it is night, the target glows. The target must make a DC 9 Wisdom save or fall prone.",
        "The newt croaks and is invisible.",
        "The newt must make a DC 9 Wisdom saving throw or be stunned.",
        "The target can't be charmed, frightened, or knocked prone.",
        "The target isn't lifted and knocked prone.",
        "The target is pushed or knocked prone.",
        "The target is blinded or deafened.",
        "The target is stunned unless it drops its weapon.",
        "The target is stunned, unless it drops its weapon.",
        "The target is stunned if it is already poisoned.",
        "The target takes 3 fire damage for every 5 feet that it moves.",
        "The newt has advantage on attack rolls until the end of its next turn.",
        "The target has disadvantage on attack rolls against the newt.",
        "Attacks against the newt have disadvantage until the start of its next turn.",
        "The target is dazed.",
        "The target takes 3 fire damage at the start of each of the newt's turns.",
        "The swallowed target is blinded.",
        "The swallowed target is blinded, and it takes 3 acid damage.",
        "The first time it casts a spell, it must make a DC 9 Wisdom save or be stunned.",
        "Or Ranged Weapon Attack: +3 to hit. Hit: 1 fire damage. The target falls prone.",
        (
            "Whenever the target sleeps, it dreams. Wisdom Saving Throw: DC 9. Failure: "
            "3 Psychic damage."
        ),
        "The target must make a DC 9 Wisdom saving throw each dawn or take 3 fire damage.",
    ],
)
def test_words_that_may_not_apply_are_never_played(words):
    action = read(f"{HIT}. {words}")
    assert (played(action), action.unread) == ("attack +5 2 force", words)


@pytest.mark.parametrize(
    "words",
    [
        "If it fails by 8, it is instead poisoned for a week. While poisoned, it is stunned.",
        "Second Failure: It glows. While poisoned, it is stunned.",
        f"Later it makes a DC 20 Strength save. {REPEATS}.",
        "It must repeat the save at dusk. On a failure, it is petrified.",
        "The target also falls prone.",
        (
            "The victim can repeat this save at the end of each of its turns, taking 3 "
            "fire damage on a failure."
        ),
    ],
)
def test_a_later_case_adds_nothing_to_the_first_save(words):
    action = read(f"{HIT}. {MUST} or be poisoned. {words}")
    assert (played(action), action.unread) == ("attack +5 2 force [DC 12 wis: poisoned]", words)


@pytest.mark.parametrize(
    ("text", "reading", "unread"),
    [
        (
            (
                "It sneezes a 25-foot cone. Each creature in the cone must make a DC 11 "
                "Dexterity save, "
                "taking 5 (2d4) acid damage on a failure, or half damage on a success."
            ),
            "save [DC 11 dex: 2d4 acid, half] 25 ft",
            "",
        ),
        (
            (
                "Each creature within 35 feet makes a DC 11 Str save. On a failure, it takes 4 "
                "thunder damage and falls prone. On a success, it takes half damage and is "
                "not knocked prone."
            ),
            "save [DC 11 str: 4 thunder, half, prone] 35 ft",
            "",
        ),
        (
            (
                "Wisdom Saving Throw: DC 9, one creature the newt can see within 45 feet. "
                "Failure: 5 (2d4) "
                "Psychic damage, and the target hums. Success: Half damage, and the newt sulks."
            ),
            "save [DC 9 wis: 2d4 psychic, half]",
            "On a failed save, the target hums. On a success, the newt sulks.",
        ),
        (
            (
                "Wisdom Saving Throw: DC 9, each foe in a 25-foot Cube. Failure: 5 Psychic damage. "
                "Success: The target is deafened."
            ),
            "save [DC 9 wis: 5 psychic] 25 ft",
            "Success: The target is deafened.",
        ),
        (
            (
                "The newt targets one creature, forcing it to make a DC 9 Dexterity save. It "
                "takes 4 acid "
                "damage on a failure or half on a success. A creature that fails also takes "
                "2 fire damage."
            ),
            "save [DC 9 dex: 4 acid, half]",
            "On a failed save, the target also takes 2 fire damage.",
        ),
        (
            "The target takes 7 (2d6) fire damage, or half with a successful DC 9 Dexterity save.",
            "save [DC 9 dex: 2d6 fire, half]",
            "",
        ),
        (
            "The target must make a DC 9 Strength or Dexterity save or fall prone.",
            "save [DC 9 str: prone]",
            "The target may save with Dexterity instead.",
        ),
        ("It hums. The target regains 7 (2d4 + 2) hit points.", "heal 2d4+2", ""),
        (
            "It leaps at one Humanoid. The target takes 2d4 acid damage (DC 9 Dex save for half).",
            "save [DC 9 dex: 2d4 acid, half]",
            "It leaps at one Humanoid.",
        ),
        (
            (
                f"{MUST}. On a failure, it takes 3 fire damage and 4 cold damage. On a success, it "
                "takes half the fire and cold damage. The air smells of pine."
            ),
            "save [DC 12 wis: 3 fire + 4 cold, half]",
            "",
        ),
        ("The target gains 6 temporary hit points and glows.", "heal 6 temp", "It also glows."),
        (
            "One creature it holds takes 5 (2d4) acid damage.",
            "damage 2d4 acid",
            "Targets: one creature it holds.",
        ),
    ],
)
def test_saves_healing_and_plain_damage_are_read(text, reading, unread):
    action = read(text)
    assert (played(action), action.unread) == (reading, unread)


@pytest.mark.parametrize(
    "text",
    [
        "If the wall falls, each creature under it must make a DC 9 Dexterity save or fall prone.",
        f"It picks one of the following. Glare. {MUST} or be stunned. Wink. {MUST} or be charmed.",
        "Each creature that starts its turn there takes 3 fire damage.",
        "Each creature that starts its turn there must make a DC 9 Wisdom save or be stunned.",
        f"It lights a fuse. At the start of its next turn, the keg bursts. {MUST} or fall prone.",
        "The target takes 7 (2d6) fire damage. It avoids this with a lucky DC 9 Dexterity save.",
        "When it eats, it burps. It regains 5 hit points.",
        "The target must make a DC 5000 Wisdom saving throw or be stunned.",
        f"{ATTACK}9 (900d6) acid damage.",
    ],
)
def test_prose_that_cannot_be_played_is_text_and_never_refused(text):
    assert read(text) == Action(name="Strike", unread=text)


def test_an_attack_that_can_be_thrown_is_close_and_says_so():
    action = read(
        "Melee or Ranged Weapon Attack: +2 to hit (+3 in rain), reach 5 ft. or range 15/45 ft., "
        "one sleeping creature. Hit: 2 force damage."
    )
    assert played(action) == "attack +2 2 force"
    assert (action.attack.thrown, action.unread) == (
        True,
        "+3 in rain. Targets: one sleeping creature.",
    )


@pytest.mark.parametrize(
    ("text", "reading", "shown"),
    [
        (
            f"{HIT} plus 7 (2d6) acid damage. Making a DC 9 Dexterity save avoids the acid.",
            "attack +5 2 force",
            "The target takes 2d6 acid damage.",
        ),
        (
            f"{HIT}, and the target is stunned. A DC 9 Wisdom save negates the stunning.",
            "attack +5 2 force",
            "The target is stunned.",
        ),
        (
            f"{MUST} or take 3 fire plus 4 cold damage. On a success, it takes half cold damage.",
            "save [DC 12 wis]",
            "On a failed save, the target takes 3 fire plus 4 cold damage.",
        ),
        (
            f"{MUST} or be stunned. {REPEATS}. It takes three successes to be free.",
            "save [DC 12 wis: stunned]",
            "three successes",
        ),
    ],
)
def test_what_unread_words_could_change_is_withdrawn_and_shown(text, reading, shown):
    action = read(text)
    assert played(action) == reading
    assert shown in action.unread


def test_a_save_against_magic_is_magical():
    assert read(f"{MUST} against this magic or be stunned.").magical
    assert not read(f"{MUST} or be stunned.").magical


@pytest.mark.parametrize(
    "words",
    [
        f"{MUST} against being petrified or be restrained.",
        f"{MUST} or be stunned for 2 rounds, and be stunned for 3 rounds.",
    ],
)
def test_a_sentence_is_shown_whole_if_reading_it_would_lose_something(words):
    action = read(words)
    assert (action.kind, action.unread) == ("save", words)


@pytest.mark.parametrize(
    ("who", "is_shown"),
    [
        ("Each creature within 10 feet of the fire newt", False),
        ("Each creature of Ula's choice that she can see within 10 feet of Ula", False),
        ("Each creature within 10 feet of the newt wearing mail", True),
        ("Each creature within 10 feet of the newt that can see it", True),
        ("Each Humanoid within 10 feet of it", True),
    ],
)
def test_targets_are_shown_only_if_they_are_more_than_a_place(who, is_shown):
    action = read(f"{who} must make a DC 9 Wisdom save or be stunned.")
    assert (action.area, bool(action.unread)) == (10, is_shown)


def test_a_monster_with_a_name_is_not_taken_for_the_target():
    action = read(f"{HIT}, and the target falls prone, and Ula laughs and is invisible.")
    assert (played(action), action.unread) == (
        "attack +5 2 force [prone]",
        "Ula laughs and is invisible.",
    )
