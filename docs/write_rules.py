"""Writes docs/rules.md from the files in data/: `uv run python docs/write_rules.py`."""

import re
import textwrap
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from bot.content import load_book
from bot.messages.pages.topics import RULING, Topic, rule_topics
from bot.messages.parts.text import listing
from rules.model.rulebook import DEFAULT_RULESET
from rules.parsing.house_rules import MEANINGS

PAGE = Path(__file__).with_name("rules.md")
BOOK = load_book()

_NOTICE = "<!-- Generated from data/ by docs/write_rules.py. -->"
_OPENING = (
    "In Discord, `/rules` shows each topic as your fight plays it. A *ruling* is the bot's own "
    "decision, where its source games are silent. Halving always rounds down. "
    "Some rules differ [between fights](commands.md#between-fights)."
)


def page() -> str:
    blocks = [_NOTICE, "# The rules", _OPENING, *_chapters()]
    wrapped = (each if each.startswith(("|", "- ")) else _wrapped(each) for each in blocks)
    return re.sub(r"\n(\n[2-9]\. )", r"\1", "\n\n".join(wrapped)) + "\n"


def _wrapped(paragraph: str) -> str:
    indent = "  " if paragraph.startswith("- ") else ""
    return textwrap.fill(paragraph, 110, subsequent_indent=indent, break_on_hyphens=False)


def _chapters() -> Iterator[str]:
    tables = {"rulesets": _rulesets, "conditions": _conditions}
    before = Topic(text="")
    for name, topic in rule_topics().items():
        if topic.chapter != before.chapter:
            yield f"## {topic.chapter}"
        if not topic.chapter.startswith(topic.title):
            yield f"### {topic.title}"
        if topic.needs not in ("", before.needs):
            yield f"These rules need {_setting(topic.needs)}."
        for needs, text in topic.paragraphs(BOOK, BOOK.rulesets[DEFAULT_RULESET]):
            marked = RULING.sub(r" *\1*", text)
            yield f"With {_setting(needs)}, {marked[0].lower()}{marked[1:]}" if needs else marked
        if name in tables:
            yield from tables[name]()
        before = topic


def _setting(needs: str) -> str:
    setting, value = needs.split("=")
    switch = {"true": "on", "false": "off"}.get(value)
    return f"`{setting}` {switch}" if switch else f"`{setting} = {value}`"


def _table(headings: list[str], rows: list[list[str]]) -> str:
    first, *rest = (f"| {' | '.join(row)} |" for row in (headings, *rows))
    return "\n".join([first, "|---" * len(headings) + "|", *rest])


def _rulesets() -> Iterator[str]:
    names = sorted(BOOK.rulesets, key=lambda name: name != DEFAULT_RULESET)
    rows = [
        [f"`{setting}`", *(str(getattr(BOOK.rulesets[n], setting)).lower() for n in names), meaning]
        for setting, meaning in MEANINGS.items()
    ]
    yield _table(["Setting", *(f"`{name}`" for name in names), "Decides"], rows)


def _conditions() -> Iterator[str]:
    """Each condition, and then the sentences that another game has in place of its own."""
    yield "\n".join(
        _wrapped(f"- **{name.title()}:** {each.text}") for name, each in BOOK.conditions.items()
    )
    games: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for name, condition in BOOK.conditions.items():
        for game, variant in condition.variants.items():
            sentences = re.split(r"(?<=\.) ", variant.text)
            games[game][" ".join(s for s in sentences if s not in condition.text)].append(name)
    for game, changes in games.items():
        yield f"With `conditions = {game}`, these differ:"
        yield "\n".join(
            _wrapped(f"- **{listing(names).capitalize()}:** {text}")
            for text, names in changes.items()
        )


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8", newline="\n")
