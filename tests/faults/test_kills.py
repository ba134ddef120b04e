"""kill -9. `docs/figures.md` has the command for the long soak."""

import asyncio
import itertools
import json
import math
import os
import random
from collections import Counter

import pytest

from tests.faults.arena import UNCHANGED, announcements
from tests.standin import until

KILLS = int(os.environ.get("SOAK_KILLS", "6"))
TABLES = 3
MOST_VICTIMS = 3
WORDS = {"fell": "incapacitated", "died": "dead"}


class Player:
    """Wears Aria down and drowns one victim after another, noting what must have become true."""

    def __init__(self, fight, chance, tally):
        self.fight, self.chance, self.tally = fight, chance, tally
        self.hp, self.victims, self.drowned = 10_000, {}, []
        self.unsure = None  # The command that was last sent, and the state that it leads to.
        self.names = ("V" + "".join(each) for each in itertools.product("abcdefghij", repeat=4))

    async def play(self):
        while True:
            dead = await self.check()
            await self.move(dead)
            await asyncio.sleep(self.chance.uniform(0, 0.05))
            if self.chance.random() < 0.3:
                self.fight.time_is_up()

    async def check(self):
        """Hold the export to what was acknowledged, and return who is dead."""
        creatures = {c["name"]: c for c in (await self.fight.export())["creatures"]}
        victims = {name: _stage(c) for name, c in creatures.items() if name.startswith("V")}
        found, possible = (creatures["Aria"]["hp"], victims), [(self.hp, self.victims)]
        if self.unsure:
            interaction, after = self.unsure
            if interaction.reply is None:
                possible.append(after)
                self.tally["unanswered, applied" if found == after else "unanswered, not"] += 1
            elif UNCHANGED not in interaction.reply.text:
                possible = [after]
                self.tally["acknowledged"] += 1
        assert found in possible
        self.drowned += self.victims.keys() - victims.keys()
        (self.hp, self.victims), self.unsure = found, None
        return [name for name in victims if creatures[name]["state"] == "dead"]

    async def move(self, dead):
        hp, victims, send = self.hp, dict(self.victims), self.fight.send
        standing = next((name for name, stage in victims.items() if stage != "fallen"), None)
        if self.chance.random() < 0.3:
            hp -= (amount := self.chance.randint(1, 5))
            sent = send("damage", target="Aria", amount=amount)
        elif dead:
            del victims[dead[0]]
            sent = send("creature remove", target=dead[0])
        elif standing and victims[standing] == "dry":
            victims[standing] = "wet"
            sent = send("hazard add", target=standing, hazard="submerged")
        elif standing:
            victims[standing] = "fallen"
            sent = send("damage", target=standing, amount=1)
        elif len(victims) < MOST_VICTIMS:
            victims[name := next(self.names)] = "dry"
            sent = send("creature add", name=name, hp=1, owner=self.fight.gm)
        else:
            hp -= 1
            sent = send("damage", target="Aria", amount=1)
        self.unsure = sent, (hp, victims)
        await sent.acknowledged()

    def story(self):
        """The falls and deaths that were committed, in order."""
        rows = self.fight.sql(
            """SELECT beats FROM log JOIN encounters ON id = encounter
            WHERE channel = :channel AND beats IS NOT NULL ORDER BY number"""
        )
        beats = (beat for (text,) in rows for beat in json.loads(text)["body"])
        return [(beat["name"], WORDS[beat["kind"]]) for beat in beats if beat["kind"] in WORDS]


def _stage(creature):
    return "fallen" if creature["state"] != "up" else "wet" if creature["hazards"] else "dry"


async def play_until(players, moment):
    async with asyncio.TaskGroup() as group:
        playing = [group.create_task(player.play()) for player in players]
        await moment
        for task in playing:
            task.cancel()


async def kill_at_random(arena, chance, slow_posts, *, mid_post):
    await asyncio.sleep(chance.uniform(0, 1))
    if mid_post:
        sent = slow_posts.struck
        await until(lambda: slow_posts.struck > sent)
    await arena.bot.kill()


@pytest.mark.parametrize("nonce_window", [180, 0], ids=["nonces honoured", "nonces expired"])
async def test_kills_at_random_moments_lose_nothing_and_repeat_nothing(arena, nonce_window):
    standin, chance, tally = arena.standin, random.Random(nonce_window), Counter()
    standin.nonce_window = nonce_window
    slow_posts = standin.fail("send", after=True, delay=0.04, times=math.inf)
    players = [Player(await arena.fight(), chance, tally) for _ in range(TABLES)]
    for player in players:
        await player.fight("encounter timer", every="10s")

    for kill in range(KILLS // 2):
        await play_until(players, kill_at_random(arena, chance, slow_posts, mid_post=kill % 3 == 0))
        await arena.start()
    await play_until(players, until(lambda: all(player.drowned for player in players)))

    for player in players:
        fight = player.fight
        await fight("encounter timer", every="off")
        await player.check()
        await fight.delivered()
        story = player.story()
        assert announcements(fight.channel) == story
        assert len(set(story)) == len(story)
        assert {(name, word) for name in player.drowned for word in WORDS.values()} <= set(story)
        posts = [each.nonce for each in fight.channel.messages if each.nonce]
        assert len(set(posts)) == len(posts)
        tally.update(word for _, word in story)
        tally.update(posts=len(posts), timed_rounds=(await fight.export())["round"] - 1)
        assert [await fight.board()] == fight.channel.pins
    assert arena.sql("PRAGMA integrity_check") == [("ok",)]
    assert "Traceback" not in arena.bot.output
    tally["posts in doubt"] = sum(each.route == "history" for each in standin.requests)
    print(f"\n{KILLS // 2} kills: {dict(tally)}")  # noqa: T201


async def test_what_was_sent_just_before_a_kill_is_found_again_after_a_long_outage(arena):
    standin, talkative = arena.standin, await arena.fight()
    new, unreadable = arena.table(), arena.table()  # Their first boards are what is in flight.
    await talkative.board()
    for _ in range(150):
        standin.say(talkative.gm, talkative.channel, "Table talk")
    hung = [each.fail("send", after=True, held=True) for each in (talkative, new, unreadable)]
    standin.deny(unreadable.channel, "read_message_history")
    await talkative.fell_and_kill()
    for each in (new, unreadable):
        await each("encounter start")
    await until(lambda: all(fault.struck for fault in hung))
    for each in (new, unreadable):
        await each("creature add", name="Latecomer", hp=1, owner=each.gm)

    await arena.bot.kill()
    standin.expire_nonces(talkative.channel, new.channel)
    await arena.start()

    await talkative.hears_fall_and_death_once()
    for each in (new, unreadable):
        board = await each.board()
        assert "Latecomer" in board.text
        assert board.pinned
