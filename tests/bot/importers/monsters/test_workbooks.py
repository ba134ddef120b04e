from dataclasses import replace

import pytest

from bot.importers.monsters import limits
from bot.importers.monsters.read import read_bestiary
from bot.importers.report import Remark
from rules.refusal import Refusal
from tests.bot.importers.monsters.reef_warden import BOOK, IN_A_SHEET, WARDEN
from tests.bot.importers.monsters.workbooks import ods, ods_row, xlsx, xlsx_cell, xlsx_sheet, zipped

HEADER = ["Name", "HP"]
IMP = [HEADER, ["Imp", 5]]


def read(data):
    return read_bestiary(data, BOOK)


@pytest.mark.parametrize(
    "data",
    [
        xlsx({"Monsters": xlsx_sheet([IN_A_SHEET.keys(), IN_A_SHEET.values()])}),
        # LibreOffice writes out the empty rest of a sheet that has any formatting.
        ods(ods_row(IN_A_SHEET), ods_row(IN_A_SHEET.values()), ods_row([""], 1_048_574, 16_384)),
    ],
    ids=["xlsx", "ods"],
)
def test_a_workbook_gives_the_same_monster_as_any_other_format(data):
    (warden,) = read(data).monsters
    assert replace(warden, notes=WARDEN.notes) == WARDEN


def test_typed_cells_are_read_as_the_spreadsheet_shows_them():
    rows = [
        [*HEADER, "AC", "Shield"],
        ["Imp", 1200.0, 12.000000000000002, True],
        ["Bat", 4.5],
        ["Rat", 2, "#REF!"],
    ]
    imported = read(xlsx({"Monsters": xlsx_sheet(rows)}))
    assert [(each.max_hp, each.ac, each.shield) for each in imported.monsters] == [(1200, 12, True)]
    assert [reason.partition(" is not")[0] for reason in imported.skipped] == [
        "Row 3 (Bat): HP: 4.5",
        "Row 4 (Rat): AC: #REF!",
    ]


def test_a_cell_merged_over_several_rows_holds_for_each():
    merged = '<mergeCells><mergeCell ref="C2:C3"/></mergeCells>'
    rows = [[*HEADER, "Size"], ["Imp", 5, "tiny"], ["Bat", 1], ["Wolf", 9]]
    imported = read(xlsx({"Monsters": xlsx_sheet(rows, after=merged)}))
    assert [monster.size for monster in imported.monsters] == ["tiny", "tiny", "medium"]


def test_every_shown_sheet_with_a_header_is_read_and_the_others_are_named():
    sheets = {
        "About": xlsx_sheet([["By me"]]),
        "Fiends": xlsx_sheet(IMP),
        "Beasts": xlsx_sheet([[], ["", "HP", "Name"], ["", 1, "Bat"], ["", "few", "Rat"]]),
        "Old": xlsx_sheet([HEADER, ["Ghost", 5]]),
    }
    imported = read(xlsx(sheets, hidden=["Old"]))
    assert [monster.name for monster in imported.monsters] == ["Imp", "Bat"]
    assert imported.skipped[0].startswith("Row 4 of Beasts (Rat): HP: few")
    assert imported.remarks == (
        Remark(None, "Sheets not read, being hidden or without Name and HP: About, Old."),
    )


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (xlsx({"A": xlsx_sheet([["Name", "AC"], ["Imp", 5]])}), "row 1 has no HP column"),
        (xlsx({"A": xlsx_sheet(IMP)})[:-40], "damaged"),
        (
            xlsx({"A": xlsx_sheet([HEADER, ["x" * 140_000, 1]])}),
            "Row 2: A cell, line or text has at most",
        ),
        (zipped({"word/document.xml": ""}), "seems to be a text document"),
        (zipped({"monsters.csv": "Name,HP"}), "seems to be an archive"),
        (ods(ods_row(HEADER), ods_row(["Imp", "5"], times=5001)), "at most 5,000 creatures"),
    ],
    ids=["no HP", "cut short", "long cell", "docx", "zip", "repeated rows"],
)
def test_a_workbook_that_cannot_be_imported_is_refused_with_its_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        read(data)


def test_the_limit_on_creatures_is_for_all_sheets_together(monkeypatch):
    monkeypatch.setattr(limits, "MAX_CREATURES", 1)
    with pytest.raises(Refusal, match="at most 1 creatures"):
        read(xlsx({"A": xlsx_sheet(IMP), "B": xlsx_sheet(IMP)}))


def far_cell(column, row):
    return xlsx({"A": xlsx_sheet(IMP, f'<row r="{row}">{xlsx_cell(f"{column}{row}", 1)}</row>')})


@pytest.mark.parametrize(
    "data",
    [
        far_cell("XFD", 1_048_576),
        far_cell("T", 500_000),
        ods(ods_row(HEADER), ods_row(["x"], times=1_000_000, each=16_000)),
        ods(ods_row(HEADER), ods_row(["Imp", "5", "x" * 100_000], times=90)),
        xlsx(
            {"A": xlsx_sheet(IMP, '<row><c t="s"><v>0</v></c></row>' * 9000)}, shared="x" * 99_000
        ),
    ],
    ids=["far corner", "far row", "repeated range", "9 MB of text", "one string many times"],
)
@pytest.mark.no_shortcuts
@pytest.mark.slow
async def test_a_small_file_that_unpacks_past_the_limits_is_refused(empty, data):
    assert len(data) < 5000
    said = await empty.gm("/bestiary import", file=("monsters", data))
    assert "too large when unpacked" in said.text
