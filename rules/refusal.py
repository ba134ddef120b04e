"""The exception for anything that the rules do not allow."""

from collections.abc import Callable
from typing import Literal

# What would help. The bot knows which command does each.
Hint = Literal[
    "add_ability",
    "add_action",
    "add_creatures",
    "add_spellcasting",
    "admit",
    "change_rule",
    "damage_instead",
    "end_turn",
    "heal_instead",
    "join_execution",
    "list_conditions",
    "list_creatures",
    "list_settings",
    "move_on",
    "release",
    "revive",
    "see_amounts",
    "see_creature",
    "start_fight",
    "wake",
]


class Refusal(Exception):
    """Why something cannot be done, and what to do instead.

    Names and typed text go in as values, never into the template, so that whoever shows the
    refusal can escape them and leave out what its reader must not see.
    """

    def __init__(self, template: str, *values: object, hint: Hint | None = None) -> None:
        super().__init__(template, *values)
        self.template = template
        self.values = values
        self.hint = hint

    def worded(self, show: Callable[[object], str]) -> str:
        """The sentence, with each value (or each item of a list) put through `show`."""
        return self.template.format(
            *(
                ", ".join(map(show, value)) if isinstance(value, list) else show(value)
                for value in self.values
            )
        )

    def __str__(self) -> str:
        return self.worded(str)
