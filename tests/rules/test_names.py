import tracemalloc

import pytest

from rules.names import creature_name, fold, loose, match_name, split_number
from rules.refusal import Refusal
from tests.rules.fight import refused


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Éowyn", "EOWYN"),
        ("E\u0301owyn", "éowyn"),
        ("Bjørn", "bjorn"),
        ("Straße", "strasse"),
        ("K’thar", "k'thar"),
        ("Goblin 2", "goblin2"),
        ("Ar\u200bia", "Aria"),
    ],
)
def test_names_compare_without_case_accents_or_spaces(one, other):
    assert fold(one) == fold(other)


@pytest.mark.parametrize("name", ["x" * 40, "龍", "🐉", "Grik, the Vile", "{0}", "Allan"])
def test_a_good_name_is_kept(name):
    assert creature_name(f"  {name}\n") == name


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("x" * 41, "at most 40 characters"),
        (" ", "at least one"),
        (",", "at least one"),
        ("\u200b", "at least one"),
        ("a\x00b", "control character"),
        ("a\u202eb", "control character"),
        ("ALL", "meaning of its own"),
        ("Me", "meaning of its own"),
        ("myself", "meaning of its own"),
        ("Nobody", "meaning of its own"),
    ],
)
def test_a_bad_name_is_refused(name, why):
    with refused(why):
        creature_name(name)


def test_a_copys_number_is_its_last_word():
    assert split_number("Unit 7 12") == ("Unit 7", 12)
    assert split_number("R2") == ("R2", None)


def test_a_refusal_shows_values_and_never_reads_them_as_a_template():
    refusal = Refusal("{} fits {}.", "{0}", ["a", "b"])
    assert refusal.worded(lambda value: f"<{value}>") == "<{0}> fits <a>, <b>."


@pytest.mark.parametrize("times", [1, 9])
@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("Half-Orc Chief", "half-orcchief"),
        ("K’thar \u2018Ælf\u02bc", "k'thar\u2018aelf\u02bc"),
        ("“Bjørn”, 1–3", "“bjorn”,1–3"),
    ],
)
def test_the_folded_form_is_the_one_that_databases_hold(text, key, times):
    assert fold(text * times) == key * times


def test_folding_keeps_no_long_text_in_memory():
    tracemalloc.start()
    try:
        for number in range(20):
            fold(f"{number:x>2000}")
        kept, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert kept < 10_000


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("Half-Orc Chief", "halforcchief"),
        ("half\u2011orc—chief", "halforcchief"),
        ("“K\u02bcthar” \u2018Red’", "ktharred"),
        ("Rat-1–3", "rat1-3"),
    ],
)
def test_the_loose_form_has_no_quotes_and_no_hyphens_but_those_between_digits(text, key):
    assert loose(text) == key


ACTIONS = ["Bite", "Bite (Wolf Form)", "Fire Breath", "Frost Breath", "Will-o’-Wisp", "Ray 10"]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("BITE", "Bite"),
        ("will o wisp", "Will-o’-Wisp"),
        ("fr", "Frost Breath"),
        ("willo", "Will-o’-Wisp"),
        ("wolf", "Bite (Wolf Form)"),
        ("wisp", "Will-o’-Wisp"),
        ("wi", "Will-o’-Wisp"),
    ],
)
def test_a_name_is_matched_whole_then_by_its_start_then_by_a_later_word(text, name):
    assert match_name(text, ACTIONS, "action") == name


def test_an_exact_name_comes_before_a_loose_one():
    assert match_name("recoil", ["Re-coil", "Recoil"], "action") == "Recoil"


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("f", "f fits Fire Breath, Frost Breath"),
        ("breath", "breath fits Fire Breath, Frost Breath"),
        ("bight", "no action called bight. Did you mean Bite"),
        ("ray 1", "Did you mean Ray 10"),
        ("zzz", "Pick from Bite, "),
        ("-", "Pick from Bite, "),
    ],
)
def test_a_name_is_never_guessed(text, why):
    with refused(why):
        match_name(text, ACTIONS, "action")
