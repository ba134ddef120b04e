"""Bounded types that several records share."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from rules import limits

Name = Annotated[str, Field(min_length=1, max_length=limits.NAME_LENGTH)]
HitPoints = Annotated[int, Field(ge=1, le=limits.HP)]
Bonus = Annotated[int, Field(ge=-limits.MODIFIER, le=limits.MODIFIER)]
Score = Annotated[int, Field(ge=0, le=limits.MODIFIER)]

Cover = Literal["half", "three_quarters"]
Range = Literal["close", "long"]
Property = Literal["finesse", "light", "heavy", "two-handed"]  # Of a weapon.
PROPERTIES: tuple[Property, ...] = get_args(Property)


Counter = Literal["block", "intercept", "evade", "escape", "endure"]
Prose = Annotated[str, Field(max_length=limits.ACTION_TEXT_LENGTH)]
