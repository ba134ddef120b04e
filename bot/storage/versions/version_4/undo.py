"""Undo keeps each character's row from outside the fight, and the log marks death saves.

This copies sheets, so it runs after every part that rewrites them.
"""

import json
from itertools import pairwise

from sqlite_utils import Database

from bot.storage.versions.stored_json import Json, rewrite_encounters

_TABLES = """
CREATE TABLE undo_sheets (
    encounter INTEGER NOT NULL REFERENCES encounters ON DELETE CASCADE,
    entry INTEGER NOT NULL,
    owner INTEGER NOT NULL,
    key TEXT NOT NULL,
    party INTEGER REFERENCES encounters ON DELETE SET NULL,
    sheet TEXT,
    PRIMARY KEY (encounter, entry, owner, key)
) STRICT;
CREATE INDEX undo_sheets_owner ON undo_sheets (owner, key);
CREATE INDEX undo_sheets_party ON undo_sheets (party);

ALTER TABLE log ADD COLUMN death_save INTEGER NOT NULL DEFAULT 0;
UPDATE log SET death_save = 1 WHERE NOT reversal AND public GLOB '* a death save*'
    AND public NOT GLOB '*thrown at the table*'
"""
_LINKS = """SELECT entry, (
        SELECT json_extract(value, '$.saved') FROM json_each(state, '$.body.creatures')
        WHERE json_extract(value, '$.saved.owner') = ? AND json_extract(value, '$.saved.name') = ?)
    FROM snapshots WHERE encounter = ? AND step <= ? AND json_valid(state) ORDER BY step DESC"""


def migrate(db: Database) -> None:
    for statement in _TABLES.split(";"):
        db.execute(statement)
    added, removed = "+ coalesce(length(new.sheet), 0)", "- coalesce(length(old.sheet), 0)"
    for event, change, row in (
        ("INSERT", added, "new"),
        ("DELETE", removed, "old"),
        ("UPDATE", f"{added} {removed}", "new"),
    ):
        db.execute(
            f"""CREATE TRIGGER undo_sheets_{event.lower()} AFTER {event} ON undo_sheets BEGIN
            UPDATE encounters SET size = size {change} WHERE id = {row}.encounter;
            END"""
        )
    _keep_rows(db)
    rewrite_encounters(db, _drop_what_undo_needed)
    # No sheet kept this mark, so undo would find that those who had rested have changed since.
    db.execute(
        """UPDATE snapshots SET state = replace(state, ',"short_rested":true', '')
        WHERE encounter IN (SELECT id FROM encounters WHERE between_fights)"""
    )
    db.execute("UPDATE characters SET encounter = NULL WHERE NOT fighting")
    db.execute("ALTER TABLE characters DROP COLUMN fighting")


def _keep_rows(db: Database) -> None:
    """A row that names a running fight is as it was when it last joined or left that fight."""
    rows = db.execute(
        """SELECT hero.id, hero.owner, json_extract(sheet, '$.body.stats.name'), fight.id, step
        FROM characters AS hero JOIN encounters AS fight ON fight.id = encounter
        WHERE ended_at IS NULL AND json_valid(sheet)"""
    ).fetchall()
    for character, *where in rows:
        for (entry, link), (_, earlier) in pairwise(db.execute(_LINKS, where).fetchall()):
            if entry and (link is None) != (earlier is None):
                was_new = link and json.loads(link).get("first_fight")
                db.execute(
                    """INSERT INTO undo_sheets (encounter, entry, owner, key, party, sheet)
                    SELECT encounter, ?, owner, key, party, iif(?, NULL, sheet)
                    FROM characters WHERE id = ?""",
                    [entry, was_new, character],
                )
                break


def _drop_what_undo_needed(state: Json) -> None:
    for creature in (*state.get("creatures", ()), *state.get("departed", ())):
        for field in ("first_fight", "ac_changed", "saved_ac"):
            (creature.get("saved") or {}).pop(field, None)
