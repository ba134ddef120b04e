import csv
import io
from dataclasses import replace

import pytest

from bot.content import DATA
from bot.importers.monsters.read import read_bestiary
from bot.importers.report import Remark
from rules.model.resource import Limit
from rules.model.stats import Defense, Reduction, StatBlock
from rules.refusal import Refusal
from tests.bot.importers.monsters.reef_warden import BOOK, IN_A_SHEET, WARDEN
from tests.rules.parsing.readings import usage

ROWS = [
    ["Name", "HP", "AC", "Initiative", "Resistances"],
    ["Géant, Frère", "1,200", "15 (natural armor)", "-1", "fire; cold"],
    ["Señor Ñu", "13 (2d8+4)", "", "+2", "-"],
]
MONSTERS = (
    StatBlock(
        name="Géant, Frère",
        max_hp=1200,
        ac=15,
        own_initiative=-1,
        defenses=(Defense(type="fire", level="resistant"), Defense(type="ice", level="resistant")),
    ),
    StatBlock(name="Señor Ñu", max_hp=13, own_initiative=2),
)


def saved(rows=ROWS, **dialect):
    file = io.StringIO()
    csv.writer(file, **dialect).writerows(rows)
    return file.getvalue()


def read(text, encoding="utf-8"):
    return read_bestiary(text.encode(encoding), BOOK)


def with_cells(cells):
    row = {"Name": "Imp", "HP": "5"} | cells
    return read(saved([row.keys(), row.values()]))


def test_the_template_imports_with_nothing_left_over():
    imported = read_bestiary((DATA / "bestiary_template.csv").read_bytes(), BOOK)
    hound, guard, mite = imported.monsters
    assert (hound.max_hp, hound.breathes_water, hound.saves) == (13, True, {"dexterity": 4})
    assert (guard.fortitude, guard.shield, guard.reductions) == (3, True, (Reduction(amount=2),))
    assert guard.condition_immunities == ("poisoned", "frightened")
    assert (
        Defense(type="slashing", level="resistant", unless=("magical", "silvered"))
        in guard.defenses
    )
    assert (mite.size, mite.at_zero, mite.skills["athletics"]) == ("tiny", "dead", -2)
    assert (imported.skipped, imported.remarks) == ((), ())
    actions = [action for each in imported.monsters for action in each.action_list.actions]
    assert [(action.kind, action.unread) for action in actions] == [
        (kind, "") for kind in ("attack", "multiattack", "attack", "save", "attack")
    ]


def test_a_sheet_made_by_a_script_gives_the_same_monster_as_any_other_format():
    (warden,) = read(saved([IN_A_SHEET.keys(), IN_A_SHEET.values()])).monsters
    kept = "\nmeta: Large elemental, neutral\nChallenge: 5 (1,800 XP)"
    assert warden == replace(WARDEN, notes=WARDEN.notes + kept)


def test_good_rows_come_in_and_every_other_is_listed_with_its_reason():
    imported = read("Name,HP,AC\nImp,5,9\nWisp,0,9\nOx,30,9 + level\n,3,9\nBat,1,9,9\nRat,2,9")
    assert [monster.name for monster in imported.monsters] == ["Imp", "Rat"]
    assert [reason.partition(". ")[0] for reason in imported.skipped] == [
        "Row 3 (Wisp): Maximum HP must be at least 1, not 0.",
        "Row 4 (Ox): AC: 9 + level is not a whole number",
        "Row 5: It has no name",
        "Row 6 (Bat): It has more cells than the header",
    ]


@pytest.mark.parametrize("odd", ["0", "+2", "varies"])
def test_one_odd_ability_among_many_scores_skips_only_its_row(odd):
    imported = read(
        "Name,HP,Con\n" + "".join(f"Imp {n},5,14\n" for n in range(11)) + f"Bat,1,{odd}"
    )
    assert [monster.fortitude for monster in imported.monsters] == [2] * 11
    assert imported.skipped[0].startswith(f"Row 13 (Bat): Con: {odd} ")


@pytest.mark.parametrize(
    ("cells", "size"),
    [
        ({"Type": "Huge beast"}, "huge"),
        ({"meta": "Large swarm of Tiny beasts, unaligned"}, "large"),
        ({"Type": "beast (Small)"}, "small"),
        ({"What it is": "Tiny fey"}, "tiny"),
        ({"Size": "L", "Type": "Huge beast"}, "large"),
        ({"Size": "", "Type": "Huge beast"}, "huge"),
        ({"Type": "swarm of Tiny beasts"}, "medium"),
        ({"Loot": "Huge pearl"}, "medium"),
    ],
)
def test_size_is_taken_from_the_type_if_no_column_gives_it(cells, size):
    assert with_cells(cells).monsters[0].size == size


def test_a_row_without_a_size_among_rows_with_one_is_reported():
    imported = read("Name,HP,Type\nOx,30,Huge beast\nBlob,9,varies")
    assert imported.remarks == (Remark("Blob", "Its type names no size, so it is medium."),)


@pytest.mark.parametrize(
    "cells",
    [
        {"save_throws": "Dex +6, Wis -1"},
        {"SavingThrows": "['Dex +6', 'Wis -1']"},
        {"Saves": '{"dexterity": 6, "con": null, "wis": -1}'},
        {"Saves": "Dex +6 (+8 in water, by day), Wis -1"},
        {"Saves": "Saving Throw: DEX : 6,Saving Throw: WIS : -1"},
        {"Saves": "Dex (+6), Wis (-1)"},
        {"Saves": "Dex (+6) (+8 in water), Wis (-1)"},
        {"save_dex": "(+6)", "wisdom_saving_throw": "-1"},
    ],
)
def test_saves_are_read_under_any_usual_header(cells):
    assert with_cells(cells).monsters[0].saves == {"dexterity": 6, "wisdom": -1}


@pytest.mark.parametrize(
    "cell",
    [
        "['Fire', 'Piercing, and Slashing from nonmagical attacks']",
        '["fire","piercing","and slashing from nonmagical attacks"]',
        "[{'index': 'fire', 'name': 'Fire'}, 'piercing, slashing from nonmagical attacks', None]",
        "[fire, piercing and slashing from mundane attacks]",
        "<p><b>Fire</b>;&nbsp;piercing &amp; slashing from nonmagical attacks</p>",
    ],
)
def test_list_syntax_and_html_are_taken_out_of_defenses(cell):
    (imp,) = with_cells({"Resistances": cell, "Immunities": "[]"}).monsters
    assert ({each.type: each.unless for each in imp.defenses}, imp.notes) == (
        {"fire": (), "piercing": ("magical",), "slashing": ("magical",)},
        "",
    )


def test_breaths_that_are_listed_apart_share_the_recharge_of_their_heading():
    cell = (
        "<p><b>Breaths (Recharge 6).</b> It uses one of the following breath weapons.</p>"
        "<p><b>Ash Breath.</b> It is dusty.</p><p><b>Fog Breath.</b> It is misty.</p>"
    )
    found = with_cells({"Actions": cell}).monsters[0].action_list
    assert [(each.name, usage(each)) for each in found.actions] == [
        (name, {"Breaths": 1}) for name in ("Ash Breath", "Fog Breath")
    ]
    assert found.resources["breaths"].limit == Limit(fills="recharge", recharge=6)


@pytest.mark.parametrize(
    "cells",
    [
        {"Attack": "Bite. +4 to hit, 1d6+2 piercing"},
        {"Attack": "Bite", "To Hit": "+4", "Damage": "1d6+2 piercing"},
        {"Weapon": "Bite", "Attack": "4", "Dmg": "1d6+2", "Damage Type": "piercing"},
        {"Attack 2": "Bite", "To hit 2": "4", "Damage 2": "1d6+2 piercing", "Attack 1": ""},
        {"Attack": "Bite +4 to hit", "Damage": "1d6+2 piercing"},
        {"Actions": "[{'name': 'Bite', 'desc': '+4 to hit, 1d6+2 piercing', 'dc': None}]"},
    ],
)
def test_an_attack_may_be_spread_over_columns(cells):
    expected = with_cells({"Actions": "Bite. +4 to hit, 1d6+2 piercing"}).monsters[0]
    assert [each.name for each in expected.actions] == ["Bite"]
    assert with_cells(cells).monsters == (expected,)


def test_attacks_under_the_same_headers_stay_apart():
    header = "Name,HP" + ",Attack,To Hit,Damage" * 2
    assert read(f"{header}\nImp,5,Bite,4,1d6,Claw,2,1d4") == read(
        'Name,HP,Actions\nImp,5,"Bite. +4 to hit, 1d6\nClaw. +2 to hit, 1d4"'
    )


def test_a_bold_name_in_a_table_of_markdown_loses_its_stars():
    assert read("| Name | HP |\n|---|---|\n| **Imp** | 5 |").monsters[0].name == "Imp"


def test_damage_with_no_attack_is_a_note():
    (imp,) = with_cells({"Damage": "3"}).monsters
    assert (imp.actions, imp.notes) == ((), "Damage: 3")


def test_a_limit_beside_an_action_in_a_python_list_is_kept():
    listed = "[{'name': 'Zap', 'desc': '1d6 fire', 'usage': {'type': 'per day', 'times': 2}}]"
    assert with_cells({"Actions": listed}) == with_cells({"Actions": "Zap (2/Day). 1d6 fire"})


def test_a_count_of_actions_is_a_note_and_no_action():
    (imp,) = with_cells({"Attacks": "2", "Traits": "Sly, amphibious"}).monsters
    assert (imp.action_list.actions, imp.notes, imp.breathes_water) == ((), "Attacks: 2", True)


def test_html_is_taken_out_of_a_note_and_other_brackets_stay():
    (imp,) = with_cells({"Notes": "<p>The <i>real</i> <boss>.</p><p>R&D, 1 < 2</p>"}).monsters
    assert imp.notes == "The real <boss>.\nR&D, 1 < 2"


@pytest.mark.parametrize("cell", ["13, 10 while prone", "13 (10 while prone)", "13/10 while prone"])
def test_a_second_armor_class_is_a_note(cell):
    (imp,) = with_cells({"AC": cell}).monsters
    assert (imp.ac, imp.notes) == (13, "AC 13 (10 while prone)")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", [",", ";", "\t", "|"])
def test_every_usual_separator_and_encoding_gives_the_same_monsters(separator, encoding):
    assert read(saved(delimiter=separator), encoding).monsters == MONSTERS


@pytest.mark.parametrize("name", ["Röt", "Гоблин", "葵简甭藩", "Imp −1", "🐉"])
def test_utf_8_is_never_taken_for_a_code_page(name):
    assert with_cells({"Name": name}).monsters[0].name == name


def test_an_accent_saved_apart_from_its_letter_is_joined_to_it():
    assert with_cells({"Name": "Ge\u0301ant"}).monsters[0].name == "Géant"


def test_a_guess_at_the_code_page_is_owned_up_to():
    assert "Western European" in read(saved(), "cp1252").remarks[0].text


@pytest.mark.parametrize(
    "text",
    [
        saved(lineterminator="\r"),
        "|" + "|\n|".join(map("|".join, [ROWS[0], [":--"] * 5, *ROWS[1:]])) + "|",
        f"```csv\n{saved()}```\n",
        saved(quoting=csv.QUOTE_ALL),
        "sep=;\r\n" + saved(delimiter=";"),
        "[Draft] Monsters, by me\n\n" + saved(delimiter="\t"),
        saved([[], ROWS[0], [""] * 5, ROWS[1], ["# Beasts"], ROWS[0], ROWS[2], ["Total", "1213"]]),
        saved([["", *reversed(row), ""] for row in ROWS]),
        saved([["MONSTER", "Hit Points (HP)", "armour_class", "Init. mod", "Resist"], *ROWS[1:]]),
    ],
    ids=[
        "old mac",
        "Markdown",
        "fenced",
        "quoted",
        "sep line",
        "title",
        "extra rows",
        "reordered",
        "reworded",
    ],
)
def test_the_layout_of_a_sheet_changes_nothing(text):
    assert (read(text).monsters, read(text).skipped) == (MONSTERS, ())


@pytest.mark.parametrize(
    ("cell", "hp"),
    [
        ("1 200", 1200),
        ("1.200,00", 1200),
        ("1,000,000", 1_000_000),
        ("1.2E+03", 1200),
        ("13.0", 13),
        ("13 hp", 13),
        ("2d8 + 4", 13),
    ],
)
def test_hp_is_read_however_it_is_formatted(cell, hp):
    assert with_cells({"HP": cell}).monsters[0].max_hp == hp


@pytest.mark.parametrize(
    "cells",
    [
        {"Dex": "14", "Con": "8"},
        {"Dex": "14 (+2)", "Con": "8 (−1)"},
        {"Dex": "2", "Con": "-1"},
        {"Dex mod": "(+2)", "Dex": "3", "Con": "8", "Con mod": "(-1)"},
        {"Dex mod": "2", "Con (score)": "8"},
    ],
)
def test_abilities_may_be_scores_or_modifiers(cells):
    (imp,) = with_cells(cells).monsters
    assert (imp.initiative_bonus, imp.skill_bonus("acrobatics"), imp.fortitude) == (2, 2, -1)
    assert (imp.save_bonus("dexterity"), imp.save_bonus("constitution")) == (2, -1)


def test_a_stated_bonus_beats_the_one_that_an_ability_implies():
    cells = {"Init": "5", "Dex save": "4", "Skills": "Acrobatics +6", "Dex": "14"}
    (imp,) = with_cells(cells).monsters
    assert (imp.initiative_bonus, imp.saves, imp.skill_bonus("acrobatics")) == (
        5,
        {"dexterity": 4},
        6,
    )


@pytest.mark.parametrize(
    ("cells", "note"),
    [
        ({"Resistances": "damage from spells"}, "Resistant to damage from spells"),
        ({"Resistances": "charmed"}, "Resistant to charmed"),
        ({"Immunities": "exhaustion"}, "Immune to exhaustion"),
        ({"Condition immunities": "poison"}, "Damage types among its condition immunities: poison"),
        ({"DR": "5/magic"}, "DR 5/magic"),
        ({"HP": "5 (10 in its lair)"}, "HP 5 (10 in its lair)"),
        ({"Saves": "Dex, Wis"}, "Saves: Dex, Wis"),
    ],
)
def test_what_the_rules_cannot_express_is_a_note_and_a_remark(cells, note):
    imported = with_cells(cells)
    assert imported.monsters == (StatBlock(name="Imp", max_hp=5, notes=note),)
    assert imported.remarks == (Remark("Imp", f"Kept as a note: {note}"),)


@pytest.mark.parametrize(
    ("cell", "shield"),
    [
        ("15 (hide, shield)", True),
        ("15 (hide, shield), 12 asleep", True),
        ("15 (17 with shield)", False),
        ("15 (shield of faith)", False),
    ],
)
def test_a_shield_counts_only_if_it_is_part_of_the_usual_armor(cell, shield):
    (imp,) = with_cells({"AC": cell}).monsters
    assert (imp.ac, imp.shield) == (15, shield)


def test_an_unknown_column_is_kept_in_notes_and_reported_once():
    imported = read("Name,HP,Loot,Blank\nImp,5,2 gp,\nBat,1,a tooth,\n")
    assert [monster.notes for monster in imported.monsters] == ["Loot: 2 gp", "Loot: a tooth"]
    assert imported.remarks == (Remark(None, "Columns kept only as notes: Loot."),)


def test_notes_are_not_cut_in_silence():
    imported = with_cells({"Notes": "x" * 1500})
    assert imported.monsters[0].notes == "x" * 999 + "…"
    assert imported.remarks == (
        Remark("Imp", "Its notes were cut from 1,500 characters to 1,000."),
    )


def test_of_two_monsters_with_one_name_the_first_is_kept():
    imported = read("Name,HP\nImp,5\nIMP,9\n")
    assert [monster.max_hp for monster in imported.monsters] == [5]
    assert imported.skipped[0].startswith("Row 3 (IMP): It has the same name as row 2.")


def test_rows_are_numbered_as_a_spreadsheet_shows_them():
    imported = read('sep=,\nMy monsters\nName,HP,Notes\n\nImp,5,"two\nlines"\nBat,lots,\n')
    assert imported.skipped[0].startswith("Row 5 (Bat): HP: lots is not a whole number")


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({"HP": ""}, r"Row 2 \(Imp\): It has no HP"),
        ({"HP": "0"}, "HP must be at least 1, not 0"),
        ({"HP": "1000001"}, "HP must be at most 1,000,000"),
        ({"HP": "9" * 5000}, "far too large"),
        ({"HP": "1.200"}, "thousands or decimals"),
        ({"HP": "7.5"}, "not a whole number"),
        ({"HP": "13-20"}, "not a whole number"),
        ({"Size": "S, big"}, "I cannot read S, big"),
        ({"Init": "(1)"}, "may stand for a minus"),
        ({"Name": ""}, "Row 2: It has no name"),
        ({"Name": "all"}, "meaning of its own"),
        ({"Name": "x" * 41}, "at most 40 characters"),
        ({"Resist": "fire, " * 100}, "at most 500 characters"),
        ({"Size": "big"}, "Write tiny, small"),
        ({"Shield": "maybe"}, "Write yes or no"),
        ({"At zero": "flees"}, "Write down, dying or dead"),
        ({"Con": "3"}, "Con may be ability scores or modifiers"),
        ({"Con": "14", "Dex": "+2"}, "may be ability scores or modifiers"),
        ({"Max HP": "9"}, "Row 1: The columns HP and Max HP mean the same"),
        ({"Notes": "x" * 200_000}, "Row 2: .* more than 131,072 characters"),
    ],
)
def test_a_bad_or_ambiguous_value_is_refused_with_its_cause(cells, cause):
    with pytest.raises(Refusal, match=cause):
        with_cells(cells)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" ", "That is empty"),
        ("Imp,5", "no header"),
        ("Name,HP\n", "no monsters"),
        ("Name;AC\nImp;5", "The header in row 1 has no HP column"),
        ("Name,HP\nImp,1,200", "It has more cells than the header"),
        ('Name,HP,Notes\nRat,1,\nImp,5,"open\nBat,1,', "Row 3: A double quote"),
    ],
)
def test_a_malformed_sheet_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)


@pytest.mark.parametrize(
    ("name", "bonus", "damage", "attacks"),
    [
        ("Bite, Claw", "5", "1d8+4, 2d6", [("Bite", 5, "1d8+4"), ("Claw", 5, "2d6")]),
        ("Bite/Claw", "5/3", "1d8+4; 2d6", [("Bite", 5, "1d8+4"), ("Claw", 3, "2d6")]),
        ("Bite", "5", "1d8+4, 1d6 fire", [("Bite", 5, "1d8+4 + 1d6 fire")]),
    ],
)
def test_two_weapons_in_one_row_are_two_attacks(name, bonus, damage, attacks):
    found = with_cells({"Attack": name, "To Hit": bonus, "Damage": damage})
    assert [(a.name, a.attack.bonus, a.amount) for a in found.monsters[0].actions] == attacks
    assert any("read as 2 attacks" in each.text for each in found.remarks) == (len(attacks) == 2)


def test_a_column_for_a_skill_holds_its_bonus_or_else_lore():
    cells = {"Sleight of Hand": "4", "Perception": "13", "History": "Born in a bog", "Wis": "16"}
    imported = with_cells(cells)
    assert imported.monsters[0].skills == {"sleight of hand": 4, "perception": 13}
    assert imported.monsters[0].notes == "History: Born in a bog"
    assert "taken as +13, and not as a passive score" in imported.remarks[-1].text


@pytest.mark.parametrize(
    ("header", "cell", "numbers", "remark"),
    [
        ("HP", "24 / 24", (24, None, "medium"), None),
        ("HP", "24/24 (4d8 + 6)", (24, None, "medium"), None),
        ("HP", "13/20", (20, None, "medium"), "Its HP is 20, the higher of 13/20."),
        ("AC", "15 - 17 (shield)", (5, 15, "medium"), "Kept as a note: AC 15 - 17 (shield)"),
        ("Size", "S, M", (5, None, "small"), "Kept as a note: Size: S, M"),
        ("Size", "Med./L", (5, None, "medium"), "Kept as a note: Size: Med./L"),
    ],
)
def test_two_values_in_a_cell_do_not_lose_the_monster(header, cell, numbers, remark):
    cells = {"Name": "Imp", "HP": "5", header: cell}
    imported = read(saved([cells, cells.values()]))
    assert [(each.max_hp, each.ac, each.size) for each in imported.monsters] == [numbers]
    assert [each.text for each in imported.remarks] == ([remark] if remark else [])


@pytest.mark.parametrize(
    ("headers", "cells", "amounts"),
    [
        ("Attack,Damage,Type", "Nip,1d4,Fire", ["1d4 fire"]),
        ("Attack,Type,Damage", "Nip,fire,1d4", ["1d4 fire"]),
        ("Attack,Damage,Type", "Nip/Jab,1d4/1d6,fire/acid", ["1d4 fire", "1d6 acid"]),
        ("Attack,Damage,Attack 2,Damage 2,Type 2", "Nip,1d4,Jab,1d6,acid", ["1d4", "1d6 acid"]),
        ("Attack,Damage,Type", "Nip,1d4,fire elemental", ["1d4"]),
        ("Type,Attack,Damage", "fire,Nip,1d4", ["1d4"]),
    ],
)
def test_a_type_beside_the_damage_is_the_damages_if_it_can_be(headers, cells, amounts):
    (imp,) = read(f"Name,HP,{headers}\nImp,5,{cells}").monsters
    assert [each.amount for each in imp.actions] == amounts


@pytest.mark.parametrize(
    ("headers", "cells", "remark"),
    [
        ("Init", "14", "Its initiative is taken as a bonus of +14, and not a roll."),
        ("# attacks", "x2", "Kept as a note: Actions: x2"),
        ("Attack,Damage", "Bite,1d6", "With no bonus to hit and no DC, these never miss: Bite."),
    ],
)
def test_a_cell_that_may_not_be_played_as_meant_is_remarked_on(headers, cells, remark):
    imported = read_bestiary(f"Name,HP,{headers}\nOrc,15,{cells}".encode(), BOOK)
    assert imported.remarks == (Remark("Orc", remark),)
