"""Freezes a sample of the newest database version: `python -m tests.bot.storage.freeze`.

It writes a dump, and the shapes of the stored JSON, each named after the last migration.
With `--again` it replaces them, which is right only until that version is released.
"""

import asyncio
import importlib
import json
import pkgutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlite_utils import Database

import bot.storage
from bot.messages.parts.message import Button, Chart, Choice, File, Menu, Message, Trace
from bot.storage.codec import Codec
from bot.storage.versions import migrations
from tests.bot.importers.characters.sheets import by_hand
from tests.bot.tabletop import open_tabletop

FROZEN = Path(__file__).with_name("frozen")

# Between them, these put every stored type in the database.
PLAY = """
admin /server rule setting=counters value=true
admin /server rule setting=recovery_rounds value=4
gm /encounter start name=Ended
eve /join name=Eve hp=9
gm /creature edit target=Eve notes=Royal
gm /encounter end
gm End the encounter
admin /encounter start name=Frozen
admin /encounter gm member=@gm
ana /join name=Aria hp=18 initiative=20 ac=14
ben /character save name=Borin hp=30 ac=16 resist=fire dr=1 saves="dex +2" shield=true
ben /join name=Borin initiative=10
eve /join name=Cleo hp=40 initiative=3 ac=5
eve /character save name=Dara hp=12
eve /join name=Dara initiative=2
gm /creature add name=Captain hp=40 initiative=15 ac=15
gm /creature add name=Goblin hp=7 initiative=5 count=3
gm /creature add name=Lurker hp=9 initiative=1 hidden=true
gm /action add target=Captain name=Hex text="+4 to hit, DC 9 con or prone until end of my next turn"
gm /action add target=Captain name=Twice text="2 hex"
gm /action add target=Captain name=Regeneration text="regenerate 2 unless fire"
gm /action add target=Captain name="Rage, Lay on Hands"
gm /action add target=Captain name=Spellcasting text="spellcasting DC 15, modifier 4, slots 4 3"
gm /action add target=Captain name="Magic Missile, Sleep, Trip"
gm /action add target=Captain name=Drain text="8 necrotic, drains max HP by the necrotic damage"
gm /action add target=Captain name=Feed text="8 necrotic, regains half the damage as temp HP"
gm /action add target=Captain name=Howl text="DC 12 wis or frightened, immune after a success"
gm /action add target=Captain name=Wither text="2 necrotic, DC 30 con or 1 poison"
gm /action add target=Captain name=Power text="before the roll, -5 to hit, +10 power"
gm /action add target=Captain name=Dodge text="when hit, reaction, halve damage"
gm /action add target=Captain name=Undying text="at 0 HP, con save against 5 + damage, stay at 1"
eve /action add target=Cleo name=Resolve text="on a failed save, succeed, 3/day"
eve /action add target=Cleo name=Ward text="+1 AC, concentration up to 8 hours"
gm /action add target=Captain name=Mend text="cures poisoned, stabilizes, revives with 1 HP"
gm /action add target=Captain name=Recall text="regains a slot of level 1"
gm /action add target=Captain name=Counterspell
gm /action add target=Captain name="Grapple, Escape grapple"
gm /action add target=Captain name=Jinx text="1 psychic, level 0"
eve /action add target=Cleo name=Deny text="when a foe casts, reaction, stop the spell"
admin /bestiary save target=Captain
gm /encounter save name=Prepared
gm /encounter rule setting=heroes_together value=true
gm /next
eve /character withdraw name=Dara
gm /encounter timer every=1d
gm /creature add name=Squire hp=5 initiative=0 at_zero=dying
gm /damage target=Squire amount=5
gm /damage target=Goblin amount=7 hit=false
gm /hazard add target="Goblin 1" hazard=submerged
gm /creature kill target="Goblin 3"
gm /carry target="Goblin 2" by=Captain
gm /temphp target=Aria amount=3 rounds=5
gm /temphp target=Aria amount=5
gm /creature defense target=Captain type=ice level=resistant rounds=3
gm /condition add target=Borin condition=poisoned until="end of Captain"
gm /attack target=Borin damage="1d8+2" by=Aria roll=20
eve /use action=Ward target=Aria
gm /use action=Wither target=Cleo by=Captain
gm /action add target=Aria name=Sword text="+9 to hit, 1d8 slashing, DC 30 con or prone"
gm /action add target=Aria name=Expose text="-2 AC, once"
gm /action add target=Aria name=Heave text="before the roll, -5 to hit, +10 power"
gm /action add target=Aria name=Smite text="on a hit, 2d8 holy smite, 2/day"
ana /use action=Expose target=Captain
ana /use action=Sword target=Captain roll=15 with=Smite
ana /use action=Sword target=Cleo roll=15 with=Heave
eve Take it
gm /creature add name=Wall hp=50 initiative=0
gm /temphp target=Wall amount=5 rounds=600
ana /use action=Sword target=Wall roll=15
gm /creature edit target=Cleo notes=Cursed
gm /use action=Jinx target=Aria by=Captain
gm /action add target=Wall name=Shift text="self, takes a form"
gm /use action=Shift by=Wall form=Goblin
gm /creature add name=Troll hp=5 initiative=0 at_zero=dead
gm /action add target=Troll name=Regeneration text="regenerate 2, dies only if it cannot"
gm /damage target=Troll amount=5
gm /ask roll="DC 12 dex, 1d4 fire, half"
ana Roll
"""
EVERY_PART = Message(
    text="A frozen announcement",
    card="With a card",
    rows=((Button(label="Page 1", id="wk:board:1:0"),),),
    pings=(1,),
    menus=(Menu(id="wk:switch:1", label="With a menu", choices=(Choice(value="1", label="One"),)),),
    file=File(name="note.txt", text="With a file"),
    chart=Chart(
        first_round=1,
        last_round=2,
        traces=(Trace(name="Aria", exact=True, points=((1, 1), (2, 0)), falls=(2,), deaths=()),),
        left_out=0,
    ),
)


def newest_version():
    with closing(Database(memory=True)) as blank:
        return migrations.pending(blank)[-1].name


def codecs():
    """Every codec, by where it is defined."""
    names = (module.name for module in pkgutil.iter_modules(bot.storage.__path__))
    return {
        f"{module}.{name}": value
        for module in names
        for name, value in vars(importlib.import_module(f"bot.storage.{module}")).items()
        if isinstance(value, Codec)
    }


def shapes():
    """What each codec accepts, without the wording of docstrings."""
    found = {"types": {}}
    for name, codec in codecs().items():
        schema = _unworded(codec.model.model_json_schema())
        found["types"] |= schema.get("$defs", {})
        found[name] = {"version": codec.version, "body": schema["properties"]["body"]}
    return found


def _unworded(node):
    if isinstance(node, dict):
        wording = {key for key in ("title", "description") if isinstance(node.get(key), str)}
        return {key: _unworded(value) for key, value in node.items() if key not in wording}
    return [_unworded(each) for each in node] if isinstance(node, list) else node


async def _play(database):
    async with open_tabletop(database) as table:
        for line in PLAY.strip().splitlines():
            who, what = line.split(" ", 1)
            member = getattr(table, who)
            await (member(what) if what.startswith("/") else member.click(what))
        await table.ana("/status target=Aria")
        for label in ("Act…", "Tools…", "Summon"):
            form = await table.ana.click(label)
        await table.ana.fill(form, name="Hound", numbers="7")
        await table.admin(
            "/bestiary import", file=("a.csv", b"Name,HP,Traits\nMole,3,Blind. It digs.")
        )
        sheet = by_hand({"AC": "", "Features and Traits": "Fast Hands"})
        await table.admin("/character import", file=("a.pdf", sheet))
        await table.wait(10)
        await table.queue(EVERY_PART, due=1e9)


def main():
    dump = FROZEN / f"{newest_version()}.sql"
    if dump.exists() and sys.argv[1:] != ["--again"]:
        sys.exit(f"{dump.name} is frozen. Add a migration, or give --again if it is unreleased.")
    with TemporaryDirectory() as folder:
        asyncio.run(_play(database := Path(folder, "sample.db")))
        with closing(sqlite3.connect(database)) as db, db:
            # The present and one step of undo are enough, and a fraction of the size.
            [(last,)] = db.execute("SELECT max(step) FROM snapshots")
            db.execute("DELETE FROM snapshots WHERE step BETWEEN 1 AND ?", [last - 2])
            dump.write_text("\n".join(db.iterdump()) + "\n", "utf-8")
    dump.with_suffix(".json").write_text(json.dumps(shapes(), indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    main()
