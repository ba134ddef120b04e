"""A queue that shares one thread's time out among servers.

A server's commands, timers, posts and boards all count as its own. So when one floods the bot,
another's command waits for about two of its jobs, or a tenth of a second if they are short.
"""

from collections import deque
from collections.abc import Callable
from heapq import heappop, heappush
from itertools import count
from threading import Lock
from typing import Generic, TypeVar

T = TypeVar("T")

_ALLOWANCE = 0.05  # Seconds over its share that a server may use, and keep its place in the line.


class FairQueue(Generic[T]):
    """Items go in the order that they came, but a server that is over its share of time goes last.

    Any thread may put. One thread takes, and charges for each item before it takes the next.
    """

    def __init__(self) -> None:
        self._lock = Lock()
        self._arrivals = count()
        self._waiting: dict[int | None, deque[tuple[int, T]]] = {}
        self._firsts: list[tuple[int, int | None]] = []  # A heap of each server's oldest arrival.
        self._used: dict[int | None, float] = {}  # Seconds, since the queue was last empty.
        self._share = 0.0  # What a server that had been waiting all along would have used.

    def put(self, server: int | None, item: T) -> None:
        with self._lock:
            arrival = next(self._arrivals)
            if server not in self._waiting:  # It cannot save up time that it did not ask for.
                self._used[server] = max(self._used.get(server, 0), self._share)
                heappush(self._firsts, (arrival, server))
            self._waiting.setdefault(server, deque()).append((arrival, item))

    def take(self, only_if: Callable[[T], bool] = lambda _: True) -> T | None:
        """The item whose turn it is, or None if there is none or it is not wanted."""
        with self._lock:
            if not self._waiting:
                return None
            items = self._waiting[server := self._pop_next()]
            _, item = items[0]
            if wanted := only_if(item):
                self._share = max(self._share, self._used[server] - _ALLOWANCE)
                items.popleft()
            if items:
                heappush(self._firsts, (items[0][0], server))
            else:
                del self._waiting[server]
            return item if wanted else None

    def charge(self, server: int | None, seconds: float) -> None:
        with self._lock:
            if self._waiting:
                self._used[server] += seconds
                self._share += seconds / (len(self._waiting) + 1)
            else:
                self._used.clear()
                self._share = 0

    def _pop_next(self) -> int | None:
        """The first server within its share, or else the one that is least over it.

        It looks no further than that, or a backlog would slow the thread that must clear it.
        """
        seen = []
        while self._firsts:
            arrival, server = heappop(self._firsts)
            over = self._used[server] - _ALLOWANCE - self._share
            seen.append((over, arrival, server))
            if over <= 0:
                break
        chosen, *passed = sorted(seen)
        for _, arrival, server in passed:
            heappush(self._firsts, (arrival, server))
        return chosen[2]
