"""The topics of `/rules` and `/help`, as `data/mechanics.toml` and `data/help.toml` write them."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from bot.content import DATA, read
from bot.messages.parts.text import listing
from rules.model.rulebook import Rulebook
from rules.model.ruleset import Ruleset
from rules.record import record

RULING = re.compile(r" (\(ruling[^)]*\))")
_PARAGRAPH = re.compile(r"^(?:\[(\w+=\w+)\] )?(.+)", re.MULTILINE)


@record
class Topic:
    """One page. `mechanics.toml` explains each field."""

    text: str
    title: str = ""
    chapter: str = ""
    needs: str = ""
    words: tuple[str, ...] = ()
    see: tuple[str, ...] = ()

    def paragraphs(self, book: Rulebook, ruleset: Ruleset) -> Iterator[tuple[str, str]]:
        """Each paragraph with its gaps filled, after the `setting=value` that it needs, if any."""
        types = [
            name + "".join(f" ({alias})" for alias in each.aliases)
            for name, each in book.damage_types.items()
        ]
        values = vars(ruleset) | {"damage_types": listing(types, most=len(types))}
        for needs, text in _PARAGRAPH.findall(self.text):
            yield needs, text.format_map(values).replace(" 1 rounds", " 1 round")

    def as_played(self, book: Rulebook, ruleset: Ruleset) -> list[str]:
        """The paragraphs that hold under a ruleset, without the reasons for rulings."""
        paragraphs = self.paragraphs(book, ruleset)
        return [RULING.sub("", text) for needs, text in paragraphs if holds(needs, ruleset)]


def holds(needs: str, ruleset: Ruleset) -> bool:
    """Whether a ruleset has a `setting=value`. An empty text always holds."""
    setting, _, value = needs.partition("=")
    return not needs or str(getattr(ruleset, setting)).lower() == value


def rule_topics() -> dict[str, Topic]:
    return _topics_in("mechanics.toml")


def help_topics() -> dict[str, Topic]:
    return _topics_in("help.toml")


@cache
def _topics_in(file: str) -> dict[str, Topic]:
    """By name in lower case, each with its title and its chapter filled in."""
    topics, chapter = {}, ""
    for name, topic in read(DATA / file, dict[str, Topic]).items():
        chapter, title = topic.chapter or chapter, topic.title or name[0].upper() + name[1:]
        topics[name.lower()] = replace(topic, chapter=chapter, title=title)
    return topics
