import pytest

from bot.messages.parts.message import Button, Message
from bot.storage import snapshots
from tests.bot.tabletop import buttons_of, text_of


@pytest.fixture
async def armed(table):
    """Aria and the Captain have actions. It is round 2, and Aria's turn."""
    await table.ana("/action add target=me name=Longsword text='+7 to hit, 1d8+4 slashing'")
    for name, text in {
        "Cutlass": "+9 to hit, 5 slashing. It sings a shanty.",
        "Flurry": "3 cutlass",
        "Grenade": "DC 30 dex, 4 fire, half, recharge 5",
    }.items():
        await table.gm("/action add target=Captain", name=name, text=text)
    await table.gm("/round")
    return table


async def open_panel(table):
    await table.ana("/next")
    return await table.gm.click("GM's panel")


async def test_adding_shows_how_it_was_read_and_a_monsters_only_to_the_gm(table):
    said = await table.gm(
        "/action add target=Captain name=Hook text='+4 to hit, 2d4 piercing, DC 11 str or prone'"
    )
    assert "Hook: +4 to hit, 2d4 piercing, DC 11 Strength or prone" in said.text
    assert not said.public
    assert "Did you mean" in await table.gm.is_refused(
        "/action add target=Dov name=X text='+4 to hit, 2d4 peircing'"
    )


async def test_a_heros_action_is_two_taps_and_one_public_message(armed):
    picker = await armed.ana.click("Longsword")
    assert picker.private
    assert picker.buttons[-4:] == ["Captain", "Dov", "Borin", "Back"]
    said = await armed.ana.click("Captain")
    assert len(said.posts) == 1
    assert said.news.startswith("⚔️ Aria hits Captain with Longsword for 8 slashing · hurt")
    assert "End turn" in said.buttons


async def test_a_double_click_on_a_target_acts_once(armed):
    picker = (await armed.ana.click("Longsword")).reply
    rows = tuple(
        tuple(Button(label=b.label, id=b.custom_id) for b in row.children)
        for row in picker.components[1:]
    )
    await armed.ana.click("Captain")
    await armed.queue(Message(text="The same buttons", rows=rows), due=0)
    await armed.wait(2)
    assert "moved on" in (await armed.ana.click("Captain")).text
    assert (await armed.creature("Captain"))["hp"] == 32


async def test_advantage_and_range_are_set_by_a_tap(armed):
    await armed.gm("/condition add target=Captain condition=prone")
    await armed.ana.click("Longsword")
    await armed.ana.click("Long range")
    assert "Advantage ✓" in (await armed.ana.click("Advantage")).buttons
    said = await armed.ana.click("Captain")
    assert "advantage (called) and disadvantage (Captain is prone) cancel" in said.news


async def test_a_monsters_multiattack_and_the_end_of_its_turn_are_four_taps(armed):
    panel = await open_panel(armed)
    assert {"Grenade ready", "Grenade: DC 30 Dexterity or 4 fire, half on a save"} <= set(
        panel.text.splitlines()
    )
    await armed.gm.click("Flurry")
    said = await armed.gm.click("Borin")
    assert len(said.posts) == 1
    assert said.news.count("• Cutlass hits Borin for 5") == 3
    assert ("shanty" in said.text, "shanty" in said.news) == (True, False)
    said = await armed.gm.click("End turn")
    assert ("Borin's turn" in said.news, said.buttons) == (True, [])


async def test_a_multiattack_that_fells_its_target_is_one_message_and_offers_what_is_left(armed):
    await armed.gm("/damage target=Aria amount=13")
    await open_panel(armed)
    await armed.gm.click("Flurry")
    said = await armed.gm.click("Aria")
    assert (len(said.posts), "Aria is incapacitated" in said.news) == (1, True)
    await armed.gm.click("2 attacks left")
    assert "20/30 HP" in (await armed.gm.click("Borin")).news


async def test_an_area_takes_every_foe_or_several_and_then_is_spent(armed):
    await open_panel(armed)
    await armed.gm.click("Grenade")
    said = await armed.gm.click("All 2 foes")
    assert "Captain uses Grenade for 4 fire" in said.news
    assert "has spent Grenade" in (await armed.gm.click("Grenade (spent)")).text
    await armed.gm.click("Use it anyway")
    await armed.gm.select("Several targets…", "Aria", "Dov")
    assert [each["hp"] for each in (await armed.export())["creatures"]] == [10, 40, 26, 16]


async def test_only_a_gm_is_offered_a_spent_action_anyway(armed):
    await armed.ana("/action add target=me name=Flare text='2 fire, 1/day'")
    await armed.ana("/use action=flare target=Dov")
    assert (await armed.ana("/use action=flare target=Dov")).buttons == []
    await armed.gm("/use action=flare target=Dov by=Aria")
    await armed.gm.click("Use it anyway")
    assert (await armed.creature("Dov"))["hp"] == 16


async def test_a_pack_acts_in_one_go_or_one_at_a_time(table):
    await table.gm("/creature add name=Imp hp=5 count=6 initiative=18")
    await table.gm("/action add target=Imp name=Sting text='+9 to hit, 2 piercing'")
    await open_panel(table)
    await table.gm.click("Sting")
    said = await table.gm.select("Several targets…", "Aria", "Borin")
    assert "• Aria is hit by 3 of 3 attacks, for 6 · 12/18 HP" in said.news
    assert len(said.news.splitlines()) == 5
    await table.gm.select("Act for another…", "Imp 2")
    await table.gm.click("Sting")
    assert "Imp 2 hits Borin with Sting for 2" in (await table.gm.click("Borin")).news


async def test_the_user_picks_among_a_multiattacks_alternatives(armed):
    await armed.ana("/action add target=me name=Zap text='1 force'")
    await armed.ana("/action add target=me name=Twice text='2 longsword or 2 zap'")
    await armed.ana("/use action=twice target=Dov")
    await armed.ana.click("2 Zap")
    assert (await armed.creature("Dov"))["hp"] == 18


async def test_players_never_see_a_monsters_unused_actions_or_its_recharge_rolls(armed):
    await armed.gm("/creature reveal target=Captain numbers=true")
    await armed.gm("/use action=Grenade by=Captain target=Aria")
    await armed.ana("/next")
    for line in (
        "/status target=Captain",
        "/log",
        "/use action=x by=Captain",
        "/use action=Flurry",
        "/action remove target=Captain name=x",
    ):
        await armed.ana(line)
    await armed.ana.click("GM's panel")
    seen = "\n".join(f"{text_of(each)} {buttons_of(each)}" for each in armed.ana.history())
    assert not any(secret in seen for secret in ("Cutlass", "recharge", "shanty"))
    assert await armed.ana.suggestions("use", "action", by="Captain") == []
    assert (await armed.export(armed.ana))["creatures"][1]["actions"] is None
    assert "Grenade does not recharge" in (await armed.gm("/log")).text


async def test_a_typed_attack_is_kept_by_naming_it_and_goes_with_the_character(table):
    await table.ana("/attack target=Captain damage='1d8+2 piercing' bonus='+5 + 1d4' name=Rapier")
    await table.gm("/encounter end")
    await table.gm.click("End the encounter")
    await table.gm("/encounter start")
    await table.ana("/join name=Aria")
    assert "Rapier: +5+1d4 to hit, 1d8+2 piercing" in (await table.ana("/status target=me")).text


async def test_undo_brings_back_a_removed_action_and_a_spent_one_across_a_restart(armed):
    before = await armed.export()
    await armed.gm("/use action=Grenade target=Aria")
    await armed.gm("/action remove target=Captain name=gren")
    await armed.restart()
    snapshots._parsed_lists.clear()
    await armed.gm("/undo")
    await armed.gm("/undo")
    assert await armed.export() == before


async def test_the_secret_damage_behind_a_concentration_save_stays_secret(table):
    await table.gm(
        "/action add target=Captain name=Web text='DC 30 dex or restrained, concentration'"
    )
    await table.gm("/use action=Web target=Borin")
    said = await table.ana("/damage target=Captain amount=26")
    assert "Captain loses concentration on Web" in said.public
    assert "DC" not in said.public
