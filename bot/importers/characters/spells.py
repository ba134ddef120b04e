"""A sheet's slots, spellcasting and spells."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from bot.importers.characters.sheet import COMMA, Sheet, SheetSpell, uses_in
from rules.abilities import BASE_DC
from rules.classes import slots_of
from rules.model.resource import Edition, FromRow, Spellcasting, Supply
from rules.model.rulebook import Rulebook
from rules.parsing.rows import Numbers, fill, forms_of
from rules.parsing.short_form import spellcasting_supply
from rules.typography import DASHES

# Where a note or a school starts, after a spell's name.
_NOTES = (
    re.compile(rf" ?[(\[<,:;*]| [{DASHES}]| [0-9]"),
    re.compile(r" (?:abj|conj|div|ench|evo|illu|necro|trans|ritual|conc)\w*\.?$", re.IGNORECASE),
)


def is_spell(name: str | None, book: Rulebook) -> bool:
    """Whether a row is cast. Divine Smite is, though it is among the features."""
    if name is None or name in book.rows.spells:
        return name is not None
    return getattr(fill(FromRow(name=name), Numbers(), book), "spell", None) is not None


def slots_and_spellcasting(sheet: Sheet) -> Supply:
    """Blank slots are those of its classes. So are a warlock's, which the form has no box for."""
    slots, pact = sheet.slots, sheet.pact_slots
    if not (slots or pact) or (sheet.by_hand and "warlock" in sheet.classes):
        subclasses = " ".join([sheet.class_line, *(each.name for each in sheet.features)])
        slots, pact = slots_of(sheet.classes, subclasses)
        if Counter(slots) + Counter(pact) != Counter(sheet.slots):
            why = "do not fit its classes" if sheet.slots else "are blank"
            sheet.remarks.append(f"Its spell slots {why}, so I took those of its level.")
    return spellcasting_supply(slots, pact, _spellcasting(sheet))


def _spellcasting(sheet: Sheet) -> Spellcasting | None:
    """The sheet's numbers. One that it leaves blank follows from the others, and is remarked on."""
    if not sheet.spells:
        return None
    proficiency, dc, to_hit = sheet.stats["proficiency"], sheet.spell_dc, sheet.spell_to_hit
    modifier = sheet.spell_modifier
    if modifier is None and (dc or to_hit is not None):
        modifier = (dc - BASE_DC if dc else to_hit or 0) - proficiency
    if modifier is not None and (not dc or to_hit is None):
        dc = dc or BASE_DC + proficiency + modifier
        to_hit = proficiency + modifier if to_hit is None else to_hit
        sheet.remarks.append(f"Its spellcasting is partly blank, so I took DC {dc} and {to_hit:+}.")
    editions = Counter(each.edition for each in sheet.spells)
    edition: Edition = 2024 if editions[2024] > editions[2014] else 2014
    return Spellcasting(dc=dc, to_hit=to_hit, modifier=modifier, edition=edition)


def spells_in(
    line: SheetSpell, sheet: Sheet, book: Rulebook
) -> Iterator[tuple[SheetSpell, str | None]]:
    """Each with its row. People write several in a box, or a note that gives free casts."""
    if not sheet.by_hand:  # An export spells rightly, so a near name is another book's spell.
        yield line, name if is_spell(name := book.rows.find(line.name), book) else None
        return
    names = list(filter(None, COMMA.split(line.name)))
    for typed in (
        names if any(book.rows.find(x) in book.rows.spells for x in names[1:]) else [line.name]
    ):
        spell, name = replace(line, name=typed), _spell_named(typed, sheet, book)
        yield spell, name
        if (uses := uses_in(typed)) or "at will" in typed.lower():
            yield replace(spell, free_casts=uses, at_will=not uses), name


def _spell_named(typed: str, sheet: Sheet, book: Rulebook) -> str | None:
    candidates = [typed]
    for note in _NOTES:
        candidates.append(note.split(candidates[-1], maxsplit=1)[0])
    for candidate in candidates:
        if is_spell(name := book.rows.nearest(candidate), book):
            sheet.remarks += (
                [] if book.rows.find(candidate) else [f"{candidate} was taken as {name}."]
            )
            return name
    return None


def spell_rows(spell: SheetSpell, name: str, numbers: Numbers, book: Rulebook) -> list[FromRow]:
    """One for each form, with only what differs from its caster's numbers. The rest follows."""
    casting = vars(numbers.spellcasting or Spellcasting())
    own = {key: value for key, value in vars(spell).items() if casting.get(key, value) != value}
    return [
        FromRow(name=each, **own) for each in forms_of(FromRow(name=name, **own), numbers, book)
    ]
