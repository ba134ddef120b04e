"""The moments at which an effect or a trait can end, run steps or remind (rulebook section 18)."""

from typing import Literal

# These are also states. An effect that ends with one cannot be had while it holds.
State = Literal["drops", "incapacitated", "speed_0", "source_drops"]
# "It" is the creature that has the effect.
Moment = Literal[
    "turn_start",
    "turn_end",
    "attacks",
    "casts",
    "harms",  # It uses a harmful action.
    "heals",  # It casts a healing spell that is no cantrip.
    "misses",
    "fells",  # It brings a foe to 0 HP.
    "was_hit",
    "damaged",
    "temp_spent",  # Damage takes the last of its temporary HP.
    "at_zero",  # It would drop.
    State,
    "dies",
    "once",  # The effect has changed a roll.
    "short_rest",
    "long_rest",
    "ends",  # The effect does.
]
# At these, steps go to the other creature unless they are for `self`.
AIMED_AT_THE_OTHER: tuple[Moment, ...] = ("misses", "was_hit")
CRITICAL = "critical"  # At an attack's moments, this is among the tags of a critical hit.
EACH_TURN: tuple[Moment, ...] = ("turn_start", "turn_end")
RESTS: tuple[Moment, ...] = ("short_rest", "long_rest")

# The bot cannot see who stands in a zone, so at these it only offers an action.
OfferedAt = Literal["foe_turn_start", "foe_turn_end"]
