"""A database of any released version opens whole. `docs/testing.md` says how to add one."""

import dataclasses
import json
import re
import sqlite3
from contextlib import closing
from random import Random

import pytest
from sqlite_utils import Migrations

from bot.host.settings import Settings
from bot.messages.parts import taps
from bot.messages.parts.message import Button, Message
from bot.service.context import Caller, Request
from bot.service.encounter.scope import parties_here
from bot.service.encounter.session import open_session
from bot.service.use_cases import privacy
from bot.storage import snapshots
from bot.storage.codec import Codec, Unreadable
from bot.storage.file import CannotOpen, open_database
from bot.storage.versions import version_3
from rules.model.action import ActionList
from rules.model.character import Character
from rules.model.encounter import Encounter
from tests.bot.service.channel import finished
from tests.bot.storage.freeze import FROZEN, codecs, newest_version, shapes
from tests.bot.storage.thaw import move_to, thaw
from tests.bot.tabletop import open_tabletop, text_of
from tests.rules.fight import BOOK

every_version = pytest.mark.parametrize(
    "version", sorted(each.stem for each in FROZEN.glob("*.sql"))
)

COLUMNS = {
    "snapshots.ACTION_LIST": ("action_lists", "body"),
    "bestiary.CODEC": ("bestiary", "stats"),
    "characters.CODEC": ("characters", "sheet"),
    "log.BEATS": ("log", "beats"),
    "outbox.CODEC": ("outbox", "message"),
    "prepared.LISTS": ("prepared", "action_lists"),
    "servers.CODEC": ("servers", "house_rules"),
    "snapshots.CODEC": ("snapshots", "state"),
}
ADD_A_MIGRATION = "What is stored has changed. See Stored data in docs/testing.md."


def stored_values(db):
    for name, codec in codecs().items():
        table, column = COLUMNS[name]
        texts = db.execute(f"SELECT {column} FROM {table} WHERE {column} IS NOT NULL").fetchall()
        yield from (codec.load(text, lambda _: ActionList()) for (text,) in texts)


def types_in(value):
    value = tuple(value.values()) if isinstance(value, dict) else value
    if dataclasses.is_dataclass(value):
        return {type(value).__name__} | types_in(tuple(vars(value).values()))
    return set().union(*map(types_in, value)) if isinstance(value, tuple) else set()


def tables_of(path):
    with closing(open_database(path)) as db:
        rows = db.execute("SELECT name, sql FROM sqlite_schema WHERE sql IS NOT NULL")
        return {name: sql.split() for name, sql in rows}


@every_version
def test_the_tables_do_not_change_without_a_migration(version, tmp_path):
    assert tables_of(thaw(version, tmp_path)) == tables_of(tmp_path / "new.db"), ADD_A_MIGRATION


def test_the_stored_json_does_not_change_without_a_migration():
    frozen = json.loads((FROZEN / f"{newest_version()}.json").read_text("utf-8"))
    assert shapes() == frozen, ADD_A_MIGRATION


def test_the_newest_sample_has_rows_in_every_table_and_values_of_every_type(tmp_path):
    with closing(open_database(thaw(newest_version(), tmp_path))) as db:
        assert [table.name for table in db.tables if not table.count] == []
        assert types_in(tuple(stored_values(db))) == shapes()["types"].keys()


@every_version
async def test_an_old_database_opens_whole_and_plays_on(version, tmp_path):
    path = thaw(version, tmp_path)
    with closing(open_database(path)) as db:
        assert list(stored_values(db))
        assert not db.execute("PRAGMA foreign_key_check").fetchall()
        db.execute("UPDATE outbox SET due = NULL")  # It waits until its channel is there.

    async with open_tabletop(path) as table:
        await move_to(table)
        await table.admin("/encounter gm member=@gm")
        assert "A frozen announcement" in "\n".join(map(text_of, table.channel.history()))
        assert (await table.creature("Goblin 2"))["carried_by"] == "Captain"
        assert (await table.creature("Aria"))["temp_hp"] == 5
        await table.gm("/undo")
        await table.gm("/round")
        await table.gm("/round")
        assert (await table.creature("Goblin 1"))["state"] == "dead"
        assert (await table.creature("Lurker"))["hidden"]


def test_a_stored_type_takes_its_next_version_by_a_migration(tmp_path):
    next_ = snapshots.CODEC.version + 1
    later, codec = Migrations("later"), Codec(Encounter, "Damaged.", version=next_)

    @later()
    def rewrite(db):
        db.execute("UPDATE snapshots SET state = json_set(state, '$.version', ?)", [next_])

    with closing(open_database(thaw("version_1", tmp_path))) as db:
        select = "SELECT state FROM snapshots ORDER BY step DESC"
        old = db.execute(select).fetchone()[0]
        with pytest.raises(Unreadable):
            codec.load(old)
        later.apply(db)
        assert codec.load(db.execute(select).fetchone()[0]) == snapshots.CODEC.load(old)


def test_a_newer_database_is_refused_untouched(tmp_path):
    path = thaw("version_2", tmp_path)
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(
            "INSERT INTO _sqlite_migrations (migration_set, name, applied_at)"
            " VALUES ('woundkeeper', 'from_the_future', '')"
        )
    before = path.read_bytes()
    with pytest.raises(CannotOpen, match="newer Woundkeeper"):
        open_database(path)
    assert path.read_bytes() == before


def test_a_migration_that_stops_part_way_changes_nothing(tmp_path, monkeypatch):
    def dump(path):
        with closing(sqlite3.connect(path)) as db:
            return list(db.iterdump())

    def fill_the_disk(db):
        raise sqlite3.OperationalError("database or disk is full")

    before = dump(path := thaw("version_2", tmp_path))
    monkeypatch.setattr(version_3, "_mark_srd_outdated", fill_the_disk)
    with pytest.raises(CannotOpen, match="disk is full"):
        open_database(path)
    assert dump(path) == before


async def test_version_1_keeps_its_buttons_its_bestiary_and_its_undo_history(tmp_path):
    path = thaw("version_1", tmp_path)
    with closing(open_database(path)) as db:
        db.execute("UPDATE outbox SET due = NULL")
    async with open_tabletop(path) as table:
        await move_to(table)
        await table.admin("/encounter gm member=@gm")
        assert "Captain 40 HP" in (await table.admin("/bestiary list search=captain")).text
        [(id_, state)] = await table.sql(
            "SELECT encounter, state FROM snapshots ORDER BY step DESC LIMIT 1"
        )
        body = json.loads(state)["body"]
        ids = [
            f"answer:{id_}:{body['waiting'][0]['id']}:take",
            f"log:{id_}:1",
            f"amount:{id_}:damage",
            f"end_turn:{id_}:{body['turn']['id']}",
        ]
        await table.queue(
            Message(
                text="Old", rows=(tuple(Button(label=each[:3], id=f"wk:{each}") for each in ids),)
            ),
            due=0,
        )
        await table.wait(2)
        assert "Aria hits Borin" in (await table.gm.click("ans")).public
        assert "Show newer ▶" in (await table.gm.click("log")).buttons
        assert (await table.gm.click("amo")).result.modal
        assert "Captain's turn" in (await table.gm.click("end")).public


async def test_erasing_goes_by_identity_in_what_version_1_wrote(tmp_path):
    path = thaw("version_1", tmp_path)
    with closing(open_database(path)) as db:
        db.execute("UPDATE outbox SET due = NULL")
        [(ana,)] = db.execute("SELECT owner FROM characters WHERE key = 'aria'")
        entries = db.execute("SELECT count(*) FROM log WHERE public LIKE '%Borin%'").fetchone()
        request = Request(db, BOOK, Random(0), Settings.model_construct(), 0, Caller(1, 2, 3, ana))
        finished(privacy.erase(request, taps.EraseMember(ana)))
        assert (
            db.execute("SELECT count(*) FROM log WHERE public LIKE '%Borin%'").fetchone() >= entries
        )
        assert not re.search(f"Aria|{ana}", "\n".join(db.iterdump()))


def test_the_last_fight_of_version_1_leaves_a_party_with_its_gm_and_rules(tmp_path):
    path = thaw("version_1", tmp_path)
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE encounters SET ended_at = 2e9 WHERE ended_at IS NULL")
        db.execute("UPDATE characters SET fighting = 0")
        [(server, channel, gms)] = db.execute(
            "SELECT server, channel, gms FROM encounters WHERE ended_at = 2e9"
        )
    with closing(open_database(path)) as db:
        caller = Caller(1, server, channel, json.loads(gms)[0])
        [party] = parties_here(Request(db, BOOK, Random(0), Settings.model_construct(), 0, caller))
        assert [each.name for each in party.encounter.creatures] == ["Aria", "Borin"]
        assert (party.audience.gm, party.encounter.ruleset.recovery_rounds) == (True, 4)


def changed(version, folder, *statements):
    """A sample whose fight has ended, with Aria's note and whatever else is asked."""
    with closing(sqlite3.connect(path := thaw(version, folder))) as db, db:
        db.execute("UPDATE encounters SET ended_at = 2e9 WHERE name = 'Frozen'")
        db.execute("UPDATE characters SET fighting = 0")
        db.execute("UPDATE characters SET sheet = json_set(sheet, '$.body.stats.notes', 'Royal')")
        for statement in statements:
            db.execute(statement)
    return closing(open_database(path))


def test_a_hidden_character_of_version_1_is_left_out_of_the_party(tmp_path):
    hide = """UPDATE snapshots
        SET state = json_set(state, '$.body.creatures[0].hidden', json('true'))"""
    with changed("version_1", tmp_path, f"{hide} WHERE state LIKE '%Aria%'") as db:
        sql = "SELECT key FROM characters WHERE party AND key IN ('aria', 'borin')"
        assert db.execute(sql).fetchall() == [("borin",)]


@pytest.mark.parametrize("version", ["version_1", "version_2"])
@pytest.mark.parametrize("since", ["SELECT 1", "UPDATE characters SET encounter = NULL"])
def test_a_stored_note_goes_to_the_gm_of_the_characters_last_fight(version, since, tmp_path):
    with changed(version, tmp_path, since) as db:
        [(gms,)] = db.execute("SELECT gms FROM encounters WHERE name = 'Frozen'")
        [(aria,)] = db.execute("SELECT id FROM characters WHERE key = 'aria'")
        notes = db.execute("SELECT owner, text FROM notes WHERE character = ?", [aria]).fetchall()
        assert notes == [(json.loads(gms)[0], "Royal")]
        assert not db.execute("SELECT 1 FROM characters WHERE sheet LIKE '%Royal%'").fetchall()


def test_a_party_of_version_2_keeps_its_gm_and_a_running_fight_its_links(tmp_path):
    with closing(open_database(thaw("version_2", tmp_path))) as db:
        [(server, channel, gm)] = db.execute(
            "SELECT server, channel, owner FROM encounters WHERE name = 'Ended'"
        )
        caller = Caller(1, server, channel, gm)
        request = Request(db, BOOK, Random(0), Settings.model_construct(), 0, caller)
        [party] = parties_here(request)
        assert (party.row.host, [each.name for each in party.encounter.creatures]) == (gm, ["Eve"])
        fight = open_session(request)
        links = [(c.saved.owner, c.saved.note_by) for c in fight.encounter.creatures if c.saved]
        owners = [c.owner for c in fight.encounter.creatures if c.owner]
        assert links == [(owner, fight.row.gms[0]) for owner in owners] != []


def test_the_srd_of_format_2_is_marked_to_be_fetched_again_and_nothing_else_is(tmp_path):
    path = thaw("version_2", tmp_path)
    with closing(sqlite3.connect(path)) as old, old:
        old.execute("UPDATE bestiary SET server = NULL WHERE key = 'mole'")
    with closing(open_database(path)) as db:
        assert db.execute("SELECT key FROM bestiary WHERE outdated").fetchall() == [("mole",)]


def test_a_proficiency_that_was_left_at_two_follows_the_level(tmp_path):
    path = thaw("version_3", tmp_path)
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(
            "UPDATE characters SET sheet ="
            " json_set(sheet, '$.body.stats.proficiency', 2, '$.body.stats.level', 9)"
        )
    with closing(open_database(path)) as db:
        saved = [each.stats for each in stored_values(db) if isinstance(each, Character)]
    assert {each.proficiency_bonus for each in saved} == {4}


@pytest.mark.parametrize("joins", [False, True])
async def test_undo_of_version_3_still_takes_characters_in_and_out(joins, tmp_path):
    """The sample's last step is made into Dara's leaving, or her first joining."""
    path, step = thaw("version_3", tmp_path), "(SELECT max(step) FROM snapshots)"
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(
            f"""UPDATE snapshots SET state = json_insert(state, '$.body.creatures[#]',
            json_set(json_extract(state, '$.body.departed[0]'), '$.saved.first_fight', 1))
            WHERE step = {step} - ?""",
            [not joins],
        )
        db.execute("UPDATE characters SET fighting = ? WHERE key = 'dara'", [joins])
        db.execute("UPDATE outbox SET due = NULL")
    async with open_tabletop(path) as table:
        await move_to(table)
        await table.admin("/encounter gm member=@gm")
        assert "Left out" not in (await table.gm("/undo")).text
        rows = await table.sql("SELECT encounter IS NOT NULL FROM characters WHERE key = 'dara'")
        assert rows == ([] if joins else [(1,)])


def test_a_partys_steps_of_version_3_match_its_sheets_after_a_short_rest(tmp_path):
    """Undo leaves out a character whose step does not. The sample's fight stands in for a party."""
    path = thaw("version_3", tmp_path)
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE encounters SET between_fights = 1, owner = 1 WHERE name = 'Frozen'")
        db.execute(
            """UPDATE snapshots SET state = json_replace(state, '$.body.creatures[0]',
            json_set(json_extract(state, '$.body.creatures[0]'), '$.short_rested', json('true')))"""
        )
    with closing(open_database(path)) as db:
        assert not db.execute("SELECT 1 FROM snapshots WHERE state LIKE '%rested%'").fetchall()


@pytest.mark.parametrize(("roll", "by_bot"), [("d20 [12]", 1), ("12 thrown at the table", 0)])
def test_a_death_save_of_version_3_is_marked_if_the_bot_rolled_it(roll, by_bot, tmp_path):
    path = thaw("version_3", tmp_path)
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE log SET public = ?", [f"🎲 Aria succeeds at a death save\n-# {roll}"])
    with closing(open_database(path)) as db:
        assert db.execute("SELECT max(death_save) FROM log").fetchall() == [(by_bot,)]


def test_the_bonuses_of_version_3_stay_as_they_were(tmp_path):
    old = {"fortitude": 3, "initiative_bonus": -1, "acrobatics": 4, "saves": {"wisdom": 2}}
    path = thaw("version_3", tmp_path)
    with closing(sqlite3.connect(path)) as db, db:
        patch = json.dumps({"body": {"stats": old}})
        db.execute("UPDATE characters SET sheet = json_patch(sheet, ?)", [patch])
    with closing(open_database(path)) as db:
        saved = [each.stats for each in stored_values(db) if isinstance(each, Character)]
    assert {(each.fortitude, each.initiative_bonus) for each in saved} == {(3, -1)}
    assert {(s.save_bonus("constitution"), s.save_bonus("wisdom")) for s in saved} == {(3, 2)}
    assert {(s.skill_bonus("acrobatics"), s.skill_bonus("athletics")) for s in saved} == {(4, None)}
