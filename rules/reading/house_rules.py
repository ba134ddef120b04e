"""Reads a change to a ruleset."""

import re
from dataclasses import replace
from typing import Any, get_type_hints

from pydantic import ValidationError

from rules.model.ruleset import Ruleset
from rules.names import unknown
from rules.refusal import Refusal

Value = bool | int | str

# Each setting, and the values that it takes in words.
SETTINGS: dict[str, str] = {
    name: hint.__metadata__[-1].description
    for name, hint in get_type_hints(Ruleset, include_extras=True).items()
}


def _word(text: str) -> str:
    return re.sub(r"(?<=[a-z])[\s_-]+", "_", text.strip().lower())


def read_setting(text: str) -> str:
    """The setting that a typed word means."""
    if _word(text) not in SETTINGS:
        raise unknown("setting", text, SETTINGS, otherwise="`/rules settings` lists them.")
    return _word(text)


def read_value(setting: str, text: str, ruleset: Ruleset) -> Value:
    """A typed value for a setting, checked."""
    try:
        value: Value = getattr(amended(ruleset, {setting: _word(text)}), setting)
    except ValidationError:
        raise Refusal(f"`{setting}` takes {SETTINGS[setting]}, not {{}}.", text) from None
    return value


def amended(ruleset: Ruleset, changes: dict[str, Any]) -> Ruleset:
    """The ruleset with some values changed."""
    return replace(ruleset, **changes)
