import pytest

from rules.audience import GM, PUBLIC, Audience, band

OWNER, OTHER = Audience(member=7), Audience(member=8)
EVERYONE = {PUBLIC, OTHER, OWNER, GM}


@pytest.mark.parametrize(
    ("secrecy", "see", "know"),
    [
        ({}, EVERYONE, {GM}),
        ({"revealed": True}, EVERYONE, EVERYONE),
        ({"owner": 7}, EVERYONE, EVERYONE),
        ({"hidden": True}, {GM}, {GM}),
        ({"hidden": True, "revealed": True}, {GM}, {GM}),
        ({"hidden": True, "owner": 7}, {GM, OWNER}, {GM, OWNER}),
    ],
)
def test_who_sees_a_creature_and_who_knows_its_numbers(fight, secrecy, see, know):
    dov = fight.edit("Dov", ac=10, **secrecy)["Dov"]
    assert {audience for audience in EVERYONE if audience.sees(dov)} == see
    assert {audience for audience in EVERYONE if audience.knows(dov)} == know


def test_a_gm_controls_every_creature_and_a_member_their_own(fight):
    fight.edit("Dov", owner=7)
    assert {audience for audience in EVERYONE if audience.controls(fight["Dov"])} == {GM, OWNER}
    assert {audience for audience in EVERYONE if audience.controls(fight["Aria"])} == {GM}


def test_the_visible_come_in_turn_order(fight):
    fight.add("Lurker", initiative=12, hidden=True).add("Hawk", initiative=30)
    seen = [creature.name for creature in PUBLIC.visible(fight.encounter)]
    assert seen == ["Hawk", "Aria", "Captain", "Borin", "Dov"]
    assert GM.visible(fight.encounter)[3].name == "Lurker"


@pytest.mark.parametrize(
    ("hp", "word"),
    [
        (40, "unhurt"),
        (39, "hurt"),
        (21, "hurt"),
        (20, "bloodied"),
        (11, "bloodied"),
        (10, "near death"),
    ],
)
def test_health_bands_change_at_a_half_and_a_quarter(hp, word):
    assert band(hp, 40) == word
