"""The filled-in boxes of a PDF form."""

import io
import logging
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from bot.importers import markup
from rules.refusal import Refusal

if TYPE_CHECKING:
    from pypdf import PdfReader

MAX_PAGES = 30
MAX_BOXES = 10_000
MAX_TEXT = 200_000

_ANCESTORS = 8


@dataclass(frozen=True)
class Box:
    """A field of the form. `left` and `top` are in points from the page's lower left corner."""

    name: str  # In lower case and without spaces, which differ between copies of one form.
    text: str
    page: int
    left: float
    top: float


def read_boxes(data: bytes) -> list[Box]:
    """Every box, in the order of the pages and of their annotations."""
    import pypdf  # Here, so that the bot's own process does not hold it.

    if b"%PDF-" not in data[:1024]:
        raise Refusal("That file is not a PDF.")
    # It warns about ordinary files, and its warnings may quote them.
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    try:
        boxes = list(_boxes(pypdf.PdfReader(io.BytesIO(data))))
    except Refusal:
        raise
    # Without a library for AES, pypdf cannot even try the empty password.
    except (pypdf.errors.FileNotDecryptedError, pypdf.errors.DependencyError):
        raise Refusal("That PDF is encrypted. Save it again with no password.") from None
    except Exception:  # noqa: BLE001 (pypdf raises errors of every kind on a damaged file.)
        raise Refusal("That PDF is damaged. Download or save it again.") from None
    if not boxes:
        raise Refusal(
            "That PDF has no form fields, so it was scanned, or flattened by printing it to PDF. "
            "Send the file as it was exported or filled in."
        )
    return boxes


def _boxes(reader: "PdfReader") -> Iterator[Box]:
    if len(reader.pages) > MAX_PAGES:
        raise Refusal("A character sheet has at most {} pages.", MAX_PAGES)
    count = length = 0
    # `get_fields()` finds nothing in D&D Beyond's export, so the pages are searched instead.
    for number, page in enumerate(reader.pages):
        for annotation in page.annotations or ():
            widget = annotation.get_object()
            if not isinstance(widget, dict) or not (name := _inherited(widget, "/T")):
                continue
            text = _inherited(widget, "/V")
            count, length = count + 1, length + len(text)
            if count > MAX_BOXES or length > MAX_TEXT:
                raise Refusal(
                    f"A sheet has at most {MAX_BOXES:,} fields and {MAX_TEXT:,} characters."
                )
            corners: Any = widget["/Rect"] if "/Rect" in widget else (0, 0, 0, 0)  # noqa: SIM401
            yield Box(
                "".join(name.lower().split()),
                markup.plain(text.encode(errors="replace").decode()),
                number,
                float(min(corners[::2])),
                float(max(corners[1::2])),
            )


def _inherited(field: Any, key: str) -> str:  # noqa: ANN401 (A PDF's objects have no fixed type.)
    from pypdf.generic import StreamObject, create_string_object

    for _ in range(_ANCESTORS):
        if key in field:
            value = field[key]
            if isinstance(value, StreamObject):  # Some editors store a long text so.
                value = create_string_object(value.get_data())
            if isinstance(value, bytes):
                return value.decode(errors="replace")
            return str(value) if isinstance(value, str | int | float) else ""
        if "/Parent" not in field:
            break
        field = field["/Parent"]
    return ""
