"""From an uploaded file or pasted text to monsters, whatever the format."""

from dataclasses import replace

from bot.importers import markup, other_formats
from bot.importers.json_file import is_json, read_json
from bot.importers.limits import check_actions, check_size
from bot.importers.monster_builder import Contents, MonsterBuilder, Record
from bot.importers.report import Imported, Location, Remark, listed, located
from bot.importers.rows import csv_sheet, missing_header
from bot.importers.spreadsheet import read_sheet
from bot.importers.stat_block_text import read_stat_blocks
from bot.importers.workbook import is_workbook, read_workbook
from rules import limits
from rules.model.stats import StatBlock
from rules.names import creature_name, fold
from rules.refusal import Refusal
from rules.rulebook import Rulebook

_REASONS_IN_A_REFUSAL = 4


def read_bestiary(data: bytes, book: Rulebook) -> Imported:
    """The monsters of a file that can be read, and why each of the others cannot.

    Raises:
        Refusal: The fault is in the whole file, or none of its monsters can be read.
    """
    check_size(len(data))
    other_formats.check_bytes(data)
    if is_workbook(data):
        return _build(read_workbook(data), book)
    text, remarks = _decode(data)
    imported = _build(_read_text(text), book)
    return replace(imported, remarks=(*remarks, *imported.remarks))


def read_stat_block(text: str, book: Rulebook) -> Imported:
    """The same for pasted text: one stat block or several, or rows copied from a sheet."""
    check_size(len(text))
    return _build(_read_text(text), book)


def _decode(data: bytes) -> tuple[str, list[Remark]]:
    import ftfy  # Here, so that a bot that imports nothing does not hold its 5 MB.

    try:
        text, encoding = ftfy.guess_bytes(data)
    except UnicodeDecodeError:
        raise other_formats.not_text() from None
    warning = "Read as Western European text. If any letters look wrong, save it as UTF-8."
    return text, [] if encoding.startswith("utf") else [Remark(None, warning)]


def _read_text(text: str) -> Contents:
    text = markup.without_fence(text.removeprefix("\ufeff"))
    if not text.strip():
        raise Refusal("That is empty. Add at least one monster, with a name and HP.")
    if "\0" in text:
        raise other_formats.not_text()
    if is_json(text):
        return read_json(text)
    other_formats.check_text(text)
    if sheet := csv_sheet(text):
        return read_sheet(sheet)
    if (blocks := read_stat_blocks(text)).records:
        return blocks
    raise missing_header(text)


def _build(contents: Contents, book: Rulebook) -> Imported:
    monsters: list[StatBlock] = []
    taken: dict[str, tuple[Location, str]] = {}
    skipped: list[str] = []
    remarks = list(contents.remarks)
    unused: set[str] = set()
    actions = 0
    for record in contents.records:
        builder = MonsterBuilder(book)
        try:
            with located(record.place, record.name):
                record.fill(builder)
                monster = builder.finish(_free_name(record, builder.source, taken))
        except Refusal as refusal:
            skipped.append(str(refusal))
            continue
        monsters.append(monster)
        actions += len(monster.actions)
        check_actions(actions)
        taken[fold(monster.name)] = record.place, builder.source
        if monster.name != creature_name(record.name):
            remarks.append(Remark(monster.name, "Its source was added to a name already taken."))
        remarks += (Remark(monster.name, text) for text in builder.remarks)
        unused.update(builder.unused)
    if not monsters:
        raise _nothing_read(skipped)
    if unused:
        remarks.append(Remark(None, f"Not used: {listed(sorted(unused, key=str.lower))}."))
    return Imported(tuple(monsters), tuple(skipped), tuple(remarks))


def _free_name(record: Record, source: str, taken: dict[str, tuple[Location, str]]) -> str:
    """The record's name, with its source after it if another book's monster has that name."""
    if not record.name:
        raise Refusal("It has no name. Give it one.")
    name = creature_name(record.name)
    if fold(name) not in taken:
        return name
    place, first_source = taken[fold(name)]
    longer = f"{name} ({source})"
    if source in {"", first_source} or len(longer) > limits.NAME_LENGTH or fold(longer) in taken:
        raise Refusal("It has the same name as {}. Rename one to keep both.", place)
    return creature_name(longer)


def _nothing_read(skipped: list[str]) -> Refusal:
    if not skipped:
        return Refusal("That file holds no monsters. Add at least one, with a name and HP.")
    shown = skipped[:_REASONS_IN_A_REFUSAL]
    rest = f"\nAnd {len(skipped) - len(shown):,} more." if skipped != shown else ""
    return Refusal("Nothing was imported." + "\n{}" * len(shown) + rest, *shown)
