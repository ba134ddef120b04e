"""An alarm whose wait can be changed, and a watch for the host's clock being set back."""

import asyncio
import math
import time
from collections.abc import Callable

from discord.ext import tasks

_HARMLESS_STEP = 1
_SECOND_REPORT_AFTER = 5


class Alarm:
    """Calls a function once, at the earliest of the times that it has been set for."""

    def __init__(self, ring: Callable[[], object]) -> None:
        self._ring = ring
        self._rings_at = math.inf
        self._cancel: Callable[[], object] = lambda: None

    @property
    def seconds_left(self) -> float:
        return self._rings_at - time.monotonic()

    def ring_within(self, seconds: float) -> bool:
        """Set it. False if it is set to ring sooner already."""
        if (rings_at := time.monotonic() + seconds) >= self._rings_at:
            return False
        self.cancel()
        self._rings_at, self._cancel = rings_at, self.call_later(seconds, self._go_off)
        return True

    def cancel(self) -> None:
        self._cancel()
        self._rings_at = math.inf

    @staticmethod
    def call_later(seconds: float, function: Callable[[], object]) -> Callable[[], object]:
        """Arrange a call, and return how to cancel it. SimCord's clock moves a `tasks.Loop`."""

        @tasks.loop(seconds=seconds)
        async def wait() -> None:
            if wait.current_loop:  # A loop's first iteration comes at once.
                function()

        return wait.start().cancel

    def _go_off(self) -> None:
        self.cancel()
        self._ring()


class RealTimeAlarm(Alarm):
    """It saves a twentieth of a command's CPU, but SimCord would sit it out in real time."""

    @staticmethod
    def call_later(seconds: float, function: Callable[[], object]) -> Callable[[], object]:
        return asyncio.get_running_loop().call_later(seconds, function).cancel


class ClockWatch:
    """Compares a clock with the monotonic one, which cannot be set."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._offset = clock() - time.monotonic()
        self._reports: list[float] = [-math.inf]  # When each is due, by the monotonic clock.

    def was_set_back(self) -> bool:
        """True until `handled`: at a start, when the clock has gone back, and once more after that.

        The second report is for work that was queued by the old clock, and stored after the first.
        """
        now = time.monotonic()
        before, self._offset = self._offset, self._clock() - now
        if self._offset < before - _HARMLESS_STEP:
            self._reports = [now, now + _SECOND_REPORT_AFTER]
        return bool(self._reports) and self._reports[0] <= now

    @property
    def is_unsettled(self) -> bool:
        """Whether a report is still to come."""
        return bool(self._reports)

    def handled(self) -> None:
        self._reports.pop(0)
