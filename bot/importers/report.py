"""What an import hands back, and how it says where a file went wrong."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.model.stats import StatBlock
from rules.refusal import Refusal
from rules.typography import shorten

_QUOTED = 80
_LISTED = 40


@dataclass(frozen=True)
class Remark:
    """Something that the GM should know, in plain text, about one monster or the whole file."""

    monster: str | None
    text: str


@dataclass(frozen=True)
class Imported:
    """The monsters of a file, in its order, and all that did not come through as it was."""

    monsters: tuple[StatBlock, ...]
    skipped: tuple[str, ...] = ()  # For each monster left out, its place and why, in plain text.
    remarks: tuple[Remark, ...] = ()


@dataclass(frozen=True)
class Location:
    """Where a GM finds a monster in the file: a row, a line, or a position among the creatures."""

    unit: str
    number: int
    sheet: str = ""

    def __str__(self) -> str:
        return f"{self.unit} {self.number}" + (f" of {self.sheet}" if self.sheet else "")


@dataclass
class located:  # noqa: N801 (Like `suppress`. As a generator, it is too slow for every cell.)
    """Puts a place or a column's header, and the monster's name if any, before a refusal."""

    place: Location | str
    name: str = ""

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        if isinstance(error, Refusal):
            where = excerpt(str(self.place)) + (f" ({excerpt(self.name)})" if self.name else "")
            where = where[:1].upper() + where[1:]
            quoted = (excerpt(each) if isinstance(each, str) else each for each in error.values)
            raise Refusal(f"{{}}: {error.template}", where, *quoted) from None


def excerpt(text: str, length: int = _QUOTED) -> str:
    """The text on one line, with an ellipsis where it was cut."""
    return shorten(" ".join(text.split()), length)


def listed(names: Iterable[str]) -> str:
    """Names for a remark, each once. A file may have thousands, so the rest are counted."""
    distinct = list(dict.fromkeys(names))
    shown = ", ".join(map(excerpt, distinct[:_LISTED]))
    return shown if len(distinct) <= _LISTED else f"{shown} and {len(distinct) - _LISTED} more"
