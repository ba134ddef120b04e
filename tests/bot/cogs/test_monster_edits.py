"""Editing a monster in its bestiary."""

import pytest

from bot.service.encounter import quotas

HP = "json_extract(stats, '$.body.max_hp')"
HOUND = (
    "Name,HP,AC,Resistances,Actions\n"
    'Hound,13,12,fire,"Bite: +4 to hit, 1d6+2 piercing\nHowl: DC 11 wis or frightened"\n'
)


async def opened(member, sheet=HOUND, **options):
    await member("/bestiary import", file=("monsters.csv", sheet.encode()), **options)
    return await member.click("See or edit it")


async def edit(member, **values):
    return await member.fill(await member.click("Edit"), **values)


async def edit_action(member, name, **values):
    return await member.fill(await member.select("Edit an action…", name), **values)


async def test_numbers_and_actions_are_corrected_for_the_next_fight(table):
    await opened(table.gm)
    said = await edit(table.gm, numbers="20 HP, AC 14", attack="Claw: +3 to hit, 1d4 slashing")
    assert "Saved in your own bestiary: Hound 20 HP" in said.text
    assert "Claw: +3 to hit" in said.text
    assert "Howl: DC" not in said.text
    assert "Bite: +9" in (await edit_action(table.gm, "Bite", text="+9 to hit, 2d6 piercing")).text
    assert "Howl is removed" in (await edit_action(table.gm, "Howl", remove=True)).text
    await table.gm("/creature add name=Hound")
    hound = await table.creature("Hound")
    assert (hound["max_hp"], hound["ac"], hound["defenses"]) == (20, 14, [])
    assert [(each["name"], each["bonus"]) for each in hound["actions"]] == [
        ("Bite", 9),
        ("Claw", 3),
    ]


async def test_a_form_that_is_sent_as_it_opened_changes_nothing(empty):
    await opened(empty.gm)
    assert "nothing changed" in (await edit(empty.gm)).text
    assert "nothing changed" in (await edit_action(empty.gm, "Howl")).text


async def test_a_mistake_is_given_back_and_loses_no_monster(empty, monkeypatch):
    await opened(empty.gm)
    before = await empty.sql("SELECT * FROM bestiary")
    said = await edit(empty.gm, name="Cur", numbers="20 HP, AC lots")
    assert said.buttons == ["Correct it"]
    monkeypatch.setattr(quotas, "BELONGINGS", (1, 1))
    said = await empty.gm.fill(await empty.gm.click("Correct it"), numbers="20 HP", attack="Rage")
    assert "the limit" in said.text
    assert await empty.sql("SELECT * FROM bestiary") == before


@pytest.mark.parametrize("name", ["Brute 2", "ж: " + "%" * 30])
async def test_a_monster_is_renamed_but_never_over_another(empty, name):
    await empty.gm("/bestiary import", file=("a.csv", b"Name,HP\nRat,1"))
    page = await opened(empty.gm)
    assert "There is a Rat in your own" in (await edit(empty.gm, name="Rat")).text
    await edit(empty.gm, name=name)
    await edit(empty.gm, numbers="5 HP")
    names = await empty.sql(f"SELECT name, {HP} FROM bestiary ORDER BY 2")
    assert names == [("Rat", 1), (name, 5)]
    assert page.buttons == ["Edit"]
    assert "renamed or deleted" in (await empty.gm.click("See or edit it")).text


async def test_a_keeper_edits_either_of_two_namesakes_and_not_the_other(empty):
    await opened(empty.admin)
    await opened(empty.admin, private=True)
    await edit(empty.admin, numbers="7 HP")
    await empty.admin("/bestiary list search=Hound")
    # Of two entries with one label, this picks the last.
    assert "in this server's" in (await empty.admin.select("See or edit…", "Hound")).text
    assert "your own Hound too" in (await edit(empty.admin, numbers="9 HP")).text
    rows = await empty.sql(f"SELECT owner, {HP} FROM bestiary ORDER BY 1")
    assert rows == [(0, 9), (empty.admin.id, 7)]


async def test_one_who_is_no_longer_a_keeper_cannot_read_or_edit_the_servers(empty):
    await empty.admin("/server gm-role", role=empty.guild.default_role)
    await opened(empty.gm)
    form = await empty.gm.click("Edit")
    await empty.admin("/server gm-role", role=empty.admins)
    assert "Manage Server" in (await empty.gm.fill(form, numbers="1 HP")).text
    assert "Manage Server" in (await empty.gm.click("See or edit it")).text
    assert "Manage Server" in (await empty.gm.select("Edit an action…", "Bite")).text
    assert await empty.sql(f"SELECT {HP} FROM bestiary") == [(13,)]


async def test_a_built_in_monster_has_no_editor(empty):
    assert not (await empty.gm("/bestiary list search=Goblin")).reply.components


async def test_an_edit_names_the_prepared_fights_with_an_older_copy_under_any_name(table):
    await opened(table.gm)
    await table.gm("/creature add name=Hound")
    await table.gm("/creature edit target=Hound name=Rex")
    await table.gm("/encounter save name=Kennel")
    await table.gm("/bestiary list search=hound")
    assert "prepared Kennel has an older Hound" in (await edit(table.gm, numbers="9 HP")).text


async def test_every_action_of_a_long_list_can_be_reached(empty):
    actions = "\n".join(f"Move {number:02}: 1 fire" for number in range(80))
    page = await opened(empty.gm, f'Name,HP,Actions\nHydra,9,"{actions}"')
    assert page.buttons == ["Edit", "Show page 2 of 2 ▶"]
    await empty.gm.click(page.buttons[1])
    form = await empty.gm.select("Move 75 – Move 79", "Move 79")
    assert "Move 79: 2 cold" in (await empty.gm.fill(form, text="2 cold")).text
