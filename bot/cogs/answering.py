"""How every command and button reaches the service, and gets its answer."""

import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Concatenate, ParamSpec

import discord
from discord.ext import commands

from bot.delivery.client import Client, Interaction
from bot.delivery.failures import REQUEST_ERRORS
from bot.delivery.permissions import can_post
from bot.delivery.replies import respond
from bot.service import play
from bot.service.scene import Plan
from bot.service.work import Caller, Reply, Request, private

P = ParamSpec("P")
UseCase = Callable[Concatenate[Request, P], Reply]

log = logging.getLogger(__name__)

_SORRY = "Something went wrong on my side, and it is logged. `/status` shows where things stand."


class Cog(commands.Cog):
    """A group of commands."""

    def __init__(self, bot: Client) -> None:
        self.bot = bot


def caller_of(interaction: Interaction) -> Caller:
    member = interaction.user
    assert interaction.guild_id is not None, "the commands are for servers only"
    assert interaction.channel_id is not None
    assert isinstance(member, discord.Member)
    return Caller(
        interaction=interaction.id,
        server=interaction.guild_id,
        channel=interaction.channel_id,
        member=member.id,
        manages_server=interaction.permissions.manage_guild
        or interaction.permissions.administrator,
        roles=frozenset(role.id for role in member.roles),
        bot_can_post=can_post(interaction),
    )


async def act(interaction: Interaction, plan: Plan, encounter: int | None = None) -> None:
    """Carry out an action in the channel's fight. A button says which encounter it is for."""
    await change(interaction, play.act, plan, encounter)


async def change(
    interaction: Interaction, use_case: UseCase[P], *args: P.args, **kwargs: P.kwargs
) -> None:
    """Answer with a use case that writes."""
    await _answer(interaction, lambda request: use_case(request, *args, **kwargs), writes=True)


async def look(
    interaction: Interaction, use_case: UseCase[P], *args: P.args, **kwargs: P.kwargs
) -> None:
    """Answer with a use case that only reads."""
    await _answer(interaction, lambda request: use_case(request, *args, **kwargs), writes=False)


async def _answer(interaction: Interaction, use_case: UseCase[[]], *, writes: bool) -> None:
    bot, caller = interaction.client, caller_of(interaction)
    with bot.replies.in_hand():
        if answer := await bot.service.answer(caller, use_case, writes=writes):
            await bot.replies.send(interaction, caller, answer)


async def apologise(interaction: discord.Interaction, error: Exception) -> None:
    """An unexpected error is logged, and the member still gets an answer."""
    log.error("An interaction in channel %s failed", interaction.channel_id, exc_info=error)
    with suppress(*REQUEST_ERRORS):
        await respond(interaction, private(_SORRY))
