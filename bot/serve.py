"""`woundkeeper run`: the bot as a process, from its first line of log to its exit."""

import asyncio
import gc
import logging
import sys
from importlib.metadata import version

import click
import discord
from yarl import URL

from bot.app import create_bot
from bot.delivery.gateway import Waits, redirect
from bot.host.clock import RealTimeAlarm
from bot.host.health import answering_checks
from bot.host.process import lock_shards, start_logging, stop_signal
from bot.host.settings import HOW_TO_GET_A_TOKEN, PREFIX, Settings

if sys.platform == "win32":
    from asyncio import run
else:
    from uvloop import run  # It saves a twentieth of the process's CPU, and has no Windows build.

log = logging.getLogger(__name__)

_BAD_TOKEN = f"Discord refused the token: {HOW_TO_GET_A_TOKEN}."
_BAD_SHARDS = f"Discord refused the shards: check {PREFIX}SHARD_COUNT and {PREFIX}SHARD_IDS."
_CLOSE_CODES = {4004: _BAD_TOKEN, 4010: _BAD_SHARDS, 4011: _BAD_SHARDS}
_WAITS_OF_A_STAND_IN = Waits(first_retry=0.02, steady=0.5, between_identifies=0, for_servers=0.1)


def serve(settings: Settings, token: str) -> None:
    """Run the bot until it is told to stop, or Discord refuses it."""
    start_logging(token, settings.log_level)
    try:
        with lock_shards(settings.database, settings.shards):
            run(_run_until_stopped(settings, token))
    except discord.LoginFailure as error:
        raise click.ClickException(_BAD_TOKEN) from error
    except discord.ConnectionClosed as error:
        why = _CLOSE_CODES.get(error.code, f"Discord closed the connection with code {error.code}.")
        raise click.ClickException(why) from error


async def _run_until_stopped(settings: Settings, token: str) -> None:
    stop = stop_signal()
    if settings.stand_in:
        redirect(URL(str(settings.stand_in)))
    waits = _WAITS_OF_A_STAND_IN if settings.stand_in else None
    bot = create_bot(settings, waits=waits, alarm=RealTimeAlarm)
    _log_the_start(settings)

    # The libraries' objects never die. Searching them for garbage stalled every command for 40 ms.
    gc.collect()
    gc.freeze()
    # By default, one command's objects are enough to start a search. And a command that waits
    # reaches the older generations, which are searched so seldom that 9 MB of them pile up.
    gc.set_threshold(5000, 1, 1)

    async with answering_checks(settings, bot.find_trouble):
        running = asyncio.create_task(bot.start(token))
        running.add_done_callback(lambda _: stop.set())
        await stop.wait()
        failed = running.done()
        await bot.close()
    if failed:
        await running
    running.cancel()
    log.info("Stopped.")


def _log_the_start(settings: Settings) -> None:
    # A host who expects the old fights learns here that the setting or the volume is wrong.
    database = settings.database.resolve()
    which = "the database" if database.exists() else "a new database,"
    log.info("Woundkeeper %s is starting with %s %s", version("woundkeeper"), which, database)
