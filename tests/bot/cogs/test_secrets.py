import re

import pytest

from tests.bot.tabletop import text_of


@pytest.fixture
async def ambush(table):
    await table.gm("/creature add name=Lurker hp=9 initiative=18 hidden=true")
    return table


async def test_players_see_a_band_and_the_gm_gets_the_ledger_privately(table):
    await table.gm("/creature dr target=Captain amount=3")
    said = await table.ana('/damage target=Captain amount="25 fire"')
    assert said.text == "💥 Aria hits Captain with 25 fire · bloodied"
    assert "Only a GM" in (await table.ana.click("GM's ledger")).text
    ledger = await table.gm.click("GM's ledger")
    assert ledger.private
    assert "18/40 HP" in ledger.text
    assert "DR 3 → 22" in ledger.text


async def test_a_gms_own_hit_replies_with_the_ledger_and_posts_the_band(table):
    said = await table.gm("/damage target=Captain amount=5")
    assert said.private
    assert "35/40 HP" in said.text
    assert said.news == "💥 Captain is dealt 5 damage · hurt"


async def test_an_attack_does_not_show_a_secret_armor_class(table):
    assert "AC" not in (await table.ana("/attack target=Captain damage=1 roll=2")).text


@pytest.mark.parametrize(
    "line",
    [
        "/creature add name=Troll hp=77",
        "/creature edit target=Captain ac=15 initiative=3",
        "/creature dr target=Captain amount=4",
        "/creature defense target=Captain type=fire level=immune",
        "/temphp target=Captain amount=4",
        "/levelup target=Captain gain=4",
        "/damage target=Aria amount=1 by=Lurker",
        "/condition add target=Aria condition=frightened source=Lurker",
        '/condition add target=Aria condition=prone until="end of Lurker"',
        '/heal target="Aria, Lurker" amount=1',
    ],
)
async def test_a_command_that_carries_a_secret_gets_no_public_reply(ambush, line):
    said = await ambush.gm(line)
    assert said.private
    assert "Lurker" not in said.news


async def test_what_a_hidden_creature_does_is_told_without_its_name(ambush):
    said = await ambush.ana("/next")
    assert said.public.startswith("▶️ Captain's turn.")
    said = await ambush.gm("/damage target=Aria amount=3 by=Lurker")
    assert "Lurker hits Aria" in said.text
    assert "Something unseen hits Aria for 3" in said.news


async def test_a_hidden_creature_is_no_target_and_no_suggestion(ambush):
    assert await ambush.ana.is_refused("/damage target=Lurker amount=1") == (
        (await ambush.ana.is_refused("/damage target=Xurker amount=1")).replace("Xurker", "Lurker")
    )
    assert await ambush.ana.suggestions("damage", "target", "lu") == []
    assert await ambush.gm.suggestions("damage", "target", "lu") == ["Lurker"]
    await ambush.ana("/damage target=all amount=1")
    assert (await ambush.creature("Lurker"))["hp"] == 9


async def test_undoing_a_hidden_action_tells_the_channel_nothing(ambush):
    said = await ambush.gm("/undo")
    assert (said.private, said.posts) == (True, [])
    assert "Lurker joins" in said.text


async def test_reveal_shows_the_creature_first_and_then_its_numbers(ambush):
    assert "Lurker appears" in (await ambush.gm("/creature reveal target=Lurker")).public
    assert "Lurker unhurt" in text_of(await ambush.board())
    assert "in sight already" in await ambush.gm.is_refused("/creature reveal target=all")
    await ambush.gm("/creature reveal target=Lurker numbers=true")
    assert "Lurker 9/9 HP" in text_of(await ambush.board())
    await ambush.gm("/creature reveal target=Lurker numbers=false")
    assert "Lurker unhurt" in text_of(await ambush.board())


async def test_a_creature_hidden_again_leaves_the_players_log(table):
    await table.ana("/damage target=Dov amount=1")
    await table.gm("/creature edit target=Dov hidden=true")
    assert "Dov" not in (await table.ana("/log")).text
    assert "Dov" in (await table.gm("/log")).text


async def test_the_owner_of_a_hidden_creature_sees_it_and_others_do_not(table):
    await table.gm("/creature edit target=Borin hidden=true")
    said = await table.ben("/heal target=Borin amount=1")
    assert (said.private, said.posts) == (True, [])
    assert "30/30 HP" in said.text
    assert "Borin" not in (await table.ana("/status")).text


async def test_a_players_export_holds_only_what_they_may_see(ambush):
    creatures = {each["name"]: each for each in (await ambush.export(ambush.ana))["creatures"]}
    assert list(creatures) == ["Aria", "Captain", "Borin", "Dov"]
    assert (creatures["Captain"]["hp"], creatures["Captain"]["band"]) == (None, "unhurt")
    assert creatures["Borin"]["hp"] == 30


async def test_a_secret_immunity_is_found_out_in_front_of_the_table(table):
    await table.gm('/creature edit target=Captain immune="fire, stunned"')
    stun, ignite = "/condition add condition=stunned", "/hazard add hazard=burning"
    for command in (f"{stun} target=Captain", f"{ignite} target=Captain"):
        assert "immune" in await table.gm.is_refused(command)
        assert "Captain is not" in (await table.ana(command)).public


async def test_the_gm_hears_of_a_hidden_turn_by_direct_message_or_in_their_own_reply(ambush):
    await ambush.ana("/next")
    await ambush.wait(2)
    [direct] = ambush.gm.actor.user.dm_channel.history()
    assert "Lurker acts along with Captain, unseen" in text_of(direct)
    await ambush.gm("/undo")
    said = await ambush.gm("/next")
    assert not said.private
    assert "Lurker acts along with Captain" in said.aside
    assert "Lurker · 9/9 HP" in (await ambush.gm.click("Act for Lurker")).text
    assert len(ambush.gm.actor.user.dm_channel.history()) == 1


async def test_notes_never_get_a_public_reply_even_when_they_are_unchanged(table):
    await table.gm("/creature edit target=Aria notes=cursed")
    assert (await table.gm("/creature edit target=Aria notes=cursed ac=15")).private


async def test_keep_does_not_tell_whether_a_secret_creature_has_a_pool(table):
    line = "/temphp target=Captain amount=1 keep=new"
    without = await table.ana.is_refused(line)
    await table.gm("/temphp target=Captain amount=5")
    assert await table.ana.is_refused(line) == without


async def test_a_hidden_creatures_area_is_told_as_one_roll_without_its_name(ambush):
    await ambush.gm('/action add target=Lurker name=Spores text="DC 30 con, 2d1 poison, half"')
    news = (await ambush.gm('/use action=Spores by=Lurker target="Aria, Borin"')).news
    assert news.startswith("💥 Something unseen deals 2 toxic to 2 targets")
    assert (news.count("2d1"), "Spores" in news) == (1, False)


async def test_a_monsters_traits_resources_and_modifiers_numbers_stay_secret(table):
    for name, text in {
        "Zqtrait": "always, +1 to attacks, +1 to damage, +1 to saves, DR 1, evasion",
        "Zqpool": "pool 917/day",
        "Zqunused": "when hit, reaction, 1 fire",
        "Ward": "self, +613 max HP, costs 1 zqpool",
        "Club": "+30 to hit, 1",
    }.items():
        await table.gm(f'/action add target=Captain name={name} text="{text}"')
    await table.gm("/use action=Ward by=Captain")
    await table.gm("/use action=Club by=Captain target=Aria roll=10")
    await table.ana("/attack target=Captain bonus=30 damage=5 roll=10")
    await table.ana("/damage target=Captain amount=8 dc=30 save=dexterity")
    for command in ("/status target=Captain", "/log", "/use action=Zq by=Captain"):
        await table.ana(command)
    seen = " ".join([*map(text_of, table.ana.history()), text_of(await table.board())])
    seen = re.sub(r"<[^>]*>", "", seen + str((await table.export(table.ana))["creatures"][1]))
    assert "Ward" in seen
    assert not re.findall(r"(?i)zq\w+|\b(?:613|653|91[67])\b", seen)
