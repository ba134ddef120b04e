"""Death saves by buttons, on the board, and under the timer."""

import pytest

from tests.bot.tabletop import buttons_of, text_of


@pytest.fixture
async def dying(table):
    """Borin is dying, on Aria's turn in round 1."""
    await table.gm("/encounter rule setting=at_zero value=dying")
    await table.gm("/damage target=Borin amount=30")
    return table


async def to_borin(table):
    await table.gm("/next")
    return await table.gm("/next")


async def tally(table):
    borin = await table.creature("Borin")
    return borin["death_successes"], borin["death_failures"], borin["stable"]


async def test_the_heros_one_button_can_be_pressed_once_by_its_player_or_a_gm(dying):
    prompt = (await to_borin(dying)).reply
    assert buttons_of(prompt) == ["Death save", "GM's panel"]
    assert (await dying.ana.click("Death save", prompt)).private
    dying.dice.faces = [4]
    said = await dying.ben.click("Death save", prompt)
    assert "Borin fails a death save · 0 successes, 1 failure" in said.text.splitlines()[0]
    assert "Dov's turn" in said.public
    assert "already over" in (await dying.ben.click("Death save", prompt)).text
    await dying.restart()
    assert await tally(dying) == (0, 1, False)
    assert (await dying.creature("Aria"))["stable"] is None
    undone = await dying.gm("/undo")
    assert "\n\n▶️ Borin's turn" in undone.text  # Or else it reads as part of the quote.
    assert await tally(dying) == (0, 0, False)


async def test_the_gm_acts_on_a_dying_heros_turn_from_a_prompt_that_gives_nothing_away(dying):
    await dying.gm("/creature add name=Wyrm hp=90 initiative=-5")
    await dying.gm("/action add target=Wyrm name=Tail text='4 bludgeoning, legendary 1'")
    plain = (await to_borin(dying)).reply
    await dying.gm("/undo")
    initiative = (await dying.creature("Borin"))["initiative"]
    await dying.gm(f"/creature add name=Lurker hp=9 initiative={initiative + 1} hidden=true")
    await dying.gm("/action add target=Lurker name=Bite text='3 piercing'")
    prompt = (await dying.gm("/next")).reply
    assert (text_of(prompt), buttons_of(prompt)) == (text_of(plain), buttons_of(plain))
    assert "Only a GM" in (await dying.ben.click("GM's panel", prompt)).text

    panel = await dying.gm.click("GM's panel", prompt)
    assert panel.private
    assert {"Wyrm: Tail", "Act for Lurker"} <= set(panel.buttons)
    await dying.gm.click("Wyrm: Tail")
    assert "Wyrm" in (await dying.gm.click("Aria")).public
    assert "Dov's turn" in (await dying.ben.click("Death save", prompt)).public


async def test_a_20_brings_a_prompt_to_act_by(dying):
    prompt = (await to_borin(dying)).reply
    said = await dying.ben("/deathsave roll=20")
    assert "End turn" in buttons_of(said.posts[-1])
    assert "no death save" in (await dying.ben.click("Death save", prompt)).text
    assert (await dying.export())["turn"] == ["Borin"]


@pytest.mark.parametrize(
    "line",
    [
        "/damage target=Borin amount=30",
        "/creature kill target=Borin",
        "/creature edit target=Borin hidden=true",
        "/heal target=Borin amount=1",
    ],
)
async def test_a_turn_that_loses_its_death_save_can_be_ended_by_a_tap(dying, line):
    await to_borin(dying)
    said = await dying.gm(line)
    assert "Dov's turn" in (await dying.gm.click("End turn", said.posts[-1])).public


async def test_the_countdown_and_the_board_show_the_tally_and_who_can_help(dying):
    await to_borin(dying)
    await dying.ben("/deathsave roll=3")
    countdown = (await dying.gm("/next")).public
    assert "Borin rolls a death save this round, as Borin's turn begins" in countdown
    assert "0 successes, 1 failure. Aria can still help." in countdown
    board = text_of(await dying.board())
    assert "dying: 0 successes, 1 failure · Aria can still help" in board


async def test_first_aid_waits_for_the_gm_to_confirm_it(dying):
    asked = await dying.ana.click("First aid for Borin")
    assert "Aria gives Borin first aid" in asked.public
    assert dying.gm.mention in asked.posts[-1].content
    assert "Only a GM" in (await dying.ana.click("GM: Borin is stable")).text
    assert await tally(dying) == (0, 0, False)
    assert "stable, thanks to Aria" in (await dying.gm.click("GM: Borin is stable")).public
    assert "Dov's turn" in (await to_borin(dying)).public


async def test_the_gm_can_say_that_first_aid_fails(dying):
    await dying.ana.click("First aid for Borin")
    assert "Only a GM" in (await dying.ana.click("GM: it fails")).text
    assert "Borin is still dying: first aid failed" in (await dying.gm.click("GM: it fails")).public
    assert await tally(dying) == (0, 0, False)


async def test_the_timer_rolls_a_save_only_if_it_cannot_kill(dying):
    await to_borin(dying)
    await dying.gm("/encounter timer every=1h mode=turn")
    dying.dice.faces = [5, 19]
    assert "fails a death save" in await dying.wait(3601)
    for _ in range(3):
        await dying.wait(3601)
    assert "Borin could die of a death save" in await dying.wait(3601)
    assert await tally(dying) == (0, 1, False)
    await dying.ben.click("Death save")
    assert await tally(dying) == (1, 1, False)


async def test_between_fights_the_dying_get_up_and_the_rules_are_dnds(empty):
    await empty.admin("/server rule setting=ruleset value=dnd5e")
    await empty.ana("/character save name=Aria hp=10")
    assert "stands up with 1 HP" in (await empty.ana("/damage target=Aria amount=19")).public
    assert "killed outright" in (await empty.ana("/damage target=Aria amount=11")).public
    assert "Strength and Dexterity" in (await empty.ana("/rules topic=stunned")).text
    assert "Three failures" in (await empty.ana("/rules topic=dying")).text


async def test_a_prompt_that_opens_a_round_has_the_one_button_too(dying):
    await dying.gm("/creature edit target=Borin initiative=30")
    for _ in range(2):
        await dying.gm("/next")
    assert buttons_of((await dying.gm("/next")).posts[-1]) == ["Death save", "GM's panel"]
