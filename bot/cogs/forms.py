"""The Damage and Heal buttons of a turn prompt, and the form that they open."""

import re
from typing import Any, cast

import discord
from discord.ext import commands

from bot.cogs.answering import Cog, act, look
from bot.cogs.buttons import dispatch, on_press
from bot.cogs.health import healing
from bot.delivery.client import Interaction
from bot.messages.buttons import ID_PATTERN
from bot.service import asking
from bot.service.scene import Scene
from rules.actions.health import Damage, Heal
from rules.reading.amounts import read_amount


class Forms(Cog):
    """discord.py forgets a form at a restart, so forms are routed by id, as buttons are."""

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type is discord.InteractionType.modal_submit and (
            id_ := re.fullmatch(ID_PATTERN, _data(interaction)["custom_id"])
        ):
            await dispatch(interaction, id_)


def _data(interaction: Interaction) -> dict[str, Any]:
    return cast("dict[str, Any]", interaction.data)


@on_press("amount")
async def open_form(interaction: Interaction, encounter: int, deed: asking.Deed) -> None:
    await look(interaction, asking.ask_amount, encounter, deed)


@on_press("form")
async def submit_form(interaction: Interaction, encounter: int, deed: asking.Deed) -> None:
    fields = {
        each["component"]["custom_id"]: each["component"]
        for each in _data(interaction)["components"]
    }
    amount = fields["amount"]["value"]

    def plan(scene: Scene) -> Damage | Heal:
        if "picked" in fields:
            picked = scene.pointed_at(map(int, fields["picked"]["values"]))
            targets = tuple(creature.id for creature in picked)
        else:
            targets = scene.targets(fields["names"]["value"])
        if deed == "heal":
            return healing(scene, targets, amount)
        by = scene.source(None, targets)
        return Damage(targets=targets, amount=read_amount(amount, scene.book), by=by)

    await act(interaction, plan, encounter)
