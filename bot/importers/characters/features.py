"""Finds a sheet's features among the rows that the bot knows by name."""

import re
from dataclasses import replace

from bot.content import sheet_words
from bot.importers.characters.sheet import Sheet, SheetFeature, SheetSpell, row_named
from bot.importers.characters.spells import is_spell
from bot.importers.report import excerpt
from rules.abilities import BASE_DC
from rules.classes import CLASSES
from rules.model.action import Action
from rules.model.resource import FromRow, Limit, Supply
from rules.model.rulebook import Rulebook
from rules.model.steps import SlotStep
from rules.parsing.rows import Numbers, fill, placeholders

# By the level of fighter at which each comes.
_EXTRA_ATTACKS = {20: "Three Extra Attacks", 11: "Two Extra Attacks", 0: "Extra Attack"}


def by_row(sheet: Sheet, book: Rulebook) -> dict[str, list[SheetFeature]]:
    """The features and options that stand for each row. Those that have none are under ""."""
    found: dict[str, list[SheetFeature]] = {"": []}
    name = ""
    for feature in sheet.features:
        if name == book.weapons.feature and book.weapons.find(feature.name):
            feature.under = name  # The weapons may be on lines of their own.
        name, parent = _row_of(feature, sheet, book), row_named(feature.under, book)
        if not name and parent and book.rows.by_name[parent].choices:
            name = parent
        if mastered(feature, sheet, book):
            name = book.weapons.feature
        if not _takes_free_casts(feature, sheet, book) or name:
            found.setdefault(name, []).append(feature)
    return found


def _row_of(feature: SheetFeature, sheet: Sheet, book: Rulebook) -> str:
    rows, name = book.rows, row_named(feature.name, book)
    if sheet.by_hand and not (name or sheet_words().not_misspelt.fullmatch(feature.name)):
        # It may be misspelt, or run on into its text.
        typed = excerpt(feature.name)
        starts = [
            typed.partition("-")[0],
            *(" ".join(re.split("[ -]", typed)[:n]) for n in (4, 3, 2)),
        ]
        name = rows.nearest(typed) or next(filter(None, map(rows.find, starts)), None)
        if name in rows.features:
            sheet.remarks.append(f"{typed} was taken as {name}.")
    if (base := (name or "").partition(" (")[0]) in rows.features and rows.features[base].choices:
        return base
    # Of the monsters' rows, only a lasting trait is the same for a hero: their Parry is not.
    is_trait = name in rows.traits and rows.traits[name].text.startswith("always")
    if not name or not (is_trait or name in rows.features):
        return ""
    if name == "Lucky" and "halfling" in sheet.species and not feature.uses:
        return "Luck"  # A halfling's trait of 2014 has the feat's name.
    # A rogue's option Trip is not the fighter's, and an invocation may be for another cantrip.
    owners, spell = _owners(name, book), sheet_words().improves.get(name, "")
    is_anothers = feature.under and owners and feature.of_class in CLASSES.keys() - owners
    return "" if is_anothers or ("(" in feature.name and spell not in feature.name) else name


def _owners(name: str, book: Rulebook) -> tuple[str, ...]:
    return sheet_words().classes.get(book.rows.by_name[name].pool or name, ())


def _takes_free_casts(feature: SheetFeature, sheet: Sheet, book: Rulebook) -> bool:
    """A count is of free casts if it names a spell, or if its feature gives only one."""
    if not feature.uses:
        return False
    row = row_named(feature.name, book)
    given = [
        each for each in sheet.spells if each.source == feature.name and each.level and not row
    ]
    spells = [each for each in sheet.spells if each.name in (row, feature.name)]
    spells += given if len({each.name for each in given}) == 1 else ()
    spells += [SheetSpell(row, 0, feature.edition)] if row and is_spell(row, book) else ()
    if spells and not any(each.free_casts for each in spells):
        sheet.spells.append(replace(spells[0], free_casts=feature.uses))
    return bool(spells)


def mastered(feature: SheetFeature, sheet: Sheet, book: Rulebook) -> list[str]:
    """The weapons in `Maul (Topple)`, `Topple (Maul)` or `Weapon Mastery (maul, pike)`."""
    any_ = "|".join(book.weapons.masteries)
    if not re.search(
        rf"(?i)weapon master|\b(?:{any_})(?:\)| \()", f"{feature.under} {feature.name}"
    ):
        return []
    # An export's text is the book's, in which weapons are only examples.
    said = f"{feature.name}({feature.text[:200] if sheet.by_hand else ''}"
    pieces = [*re.split("[()]", said), *re.split("[(),]| and ", said)]
    found = filter(None, map(book.weapons.find, pieces))
    return [each.name for each in found if book.weapons.weapons[each.name].mastery]


def feature_row(
    name: str, features: list[SheetFeature], sheet: Sheet, numbers: Numbers, book: Rulebook
) -> FromRow:
    uses, owners = next((each.uses for each in features if each.uses), None), _owners(name, book)
    of_class = features[0].of_class or next(filter(sheet.classes.get, owners), "")
    # The count of a second class that has it does not grow as the row's does.
    level = 1 if of_class in owners[1:] else sheet.classes.get(of_class, numbers.level)
    if owners and not (of_class or uses):
        sheet.remarks.append(f"{name} has the numbers of a {owners[0]} of level {level}.")
    if name in _EXTRA_ATTACKS.values():
        fighter = sheet.classes.get("fighter", 0)
        name = next(row for level, row in _EXTRA_ATTACKS.items() if fighter >= level)
    row = FromRow(
        name=_chosen(name, features, sheet, book) if book.rows.by_name[name].choices else name,
        level=None if level == numbers.level else level,
        edition=features[0].edition,
    )
    return _with_uses(_with_ability(row, of_class, sheet, numbers, book), uses, numbers, book)


def _chosen(name: str, features: list[SheetFeature], sheet: Sheet, book: Rulebook) -> str:
    """The form that its names give, or else its text. A dragonborn's colour gives its breath."""
    forms = {each[len(name) + 2 : -1]: each for each in book.rows.variants(name)}
    texts = [" ".join(x.name for x in features), " ".join(x.text for x in features)]
    if name == "Breath Weapon":
        forms |= {colour: forms[type_] for colour, type_ in sheet_words().breaths.items()}
        kin = [x for x in sheet.features if "draconic ancestry" in f"{x.under} {x.name}".lower()]
        texts.insert(1, " ".join([sheet.species, *(f"{x.name} {x.text[:40]}" for x in kin)]))
    for text in texts:
        if found := [forms[x] for x in re.findall("[a-z]+", text.lower()) if x in forms]:
            sheet.remarks += [f"{name} was taken as {found[0]}."] * (len(set(found)) > 1)
            return found[0]
    sheet.remarks.append(f"{name} has no type. Add one by name, such as {min(forms.values())}.")
    return name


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
