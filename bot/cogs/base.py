"""How every command and button calls the service, and sends its reply."""

import logging
from contextlib import suppress
from functools import partial
from typing import ParamSpec

import discord
from discord import app_commands
from discord.ext import commands

from bot.delivery.channel_access import can_post, missing
from bot.delivery.client import Client, Interaction
from bot.delivery.failures import REQUEST_ERRORS
from bot.delivery.replies import defer, respond
from bot.messages.phrases.refusals import refusal_text
from bot.service.context import Caller, private
from bot.service.encounter.targeting import CommandBuilder
from bot.service.use_cases.base import UseCase, act
from rules.audience import PUBLIC
from rules.refusal import Refusal

P = ParamSpec("P")
log = logging.getLogger(__name__)

_UNEXPECTED = (
    "Something went wrong on my side, and it is logged. `/status` shows where things stand."
)


class Cog(commands.Cog):
    """A group of commands."""

    def __init__(self, bot: Client) -> None:
        self.bot = bot


def caller_of(interaction: Interaction) -> Caller:
    member, permissions, message = interaction.user, interaction.permissions, interaction.message
    assert interaction.guild_id is not None, "the commands are for servers only"
    if interaction.channel_id is None:
        raise Refusal("Discord did not say which channel that came from. Try again.")
    assert isinstance(member, discord.Member)
    return Caller(
        interaction=interaction.id,
        server=interaction.guild_id,
        channel=interaction.channel_id,
        member=member.id,
        manages_server=permissions.manage_guild or permissions.administrator,
        roles=frozenset(role.id for role in member.roles),
        bot_can_post=can_post(interaction),
        bot_lacks=tuple(missing(interaction)),
        encounter=interaction.extras.get("encounter"),
        names=tuple(value for name, value in interaction.namespace if name in ("target", "by")),
        message=message.id if message else None,
        in_private=bool(message and message.flags.ephemeral),
        card="".join(each.description or "" for each in message.embeds) if message else "",
    )


async def run_command(interaction: Interaction, build: CommandBuilder) -> None:
    """Build a command from the caller's words, and apply it."""
    await run(interaction, act, build)


async def run(
    interaction: Interaction, use_case: UseCase[P], /, *args: P.args, **kwargs: P.kwargs
) -> None:
    """Answer with a use case."""
    bot, caller = interaction.client, caller_of(interaction)
    if not (interaction.response.is_done() or bot.replies.has_room()):
        return
    with bot.replies.in_progress():
        response = await bot.service.answer(
            caller,
            lambda request: use_case(request, *args, **kwargs),
            writes=use_case.writes,
            when_slow=partial(defer, interaction),
        )
        if response:
            await bot.replies.send(interaction, caller, response)


async def report_error(interaction: discord.Interaction, error: Exception) -> None:
    """Answer a command that raised: with the refusal of an option, or else with an apology."""
    if isinstance(error, app_commands.AppCommandError) and isinstance(error.__cause__, Refusal):
        text = refusal_text(error.__cause__, PUBLIC)
    else:
        log.error("An interaction in channel %s failed", interaction.channel_id, exc_info=error)
        text = _UNEXPECTED
    with suppress(*REQUEST_ERRORS):
        await respond(interaction, private(text))
