"""CPU time for a lone command, against an earlier revision, with both as real processes.

At a real table, seconds pass between commands. So each pays for its own pass of the scheduler and
its own edit of the board, on a processor whose caches have gone cold. A batch would hide all that.
"""

import asyncio
import shutil
import subprocess
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.figures import Figure
from tests.standin import BotProcess, StandIn, until
from tests.standin.process import REPOSITORY, RUN

_AIM = 0.7
_NOISE = 1.1  # Two copies of one revision differ by less than this.
_UNDO_HISTORY = 55  # Enough commands to fill it.
_SECONDS_APART = 2.7  # The board follows after one, and the rate limit frees its place after two.
# Who sends each command, its options, and something that its answer must hold.
COMMANDS = {
    "damage": ("player", {"target": "troll", "amount": "2d6+3 fire"}, "Troll"),
    "use": ("player", {"action": "Longsword", "target": "troll"}, "Longsword"),
    "next": ("gm", {}, ""),
}


class Cpu(NamedTuple):
    """Milliseconds of a whole process, and of its database's thread, where the service runs."""

    process: float
    service: float


@dataclass
class Table:
    """One bot, with a fight of twelve."""

    pid: int
    send: Callable[[str], Awaitable[None]]

    def cpu(self) -> Cpu:
        """So far. It asks Linux itself, since psutil counts in steps of 10 ms."""
        threads = {
            int(path.parent.name): int(path.read_text().split()[0]) / 1e6
            for path in Path(f"/proc/{self.pid}/task").glob("*/schedstat")
        }
        return Cpu(sum(threads.values()), max(ms for id_, ms in threads.items() if id_ != self.pid))


def check_out(revision: str, folder: Path) -> Path:
    """A folder for PYTHONPATH, from which that revision runs on today's libraries."""
    archive, code = folder / "revision.tar", folder / "revision"
    subprocess.run(["git", "archive", "-o", archive, revision], cwd=REPOSITORY, check=True)
    shutil.unpack_archive(archive, code)
    (code / "data").rename(code / "woundkeeper_data")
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

        yield Table(bot.pid, send)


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
    """Each command has a bot of each revision. They take turns, so noise falls on all alike."""
    if revision is None:
        return []
    old = check_out(revision, folder)
    async with AsyncExitStack() as stack:
        tables = {}
        for index, (command, code) in enumerate(product(COMMANDS, (REPOSITORY, old))):
            table = open_table(code, folder / f"against {index}.db")
            tables[command, code] = await stack.enter_async_context(table)
        spent = await cpu_of_lone_commands(tables, samples=10 if quick else 30)
    return [
        figure
        for each in COMMANDS
        for figure in compared(f"A lone /{each}", spent[each, REPOSITORY], spent[each, old])
    ]


def compared(what: str, now: Cpu, then: Cpu) -> Iterator[Figure]:
    for part, ours, theirs, aim in zip(Cpu._fields, now, then, (_AIM, None), strict=True):
        name = f"{what}: CPU of the {part}, new against old"
        detail = f"{ours:.2f} ms against {theirs:.2f} ms"
        yield Figure(name, ours / theirs, unit="×", detail=detail, before=1, noise=_NOISE, aim=aim)


async def cpu_of_lone_commands(
    tables: dict[tuple[str, Path], Table], samples: int
) -> dict[tuple[str, Path], Cpu]:
    """The mean for each table's command, with all that its bot does until the next."""
    for (command, _), table in tables.items():
        for _ in range(_UNDO_HISTORY):
            await table.send(command)
    await asyncio.sleep(_SECONDS_APART)
    before = {key: table.cpu() for key, table in tables.items()}
    for _ in range(samples):
        for (command, _), table in tables.items():
            await asyncio.gather(table.send(command), asyncio.sleep(_SECONDS_APART / len(tables)))
    await asyncio.sleep(_SECONDS_APART)
    return {
        key: Cpu(*((b - a) / samples for a, b in zip(before[key], table.cpu(), strict=True)))
        for key, table in tables.items()
    }
