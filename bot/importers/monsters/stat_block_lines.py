"""The lines of a stat block as text: without their Markdown, and each known for what it is.

Markdown is read as it is shown: without comments, pictures, footnote marks or struck words, and
with the text of links and code.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from bot.importers import markup
from bot.importers.monsters.limits import check_length, check_lines
from bot.importers.monsters.stats import STATS
from rules.model.stats import SIZES
from rules.parsing.stat_blocks.sections import Heading, read_section_heading
from rules.typography import DASHES, single_spaced

# Labels that a number must follow, by what they mean.
_NUMBER_LABELS = {name: stat.label for name, stat in STATS.items() if stat.label and stat.is_number}
_LABELS = {name: stat.label for name, stat in STATS.items() if stat.label} | {
    "other": r"speed|senses|languages?|gear|habitat|treasure|alignment|environment|source|xp"
}
_LABEL = re.compile(
    "(?:{})(?: ?[:=] ?| |$|(?<=[a-z])(?=[0-9]))".format(
        "|".join(f"(?P<{name}>{words})" for name, words in _LABELS.items())
    ),
    re.IGNORECASE,
)
# Where a second label stands on a line, outside brackets: "AC 17 Initiative +7 (17)".
_NEXT_LABEL = re.compile(
    r"\([^()]*\)|[,;]? "
    rf"(?=({'|'.join(_NUMBER_LABELS.values())}|speed|xp)\b:? ?[{DASHES}+]?[0-9]|(initiative)$)",
    re.IGNORECASE,
)
_SIZE_LINE = re.compile(rf"(?:{'|'.join(SIZES)})\b[^.:]{{0,120}}\.?", re.IGNORECASE)
_BETWEEN_STATISTICS = re.compile(rf"\|| [·•] | [{DASHES}] (?=CR )")
_A_SCORE = re.compile(r"(?:str|dex|con|int|wis|cha)[a-z]*:? \W?\d", re.IGNORECASE)
_HEADING_AND_MORE = re.compile(
    r"[-*_ ]*((?=[A-Z])(?i:(?:bonus |legendary |lair |re)?actions|attacks|traits))"
    r"(?::|\.?\*\*)[*_:]* (.+)"
)

_OPENING_MARKS = re.compile(r"(?:[#\s]|[-*+•] (?![0-9]))*")
_UNDERSCORE = re.compile(r"_(?:(?<![^\W_]_)|(?![^\W_]))")
# A rule, a table's second row, a footnote's mark, The Homebrewery's layout or Obsidian's anchor.
_LAYOUT = re.compile(
    r"[-_=*:|\s]*|\[\d+\]|\{\{[\w,:-]*|\{\{(?:footnote|page|artist|image|water).*|\}\}"
    r"|\\(?:page|column)\w*|\^[\w-]+"
)
# Headings that only divide a page, and name no monster.
_DIVIDER = re.compile(
    r"(?:(?:attributes|stats?|statistics|block|statblock|combat|game|core|basics?|general|monster"
    r"|creature|info|information|details|overview|summary|profile|defenses?|offense|ability"
    r"|scores)[ :]*)+",
    re.IGNORECASE,
)


@dataclass(slots=True)
class BlockLine:
    """A line that is not empty. If it starts with a label, `value` is what follows that."""

    number: int
    text: str
    markdown: str
    heading_level: int  # 0 if it is no heading.
    after_gap: bool
    label: str | None
    value: str
    divider: int = 0  # The level of a heading such as `Statistics` right above it, if there is one.

    @property
    def is_heading(self) -> bool:
        return self.heading_level > 0

    @property
    def gives_size(self) -> bool:
        """Whether it reads as `Large plant, unaligned` does."""
        return bool(_SIZE_LINE.fullmatch(self.text)) and (not self.is_heading or "," in self.text)

    @property
    def words(self) -> set[str]:
        """Those that are long enough to tell one name from another."""
        return set(re.findall(r"[^\W\d_]{3,}", self.text.lower())) - {"the", "and", "its"}

    @property
    def section(self) -> Heading | None:
        """What it is the heading of, if anything."""
        if not (heading := read_section_heading(self.text)):
            return None
        is_marked = self.is_heading or self.text.isupper() or self.markdown.endswith(("**", "__"))
        if heading.is_own:  # "Sneak Attacks" in bold is a trait's name.
            is_trait = not self.is_heading and "attacks" in self.text.lower()
            is_title = self.text.istitle() and self.text.endswith(("Actions", "Actions:"))
            return heading if (is_marked or is_title) and not is_trait else None
        # Unmarked, these are more likely the end of a wrapped line: "from Nonmagical Attacks".
        may_be_wrapped = self.text.islower() or self.text.endswith((".", "Attack", "Attacks"))
        is_apart = self.text.endswith(":") or (self.after_gap and not self.text.endswith("."))
        return heading if is_marked or is_apart or not may_be_wrapped else None


def read_lines(text: str) -> list[BlockLine]:
    check_lines(max(text.count("\n"), text.count("\r")))
    check_length(max(text.splitlines(), key=len))
    lines: list[BlockLine] = []
    blank_above = len(re.findall(r"\r\n?|\n", text[: len(text) - len(text.lstrip())]))
    divider = 0
    for number, level, whole in markup.markdown_lines(markup.plain(text), 1 + blank_above):
        level = level or len(whole) - len(whole.lstrip("#"))  # People leave out the space.
        if _LAYOUT.fullmatch(whole):
            continue
        for marked in [whole] if level else _one_thing_a_line(whole.replace("::", " "), lines):
            plain, gap = _without_marks(marked), not lines or lines[-1].number < number - 1
            if level and _DIVIDER.fullmatch(plain):
                divider = level
            elif plain:
                label, value = _labelled(plain)
                lines.append(BlockLine(number, plain, marked, level, gap, label, value, divider))
                divider = 0
        check_lines(len(lines))
    return lines


def _one_thing_a_line(line: str, above: list[BlockLine]) -> list[str]:
    """A line as a book would print it. A table's row may take the place of its header above."""
    if both := _HEADING_AND_MORE.fullmatch(line):
        return [f"**{both[1]}**", both[2]]
    if not _BETWEEN_STATISTICS.search(line):
        return [line]
    cells = _cells(line)
    header = _cells(above[-1].markdown) if above and "|" in above[-1].markdown else []
    is_below_header = len(header) == len(cells) and not re.search(r"\d", "".join(header))
    if is_below_header and {"ac", "hp"} & {_labelled(each)[0] for each in header[1:]}:
        above.pop()
        return [f"{label}: {cell}" for label, cell in zip(header, cells, strict=True)]
    statistics = (_LABEL.match(x) or _SIZE_LINE.fullmatch(x) or _A_SCORE.match(x) for x in cells)
    is_header = sum(map(bool, map(_LABEL.fullmatch, cells))) > 1 and not re.search(r"\d", line)
    return cells if sum(map(bool, statistics)) > 1 and not is_header else [line]


def _cells(line: str) -> list[str]:
    return list(map(_without_marks, _BETWEEN_STATISTICS.split(line.strip("| "))))


def split_labels(line: BlockLine) -> Iterator[tuple[str | None, str]]:
    """Each label on a line, with its value."""
    start = 0
    for found in _NEXT_LABEL.finditer(line.text):
        if found.lastindex and line.label in {*_NUMBER_LABELS, "other"} and found.start() > start:
            yield _labelled(line.text[start : found.start()])
            start = found.end()
    yield _labelled(line.text[start:])


def _without_marks(line: str) -> str:
    line = _UNDERSCORE.sub("", _OPENING_MARKS.sub("", line, 1).replace("*", ""))
    return single_spaced(line.replace("::", " ").replace("|", " "))


def _labelled(text: str) -> tuple[str | None, str]:
    label = _LABEL.match(text)
    return (label.lastgroup, text[label.end() :]) if label else (None, text)
