"""Finds the stat blocks in plain text or Markdown."""

import re
import string
from functools import partial
from itertools import pairwise, takewhile

from bot.importers import values
from bot.importers.monsters.builder import Contents, FoundMonster, MonsterBuilder
from bot.importers.monsters.limits import check_count
from bot.importers.monsters.stat_block import fill_from_lines, is_table_line
from bot.importers.monsters.stat_block_lines import BlockLine, read_lines, split_labels
from bot.importers.report import Location, Remark
from rules.typography import DASHES

_CORE = {"ac", "hp"}
_MAY_HAVE_ONE = re.compile(r"h(?:it\s+points|p|ealth:)|armou?r\s+class", re.IGNORECASE)
_NAME_LABEL = re.compile(r"(?:name|title) ?: ?", re.IGNORECASE)
_NAME = re.compile(r"[^a-z.:;](?:[^.:;]|(?<=\b\w\w)\.){0,80}(?<![,.])")
_CAPTION = re.compile(
    r"([*_])[^*_]+\1|\W*(?:art|image|illustration|picture|figure|fig)\b.*", re.IGNORECASE
)
# An emoji or a list's number before a name, and a footnote's mark or the challenge after it.
_AROUND_A_NAME = re.compile(
    rf"^(?:\d+[.)] )?[^\w\"'(]*|(?:\[\d+\]|[¹²³†]| \([^()]*\bCR\b.*|(?:,| [{DASHES}|]) CR\b.*|:)$"
)
_NUMBER = re.compile(r"[0-9]+(?: ?\(.*| initiative.*)?", re.IGNORECASE)
# How many lines may stand between the line with the size and the armor class.
_SIZE_WITHIN = 3
_MENTIONED_WITHIN = 40


def read_stat_blocks(text: str) -> Contents:
    """A monster for each stat block, which runs from its name to the next one's."""
    lines = read_lines(text) if _MAY_HAVE_ONE.search(text) else []
    starts: dict[int, int] = {}  # By the line of its name, where each stat block starts.
    seen: set[str | None] = set()
    last_core = -1
    for at, line in enumerate(lines):
        if line.label not in _CORE:
            continue
        start = _start(lines, at, after=last_core)
        if not starts or _opens_another(lines, start, at, seen, after=last_core):
            if not starts and not _is_core(lines, start, at):
                continue
            starts[_name_line(lines, start, after=last_core)] = start
            check_count(len(starts))
            seen = set()
        seen.update(label for label, _ in split_labels(line))
        last_core = at
    found = [
        _monster(lines[name:end], starts[name] - name)
        for name, end in pairwise([*starts, len(lines)])
    ]
    first = next(iter(starts), 0)
    if not all(line.is_heading for line in lines[:first]):
        remark = f"The text above line {lines[first].number} is no stat block, and was not read."
        return Contents(found, [Remark(None, remark)])
    return Contents(found, [])


def _start(lines: list[BlockLine], at: int, after: int) -> int:
    """Where the stat block would start whose first line of AC or HP is this one."""
    first = at
    while first - 1 > after and _is_statistic(lines[first - 1], at - first):
        first -= 1
    # The line with the size may be wrapped.
    for above in range(first - 1, max(first - _SIZE_WITHIN, after + 1), -1):
        if lines[above].gives_size:
            return above if lines[above - 1].text.endswith(".") else above - 1
        if lines[above].is_heading or (lines[above].after_gap and above < first - 1):
            break
    return max(first - 1, after + 1)


def _is_statistic(line: BlockLine, distance: int) -> bool:
    if line.label:
        return distance < _SIZE_WITHIN or ":" in line.text
    return not line.is_heading and is_table_line(line.text)


def _name_line(lines: list[BlockLine], start: int, after: int) -> int:
    """The start itself if that is a name, or else the heading above the lore that ends there."""
    line, below = lines[start], lines[min(start + 1, len(lines) - 1)]
    lore = list(takewhile(lambda at: not _heads_entries(lines[at]), range(start, after, -1)))
    headings = [at for at in lore if lines[at].is_heading and not lines[at].gives_size]
    names = [at for at in headings if not lines[at].section]
    is_caption = below.divider or _CAPTION.fullmatch(line.markdown) or not _is_title(line)
    if _NAME_LABEL.match(line.text) or (_is_name(line) and not (names and is_caption)):
        return start
    if not names:
        titles = (at for at in lore if lines[at].after_gap and _is_title(lines[at]))
        return next((at for at in titles if _is_name(lines[at])), start)
    name = names[0]
    for above in names[1:]:
        if lines[above].heading_level < lines[name].heading_level:
            if not _is_subheading(lines, name, above, start):
                break
            name = above
    return name


def _is_subheading(lines: list[BlockLine], at: int, parent: int, start: int) -> bool:
    """Whether lore stands under it, and it ranks with the headings of the block's own parts."""
    block = lines[start + 1 : start + _MENTIONED_WITHIN]
    mentioned = set[str]().union(*(line.words for line in block if not line.is_heading))
    has_lore = at < start and not (lines[at + 1].is_heading or lines[at + 1].divider)
    if not has_lore or lines[at].words & mentioned:
        return False
    end = start + (_MENTIONED_WITHIN if lines[parent].words & mentioned else 2)
    parts = (line.divider or (line.section and line.heading_level) for line in lines[parent:end])
    return any(level and level <= lines[at].heading_level for level in parts)


def _heads_entries(line: BlockLine) -> bool:
    """Whether it is a heading that lore does not have. Lore may tell of a lair's actions."""
    return bool((section := line.section) and section.kind not in {"notes", "lair_actions"})


def _is_name(line: BlockLine) -> bool:
    is_other = line.section or _is_type(line) or is_table_line(line.text)
    return bool(_NAME.fullmatch(line.text)) and not is_other


def _is_title(line: BlockLine) -> bool:
    """`Keeper of the Forge` is one, and `A sprite at work` is not."""
    return (
        line.is_heading or sum(len(word) > 3 and word.islower() for word in line.text.split()) < 2
    )


def _is_type(line: BlockLine) -> bool:
    """`Huge Giant Crab` is a name, and `Huge giant` is what comes first if the name is missing."""
    in_sentence_case = not line.text.istitle() and not line.text.isupper()
    return values.names_a_creature_type(line.text) and ("," in line.text or in_sentence_case)


def _is_core(lines: list[BlockLine], start: int, at: int) -> bool:
    """Whether a line that opens with AC or HP is a statistic, and not a sentence or a header."""
    value = lines[at].value or (lines[at + 1].text if at + 1 < len(lines) else "")
    return value[:1].isdigit() or any(line.gives_size for line in lines[start:at])


def _opens_another(
    lines: list[BlockLine], start: int, at: int, seen: set[str | None], *, after: int
) -> bool:
    """Whether it belongs to a new stat block. Wrapped prose may start a line with "AC 10" too."""
    name, line = lines[start], lines[at]
    if start == at or not _is_core(lines, start, at):
        return False
    if at > start + 1 and lines[start + 1].gives_size and _NAME.fullmatch(name.text):
        return True
    if line.label not in seen:
        return False
    has_both = {each.label for each in lines[at : at + 3] if _NUMBER.fullmatch(each.value)} >= _CORE
    stands_out = name.is_heading or name.after_gap or name.text.istitle() or name.text.isupper()
    is_name = _NAME_LABEL.match(name.text) or (stands_out and _NAME.fullmatch(name.text))
    is_marked = line.markdown != line.text or ":" in line.text
    has_heading = any(each.is_heading and not each.section for each in lines[after:at])
    return has_both or bool(is_name) or (is_marked and has_heading)


def _monster(lines: list[BlockLine], start: int) -> FoundMonster:
    """The lines run from its name. Those between that and `start` are lore."""
    first = lines[0]
    place = Location("line", first.number)
    while len(lines) > start + 1 and 0 < lines[-1].heading_level <= (first.heading_level or 6):
        lines.pop()  # It heads the next chapter.
    if first.label in _CORE or _is_type(first):
        return FoundMonster(place, "", partial(fill_from_lines, first, lines))
    name = _AROUND_A_NAME.sub("", _NAME_LABEL.sub("", first.text, 1))
    # Small capitals are copied as capitals.
    name = string.capwords(name) if name.isupper() else name
    body = start if start and lines[start].gives_size else start + 1
    lair = next((at for at in range(1, body) if _heads_a_lair(lines[at])), body)

    def fill(builder: MonsterBuilder) -> None:
        fill_from_lines(first, lines[body:] + lines[lair:body], builder)
        builder.notes += (line.text for line in lines[1:lair])

    return FoundMonster(place, name, fill)


def _heads_a_lair(line: BlockLine) -> bool:
    return bool((section := line.section) and section.kind == "lair_actions")
