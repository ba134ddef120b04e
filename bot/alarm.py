"""Calls a function after a wait, which can be changed meanwhile."""

import math
import time
from collections.abc import Callable

from discord.ext import tasks


class Alarm:
    """It waits in a `tasks.Loop`, since SimCord would sit out a `call_later` in real time."""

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

        @tasks.loop(seconds=seconds)
        async def wait() -> None:
            if wait.current_loop:  # A loop's first iteration comes at once.
                self.cancel()
                self._ring()

        self.cancel()
        self._rings_at, self._cancel = rings_at, wait.start().cancel
        return True

    def cancel(self) -> None:
        self._cancel()
        self._rings_at = math.inf
