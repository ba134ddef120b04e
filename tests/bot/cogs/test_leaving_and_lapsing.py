"""A player gains nothing by leaving a fight, or by moving it on."""

import pytest


async def test_a_character_comes_back_as_it_left_unless_a_gm_admits_it(table):
    await table.gm("/damage target=Borin amount=12")
    await table.gm("/hazard add target=Borin hazard=burning")
    await table.gm("/condition add target=Borin condition=blinded rounds=3")
    as_it_left = await table.creature("Borin")
    await table.ben("/character withdraw name=Borin")
    await table.ben("/rest")
    assert "back as on leaving" in (await table.ben("/join name=Borin initiative=10")).aside
    assert await table.creature("Borin") == as_it_left

    await table.ben("/character withdraw name=Borin")
    await table.ben("/rest")
    await table.gm("/encounter admit member=@ben")
    await table.ben("/join name=Borin")
    back = await table.creature("Borin")
    assert (back["hp"], back["hazards"], back["conditions"]) == (30, [], [])


async def test_harm_that_came_to_it_meanwhile_stays_and_a_level_needs_the_gm(table):
    await table.ben("/character withdraw name=Borin")
    await table.ben("/damage target=Borin amount=4")
    assert "26/30 HP" in (await table.ben("/join name=Borin")).text
    await table.ben("/character withdraw name=Borin")
    await table.ben("/levelup target=Borin gain=5")
    assert "/encounter admit" in await table.ben.is_refused("/join name=Borin")


async def test_coming_back_gives_no_second_turn_in_a_round(table):
    await table.ana("/character withdraw name=Aria")
    await table.ana("/join name=Aria initiative=12")
    await table.gm("/next")
    assert (await table.export())["turn"] == ["Borin"]


@pytest.mark.parametrize(("target", "counters"), [("Dov", "false"), ("Borin", "true")])
async def test_an_attacker_settles_no_call_or_counter_by_moving_on(table, target, counters):
    await table.gm(f"/encounter rule setting=counters value={counters}")
    await table.gm("/damage target=Captain amount=99")
    hp = (await table.creature(target))["hp"]
    await table.ana(f"/attack target={target} damage=6 roll=19")
    for line in ("/next", "/execute target=Captain"):
        assert f"{target} has a blow to answer" in await table.ana.is_refused(line)
    await table.ana("/character withdraw name=Aria")
    assert "still waits" in "\n".join(each.content for each in table.channel.history())
    assert (await table.creature(target))["hp"] == hp
    await table.gm("/next")
    assert (await table.creature(target))["hp"] == hp - 6


async def test_leaving_does_not_end_the_spell_that_holds_a_character(table):
    text = "frightened, concentration, 1 minute"
    await table.gm("/action add target=Captain name=Dread", text=text)
    await table.gm("/use action=Dread target=Aria by=Captain")
    await table.ana("/character withdraw name=Aria")
    await table.ana("/join name=Aria")
    assert "frightened" in (await table.ana("/status target=Aria")).text
