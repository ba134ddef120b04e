"""Discord's rate limits, as fixed windows."""

import math
import time
from typing import NamedTuple

from tests.standin.model import ApiError, Request


class Limit(NamedTuple):
    requests: int
    seconds: float


class TooManyRequests(ApiError):
    def __init__(self, retry_after: float, *, is_global: bool = False) -> None:
        super().__init__(429, 0, "You are being rate limited.")
        self.body |= {"retry_after": retry_after, "global": is_global}
        self.headers["Retry-After"] = str(math.ceil(retry_after))
        self.headers["X-RateLimit-Scope"] = "global" if is_global else "user"
        if is_global:
            self.headers["X-RateLimit-Global"] = "true"


class RateLimits:
    """Either limit can be changed at any time, or lifted with None."""

    def __init__(self) -> None:
        self.overall: Limit | None = Limit(50, 1.0)
        self.per_channel: Limit | None = Limit(5, 5.0)  # For each route.
        self._windows: dict[object, tuple[float, int]] = {}

    def admit(self, request: Request, headers: dict[str, str]) -> None:
        """Count the request and add its bucket to the response's headers, or refuse it."""
        if self.overall:
            remaining, reset_after = self._spend("overall", self.overall)
            if remaining < 0:
                raise TooManyRequests(reset_after, is_global=True)
        if self.per_channel and request.channel_id:
            bucket = request.route, request.channel_id
            remaining, reset_after = self._spend(bucket, self.per_channel)
            headers["X-RateLimit-Bucket"] = request.route
            headers["X-RateLimit-Limit"] = str(self.per_channel.requests)
            headers["X-RateLimit-Remaining"] = str(max(remaining, 0))
            headers["X-RateLimit-Reset"] = f"{time.time() + reset_after:.3f}"
            headers["X-RateLimit-Reset-After"] = str(reset_after)
            if remaining < 0:
                raise TooManyRequests(reset_after)

    def _spend(self, bucket: object, limit: Limit) -> tuple[int, float]:
        now = time.monotonic()
        opened, used = self._windows.get(bucket, (now, 0))
        if now - opened >= limit.seconds:
            opened, used = now, 0
        self._windows[bucket] = opened, used + 1
        # Rounded up, so that a client which waits this long is never early.
        reset_after = math.ceil((opened + limit.seconds - now) * 1000) / 1000
        return limit.requests - used - 1, reset_after
