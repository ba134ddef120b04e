"""Release 0.3.0. Each subject has a module, whose `migrate` runs in the order of `_SUBJECTS`."""

from collections.abc import Callable

from sqlite_utils import Database

from bot.storage.versions.version_3 import actions, beats, log_marks, parties, prepared_titles, srd

_SUBJECTS: tuple[Callable[[Database], None], ...] = (
    actions.migrate,
    parties.migrate,
    beats.migrate,
    log_marks.migrate,
    prepared_titles.migrate,
    srd.migrate,
)

_JSON = (
    ("action_lists", "body"),
    ("bestiary", "stats"),
    ("characters", "sheet"),
    ("log", "beats"),
    ("outbox", "message"),
    ("prepared", "action_lists"),
    ("prepared", "state"),
    ("snapshots", "state"),
)


def version_3(db: Database) -> None:
    for migrate in _SUBJECTS:
        migrate(db)
    for table, column in _JSON:
        db.execute(
            f"UPDATE {table} SET {column} = json_set({column}, '$.version', 3)"
            f" WHERE json_valid({column}) AND json_extract({column}, '$.version') IN (1, 2)"
        )
    db.execute("UPDATE bestiary SET size = length(stats)")
    db.execute("UPDATE prepared SET size = length(state) + length(action_lists)")
