"""Shares out Discord's allowance of requests, the most urgent first."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable, Hashable
from functools import partial

from bot.messages.message import Urgency

log = logging.getLogger(__name__)

# Discord allows 50 a second. The rest is for requests that bunch up on the way.
REQUESTS_A_SECOND = 45

Job = Callable[[], Awaitable[None]]


class Pacer:
    """Starts a job for each request of the allowance. Jobs with one key never overlap."""

    def __init__(self, per_second: int) -> None:
        self._per_second = per_second
        self._refunds: deque[float] = deque()  # When each recent request stops counting.
        self._alarm: asyncio.TimerHandle | None = None
        self._waiting: dict[Urgency, dict[Hashable, Job]] = {urgency: {} for urgency in Urgency}
        self._running: dict[Hashable, asyncio.Task[None]] = {}
        self._closed = False

    def ask(self, key: Hashable, urgency: Urgency, job: Job) -> None:
        """Queue a job. One that is queued already keeps its place, or moves up."""
        held = next((each for each, jobs in self._waiting.items() if key in jobs), None)
        if held is None or urgency < held:
            if held is not None:
                del self._waiting[held][key]
            self._waiting[urgency][key] = job
        self._start_some()

    def spend(self) -> None:
        """Count one request. A job calls this for each that it makes after its first."""
        self._refunds.append(asyncio.get_running_loop().time() + 1)

    async def drain(self) -> None:
        """Wait for the jobs that are running, and for any that start behind them."""
        while self._running:
            await asyncio.wait(list(self._running.values()))

    async def close(self) -> None:
        self._closed = True
        for task in self._running.values():
            task.cancel()
        await self.drain()

    def _refund(self, now: float) -> None:
        while self._refunds and self._refunds[0] <= now:
            self._refunds.popleft()

    def _ring(self, due: float) -> None:
        self._alarm = None
        self._refund(due)
        self._start_some()

    def _start_some(self) -> None:
        loop = asyncio.get_running_loop()
        self._refund(loop.time())
        for jobs in self._waiting.values():
            while not self._closed:
                key = next((each for each in jobs if each not in self._running), None)
                if key is None:
                    break
                if len(self._refunds) >= self._per_second:
                    due = self._refunds[0]
                    self._alarm = self._alarm or loop.call_later(due - loop.time(), self._ring, due)
                    return
                self.spend()
                self._running[key] = task = asyncio.create_task(self._run(jobs.pop(key)))
                task.add_done_callback(partial(self._finished, key))

    async def _run(self, job: Job) -> None:
        try:
            await job()
        except Exception:
            log.exception("A delivery failed")

    def _finished(self, key: Hashable, _: asyncio.Task[None]) -> None:
        del self._running[key]
        self._start_some()
