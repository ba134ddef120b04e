"""Giving a creature spells, features and weapons by their names (rulebook sections 16 and 19)."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import lru_cache

from rules import limits
from rules.commands.action_lists import AddAction, listed, with_entry, with_text
from rules.draft import EncounterDraft
from rules.engine import Agents, Command
from rules.events import ActionListChanged, Reminded, RowsUnknown
from rules.model.action import Action
from rules.model.encounter import Encounter
from rules.model.resource import FromRow, Supply
from rules.model.rulebook import Rulebook
from rules.model.stats import StatBlock
from rules.names import fold, loose, unknown
from rules.parsing.rows import (
    Numbers,
    bonus_to_saves,
    filled_again,
    lacking,
    placeholders,
    with_rows,
)
from rules.parsing.weapons import require_weapon_action
from rules.refusal import Hint, Refusal

_ONLY_A_DC = re.compile(r"\s*DC ?([0-9]{1,9})\s*", re.IGNORECASE)
_BETWEEN_NAMES = re.compile(r"[,;](?![^()]{0,200}\))(?: and )?")


@dataclass(frozen=True)
class AddRows(Command):
    """Give creatures the rows that a list of names means. What they have already stays.

    A `dc` stands in for the creature's own, and goes to the rows that it has already too.
    """

    targets: tuple[int, ...]
    names: str
    dc: int | None = None

    def acts_for(self, encounter: Encounter) -> Agents:
        return self.targets

    def apply(self, draft: EncounterDraft) -> None:
        typed = split_names(self.names)
        limits.within("The number of names", len(typed), 1, limits.STORED_ACTIONS)
        meant = {each: name for each in typed if (name := meant_by(each, draft.book))}
        if not meant:
            raise unknown_rows(typed, draft.book)
        changed: dict[object, StatBlock] = {}  # Copies share the work.
        for creature in map(draft.in_own_form, self.targets):
            stats = _without_rows(creature.stats, meant.values()) if self.dc else creature.stats
            had = _entries(stats)
            new = {
                word: name
                for word, name in meant.items()
                if not had.keys() & {fold(word), fold(name)}
            }
            if not new:
                raise Refusal(
                    "{} has {} already. To replace one, remove it first.", creature, list(meant)
                )
            numbers = Numbers.of(stats)
            digest = stats.action_list.digest if stats.action_list else ""
            key = digest, numbers, *stats.saves.items()
            if key not in changed:
                changed[key] = with_named(stats, new, draft.book, self.dc)
            stats = replace(stats, action_list=changed[key].action_list, saves=changed[key].saves)
            creature_now = draft.put(replace(creature, stats=stats))
            asked = {fold(each) for each in (*meant, *meant.values())}
            for folded, entry in _entries(stats).items():
                if folded in asked or folded not in had:
                    lowered = stats.saves != creature.stats.saves
                    assumed = _assumed(entry, meant, numbers, draft.book, lowered=lowered)
                    draft.emit(ActionListChanged(creature_now, entry.name, entry, assumed))
            for name in new.values():
                if (found := draft.book.rows.by_name.get(name)) and found.on_sheets:
                    draft.emit(Reminded(creature_now, name, found.advice, creature_now))
        if others := tuple(each for each in typed if each not in meant):
            draft.emit(RowsUnknown(draft[self.targets[0]], others))


def _assumed(
    entry: Action | Supply,
    meant: dict[str, str],
    numbers: Numbers,
    book: Rulebook,
    *,
    lowered: bool,
) -> str:
    """`lowered` says whether the creature's saves on record were."""
    misspelt = [
        word
        for word, name in meant.items()
        if name == entry.name != meant_by(word, book, misspelt=False)
    ]
    sentences = [f"Taken for {word}." for word in misspelt[:1]]
    row = entry.row if entry.row and entry.row.name in book.rows.by_name else None
    used = placeholders(row, numbers, book).keys() if row else set()
    if row and not row.dc and "weapon_dc" in used:
        sentences.append(
            "Its DC is 8 + a weapon's bonus to hit. To set another, add it with the text DC 15."
        )
    if numbers.level == 1 and used & {"level", *book.rows.by_level}:
        sentences.append("That is for level 1. It grows with the level of a saved character.")
    if "proficiency" in used or ("fortitude_dc" in used and row and not row.dc):
        sentences.append(f"That is with a proficiency bonus of {numbers.proficiency}.")
    if lowered and isinstance(entry, Action) and bonus_to_saves(entry):
        sentences.append("The saves on record included it, so they are lowered to count it once.")
    advice = book.rows.by_name[row.name].advice if row else ""
    return " ".join(filter(None, [*sentences, advice]))


def command_to_add(targets: tuple[int, ...], name: str, text: str | None) -> Command:
    """With no text, or only a DC, the name is that of rows."""
    if dc := _ONLY_A_DC.fullmatch(text or ""):
        return AddRows(targets, name, limits.within("A DC", int(dc[1]), 1, limits.MODIFIER))
    return AddAction(targets, name, text) if text else AddRows(targets, name)


def _entries(stats: StatBlock) -> dict[str, Action | Supply]:
    return {fold(each.name): each for each in listed(stats)}


def _without_rows(stats: StatBlock, names: Collection[str]) -> StatBlock:
    if stats.action_list is None:
        return stats
    kept = tuple(each for each in stats.actions if not (each.row and each.row.name in names))
    return replace(stats, action_list=replace(stats.action_list, actions=kept))


def unknown_rows(typed: list[str], book: Rulebook) -> Refusal:
    otherwise = "To write your own, give its numbers too, such as `+5 to hit, 1d8+3 slashing`."
    if len(typed) == 1:
        refusal = unknown(
            "spell, feature or weapon", typed[0], [*book.rows.by_name, *book.weapons.weapons]
        )
        return Refusal(f"{refusal.template} {otherwise}", *refusal.values)
    return Refusal(f"There is no spell, feature or weapon called any of {{}}. {otherwise}", typed)


def _require_numbers(whose: str, row: FromRow, numbers: Numbers, book: Rulebook) -> None:
    values = placeholders(row, numbers, book)
    if "choice" in values:
        raise Refusal(
            "{} has several forms. Add any of: {}.", row.name, book.rows.variants(row.name)
        )
    if row.dc and not any(name.endswith("dc") for name in values):
        raise Refusal("{} has no DC. Leave `text` out.", row.name)
    if needs := lacking(row, numbers, book):
        hint: Hint = "add_action" if "a weapon" in needs else "add_spellcasting"
        raise Refusal(
            f"{{}} needs {' and '.join(needs)}, which {{}} lacks.",
            row.name,
            whose,
            hint="add_ability" if needs[0].startswith("a modifier for") else hint,
        )


@lru_cache(maxsize=1024)  # Looking for a misspelling is slow, and a form asks several times.
def meant_by(typed: str, book: Rulebook, *, misspelt: bool = True) -> str | None:
    """The name of the row or the weapon that was typed. Some may have a list in brackets."""
    if name := book.rows.find(typed):
        return name
    if loose(typed.partition("(")[0]) == loose(book.weapons.feature):
        return book.weapons.feature
    if weapon := book.weapons.find(typed):
        return weapon.title
    if not misspelt:
        return None
    weapon = book.weapons.find(typed, misspelt=True)
    return book.rows.nearest(typed) or (weapon.title if weapon else None)


def with_named(
    stats: StatBlock, meant: dict[str, str], book: Rulebook, dc: int | None = None
) -> StatBlock:
    """The stat block with these, by what was typed for each. Weapons come first: rows need them."""
    before, rows = stats, []
    for typed, name in meant.items():
        if name == book.weapons.feature and "(" in typed:
            stats, _ = with_text(stats, name, typed.partition("(")[2], book)
        elif name not in book.rows.by_name and (weapon := book.weapons.find(name)):
            if dc:
                raise Refusal("{} has no DC. Leave `text` out.", name)
            stats, _ = with_entry(stats, require_weapon_action(weapon, stats, book))
        else:
            rows.append(FromRow(name=name, dc=dc))
    numbers = Numbers.of(stats := filled_again(before, stats, book))
    for row in rows:
        _require_numbers(stats.name, row, numbers, book)
    return with_rows(stats, rows, book) if rows else stats


def split_names(text: str) -> list[str]:
    """Each name of a list, once."""
    return list(dict.fromkeys(filter(None, (x.strip(" .") for x in _BETWEEN_NAMES.split(text)))))
