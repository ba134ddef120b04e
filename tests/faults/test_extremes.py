"""The largest and the most varied of everything, through the real process."""

from contextlib import closing
from itertools import product

import psutil
import pytest
from sqlite_utils import Database

from bot.storage import bestiary
from rules import limits
from rules.model.action import ActionList
from rules.model.stats import StatBlock
from rules.names import fold
from rules.parsing.entries import parse_action
from tests.rules.fight import BOOK
from tests.standin import until

pytestmark = pytest.mark.asyncio(loop_scope="module")

MIB = 2**20
LONGEST_OPTION = 6000  # What Discord lets through.

# Each with the number that its refusal must name.
PAST_THE_LIMITS = [
    ("creature add", {"name": "Rat", "hp": 1, "count": 198}, "200"),
    ("creature add", {"name": "Rat", "hp": 1, "count": 2**53}, "200"),
    ("creature add", {"name": "x" * 41, "hp": 1}, "40"),
    ("creature add", {"name": "x" * 100, "hp": 1}, "40"),
    ("creature add", {"name": "x" * LONGEST_OPTION, "hp": 1}, "100"),  # The option's own limit.
    ("join", {"name": "x" * 41, "hp": 1}, "40"),
    ("damage", {"target": "Dov", "amount": "1+" * 150 + "1"}, "300"),
    ("damage", {"target": "Dov", "amount": "9" * LONGEST_OPTION}, "300"),
    ("damage", {"target": "Dov", "amount": "501d6"}, "500"),
    ("damage", {"target": "Dov", "amount": "300d6 + 201d6"}, "500"),
    ("roll", {"dice": "9" * 290 + "d6"}, "500"),
    ("heal", {"target": "Dov", "amount": "1d1001"}, "1,000"),
    ("roll", {"dice": "(" * 11 + "1" + ")" * 11}, "10"),
    ("roll", {"dice": "(" * 149 + "1" + ")" * 149}, "10"),
    ("creature add", {"name": "Titan", "hp": 1_000_001}, "1,000,000"),
    ("join", {"name": "Titan", "hp": 1_000_001}, "1,000,000"),
    ("creature edit", {"target": "Dov", "max_hp": 2**53}, "1,000,000"),
    ("encounter timer", {"every": "9s"}, "10 seconds"),
    ("encounter timer", {"every": "7d1s"}, "7 days"),
    ("encounter timer", {"every": "999999d"}, "7 days"),
]
FILES_PAST_THE_LIMITS = [
    (b"x" * (8 * MIB + 1), "8 MiB"),
    (b"Name,HP\n" + b"".join(b"Rat %d,1\n" % number for number in range(5001)), "5,000"),
    (b"Name,HP\n" + b"a,1\n" * (2 * MIB - 2), "5,000"),
    (b"[" + b"{}," * (2 * MIB) + b"{}]", "5,000"),
]


@pytest.fixture
def capped(shared):
    """The process, unable to take more than a further 400 MiB where the system can see to that."""
    process = psutil.Process(shared.bot.pid)
    if not hasattr(process, "rlimit"):
        yield shared
        return
    before = process.rlimit(psutil.RLIMIT_DATA)
    process.rlimit(psutil.RLIMIT_DATA, (process.memory_info().data + 400 * MIB, before[1]))
    yield shared
    process.rlimit(psutil.RLIMIT_DATA, before)


async def test_input_past_each_limit_is_refused_in_time_and_by_name(capped):
    fight = await capped.fight()
    before = await fight.export()
    imports = [
        ("bestiary import", {"file": capped.standin.upload("monsters", data)}, limit)
        for data, limit in FILES_PAST_THE_LIMITS
    ]
    for command, options, limit in PAST_THE_LIMITS + imports:
        reply = await fight(command, **options)
        assert reply.ephemeral, reply.text
        assert limit in reply.text, (command, reply.text)
    assert await fight.export() == before
    assert fight.stored("timer_every") is None
    assert not capped.sql("SELECT * FROM bestiary WHERE server = :id", id=fight.channel.guild.id)


async def test_every_kind_of_message_keeps_to_discords_contract(shared):
    """The fixture fails the test if any request broke a limit or the OpenAPI document."""
    standin, fight = shared.standin, await shared.fight()
    gm, player = fight.gm, standin.member("Pat")
    await fight("join", player, name="@everyone `<#1>` 🐉", hp=9)
    await fight("encounter timer", every="1h")
    form = await standin.click(gm, fight.prompt, "Damage")
    await standin.submit(form, {"Who": ["Dov"], "Amount": "5 fire"})
    await fight("hazard add", target="Dov", hazard="burning")
    await fight("execute", target="Dov", by="Aria")
    await fight("temphp", target="Borin", amount=3)
    await fight("temphp", target="Borin", amount=5)
    await fight("condition add", target="Borin", condition="poisoned", rounds=2)
    await fight("attack", target="Borin", damage="1d4", roll=15)
    await fight("bestiary import", file=standin.upload("a.csv", b"Name,HP,Odd\nRat,1,x\n"))
    await fight("undo")
    await fight.board()

    await fight("creature add", name="🐉" * 8 + "*_" * 14, hp="1d1000", count=196, owner=gm)
    await fight("damage", target="all", amount=500)
    await fight("round")
    assert len((await fight.export())["creatures"]) == 200
    assert await standin.autocomplete(gm, fight.channel, "damage", target="")
    await standin.submit(
        await standin.click(gm, fight.prompt, "Heal"), {"Who": "Aria", "Amount": "1"}
    )
    for command in ("log", "help", "rules", "privacy", "bestiary template", "bestiary list"):
        await fight(command)
    for paged in (await fight.board(), await fight("status")):
        await standin.click(gm, paged, next(iter(paged.buttons)))
    await standin.click(gm, await fight("encounter end"), "End the encounter")
    await until(lambda: not fight.channel.pins, 60)
    await fight.delivered()

    files = [each for message in fight.channel.messages for each in message.attachments]
    assert any(each.data.startswith(b"\x89PNG") for each in files)
    assert any(each.filename.endswith(".txt") for each in files)
    requests = fight.requests()
    routes = {"callback", "edit_reply", "send", "edit", "pin", "unpin"}
    assert {each.route for each in requests} == routes
    assert {each.body["type"] for each in fight.requests("callback")} == {4, 5, 6, 7, 8, 9}
    assert {each.status for each in requests} <= {200, 204, None}
    assert "sync" in {each.route for each in standin.requests}


def _store_monster(fight, name, texts):
    """Put a monster in the server's bestiary. A command for each action would take seconds."""
    actions = []
    for action, text in texts.items():
        actions.append(parse_action(action, text, BOOK, actions))
    stats = StatBlock(name=name, max_hp=9, action_list=ActionList(actions=tuple(actions)))
    which = bestiary.BestiaryId(fight.channel.guild.id, bestiary.SERVERS_OWN)
    with closing(Database(fight.arena.database)) as db, db.conn:
        bestiary.save(db, which, fold(name), name, bestiary.CODEC.dump(stats))


async def test_the_largest_panel_and_target_picker_keep_to_discords_limits(shared):
    """The stand-in refuses a message that breaks one, and the fixture fails the test."""
    standin, fight = shared.standin, shared.table()
    gm, pack = fight.gm, "Wolf" + "~|" * 16
    attacks = [
        f"Bite {letters}{'~|' * 16}!"
        for letters in map("".join, product("abcdefghijklmnop", repeat=2))
    ][: limits.STORED_ACTIONS - 4]
    breath, flurry, *others = (
        f"{word}{'~|' * 17}" for word in ("Breath", "Flurry", "Strike", "Volley")
    )
    texts = {
        flurry: f"2 {others[0]} or 2 {others[1]}",
        breath: "DC 15 dex, 1 fire, half, 1/day",
        **dict.fromkeys((*others, *attacks), "+9 to hit, 1 piercing, DC 10 con or poisoned, 3/day"),
    }
    texts = {each: texts[each] for each in (*others, flurry, breath, *attacks)}

    await fight("encounter start")
    assert len(str(fight.stored("id"))) == 19
    fight.sql("UPDATE encounters SET last_id = 9000000 WHERE channel = :channel")
    last, last_text = texts.popitem()
    _store_monster(fight, pack, texts)
    await fight("creature add", name=pack)
    await fight("action add", target=pack, name=last, text=last_text)
    await fight("bestiary save", target=pack)
    await fight("creature remove", target=pack)
    await fight("creature add", name=pack, count=30, initiative=20)
    await fight("creature add", name="🐉" * 36, hp=9, count=170, initiative=1, owner=gm)
    await fight("damage", target="🐉" * 36 + " 1", amount=9)  # The panel offers to execute it.
    await fight("condition add", target=pack, condition="prone")  # And to stand up.
    await fight("next")
    await fight.delivered()
    creatures = (await fight.export())["creatures"]
    assert len(creatures) == limits.CREATURES
    lengths = [len(each["name"]) for each in creatures[0]["actions"]]
    assert lengths == [limits.NAME_LENGTH] * limits.STORED_ACTIONS

    def menu_with(message, label):
        menus = message.menus.items()
        return next(
            (x for x, menu in menus if label in [o["label"] for o in menu["options"]]), None
        )

    async def click(message, label):
        if menu := menu_with(message, label):
            return (await standin.pick(gm, message, menu, label)).reply
        return (await standin.click(gm, message, label)).reply

    def shape(message):
        """How many buttons it has, and how many options each menu has."""
        return len(message.buttons), [len(menu["options"]) for menu in message.menus.values()]

    prompt = next(each for each in fight.channel.messages if "GM's panel" in each.buttons)
    panel = await click(prompt, "GM's panel")
    assert shape(panel) == (9, [25, 25])

    async def find(action):
        """Pick an action on whichever page of the list has it."""
        await click(panel, "All actions…")
        while not menu_with(panel, action):
            assert shape(panel)[1] == [25, 25, 25]
            await click(panel, next(each for each in panel.buttons if each.endswith("▶")))
        await click(panel, action)

    await find(attacks[24])
    for option in ("Advantage", "Disadvantage", "Long range"):
        await click(panel, option)
    assert shape(panel) == (9, [5, 25])
    _, several = panel.menus
    targets = [each["label"] for each in panel.menus[several]["options"]]
    used = await standin.pick(gm, panel, several, *targets)
    await standin.until(lambda: panel.deleted)
    panel = await click(used.followups[-1], "My panel")  # It was held back, as the blows wait.
    assert shape(panel) == (9, [25, 25])

    await find(breath)
    await click(panel, "Back")
    await find(flurry)
    await click(panel, next(iter(panel.buttons)))
    assert shape(panel) == (9, [5, 25])

    # So many targets do not fit in the id of the button that asks which alternative.
    question = await fight("use", action=flurry, by=pack, target=", ".join(targets))
    assert shape(await click(question, next(iter(question.buttons)))) == (9, [5, 25])
    await fight.delivered()
    assert any("Bite bi" in each.text for each in fight.channel.messages)
