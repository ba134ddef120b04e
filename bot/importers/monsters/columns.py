"""What each column of a sheet holds, from its header and, where that is not enough, its cells.

For example, a Type column beside Damage is the type of damage if it names one.
"""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise

from bot.importers import markup, values
from bot.importers.monsters.builder import SECTIONS
from bot.importers.monsters.limits import MAX_COLUMNS
from bot.importers.monsters.stats import BONUS_WORDS, STATS, either
from bot.importers.report import Location, Remark, excerpt, listed
from rules.abilities import ABILITIES
from rules.names import fold
from rules.refusal import Refusal
from rules.typography import DASHES

# The columns that make up one attack. A number in their headers tells which: "Damage 2".
ATTACK_PARTS = ("attack", "to_hit", "damage", "damage_type")
# These tell the bot something, and the GM more, so they are kept as notes too.
ALSO_NOTES = {"type", "challenge", "source"}
BONUS = re.compile(rf"'?([{DASHES}+]? ?[0-9]{{1,4}})(?:\.0)?(?: to hit)?")

_HEADERS = {
    "name": either("monster|creature|npc|enemy|character", ("", "name")) + either("name"),
    "attack": either("attack|attacks|atk|weapon|weapons", ("", "name")),
    "to_hit": either("to hit|hit|attack|atk", BONUS_WORDS[1:]) + either("to hit|attack to hit"),
    "damage": either("damage|dmg|attack damage|weapon damage", ("", "dice", "roll")),
    "damage_type": either("damage type|dmg type|attack damage type"),
    **{ability: [ability, ability[:3]] for ability in ABILITIES},  # A score or a modifier.
    **{name: stat.headers for name, stat in STATS.items()},
}
_LONGEST_HEADER = 80
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")

# No sheet of ability scores lacks one this high, and hardly a sheet of modifiers has one.
_SURELY_A_SCORE = 10
# How many cells of one kind outweigh one of the other, whose row is then skipped.
_MAJORITY = 10
# A second column of these adds to the first. Of any other, it would contradict it.
_MAY_REPEAT = {
    *("resistant", "vulnerable", "immune", "condition_immunities", "saves", "notes"),
    "spells",
    *ATTACK_PARTS,
    *SECTIONS,
    *ALSO_NOTES,
}


def _key(header: str) -> str:
    return "".join(filter(str.isalnum, fold(header)))


_MEANINGS = {_key(text): meaning for meaning, texts in _HEADERS.items() for text in texts}


def meaning_of(header: str) -> str | None:
    """What a column holds, whatever the case, spacing and punctuation of its header."""
    if len(header) > _LONGEST_HEADER:
        return None
    # Brackets may settle the meaning, as in "Con (mod)", or only explain it: "Hit Points (HP)".
    meaning = _MEANINGS.get(_key(header)) or _MEANINGS.get(_key(_ASIDE.sub("", header)))
    numbered = _MEANINGS.get(_key(re.sub("[0-9]", "", header)))
    return meaning or (numbered if numbered in {"actions", "type", *ATTACK_PARTS} else None)


@dataclass(frozen=True)
class SheetRow:
    """A row that is not empty, numbered as a spreadsheet program shows it."""

    place: Location
    cells: list[str]

    @property
    def meanings(self) -> set[str | None]:
        """What its cells would mean as headers."""
        return set(map(meaning_of, self.cells[:MAX_COLUMNS]))


@dataclass
class Column:
    """A column, with those of its cells that are not blank."""

    header: str
    meaning: str | None
    cells: list[str]
    attack: int | None = None  # Which of a row's attacks it is a part of.
    beside_attack: int | None = None  # Where a cell under Type may be that attack's damage type.
    inferred_kind: str | None = None  # Score or modifier, if only the cells tell which.

    def check(self, cell: str) -> None:
        """Refuses a modifier among scores, or a score among modifiers."""
        if self.inferred_kind and _ability_kind(cell) not in {None, self.inferred_kind}:
            raise Refusal(
                f"{{}} does not look like the {self.inferred_kind}s of the other rows. Mend it, "
                "or say which they are in the header, as in Con score or Con mod.",
                cell,
            )


def read_columns(header: SheetRow, rows: list[SheetRow]) -> tuple[list[Column], list[Remark]]:
    """The columns, and remarks on how they were understood."""
    if any(header.cells[MAX_COLUMNS:]):
        raise Refusal("A sheet has at most {} columns. Delete some.", MAX_COLUMNS)
    columns = []
    for index, text in enumerate(header.cells[:MAX_COLUMNS]):
        cells = (row.cells[index] for row in rows if index < len(row.cells))
        filled = [cell for cell in cells if not values.is_blank(cell)]
        name = excerpt(markup.plain(text)) or f"Column {index + 1}"
        columns.append(Column(name, meaning_of(text) or _meaning_of_cells(filled), filled))
    _check_repeats(columns)
    _settle_attacks(columns)
    remarks = _settle_abilities(columns)
    if unknown := listed(each.header for each in columns if each.cells and not each.meaning):
        remarks.append(Remark(None, f"Columns kept only as notes: {unknown}."))
    return columns, remarks


def _meaning_of_cells(cells: list[str]) -> str | None:
    return "type" if 2 * sum(map(values.names_a_creature_type, cells)) > len(cells) else None


def _check_repeats(columns: list[Column]) -> None:
    first: dict[str, Column] = {}
    for column in columns:
        if column.meaning and column.meaning not in _MAY_REPEAT:
            twin = first.setdefault(column.meaning, column)
            if twin is not column:
                raise Refusal(
                    "The columns {} and {} mean the same. Rename or delete one.",
                    twin.header,
                    column.header,
                )


def _settle_attacks(columns: list[Column]) -> None:
    """Groups the columns of each attack: by the number in their headers, or else in order."""
    groups: dict[tuple[str, int], list[Column]] = defaultdict(list)
    seen = Counter[tuple[str, str]]()
    for column in columns:
        first = column.cells[0] if column.cells else ""
        if column.meaning == "attack" and first and all(map(BONUS.fullmatch, column.cells)):
            # Bare numbers are bonuses under "Attack", and counts under "Attacks".
            is_count = column.header.lower().endswith("s") and not values.is_signed(first)
            column.meaning = None if is_count else "to_hit"
        if column.meaning in ATTACK_PARTS:
            number = "".join(filter(str.isdecimal, column.header)) or "1"
            groups[number, seen[number, column.meaning]].append(column)
            seen[number, column.meaning] += 1
    for index, group in enumerate(groups.values()):
        meanings = {column.meaning for column in group}
        for column in group:
            if meanings >= {"attack", "damage"} or meanings >= {"to_hit", "damage"}:
                column.attack = index
            elif column.meaning == "attack" and "weapon" not in column.header.lower():
                column.meaning = "actions"
            else:
                column.meaning = None  # Alone, "Damage" may be what it has taken.
    for left, right in pairwise(columns):
        if right.meaning == "type" and left.attack is not None:
            right.beside_attack = left.attack
        elif left.meaning == "type" and right.meaning == "damage":
            left.beside_attack = right.attack


def _settle_abilities(columns: list[Column]) -> list[Remark]:
    """Decides whether headers like Con hold scores or modifiers."""
    meanings = {column.meaning for column in columns}
    for column in columns:
        if f"{column.meaning} modifier" in meanings:
            column.meaning = f"{column.meaning} score"
    unsettled = [column for column in columns if column.meaning in ABILITIES and column.cells]
    if not unsettled:
        return []
    headers = [column.header for column in unsettled]
    kinds = Counter(_ability_kind(cell) for column in unsettled for cell in column.cells)
    rarer, kind = sorted(("score", "modifier"), key=kinds.__getitem__)
    if kinds[kind] <= _MAJORITY * kinds[rarer]:
        raise Refusal(
            "The numbers under {} may be ability scores or modifiers. "
            "Say which in the header, as in Con score or Con mod.",
            headers,
        )
    for column in unsettled:
        column.meaning, column.inferred_kind = f"{column.meaning} {kind}", kind
    return [Remark(None, f"Read as ability {kind}s: {listed(headers)}.")]


def _ability_kind(cell: str) -> str | None:
    """Score or modifier, if one cell shows which. Spreadsheets drop the plus from +2."""
    try:
        number, aside = values.number(cell)
    except Refusal:
        return None
    if values.is_signed(cell) or number == 0:
        return "modifier"
    return "score" if number >= _SURELY_A_SCORE or values.is_signed(aside) else None
