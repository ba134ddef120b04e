"""The rows of spells, features and traits: that each is read whole, and agrees with the SRDs."""

import json
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import pytest

from rules.abilities import ABILITIES
from rules.model.resource import REACTION, FromRow, Spellcasting, Supply
from rules.model.steps import ApplyStep, DamageStep, amounts_in, walk
from rules.names import loose
from rules.parsing.entries import parse_action, reads_back
from rules.parsing.rows import Numbers, fill, placeholders
from tests.rules.fight import BOOK
from tests.samples import sample

DOCS = Path(__file__).parents[2] / "docs"
ROWS = BOOK.rows
SWORD = parse_action("Sword", "+5 to hit, 1d8+3 slashing", BOOK)
DICE = re.compile(r"\b\d*d\d+\b")
REMINDER = re.compile(r'remind "([^"]*)"')
ROUNDS = {"round": 1, "minute": 10, "hour": 600, "day": 14_400}


def numbers(edition, level=1, modifier=4):
    casting = Spellcasting(dc=15, to_hit=7, modifier=modifier, edition=edition)
    abilities = tuple((each, modifier) for each in ABILITIES)
    return Numbers(level=level, abilities=abilities, spellcasting=casting, weapons=(SWORD,))


@pytest.fixture(scope="module", params=[2014, 2024])
def edition(request):
    return request.param


@pytest.mark.parametrize(("level", "modifier"), [(1, -1), (5, 0), (11, 4), (20, 5)])
def test_every_row_is_read_but_for_what_it_says_is_not_played(edition, level, modifier):
    unread, meant = {}, {}
    for name, row in ROWS.by_name.items():
        entry = fill(FromRow(name=name), numbers(edition, level, modifier), BOOK)
        if not (row.choices or isinstance(entry, Supply)):
            text = (edition == 2024 and row.text_2024) or row.text
            text = text.format_map(placeholders(entry.row, numbers(edition, level, modifier), BOOK))
            triggers = [each for effect in entry.effects for each in effect.triggers]
            unread[name] = entry.unread, sorted(each.words for each in triggers if each.words)
            meant[name] = text.partition("Not played: ")[2], sorted(REMINDER.findall(text))
    assert unread == meant


def test_what_is_not_played_is_said_in_a_few_whole_sentences():
    for name, row in ROWS.by_name.items():
        for text in (row.text, row.text_2024):
            for said in (text.partition("Not played: ")[2], *REMINDER.findall(text)):
                assert not said or re.fullmatch(r"[A-Z][^;]{10,130}\.", said), name


def test_every_row_can_be_edited_since_it_reads_back(edition):
    for name in (*ROWS.spells, *ROWS.features, *ROWS.traits):
        if "(" not in name and not ROWS.by_name[name].choices:
            entry = fill(FromRow(name=name), numbers(edition, 5), BOOK)
            assert reads_back(name, entry, BOOK, [SWORD]), name


def test_every_row_can_be_filled_in_for_any_creature():
    casting = Spellcasting(dc=1000, to_hit=-1000, modifier=1000)
    extreme = Numbers(level=1000, proficiency=0, fortitude=-1000, spellcasting=casting)
    for name in ROWS.by_name:
        for each in (Numbers(level=0), extreme):
            if placeholders(FromRow(name=name), each, BOOK):
                assert fill(FromRow(name=name), each, BOOK).name == name


def test_no_name_or_alias_is_that_of_two_rows():
    kinds = (ROWS.spells, ROWS.features, ROWS.traits)
    words = [loose(w) for rows in kinds for name, row in rows.items() for w in (name, *row.aliases)]
    assert sorted(words) == sorted(set(words))


def test_a_row_brings_the_pool_that_it_spends():
    for name, row in ROWS.by_name.items():
        entry = fill(FromRow(name=name), numbers(2014), BOOK)
        spent = {ROWS.find(cost.resource) for cost in getattr(entry, "costs", ())} - {None}
        assert spent - set(row.brings) == {row.pool} - {None}, name
        assert set(row.brings) <= ROWS.by_name.keys()


@dataclass
class Printed:
    """A spell as a sample file has it. Its fields of damage and saves are often wrong."""

    name: str
    level: int
    concentration: bool
    duration: str
    casting_time: str
    text: str
    higher: str


def printed_spells(edition):
    if edition == 2014:
        spells = json.loads(sample("5e-bits-spells.json").read_text("utf-8"))
    else:
        records = json.loads(sample("open5e-2024-spells.json").read_text("utf-8"))
        spells = [record["fields"] for record in records]
    for spell in spells:
        texts = (spell["desc"], spell.get("higher_level") or "")
        joined = (" ".join(each) if isinstance(each, list) else each for each in texts)
        same = ("name", "level", "concentration", "duration", "casting_time")
        # Two slips of the 2014 file.
        mended = (
            each.lower().replace("10d 10", "10d10").replace("1dl0", "1d10") for each in joined
        )
        yield Printed(*(spell[key] for key in same), *mended)


@pytest.fixture(scope="module")
def spells(edition):
    """Each printed spell with its row, or that of its first choice, filled in at level 1."""
    pairs = []
    for printed in printed_spells(edition):
        name = ROWS.find(printed.name)
        assert name, printed.name
        if choices := ROWS.by_name[name].choices:
            name = f"{name} ({choices[0]})"
        pairs.append((printed, fill(FromRow(name=name), numbers(edition), BOOK)))
    return pairs


def dice_of(action):
    steps = list(walk(action.steps))
    modifiers = (m for step in steps if isinstance(step, ApplyStep) for m in step.modifiers)
    amounts = (
        amounts_in(action.steps)
        + [action.to_hit or "", action.reduces or ""]
        + [m.add or "" for m in modifiers]
    )
    return DICE.findall(" ".join(amounts))


def test_levels_concentration_and_casting_times_are_as_printed(spells):
    assert len(spells) > 300
    for printed, action in spells:
        assert action.spell.level == printed.level, printed.name
        assert action.concentration == printed.concentration, printed.name
        assert action.bonus_action == ("bonus" in printed.casting_time), printed.name
        assert bool(action.cost_in(REACTION)) == ("reaction" in printed.casting_time), printed.name
        # That one's round lasts through the caster's next turn.
        if printed.concentration and printed.name != "True Strike":
            count, unit = re.search(r"(\d+) (round|minute|hour|day)", printed.duration).groups()
            assert action.duration == int(count) * ROUNDS[unit], printed.name


def disagreements(printed, action):
    text, higher = printed.text, printed.higher
    damage = [step for step in walk(action.steps) if isinstance(step, DamageStep)]
    dice = dice_of(action)
    if not set(dice[1:]) <= set(DICE.findall(text)) | {f"1{each}" for each in DICE.findall(text)}:
        yield "other dice"
    if dice and dice[0].removeprefix("1") != next(iter(DICE.findall(text)), "").removeprefix("1"):
        yield "first dice"
    types = {word for step in damage for word in step.amount.split() if word in BOOK.type_words}
    if any(word not in text for word in types):
        yield "type"
    if action.save and not re.search(
        rf"{action.save.save.ability} saving throw|saving throw of {action.save.save.ability}", text
    ):
        yield "ability"
    halves = bool(re.search(r"half (as much|damage|the initial)", text))
    if action.save and damage and any(step.half for step in damage) != halves:
        yield "half"
    if action.attack and not re.search(
        "ranged spell attack" if action.attack.range == "long" else "melee spell attack", text
    ):
        yield "attack"
    later = (each.more for effect in action.effects for each in effect.triggers)
    more = DICE.findall(action.spell.more or next(filter(None, later), ""))[:1]
    if dice and printed.level and more != DICE.findall(higher)[:1]:
        yield "higher slot"


# Where the comparison is at fault, and why.
EXPECTED = {
    2014: {
        "Faithful Hound": ["attack"],  # Its bite has the bonus of a spell attack.
        "Shillelagh": ["type", "attack"],  # They are those of the club.
        "Storm of Vengeance": ["half"],  # That is in a later round.
    },
    2024: {
        "Alter Self": ["attack"],  # It is an unarmed strike.
        "Conjure Celestial": ["first dice", "type", "ability", "half"],  # The file lacks them.
        "Dissonant Whispers": ["higher slot"],  # The same.
        "Ice Knife": ["first dice"],  # The shard is a row of its own.
        "Ray of Enfeeblement": ["first dice"],  # The first die printed is a d20.
        "Shillelagh": ["type", "attack"],
        "Storm of Vengeance": ["half"],
    },
}


def test_dice_saves_and_attacks_are_as_printed(spells, edition):
    found = {printed.name: list(disagreements(printed, action)) for printed, action in spells}
    assert {name: each for name, each in found.items() if each} == EXPECTED[edition]


def with_forms_and_parts(printed, edition):
    name = ROWS.find(printed.name)
    names = (name, *ROWS.variants(name), *ROWS.by_name[name].brings)
    return [fill(FromRow(name=each), numbers(edition), BOOK) for each in names]


def test_four_in_five_of_the_spells_that_mention_a_die_roll_one(spells, edition):
    rolling = [printed for printed, _ in spells if DICE.search(printed.text)]
    left_out = [p.name for p in rolling if not any(map(dice_of, with_forms_and_parts(p, edition)))]
    print(f"{edition}: {len(rolling) - len(left_out)} of {len(rolling)} with a die roll one")  # noqa: T201
    assert len(left_out) <= len(rolling) / 5, left_out


def how_far_played(forms):
    """Of a spell's row with its forms and parts, leaving out a row that only offers choices."""
    forms = [each for each in forms if "for lack of a choice" not in each.unread]
    if not any(each.steps or each.interrupts for each in forms):
        return "cost only"
    triggers = (t for each in forms for effect in each.effects for t in effect.triggers)
    words = any(each.unread for each in forms) or any(each.words for each in triggers)
    return "in part" if words else "in full"


def test_the_figures_say_how_far_the_spells_are_played(spells, edition):
    counts = Counter(how_far_played(with_forms_and_parts(each, edition)) for each, _ in spells)
    row = [edition, len(spells), *(counts[each] for each in ("in full", "in part", "cost only"))]
    print(line := f"| {' | '.join(map(str, row))} |")  # noqa: T201
    assert line in (DOCS / "figures.md").read_text("utf-8")


NUMBERS = {"two": 2, "three": 3, "five": 5, "six": 6, "twelve": 12}
SEVERAL = re.compile(
    rf"\b({'|'.join(NUMBERS)}) (?:or fewer |other )?(?:willing )?(?:creatures|targets)"
)
ANY_NUMBER = re.compile(
    r"\b(?:each|any|every) (?:other )?(?:creature|humanoid|enemy|number)|whenever a creature"
    r"|when a (?:chosen )?creature|creatures (?:of your choice|within|in a)|each target"
)
ONE_MORE = re.compile(r"(?:one|an) additional (?:creature|humanoid|beast|bolt)")


def printed_targets(printed):
    """The most at its own level, or 0 for any number, and how many more for each level."""
    several = SEVERAL.search(printed.text)
    count = NUMBERS[several[1]] if several else 0 if ANY_NUMBER.search(printed.text) else 1
    return count, int(bool(ONE_MORE.search(printed.higher)))


# Where the comparison is at fault: the count that is right, and why.
IN_BOTH = {
    "Chain Lightning": (4, 1),  # One, and three more.
    "Heat Metal": (1, 0),  # It heats one object.
    "Sanctuary": (1, 0),  # "Any creature" is an attacker.
    "Wall of Ice": (0, 0),  # It strikes all in its way.
}
OTHER_TARGETS = {
    2014: {
        **IN_BOTH,
        "Animal Friendship": (1, 1),  # The file lacks the higher slots of these two.
        "Heroism": (1, 1),
        "Entangle": (0, 0),  # It is an area.
        "Heroes' Feast": (13, 0),  # Twelve others, and the caster.
        "Storm of Vengeance": (0, 0),  # The six are in a later round.
    },
    2024: {
        **IN_BOTH,
        "Aura of Life": (0, 0),  # It is an area.
        "Conjure Elemental": (1, 0),  # It holds one at a time.
    },
}


def test_counts_of_targets_are_as_printed(spells, edition):
    found = {
        printed.name: (action.targets, action.spell.more_targets)
        for printed, action in spells
        if action.takes_targets and action.when == "chosen" and not (action.attack or action.darts)
        if (action.targets, action.spell.more_targets) != printed_targets(printed)
    }
    assert found == OTHER_TARGETS[edition]


def test_a_zone_is_offered_at_the_printed_edge_of_a_turn(spells):
    edges = {"starts": "foe_turn_start", "start of": "foe_turn_start", "ends": "foe_turn_end"}
    for printed, action in spells:
        if action.repeats and action.takes_targets:
            found = re.search(r"(starts|ends|(?<=cloud at the )start of) its? turn", printed.text)
            assert action.offered == ((edges[found[1]],) if found else ()), printed.name


def test_the_manual_names_each_spell_that_is_in_neither_srd():
    printed = {ROWS.find(each.name) for edition in (2014, 2024) for each in printed_spells(edition)}
    parts = {each for name in printed for each in (name, *ROWS.by_name[name].brings)}
    others = {name.partition(" (")[0] for name in ROWS.spells} - {
        x.partition(" (")[0] for x in parts
    }
    manual = " ".join((DOCS / "spells.md").read_text("utf-8").split())
    listed = re.search(r"These spells are in neither: (.*?)\.", manual)[1]
    assert set(re.split(", | and ", listed)) == others
