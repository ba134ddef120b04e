"""The real process over sockets, with 10,000 live encounters: latency, memory and calls."""

import asyncio
import gc
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import quantiles
from time import monotonic, time
from typing import Any

import psutil

from benchmarks.fights import TARGET, Location, encounter_of, fill
from benchmarks.figures import Figure
from bot.storage import encounters, snapshots
from bot.storage.file import open_database
from bot.timer import Timer
from rules import limits
from rules.model.encounter import Encounter
from tests.standin import BotProcess, StandIn, until
from tests.standin.process import RUN

_SERVERS, _CHANNELS_EACH = 1000, 10
_A_SECOND = 300
_TIMER = 60
_TIMER_MAY_LAG = 3
_RECAPS = 20
_HIT, _DEALT = "3", 1  # The troll has DR 2.


async def measure(folder: Path, *, quick: bool) -> list[Figure]:
    async with StandIn(check_bodies=False) as discord:
        player = discord.member("Player")
        servers = [discord.guild() for _ in range(_SERVERS)]
        channels = [[discord.channel(server) for _ in range(_CHANNELS_EACH)] for server in servers]
        busy, quiet = [each[0] for each in channels], channels[0][1]
        state = encounter_of(12, player.id)
        where = (Location(channel.guild.id, channel.id) for each in channels for channel in each)
        fill(database := folder / "load.db", state, where)

        async with BotProcess(discord, database, command=RUN) as bot:
            await discord.connected(timeout=60)
            figures = await _calls(discord, player, quiet)
            deadlines = start_timers(database, [channel.id for channel in busy], time())
            (process := psutil.Process(bot.pid)).cpu_percent()  # Each counts from its last call.
            psutil.cpu_times_percent()
            sent = await _flood(discord, player, busy, seconds=8 if quick else 60)
            cpu, stolen = process.cpu_percent(), getattr(psutil.cpu_times_percent(), "steal", 0)
            flood_ended, before_recaps = time(), _megabytes(bot.pid)
            posts = sum(request.route == "send" for request in discord.requests)
            timers = late_timers(database, deadlines, flood_ended)
            for each in channels[:_RECAPS]:
                await _post_a_recap(discord, player, each[2])
            memory = _megabytes(bot.pid)

    latencies = [1000 * (each.latency or each.age) for each in sent]
    centiles = quantiles(latencies, n=100)
    landed = _hits_landed(database, [channel.id for channel in busy])
    unanswered = sum(each.latency is None for each in sent)
    detail = f"median {centiles[49]:.1f} ms, slowest {max(latencies):.0f} ms; "
    detail += f"{cpu:.0f}% of a core, with {stolen:.1f}% of the machine taken by its host"
    return [
        Figure("300 commands a second: p99 to acknowledge", centiles[98], 100, " ms", detail),
        Figure(
            "300 commands a second: lost",
            max(abs(len(sent) - landed), unanswered),
            0,
            detail=f"of {len(sent):,}, beside {posts} posts",
        ),
        timers,
        Figure(
            f"Memory after the load and {_RECAPS} recaps",
            memory,
            110,
            " MB",
            f"{before_recaps:.0f} MB before the recaps",
        ),
        *figures,
    ]


async def _calls(discord: Any, player: Any, channel: Any) -> list[Figure]:
    """What one quiet channel asks of Discord."""

    def requests() -> list[Any]:
        return [each for each in discord.requests if each.channel_id == channel.id]

    await discord.slash(player, channel, "damage", target=TARGET, amount=_HIT)
    before_the_answer = len(requests())
    await until(lambda: channel.pins, 20)
    for _ in range(20):
        await discord.slash(player, channel, "damage", target=TARGET, amount=_HIT)
        await asyncio.sleep(0.1)
    await asyncio.sleep(2.5)  # The board waits a second for a lull, and then for the next pass.
    edits = sum(each.method == "PATCH" for each in requests())
    if not edits:
        raise RuntimeError("The board was never brought up to date")
    return [
        Figure("Discord calls before the user sees an answer", before_the_answer, 1),
        Figure("Board edits after 20 hits, 0.1 s apart", edits, 3),
    ]


def _megabytes(pid: int) -> float:
    return psutil.Process(pid).memory_info().rss / 1e6


async def _post_a_recap(discord: Any, player: Any, channel: Any) -> None:
    """End a fight, and wait for its chart."""
    await discord.slash(player, channel, "damage", target=TARGET, amount=_HIT)
    gm = discord.member("GM", manage_server=True)
    await discord.slash(gm, channel, "encounter gm", member=gm)
    question = await discord.slash(gm, channel, "encounter end")
    await discord.click(gm, question.reply, "End the encounter")
    await until(lambda: any(message.attachments for message in channel.messages), 60)


def start_timers(database: Path, channels: list[int], now: float) -> dict[int, float]:
    """Give each channel a timer, and return their deadlines, which are spread over one interval."""
    deadlines = {each: now + _TIMER * index / len(channels) for index, each in enumerate(channels)}
    with closing(open_database(database)) as db, db.atomic():
        for channel, deadline in deadlines.items():
            row = encounters.live_in(db, channel)
            assert row is not None
            row.timer = Timer(_TIMER, "round", due=deadline)
            encounters.save(db, row)
    return deadlines


def late_timers(database: Path, deadlines: dict[int, float], now: float) -> Figure:
    """How many of the timers that ran out a while ago have not moved their round on."""
    due = [channel for channel, deadline in deadlines.items() if deadline < now - _TIMER_MAY_LAG]
    if not due:
        raise RuntimeError("No timer ran out during the load")
    late = len(due) - sum(state.turn.round > 1 for state in _states(database, due))
    return Figure(
        "300 commands a second: timers that did not fire", late, 0, detail=f"of {len(due)}"
    )


async def _flood(discord: Any, player: Any, channels: list[Any], seconds: int) -> list[Any]:
    """Commands go out on a fixed schedule, whether or not the last has been answered."""
    gc.disable()  # This process plays Discord, and its pauses are not the bot's.
    random, start, sent = Random(0), monotonic(), []
    for index in range(_A_SECOND * seconds):
        due = start + index / _A_SECOND
        await asyncio.sleep(due - monotonic())
        channel = random.choice(channels)
        interaction = discord.send_slash(player, channel, "damage", target=TARGET, amount=_HIT)
        interaction.sent_at = due  # If this process fell behind, that counts too.
        sent.append(interaction)
    # A task for every command would stall this process while the last ones are in flight.
    waiting = [each.acknowledged() for each in sent if each.latency is None]
    await asyncio.gather(*waiting, return_exceptions=True)
    gc.enable()
    return sent


def _hits_landed(database: Path, busy: list[int]) -> int:
    return sum((limits.HP - state.creatures[0].hp) // _DEALT for state in _states(database, busy))


def _states(database: Path, channels: list[int]) -> list[Encounter]:
    with closing(open_database(database)) as db:
        rows = filter(None, (encounters.live_in(db, channel) for channel in channels))
        return [snapshots.load(db, row.id, row.step) for row in rows]
