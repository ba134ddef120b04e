"""The package works from an install outside the checkout, with only what that install brings."""

import re
import subprocess
import sys
from pathlib import Path
from shutil import which
from urllib.request import urlopen

import pytest

from tests.standin import BotProcess, StandIn, until

pytestmark = pytest.mark.installed

ROOT = Path(__file__).parents[2]
SCENARIOS = ROOT / "tests" / "scenarios"


def uv(*words):
    subprocess.run([which("uv") or pytest.fail("These need uv."), "--quiet", *words], check=True)


def install(folder, requirement):
    """Returns the folder of the new environment's programs."""
    uv("venv", "--python", sys.executable, folder / "venv")
    uv("pip", "install", "--python", folder / "venv", requirement)
    return folder / "venv" / ("Scripts" if sys.platform == "win32" else "bin")


@pytest.fixture(scope="module", params=["wheel", "git"])
def source(request, tmp_path_factory):
    if request.param == "git":
        return f"git+{ROOT.as_uri()}"
    folder = tmp_path_factory.mktemp("dist")
    uv("build", "--out-dir", folder, ROOT)
    return next(folder.glob("*.whl")).as_uri()


async def test_run_needs_neither_the_demo_nor_the_development_tools(source, tmp_path):
    programs = install(tmp_path, f"woundkeeper @ {source}")
    demo = [programs / "woundkeeper", "demo"]
    refused = subprocess.run(demo, capture_output=True, text=True, cwd=tmp_path)  # noqa: ASYNC221
    assert "`demo` extra" in refused.stderr

    async with StandIn() as discord:
        channel, gm = discord.channel(discord.guild()), discord.member("GM")
        command = [programs / "woundkeeper", "run"]
        async with BotProcess(discord, tmp_path / "fights.db", command=command):
            await discord.connected(timeout=90)
            await discord.slash(gm, channel, "encounter start", ruleset="lethal")
            await discord.slash(gm, channel, "creature add", name="goblin")
            await discord.slash(gm, channel, "damage", target="goblin", amount="99")
            for path in ("help", "bestiary template"):
                assert "went wrong" not in (await discord.slash(gm, channel, path)).reply.text
            question = await discord.slash(gm, channel, "encounter end")
            await discord.click(gm, question.reply, "End the encounter")
            await until(lambda: any(message.attachments for message in channel.messages), 60)
    assert any("is dead" in message.text for message in channel.messages)
    assert not discord.violations


def test_the_demo_serves_its_page_and_stored_actions_play(source, tmp_path):
    programs = install(tmp_path, f"woundkeeper[demo] @ {source}")
    command = [programs / "woundkeeper", "demo", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=tmp_path) as demo:
        try:
            address = next(m[0] for line in demo.stdout if (m := re.search(r"http://\S+", line)))
            with urlopen(address) as page:
                assert b"<html" in page.read()
        finally:
            demo.kill()

    if source.endswith(".whl"):
        # One file is enough here: `test_scenarios.py` plays them all.
        play = [programs / "python", SCENARIOS / "play.py", SCENARIOS / "stored_actions.txt"]
        assert b"Passed" in subprocess.check_output(play, cwd=tmp_path)
