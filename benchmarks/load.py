"""The real process over sockets, with 10,000 live encounters: CPU, latency, memory and calls."""

import asyncio
import gc
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from statistics import median, quantiles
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
from tests.standin.model import SECONDS_TO_ACKNOWLEDGE
from tests.standin.process import RUN

_SERVERS, _CHANNELS_EACH = 1000, 10
_A_SECOND = 300
_AIM_IN_CORES = 0.6
_AIM_IN_MEGABYTES = 110
_RECORDED_GROWTH = 1.15  # Of memory, from the start to its peak.
_TIMER = 60
_TIMER_MAY_LAG = 3
_RECAPS = 20
_HIT, _DEALT = "3", 1  # The troll has DR 2.


_timed = partial(Figure, needs_quiet_host=True)


@dataclass(frozen=True)
class Flood:
    """Some seconds of commands, and what they cost the bot."""

    sent: list[Any]
    cpu: float
    most_megabytes: float

    def count(self, outcome: str) -> int:
        return sum(_outcome(each) == outcome for each in self.sent)

    def milliseconds(self, outcome: str | None = None) -> list[float]:
        """Until each was answered, or Discord gave up."""
        chosen = (each for each in self.sent if outcome in (None, _outcome(each)))
        return [1000 * (each.latency or SECONDS_TO_ACKNOWLEDGE) for each in chosen]


def _outcome(interaction: Any) -> str:
    if interaction.reply is None:
        return "unanswered"
    return "refused" if interaction.reply.ephemeral else "applied"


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
            process = psutil.Process(bot.pid)
            at_first = _megabytes(process)
            flood = partial(_flood, discord, process, player, busy)
            deadlines = start_timers(database, [channel.id for channel in busy], time())
            steady = await flood(_A_SECOND, seconds=5 if quick else 40)
            timers = late_timers(database, deadlines, time())
            overload = await flood(2 * _A_SECOND, seconds=3 if quick else 15)
            await asyncio.sleep(2)
            afterwards = await flood(_A_SECOND // 3, seconds=2 if quick else 5)
            for each in channels[: 3 if quick else _RECAPS]:
                await _post_a_recap(discord, player, each[2])
            at_last = _megabytes(process)

    floods = steady, overload, afterwards
    peak = max(at_last, *(each.most_megabytes for each in floods))
    landed = _hits_landed(database, [channel.id for channel in busy])
    # One that was answered too late is announced in the channel instead.
    least = sum(each.count("applied") for each in floods)
    most = least + sum(each.count("unanswered") for each in floods)
    return [
        *_of_the_steady_load(steady),
        timers,
        *_of_the_overload(overload, afterwards),
        Figure(
            "Commands lost, or applied though refused",
            max(least - landed, landed - most, 0),
            0,
            detail=f"of {sum(len(each.sent) for each in floods):,}",
        ),
        Figure("Most memory, with some recaps afterwards", peak, unit=" MB", aim=_AIM_IN_MEGABYTES),
        Figure(
            "The same, against the memory before the load",
            peak / at_first,
            unit="×",
            detail=f"{at_first:.0f} MB before",
            before=_RECORDED_GROWTH,
            noise=1.1,
        ),
        *figures,
    ]


def _of_the_steady_load(flood: Flood) -> list[Figure]:
    name, centiles = f"{_A_SECOND} commands a second", quantiles(flood.milliseconds(), n=100)
    applied = flood.count("applied")
    each, failed = flood.cpu / max(applied, 1), len(flood.sent) - applied
    return [
        Figure(
            f"{name}: CPU",
            each * _A_SECOND,
            unit=" cores",
            detail=f"{each * 1000:.2f} ms a command, with the timers, posts and boards",
            aim=_AIM_IN_CORES,
        ),
        _timed(
            f"{name}: p99 to acknowledge", centiles[98], 100, " ms", f"median {centiles[49]:.1f} ms"
        ),
        _timed(f"{name}: refused or unanswered", failed, 0, detail=f"of {len(flood.sent):,}"),
    ]


def _of_the_overload(flood: Flood, afterwards: Flood) -> list[Figure]:
    name, refusals = f"{2 * _A_SECOND} commands a second", flood.milliseconds("refused")
    detail = f"{len(refusals):,} refused of {len(flood.sent):,}"
    return [
        _timed(f"{name}: median to a refusal", median(refusals or [0]), 500, " ms", detail),
        _timed(f"{name}: unanswered", flood.count("unanswered"), 0),
        _timed(
            "Two seconds later: refused or unanswered",
            len(afterwards.sent) - afterwards.count("applied"),
            0,
            detail=f"of {len(afterwards.sent):,}",
        ),
    ]


async def _calls(discord: Any, player: Any, channel: Any) -> list[Figure]:
    """What one quiet channel asks of Discord. It hits a hero, whose HP the board shows."""

    def requests() -> list[Any]:
        return [each for each in discord.requests if each.channel_id == channel.id]

    await discord.slash(player, channel, "damage", target="me", amount="1")
    before_the_answer = len(requests())
    await until(lambda: channel.pins, 20)
    for _ in range(20):
        await discord.slash(player, channel, "damage", target="me", amount="1")
        await asyncio.sleep(0.1)
    await asyncio.sleep(2.5)  # The board waits a second for a lull, and then for the next pass.
    edits = sum(each.method == "PATCH" for each in requests())
    if not edits:
        raise RuntimeError("The board was never brought up to date")
    return [
        Figure("Discord calls before the user sees an answer", before_the_answer, 1),
        Figure("Board edits after 20 hits, 0.1 s apart", edits, 3),
    ]


def _megabytes(process: psutil.Process) -> float:
    return process.memory_info().rss / 1e6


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
    return _timed(
        "300 commands a second: timers that did not fire", late, 0, detail=f"of {len(due)}"
    )


async def _flood(
    discord: Any, bot: psutil.Process, player: Any, channels: list[Any], rate: int, *, seconds: int
) -> Flood:
    """Commands go out on a fixed schedule, whether or not the last has been answered."""
    gc.disable()  # This process plays Discord, and its pauses are not the bot's.
    random, start, sent = Random(0), monotonic(), []
    cpu, megabytes = sum(bot.cpu_times()[:2]), 0.0
    for index in range(rate * seconds):
        if index % 50 == 0:
            megabytes = max(megabytes, _megabytes(bot))
        due = start + index / rate
        await asyncio.sleep(due - monotonic())
        channel = random.choice(channels)
        interaction = discord.send_slash(player, channel, "damage", target=TARGET, amount=_HIT)
        interaction.sent_at = due  # If this process fell behind, that counts too.
        sent.append(interaction)
    # A task for every command would stall this process while the last ones are in flight.
    waiting = [each.acknowledged() for each in sent if each.latency is None]
    await asyncio.gather(*waiting, return_exceptions=True)
    gc.enable()
    return Flood(sent, sum(bot.cpu_times()[:2]) - cpu, max(megabytes, _megabytes(bot)))


def _hits_landed(database: Path, busy: list[int]) -> int:
    return sum((limits.HP - state.creatures[0].hp) // _DEALT for state in _states(database, busy))


def _states(database: Path, channels: list[int]) -> list[Encounter]:
    with closing(open_database(database)) as db:
        rows = filter(None, (encounters.live_in(db, channel) for channel in channels))
        return [snapshots.load(db, row.id, row.step) for row in rows]
