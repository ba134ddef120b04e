from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.audience import PUBLIC
from rules.names import as_target, fold
from rules.parsing.targets import parse_target, parse_targets
from rules.refusal import Refusal
from tests.rules.fight import Fight, refused
from tests.rules.random_fights import quick

TABLE = Fight().add("Aria", owner=1).add("Arianne", owner=2).add("Éowyn", owner=2)
TABLE.add("Goblin", count=3).add("Goblin King").add("Grik, the Vile").add("Borin", owner=3)
TABLE.add("Lurker", hidden=True, owner=4).kill("Goblin 3")
VISIBLE = PUBLIC.visible(TABLE.encounter)


def named(text, visible=VISIBLE, **options):
    return [creature.name for creature in parse_targets(text, visible, **options)]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("BORIN", ["Borin"]),
        ("eowyn", ["Éowyn"]),
        ("Bórin", ["Borin"]),
        ("bo", ["Borin"]),
        ("aria", ["Aria"]),
        ("arian", ["Arianne"]),
        ("goblin2", ["Goblin 2"]),
        ("Goblin 3", ["Goblin 3"]),
        ("gob 2", ["Goblin 2"]),
        ("Goblins", ["Goblin 1", "Goblin 2"]),
        ("Goblin 1–2", ["Goblin 1", "Goblin 2"]),
        ("gob 2 - 3, bo", ["Goblin 2", "Borin"]),
        ("goblin k", ["Goblin King"]),
        ("goblin", ["Goblin 1", "Goblin 2"]),
        ("<@1>", ["Aria"]),
        ("<@!3> <@1>", ["Borin", "Aria"]),
        (" bo ,<@1>,, eo, ", ["Borin", "Aria", "Éowyn"]),
        ("Borin, bo, <@3>", ["Borin"]),
        ("bo, grik, the vile, aria", ["Borin", "Grik, the Vile", "Aria"]),
    ],
)
def test_each_way_to_name_targets(text, names):
    assert named(text) == names


def test_all_is_everyone_visible_and_alive():
    assert set(named("All")) == set(TABLE.order) - {"Lurker", "Goblin 3"}


def test_a_command_may_say_whom_a_group_means():
    assert named("goblin", among=lambda creature: creature.dead) == ["Goblin 3"]
    with refused("applies to none of Goblin 1, Goblin 2, Goblin 3"):
        named("goblin", among=lambda creature: creature.down)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("ari", "ari fits Aria, Arianne"),
        ("gob", "gob fits Goblin 1"),
        ("Borni", "Did you mean Borin"),
        ("oblin k", "Did you mean .*Goblin King"),
        ("Zzz", "Nobody here is called Zzz. `/status`"),
        ("Borin, Zzz", "called Zzz"),
        ("<@2>", "owns Arianne, Éowyn"),
        ("<@9>", "no creature here"),
        (" , ", "Name a creature"),
        ("a," * 400, "at most 200"),
        ("a" * 301, "at most 40"),
    ],
    ids=lambda value: value[:16],
)
def test_it_never_guesses_and_never_reads_part_of_a_list(text, why):
    with refused(why):
        named(text)


def test_a_prefix_never_ends_inside_a_number():
    table = Fight().add("Rat", count=10).remove("Rat 1")
    with refused("Nobody here is called Rat 1. Did you mean"):
        named("Rat 1", table.encounter.creatures)


def test_a_whole_name_comes_before_a_base_name():
    assert named("orc", Fight().add("Orc").add("Orc").encounter.creatures) == ["Orc"]


@pytest.mark.parametrize("text", ["Lurker", "lurk", "Lurkr", "<@4>"])
def test_a_hidden_creature_is_neither_found_nor_suggested(text):
    with refused(
        r"^(Nobody here is called \w+|That member has no creature here)\. (`/status|Type)"
    ):
        named(text)


def test_one_target_must_be_one():
    assert parse_target("bo", VISIBLE).name == "Borin"
    with refused("goblin means Goblin 1, Goblin 2"):
        parse_target("goblin", VISIBLE)


def test_a_long_list_of_candidates_is_cut_short():
    with refused("Rat 8, 12 more"):
        named("ra", Fight().add("Rat", count=20).encounter.creatures)


@quick(100)
@given(st.text() | st.text("abgiloknr ,123<@>"))
def test_any_text_names_visible_creatures_or_is_refused(text):
    try:
        found = parse_targets(text, VISIBLE)
    except Refusal as refusal:
        said = str(refusal)
    else:
        said = " ".join(creature.name for creature in found)
    assert said
    assert "Lurker" not in said or "lurker" in fold(text)


@pytest.mark.parametrize("text", ["gob 1", "goblin 1-4", "goblin 2-1", "goblin 4", "1-2"])
def test_copies_are_not_guessed_at(text):
    table = Fight().add("Goblin", count=3).add("Gobbler", count=2)
    with refused("Nobody here is called"):
        named(text, table.encounter.creatures)


CROWD = Fight().add("Imp", count=13).add("Wolf").add("Wolf").add("Half-Orc Chief").add("Medusa")
CROWD.add("K'thar").add('"Red" Tam').add("Salt and Pepper").add("Pip", owner=1).add("Unit 7 12")


def in_crowd(text, **options):
    return named(text, CROWD.encounter.creatures, **options)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Imp 1, 2", ["Imp 1", "Imp 2"]),
        ("imps 1, 3-4 and 12", ["Imp 1", "Imp 3", "Imp 4", "Imp 12"]),
        ("im 1–2, 4, wolf 1, 2", ["Imp 1", "Imp 2", "Imp 4", "Wolf", "Wolf 2"]),
        ("Imp 1 2", ["Imp 1", "Imp 2"]),
        ("Imp 1-3", ["Imp 1", "Imp 2", "Imp 3"]),
        ("imp #2, imp-3", ["Imp 2", "Imp 3"]),
        ("Wolf 1", ["Wolf"]),
        ("Wolf 1-2", ["Wolf", "Wolf 2"]),
        ("half orc chief", ["Half-Orc Chief"]),
        ("half orc", ["Half-Orc Chief"]),
        ("K\u2018thar", ["K'thar"]),
        ("K\u02bcthar & kthar", ["K'thar"]),
        ("“Red” Tam", ['"Red" Tam']),
        ("“Pip”", ["Pip"]),
        ("pip and med, and wolf", ["Pip", "Medusa", "Wolf"]),
        ("salt and p", ["Salt and Pepper"]),
        ("unit 7 12", ["Unit 7 12"]),
    ],
)
def test_names_as_people_type_them(text, names):
    assert in_crowd(text) == names


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Imp 1, 14", "called Imp 14"),
        ("Imp 1, Pip, 2", "called 2"),
        ("Pip and Zed", "called Zed"),
        ("Medusa 1", "called Medusa 1"),
        ("-", "called -"),
        ("pip & " * 40 + ("," + "pip & " * 40) * 10, "at most 200"),
    ],
    ids=lambda value: value[:16],
)
def test_loose_typing_is_not_guessed_at_either(text, why):
    with refused(why):
        in_crowd(text)


def test_a_run_with_a_missing_end_is_not_read_as_one_number():
    with refused("Nobody here is called Rat 1-3"):
        named("Rat 1-3", Fight().add("Rat", count=13).remove("Rat 1").encounter.creatures)


def test_an_exact_name_comes_before_a_loose_one():
    creatures = Fight().add("Re-Ann").add("Reann").add("2").add("Imp", count=2).encounter.creatures
    assert named("reann, re-ann, imp 1, 2", creatures) == ["Reann", "Re-Ann", "Imp 1", "2"]
    with refused("fits Re-Ann, Reann"):
        named("re'ann", creatures)


def has_no_creature():
    raise Refusal("You have no creature.")


def test_me_is_the_callers_creature_and_no_start_of_a_name():
    assert in_crowd("Me, wolf, myself", me=lambda: [CROWD["Pip"]]) == ["Pip", "Wolf"]
    assert parse_target("me", CROWD.encounter.creatures, me=lambda: [CROWD["Pip"]]).name == "Pip"
    assert in_crowd("med", me=has_no_creature) == ["Medusa"]
    with refused("You have no creature"):
        in_crowd("me", me=has_no_creature)


def test_me_asks_which_of_two():
    with refused("me could be Pip, Wolf. Name one"):
        in_crowd("me", me=lambda: [CROWD["Pip"], CROWD["Wolf"]])


def test_a_stored_character_called_me_catches_nobody_and_is_reached_in_quotes():
    pip = CROWD["Pip"]
    here = [replace(CROWD["Wolf"], stats=replace(pip.stats, name="Me", max_hp=999)), pip]
    assert named("me", here, me=lambda: [pip]) == ["Pip"]
    assert named(as_target("Me"), here, me=lambda: [pip]) == ["Me"]


TWINS = [CROWD["Pip"], replace(CROWD["Pip"], id=999, owner=2), CROWD["Medusa"]]


@pytest.mark.parametrize("text", ["Pip", "pi"])
@pytest.mark.parametrize("own", TWINS[:2], ids=["first", "second"])
def test_of_two_with_one_name_the_callers_own_is_meant(text, own):
    assert parse_targets(text, TWINS, me=lambda: [CROWD["Medusa"], own]) == [own]


@pytest.mark.parametrize("me", [None, has_no_creature, lambda: [CROWD["Medusa"]]])
def test_anyone_else_must_mention_its_player(me):
    with refused("Several here are called .*Mention its player"):
        parse_targets("Pip", TWINS, me=me)
    assert parse_targets("<@2>", TWINS, me=me) == [TWINS[1]]


def test_the_text_that_is_folded_grows_with_the_list_and_not_with_a_names_commas(monkeypatch):
    creatures = Fight().add("a," * 19 + "b").add("a").encounter.creatures
    text, folded = ",".join(["a" + " " * 40] * 100), []
    monkeypatch.setattr("rules.names._fold", lambda long: folded.append(long) or long.strip())
    assert named(text, creatures) == ["a"]
    assert 0 < sum(map(len, folded)) <= 2 * len(text)


MARSH = Fight().add("Old Bog Hag").add("Bog Lurker", count=3).add("Fen Ogre").add("Hill Ogre")


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("hag", ["Old Bog Hag"]),
        ("ha", ["Old Bog Hag"]),
        ("bog hag", ["Old Bog Hag"]),
        ("lurkers", ["Bog Lurker 1", "Bog Lurker 2", "Bog Lurker 3"]),
        ("lurk 2", ["Bog Lurker 2"]),
        ("lurker 1, 3", ["Bog Lurker 1", "Bog Lurker 3"]),
        ("Lurker 2–3", ["Bog Lurker 2", "Bog Lurker 3"]),
    ],
)
def test_any_word_of_a_name_will_do(text, meant):
    assert named(text, MARSH.encounter.creatures) == meant


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("ogre", "ogre fits Fen Ogre, Hill Ogre"),
        ("lurk", "lurk fits Bog Lurker 1, "),
        ("lurker 4", "Nobody here is called Bog Lurker 4"),
        ("2", "Nobody here is called 2"),
        ("urker", "Nobody here is called urker"),
    ],
)
def test_a_word_that_several_names_have_is_not_guessed(text, why):
    with refused(why):
        named(text, MARSH.encounter.creatures)
