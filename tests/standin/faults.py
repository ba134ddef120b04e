"""Failures that a test arranges for the bot's requests."""

import asyncio
from dataclasses import dataclass

from tests.standin.model import ApiError, Channel, Request
from tests.standin.rate_limits import TooManyRequests
from tests.standin.routes import ROUTES


@dataclass(eq=False, kw_only=True)
class Fault:
    # Which requests it strikes. None matches any.
    route: str | None = None
    method: str | None = None
    channel: Channel | None = None
    times: float = 1  # Strikes left: math.inf for an outage, and set to 0 to end it.
    after: bool = False  # Whether the request takes effect first.

    # What happens: the delay, and then a dropped connection or an error, if either is set.
    delay: float = 0
    drop: bool = False
    status: int | None = None
    code: int = 0
    retry_after: float = 0.05
    is_global: bool = False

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
        )
        self.times -= matches
        return matches

    async def strike(self) -> None:
        await asyncio.sleep(self.delay)
        if self.drop:
            raise ConnectionAbortedError
        if self.status == 429:
            raise TooManyRequests(self.retry_after, is_global=self.is_global)
        if self.status:
            raise ApiError(self.status, self.code, "Injected fault")
