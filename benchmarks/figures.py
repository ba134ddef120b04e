"""Timing two things against each other, and reporting a figure against its target."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from statistics import median
from time import process_time

Task = Callable[[], Awaitable[object]]


@dataclass(frozen=True)
class Figure:
    """A measurement, which must not be above `most`."""

    name: str
    value: float
    most: float
    unit: str = ""
    detail: str = ""
    needs_quiet_host: bool = False  # It goes by the wall clock, so other programs can spoil it.

    @property
    def met(self) -> bool:
        return self.value <= self.most

    @property
    def fails_the_check(self) -> bool:
        return not (self.met or self.needs_quiet_host)

    def __str__(self) -> str:
        verdict = "ok  " if self.met else "MISS" if self.fails_the_check else "slow"
        result = f"{round(self.value, 2):g}{self.unit} (target {self.most:g}{self.unit})"
        return f"{verdict} {self.name:<56} {result:<26} {self.detail}".rstrip()


async def compare(name: str, task: Task, against: Task, *, most: float, samples: int) -> Figure:
    """The ratio of two medians of CPU time. The tasks take turns, so noise falls on both alike."""
    times: tuple[list[float], list[float]] = [], []
    for _ in range(samples):
        for each, taken in zip((task, against), times, strict=True):
            start = process_time()
            await each()
            taken.append(process_time() - start)
    first, second = (median(taken) * 1000 for taken in times)
    return Figure(name, first / second, most, "×", f"{first:.2f} ms against {second:.2f} ms")
