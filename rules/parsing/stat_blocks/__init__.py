"""Reads a monster's whole list of actions, spells and traits, for an importer."""

from rules.parsing.stat_blocks.action_list import parse_action_list

__all__ = ["parse_action_list"]
