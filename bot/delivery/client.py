"""The Discord client, with the service and the three ways in which messages leave."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.delivery.boards import Boards
from bot.delivery.courier import Courier
from bot.delivery.pacer import REQUESTS_A_SECOND, Pacer
from bot.delivery.replies import Replies
from bot.service.runner import Service

_LONGEST_RATE_LIMIT = 30  # Past this a request fails, and waits in the outbox instead.


class Client(commands.AutoShardedBot):
    """What cogs and the scheduler build on."""

    def __init__(self, service: Service) -> None:
        settings = service.settings
        super().__init__(
            command_prefix=(),
            help_command=None,
            # Message events are for noticing a deleted board. Neither intent is privileged.
            intents=discord.Intents(guilds=True, guild_messages=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_ratelimit_timeout=_LONGEST_RATE_LIMIT,
            shard_count=settings.shard_count,
        )
        if settings.shard_ids:
            self.shard_ids = list(settings.shards.ids)
        self.service = service
        # The allowance is the whole bot's, so each process takes its shards' share.
        share = REQUESTS_A_SECOND * len(settings.shards.ids) // settings.shards.count
        self.pacer = Pacer(max(share, 1))
        self.courier = Courier(self, service, self.pacer)
        self.boards = Boards(self, service, self.pacer)
        self.replies = Replies(service, self.courier)

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no text commands to look for."""


Interaction = discord.Interaction[Client]
