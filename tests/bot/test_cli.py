import base64

import pytest
from click.testing import CliRunner

from bot.cli import main
from tests.bot.tabletop import open_tabletop

LINK = (
    "https://discord.com/oauth2/authorize?client_id=1234567890123456789"
    "&scope=bot+applications.commands&permissions=2252074691709952\n"
)


@pytest.fixture
def woundkeeper(tmp_path, monkeypatch):
    """Runs the command in an empty folder. Whatever it is given, it cannot connect."""

    def connect(*_):
        raise AssertionError("It got as far as connecting.")

    def run(*arguments, token=None, **settings):
        env = {f"WOUNDKEEPER_{name.upper()}": str(value) for name, value in settings.items()}
        env = {"WOUNDKEEPER_DATABASE": "woundkeeper.db", "DISCORD_TOKEN": token} | env
        return CliRunner().invoke(main, arguments, env=env, catch_exceptions=False)

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("bot.app.Woundkeeper.start", connect)
    monkeypatch.setattr("bot.cli.start_logging", lambda _: None)
    return run


def complaint(result):
    assert result.exit_code == 1
    [line] = result.output.splitlines()
    return line


@pytest.mark.parametrize("token", [None, "", " \n"])
def test_without_a_token_run_says_how_to_get_one(woundkeeper, token):
    assert "There is no token: get a token from" in complaint(woundkeeper("run", token=token))


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"keep_days": "a month"}, "WOUNDKEEPER_KEEP_DAYS"),
        ({"tick_seconds": 0}, "WOUNDKEEPER_TICK_SECONDS"),
        ({"privacy_url": "ask me"}, "WOUNDKEEPER_PRIVACY_URL"),
        ({"shard_ids": "one", "shard_count": 2}, "WOUNDKEEPER_SHARD_IDS"),
        ({"shard_ids": "0"}, "needs a WOUNDKEEPER_SHARD_COUNT"),
        ({"shard_ids": "0,2", "shard_count": 2}, "needs a WOUNDKEEPER_SHARD_COUNT"),
        ({"rulesets": "nowhere"}, "no such folder"),
        ({"database": "a-file/woundkeeper.db"}, "Cannot write beside"),
    ],
)
def test_a_bad_setting_gets_one_sentence(woundkeeper, tmp_path, settings, words):
    (tmp_path / "a-file").touch()
    assert words in complaint(woundkeeper("run", token="secret", **settings))


def test_a_stand_in_must_be_on_this_machine(woundkeeper):
    assert "on this machine" in complaint(woundkeeper("invite", stand_in="http://far.invalid"))


def test_an_env_file_in_another_encoding_gets_one_sentence(woundkeeper, tmp_path):
    (tmp_path / ".env").write_text("DISCORD_TOKEN=secret", "utf-16")
    assert "UTF-8" in complaint(woundkeeper("invite"))


def test_the_invite_link_comes_from_the_token_or_the_applications_id(woundkeeper):
    token = base64.b64encode(b"1234567890123456789").decode().rstrip("=") + ".secret.part"
    assert woundkeeper("invite", token=token).output == LINK
    assert woundkeeper("invite", application_id=1234567890123456789).output == LINK


@pytest.mark.parametrize("token", [None, "not-a-token", "é"])
def test_without_either_invite_says_what_it_needs(woundkeeper, token):
    assert "WOUNDKEEPER_APPLICATION_ID" in complaint(woundkeeper("invite", token=token))


async def test_a_backup_never_overwrites_and_leaves_nothing_when_it_fails(woundkeeper, tmp_path):
    assert "no database" in complaint(woundkeeper("backup", "copy.db"))
    (tmp_path / "junk.db").write_text("Not a database. " * 100)
    assert "backup failed" in complaint(woundkeeper("backup", "copy.db", database="junk.db"))
    assert not (tmp_path / "copy.db").exists()
    async with open_tabletop(tmp_path / "woundkeeper.db"):
        assert "exists already" in complaint(woundkeeper("backup", "junk.db"))
        assert "Cannot write" in complaint(woundkeeper("backup", "nowhere/copy.db"))
    assert (tmp_path / "junk.db").read_text().startswith("Not a database.")
