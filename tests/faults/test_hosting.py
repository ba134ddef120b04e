"""What a host sees of a real process: `woundkeeper check`, the log, and a stop."""

import asyncio
import math
import re
import socket
import sys
from importlib.metadata import version
from unittest.mock import Mock

import psutil
import pytest
from click.testing import CliRunner

from bot.cli import main
from tests.faults.arena import open_arena
from tests.standin import BotProcess, StandIn, until


async def check(database, *options, **settings):
    """Its exit code, and what it said."""
    env = {"WOUNDKEEPER_DATABASE": str(database), **settings}
    result = await asyncio.to_thread(CliRunner().invoke, main, ["check", *options], env=env)
    return f"{result.exit_code} {result.output}"


async def check_comes_to_say(words, database, **settings):
    async with asyncio.timeout(30):
        while not re.match(words, await check(database, **settings)):
            pass


async def test_a_check_passes_only_while_the_bot_is_connected_and_answers(tmp_path, monkeypatch):
    database = tmp_path / "db"
    async with StandIn() as standin:
        outage, gateway = standin.fail("me", status=503, times=math.inf), standin.gateway
        async with BotProcess(standin, database) as bot:
            await check_comes_to_say("1 .*has not logged in", database)
            outage.end()
            await check_comes_to_say("0 The bot is connected", database)

            gateway.reachable.clear()
            gateway.drop()
            await check_comes_to_say("1 .*Shard 0 is not connected", database)
            gateway.reachable.set()
            await check_comes_to_say("0 ", database)

            psutil.Process(bot.pid).suspend()
            assert re.match("1 .*did not answer", await check(database, "--timeout=0.2"))
            psutil.Process(bot.pid).resume()
            await check_comes_to_say("0 ", database)
    assert "Traceback" not in bot.output
    # It was killed, and its port may be another program's by now.
    monkeypatch.setattr(socket, "create_connection", connect := Mock())
    assert re.match("1 .*No bot is running", await check(database))
    assert not connect.called


async def test_a_check_covers_the_shards_of_its_settings(tmp_path):
    of_two = {"WOUNDKEEPER_SHARD_COUNT": "2"}
    async with open_arena(tmp_path, 0, WOUNDKEEPER_SHARD_IDS="0", **of_two) as arena:
        await check_comes_to_say("0 ", arena.database, WOUNDKEEPER_SHARD_IDS="0", **of_two)
        assert re.match("1 .*No bot .* for shard 1", await check(arena.database, **of_two))


async def test_the_log_names_the_version_and_database_and_at_no_level_what_was_typed(tmp_path):
    async with open_arena(tmp_path, WOUNDKEEPER_LOG_LEVEL="DEBUG") as arena:
        fight = await arena.fight()
        await fight.board()
        await arena.bot.terminate()
        first = arena.bot.output
        await arena.start(WOUNDKEEPER_LOG_LEVEL="warning")
        await fight.fell()
        assert await arena.bot.terminate() == 0
        assert arena.bot.output == first
        await arena.start(WOUNDKEEPER_LOG_LEVEL="")
        await until(lambda: arena.bot.output.count("is starting") == 2)
    start = f"Woundkeeper {version('woundkeeper')} is starting with"
    assert first.splitlines()[0].endswith(f"{start} a new database, {arena.database}")
    assert f"{start} the database {arena.database}" in arena.bot.output
    assert f"Answering /creature add in channel {fight.channel.id}" in first
    assert not re.search("Aria|Gwen|interaction-", first)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM")
@pytest.mark.parametrize("signalled", ["the bot", "its reader"])
async def test_a_stop_during_an_import_is_answered_and_does_not_blame_the_file(arena, signalled):
    table, standin = arena.table(), arena.standin
    rows = (f"Orc {n}x,15,Axe. +5 to hit; {n} slashing\n" for n in range(4000))  # To take a while.
    file = standin.upload("monsters.csv", "".join(["Name,HP,Actions\n", *rows]).encode())
    importing = table.send("bestiary import", file=file)
    [reader] = await until(psutil.Process(arena.bot.pid).children)
    await until(lambda: "bot.host.child_process" in reader.cmdline())
    if signalled == "the bot":
        reader.suspend()  # As if the file took a minute.
        assert await arena.bot.terminate() == 0
    else:  # By default, systemd signals every process of a unit.
        reader.terminate()
    assert "Send it again in a moment" in (await standin.reply_to(importing)).text
    assert not reader.is_running()
    assert "Traceback" not in arena.bot.output


async def test_it_waits_and_keeps_its_token_when_the_days_logins_are_used_up(tmp_path):
    async with StandIn() as standin:
        standin.gateway.logins_left, standin.gateway.logins_renewed_in = 0, 0.05
        async with BotProcess(
            standin, tmp_path / "db", env={"WOUNDKEEPER_SHARD_COUNT": "1"}
        ) as bot:
            await until(lambda: bot.output.count("logins are used up") > 1 or not bot.running)
            assert not standin.gateway.dials
            standin.gateway.logins_left = 1
            await standin.connected()


async def test_a_server_that_added_the_bot_while_it_was_off_is_greeted_once(tmp_path):
    async with StandIn() as standin:
        new, old = (standin.channel(standin.guild(with_bot=each)) for each in (False, True))
        standin.add_bot(new.guild)
        async with BotProcess(standin, tmp_path / "db") as bot:
            await until(lambda: new.messages, 10)
            await bot.terminate()
            await bot.start()
            await until(lambda: bot.output.count("Ready as") == 2)
            await bot.terminate()
    [greeting] = new.messages
    assert "encounter start" in greeting.text
    assert not old.messages
