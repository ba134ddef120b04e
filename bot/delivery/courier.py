"""Sends the outbox: each channel's posts in order, and each of them once."""

import logging
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import discord

from bot.delivery.failures import REQUEST_ERRORS, Failure, classify
from bot.delivery.pacer import Pacer
from bot.delivery.permissions import can_post
from bot.delivery.rendering import render
from bot.messages.fitting import fitted
from bot.service import posting
from bot.service.posting import Post
from bot.service.runner import Backlog, Service

log = logging.getLogger(__name__)

_HISTORY_SEARCHED = 100


@dataclass(frozen=True)
class _Release:
    """A reply has gone out, so the posts up to `last` may follow, by its interaction if need be."""

    last: int
    interaction: discord.Interaction


class Courier:
    """Works through a channel's posts whenever it is told that there are some."""

    def __init__(self, client: discord.Client, service: Service, pacer: Pacer) -> None:
        self._client, self._service, self._pacer = client, service, pacer
        self._releases: dict[int, _Release] = {}

    def wake(self, backlog: Backlog, after: discord.Interaction | None = None) -> None:
        channel = backlog.channel
        if after:
            earlier = self._releases.get(channel)
            self._releases[channel] = _Release(
                max(backlog.last, earlier.last if earlier else 0), after
            )
        self._pacer.ask(("post", channel), backlog.urgency, partial(self._send_next, channel))

    async def _send_next(self, channel: int) -> None:
        release = self._releases.get(channel)
        post = await self._service.write(posting.take_post, channel, release.last if release else 0)
        backlog = await self._attempt(post, release) if post else None
        if backlog:
            self.wake(backlog)
        elif release and self._releases.get(channel) is release:
            del self._releases[channel]

    async def _attempt(self, post: Post, release: _Release | None) -> Backlog | None:
        """Send a post and record how that went. Returns what can be sent next."""
        write = self._service.write
        try:
            message_id = await self._send(post, release.interaction if release else None)
        except Exception as error:
            log.warning(
                "A post to channel %s failed: %r",
                post.channel,
                error,
                exc_info=not isinstance(error, REQUEST_ERRORS),
            )
            match classify(error):
                case Failure.CHANNEL_GONE:
                    await write(posting.channel_deleted, post.channel)
                case Failure.BARRED:
                    await write(posting.park, post.channel)
                case (
                    Failure.REJECTED | Failure.MESSAGE_GONE
                ):  # The latter: sent, and since deleted.
                    return await write(posting.finish_post, post, None)
                case _:
                    await write(posting.retry_post, post)
            return None
        return await write(posting.finish_post, post, message_id)

    async def _send(self, post: Post, interaction: discord.Interaction | None) -> int:
        channel = self._client.get_partial_messageable(post.channel)
        if post.tried and (earlier := await self._find(post, channel)):
            return earlier
        if interaction is None or can_post(interaction):
            try:
                return (await channel.send(nonce=post.nonce, **await render(post.message))).id
            except discord.HTTPException as error:
                if interaction is None or classify(error) is not Failure.BARRED:
                    raise
        # A follow-up needs no permission, but has no nonce either.
        followup = await interaction.followup.send(wait=True, **await render(post.message))
        return int(followup.id)

    async def _find(self, post: Post, channel: discord.PartialMessageable) -> int | None:
        """Whether an earlier try got through. Discord remembers a nonce for minutes only."""
        sent = fitted(post.message)
        self._pacer.spend()
        with suppress(discord.Forbidden):
            since = discord.Object(post.last_post)
            async for message in channel.history(after=since, limit=_HISTORY_SEARCHED):
                card = message.embeds[0].description if message.embeds else ""
                ours = message.author == self._client.user
                if ours and (message.content, card) == (sent.text.strip(), sent.card.strip()):
                    return message.id
        return None
