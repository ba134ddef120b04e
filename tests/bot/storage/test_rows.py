"""Spells and features that release 0.3.0 stored follow the data of today."""

import json
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from bot.storage import bestiary, characters, prepared, rows, snapshots
from bot.storage.file import open_database
from rules.model.resource import LEGENDARY
from tests.bot.storage.thaw import thaw
from tests.rules.fight import BOOK

# As that release stored them.
DEATH_WARD = {
    "name": "Death Ward",
    "steps": [{"kind": "effect", "name": "Death Ward", "duration": 4800}],
    "spell": {"level": 4},
    "unread": "The first time that it would drop, it stays at 1 HP.",
    "row": {"name": "Death Ward"},
}
REBUKE = {
    "name": "Hellish Rebuke (free)",
    "steps": [{"kind": "damage", "amount": "2d10 fire"}],
    "when": "when_hit",
    "limits": [{"fills": "long_rest"}],
    "costs": [{"resource": "reaction"}],
    "spell": {"level": 1, "needs_slot": False},
    "row": {
        "name": "Hellish Rebuke",
        "dc": 13,
        "limits": [{"fills": "long_rest"}],
        "needs_slot": False,
    },
    "imported": True,
}
SANCTUARY = {
    "name": "Sanctuary",
    "steps": [{"kind": "effect", "name": "Sanctuary", "duration": 10}],
    "row": {"name": "Sanctuary"},
}


def with_eve(folder, *actions, **fields):
    """The frozen database, in which the saved character Eve has these actions."""
    path = thaw("version_3", folder)
    stats = {"action_list": {"actions": actions}, "standing": fields.pop("standing", {})}
    with closing(sqlite3.connect(path)) as db, db:
        patch = json.dumps({"body": {"stats": stats, **fields}})
        db.execute("UPDATE characters SET sheet = json_patch(sheet, ?) WHERE key = 'eve'", [patch])
    return path


def eve(path):
    with closing(open_database(path)) as db:
        return characters.by_id(db, 1).character


def test_a_saved_character_gets_todays_rows_and_keeps_its_uses_and_answers(tmp_path):
    name, spent = REBUKE["name"], {"hellishrebuke(free)": 1}
    character = eve(with_eve(tmp_path, DEATH_WARD, REBUKE, spent=spent, standing={name: "never"}))
    ward, rebuke = character.stats.actions
    assert (ward.effects[0].ends, ward.unread) == (("at_zero",), "")
    assert (rebuke.name, rebuke.when, rebuke.save.save.dc, rebuke.imported) == (
        name,
        "damaged",
        13,
        True,
    )
    assert (character.spent, character.stats.standing) == (spent, {name: "never"})
    assert spent.keys() == character.stats.action_list.resources.keys()


def test_what_a_stat_block_added_to_a_row_stays(tmp_path):
    added = {"unread": f"{DEATH_WARD['unread']} Only at dusk.", "costs": [{"resource": LEGENDARY}]}
    [ward] = eve(with_eve(tmp_path, DEATH_WARD | added)).stats.actions
    assert (ward.unread, ward.cost_in(LEGENDARY), len(ward.effects[0].triggers)) == (
        "Only at dusk.",
        1,
        1,
    )


@pytest.mark.parametrize("row", [{"name": "Sanctuary"}, {"name": "No longer a row"}, None])
def test_an_action_stays_if_its_row_needs_more_or_is_gone_or_was_none(tmp_path, row):
    stored = {key: value for key, value in (SANCTUARY | {"row": row}).items() if value}
    [action] = eve(with_eve(tmp_path, stored)).stats.actions
    assert [(each.name, each.modifiers) for each in action.steps] == [("Sanctuary", ())]


def test_bestiaries_prepared_fights_and_every_step_of_undo_follow(tmp_path):
    with closing(open_database(thaw("version_3", tmp_path))) as db:
        [(server, owner)] = db.execute("SELECT server, owner FROM prepared")
        fights = [
            prepared.get(db, server, owner, "Prepared"),
            *(
                snapshots.load(db, *each)
                for each in db.execute("SELECT encounter, step FROM snapshots").fetchall()
            ),
        ]
        monster = bestiary.get(db, bestiary.BestiaryId(server, 0), "captain")
        for stats in (
            [monster],
            fights[0].stat_blocks,
            [x for each in fights[1:] for x in each.stat_blocks],
        ):
            rages = list(filter(None, (each.action("Rage") for each in stats)))
            assert {each.effects[0].ends for each in rages} == {("drops",)}
        assert not db.execute("SELECT 1 FROM bestiary WHERE size != length(stats)").fetchall()


def test_the_rows_are_filled_in_once_for_each_change_to_the_data(tmp_path, monkeypatch):
    open_database(path := thaw("version_3", tmp_path)).close()
    filled = []
    monkeypatch.setattr(rows, "up_to_date", lambda stats, _: filled.append(stats) or stats)
    with closing(open_database(path)) as db:
        assert not filled
        rows.bring_up_to_date(db, replace(BOOK, rows=replace(BOOK.rows, traits={})))
    assert filled


def test_a_damaged_row_is_left_as_it_is(tmp_path):
    path = with_eve(tmp_path, DEATH_WARD | {"steps": "damaged"})
    with closing(open_database(path)) as db:
        assert '"steps":"damaged"' in characters.by_id(db, 1).sheet
