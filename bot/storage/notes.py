"""GMs' notes on saved characters. Each belongs to its author, and is no part of the sheet."""

from sqlite_utils import Database


def get(db: Database, character: int, author: int | None) -> str:
    sql = "SELECT text FROM notes WHERE character = ? AND owner = ?"
    row = db.execute(sql, [character, author]).fetchone()
    return row[0] if row else ""


def save(db: Database, character: int, author: int, text: str) -> None:
    """An empty text deletes the note."""
    if text:
        sql = """REPLACE INTO notes (character, server, owner, text)
            SELECT id, server, ?, ? FROM characters WHERE id = ?"""
        db.execute(sql, [author, text, character])
    else:
        db.execute("DELETE FROM notes WHERE character = ? AND owner = ?", [character, author])
