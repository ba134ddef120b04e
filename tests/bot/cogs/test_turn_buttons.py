"""The buttons that end a turn take nobody's choice away, and blame nobody for the GM's doing."""

import pytest

from tests.bot.tabletop import text_of


async def fill_in(member, label, target, amount):
    form = await member.click(label)
    return await member.submit(form, picked=[str(await member.table.id_of(target))], amount=amount)


async def test_the_heal_form_credits_the_healer(table):
    await table.gm("/damage target=Borin amount=99")
    await fill_in(table.ana, "Heal", "Borin", "3")
    await table.gm("/encounter end")
    assert "Borin, healed by Aria" in (await table.gm.click("End the encounter")).news


@pytest.mark.parametrize("label", ["Damage", "Heal"])
async def test_a_form_that_the_gm_opens_on_a_heros_prompt_is_not_put_down_to_the_hero(table, label):
    await table.gm("/damage target=Borin amount=5")
    said = await fill_in(table.gm, label, "Borin", "3")
    assert "Borin" in said.public
    assert "Aria" not in said.public


@pytest.fixture
async def choice_open(table):
    """The Captain's turn, with a blow that Borin's player has yet to answer."""
    await table.gm("/encounter rule setting=counters value=true")
    await table.gm("/damage target=Aria amount=99")
    await table.gm("/next")
    await table.gm("/attack target=Borin damage=5 roll=19")
    return table


async def test_end_turn_asks_the_gm_before_a_players_choice_lapses(choice_open):
    table = choice_open
    question = await table.gm.click("End turn")
    assert question.private
    assert "Borin has a choice open" in question.text
    assert (await table.creature("Borin"))["hp"] == 30
    await table.gm.click("Go on without it")
    assert (await table.creature("Borin"))["hp"] == 25


async def test_it_asks_again_about_a_choice_that_came_since(choice_open):
    await choice_open.gm.click("End turn")
    await choice_open.gm("/attack target=Borin damage=5 roll=19")
    assert "has a choice open" in (await choice_open.gm.click("Go on without it")).text


async def test_execute_asks_too_since_it_ends_the_turn(choice_open):
    await choice_open.gm.click("GM's panel")
    assert "has a choice open" in (await choice_open.gm.click("Execute Aria")).text
    assert "Aria is being executed" in (await choice_open.gm.click("Go on without it")).public


async def test_the_rest_of_a_pack_keeps_its_panel_after_an_execution(table):
    await table.gm("/creature add name=Imp hp=5 initiative=18 count=3")
    await table.gm("/action add target=Imp name=Spark text='2 fire'")
    await table.gm("/damage target=Borin amount=99")
    await table.ana("/next")
    await table.gm.click("GM's panel")
    said = await table.gm.click("Execute Borin")
    assert "Borin is being executed by Imp 1" in said.news
    assert {"Spark", "End turn"} <= set(said.buttons)


async def test_an_ambusher_that_is_revealed_leaves_the_turn_to_the_hero(table):
    await table.gm("/creature add name=Wolf hp=11 hidden=true initiative=12")
    await table.gm("/action add target=Wolf name=Maul text=3")
    await table.ana("/next")
    await table.gm("/next")
    await table.gm("/creature reveal target=Wolf")
    await table.gm("/condition add target=Borin condition=stunned")
    await table.ben.click("End turn")
    again = await table.gm("/undo")
    assert table.ben.mention in again.text
    assert "Maul" not in again.buttons
    assert "Dov's turn" in (await table.ben("/next")).public


async def test_copies_that_differ_are_each_given_their_own_numbers(table):
    await table.gm("/creature add name=Imp hp=5 initiative=18 count=3 ac=12")
    await table.gm("/creature edit target='Imp 3' ac=18 resist=fire")
    await table.ana("/next")
    assert (
        "Imp 1 and Imp 2: AC 12 · Imp 3: AC 18 · Imp 3: resistant to fire"
        in (await table.gm.click("GM's panel")).text
    )
    await table.gm("/encounter save name=Lair")
    await table.gm("/encounter end")
    await table.gm.click("End the encounter")
    assert "Imp 3: AC 18" in text_of((await table.gm("/encounter start prepared=Lair")).reply)


async def test_fortitude_counts_in_the_dr_that_is_shown_where_it_is_played(empty):
    await empty.gm("/encounter start ruleset=forlorn")
    added = await empty.gm("/creature add name=Orc hp=30 dr=1 fortitude=4")
    await empty.gm("/next")
    for said in (added, await empty.gm.click("GM's panel"), await empty.gm("/status target=Orc")):
        assert "DR 5 (armor 1, Fortitude 4)" in said.text


async def test_modifiers_count_in_the_armor_class_and_dr_that_are_shown(table):
    await table.gm("/action add target=Captain name=Ward text='self, +2 AC, DR 3'")
    await table.gm("/next")
    await table.gm("/use action=Ward")
    for said in (await table.gm.click("GM's panel"), await table.gm("/status target=Captain")):
        assert "AC 17 (usually 15) · DR 3 with its modifiers" in said.text


async def test_a_pack_that_attacks_an_unknown_armor_class_gets_the_hint_once(table):
    await table.gm("/creature add name=Wolf count=3")
    await table.ben("/join name=Cass hp=30")
    said = await table.gm("/use action=Bite target=Cass by=wolves")
    assert (said.public.count("no armor class"), said.public.count("Uncalled")) == (3, 1)


async def test_the_board_keeps_each_duration_with_its_own_condition(table):
    await table.gm("/condition add target=Aria condition=blinded")
    await table.gm("/condition add target=Aria condition=poisoned rounds=2")
    assert "blinded · poisoned (until" in text_of(await table.board())
    assert "It is Aria's turn." in (await table.gm.click("GM's panel")).text
