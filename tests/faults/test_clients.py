"""What Discord's own clients do with forms, menus and links, as the stand-in copies it."""

import re

import pytest

from bot.content import DATA
from tests.faults.arena import open_arena
from tests.standin import until

in_the_modules_loop = pytest.mark.asyncio(loop_scope="module")
NEXT = "Run the next fight"
RULES = "GM: play by other rules…"


def shown(opener):
    """The texts that a form opens with, by their labels."""
    rows = opener.modal["components"]
    return {row["label"]: row["component"].get("value") for row in rows}


def layout(message):
    return [[each["custom_id"] for each in row["components"]] for row in message.components]


async def list_of_edits(fight):
    """The GM's private menu of Aria's actions, whose entries open a form."""
    await fight("action add", target="Aria", name="Sword", text="+5 to hit, 1d8+3 slashing")
    message = await fight("status", target="Aria")
    for label in ("Act…", "Traits", "Edit an action"):
        message = (await fight.standin.click(fight.gm, message, label)).reply
    [menu] = message.menus
    return message, menu


@in_the_modules_loop
async def test_an_edit_opens_with_todays_numbers_and_can_be_picked_again(shared):
    standin, fight = shared.standin, await shared.fight()
    message, menu = await list_of_edits(fight)
    before = message.text, layout(message)
    for bonus in ("+5", "+9"):
        opener = await standin.pick(fight.gm, message, menu, "Sword")
        assert any(f"{bonus} to hit" in each for each in shown(opener).values() if each)
        await until(lambda: not message.picked, 5)  # The form is cancelled.
        assert (message.text, layout(message)) == before
        await fight("action add", target="Aria", name="Sword", text="+9 to hit, 1d8+3 slashing")


@in_the_modules_loop
async def test_a_correction_opens_with_what_was_typed_each_time(shared):
    standin, table = shared.standin, shared.table()
    opener = await standin.click(table.gm, await table("encounter start"), "Add monster")
    name, numbers, *_ = (label for label in shown(opener) if re.search("Name|HP", label))
    for slip in ("lots", "heaps"):
        refusal = (await standin.submit(opener, {name: "Brute", numbers: slip})).reply
        opener = await standin.click(table.gm, refusal, "Correct it")
        assert (shown(opener)[name], shown(opener)[numbers]) == ("Brute", slip)
    await standin.submit(opener, {numbers: "9"})
    assert await table.hp("Brute") == 9


@in_the_modules_loop
async def test_a_menu_that_is_answered_by_a_new_message_can_be_picked_again(shared):
    standin, table = shared.standin, shared.table()
    start, player = await table("encounter start"), standin.member("Pat")
    before = start.text, start.components
    for _ in range(2):
        refused = await standin.pick(player, start, RULES, "lethal")
        [refusal] = await until(lambda it=refused: it.followups, 5)
        assert refusal.ephemeral
    assert (start.text, start.components) == before
    for name in ("lethal", "dnd5e", "dnd5e"):
        await standin.pick(table.gm, start, RULES, name)
    await until(lambda: any("already" in each.text for each in table.channel.ephemeral), 5)
    await until(lambda: "dnd5e rules" in start.text, 5)  # That edit goes through the outbox.


@in_the_modules_loop
@pytest.mark.parametrize("after", [False, True], ids=["lost", "arrived"])
async def test_a_pick_is_answered_once_though_freeing_its_menu_fails(shared, after):
    standin, table = shared.standin, shared.table()
    start = await table("encounter start")
    table.fail("callback", drop=True, after=after)
    await standin.pick(standin.member("Pat"), start, RULES, "lethal")
    await until(lambda: table.channel.ephemeral, 5)
    await table("roll", dice="1")
    assert len(table.channel.ephemeral) == 1


@in_the_modules_loop
async def test_every_command_in_the_help_is_a_link_that_a_phone_can_tap(shared):
    standin, table = shared.standin, shared.table()
    first = await table("help")
    assert "</" in first.text
    for label in first.buttons:
        await standin.click(table.gm, page := await table("help"), label)
        assert "`/" not in page.text
    await table.begin()
    await table("attack", target="Borin", damage="1", roll=12)  # It waits, as he has no AC.
    assert "`/counter`" in (await table.board()).text


async def test_a_hosts_ruleset_can_be_played_whatever_its_files_name(tmp_path):
    names = ["суровые правила нашего стола", "我们的规则" * 8, "long " * 19 + "rules", "100% #1 🎲"]
    text = (DATA / "rulesets" / "knockout.toml").read_text("utf-8")
    (folder := tmp_path / "rulesets").mkdir()
    for rounds, name in enumerate(names, 4):
        mine = text.replace("recovery_rounds = 3", f"recovery_rounds = {rounds}")
        (folder / f"{name}.toml").write_text(mine, "utf-8")
    async with open_arena(tmp_path, WOUNDKEEPER_RULESETS=str(folder)) as arena:
        standin = arena.standin
        for rounds, name in enumerate(names, 4):
            table = arena.table()
            await standin.pick(table.gm, await table("encounter start"), RULES, name)
            assert (await table.export())["ruleset"]["recovery_rounds"] == rounds
            await standin.click(table.gm, await table("encounter end"), "End the encounter")
            await table.delivered()
            [end] = (each for each in table.channel.messages if NEXT in each.buttons)
            await standin.click(table.gm, end, NEXT)
            assert (await table.export())["ruleset"]["recovery_rounds"] == rounds
        found = await standin.autocomplete(table.gm, table.channel, "encounter start", ruleset="")
        assert set(names) < {each["value"] for each in found}
