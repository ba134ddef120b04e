"""What a use case is given, and what it gives back."""

from collections.abc import Generator, Iterable
from dataclasses import dataclass, replace

from sqlite_utils import Database

from bot.host.settings import Settings
from bot.messages.parts.buttons import button
from bot.messages.parts.message import Form, Message
from bot.messages.parts.tap import Tap
from rules.amounts.dice import Dice
from rules.audience import PUBLIC, Audience
from rules.model.rulebook import Rulebook
from rules.refusal import Refusal


@dataclass(frozen=True)
class Caller:
    """Who used a command or a button, and where."""

    interaction: int
    server: int
    channel: int
    member: int
    manages_server: bool = False
    roles: frozenset[int] = frozenset()
    bot_can_post: bool = True
    bot_lacks: tuple[str, ...] = ()  # The names of the permissions that it is missing here.
    encounter: int | None = None  # The one that the clicked button belongs to.
    names: tuple[str, ...] = ()  # The command's `target` and `by`, as they were typed.
    message: int | None = None  # The one that the clicked button is on.
    in_private: bool = False  # The clicked button is on a message that only the member sees.
    card: str = ""  # That of the clicked button's message, which may quote a form.


@dataclass
class Transaction:
    """What a use case or a job needs, for the length of one database transaction."""

    db: Database
    book: Rulebook
    dice: Dice
    settings: Settings
    now: float


@dataclass
class Request(Transaction):
    """A transaction for a member. A refusal is worded for `audience`."""

    caller: Caller
    audience: Audience = PUBLIC


@dataclass(frozen=True)
class Reply:
    """The answer to a member."""

    message: Message | Form
    private: bool = True
    in_place: bool = False  # It replaces its button's message, if only the caller sees that.
    below_posts: bool = False  # In place or not, it comes after the posts that it causes.
    echo: bool = False  # It only repeats what the channel is told, so a click can do without it.
    erased: bool = False  # It says that something is erased, so the disk is wiped first.
    followups: tuple[Message, ...] = ()  # Only the caller sees these.

    def followed_by(self, message: Message) -> "Reply":
        return replace(self, followups=(*self.followups, message))


class RefusalWithReply(Refusal):
    """A refusal whose answer is more than a text."""

    def __init__(self, reply: Reply) -> None:
        super().__init__("Refused.")
        self.reply = reply


# From a use case that may take long. At each `yield` it commits, and other work gets a turn.
SlowReply = Generator[None, None, Reply]


def private(text: str, *, in_place: bool = False) -> Reply:
    return Reply(Message(text=text), in_place=in_place)


UNCHANGED = private("That is as it was, so nothing changed.")


def public(text: str) -> Reply:
    return Reply(Message(text=text), private=False)


def in_parts(messages: Iterable[Message]) -> Reply:
    """A private reply that may take several messages."""
    first, *more = messages
    return Reply(first, followups=tuple(more))


def confirmation(question: str, label: str, tap: Tap) -> Reply:
    """A question with one button, which agrees to a loss."""
    return Reply(Message(text=question, rows=((button(label, tap, "danger"),),)))
