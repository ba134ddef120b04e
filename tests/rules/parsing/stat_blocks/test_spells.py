import pytest

from rules.parsing.entries import short_form
from rules.parsing.stat_blocks import parse_action_list
from tests.rules.fight import BOOK
from tests.rules.parsing.readings import played, usage

PREPARED = (
    "The newt is a 5th-level spellcaster. Its spellcasting ability is Wisdom (spell save DC 13, +5 "
    "to hit with spell attacks). It has the following spells prepared:\n"
    "- Cantrips (at will): fire bolt, light\n- 1st level (4 slots): cure wounds, mage armor*\n"
    "- 3rd level (2 slots): fireball, newt's whim (at dusk)\n* The newt casts these before a fight."
)
INNATE = (
    "The newt's innate spellcasting ability is Charisma (spell save DC 16). It can innately cast "
    "the following spells:\nAt will: magic missile\n2/day each: fireball, hold person"
)
BITE_2024 = ("Bite", "Melee Attack Roll: +3, reach 5 ft. Hit: 2 Piercing damage.")


def read(*actions, **others):
    return parse_action_list(BOOK, actions=actions, proficiency=3, **others)


def test_prepared_spells_are_filled_in_and_share_the_slots():
    found = read(traits=[("Spellcasting", PREPARED)])
    line = "spellcasting DC 13, +5 to hit, modifier 2, slots 4 0 2"
    assert [short_form(each, BOOK) for each in found.supplies] == [line]
    spells = found.by_name
    assert spells["Fire Bolt"].amount.startswith("2d10")
    assert played(spells["Cure Wounds"]) == "heal 1d8+2"
    assert (spells["Fireball"].save.save.dc, spells["Fireball"].spell.needs_slot) == (13, True)
    assert [each.text for each in found.traits] == ["The newt casts these before a fight."]


def test_an_unknown_spell_takes_its_slot_and_is_named_as_not_played():
    whim = read(traits=[("Spellcasting", PREPARED)]).by_name["Newt's Whim"]
    assert (whim.steps, whim.spell.level, whim.unread) == ((), 3, "Its effect. At dusk.")


def test_innate_spells_need_no_slot_and_keep_their_own_dc():
    spells = read(traits=[("Spellcasting", PREPARED), ("Innate Spellcasting", INNATE)]).by_name
    innate = spells["Fireball (Innate Spellcasting)"]
    assert (innate.save.save.dc, innate.spell.needs_slot) == (16, False)
    assert usage(innate) == usage(spells["Hold Person"]) == {"long_rest": 2}
    assert (usage(spells["Magic Missile"]), spells["Magic Missile"].spell.needs_slot) == ({}, False)


def test_a_warlocks_slots_are_pact_slots():
    text = "Spellcasting ability: Charisma. 1st-3rd level (2 3rd-level slots): fireball, fly"
    (slots,) = read(traits=[("Spellcasting", text)]).supplies[0].resources
    assert (slots.slot_level, slots.limit.size, slots.limit.fills) == (3, 2, "short_rest")


@pytest.mark.parametrize(("others", "healing"), [([], "heal 1d8+4"), ([BITE_2024], "heal 2d8+4")])
def test_the_stat_blocks_wording_gives_the_edition(others, healing):
    text = "It casts one of the following spells (spell save DC 15): **At Will:** Cure Wounds"
    assert played(read(*others, ("Spellcasting", text)).by_name["Cure Wounds"]) == healing


def test_an_action_that_casts_a_spell_is_that_spell_at_its_level_with_its_own_limits():
    text = (
        "The newt casts Fireball (level 5 version), using Wisdom as the spellcasting ability "
        "(spell save DC 15). It can't take this action again until the start of its next turn."
    )
    (blaze,) = read(legendary=[("Blaze", text)]).actions
    assert (blaze.name, blaze.amount, blaze.unread) == (
        "Blaze (Fireball)",
        "10d6 fire",
        "",
    )
    assert usage(blaze) == {"own_turn": 1, "legendary actions": 1}


def test_a_choice_of_spells_shares_the_entrys_uses():
    found = read(bonus_actions=[("Aid (2/Day)", "The newt casts Bless or Sanctuary.")])
    assert [(each.name, each.bonus_action, usage(each)) for each in found.actions] == [
        ("Bless", True, {"Aid": 1}),
        ("Sanctuary", True, {"Aid": 1}),
    ]
    assert found.resources["aid"].limit.size == 2


def test_what_the_stat_block_writes_under_a_spells_name_comes_first():
    found = read(("Fireball", "DC 9 dex, 1d6 fire"), traits=[("Spellcasting", PREPARED)])
    assert [each.amount for each in found.actions if "Fireball" in each.name] == ["1d6 fire"]


@pytest.mark.parametrize(
    "text",
    ["The newt casts a cantrip.", "The newt casts a long shadow.", "It casts Fireball at dawn."],
)
def test_other_talk_of_casting_stays_words(text):
    found = read(("Cast", text))
    assert (found.actions[0].unread, found.supplies) == (text, ())


def test_a_proficiency_beyond_any_challenge_gives_no_modifier():
    found = parse_action_list(BOOK, actions=[("Spellcasting", INNATE)], proficiency=999)
    assert (found.spellcasting.dc, found.spellcasting.modifier) == (16, None)


@pytest.mark.parametrize(
    "text",
    [
        "Save DC 13. Cantrip (at will): light. 1st (4 slots): bane, bless. 3rd (1 slot): fireball",
        "Wisdom, DC 13. Cantrips - light; Level 1 (4) - bane, bless; Level 3 (1) - fireball",
        "DC 13. Cantrips (1): light 1st-level (4/day) bane bless L3 [1]: fireball",
        "Spell DC: 13. Slots: 4/0/1. Cantrips: light. 1st: bane, bless. 3rd level: fireball",
        "light, bane, bless, fireball; save DC 13; slots 4/0/1",
    ],
)
def test_a_typed_list_gives_what_a_books_does(text):
    book = (
        "Spell save DC 13. Cantrips (at will): light 1st level (4 slots): bane, bless "
        "3rd level (1 slot): fireball"
    )
    assert read(traits=[("Spells", text)]) == read(traits=[("Spells", book)])


@pytest.mark.parametrize(
    "text",
    [
        "bane (at will), shatter (2/day), fireball (once per day), save DC 13",
        "Save DC 13. At-will - bane. 2x/day: shatter. Once per day: fireball",
        "(DC 13) At will: bane 2/ day Shatter 1/day each — fireball",
    ],
)
def test_typed_uses_are_counted(text):
    spells = read(traits=[("Innate Spells", text)]).actions
    assert [(each.name, usage(each), each.save.save.dc) for each in spells] == [
        *(("Bane", {}, 13), ("Shatter", {"long_rest": 2}, 13), ("Fireball", {"long_rest": 1}, 13))
    ]


@pytest.mark.parametrize("text", ["fireball, save DC 13", "Save DC 13. 3rd level: fireball"])
def test_a_spell_with_no_slots_or_uses_says_that_it_spends_none(text):
    (fireball,) = read(traits=[("Spells", text)]).actions
    assert not fireball.spell.needs_slot
    assert "none is spent" in fireball.unread


def test_a_list_under_another_name_is_no_list_of_spells():
    assert read(traits=[("Equipment", "shield, light")]).actions == ()
