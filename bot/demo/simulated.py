"""The bot as SimCord needs it, for the demo and the tests."""

from collections.abc import Callable

from discord.ext import tasks

from bot.app import Woundkeeper, create_bot
from bot.host.clock import Alarm
from bot.host.settings import Settings
from rules.amounts.dice import Dice


class _TaskAlarm(Alarm):
    """It waits in a `tasks.Loop`, since SimCord would sit out a `call_later` in real time."""

    @staticmethod
    def call_later(seconds: float, function: Callable[[], object]) -> Callable[[], object]:
        @tasks.loop(seconds=seconds)
        async def wait() -> None:
            if wait.current_loop:  # A loop's first iteration comes at once.
                function()

        return wait.start().cancel


def create_simulated_bot(settings: Settings, dice: Dice | None) -> Woundkeeper:
    return create_bot(settings, dice, alarm=_TaskAlarm)
