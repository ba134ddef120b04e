"""A prepared encounter keeps how it was set up, and says what it could not keep."""

import pytest


async def restart_from(table, name):
    await table.gm("/encounter end")
    await table.gm.click("End the encounter")
    return await table.gm(f"/encounter start prepared={name}")


async def test_all_but_wounds_and_clocks_is_kept_and_the_rest_is_named(table):
    await table.gm("/condition add target=Captain condition=invisible")
    await table.gm("/condition add target=Captain condition=charmed source=Dov")
    await table.gm("/condition add target=Captain condition=frightened source=Aria")
    await table.gm("/temphp target=Captain amount=10")
    await table.gm("/condition add target=Dov condition=blinded rounds=2")
    await table.gm("/damage target=Dov amount=99")
    await table.gm("/encounter timer every=1h")
    said = await table.gm("/encounter save name=Lair")
    assert (
        "Not kept: Aria and Borin, whom players play; what players' creatures put on Captain; "
        "the wounds of Dov; what runs out on Dov; the timer."
    ) in said.text
    await restart_from(table, "Lair")
    captain, dov = await table.creature("Captain"), await table.creature("Dov")
    assert (captain["conditions"], captain["temp_hp"]) == (["charmed", "invisible"], 10)
    assert (dov["conditions"], dov["hp"]) == ([], 20)


async def test_the_title_is_kept(empty):
    await empty.gm("/encounter start name=Ambush")
    await empty.gm("/creature add name=Orc hp=9 hidden=true")
    said = await empty.gm("/encounter save name=Lair")
    assert "Not kept" not in said.text
    assert "Ambush is open to join" in (await restart_from(empty, "Lair")).news


async def test_a_namesake_is_replaced_only_after_a_question(table):
    await table.gm("/encounter save name=Lair")
    await table.gm("/creature remove target=Dov")
    question = await table.gm("/encounter save name=lair")
    assert "Dov" in question.text
    assert "Dov" in (await table.gm("/encounter list name=Lair")).text
    await table.gm.click("Replace it")
    assert "Dov" not in (await table.gm("/encounter list name=Lair")).text


@pytest.mark.parametrize("revealed", [False, True])
async def test_its_monsters_numbers_are_as_secret_as_they_were(table, revealed):
    if revealed:
        await table.gm("/creature reveal target=Captain numbers=true")
    await table.gm("/encounter save name=Lair")
    said = await restart_from(table, "Lair")
    seen = {each["name"]: each["hp"] for each in (await table.export(table.ana))["creatures"]}
    assert seen == {"Captain": 40 if revealed else None, "Dov": None}
    assert ("AC 15" in said.public) == revealed


async def test_saving_a_set_up_warns_of_what_the_channel_has_seen(empty):
    assert "channel sees the set-up" in (await empty.gm("/encounter list")).text
    await empty.gm("/encounter start")
    await empty.gm("/creature add name=Spy hp=9 hidden=true")
    assert "has seen" not in (await empty.gm("/encounter save name=One")).text
    await empty.gm("/creature add name=Orc hp=9")
    assert "this channel has seen Orc." in (await empty.gm("/encounter save name=Two")).text


async def test_a_gm_lists_the_fights_that_they_run_and_nobody_elses(table):
    for name, member in (("Cellar", table.gm), ("Attic", table.eve)):
        await member(f"/encounter start name={name}", channel=table.guild.create_text_channel(name))
    text = (await table.gm("/encounter list")).text
    assert f"<#{table.channel.id}> The fight · round 1, Aria to act · last move <t:" in text
    assert "Cellar · setting up" in text
    assert "Attic" not in text


async def test_a_drained_maximum_is_not_kept(table):
    await table.gm("/action add target=Captain name=Sap text='-8 max HP'")
    await table.gm("/use action=Sap by=Captain target=Dov")
    assert (await table.creature("Dov"))["hp"] == 12
    assert "what runs out on Dov" in (await table.gm("/encounter save name=Lair")).text
    await restart_from(table, "Lair")
    assert (await table.creature("Dov"))["hp"] == 20
