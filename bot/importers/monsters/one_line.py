"""Monsters that are typed on a line each: a name, a stat line, and then any actions.

A text is read so only if it has no stat block. Lines below a monster that have dice or a DC are
more of its actions.
"""

import re
from functools import partial
from itertools import takewhile

from bot.importers.monsters.builder import Contents, FoundMonster, MonsterBuilder
from bot.importers.monsters.limits import check_count, check_entries, check_length
from bot.importers.report import Location, Remark, listed
from rules.model.rulebook import Rulebook
from rules.model.stats import SIZES
from rules.parsing.stat_blocks.sections import Heading, read_section_heading
from rules.parsing.stat_line.reader import read_stat_line
from rules.parsing.stat_line.table import BLANK
from rules.parsing.stats import apply_stat_changes
from rules.refusal import Refusal
from rules.typography import DASHES, single_spaced

_HP = re.compile(r"\b(?:hp|hit points):? ?\d|\d ?(?:hp|hit points)\b", re.IGNORECASE)
_A_ROLL = re.compile(r"\dd\d|\bDC ?\d|\d to hit")
_CORE = "(?:hp|hit points|ac|armou?r class)"
_NUMBER_FIRST = rf"\d{{1,6}} ?{_CORE}\b(?!:? ?\d{{1,6}}\b(?! ?{_CORE}\b(?!:? ?\d)))"
# A name ends at a mark before a size, or at HP or AC. In `Brute 2 HP 13`, the 2 is part of it.
_NAMED = re.compile(
    rf"(?P<name>[^:;|]{{1,100}}?)(?:(?:[,.:;]| [{DASHES}(|]) ?(?=(?:{'|'.join(SIZES)})\b)"
    rf"|[{DASHES},.:;|( ]{{1,4}}(?={_CORE}:? ?\d|{_NUMBER_FIRST}))(?P<rest>.*)",
    re.IGNORECASE,
)
_HEADING = re.compile(r"\b((?:Bonus |Legendary |Lair )?Actions|Reactions|Traits):? (?=[A-Z])")
# Where an action may start: at a few words before a bonus, a DC, a colon or a sentence.
_BEFORE_A_NAME = re.compile(
    r"(?:(?<=[,;.|])|(?<=[\d)])(?= [A-Z])) (?=[^\W\d_][\w' -]{0,40}?(?: \([^()]{0,40}\))?"
    r"(?:: | [+-]\d| DC ?\d| \d+d\d|\. [A-Z]))"
    r"|(?:(?<=\d)|(?<=\dhp|\dac)|(?<=\d hp|\d ac))"
    r" (?!hp|ac\b)(?=[a-z]+ [+-]\d+(?:,? \d+d\d| to hit))"
)
_LATE_STATS = re.compile(
    r"(?<!self)[,;] (?=resist|immun|vulnerab|AC:? ?\d|CR:? ?\d)", re.IGNORECASE
)


def read_one_liners(text: str) -> Contents:
    """A monster for each line that has a name and then its HP. More actions may stand below."""
    found: list[tuple[int, str, list[str]]] = []
    unread = []
    for number, typed in enumerate(text.split("\n") if _HP.search(text) else (), 1):
        line = single_spaced(check_length(typed).replace("*", "")).lstrip("-• ")
        named = _NAMED.fullmatch(line) if _HP.search(line) else None
        if named and not _A_ROLL.search(named["name"]):
            found.append((number, named["name"], [named["rest"]]))
            check_count(len(found))
        elif found and _A_ROLL.search(line):
            found[-1][2].append(line)
        elif line:
            unread.append(str(number))
    monsters = [
        FoundMonster(Location("line", number), name, partial(_fill, lines))
        for number, name, lines in found
    ]
    remark = Remark(None, f"Lines with no monster or action were not read: {listed(unread)}.")
    return Contents(monsters, [remark] * bool(unread))


def _fill(lines: list[str], builder: MonsterBuilder) -> None:
    (text, *below), late = lines, ""
    last_roll = max((each.end() for each in _A_ROLL.finditer(text)), default=len(text))
    found = _LATE_STATS.search(text, last_roll)
    if found and _is_stat_line(builder.book, text[found.end() :]):
        text, late = text[: found.start()], text[found.start() :]
    head, *sections = _HEADING.split(text)
    first, *pieces = _BEFORE_A_NAME.split(head)
    check_entries(len(pieces) + len(sections) + len(below))
    more = list(takewhile(partial(_is_stat_line, builder.book), pieces))
    _take_stats(_unbracketed(" ".join([first, *more])) + late, builder)
    builder.add_under(
        Heading("traits")._replace(is_mixed=not sections), _lines(pieces[len(more) :])
    )
    for title, entries in zip(sections[::2], sections[1::2], strict=True):
        heading = read_section_heading(title)
        assert heading is not None
        builder.add_under(heading, _lines(_BEFORE_A_NAME.split(entries)))
    for line in below:
        builder.add_under(Heading("actions"), _lines(_BEFORE_A_NAME.split(line)))


def _is_stat_line(book: Rulebook, text: str) -> bool:
    try:
        read_stat_line(_unbracketed(text), book)
    except Refusal:
        return False
    return True


def _unbracketed(text: str) -> str:
    """Without the end of a bracket that opened after the name."""
    text = text.rstrip(",;.:| ")
    return text.removesuffix(")") if text.count(")") > text.count("(") else text


def _lines(pieces: list[str]) -> str:
    """Each as a sentence, so that it is not taken for the rest of the one before."""
    return "\n".join(re.sub("[,;| ]{1,4}$", ".", x[:1].upper() + x[1:]) for x in pieces)


def _take_stats(line: str, builder: MonsterBuilder) -> None:
    stats = apply_stat_changes(BLANK, {"stats": _unbracketed(line)}, builder.book)
    if not _HP.search(line):
        raise Refusal("Give its HP before its actions.")
    given = {name: value for name, value in vars(stats).items() if value != getattr(BLANK, name)}
    builder.modifiers |= given.pop("abilities", {})
    builder.saves |= given.pop("saves", {})
    builder.skills |= given.pop("skills", {})
    builder.defenses += given.pop("defenses", ())
    builder.conditions += given.pop("condition_immunities", ())
    if given.pop("action_list", None):
        builder.remarks.append("Slots, hit dice and a spell DC on its line were left out.")
    builder.stats |= given | {"max_hp": stats.max_hp}
