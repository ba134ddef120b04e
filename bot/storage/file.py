"""The database as a file: opening it, copying it, and wiping what was erased from it."""

import sqlite3
from contextlib import closing
from pathlib import Path

from filelock import FileLock
from sqlite_utils import Database

from bot.storage.schema import is_newer, migrations

_BUSY_SECONDS = 0.75
_REWRITE_UP_TO = 32 * 2**20  # Rewriting a larger file would hold up every table.


class CannotOpen(Exception):
    """The file cannot be used. The message says why."""


def open_database(path: Path) -> Database:
    """A connection to an up-to-date database, which is made if it is not there."""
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
    migrations.apply(db)
    db.execute(f"PRAGMA busy_timeout = {_BUSY_SECONDS * 1000:.0f}")
    # The last run may have been killed between erasing something and scrubbing it.
    db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()


def back_up(path: Path, copy: Path) -> None:
    """Write a consistent copy to a new file, even while the bot runs."""
    if not path.is_file():
        raise CannotOpen(f"There is no database at {path}.")
    try:
        copy.touch(mode=0o600, exist_ok=False)
    except FileExistsError:
        raise CannotOpen(f"{copy} exists already. Name a new file.") from None
    except OSError as error:
        raise CannotOpen(f"Cannot write {copy}: {error.strerror}.") from error
    try:
        with closing(sqlite3.connect(path)) as source:
            source.execute("VACUUM INTO ?", [str(copy.resolve())])
    except sqlite3.Error as error:
        copy.unlink()
        raise CannotOpen(f"The backup failed: {error}.") from error


def scrub(db: Database) -> bool:
    """Clear deleted rows out of the write-ahead log too. False if a reader was in the way."""
    [(size,)] = db.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
    if size <= _REWRITE_UP_TO:
        # `secure_delete` can miss a copy that was left behind when a row moved between pages.
        db.execute("VACUUM")
    [(blocked, _, _)] = db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return not blocked
