"""When replies pile up, new commands are ignored, so that memory stays bounded."""

from contextlib import ExitStack, contextmanager
from types import SimpleNamespace

import pytest


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr("bot.delivery.replies.monotonic", lambda: clock.now)
    return clock


@contextmanager
def unanswered(table, count):
    with ExitStack() as stack:
        for _ in range(count):
            stack.enter_context(table.bot.replies.in_progress())
        yield


async def hit_is_answered(table):
    result = await table.gm.actor.slash(table.channel, "damage", target="Dov", amount="1")
    return result.acknowledged


async def test_a_command_behind_300_replies_is_ignored_and_changes_nothing(table, caplog):
    with unanswered(table, 299):
        assert await hit_is_answered(table)
        with unanswered(table, 1):
            assert not await hit_is_answered(table)
            assert not await hit_is_answered(table)
    assert (await table.creature("Dov"))["hp"] == 19
    assert caplog.text.count("new commands are ignored") == 1


async def test_replies_that_hang_keep_commands_out_for_three_seconds_only(table, clock):
    with unanswered(table, 400):
        clock.now = 2.9
        assert not await hit_is_answered(table)
        clock.now = 3.1
        assert await hit_is_answered(table)
