"""Failures that a test arranges for the bot's requests."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field

from tests.standin.model import ApiError, Channel, Request
from tests.standin.rate_limits import TooManyRequests
from tests.standin.routes import ROUTES


@dataclass(eq=False, kw_only=True)
class Fault:
    # Which requests it strikes. None matches any.
    route: str | None = None
    method: str | None = None
    channel: Channel | None = None
    only: Callable[[Request], object] | None = None
    times: float = 1  # Strikes left: math.inf for an outage.
    after: bool = False  # Whether the request takes effect first.

    # What happens: the waits, and then a dropped connection or an error, if either is set.
    held: bool = False  # It hangs until `end`.
    delay: float = 0
    drop: bool = False
    status: int | None = None
    code: int = 0
    retry_after: float = 0.05
    is_global: bool = False

    struck: int = field(default=0, init=False)
    _ended: asyncio.Event = field(default_factory=asyncio.Event, init=False)

    def __post_init__(self) -> None:
        if self.route not in (None, *ROUTES):
            raise ValueError(f"No route is named {self.route!r}. Choose from {', '.join(ROUTES)}.")

    def claim(self, request: Request) -> bool:
        """Spend a strike on this request, if it matches."""
        matches = (
            self.times > 0
            and self.route in (None, request.route)
            and self.method in (None, request.method)
            and (self.channel is None or self.channel.id == request.channel_id)
            and (self.only is None or bool(self.only(request)))
        )
        self.times -= matches
        self.struck += matches
        return matches

    def end(self) -> None:
        self.times = 0
        self._ended.set()

    async def strike(self) -> None:
        if self.held:
            await self._ended.wait()
        await asyncio.sleep(self.delay)
        if self.drop:
            raise ConnectionAbortedError
        if self.status == 429:
            raise TooManyRequests(self.retry_after, is_global=self.is_global)
        if self.status:
            raise ApiError(self.status, self.code, "Injected fault")
