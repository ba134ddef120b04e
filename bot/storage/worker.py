"""SQLite on one thread of its own, so that a slow disk never stalls the event loop."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Lock
from typing import Literal, TypeVar

from sqlite_utils import Database

from bot.storage.file import open_database
from rules.refusal import Refusal

T = TypeVar("T")
Mode = Literal["read", "write", "bare"]

log = logging.getLogger(__name__)

# With the wait for a lock on top, this leaves time to answer within Discord's 3 seconds.
_LONGEST_QUEUE = 1.5
RESTARTING = "I am restarting, so nothing was changed. Try again in a moment."
_BUSY = "My database is busy, so nothing was changed. Try again in a moment."
_TROUBLES = {
    sqlite3.SQLITE_BUSY: _BUSY,
    sqlite3.SQLITE_LOCKED: _BUSY,
    sqlite3.SQLITE_FULL: "My disk is full, so nothing was changed. Tell whoever hosts me.",
    sqlite3.SQLITE_IOERR: "My disk is full or failing, so nothing was changed. Tell my host.",
    sqlite3.SQLITE_READONLY: "My database is read-only, so nothing was changed. Tell my host.",
}


class Unavailable(Refusal):
    """The database cannot be used just now."""


class Worker:
    """Runs jobs in the order that they came, each in one transaction."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="database")
        self._db: Database | None = None

    async def open(self) -> None:
        loop = asyncio.get_running_loop()
        self._db = await loop.run_in_executor(self._thread, open_database, self._path)

    async def close(self) -> None:
        """Finish the jobs in hand, and take no more."""
        db, self._db = self._db, None
        if db:
            await asyncio.get_running_loop().run_in_executor(self._thread, db.close)
        self._thread.shutdown()

    async def run(self, job: Callable[[Database], T], mode: Mode, *, urgent: bool = False) -> T:
        """A job's result. An urgent job is refused if it cannot start in time to be answered."""
        if self._db is None:
            raise Unavailable(RESTARTING)
        db, loop = self._db, asyncio.get_running_loop()
        # Whichever takes this first, the thread or the deadline, settles whether the job runs.
        undecided = Lock()
        result = loop.run_in_executor(self._thread, _transact, db, job, mode, undecided)

        def give_up() -> None:
            if undecided.acquire(blocking=False) and not result.done():
                result.cancel()

        if not urgent:
            return await result
        deadline = loop.call_later(_LONGEST_QUEUE, give_up)
        try:
            await asyncio.wait([result])
        finally:
            deadline.cancel()
        if result.cancelled():
            raise Unavailable(_BUSY)
        return result.result()


def _transact(db: Database, job: Callable[[Database], T], mode: Mode, undecided: Lock) -> T:
    if not undecided.acquire(blocking=False):
        raise Unavailable(_BUSY)
    try:
        if mode != "bare":
            # A deferred transaction fails at once if another process writes after its first read.
            db.conn.execute("BEGIN IMMEDIATE" if mode == "write" else "BEGIN")
        with db.conn:
            return job(db)
    except sqlite3.OperationalError as error:
        if trouble := _TROUBLES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF):
            log.error("The database is unavailable: %s", error)
            raise Unavailable(trouble) from error
        raise
