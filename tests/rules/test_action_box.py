import pytest

from rules.commands.action_box import read_box, with_box
from rules.commands.action_lists import with_text
from rules.parsing.entries import short_form
from rules.parsing.stat_line.table import BLANK
from rules.parsing.stats import apply_stat_changes
from tests.rules.fight import BOOK, refused

HERO = apply_stat_changes(BLANK, {"stats": "wizard 7, 16 16 14 18 12 10"}, BOOK)
PASTED = (
    "Bite. Melee Weapon Attack: +7 to hit, reach 5 ft., one\ntarget and nothing else\n"
    "Hit: 7 (1d6 + 4) piercing damage.\nClaw. Melee Weapon Attack: +7 to hit. Hit: 3 damage."
)


def kinds(text):
    return {each.name: each.kind for each in with_box(HERO, text, BOOK).actions}


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("2 daggers and shortbow", ["Dagger", "Shortbow"]),
        ("- Rapier\n* Extra Attack x2", ["Rapier", "Extra Attack"]),
        ("cantrips: firebolt\n3rd: fireball; and haste.", ["Fire Bolt", "Fireball", "Haste"]),
        ("Kick: +2, 1d4\nShove +3, 1d6\nmace", ["Kick", "Shove", "Mace"]),
        ("1. Bite +4 1d6\n2) mace", ["Bite", "Mace"]),
        ("mace, Healing Word 1d4+4, bless", ["Healing Word", "Mace", "Bless"]),
        ("Bite\n+4 to hit,\n1d6 piercing", ["Bite"]),
        ("Bite +4, 1d6\nFlurry: 2 bite", ["Bite", "Flurry"]),
        (f"{PASTED}\nmace", ["Bite", "Claw", "Mace"]),
    ],
)
def test_names_and_written_actions_are_told_apart(text, names):
    assert list(kinds(text)) == names
    assert not read_box(text, BOOK).unknown


@pytest.mark.parametrize(
    "text", ["second wind: 1d10+7", "Second Wind (1d10+7)", "second wind 1d10"]
)
def test_a_feature_with_only_its_amount_is_the_feature_and_no_damage(text):
    assert kinds(text) == {"Second Wind": "heal"}
    assert read_box(text, BOOK).renumbered


@pytest.mark.parametrize("feature", ["Sneak attack 3d6", "sneak attack (3d6)", "Rage (3/day)"])
def test_such_a_feature_leaves_a_list_of_names_a_list(feature):
    box = read_box(f"dagger, {feature}, rapier", BOOK)
    assert (len(box.meant), len(box.renumbered), box.written) == (3, 1, [])


@pytest.mark.parametrize("text", ["Sneak Attack: 3d6, on a hit, 1/turn", "Rage: 3/day"])
def test_a_feature_that_is_written_out_stays_as_written(text):
    assert read_box(text, BOOK).written == [text]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Healing Word 1d4+4", "heal"),
        ("Cure wounds: 1d8 + 4, level 1", "heal"),
        ("Healing potion (2d4+2)", "heal"),
        ("Cure Wounds: 1d8+4, heal", "heal"),
        ("Potion 2d4+2", "heal"),
        ("Healing Hands: 5, 1/day", "heal"),
        ("Cure Wounds: 1d8 necrotic", "damage"),
        ("Fireball 8d6", "damage"),
    ],
)
def test_a_bare_amount_under_the_name_of_a_cure_is_healing(text, kind):
    assert list(kinds(text).values()) == [kind]


def test_an_attack_may_have_its_bare_bonus_in_brackets():
    [sword] = with_box(HERO, "Longsword (+7, 1d8+4 slashing)", BOOK).actions
    assert (sword.name, sword.attack.bonus, sword.unread) == ("Longsword", 7, "")


def test_a_spell_with_forms_comes_in_all_of_them():
    assert len(kinds("chromatic orb")) == len(BOOK.rows.variants("Chromatic Orb")) > 1


def test_an_unknown_name_is_left_out_and_joins_no_other_action():
    text = "Kick +2, 1d4\ngrim stare\nbless, toll the bell"
    assert read_box(text, BOOK).unknown == ["grim stare", "toll the bell"]
    assert [each.unread for each in with_box(HERO, text, BOOK).actions[:1]] == [""]
    with refused("no spell, feature or weapon called grim stare"):
        kinds("grim stare")


def forms(text):
    return {each.name: short_form(each, BOOK) for each in with_box(HERO, text, BOOK).actions}


@pytest.mark.parametrize(
    ("text", "form"),
    [
        ("False Life: 1d4+4", "self, 1d4+4 temporary HP"),
        ("Healing Word 1d4+4 2/day", "heals 1d4+4, 2/day"),
        ("Drink potion: 2d4+2", "heals 2d4+2"),
        ("Fire Bolt +7 2d10 fire", "+7 to hit, long range, 2d10 fire"),
        ("Bites +2, 2d6 (1d6 if hurt)", "+2 to hit, 2d6. Not played: Or 1d6 if hurt."),
        ("Longsword +1: +7, 1d8+4", "+7 to hit, 1d8+4 slashing magical, plain weapon"),
        (
            "Longsword +1 +7 1d8+4 + 1d6 fire",
            "+7 to hit, 1d8+4 slashing magical + 1d6 fire, plain weapon",
        ),
    ],
)
def test_a_name_says_what_its_numbers_leave_out(text, form):
    assert list(forms(text).values()) == [form]


@pytest.mark.parametrize(("name", "amount"), [("Bless", "1d4"), ("Sleep", "5d8"), ("Aid", "5")])
def test_the_number_of_a_spell_that_deals_no_damage_is_no_damage(name, amount):
    assert forms(f"{name}: {amount}") == forms(name)
    assert read_box(f"{name}: {amount}", BOOK).renumbered == [name]
    with refused(f"{name} deals no damage"):
        with_text(HERO, name, amount, BOOK)
    assert kinds(f"{name}: {amount} fire") == {name: "damage"}


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("+5 to hit, 1d8+3, 60", "60"),
        ("+5 to hit, 30, 1d8+3", "30"),
        ("+5 to hit, 1d8+3, 1d10+3", "1d10.3"),
        ("DC 13 wis, stunned 1", "1"),
    ],
)
def test_a_number_that_may_be_a_range_or_a_duration_is_not_added_to_the_damage(text, number):
    with refused(f"Say what {number} is for"):
        kinds(f"Zap: {text}")


@pytest.mark.parametrize("more", ["Constructs automatically succeed.", "Allies are spared."])
def test_a_sentence_on_who_escapes_is_no_scenery(more):
    save = "Each creature must succeed on a DC 15 Wisdom saving throw or take 3 psychic damage."
    assert with_text(HERO, "Purge", f"{save} {more}", BOOK)[1][0].unread == more
