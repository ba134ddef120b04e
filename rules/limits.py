"""Size limits. Going past one is refused with a message that names it."""

from rules.refusal import Refusal

CREATURES = 200
SUMMONED = 24  # For one player.
NAME_LENGTH = 40
HP = 1_000_000
MODIFIER = 1_000
ROUNDS = 1_000
NOTES_LENGTH = 1_000

AMOUNT_LENGTH = 300
LIST_LENGTH = 2_000  # Of targets, or of defenses.
DICE = 500
SIDES = 1_000
BRACKET_DEPTH = 10

# Per creature: conditions, defenses and sources of DR. Per encounter: blows that wait.
EFFECTS = 60
WAITING_BLOWS = 400
# Per creature: stored actions, and traits. Then the length of each one's text.
STORED_ACTIONS = 40
TRAITS = 20
ACTION_TEXT_LENGTH = 2_000
BLOWS_AT_ONCE = 200
WORKLOAD = 2_000  # Of one use, and of one round. `mechanics/workload.py` says what is counted.
MULTIATTACK_ATTACKS = 12
MULTIATTACK_ALTERNATIVES = 8
EFFECTS_OF_AN_ACTION = 4
CONDITIONS_OF_AN_EFFECT = 6
DAILY_USES = 100
LEGENDARY_POOL = 10  # And so the most that one legendary action can cost.


def within(what: str, value: int, low: int, high: int) -> int:
    """The value, or a refusal that names its bounds."""
    if not low <= value <= high:
        raise Refusal(f"{what} must be from {low:,} to {high:,}, not {value:,}.")
    return value
