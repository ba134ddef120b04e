"""Concentration, while its caster and its target go their own ways."""

import pytest

from tests.bot.cogs.test_between_fights import end


@pytest.fixture
async def table(table):
    """Aria knows a spell of a minute, and one of an hour."""
    for name, text in {
        "Bless": "+1 to saves, concentration up to 1 minute",
        "Veil": "invisible, concentration up to 1 hour, 3/day",
    }.items():
        await table.ana(f'/action add target=Aria name={name} text="{text}"')
    return table


async def status(table, name):
    return (await table.gm(f"/status target={name}")).text


async def fight_alone(table, member, name):
    await end(table.gm)
    await table.gm("/encounter start")
    await member(f"/join name={name}")


async def test_leaving_and_coming_back_does_not_keep_a_spell_that_has_ended(table):
    await table.gm("/next")
    await table.ana('/use action=Bless target="Aria, Borin"')
    await table.ana("/character withdraw name=Aria")
    await table.ana("/join name=Aria")
    assert "• Bless" not in await status(table, "Aria")


@pytest.mark.parametrize("ends", [True, False])
async def test_a_target_that_comes_back_has_the_spell_only_if_it_still_holds(table, ends):
    await table.gm("/next")
    await table.ana('/use action=Bless target="Aria, Borin"')
    await table.ben("/character withdraw name=Borin")
    if ends:
        await table.ana("/use action=Bless target=Aria")
    await table.ben("/join name=Borin")
    assert ("Bless" in await status(table, "Borin")) != ends


async def test_what_was_spent_while_it_was_away_stays_spent(table):
    await table.gm("/next")
    await table.ana("/character withdraw name=Aria")
    await table.ana("/use action=Veil target=Aria")
    await table.ana("/join name=Aria")
    assert "3/day (2 left)" in await status(table, "Aria")


@pytest.mark.parametrize("ends", [True, False])
async def test_a_target_that_stayed_behind_has_the_spell_only_if_it_still_holds(table, ends):
    await table.ana("/use action=Veil target=Borin")
    await fight_alone(table, table.ana, "Aria")
    await table.ana("/use action=Veil target=Aria" if ends else "/heal target=Aria amount=1")
    await end(table.gm)
    assert ("invisible" in await status(table, "Borin")) != ends
    await table.gm("/encounter start")
    await table.ben("/join name=Borin")
    assert ("invisible" in await status(table, "Borin")) != ends


async def test_it_ends_on_a_target_in_a_fight_when_its_caster_arrives_without_it(table):
    await table.ana("/use action=Veil target=Borin")
    await fight_alone(table, table.ben, "Borin")
    await table.ana("/condition remove target=Aria condition=concentration")
    assert "no longer invisible" in (await table.ana("/join name=Aria")).news


async def test_between_fights_a_player_may_shed_a_spell_but_not_end_anothers_concentration(table):
    await table.ana("/use action=Veil target=Borin")
    await end(table.gm)
    assert (
        "only its player"
        in (await table.ben("/condition remove target=Aria condition=concentration")).text
    )
    await table.ben("/condition remove target=Borin condition=invisible")
    assert "concentrating" not in await status(table, "Aria")


@pytest.mark.parametrize(
    ("text", "target"),
    [
        ("DC 30 wis or paralyzed, concentration up to 1 minute", "target=Aria"),
        ("DC 30 con or poisoned, save ends", "target=Aria"),
        ("DC 30 wis, 3d8 radiant, half, repeats, concentration up to 10 minutes", ""),
    ],
)
async def test_between_fights_nothing_is_spent_on_what_would_end_at_once(table, text, target):
    await end(table.gm)
    await table.ana(f'/action add target=Aria name=Zap text="{text}, 2/day"')
    assert "needs rounds" in (await table.ana(f"/use action=Zap {target}")).text
    assert "2/day (2 left)" in await status(table, "Aria")


@pytest.fixture
async def bonded(table):
    """Aria has cast Warding Bond on Borin, in a fight that is now over."""
    await table.ana("/action add target=me name='warding bond'")
    await table.ana("/use action=warding target=Borin")
    await end(table.gm)
    assert "Warding Bond" in await status(table, "Borin")
    return table


@pytest.mark.parametrize("joins", [(), ("Aria", "Borin"), ("Borin", "Aria")])
async def test_a_bond_that_outlasts_a_fight_still_ends_as_its_caster_drops(bonded, joins):
    if joins:
        await bonded.gm("/encounter start")
    for name in joins:
        await (bonded.ana if name == "Aria" else bonded.ben)("/join", name=name)
    assert "Warding Bond" in await status(bonded, "Borin")
    await bonded.gm("/damage target=Aria amount=18")
    assert "Warding Bond" not in await status(bonded, "Borin")


async def test_such_a_bond_still_moves_when_it_is_cast_again(bonded):
    await bonded.ana("/use action=warding target=Aria")
    assert "Warding Bond" not in await status(bonded, "Borin")
