"""A line of narration, and the joining of lines into a message."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from bot.messages.parts.buttons import NOTHING_MORE, More, with_controls
from bot.messages.parts.message import CONTENT_LIMIT, ButtonRow, Message, Urgency
from bot.messages.parts.phone import fits_screen
from bot.messages.parts.size_limits import fits, split_text
from bot.messages.parts.text import in_runs, listing, mention

_MOST_PINGS = 25
_MOST_SPELLED_OUT = 6


@dataclass(frozen=True)
class Line:
    """An icon and a sentence. Lines with the same `plural` are said once, of all their subjects."""

    icon: str
    text: str
    subjects: tuple[str, ...] = ()
    plural: str | None = None
    ping: int | None = None
    buttons: tuple[ButtonRow, ...] = ()
    urgency: Urgency | None = None  # Set on an announcement, which must reach the channel.
    more_pings: tuple[int, ...] = ()
    more: More = NOTHING_MORE  # Of a prompt.

    def __str__(self) -> str:
        if len(self.subjects) < 2:
            return " ".join(filter(None, (self.icon, *self.subjects, self.text)))
        # An announcement spells out whom it is about, as long as that can be read.
        in_full = self.urgency is not None and len(self.subjects) <= _MOST_SPELLED_OUT
        subjects = listing(self.subjects if in_full else in_runs(self.subjects))
        return " ".join(filter(None, (self.icon, subjects, self.plural or self.text)))


def merged(lines: Iterable[Line]) -> list[Line]:
    """The lines, with neighbours that say the same of different creatures made one."""
    result: list[Line] = []
    for (plural, _), run in groupby(lines, lambda line: (line.plural, line.ping)):
        alike = list(run)
        if plural and len(alike) > 1:
            subjects = tuple(dict.fromkeys(name for line in alike for name in line.subjects))
            buttons = tuple(row for line in alike for row in line.buttons)
            alike = [replace(alike[0], subjects=subjects, buttons=buttons)]
        result += alike
    return result


def compose(lines: Sequence[Line], prompt: Line | None = None) -> Message:
    """One message. The turn prompt goes last."""
    pings: dict[int, None] = {}
    texts: list[str] = []
    for line in (*lines, prompt) if prompt else lines:
        head, newline, rest = str(line).partition("\n")
        for member in (line.ping, *line.more_pings):
            if member and member not in pings and len(pings) < _MOST_PINGS:
                pings[member] = None
                head += "" if mention(member) in head else f" {mention(member)}"
        after_quote = bool(texts) and "\n> " in texts[-1]
        gap = "\n" if line is prompt and (len(lines) > 1 or after_quote) else ""
        texts.append(gap + head + newline + rest)
    message = Message(text="\n".join(texts), pings=tuple(pings))
    groups = [group for line in (*lines, prompt) if line for group in line.buttons]
    more = prompt.more if prompt else NOTHING_MORE
    return with_controls(message, groups, more, spare_menu=False) if groups else message


def compose_all(lines: Sequence[Line], prompt: Line | None = None) -> list[Message]:
    """One message if it fits a phone. Otherwise the prompt has its own.

    Falls and deaths are never cut: they follow the other lines, in as many messages as they need.
    """
    whole = compose(lines, prompt)
    is_short = fits(whole.text, CONTENT_LIMIT)
    if lines and prompt and not (is_short and fits_screen(whole)):
        return [*compose_all(lines), compose([], prompt)]
    essential = [line for line in lines if line.urgency is Urgency.DEATH]
    if is_short or not essential:
        return [whole]
    rest = compose([line for line in lines if line.urgency is not Urgency.DEATH])
    ending = compose(essential)
    parts = [
        Message(text=text, pings=tuple(each for each in ending.pings if mention(each) in text))
        for text in split_text(ending.text, CONTENT_LIMIT)
    ]
    parts[-1] = replace(parts[-1], rows=whole.rows, menus=whole.menus)
    return [replace(rest, rows=(), menus=()), *parts] if rest.text else parts
