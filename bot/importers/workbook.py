"""A workbook (.xlsx, .xls or .ods): every sheet of it that has a header for monsters."""

import subprocess
import sys
from pathlib import Path
from threading import Lock

from pydantic import TypeAdapter

from bot.importers import limits, other_formats
from bot.importers.monster_builder import Contents
from bot.importers.report import Location, Remark, excerpt, listed, located
from bot.importers.rows import SheetRow, find_header, incomplete_header
from bot.importers.spreadsheet import read_sheet
from rules.refusal import Refusal

_Sheets = list[tuple[str, list[tuple[int, list[str]]]]]

_SHEETS: TypeAdapter[_Sheets] = TypeAdapter(_Sheets)
_SCRIPT = str(Path(__file__).with_name("workbook_process.py"))
_SIGNATURES = (other_formats.ZIP, b"\xd0\xcf\x11\xe0")
# One at a time, so that the limit on memory holds for the whole bot.
_UNPACKING = Lock()


def is_workbook(data: bytes) -> bool:
    return data.startswith(_SIGNATURES)


def read_workbook(data: bytes) -> Contents:
    sheets = _unpack(data)
    several = sum(bool(rows) for _, rows in sheets) > 1
    contents = Contents([], [])
    unread: list[str] = []
    refusal = None
    for name, numbered in sheets:
        title = excerpt(name) if several else ""
        rows = [SheetRow(Location("row", number, title), cells) for number, cells in numbered]
        _check_cells(rows)
        if sheet := find_header(iter(rows)):
            found = read_sheet(sheet)
            contents.records.extend(found.records)
            contents.remarks.extend(each for each in found.remarks if each not in contents.remarks)
            limits.check_count(len(contents.records))
        else:
            unread.append(name)
            refusal = refusal or incomplete_header(iter(rows))
    if len(unread) == len(sheets):
        raise refusal or Refusal("No sheet of that workbook has a header with Name and HP.")
    if unread:
        text = f"Sheets not read, being hidden or without Name and HP: {listed(unread)}."
        contents.remarks.append(Remark(None, text))
    return contents


def _unpack(data: bytes) -> _Sheets:
    # -P keeps this folder's modules from standing in for the standard library's.
    command = [
        sys.executable,
        "-P",
        _SCRIPT,
        f"{limits.MAX_WORKBOOK_MEMORY}",
        f"{limits.MAX_BYTES}",
    ]
    try:
        with _UNPACKING:
            unpacked = subprocess.run(
                command,
                input=data,
                capture_output=True,
                check=True,
                timeout=limits.MAX_WORKBOOK_SECONDS,
            )
    except subprocess.SubprocessError as error:
        raise Refusal(
            "That workbook is damaged, has a password, or is too large when unpacked. The limit is "
            "{} MiB of text, and a cell far from the rest counts for all the space between. "
            "Copy the monsters to a new workbook, or save them as CSV.",
            limits.MAX_BYTES // 2**20,
        ) from error
    return _SHEETS.validate_json(unpacked.stdout)


def _check_cells(rows: list[SheetRow]) -> None:
    for row in rows:
        with located(row.place):
            limits.check_length(max(row.cells, key=len))
