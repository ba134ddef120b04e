"""Tells the name that opens an entry from the other short phrases of a stat block."""

import re
from dataclasses import dataclass
from functools import lru_cache

from rules.parsing.stored_actions.text import pattern

SMALL_WORDS = {
    *("a", "an", "the", "and", "or"),
    *("at", "by", "for", "from", "in", "into", "of", "on", "to", "with"),
}

_NAMED = re.compile(
    r"(?P<name>(?:Variant: )?[^\W\d_][^.:;,()]{0,60}?(?: ?\([^()]{1,80}\)){0,2})"
    r"(?: ?(?P<mark>[.:])(?= |$|(?<=:)\S)|(?: [-—])?(?= [+-]\d+ to hit)| [-—](?= DC ?\d| \d+d\d))"
    r" ?(?P<text>.*)"
)
_LABEL_INSIDE_AN_ENTRY = pattern(
    r"(?:(?:melee|ranged|or|weapon|spell) )+attack(?: roll)?|(?:attack )?roll:|(?:.* )?throw:"
    r"|hit(?: or miss)?|miss|success|(?:.* )?failures?(?: or success| by .*)?|trigger|response.*"
    r"|at will|cantrips?(?: \(.*|:)|dc \d.*|str|dex|con|int|wis|cha|(?:temporary )?hit points?"
    r"|(?:recharge|legendary) \d.*|concentration|\d.*|.*/day(?: each)?|.*\(spell save.*"
)
_NUMBERS = pattern(
    r"(?:melee|ranged)\b[a-z ]{0,30} attack|[a-z]+ saving throw:|[+-] ?\d|\d+d\d|DC ?\d"
    r"|(?:heal|regenerate) \d"
)
_OUTCOME = pattern(r"(?:first )?failure\b|hit:")
_MOST_WORDS = 6
_MOST_WORDS_IN_ANY_CASE = 3


@dataclass(frozen=True)
class Heading:
    """A name, the full stop or colon after it, and the rest of its line."""

    name: str
    mark: str
    text: str

    @property
    def has_numbers(self) -> bool:
        return opens_with_numbers(self.text)


def opens_with_numbers(text: str) -> bool:
    """Whether the text opens as an attack, a save or a short form does."""
    return bool(_NUMBERS.match(text))


@lru_cache(maxsize=1024)  # Most monsters have a Bite or a Multiattack.
def is_label(name: str, mark: str) -> bool:
    """Whether this is a label within an entry, such as `Hit:` or `At will:`."""
    return any(_LABEL_INSIDE_AN_ENTRY.fullmatch(each) for each in (name, name + mark))


def read_heading(line: str) -> Heading | None:
    """The name that a line opens with: a few words in title case, or any before numbers."""
    found = _NAMED.fullmatch(line)
    if not found or _OUTCOME.match(found["text"]):
        return None
    heading = Heading(found["name"], found["mark"] or ":", found["text"])
    if is_label(heading.name, heading.mark):
        return None
    words = heading.name.partition("(")[0].split()
    capitalised = not words[0][0].islower()
    titled = capitalised and all(not word[0].islower() or word in SMALL_WORDS for word in words)
    if titled:
        return heading if len(words) <= _MOST_WORDS else None
    if len(words) > _MOST_WORDS_IN_ANY_CASE:
        return None
    if heading.mark == ":":
        return (
            heading
            if heading.has_numbers or len(words) == 1 or heading.text[:1].isdigit()
            else None
        )
    return heading if heading.has_numbers and capitalised else None
