"""From an uploaded file or pasted text to monsters, whatever the format."""

from typing import NamedTuple

import ftfy

from bot.host.child_process import Progress
from bot.importers import markup
from bot.importers.monsters import other_formats
from bot.importers.monsters.builder import Contents, FoundMonster, MonsterBuilder
from bot.importers.monsters.json_file import is_json, read_json
from bot.importers.monsters.limits import check_actions, check_count, check_size, check_traits
from bot.importers.monsters.one_line import read_one_liners
from bot.importers.monsters.spreadsheet import read_spreadsheet
from bot.importers.monsters.spreadsheet_files import csv_sheet, missing_header, read_workbook
from bot.importers.monsters.stat_block_text import read_stat_blocks
from bot.importers.monsters.yaml_blocks import is_yaml, read_fences, read_front_matter, read_yaml
from bot.importers.report import Imported, Location, Remark, listed, located
from rules import limits
from rules.model.rulebook import Rulebook
from rules.model.stats import StatBlock
from rules.names import creature_name, fold
from rules.refusal import Refusal

_REASONS_IN_A_REFUSAL = 4


def read_bestiary(data: bytes, book: Rulebook, progress: Progress = lambda _: None) -> Imported:
    """The monsters of a file that can be read, and why each of the others cannot.

    Raises:
        Refusal: The fault is in the whole file, or none of its monsters can be read.
    """
    check_size(len(data))
    other_formats.check_bytes(data)
    read = read_workbook if other_formats.is_workbook(data) else _read_text_file
    return _build(read(data), book, progress)


def _read_text_file(data: bytes) -> Contents:
    try:
        text, encoding = ftfy.guess_bytes(data)
    except UnicodeDecodeError:
        raise other_formats.not_text() from None
    contents = _read_text(text)
    if not encoding.startswith("utf"):
        warning = "Read as Western European text. If any letters look wrong, save it as UTF-8."
        contents.remarks.insert(0, Remark(None, warning))
    return contents


def _read_text(text: str) -> Contents:
    text = markup.without_fence(text.removeprefix("\ufeff"))
    if not text.strip():
        raise Refusal("That is empty. Add at least one monster, with a name and HP.")
    if "\0" in text:
        raise other_formats.not_text()
    if is_json(text):
        return read_json(text)
    front_matter, body = markup.split_front_matter(text.replace("\r\n", "\n").replace("\r", "\n"))
    other_formats.check_text(body)
    fences, body = markup.take_statblock_fences(body)
    in_yaml = read_fences(fences, front_matter)
    if not in_yaml and is_yaml(body):
        return Contents(read_yaml(body), [])
    if not in_yaml and (sheet := csv_sheet(body)):
        return read_spreadsheet(sheet)
    contents = read_stat_blocks(body)
    in_yaml = in_yaml or read_front_matter(front_matter, has_text=bool(contents.monsters))
    if not (in_yaml or contents.monsters):
        contents = read_one_liners(body)
    if not (in_yaml or contents.monsters):
        raise missing_header(text)
    check_count(len(in_yaml) + len(contents.monsters))
    return Contents(in_yaml + contents.monsters, [] if in_yaml else contents.remarks)


class _Filled(NamedTuple):
    """A monster whose numbers have been read, and whose actions have only been counted."""

    place: Location
    name: str
    builder: MonsterBuilder


def _build(contents: Contents, book: Rulebook, progress: Progress) -> Imported:
    total, remarks = len(contents.monsters), contents.remarks
    filled, skipped = _fill(contents.monsters, book)
    contents.monsters.clear()  # With them goes the file's text.
    actions = sum(each.builder.action_count for each in filled.values())
    monsters: list[StatBlock] = []
    taken: dict[str, tuple[Location, str]] = {}
    unused: set[str] = set()
    for index in list(filled):
        progress(f"Read {index:,} of {total:,} monsters.")
        place, name, builder = filled.pop(index)
        try:
            with located(place, name):
                monster = builder.finish(_free_name(name, builder.source, taken))
        except Refusal as refusal:
            skipped[index] = str(refusal)
            continue
        # A list of spells is one entry until it is read.
        actions += max(len(monster.actions) - builder.action_count, 0)
        check_actions(actions)
        monsters.append(monster)
        taken[fold(monster.name)] = place, builder.source
        if monster.name != creature_name(name):
            remarks.append(Remark(monster.name, "Its source was added to a name already taken."))
        remarks += (Remark(monster.name, text) for text in builder.remarks)
        unused.update(builder.unused)
    reasons = [skipped[index] for index in sorted(skipped)]
    if not monsters:
        raise _nothing_read(reasons)
    if unused:
        remarks.append(Remark(None, f"Not used: {listed(sorted(unused, key=str.lower))}."))
    return Imported(tuple(monsters), tuple(reasons), tuple(remarks))


def _fill(found: list[FoundMonster], book: Rulebook) -> tuple[dict[int, _Filled], dict[int, str]]:
    """Each monster filled in, or else its fault, by index."""
    filled, skipped, actions, traits = {}, {}, 0, 0
    for index, monster in enumerate(found):
        builder = MonsterBuilder(book)
        try:
            with located(monster.place, monster.name):
                monster.fill(builder)
        except Refusal as refusal:
            skipped[index] = str(refusal)
            continue
        filled[index] = _Filled(monster.place, monster.name, builder)
        check_actions(actions := actions + builder.action_count)
        check_traits(traits := traits + len(builder.sections["traits"]))
    return filled, skipped


def _free_name(written: str, source: str, taken: dict[str, tuple[Location, str]]) -> str:
    """The name, with its source after it if another book's monster has that name."""
    if not written:
        raise Refusal("It has no name. Give it one.")
    name = creature_name(written)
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
