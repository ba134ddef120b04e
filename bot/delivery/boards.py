"""Keeps each encounter's pinned board current.

A board that would read as it did is not edited, as after a light hit on a secret monster. What a
board shows is remembered only in memory, and not over a new session or a failed edit.
"""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import discord
from cachetools import TTLCache

from bot.delivery.channel_access import is_voice_chat
from bot.delivery.failures import REQUEST_ERRORS, Failure, Recorder, classify, wait_asked
from bot.delivery.rate_limiter import RateLimiter
from bot.delivery.render import render
from bot.messages.parts.message import Urgency
from bot.service.context import Transaction
from bot.service.jobs import delivery
from bot.service.jobs.delivery import Board
from bot.service.runner import Service, Unavailable

log = logging.getLogger(__name__)

_SECONDS_REMEMBERED = 600  # It also limits how long a deletion that went unheard can last.

ResultWriter = Callable[[Transaction], bool | None]  # True if that leaves the board current.


class Boards:
    """A board is drawn when its turn to be sent comes, so it is never sent out of date.

    One that reads as it did is not sent at all. What each shows is kept only in memory, since a
    process that is killed cannot know whether its last edit arrived.
    """

    def __init__(self, client: discord.Client, service: Service, rate_limiter: RateLimiter) -> None:
        self._client, self._service, self._rate_limiter = client, service, rate_limiter
        self._recorder = Recorder[bool | None](service.write_quietly)
        # A hash of what each board is known to show, by server and then by encounter.
        self._shown: TTLCache[int | None, dict[int, int]] = TTLCache(10_000, _SECONDS_REMEMBERED)

    def wake(self, server: int, encounter: int) -> None:
        self._rate_limiter.ask(
            server, ("board", encounter), Urgency.BOARD, partial(self._refresh, server, encounter)
        )

    def forget(self, server: int | None) -> None:
        """Have a server's boards sent when they are next due, changed or not."""
        self._shown.pop(server, None)

    async def _refresh(self, server: int, encounter: int) -> None:
        """The scheduler has handed this board over, and looks at it again only if it is woken."""
        is_current = None
        try:
            with suppress(Unavailable):
                await self._recorder.catch_up(server, encounter)
                if write_result := await self._attempt(server, encounter):
                    is_current = await self._record(server, encounter, write_result)
        finally:
            if not is_current:
                self._service.wake_scheduler()

    async def _record(self, server: int, encounter: int, write_result: ResultWriter) -> bool | None:
        try:
            return await self._recorder.record(server, encounter, write_result)
        except Unavailable:
            raise
        except Exception:  # Left due, the board would be sent at every pass.
            log.exception("The board of encounter %s could not be recorded", encounter)
            await self._service.write(server, delivery.postpone_board, encounter)
            return False

    async def _attempt(self, server: int, encounter: int) -> ResultWriter | None:
        """Show a board, if it is due. Returns how to record the result."""
        try:
            board = await self._service.read(server, delivery.due_board, encounter)
            if board is None:
                return None
            message_id = await self._show_if_changed(board)
        except Unavailable:
            raise
        except Exception as error:
            ours = not isinstance(error, REQUEST_ERRORS)
            log.warning("The board of encounter %s failed: %r", encounter, error, exc_info=ours)
            return _failure_writer(error, encounter)
        return partial(delivery.finish_board, shown=board, message_id=message_id)

    async def _show_if_changed(self, board: Board) -> int | None:
        # The hash is taken out first, since a request that fails may have had its effect.
        shown, message_id = self._shown.setdefault(board.server, {}), board.message_id
        if shown.pop(board.encounter, None) != hash((message_id, board.message, board.ended)):
            message_id = await self._show(board)
            log.debug("Sent the board of encounter %s", board.encounter)
        shown[board.encounter] = hash((message_id, board.message, board.ended))
        return message_id

    async def _show(self, board: Board) -> int | None:
        channel = self._client.get_partial_messageable(board.channel)
        message_id = board.message_id or (await self._find(board, channel) if board.tried else None)
        if message_id:
            edit = await render(board.message, self._client, editing=True)
            message = await channel.get_partial_message(message_id).edit(**edit)
        elif board.ended:
            return None
        else:
            await self._service.write(board.server, delivery.board_in_flight, board.encounter)
            message = await channel.send(
                nonce=board.nonce, **await render(board.message, self._client)
            )
            if board.tried:  # The nonce may have brought back an earlier try, as it read then.
                await message.edit(**await render(board.message, self._client, editing=True))
        has_pins = not is_voice_chat(self._client.get_channel(board.channel))
        if has_pins and (board.ended or board.message_id is None):
            with suppress(*REQUEST_ERRORS):  # It works unpinned too.
                await (message.unpin() if board.ended else message.pin())
        return message.id

    async def _find(self, board: Board, channel: discord.PartialMessageable) -> int | None:
        """A board that an earlier try posted. It begins with the same title."""
        title = board.message.card.partition(" · ")[0] + " · "
        with suppress(discord.Forbidden):
            async for message in channel.history():
                card = message.embeds[0].description or "" if message.embeds else ""
                ours = message.author == self._client.user and not message.interaction_metadata
                if ours and message.id > board.encounter and card.startswith(title):
                    return message.id
        return None


def _failure_writer(error: Exception, encounter: int) -> ResultWriter:
    match classify(error):
        case Failure.CHANNEL_GONE:
            return partial(delivery.board_channel_deleted, encounter=encounter)
        case Failure.MESSAGE_GONE:
            return partial(delivery.board_gone, encounter=encounter)
        case Failure.PASSING:
            return partial(delivery.retry_board, encounter=encounter, at_least=wait_asked(error))
        case _:
            return partial(delivery.postpone_board, encounter=encounter)
