import re
import textwrap
from dataclasses import replace

import pytest

from bot.importers.monsters.read import read_bestiary
from bot.importers.report import Remark
from rules.model.resource import LEGENDARY
from rules.names import fold
from rules.parsing.entries import short_form
from rules.parsing.stat_line.table import stat_line
from rules.refusal import Refusal
from tests.bot.importers.monsters.reef_warden import (
    AS_2024_TEXT,
    AS_MARKDOWN,
    AS_TEXT,
    BOOK,
    POOL,
    WARDEN,
)

TABLE = "STR DEX CON INT WIS CHA\n17 (+3) 9 (−1) 14 (+2) 10 (+0) 10 (+0) 10 (+0)"
IMP = "Imp\nTiny fiend\nAC 12\nHP 5\n"


def read(text):
    return read_bestiary(text.encode(), BOOK)


def wrapped(text, width):
    return "\n".join(
        textwrap.fill(line, width, break_on_hyphens=False) for line in text.split("\n")
    )


@pytest.mark.parametrize(
    "text",
    [
        AS_TEXT,
        AS_2024_TEXT,
        AS_MARKDOWN,
        "{{monster,frame\n" + AS_MARKDOWN.replace("> ", "").replace(">", "") + "}}\n\\page",
        AS_TEXT.replace("\n", "\r\n\r\n"),
        "\ufeff" + AS_TEXT.replace(" ", "\xa0"),
        AS_TEXT.replace("nonmagical", "nonmagi-\ncal"),
        AS_TEXT.replace("Hit Points ", "Hit Points\n").replace("Armor Class ", "Armor Class\n"),
        AS_TEXT.replace("Con +5, ", "Con +5,\n"),
        AS_TEXT.replace("Reef", "Name: Reef").replace("\nHit Points", ", HP:"),
        AS_TEXT.replace("Condition Immunities prone, exhaustion\n", "").replace(
            "Actions\nMulti", "Condition Immunities prone, exhaustion\nActions\nMulti"
        ),
    ],
    ids=[
        *("2014", "2024", "Markdown", "Homebrewery", "spaced out", "hard spaces", "hyphenated"),
        *("values below labels", "wrapped saves", "typed by hand", "a defense after the traits"),
    ],
)
def test_every_layout_gives_the_same_monster(text):
    assert read(text).monsters == (WARDEN,)
    assert read(text).remarks == (Remark("Reef Warden", "Kept as a note: Immune to exhaustion"),)


PAGE = AS_MARKDOWN.removeprefix("___\n").replace("> ", "").replace(">", "")
PAGES = {
    "a comment": PAGE.replace("Warden\n", "Warden <!-- HP 9 -->\n<!--\n\n# Old\nHP 3\n-->\n"),
    "code": PAGE.replace("2d6 + 3", "`2d6 + 3`").replace("DC 13", "`DC 13`"),
    "a roller": PAGE.replace("10 (2d6", "`dice:2d6+3|avg|text(10)` (2d6"),
    "links": PAGE.replace("prone", "[[Rules#Prone|prone]]").replace("cold", "[cold][c]")
    + "\n[c]: cold.md",
    "struck words": PAGE.replace("+6 to hit", "~~+9~~ +6 to hit"),
    "escapes": PAGE.replace("+", "\\+"),
    "a divider": PAGE.replace("Warden\n", "Warden\n\n#### Attributes\n\n"),
    "a size as a heading": PAGE.replace("*Large elemental, neutral*", "#### Large elemental, evil"),
    "front matter": PAGE.replace("## Reef Warden", '---\nname: "Reef Warden"\nhp: 9\n---'),
    "a fence": PAGE.replace("## Reef Warden", "```ad-statblock\ntitle: Reef Warden\n![](a.png)")
    + "```\n^statblock",
    "The Homebrewery's colons": PAGE.replace(".*** ", ".*** :: "),
    "a footnote": PAGE.replace("Warden\n", "Warden[^a]\n\n[^1]\n\n"),
    "a page's foot": PAGE.replace("### Actions", "{{footnote Part 1}}\n### Actions"),
    "a numbered name": PAGE.replace("Reef Warden", "4) 🌊 Reef Warden (Brute, CR 5)"),
    "a chapter after it": PAGE + "\n# Deserts\n## Dunes\n",
    "singular headings": PAGE.replace("ctions", "ction"),
    "headings in bold": re.sub("### (.*)", r"**\1.**", PAGE),
    "headings with emoji": PAGE.replace("### ", "### ⚔️ "),
    "headings before entries": re.sub("### (.*)\n", r"**\1:** ", PAGE),
    "no heading for the actions": PAGE.replace("### Actions\n", ""),
    "kinds in the names": PAGE.replace("### Bonus Actions\n***", "***Bonus Action: ").replace(
        "### Reactions\n***Brace", "***Reaction (Brace)"
    ),
    "a name that is not bold": PAGE.replace("***Slam.***", "Slam."),
    "bars between statistics": PAGE.replace("\n- **Hit", " | **Hit").replace("\n- **Sk", " · **Sk"),
    "a table of statistics": re.sub(
        r"- \*\*Armor.*\n.*\n",
        "| AC | HP |\n|---|---|\n| 15 (shield) | 61 / 61 |\n",
        PAGE,
    ),
    "actions as headings": PAGE.replace("***Slam.*** ", "#### Slam\n"),
}


@pytest.mark.parametrize("kind", PAGES)
def test_markdown_is_read_as_it_is_shown(kind):
    assert PAGES[kind] != PAGE
    assert read(PAGES[kind]).monsters == (WARDEN,)


@pytest.mark.parametrize("lore", ["It guards reefs.", "Source: my notes", "Lore\nIt is old."])
def test_lore_below_a_name_is_a_note_and_not_the_name(lore):
    page = PAGE.replace("Warden\n", f"Warden\n\n{lore.replace('Lore', '### Lore')}\n\n")
    first, second = read(page + page.replace("Reef Warden", "Bay Warden")).monsters
    assert first == replace(WARDEN, notes=f"{WARDEN.notes}\n{lore}")
    assert second == replace(first, name="Bay Warden")


def test_a_heading_for_spells_ends_the_reactions():
    spells = "It casts with a DC of 12.\nAt will: light"
    under_a_heading = AS_TEXT.replace("Legendary Actions", f"Spells\n{spells}\nLegendary Actions")
    as_a_trait = AS_TEXT.replace("Actions\nMulti", f"Spellcasting. {spells}\nActions\nMulti")
    assert read(under_a_heading) == read(as_a_trait) != read(AS_TEXT)


@pytest.mark.parametrize("text", [AS_TEXT, AS_2024_TEXT], ids=["2014", "2024"])
def test_the_width_at_which_lines_are_wrapped_changes_nothing(text):
    for width in range(28, 70):
        assert read(wrapped(text, width)).monsters == (WARDEN,), width


def test_a_wrapped_line_that_starts_with_a_capital_is_no_new_action():
    text = IMP + "Actions\nTrick. It uses its Sulphur\nCloud. It then hides.\nWait. It waits."
    assert [each.name for each in read(text).monsters[0].action_list.actions] == ["Trick", "Wait"]


def test_a_file_is_read_as_the_same_text_pasted():
    assert read_bestiary(AS_TEXT.encode("utf-16"), BOOK) == read(AS_TEXT)


@pytest.mark.parametrize(
    "table",
    [
        "STR\n17 (+3)\nDEX\n9 (-1)\nCON\n14 (+2)",
        "STR\nDEX\nCON\n17\n(+3)\n9\n(-1)\n14\n(+2)",
        "Str 17, Dex 9, Con 14",
        "Strength: +3\nDexterity: -1\nConstitution: +2",
        "STR DEX CON\n17 9 14\n+3 -1 +2",
        "| | STR | DEX | CON |\n| Score | 17 | 9 | 14 |\n| Mod | +3 | -1 | +2 |",
    ],
)
def test_the_table_of_abilities_may_be_broken_in_any_way(table):
    imported = read(AS_TEXT.replace(TABLE, table))
    abilities = {"strength": 3, "dexterity": -1, "constitution": 2}
    assert imported.monsters == (replace(WARDEN, abilities=abilities),)
    assert imported.remarks[-1].text == "I found no intelligence, wisdom, charisma, so +0 is used."


@pytest.mark.parametrize("table", ["", "\n| STR | DEX |\n| - | - |"])
def test_what_a_stat_block_leaves_out_is_said(table):
    imported = read(f"Imp\nHP 5{table}")
    assert [remark.text for remark in imported.remarks] == [
        "I found no size, so it is medium.",
        "I found no abilities, so +0 is used.",
    ]


def test_a_modifier_that_does_not_fit_its_score_is_used_and_reported():
    imported = read(AS_TEXT.replace("14 (+2)", "14 (+4)"))
    assert imported.monsters[0].fortitude == 4
    assert "constitution is 14, which does not give +4" in imported.remarks[0].text


@pytest.mark.parametrize("opening", [POOL, "Legendary Action Uses: 2 (3 in Lair). Pick one."])
def test_the_number_of_legendary_actions_is_read(opening):
    (warden,) = read(AS_TEXT.replace("Lash (", f"{opening}\nLash (")).monsters
    assert replace(warden.action_list, supplies=()) == WARDEN.action_list
    assert warden.action_list.resources[fold(LEGENDARY)].limit.size == 2


def test_a_text_may_hold_many_stat_blocks_and_a_bad_one_is_skipped():
    wisp = "Wisp\nTiny undead\nArmor Class 11\nHit Points half of its maker's\n"
    imported = read(f"My monsters\n\n{AS_TEXT}{wisp}{IMP}\nbat\nAC 9\nHP 1\n\nRat\nHP 2")
    assert [(each.name, each.max_hp) for each in imported.monsters] == [
        *(("Reef Warden", 61), ("Imp", 5), ("bat", 1), ("Rat", 2))
    ]
    assert imported.monsters[0] == WARDEN
    assert imported.skipped[0].startswith("Line 29 (Wisp): HP: half of its maker's is not a whole")
    assert imported.remarks[0].text == "The text above line 3 is no stat block, and was not read."


@pytest.mark.parametrize(
    "prose",
    [
        "Web. It spins a web, which has\nAC 10 and\nHP 5, and burns well.",
        "Web. The Web Has\nAC 10; HP 5; and\nImmunity to Poison damage.",
        "Speed Burst. It regains 2\nHit Points when it runs, and has\nResistance to Fire damage.",
    ],
)
def test_wrapped_prose_is_not_taken_for_a_statistic(prose):
    imported = read(IMP + prose)
    (imp,) = imported.monsters
    assert (imp.ac, imp.max_hp, imp.defenses, imported.skipped) == (12, 5, (), ())
    assert [f"{each.name}. {each.text}" for each in imp.action_list.traits] == [
        prose.replace("\n", " ")
    ]


def test_a_stat_block_without_a_name_does_not_join_the_one_before():
    imported = read(f"{AS_TEXT}Tiny fiend\nAC 12\nHP 5\nDamage Immunities fire")
    assert imported.monsters == (WARDEN,)
    assert imported.skipped == ("Line 27: It has no name. Give it one.",)


def test_a_name_may_open_with_a_size_or_a_label():
    names = ["Huge Crab", "Speed Demon", "St. Elmo"]
    imported = read("".join(IMP.replace("Imp", name) for name in names))
    assert [(each.name, each.size) for each in imported.monsters] == [(n, "tiny") for n in names]


def test_lore_after_the_actions_is_a_note():
    (warden,) = read(AS_MARKDOWN + "## Habits\nIt sleeps at low tide.").monsters
    assert warden == replace(WARDEN, notes=f"{WARDEN.notes}\nHabits\nIt sleeps at low tide.")


def test_rows_copied_from_a_sheet_can_be_pasted():
    assert [each.max_hp for each in read("Name\tHP\nImp\t5\nBat\t1").monsters] == [5, 1]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("A goblin with few hit points.", "no header and no stat block"),
        ("Tiny fiend, evil\nAC 12\nHP 5", "Line 1: It has no name"),
        ("\n\nImp\nTiny fiend\nArmor Class 12", r"Line 3 \(Imp\): It has no HP"),
        (IMP + "STR DEX CON\n17 9", "cannot match its abilities"),
        (IMP + "STR DEX\n17 9 14 12", "cannot match its abilities"),
        (IMP + "Saves Dex +2\nSaves Con +1", "two lines for Saving throws"),
        (IMP + "Lore. " + "x" * 140_000, "at most 131,072 characters"),
        (IMP + ("x" * 999 + "\n") * 140, "A stat block has at most 131,072"),
        (IMP + "\n" * 250_000, "at most 250,000 lines"),
        ("Name\tImp\tBat\nHP\t5\t100", "a monster in each column"),
    ],
    ids=lambda value: value[:20],
)
def test_a_text_that_cannot_be_read_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)


@pytest.mark.parametrize(
    ("above", "line"),
    [
        ("Speed 30 ft.", "Weaknesses cold"),
        ("Skills Stealth +4", "Shrugs off fire"),
        ("Armor Class 12", "Weapon: club"),
    ],
)
def test_an_unknown_line_below_an_unplayed_statistic_is_kept_as_text(above, line):
    (imp,) = read(f"Imp\nHP 5\n{above}\n{line}").monsters
    (trait,) = imp.action_list.traits
    assert line.split()[-1] in trait.text


def test_a_section_with_rolls_that_is_kept_as_a_note_is_named():
    text = f"## {IMP}### Actions\nClaw. 3 fire\n### Bloodied\nIt deals 1d4 more.\n### Lore\nOld."
    assert Remark("Imp", "Kept as a note, and not played: Bloodied") in read(text).remarks


BODY = "*Tiny fiend, evil*\n**AC** 12\n**HP** 5\n#### Actions\n**Nip.** The imp nips.\n"


@pytest.mark.parametrize(
    "above",
    [
        "# Salt Imp\n![](imp.png)\n*At Rest*",
        "# Salt Imp\nArt by Nobody",
        "# Salt Imp\nAn imp among its hoard",
        "# Salt Imp\n<figcaption>At Rest</figcaption>",
        "# Salt Imp\nAt Rest\n#### Attributes",
        "# Salt Imp\n#### Moods\nIt sulks.\n#### Attributes",
        "# Salt Imp\n#### Description\nIt is small.\n#### Moods\nIt sulks.",
        "# Salt Imp\n#### Moods\nIt hums.\n",
        "# Fiends\n## Salt Imp\nIt sulks.",
        "# Fiends\n## Salt Imp\n## Statistics",
        "# Fiends\n## Notes\nThey lie.\n## Salt Imp",
        "## Room 4\n**Salt Imp**",
        "## Room 4\n\nSalt Imp",
        "Salt Imp\n[1]",
        "Salt Imp\nIt lives in cellars, and sulks.",
    ],
)
def test_a_caption_a_footnote_or_a_subheading_is_not_the_name(above):
    text = f"{above}\n{BODY}".replace("The imp", "The salt imp" if "hums" in above else "It")
    monsters = read(f"{text}\n{text.replace('Salt', 'Soot').replace('salt', 'soot')}").monsters
    assert [(each.name, each.size) for each in monsters] == [
        *(("Salt Imp", "tiny"), ("Soot Imp", "tiny"))
    ]


def test_a_monster_whose_numbers_follow_its_lore_does_not_join_the_one_before():
    block = "### {}\nIt is old.\n\n| STR | DEX |\n| 15 | 18 |\n\nHP: 9/9\nMood: sour\nAC: 6\n"
    monsters = read(block.format("Imp") + block.format("Bat")).monsters
    assert [(each.name, each.ac, each.initiative_bonus) for each in monsters] == [
        *(("Imp", 6, 4), ("Bat", 6, 4))
    ]


@pytest.mark.parametrize(
    "attacks",
    [
        "Nip +4, 1d4 fire\nJab +5 1d6 acid",
        "Attacks: Nip +4, 1d4 fire\nJab +5, 1d6 acid",
        "- **Nip**: *+4 to hit*, 1d4 fire\n- **Jab**: *+5 to hit*, 1d6 acid",
        "| Attack | To hit | Damage |\n|-|-|-|\n| Nip | +4 | 1d4 fire |\n| jab | +5 | 1d6 acid |",
        "### Traits\n**Nip.** +4 to hit, 1d4 fire.\n**Jab.** +5 to hit, 1d6 acid.",
        "### Actions\n### Nip\n+4 to hit, 1d4 fire\n### Jab\n+5 to hit, 1d6 acid",
    ],
)
def test_attacks_are_actions_wherever_they_stand(attacks):
    (imp,) = read(f"## {IMP}Languages Common\n{attacks}").monsters
    assert [(each.name, each.amount, each.unread) for each in imp.actions] == [
        *(("Nip", "1d4 fire", ""), ("Jab", "1d6 acid", ""))
    ]


def test_with_no_headings_a_save_is_an_action_unless_something_sets_it_off():
    save = "must succeed on a DC 12 Wisdom saving throw or be frightened."
    (imp,) = read(f"{IMP}Howl. One creature {save}\nReek. Any creature that nears {save}").monsters
    assert [each.name for each in imp.actions] == ["Howl"]
    assert [each.name for each in imp.action_list.traits] == ["Reek"]


@pytest.mark.parametrize(
    ("heading", "proviso"),
    [("Boss Actions", "Boss Actions"), ("Actions (as a bat)", "as a bat"), ("Phase 2", "Phase 2")],
)
def test_an_action_under_a_heading_of_the_authors_own_shows_that_heading(heading, proviso):
    text = f"## {IMP}### Actions\n**Nip.** 3 fire\n### {heading}\n**Jab.** +5 to hit, 4"
    jab = read(text).monsters[0].action("Jab")
    assert (jab.kind, jab.unread) == ("attack", proviso)


def test_a_heading_may_give_the_number_of_legendary_actions():
    (warden,) = read(AS_TEXT.replace("Legendary Actions", "Legendary Actions (2/round)")).monsters
    assert warden.action_list.resources[fold(LEGENDARY)].limit.size == 2


def test_what_has_no_name_is_named_by_its_first_words():
    (imp,) = read(f"{IMP}\nThe smell of sulphur is on it.\nActions\nIt flees to its lair.").monsters
    assert [each.name for each in (*imp.action_list.traits, *imp.actions)] == [
        *("Smell of sulphur", "It flees")
    ]


@pytest.mark.parametrize(
    "spells",
    [
        "Spells (save DC 13):\n- Cantrips: light\n- 1st (2 slots): bane, bless",
        "### Spellcasting\n**Spell save DC:** 13\n**Cantrips:** light\n**L1 (2):** bane, bless",
        "Spellcasting. DC 13.\nSpell Slots: 2\nCantrips - light\n1st level - bane; bless",
        "Spells: light, bane, bless, save DC 13, slots 2",
    ],
)
def test_spells_may_be_listed_on_lines_of_their_own(spells):
    book = "Spellcasting. Spell save DC 13.\nCantrips: light\n1st level (2 slots): bane, bless"
    assert read(IMP + spells) == read(IMP + book)
    assert read(IMP + book).monsters[0].action("Bane").save.save.dc == 13


@pytest.mark.parametrize("label", ["Vuln", "Weak to", "Weaknesses"])
def test_a_vulnerability_may_have_a_gms_own_label(label):
    assert read(f"{IMP}{label}: fire, cold") == read(f"{IMP}Damage Vulnerabilities fire, cold")


def test_a_weakness_that_is_a_sentence_is_a_trait():
    (imp,) = read(f"{IMP}Weakness: It burns twice as well while it is dry.").monsters
    assert ([each.name for each in imp.action_list.traits], imp.defenses) == (["Weakness"], ())


def test_a_bonus_before_an_attacks_dice_is_to_hit():
    assert read(f"{IMP}Actions\nSting: +4, 1d4") == read(f"{IMP}Actions\nSting: +4 to hit, 1d4")


def forms(monster):
    return {each.name: short_form(each, BOOK) for each in monster.actions}


def test_a_heading_of_ones_own_needs_no_marks_and_is_shown_as_a_sentence():
    text = "Actions\nBite. +7 to hit, 1d10+4\nVillain Actions\nForward! Each ally moves."
    assert forms(read(IMP + text).monsters[0]) == {
        "Bite": "+7 to hit, 1d10+4",
        "Forward!": "words only. Not played: Each ally moves. Villain Actions",
    }


def test_a_note_on_hp_has_its_brackets_once():
    assert read("Imp\nHP 42 (12d6); bloodied 21").monsters[0].notes == "HP 42 (12d6); bloodied 21"


def test_statistics_are_read_in_a_gms_own_words():
    defenses = "Resistant to cold\nWeak to fire\nImmune to poison\nImmune to fear"
    [imp] = read(f"Imp\nHealth: 9\nArmor: 14\n{defenses}\nTemp HP 5").monsters
    assert stat_line(imp) == (
        "9 HP, AC 14, resistant to ice, vulnerable to fire, immune to toxic, cannot be frightened"
    )


def test_short_forms_take_from_their_names_what_they_leave_out():
    text = "Longbow +4, 1d8+2\nCure Wounds 1d8+3\nFire Breath DC 13 dex, 3d6 fire\nBless: 1d4"
    assert forms(read(IMP + text).monsters[0]) == {
        "Longbow": "+4 to hit, long range, 1d8+2 piercing, heavy two-handed weapon",
        "Cure Wounds": "heals 1d8+3",
        "Fire Breath": "DC 13 Dexterity or 3d6 fire",
        "Bless": "words only. Not played: 1d4",
    }


def test_a_monster_follows_one_whose_hp_and_ac_share_a_line():
    text = "Rat\nHP 7 AC 12\nBite +4 1d4+2\n\nRat King\nAC 14\nHP 50\nBite +5 2d6+3"
    assert [(each.name, each.max_hp) for each in read(text).monsters] == [
        ("Rat", 7),
        ("Rat King", 50),
    ]


def test_a_legendary_action_with_no_name_is_kept_under_a_heading_with_a_count():
    text = "Actions\nClaw. +5 to hit, 1d6\nLegendary Actions (2/round)\nIt flies 30 feet."
    assert [each.unread for each in read(IMP + text).monsters[0].actions] == [
        "",
        "It flies 30 feet.",
    ]
