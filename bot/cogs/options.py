"""The kinds of option that commands share, each with its autocomplete."""

import inspect
from collections.abc import Callable, Coroutine, Iterable
from contextlib import suppress
from functools import partial, wraps
from typing import Annotated, Any, TypeVar, cast

import discord
from discord import app_commands

from bot.cogs.base import caller_of
from bot.delivery.client import Client, Interaction
from bot.service.context import Request
from bot.service.use_cases import autocomplete, characters, prepared
from bot.service.use_cases.autocomplete import Words
from rules import limits
from rules.parsing.stat_line.table import OPTIONS, Scope
from rules.refusal import Refusal

_NAME = 100  # Longer than any name, so that the refusal for a long one can say more.
Callback = TypeVar("Callback", bound=Callable[..., Coroutine[Any, Any, None]])


class Text(app_commands.Transformer[Client]):
    """Free text. Discord enforces the length, and it is checked again before any work."""

    def __init__(self, longest: int) -> None:
        self._longest = longest

    @property
    def max_value(self) -> int:
        return self._longest

    async def transform(self, interaction: Interaction, value: str, /) -> str:
        if len(value) > self._longest:
            raise Refusal(
                f"One of those options is over its limit of {self._longest:,} characters."
            )
        return value


class Suggested(Text):
    """Free text, with suggestions. `listed` text has commas, and `new` may be a new name.

    `words` is given what is being typed or, with `beside`, what the option of that name holds.
    """

    def __init__(
        self, words: Words, *, beside: str = "", listed: bool = False, new: bool = False
    ) -> None:
        super().__init__(limits.LIST_LENGTH if listed else _NAME)
        self._words, self._beside, self._listed, self._new = words, beside, listed, new

    def words(self, interaction: Interaction) -> Words:
        if not self._beside:
            return self._words
        other = str(getattr(interaction.namespace, self._beside) or "")[: limits.LIST_LENGTH]
        return lambda request, _: self._words(request, other)

    async def autocomplete(
        self, interaction: Interaction, value: str | float, /
    ) -> list[app_commands.Choice[str | int | float]]:
        typed, found = str(value), []
        question = partial(
            autocomplete.suggest,
            words=self.words(interaction),
            typed=typed,
            listed=self._listed,
            new=self._new,
        )
        if len(typed) <= _NAME:  # Discord takes no longer suggestion.
            with suppress(Refusal):
                found = await interaction.client.service.ask(caller_of(interaction), question)
        # Discord leaves the name in the box to be typed on from, so it must be the value.
        return [app_commands.Choice(name=word, value=word) for word in found]


class _NotABot(app_commands.Transformer[Client]):
    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.user

    async def transform(self, interaction: Interaction, user: discord.User, /) -> discord.User:
        if user.bot:
            raise Refusal("That member is a bot. Pick a person.")
        return user


Person = Annotated[discord.User, _NotABot()]


def _of(
    words: Callable[[Request], Iterable[str]], *, listed: bool = False, new: bool = False
) -> Suggested:
    return Suggested(lambda request, _: words(request), listed=listed, new=new)


Word = Annotated[str, Text(_NAME)]
Dice = Annotated[str, Text(limits.AMOUNT_LENGTH)]
Notes = Annotated[str, Text(limits.NOTES_LENGTH)]
StatLine = Annotated[str, Text(limits.STAT_LINE_LENGTH)]
ActionText = Annotated[str, Text(limits.ACTION_TEXT_LENGTH)]

Target = Annotated[str, _of(autocomplete.living)]
Targets = Annotated[str, _of(autocomplete.living_or_groups, listed=True)]
AnyTarget = Annotated[str, _of(autocomplete.anyone)]
AnyTargets = Annotated[str, _of(autocomplete.anyone_or_groups, listed=True)]
DeadTargets = Annotated[str, _of(autocomplete.dead, listed=True)]
OwnTargets = Annotated[str, _of(autocomplete.agents_or_groups, listed=True)]
Body = Annotated[str, _of(autocomplete.downed)]
Agent = Annotated[str, _of(autocomplete.agents)]
Source = Annotated[str, _of(autocomplete.agents_or_nobody)]
TurnEdge = Annotated[str, _of(autocomplete.turn_edges)]

Condition = Annotated[str, _of(autocomplete.conditions)]
Conditions = Annotated[str, _of(autocomplete.conditions, listed=True)]
HeldCondition = Annotated[str, _of(autocomplete.conditions_held, listed=True)]
WantedRoll = Annotated[str, _of(autocomplete.wanted_rolls, listed=True, new=True)]
DamageType = Annotated[str, _of(autocomplete.damage_types)]
DefendedType = Annotated[str, _of(autocomplete.defended_types)]
Defenses = Annotated[str, _of(autocomplete.defended_types, listed=True)]
Immunities = Annotated[str, _of(autocomplete.types_or_conditions, listed=True)]
Qualities = Annotated[str, _of(autocomplete.qualities, listed=True)]

Character = Annotated[str, _of(characters.names)]
Withdrawable = Annotated[str, _of(autocomplete.withdrawable)]
NewCharacter = Annotated[str, _of(characters.names, new=True)]
Monster = Annotated[str, Suggested(autocomplete.monster_names)]
NewMonster = Annotated[str, Suggested(autocomplete.monster_names, new=True)]
MonsterOrAll = Annotated[str, Suggested(autocomplete.monster_names_or_all)]
Prepared = Annotated[str, _of(prepared.names)]
NewPrepared = Annotated[str, _of(prepared.names, new=True)]
ActionToUse = Annotated[str, Suggested(autocomplete.action_names, beside="by")]
UseTargets = Annotated[str, Suggested(autocomplete.targets_for, beside="action", listed=True)]
AddOns = Annotated[str, _of(autocomplete.add_ons, listed=True)]
TargetsAction = Annotated[str, Suggested(autocomplete.entries, beside="target")]
NewAction = Annotated[
    str, Suggested(autocomplete.actions_or_rows, beside="target", listed=True, new=True)
]
Ruleset = Annotated[str, _of(autocomplete.rulesets)]
Setting = Annotated[str, _of(autocomplete.settings)]
Value = Annotated[str, Suggested(partial(autocomplete.values, for_server=False), beside="setting")]
ServerSetting = Annotated[str, _of(autocomplete.server_settings)]
ServerValue = Annotated[
    str, Suggested(partial(autocomplete.values, for_server=True), beside="setting")
]
RuleTopic = Annotated[str, _of(autocomplete.topics)]
HelpTopic = Annotated[str, _of(autocomplete.help_first)]


_TEXT_OPTIONS: dict[object, object] = {
    "defenses": Defenses,
    "immunities": Immunities,
    "saves": Dice,
    "notes": Notes,
}


def stat_options(scope: Scope) -> Callable[[Callback], Callback]:
    """Replace a callback's `changes` parameter with an option for each stat of this scope."""
    offered = [each for each in OPTIONS if scope in each.scope]
    descriptions = {each.name: each.help for each in offered}
    parameters = [
        inspect.Parameter(
            each.name,
            inspect.Parameter.KEYWORD_ONLY,
            default=None,
            annotation=_TEXT_OPTIONS.get(each.holds, each.holds),
        )
        for each in offered
    ]

    def decorate(callback: Callback) -> Callback:
        @wraps(callback)
        async def with_stats(*args: object, **given: Any) -> None:  # noqa: ANN401
            changes = {name: given.pop(name) for name in descriptions}
            await callback(*args, changes=changes, **given)

        own = inspect.signature(callback).parameters.values()
        spliced = [new for old in own for new in (parameters if old.name == "changes" else [old])]
        cast("Any", with_stats).__signature__ = inspect.Signature(spliced)
        return cast("Callback", app_commands.describe(**descriptions)(with_stats))

    return decorate
