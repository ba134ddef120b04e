"""Release 0.4.0. Each part has a module, whose `migrate` runs in the order of `_PARTS`."""

from collections.abc import Callable

from sqlite_utils import Database

from bot.storage.versions.version_4 import (
    abilities,
    actions,
    creatures,
    daily_uses,
    hidden_heroes,
    json_version,
    keyed_posts,
    moments,
    notes,
    participants,
    proficiency,
    row_notes,
    undo,
)

_PARTS: tuple[Callable[[Database], None], ...] = (
    json_version.migrate,
    proficiency.migrate,
    participants.migrate,
    hidden_heroes.migrate,
    notes.migrate,
    daily_uses.migrate,
    actions.migrate,
    creatures.migrate,
    abilities.migrate,
    moments.migrate,
    keyed_posts.migrate,
    row_notes.migrate,
    undo.migrate,  # It copies sheets, so it stays last.
)


def version_4(db: Database) -> None:
    for migrate in _PARTS:
        migrate(db)
    # A part may have changed the length of what these count.
    db.execute("UPDATE bestiary SET size = length(stats)")
    db.execute("UPDATE prepared SET size = length(state) + length(action_lists)")
