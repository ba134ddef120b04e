"""Shares out Discord's allowance of requests, the most urgent first."""

import asyncio
import logging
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
        self._allowance = per_second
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
        self._allowance -= 1
        asyncio.get_running_loop().call_later(1, self._refund)

    async def drain(self) -> None:
        """Wait for the jobs that are running, and for any that start behind them."""
        while self._running:
            await asyncio.wait(list(self._running.values()))

    async def close(self) -> None:
        self._closed = True
        for task in self._running.values():
            task.cancel()
        await self.drain()

    def _refund(self) -> None:
        self._allowance += 1
        self._start_some()

    def _start_some(self) -> None:
        for jobs in self._waiting.values():
            while self._allowance > 0 and not self._closed:
                key = next((each for each in jobs if each not in self._running), None)
                if key is None:
                    break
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
