"""Runs the bot against Discord until it is told to stop."""

import asyncio
import gc

from yarl import URL

from bot.app import create_bot
from bot.delivery.gateway import Waits, redirect
from bot.process import stop_signal
from bot.settings import Settings

_WAITS_OF_A_STAND_IN = Waits(first_retry=0.02, steady=0.5, between_identifies=0, for_servers=0.1)


async def serve(settings: Settings, token: str) -> None:
    stop = stop_signal()
    if settings.stand_in:
        redirect(URL(str(settings.stand_in)))
    bot = create_bot(settings, waits=_WAITS_OF_A_STAND_IN if settings.stand_in else None)

    # The libraries' objects never die. Searching them for garbage stalled every command for 40 ms.
    gc.collect()
    gc.freeze()
    # By default, one command's objects are enough to start a search. And a command that waits
    # reaches the older generations, which are searched so seldom that 9 MB of them pile up.
    gc.set_threshold(5000, 1, 1)

    running = asyncio.create_task(bot.start(token))
    running.add_done_callback(lambda _: stop.set())
    await stop.wait()
    failed = running.done()
    await bot.close()
    if failed:
        await running
    running.cancel()
