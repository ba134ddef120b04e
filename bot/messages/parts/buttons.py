"""Buttons and menus for taps, and how a message's controls are laid out."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice, zip_longest
from math import ceil
from typing import get_args

from bot.messages.parts import taps
from bot.messages.parts.message import (
    MENU_CHOICES,
    Button,
    ButtonRow,
    Choice,
    Menu,
    Message,
    Priority,
    Style,
)
from bot.messages.parts.tap import Tap, text_key
from bot.messages.parts.text import clip

ROWS = 5
PER_ROW = 5
MOST_BUTTONS = 9  # More than this crowd a phone.
LABEL_LIMIT = 80
_CHOICE_LIMIT = 100
_PRIORITIES = get_args(Priority)


@dataclass(frozen=True)
class More:
    """The menu for what has no button. It ends with `all_of_them` if it cannot hold them."""

    label: str = "More…"
    choices: tuple[Choice, ...] = ()
    all_of_them: Choice | None = None


NOTHING_MORE = More()


def button(
    label: str, tap: Tap, style: Style = "secondary", priority: Priority = "usual"
) -> Button:
    return Button(label=clip(label, LABEL_LIMIT), id=tap.id, style=style, priority=priority)


def choice(label: str, tap: Tap, description: str = "") -> Choice:
    """A choice of a `tap_menu`."""
    return Choice(
        value=tap.id, label=clip(label, _CHOICE_LIMIT), description=clip(description, _CHOICE_LIMIT)
    )


def as_choice(instead_of: Button) -> Choice:
    return Choice(value=instead_of.id, label=instead_of.label)


def tap_menu(label: str, choices: Iterable[Choice], *, above: bool = False) -> tuple[Menu, ...]:
    """A menu whose choices act as buttons do. Without choices, there is no menu."""
    # Discord refuses a menu that has a value twice.
    shown = tuple({each.value: each for each in islice(choices, MENU_CHOICES)}.values())
    if not shown:
        return ()
    return (Menu(id=taps.Choose(text_key(label)).id, label=label, choices=shown, above=above),)


def likeliest(buttons: Iterable[Button]) -> set[str]:
    """The ids of those that a message has room for. Of equal priority, the first come first."""
    ranked = [each for each in buttons if each.priority != "menu"]
    ranked.sort(key=lambda each: -_PRIORITIES.index(each.priority))
    return set(islice(dict.fromkeys(each.id for each in ranked), MOST_BUTTONS))


def with_controls(
    message: Message,
    groups: Sequence[ButtonRow],
    more: More = NOTHING_MORE,
    *,
    spare_menu: bool = True,
) -> Message:
    """The message with the likeliest of these buttons, and a menu that begins with the others.

    Without `spare_menu`, spare ones get no menu by themselves, since a panel has them too.
    """
    groups = list(_without_repeats(groups))
    kept = likeliest(chain(*groups))
    others = [[each for each in group if each.id not in kept] for group in groups]
    needs_menu = spare_menu or more.choices or any(x.priority != "spare" for x in chain(*others))
    menus = (*tap_menu(more.label, _overflow(others, more) if needs_menu else ()), *message.menus)
    shown = [tuple(each for each in group if each.id in kept) for group in groups]
    return with_rows(replace(message, menus=menus), shown)


def _overflow(groups: Sequence[Sequence[Button]], more: More) -> list[Choice]:
    """If one menu cannot hold them, the longest groups give way, so that none is left out whole."""
    buttons = list(chain(*groups))
    if len(buttons) + len(more.choices) <= MENU_CHOICES:
        return [*map(as_choice, buttons), *more.choices]
    last = [more.all_of_them] if more.all_of_them else []
    room = MENU_CHOICES - len(last)
    fitting = set(islice(filter(None, chain(*zip_longest(*groups))), room))
    return [*(as_choice(each) for each in buttons if each in fitting), *more.choices][:room] + last


def with_rows(message: Message, groups: Sequence[ButtonRow]) -> Message:
    """The message with these buttons. The last group has a row of its own, if one is free."""
    rows = pack(groups, last_apart=True)
    if len(rows) + len(message.menus) > ROWS:
        rows = pack([tuple(chain(*groups))])
    return replace(message, rows=rows)


def _without_repeats(groups: Iterable[ButtonRow]) -> Iterator[ButtonRow]:
    """Discord refuses a message that has an id twice."""
    seen: set[str] = set()
    for group in groups:
        fresh = {each.id: each for each in group if each.id not in seen}
        seen.update(fresh)
        yield tuple(fresh.values())


def pack(groups: Iterable[ButtonRow], *, last_apart: bool = False) -> tuple[ButtonRow, ...]:
    """Rows that keep each group together, and hold no id twice."""
    packed: list[ButtonRow] = []
    for at, fresh in enumerate(groups := list(_without_repeats(groups)), 1):
        apart = last_apart and at == len(groups)
        if packed and not apart and len(packed[-1]) + len(fresh) <= PER_ROW:
            packed[-1] += fresh
        elif fresh:
            # Rows of equal length, since a phone wraps each by itself.
            size = ceil(len(fresh) / ceil(len(fresh) / PER_ROW))
            packed += (fresh[at : at + size] for at in range(0, len(fresh), size))
    return tuple(packed[:ROWS])


def pager(tap_for: Callable[[int], Tap], *, page: int, pages: int) -> tuple[ButtonRow, ...]:
    """Buttons to the pages on either side. Pages count from 0."""
    labels = {page - 1: "◀ Show page {} of {}", page + 1: "Show page {} of {} ▶"}
    row = tuple(
        button(label.format(other + 1, pages), tap_for(other))
        for other, label in labels.items()
        if 0 <= other < pages
    )
    return (row,) if row else ()


def long_list(
    label: str, choices: Iterable[Choice], tap_for: Callable[[int], Tap], page: int
) -> tuple[tuple[Menu, ...], tuple[ButtonRow, ...]]:
    """Menus of one page of these, in the order of the alphabet, and buttons to the other pages."""
    ordered = sorted(choices, key=lambda each: each.label.casefold())
    parts = [ordered[at : at + MENU_CHOICES] for at in range(0, len(ordered), MENU_CHOICES)]
    pages = [parts[at : at + ROWS - 2] for at in range(0, len(parts), ROWS - 2)]
    menus = (
        tap_menu(f"{part[0].label} – {part[-1].label}" if len(parts) > 1 else label, part)
        for part in chain(*pages[page : page + 1])
    )
    return tuple(chain(*menus)), pager(tap_for, page=page, pages=len(pages))
