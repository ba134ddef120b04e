"""A line of narration, and the joining of lines into a message."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from bot.messages.buttons import ROWS, pack
from bot.messages.message import Message, Row, Urgency
from bot.messages.text import in_runs, listing, mention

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
    buttons: tuple[Row, ...] = ()
    urgency: Urgency | None = None  # Set on an announcement, which must reach the channel.

    def __str__(self) -> str:
        text = self.plural if self.plural and len(self.subjects) > 1 else self.text
        # An announcement spells out whom it is about, as long as that can be read.
        in_full = self.urgency is not None and len(self.subjects) <= _MOST_SPELLED_OUT
        subjects = listing(self.subjects if in_full else in_runs(self.subjects))
        return " ".join(filter(None, (self.icon, subjects, text)))


def merged(lines: Iterable[Line]) -> list[Line]:
    """The lines, with neighbours that say the same of different creatures made one."""
    result: list[Line] = []
    for line in lines:
        last = result[-1] if result else None
        if last and line.plural and (last.plural, last.ping) == (line.plural, line.ping):
            subjects = tuple(dict.fromkeys(last.subjects + line.subjects))
            result[-1] = replace(last, subjects=subjects, buttons=last.buttons + line.buttons)
        else:
            result.append(line)
    return result


def compose(lines: Sequence[Line], prompt: Line | None = None) -> Message:
    """One message. The turn prompt goes last, and its buttons always have a row."""
    pings: dict[int, None] = {}
    texts = []
    for line in (*lines, prompt) if prompt else lines:
        head, newline, rest = str(line).partition("\n")
        if line.ping and line.ping not in pings and len(pings) < _MOST_PINGS:
            pings[line.ping] = None
            head += f" {mention(line.ping)}"
        gap = "\n" if line is prompt and len(lines) > 1 else ""
        texts.append(gap + head + newline + rest)
    last_rows = prompt.buttons if prompt else ()
    rows = pack((group for line in lines for group in line.buttons), ROWS - len(last_rows))
    return Message(text="\n".join(texts), rows=rows + last_rows, pings=tuple(pings))
