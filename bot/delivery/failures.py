"""What a failed request to Discord means for the message that it carried."""

from enum import Enum, auto

import aiohttp
import discord

REQUEST_ERRORS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)


class Failure(Enum):
    """The kinds of failure, by what is to be done about them."""

    CHANNEL_GONE = auto()
    MESSAGE_GONE = auto()
    ANSWERED = auto()  # An earlier try got through after all.
    BARRED = auto()  # Nothing can be posted there, until somebody changes something.
    REJECTED = auto()  # This message never can.
    PASSING = auto()


_BY_CODE = {
    10003: Failure.CHANNEL_GONE,
    10008: Failure.MESSAGE_GONE,
    30046: Failure.PASSING,  # Too many edits to an old message.
    40003: Failure.PASSING,  # Direct messages were opened too fast.
    40060: Failure.ANSWERED,
    50083: Failure.BARRED,  # An archived thread.
    160005: Failure.BARRED,  # A locked thread.
    200000: Failure.REJECTED,  # AutoMod.
}


def classify(error: Exception) -> Failure:
    if not isinstance(error, REQUEST_ERRORS):
        return Failure.REJECTED  # The fault is ours, and would only come again.
    if not isinstance(error, discord.HTTPException):
        return Failure.PASSING
    if error.code in _BY_CODE:
        return _BY_CODE[error.code]
    if error.status in (401, 403, 404):
        return Failure.BARRED
    return Failure.REJECTED if error.status in (400, 413) else Failure.PASSING


def wait_asked(error: Exception) -> float:
    """The seconds for which Discord wants no further try."""
    return error.retry_after if isinstance(error, discord.RateLimited) else 0
