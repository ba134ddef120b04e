"""Puts the bot together, starts it and stops it."""

import asyncio
import random
from contextlib import suppress
from functools import partial

import discord

from bot.cogs import COGS
from bot.cogs.base import report_error
from bot.cogs.startup import Startup
from bot.cogs.taps import Press
from bot.delivery.client import Client
from bot.delivery.gateway import Waits
from bot.host.clock import Alarm
from bot.host.settings import Settings
from bot.scheduler import Scheduler
from bot.service.runner import Service
from rules.amounts.dice import Dice

_SHUTDOWN_SECONDS = 8  # Docker kills a process 10 seconds after asking it to stop.


class Woundkeeper(Client):
    """The whole bot."""

    def __init__(self, service: Service, waits: Waits, alarm: type[Alarm]) -> None:
        super().__init__(service, waits)
        self._alarm = alarm

    async def setup_hook(self) -> None:
        await self.service.worker.open()
        self.tree.error(report_error)
        self.add_dynamic_items(Press)
        for cog in (*COGS, partial(Scheduler, alarm=self._alarm), Startup):
            await self.add_cog(cog(self))

    async def find_trouble(self) -> str | None:
        """What keeps the bot from working, if anything does."""
        if isinstance(scheduler := self.get_cog(Scheduler.__cog_name__), Scheduler):
            return await scheduler.find_trouble()
        return "The bot is stopping." if self.service.closing else "The bot has not logged in yet."

    async def close(self) -> None:
        """Finish what is in hand. Whatever is left waits in the outbox for the next start."""
        await self.remove_cog(Scheduler.__cog_name__)
        self.service.closing = True
        self.service.file_turns.close()
        with suppress(TimeoutError):
            async with asyncio.timeout(_SHUTDOWN_SECONDS):
                await self.replies.drain()
                await self.rate_limiter.drain()
                await self.replies.drain()
        await self.rate_limiter.close()
        await self.service.worker.close()
        await super().close()


def create_bot(
    settings: Settings | None = None,
    dice: Dice | None = None,
    waits: Waits | None = None,
    alarm: type[Alarm] = Alarm,
) -> Woundkeeper:
    """The bot, not yet connected."""

    def clock() -> float:
        return discord.utils.utcnow().timestamp()

    service = Service(settings or Settings(), dice or random.Random(), clock)
    return Woundkeeper(service, waits or Waits(), alarm)
