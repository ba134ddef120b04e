from dataclasses import asdict

import pytest

from rules.reading.house_rules import SETTINGS, read_setting, read_value
from tests.rules.table import BOOK, refused

KNOCKOUT = BOOK.rulesets["knockout"]


@pytest.mark.parametrize("text", ["at_zero", " At Zero ", "at-zero"])
def test_a_setting_is_read_with_any_separator(text):
    assert read_setting(text) == "at_zero"


def test_an_unknown_setting_is_refused_with_suggestions():
    with refused("Did you mean recovery_rounds"):
        read_setting("recovery")


def test_every_shipped_value_can_be_typed():
    for ruleset in BOOK.rulesets.values():
        typed = {name: read_value(name, str(getattr(ruleset, name)), KNOCKOUT) for name in SETTINGS}
        assert typed == asdict(ruleset)


@pytest.mark.parametrize(
    ("setting", "text", "value"),
    [
        ("counters", "On", True),
        ("counters", "no", False),
        ("damage_rolls", "Dice only", "dice_only"),
        ("recovery_rounds", "1", 1),
        ("hazard_rounds", " 100 ", 100),
    ],
)
def test_a_value_is_read_as_people_type_it(setting, text, value):
    assert read_value(setting, text, KNOCKOUT) == value


@pytest.mark.parametrize(
    ("setting", "text"),
    [
        ("at_zero", "asleep"),
        ("counters", "maybe"),
        *(("recovery_rounds", text) for text in ("0", "101", "-1", "2.5", "1 0", "true", "")),
    ],
)
def test_a_bad_value_is_refused_with_those_that_will_do(setting, text):
    with refused(f"`{setting}` takes {SETTINGS[setting]}"):
        read_value(setting, text, KNOCKOUT)
