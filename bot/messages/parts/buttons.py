"""Buttons and menus for taps, and the packing of buttons into Discord's rows."""

from collections.abc import Callable, Iterable
from itertools import islice

from bot.messages.parts import taps
from bot.messages.parts.message import MENU_CHOICES, Button, ButtonRow, Choice, Menu, Style
from bot.messages.parts.tap import Tap, text_key
from bot.messages.parts.text import clip

ROWS = 5
PER_ROW = 5
LABEL_LIMIT = 80
_CHOICE_LIMIT = 100
_NAMES_PER_PAGE = 3 * MENU_CHOICES


def button(label: str, tap: Tap, style: Style = "secondary") -> Button:
    return Button(label=clip(label, LABEL_LIMIT), id=tap.id, style=style)


def choice(label: str, tap: Tap, description: str = "") -> Choice:
    """A choice of a `tap_menu`."""
    return Choice(
        value=tap.id, label=clip(label, _CHOICE_LIMIT), description=clip(description, _CHOICE_LIMIT)
    )


def tap_menu(label: str, choices: Iterable[Choice]) -> tuple[Menu, ...]:
    """A menu whose choices act as buttons do. Without choices, there is no menu."""
    # Discord refuses a menu that has a value twice.
    shown = tuple({each.value: each for each in islice(choices, MENU_CHOICES)}.values())
    id_ = taps.Choose(text_key(label)).id
    return (Menu(id=id_, label=label, choices=shown),) if shown else ()


def pack(groups: Iterable[ButtonRow], rows: int = ROWS) -> tuple[ButtonRow, ...]:
    """Rows that keep each group together and hold no id twice. Commands reach what is left out."""
    packed: list[ButtonRow] = []
    seen: set[str] = set()
    for group in groups:
        fresh = tuple(each for each in group if each.id not in seen)
        seen.update(each.id for each in fresh)
        if packed and len(packed[-1]) + len(fresh) <= PER_ROW:
            packed[-1] += fresh
        else:
            packed += (fresh[at : at + PER_ROW] for at in range(0, len(fresh), PER_ROW))
    return tuple(packed[:rows])


def pager(tap_for: Callable[[int], Tap], *, page: int, pages: int) -> tuple[ButtonRow, ...]:
    """Buttons to the pages on either side. Pages count from 0."""
    labels = {page - 1: "◀ Show page {} of {}", page + 1: "Show page {} of {} ▶"}
    row = tuple(
        button(label.format(other + 1, pages), tap_for(other))
        for other, label in labels.items()
        if 0 <= other < pages
    )
    return (row,) if row else ()


def name_menus(
    label: str,
    names: Iterable[str],
    tap_for: Callable[[str], Tap],
    tap_for_page: Callable[[int], Tap],
    page: int,
) -> tuple[tuple[Menu, ...], tuple[ButtonRow, ...]]:
    """Menus of one page of these names, in the order of the alphabet, and buttons to the others."""
    ordered = sorted(names, key=str.casefold)
    shown = ordered[page * _NAMES_PER_PAGE :][:_NAMES_PER_PAGE]
    menus = (
        menu
        for part in (shown[at : at + MENU_CHOICES] for at in range(0, len(shown), MENU_CHOICES))
        for menu in tap_menu(
            f"{part[0]} – {part[-1]}" if len(ordered) > MENU_CHOICES else label,
            (choice(each, tap_for(each)) for each in part),
        )
    )
    pages = -(-len(ordered) // _NAMES_PER_PAGE)
    return tuple(menus), pager(tap_for_page, page=page, pages=pages)
