"""Spells and features by name (rulebook section 16)."""

from dataclasses import replace

import pytest

from rules.commands.action_lists import RemoveAction
from rules.commands.rows import AddRows, command_to_add
from rules.events import ActionListChanged, RowsUnknown
from rules.model.resource import FromRow, Limit
from rules.model.stats import StatBlock
from rules.parsing.rows import filled_again, with_rows
from tests.rules.fight import BOOK, refused

CASTING = "spellcasting DC 15, +7 to hit, modifier 4, slots 4 3 2"


def learn(fight, names, who="Aria"):
    return fight.do(AddRows(fight.ids(who), names))


def action(fight, name):
    return fight["Aria"].stats.action(name)


def pools(stats):
    return {each.name: each.limit.size for each in stats.action_list.resources.values()}


@pytest.fixture
def caster(fight):
    return fight.teach("Aria", "Spellcasting", CASTING)


def test_a_list_takes_any_case_aliases_and_slight_misspellings(caster):
    learn(caster, "FIREBALL, tasha’s hideous laughter,, magic missle")
    assert [(each.name, each.assumed) for each in caster.told(ActionListChanged)] == [
        ("Fireball", ""),
        ("Hideous Laughter", ""),
        ("Magic Missile", "Taken for magic missle."),
    ]


@pytest.mark.parametrize("typed", ["Mass Hold Person", "Heat", "Cause Wounds", "Wall of Water"])
def test_another_name_is_not_taken_for_one_like_it(caster, typed):
    with refused(f"no spell, feature or weapon called {typed}. Did you mean"):
        learn(caster, typed)
    assert learn(caster, f"Bless, {typed}").the(RowsUnknown).names == (typed,)


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("Fireball", "Fireball needs a save DC, which .* lacks. First .*`spell DC 15"),
        ("Extra Attack", "Extra Attack needs a weapon"),
        ("Chromatic Orb", r"several forms. Add any of: Chromatic Orb \(acid\), "),
        (" , ", "number of names must be from 1"),
    ],
)
def test_a_row_that_cannot_be_filled_in_says_what_it_needs(fight, name, said):
    with refused(said):
        learn(fight, name)


def test_what_the_user_wrote_comes_first(caster):
    caster.teach("Aria", "Fire bolt", "+1 to hit, 3 fire").teach("Aria", "Smite", "on a hit, 4")
    with refused("already"):
        learn(caster, "Fire Bolt, Smite")
    learn(caster, "Fire Bolt, Smite, Bless").edit("Aria", level=11)
    assert [(each.name, each.amount) for each in caster["Aria"].stats.actions] == [
        ("Fire bolt", "3 fire"),
        ("Smite", "4"),
        ("Bless", None),
    ]


@pytest.mark.parametrize(("level", "dice"), [(4, 1), (5, 2), (10, 2), (11, 3), (17, 4), (30, 4)])
def test_a_cantrip_grows_with_the_level(caster, level, dice):
    learn(caster, "Fire Bolt").edit("Aria", level=level)
    assert action(caster, "Fire Bolt").amount == f"{dice}d10 fire"


def test_a_level_gained_grows_features_and_pools_and_gives_back_no_use(fight):
    learn(fight.edit("Aria", level=2), "Rage, Sneak Attack, Lay on Hands").use("Rage", by="Aria")
    fight.level_up("Aria", 5)
    assert pools(fight["Aria"].stats) == {"Rage": 3, "Sneak Attack": 1, "Healing pool": 15}
    assert fight["Aria"].spent == {"rage": 1}
    assert action(fight, "Sneak Attack").amount == "2d6 sneak"


def test_spells_follow_the_spellcasting_line(caster):
    learn(caster, "Fireball, Cure Wounds")
    assert action(caster, "Cure Wounds").amount == "1d8+4"
    caster.do(RemoveAction(caster.ids("Aria"), "Spellcasting"))
    assert action(caster, "Fireball").steps == ()
    assert action(caster, "Fireball").unread == "Its effect, for lack of a save DC."
    caster.teach("Aria", "Spellcasting", "spellcasting DC 17, modifier 5, 2024")
    assert action(caster, "Fireball").save.save.dc == 17
    assert action(caster, "Cure Wounds").amount == "2d8+5"


def test_extra_attack_and_a_maneuvers_dc_follow_the_weapons(caster):
    def alternatives():
        return [(way.action, way.count) for [way] in action(caster, "Extra Attack").alternatives]

    learn(caster.teach("Aria", "Axe", "+5 to hit, 1d8+3"), "Extra Attack, Trip, Fire Bolt")
    assert "8 + a weapon's bonus" in caster.told(ActionListChanged)[1].assumed
    caster.teach("Aria", "Bow or 2 darts", "+9 to hit, long, 1d8")
    assert alternatives() == [("Axe", 2), ("Bow or 2 darts", 2)]
    assert action(caster, "Trip").save.save.dc == 13
    caster.do(RemoveAction(caster.ids("Aria"), "Axe"))
    assert alternatives() == [("Bow or 2 darts", 2)]


def test_a_maneuvers_dc_passes_over_a_magic_weapon_and_can_be_given(fight):
    fight.teach("Aria", "Axe", "+5 to hit, 1d8+3").teach("Aria", "Sword +2", "+7 to hit, 1d8+5")
    learn(fight.teach("Aria", "Flail", "+6 to hit, 1d8+4 bludgeoning magical"), "Trip")
    assert action(fight, "Trip").save.save.dc == 13
    fight.do(command_to_add(fight.ids("Aria"), "trip, stunning strike", "dc 16"))
    fight.edit("Aria", level=10)
    assert [action(fight, x).save.save.dc for x in ("Trip", "Stunning Strike")] == [16, 16]
    with refused("Rage has no DC"):
        fight.do(command_to_add(fight.ids("Aria"), "Rage", "DC 16"))


@pytest.mark.parametrize(("level", "said"), [(1, [True, False]), (2, [False, False])])
def test_a_row_that_grows_says_when_it_is_for_level_1(fight, level, said):
    learn(fight.edit("Aria", level=level, ac=3), "Sneak Attack, Dodge")
    assert ["for level 1" in each.assumed for each in fight.told(ActionListChanged)] == said


def test_a_row_names_the_proficiency_bonus_that_it_took(fight):
    learn(fight.edit("Aria", level=9), "Breath Weapon (fire)")
    assert fight.the(ActionListChanged).assumed == "That is with a proficiency bonus of 4."


@pytest.mark.parametrize(("level", "dice"), [(3, 4), (4, 5), (5, 5)])
def test_a_2014_smite_stops_growing_at_level_4(fight, level, dice):
    learn(fight.teach("Aria", "Axe", "+5 to hit, 1").edit("Captain", ac=10), "Divine Smite")
    fight.rolls(*[2] * dice).use(
        "Axe", "Captain", by="Aria", roll=15, add_ons=("Divine Smite",), level=level
    )
    assert fight["Captain"].hp == 40 - 1 - 2 * dice


def test_a_sheets_own_numbers_outlast_a_new_level():
    uses = (Limit(size=7, fills="long_rest"),)
    rows = [
        FromRow(name="Sacred Flame", dc=12),
        FromRow(name="Sneak Attack", level=3),
        FromRow(name="Second Wind", limits=uses),
        FromRow(name="Lay on Hands", limits=uses),
    ]
    before = with_rows(StatBlock(name="Aria", max_hp=9, level=10), rows, BOOK, imported=True)
    stats = filled_again(before, replace(before, level=11), BOOK)
    amounts = [each.amount for each in stats.actions]
    assert amounts == ["3d8 radiant", "2d6 sneak", "1d10+11", "1", None]
    assert stats.action("Sacred Flame").save.save.dc == 12
    assert pools(stats) == {"Sneak Attack": 1, "Second Wind": 7, "Healing pool": 7}
    assert all(each.imported for each in stats.actions)


def test_a_spell_that_is_not_played_takes_its_slot_and_concentration(caster):
    learn(caster, "Fly").use("Fly", by="Aria")
    assert (caster["Aria"].spent, caster["Aria"].concentrating) == ({"level3": 1}, "Fly")


def test_a_spell_that_lasts_is_paid_for_once(caster):
    learn(caster, "Spiritual Weapon").rolls(3, 2, 1, 1)
    caster.teach("Aria", "Spellcasting", "spellcasting +7 to hit, modifier 4, slots 0 0 0 1")
    caster.edit("Captain", ac=10)
    for _ in range(2):
        caster.use("Spiritual Weapon", "Captain", by="Aria", roll=10)
    assert (caster["Captain"].hp, caster["Aria"].spent) == (40 - 9 - 6, {"level4": 1})


@pytest.mark.parametrize(("name", "dice"), [("Brace", 4), ("Quick Toss", 4), ("Riposte", 3)])
def test_a_forlorn_critical_doubles_brace_and_quick_toss(forlorn, name, dice):
    learn(forlorn.teach("Aria", "Axe", "+5 to hit, 1d8+3").edit("Captain", ac=10), name)
    forlorn.rolls(*[1] * dice).use("Axe", "Captain", by="Aria", roll=20, add_ons=(name,))
    assert (forlorn["Captain"].hp, forlorn["Aria"].spent) == (40 - dice, {"superioritydice": 1})
