"""Whom a stored action reaches, and what a second click on its button does."""

from bot.messages.parts.message import Button, Message
from tests.bot.tabletop import offers_of


async def click_twice(table, member, message, label):
    """The first click replaces the message, so the second goes to a copy of its button."""
    id_ = next(b.custom_id for row in message.components for b in row.children if b.label == label)
    await member.click(label, message)
    await table.queue(Message(text="Again", rows=((Button(label="Again", id=id_),),)), due=0)
    await table.wait(2)
    return await member.click("Again")


async def test_healing_for_all_reaches_the_healer_and_harm_for_all_does_not(table):
    await table.ana("/action add target=me name=Mend text='heal 3'")
    await table.ana("/action add target=me name=Blast text='1 fire'")
    await table.gm("/damage target=all amount=5")
    await table.ana("/use action=Mend target=all")
    await table.ana("/use action=Blast target=all")
    assert [each["hp"] for each in (await table.export())["creatures"]] == [16, 37, 27, 17]


async def test_a_double_click_acts_once_while_attacks_are_left(table):
    await table.ana("/action add target=me name=Zap text='20 force'")
    await table.ana("/action add target=me name=Volley text='3 zap'")
    await table.ana("/use action=Volley target=Dov")
    await table.ana.click("My panel")
    picker = await table.ana.click("Zap")
    assert "moved on" in (await click_twice(table, table.ana, picker.reply, "Captain")).text
    assert (await table.creature("Captain"))["hp"] == 20


async def test_a_double_click_spends_one_use_of_an_action_that_is_only_words(table):
    await table.ana("/action add target=me name='Howl (2/day)' text='She howls.'")
    await table.ana.click("My panel")
    asked = await table.ana.click("Howl")
    assert ("She howls" in asked.text, asked.news) == (True, "")
    assert "moved on" in (await click_twice(table, table.ana, asked.reply, "Use it")).text
    assert "Aria uses Howl" in (await table.ana("/use action=Howl")).public
    assert "has spent Howl" in (await table.ana("/use action=Howl")).text


async def test_the_common_actions_are_in_the_panel_and_the_escape_is_on_the_prompt(table):
    assert "Grapple" not in offers_of(table.channel.history()[-1])
    panel = await table.ana.click("My panel")
    assert panel.offers[len(panel.buttons) :] == ["Grapple", "Shove", "Dodge", "Help"]
    await table.ana.click("Grapple")
    table.dice.faces += [15, 3]
    await table.wait(1)
    said = await table.ana.click("Captain")
    assert "Aria wins the contest" in said.public
    assert "[3]" not in said.public
    await table.gm("/condition add target=Borin condition=grappled source=Dov")
    await table.ana("/next")
    assert "Escape grapple" in (await table.gm.click("GM's panel")).buttons
    assert "Escape grapple" in (await table.gm("/next")).buttons
    await table.ben.click("Escape grapple")
    await table.ben.fill(await table.ben.click("I threw…"), thrown="11")
    assert (await table.creature("Borin"))["conditions"] == []


async def test_the_start_of_a_name_means_a_creatures_own_action_first(table):
    await table.ana('/action add target=me name="Dodge and Weave" text="self, +1 AC"')
    assert "Dodge and Weave" in (await table.ana("/use action=dod")).public
    assert "Weave" not in (await table.ana("/use action=dodge")).public
    assert "contest" in (await table.ana("/use action=gra target=Dov")).public


async def test_i_threw_says_so_if_its_action_no_longer_rolls_a_d20(table):
    await table.ana("/action add target=me name=Kick", text="+5 to hit, 1d4")
    await table.ana.click("Kick", (await table.ana.click("My panel")).reply)
    await table.ana("/action add target=me name=Kick", text="1d4")
    assert "Pick it again" in (await table.ana.click("I threw…")).text
