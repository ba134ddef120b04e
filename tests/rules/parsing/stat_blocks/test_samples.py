"""The reader against other people's stat blocks. Run with `-n0 -s` to print its coverage."""

import json
import re
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path

import pytest

from rules.model.resource import LEGENDARY
from rules.parsing.regeneration import only_regeneration
from rules.parsing.stat_blocks import parse_action_list
from tests.rules.fight import BOOK
from tests.rules.parsing.readings import played, read_back

SAMPLES = Path(__file__).parents[5] / "shared" / "samples"
pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not SAMPLES.exists(), reason="the sample files are not here"),
]

SRD_2014 = "5e-bits-monsters.json"
SRD_2024 = "open5e-2024-actions.json"
OTHER_PUBLISHERS = "open5e-v1-page.json"
BOOKS = {
    "books/creature-codex.json": 0.57,
    "books/monstrous-menagerie.json": 0.37,
    "books/tome-of-beasts-3.json": 0.40,
}
SECTIONS = {
    "actions": "actions",
    "bonus_actions": "bonus_actions",
    "reactions": "reactions",
    "legendary": "legendary_actions",
}
ATTACK = re.compile(r"\s*(Melee|Ranged)[\w ]* Attack( Roll)?[:.]")


def monsters(file):
    document = json.loads((SAMPLES / file).read_bytes())
    if file != SRD_2024:
        return document["results"] if isinstance(document, dict) else document
    grouped = defaultdict(lambda: {"actions": [], "legendary_actions": []})
    for action in (each["fields"] for each in document):
        key = "legendary_actions" if action["action_type"] == "LEGENDARY_ACTION" else "actions"
        grouped[action["parent"]][key].append(action)
    return [{"name": name, **lists} for name, lists in grouped.items()]


@cache
def read_all(file):
    """Each monster by name and slug, with its actions by name, and its regeneration."""
    found = {}
    for monster in monsters(file):
        actions, legendary, traits = (
            [(each["name"], each["desc"]) for each in monster.get(key) or []]
            for key in ("actions", "legendary_actions", "special_abilities")
        )
        read = parse_action_list(BOOK, actions=actions, legendary=legendary, traits=traits)
        named = {each.name: each for each in (read.actions if read else ())}
        found[monster["name"], monster.get("slug")] = (
            monster,
            named,
            next(filter(None, map(only_regeneration, named.values())), None),
        )
    return found


def srd(monster):
    return read_all(SRD_2014)[monster, None]


def pairs(file):
    """Each entry of the sample's actions, with its reading. Split entries have none."""
    for monster, actions, _ in read_all(file).values():
        for entry in monster.get("actions") or []:
            name = entry["name"].rstrip(". ")
            yield monster["name"], entry, actions.get(name) or actions.get(name.split(" (")[0])


def is_whole_attack(entry, action):
    """It has its damage or, where the hit has none of its own, at least its roll."""
    has_damage = re.search(r"(Hit:|ft\.?|feet\.|one target,?) \d+ ", entry["desc"])
    return bool(action and action.kind == "attack" and (action.amount or not has_damage))


@pytest.mark.parametrize(
    ("file", "least_attacks", "least_multiattacks"),
    [(SRD_2014, 0.97, 0.85), (SRD_2024, 0.97, 0.85), (OTHER_PUBLISHERS, 0.9, 0.85)],
)
def test_most_attacks_and_multiattacks_are_read(file, least_attacks, least_multiattacks):
    attacks = [
        is_whole_attack(e, action) for _, e, action in pairs(file) if ATTACK.match(e["desc"])
    ]
    multis = [action for _, e, action in pairs(file) if e["name"].startswith("Multiattack")]
    read = [action for action in multis if action.kind == "multiattack"]
    print(  # noqa: T201
        f"\n{file}: {sum(attacks)} of {len(attacks)} attacks, {len(read)} of {len(multis)} "
        f"multiattacks ({sum(not action.unread for action in read)} with nothing unread)"
    )
    assert sum(attacks) >= least_attacks * len(attacks) > 0
    assert len(read) >= least_multiattacks * len(multis) > 0


def first_dice(entry):
    damage = entry.get("damage") or [{}]
    first = damage[0]["from"]["options"][0] if "from" in damage[0] else damage[0]
    return first.get("damage_dice", "").replace(" ", "")


def test_attacks_have_the_bonus_and_first_dice_of_the_samples_own_fields():
    attacks = [each for each in pairs(SRD_2014) if each[2] and each[2].kind == "attack"]
    differing = {
        (monster, action.name)
        for monster, entry, action in attacks
        if (action.attack.bonus, (action.amount or "").partition(" ")[0])
        != (entry.get("attack_bonus"), first_dice(entry))
    }
    assert len(attacks) == 533
    assert differing == set()


@pytest.mark.parametrize(
    ("monster", "name", "reading", "shown"),
    [
        ("Aboleth", "Tentacle", "attack +9 2d6+5 bludgeoning [DC 14 con]", "1d12"),
        ("Assassin", "Shortsword", "attack +6 1d6+3 piercing [DC 15 con: 7d6 poison, half]", "^$"),
        ("Djinni", "Scimitar", "attack +9 2d6+5 slashing + 1d6 lightning", "thunder"),
        ("Druid", "Quarterstaff", "attack +2 1d6 bludgeoning", "1d8.*1d8"),
        ("Bugbear", "Javelin", "attack +4 2d6+2 piercing", "1d6"),
        ("Swarm of Rats", "Bites", "attack +2 2d6 piercing", "1d6"),
        ("Roper", "Tendril", "attack +7 [grappled, restrained (while grappled)]", "same tendril"),
        (
            "Pit Fiend",
            "Bite",
            "attack +14 4d6+8 piercing magical [DC 21 con: poisoned (save ends, 6d6 poison)]",
            "^$",
        ),
        ("Vrock", "Spores", "save [DC 14 con: poisoned (save ends, 1d10 poison)] 15 ft", "holy"),
        ("Wight", "Life Drain", "attack +4 1d6+2 necrotic [DC 13 con: drains]", "maximum"),
        (
            "Ghoul",
            "Claws",
            "attack +4 2d4+2 slashing [DC 10 con: paralyzed (10, save ends)]",
            "elf",
        ),
        ("Vampire Spawn", "Bite", "attack +6 1d6+3 piercing + 2d6 necrotic drains regains", "dies"),
        ("Darkmantle", "Crush", "attack +5 1d6+3 bludgeoning", "blinded"),
        ("Troll", "Multiattack", "multiattack 1 Bite + 2 Claw", "^$"),
        (
            "Adult Brass Dragon",
            "Sleep Breath",
            "save [DC 18 con: unconscious (100, damaged)] 60 ft",
            "wake",
        ),
        ("Adult Red Dragon", "Tail Attack", "multiattack 1 Tail", "^$"),
    ],
)
def test_the_readings_that_are_easy_to_get_wrong_are_right(monster, name, reading, shown):
    action = srd(monster)[1][name]
    assert played(action) == reading
    assert re.search(shown, action.unread)


def test_every_breath_whose_prose_halves_is_halved_whatever_its_fields_say():
    breaths = [
        action
        for _, entry, action in pairs(SRD_2014)
        if entry["name"].endswith(" Breath") and "half as much" in entry["desc"]
    ]
    assert len(breaths) > 20
    assert all(action.save.fail[0].half for action in breaths)


def test_multiattacks_name_only_actions_that_exist():
    for _, actions, _ in read_all(SRD_2014).values():
        ways = [way for action in actions.values() for way in action.alternatives]
        assert {step.action for way in ways for step in way} <= actions.keys()


def test_regeneration_comes_from_the_traits():
    found = {name: heals for (name, _), (_, _, heals) in read_all(SRD_2014).items() if heals}
    assert {name: (each.amount, each.unless) for name, each in found.items()} == {
        "Oni": (10, ()),
        "Shield Guardian": (10, ()),
        "Troll": (10, ("acid", "fire")),
        "Vampire Spawn": (10, ("holy",)),
        **{f"Vampire, {form} Form": (20, ("holy",)) for form in ("Vampire", "Bat", "Mist")},
    }


@pytest.mark.parametrize("file", [SRD_2014, SRD_2024, OTHER_PUBLISHERS])
def test_every_action_prints_as_a_short_form_that_reads_back(file):
    for _, actions, _ in read_all(file).values():
        for action in actions.values():
            assert read_back(action, list(actions.values())) == action


def readings_of(monster):
    """Each entry under one of the four headings of actions, with its reading if it has just one."""
    sections = {
        key: [
            (each["name"], each["desc"])
            for each in monster.get(field) or []
            if "legendary action" not in f"{each['name']} {each['desc']}"[:80]
        ]
        for key, field in SECTIONS.items()
    }
    read = parse_action_list(BOOK, **sections)
    actions = list(read.actions) if read else []
    for key, entries in sections.items():
        for name, _ in entries:
            stem = name.partition("(")[0].strip(". ")[:30]
            same = (x for x in actions if x.name.removeprefix("Legendary ").startswith(stem))
            action = next(
                (x for x in same if bool(x.cost_in(LEGENDARY)) == (key == "legendary")), None
            )
            yield key, action and actions.pop(actions.index(action))


@pytest.mark.parametrize(("file", "least"), BOOKS.items())
def test_a_share_of_each_book_leaves_nothing_to_the_gm(file, least):
    entries = [each for monster in monsters(file) for each in readings_of(monster)]
    played = [(key, action) for key, action in entries if action and action.kind != "text"]
    whole = [key for key, action in played if not action.unread]
    totals = Counter(key for key, _ in entries)
    print(  # noqa: T201
        f"\n{file}: {len(played)} of {len(entries)} played, {len(whole)} with nothing left; "
        f"{whole.count('actions')} of {totals['actions']} under Actions; "
        f"{sum(key == 'reactions' for key, _ in played)} of {totals['reactions']} reactions played"
    )
    assert len(whole) >= least * len(entries)
