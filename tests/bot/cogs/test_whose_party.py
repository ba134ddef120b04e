"""A party is its GM's: who is in it, where it is, and what its log holds."""

import pytest

from tests.bot.cogs.test_between_fights import end


@pytest.fixture
async def party(table):
    await end(table.gm)
    return table


async def go_to(table, name):
    table.channel = table.guild.create_text_channel(name)


async def in_fight(table):
    return [each["name"] for each in (await table.export())["creatures"]]


async def test_a_dead_character_that_missed_a_fight_can_still_be_revived(party):
    await party.gm("/creature kill target=Borin")
    await party.gm("/encounter start")
    assert "Borin is dead" in (await party.gm.click("Bring the party")).aside
    await end(party.gm)
    await party.gm("/creature revive target=Borin")
    assert "Borin 1/30 HP" in (await party.ben("/character list")).text


async def test_two_gms_share_a_channel_and_each_reaches_only_their_own_party(party):
    await party.eve("/encounter start")
    await party.eve("/encounter rule setting=at_zero value=dead")
    await party.ben("/join name=Borin")
    await end(party.eve)
    assert "Nobody here" in (await party.gm("/damage target=Borin amount=1")).text
    assert "Nobody here" in (await party.eve("/damage target=Aria amount=1")).text
    assert "Aria stands up" in (await party.gm("/damage target=Aria amount=99")).news
    assert "Borin is dead" in (await party.eve("/damage target=Borin amount=99")).news
    assert "Aria 18/18 HP" in (await party.gm("/undo")).text


async def test_naming_a_gm_unasked_gives_no_hold_on_their_party_or_their_notes(party):
    await party.gm("/creature edit target=Aria notes=Changeling")
    await party.eve("/encounter start")
    for line in ("member=@gm", "member=@ben", "member=@eve remove=true"):
        await party.eve(f"/encounter gm {line}")
    await party.ana("/join name=Aria")
    assert "Changeling" not in (await party.ben("/status target=Aria")).text
    assert "Your note: Changeling" in (await party.gm("/status target=Aria")).text
    await end(party.ben)
    assert (
        await party.sql(
            "SELECT gms FROM encounters JOIN characters ON party = encounters.id"
            " WHERE key = 'borin'"
        )
    ) == [(f"[{party.gm.id}]",)]


async def test_the_gm_removes_a_character_between_fights_and_can_take_that_back(party):
    assert "can do that" in (await party.ana("/creature remove target=Borin")).text
    assert "Borin leaves the party" in (await party.gm("/creature remove target=Borin")).public
    assert "Borin" not in (await party.gm("/party")).text
    await party.gm("/undo")
    assert "Borin" in (await party.gm("/party")).text
    await party.gm("/redo")
    assert "Borin" not in (await party.gm("/party")).text
    assert "Borin 30/30 HP" in (await party.ben("/character list")).text


async def test_a_party_outlives_its_channel_and_moves_with_its_gm(party):
    await party.bot.get_channel(party.channel.id).delete()
    await party.env.settle()
    await go_to(party, "thread")
    assert "no party here, but one in" in (await party.gm("/party")).text
    await party.gm("/encounter start")
    await party.gm.click("Bring the party")
    await party.gm("/creature remove target=Borin")
    await end(party.gm)
    assert (await party.gm("/rest")).text.count("HP") == 2


async def test_a_gm_with_several_parties_is_asked_which_and_a_second_tap_brings_no_other(party):
    await go_to(party, "second")
    await party.gm("/encounter start")
    await party.eve("/join name=Zed hp=5")
    await end(party.gm)
    await go_to(party, "third")
    await party.gm("/encounter start")
    assert "Aria and Borin" in (await party.gm.click("Bring the party")).text
    assert await in_fight(party) == []
    await party.gm.click("Bring party 1")
    assert "Bring another?" in (await party.gm.click("Bring the party")).text
    assert await in_fight(party) == ["Zed"]
    await party.gm.click("Bring party 1")
    await end(party.gm)
    assert (await party.gm("/rest")).text.count("HP") == 3


async def test_what_a_member_does_outside_the_party_has_a_log_and_an_undo_of_its_own(party):
    await party.ana("/character save name=Spare hp=9")
    await party.gm("/damage target=Aria amount=5")
    await party.wait(1)
    await party.ana("/damage target=Spare amount=2")
    assert "Spare" not in (await party.gm("/log")).text
    assert "Aria 18/18 HP" in (await party.gm("/undo")).text
    assert "Spare 9/9 HP" in (await party.ana("/undo")).text
    assert "not in one party" in (await party.ana("/heal target='Spare, Borin' amount=1")).text


async def test_each_of_a_members_characters_plays_by_its_own_partys_rules(table):
    await table.gm("/encounter rule setting=at_zero value=dead")
    await end(table.gm)
    await table.ana("/character save name=Able hp=9")
    await go_to(table, "elsewhere")
    assert "one at a time" in (await table.ana("/damage target=all amount=99")).text
    assert (await table.ana("/rest")).text.count("HP") == 2
    assert "Able stands up" in (await table.ana("/damage target=Able amount=99")).news
    assert "Aria is dead" in (await table.ana("/damage target=Aria amount=99")).news


@pytest.mark.parametrize("in_the_party", [True, False])
async def test_a_double_click_between_fights_takes_an_action_once(party, in_the_party):
    await party.ana("/action add target=Aria name=Mend text='heal 4'")
    await party.gm("/damage target=Aria amount=12")
    if not in_the_party:
        await go_to(party, "elsewhere")
    pickers = []
    for _ in range(2):  # The first click replaces its message, so the second needs a copy.
        await party.ana("/status target=Aria")
        await party.ana.click("Act…")
        pickers.append(await party.ana.click("Mend"))
    [label] = [each for each in pickers[0].buttons if "Aria" in each]
    await party.ana.click(label, pickers[0].reply)
    assert "moved on" in (await party.ana.click(label, pickers[1].reply)).text
    assert "Aria 10/18 HP" in (await party.ana("/character list")).text
