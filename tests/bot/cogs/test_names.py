"""A name shows as typed: it pings nobody, and makes no link or formatting."""

import re

import pytest
from markdown_it import MarkdownIt

from tests.bot.tabletop import markdown_of

NAMES = [
    "@everyone",
    "<#1>",
    "<@1> <t:1:R> :x:",
    "# Big",
    "[a](http://x) [b](http://y)",
    "$x^2$",
    "`a` ```b",
    "**a*_b_ ~~c~~ ||d||\\",
    "{0} {x}",
]


def as_rendered(markdown):
    """The plain text that a Markdown reader finds: none of it in code or a link."""
    tokens = MarkdownIt().enable("strikethrough").parseInline(markdown)[0].children
    assert not any(token.type == "link_open" for token in tokens), markdown
    return "".join(token.content for token in tokens if token.type == "text")


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.slow
async def test_a_name_shows_as_typed_everywhere(empty, name):
    await empty.gm("/encounter start", name=name)
    await empty.ben("/join name=Borin hp=9 initiative=1")
    messages = [
        (await empty.ana("/join hp=9 initiative=5", name=name)).reply,
        (await empty.gm("/next")).reply,
        (await empty.ana("/join hp=9", name=name)).reply,
        (await empty.ben("/damage amount=1", target=f"Borin, no {name}")).reply,
        (await empty.ben("/condition add target=Borin", condition=name.lower())).reply,
        (await empty.ben("/damage amount=9", target=name)).posts[0],
        (await empty.gm("/round")).posts[0],
        (await empty.ben("/status", target=name)).reply,
        (await empty.ben("/log")).reply,
        (await empty.ana("/character list")).reply,
        await empty.board(),
        (await empty.gm("/undo")).reply,
        (await empty.gm("/encounter end")).reply,
        (await empty.gm.click("End the encounter")).posts[0],
    ]
    for message in messages:
        markdown = markdown_of(message)
        assert name.lower() in "".join(map(as_rendered, markdown.split("\n"))).lower(), markdown
        assert not re.search(r"(?<!\\)(<[#@]1>|<t:1:|@everyone|\|\||:x:|http:)", markdown), markdown
        assert not message.mention_everyone


@pytest.mark.parametrize(
    ("name", "typed"),
    [("Dire Wolf", "dire wolves"), ("Harpy", "Harpies"), ("Swarm of Bats", "swarms of bats")],
)
async def test_copies_are_found_by_the_plural_that_the_bot_writes(table, name, typed):
    await table.gm("/creature add hp=9 count=2", name=name)
    await table.gm("/damage amount=2", target=typed)
    assert [(await table.creature(f"{name} {n}"))["hp"] for n in (1, 2)] == [7, 7]
