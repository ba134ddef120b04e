"""Stopping, starting twice, sharing the work, and sharing Discord's allowance."""

import asyncio
import bisect
import itertools
import math
import os
import re
import signal
import sys

import pytest

from tests.faults.arena import QUICK, announcements, open_arena
from tests.standin import BotProcess, StandIn, until

SHARD_OF_TWO = [{"WOUNDKEEPER_SHARD_COUNT": "2", "WOUNDKEEPER_SHARD_IDS": id_} for id_ in "01"]


def last_words(bot):
    assert "Traceback" not in bot.output
    return bot.output.splitlines()[-1]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM")
async def test_sigterm_finishes_what_is_in_hand_and_exits_cleanly(arena):
    fight = await arena.fight()
    post = fight.fail_posts(held=True)
    await fight.fell()
    reply = fight.fail("callback", after=True, held=True)
    await fight("creature kill", target="Dov")

    os.kill(arena.bot.pid, signal.SIGTERM)
    async with asyncio.timeout(5):
        while "restarting" not in (await fight("roll", dice="1")).text:
            pass
    post.end()
    await until(lambda: announcements(fight.channel))
    reply.end()

    assert await arena.bot.wait() == 0
    assert not arena.sql("SELECT * FROM outbox")
    await fight.hears_fall_and_death_once()
    assert " ERROR " not in arena.bot.output
    assert "Traceback" not in arena.bot.output


async def test_a_second_process_for_the_same_servers_is_refused(arena):
    async with BotProcess(arena.standin, arena.database) as second:
        assert await second.wait() == 1
    assert "already running" in last_words(second)
    assert arena.standin.gateway.identifies == 1
    assert await (await arena.fight()).hp("Dov") == 5


async def test_two_processes_on_one_database_each_look_after_their_own_servers(tmp_path):
    async with (
        open_arena(tmp_path, 0, **SHARD_OF_TWO[0]) as arena,
        BotProcess(arena.standin, arena.database, env=QUICK | SHARD_OF_TWO[1]) as second,
    ):
        await arena.standin.connected(0, 1)
        ours, theirs = fights = [await arena.fight(shard=(each, 2)) for each in (0, 1)]
        await asyncio.gather(
            *(fight("damage", target="Aria", amount=1) for _ in range(10) for fight in fights)
        )
        for fight in fights:
            assert await fight.hp("Aria") == 9990
            await fight("encounter timer", every="1h")
        outage = theirs.fail("send", status=503, times=math.inf)
        await theirs.fell_and_kill()

        await second.kill()
        await arena.standin.connected(0)  # What the dead process had sent has arrived by now.
        outage.end()
        requests = len(theirs.requests())
        for table in ("outbox", "boards"):
            arena.sql(f"UPDATE {table} SET due = 0")
        steps = [fight.stored("step") for fight in fights]
        for fight in fights:
            fight.time_is_up()
        await until(lambda: ours.stored("step") > steps[0])
        await ours.board()
        assert theirs.stored("step") == steps[1]
        assert len(theirs.requests()) == requests

        await second.start()
        await theirs.hears_fall_and_death_once()
        await theirs.board()
        assert [each.route for each in arena.standin.requests].count("sync") == 1


async def test_under_pressure_the_bot_keeps_within_its_allowance_and_deaths_go_first(arena):
    standin = arena.standin
    crowd = [arena.table() for _ in range(55)]
    for each in crowd:
        await each("encounter start")
    arena.sql("UPDATE boards SET due = 0")  # All at once, and each board wants a pin as well.
    await until(lambda: all(each.channel.pins for each in crowd))
    times = [each.at for each in standin.requests if "/channels/" in each.path]
    assert max(bisect.bisect(times, at + 1) - index for index, at in enumerate(times)) < 50
    assert 429 not in {each.status for each in standin.requests}

    # As one shard of 24, the process has two requests a second.
    counting, dying = [[await arena.fight(shard=(0, 24)) for _ in range(2)] for _ in range(2)]
    for fight in (*counting, dying[0]):
        await fight.fell()
        await fight.delivered()
    outage = standin.fail("send", status=503, times=math.inf)
    for fight in (*counting, dying[0]):
        await fight("round")
    for fight in dying:
        await fight("creature kill", target="Dov")
    await dying[1]("creature kill", target="Borin")
    await arena.bot.kill()
    outage.end()
    arena.sql("UPDATE outbox SET due = id, attempts = 0")
    arena.sql("UPDATE boards SET due = 0")
    start = len(standin.requests)
    await arena.start(0, WOUNDKEEPER_SHARD_COUNT="24", WOUNDKEEPER_SHARD_IDS="0")

    def sent():
        return [each for each in standin.requests[start:] if each.route in ("send", "edit")]

    await until(lambda: len(sent()) >= 7)
    deaths, countdowns, board = sent()[:4], sent()[4:6], sent()[6]
    assert {each.channel_id for each in deaths} == {fight.channel.id for fight in dying}
    assert {each.channel_id for each in countdowns} == {fight.channel.id for fight in counting}
    assert [bool(each.body.get("embeds")) for each in (*countdowns, board)] == [False, False, True]
    in_order = (each.body["content"] for each in deaths if each.channel_id == dying[0].channel.id)
    assert ["dead" in text for text in in_order] == [False, True]


async def test_a_wrong_token_gets_one_sentence_and_is_not_logged(tmp_path):
    async with (
        StandIn() as standin,
        BotProcess(standin, tmp_path / "db", env={"DISCORD_TOKEN": "a-wrong-secret"}) as bot,
    ):
        assert await bot.wait() == 1
    assert "Discord refused the token" in last_words(bot)
    assert "a-wrong-secret" not in bot.output
    assert not standin.violations


async def test_a_badly_pasted_token_works_until_it_is_reset_and_is_never_logged(tmp_path):
    async with StandIn(token="first.half.second") as standin:
        # A failed sync is logged, and does not stop the bot.
        standin.fail("sync", status=429, retry_after=600)
        pasted = {"DISCORD_TOKEN": "  first.half\n.second \n"}
        async with BotProcess(standin, tmp_path / "db", env=pasted) as bot:
            await standin.connected()
            standin.gateway.revoke_token()
            assert await bot.wait() == 1
    assert "could not be synced" in bot.output
    assert "Discord refused the token" in bot.output.splitlines()[-1]
    assert "first.half" not in bot.output
    assert not standin.violations


async def test_a_resume_plays_the_commands_missed_but_not_those_given_up_on(arena):
    # A process of its own, so that the connection drops before discord.py calls the shard ready.
    fight, gateway = await arena.fight(), arena.standin.gateway
    resumes = gateway.resumes
    gateway.reachable.clear()
    gateway.drop()
    given_up = fight.send("damage", target="Aria", amount=7)
    with pytest.raises(TimeoutError):
        await given_up.acknowledged()
    again = fight.send("damage", target="Aria", amount=7)
    gateway.reachable.set()
    await again.acknowledged()
    assert await fight.hp("Aria") == 9993
    assert gateway.resumes == resumes + 1


async def test_it_keeps_dialling_with_longer_waits_whatever_the_gateway_does(arena):
    fight, gateway = await arena.fight(), arena.standin.gateway
    for refusals in (["503", "close", "close", "503", "close"], ["close"] * 4):
        await asyncio.sleep(0.6)  # The connection has lasted, so the waits start again.
        gateway.dials.clear()
        identifies = gateway.identifies
        gateway.refusals.extend(refusals)
        gateway.drop()
        await until(lambda n=identifies: gateway.identifies > n or not arena.bot.running, 10)
        assert arena.bot.running
        await arena.standin.connected()
        assert len(gateway.dials) == len(refusals) + 1
        for tries, (before, after) in enumerate(itertools.pairwise(gateway.dials)):
            assert after - before >= 0.014 * 2**tries
    waits = [float(each) for each in re.findall(r"Next try in ([\d.]+) s", arena.bot.output)]
    assert waits[5] < waits[4]  # They start again after a success.
    await fight.fell_and_kill()
    await fight.hears_fall_and_death_once()
