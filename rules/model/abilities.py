"""The six abilities."""

from typing import Literal, get_args

Ability = Literal["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"]

ABILITIES: tuple[Ability, ...] = get_args(Ability)
BASE_DC = 8  # A DC is this, an ability's modifier and the proficiency bonus.
