"""What the scheduler asks each time round, and the clearing out of old data."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from bot.service.posting import park, shelve_board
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


def purge(work: Work, shards: Shards) -> int:
    """Delete one batch of what has been kept long enough, and return its size."""
    cutoff = work.now - work.settings.keep_days * _DAY
    receipts.purge(work.db, work.now)
    # A server of another shard may have invited the bot back, unknown to this one.
    left = servers.purge(work.db, cutoff, shards, 1)
    return left + encounters.purge(work.db, cutoff, _PURGED_AT_ONCE)


def left_server(work: Work, server: int) -> None:
    """Its fights stand still, in case the bot is invited back before they are purged."""
    servers.set_left(work.db, server, work.now)
    for row in encounters.of_server(work.db, server):
        park(work, row.channel)
        shelve_board(work, row.id)


def in_server(work: Work, server: int, channels: Collection[int]) -> None:
    """The bot is in a server, for the first time or after a gap. What was stuck may go now."""
    servers.set_left(work.db, server, None)
    outbox.unpark(work.db, server, work.now)
    check_channels(work, server, channels)


def check_channels(work: Work, server: int, channels: Collection[int]) -> None:
    """A channel that is not listed is deleted, or an archived thread. Its board finds out which."""
    for channel, encounter in encounters.live_channels(work.db, server).items():
        if channel not in channels:
            boards.mark_stale(work.db, encounter, work.now)


def roll_call(work: Work, shards: Shards, present: Mapping[int, Collection[int]]) -> None:
    """Catch up on what happened while the bot was offline. `present` has each server's channels."""
    for server, was_present in servers.presence(work.db, shards).items():
        if server in present:
            in_server(work, server, present[server])
        elif was_present:
            left_server(work, server)
