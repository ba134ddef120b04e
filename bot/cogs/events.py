"""What Discord reports by itself: deleted messages and channels, and servers coming and going."""

import discord
from discord.ext import commands

from bot.cogs.answering import Cog
from bot.service import posting, upkeep
from bot.shards import Shards


class Events(Cog):
    """Any of these can be missed while the bot is offline, so delivery notices them too."""

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self.bot.service.write(posting.messages_deleted, {event.message_id})

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        await self.bot.service.write(posting.messages_deleted, event.message_ids)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        threads = (each.id for each in channel.guild.threads if each.parent_id == channel.id)
        for gone in (channel.id, *threads):
            await self.bot.service.write(posting.channel_deleted, gone)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self.bot.service.write(posting.channel_deleted, event.thread_id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.bot.service.write(upkeep.left_server, guild.id)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.bot.service.write(upkeep.joined_server, guild.id)

    @commands.Cog.listener()
    async def on_shard_ready(self, shard: int) -> None:
        shards = Shards(self.bot.shard_count or 1, (shard,))
        await self.bot.service.write(upkeep.roll_call, shards, {g.id for g in self.bot.guilds})
