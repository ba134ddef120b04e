"""A monster of a bestiary, with the buttons and menus that lead to editing it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.messages.parts import taps
from bot.messages.parts.buttons import button, choice, long_list, tap_menu
from bot.messages.parts.message import Message
from bot.messages.parts.tap import short_name, text_key
from rules.commands.action_lists import entry_names
from rules.model.stats import StatBlock


def with_editor(message: Message, stats: StatBlock, *, shared: bool, page: int = 0) -> Message:
    """The message with a button for the monster's numbers, and menus of its actions."""
    name = short_name(stats.name)
    entries = (
        choice(each, taps.EditMonsterAction(name, shared, text_key(each)))
        for each in entry_names(stats)
    )
    turn_to = partial(taps.MonsterPage, name, shared)
    menus, turning = long_list("Edit an action…", entries, turn_to, page)
    edit = button("Edit", taps.EditMonster(name, shared), "primary")
    return replace(message, rows=((edit,), *turning), menus=menus)


def with_offer(message: Message, monsters: Sequence[tuple[str, bool]]) -> Message:
    """The message with a way to open each. They are names, with whether that one is shared."""
    pages = [(name, taps.MonsterPage(short_name(name), shared)) for name, shared in monsters]
    if len(pages) == 1:
        return replace(message, rows=((button("See or edit it", pages[0][1]),),))
    choices = (choice(name, tap, "This server's" if tap.shared else "Yours") for name, tap in pages)
    return replace(message, menus=tap_menu("See or edit…", choices))
