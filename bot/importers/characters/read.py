"""From a PDF to a stat block: tells which form it is, reads it, and builds the character."""

import re
from dataclasses import dataclass, replace
from itertools import chain

from pydantic import ValidationError

from bot.host.child_process import Progress
from bot.importers.characters import known_rows, weapons
from bot.importers.characters.dnd_beyond import read_dnd_beyond
from bot.importers.characters.fillable import read_fillable
from bot.importers.characters.form import SheetForm
from bot.importers.characters.pdf_form import read_boxes
from bot.importers.characters.sheet import Sheet, SheetSpell, SheetWeapon
from bot.importers.report import excerpt, listed
from rules import limits
from rules.abilities import proficiency_at
from rules.model.action import Action, ActionList, SheetNotes
from rules.model.resource import FromRow, Limit, Supply
from rules.model.rulebook import Rulebook
from rules.model.stats import Defense, StatBlock
from rules.names import creature_name, fold, tidy
from rules.parsing.defenses import parse_defenses
from rules.parsing.entries import parse_action
from rules.parsing.rows import Numbers, fill, forms_of, with_rows
from rules.parsing.short_form import parse_supply, spellcasting_supply
from rules.parsing.stat_line.table import BLANK
from rules.parsing.weapons import completed
from rules.refusal import Refusal
from rules.typography import shorten

MAX_SECONDS = 5  # Of CPU. A real sheet takes under one.
MAX_NOTES = 200  # Of each kind. They are stored with the character.
_FREE = " (free)"
_UNKNOWN = "Not played: its effect."
# Headings of an export, whose content is in the sheet's numbers or is listed apart.
_NOT_A_FEATURE = re.compile(
    r"hit points|proficiencies|languages|size|speed|age|alignment|creature type|spellcasting"
    r"|pact magic|core \w+ traits|\w+ subclass|.*ability score.*",
    re.IGNORECASE,
)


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
    sheet = read_sheet(data)
    if not (name := name or sheet.name) or len(name) > limits.NAME_LENGTH:
        raise Refusal(
            "That sheet has no character's name of up to {} characters. Give one as `name`.",
            limits.NAME_LENGTH,
        )
    try:
        return _Builder(sheet, book).build(creature_name(name))
    except ValidationError as error:
        raise Refusal(
            "A number on that sheet is out of range: {}. Correct it.",
            excerpt(str(error.errors()[0]["input"])),
        ) from None


def read_sheet(data: bytes) -> Sheet:
    form = SheetForm(read_boxes(data))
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
    def __init__(self, sheet: Sheet, book: Rulebook) -> None:
        self._sheet, self._book = sheet, book
        self._actions: dict[str, Action] = {}
        self._not_played: list[str] = []

    def build(self, name: str) -> ImportedCharacter:
        sheet = self._sheet
        stated = {key: value for key, value in sheet.stats.items() if value is not None}
        stated |= self._defenses()
        for weapon in sheet.weapons:
            self._add_weapon(weapon)
        supplies = self._supplies()
        stats = StatBlock(name=name, action_list=self._action_list(supplies), **stated)
        stats = stats.without_implied_bonuses()
        if stats.proficiency == proficiency_at(stats.level):  # Then it grows with the level.
            stats = replace(stats, proficiency=None)
        numbers = Numbers.of(stats)
        features = self._features(numbers)
        for line in sheet.spells:
            for spell in known_rows.spells_in(line, sheet, self._book):
                self._add_spell(spell, numbers)
        self._compare_cantrips()
        notes = SheetNotes(
            remarks=_each_once(sheet.remarks), not_played=_each_once(self._not_played)
        )
        stats = replace(stats, action_list=replace(self._action_list(supplies), sheet_notes=notes))
        return ImportedCharacter(
            with_rows(stats, features, self._book, imported=True), tuple(stated)
        )

    def _action_list(self, supplies: tuple[Supply, ...]) -> ActionList:
        if len(self._actions) > limits.STORED_ACTIONS:
            raise Refusal("A character has at most {} actions and spells.", limits.STORED_ACTIONS)
        return ActionList(actions=tuple(self._actions.values()), supplies=supplies)

    def _add(self, action: Action) -> None:
        self._actions.setdefault(fold(action.name), replace(action, imported=True))

    def _add_words(self, name: str, *clauses: str) -> None:
        """Keeps what has no row with its costs, for the table to rule."""
        try:
            name = tidy(shorten(name, limits.NAME_LENGTH))
            text = f"{', '.join(filter(None, clauses))}. {_UNKNOWN}"
            self._add(replace(parse_action("Unknown", text, self._book), name=name))
        except Refusal:
            self._not_played.append(excerpt(name))

    def _defenses(self) -> dict[str, object]:
        if self._sheet.by_hand:  # That form has no box for them.
            return {}
        defenses: list[Defense] = []
        conditions: list[str] = []
        for level, text in self._sheet.defenses:
            found = parse_defenses(text[: limits.LIST_LENGTH], level, self._book)
            defenses += found.defenses
            conditions += found.conditions
            if found.unread:
                self._not_played.append(f"{level} to {listed(found.unread)}")
        return {"defenses": tuple(defenses), "condition_immunities": tuple(conditions)}

    def _add_weapon(self, weapon: SheetWeapon) -> None:
        sheet, name = self._sheet, shorten(weapons.weapon_name(weapon), limits.NAME_LENGTH - 2)
        if (row := self._book.rows.find(name)) in self._book.rows.spells:
            sheet.spells.append(SheetSpell(row, 0, to_hit=weapons.bonus_of(weapon)))
            return
        # A cantrip that has no row is played from its cells, and is no weapon for Extra Attack.
        spell = next((each for each in sheet.spells if fold(each.name) == fold(name)), None)
        try:
            text = weapons.weapon_text(weapon, sheet, self._book)
            text += f", level {spell.level}" if spell else ""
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

    def _compare_cantrips(self) -> None:
        """The table of attacks may add to a spell's damage what its row knows nothing of."""
        for weapon in self._sheet.weapons:
            action = self._actions.get(fold(weapon.name))
            if not (action and action.row and action.amount and weapon.damage):
                continue
            printed = re.split("[^-+d0-9]", weapon.damage.replace(" ", ""))[0]
            if printed != action.amount.partition(" ")[0]:
                self._sheet.remarks.append(
                    f"{action.name} deals {action.amount}, though the sheet has "
                    f"{excerpt(weapon.damage)}."
                )

    def _supplies(self) -> tuple[Supply, ...]:
        sheet = self._sheet
        dice = " + ".join(f"{count}d{sides}" for sides, count in sheet.hit_dice.items())
        casting = spellcasting_supply(sheet.slots, sheet.pact_slots, known_rows.spellcasting(sheet))
        supplies = [
            casting if casting.resources or casting.spellcasting else None,
            parse_supply("Hit dice", f"hit dice {dice}") if dice else None,
        ]
        return tuple(replace(each, imported=True) for each in supplies if each)

    def _features(self, numbers: Numbers) -> list[FromRow]:
        """Returns those that have rows, and keeps the others."""
        rows: dict[str, FromRow] = {}
        for feature in self._sheet.features:
            if row := known_rows.feature_row(feature, self._sheet, numbers, self._book):
                if feature.uses or row.name not in rows:
                    rows[row.name] = row
            elif feature.uses:
                self._add_words(feature.name, _uses_text(feature.uses), feature.timing)
            elif not _NOT_A_FEATURE.fullmatch(feature.name):
                self._not_played.append(excerpt(feature.name, limits.NAME_LENGTH))
        return list(rows.values())

    def _add_spell(self, spell: SheetSpell, numbers: Numbers) -> None:
        free = _FREE if spell.free_casts else ""
        name = known_rows.spell_named(spell.name, self._sheet, self._book)
        if name is None:
            costs = _uses_text(spell.free_casts) if spell.free_casts else f"level {spell.level}"
            self._add_words(spell.name + free, costs, "concentration" * spell.concentration)
            return
        # Its caster chooses the form with each cast.
        for form in forms_of(known_rows.spell_row(spell, name, numbers), numbers, self._book):
            action = fill(known_rows.spell_row(spell, form, numbers), numbers, self._book)
            assert isinstance(action, Action)
            self._add(replace(action, name=shorten(form, limits.NAME_LENGTH - len(free)) + free))


def _uses_text(uses: Limit) -> str:
    return f"{uses.size}/{uses.fills.replace('_', ' ')}"


def _each_once(notes: list[str]) -> tuple[str, ...]:
    distinct = tuple(dict.fromkeys(notes))
    more = len(distinct) - MAX_NOTES
    return distinct if more <= 0 else (*distinct[:MAX_NOTES], f"and {more} more")
