"""A log entry says whose turn it ended, and whether it is the notice of an undo or a redo."""

from sqlite_utils import Database


def migrate(db: Database) -> None:
    db.execute("ALTER TABLE log ADD COLUMN turn_of TEXT")
    db.execute("ALTER TABLE log ADD COLUMN reversal INTEGER NOT NULL DEFAULT 0")
    db.execute("CREATE INDEX log_reversals ON log (encounter) WHERE reversal")
    db.execute("CREATE INDEX log_turns ON log (encounter, number) WHERE turn_of IS NOT NULL")
    db.execute("UPDATE log SET reversal = 1 WHERE coalesce(secret, public) GLOB '[↩↪]*'")
