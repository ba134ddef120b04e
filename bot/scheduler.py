"""Acts on the stored deadlines of timers, waiting posts, stale boards and old data."""

import asyncio
import logging
import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import copy_context
from functools import partial

from discord.ext import commands

from bot.delivery.client import Client
from bot.host.clock import Alarm, ClockWatch
from bot.host.settings import Shards
from bot.service.jobs import maintenance, ticks
from bot.service.runner import Unavailable

log = logging.getLogger(__name__)

_HEARTBEAT = 5  # The least time between two. A pass that is later than this was an outage.
_TIDY_AFTER = 60
_PURGE_EVERY = 3600
_WAIT_FOR_A_TICK = 0.05


class Scheduler(commands.Cog):
    """Looks after the servers of this process's shards, while those are connected.

    It sleeps until the next deadline. Any write may bring that forward, so a pass follows it.
    With no deadline, it wakes once an hour to purge old data. While a timer runs, it also wakes
    after a tenth of the time that is left, to record that the bot is up.
    A board that is due is handed to `Boards`, which asks for a pass only if more is to be done.
    """

    def __init__(self, bot: Client, alarm: type[Alarm] = Alarm) -> None:
        self._bot, self._service = bot, bot.service
        self._tick_seconds = self._service.settings.tick_seconds
        self._ready: set[int] = set()
        self._seen: dict[int, float] = {}  # When each shard was last looked after.
        self._expected: dict[int, float] = {}  # When it is next to be.
        self._clock_watch = ClockWatch(self._service.clock)
        self._next_beat = self._next_tidy = self._next_purge = time.monotonic()
        self._purging = False
        self._ticking: dict[int, asyncio.Task[None]] = {}  # By server.
        self._one_tick_at_a_time = asyncio.Lock()
        self._alarm = alarm(self._begin_pass)
        self._pass: asyncio.Task[None] | None = None
        self._last_pass_failed = False
        self._loaded = False

    async def cog_load(self) -> None:
        self._loaded = True
        # In this context, and not the writer's, which may not have SimCord's clock.
        self._service.worker.after_write = partial(copy_context().run, self._after_write)

    async def cog_unload(self) -> None:
        self._loaded = False
        self._alarm.cancel()
        for task in filter(None, (self._pass, *self._ticking.values())):
            task.cancel()

    async def find_trouble(self) -> str | None:
        """What keeps it from looking after every one of its servers, if anything does."""
        shards = self._bot.shard_ids or range(self._bot.shard_count or 1)
        if offline := sorted(set(shards) - self._online):
            return f"Shard {offline[0]} is not connected to Discord."
        if self._last_pass_failed:
            return "The scheduler's last pass failed. The log says why."
        if not (self._is_in_a_pass or -_HEARTBEAT < self._alarm.seconds_left < math.inf):
            return "The scheduler has stopped."
        try:  # A pass waits only for the database, so one that hangs makes this hang too.
            await self._service.read(None, lambda _: None)
        except Unavailable as trouble:
            return str(trouble)
        return None

    @property
    def _online(self) -> set[int]:
        return self._ready.difference(self._service.cut_off.ids)

    @property
    def _is_in_a_pass(self) -> bool:
        return self._pass is not None and not self._pass.done()

    @commands.Cog.listener("on_shard_ready")
    async def _became_ready(self, shard: int) -> None:
        # Now its servers are known. This comes even if the connection has gone meanwhile.
        self._ready.add(shard)
        self._wake()

    @commands.Cog.listener("on_shard_connect")
    @commands.Cog.listener("on_shard_resumed")
    async def _came_online(self, shard: int) -> None:
        self._note_cut_off(set(self._service.cut_off.ids) - {shard})

    @commands.Cog.listener("on_shard_disconnect")
    async def _went_offline(self, shard: int) -> None:
        # Its players cannot reach the bot, so their clocks must not run.
        self._note_cut_off({*self._service.cut_off.ids, shard})

    def _note_cut_off(self, shards: set[int]) -> None:
        self._service.cut_off = Shards(self._bot.shard_count or 1, tuple(shards))
        self._wake()

    def _after_write(self) -> None:
        if asyncio.current_task() is not self._pass:
            self._next_tidy = min(self._next_tidy, time.monotonic() + _TIDY_AFTER)
            self._wake()

    def _wake(self) -> None:
        if self._loaded and self._alarm.ring_within(self._tick_seconds):
            soon = self._service.clock() + self._tick_seconds
            self._expected = {shard: min(at, soon) for shard, at in self._expected.items()}

    def _begin_pass(self) -> None:
        if self._is_in_a_pass:
            self._wake()
        else:
            self._pass = asyncio.create_task(self._pass_and_sleep())

    async def _pass_and_sleep(self) -> None:
        if online := tuple(self._online):
            wait = None
            with _failures_logged():
                wait = await self.run_pass(Shards(self._bot.shard_count or 1, online))
            self._last_pass_failed = wait is None
            self._alarm.ring_within(max(wait or 0, self._tick_seconds))

    async def run_pass(self, shards: Shards) -> float:
        """Start whatever is due. Returns the seconds for which no further pass is needed."""
        service = self._service
        await self._notice_outages(shards)
        due = await service.read(None, maintenance.due_work, shards)
        found = sum(map(len, due.timers.values())), len(due.posts), len(due.boards)
        log.debug("Due: %d timers, %d channels' posts and %d boards", *found)
        for backlog in due.posts:
            self._bot.outbox_sender.wake(backlog)
        for encounter, server in due.boards.items():
            self._bot.boards.wake(server, encounter)
        for server, encounters in due.timers.items():
            # The pass does not wait for these, or a busy server would delay every other's timers.
            if server not in self._ticking:
                self._ticking[server] = asyncio.create_task(self._tick_all(server, encounters))

        if due.timer_runs and time.monotonic() >= self._next_beat:
            await service.write(None, ticks.record_heartbeat, shards)
            self._next_beat = time.monotonic() + _HEARTBEAT
        # Another process may store a deadline for one of our servers, and cannot tell us.
        alone = len(service.settings.shards.ids) == service.settings.shards.count
        wait = due.quiet_for if alone and not self._clock_watch.is_unsettled else 0
        self._seen |= dict.fromkeys(shards.ids, now := service.clock())
        next_pass = max(min(wait, self._alarm.seconds_left), self._tick_seconds)
        self._expected |= dict.fromkeys(shards.ids, now + next_pass)

        if time.monotonic() >= self._next_purge:
            await self._purge(shards)
        elif time.monotonic() >= self._next_tidy:
            await self._tidy()
        return min(wait, min(self._next_purge, self._next_tidy) - time.monotonic())

    async def _notice_outages(self, shards: Shards) -> None:
        service = self._service
        if self._clock_watch.was_set_back():
            await service.write(None, maintenance.after_clock_set_back, service.settings.shards)
            self._clock_watch.handled()
        now = service.clock()
        for shard in shards.ids:
            # A start, a lost connection and a sleeping laptop all show as a late pass.
            if now - self._expected.get(shard, -math.inf) > _HEARTBEAT:
                one = Shards(shards.count, (shard,))
                await service.write(None, ticks.after_downtime, one, self._seen.get(shard))
                self._seen[shard] = self._expected[shard] = now

    async def _tick_all(self, server: int, encounters: list[int]) -> None:
        """Ticks go one by one, so that commands get in between. A slow one is not waited for."""
        try:
            for encounter in encounters:
                async with self._one_tick_at_a_time:
                    if self._service.cut_off.serve(server):
                        return
                    tick = asyncio.create_task(self._tick(server, encounter))
                    await asyncio.wait([tick], timeout=_WAIT_FOR_A_TICK)
                await tick
        finally:
            del self._ticking[server]

    async def _tick(self, server: int, encounter: int) -> None:
        with _failures_logged():
            try:
                if backlog := await self._service.write(server, ticks.tick, encounter):
                    self._bot.outbox_sender.wake(backlog)
            except Unavailable:
                raise
            except Exception:
                log.exception("The timer of encounter %s failed", encounter)
                await self._service.write(server, ticks.pause_after_failure, encounter)

    async def _purge(self, shards: Shards) -> None:
        """One batch each pass, for as long as there is any."""
        present = {guild.id for guild in self._bot.guilds}
        if await self._service.write(None, maintenance.purge, shards, present):
            self._purging = True
            return
        await self._service.scrub(None, after_erasing=self._purging)
        self._next_purge, self._purging = time.monotonic() + _PURGE_EVERY, False
        self._next_tidy = time.monotonic()

    async def _tidy(self) -> None:
        """Give back one slice of free room each pass, and then retry a scrub that failed."""
        if not await self._service.shrink():
            self._next_tidy = math.inf
            await self._service.scrub(None, after_erasing=False)
            if self._service.unscrubbed:
                self._next_tidy = time.monotonic() + _TIDY_AFTER


@contextmanager
def _failures_logged() -> Iterator[None]:
    """What failed is still due, so a later pass comes back to it."""
    try:
        yield
    except Unavailable:
        log.warning("The scheduler waits for the database")
    except Exception:
        log.exception("A pass of the scheduler failed")
