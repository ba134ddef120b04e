"""The database as a file: opening it, wiping what was erased, and shrinking it."""

import logging
import os
import sqlite3
from pathlib import Path

from filelock import FileLock
from sqlite_utils import Database

from bot.content import load_book
from bot.storage.rows import bring_up_to_date
from bot.storage.versions import is_newer, migrations

log = logging.getLogger(__name__)

_OLDEST_SQLITE = (3, 37)  # For STRICT tables.
_BUSY_SECONDS = 0.75
_REWRITE_UP_TO = 32 * 2**20  # Rewriting more data would hold up every table.
_PAGES_TO_A_SLICE = 512  # 2 MiB.
_INCREMENTAL = 2  # As `PRAGMA auto_vacuum` reports it.


class CannotOpen(Exception):
    """The file cannot be used. The message says why."""


def open_database(path: Path) -> Database:
    """A connection to an up-to-date database, which is made if it is not there."""
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        needed = ".".join(map(str, _OLDEST_SQLITE))
        raise CannotOpen(
            f"Woundkeeper needs SQLite {needed} or later, and this Python has "
            f"{sqlite3.sqlite_version}. Install a newer Python, such as with `uv python install`."
        )
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        _make_private(path)
        db = Database(path, execute_plugins=False)
        try:
            # Processes that start together must not both run a migration.
            with FileLock(f"{path}.lock"):
                _prepare(db, path)
        except BaseException:
            db.close()
            raise
    except (OSError, sqlite3.Error) as error:
        raise CannotOpen(f"Cannot open the database {path}: {error}.") from error
    return db


def _make_private(path: Path) -> None:
    # SQLite gives its -wal and -shm files the same mode.
    if not path.exists():
        path.touch(mode=0o600)
    elif not os.access(path, os.R_OK | os.W_OK):
        raise CannotOpen(
            f"The user that runs the bot may not read and write {path}. Make that user its "
            "owner, with `chown` on Linux. `woundkeeper restore` does so for a backup."
        )
    elif path.is_file() and path.stat().st_mode & 0o077:
        path.chmod(0o600)


def _prepare(db: Database, path: Path) -> None:
    if is_newer(db):
        raise CannotOpen(
            f"{path} was written by a newer Woundkeeper. Upgrade, or restore a backup."
        )
    db.enable_wal()
    # Left to itself, sqlite3 fails a whole query over one damaged letter.
    db.conn.text_factory = lambda data: data.decode(errors="replace")
    for pragma in ("synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
        db.execute(f"PRAGMA {pragma}")
    _allow_shrinking(db, path)
    migrations.apply(db)
    bring_up_to_date(db, load_book())
    db.execute(f"PRAGMA busy_timeout = {_BUSY_SECONDS * 1000:.0f}")
    # The last run may have been killed between erasing something and scrubbing it.
    db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()


def _allow_shrinking(db: Database, path: Path) -> None:
    """Rewrite a file that `shrink` could not work on. It is needed once."""
    if _pragma(db, "auto_vacuum") != _INCREMENTAL:
        try:
            db.execute("PRAGMA auto_vacuum = INCREMENTAL")
            db.execute("VACUUM")
        except sqlite3.OperationalError as error:  # Such as a disk with no room for a second copy.
            log.warning("%s cannot shrink until a later start can rewrite it: %s.", path, error)


def scrub(db: Database) -> bool:
    """Clear deleted rows out of the write-ahead log too. False if a reader was in the way."""
    pages_in_use = _pragma(db, "page_count") - _pragma(db, "freelist_count")
    if pages_in_use * _pragma(db, "page_size") <= _REWRITE_UP_TO:
        # `secure_delete` can miss a copy that was left behind when a row moved between pages.
        db.execute("VACUUM")
    [(blocked, _, _)] = db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return not blocked


def shrink(db: Database) -> bool:
    """Give one slice of free pages back to the disk. False if there was none to give."""
    free = _pragma(db, "freelist_count")
    if free < _PAGES_TO_A_SLICE:  # Play will soon use so few again.
        return False
    # `execute` would stop after the first page.
    db.executescript(f"PRAGMA incremental_vacuum({_PAGES_TO_A_SLICE}); PRAGMA wal_checkpoint")
    return _pragma(db, "freelist_count") < free


def _pragma(db: Database, name: str) -> int:
    [(value,)] = db.execute(f"PRAGMA {name}")
    return int(value)
