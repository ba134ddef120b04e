"""What members keep on a server: characters, notes, monsters and prepared encounters."""

from sqlite_utils import Database

_AT_ONCE = {"characters": 50, "notes": 200, "bestiary": 100, "prepared": 2}


def delete_some(db: Database, *, owner: int | None = None, server: int | None = None) -> bool:
    """Delete as many of a member's rows, or a server's, as is quick to. False if there are none."""
    column, value = ("server", server) if owner is None else ("owner", owner)
    for table in _AT_ONCE:
        some = f"SELECT rowid FROM {table} WHERE {column} = ? LIMIT {_AT_ONCE[table]}"
        if db.execute(f"DELETE FROM {table} WHERE rowid IN ({some})", [value]).rowcount:
            return True
    return False


def count(db: Database, owner: int) -> dict[str, int]:
    """A member's rows on every server, by table."""
    sql = "SELECT count(*) FROM {} WHERE owner = ?"
    return {table: db.execute(sql.format(table), [owner]).fetchone()[0] for table in _AT_ONCE}


def size(db: Database, server: int, owner: int | None = None) -> int:
    """The length of the monsters and prepared fights of a member, or of a whole server."""
    where = "server = :server" + ("" if owner is None else " AND owner = :owner")
    sql = f"""SELECT (SELECT total(size) FROM bestiary WHERE {where})
        + (SELECT total(size) FROM prepared WHERE {where})"""
    return int(db.execute(sql, {"server": server, "owner": owner}).fetchone()[0])
