"""A note is its author's, and a character its owner's, whoever plays or runs it."""

import re

import pytest

from tests.bot.cogs.test_between_fights import end, erase
from tests.bot.cogs.test_privacy import holds, on_disk


async def all_shown(member):
    export = await member("/encounter export")
    views = [await member(line) for line in ("/status target=Aria", "/log", "/character list")]
    return "\n".join([await export.file(), *(each.text for each in views)])


async def test_a_co_gm_reads_a_note_in_that_fight_and_in_no_other(table):
    await table.gm("/creature edit target=Aria notes=Changeling")
    await table.gm("/encounter gm member=@eve")
    assert "Changeling" in await all_shown(table.eve)
    await end(table.gm)
    await table.gm("/creature edit target=Aria notes='Changeling twin'")
    for line in ("/status target=Aria", "/log"):
        assert "Changeling" not in (await table.eve(line)).text
    await table.eve("/encounter start")
    await table.eve.click("Bring the party")
    assert "Changeling" not in await all_shown(table.eve) + await all_shown(table.ana)
    await table.eve("/creature edit target=Aria notes=Royal")
    await end(table.eve)
    await table.gm("/encounter start")
    await table.ana("/join name=Aria")
    assert re.findall("Changeling|Royal", (await table.gm("/status target=Aria")).text) == [
        "Changeling"
    ]


async def test_a_note_on_one_of_a_party_that_joins_says_whose_it_is(table):
    await table.gm("/creature edit target=Aria notes=Changeling")
    await end(table.gm)
    await table.gm("/encounter start")
    said = await table.gm.click("Bring the party")
    assert re.match(r"(?s)➕ Aria joins.*Changeling", said.text)


async def test_a_note_between_fights_can_be_undone_and_is_in_no_players_way(table):
    await end(table.gm)
    await table.ana("/damage target=Aria amount=3")
    await table.gm("/creature edit target=Aria notes=Changeling")
    assert "Aria 18/18 HP" in (await table.ana("/undo")).text
    assert "Changeling" in (await table.gm("/status target=Aria")).text
    await table.gm("/undo")
    assert "Changeling" not in (await table.gm("/status target=Aria")).text


async def test_a_gms_notes_go_with_the_rest_of_their_data(table):
    await table.gm("/creature edit target=Aria notes=Changeling")
    await end(table.gm)
    await table.gm("/encounter start")
    await table.ana("/join name=Aria")
    await table.ana("/action add target=me name='Wild Shape'")
    await table.ana("/use action='Wild Shape' form=Wolf")
    assert "1 note that you wrote" in (await table.gm("/privacy")).text
    await erase(table.gm)
    assert not holds(table, table.gm.id)
    assert b"Changeling" not in on_disk(table)


async def test_a_borrower_adds_to_a_characters_actions_and_takes_none_away(table):
    await table.ana("/action add target=me name=Sword text='+5 to hit, 1d8'")
    await table.gm("/creature edit target=Aria owner=@eve")
    for line in ("remove target=Aria name=Sword", "add target=Aria name=sword text='+0 to hit, 1'"):
        assert "somebody else's character" in await table.eve.is_refused(f"/action {line}")
    await table.eve.click("My panel")
    await table.eve.click("Tools…")
    assert "somebody else's character" in (await table.eve.click("Edit numbers")).text
    assert "now has Kick" in (await table.eve("/action add target=Aria name=Kick text=2")).text


async def test_a_form_that_an_erased_member_gave_loses_its_name_and_can_still_end(table):
    await table.ana("/action add target=me name=Hexshape text='takes a form'")
    await table.ana("/use action=Hexshape target=Borin form=Wolf")
    await erase(table.ana)
    assert b"Hexshape" not in on_disk(table)
    await table.gm("/condition remove target=Borin condition='an action'")
    assert (await table.creature("Borin"))["hp"] == 30


async def test_the_owner_of_a_lent_character_still_sees_it_and_can_withdraw_it(table):
    await table.gm("/creature edit target=Aria owner=@ben")
    await table.gm("/damage target=Aria amount=5")
    assert "Aria 13/18 HP · fighting" in (await table.ana("/character list")).text
    assert "Aria" not in (await table.ben("/character list")).text
    await table.ana("/character withdraw name=Aria")
    await table.gm("/undo")
    assert "Aria 13/18 HP · fighting" in (await table.ana("/character list")).text


async def test_a_character_that_the_gm_plays_does_not_die_as_a_monster_would(table):
    await table.gm("/encounter rule setting=monsters_die value=true")
    await table.gm("/creature edit target=Aria clear=owner")
    await table.gm("/damage target=Aria amount=18")
    assert (await table.creature("Aria"))["state"] == "down"


async def test_erasing_a_borrower_gives_the_character_back(table):
    await table.gm("/creature edit target=Aria owner=@eve")
    await table.eve("/damage target=Dov amount=1")
    await erase(table.eve)
    assert not holds(table, table.eve.id)
    assert "Aria hits Dov" in (await table.ana("/log")).text
    assert not (await table.ana("/next")).private


async def test_erasing_reaches_a_character_that_the_gm_took_over_and_its_actions(table):
    await table.ana("/action add target=Aria name=Wallop text='3 fire'")
    await table.ana("/action add target=Aria name=Zinger text='2 fire'")
    await table.ana("/use action=Wallop target=Dov")
    await table.ana("/use action=Zinger target=Dov")
    await table.ana("/action remove target=Aria name=Zinger")
    await table.gm("/creature edit target=Aria clear=owner")
    await table.gm("/use action=Wallop by=Aria target=Dov")
    await erase(table.ana)
    assert not re.search(b"aria|wallop|zinger", on_disk(table).lower())
    assert "A character uses an action" in (await table.gm("/log")).text


async def test_erasing_reaches_a_character_that_left_the_fight(table):
    await table.ben("/character withdraw name=Borin")
    await erase(table.ben)
    assert b"borin" not in on_disk(table).lower()
    assert not holds(table, table.ben.id)


async def test_a_note_outlives_a_players_undoing_of_their_join(table):
    await table.eve("/character save name=Mira hp=40")
    await table.eve("/join name=Mira")
    await table.gm("/creature edit target=Mira notes=Traitor")
    await table.eve("/undo")
    assert "joins" in (await table.eve("/join name=Mira")).public
    assert "Traitor" in (await table.gm("/status target=Mira")).text


@pytest.mark.parametrize("private", [True, False])
async def test_a_note_is_saved_only_to_the_gms_own_bestiary(empty, private):
    await empty.admin("/encounter start")
    await empty.admin("/creature add name=Duke hp=40")
    await empty.admin("/creature edit target=Duke notes=Poisoner")
    said = await empty.admin("/bestiary save target=Duke", private=private)
    assert ("note is left out" in said.text) != private
    assert ("Poisoner" in (await empty.admin("/bestiary list search=Duke")).text) == private
