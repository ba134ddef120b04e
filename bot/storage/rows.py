"""Keeps stored spells and features as the data has them, after an upgrade has changed it.

This is no migration, since it runs today's parser on today's types, once those have been migrated.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import fields, is_dataclass, replace
from functools import partial
from operator import is_
from typing import Any, TypeVar, cast
from zlib import crc32

from cachetools import LRUCache
from pydantic_core import to_json
from sqlite_utils import Database

from bot.storage import bestiary, characters, prepared, snapshots
from bot.storage.codec import FORMAT, Codec
from rules.model.action import ActionList
from rules.model.rulebook import Rulebook
from rules.model.stats import StatBlock
from rules.parsing.rows import Numbers, up_to_date
from rules.refusal import Refusal

T = TypeVar("T")
Change = Callable[[StatBlock], StatBlock]

_HAS_ROWS = """LIKE '%"row":%'"""


def bring_up_to_date(db: Database, book: Rulebook) -> None:
    """Fill every stored row in again, unless the database has a checksum of the same data."""
    checksum = crc32(to_json([FORMAT, book.rows, book.weapons])) >> 1
    if db.execute("PRAGMA user_version").fetchone()[0] == checksum:
        return
    change = partial(_refilled, book, LRUCache(256))
    with db.atomic():
        _rewrite(db, "characters", "sheet", characters.CODEC, change)
        _rewrite(db, "undo_sheets", "sheet", characters.CODEC, change)
        _rewrite(db, "bestiary", "stats", bestiary.CODEC, change)
        db.execute("UPDATE bestiary SET size = length(stats) WHERE size != length(stats)")
        _rewrite_prepared(db, change)
        _rewrite_snapshots(db, change)
        db.execute(f"PRAGMA user_version = {checksum}")


def _refilled(
    book: Rulebook, done: LRUCache[tuple[str, Numbers], ActionList | None], stats: StatBlock
) -> StatBlock:
    """The snapshots of a fight hold the same few lists many times, so the work is shared."""
    if (old := stats.action_list) is None:
        return stats
    if (key := (old.digest, Numbers.of(stats))) not in done:
        new = up_to_date(stats, book).action_list
        done[key] = None if new is old else new
    return replace(stats, action_list=done[key]) if done[key] else stats


def _changed(value: T, change: Change) -> T:
    """With each stat block in it changed. If none is, it is the same object."""
    if isinstance(value, StatBlock):
        return cast("T", change(value))
    if isinstance(value, tuple):
        items = tuple(_changed(each, change) for each in value)
        return value if all(map(is_, items, value)) else cast("T", items)
    if not is_dataclass(value):
        return value
    old = {each.name: getattr(value, each.name) for each in fields(value)}
    new = {name: x for name, each in old.items() if (x := _changed(each, change)) is not each}
    return cast("T", replace(cast("Any", value), **new)) if new else value


def _rewrite(db: Database, table: str, column: str, codec: Codec[T], change: Change) -> None:
    """Here and below, what is damaged, or would pass a limit, is left as it is."""

    def rewritten(text: str) -> str:
        with suppress(Refusal):
            old = codec.load(text)
            return text if (new := _changed(old, change)) is old else codec.dump(new)
        return text

    db.conn.create_function("rewritten", 1, rewritten)
    db.execute(f"UPDATE {table} SET {column} = rewritten({column}) WHERE {column} {_HAS_ROWS}")
    db.conn.create_function("rewritten", 1, None)


def _rewrite_prepared(db: Database, change: Change) -> None:
    sql = f"SELECT server, owner, name, title FROM prepared WHERE action_lists {_HAS_ROWS}"
    for server, owner, name, title in db.execute(sql).fetchall():
        with suppress(Refusal):
            old = prepared.get(db, server, owner, name)
            if (new := _changed(old, change)) is not old:
                prepared.save(db, server, owner, name, title, new)


def _rewrite_snapshots(db: Database, change: Change) -> None:
    """Every step, so that an undo does not bring the old rows back."""
    sql = f"SELECT DISTINCT encounter FROM action_lists WHERE body {_HAS_ROWS}"
    for (encounter,) in db.execute(sql).fetchall():
        for step in snapshots.steps(db, encounter):
            with suppress(Refusal):
                old = snapshots.load(db, encounter, step)
                if (new := _changed(old, change)) is not old:
                    snapshots.rewrite(db, encounter, step, new)
        snapshots.delete_unused_lists(db, encounter)
