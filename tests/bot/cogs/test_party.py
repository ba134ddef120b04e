import pytest

from tests.bot.tabletop import buttons_of, text_of


async def end(table):
    await table.gm("/encounter end")
    await table.gm.click("End the encounter")


@pytest.fixture
async def party(table):
    await table.gm("/damage target=Borin amount=12")
    await end(table)
    return table


@pytest.fixture
def elsewhere(table):
    return table.guild.create_text_channel("elsewhere")


async def sheets(table):
    return await table.sql("SELECT sheet FROM characters ORDER BY id")


async def test_a_fall_is_announced_and_the_character_gets_up_with_1_hp(party):
    said = await party.gm("/damage target=Aria amount=99")
    assert "Aria is incapacitated." in said.news
    assert "Aria stands up with 1 HP" in said.news
    assert "Aria 1/18 HP" in (await party.eve("/party")).text


async def test_it_is_played_under_the_last_fights_rules_and_can_be_undone(table):
    await table.gm("/encounter rule setting=at_zero value=dead")
    await end(table)
    before = await sheets(table)
    assert "Aria is dead" in (await table.gm("/damage target=Aria amount=99")).news
    await table.gm("/creature revive target=Aria")
    await table.restart()
    await table.gm("/undo")
    await table.gm("/undo")
    assert await sheets(table) == before
    await table.gm("/redo")
    assert "Aria dead" in (await table.ana("/character list")).text


async def test_the_party_may_heal_one_another_and_do_no_more(party):
    await party.ana("/action add target=me name=Mend text='heal 4, 1/day'")
    await party.ana("/action add target=me name=Zap text='4 fire'")
    await party.eve("/character save name=Eve hp=9")
    before = await sheets(party)
    for who, line in [
        (party.eve, "/heal target=Borin amount=1"),
        (party.ana, "/use action=Zap target=Borin"),
        (party.ana, "/condition add target=Borin condition=poisoned"),
        (party.ana, "/creature kill target=Borin"),
        (party.ana, "/character delete name=Borin"),
        (party.ben, "/undo"),
    ]:
        assert (await who(line)).private, line
    assert await sheets(party) == before
    assert "22/30 HP" in (await party.ana("/use action=Mend target=Borin")).text
    assert "has spent Mend" in (await party.ana("/use action=Mend target=Borin")).text


@pytest.mark.parametrize(
    ("condition", "modifiers", "allowed"),
    [
        ("blessed", "+1d4 to saves, +2 AC", True),
        ("invisible", "+2 AC", True),
        ("warded", "-2 to my damage against it", True),
        ("paralyzed", "+1 AC", False),
        ("invisible", "-20 max HP", False),
        ("blessed", "+2 AC, vulnerable to fire", False),
        ("blessed", "+1d4 - 20 to saves", False),
        ("blessed", "+1d4 minus 20 to saves", False),
        ("blessed", "+1d4 − 20 to saves", False),
        ("warded", "-1 plus 20 to my damage against it", False),
        ("warded", "-1 + 20 to my damage against it", False),
    ],
)
async def test_a_friend_may_give_only_what_is_no_harm(party, condition, modifiers, allowed):
    before = await sheets(party)
    said = await party.ana("/condition add target=Borin", condition=condition, modifiers=modifiers)
    assert ("only its player or its party's GM" not in said.text) == allowed
    assert (await sheets(party) != before) == allowed


async def test_what_needs_rounds_is_refused(party):
    for line in (
        "/hazard add target=Aria hazard=burning",
        "/condition add target=Aria condition=poisoned rounds=2",
        "/condition add target=Aria condition=charmed source=Borin",
        "/temphp target=Aria amount=3 rounds=2",
        "/carry target=Aria by=Borin",
        "/creature edit target=Aria hidden=true",
        "/next",
    ):
        assert "none pass between fights" in (await party.gm(line)).text, line


async def test_members_act_on_their_own_in_any_channel_even_beside_a_strangers_fight(
    party, elsewhere
):
    await party.eve("/encounter start", channel=elsewhere)
    assert "23/30 HP" in (await party.ben("/heal target=Borin amount=5", channel=elsewhere)).text
    assert "18/30 HP" in (await party.ben("/undo", channel=elsewhere)).text


async def test_an_undo_never_overwrites_what_happened_elsewhere_since(party, elsewhere):
    await party.gm("/damage target=Aria amount=3")
    await party.ana("/levelup target=Aria gain=4", channel=elsewhere)
    assert "Left out" in (await party.gm("/undo")).text
    assert "22/22 HP" in (await party.ana("/character list")).text


async def test_a_character_that_undo_left_out_is_left_out_of_the_redo(party, elsewhere):
    await party.gm("/damage target=all amount=3")
    await party.ana("/heal target=Aria amount=3", channel=elsewhere)
    assert "Now: Borin 18/30" in (await party.gm("/undo")).text
    await party.gm("/redo")
    assert "18/18 HP" in (await party.ana("/character list")).text


async def test_two_characters_that_share_a_name_are_told_apart(table):
    await table.gm("/creature edit target=Aria name=Elder")
    await table.eve("/join name=Aria hp=7")
    await end(table)
    assert (await table.gm("/rest")).text.count("Aria") == 2
    assert "mention" in (await table.gm("/damage target=Aria amount=1")).text.lower()
    assert "6/7 HP" in (await table.gm(f"/damage target={table.eve.mention} amount=1")).text
    assert "17/18 HP" in (await table.ana("/damage target=Aria amount=1")).text
    await table.gm("/encounter start")
    assert "Aria has a namesake" in (await table.gm.click("Bring the party")).aside


async def test_the_log_goes_on_after_the_fight_and_leads_back_to_it(party):
    await party.ana("/heal target=Borin amount=2")
    assert "Aria heals Borin for 2" in (await party.eve("/log")).text
    assert "Borin takes 12" in (await party.eve.click("Show the last fight")).text


async def test_one_tap_brings_the_party_and_join_then_sets_an_initiative(party):
    await party.gm("/encounter start")
    assert "nobody to bring" in (await party.eve.click("Bring the party")).text
    said = await party.gm.click("Bring the party")
    assert "Borin joins at initiative 10 (rolled) · 18/30 HP" in said.text
    await party.ben("/join name=Borin initiative=19")
    assert (await party.creature("Borin"))["initiative"] == 19
    await party.gm("/undo")
    await party.gm("/undo")
    assert "Aria joins" in (await party.gm.click("Bring the party")).text


async def test_a_character_leaves_the_party_by_withdrawing_or_by_joining_another_fight(
    party, elsewhere
):
    await party.ana("/character withdraw name=Aria")
    await party.eve("/encounter start", channel=elsewhere)
    await party.ben("/join name=Borin", channel=elsewhere)
    assert "no party" in (await party.gm("/party")).text
    assert "Bring the party" not in (await party.gm("/encounter start")).buttons


async def test_a_party_outlives_the_purge_of_its_fight_and_of_its_log(party):
    await party.gm("/damage target=Aria amount=1")
    await party.sql("UPDATE encounters SET ended_at = 1 WHERE ended_at")
    await party.sql("UPDATE log SET at = 1")
    await party.restart()
    await party.wait(6)
    assert await party.sql("SELECT count(*) FROM log") == [(0,)]
    assert await party.sql("SELECT count(*) FROM snapshots WHERE state LIKE '%Aria%'") == [(0,)]
    assert "16/18 HP" in (await party.gm("/damage target=Aria amount=1")).text


@pytest.fixture
async def prepared(table):
    await table.gm("/creature add name=Lurker hp=9 hidden=true")
    await table.gm("/creature add name=wolf count=2")
    await table.gm("/hazard add target=Dov hazard=submerged")
    await table.gm("/encounter rule setting=recovery_rounds value=5")
    await table.gm("/damage target='Captain, Dov' amount=30")
    assert not (await table.gm("/encounter save name='Vampire reveal'")).public
    await end(table)
    return table


async def test_a_prepared_encounter_comes_back_unhurt_each_time_and_shows_nothing_early(
    prepared, elsewhere
):
    for channel in (elsewhere, prepared.channel):
        said = await prepared.gm("/encounter start prepared=vamp", channel=channel)
        assert said.private
        assert "The fight is open to join" in said.news
        assert not any(secret in said.news for secret in ("Vampire", "Lurker"))
    export = await prepared.export()
    assert (export["round"], export["ruleset"]["recovery_rounds"]) == (0, 5)
    by_name = {each["name"]: each for each in export["creatures"]}
    assert by_name.keys() == {"Captain", "Dov", "Lurker", "Wolf 1", "Wolf 2"}
    assert (by_name["Dov"]["hp"], by_name["Dov"]["hazards"]) == (20, ["submerged"])
    assert by_name["Lurker"]["hidden"]
    assert by_name["Wolf 1"]["actions"]
    assert "Bring the party" in buttons_of(said.posts[0])
    assert "Lurker" not in text_of(await prepared.board())


async def test_a_prepared_encounter_is_its_gms_alone_to_list_start_and_delete(prepared):
    for line in ("/encounter list", "/encounter start prepared=vamp", "/encounter list name=vamp"):
        assert "no prepared encounters" in (await prepared.admin(line)).text
    assert "Lurker (hidden)" in (await prepared.gm("/encounter list name=vamp")).text
    await prepared.gm("/encounter delete name='vampire reveal'")
    assert "no prepared encounters" in (await prepared.gm("/encounter list")).text


@pytest.mark.parametrize(
    ("modifiers", "most"), [("+1 to checks", 40), ("+9 max HP", 40), ("+11 max HP", 41)]
)
async def test_a_friend_cannot_switch_off_a_trait_with_a_label_of_its_name(party, modifiers, most):
    await party.ben("/action add target=Borin name=Tough text='always, +10 max HP'")
    await party.ana("/condition add target=Borin condition=tough", modifiers=modifiers)
    assert f"/{most} HP" in (await party.ben("/status target=Borin")).text
