"""A message as plain data, so that it can wait in the outbox."""

from enum import IntEnum
from typing import Literal

from pydantic import Field

from rules.record import record

CONTENT_LIMIT = 2000
EMBED_LIMIT = 4096
MENU_CHOICES = 25

Style = Literal["primary", "secondary", "success", "danger"]
# In this order, buttons give way to a menu when a message has too many. `menu` always does.
Priority = Literal["menu", "spare", "low", "usual", "always"]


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
    style: Style = "secondary"
    priority: Priority = "usual"


ButtonRow = tuple[Button, ...]


@record
class Choice:
    """One thing that a menu offers."""

    value: str
    label: str
    description: str = ""


@record
class Menu:
    """A list to pick from. `most` is how many choices can be picked at once."""

    id: str
    label: str
    choices: tuple[Choice, ...]
    most: int = 1
    required: bool = True  # In a form.
    above: bool = False  # In a message, it comes before the buttons.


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
    revivals: tuple[float, ...] = ()


@record
class Chart:
    """What to draw. The drawing is slow, so it is left until the message is sent."""

    first_round: int
    last_round: int
    traces: tuple[Trace, ...]
    left_out: int


@record
class TextBox:
    """A field of a form."""

    id: str
    label: str
    example: str
    longest: int
    required: bool = True
    note: str = ""  # Shown under the label.
    one_line: bool = False  # However long its text may be.


@record
class Checkbox:
    """A field of a form. If it is ticked, it has a value."""

    id: str
    label: str


FormValues = dict[str, tuple[str, ...]]  # By a field's id: its text, or what is picked.


@record
class Upload:
    """A field of a form, for one file that may be left out."""

    id: str
    label: str


@record
class Form:
    """A modal, which opens with `values` filled in."""

    title: str
    id: str
    fields: tuple[Menu | TextBox | Checkbox | Upload, ...]
    values: FormValues = Field(default_factory=dict)


@record
class Message:
    """`card` is the text of an embed. Only the members in `pings` are notified."""

    text: str = ""
    card: str = ""
    rows: tuple[ButtonRow, ...] = ()
    pings: tuple[int, ...] = ()
    file: File | None = None
    chart: Chart | None = None
    menus: tuple[Menu, ...] = ()  # Each has a row of its own.
    direct: bool = False  # Its "channel" in the outbox is a member, who gets a direct message.
    key: int | None = None  # A post replaces the encounter's earlier one that had the same key.
