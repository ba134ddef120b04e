import pytest

from rules.parsing.saves import parse_saves
from rules.refusal import Refusal


@pytest.mark.parametrize(
    ("text", "saves"),
    [
        ("dex +3, con 2", {"dexterity": 3, "constitution": 2}),
        ("Fortitude -1", {"constitution": -1}),
        ("STR −2; Wisdom: + 4.", {"strength": -2, "wisdom": 4}),
        ("int+1 cha–1", {"intelligence": 1, "charisma": -1}),
        ("Dex save +5 and con=0", {"dexterity": 5, "constitution": 0}),
    ],
)
def test_save_bonuses_are_read_as_people_write_them(text, saves):
    assert parse_saves(text) == saves


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "Write them like"),
        ("dex", "Write them like"),
        ("dex 1.5", "Write them like"),
        ("dex 1d4", "Write them like"),
        ("dex +3 against traps", "Write them like"),
        ("dex " + "9" * 5000, "Write them like"),
        ("luck +3", "luck is not an ability"),
        ("con 1, fortitude 2", "two bonuses for constitution"),
        ("dex -1001", "at most 1,000"),
    ],
    ids=lambda text: text[:24],
)
def test_anything_else_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        parse_saves(text)
