"""Formatting helpers, and the escaping that keeps users' text as text."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from rules.typography import joined, shorten

MOST_ELEMENTS = 190  # Discord's clients drop what follows the 200th formatted element of a text.
# discord.py's own escaping misses mentions, lists, timestamps and all but the first link.
_ESCAPES = str.maketrans({mark: f"\\{mark}" for mark in r"\*_~`|<>#@[]:./&-"})
_COPY = re.compile(r"(.+) ([0-9]{1,6})(?:\*\*)?")
# Both ends of a bold span match, so that what is inside it is counted too.
_ELEMENT = re.compile(
    r"\\.|\*\*|~~[^\n]*?~~|`[^`\n]*`|<[@#t/][^>\n]*>|^-# |^> "
    "|[\u21a9\u21aa\u2300-\u23ff\u25a0-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff]",
    re.MULTILINE,
)
_ESCAPED = re.compile(r"\\(.)|\*\*|^-# ", re.MULTILINE)
_VERB = re.compile(r"^(no longer |now |also |still |never |always )?([a-z]+)")
_IRREGULAR = {"is": "are", "was": "were", "has": "have"}
_TAKE_ES = ("ches", "shes", "sses", "xes", "oes")


def escape(text: str) -> str:
    """Text that Discord shows as typed: no formatting, links, mentions or emoji codes."""
    return text.translate(_ESCAPES)


def bold(text: str) -> str:
    """A user's text, in bold."""
    return f"**{escape(text)}**"


def plain(markdown: str) -> str:
    """Our own markup taken out again, for a text file."""
    return _ESCAPED.sub(lambda match: match[1] or "", markdown)


def small(*notes: str) -> str:
    """A line of small print, to follow another. Empty notes are left out."""
    text = " · ".join(filter(None, notes))
    return f"\n-# {text}" if text else ""


def mention(member: int) -> str:
    return f"<@{member}>"


def timestamp(when: float) -> str:
    """A time that each reader's Discord shows as "in 2 minutes", and keeps current."""
    return f"<t:{int(when)}:R>"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def in_plural(*clauses: str) -> str:
    """Clauses that each begin with a verb, as said of several: `is down` gives `are down`.

    Only the first verb of each clause changes, so no name in it can.
    """
    return " ".join(_VERB.sub(_plural_verb, clause) for clause in clauses)


def _plural_verb(found: re.Match[str]) -> str:
    adverb, verb = found.groups("")
    if verb in _IRREGULAR:
        return adverb + _IRREGULAR[verb]
    if verb.endswith("ies") and len(verb) > len("dies"):
        return f"{adverb}{verb[:-3]}y"
    return adverb + verb.removesuffix("es" if verb.endswith(_TAKE_ES) else "s")


def show_duration(seconds: int) -> str:
    """`1 hour 30 minutes`. At a table, `5m` reads as a distance."""
    parts = []
    for unit, size in (("day", 86400), ("hour", 3600), ("minute", 60), ("second", 1)):
        number, seconds = divmod(seconds, size)
        parts += [count(number, unit)] if number else []
    return " ".join(parts)


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def listing(items: Sequence[str], *, most: int | None = None, last: str = "and") -> str:
    """`A, B and C`, or `A, B and 7 more`."""
    if most and len(items) > most:
        items = [*items[: most - 1], f"{len(items) - most + 1} more"]
    return joined(items, last)


def in_runs(names: Sequence[str]) -> list[str]:
    """Names as shown, with three or more copies in a row as one: `Goblin 1–4`."""

    def run_of(placed: tuple[int, str]) -> object:
        index, name = placed
        copy = _COPY.fullmatch(name)
        return (copy[1], int(copy[2]) - index) if copy else index

    shown = []
    for _, placed in groupby(enumerate(names), run_of):
        run = [name for _, name in placed]
        if len(run) >= 3:
            run = [f"{run[0].removesuffix('**')}–{run[-1].rpartition(' ')[2]}"]
        shown += run
    return shown


def width(text: str) -> int:
    """Length in UTF-16 units, which is never less than Discord's count."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def clip(text: str, most: int) -> str:
    """Plain text cut to a length as Discord measures it."""
    return shorten(text, most, width)


def first_lines(markdown: str, most: int, elements: int = MOST_ELEMENTS) -> tuple[str, int]:
    """The whole lines that fit in a length and a count of elements, and how many are left out."""
    lines, used = markdown.split("\n"), 0
    for index, line in enumerate(lines):
        used += width(line) + 1
        elements -= formatted_elements(line)
        if used > most + 1 or elements < 0:
            return "\n".join(lines[:index]), len(lines) - index
    return markdown, 0


def formatted_elements(markdown: str) -> int:
    """How many emoji, spans, mentions and lines of small print a text has."""
    return sum(map(_elements_in_line, markdown.split("\n"))) - markdown.count("**") // 2


@lru_cache(maxsize=1024)  # A board is counted twice at each change, and few of its lines change.
def _elements_in_line(line: str) -> int:
    return sum(not found.startswith("\\") for found in _ELEMENT.findall(line))


def show_value(value: object) -> str:
    """A ruleset's value, as it is typed."""
    return f"`{str(value).lower()}`"
