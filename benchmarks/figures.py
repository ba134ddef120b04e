"""Timing two things against each other, and judging a figure."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import StrEnum
from statistics import median
from time import process_time

Task = Callable[[], Awaitable[object]]

_NOISE = 1.25  # Runs on one host differ by less than this.


class Verdict(StrEnum):
    """What a figure comes to. Those in capitals fail the check."""

    OK = "ok"
    AIM_NOT_MET = "aim"
    SLOW = "slow"
    STEP_BACK = "WORSE"
    BROKEN_PROMISE = "BROKEN"


@dataclass(frozen=True)
class Figure:
    """A measurement, of which less is better.

    `most` is a promise. `before` is the same ratio as it was last recorded, or as another revision
    has it, and `noise` is how many times that it may be. An `aim` is hoped for, and fails nothing.
    """

    name: str
    value: float
    most: float | None = None
    unit: str = ""
    detail: str = ""
    before: float | None = None
    noise: float = _NOISE
    aim: float | None = None
    needs_quiet_host: bool = False  # It goes by the wall clock, so other programs can spoil it.

    @property
    def verdict(self) -> Verdict:
        if self.most is not None and self.value > self.most:
            return Verdict.SLOW if self.needs_quiet_host else Verdict.BROKEN_PROMISE
        if self.before is not None and self.value > self.before * self.noise:
            return Verdict.STEP_BACK
        if self.aim is not None and self.value > self.aim:
            return Verdict.AIM_NOT_MET
        return Verdict.OK

    @property
    def fails_the_check(self) -> bool:
        return self.verdict in (Verdict.STEP_BACK, Verdict.BROKEN_PROMISE)

    def __str__(self) -> str:
        bounds = {"at most": self.most, "was": self.before, "aim": self.aim}
        terms = (f"{word} {each:g}" for word, each in bounds.items() if each is not None)
        result = f"{round(self.value, 2):g}{self.unit} ({', '.join(terms)})"
        return f"{self.verdict:<6} {self.name:<56} {result:<30} {self.detail}".rstrip()


async def compare(
    name: str, task: Task, against: Task, *, most: float, samples: int, before: float | None = None
) -> Figure:
    """The ratio of two medians of CPU time. The tasks take turns, so noise falls on both alike."""
    times: tuple[list[float], list[float]] = [], []
    for _ in range(samples):
        for each, taken in zip((task, against), times, strict=True):
            start = process_time()
            await each()
            taken.append(process_time() - start)
    first, second = (median(taken) * 1000 for taken in times)
    return Figure(
        name, first / second, most, "×", f"{first:.2f} ms against {second:.2f} ms", before
    )
