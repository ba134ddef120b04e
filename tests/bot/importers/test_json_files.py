import json
from functools import cache
from pathlib import Path

import pytest

from bot.content import load_book
from bot.importers import Remark, read_bestiary
from rules.model.stats import Defense, StatBlock
from rules.refusal import Refusal

BOOK = load_book()
SAMPLES = Path(__file__).parents[4] / "shared" / "samples"
FIVE_E_BITS = "5e-bits-monsters.json"
IMPROVED_INITIATIVE = "improved-initiative-creatures.json"

IN_FIVE_E_BITS = {
    "name": "Reef Warden",
    "size": "Large",
    "hit_points": 61,
    "armor_class": [
        {"type": "natural", "value": 13},
        {"type": "armor", "value": 15, "armor": [{"name": "Shield"}]},
    ],
    "strength": 17,
    "dexterity": 9,
    "constitution": 14,
    "proficiency_bonus": 3,
    "proficiencies": [
        {"value": 5, "proficiency": {"name": "Saving Throw: CON"}},
        {"value": 6, "proficiency": {"name": "Skill: Athletics"}},
    ],
    "damage_resistances": ["cold", "piercing, and slashing from nonmagical attacks"],
    "condition_immunities": [{"name": "Prone"}, {"name": "Exhaustion"}],
    "special_abilities": [
        {"name": "Gills", "desc": "The warden can breathe air and water."},
        {"name": "Coral Growth", "desc": "It regains 3 hit points each turn."},
    ],
}
IN_IMPROVED_INITIATIVE = {
    "Name": "Reef Warden",
    "Type": "Large elemental, neutral",
    "HP": {"Value": 61, "Notes": "(7d10+23)"},
    "AC": {"Value": "15", "Notes": "(coral, shield)"},
    "InitiativeModifier": None,
    "Abilities": {"Str": 17, "Dex": 9, "Con": 14},
    "Challenge": "5",
    "Saves": [{"Name": "Con", "Modifier": 5}],
    "Skills": [{"Name": "Athletics", "Modifier": 6}],
    "DamageResistances": ["cold", "piercing", "and slashing from nonmagical attacks"],
    "ConditionImmunities": ["prone", "exhaustion"],
    "Traits": [
        {"Name": "Amphibious", "Content": ""},
        {"Name": "Coral Growth", "Content": "It regains 3 hit points each turn."},
    ],
}
WARDEN = StatBlock(
    name="Reef Warden",
    max_hp=61,
    size="large",
    ac=15,
    initiative_bonus=-1,
    fortitude=2,
    saves={"strength": 3, "dexterity": -1, "constitution": 5},
    defenses=(
        Defense(type="ice", level="resistant"),
        Defense(type="piercing", level="resistant", unless=("magical",)),
        Defense(type="slashing", level="resistant", unless=("magical",)),
    ),
    condition_immunities=("prone",),
    breathes_water=True,
    proficiency=3,
    shield=True,
    acrobatics=-1,
    athletics=6,
    notes="Immune to exhaustion\nTraits: Coral Growth",
)


def read(content):
    return read_bestiary(json.dumps(content).encode(), BOOK)


@cache
def sample(name):
    if not (SAMPLES / name).exists():
        pytest.skip("the sample files are not here")
    return {m.name: m for m in read_bestiary((SAMPLES / name).read_bytes(), BOOK).monsters}


@pytest.mark.parametrize(
    "content",
    [
        [IN_FIVE_E_BITS],
        IN_FIVE_E_BITS,
        [IN_IMPROVED_INITIATIVE],
        IN_IMPROVED_INITIATIVE,
        {"Creatures": ["a1"], "Creatures.a1": IN_IMPROVED_INITIATIVE},
        {"ImprovedInitiative.Creatures.a1": json.dumps(IN_IMPROVED_INITIATIVE)},
    ],
)
def test_every_shape_of_file_gives_the_same_monster(content):
    assert read(content).monsters == (WARDEN,)


def test_improved_initiative_adds_its_modifier_to_dexterity():
    creature = IN_IMPROVED_INITIATIVE | {"InitiativeModifier": 5, "InitiativeAdvantage": True}
    (warden,) = read(creature).monsters
    assert warden.initiative_bonus == 4
    assert "Initiative: advantage" in warden.notes


def test_an_armor_class_that_holds_only_at_times_is_a_note():
    armor = [{"value": 11}, {"value": 14, "spell": {"name": "Kelp Coat"}}]
    (monster,) = read({"name": "Druid", "hit_points": 9, "armor_class": armor}).monsters
    assert (monster.ac, monster.notes) == (11, "AC 11 (14 with Kelp Coat)")


def test_unused_fields_are_reported_once_for_the_file():
    imported = read([{"name": name, "hit_points": 1, "xp": 10, "forms": []} for name in "AB"])
    assert imported.remarks == (Remark(None, "Not used: xp."),)


def test_the_rest_of_an_export_is_reported():
    imported = read({"Creatures.a": IN_IMPROVED_INITIATIVE, "Spells.b": {}, "Spells.c": {}})
    assert imported.remarks[0] == Remark(None, "Only creatures were read, not Spells.")


@pytest.mark.parametrize(
    ("creature", "cause"),
    [
        (7, "Creature 2: A creature must be an object"),
        ({"name": "Imp", "hp": 3}, r"Creature 2 \(Imp\): It has no `hit_points`"),
        ({"hit_points": 3}, "Creature 2: name is missing"),
        ({"name": "Imp", "hit_points": True}, "hit_points must be a whole number"),
        ({"name": "Imp", "hit_points": 10**400}, "hit_points must be at most 1,000,000"),
        ({"Name": "Imp", "HP": {"Value": "many"}}, r"HP\.Value must be a whole number"),
        ({"Name": "Imp", "HP": {"Value": 1}, "Traits": [{}] * 201}, "at most 200 entries"),
        ({"Name": "Imp", "HP": {"Value": 0}}, "HP must be at least 1"),
    ],
)
def test_a_bad_creature_is_named_by_its_position(creature, cause):
    with pytest.raises(Refusal, match=cause):
        read([IN_FIVE_E_BITS, creature])


@pytest.mark.parametrize("name", [FIVE_E_BITS, IMPROVED_INITIATIVE])
def test_a_sample_imports_whole(name):
    monsters = sample(name)
    source = json.loads((SAMPLES / name).read_bytes())
    assert [(monster.name, monster.max_hp) for monster in monsters.values()] == [
        (c["name"], c["hit_points"]) if "name" in c else (c["Name"], c["HP"]["Value"])
        for c in source
    ]


@pytest.mark.parametrize("name", [FIVE_E_BITS, IMPROVED_INITIATIVE])
def test_a_sample_keeps_exceptions_and_notes_what_it_cannot_apply(name):
    monsters = sample(name)
    unless = {defense.type: defense.unless for defense in monsters["Wight"].defenses}
    assert (unless["withering"], unless["bludgeoning"]) == ((), ("magical", "silvered"))
    assert all(defense.level != "vulnerable" for defense in monsters["Rakshasa"].defenses)
    assert "Vulnerable to piercing" in monsters["Rakshasa"].notes
    assert "Regeneration" in monsters["Troll"].notes
    assert monsters["Merfolk"].breathes_water
    assert not monsters["Crocodile"].breathes_water
