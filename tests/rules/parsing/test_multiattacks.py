import pytest

from tests.rules.fight import refused
from tests.rules.parsing.readings import options, played, read

SIBLINGS = [
    read("+4 to hit, 3", "Beak"),
    read("+4 to hit, 3", "Hoof"),
    read("+4 to hit, long, 3", "Tail Dart"),
    read("+4 to hit, long, 3, recharge 5", "Net"),
    read("DC 9 wis or frightened, 30 ft area", "Shriek"),
    read("DC 9 wis or charmed", "Stare"),
    read("DC 9 wis or blinded, 1 target", "Wink"),
    read("4 force", "Fire"),
]
SIBLINGS.append(read("2 beak", "Flurry", SIBLINGS))


def multiattack(text, name="Multiattack"):
    return read(text, name, SIBLINGS)


@pytest.mark.parametrize(
    ("text", "ways"),
    [
        ("beak + 2 hoof", ["1 Beak + 2 Hoof"]),
        ("3 BEAK", ["3 Beak"]),
        ("2x beak, hoof x2 and stare", ["2 Beak + 2 Hoof + 1 Stare"]),
        ("beak + hoof + beak", ["2 Beak + 1 Hoof"]),
        ("two hooves or 3 tail darts", ["2 Hoof", "3 Tail Dart"]),
        ("2 fire", ["2 Fire"]),
        ("Three Beak or Tail Dart attacks.", ["3 Beak", "3 Tail Dart"]),
        ("2 Beak or Tail Darts.", ["2 Beak", "2 Tail Dart"]),
        (
            "One Beak one Net and two Hooves. Can replace one Hoof with Wink.",
            ["1 Beak + 1 Net + 2 Hoof", "1 Beak + 1 Net + 1 Hoof + 1 Wink"],
        ),
        ("2 Beak or Hoof attacks", ["2 Beak", "2 Hoof"]),
        ("Two Beak or three Hoof attacks.", ["2 Beak", "3 Hoof"]),
        (
            "One Beak and two Hoof or Tail Dart attacks.",
            ["1 Beak + 2 Hoof", "1 Beak + 2 Tail Dart"],
        ),
        ("A newt attacks with its beak and its hooves.", ["1 Beak + 1 Hoof"]),
        ("The newt uses Shriek.", ["1 Shriek"]),
        ("The newt makes two Beak attacks and uses Wink if available.", ["2 Beak + 1 Wink"]),
        ("The newt makes two Beak attacks, and it can use Wink.", ["2 Beak + 1 Wink", "2 Beak"]),
        (
            "The newt makes two Beak attacks. It can replace one attack with a use of Wink or Net.",
            ["2 Beak", "1 Beak + 1 Wink", "1 Beak + 1 Net"],
        ),
        (
            "The newt makes two Hoof attacks. It can replace any attack with a Beak attack.",
            ["2 Hoof", "1 Hoof + 1 Beak", "2 Beak"],
        ),
        (
            "The newt attacks twice with its hooves. In place of one hoof attack it can use Wink.",
            ["2 Hoof", "1 Hoof + 1 Wink"],
        ),
        ("The newt makes two beak attacks.", ["2 Beak"]),
        (
            "The newt makes three attacks: two with its hooves and one with its beak.",
            ["2 Hoof + 1 Beak"],
        ),
        (
            "The newt makes one Beak attack, two Hoof attacks, and a dart attack.",
            ["1 Beak + 2 Hoof + 1 Tail Dart"],
        ),
        (
            "The newt attacks three times: once with its beak and twice with its hooves.",
            ["1 Beak + 2 Hoof"],
        ),
        (
            "The newt attacks twice, once with its beak and once with its hoof.",
            ["1 Beak + 1 Hoof"],
        ),
        ("Make two Hoof attacks.", ["2 Hoof"]),
        ("The newt makes 3 attacks: 2 hooves and 1 beak.", ["2 Hoof + 1 Beak"]),
        ("The newt makes a Beak attack followed by two Hoof attacks.", ["1 Beak + 2 Hoof"]),
        ("The newt performs one Beak attack plus two Hoof attacks.", ["1 Beak + 2 Hoof"]),
        ("The newt makes up to three Hoof attacks per turn.", ["3 Hoof"]),
        (
            "The newt attacks twice, using any combination of Beak and Hoof.",
            ["2 Beak", "2 Hoof", "1 Beak + 1 Hoof"],
        ),
        ("The newt attacks with its beak and twice with its hooves.", ["1 Beak + 2 Hoof"]),
        (
            "The newt makes two attacks: one with its hoof and one with its beak or dart.",
            ["1 Hoof + 1 Beak", "1 Hoof + 1 Tail Dart"],
        ),
        (
            (
                "The newt makes two attacks: one with its hoof and one with its beak or two "
                "with its darts."
            ),
            ["1 Hoof + 1 Beak", "2 Tail Dart"],
        ),
        ("The newt makes two melee attacks.", ["2 Beak", "2 Hoof", "1 Beak + 1 Hoof"]),
        ("The newt makes two beak attacks or four ranged attacks.", ["2 Beak", "4 Tail Dart"]),
        (
            "The newt makes two beak attacks. Alternatively, it uses Stare twice.",
            ["2 Beak", "2 Stare"],
        ),
        (
            "The newt makes two attacks, using Beak or Tail Dart in any combination.",
            ["2 Beak", "2 Tail Dart", "1 Beak + 1 Tail Dart"],
        ),
        (
            "The newt makes two melee attacks, only one of which can be a beak attack.",
            ["2 Hoof", "1 Beak + 1 Hoof"],
        ),
        ("The newt makes two melee attacks, each with a different weapon.", ["1 Beak + 1 Hoof"]),
        (
            "The newt makes three Hoof attacks. It can replace two attacks with a Beak attack.",
            ["3 Hoof", "1 Hoof + 1 Beak"],
        ),
        (
            "The newt makes two hoof attacks. It can use its Net in place of one hoof attack.",
            ["2 Hoof", "1 Hoof + 1 Net"],
        ),
    ],
)
def test_a_multiattack_names_its_siblings(text, ways):
    action = multiattack(text)
    assert (options(action), action.unread) == (ways, "")


@pytest.mark.parametrize(
    ("text", "ways", "unread"),
    [
        ("beak + hoof. It then flees.", ["1 Beak + 1 Hoof"], "It then flees."),
        (
            "The newt can use its Stare. It then makes two beak attacks.",
            ["2 Beak"],
            "The newt can use its Stare.",
        ),
        ("Shriek then two Beak attacks.", ["2 Beak"], "It also uses Shriek."),
        (
            "Two Beak attacks. It can replace one with a use of Shriek.",
            ["2 Beak"],
            "It can replace one with a use of Shriek.",
        ),
        ("The newt makes two Beak attacks and uses Shriek.", ["2 Beak"], "It also uses Shriek."),
        (
            "The newt makes a hoof attack. If that hits, it makes a beak attack.",
            ["1 Hoof"],
            "If that hits, it makes a beak attack.",
        ),
        (
            "The newt makes a hoof attack. If it is angry, it can also make a beak attack.",
            ["1 Hoof", "1 Hoof + 1 Beak"],
            "If it is angry, it can also make a beak attack.",
        ),
    ],
)
def test_what_a_multiattack_does_not_play_is_kept(text, ways, unread):
    action = multiattack(text)
    assert (options(action), action.unread) == (ways, unread)


@pytest.mark.parametrize(
    ("text", "ways"),
    [
        ("The newt makes two beak attacks or two lance attacks.", ["2 Beak"]),
        (
            "The newt makes one beak attack, or it makes two beak attacks if it is wet.",
            ["1 Beak", "2 Beak"],
        ),
        ("In frog form, it makes two hoof attacks.", ["2 Hoof"]),
        ("The newt makes two beak attacks and one lance attack.", []),
        ("The newt makes four attacks: one with its beak and two with its hooves.", []),
        ("The newt makes three attacks with its beak and hooves.", []),
        ("The newt makes 1d4 beak attacks.", []),
        ("The newt makes 13 beak attacks.", []),
        ("The newt makes one beak attack against a creature that it holds.", ["1 Beak"]),
        ("When it is hit, the newt makes one beak attack.", []),
        ("The newt uses Shriek twice.", []),
        ("Opportunity attacks against it are rare.", []),
        ("The newt makes one beak attack against each creature near it.", []),
        ("The newt uses Flurry twice.", []),
    ],
)
def test_a_sentence_that_is_not_wholly_played_is_shown_whole(text, ways):
    action = multiattack(text)
    assert (options(action), action.unread) == (ways, text)


def test_too_many_mixtures_keep_the_unmixed_ones_and_the_text():
    action = multiattack("The newt makes five attacks.")
    assert options(action)[:3] == ["5 Beak", "5 Hoof", "5 Tail Dart"]
    assert len(action.alternatives) == 8
    assert action.unread == "The newt makes five attacks."


def test_a_damage_type_that_is_also_an_action_must_be_told_apart():
    with refused("2 fire could be damage, or uses of the action"):
        multiattack("2 fire", "Volley")
    assert played(multiattack("2 fire damage", "Volley")) == "damage 2 fire"
    assert played(multiattack("2 x Fire", "Volley")) == "multiattack 2 Fire"


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("Volley", "beak + 2 claw", "no action called claw. Add it before"),
        ("Volley", "3 baek", "no action called baek. Did you mean Beak"),
        ("Multiattack", "lance and beak", "no action called lance"),
        ("Beak", "2 beak", "no action called beak"),
        ("Volley", "beak + flurry", "Flurry is a multiattack"),
        ("Volley", "7 beak + 6 hoof", "attacks must be from 1 to 12, not 13"),
        ("Volley", "0 beak + hoof", "attacks must be from 1 to 12, not 0"),
        ("Volley", " or ".join(f"{n} beak" for n in range(1, 10)), "from 1 to 8, not 9"),
    ],
)
def test_a_mistaken_multiattack_is_refused(name, text, message):
    with refused(message):
        multiattack(text, name)


def test_an_attack_that_is_made_in_another_way_is_not_the_plain_one():
    for rest in (
        "It makes this attack with advantage.",
        "On a hit it deals no damage, and clings.",
    ):
        assert multiattack(f"The newt makes a beak attack. {rest}", "Lunge").kind == "text"
