"""From an uploaded file or pasted text to monsters, whatever the format."""

from dataclasses import replace

from bot.child_process import Progress
from bot.importers import markdown, markup, other_formats
from bot.importers.json_file import is_json, read_json
from bot.importers.limits import check_actions, check_size
from bot.importers.monster_builder import Contents, MonsterBuilder, Record
from bot.importers.report import Imported, Location, Remark, listed, located
from bot.importers.rows import csv_sheet, missing_header
from bot.importers.spreadsheet import read_sheet
from bot.importers.stat_block_text import read_stat_blocks
from bot.importers.workbook import read_workbook
from rules import limits
from rules.model.stats import StatBlock
from rules.names import creature_name, fold
from rules.refusal import Refusal
from rules.rulebook import Rulebook

_REASONS_IN_A_REFUSAL = 4


def read_bestiary(data: bytes, book: Rulebook, progress: Progress = lambda _: None) -> Imported:
    """The monsters of a file that can be read, and why each of the others cannot.

    Raises:
        Refusal: The fault is in the whole file, or none of its monsters can be read.
    """
    check_size(len(data))
    other_formats.check_bytes(data)
    if other_formats.is_workbook(data):
        return _build(read_workbook(data), book, progress)
    text, remarks = _decode(data)
    imported = _build(_read_text(text), book, progress)
    return replace(imported, remarks=(*remarks, *imported.remarks))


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
    body = markdown.without_front_matter(text.replace("\r\n", "\n"))
    other_formats.check_text(body)
    if sheet := csv_sheet(body):
        return read_sheet(sheet)
    if (blocks := read_stat_blocks(body)).records:
        return blocks
    other_formats.check_front_matter(text)
    raise missing_header(text)


def _build(contents: Contents, book: Rulebook, progress: Progress) -> Imported:
    filled, skipped = _fill(contents.records, book)
    monsters: list[StatBlock] = []
    taken: dict[str, tuple[Location, str]] = {}
    remarks = list(contents.remarks)
    unused: set[str] = set()
    for index in list(filled):
        progress(f"Read {index:,} of {len(contents.records):,} monsters.")
        record, builder = contents.records[index], filled.pop(index)  # To free its memory.
        try:
            with located(record.place, record.name):
                monster = builder.finish(_free_name(record, builder.source, taken))
        except Refusal as refusal:
            skipped[index] = str(refusal)
            continue
        monsters.append(monster)
        taken[fold(monster.name)] = record.place, builder.source
        if monster.name != creature_name(record.name):
            remarks.append(Remark(monster.name, "Its source was added to a name already taken."))
        remarks += (Remark(monster.name, text) for text in builder.remarks)
        unused.update(builder.unused)
    reasons = [skipped[index] for index in sorted(skipped)]
    if not monsters:
        raise _nothing_read(reasons)
    if unused:
        remarks.append(Remark(None, f"Not used: {listed(sorted(unused, key=str.lower))}."))
    return Imported(tuple(monsters), tuple(reasons), tuple(remarks))


def _fill(
    records: list[Record], book: Rulebook
) -> tuple[dict[int, MonsterBuilder], dict[int, str]]:
    """Each record's builder or else its fault, by index. Actions are counted, and not yet read."""
    filled, skipped, actions = {}, {}, 0
    for index, record in enumerate(records):
        builder = MonsterBuilder(book)
        try:
            with located(record.place, record.name):
                record.fill(builder)
        except Refusal as refusal:
            skipped[index] = str(refusal)
            continue
        filled[index] = builder
        actions += builder.features.action_count
        check_actions(actions)
    return filled, skipped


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
