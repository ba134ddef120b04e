import re

import pytest
from pydantic import TypeAdapter

from rules.model.stats import Defense, Reduction, StatBlock
from rules.parsing.stats import CALLED, StatChanges, apply_stat_changes
from tests.rules.fight import BOOK, refused

ORC = StatBlock(name="Orc", max_hp=15, ac=13)


def read(stats=ORC, **options):
    return apply_stat_changes(stats, StatChanges(**options), BOOK)


def test_options_left_out_change_nothing():
    assert read(name=None, ac=None, resist=None, dr=None) == ORC


def test_0_and_false_are_values():
    changed = read(read(shield=True, dr=2), ac=0, shield=False, dr=0)
    assert (changed.ac, changed.shield, changed.reductions) == (0, False, ())


def test_defenses_accumulate_each_once():
    stats = read(read(resist="cold"), resist="ice", vulnerable="normal unless magical")
    assert stats.defenses == (
        Defense(type="ice", level="resistant"),
        Defense(type="normal", level="vulnerable", unless=("magical",)),
    )


def test_immune_takes_conditions_beside_damage_types():
    stats = read(immune="poison, Prone, poisoned,")
    assert stats.defenses == (Defense(type="toxic", level="immune"),)
    assert stats.condition_immunities == ("prone", "poisoned")


@pytest.mark.parametrize("text", ["fire, spoons", "fire, prone"])
def test_a_list_of_defenses_is_never_read_in_part(text):
    with refused(f"cannot read {text[6:]} in `resist`"):
        read(resist=text)


def test_dr_is_the_armor_source():
    assert read(read(dr=5), dr=2).reductions == (Reduction(source="armor", amount=2),)


def test_save_bonuses_are_added_to_those_on_record():
    stats = read(read(saves="dex 1, wis 2"), saves="dex 4")
    assert stats.saves == {"dexterity": 4, "wisdom": 2}


@pytest.mark.parametrize(
    ("field", "at", "past", "limit"),
    [
        ("name", "x" * 40, "x" * 41, "40 characters"),
        ("max_hp", 1_000_000, 1_000_001, "`max_hp` must be from 1 to 1,000,000"),
        ("max_hp", 1, 0, "`max_hp` must be from 1"),
        ("ac", 0, -1, "`ac` must be from 0"),
        ("ac", 1000, 1001, "`ac` must be from 0 to 1,000"),
        ("fortitude", -1000, -1001, "`fortitude` must be from -1,000"),
        ("notes", "x" * 1000, "x" * 1001, "Notes can have at most 1,000 characters"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_each_limit_at_its_edge_and_past_it(field, at, past, limit):
    assert getattr(read(**{field: at}), field) == at
    with refused(limit):
        read(**{field: past})


def test_a_creature_has_at_most_60_sources_of_dr(fight):
    for number in range(60):
        fight.dr("Dov", 1, f"ring {number}")
    with refused("at most 60 sources of DR"):
        fight.dr("Dov", 1, "one more")


def test_every_bounded_field_of_a_stat_block_has_words_for_a_refusal():
    fields = TypeAdapter(StatBlock).json_schema()["properties"]
    bounded = {
        name for name, schema in fields.items() if re.search("max(imum|Items|Length)", str(schema))
    }
    assert bounded - {"standing"} == set(CALLED)  # Its keys are the names of actions.


GUARDED = {"resist": "fire", "vulnerable": "ice", "immune": "toxic, charmed", "saves": "dex +2"}


@pytest.mark.parametrize("word", ["none", " None. ", "-", "n/a"])
@pytest.mark.parametrize("option", GUARDED)
def test_none_empties_that_list_and_no_other(option, word):
    others = {name: text for name, text in GUARDED.items() if name != option}
    assert read(read(**GUARDED), **{option: word}) == read(**others)


def test_what_follows_none_replaces_the_list():
    assert read(read(resist="fire"), resist="none, ice") == read(resist="ice")


def test_a_symbol_is_not_taken_for_none():
    with refused("I cannot read 🔥"):
        read(resist="🔥")
