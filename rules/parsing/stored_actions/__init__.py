"""Reads a creature's actions from short forms and from stat-block prose (rulebook section 10).

The reader never guesses. What it does not play goes into the action's `unread`, as sentences.
"""

from rules.parsing.stored_actions.action import Entry, parse_action, parse_entry, reads_back
from rules.parsing.stored_actions.entries import parse_entries
from rules.parsing.stored_actions.regeneration import parse_regeneration
from rules.parsing.stored_actions.short_modifiers import modifier_words
from rules.parsing.stored_actions.short_printer import short_form
from rules.parsing.stored_actions.short_reader import parse_modifiers
from rules.parsing.stored_actions.short_supplies import parse_supply

__all__ = [
    "Entry",
    "modifier_words",
    "parse_action",
    "parse_entries",
    "parse_entry",
    "parse_modifiers",
    "parse_regeneration",
    "parse_supply",
    "reads_back",
    "short_form",
]
