"""The bot as a real process on the stand-in, and fights to play in it."""

import json
import re
import sqlite3
import time
from contextlib import asynccontextmanager, closing

from tests.standin import BotProcess, StandIn, until

QUICK = {"WOUNDKEEPER_TICK_SECONDS": "0.05"}
UNCHANGED = "nothing was changed"


def announcements(channel):
    """Every fall and death that a channel was told of, in order, as (name, what)."""
    lines = (line for message in channel.messages for line in message.content.split("\n"))
    return [
        (name, found[2])
        for line in lines
        if (found := re.match(r"(.*?)\b(incapacitated|dead)\b", line))
        for name in re.findall(r"\*\*(\w+)\*\*", found[1])
    ]


class Fight:
    """A channel, and the GM of its encounter."""

    def __init__(self, arena, channel):
        self.arena, self.standin, self.channel = arena, arena.standin, channel
        self.gm = self.standin.member("Gwen", manage_server=True)

    def send(self, command, by=None, /, **options):
        return self.standin.send_slash(by or self.gm, self.channel, command, **options)

    async def __call__(self, command, by=None, /, **options):
        return await self.standin.reply_to(self.send(command, by, **options))

    async def begin(self):
        """Round 1, and Aria's turn. Dov has 5 HP. The GM plays all three, so nothing is secret."""
        await self("encounter start")
        for name, hp, initiative in (("Aria", 10_000, 20), ("Borin", 30, 10), ("Dov", 5, 5)):
            await self("creature add", name=name, hp=hp, initiative=initiative, owner=self.gm)
        self.prompt = await self("next")
        return self

    async def fell(self):
        return await self("damage", target="Dov", amount=5)

    async def fell_and_kill(self):
        await self.fell()
        await self("creature kill", target="Dov")

    async def hears_fall_and_death_once(self):
        await self.delivered()
        assert announcements(self.channel) == [("Dov", "incapacitated"), ("Dov", "dead")]

    async def export(self):
        return json.loads((await self("encounter export")).attachments[0].data)

    async def creature(self, name):
        return next(each for each in (await self.export())["creatures"] if each["name"] == name)

    async def hp(self, name):
        return (await self.creature(name))["hp"]

    @property
    def boards(self):
        return [each for each in self.channel.messages if each.embeds and not each.interaction]

    async def board(self):
        """The board, once it is up to date. It need not wait for a lull."""
        self.sql("UPDATE boards SET due = 0 WHERE due AND encounter = :id", id=self.stored("id"))
        await until(lambda: self.boards and not self.board_is_due)
        [board] = self.boards
        return board

    async def delivered(self):
        await until(lambda: not self.sql("SELECT id FROM outbox WHERE channel = :channel"))

    async def parked(self):
        await until(lambda: self.sql("SELECT 1 FROM outbox WHERE channel=:channel AND due IS NULL"))

    def time_is_up(self):
        """Bring a running timer's deadline forward to now."""
        self.sql(
            "UPDATE encounters SET timer_due = :now WHERE channel = :channel AND timer_due",
            now=time.time(),
        )

    def stored(self, column):
        sql = f"SELECT {column} FROM encounters JOIN boards ON encounter=id WHERE channel=:channel"
        return self.sql(sql)[0][0]

    @property
    def board_is_due(self):
        return self.stored("due") is not None

    def requests(self, route=None):
        mine = (each for each in self.standin.requests if each.channel_id == self.channel.id)
        return [each for each in mine if route in (None, each.route)]

    def fail(self, route, **how):
        return self.standin.fail(route, channel=self.channel, **how)

    def fail_posts(self, **how):
        """The same for announcements, and not for the board."""
        return self.fail("send", only=lambda request: not request.body.get("embeds"), **how)

    def sql(self, statement, **values):
        return self.arena.sql(statement, channel=self.channel.id, **values)


class Arena:
    def __init__(self, standin, bot, database):
        self.standin, self.bot, self.database = standin, bot, database

    def table(self, channel=None, **guild):
        """A channel with no encounter yet: by default, in a server of its own."""
        return Fight(self, channel or self.standin.channel(self.standin.guild(**guild)))

    async def fight(self, channel=None, **guild):
        return await self.table(channel, **guild).begin()

    async def fight_in_thread(self):
        return await self.fight(self.standin.thread(self.table().channel))

    async def start(self, *shards, **env):
        identifies = self.standin.gateway.identifies
        await self.bot.start(**env)
        await until(lambda: self.standin.gateway.identifies > identifies, 60)
        await self.standin.connected(*shards)

    async def let_the_scheduler_pass(self):
        """Wait for a board to be posted elsewhere, which takes a second of passes."""
        witness = self.table()
        await witness("encounter start")
        await until(lambda: witness.boards)

    def sql(self, statement, **values):
        with closing(sqlite3.connect(self.database, timeout=20)) as db, db:
            rows, changed = db.execute(statement, values).fetchall(), db.total_changes
        if changed and self.bot.running:
            self.wake_the_scheduler()
        return rows

    def wake_the_scheduler(self):
        """It looks at the deadlines after a write of its own process, which this event causes."""
        self.standin.guild()


@asynccontextmanager
async def open_arena(folder, *shards, **env):
    database = folder / "woundkeeper.db"
    async with StandIn() as standin, BotProcess(standin, database, env=QUICK | env) as bot:
        standin.limits.per_channel = None  # Five posts in five seconds would make for slow tests.
        await standin.connected(*shards)
        yield Arena(standin, bot, database)
        assert not standin.violations
