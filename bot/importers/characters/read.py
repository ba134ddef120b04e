"""From a PDF to a stat block: tells which form it is, reads it, and builds the character."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

from pydantic import ValidationError

from bot.content import sheet_words
from bot.host.child_process import Progress
from bot.importers.characters import spells, weapons
from bot.importers.characters.dnd_beyond import read_dnd_beyond
from bot.importers.characters.features import by_row, feature_row, mastered
from bot.importers.characters.fillable import read_fillable
from bot.importers.characters.form import SheetForm
from bot.importers.characters.pdf_form import read_boxes
from bot.importers.characters.sheet import Sheet, SheetFeature, SheetSpell, SheetWeapon
from bot.importers.report import excerpt, listed
from rules import limits
from rules.abilities import proficiency_at
from rules.model.action import Action, ActionList, SheetNotes
from rules.model.resource import Cost, FromRow, Limit, Supply
from rules.model.rulebook import Rulebook
from rules.model.stats import Defense, StatBlock
from rules.names import creature_name, fold, tidy
from rules.parsing.defenses import parse_defenses
from rules.parsing.entries import parse_action
from rules.parsing.rows import Numbers, fill, with_rows
from rules.parsing.short_form import parse_supply
from rules.parsing.stat_line.table import BLANK
from rules.parsing.stats import out_of_bounds
from rules.parsing.weapons import completed, in_full
from rules.refusal import Refusal
from rules.typography import shorten

MAX_SECONDS = 5  # Of CPU. A real sheet takes under one.
MAX_NOTES = 200  # Of each kind. They are stored with the character.
_FREE = " (free)"
_UNKNOWN = "Not played: its effect."
_ONE_USE_POOL = "Channel Divinity"  # Each of its options costs one use.
_LONGEST_NAME = 6  # In words. What is longer is a sentence.


@dataclass(frozen=True)
class ImportedCharacter:
    """`stated` names the fields of `stats` that the sheet gave."""

    stats: StatBlock
    stated: tuple[str, ...]

    @property
    def notes(self) -> SheetNotes:
        return (self.stats.action_list or ActionList()).sheet_notes


def read_character(
    data: bytes, book: Rulebook, _: Progress | None = None, *, name: str | None = None
) -> ImportedCharacter:
    """`name` stands in for the one on the sheet."""
    sheet = read_sheet(data, book)
    if not (name := name or sheet.name) or len(name) > limits.NAME_LENGTH:
        raise Refusal(
            "That sheet has no character's name of up to {} characters. Give one as `name`.",
            limits.NAME_LENGTH,
        )
    try:
        return _Builder(sheet, book).build(creature_name(name))
    except ValidationError as error:
        if error.title == StatBlock.__name__:
            raise out_of_bounds(error) from None
        raise Refusal(
            "A number on that sheet is out of range: {}. Correct it.",
            excerpt(str(error.errors()[0]["input"])),
        ) from None


def read_sheet(data: bytes, book: Rulebook) -> Sheet:
    form = SheetForm(read_boxes(data), book)
    is_known = form.has("charactername") and form.has("classlevel") and form.has("wpnname")
    if is_known and form.has("maxhp"):
        read_dnd_beyond(form)
    elif is_known and form.has("hpmax"):
        read_fillable(form)
    else:
        kind = "Wizards' form of 2024" if form.has("text270") else "a form that I do not know"
        raise Refusal(
            f"That is {kind}. I read D&D Beyond's PDF export, and Wizards' fillable form of 2014."
        )
    return form.sheet


class _Builder:
    """Whatever the sheet has becomes an entry, or is named in the notes."""

    def __init__(self, sheet: Sheet, book: Rulebook) -> None:
        self._sheet, self._book = sheet, book
        self._actions: dict[str, Action] = {}
        self._supplies: list[Supply | None] = []
        self._in_numbers: list[str] = []

    def build(self, name: str) -> ImportedCharacter:
        sheet, book = self._sheet, self._book
        stated = {key: value for key, value in sheet.stats.items() if value is not None}
        stated |= self._defenses()
        for weapon in sheet.weapons:
            self._add_weapon(weapon)
        known = by_row(sheet, book)
        # A feature such as Agonizing Blast stands in for its spell.
        better = {x: row for row, x in sheet_words().improves.items() if known.pop(row, None)}
        sheet.spells += (SheetSpell(each, 0) for each in better)
        self._add_supplies()
        stats = StatBlock(name=name, action_list=self._action_list(), **stated)
        stats = stats.without_implied_bonuses()
        if stats.proficiency == proficiency_at(stats.level):  # Then it grows with the level.
            stats = replace(stats, proficiency=None)
        self._add_spells(better, Numbers.of(stats))
        rows = self._features(known, Numbers.of(stats))
        stats = with_rows(
            replace(stats, action_list=self._action_list()), rows, book, imported=True
        )
        return ImportedCharacter(stats, tuple(stated))

    def _action_list(self) -> ActionList:
        if len(self._actions) > limits.STORED_ACTIONS:
            raise Refusal("A character has at most {} actions and spells.", limits.STORED_ACTIONS)
        names = (excerpt(each) for each in self._sheet.not_played)
        notes = SheetNotes(
            remarks=_each_once(self._sheet.remarks),
            not_played=_each_once(
                x for x in names if fold(x.replace(",", "")) not in self._actions
            ),
            in_numbers=_each_once(self._in_numbers),
        )
        supplies = tuple(
            replace(each, imported=True) for each in dict.fromkeys(self._supplies) if each
        )
        return ActionList(
            actions=tuple(self._actions.values()), supplies=supplies, sheet_notes=notes
        )

    def _add(self, action: Action) -> None:
        self._actions.setdefault(fold(action.name), replace(action, imported=True))

    def _add_words(self, name: str, *clauses: str) -> None:
        """Keeps what has no row with its costs, for the table to rule."""
        try:
            name = tidy(shorten(name, limits.NAME_LENGTH))
            text = f"{', '.join(filter(None, clauses))}. {_UNKNOWN}"
            self._add(replace(parse_action("Unknown", text, self._book), name=name))
        except Refusal:
            self._sheet.not_played.append(name)

    def _defenses(self) -> dict[str, object]:
        if self._sheet.by_hand:  # That form has no box for them.
            return {}
        defenses: list[Defense] = []
        conditions: list[str] = []
        for level, text in self._sheet.defenses:
            found = parse_defenses(text[: limits.LIST_LENGTH], level, self._book)
            defenses += found.defenses
            conditions += found.conditions
            self._sheet.not_played += (f"{level} to {each}" for each in found.unread)
        return {"defenses": tuple(defenses), "condition_immunities": tuple(conditions)}

    def _add_weapon(self, weapon: SheetWeapon) -> None:
        sheet, name = self._sheet, shorten(weapons.weapon_name(weapon), limits.NAME_LENGTH - 2)
        if row := weapons.row_of(name, self._book):
            if spells.is_spell(row, self._book):
                to_hit = weapons.bonus_of(weapon)
                sheet.spells.append(SheetSpell(row, 0, to_hit=to_hit, damage=weapon.damage))
            else:
                sheet.features.append(SheetFeature(row, text=weapon.damage))
            return
        try:
            text = weapons.weapon_text(weapon, sheet, self._book)
            action = replace(parse_action("Weapon", text, self._book), name=tidy(name))
            action = completed(action, text, BLANK, self._book)
        except Refusal as refusal:
            sheet.remarks.append(f"Left out {name}: {refusal}.")
            return
        # Rows of one name may differ, as a dagger in the off hand does.
        for each in chain([action], (replace(action, name=f"{name} {n}") for n in range(2, 10))):
            self._add(each)
            if self._actions[fold(each.name)].steps == action.steps:
                return

    def _add_supplies(self) -> None:
        casting = spells.slots_and_spellcasting(self._sheet)
        if casting.resources or casting.spellcasting:
            self._supplies.append(casting)
        if dice := " + ".join(f"{count}d{sides}" for sides, count in self._sheet.hit_dice.items()):
            self._supplies.append(parse_supply("Hit dice", f"hit dice {dice}"))

    def _features(self, known: dict[str, list[SheetFeature]], numbers: Numbers) -> list[FromRow]:
        """Returns the rows, and keeps or names the other features."""
        sheet, book, rows = self._sheet, self._book, []
        for feature in known.pop(""):
            pool, _, option = feature.name.partition(": ")
            if pool == _ONE_USE_POOL and pool in known and option and not feature.uses:
                self._add_words(option, feature.timing, f"costs 1 {pool.lower()}")
            else:
                self._add_unknown(feature)
        self._add_masteries(known.pop(book.weapons.feature, []))
        for name, features in known.items():
            rows.append(row := feature_row(name, features, sheet, numbers, book))
            self._in_numbers += [name] * book.rows.by_name[name].on_sheets
            if isinstance(action := fill(row, numbers, book), Action) and action.amount:
                weapons.compare_damage([action], " ".join(x.text for x in features), sheet, book)
            if isinstance(action, Action):
                self._actions = {
                    key: weapons.without_dice_of(action, each, sheet)
                    for key, each in self._actions.items()
                }
        sheet.remarks += weapons.remarks_on_more_dice(self._actions.values())
        return rows

    def _add_masteries(self, features: list[SheetFeature]) -> None:
        """The row would hold for every weapon, and a character has mastered only a few."""
        sheet, book, name = self._sheet, self._book, self._book.weapons.feature
        if names := dict.fromkeys(x for each in features for x in mastered(each, sheet, book)):
            self._add(parse_action(name, in_full(name, ", ".join(names), book), book))
        elif features:
            sheet.remarks.append(
                f"{name} names no weapon, so it is not played. Add it as {name} (maul, longbow)."
            )

    def _add_unknown(self, feature: SheetFeature) -> None:
        name, words = feature.name, sheet_words()
        is_heading = any(x.fullmatch(name) for x in (words.ignored, words.lists, words.subclasses))
        if feature.uses and len(name.split()) <= _LONGEST_NAME:
            self._add_words(name, _uses_text(feature.uses), feature.timing)
        elif words.in_numbers.fullmatch(name) or (
            self._sheet.defenses and words.in_defenses.fullmatch(name)
        ):
            self._in_numbers.append(name)
        elif not (is_heading or words.subclasses.fullmatch(feature.under)):
            self._sheet.not_played.append(name)

    def _add_spells(self, better: dict[str, str], numbers: Numbers) -> None:
        sheet, book = self._sheet, self._book
        listed_ = [each for line in sheet.spells for each in spells.spells_in(line, sheet, book)]
        free = {name or spell.name for spell, name in listed_ if spell.free_casts or spell.at_will}
        highest = max((each.slot_level or 0 for each in self._action_list().slots), default=0)
        too_high = []
        for spell, name in listed_:
            title, is_free = name or spell.name, bool(spell.free_casts or spell.at_will)
            rows = spells.spell_rows(spell, better.get(name, name), numbers, book) if name else []
            forms = [x for row in rows if isinstance(x := fill(row, numbers, book), Action)]
            forms = [replace(each, name=title) for each in forms] if name in better else forms
            weapons.compare_damage(forms, f"{spell.name} {spell.damage}", sheet, book)
            level = forms[0].spell.level if forms and forms[0].spell else spell.level
            if level > highest and not is_free:
                if title in free:  # A feat's spell is listed again, for any slots.
                    continue
                too_high.append(title)
            if not name:
                costs = "no slot" * is_free, _uses_text(spell.free_casts), f"level {level}"
                self._add_words(
                    title + _FREE * is_free, *costs, "concentration" * spell.concentration
                )
            for action in self._free_casts(spell, forms, numbers) if is_free else forms:
                self._add(action)
        if too_high:
            why = "It has no slot high enough for" if highest else "With no slots, nothing limits"
            sheet.remarks.append(f"{why} {listed(too_high)}.")

    def _free_casts(
        self, spell: SheetSpell, forms: list[Action], numbers: Numbers
    ) -> Iterator[Action]:
        """Several forms share their uses, as a pool. A part that takes no slot is as it was."""
        casts = [each for each in forms if each.spell and each.spell.needs_slot]
        uses: dict[str, Any] = {"limits": spell.free_casts and (spell.free_casts,)}
        if spell.free_casts and len(casts) > 1:
            pool = f"Free {casts[0].name.partition(' (')[0]}"
            self._supplies.append(parse_supply(pool, f"pool {_uses_text(spell.free_casts)}"))
            uses = {"costs": (Cost(resource=pool),)}
        for form in forms:
            if form.row and form in casts:
                action = fill(replace(form.row, needs_slot=False, **uses), numbers, self._book)
                assert isinstance(action, Action)
                # An export lists it under the level at which it is cast.
                if action.spell and spell.level > action.spell.level and not self._sheet.by_hand:
                    steps = action.at_level(spell.level, self._book)
                    cast = replace(action.spell, level=spell.level)
                    action = replace(action, steps=steps, spell=cast, row=None)
                yield replace(
                    action, name=shorten(form.name, limits.NAME_LENGTH - len(_FREE)) + _FREE
                )
            else:
                yield form


def _uses_text(uses: Limit | None) -> str:
    return f"{uses.size}/{uses.fills.replace('_', ' ')}" if uses else ""


def _each_once(notes: Iterable[str]) -> tuple[str, ...]:
    distinct = tuple(dict.fromkeys(notes))
    more = len(distinct) - MAX_NOTES
    return distinct if more <= 0 else (*distinct[:MAX_NOTES], f"and {more} more")
