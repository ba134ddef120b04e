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

# Each failure doubles the wait, so the last try comes about four minutes after the first.
MOST_ATTEMPTS = 9

_UNPOSTED = Message(text="⚠️ I could not post an announcement here. `/log` has what happened.")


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
    queued_at: float


@dataclass(frozen=True)
class Board:
    """A board as it should now read, and the message that holds it, if any does."""

    encounter: int
    channel: int
    message_id: int | None
    nonce: str
    tried: bool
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
        if row.attempts >= MOST_ATTEMPTS:  # None of them even got as far as being recorded.
            park(work, channel)
            return None
        try:
            message = outbox.CODEC.load(row.message)
        except Unreadable:
            outbox.substitute(work.db, row.id, _UNPOSTED)
            continue
        outbox.take(work.db, row.id, work.now)
        encounter = encounters.get(work.db, row.encounter)
        assert encounter is not None
        last_post = encounter.last_post or encounter.id
        where = row.id, row.encounter, channel
        return Post(*where, row.nonce, message, row.attempts, last_post, row.queued_at)
    return None


def finish_post(work: Work, post: Post, message_id: int | None) -> Backlog | None:
    """The post is in the channel or, with no id, never can be. Returns what waits behind it."""
    outbox.delete(work.db, post.id)
    if message_id:
        encounters.record_post(work.db, post.encounter, message_id)
    return outbox.backlog(work.db, post.channel)


def reject_post(work: Work, post: Post) -> Backlog | None:
    """The post can never be sent as it is. It goes without its chart, or a notice goes for it."""
    if post.message == _UNPOSTED:
        return finish_post(work, post, None)
    plainer = replace(post.message, chart=None) if post.message.chart else _UNPOSTED
    outbox.substitute(work.db, post.id, plainer)
    return outbox.backlog(work.db, post.channel)


def retry_post(work: Work, post: Post, at_least: float) -> None:
    if post.tried + 1 < MOST_ATTEMPTS:
        outbox.reschedule(work.db, post.channel, work.now + max(2**post.tried, at_least))
    else:
        park(work, post.channel)


def park(work: Work, channel: int) -> None:
    """The channel cannot be reached. Its posts wait for somebody to use the bot there."""
    if row := encounters.live_in(work.db, channel):
        timers.hold(work, row.id, notices.UNHEARD)
    outbox.park(work.db, channel)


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
    where = row.id, row.channel, state.message
    return Board(*where, state.nonce, state.tried, state.revision, message, ended)


def board_in_flight(work: Work, encounter: int) -> None:
    boards.mark_tried(work.db, encounter)


def finish_board(work: Work, shown: Board, message_id: int | None) -> None:
    if message_id != shown.message_id:
        boards.set_message(work.db, shown.encounter, message_id)
    boards.mark_current(work.db, shown.encounter, shown.revision, work.now)


def retry_board(work: Work, encounter: int, at_least: float) -> None:
    state = boards.get(work.db, encounter)
    if state and state.attempts + 1 < MOST_ATTEMPTS:
        boards.retry(work.db, encounter, work.now + max(2 ** (state.attempts + 1), at_least))
    else:
        shelve_board(work, encounter)


def shelve_board(work: Work, encounter: int) -> None:
    """Leave a board as it is, until the fight next changes."""
    boards.retry(work.db, encounter, None)


def board_gone(work: Work, encounter: int) -> None:
    """Somebody deleted a board. While its fight lasts, it comes back."""
    row = encounters.get(work.db, encounter)
    boards.set_message(work.db, encounter, None)
    if row and row.ended_at is None:
        boards.mark_stale(work.db, encounter, work.now)
    else:
        shelve_board(work, encounter)


def boards_among(work: Work, message_ids: set[int]) -> list[int]:
    """The encounters whose boards these messages are."""
    return [found for each in message_ids if (found := boards.shown_in(work.db, each))]


def board_channel_deleted(work: Work, encounter: int) -> None:
    if row := encounters.get(work.db, encounter):
        channel_deleted(work, row.channel)
        shelve_board(work, encounter)


def channel_deleted(work: Work, channel: int) -> None:
    """End its encounter, so that the characters in it go free."""
    if row := encounters.live_in(work.db, channel):
        close(Table(work, row))
    if row := encounters.last_ended_in(work.db, channel):
        shelve_board(work, row.id)
    outbox.clear(work.db, channel)
