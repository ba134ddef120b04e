"""The Discord client, with the service and the three ways in which messages leave."""

from typing import Any

import discord
from discord import app_commands

from bot.delivery.boards import Boards
from bot.delivery.gateway import GatewayClient, Waits
from bot.delivery.outbox_sender import OutboxSender
from bot.delivery.rate_limiter import REQUESTS_A_SECOND, RateLimiter
from bot.delivery.replies import Replies
from bot.service.runner import Service

_LONGEST_RATE_LIMIT = 30  # Past this a request fails, and waits in the outbox instead.


class Client(GatewayClient):
    """What cogs and the scheduler build on."""

    def __init__(
        self,
        service: Service,
        waits: Waits,
        tree: type[app_commands.CommandTree[Any]] = app_commands.CommandTree,
    ) -> None:
        # There is no voice here, so its missing libraries are not worth a warning.
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        settings = service.settings
        # The allowance is the whole bot's, so each process takes its shards' share.
        share = REQUESTS_A_SECOND * len(settings.shards.ids) // settings.shards.count
        self.rate_limiter = RateLimiter(max(share, 1))
        super().__init__(
            waits,
            command_prefix=(),
            help_command=None,
            tree_cls=tree,
            # Message events are for noticing a deleted board. Neither intent is privileged.
            intents=discord.Intents(guilds=True, guild_messages=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_ratelimit_timeout=_LONGEST_RATE_LIMIT,
            http_trace=self.rate_limiter.trace(),
            shard_count=settings.shard_count,
        )
        if settings.shard_ids:
            self.shard_ids = list(settings.shards.ids)
        self.service = service
        self.outbox_sender = OutboxSender(self, service, self.rate_limiter)
        self.boards = Boards(self, service, self.rate_limiter)
        self.replies = Replies(service, self.outbox_sender)


Interaction = discord.Interaction[Client]
