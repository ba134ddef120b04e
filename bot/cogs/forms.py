"""The Damage and Heal buttons of a turn prompt, and the form that they open."""

import discord
from discord.ext import commands

from bot.cogs.base import Cog, run_action, run_read
from bot.cogs.buttons import data_of, dispatch, form_fields, on_tap
from bot.delivery.client import Interaction
from bot.messages import taps
from bot.service.commands import prompts
from bot.service.encounter.targeting import TargetResolver
from rules.actions.health import Damage, Heal
from rules.parsing.amounts import parse_amount


class Forms(Cog):
    """discord.py forgets a form at a restart, so forms are routed by id, as buttons are."""

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type is discord.InteractionType.modal_submit:
            await dispatch(interaction, data_of(interaction)["custom_id"])


@on_tap
async def open_form(interaction: Interaction, tap: taps.AskAmount) -> None:
    await run_read(interaction, prompts.ask_amount, tap)


@on_tap
async def submit_form(interaction: Interaction, tap: taps.AmountForm) -> None:
    fields = form_fields(interaction)

    def build(resolver: TargetResolver) -> Damage | Heal:
        if "picked" in fields:
            targets = tuple(each.id for each in resolver.by_ids(map(int, fields["picked"])))
        else:
            targets = resolver.targets(fields["names"])
        amount = parse_amount(fields["amount"], resolver.book)
        acting = resolver.pressed_for(tap.creature, together=tap.together)
        if tap.kind == "heal":
            return Heal(targets=targets, amount=amount, by=resolver.healer(acting))
        source = resolver.source_among(acting, targets)
        return Damage(targets=targets, amount=amount, by=source.creature, by_group=source.group)

    await run_action(interaction, build)
