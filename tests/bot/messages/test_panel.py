"""What the panel and the choice of targets offer, and how one use is told."""

import pytest

from bot.messages.parts.text import show_duration


@pytest.fixture
async def armed(table):
    """It is the Captain's turn in round 1. He and Dov are the GM's."""
    for name, text in {
        "Cutlass": "+9 to hit, 5 slashing",
        "Flurry": "3 cutlass",
        "Roar": "DC 30 wis or stunned for 5 rounds, save ends",
        "Shove": "DC 30 str, 18 bludgeoning, prone",
    }.items():
        await table.gm("/action add target=Captain", name=name, text=text)
    await table.ana("/next")
    return table


async def test_the_panel_names_a_hidden_creature_that_acts_now_and_leads_to_it(table):
    await table.gm("/creature add name=Lurker hp=9 initiative=17 hidden=true")
    await table.ana("/next")
    assert "Lurker acts now too, unseen" in (await table.gm.click("GM's panel")).text
    panel = await table.gm.click("Act for Lurker")
    assert panel.text.startswith("Lurker · 9/9 HP · hidden")
    assert "Borin's turn" in (await table.gm.click("End Captain's turn")).news


async def test_a_players_panel_has_neither_the_hidden_nor_the_end_of_a_monsters_turn(table):
    await table.gm("/creature add name=Lurker hp=9 initiative=17 hidden=true")
    await table.ana("/next")
    panel = await table.ana.click("My panel")
    assert "Lurker" not in panel.text
    assert panel.buttons == [
        "Add an attack",
        "Damage",
        "Heal",
        "Traits",
        "Tools…",
    ]


async def test_a_packs_panel_shows_how_each_copy_is(table):
    await table.gm("/creature add name=Imp hp=5 count=2 initiative=18")
    await table.ana("/next")
    assert "Imp 1 and Imp 2 · 5/5 HP each" in (await table.gm.click("GM's panel")).text
    await table.gm("/damage target='Imp 2' amount=2")
    assert "Imp 1: 5/5 HP · Imp 2: 3/5 HP" in (await table.gm.click("GM's panel")).text


async def test_the_panel_rescues_a_dying_ally_and_offers_a_carrier_no_execution(table):
    await table.gm("/hazard add target=Borin hazard=submerged")
    await table.gm("/damage target='Borin, Dov' amount=30")
    panel = await table.gm.click("My panel")
    assert panel.buttons[1:4] == ["Carry Borin", "Pull Borin out", "Execute Dov"]
    assert "Aria lifts Borin" in (await table.gm.click("Carry Borin", panel.reply)).public
    assert (await table.gm.click("My panel")).buttons[1:3] == ["Set Borin down", "End turn"]


async def test_in_a_crowd_the_users_own_side_is_only_in_the_menu(armed):
    await armed.gm("/creature add name=Imp hp=5 count=3 initiative=1")
    await armed.gm("/creature add name=Lurker hp=9 ac=10 initiative=2 hidden=true")
    await armed.gm.click("GM's panel")
    picker = await armed.gm.click("Flurry")
    assert "3 × Cutlass" in picker.text
    assert picker.buttons[-4:] == ["I threw…", "Aria", "Borin", "Back"]
    await armed.gm.select("Several targets, or another…", "Lurker (hidden)")
    assert (await armed.creature("Lurker"))["hp"] == 0


async def test_a_condition_is_told_once_for_all_and_then_with_the_save_that_ends_it(armed):
    said = await armed.gm("/use action=roar target='Aria, Borin'")
    assert said.public.endswith(
        "🌀 Aria and Borin are stunned for 5 rounds (a DC 30 Wisdom save ends it)."
    )
    assert "stunned (until a save or round 6)" in (await armed.ana("/status")).text
    assert "are stunned until a save or round 6." in (await armed.gm("/round")).public


async def test_one_that_a_blow_fells_is_not_also_called_prone(armed):
    said = await armed.gm("/use action=shove target='Aria, Borin'")
    assert "Aria is incapacitated" in said.public
    assert [line for line in said.public.splitlines() if "prone" in line] == ["🌀 Borin is prone."]


async def test_a_fire_that_will_not_kill_in_time_is_still_mentioned(table):
    await table.gm("/damage target=Borin amount=30")
    await table.gm("/round")
    await table.gm("/round")
    await table.ana("/carry target=Borin")
    await table.gm("/hazard add target=Borin hazard=burning")
    said = await table.ana("/release")
    assert "gets up in 1 round" in said.public
    assert "Still burning, but will be up in time." in said.public


def test_a_duration_is_spelled_out():
    assert list(map(show_duration, (10, 300, 5400, 86400))) == [
        "10 seconds",
        "5 minutes",
        "1 hour 30 minutes",
        "1 day",
    ]


async def test_a_panel_that_begins_an_execution_is_replaced(table):
    await table.gm("/damage target=Dov amount=30")
    panel = await table.ana.click("My panel")
    said = await table.ana.click("Execute Dov", panel.reply)
    assert (said.reply.id, said.buttons) == (panel.reply.id, [])
    assert (await table.creature("Dov"))["executed_by"] == ["Aria"]
