"""Keeps each encounter's pinned board current."""

import logging
from contextlib import suppress
from functools import partial

import discord

from bot.delivery.failures import REQUEST_ERRORS, Failure, classify
from bot.delivery.pacer import Pacer
from bot.delivery.rendering import render
from bot.messages.message import Urgency
from bot.service import posting
from bot.service.posting import Board
from bot.service.runner import Service

log = logging.getLogger(__name__)


class Boards:
    """A board is drawn when its turn to be sent comes, so it is never sent out of date."""

    def __init__(self, client: discord.Client, service: Service, pacer: Pacer) -> None:
        self._client, self._service, self._pacer = client, service, pacer

    def wake(self, encounter: int) -> None:
        self._pacer.ask(("board", encounter), Urgency.BOARD, partial(self._refresh, encounter))

    async def _refresh(self, encounter: int) -> None:
        write = self._service.write
        board = await self._service.read(posting.due_board, encounter)
        if board is None:
            return
        try:
            message = await self._show(board)
        except REQUEST_ERRORS as error:
            log.warning("The board in channel %s failed: %r", board.channel, error)
            match classify(error):
                case Failure.CHANNEL_GONE:
                    await write(posting.channel_deleted, board.channel)
                case Failure.MESSAGE_GONE:
                    await write(posting.board_gone, encounter)
                case failure:
                    await write(
                        posting.retry_board, encounter, hopeless=failure is not Failure.PASSING
                    )
            return
        await write(posting.finish_board, board, message.id if message else None)
        if message and (board.ended or board.message_id is None):
            self._pacer.spend()
            with suppress(*REQUEST_ERRORS):  # It works unpinned too.
                await (message.unpin() if board.ended else message.pin())

    async def _show(self, board: Board) -> discord.Message | None:
        channel = self._client.get_partial_messageable(board.channel)
        if board.message_id:
            edit = await render(board.message, editing=True)
            return await channel.get_partial_message(board.message_id).edit(**edit)
        if board.ended:
            return None
        return await channel.send(nonce=board.nonce, **await render(board.message))
