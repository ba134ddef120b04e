"""A player's undo and redo go the same way, whatever the GM has done in secret."""

import pytest

SECRETS = [
    "/creature add name=Assassin hp=30 hidden=true initiative=17",
    "/creature edit target=Captain ac=19 notes=Traitor",
    "/creature edit target=Aria notes=Changeling",
    "/damage target=Lurker amount=2",
    "/creature remove target=Lurker",
]


@pytest.mark.parametrize("action", ["/damage target=Captain amount=25", "/next"])
async def test_a_players_undo_keeps_the_secret_steps_that_followed(table, action):
    await table.gm("/creature add name=Lurker hp=9 hidden=true initiative=16")
    start = await table.export()
    for line in SECRETS:
        await table.gm(line)
    secrets_alone = await table.export()
    for _ in SECRETS:
        await table.gm("/undo")

    await table.ana(action)
    plain = (await table.ana("/undo")).text
    await table.ana(action)
    for line in SECRETS:
        assert not (await table.gm(line)).public
    both = await table.export()
    assert (await table.ana("/undo")).text == plain
    assert await table.export() == secrets_alone
    await table.ana("/redo")
    assert await table.export() == both
    for _ in (action, *SECRETS):
        await table.gm("/undo")
    assert await table.export() == start


async def test_a_secret_step_does_not_end_a_players_chance_to_redo(table):
    await table.ana("/damage target=Dov amount=3")
    await table.ana("/undo")
    await table.gm(SECRETS[0])
    assert "put back" in (await table.ana("/redo")).text
    assert [(await table.creature(name))["hp"] for name in ("Dov", "Assassin")] == [17, 30]


async def test_a_maximum_that_the_gm_set_in_secret_caps_what_an_undo_gives_back(table):
    await table.ana("/damage target=Captain amount=3")
    assert not (await table.gm("/creature edit target=Captain max_hp=38")).public
    assert "took back" in (await table.ana("/undo")).text
    captain = await table.creature("Captain")
    assert (captain["hp"], captain["max_hp"]) == (38, 38)


async def test_a_step_that_the_player_saw_still_blocks_their_undo(table):
    await table.ana("/damage target=Dov amount=3")
    await table.gm("/damage target=Borin amount=1")
    await table.gm(SECRETS[0])
    assert "Ask a GM" in await table.ana.is_refused("/undo")
