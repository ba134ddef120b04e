"""Reads the TOML files in `data/`, and a host's own rulesets."""

import json
import re
import tomllib
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Annotated, TypeVar

from pydantic import BeforeValidator, Field, TypeAdapter, ValidationError

from rules.classes import ClassName
from rules.model.action import Action, ActionList
from rules.model.row import Phrasing, Row, Rows, Wording
from rules.model.rulebook import Condition, DamageType, Rulebook
from rules.model.ruleset import Ruleset
from rules.model.stats import StatBlock
from rules.model.weapon import Weapons
from rules.names import fold
from rules.parsing.entries import parse_action
from rules.record import record

T = TypeVar("T")

DATA = files("woundkeeper_data")
_LONGEST_NAME = 100
_NOT_TEXT = re.compile(r"[\0-\x1f\ud800-\udfff]")  # Bytes that are not UTF-8 come as surrogates.


class ContentError(Exception):
    """A data file that cannot be used. The message names the file and the key."""


def read(file: Traversable, shape: type[T]) -> T:
    """The contents of a TOML file, validated."""
    try:
        document = json.dumps(tomllib.loads(file.read_text("utf-8-sig")), default=str)
        # As JSON, strict validation takes a list for a tuple, but not `true` for 1.
        return TypeAdapter(shape).validate_json(document, strict=True)
    except ValidationError as error:
        mistakes = (f"{'.'.join(map(str, e['loc']))}: {_plainly(e['msg'])}" for e in error.errors())
        raise ContentError(f"{file}: {'; '.join(mistakes)}") from error
    except UnicodeDecodeError as error:
        raise ContentError(f"{file}: save it as UTF-8") from error
    except (OSError, tomllib.TOMLDecodeError) as error:
        raise ContentError(f"{file}: {error}") from error


def _plainly(message: str) -> str:
    return message.replace("Unexpected keyword argument", "no such key")


def load_book(own_rulesets: Path | None = None) -> Rulebook:
    """The game's tables, with any rulesets that the host keeps in a folder."""
    book = _shipped_book()
    if own_rulesets is None:
        return book
    if not own_rulesets.is_dir():
        raise ContentError(f"{own_rulesets}: there is no such folder of rulesets")
    rulesets = {**book.rulesets, **_rulesets(own_rulesets)}
    _check_names(rulesets, own_rulesets)
    return replace(book, rulesets=rulesets)


def _check_names(names: Iterable[str], folder: Path) -> None:
    """Each must fit in a menu, and be typed in a way that means no other."""
    seen: dict[str, str] = {}
    for name in names:
        width = len(name.encode("utf-16-le", "ignore")) // 2  # As Discord counts.
        if _NOT_TEXT.search(name) or not fold(name) or width > _LONGEST_NAME:
            fault = f"a ruleset's name must be 1 to {_LONGEST_NAME} characters of plain text"
        elif (other := seen.setdefault(fold(name), name)) != name:
            fault = f"members could not tell its name from {other!r}"
        else:
            continue
        raise ContentError(f"{folder}: rename {f'{name}.toml'!r}, since {fault}")


@cache
def _shipped_book() -> Rulebook:
    try:
        return Rulebook(
            damage_types=read(DATA / "damage_types.toml", dict[str, DamageType]),
            conditions=read(DATA / "conditions.toml", dict[str, Condition]),
            rulesets=_rulesets(DATA / "rulesets"),
            rows=_rows(),
            weapons=read(DATA / "weapons.toml", Weapons),
            phrasing=read(DATA / "prose.toml", Phrasing),
        )
    except ValidationError as error:
        raise ContentError(f"{DATA / 'conditions.toml'}: {error.errors()[0]['msg']}") from error


def _rulesets(folder: Traversable) -> dict[str, Ruleset]:
    by_name = {file.name.lower(): file for file in folder.iterdir()}
    return {
        name.removesuffix(".toml"): read(by_name[name], Ruleset)
        for name in sorted(by_name)
        if name.endswith(".toml") and not name.startswith(".")
    }


@record
class _RowFile:
    """Spells, features or traits. A row that is only a short form is written as a string."""

    rows: dict[str, str | Row]
    by_level: dict[str, dict[int, int | str]] = Field(default_factory=dict)
    wordings: tuple[Wording, ...] = ()
    common: tuple[str, ...] = ()


@cache
def _rows() -> Rows:
    kinds, common = {}, list[str]()
    wordings: tuple[Wording, ...] = ()
    by_level: dict[str, dict[int, int | str]] = {}
    for kind in ("spells", "features", "traits"):
        file = read(DATA / f"{kind}.toml", _RowFile)
        by_level |= file.by_level
        wordings += file.wordings
        common += file.common
        kinds[kind] = {
            name: Row(text=row) if isinstance(row, str) else row for name, row in file.rows.items()
        }
    return Rows(
        spells=kinds["spells"],
        features=kinds["features"],
        traits=kinds["traits"],
        by_level=by_level,
        wordings=wordings,
        common=tuple(common),
    )


@record
class _MonsterFile:
    """Stat blocks and, under each one's name, the names and short forms of its actions."""

    monsters: tuple[StatBlock, ...]
    actions: dict[str, dict[str, str]]


@cache
def stock_monsters() -> dict[str, StatBlock]:
    """The monsters that every server has, by folded name."""
    book, file = load_book(), read(DATA / "monsters.toml", _MonsterFile)
    return {
        fold(stats.name): replace(stats, action_list=_action_list(file.actions[stats.name], book))
        for stats in file.monsters
    }


def _action_list(short_forms: dict[str, str], book: Rulebook) -> ActionList:
    actions: list[Action] = []
    for name, text in short_forms.items():
        actions.append(parse_action(name, text, book, siblings=actions))
    return ActionList(actions=tuple(actions))


def _any_of(patterns: list[str]) -> str:
    return f"(?i){'|'.join(patterns)}"


_Names = Annotated[re.Pattern[str], BeforeValidator(_any_of)]


@record
class SheetWords:
    """The words of character sheets. `sheets.toml` explains each field."""

    ignored: _Names
    lists: _Names
    subclasses: _Names
    in_numbers: _Names
    in_defenses: _Names
    not_misspelt: _Names
    plain_weapons: _Names
    weapon_notes: _Names
    magic_items: _Names
    classes: dict[str, tuple[ClassName, ...]]
    improves: dict[str, str]
    breaths: dict[str, str]


@cache
def sheet_words() -> SheetWords:
    return read(DATA / "sheets.toml", SheetWords)
