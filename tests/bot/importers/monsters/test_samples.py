"""Every row of other people's files, against a second and plainer reading of the same file."""

import json
import re
import zipfile
from collections import Counter
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

import pytest

from bot.importers.monsters.read import read_bestiary
from rules.abilities import ABILITIES
from rules.model.resource import LEGENDARY, REACTION
from rules.parsing.regeneration import only_regeneration
from rules.refusal import Refusal
from tests.bot.importers.monsters.reef_warden import BOOK
from tests.rules.parsing.readings import usage

SAMPLES = Path(__file__).parents[5] / "shared" / "samples"
pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not SAMPLES.exists(), reason="the sample files are not here"),
]

LEVELS = {"resistant": "resistances", "vulnerable": "vulnerabilities", "immune": "immunities"}
PHYSICAL = {"bludgeoning", "piercing", "slashing"}
# Words that make a defense depend on something that the bot cannot see.
UNPLAYABLE = re.compile("wielded|only when|from spells|stoneskin|while in")


def printed(name, hp, ac, size, scores, saves, defenses, conditions, actions):
    """What a source says of a monster. Scores, and defenses by level, are in the usual order."""
    stated = {word[:3].lower(): int(bonus) for word, bonus in saves if bonus is not None}
    return {
        "name": name,
        "numbers": (hp, ac, size.split()[0].lower()),
        "saves": [
            stated.get(ability[:3], int(score) // 2 - 5)
            for ability, score in zip(ABILITIES, scores, strict=True)
        ],
        "defenses": dict(zip(LEVELS, map(str.lower, defenses), strict=True)),
        "conditions": re.findall(r"\w+", conditions.lower()),
        "has_actions": bool(actions),
    }


def five_e_bits(path):
    for each in json.loads(path.read_bytes()):
        armor = each["armor_class"]
        usual = [a["value"] for a in armor if a["type"] not in {"spell", "condition"}]
        bonuses = [(p["proficiency"]["index"], p["value"]) for p in each["proficiencies"]]
        yield printed(
            *(each["name"], each["hit_points"], max(usual or [armor[0]["value"]]), each["size"]),
            [each[ability] for ability in ABILITIES],
            [(index[-3:], bonus) for index, bonus in bonuses if index.startswith("saving")],
            ["; ".join(each[f"damage_{kind}"]) for kind in LEVELS.values()],
            " ".join(condition["name"] for condition in each["condition_immunities"]),
            each.get("actions") or each.get("legendary_actions"),
        )


def improved_initiative(path):
    for each in json.loads(path.read_bytes()):
        lines = [", ".join(each[f"Damage{kind.title()}"]) for kind in LEVELS.values()]
        yield printed(
            *(each["Name"], each["HP"]["Value"], each["AC"]["Value"], each["Type"]),
            [each["Abilities"][ability[:3].title()] for ability in ABILITIES],
            [(save["Name"], save["Modifier"]) for save in each["Saves"]],
            lines,
            " ".join(each["ConditionImmunities"]),
            each["Actions"],
        )


def open5e_v1(path):
    for each in json.loads(path.read_bytes())["results"]:
        yield printed(
            *(each["name"], each["hit_points"], each["armor_class"], each["size"]),
            [each[ability] for ability in ABILITIES],
            [(ability, each[f"{ability}_save"]) for ability in ABILITIES],
            [each[f"damage_{kind}"] for kind in LEVELS.values()],
            each["condition_immunities"],
            each["actions"],
        )


def open5e_v2(path):
    each = json.loads(path.read_bytes())
    lines = each["resistances_and_immunities"]
    yield printed(
        *(each["name"], each["hit_points"], each["armor_class"], each["size"]["name"]),
        [each["ability_scores"][ability] for ability in ABILITIES],
        each["saving_throws_all"].items(),
        [lines[f"damage_{kind}_display"] for kind in LEVELS.values()],
        lines["condition_immunities_display"],
        each["actions"],
    )


def workbook(path):
    with zipfile.ZipFile(path) as archive:
        sheet = ElementTree.fromstring(archive.read("xl/worksheets/sheet1.xml"))
    header, *rows = (
        {cell.get("r").rstrip("0123456789"): "".join(cell.itertext()) for cell in row}
        for row in sheet.iterfind(".//{*}row")
    )
    for row in rows:
        each = {title: row.get(column, "") for column, title in header.items()}
        yield printed(
            each["name"],
            *(int(each[title].split()[0]) for title in ("Hit Points", "Armor Class")),
            each["meta"],
            [each[ability[:3].upper()] for ability in ABILITIES],
            re.findall(r"(\w+) ([-+]\d+)", each["Saving Throws"]),
            [each[f"Damage {kind.title()}"] for kind in LEVELS.values()],
            each["Condition Immunities"],
            each["Actions"],
        )


SOURCES = {
    "5e-bits-monsters.json": (five_e_bits, 334),
    "improved-initiative-creatures.json": (improved_initiative, 317),
    "open5e-v1-page.json": (open5e_v1, 50),
    "open5e-v2-creature.json": (open5e_v2, 1),
    "monster-sheet.xlsx": (workbook, 327),
}


@cache
def sample(name):
    """Each imported monster, with what its source says."""
    read, rows = SOURCES[name]
    imported = read_bestiary((SAMPLES / name).read_bytes(), BOOK)
    assert (len(imported.monsters), imported.skipped) == (rows, ())
    return list(zip(imported.monsters, read(SAMPLES / name), strict=True))


def defenses_in(clause, level):
    words = re.findall(
        r"\w+", clause.replace("non magical", "nonmagical").replace("nonsilver", "silvered")
    )
    unless = {"magical"} if "nonmagical" in words else set()
    unless |= {"silvered", "adamantine"} & set(words)
    types = {BOOK.type_words[word] for word in words if word in BOOK.type_words}
    if unless and not types:
        return {("normal", level, frozenset(unless))}
    return {(each, level, frozenset(unless if each in PHYSICAL else ())) for each in types}


@pytest.mark.parametrize("name", SOURCES)
def test_every_monster_has_the_hp_ac_size_and_saves_of_its_source(name):
    for monster, source in sample(name):
        assert monster.name.startswith(source["name"])
        assert (monster.max_hp, monster.ac, monster.size) == source["numbers"], monster.name
        assert list(map(monster.save_bonus, ABILITIES)) == source["saves"], monster.name


@pytest.mark.parametrize("name", SOURCES)
def test_every_defense_of_a_source_is_played_or_else_noted(name):
    for monster, source in sample(name):
        expected = set()
        for level, line in source["defenses"].items():
            for clause in line.split(";"):
                if unplayable := UNPLAYABLE.search(clause):
                    assert unplayable[0] in monster.notes.lower(), monster.name
                else:
                    expected |= defenses_in(clause, level)
        found = {(each.type, each.level, frozenset(each.unless)) for each in monster.defenses}
        assert found == expected, monster.name
        # One source has a condition among the damage immunities.
        known = {*source["conditions"], source["defenses"]["immune"]} & BOOK.conditions.keys()
        assert set(monster.condition_immunities) == known, monster.name
        assert all(word in monster.notes.lower() for word in {*source["conditions"]} - known)


@pytest.mark.parametrize("name", SOURCES)
def test_every_monster_whose_source_has_actions_has_them(name):
    for monster, source in sample(name):
        actions = monster.action_list.actions if monster.action_list else ()
        on_its_turn = [each for each in actions if not each.cost_in(REACTION)]
        assert bool(on_its_turn) == source["has_actions"], monster.name


@pytest.mark.parametrize("name", [name for name, (_, rows) in SOURCES.items() if rows > 300])
def test_the_same_monsters_play_alike_from_each_source(name):
    monsters = {monster.name: monster for monster, _ in sample(name)}
    assert only_regeneration(monsters["Troll"].action("Regeneration")).amount == 10
    assert monsters["Merfolk"].breathes_water
    assert not monsters["Crocodile"].breathes_water
    dragon = {each.name: each for each in monsters["Adult Black Dragon"].action_list.actions}
    assert usage(dragon["Acid Breath"]) == {"recharge": 5}
    assert usage(dragon["Wing Attack"]) == {LEGENDARY: 2}


def test_a_table_of_actions_alone_is_told_what_it_is():
    with pytest.raises(Refusal, match="a table of Open5e's database"):
        read_bestiary((SAMPLES / "open5e-2024-actions.json").read_bytes(), BOOK)


def test_the_srds_common_traits_and_all_its_spellcasting_are_played():
    monsters = [monster for monster, _ in sample("5e-bits-monsters.json")]
    actions = [each for monster in monsters for each in monster.actions]
    played = Counter(each.name for each in actions if each.kind != "text")
    counts = {"Magic Resistance": 31, "Legendary Resistance": 25, "Pack Tactics": 17, "Parry": 6}
    assert {name: played[name] for name in counts} == counts
    assert sum(any(each.spell for each in monster.actions) for monster in monsters) == 36


def test_a_lone_innate_spell_has_the_uses_that_only_its_fields_give():
    monsters = {monster.name: monster for monster, _ in sample("5e-bits-monsters.json")}
    assert usage(monsters["Ice Mephit"].action_list.by_name["Fog Cloud"]) == {"long_rest": 1}
