"""From a sheet to a stat block."""

import os
import random

import pytest

from bot.content import sheet_words
from bot.importers.characters.read import MAX_NOTES, read_character
from rules.commands.action_lists import with_text
from rules.commands.edits import updated
from rules.parsing.entries import short_form
from rules.refusal import Refusal
from tests.bot.importers.characters import party
from tests.bot.importers.characters.sheets import (
    BEYOND,
    BY_HAND,
    CASTER,
    beyond,
    by_hand,
    pdf,
    spell_page,
    weapons,
)
from tests.bot.importers.monsters.reef_warden import BOOK


def read(data, **options):
    return read_character(data, BOOK, **options)


def forms(stats):
    entries = (*stats.action_list.supplies, *stats.actions)
    return {each.name: short_form(each, BOOK) for each in entries}


def features(text):
    return {"FeaturesTraits1": text}


def test_spells_have_their_own_classs_numbers_and_their_edition():
    page = spell_page(
        ("1st LEVEL", "4 Slots OOOO | 1 Pact O"),
        {"Name": "Cure Wounds", "Page": "PHB-2024 259"},
        {"Name": "Healing Word", "Page": "PHB 250"},
        {"Name": "Burning Hands", "SaveHit": "DEX 11", "Page": "PHB 220"},
        {"Name": "Burning Hands", "SaveHit": "DEX 11", "Page": "PHB 220"},
    )
    stats = read(beyond(CASTER, page)).stats
    assert [each.amount for each in stats.actions[1:]] == ["2d8+4", "1d4+4", "3d6 fire"]
    assert stats.action("Burning Hands").save.save.dc == 11
    assert "slots 4, pact slots 1 of level 1" in forms(stats)["Spellcasting"]


def test_a_free_cast_has_uses_of_its_own_beside_the_one_that_takes_a_slot():
    rows = {"Name": "Bless", "Notes": "1/LR, V"}, {"Name": "Bless"}
    stats = read(beyond(CASTER, spell_page(("1st LEVEL", "2 Slots"), *rows))).stats
    free, usual = stats.action("Bless (free)"), stats.action("Bless")
    assert (free.spell.needs_slot, [each.size for each in free.limits]) == (False, [1])
    assert (usual.spell.needs_slot, usual.limits, usual.steps) == (True, (), free.steps)


def test_what_has_no_row_is_kept_with_its_costs_or_else_named():
    text = "* Glow • \nShine.\n | 2 / Short Rest • 1 Bonus Action\n* Size • PHB\n* Keen Nose • "
    page = spell_page(("2nd LEVEL", "2 Slots"), {"Name": "Fireballs <C>"})
    imported = read(beyond(CASTER | features(text), page))
    glow, spell = imported.stats.action("Glow"), imported.stats.action("Fireballs")
    assert (glow.kind, glow.bonus_action, glow.limits[0].fills) == ("text", True, "short_rest")
    assert (spell.kind, spell.spell.level, spell.concentration) == ("text", 2, True)
    assert imported.notes.not_played == ("Keen Nose",)


@pytest.mark.parametrize(
    ("typed", "name", "remarks"),
    [
        ("magic missile", "Magic Missile", ()),
        ("Magic Missle", "Magic Missile", ("Magic Missle was taken as Magic Missile.",)),
        ("Magic Missile evocation", "Magic Missile", ()),
        ("Minor Illusion (illusion)", "Minor Illusion", ()),
        ("Shield - reaction!", "Shield", ()),
        ("Shield Master", "Shield Master", ()),
    ],
)
def test_a_spell_is_found_as_people_write_it(typed, name, remarks):
    numbers = {
        "SpellSaveDC  2": "13",
        "SpellAtkBonus 2": "5",
        "Spells 1014": typed,
        "SlotsTotal 19": "2",
    }
    imported = read(by_hand(numbers))
    assert (imported.stats.actions[-1].name, imported.notes.remarks) == (name, remarks)


def test_blank_spellcasting_follows_from_the_class_and_a_cantrip_may_be_only_among_the_weapons():
    imported = read(by_hand({"ClassLevel": "Wizard 5"} | weapons(("fire bolt", "", "2d10+1"))))
    assert forms(imported.stats)["Fire Bolt"].startswith("+4 to hit, long range, 2d10 fire")
    assert imported.notes.remarks == (
        "Its spell slots are blank, so I took those of its level.",
        "Its spellcasting is partly blank, so I took DC 12 and +4.",
        "Fire Bolt has 2d10 fire, though the sheet has 2d10+1.",
    )


@pytest.mark.parametrize(
    "data",
    [
        by_hand(
            {"ClassLevel": "Rogue 3/Fighter 11", "ProfBonus": "5"}
            | {"Features and Traits": "sneak atack, Extra Attack\nTrip Attack: it falls"}
        ),
        beyond(
            {
                "CLASS  LEVEL": "Rogue 3 / Fighter 11",
                "ProfBonus": "+5",
                "DEXmod ": "+4",
                "DEX": "18",
            }
            | features(
                "=== ROGUE FEATURES ===\n* Sneak Attack • PHB\n=== FIGHTER FEATURES ===\n"
                "* Extra Attack • PHB\n* Maneuvers • PHB\n | Trip Attack • PHB\n | Parry • PHB"
            )
        ),
    ],
    ids=["by hand", "export"],
)
def test_a_feature_grows_with_the_level_of_its_own_class(data):
    stats = read(data).stats
    assert stats.action("Sneak Attack").amount == "2d6 sneak"
    assert [each.count for each in stats.action("Two Extra Attacks").alternatives[0]] == [3]
    assert stats.action("Trip").save.save.dc == 17
    assert forms(stats)["Superiority dice"] == "pool 5/short rest"
    assert stats.action("Parry") is None


def test_the_sheets_count_replaces_a_rows_but_adds_no_limit():
    text = (
        "=== PALADIN FEATURES ===\n* Lay on Hands • PHB\n | Pool: 35 / Long Rest • 1 Action\n"
        "* Paladin’s Smite • PHB-2024\n | 1 / Long Rest • Special\n* Rage • PHB"
    )
    stats = read(beyond({"CLASS  LEVEL": "Paladin 5"} | features(text))).stats
    assert stats.action_list.resources["healingpool"].limit.size == 35
    assert (stats.action("Divine Smite").limits, stats.action("Rage").limits[0].size) == ((), 3)


def test_rows_of_one_name_are_kept_once_unless_they_differ():
    rows = [("Dagger", "+5", damage, str(n)) for n, damage in enumerate(["1d4+2", "1d4+2", "1d4"])]
    assert [each.name for each in read(beyond(weapons(*rows))).stats.actions] == [
        *("Dagger", "Dagger 2")
    ]


def test_defenses_are_played_or_named():
    imported = read(
        beyond({"Defenses": "Resistances - Necrotic*\nImmunities - Magical Sleep, Prone"})
    )
    assert [(each.type, each.level) for each in imported.stats.defenses] == [
        ("withering", "resistant")
    ]
    assert imported.stats.condition_immunities == ("prone",)
    assert imported.notes.not_played == ("immune to Magical Sleep",)


def test_a_sheet_with_no_name_needs_one_and_a_wild_number_is_refused():
    nameless = beyond({"CharacterName": ""})
    assert read(nameless, name="Ilse").stats.name == "Ilse"
    with pytest.raises(Refusal, match="Give one as `name`"):
        read(nameless)
    with pytest.raises(Refusal, match="Armor class must be at most 1,000, not 9999"):
        read(beyond({"AC": "9999"}))


def test_an_update_keeps_what_the_player_wrote_and_whatever_that_depends_on():
    old = read(
        by_hand(weapons(("Rapier", "7", "1d8"), ("Whip", "7", "1d4"), ("Net", "7", "1")))
    ).stats
    for entry in (("Rapier", "+9 to hit, 3d8"), ("Flurry", "2 whip"), ("Slots", "slots 1")):
        old, _ = with_text(old, *entry, BOOK)
    new = read(by_hand({"SlotsTotal 19": "3", "AC": "", "HPMax": "45"}))
    stats = updated(old, new.stats, new.stated, BOOK)
    assert (stats.max_hp, stats.ac) == (45, 16)
    assert forms(stats) == {
        "Spellcasting": "slots 3",
        "Hit dice": "hit dice 5d8",
        "Rapier": "+9 to hit, 3d8 piercing, finesse weapon",
        "Whip": "+7 to hit, 1d4 slashing, finesse weapon",
        "Flurry": "2 Whip",
    }


@pytest.mark.parametrize("fields", [BEYOND, BY_HAND], ids=["export", "by hand"])
def test_any_words_in_any_boxes_are_read_or_refused(fields):
    chance, results = random.Random(0), set()
    names = [
        *(*fields, *CASTER, *spell_page(("", ""), {"Name": "", "SaveHit": "", "Notes": ""})),
        *("Defenses", "FeaturesTraits1", "Features and Traits", "SlotsTotal 19", "Spells 1014"),
    ]
    words = (
        "0|-3|7|999|9999|²|d|1d0|99d999|/|+|,|(|\0|Rage|Bless|Fighter|1 Pact|0/LR|999/LR|* |•|\n"
    )
    for _ in range(int(os.environ.get("FUZZ_TRIES", "40"))):
        noise = {
            name: chance.choice(["", " "]).join(
                chance.sample(words.split("|"), chance.randint(1, 4))
            )
            for name in chance.sample(names, 8)
        }
        try:
            results.add(type(read(pdf(fields | dict(sorted(noise.items()))))))
        except Refusal:
            results.add(Refusal)
    assert len(results) == 2


@pytest.mark.parametrize(
    "text",
    [
        "Second Wind, Action Surge.",
        "1. Second Wind\n2) Action Surge",
        "Lvl 1: Second Wind\n2nd level - Action Surge",
        "Fighter: Second Wind, Action Surge",
    ],
)
def test_a_list_of_features_reads_the_same_however_it_is_laid_out(text):
    def fighter(text):
        return read(by_hand({"ClassLevel": "Fighter 5", "Features and Traits": text}))

    assert fighter(text) == fighter("Second Wind\nAction Surge")
    assert {"Second Wind", "Action Surge"} <= forms(fighter(text).stats).keys()


def test_one_box_may_hold_several_spells():
    page = {"SpellSaveDC  2": "14", "Spells 1015": ("Shield, Magic Missile", 30, 480)}
    assert {"Shield", "Magic Missile"} <= forms(read(by_hand({}, page)).stats).keys()


@pytest.mark.parametrize(
    ("first", "second", "remark"),
    [
        ({"AttacksSpellcasting": "Longbow +7 1d8+4"}, {}, "are not read: Longbow +7 1d8+4"),
        ({}, {"SlotsTotal 19": ("OOOO", 30, 500)}, "Slots of level 1: OOOO is no number"),
        ({"Features and Traits": "At 5 I get Extra Attack"}, {}, "and not added: Extra Attack"),
        ({"Features and Traits": "Sneak Attack 2d6"}, {}, "3d6 sneak, though the sheet has 2d6"),
        ({"Features and Traits": "Weapon Mastery"}, {}, "names no weapon"),
        ({"Features and Traits": "Breath Weapon"}, {}, "Breath Weapon has no type"),
        ({"Spells 1015": "Shield"}, {}, "With no slots, nothing limits Shield"),
        ({"Spells 1015": "Fireball", "SlotsTotal 19": "2"}, {}, "no slot high enough for Fireball"),
        ({"ClassLevel": "Hexblade 5"}, {}, "I cannot tell its classes"),
        (
            {"ClassLevel": "Ranger 6", "Features and Traits": "Channel Divinity"},
            {},
            "Channel Divinity has the numbers of a cleric of level 6",
        ),
    ],
)
def test_what_a_form_says_and_is_not_taken_is_named(first, second, remark):
    assert remark in " ".join(read(by_hand(first, second)).notes.remarks)


def test_a_spell_comes_with_its_other_parts_and_not_in_their_place():
    names = ("Ice Knife", "Enlarge/Reduce", "Conjure Elemental")
    page = spell_page(("1st LEVEL", "4 Slots OOOO"), *({"Name": each} for each in names))
    assert [each.name for each in read(beyond(CASTER, page)).stats.actions][1:] == [
        *("Ice Knife", "Ice Knife (shard)", "Enlarge/Reduce", "Enlarge", "Reduce"),
        "Conjure Elemental",
    ]


def test_what_a_sheets_numbers_include_is_not_added_to_them():
    saves = {"Strength": 2, "Dexterity": 5, "Constitution": 5, "Intelligence": 7}
    saves |= {"Wisdom": 7, "Charisma": 9}
    listed = "=== PALADIN FEATURES ===\n* Defense • PHB 84\n* Aura of Protection • PHB 85"
    sheet = {f"ST {name}": f"+{bonus}" for name, bonus in saves.items()}
    sheet |= {"CLASS  LEVEL": "Paladin 6", "CHA": "16", "CHamod": "+3"}
    stats = read(beyond(sheet, features(listed))).stats
    assert stats.saves == {"wisdom": 4, "charisma": 6}
    assert [each.name for each in stats.actions][1:] == [
        "Aura of Protection",
        "Aura of Protection (allies)",
    ]


def test_arcane_recovery_counts_levels_of_slots_and_not_the_sheets_one_use():
    listed = "=== WIZARD FEATURES ===\n* Arcane Recovery • PHB 115\n| 1 / Long Rest • Special"
    assert forms(read(beyond({}, features(listed))).stats)["Arcane Recovery levels"] == "pool 3/day"


@pytest.mark.parametrize(("uses", "name"), [("", "Luck"), ("| 3 / Long Rest • Special", "Lucky")])
def test_lucky_is_a_halflings_trait_unless_it_has_uses(uses, name):
    stats = read(
        beyond({"RACE": "Halfling"}, features(f"=== FEATS ===\n* Lucky • PHB 28\n{uses}"))
    ).stats
    assert stats.actions[-1].name == name


@pytest.mark.parametrize(
    "text",
    [
        "Fast Hands: You are quick. Brave: Little scares you. Sneak Attack: More dice.",
        "Fast Hands. You are quick, and sure. Brave. Little scares you. Sneak Attack. More dice.",
        "Fast Hands: quick Brave: no fear Sneak Attack: 3d6",
        "FAST HANDS: quick. BRAVE: no fear. SNEAK ATTACK: 3d6",
        "Fast Hands -quick; brave -no fear; sneak attack -3d6",
        "Fast Hands–quick — Brave—no fear — Sneak Attack",
        "• Fast Hands • Brave • Sneak Attack",
        "Fast Hands / Brave & Sneak Attack",
        "Feats (Fast Hands, Brave, Sneak Attack)",
        "Fast Hands\nBrave-no fear\nSneak Attack once a turn",
    ],
)
def test_features_are_found_however_they_run_on(text):
    imported = read(by_hand({"Features and Traits": text}))
    assert [each.name for each in imported.stats.actions] == ["Rapier", "Brave", "Sneak Attack"]
    assert [each.title() for each in imported.notes.not_played] == ["Fast Hands"]


def test_a_feature_with_a_name_like_a_rows_is_not_taken_for_it():
    imported = read(by_hand({"Features and Traits": "Savage Attack, Cunning Strike"}))
    assert imported.notes.not_played == ("Savage Attack", "Cunning Strike")
    assert not {"Trip", "Superiority dice"} & forms(read(party.MONK_AND_ROGUE).stats).keys()


@pytest.mark.parametrize(
    ("race", "text", "breath"),
    [
        ("Bronze Dragonborn", "Breath Weapon", "lightning"),
        ("Dragonborn", "Draconic Ancestry (Green)\nBreath Weapon", "poison"),
        ("Dragonborn", "Breath Weapon: 15 ft cone of cold", "cold"),
        ("Dragonborn (Gold)", "Breath Weapon: acid, cold or fire, by your colour", "fire"),
    ],
)
def test_a_dragonborn_has_the_one_breath_of_its_colour(race, text, breath):
    stats = read(by_hand({"Race ": race, "Features and Traits": text})).stats
    assert [each.name for each in stats.actions[1:]] == [f"Breath Weapon ({breath})"]


@pytest.mark.parametrize(
    ("classes", "written", "slots", "is_remarked_on"),
    [
        ("Cleric 5", (), "slots 4 3 2", True),
        ("Cleric 5", (4, 3, 1), "slots 4 3 1", False),
        ("Paladin 5", (), "slots 4 2", True),
        ("Paladin 5 / Sorcerer 1", (), "slots 4 2", True),
        ("Rogue 7 (Arcane Trickster)", (), "slots 4 2", True),
        ("Warlock 5", (0, 0, 2), "pact slots 2 of level 3", False),
        ("Warlock 5", (2,), "pact slots 2 of level 3", True),
        ("Warlock 2 / Bard 3", (6, 2), "slots 4 2, pact slots 2 of level 1", False),
    ],
)
def test_slots_that_the_form_lacks_are_those_of_its_classes(
    classes, written, slots, is_remarked_on
):
    boxes = {f"SlotsTotal {19 + level}": str(count) for level, count in enumerate(written)}
    imported = read(by_hand({"ClassLevel": classes} | boxes))
    assert forms(imported.stats)["Spellcasting"] == slots
    assert any("slots" in each for each in imported.notes.remarks) == is_remarked_on


@pytest.mark.parametrize(
    ("sheet", "row", "is_magical", "remark"),
    [
        (beyond, ("Sun Blade", "Martial, Finesse"), True, "Sun Blade was taken as magical"),
        (beyond, ("Crossbow, Light", "Simple"), False, None),
        (beyond, ("Longsword, +1", "Martial"), True, None),
        (beyond, ("Talons", ""), False, None),
        (by_hand, ("Old Bessie",), False, "Old Bessie was taken as not magical"),
        (by_hand, ("Magic sword",), True, "Only its numbers are played"),
        (by_hand, ("2 daggers (thrown)",), False, None),
    ],
)
def test_a_weapon_with_a_name_of_its_own_is_remarked_on(sheet, row, is_magical, remark):
    imported = read(sheet(weapons((row[0], "+5", "1d8+2 Slashing", *row[1:]))))
    assert imported.stats.actions[0].amount.has_label("magical") == is_magical
    remarks = [each for each in imported.notes.remarks if "magical" in each]
    assert [remark in each for each in remarks] == [True] * bool(remark)


def test_a_count_under_a_feature_is_of_free_casts_where_it_gives_a_spell():
    stats = read(party.PALADIN).stats
    for name in ("Divine Smite", "Find Steed"):
        free, usual = stats.action(f"{name} (free)"), stats.action(name)
        assert ([each.size for each in free.limits], free.spell.needs_slot) == ([1], False)
        assert (usual.limits, usual.spell.needs_slot) == ((), True)


def test_a_warlocks_invocations_and_free_casts_are_played():
    stats = read(party.WARLOCK).stats
    assert (stats.action("Eldritch Blast").amount, stats.action("Agonizing Blast")) == (
        "1d10+4 force",
        None,
    )
    armor = stats.action("Mage Armor (free)")
    assert (armor.limits, armor.spell.needs_slot) == ((), False)
    assert stats.action("Hellish Rebuke (free)").amount == "3d10 fire"
    assert forms(stats)["Grave Dart"].startswith("+7 to hit, long range, 2d8 necrotic, cantrip")


def test_an_invocation_for_another_cantrip_is_named():
    text = "* Eldritch Invocations • PHB-2024\n   | Agonizing Blast (Fire Bolt) • PHB-2024"
    imported = read(beyond(CASTER | features(text)))
    assert imported.notes.not_played == ("Agonizing Blast (Fire Bolt)",)
    assert imported.stats.action("Eldritch Blast") is None


def test_an_option_with_no_row_spends_channel_divinity_of_which_a_paladin_has_its_own_count():
    assert (
        "bonus action, costs 1 channel divinity" in forms(read(party.PALADIN).stats)["Divine Sense"]
    )
    paladin = by_hand({"ClassLevel": "Paladin 6", "Features and Traits": "Channel Divinity"})
    assert forms(read(paladin).stats)["Channel Divinity"] == "pool 1/short rest"


def test_an_attack_that_is_a_feature_keeps_its_cost():
    assert "costs 1 ki" in forms(read(party.MONK_AND_ROGUE).stats)["Flurry of Blows"]


@pytest.mark.parametrize(
    ("sheet", "weapons"),
    [
        ({"Features and Traits": "Weapon Mastery: maul, pike"}, "Maul and Pike"),
        ({"Features and Traits": "Weapon Mastery\n- Maul\n- Pike\nBrave\nWhip"}, "Maul and Pike"),
        ({"Features and Traits": "Weapon Mastery (maul, unarmed strike)"}, "Maul"),
        ({"Features and Traits": "Weapon Mastery"}, None),
        (features("* Weapon Mastery • PHB-2024\n | Crossbow, Light (Slow) •"), "Light Crossbow"),
        (features("* Weapon Mastery • PHB-2024\nPick two, such as maul and pike"), None),
    ],
)
def test_weapon_mastery_holds_only_for_the_weapons_that_the_sheet_names(sheet, weapons):
    stats = read((beyond if "FeaturesTraits1" in sheet else by_hand)(sheet)).stats
    assert forms(stats).get("Weapon Mastery") == (weapons and f"always, mastery of {weapons}")


@pytest.mark.parametrize(
    ("feature", "amount"),
    [("Improved Divine Smite", "1d8+5 slashing"), ("Brave", "1d8+5 slashing + 1d8 radiant")],
)
def test_a_features_dice_that_are_written_into_a_weapon_count_once(feature, amount):
    row = weapons(("Longsword", "+7", "1d8+5 slashing + 1d8 radiant"))
    stats = read(by_hand(row | {"Features and Traits": feature})).stats
    assert stats.action("Longsword").amount == amount


def test_the_notes_that_are_stored_are_bounded():
    text = "".join(f"* Knack {number} • PHB\n" for number in range(MAX_NOTES + 5))
    assert read(beyond(features(text))).notes.not_played[MAX_NOTES:] == ("and 5 more",)


def test_the_words_of_sheets_name_rows_that_exist():
    words = sheet_words()
    breaths = (f"Breath Weapon ({each})" for each in words.breaths.values())
    assert {
        *words.classes,
        *words.improves,
        *words.improves.values(),
        *breaths,
    } <= BOOK.rows.by_name.keys()


def test_dice_that_are_written_into_a_weapon_count_once_or_are_named():
    rows = ("Rapier", "7", "1d8+4+3d6"), ("Shortbow +1", "8", "1d6+5+1d6 fire (80/320)")
    imported = read(by_hand({"Features and Traits": "Sneak Attack"} | weapons(*rows)))
    amounts = [each.amount for each in imported.stats.actions[:2]]
    assert amounts == ["1d8+4 piercing", "1d6+5 magical piercing + 1d6 fire"]
    assert imported.notes.remarks == (
        "Rapier: its 3d6 was taken as that of Sneak Attack.",
        "Shortbow +1 has +1d6 fire on every hit.",
    )


def test_a_cantrip_with_a_note_among_the_weapons_is_the_cantrip():
    row = weapons(("Firebolt (120 ft)", "+7", "2d10 fire"))
    [bolt] = read(by_hand({"ClassLevel": "Wizard 5"} | row)).stats.actions
    assert (bolt.name, bolt.attack.range, bolt.spell.level) == ("Fire Bolt", "long", 0)


def test_a_feature_has_the_level_of_its_own_class_even_if_that_is_shortened():
    text = "Cutting Words\nKi-empowered strikes"
    imported = read(by_hand({"ClassLevel": "Pal 6 / Bard 3", "Features and Traits": text}))
    assert "Roll a d6" in imported.stats.action("Cutting Words").unread
    assert forms(imported.stats)["Hit dice"] == "hit dice 6d10 + 3d8"
    assert imported.notes.not_played == ("Ki-empowered strikes",)


def test_a_spell_from_an_items_charges_is_remarked_on():
    page = spell_page(("1st LEVEL", "2 Slots"), {"Name": "Bless", "Notes": "1 Charge, V"})
    assert "charges are not counted" in " ".join(read(beyond(CASTER, page)).notes.remarks)
