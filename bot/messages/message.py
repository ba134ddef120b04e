"""A message as plain data, so that it can wait in the outbox."""

from enum import IntEnum
from typing import Literal

from rules.model.record import record

CONTENT_LIMIT = 2000
EMBED_LIMIT = 4096


class Urgency(IntEnum):
    """What goes first when Discord's allowance of requests runs short."""

    DEATH = 0
    NEWS = 1
    COUNTDOWN = 2
    BOARD = 3


@record
class Button:
    """All that a click needs is in the id, so a button outlives any restart."""

    label: str
    id: str
    style: Literal["primary", "secondary", "success", "danger"] = "secondary"


Row = tuple[Button, ...]


@record
class File:
    """A text file to attach."""

    name: str
    text: str


@record
class Trace:
    """One creature's strip of the chart. Time is in rounds, and health is from 0 to 1."""

    name: str
    exact: bool
    points: tuple[tuple[float, float], ...]
    falls: tuple[float, ...]
    deaths: tuple[float, ...]


@record
class Chart:
    """What to draw. The drawing is slow, so it is left until the message is sent."""

    first_round: int
    last_round: int
    traces: tuple[Trace, ...]
    left_out: int


@record
class Form:
    """Asks for targets and an amount. With no `choices` (id and name), targets are typed."""

    title: str
    id: str
    choices: tuple[tuple[int, str], ...]
    example: str


@record
class Message:
    """`card` is the text of an embed. Only the members in `pings` are notified."""

    text: str = ""
    card: str = ""
    rows: tuple[Row, ...] = ()
    pings: tuple[int, ...] = ()
    file: File | None = None
    chart: Chart | None = None
