"""An in-memory server with the bot and some members in it, and the fight that it opens on."""

import re
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
from simcord import Env

from bot.app import create_bot
from bot.content import DATA, read
from bot.host.settings import Settings
from rules.amounts.dice import Dice
from rules.record import record

_LONGEST_ACTION = 120  # Seconds. A busy machine can take longer than SimCord allows by default.
_COMMAND = re.compile(r"\s*/[a-z]", re.IGNORECASE)
_SENT_AS_CHAT = (
    "That went out as chat, so the bot did not get it. Type `/` and the command's name, pick it "
    "from the list, and then fill in its options."
)
Options = dict[str, str | int | bool]

_BOARD_SECONDS = 2  # The board is posted after a lull.


class DemoGuild:
    """The first member has Manage Server."""

    def __init__(self, env: Env, members: Sequence[str]) -> None:
        self.env = env
        self.guild = env.create_guild("Practice table")
        self.channel = self.guild.create_text_channel("practice-table")
        self._guide = self.guild.create_webhook(self.channel, "Demo")
        managers = self.guild.create_role(
            "Managers", permissions=discord.Permissions(manage_guild=True)
        )
        self.members = {
            name: self.guild.add_member(env.create_user(name), roles=[] if place else [managers])
            for place, name in enumerate(members)
        }

    async def tell(self, text: str) -> None:
        """Post as the demo itself, which is not the bot."""
        await self._guide.send(text)

    async def hint_at_commands(self) -> bool:
        """Explain the latest message, if it is a command that went out as chat."""
        latest = self.channel.last_message
        typed = bool(latest and not latest.author.bot and _COMMAND.match(latest.content))
        if typed:
            await self.tell(_SENT_AS_CHAT)
        return typed


@asynccontextmanager
async def open_guild(members: Sequence[str], dice: Dice | None = None) -> AsyncIterator[DemoGuild]:
    """Run the bot on a database that is deleted afterwards."""
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="woundkeeper-demo-")))
        # Unlike `Settings()`, this reads neither the environment nor `.env`.
        bot = create_bot(Settings.model_construct(database=folder / "demo.db"), dice)
        stack.push_async_callback(bot.service.worker.close)

        env = Env(bot, shard_count=1, settle_timeout=_LONGEST_ACTION)
        env.backend.bot_user.name = "Woundkeeper"
        # The page shows times in UTC, so its UTC is set to what the visitor's own clock says.
        local = datetime.now().astimezone().replace(tzinfo=UTC)
        env.backend.advance_clock(max(int((local - env.now()).total_seconds()), 0))
        await env.start()
        stack.push_async_callback(env.shutdown)
        yield DemoGuild(env, members)


@record
class Scenario:
    """The contents of `demo.toml`."""

    members: tuple[str, ...]
    welcome: str
    moves: tuple[tuple[str, str, Options], ...]


def load_scenario() -> Scenario:
    return read(DATA / "demo.toml", Scenario)


async def stage(scenario: Scenario, guild: DemoGuild) -> None:
    """Play up to the moment at which the visitor arrives."""
    *earlier, last = scenario.moves
    for moves in (earlier, [last]):  # The board comes before the prompt that the page opens on.
        for member, command, options in moves:
            await guild.members[member].slash(guild.channel, command, **options)
        await guild.env.advance_time(_BOARD_SECONDS)
    # Last, because the page opens at the end of the channel.
    await guild.tell(scenario.welcome.strip())
