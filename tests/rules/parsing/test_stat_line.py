from dataclasses import replace
from random import Random
from typing import get_args

import pytest

from rules.abilities import ABILITIES, SKILLS
from rules.amounts.parts import QUALITIES
from rules.classes import CLASSES
from rules.commands.rows import AddRows
from rules.model.stats import SIZES, Defense, Grip, Level, Reduction, Weapon
from rules.parsing.entries import short_form
from rules.parsing.stat_line.reader import read_stat_line
from rules.parsing.stat_line.table import BLANK, BY_FIELD, stat_line
from rules.parsing.stats import apply_stat_changes
from tests.rules.fight import BOOK, refused


def read(text, stats=BLANK, **options):
    return apply_stat_changes(stats, {"stats": text, **options}, BOOK)


def edited(stats, text):
    return read(text, stats, shown=stat_line(stats))


def supplies(stats):
    return [short_form(each, BOOK) for each in stats.action_list.supplies]


def random_stats(random):
    def some(items, most=3):
        return random.sample(list(items), random.randint(0, most))

    def bonus():
        return random.choice([0, 1, -1, 4, 12, -1000, 1000])

    types = [*BOOK.type_words.values(), "all"]
    values = {
        "ac": random.choice([0, 15, 1000]),
        "own_initiative": bonus(),
        "own_fortitude": bonus(),
        "level": random.choice([0, 7, 25]),
        "character_class": random.choice(list(CLASSES)),
        "size": random.choice(SIZES),
        "at_zero": random.choice(["down", "dying", "dead"]),
        "defenses": tuple(
            Defense(
                type=each,
                level=random.choice(get_args(Level)),
                unless=tuple(q for q in QUALITIES if random.random() < 0.2),
            )
            for each in some(dict.fromkeys(types), 8)
        ),
        "reductions": tuple(
            Reduction(source=each, amount=random.choice([1, 1_000_000]))
            for each in some(["armor", "Thick Hide", "ring 2", "AC 5", "żółw"])
        ),
        "condition_immunities": tuple(some(BOOK.conditions)),
        "breathes_water": True,
        "abilities": {each: bonus() for each in some(ABILITIES, 6)},
        "saves": {each: bonus() for each in some(ABILITIES)},
        "skills": {each: bonus() for each in some(SKILLS, 6)},
        "health_per_level": random.randint(0, 12),
        "proficiency": random.randint(0, 12),
        "shield": True,
        "weapon": random.choice(get_args(Weapon)),
        "grip": random.choice(get_args(Grip)),
    }
    assert {*values, "max_hp"} == BY_FIELD.keys()
    kept = {name: value for name, value in values.items() if random.random() < 0.5}
    return replace(BLANK, max_hp=random.choice([1, 84, 2024, 1_000_000]), **kept)


def numbers(stats):
    return {name: getattr(stats, name) for name in BY_FIELD} | {
        "defenses": set(stats.defenses),
        "reductions": set(stats.reductions),
    }


@pytest.mark.parametrize("seed", range(3))
def test_a_line_reads_back_to_itself_and_an_edit_gives_what_it_says(seed):
    random = Random(seed)
    for _ in range(60):
        stats, other = random_stats(random), random_stats(random)
        line = stat_line(stats)
        assert (numbers(read(line)), stat_line(read(line))) == (numbers(stats), line)
        assert numbers(edited(other, line)) == numbers(stats), (stat_line(other), line)


def test_the_line_has_every_field_that_is_a_number_of_the_sheet():
    others = {"name", "notes", "standing", "action_list"}
    assert vars(BLANK).keys() - others == BY_FIELD.keys()


@pytest.mark.parametrize(
    "text",
    [
        *("22, AC 13", "22 13", "22/13", "22,13", "HP: 22 AC: 13", "22hp, 13 ac.", "AC 13, HP 22"),
        *("13 AC 22 HP", "22 AC 13", "22 HP - AC 13", "22 HP and AC 13", "hp=22\nac=13"),
        *(
            "22 (4d8 + 4), ac13",
            "**Hit Points** 22; **Armour Class** 13 (hide)",
            "22\xa0HP · AC 13",
        ),
    ],
)
def test_hp_and_ac_are_read_however_they_are_typed(text):
    assert stat_line(read(text)) == "22 HP, AC 13"


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("STR18 dex +1 Con: 9 int −2", "Str +4, Dex +1, Con -1, Int -2"),
        ("18 str, +3 dex, +5 perception", "Str +4, Dex +3, Perception +5"),
        ("8/14/14/18/12/10", "Str -1, Dex +2, Con +2, Int +4, Wis +1, Cha +0"),
        ("saves: dex +4, wis +3, str 18", "Str +4, Dex save +4, Wis save +3"),
        (
            "wis save 4, fort +2, sleight of hand +7",
            "Fortitude +2, Wis save +4, Sleight of Hand +7",
        ),
        ("lvl7 Fighter", "level 7, fighter"),
        ("lightfoot halfling rogue (thief) 3", "level 3, rogue, small"),
        ("rogue 5 AC 14", "AC 14, level 5, rogue"),
        ("7th-level paladin 18 AC", "AC 18, level 7, paladin"),
        ("resist fire cold large", "large, resistant to fire and ice"),
        ("fire resistance, small", "small, resistant to fire"),
        ("immune poison, poisoned, shield", "immune to toxic, cannot be poisoned, shield"),
        ("DR 1 (Thick Hide), 2 DR", "DR 1 (Thick Hide), DR 2"),
        ("AC 15 (chain shirt, shield)", "AC 15, shield"),
        ("minion, two-handed, heavy weapon", "dead at 0 HP, heavy weapon, two handed"),
        ("6 HP per level, prof +3", "6 health per level, proficiency 3"),
    ],
)
def test_a_line_is_read_as_people_type_it(text, line):
    assert stat_line(read(text)) == f"1 HP, {line}"


TROLL = (
    "84 HP, AC 15, large, resistant to ice, resistant to piercing and slashing unless magical, "
    "cannot be poisoned, Str +4, Dex +1, Con +5, Int -2, Wis -1, Cha -2, Dex save +4, "
    "Perception +2, proficiency 3"
)
OF_2014 = """Bog Troll
Large giant, chaotic evil
Armor Class 15 (natural armor)
Hit Points 84 (8d10 + 40)
Speed 30 ft., fly 20 ft. (hover)
STR DEX CON INT WIS CHA
18 (+4) 13 (+1) 20 (+5) 7 (−2) 9 (−1) 7 (−2)
Saving Throws Dex +4
Skills Perception +2
Damage Resistances cold; piercing and slashing
from nonmagical attacks
Condition Immunities exhaustion, poisoned
Senses darkvision 60 ft., passive Perception 12
Languages Giant, telepathy 30 ft.
Challenge 5 (1,800 XP)"""
OF_2024 = """Bog Troll
Large Giant, Chaotic Evil
AC 15
HP 84 (8d10 + 40)
MOD SAVE MOD SAVE MOD SAVE
Str 18 +4 +4 Dex 13 +1 +4 Con 20 +5 +5
Int 7 −2 −2 Wis 9 −1 −1 Cha 7 −2 −2
Skills Perception +2
Resistances Cold; Piercing, Slashing unless magical
Immunities Poisoned
Gear Shield, Javelins (3)
CR 5 (XP 1,800; PB +3)"""
IN_MARKDOWN = "\n".join(f"> - **{line}**" for line in OF_2024.splitlines()[2:])


@pytest.mark.parametrize(
    "text", [OF_2014, OF_2014.replace("\n", " "), OF_2024, f"> *Large giant*\n> ___\n{IN_MARKDOWN}"]
)
def test_the_head_of_a_stat_block_can_be_pasted(text):
    assert stat_line(read(text)) == TROLL


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("20 HP, strenght 18, percepton +3", "strenght 18, percepton .3. Did you mean strength"),
        ("22 13 4", "cannot read 4"),
        ("1,200", "cannot read"),
        ("STR DEX CON INT WIS CHA 181412", "score must be from 1 to 50"),
        ("level 7 bold wizard", "cannot read bold"),
        ("resist fire, spoons", "cannot read spoons"),
        ("resist, AC 5", "Say what resist is"),
        ("athletics, AC 5", "Say what athletics is"),
        ("dex - 1", "cannot read dex - 1"),
        ("DR 5/magic", "cannot read DR 5/magic"),
        ("languages common, strenght 18", "strenght 18"),
        ("Bite +5 to hit, 1d8", "among its actions"),
        ("31/43 HP", "only the maximum"),
        ("str 18, str +3", "two numbers for Strength"),
        ("str 18 (+3)", "do not agree"),
        ("str 0", r"Write \+0"),
        ("perception 15", "with its sign"),
        ("AC +2", "with no sign"),
        ("0 HP", "HP must be from 1"),
        ("stealth +1001", "Stealth must be from"),
        ("fighter 5/rogue 2", "one class"),
        ("initiative 3", r"write `init \+3`"),
        ("2d8 HP", "Give HP as a number"),
        ("x" * 2001, "at most 2,000"),
    ],
    ids=lambda value: value[:20],
)
def test_a_slip_is_refused_by_name(text, why):
    with refused(why):
        read(text)


def test_a_place_in_the_order_and_dice_for_hp_are_kept_apart():
    stated = read_stat_line("4d8 + 4, initiative 25, init +2", BOOK)
    assert (stated.hp_dice, stated.initiative) == ("4d8 + 4", 25)
    assert stated.values == {"own_initiative": 2}


def test_a_line_changes_only_what_it_names():
    stats = read("30 HP, AC 12, resist fire, immune cold, str 18, shield, DR 2")
    changed = read("dex 14, no shield, no AC, resist none, acid, DR 0", stats)
    assert stat_line(changed) == "30 HP, immune to ice, resistant to acid, Str +4, Dex +2"


def test_an_option_and_a_line_must_agree():
    assert read("AC 12, dex 14", ac=12, shield=True) == read("AC 12, dex 14, shield")
    with refused("both AC 12 and AC 13"):
        read("AC 12", ac=13)


def test_an_edit_leaves_a_defense_that_has_a_duration(fight):
    fight.defense("Dov", "ice", "resistant", rounds=3).edit("Dov", resist="fire")
    stats = edited(fight["Dov"].stats, "20 HP")
    assert [each.type for each in stats.defenses] == ["ice"]


PALADIN_OF_2024 = "spellcasting DC 13, +5 to hit, modifier 3, slots 2, 2024"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("wizard 7, int 18", "spellcasting DC 15, +7 to hit, modifier 4, slots 4 3 3 1"),
        ("paladin 7, cha 16", "spellcasting DC 14, +6 to hit, modifier 3, slots 4 3"),
        ("paladin 1, cha 16", "spellcasting DC 13, +5 to hit, modifier 3"),
        ("paladin 1, cha 16, 2024", PALADIN_OF_2024),
        ("paladin 1, 16 10 14 8 12 16, 2024", PALADIN_OF_2024),
        ("warlock 11", "pact slots 3 of level 5"),
        ("druid 20", "slots 4 3 3 3 3 2 2 1 1"),
        ("level 5, spell DC 15, slots 4 2", "spellcasting DC 15, +7 to hit, modifier 4, slots 4 2"),
        ("hit dice 5d10 + 2d8", "hit dice 5d10 + 2d8"),
    ],
)
def test_a_class_or_the_line_itself_gives_supplies(text, expected):
    assert supplies(read(text))[-1] == expected


def test_a_class_gives_two_saves():
    cleric = read("cleric 5, wis 16, cha 8, con 14")
    assert [cleric.save_bonus(each) for each in ("wisdom", "charisma", "constitution")] == [6, 2, 2]
    assert cleric.check_bonus("wisdom") == 3


def test_what_a_class_gave_follows_its_numbers_unless_it_was_set():
    wizard = read("wizard 4, int 16")
    assert supplies(read("level 5, int 18", wizard)) == supplies(read("wizard 5, int 18"))
    assert supplies(read("level 5", read("spell DC 17, slots 9", wizard))) == [
        "hit dice 5d6",
        "spellcasting DC 17, +5 to hit, modifier 3, slots 9",
    ]


def test_a_spell_follows_the_ability_that_it_is_cast_with(fight):
    fight.edit("Dov", stats="wizard 5, int 16").do(AddRows(fight.ids("Dov"), "Fireball"))
    fight.edit("Dov", stats="int 20")
    assert fight["Dov"].stats.action("Fireball").save.save.dc == 16


@pytest.mark.parametrize(
    ("text", "same"),
    [
        ("HP: 45/45", "45 HP"),
        ("AC 15, 45/45 HP", "45 HP, AC 15"),
        ("HP 14 of 14 AC 12", "14 HP, AC 12"),
        ("HP 45/16 AC", "45 HP, AC 16"),
        ("45/16", "45 HP, AC 16"),
        ("30 hp 16 12 14 8 10 13", "30 HP, 16 12 14 8 10 13"),
        ("22 AC 13 16 12 14 8 10 13", "22 HP, AC 13, 16 12 14 8 10 13"),
        ("30 hp, PP 13, fly 60, +5 spell attack", "30 HP, spell attack +5"),
        ("str 3, dex 15", "str -4, dex +2"),
    ],
)
def test_a_line_may_be_copied_from_a_sheet(text, same):
    assert read(text) == read(same)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("45/45", "Say what 45/45 is"),
        ("31/43", "Say what 31/43 is"),
        ("str 3 dex 1 con 2", "scores or modifiers"),
        ("rogue 5, dex 4", "scores or modifiers"),
    ],
)
def test_numbers_that_may_mean_something_else_are_refused(text, why):
    with refused(why):
        read(text)
