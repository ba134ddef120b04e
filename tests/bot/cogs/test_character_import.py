import pytest

from bot.content import load_book
from bot.service.encounter import quotas
from tests.bot.importers.characters import party
from tests.bot.importers.characters.sheets import (
    CASTER,
    PLAYER,
    beyond,
    by_hand,
    pdf,
    spell_page,
    weapons,
)

SPELLS = spell_page(("3rd LEVEL", "2 Slots OO"), {"Name": "Fireball", "SaveHit": "DEX 15"})
WIZARD = "sheet.pdf", beyond(CASTER, SPELLS)
LEVEL_6 = "sheet.pdf", beyond(CASTER | {"CLASS  LEVEL": "Wizard 6", "MaxHP": "38"}, SPELLS)


@pytest.mark.no_shortcuts
async def test_a_player_goes_from_a_pdf_to_a_cast_fireball_by_taps(empty):
    await empty.gm("/encounter start")
    await empty.gm("/creature add name=Captain hp=90 initiative=-20")
    said = await empty.eve("/character import", file=WIZARD)
    assert said.private
    await empty.eve.click("Join")
    await empty.gm.click("Begin")
    await empty.eve.click("Fireball")
    await empty.eve.click("Captain")
    assert (await empty.creature("Captain"))["hp"] < 90
    assert (await empty.creature("Ilse Marrow"))["resources"]["level 3"] == 1
    dump = await empty.sql("SELECT sheet FROM characters")
    assert PLAYER not in f"{said.text} {dump}"


class TestImportingAgain:
    async def test_it_keeps_wounds_slots_party_and_written_actions_and_can_be_undone(self, table):
        await table.eve("/character import", file=WIZARD)
        await table.eve("/join name='Ilse Marrow' initiative=1")
        await table.eve("/action add target=Ilse name=Dagger text='+9 to hit, 1'")
        await table.eve("/use action=Fireball target=Dov")
        await table.gm("/damage target=Ilse amount=7")
        await table.gm("/encounter end")
        await table.gm.click("End the encounter")
        said = await table.eve("/character import", file=LEVEL_6)
        assert "31/38 HP" in said.text
        assert "Kept as you wrote them: Dagger" in said.text
        await table.eve("/undo")
        assert "25/32 HP" in (await table.eve("/character list")).text
        await table.eve("/redo")
        await table.gm("/encounter start")
        await table.gm.click("Bring the party")
        ilse = await table.creature("Ilse Marrow")
        assert (ilse["level"], ilse["hp"], ilse["resources"]["level 3"]) == (6, 31, 1)
        assert ilse["actions"][0]["bonus"] == 9

    async def test_from_round_1_a_level_is_the_gms_to_give(self, table):
        await table.eve("/character import", file=WIZARD)
        await table.eve("/join name='Ilse Marrow' initiative=1")
        assert "levels are the GM's" in await table.eve.is_refused(
            "/character import", file=LEVEL_6
        )
        await table.gm("/levelup target=Ilse gain=1")
        assert (
            "changes their character" in (await table.eve("/character import", file=LEVEL_6)).news
        )
        assert (await table.creature("Ilse Marrow"))["max_hp"] == 38

    async def test_a_character_that_cannot_act_keeps_its_sheet(self, table):
        await table.gm("/condition add target=Borin condition=paralyzed")
        sheet = "sheet.pdf", by_hand({"ClassLevel": "Rogue 1"})
        assert "paralyzed" in await table.ben.is_refused("/character import name=Borin", file=sheet)

    async def test_the_same_sheet_changes_nothing(self, empty):
        await empty.eve("/character import", file=WIZARD)
        assert "up to date already" in (await empty.eve("/character import", file=WIZARD)).text


async def test_what_was_left_out_can_be_added_with_the_button_to_edit(empty):
    sheet = "sheet.pdf", by_hand(weapons(("Odd knife", "7", "1d4-1d6")))
    said = await empty.eve("/character import name=Wren", file=sheet)
    assert "Left out Odd knife: its damage, 1d4-1d6, is unclear" in said.text
    form = await empty.eve.click("Edit")
    said = await empty.eve.fill(form, numbers="AC 17", attack="Odd knife: +7 to hit, 1d4+4")
    assert all(each in said.text for each in ("38/38 HP", "AC 17", "Odd knife: +7 to hit, 1d4+4"))


async def test_an_imported_action_that_is_edited_outlasts_the_next_import(table):
    await table.eve("/character import", file=WIZARD)
    await table.eve.click("Edit an action")
    await table.eve.fill(await table.eve.select("Edit…", "Dagger"), text="+9 to hit, 2d4")
    assert (
        "Dagger: +9 to hit, thrown, 2d4"
        in (await table.eve("/character import", file=LEVEL_6)).text
    )


async def test_a_refusal_saves_nothing_and_offers_a_form(empty):
    said = await empty.eve("/character import", file=("scan.pdf", pdf({})))
    assert "scanned" in said.text
    assert await empty.sql("SELECT * FROM characters") == []
    await empty.eve.fill(await empty.eve.click("Type it in instead"), name="Wren", numbers="9")
    assert "Wren 9/9 HP" in (await empty.eve("/character list")).text


async def test_a_sheet_in_the_form_for_joining_is_saved_and_joins(empty):
    await empty.gm("/encounter start")
    said = await empty.eve.submit(await empty.eve.click("Join"), sheet=[WIZARD])
    assert (said.private, "Fireball" in said.text, "Ilse Marrow" in said.news) == (True,) * 3
    assert (await empty.creature("Ilse Marrow"))["hp"] == 32


async def test_what_is_typed_beside_a_sheet_replaces_the_sheets_and_the_reply_says_so(empty):
    await empty.gm("/encounter start")
    typed = {"numbers": "40, AC 19", "attack": "Kick +2, 1d4"}
    said = await empty.eve.submit(await empty.eve.click("Join"), sheet=[WIZARD], **typed)
    assert "not from the sheet: your numbers, your actions" in said.text
    ilse = await empty.creature("Ilse Marrow")
    assert (ilse["hp"], ilse["ac"]) == (40, 19)
    assert {"Kick", "Fireball"} < {each["name"] for each in ilse["actions"]}


@pytest.mark.parametrize(("file", "ac"), [(("scan.pdf", b"%PDF-1.4"), "14"), (WIZARD, "high")])
async def test_the_join_form_keeps_what_was_typed_when_it_is_refused(empty, file, ac):
    await empty.gm("/encounter start")
    await empty.eve.submit(
        await empty.eve.click("Join"), sheet=[file], name="Zed", numbers=f"7, AC {ac}"
    )
    assert not await empty.sql("SELECT 1 FROM characters")
    await empty.eve.fill(await empty.eve.click("Correct it"), numbers="7, AC 12")
    assert (await empty.creature("Zed"))["hp"] == 7


async def test_a_caster_who_lists_two_hundred_spells_fits_but_not_without_end(table, monkeypatch):
    rows = ({"Name": name} for name in list(load_book().rows.spells)[:200])
    sheet = "sheet.pdf", beyond(CASTER, spell_page(("1st LEVEL", "4 Slots"), *rows))
    assert "is saved" in (await table.eve("/character import", file=sheet)).text
    await table.eve("/join name='Ilse Marrow'")
    assert len((await table.creature("Ilse Marrow"))["actions"]) > 200
    monkeypatch.setattr(quotas, "SHEETS", 20_000)
    assert "the limit" in await table.eve.is_refused("/character import name=Twin", file=WIZARD)


@pytest.mark.parametrize("in_a_fight", [True, False])
async def test_importing_again_cannot_grow_a_party_past_its_limit(table, monkeypatch, in_a_fight):
    await table.eve("/character save name='Ilse Marrow' hp=9 level=5")
    await table.eve("/join name='Ilse Marrow'")
    if not in_a_fight:
        await table.gm("/encounter end")
        await table.gm.click("End the encounter")
    before = await table.sql("SELECT sheet FROM characters")
    monkeypatch.setattr(quotas, "PARTY", 500)
    assert "A party has" in (await table.eve("/character import", file=WIZARD)).text
    assert await table.sql("SELECT sheet FROM characters") == before


@pytest.mark.parametrize(("who", "promised"), [("eve", True), ("ana", False)])
async def test_undo_is_promised_only_where_it_would_take_the_import_back(table, who, promised):
    member = getattr(table, who)
    await member("/character import", file=WIZARD)
    assert ("/undo" in (await member("/character import", file=LEVEL_6)).text) == promised


async def test_a_long_report_opens_with_what_to_check_and_has_the_rest_a_tap_away(empty):
    features = "".join(f"* Knack {number} • PHB\n" for number in range(80))
    sheet = "sheet.pdf", beyond({"Init": "+2(A)", "FeaturesTraits1": features})
    said = await empty.eve("/character import", file=sheet)
    assert said.text.index("+2(A) was taken as 2") < said.text.index("Knack 0")
    assert not any(each in said.text for each in ("Knack 79", "Dagger"))
    await empty.eve.fill(await empty.eve.click("Edit"), numbers="AC 17")
    said = await empty.eve.click("Show all")
    assert said.private
    assert all(each in said.text for each in ("+2(A)", "Knack 79", "AC 17", "Dagger: +5 to hit"))
    await empty.eve("/character import", file=WIZARD)
    assert "Knack" not in str(await empty.sql("SELECT sheet FROM characters"))


async def test_a_style_or_an_aura_that_a_sheets_numbers_include_counts_once(empty):
    styles = "* Fighting Style • PHB\n   | Archery • PHB\n   | Dueling • PHB"
    rows = weapons(("Longbow", "+9", "1d1+4 Piercing"), ("Rapier", "+7", "1d1+6 Piercing"))
    await empty.gm("/encounter start ruleset=dnd5e")
    await empty.gm("/creature add name=Ogre hp=90 ac=5 initiative=1")
    for member, sheet in (
        (empty.eve, beyond(rows | {"FeaturesTraits1": styles})),
        (empty.ana, party.PALADIN),
    ):
        name = "Archer" if member is empty.eve else "Knight"
        await member(f"/character import name={name}", file=("sheet.pdf", sheet))
        await member(f"/join name={name} initiative=30")
    await empty.gm("/next")
    assert "+9 = 19" in (await empty.eve("/use action=Longbow target=Ogre roll=10")).text
    await empty.eve("/use action=Rapier target=Ogre roll=10")
    assert (await empty.creature("Ogre"))["hp"] == 90 - 5 - 7
    await empty.gm("/action add target=Ogre name=Glare text='DC 1 cha or frightened'")
    said = await empty.gm("/use action=Glare by=Ogre target=Knight")
    assert "+6 + 3 (Aura of Protection)" in said.text  # The sheet has +9.
