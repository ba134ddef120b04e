"""Reads and writes how long something lasts, in a short form or in prose."""

import re

from rules import limits
from rules.amounts.amount import Amount
from rules.amounts.formula import Product, written
from rules.model.steps import UntilTurn
from rules.parsing.common.text import NUMBER, number, pattern
from rules.refusal import Refusal

EffectDuration = int | Amount | UntilTurn  # An amount is dice, for a number of rounds.

_ROUNDS = {"day": 24 * limits.HOUR, "hour": limits.HOUR, "minute": 10, "round": 1}
_SPELLINGS = {"min": "minute", "hr": "hour"}
_UNIT = "|".join([*_ROUNDS, *_SPELLINGS])
_DICE = r"[1-9]\d?d[1-9]\d{0,2}(?: ?\+ ?\d{1,2})?"
LENGTH = rf"(?P<count>{NUMBER}) ?(?P<unit>{_UNIT})s?\b"
DURATION = pattern(
    rf"(?:(?:for |lasts )(?:up to )?|up to |(?=\d))"
    rf"(?:(?P<count>{NUMBER})|(?:\d{{1,9}} \()?(?P<dice>{_DICE})\)?) (?P<unit>{_UNIT})s?\b"
    r"|until (?:the )?(?P<edge>start|beginning|end) of "
    r"(?P<whose>my|your|its|their|(?:the |that )?[a-z' -]{1,40}?'s?) next turn\b"
)
_THE_TARGETS = pattern(r"its|their|.*\b(?:target|creature|victim)'s")


def duration_of(found: re.Match[str]) -> EffectDuration | None:
    """What `DURATION` matched. None if it is longer than a year."""
    if found["edge"]:
        return UntilTurn(
            edge="end" if found["edge"].lower() == "end" else "start",
            whose="target" if _THE_TARGETS.fullmatch(found["whose"]) else "user",
        )
    if not found["dice"]:
        return rounds_of(found)
    dice, unit = found["dice"].lower().replace(" ", ""), _rounds_in(found["unit"])
    return Amount(dice if unit == 1 else f"({dice})*{unit}")


def rounds_of(found: re.Match[str]) -> int | None:
    """What `LENGTH` matched. None if it is longer than a year."""
    count, unit = number(found["count"]), _rounds_in(found["unit"])
    if count == 0:
        raise Refusal("A duration is at least 1 round.")
    if unit == 1 and count > limits.ROUNDS:
        raise Refusal(f"Write a duration of over {limits.ROUNDS:,} rounds in minutes or hours.")
    return count * unit if count * unit <= limits.LONGEST_DURATION else None


def _rounds_in(unit: str) -> int:
    return _ROUNDS[_SPELLINGS.get(unit.lower(), unit.lower())]


def length_words(rounds: int) -> str:
    """`3 rounds`, `10 minutes` or `1 hour`. One minute is `10 rounds`, as its clock shows."""
    unit = next(unit for unit, size in _ROUNDS.items() if rounds % size == 0)
    count, unit = (rounds // _ROUNDS[unit], unit) if rounds > 10 else (rounds, "round")
    return f"{count} {unit}{'s' * (count > 1)}"


def duration_words(duration: EffectDuration) -> str:
    if isinstance(duration, UntilTurn):
        return f"until the {duration.edge} of the {duration.whose}'s next turn"
    if isinstance(duration, int):
        return f"for {length_words(duration)}"
    dice = duration.terms[0].formula
    if not isinstance(dice, Product):
        return f"for {duration} rounds"
    unit = next(unit for unit, rounds in _ROUNDS.items() if rounds == dice.right)
    return f"for {written(dice.left).strip('()')} {unit}s"
