"""Every command, against Discord's limits."""

import re
from pathlib import Path
from typing import get_args

import pytest
from discord import AppCommandOptionType, app_commands

import rules
from bot.messages.phrases.refusals import HINTS
from rules.refusal import Hint, Refusal

# Options that take new text, or that Discord completes itself.
FREE_TEXT = {
    "stats",
    "roll",
    "amount",
    "damage",
    "dice",
    "every",
    "hp",
    "modifiers",
    "notes",
    "saves",
    "source",
    "name",
    "bonus",
    "text",
}


def leaves(bot):
    return [each for each in bot.tree.walk_commands() if isinstance(each, app_commands.Command)]


def texts(node):
    for key, value in node.items():
        if key in ("name", "description", "value"):
            yield str(value)
        elif key in ("options", "choices"):
            for child in value:
                yield from texts(child)


async def test_every_command_and_option_is_described_within_the_limits(empty):
    for command in leaves(empty.bot):
        assert len(command.parameters) <= 25
        for each in (command, *command.parameters):
            # discord.py cuts a description that is too long, and fills in a missing one.
            assert "…" not in each.description, (command.qualified_name, each.name)
    for top in empty.bot.tree.get_commands():
        assert sum(map(len, texts(top.to_dict(empty.bot.tree)))) <= 8000


async def test_every_option_that_names_something_autocompletes(empty):
    for command in leaves(empty.bot):
        for option in command.parameters:
            if option.type is AppCommandOptionType.string and option.name not in FREE_TEXT:
                assert option.autocomplete or option.choices, (command.qualified_name, option.name)


async def test_no_intent_is_privileged(empty):
    intents = empty.bot.intents
    assert not any([intents.members, intents.presences, intents.message_content])


def test_the_rules_name_no_slash_command():
    sources = Path(rules.__file__).parent.rglob("*.py")
    assert [each.name for each in sources if re.search("`/[a-z]", each.read_text("utf-8"))] == []


def test_every_hint_of_the_rules_has_its_words():
    assert set(get_args(Hint)) == HINTS.keys()


async def test_every_text_option_has_a_maximum_length_that_is_checked_before_any_work(empty):
    for command in leaves(empty.bot):
        for option in command.parameters:
            if option.type is AppCommandOptionType.string and not option.choices:
                assert option.max_value, (command.qualified_name, option.name)
                with pytest.raises(Refusal, match="over its limit"):
                    await command._params[option.name]._annotation.transform(
                        None, "x" * (option.max_value + 1)
                    )
