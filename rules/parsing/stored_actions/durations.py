"""Reads how long a condition lasts, in a short form or in prose."""

import re

from rules import limits
from rules.model.steps import UntilTurn
from rules.parsing.stored_actions.text import NUMBER, number, pattern

EffectDuration = int | str | UntilTurn  # Text is dice, for a number of rounds.

_DICE = r"[1-9]\d?d[1-9]\d{0,2}(?: ?\+ ?\d{1,2})?"
DURATION = pattern(
    rf"(?:for |(?=\d))(?:(?P<count>{NUMBER})|(?:\d+ \()?(?P<dice>{_DICE})\)?) "
    r"(?P<unit>round|minute|min|hour|day)s?\b"
    r"|until (?:the )?(?P<edge>start|beginning|end) of "
    r"(?P<whose>my|your|its|their|(?:the |that )?[a-z' -]{1,40}?'s?) next turn\b"
)
_ROUNDS = {"round": 1, "min": 10, "minute": 10, "hour": 600, "day": 14_400}
_THE_TARGETS = pattern(r"its|their|.*\b(?:target|creature|victim)'s")


def duration_of(found: re.Match[str]) -> EffectDuration | None:
    """What `DURATION` matched. None if it is longer than a year."""
    if found["edge"]:
        return UntilTurn(
            edge="end" if found["edge"].lower() == "end" else "start",
            whose="target" if _THE_TARGETS.fullmatch(found["whose"]) else "user",
        )
    unit = found["unit"].lower()
    if found["dice"]:
        dice = found["dice"].replace(" ", "").lower()
        return dice if unit == "round" else f"({dice})*{_ROUNDS[unit]}"
    count = number(found["count"])
    if unit == "round" or count == 0:
        return limits.within("The number of rounds", count, 1, limits.ROUNDS)
    rounds = count * _ROUNDS[unit]
    return rounds if rounds <= limits.LONGEST_DURATION else None
