"""Whatever members type and tap, in whichever channel, a GM can undo it all and loses nothing.

`SEEDS=200 pytest -n0 tests/bot/test_random_undo.py` plays many more evenings.
"""

import os
import re
from dataclasses import replace
from random import Random

import pytest

from bot.messages.parts import taps
from bot.storage import encounters, snapshots
from rules.names import fold
from tests.bot.tapper import Tapper

STEPS = 150
HEROES = {"ana": ["Aria", "Alder"], "ben": ["Borin"], "eve": ["Cleo", "Aria"]}
ANYONE = ["Aria", "Alder", "Borin", "Cleo", "Ogre", "all", "me"]
BY_PLAYERS = [
    *["/join name={own} hp=20", "/join name={own} ac=9", "/character withdraw name={own}"] * 3,
    *["/damage target={any} amount=7", "/damage target={own} amount=20", "/undo", "/rest"] * 2,
    "/character delete name={own}",
    "/character save name={own} hp=20 ac=12",
    "/character withdraw name=Ogre",
    "/heal target={any} amount=5",
    "/temphp target={own} amount=7",
    "/levelup target={own} gain=3",
    "/action add target={own} name=Ward text='+1 AC, concentration up to 8 hours, 2/day'",
    "/action add target={own} name=Dodge text='when hit, reaction, halve damage'",
    "/use action=Ward target={any}",
    "/condition add target={any} condition=grappled source={own}",
    "/carry target={any}",
    "/deathsave",
    "/next",
    "/redo",
    "/party",
    "/privacy",
]
BY_GMS = [
    *["/next", "/undo", "/damage target={any} amount=12"] * 3,
    "/creature add name=Ogre hp=30 ac=10",
    "/creature remove target={any}",
    "/creature edit target={any} hidden=true",
    "/creature reveal target={any}",
    "/creature edit target={any} owner=@{member}",
    "/creature edit target={any} notes={member}",
    "/attack target={any} by=Ogre damage=6 roll=19",
    "/encounter admit member=@{member}",
    "/encounter gm member=@{member}",
    *["/encounter end"] * 2,
    "/redo",
]


def rows_of(saved):
    """Two parties may become one, so only whether a character has one counts."""
    return {(key, channel, sheet, bool(party)) for key, (channel, sheet, party) in saved.items()}


class Evening:
    def __init__(self, table, seed):
        self.table, self.random = table, Random(seed)
        table.dice.randint = self.random.randint
        self.channels = [table.channel, table.guild.create_text_channel("hall")]
        self.tapper = Tapper(table, self.random, re.compile("(?!)"))
        self.members = {each.id: each for each in self.tapper.members}
        self.rows_seen = set()

    async def say(self, member, line):
        self.tapper.history.append((member.actor.name, self.table.channel.name, line))
        said = await member(line)
        assert "went wrong" not in said.text
        return said.text

    async def world(self):
        """The running fights by channel, and the saved characters by owner and key."""

        def read(db):
            rows = filter(None, (encounters.live_in(db, each.id) for each in self.channels))
            fights = {
                row.channel: (row.step, replace(snapshots.load(db, row.id, row.step), last_id=0))
                for row in rows
            }
            saved = db.execute(
                """SELECT owner, key, (SELECT channel FROM encounters WHERE id = encounter),
                iif(encounter IS NULL, sheet, NULL), iif(encounter IS NULL, party, NULL)
                FROM characters"""
            )
            return fights, {(owner, key): tuple(rest) for owner, key, *rest in saved}

        fights, saved = await self.table.bot.service.worker.run(read, "read")
        assert {key: channel for key, (channel, *_) in saved.items() if channel} == {
            (each.saved.owner, fold(each.saved.name)): channel
            for channel, (_, state) in fights.items()
            for each in state.creatures
            if each.saved
        }
        self.rows_seen |= rows_of(saved)
        return fights, saved

    async def gm(self):
        """Whoever started this channel's fight, unless they have erased their data."""
        channel = self.table.channel.id
        run = self.table.bot.service.worker.run
        row = await run(lambda db: encounters.live_in(db, channel), "read")
        return self.members.get(row and row.host)

    async def play(self):
        """One command or tap. Returns it, if it was typed."""
        random, table = self.random, self.table
        gm, player = await self.gm(), getattr(table, random.choice(list(HEROES)))
        if not gm and random.random() < 0.2:
            member, line = random.choice([table.gm, table.eve]), "/encounter start"
            line += random.choice(["", " ruleset=dnd5e"])
        elif random.random() < 0.25 and table.message_ids(table.channel):
            if all(map(self.tapper.offers, self.tapper.members)):
                await self.tapper.tap(but=(taps.EraseServer,))
            return None
        elif random.random() < 0.35:
            member, line = gm or table.gm, random.choice(BY_GMS)
        else:
            member, line = player, random.choice(BY_PLAYERS)
        own = random.choice(HEROES[player.actor.name])
        line = line.format(own=own, any=random.choice(ANYONE), member=player.actor.name)
        await self.say(member, line)
        if line in ("/privacy", "/encounter end") and random.random() < 0.5:
            label = "Erase it all" if line == "/privacy" else "End the encounter"
            for message, button in self.tapper.offers(member)[:1]:
                if button.get("label") == label:
                    await self.tapper.press(member, message, button)
        return line

    async def undo(self, member):
        """False if nothing could be undone. A character that stays outside must not change."""
        before, seen = (await self.world())[1], set(self.rows_seen)
        text = await self.say(member, "/undo")
        after = (await self.world())[1]
        if "took back" not in text:
            assert "nothing more to undo" in text
            return False
        assert rows_of(after) <= seen, "A character is as it has never been."
        here = self.table.channel.id
        for key, row in before.items():
            assert here in (row[0], after.get(key, [None])[0]) or after[key] == row
        return True

    async def step(self):
        if self.random.random() < 0.25:
            self.table.channel = self.random.choice(self.channels)
        before, here = await self.world(), self.table.channel.id
        line = await self.play()
        after, gm = await self.world(), await self.gm()
        if self.random.random() < 0.5:
            return
        if gm and await self.undo(gm):
            is_new_action = line not in (None, "/redo", "/privacy") and here in before[0]
            if is_new_action and after[0][here][0] == before[0][here][0] + 1:
                assert await self.world() == before
            await self.say(gm, "/redo")
        elif here not in after[0]:
            member = self.random.choice([self.table.gm, *self.tapper.members])
            if "took back" in await self.say(member, "/undo"):
                await self.say(member, "/redo")
        assert await self.world() == after

    async def undo_and_redo_all(self):
        gm, before, undone = await self.gm(), await self.world(), 0
        while gm and await self.undo(gm):
            undone += 1
        if gm:
            step, state = (await self.world())[0][self.table.channel.id]
            assert (step, state.creatures, state.turn.round) == (0, (), 0)
        for _ in range(undone):
            await self.say(gm, "/redo")
        assert await self.world() == before


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", "2"))))
@pytest.mark.slow
async def test_the_gm_can_undo_to_the_start_and_redo_changes_nothing(empty, seed, monkeypatch):
    monkeypatch.setattr(snapshots, "UNDO_DEPTH", 2 * STEPS)
    evening = Evening(empty, seed)
    await empty.gm("/encounter start")
    await empty.ana("/join name=Aria hp=20")
    await empty.ben("/join name=Borin hp=20")
    await empty.gm("/encounter end")
    await empty.gm.click("End the encounter")
    try:
        for _ in range(STEPS):
            await evening.step()
        for empty.channel in evening.channels:
            await evening.undo_and_redo_all()
    except AssertionError as failure:
        failure.add_note("\n".join(map(str, evening.tapper.history)))
        raise
