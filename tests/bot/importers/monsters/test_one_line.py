"""Monsters that are typed on a line each."""

import pytest

from bot.importers.monsters.read import read_bestiary
from rules.parsing.entries import short_form
from rules.parsing.stat_line.table import stat_line
from rules.refusal import Refusal
from tests.bot.importers.monsters.reef_warden import BOOK


def read(text):
    return read_bestiary(text.encode(), BOOK)


@pytest.mark.parametrize(
    "text",
    [
        "Brute 2: AC 12, HP 13, resist fire, Bite +4 to hit, 1d6+2 piercing",
        "Brute 2 - AC 12; HP 13 (2d8+4); Speed 30 ft.; resist fire; Bite +4, 1d6+2 piercing",
        "- **Brute 2** (AC 12, 13 HP, resist fire) Bite: +4 to hit, 1d6+2 piercing",
        "Brute 2, 13 hp, ac 12, bite +4 1d6+2 piercing, resist fire",
        "Brute 2 - 13hp 12ac bite +4 1d6+2 piercing, resist fire",
        "Brute 2 HP 13 AC 12 resist fire\nBite +4, 1d6+2 piercing",
        (
            "Brute 2. Medium beast. Armor Class 12 Hit Points 13 (2d8+4) Damage Resistances fire "
            "Actions Bite. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. "
            "Hit: 5 (1d6+2) piercing damage."
        ),
    ],
)
def test_a_line_is_read_as_people_type_it(text):
    [brute] = read(text).monsters
    assert (brute.name, stat_line(brute)) == ("Brute 2", "13 HP, AC 12, resistant to fire")
    forms = {each.name: short_form(each, BOOK) for each in brute.actions}
    assert forms == {"Bite": "+4 to hit, 1d6+2 piercing"}


def test_each_line_is_a_monster_and_what_is_not_read_is_named():
    imported = read(
        "Tonight\n"
        "Ogre: large, 59 HP, stealth +2, club +6, 2d8+4, javelin +6, 2d6+4\n"
        "Imp: 10 HP, resit fire\n"
        "Rat 1 HP 10 AC"
    )
    ogre, rat = imported.monsters
    assert (ogre.size, ogre.skills) == ("large", {"stealth": 2})
    assert [each.name for each in ogre.actions] == ["Club", "Javelin"]
    assert (rat.name, rat.max_hp, rat.ac) == ("Rat", 1, 10)
    assert imported.skipped[0].startswith("Line 3 (Imp): I cannot read resit fire")
    assert imported.remarks[0].text.endswith("not read: 1.")


def test_a_sentence_about_hp_is_no_monster():
    with pytest.raises(Refusal, match="Nothing was imported"):
        read("We found a potion that heals 7 hp yesterday.")
