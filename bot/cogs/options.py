"""The kinds of option that commands share, each with its autocomplete."""

from contextlib import suppress
from functools import partial
from typing import Annotated

import discord
from discord import app_commands

from bot.cogs.answering import caller_of
from bot.delivery.client import Client, Interaction
from bot.messages import manual
from bot.service import characters, suggesting
from bot.service.suggesting import Words
from rules.refusal import Refusal


class Suggested(app_commands.Transformer[Client]):
    """Free text, with suggestions. `listed` text is a list with commas."""

    def __init__(self, words: Words, *, listed: bool = False) -> None:
        self._words, self._listed = words, listed

    async def transform(self, interaction: Interaction, value: str, /) -> str:
        return value

    async def autocomplete(
        self, interaction: Interaction, value: str | float, /
    ) -> list[app_commands.Choice[str | int | float]]:
        return await _choices(interaction, self._words, str(value), listed=self._listed)


class RuleValue(Suggested):
    """The value of whichever setting has been typed beside it."""

    def __init__(self, *, for_server: bool) -> None:
        self._for_server = for_server

    async def autocomplete(
        self, interaction: Interaction, value: str | float, /
    ) -> list[app_commands.Choice[str | int | float]]:
        setting = interaction.namespace.setting or ""
        words = partial(suggesting.values, setting=setting, for_server=self._for_server)
        return await _choices(interaction, words, str(value), listed=False)


async def _choices(
    interaction: Interaction, words: Words, typed: str, *, listed: bool
) -> list[app_commands.Choice[str | int | float]]:
    question = partial(suggesting.suggest, words=words, typed=typed, listed=listed)
    found = []
    with suppress(Refusal):
        found = await interaction.client.service.ask(caller_of(interaction), question)
    # Discord leaves the name in the box to be typed on from, so it must be the value.
    return [app_commands.Choice(name=word, value=word) for word in found]


def person(member: discord.User | discord.Member) -> int:
    """A member's id, unless it is a bot."""
    if member.bot:
        raise Refusal("That member is a bot. Pick a person.")
    return member.id


Target = Annotated[str, Suggested(suggesting.living)]
Targets = Annotated[str, Suggested(suggesting.living_or_groups, listed=True)]
AnyTarget = Annotated[str, Suggested(suggesting.anyone)]
AnyTargets = Annotated[str, Suggested(suggesting.anyone_or_groups, listed=True)]
DeadTargets = Annotated[str, Suggested(suggesting.dead, listed=True)]
OwnTargets = Annotated[str, Suggested(suggesting.agents_or_characters, listed=True)]
Body = Annotated[str, Suggested(suggesting.downed)]
Agent = Annotated[str, Suggested(suggesting.agents)]
Source = Annotated[str, Suggested(suggesting.agents_or_nobody)]
TurnEdge = Annotated[str, Suggested(suggesting.turn_edges)]

Condition = Annotated[str, Suggested(suggesting.conditions)]
HeldCondition = Annotated[str, Suggested(suggesting.conditions_held)]
DamageType = Annotated[str, Suggested(suggesting.damage_types)]
DefendedType = Annotated[str, Suggested(suggesting.defended_types)]
Defenses = Annotated[str, Suggested(suggesting.defended_types, listed=True)]
Immunities = Annotated[str, Suggested(suggesting.types_or_conditions, listed=True)]
Qualities = Annotated[str, Suggested(suggesting.qualities, listed=True)]

Character = Annotated[str, Suggested(characters.names)]
Monster = Annotated[str, Suggested(suggesting.monster_names)]
Ruleset = Annotated[str, Suggested(suggesting.rulesets)]
Setting = Annotated[str, Suggested(suggesting.settings)]
Value = Annotated[str, RuleValue(for_server=False)]
ServerSetting = Annotated[str, Suggested(suggesting.server_settings)]
ServerValue = Annotated[str, RuleValue(for_server=True)]
RuleTopic = Annotated[str, Suggested(suggesting.topics)]
HelpTopic = Annotated[str, Suggested(lambda _: manual.topics())]
