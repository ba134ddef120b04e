"""CPU time for each command, against an earlier revision, with both as real processes."""

import asyncio
import shutil
import subprocess
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

from benchmarks.figures import Figure
from tests.standin import BotProcess, StandIn, until
from tests.standin.process import REPOSITORY, RUN

_MOST = 0.7
_BATCH = 50  # As many as fill the undo history.
# Who sends each command, its options, and something that its answer must hold.
COMMANDS = {
    "damage": ("player", {"target": "troll", "amount": "2d6+3 fire"}, "Troll"),
    "use": ("player", {"action": "Longsword", "target": "troll"}, "Longsword"),
    "next": ("gm", {}, ""),
}


@dataclass
class Table:
    """One bot, with a fight of twelve."""

    process: psutil.Process
    send: Callable[[str], Awaitable[None]]

    def cpu(self) -> tuple[float, float]:
        """Seconds so far: of the database's thread, where the service runs, and of them all."""
        threads = {each.id: each.user_time + each.system_time for each in self.process.threads()}
        whole = sum(self.process.cpu_times()[:2])
        del threads[self.process.pid]
        return max(threads.values()), whole


def check_out(revision: str, folder: Path) -> Path:
    """A folder for PYTHONPATH, from which that revision runs on today's libraries."""
    archive, code = folder / "revision.tar", folder / "revision"
    subprocess.run(["git", "archive", "-o", archive, revision], cwd=REPOSITORY, check=True)
    shutil.unpack_archive(archive, code)
    (code / "data").rename(code / "woundkeeper_data")
    if "orjson" not in (code / "pyproject.toml").read_text():  # discord.py uses it if it is there.
        (code / "orjson.py").write_text("raise ModuleNotFoundError\n")
    return code


@asynccontextmanager
async def open_table(code: Path, database: Path) -> AsyncIterator[Table]:
    async with (
        StandIn(check_bodies=False) as discord,
        BotProcess(discord, database, command=RUN, env={"PYTHONPATH": str(code)}) as bot,
    ):
        discord.limits.per_channel = None
        channel = discord.channel(discord.guild())
        members = {name: discord.member(name) for name in ("gm", "player", "a", "b", "c")}
        await discord.connected()
        await _set_up(discord, channel, members)

        async def send(command: str) -> None:
            who, options, expected = COMMANDS[command]
            reply = (await discord.slash(members[who], channel, command, **options)).reply
            if reply.ephemeral or expected not in reply.text:
                raise RuntimeError(f"/{command} did not work: {reply.text}")

        yield Table(psutil.Process(bot.pid), send)


async def _set_up(discord: Any, channel: Any, members: dict[str, Any]) -> None:
    """Four heroes, a troll with secret defenses, and seven stock monsters."""
    gm, *players = members.values()
    await discord.slash(gm, channel, "encounter start")
    for initiative, (player, name) in enumerate(
        zip(players, ("Aria", "Borin", "Cass", "Dov"), strict=True)
    ):
        await discord.slash(player, channel, "join", name=name, hp=30, ac=15, initiative=initiative)
    sword = {"target": "Aria", "name": "Longsword", "text": "+7 to hit, 1d8+4 slashing"}
    await discord.slash(players[0], channel, "action add", **sword)
    troll = {"name": "Troll", "hp": 1_000_000, "ac": 15, "resist": "fire", "dr": 2}
    await discord.slash(gm, channel, "creature add", **troll)
    await discord.slash(gm, channel, "creature add", name="goblin", count=7)
    await discord.slash(gm, channel, "next")
    await until(lambda: channel.pins)


async def measure(folder: Path, *, quick: bool, revision: str | None) -> list[Figure]:
    """The two take turns, a batch at a time, so that noise falls on both alike."""
    if revision is None:
        return []
    figures, batches = [], 8 if quick else 40
    async with AsyncExitStack() as stack:
        tables = [
            await stack.enter_async_context(open_table(code, folder / f"against {index}.db"))
            for index, code in enumerate((REPOSITORY, check_out(revision, folder)))
        ]
        for command in COMMANDS:
            await _play(tables, command, batches=1)
            before = [table.cpu() for table in tables]
            await _play(tables, command, batches)
            after = [table.cpu() for table in tables]
            for index, part in enumerate(("the service", "the process")):
                now, then = (
                    (end[index] - start[index]) * 1000 / (batches * _BATCH)
                    for start, end in zip(before, after, strict=True)
                )
                name = f"CPU for /{command} in {part}, against {revision}"
                detail = f"{now:.2f} ms against {then:.2f} ms"
                figures.append(Figure(name, now / then, _MOST, "×", detail))
    return figures


async def _play(tables: list[Table], command: str, batches: int) -> None:
    for _ in range(batches):
        for table in tables:
            for _ in range(_BATCH):
                await table.send(command)
    await asyncio.sleep(0.1)
