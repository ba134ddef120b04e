import pytest

from tests.bot.tabletop import buttons_of

OFFER = "GM: let the heroes act together"
REACTION = '/action add target=me name=Duck text="when hit, reaction, halve damage"'


@pytest.fixture
async def together(table):
    """Round 2, and the turn of Aria and Borin."""
    await table.gm("/encounter rule setting=heroes_together value=true")
    await table.gm("/round")
    return table


async def acting(table):
    return (await table.export())["turn"]


async def test_a_long_timer_offers_it_to_the_gm(table):
    assert not (await table.gm("/encounter timer every=5m")).buttons
    assert (await table.gm("/encounter timer every=1d mode=remind")).buttons == [OFFER]
    assert "Only a GM" in (await table.ana.click(OFFER)).text
    assert "From round 2" in (await table.gm.click(OFFER)).public
    assert not (await table.gm("/encounter timer every=2d")).buttons


async def test_a_prompt_shows_a_heros_hp_and_conditions_and_no_monsters(table):
    await table.gm("/condition add target=Borin condition=poisoned")
    assert "HP" not in (await table.gm("/next")).public
    assert "30/30 HP · poisoned" in (await table.gm("/next")).public


async def test_one_prompt_pings_every_player_and_each_tap_is_their_own(together):
    prompt = together.channel.history()[-1]
    assert {each.id for each in prompt.mentions} == {together.ana.id, together.ben.id}
    assert buttons_of(prompt) == ["My panel", "End turn", "GM's panel"]
    assert "Borin · 30/30" in (await together.ben.click("My panel")).text
    assert "Still to act: Aria" in (await together.ben.click("End turn", prompt)).public
    assert "already over" in (await together.ben.click("End turn", prompt)).text
    assert "Only players" in (await together.eve.click("End turn", prompt)).text
    await together.ben("/undo")
    await together.ana.click("End turn", prompt)
    assert await acting(together) == ["Borin"]
    assert [(await together.creature(x))["initiative"] for x in ("Aria", "Borin")] == [20, 10]


async def test_the_shared_prompt_offers_the_grappled_their_escape(together):
    await together.gm("/condition add target=Borin condition=grappled source=Dov")
    assert "Escape grapple: Borin" in (await together.gm("/round")).buttons


async def test_a_players_two_creatures_are_not_copies(together):
    await together.gm("/creature add name=Hound hp=5 initiative=1 owner=@ana")
    await together.gm("/round")
    assert "Hound" not in (await together.ana.click("My panel")).text
    await together.ana.click("End turn")
    assert await acting(together) == ["Borin", "Hound"]
    await together.ana("/next")
    assert await acting(together) == ["Borin"]


async def test_a_reminder_pings_only_those_who_are_still_to_act(together):
    await together.gm("/encounter timer every=1m mode=remind")
    await together.ana("/next")
    said = await together.wait(61)
    assert (together.ben.mention in said, together.ana.mention in said) == (True, False)


async def test_a_timer_of_turns_gives_the_heroes_one_interval(together):
    await together.gm("/encounter timer every=1m mode=turn")
    await together.wait(40)
    await together.ana("/next")
    await together.wait(25)
    assert await acting(together) == ["Captain"]


async def test_each_heros_end_cues_a_legendary_action(together):
    await together.gm('/action add target=Captain name=Tail text="2, legendary"')
    assert "Legendary…" in (await together.ben("/next")).buttons
    assert "Captain: Tail" in (await together.gm.click("Legendary…")).buttons


async def test_the_countdown_speaks_of_the_heroes_turn(together):
    said = await together.ana("/damage target=Borin amount=30")
    assert "as the heroes' turn begins in round 5" in said.public


async def test_the_gm_ends_a_turn_ahead_and_the_answer_moves_play_on(table):
    await table.ana(REACTION)
    await table.ana("/next")
    await table.gm("/attack target=Aria damage=8 roll=19")
    await table.gm.click("End turn")
    assert "once the open choices" in (await table.gm.click("End it once answered")).public
    await table.restart()
    assert await acting(table) == ["Captain"]
    assert "Borin's turn" in (await table.ana.click("Duck")).public
    await table.ana("/undo")
    assert await acting(table) == ["Captain"]
