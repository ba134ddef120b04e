"""SQLite on one thread of its own, so that a slow disk never stalls the event loop."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Any, Literal, TypeVar

from sqlite_utils import Database

from bot.storage.fair_queue import FairQueue
from bot.storage.file import open_database
from rules.refusal import Refusal

T = TypeVar("T")
Mode = Literal["read", "write", "bare"]

log = logging.getLogger(__name__)

# With the wait for a lock on top, this leaves time to answer within Discord's 3 seconds.
_LONGEST_QUEUE = 1.5
_WRITES_TO_A_COMMIT = 16
_SECONDS_TO_A_COMMIT = 0.05  # A commit's first write is not answered until its last is done.
_UNCHANGED = "nothing was changed"
RESTARTING = f"I am restarting, so {_UNCHANGED}. Try again in a moment."
_BUSY = f"My database is busy, so {_UNCHANGED}. Try again in a moment."
_TROUBLES = {
    sqlite3.SQLITE_BUSY: _BUSY,
    sqlite3.SQLITE_LOCKED: _BUSY,
    sqlite3.SQLITE_FULL: f"My disk is full, so {_UNCHANGED}. Tell whoever hosts me.",
    sqlite3.SQLITE_IOERR: f"My disk is full or failing, so {_UNCHANGED}. Tell my host.",
    sqlite3.SQLITE_READONLY: f"My database is read-only, so {_UNCHANGED}. Tell my host.",
}


class Unavailable(Refusal):
    """The database cannot be used just now."""

    def part_way(self) -> "Unavailable":
        """The same trouble, for work whose earlier steps have been committed."""
        outcome = "only part of that was done, and doing it again will finish it"
        return Unavailable(self.template.replace(_UNCHANGED, outcome))


@dataclass(frozen=True)
class _QueuedJob:
    """A job in the queue. Cancelling its result withdraws it, unless it has begun."""

    job: Callable[[Database], Any]
    mode: Mode
    server: int | None
    result: Future[Any]


class Worker:
    """Runs jobs one at a time, each whole or not at all.

    A server's jobs run in the order that they came. Servers take turns by the time that their jobs
    have used, so a busy one slows only itself. Jobs of no server take turns as one more.

    Writes that are queued together share a commit, so that a backlog drains faster than it grew.
    No result is given before that commit.
    """

    def __init__(self, path: Path, stopwatch: Callable[[], float] = perf_counter) -> None:
        self._path, self._stopwatch = path, stopwatch
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="database")
        self._queue = FairQueue[_QueuedJob]()
        self._db: Database | None = None
        self.after_write: Callable[[], object] = lambda: None

    async def open(self) -> None:
        loop = asyncio.get_running_loop()
        self._db = await loop.run_in_executor(self._thread, open_database, self._path)

    async def close(self) -> None:
        """Finish the jobs in hand, and take no more."""
        db, self._db = self._db, None
        if db:
            await asyncio.get_running_loop().run_in_executor(self._thread, db.close)
        self._thread.shutdown()

    async def run(
        self,
        job: Callable[[Database], T],
        mode: Mode,
        *,
        server: int | None = None,
        urgent: bool = False,
    ) -> T:
        """A job's result. An urgent job is refused if it cannot start in time to be answered."""
        if self._db is None:
            raise Unavailable(RESTARTING)
        result = Future[T]()
        self._queue.put(server, _QueuedJob(job, mode, server, result))
        # There is a call for every job, though each serves whichever job's turn it is.
        self._thread.submit(self._serve_next, self._db)
        awaited = asyncio.wrap_future(result)
        try:
            await asyncio.wait([awaited], timeout=_LONGEST_QUEUE if urgent else None)
            if result.cancel():
                raise Unavailable(_BUSY)
            return await awaited
        finally:
            result.cancel()
            awaited.cancel()
            if mode != "read":
                self.after_write()

    def _serve_next(self, db: Database) -> None:
        if first := self._take(lambda _: True):
            self._transact(db, first)

    def _take(self, only_if: Callable[[_QueuedJob], bool]) -> _QueuedJob | None:
        while queued := self._queue.take(only_if):
            if queued.result.set_running_or_notify_cancel():
                return queued
        return None

    def _transact(self, db: Database, first: _QueuedJob) -> None:
        batch = [first]
        try:
            if first.mode != "bare":
                # A deferred transaction fails at once if another process writes after it has read.
                db.conn.execute("BEGIN IMMEDIATE" if first.mode == "write" else "BEGIN")
            with db.conn:
                commit_at = self._stopwatch() + _SECONDS_TO_A_COMMIT
                outcomes = [partial(first.result.set_result, self._run_and_charge(db, first))]
                room = _WRITES_TO_A_COMMIT if first.mode == "write" else 1
                while (
                    len(batch) < room
                    and self._stopwatch() < commit_at
                    and (queued := self._take(lambda each: each.mode == "write"))
                ):
                    batch.append(queued)
                    outcomes.append(self._run_in_savepoint(db, queued))
        except Exception as error:  # noqa: BLE001 (It is raised where the job is awaited.)
            outcomes = [partial(each.result.set_exception, _explained(error)) for each in batch]
        for give in outcomes:
            give()

    def _run_in_savepoint(self, db: Database, queued: _QueuedJob) -> partial[None]:
        """Run a job in the open transaction. Returns how to give its result, after the commit."""
        try:
            with db.atomic():
                return partial(queued.result.set_result, self._run_and_charge(db, queued))
        except Exception as error:
            if not db.conn.in_transaction:  # A full disk can take the whole transaction with it.
                raise
            return partial(queued.result.set_exception, _explained(error))

    def _run_and_charge(self, db: Database, queued: _QueuedJob) -> object:
        start = self._stopwatch()
        try:
            return queued.job(db)
        finally:
            self._queue.charge(queued.server, self._stopwatch() - start)


def _explained(error: Exception) -> Exception:
    if trouble := _TROUBLES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF):
        log.error("The database is unavailable: %s", error)
        return Unavailable(trouble)
    return error
