"""Notices when the host's clock is set back."""

import math
import time
from collections.abc import Callable

_HARMLESS_STEP = 1
_SECOND_REPORT_AFTER = 5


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
