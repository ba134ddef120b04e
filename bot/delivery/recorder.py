"""Records what Discord did, and remembers it for as long as the database cannot."""

from collections.abc import Callable
from typing import Generic, TypeVar

from bot.service.runner import Service, Unavailable
from bot.service.work import Work

T = TypeVar("T")


class Recorder(Generic[T]):
    """Without this, a full disk would have the same message sent again and again."""

    def __init__(self, service: Service) -> None:
        self._service = service
        self._owed: dict[int, Callable[[Work], T]] = {}

    async def record(self, key: int, outcome: Callable[[Work], T]) -> T:
        try:
            return await self._service.write(outcome)
        except Unavailable:
            self._owed[key] = outcome
            raise

    async def catch_up(self, key: int) -> None:
        """Record what is owed, which must come before anything more is sent for this key."""
        if outcome := self._owed.pop(key, None):
            await self.record(key, outcome)
