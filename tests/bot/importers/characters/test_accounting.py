"""Everything on a sheet that could change a fight is in the character, or named in its report.

The sheets are read here a second time, by simpler means than the importer's.
"""

import io
import re
from pathlib import Path

import pytest
from pypdf import PdfReader

from bot.importers.characters.read import read_character
from rules.names import loose
from rules.parsing.entries import short_form
from tests.bot.importers.characters import party
from tests.bot.importers.monsters.reef_warden import BOOK

FILES = Path(__file__).parents[3] / "scenarios" / "files"
REFUSED = {"flattened.pdf", "form-2024-1.pdf"}
SHEETS = {
    path.name: path.read_bytes() for path in sorted(FILES.glob("*.pdf")) if path.name not in REFUSED
}
SHEETS |= {name: value for name, value in vars(party).items() if isinstance(value, bytes)}
# No pattern finds the names in free text, so they are listed.
WRITTEN = {
    "one-paragraph-1.pdf": "Street Talk, Sneak Attack, Brave",
    "tight-dash-1.pdf": "Relentless Endurance",
    "rogue-by-hand.pdf": "Darkvision, Sneak attack, Cunning action, uncanny dodge",
    "RANGER_BY_HAND": "Luck, Brave, Halfling Nimbleness, Archery, Favored Enemy, Colossus Slayer, "
    "Extra Attack, Second Wind, trip attack, riposte, parry, Tough, War Caster, Ferry Charm, "
    "Poison resistance, blindsight, Hellish Rebuke, Sling, potions of healing, Cloak of Reeds",
}
NO_BEARING = re.compile(
    r"Hit Points|Spellcasting|Core \w+ Traits|.*Ability Score.*|Charisma|Standard Actions"
    r"|Fighting Style|Eldritch Invocations|Giant Ancestry"  # Their options count.
    r"|Paladin Subclass|Oath of Devotion|Otherworldly Patron|The Fiend"
)
# These are played under another name.
PLAYED_AS = {
    "Blue Dragon": "3d6 lightning",
    "Breath Weapon (Blue)": "3d6 lightning",
    "Luck Points": "Lucky",
    "Faithful Steed": "Find Steed (free)",
    "Lay On Hands: Heal": "Lay on Hands",
    "Maul (Topple)": "mastery of Maul",
    "Topple (Maul)": "mastery of Maul",
    "Crossbow, Light (Slow)": "and Light Crossbow",
}
every_sheet = pytest.mark.parametrize("sheet", SHEETS)


def fields(sheet):
    pages = PdfReader(io.BytesIO(SHEETS[sheet])).pages
    widgets = (each.get_object() for page in pages for each in page.annotations or ())
    return {each["/T"].strip(): each["/V"] for each in widgets if each.get("/V")}


def values(sheet, name):
    return [text for box, text in fields(sheet).items() if re.fullmatch(name, box)]


def names_on(sheet):
    if values(sheet, "Features and Traits"):
        yield from WRITTEN[sheet].split(", ")
    for line in "".join(values(sheet, r"FeaturesTraits\d")).splitlines():
        if entry := re.match(
            r" *[*|] (?:\d+: )?(?!\d|Special)(.+?) ?(?:•|: \d+ |: Special|$)", line
        ):
            yield entry[1]
    for text in values(sheet, r"Actions\d"):
        yield from re.findall(r"(?m)^(\w[^•\n]*?) (?:•|$)", text)
    for text in values(sheet, "Defenses"):
        yield from re.findall(r"[-,] (\w[\w ]*\w)", text)
    for text in values(sheet, r"spellName\d+|Spells \d+|Wpn Name.*|Attuned Name\d|Eq Name[1-9]"):
        yield re.split(r" [(\[<]", text)[0].replace(",", "")


@every_sheet
def test_every_feature_option_spell_weapon_defense_and_item_is_played_or_named(sheet):
    imported = read_character(SHEETS[sheet], BOOK)
    stats, notes = imported.stats, imported.notes
    entries = (*stats.actions, *stats.action_list.supplies)
    own = {loose(x.name) for each in entries for x in (each, each.row) if x}
    own |= {each.partition("(")[0] for each in own} | {each.type for each in stats.defenses}
    told = loose("\n".join([*notes.remarks, *notes.not_played, *notes.in_numbers]))
    played = "\n".join(f"{each.name}: {short_form(each, BOOK)}" for each in entries)

    def is_accounted_for(name):
        if name in PLAYED_AS:
            return PLAYED_AS[name] in played
        words = (name, name.partition(" (")[0], name.rpartition(": ")[2])
        meant = {*words, *map(BOOK.rows.find, words), BOOK.type_words.get(name.lower())} - {None}
        return loose(name) in told or not own.isdisjoint(map(loose, meant))

    names = [each for each in names_on(sheet) if not NO_BEARING.fullmatch(each)]
    assert names
    assert [each for each in names if not is_accounted_for(each)] == []


@every_sheet
def test_every_free_cast_is_counted_and_every_other_spell_has_a_slot_to_take(sheet):
    stats, boxes = read_character(SHEETS[sheet], BOOK).stats, fields(sheet)
    counts = {
        boxes[box.replace("Notes", "Name")].partition(" (")[0]: int(found[1])
        for box, text in boxes.items()
        if box.startswith(("spellNotes", "Spells ")) and (found := re.search(r"(\d)/LR", text))
    }
    for name, count in counts.items():
        casts = [x for x in stats.actions if re.match(rf"{name} .*\(free\)", x.name)]
        pools = {
            (x.own_resources or [stats.action_list.resources[loose(x.costs[0].resource)]])[0]
            for x in casts
        }
        assert [each.limit.size for each in pools] == [count]
        assert not any(each.spell.needs_slot for each in casts)
    highest = max((each.slot_level for each in stats.action_list.slots), default=0)
    assert all(x.spell.level <= highest for x in stats.actions if x.spell and x.spell.needs_slot)
