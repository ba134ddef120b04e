"""An estimate of a message's height on a phone, and cutting a card to one screen.

The figures are in px, at a width of 390. The browser tests hold them to what is really drawn.
"""

import re
from bisect import bisect
from dataclasses import replace
from math import ceil

from bot.messages.parts.message import ButtonRow, Message
from bot.messages.parts.text import plain

SCREEN = 560  # How much of the channel shows.

_HEADING = 78  # That of a private reply to a command, which is the tallest.
_CARD_MARGINS = 32
_CONTROL = 42  # A menu, or a line of buttons.
_WIDTH = 308
_BUTTON_MARGINS, _BUTTON_LETTER = 32, 8
# The height of a line, and about how many letters it holds.
_TEXT, _CARD, _SMALL = (22, 33), (19, 36), (18, 44)
_MENTION = re.compile(r"<[@#t/][^>\n]*>")


def fits_screen(message: Message, *, more_menus: int = 0) -> bool:
    return height(message) + more_menus * _CONTROL <= SCREEN


def height(message: Message) -> int:
    controls = sum(map(_lines_of, message.rows)) + len(message.menus)
    card = _CARD_MARGINS + _text_height(message.card, _CARD) if message.card else 0
    return _HEADING + _text_height(message.text, _TEXT) + card + controls * _CONTROL


def first_screen(message: Message, ending: str = "") -> Message:
    """The message if it fits. Otherwise its card keeps the first lines that do, and `ending`."""
    if fits_screen(message):
        return message
    lines = message.card.split("\n")

    def cut(kept: int) -> Message:
        return replace(message, card="\n".join(lines[:kept]).rstrip() + ending)

    return cut(max(bisect(range(1, len(lines)), SCREEN, key=lambda kept: height(cut(kept))), 1))


def _text_height(markdown: str, usual: tuple[int, int]) -> int:
    total = 0
    for line in markdown.split("\n") if markdown else ():
        tall, letters = _SMALL if line.startswith("-# ") else usual
        total += tall * ceil((len(plain(_MENTION.sub("@somebody", line))) or 1) / letters)
    return total


def _lines_of(row: ButtonRow) -> int:
    lines, used = 1, 0
    for each in row:
        wide = _BUTTON_MARGINS + _BUTTON_LETTER * len(each.label)
        lines, used = (lines + 1, wide) if used and used + wide > _WIDTH else (lines, used + wide)
    return lines
