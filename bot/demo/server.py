"""`woundkeeper demo`, from the first line that it prints to Ctrl+C."""

import asyncio
import webbrowser
from contextlib import AsyncExitStack
from threading import Thread

import click
from simcord import SetupError

from bot.demo.guild import load_scenario, open_guild, stage
from bot.demo.preview import LivePreview
from bot.host.process import stop_signal


async def play(port: int, *, browser: bool) -> None:
    """Serve the practice table until Ctrl+C, or until the page closes it."""
    stop = stop_signal()
    scenario = load_scenario()
    async with open_guild(scenario.members) as guild, AsyncExitStack() as stack:
        await stage(scenario, guild)
        preview = LivePreview(guild, port)
        try:
            await stack.enter_async_context(preview)
        except SetupError as error:
            if not isinstance(error.__cause__, OSError):
                raise
            raise click.ClickException(
                f"Port {port} is taken or not allowed: choose another, or leave out --port."
            ) from None

        click.echo(f"The practice table is at {preview.url}\nPress Ctrl+C to stop.")
        if browser and not stop.is_set():
            # Opening some browsers does not return until they quit.
            Thread(target=webbrowser.open, args=[preview.url], daemon=True).start()
        clock = asyncio.create_task(preview.keep_time())
        clock.add_done_callback(lambda _: stop.set())
        await stop.wait()
        await preview.close()
        await clock
