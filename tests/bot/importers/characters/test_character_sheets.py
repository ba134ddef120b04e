"""From a PDF to what it says."""

import io
import random

import pytest
from pypdf import PdfWriter
from pypdf.generic import (
    ArrayObject,
    ByteStringObject,
    DictionaryObject,
    NameObject,
    NullObject,
    StreamObject,
    TextStringObject,
    encode_pdfdocencoding,
)

from bot.importers.characters import pdf_form, read
from bot.importers.characters.sheet import SheetSpell, SheetWeapon
from bot.importers.characters.weapons import weapon_text
from rules.model.resource import Limit
from rules.refusal import Refusal
from tests.bot.importers.characters.sheets import (
    BEYOND,
    CASTER,
    PLAYER,
    beyond,
    by_hand,
    pdf,
    spell_page,
)
from tests.bot.importers.monsters.reef_warden import BOOK


def read_sheet(data):
    return read.read_sheet(data, BOOK)


def test_the_numbers_of_an_export_are_read():
    sheet = read_sheet(beyond({"Animal": "+4", "Arcana": "+7", "SleightofHand": "+2"}))
    assert (sheet.name, sheet.classes, sheet.hit_dice) == ("Ilse Marrow", {"wizard": 5}, {6: 5})
    assert list(sheet.stats.pop("abilities").values()) == [-1, 2, 2, 4, 1, 0]
    assert sheet.stats == {
        "max_hp": 32,
        "level": 5,
        "ac": 12,
        "proficiency": 3,
        "own_initiative": 2,
        "saves": {"intelligence": 7, "wisdom": 4},
        "skills": {"animal handling": 4, "arcana": 7, "sleight of hand": 2},
        "own_fortitude": 2,
        "size": "small",
    }
    assert sheet.remarks == ["I found no features. If the sheet has more pages, send all of them."]


def _in_a_parent(writer, widget):
    widget[NameObject("/Parent")] = DictionaryObject(
        {x: widget.pop(x) for x in map(NameObject, ("/T", "/V"))}
    )


def _by_reference(writer, widget):
    corners = ArrayObject(map(writer._add_object, widget["/Rect"]))
    for key, value in {"/Rect": corners, "/T": widget["/T"], "/V": widget["/V"]}.items():
        widget[NameObject(key)] = writer._add_object(value)


def _as_a_stream(writer, widget):
    stream = StreamObject()
    stream.set_data(widget["/V"].encode("utf-16"))
    widget[NameObject("/V")] = writer._add_object(stream)


def _with(key, value):
    return lambda _, widget: widget.update({NameObject(key): value(widget)})


@pytest.mark.parametrize(
    "change",
    [
        _in_a_parent,
        _by_reference,
        _as_a_stream,
        _with("/V", lambda widget: ByteStringObject(widget["/V"].encode("utf-8-sig"))),
        _with(
            "/V", lambda widget: ByteStringObject(encode_pdfdocencoding(widget["/V"]) + b"\xad\0")
        ),
        _with("/Rect", lambda _: ArrayObject()),
        _with("/Parent", lambda _: NullObject()),
    ],
)
def test_a_form_reads_the_same_however_an_editor_stores_its_boxes(change):
    fields = BEYOND | {"FeaturesTraits1": "* Élan • PHB 1"}
    assert read_sheet(pdf(fields, change=change)) == read_sheet(pdf(fields))


@pytest.mark.parametrize("algorithm", ["RC4-40", "RC4-128", "AES-128", "AES-256"])
def test_a_form_that_is_locked_but_opens_without_a_password_is_read(algorithm):
    assert read_sheet(pdf(BEYOND, password="", algorithm=algorithm)) == read_sheet(beyond())


def test_the_latest_of_a_files_incremental_updates_is_read():
    writer, file = PdfWriter(io.BytesIO(beyond()), incremental=True), io.BytesIO()
    widgets = (each.get_object() for each in writer.pages[0].annotations)
    next(each for each in widgets if each["/T"] == "AC")[NameObject("/V")] = TextStringObject("19")
    writer.write(file)
    assert read_sheet(file.getvalue()).stats["ac"] == 19


def test_boxes_are_read_by_their_places_and_not_in_the_order_of_the_file():
    page = {
        "FeaturesTraits2": ("| 2 / Long Rest • Special", 200, 701),
        "FeaturesTraits1": ("* Glow • PHB", 30, 700),
        "spellName0": ("Bless", 30, 500),
        "spellHeader0": ("=== 1st LEVEL ===", 30, 512),
    }
    sheet = read_sheet(beyond({}, page))
    assert (sheet.features[0].uses.size, sheet.spells[0].level) == (2, 1)


def test_a_title_left_in_its_box_is_a_blank():
    titles = {"Defenses": "=== DEFENSES ===", "Init": "INITIATIVE", "ST Strength": "Strength"}
    assert read_sheet(beyond(titles)) == read_sheet(beyond())


@pytest.mark.parametrize(
    "changes",
    [
        {"STR": "+0", "STRmod": "10", "DEX": "4", "DEXmod ": "18", "CHA": "−1", "CHamod": "8"},
        {"DEX": "", "CONmod": "", "WIS": "+1", "WISmod": "", "CHamod": "(-1)"},
        {"ClassLevel": "Level\xa05 Rogue", "Initiative": "+ 4", "ProfBonus": "+3"},
        {"ClassLevel": "5th level ROGUE (Thief)", "HDTotal": "5d8", "HD": "3"},
        {"ClassLevel": "Rogue5", "HD": "", "HPMax": " 38 "},
        {"HD": "1d8", "HDTotal": ""},
    ],
)
def test_a_form_reads_the_same_however_it_was_filled_in(changes):
    sheet = read_sheet(by_hand(changes))
    assert sheet == read_sheet(by_hand())
    assert (sheet.stats["own_initiative"], sheet.hit_dice, sheet.remarks) == (4, {8: 5}, [])
    assert list(sheet.stats["abilities"].values()) == [0, 4, 2, 1, 1, -1]
    assert sheet.stats["saves"] == {"dexterity": 7}


@pytest.mark.parametrize(
    ("changes", "stat", "value", "remark"),
    [
        ({"HPMax": "31/43"}, "max_hp", 43, "Maximum HP: 31/43 was taken as 43."),
        ({"Initiative": "+2(A)"}, "own_initiative", 2, "Initiative: +2(A) was taken as 2."),
        ({"Initiative": "1d20+6"}, "own_initiative", 4, "1d20+6 is unclear, and was left out"),
        ({"AC": ""}, "ac", None, "I found no AC"),
        ({"CONmod": "+3"}, "own_fortitude", 3, "Constitution 14 does not give +3."),
        ({"ClassLevel": "Rogue"}, "level", 1, "Rogue was taken as level 1."),
        ({"ClassLevel": "Level 8 (Rogue 5, Monk 3)"}, "level", 8, "was taken as level 8."),
    ],
)
def test_what_is_unclear_is_named_with_what_was_taken(changes, stat, value, remark):
    sheet = read_sheet(by_hand(changes))
    assert sheet.stats[stat] == value
    assert remark in sheet.remarks[0]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (("Rapier", "7", "1d8 + dex"), "+7 to hit, 1d8+4"),
        (("Axe", "+ 7", "1d8+2/s"), "+7 to hit, 1d8+2 slashing"),
        (("Axe", "+6 vs AC", "1d8 + 3 / mag"), "+6 to hit, 1d8+3 magical"),
        (("Axe", "+2(A)", "1d8/10 + 7"), "+2 to hit, 1d8+7"),
        (("Axe", "-1", "1D8 (1d10) + Cha mod Bludg."), "-1 to hit, 1d8-1 bludgeoning"),
        (("Axe", "3", "1d8 + 1 Bldg"), "+3 to hit, 1d8+1 bludgeoning"),
        (("Axe", "3", "1d8 slsh + 1d4 ncrtc"), "+3 to hit, 1d8 slashing + 1d4 necrotic"),
        (("Axe", "3", "1d8 blunt"), "+3 to hit, 1d8 bludgeoning"),
        (("Mace, Silvered", "3", "1d6", "Simple"), "+3 to hit, 1d6 silvered"),
        (("Short Bow", "7", "1d6+4 (P)"), "+7 to hit, long, 1d6+4 piercing"),
        (("Javelin", "+7", "5 Piercing", "Thrown, Range (30/120)"), "+7 to hit, 5 piercing"),
        (
            ("Maul, +1", "+7", "2d6+4 Bludgeoning", "+2d6 Lightning, Martial"),
            "+7 to hit, 2d6+4 bludgeoning magical + 2d6 lightning",
        ),
    ],
)
def test_a_weapon_becomes_a_short_form(cells, expected):
    assert weapon_text(SheetWeapon(*cells), read_sheet(by_hand()), BOOK) == expected


@pytest.mark.parametrize(
    ("bonus", "damage", "why"),
    [
        *(("7", cell, "is unclear") for cell in ("1d4-1d6+st", "1d6 1d8", "1d6 or 1d8", "1d6+?")),
        *(("7", cell, "is unclear") for cell in ("1d6+4/1d8+4", "fire", "1d6 f", "1d6 x2")),
        ("", "1d6", "no bonus to hit"),
        ("DC 13", "1d6", "DC 13, is unclear"),
        ("7", "", "no damage"),
        ("7", "0 Bludgeoning", "deals no damage"),
    ],
)
def test_an_unclear_weapon_is_not_guessed_at(bonus, damage, why):
    with pytest.raises(Refusal, match=why):
        weapon_text(SheetWeapon("Knife", bonus, damage), read_sheet(by_hand()), BOOK)


def test_features_are_joined_across_their_boxes_and_know_their_class():
    sheet = read_sheet(
        beyond(
            {"CLASS  LEVEL": "Ranger 5 / Blood Hunter 3", "Total": "5d10 + 3d10"},
            {
                "FeaturesTraits1": "=== RANGER FEATURES === \n\n* Track • PHB-2024 91 \nFind 2 * 3",
                "FeaturesTraits2": "paths. \n   | 2 / Long Rest • 1 Bonus Action \n   | Hound •",
                "FeaturesTraits3": "=== BLOOD HUNTER FEATURES === \n* Curse • PHB 4 ",
            },
            {"FeaturesTraits4": "| Curses: 1 / Short Rest • Special \n=== FEATS === \n* Tough • "},
        )
    )
    assert (sheet.stats["level"], sheet.hit_dice) == (8, {10: 8})
    assert [(each.name, each.of_class, each.edition, each.uses) for each in sheet.features] == [
        ("Track", "ranger", 2024, Limit(size=2, fills="long_rest")),
        ("Hound", "ranger", 2024, None),
        ("Curse", "blood hunter", 2014, Limit(size=1, fills="short_rest")),
        ("Tough", "feats", 2014, None),
    ]
    assert (sheet.features[0].text, sheet.features[0].timing) == (
        "Find 2 * 3 paths.",
        "bonus action",
    )


def test_spells_go_under_the_last_header_across_pages_with_their_own_classs_numbers():
    classes = {"spellCastingClass0": "Wizard / Warlock", "spellCastingAbility0": "INT / CHA"}
    hex_ = {"Name": "Hex <C>", "Source": "Warlock", "Page": "PHB-2024 1", "Notes": "1/LR, V"}
    sheet = read_sheet(
        beyond(
            CASTER | classes | {"spellSaveDC0": "15 / 11"},
            spell_page(
                ("CANTRIPS", "(At Will)"),
                {"Name": "Zap", "SaveHit": "+3"},
                ("1st LEVEL", "4 Slots OOOO | 1 Pact O"),
                {"Name": "Alarm [R]", "SaveHit": "--", "Page": "PHB 211"},
            ),
            spell_page(hex_, {"Name": "Snare", "SaveHit": "DEX 11"}, first=2),
        )
    )
    assert (sheet.spell_dc, sheet.spell_to_hit, sheet.spell_modifier) == (15, 7, 4)
    assert (sheet.slots, sheet.pact_slots) == ({1: 4}, {1: 1})
    assert sheet.spells == [
        SheetSpell("Zap", 0, to_hit=3),
        SheetSpell("Alarm", 1, 2014),
        SheetSpell(
            "Hex",
            1,
            2024,
            modifier=0,
            concentration=True,
            source="Warlock",
            free_casts=Limit(size=1, fills="long_rest"),
        ),
        SheetSpell("Snare", 1, dc=11),
    ]


def test_a_spell_on_the_form_has_the_level_of_the_nearest_slots_above_it():
    page = {
        "SlotsTotal 19": ("4", 51, 478),
        "SlotsTotal 20": ("", 51, 249),
        "SlotsTotal 21": ("2", 240, 646),
        "Spells 1015": ("shield", 40, 432),
        "Spells 1016": ("fire bolt", 40, 605),
        "Spells 1034": ("blur", 40, 205),
        "Spells 1059": ("fireball", 229, 448),
    }
    sheet = read_sheet(by_hand({"ClassLevel": "Wizard 5"}, page))
    assert [(each.name, each.level) for each in sheet.spells] == [
        *(("fire bolt", 0), ("shield", 1), ("blur", 2), ("fireball", 3))
    ]
    assert (sheet.slots, sheet.spell_modifier) == ({1: 4, 3: 2}, 1)


def test_the_players_name_is_not_read_even_as_the_characters():
    assert PLAYER not in repr(read_sheet(beyond({"CharacterName": f"{PLAYER}’s Character"})))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\x89PNG", "not a PDF"),
        (pdf({}), "scanned, or flattened"),
        (pdf(BEYOND, password="x"), "needs a password"),
        (beyond()[:900], "damaged"),
        (pdf({"Text1": "Ilse", "Text270": ""}), "form of 2024"),
        (pdf({"character-name": "Ilse"}), "a form that I do not know"),
        (pdf(BEYOND, *[{}] * pdf_form.MAX_PAGES), "at most 30 pages"),
        (by_hand({"HPMax": ""}), "no maximum HP"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_pdf_that_cannot_be_read_is_refused_with_its_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        read_sheet(data)


@pytest.mark.parametrize("limit", ["MAX_BOXES", "MAX_TEXT"])
def test_a_form_past_a_limit_is_refused(monkeypatch, limit):
    monkeypatch.setattr(pdf_form, limit, 5)
    with pytest.raises(Refusal, match=r"has at most .*5"):
        read_sheet(beyond())


def test_a_mangled_pdf_is_read_or_refused():
    chance, whole, results = random.Random(0), beyond(), set()
    for _ in range(60):
        at = chance.randrange(len(whole))
        try:
            results.add(read_sheet(whole[:at] + chance.randbytes(3) + whole[at + 300 :]).name[:0])
        except Refusal:
            results.add("refused")
    assert results == {"", "refused"}
