"""The short forms of rulebook sections 13 to 16, as people type them."""

import re

import pytest

from rules.model.action import Action, Spell
from rules.model.modifier import Modifier
from rules.model.resource import Cost, Limit, Resource, Spellcasting
from rules.model.steps import (
    ApplyStep,
    DamageStep,
    DrainStep,
    SaveStep,
    SavingThrow,
    SurviveStep,
    UntilTurn,
)
from rules.parsing.entries import parse_entry, short_form
from rules.parsing.short_form import parse_modifiers, parse_supply
from rules.refusal import Refusal
from tests.rules.fight import BOOK, refused
from tests.rules.parsing.readings import read
from tests.rules.parsing.short_form.random_actions import SIBLINGS, RandomActions


def adds(on, add, *only):
    return Modifier(on=on, add=add, only=only)


def grants(on, what, *only, unless=()):
    return Modifier(on=on, grants=what, only=only, unless=unless)


@pytest.mark.parametrize(
    ("text", "modifiers"),
    [
        ("+1d4 to attacks and saves", [adds("attack", "1d4"), adds("save", "1d4")]),
        ("−1d4 to Ability Checks", [adds("check", "-1d4")]),
        ("+3 to wis saves", [adds("save", "3", "wisdom")]),
        ("+1 to AC, attacks and saves", [adds(on, "1") for on in ("ac", "attack", "save")]),
        ("AC +2, DR 3, -8 max HP", [adds("ac", "2"), adds("dr", "3"), adds("max_hp", "-8")]),
        ("+2 rage to melee damage", [adds("damage", "2 rage", "close")]),
        ("+1d6 to my damage against it", [adds("damage_from_source", "1d6")]),
        ("attacked with advantage", [grants("attacked", "advantage")]),
        ("advantage on saves against magic", [grants("save", "advantage", "magic")]),
        (
            "adv on Strength checks and saving throws",
            [grants("check", "advantage", "strength"), grants("save", "advantage", "strength")],
        ),
        (
            "advantage on int, wis and cha saves vs spells",
            [
                grants("save", "advantage", x, "magic")
                for x in ("intelligence", "wisdom", "charisma")
            ],
        ),
        (
            "advantage on saves against being charmed or poison",
            [grants("save", "advantage", "charmed"), grants("save", "advantage", "poisoned")],
        ),
        (
            "advantage on attacks with an ally beside the target",
            [grants("attack", "advantage", "ally")],
        ),
        (
            "Resistance to fire, cold and acid",
            [grants("damage_taken", "resistant", each) for each in ("fire", "ice", "acid")],
        ),
        (
            "resist normal unless magical",
            [grants("damage_taken", "resistant", "normal", unless=("magical",))],
        ),
        ("evasion", [grants("save", "evasion", "dexterity")]),
    ],
)
def test_modifiers(text, modifiers):
    assert parse_modifiers(text, BOOK) == tuple(modifiers)
    assert read(text).steps == (ApplyStep(name="Strike", modifiers=tuple(modifiers)),)


@pytest.mark.parametrize("text", ["", "+2 AC, prone", "+2 speed", "advantage on AC", "2d6 fire"])
def test_a_list_of_modifiers_takes_nothing_else(text):
    with refused("as a modifier"):
        parse_modifiers(text, BOOK)


SHIELD = ApplyStep(
    name="Strike",
    to_self=True,
    modifiers=(adds("ac", "5"),),
    duration=UntilTurn(edge="start", whose="user"),
)
CON = SavingThrow(ability="constitution", dc=5)


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        (
            "when hit, reaction, self, +5 AC, until start of my next turn, level 1",
            {
                "when": "when_hit",
                "steps": (SHIELD,),
                "costs": (Cost(resource="reaction"),),
                "spell": Spell(level=1),
            },
        ),
        ("when hit, halve damage", {"when": "when_hit", "halves": True}),
        (
            "before the roll, close, -5 to hit, +10 power",
            {
                "when": "before_roll",
                "only": ("close",),
                "to_hit": "-5",
                "steps": (DamageStep(amount="10 power"),),
            },
        ),
        (
            "on a hit, 2d8 holy smite, level 1, +1d8 per 2 levels, 1/turn",
            {
                "when": "on_hit",
                "steps": (DamageStep(amount="2d8 holy smite"),),
                "spell": Spell(level=1, more="1d8", every=2),
                "limits": (Limit(fills="turn"),),
            },
        ),
        ("on a failed save, succeed", {"when": "failed_save"}),
        (
            "at 0 HP, con save against 5 + damage, stay at 1, unless radiant or critical",
            {"when": "at_zero", "steps": (SurviveStep(save=CON, unless=("holy", "critical")),)},
        ),
        (
            "3 necrotic, DC 5 con or drains max HP",
            {"steps": (DamageStep(amount="3 necrotic"), SaveStep(save=CON, fail=(DrainStep(),)))},
        ),
        (
            "always, +5 AC",
            {
                "when": "always",
                "steps": (ApplyStep(name="Strike", to_self=True, modifiers=SHIELD.modifiers),),
            },
        ),
        (
            "level 2, no slot, bonus action, concentration, 1 minute",
            {
                "spell": Spell(level=2, needs_slot=False),
                "bonus_action": True,
                "concentration": True,
                "duration": 10,
            },
        ),
    ],
)
def test_times_costs_and_spells(text, fields):
    assert read(text) == Action(name="Strike", **fields)


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        *(
            (typed, "+5 to hit, 1d8+3 slashing")
            for typed in (
                "1d20+5, 1d8+3 slashing",
                "d20 + 5 to hit, 1d8+3 slashing",
                "attack +5, damage 1d8+3 slashing",
                "Attack: 1d20+5; Damage: 1d8+3 slashing",
                "Mace +5, 1d8+3 slashing",
                "Long Sword: +5 to hit for 1d8+3 slashing",
                "Claw +5 (1d8+3 slashing)",
                "Claw 1d20+5 (1d8+3 slashing)",
                "+5 to hit, on a hit 1d8+3 slashing",
            )
        ),
        ("+5 to hit, reach 5 ft, range 20/60, 3", "+5 to hit, thrown, 3"),
        (
            "+7 to hit, long, 3 rays, 2d6 fire, 2nd level, +1 attack per level",
            "+7 to hit, long range, 3 attacks, 2d6 fire, level 2, +1 attack per level",
        ),
        ("Fire Bolt +5, long, 1d10 fire", "+5 to hit, long range, 1d10 fire"),
        ("2 Claws +4 (1d6+2)", "+4 to hit, 2 attacks, 1d6+2"),
        ("+5 to hit, 3, recharge 5", "+5 to hit, 3, recharge 5–6"),
        (
            "at 0 HP, stay at 1, unless holy, fire or a critical hit",
            "at 0 HP, stay at 1, unless holy or fire or critical",
        ),
        ("resist fire/cold/acid", "resist fire, ice and acid"),
        ("(5-6) 3 fire", "3 fire, recharge 5–6"),
        ("3 fire, 1/day, recharge 5, 2/SR", "3 fire, recharge 5–6, 2/short rest, 1/day"),
        ("3 fire (once per turn), costs 2 Ki", "3 fire, 1/turn, costs 2 Ki"),
        ("3 fire, repeats, for 10 min", "3 fire, repeats for 10 minutes"),
        ("invisible, conc. up to 1 hour", "invisible, concentration up to 1 hour"),
        ("DC 9 wis or charmed, magical", "magical, DC 9 Wisdom or charmed"),
        ("+5 to hit, 3 slashing, magical", "+5 to hit, 3 slashing magical"),
        ("+2 AC, for 1 minute, self", "self, +2 AC, for 10 rounds"),
        ("heal 1d10+5, self", "self, heals 1d10+5"),
        ("+5 to hit, 3 necrotic, self, heal 3", "+5 to hit, 3 necrotic, self, heals 3"),
        ("heal 5, 3 fire", "3 fire, heals 5"),
        ('+1d4 to saves, "Blessed"', '"blessed" (+1d4 to saves)'),
        ("DC 9 cha, -1d4 to saves, once", "DC 9 Charisma or -1d4 to saves, once"),
        ("DC 9 str or prone, -2 AC", 'DC 9 Strength or prone and "Strike" (-2 AC)'),
        (
            "unconscious for 1d4 minutes or until damaged",
            "unconscious for 1d4 minutes (until damaged)",
        ),
        (
            "DC 9 con or poisoned, paralyzed while poisoned, save ends",
            "DC 9 Constitution or poisoned (save ends) and paralyzed while poisoned",
        ),
        (
            "On a Hit: DC 14 STR or Prone, 1d8 Maneuver",
            "on a hit, 1d8 maneuver, DC 14 Strength or prone",
        ),
        ("when hit by a melee attack, half damage", "when hit, close, halve damage"),
        ("Slots 4/3/2", "slots 4 3 2"),
        ("pool of 25 per day", "pool 25/day"),
        ("pool 1, recharge 5", "pool 1, recharge 5–6"),
        ("hit dice 5d10, 3d8 + d10", "hit dice 6d10 + 3d8"),
        # What is not played is named.
        ("5 temp, for 1 hour", "5 temporary HP. Not played: The temporary HP last for 1 hour."),
        ("3 fire, for 1 minute", "3 fire. Not played: For 1 minute."),
        (
            "+5 to hit, 3, Breath DC 13 dex, 6d6 fire",
            "+5 to hit, 3. Not played: Breath DC 13 dex, 6d6 fire.",
        ),
        (
            "heal 3, level 1, +1 target per level",
            "heals 3, level 1. Not played: +1 target per level.",
        ),
        ("+7 to hit, 1d8, half on miss", "+7 to hit, 1d8. Not played: Half on miss."),
        ("3 fire, 1/week", "3 fire. Not played: 1/week."),
        ("3 attacks, 1d4+1 force", "1d4+1 force. Not played: 3 attacks."),
        ("+2 AC, +10 speed", "+2 AC. Not played: +10 speed."),
        ("+2 AC, resist fire, while raging", "+2 AC. Not played: Resist fire, while raging."),
        ("+2 AC, immune to fear", "+2 AC, immune to frightened"),
        (
            "when hit by fire, halve damage",
            "words only. Not played: when hit by fire, halve damage",
        ),
        ("on a failed save, reroll", "words only. Not played: on a failed save, reroll"),
    ],
)
def test_what_people_type(typed, printed):
    [entry] = parse_entry("Strike", typed, BOOK)
    assert (entry.name, short_form(entry, BOOK)) == ("Strike", printed)


@pytest.mark.parametrize(
    ("plain", "hurried"),
    [
        (
            "+7 to hit, 1d8+4",
            "+7 atk 1d8+4 dmg; hit: +7, damage: 1d8+4; to hit 7, 1d8+4; +7 vs AC, 1d8+4",
        ),
        ("+7 to hit, 1d8", "+7 to hit - 1d8; +7 to hit / 1d8; +7 to hit | 1d8; +7 to hit: 1d8"),
        ("+7 to hit, 2 attacks, 1d8", "2x +7 to hit, 1d8; +7 to hit x2, 1d8"),
        ("+7 to hit, thrown, 1d8", "+7 to hit, 1d8, thrown 20/60; +7 to hit, melee (20/60), 1d8"),
        ("+7 to hit, long, 1d8", "+7 to hit, 80/320, 1d8; +7 to hit, 1d8, 80/320 ft"),
        ("DC 15 dex, 8d6, half", "8d6 dex 15 half; 15 dex, 8d6, 1/2; DC15 DEX: 8d6, half on pass"),
        ("DC 15 dex, 8d6", "8d6, DC 15 dex negates; dex save 15, 8d6 on fail, no damage on save"),
        ("3 fire, recharge 5", "3 fire, 5-6; 3 fire, R5-6; 3 fire, rech 5"),
        ("3 fire + 1d6 ice", "3 fire & 1d6 ice"),
        ("heal 2d4+2", "regain 2d4+2; restore 2d4+2 hp; cure 2d4+2"),
        ("self, heal 5, bonus action, 1/short rest", "heal me 5, BA, 1/short"),
        ("5 temp", "5 thp; gain 5 temp hp"),
        ("stunned for 1 round", "stunned 1 rd"),
        ("stunned until end of my next turn", "stunned til end of my next turn"),
        ("+1 to attacks and damage", "+1 to hit and damage; +1 attacks and damage"),
        ("resist bludgeoning, piercing and slashing", "resist B/P/S"),
        (
            "8d6, level 3, +1d6 per level",
            "8d6, L3, +1d6/lvl; 8d6, 3rd, 1d6 per level; 8d6 +1d6 per upcast, 3rd level slot",
        ),
        (
            "spellcasting DC 15, +7 to hit",
            "spell save DC 15, +7 spell attack; spellcasting dc15 +7",
        ),
        ("slots 4 3 2", "slots: 4, 3, 2"),
    ],
    ids=lambda text: text[:30],
)
def test_a_hurried_form_is_read_as_the_plain_one(plain, hurried):
    for text in hurried.split("; "):
        assert parse_entry("Strike", text, BOOK) == parse_entry("Strike", plain, BOOK), text


@pytest.mark.parametrize("join", [" + ", " and ", " and +"])
def test_a_level_may_add_several_parts(join):
    action = read(f"4d6 fire + 4d6 holy, level 5, +1d6 fire{join}1d6 holy per level")
    assert (action.amount, action.spell.more) == ("4d6 fire + 4d6 holy", "1d6 fire + 1d6 holy")


@pytest.mark.parametrize("between", [", ", "; ", ". ", " or ", ", and "])
@pytest.mark.parametrize("to_hit", ["", " to hit"])
def test_two_weapons_are_two_actions(between, to_hit):
    text = f"Sword +5{to_hit}, 1d8+3{between}Short Bow +3{to_hit}, 1d6 piercing"
    assert [(each.name, short_form(each, BOOK)) for each in parse_entry("Arms", text, BOOK)] == [
        ("Sword", "+5 to hit, 1d8+3"),
        ("Short Bow", "+3 to hit, 1d6 piercing"),
    ]


def test_a_bare_range_in_a_name_is_a_recharge():
    action = read("3 fire", "Fire Breath (5–6)")
    assert (action.name, action.limits) == ("Fire Breath", (Limit(fills="recharge", recharge=5),))


def test_supplies():
    supply = parse_supply("Magic", "spellcasting DC 15, +7 to hit, modifier 4, slots 4 0 2, 2024")
    assert supply.spellcasting == Spellcasting(dc=15, to_hit=7, modifier=4, edition=2024)
    assert supply.resources == (
        Resource(name="level 1", limit=Limit(size=4, fills="long_rest"), slot_level=1),
        Resource(name="level 3", limit=Limit(size=2, fills="long_rest"), slot_level=3),
    )
    [pact] = parse_supply("Magic", "pact slots 2 of level 3").resources
    assert (pact.slot_level, pact.limit) == (3, Limit(size=2, fills="short_rest"))
    assert [each.hit_die for each in parse_supply("Hit Dice", "5d10 + 3d8").resources] == [10, 8]
    [legendary] = parse_supply("Legendary actions", "pool 2").resources
    assert legendary.limit == Limit(size=2, fills="own_turn")
    assert parse_supply("Spellcasting", "The mage is a 9th-level spellcaster.") is None
    assert parse_supply("Trap", "pool of acid, 2d6 acid") is None


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1d20+5 slashing", "A d20 is never damage"),
        ("+5 to hit, 2d20kh1+5", "A d20 is never damage"),
        ("self, resist frie", "Write it like resist fire"),
        ("self, advantge on attacks", "Write it like advantage on attacks"),
        ("when hit, reacton, halve damage", "Write it like reaction"),
        ("+5 to hit, 3, poisend", "Write it like poisoned"),
        ("3 fire, 1/shrot rest", "Write it like 1/short rest"),
        ("+1d4 to AC", "plain number"),
        ("self, +2 damage, for 1 minute", "`self` goes before"),
        ("before the roll, +10 to damage", "would last on the target"),
        ("1d20+5 / 1d8+3", "A d20 is never damage"),
        ("self, +2 to hit, for 1 minute", "A bonus that lasts is `+2 to attacks`"),
        ("when hit, reaction, +5 AC", "would go to the attacker"),
        ("halve damage", "needs `when hit`"),
        ("stay at 1, 1/day", "needs `at 0 HP`"),
        ("at 0 HP, 2d6 fire", "does not go with `at 0 HP`"),
        ("when hit, +5 to hit, 1d8", "does not go with `when hit`"),
        ("always, 2d6 fire", "does not go with `always`"),
        ("always, +2 AC, for 1 minute", "`always` takes no duration"),
        ("always, +2 AC, 1/day", "`always` takes no duration"),
        ("on a hit, when hit, 3 fire", "two times"),
        ("3 fire, +1d6 per level", "needs a spell's level"),
        ("3 fire, cantrip, +1d6 per level", "needs a spell's level, of 1 or more"),
        ("4d6 fire + 4d6 holy +1d6 per level, level 5", "Put a comma before what it gains"),
        ("4d6 fire, level 5, +1d6 fire, +1d6 holy per level", "Join what each level adds"),
        ("-5 to hit, +10 damage", "adds to another roll"),
        ("+1d4 to hit", "adds to another roll"),
        ("+1d6 fire", "adds to another roll"),
        ("+7 to hit, 3d6 necrotic, heal 5", "Say who is healed"),
        ("8d6 fire, dex save for half", "as a save"),
        ("8d6 fire, reflex 15 half", "as a save"),
        ("+7 to hit - 1d4, 1d8", "in two ways"),
        ("3 x 1d4+1 force", "in two ways"),
        ("+7 to hit, 1d8, 19-20", "Say what 19-20 is for"),
        ("3 fire, no slot", "needs a spell's level"),
        ("3 fire, level 10", "from 0 to 9"),
        ("3 fire, 1/day, 2/day", "two such limits"),
        ("3 fire, 1/day, 1/turn, 1/round, 1/rest, recharge 5", "at most 4 limits"),
        ("blinded for 400 days", "at most a year"),
        ("+1 to hit, 13 attacks", "from 1 to 12"),
        (", ".join(f"+{n} AC" for n in range(17)), "at most 16 modifiers"),
        ("pool 4", "Say when the pool fills"),
        ("pool 4/week", "Write it like `pool 4/short rest`"),
        ("slots 4 3 2 1 1 1 1 1 1 1", "from 1 to 9"),
        ("slots 2, slots 3", "level 1 twice"),
        ("spellcasting DC 15, wisdom", "Write it like `spellcasting DC 15"),
    ],
    ids=lambda text: text[:40],
)
def test_a_mistake_is_refused_with_its_cause(text, message):
    with refused(re.escape(message)):
        parse_entry("Strike", text, BOOK)


def test_letter_case_changes_nothing():
    random = RandomActions(1)
    for _ in range(150):
        text = short_form(random.action(), BOOK).partition(". Not played")[0]
        [plain], [loud] = (parse_entry("Strike", x, BOOK, SIBLINGS) for x in (text, text.upper()))
        assert short_form(loud, BOOK).lower() == short_form(plain, BOOK).lower()


@pytest.mark.slow
def test_every_number_of_a_muddled_short_form_is_played_or_named():
    """Clauses of several actions, shuffled together with words that cannot be played."""
    random, read_whole = RandomActions(2), 0
    asides = [
        "if it sleeps",
        "pushed 10 ft",
        "2d12 on a crit",
        "escape DC 41",
        "7/week",
        "for 7 rounds",
    ]
    for _ in range(400):
        forms = [short_form(random.action(), BOOK).partition(". Not played")[0] for _ in range(2)]
        clauses = [*re.split(r", (?![^()]*\))", ", ".join(forms)), *asides]
        text = ", ".join(random.sample(clauses, 4))
        try:
            entries = parse_entry("Strike", text, BOOK, SIBLINGS)
        except Refusal:
            continue
        read_whole += 1
        printed = " ".join(short_form(each, BOOK) for each in entries).lower()
        for number in re.findall(
            r"\d+d\d+|dc \d+|\d+/[a-z]+|[+-]\d+ to hit|\d+ rounds", text.lower()
        ):
            assert number in printed, text
    assert read_whole > 150


@pytest.mark.parametrize(
    "text",
    [
        "when hit, reduce damage by 1d12, reduce damage by 1d10+5",
        "on a failed save, reroll the save with +2, reroll the save with +9",
        "when a foe casts, stop the spell with +2, stop the spell with +4",
    ],
)
def test_a_second_change_of_one_kind_to_a_blow_is_refused(text):
    with pytest.raises(Refusal, match="Keep one"):
        parse_entry("Strike", text, BOOK)
