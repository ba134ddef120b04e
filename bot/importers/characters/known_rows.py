"""Finds a sheet's spells and features among the rows that the bot knows by name."""

import re
from collections import Counter
from dataclasses import replace

from bot.importers.characters.sheet import COMMA, Sheet, SheetFeature, SheetSpell
from rules.abilities import BASE_DC
from rules.classes import CLASSES
from rules.model.action import Action
from rules.model.resource import Edition, FromRow, Limit, Spellcasting, Supply
from rules.model.rulebook import Rulebook
from rules.model.steps import SlotStep
from rules.names import loose
from rules.parsing.rows import Numbers, fill, placeholders
from rules.typography import DASHES

# Where a note or a school starts, after a spell's name.
_NOTES = (
    re.compile(rf" ?[(\[<,:;*]| [{DASHES}] | [0-9]"),
    re.compile(r" (?:abj|conj|div|ench|evo|illu|necro|trans|ritual|conc)\w*\.?$", re.IGNORECASE),
)
# A form filled in by hand does not say which class gives a feature, and these grow with its level.
_CLASS_OF = {
    "Rage": "barbarian",
    **dict.fromkeys(("Bardic Inspiration", "Song of Rest"), "bard"),
    **dict.fromkeys(("Channel Divinity", "Turn Undead"), "cleric"),
    **dict.fromkeys(("Wild Shape", "Natural Recovery levels"), "druid"),
    **dict.fromkeys(("Second Wind", "Action Surge", "Indomitable", "Superiority dice"), "fighter"),
    **dict.fromkeys(("Ki", "Deflect Missiles", "Deflect Attacks", "Wholeness of Body"), "monk"),
    "Healing pool": "paladin",
    "Sneak Attack": "rogue",
    "Sorcery points": "sorcerer",
    "Dark One's Blessing": "warlock",
    "Arcane Recovery levels": "wizard",
}
# By the level of fighter at which each comes.
_EXTRA_ATTACKS = {20: "Three Extra Attacks", 11: "Two Extra Attacks", 0: "Extra Attack"}


def spellcasting(sheet: Sheet) -> Spellcasting | None:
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


def spells_in(spell: SheetSpell, sheet: Sheet, book: Rulebook) -> list[SheetSpell]:
    """People write several in one box. What follows a comma is otherwise a note."""
    names = [each.strip() for each in COMMA.split(spell.name) if each.strip()]
    if sheet.by_hand and any(book.rows.find(each) in book.rows.spells for each in names[1:]):
        return [replace(spell, name=each) for each in names]
    return [spell]


def spell_named(typed: str, sheet: Sheet, book: Rulebook) -> str | None:
    """The row that a line of the list of spells means."""
    candidates = [typed]
    for note in _NOTES if sheet.by_hand else ():
        candidates.append(note.split(candidates[-1], maxsplit=1)[0])
    for candidate in candidates:
        name = _look_up(candidate, sheet, book)
        if name and name.partition(" (")[0] in book.rows.spells:
            _remark_on_spelling(candidate, name, sheet, book)
            return name
    return None


def spell_row(spell: SheetSpell, name: str, numbers: Numbers) -> FromRow:
    """Only what differs from the character's own numbers is given, so the rest follows them."""
    casting = numbers.spellcasting or Spellcasting()
    return FromRow(
        name=name,
        dc=None if spell.dc == casting.dc else spell.dc,
        to_hit=None if spell.to_hit == casting.to_hit else spell.to_hit,
        modifier=None if spell.modifier == casting.modifier else spell.modifier,
        edition=None if spell.edition == casting.edition else spell.edition,
        limits=(spell.free_casts,) if spell.free_casts else None,
        needs_slot=not spell.free_casts,
    )


def feature_row(
    feature: SheetFeature, sheet: Sheet, numbers: Numbers, book: Rulebook
) -> FromRow | None:
    name = _look_up(feature.name, sheet, book)
    # Of the monsters' rows, only a lasting trait is the same for a hero: their Parry is not.
    is_trait = name in book.rows.traits and book.rows.traits[name].text.startswith("always")
    if not name or not (is_trait or name.partition(" (")[0] in book.rows.features):
        return None
    _remark_on_spelling(feature.name, name, sheet, book)
    if name == "Lucky" and not feature.uses and sheet.stats.get("size") == "small":
        name = "Luck"  # A halfling's trait of 2014 has the feat's name.
    found = book.rows.by_name[name]
    of_class = feature.of_class or _CLASS_OF.get(found.pool or name, "")
    if name in _EXTRA_ATTACKS.values():
        fighter = sheet.classes.get("fighter", 0)
        name = next(row for level, row in _EXTRA_ATTACKS.items() if fighter >= level)
    words = f"{feature.name} {feature.text}".lower()
    chosen = [each for each in book.rows.variants(name) if each[len(name) + 2 : -1] in words]
    level = sheet.classes.get(of_class, numbers.level)
    if not (feature.of_class or feature.uses) and of_class and of_class not in sheet.classes:
        sheet.remarks.append(f"{name} has the numbers of a {of_class} of level {level}.")
    row = FromRow(
        name=chosen[0] if found.choices and len(chosen) == 1 else name,
        level=None if level == numbers.level else level,
        edition=feature.edition,
    )
    row = _with_ability(row, of_class, sheet, numbers, book)
    return _with_uses(row, feature.uses, numbers, book)


def _with_ability(
    row: FromRow, of_class: str, sheet: Sheet, numbers: Numbers, book: Rulebook
) -> FromRow:
    """The row with the DC and modifier of its own class, where the spells' would be wrong."""
    needs = placeholders(row, numbers, book)
    ability = CLASSES[of_class].casts_with if of_class in sheet.classes else None
    if "weapon_dc" in needs:
        modifier = max(sheet.modifiers.get("strength", 0), sheet.modifiers.get("dexterity", 0))
    elif ability and needs.keys() & {"dc", "modifier", "modifier_uses"}:
        modifier = sheet.modifiers.get(ability, 0)
        if numbers.spellcasting and numbers.spellcasting.modifier == modifier:
            return row
    else:
        return row
    return replace(row, dc=max(BASE_DC + numbers.proficiency + modifier, 1), modifier=modifier)


def _with_uses(row: FromRow, uses: Limit | None, numbers: Numbers, book: Rulebook) -> FromRow:
    """The sheet's count replaces one that the row has by the rest, and never adds a limit."""
    action = fill(row, numbers, book)
    if isinstance(action, Action) and any(isinstance(each, SlotStep) for each in action.steps):
        return row  # The sheet counts its uses, and its pool counts levels of slots.
    entry = fill(replace(row, name=book.rows.by_name[row.name].pool or row.name), numbers, book)
    resources = entry.resources if isinstance(entry, Supply) else entry.own_resources
    own = tuple(each.limit for each in resources)
    is_counted = any(each.needs_rest for each in own)
    return replace(row, limits=(uses,)) if uses and is_counted and (uses,) != own else row


def _look_up(typed: str, sheet: Sheet, book: Rulebook) -> str | None:
    # An export spells rightly, so a near name in it is another book's spell.
    return book.rows.nearest(typed) if sheet.by_hand else book.rows.find(typed)


def _remark_on_spelling(typed: str, name: str, sheet: Sheet, book: Rulebook) -> None:
    if loose(typed) != loose(name) and not book.rows.find(typed):
        sheet.remarks.append(f"{typed} was taken as {name}.")
