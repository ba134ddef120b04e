"""On joining a server the bot says once how to start."""

import discord

from tests.bot.tabletop import text_of


async def test_it_greets_once_where_it_may_speak(empty):
    guild = empty.env.create_guild()
    closed = {guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    rules = guild.create_text_channel("rules", overwrites=closed)
    general = guild.create_text_channel("general")
    await empty.env.settle()
    for _ in range(2):
        empty.bot.dispatch("guild_join", empty.bot.get_guild(guild.id))
        await empty.env.settle()
        await empty.restart()
    [greeting] = general.history()
    assert "`/encounter start`" in text_of(greeting)
    assert len(greeting.content.splitlines()) == 3
    assert not rules.history()
