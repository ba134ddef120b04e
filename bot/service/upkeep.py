"""What the scheduler asks each time round, and the clearing out of old data."""

from collections.abc import Collection
from dataclasses import dataclass

from bot.service.posting import park
from bot.service.work import Work
from bot.shards import Shards
from bot.storage import boards, encounters, outbox, receipts, servers
from bot.storage.outbox import Backlog

_DAY = 24 * 3600
_PURGED_AT_ONCE = 20  # Commands wait while a batch is deleted.


@dataclass(frozen=True)
class Due:
    """What has come due. Timers and boards go by their encounters' ids."""

    timers: list[int]
    posts: list[Backlog]
    boards: list[int]


def whats_due(work: Work, shards: Shards) -> Due:
    db, now = work.db, work.now
    return Due(
        encounters.due(db, now, shards), outbox.due(db, now, shards), boards.due(db, now, shards)
    )


def purge(work: Work) -> int:
    """Delete one batch of what has been kept long enough, and return its size."""
    cutoff = work.now - work.settings.keep_days * _DAY
    receipts.purge(work.db, work.now)
    return encounters.purge(work.db, cutoff, _PURGED_AT_ONCE) + servers.purge(work.db, cutoff, 1)


def left_server(work: Work, server: int) -> None:
    """Its fights stand still, in case the bot is invited back before they are purged."""
    servers.set_left(work.db, server, work.now)
    for row in encounters.of_server(work.db, server):
        park(work, row.channel)
        boards.retry(work.db, row.id, None)


def joined_server(work: Work, server: int) -> None:
    servers.set_left(work.db, server, None)


def roll_call(work: Work, shards: Shards, present: Collection[int]) -> None:
    """Catch up on the servers that removed the bot, or added it again, while it was offline."""
    for server, was_present in servers.presence(work.db, shards).items():
        if was_present != (server in present):
            (left_server if was_present else joined_server)(work, server)
