"""The SRD's monsters are marked to be fetched again, since their text was not kept whole."""

from sqlite_utils import Database


def migrate(db: Database) -> None:
    db.execute("ALTER TABLE bestiary ADD COLUMN outdated INTEGER NOT NULL DEFAULT 0")
    db.execute("UPDATE bestiary SET outdated = 1 WHERE server IS NULL")
