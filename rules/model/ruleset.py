"""The values and switches that differ between games."""

from typing import Annotated, Literal

from pydantic import Field

from rules.model.record import record

AtZero = Literal["down", "dead"]
Rounds = Annotated[int, Field(ge=1, le=100)]


@record
class Ruleset:
    """Every setting that a GM can change. A field's description says what it accepts."""

    at_zero: Annotated[AtZero, Field(description="down or dead")]
    recovery_rounds: Annotated[Rounds, Field(description="a number from 1 to 100")]
    hazard_rounds: Annotated[Rounds, Field(description="a number from 1 to 100")]
    damage_rolls: Annotated[
        Literal["standard", "dice_only"], Field(description="standard or dice_only")
    ]
    dr_order: Annotated[
        Literal["after_defenses", "before_defenses"],
        Field(description="after_defenses or before_defenses"),
    ]
    fortitude_is_dr: Annotated[bool, Field(description="true or false")]
    halve_temp_hp: Annotated[bool, Field(description="true or false")]
    effects_need_wound: Annotated[bool, Field(description="true or false")]
    counters: Annotated[bool, Field(description="true or false")]
