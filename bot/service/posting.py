"""The outbox and the boards, as delivery works through them."""

from dataclasses import dataclass, replace

from bot.messages import notices
from bot.messages.board import board
from bot.messages.message import Message
from bot.messages.text import mention
from bot.service import timers
from bot.service.lifecycle import close
from bot.service.table import Table
from bot.service.work import Caller, Work
from bot.storage import boards, encounters, outbox
from bot.storage.codec import Unreadable
from bot.storage.outbox import Backlog
from rules.audience import PUBLIC

# Each failure doubles the wait, so the last try comes about eight minutes after the first.
MOST_ATTEMPTS = 9


@dataclass(frozen=True)
class Post:
    """A message to send. If it was `tried` before, it may be in the channel, after `last_post`."""

    id: int
    encounter: int
    channel: int
    nonce: str
    message: Message
    tried: int
    last_post: int


@dataclass(frozen=True)
class Board:
    """A board as it should now read, and the message that holds it, if any does."""

    encounter: int
    channel: int
    message_id: int | None
    nonce: str
    revision: int
    message: Message
    ended: bool


def take_post(work: Work, channel: int, released: int) -> Post | None:
    """A channel's next post, marked as in flight. Those up to `released` need not wait."""
    while row := outbox.first(work.db, channel):
        failing = row.attempts and row.due is not None
        is_due = row.due is not None and row.due <= work.now
        if not is_due and (failing or row.id > released):
            return None
        try:
            message = outbox.CODEC.load(row.message)
        except Unreadable:
            outbox.delete(work.db, row.id)
            continue
        outbox.take(work.db, row.id, work.now)
        encounter = encounters.get(work.db, row.encounter)
        assert encounter is not None
        last_post = encounter.last_post or encounter.id
        return Post(row.id, row.encounter, channel, row.nonce, message, row.attempts, last_post)
    return None


def finish_post(work: Work, post: Post, message_id: int | None) -> Backlog | None:
    """The post is in the channel or, with no id, never can be. Returns what waits behind it."""
    outbox.delete(work.db, post.id)
    if message_id:
        encounters.record_post(work.db, post.encounter, message_id)
    return outbox.backlog(work.db, post.channel)


def retry_post(work: Work, post: Post) -> None:
    if post.tried + 1 < MOST_ATTEMPTS:
        outbox.reschedule(work.db, post.channel, work.now + 2**post.tried)
    else:
        park(work, post.channel)


def park(work: Work, channel: int) -> None:
    """The channel cannot be reached. Its posts wait for somebody to use the bot there."""
    if row := encounters.live_in(work.db, channel):
        timers.hold(work, row.id, notices.UNHEARD)
    outbox.reschedule(work.db, channel, None)


def post_instead(work: Work, caller: Caller, message: Message) -> None:
    """A public reply did not arrive, so the channel hears it as a post."""
    if row := encounters.live_in(work.db, caller.channel):
        byline = f"-# For {mention(caller.member)}, whose reply did not get through:"
        Table(work, row).post(replace(message, text=f"{byline}\n{message.text}"))


def due_board(work: Work, encounter: int) -> Board | None:
    row, state = encounters.get(work.db, encounter), boards.get(work.db, encounter)
    if row is None or state is None or state.due is None or state.due > work.now:
        return None
    ended = row.ended_at is not None
    try:
        message = board(Table(work, row).voice(PUBLIC), row.name, row.timer, ended=ended)
    except Unreadable as damage:
        message = Message(card=str(damage))
    return Board(row.id, row.channel, state.message, state.nonce, state.revision, message, ended)


def finish_board(work: Work, shown: Board, message_id: int | None) -> None:
    if message_id != shown.message_id:
        boards.set_message(work.db, shown.encounter, message_id)
    boards.mark_current(work.db, shown.encounter, shown.revision, work.now)


def retry_board(work: Work, encounter: int, *, hopeless: bool) -> None:
    """Try again later or, if that cannot help, when the fight next changes."""
    if state := boards.get(work.db, encounter):
        give_up = hopeless or state.attempts + 1 >= MOST_ATTEMPTS
        boards.retry(work.db, encounter, None if give_up else work.now + 2 ** (state.attempts + 1))


def board_gone(work: Work, encounter: int) -> None:
    """Somebody deleted a board. While its fight lasts, it comes back."""
    row = encounters.get(work.db, encounter)
    boards.set_message(work.db, encounter, None)
    boards.retry(work.db, encounter, work.now if row and row.ended_at is None else None)


def messages_deleted(work: Work, message_ids: set[int]) -> None:
    for message_id in message_ids:
        if encounter := boards.shown_in(work.db, message_id):
            board_gone(work, encounter)


def channel_deleted(work: Work, channel: int) -> None:
    """End its encounter, so that the characters in it go free."""
    if row := encounters.live_in(work.db, channel):
        close(Table(work, row))
    if row := encounters.last_ended_in(work.db, channel):
        boards.retry(work.db, row.id, None)
    outbox.clear(work.db, channel)
