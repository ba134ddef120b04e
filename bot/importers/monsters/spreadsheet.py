"""A sheet with one monster to a row. What stands under an unknown header is kept as a note."""

import ast
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, partial

from bot.importers import markup, values
from bot.importers.monsters.builder import SECTIONS, Contents, FoundMonster, MonsterBuilder
from bot.importers.monsters.columns import ALSO_NOTES, BONUS, Column, SheetRow, read_columns
from bot.importers.monsters.json_fields import FiveEBitsEntry
from bot.importers.monsters.limits import check_count
from bot.importers.monsters.stats import STATS
from bot.importers.report import Remark, excerpt, listed, located
from rules.model.rulebook import Rulebook
from rules.parsing.stat_blocks.sections import NamedText, entries_in
from rules.refusal import Refusal

_BETWEEN_ATTACKS = re.compile(r" ?[,;/&] ?| (?:and|or) ")
_ONLY_AN_AMOUNT = re.compile(r"(?!.*(?:hit|DC))[0-9].*")
_SUMS = {"total", "totals", "subtotal", "grand total", "sum"}
TEXT_KEYS = ("desc", "description", "text", "content")


@dataclass(frozen=True)
class Spreadsheet:
    """The header, and the rows on either side of it."""

    above: list[SheetRow]
    header: SheetRow
    below: Iterator[SheetRow]


def read_spreadsheet(sheet: Spreadsheet) -> Contents:
    rows: list[SheetRow] = []
    others = list(sheet.above)
    for row in sheet.below:
        (others if _is_no_monster(row, sheet.header) else rows).append(row)
        with located(row.place):
            check_count(max(len(rows), len(others)))
    with located(sheet.header.place):
        columns, remarks = read_columns(sheet.header, rows)
    if numbers := listed(str(row.place).removeprefix("row ") for row in others):
        remarks.append(Remark(None, f"Rows skipped as titles, comments or totals: {numbers}."))
    name_at = [column.meaning for column in columns].index("name")
    has_sizes = any(
        values.sizes_in(cell)
        for column in columns
        if column.meaning == "type"
        for cell in column.cells
    )
    found = [
        FoundMonster(
            row.place,
            markup.plain(row.cells[name_at]).strip("*") if name_at < len(row.cells) else "",
            partial(fill_from_row, columns, row, expects_size=has_sizes),
        )
        for row in rows
    ]
    return Contents(found, remarks)


def _is_no_monster(row: SheetRow, header: SheetRow) -> bool:
    """Whether a row is a comment, a sum, a rule of dashes, or the header as on a new page."""
    first, *others = filter(None, row.cells)
    is_comment = first.startswith("#") and not others
    is_rule = not "".join(row.cells).strip("-: ")
    return is_comment or is_rule or first.lower().rstrip(":") in _SUMS or row.cells == header.cells


def fill_from_row(
    columns: list[Column], row: SheetRow, builder: MonsterBuilder, *, expects_size: bool
) -> None:
    if any(row.cells[len(columns) :]):
        raise Refusal(
            "It has more cells than the header. Give every column a header, and put "
            "double quotes around a cell that holds a comma or other separator."
        )
    extras = []
    attacks: dict[int, dict[str | None, str]] = defaultdict(dict)
    for column, marked in zip(columns, row.cells, strict=False):
        if not marked or column.meaning == "name":
            continue
        if not (cell := _shown(marked, is_section=column.meaning in SECTIONS)):
            continue
        if column.attack is not None:
            attacks[column.attack][column.meaning] = cell
            continue
        if column.beside_attack is not None and _is_damage_type(cell, builder.book):
            attacks[column.beside_attack].setdefault("damage_type", cell)
            continue
        if column.meaning in STATS:
            with located(column.header):
                column.check(cell)
                STATS[column.meaning].read(builder, cell)
        if column.meaning in ALSO_NOTES or column.meaning not in STATS:
            extras.append(f"{column.header}: {cell}")
    for parts in attacks.values():
        _add_attacks(parts, builder)
    # Last, so that they are the first to go if the notes run over.
    builder.notes += ["\n".join(extras)] if extras else []
    if expects_size:
        builder.remark_if_no_size()


def _add_attacks(parts: dict[str | None, str], builder: MonsterBuilder) -> None:
    if len(several := _split(parts)) > 1:
        builder.remarks.append(f"{excerpt(parts['attack'])} was read as {len(several)} attacks.")
    entries = [entry for each in several for entry in attack_of(each)]
    if sure := listed(name for name, text in entries if _ONLY_AN_AMOUNT.fullmatch(text)):
        builder.remarks.append(f"With no bonus to hit and no DC, these never miss: {sure}.")
    builder.add_entries("actions", entries)


def _is_damage_type(cell: str, book: Rulebook) -> bool:
    """Under Type, `fire` or `piercing/slashing` is about the damage, and `fiend` is not."""
    return all(word in book.type_words for word in _BETWEEN_ATTACKS.split(cell.lower()))


@lru_cache(maxsize=1024)  # Most cells are short, and a sheet repeats them many times.
def _shown(marked: str, *, is_section: bool) -> str:
    """A cell's plain text, which is empty if it only stands for a blank."""
    cell = _literal_as_text(marked)
    cell = markup.plain(markup.bold_as_markdown(cell) if is_section else cell)
    return "" if values.is_blank(cell) else cell


def _split(parts: dict[str | None, str]) -> list[dict[str | None, str]]:
    """One for each weapon, if the cells list as many names as amounts: `Bite/Claw`, `1d8/2d6`."""
    pieces = {meaning: _BETWEEN_ATTACKS.split(cell) for meaning, cell in parts.items()}
    names = pieces.get("attack", [])
    if len(names) != len(pieces.get("damage", ())) or not all(x[:1].isalpha() for x in names):
        return [parts]
    return [
        {key: each[at] if len(each) == len(names) else parts[key] for key, each in pieces.items()}
        for at in range(len(names))
    ] or [parts]


def attack_of(parts: dict[str | None, str]) -> list[NamedText]:
    """An attack that is spread over columns, as a name and a short form."""
    name, bonus = parts.get("attack", ""), parts.get("to_hit", "")
    if not bonus and BONUS.fullmatch(name):
        name, bonus = "", name
    if found := BONUS.fullmatch(bonus):
        bonus = f"{values.number(found[1])[0]:+} to hit"
    damage = " ".join(filter(None, map(parts.get, ("damage", "damage_type"))))
    if not bonus and re.search("[0-9]", name):
        return entries_in(f"{name}, {damage}" if damage else name)  # As in "Bite +4".
    return [(name or "Attack", ", ".join(filter(None, (bonus, damage))))]


def _literal_as_text(cell: str) -> str:
    """A list or dictionary that a script left in a cell, in words. Other cells stay.

    `['Prone', 'Deaf']` becomes `Prone, Deaf`, and `{'dex': 5}` becomes `dex 5`.
    """
    if cell[:1] + cell[-1:] not in {"[]", "{}"}:
        return cell
    for parse in (json.loads, ast.literal_eval):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            # An escape can spell half of a surrogate pair, which could not be stored.
            return _printed(parse(cell)).encode(errors="replace").decode()
    inner = cell[1:-1]
    return cell if set(inner) & set("[]{}") else inner


def _printed(value: object) -> str:
    if isinstance(value, list | tuple | set):
        items = list(filter(None, map(_printed, value)))
        # With no comma inside an item, the list may be a printed line that was cut at its commas.
        separator = "; " if any("," in item for item in items) else ", "
        return ("\n" if any(item.startswith("**") for item in items) else separator).join(items)
    if not isinstance(value, dict):
        return "" if value is None else str(value)
    fields = {str(key).lower(): each for key, each in value.items()}
    text = next(filter(None, map(fields.get, TEXT_KEYS)), None)
    if "name" in fields and text:
        return "**{}.** {}".format(*FiveEBitsEntry.model_validate(fields | {"desc": text}).entry)
    if "name" in fields and fields.keys() <= {"name", "index", "url"}:
        return _printed(fields["name"])
    return _printed([f"{key} {text}" for key, each in value.items() if (text := _printed(each))])
