import json

import pytest

from tests.bot.tabletop import buttons_of, text_of

BUTTONS = ["Roll", "I threw…", "Roll the rest"]


def asking(table):
    """The one message in the channel that asks for the roll."""
    [message] = [each for each in table.eve.history() if "asks for" in text_of(each)]
    return message


def results(table):
    return [line for line in text_of(asking(table)).split("\n")[1:] if line[0] != "⏳"]


async def end_the_fight(table):
    await table.gm("/encounter end")
    await table.gm.click("End the encounter")


async def test_one_message_pings_the_players_and_fills_in(table):
    said = await table.gm('/ask roll="DC 12 stealth"')
    assert (said.private, buttons_of(asking(table))) == (True, BUTTONS)
    assert {each.id for each in asking(table).mentions} == {table.ana.id, table.ben.id}
    await table.ben.fill(await table.ben.click("I threw…"), thrown="17")
    assert results(table) == ["✅ Borin: 17, thrown at the table"]
    await table.restart()
    await table.ana.click("Roll")
    assert (results(table), buttons_of(asking(table))) == (
        ["❌ Aria: 10", "✅ Borin: 17, thrown at the table"],
        [],
    )


@pytest.mark.parametrize("roll", ["stealth", "DC 12 wis save", "DC 1 dex or prone"])
async def test_a_roll_with_no_effect_posts_nothing_more(table, roll):
    await table.gm("/ask", roll=roll)
    for said in [await table.ana.click("Roll"), await table.gm.click("Roll the rest")]:
        assert (said.posts, said.private, "d20 [10]" in said.text) == ([], True, True)
    assert len(results(table)) == 2
    assert "d20 [10]" in (await table.ben("/log")).text


@pytest.mark.parametrize(("does", "total"), [("succeed", 10), ("reroll the save with +5", 15)])
async def test_the_message_follows_a_failed_save_that_is_changed(table, does, total):
    await table.ana("/action add target=me name=Grit", text=f"on a failed save, {does}, 1/day")
    await table.gm('/ask roll="DC 15 dex or prone" target=Aria')
    await table.ana.click("Roll")
    assert results(table) == ["❌ Aria: 10"]
    await table.ana.click("Grit")
    assert results(table) == [f"✅ Aria: {total}"]


@pytest.mark.parametrize("between_fights", [False, True])
async def test_the_message_follows_undo_and_redo(table, between_fights):
    if between_fights:
        await end_the_fight(table)
    await table.gm('/ask roll="DC 30 dex, 8 fire"')
    await table.ana.click("Roll")
    await table.ana("/undo")
    assert results(table) == []
    await table.gm("/undo")
    assert ("no longer" in text_of(asking(table)), buttons_of(asking(table))) == (True, [])
    await table.gm("/redo")
    assert "10/18" in (await table.ana.click("Roll")).public
    assert results(table) == ["❌ Aria: 10"]


@pytest.mark.parametrize("between_fights", [False, True])
async def test_a_player_takes_a_roll_back_past_the_gms_secret(table, between_fights):
    if between_fights:
        await end_the_fight(table)
    await table.gm("/ask roll=stealth")
    await table.ana.click("Roll")
    await table.gm("/creature edit target=Borin notes=Cursed")
    await table.ana("/undo")
    assert results(table) == []


async def test_only_the_gm_can_find_a_checks_dc(table):
    assert "DC 937" in (await table.gm('/ask roll="DC 937 insight"')).text
    await table.ana.click("Roll")
    ids = [each.custom_id for each in asking(table).components[0].children]
    await table.gm.click("Roll the rest")
    for _ in range(3):
        await table.gm("/undo")
    for _ in range(3):
        await table.gm("/redo")
    await table.ana("/log")
    seen = [*map(text_of, table.ana.history()), json.dumps(await table.export(table.ana))]
    assert "DC 937" not in "".join(seen)
    assert not any("937" in each.split(":") for each in ids)
    assert "DC 937" in (await table.gm("/log")).text


async def test_a_monsters_total_is_secret_and_the_gm_can_enter_anyones_die(table):
    await table.gm('/ask roll="DC 12 con save" target="Captain, Aria"')
    await table.gm.click("Roll")
    await table.gm.fill(await table.gm.click("I threw…"), picked=["Aria"], thrown="12")
    assert results(table) == ["❌ Captain", "✅ Aria: 12, thrown at the table"]


async def test_only_a_gm_asks_or_rolls_the_rest(table):
    assert "Only a GM" in await table.ana.is_refused("/ask roll=stealth")
    await end_the_fight(table)
    assert "party's GM" in await table.ana.is_refused("/ask roll=stealth")
    await table.gm("/ask roll=stealth")
    assert "Only a GM" in (await table.ana.click("Roll the rest")).text
    assert results(table) == []


async def test_a_player_who_is_down_still_makes_a_save(table):
    await table.gm("/damage target=Aria amount=18")
    await table.gm('/ask roll="DC 5 wis save"')
    assert "automatically" in (await table.ana.click("Roll")).text


async def test_a_gm_springs_a_trap_from_the_tools(table):
    await table.gm.click("GM's panel")
    await table.gm.click("Tools…")
    form = await table.gm.click("Ask for a roll")
    await table.gm.fill(form, roll="DC 30 dex, 4 fire", picked=["Borin", "Dov"])
    await table.gm.click("Roll the rest")
    assert [(await table.creature(each))["hp"] for each in ("Aria", "Borin", "Dov")] == [18, 26, 16]


async def test_a_gm_asks_from_the_partys_page_with_a_menu(table):
    await end_the_fight(table)
    await table.gm("/party")
    await table.gm.fill(await table.gm.click("Ask for a roll"), check=["Arcana"], roll="10")
    await table.ana.click("Roll")
    assert "an Arcana check" in text_of(asking(table))
    assert results(table) == ["✅ Aria: 10"]


async def test_a_deleted_message_comes_back_with_the_next_change(table):
    await table.gm("/ask roll=stealth")
    await table.ana.click("Roll")
    await asking(table).delete()
    await table.gm("/undo")
    assert buttons_of(asking(table)) == BUTTONS


async def test_a_player_rolls_a_skill_from_the_tools(table):
    await table.ana.click("My panel")
    await table.ana.click("Tools…")
    said = await table.ana.fill(
        await table.ana.click("Roll a check"), check=["Stealth"], thrown="7"
    )
    assert "Aria rolls 7 on the Stealth check" in said.public


async def test_thrown_dice_are_entered_with_an_attacks_target(table):
    await table.ana('/action add target=me name=Cut text="+0 to hit, 2 attacks, 5"')
    await table.ana.click("My panel")
    await table.ana.click("Cut")
    form = await table.ana.click("I threw…")
    assert "2 d20s" in (await table.ana.fill(form, picked=["Captain"], thrown="15")).text
    await table.ana.fill(await table.ana.click("Correct it"), thrown="14 15")
    assert (await table.creature("Captain"))["hp"] == 35


async def test_the_panel_comes_back_after_a_roll_is_asked_for_from_its_tools(table):
    await table.ana("/next")
    for label in ("GM's panel", "Tools…"):
        await table.gm.click(label)
    said = await table.gm.fill(await table.gm.click("Ask for a roll"), roll="DC 12 stealth")
    assert "The GM asks for" in said.news
    assert ("Captain · 40/40 HP" in said.text, "End turn" in said.buttons) == (True, True)


@pytest.mark.parametrize("half", ["", ", half"])
async def test_a_trap_is_said_to_be_for_half_only_if_it_is(table, half):
    await table.gm("/ask", roll=f"DC 30 dex, 4 fire{half}")
    assert ("for half" in (await table.gm.click("Roll the rest")).public) == bool(half)


@pytest.mark.parametrize("line", ["/damage amount=30", "/creature kill", "/creature remove"])
async def test_a_check_no_longer_waits_for_one_that_cannot_make_it(table, line):
    await table.gm("/ask roll=stealth")
    await table.ana.click("Roll")
    await table.gm(line, target="Borin")
    assert ("Borin" in text_of(asking(table)), buttons_of(asking(table))) == (False, [])
    await table.gm("/undo")
    assert buttons_of(asking(table)) == BUTTONS


async def test_one_that_is_down_is_asked_for_no_check_even_by_name(table):
    await table.gm("/damage target=Borin amount=30")
    assert "Borin is down" in await table.gm.is_refused("/ask roll=stealth target=Borin")
