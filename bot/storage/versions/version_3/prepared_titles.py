"""A prepared encounter keeps the title of its fight."""

from sqlite_utils import Database


def migrate(db: Database) -> None:
    db.execute("ALTER TABLE prepared ADD COLUMN title TEXT")
