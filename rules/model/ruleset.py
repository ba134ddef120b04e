"""The values and switches that differ between games."""

from typing import Annotated, Literal

from pydantic import Field

from rules.record import record

AtZero = Literal["down", "dying", "dead"]
Rounds = Annotated[int, Field(ge=1, le=100, description="a number from 1 to 100")]
Switch = Annotated[bool, Field(description="true or false")]


@record
class Ruleset:
    """Every setting that a GM can change. Users see the titles and descriptions."""

    at_zero: Annotated[AtZero, Field(title="What 0 HP means", description="down, dying or dead")]
    recovery_rounds: Annotated[Rounds, Field(title="How long the downed stay down")]
    hazard_rounds: Annotated[Rounds, Field(title="How long the downed survive fire or water")]
    damage_rolls: Annotated[
        Literal["standard", "dice_only"],
        Field(title="Whether modifiers on damage dice count", description="standard or dice_only"),
    ]
    dr_order: Annotated[
        Literal["after_defenses", "before_defenses"],
        Field(title="When DR comes off", description="after_defenses or before_defenses"),
    ]
    fortitude_is_dr: Annotated[Switch, Field(title="Whether Fortitude adds to DR")]
    halve_temp_hp: Annotated[Switch, Field(title="Whether new temporary HP is halved")]
    effects_need_wound: Annotated[Switch, Field(title="Whether `inflicts` needs a loss of real HP")]
    counters: Annotated[Switch, Field(title="Whether defenders may counter")]
    monsters_die: Annotated[Switch, Field(title="Whether the GM's creatures die at 0 HP")] = False
    conditions: Annotated[
        Literal["standard", "dnd5e"],
        Field(title="Which game's conditions are played", description="standard or dnd5e"),
    ] = "standard"
    defenses_cancel: Annotated[
        Switch, Field(title="Whether resistance and vulnerability cancel, or both apply")
    ] = True
    heroes_together: Annotated[Switch, Field(title="Whether the heroes share one turn")] = False
