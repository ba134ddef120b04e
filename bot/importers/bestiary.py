"""From the bytes of an uploaded file to monsters, whatever its format."""

import unicodedata
from collections.abc import Iterable

from charset_normalizer import from_bytes

from bot.importers.draft import Draft
from bot.importers.json_file import JsonFile, is_json
from bot.importers.limits import check_size
from bot.importers.report import Imported, Place, Remark, listed, located
from bot.importers.spreadsheet import Spreadsheet
from rules.book import Book
from rules.model.stats import StatBlock
from rules.names import fold
from rules.refusal import Refusal

# A few names are too little text to tell code pages apart, so only the usual one is on offer.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


def read_bestiary(data: bytes, book: Book) -> Imported:
    """Every monster in a file, or a refusal that says what to fix and where."""
    check_size(len(data))
    text, remarks = _decode(data)
    file = JsonFile(text) if is_json(text) else Spreadsheet(text)
    return _gather(file.drafts(book), remarks + file.remarks)


def _decode(data: bytes) -> tuple[str, list[Remark]]:
    # Scored as prose, a table with one "−1" looks better garbled than as UTF-8. With so small a
    # sample there is nothing to score, and the bytes alone decide.
    match = from_bytes(data, cp_isolation=_ENCODINGS, steps=1, chunk_size=1, threshold=1.0).best()
    if match is None or "\0" in str(match):
        raise Refusal(
            "I cannot read that file as text. If it is a spreadsheet (.xlsx, .ods, .numbers), "
            "save it as CSV UTF-8 and send that."
        )
    text = unicodedata.normalize("NFC", str(match))
    if match.encoding != "cp1252":
        return text, []
    warning = "Read as Western European text. If any letters look wrong, save it as CSV UTF-8."
    return text, [Remark(None, warning)]


def _gather(drafts: Iterable[Draft], on_file: list[Remark]) -> Imported:
    monsters: dict[str, tuple[StatBlock, Place]] = {}
    on_monsters: list[Remark] = []
    unused: set[str] = set()
    for draft in drafts:
        with located(draft.place, draft.name):
            monster = draft.finish()
        first, place = monsters.setdefault(fold(monster.name), (monster, draft.place))
        if first is monster:
            on_monsters += (Remark(monster.name, text) for text in draft.remarks)
            unused.update(draft.unused)
        else:
            text = f"Skipped {draft.place}: {place} has the same name. Rename one to keep both."
            on_monsters.append(Remark(first.name, text))
    if not monsters:
        raise Refusal("That file holds no monsters. Add at least one, with a name and HP.")
    if unused:
        on_file = [*on_file, Remark(None, f"Not used: {listed(sorted(unused, key=str.lower))}.")]
    return Imported(tuple(monster for monster, _ in monsters.values()), (*on_file, *on_monsters))
