"""Cuts a block of text into its actions and traits, each a name and a text."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from rules.parsing.common.text import clean, pattern
from rules.typography import DASHES, single_spaced

_SMALL_WORDS = {
    *("a", "an", "the", "and", "or"),
    *("at", "by", "for", "from", "in", "into", "of", "on", "to", "with"),
}

_BULLET = re.compile(r"^(?:[>•#] ?|[-+*] (?!\d))+")
_BOLD = re.compile(r"(?:\*\*|__)[*_]{0,2}([^*_\n]{1,100}?)[*_]{0,2}(?:\*\*|__)[*_]?([.:]?)")
_BREAK_IN_A_LINE = re.compile(r"(?<=[.;|]) ?(?=[^\W\d_])")
_BROKEN_WORD = re.compile(r"-\n(?<=[a-z]{2}-\n)(?<!foot-\n)(?<!non-\n)(?=[a-z])")
_AFTER_A_HYPHEN = re.compile(r"\n(?<=\w-\n)")
_ANNOUNCES_OPTIONS = re.compile(r"one of the following (?!spells)([^.:]*)")
_RUNS_ON = (
    _SMALL_WORDS
    | {"its", "his", "her", "their", "use", "uses", "cast", "casts"}
    | {"melee", "ranged", "weapon", "spell"}
)
_LISTS_SPELLS = pattern(r"(?:at will|/day(?: each)?|slots?\)):")
_SENTENCE_ENDS = (".", "!", "?", ":", ")", '"')
_LONGEST_HEADING = 240  # In characters, with the first words of its text.
_NAMED = re.compile(
    r"(?P<name>(?:Variant: )?[^\W\d_][^.:;,()]{0,60}?(?: ?\([^()]{1,80}\)){0,2})"
    r"(?: ?(?P<mark>[.:])(?= |$|(?<=:)\S)|(?: [-—])?(?= [+-]\d+ to hit)| [-—](?= DC ?\d| \d+d\d)"
    r"|(?<=!)(?= [A-Z])) ?(?P<text>.*)"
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
        return _opens_with_numbers(self.text)


@dataclass
class _EntryLines:
    """An entry, while its lines are still being gathered."""

    name: str
    lines: list[str] = field(default_factory=list)
    typed: bool = False  # Its name ended in a colon, as before a short form.

    def ends_before(self, heading: Heading) -> bool:
        """Whether what looks like a name at the start of a line begins the next entry."""
        if not self.lines:
            return not self.name or heading.has_numbers
        last = self.lines[-1]
        if last.endswith(_SENTENCE_ENDS):
            return True
        # A short form or a list of spells has no full stop, but neither has a wrapped sentence.
        word = last.rpartition(" ")[2]
        if not heading.text or word.lower() in _RUNS_ON or word.endswith((",", "'s", "-")):
            return False
        if heading.has_numbers or heading.mark == ":":
            return heading.has_numbers or self.typed
        return not word[:1].isupper() or bool(_LISTS_SPELLS.search(" ".join(self.lines[-4:])))

    def lists(self, heading: Heading) -> bool:
        """Whether this is an option that the entry announced, as each of a dragon's breaths is."""
        opening = " ".join(self.lines[:3])[:_LONGEST_HEADING].lower()
        announced = _ANNOUNCES_OPTIONS.search(opening)
        sort = heading.name.rpartition(" ")[2].lower()
        return bool(announced and sort in f"{self.name} {announced[1]}".lower())


def split_by_name(text: str) -> list[tuple[str, str]]:
    """The names and texts in a block. Text before the first name has an empty name.

    Names in Markdown's bold are trusted. Otherwise a name is a few words and a full stop or colon,
    at the start of a line or of a sentence.
    """
    lines = (_BULLET.sub("", single_spaced(line)) for line in text.splitlines())
    block = "\n".join(line for line in lines if line.strip("-_*= ")).replace("\u00ad\n", "")
    entries = [
        (entry.name, _joined(entry.lines))
        for entry in _bold_entries(block) or _plain_entries(block)
    ]
    return [entry for entry in entries if any(entry)]


def _bold_entries(block: str) -> list[_EntryLines]:
    headings = [found for found in _BOLD.finditer(block) if _is_bold_name(found)]
    if not headings:
        return []
    before = block[: headings[0].start()]
    entries = _plain_entries(before) if before else [_EntryLines("")]
    ends = [heading.start() for heading in headings[1:]] + [len(block)]
    for found, end in zip(headings, ends, strict=True):
        name, lines = clean(found[1]).strip(" .:"), block[found.end() : end].split("\n")
        if entries[-1].lists(Heading(name, ".", "")):
            entries[-1].lines += [f"{name}.", *lines]
        else:
            entries.append(_EntryLines(name, [line for line in lines if line.strip()]))
    return entries


def _is_bold_name(found: re.Match[str]) -> bool:
    """Bold words in the middle of a sentence are only emphasis."""
    before = found.string[max(found.start() - 3, 0) : found.start()].rstrip(" *_")
    mark = (found[1].rstrip() + found[2])[-1:]
    begins = not before or before[-1] == "\n" or (before[-1] in ".;|" and mark in ".:")
    return begins and not _is_label(found[1].strip(" .:"), mark)


def _plain_entries(block: str) -> list[_EntryLines]:
    entries = [_EntryLines("")]
    for line in _with_names_whole(block.split("\n")):
        for index, piece in enumerate(_pieces(clean(line))):
            heading, entry = read_heading(piece), entries[-1]
            if heading and (index or entry.ends_before(heading)) and not entry.lists(heading):
                lines = [heading.text] if heading.text else []
                entries.append(_EntryLines(heading.name, lines, typed=heading.mark == ":"))
            elif piece:
                entry.lines.append(piece)
    return entries


def _with_names_whole(lines: list[str]) -> list[str]:
    """The lines, with names mended that were wrapped in their brackets or have no full stop."""
    whole = [""]
    for line in lines:
        if len(whole[-1]) < _LONGEST_HEADING and whole[-1].count("(") > whole[-1].count(")"):
            whole[-1] += line if whole[-1].endswith(tuple(DASHES)) else f" {line}"
        elif _opens_with_numbers(line) and _is_only_a_name(whole[-2:]):
            whole[-1] += f". {line}"
        else:
            whole.append(line)
    return whole


def _is_only_a_name(last_two: list[str]) -> bool:
    before, line = ["", *last_two][-2:]
    heading = read_heading(f"{line}.")
    return bool(heading and not heading.text) and (not before or before.endswith(_SENTENCE_ENDS))


def _pieces(line: str) -> list[str]:
    """A line, cut wherever another entry plainly begins in it."""
    first = read_heading(line)
    starts = [0]
    for gap in _BREAK_IN_A_LINE.finditer(line, len(first.name) + 2 if first else 0):
        heading = read_heading(line[gap.end() : gap.end() + _LONGEST_HEADING])
        if not heading or not heading.text:
            continue
        in_a_list = heading.mark == ":" and line[gap.start() - 1] != "."
        before_a_sentence = heading.mark == "." and heading.text[0].isupper()
        if in_a_list or before_a_sentence or heading.has_numbers:
            starts.append(gap.end())
    ends = [*starts[1:], len(line)]
    return [line[start:end].strip(" |") for start, end in zip(starts, ends, strict=True)]


def _joined(lines: list[str]) -> str:
    """Wrapped lines as one, with the words that a hyphen broke made whole."""
    text = "\n".join(filter(None, map(str.strip, lines)))
    return clean(_AFTER_A_HYPHEN.sub("", _BROKEN_WORD.sub("", text))).strip(" ;|")


def _opens_with_numbers(text: str) -> bool:
    """Whether the text opens as an attack, a save or a short form does."""
    return bool(_NUMBERS.match(text))


@lru_cache(maxsize=1024)  # Most monsters have a Bite or a Multiattack.
def _is_label(name: str, mark: str) -> bool:
    """Whether this is a label within an entry, such as `Hit:` or `At will:`."""
    return any(_LABEL_INSIDE_AN_ENTRY.fullmatch(each) for each in (name, name + mark))


def read_heading(line: str) -> Heading | None:
    """The name that a line opens with: a few words in title case, or any before numbers."""
    found = _NAMED.fullmatch(line)
    if not found or _OUTCOME.match(found["text"]):
        return None
    heading = Heading(found["name"], found["mark"] or ":", found["text"])
    if _is_label(heading.name, heading.mark):
        return None
    words = heading.name.partition("(")[0].split()
    capitalised = not words[0][0].islower()
    titled = capitalised and all(not word[0].islower() or word in _SMALL_WORDS for word in words)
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
