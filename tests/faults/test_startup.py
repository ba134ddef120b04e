"""A first run that meets trouble, and Ctrl+C before the bot is ready."""

import asyncio
import math
import os
import re
import signal
import ssl
import sys

import pytest
import trustme

from tests.standin import BotProcess, StandIn, until
from tests.standin.process import REPOSITORY

needs_signals = pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send SIGINT")


def bot_after(standin, tmp_path, code):
    """The bot, in a process that runs some code first."""
    command = [sys.executable, "-c", f"{code}\nfrom bot.__main__ import main\nmain()", "run"]
    env = {"PYTHONPATH": str(REPOSITORY)}
    return BotProcess(standin, tmp_path / "db", command=command, env=env)


def runnable(commands):
    """How many synced commands a member can run: those that have no subcommands."""
    below = ([o for o in each.get("options", []) if o["type"] in (1, 2)] for each in commands)
    return sum(runnable(each) or 1 for each in below)


async def test_a_first_run_with_only_certifis_authorities_syncs_in_the_end_and_says_so(tmp_path):
    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(bundle := tmp_path / "certifi.pem")
    async with StandIn(tls=tls) as standin:
        table, _ = standin.channel(standin.guild()), standin.guild()
        standin.fail("sync", status=503, times=2)
        last_try = standin.fail("sync", held=True)
        code = f"import certifi; certifi.where = lambda: {str(bundle)!r}"
        async with bot_after(standin, tmp_path, code) as bot:
            await until(lambda: last_try.struck or not bot.running)
            assert bot.output.count("could not be synced") == 2
            await standin.connected()
            await asyncio.sleep(0.3)  # For discord.py to call itself ready.
            assert "Ready" not in bot.output
            last_try.end()
            ready = await until(lambda: re.search(r"Ready as .*\n", bot.output))
            assert (await standin.slash(standin.member("Gwen"), table, "encounter start")).reply
    assert f"with {runnable(standin.commands.values())} commands in 2 servers." in ready[0]


@needs_signals
async def test_ctrl_c_among_the_imports_ends_it_in_silence(tmp_path):
    code = """import signal, sys
sys.addaudithook(
    lambda event, args: event == "import" and args[0] == "discord" and signal.raise_signal(2)
)"""
    async with StandIn() as standin, bot_after(standin, tmp_path, code) as bot:
        assert await bot.wait() == -signal.SIGINT
    assert bot.output == ""


@needs_signals
async def test_ctrl_c_while_it_cannot_log_in_ends_it_cleanly(tmp_path):
    async with StandIn() as standin:
        standin.fail("me", status=503, times=math.inf)
        async with BotProcess(standin, tmp_path / "db") as bot:
            await until(lambda: bot.output.count("Cannot reach Discord") > 1)
            os.kill(bot.pid, signal.SIGINT)
            assert await bot.wait() == 0
    assert not re.search("Traceback|ERROR|Unclosed", bot.output), bot.output


@needs_signals
async def test_ctrl_c_while_it_waits_for_discord_ends_it_cleanly(tmp_path):
    async with StandIn() as standin:
        standin.gateway.reachable.clear()
        async with BotProcess(standin, tmp_path / "db") as bot:
            await until(lambda: standin.gateway.dials)
            os.kill(bot.pid, signal.SIGINT)
            assert await bot.wait() == 0
        standin.gateway.reachable.set()
    assert not re.search("Traceback|ERROR|WARNING", bot.output), bot.output


@pytest.mark.parametrize("route", ["me", "application", "gateway"])
async def test_it_waits_for_a_discord_that_is_down_at_login(tmp_path, route):
    async with StandIn() as standin:
        standin.fail(route, status=503, times=2)
        outage = standin.fail(route, drop=True, times=math.inf)
        async with BotProcess(standin, tmp_path / "db") as bot:
            await until(lambda: bot.output.count("Cannot reach Discord") > 3 or not bot.running)
            outage.end()
            await until(lambda: "Ready as" in bot.output or not bot.running)
            assert await bot.terminate() == 0
    assert not re.search("Traceback|ERROR|Unclosed", bot.output), bot.output


async def test_a_gateway_that_is_down_at_the_start_gets_a_line_for_each_try(tmp_path):
    async with StandIn() as standin:
        standin.gateway.refusals.extend(["503", "close", "503", "close"])
        async with BotProcess(standin, tmp_path / "db") as bot:
            await standin.connected(timeout=10)
    assert bot.output.count("Shard 0 is not connected") == 4
    assert "Traceback" not in bot.output


async def test_a_reset_connection_is_redialled_with_waits_as_macos_reports_it(tmp_path):
    code = """import errno, aiohttp
usual = aiohttp.ClientSession._ws_connect
async def as_on_macos(*args, **options):
    try:
        return await usual(*args, **options)
    except (aiohttp.ClientOSError, aiohttp.ServerDisconnectedError):
        raise aiohttp.ClientOSError(54, "Connection reset by peer") from None
aiohttp.ClientSession._ws_connect = as_on_macos"""
    async with StandIn() as standin, bot_after(standin, tmp_path, code) as bot:
        gateway = standin.gateway
        await standin.connected()
        gateway.refusals.extend(["reset"] * 1000)
        gateway.drop()
        await until(lambda: bot.output.count("[Errno 54]") >= 5 or not gateway.refusals)
        # aiohttp tries a second time by itself.
        assert len(gateway.dials) <= 1 + 2 * 6
        assert gateway.dials[-1] - gateway.dials[1] >= 0.015 * (2**4 - 1)
        gateway.refusals.clear()
        await standin.connected()
    assert "Traceback" not in bot.output
