"""Whose turn the scheduler's work takes, and what it does when deadlines or the clock move."""

import asyncio
from datetime import timedelta
from unittest.mock import Mock

import pytest

from bot.service.jobs import delivery, maintenance, ticks
from bot.service.runner import Unavailable
from tests.bot.tabletop import open_tabletop, text_of

DAY = 24 * 3600


async def where(table):
    export = await table.export()
    return export["round"], *export["turn"]


async def test_all_the_work_of_a_server_waits_in_that_servers_line(table, monkeypatch):
    worker, lines = table.bot.service.worker, {}
    run = worker.run

    async def noting_lines(job, mode, *, server=None, **how):
        def traced(db):
            db.conn.set_trace_callback(lines.setdefault(server, []).append)
            return job(db)

        return await run(traced, mode, server=server, **how)

    await table.wait(1)
    monkeypatch.setattr(worker, "run", noting_lines)
    await table.gm("/encounter timer every=10s")
    await table.gm.suggestions("damage", "target")
    assert "Round 2" in await table.wait(15)
    assert lines.keys() == {None, table.guild.id}
    for work in ("snapshots", "UPDATE outbox", "DELETE FROM outbox", "UPDATE boards"):
        assert [server for server in lines if work in "".join(lines[server])] == [table.guild.id]


async def test_a_server_whose_work_is_held_up_delays_no_others_timer(table, monkeypatch):
    busy = table.env.create_guild("Busy")
    gm, hall = busy.add_member(table.gm.actor.user), busy.create_text_channel("hall")
    await gm.slash(hall, "encounter start")
    await gm.slash(hall, "creature add", name="Orc", hp="1")
    await gm.slash(hall, "next")
    await gm.slash(hall, "encounter timer", every="10s")
    await table.gm("/encounter timer every=10s")
    worker = table.bot.service.worker
    run = worker.run

    async def slow_for_one(job, mode, *, server=None, **how):
        await asyncio.sleep(3600 if server == busy.id else 0)
        return await run(job, mode, server=server, **how)

    monkeypatch.setattr(worker, "run", slow_for_one)
    await table.wait(25)
    assert await where(table) == (3, "Aria")
    assert not any("Round 2" in each.content for each in hall.history())


async def test_a_tick_does_nothing_if_a_click_moved_the_deadline_after_it_was_found_due(table):
    await table.gm("/encounter timer every=10s mode=turn")
    await table.bot.remove_cog("Scheduler")
    await table.wait(11)
    [(encounter,)] = await table.sql(
        "SELECT id FROM encounters WHERE timer_due < ?", table.env.now().timestamp()
    )
    await table.ana.click("End turn")
    for seconds, turn in ((0, "Captain"), (11, "Borin")):
        await table.wait(seconds)
        with table.env.time_context():
            await table.bot.service.write(table.guild.id, ticks.tick, encounter)
        assert await where(table) == (1, turn)


@pytest.fixture
def set_back(table, monkeypatch):
    """Sets the host's clock back, and leaves its monotonic one alone."""

    def by(seconds):
        now = table.env.now
        monkeypatch.setattr(table.env, "now", lambda: now() - timedelta(seconds=seconds))

    return by


@pytest.mark.parametrize("while_stopped", [False, True])
async def test_a_clock_set_back_costs_a_timer_one_interval_at_most(table, set_back, while_stopped):
    await table.gm("/encounter timer every=20s")
    await table.wait(10)
    set_back(DAY)
    if while_stopped:
        await table.restart()
    await table.wait(18)
    assert await where(table) == (1, "Aria")
    await table.wait(6)
    assert await where(table) == (2, "Aria")


async def test_a_clock_set_back_a_little_leaves_the_deadline_that_was_shown(table, set_back):
    await table.gm("/encounter timer every=30s")
    await table.wait(12)
    deadline = await table.sql("SELECT timer_due FROM encounters")
    set_back(5)
    await table.wait(8)
    assert await table.sql("SELECT timer_due FROM encounters") == deadline


async def test_a_deadline_stored_by_the_old_clock_after_the_change_is_caught(table, set_back):
    await table.gm("/encounter timer every=10s")
    set_back(DAY)
    await table.wait(2)
    await table.sql("UPDATE encounters SET timer_due = timer_due + ?", DAY)
    assert "Round 2" in await table.wait(17)


async def test_a_clock_set_back_holds_up_no_post_board_or_heartbeat(table, set_back):
    await table.gm("/encounter timer every=1h")
    board = await table.board()
    table.env.inject_error("POST", "/channels/*/messages", status=503, times=1)
    assert not (await table.gm("/damage target=Aria amount=18")).news
    set_back(DAY)
    assert "incapacitated" in await table.wait(8)
    assert text_of(await table.board()) != text_of(board)
    [(beat,)] = await table.sql("SELECT at FROM heartbeats")
    assert 0 <= table.env.now().timestamp() - beat < 10


async def test_a_server_that_has_the_bot_is_never_purged_whatever_is_on_record(tmp_path):
    async with open_tabletop(tmp_path / "db", tick_seconds=3600) as table:
        await table.gm("/encounter start")
        await table.sql("UPDATE servers SET left_at = 1")
        await table.wait(3 * 3600)
        assert await table.sql("SELECT id, left_at FROM servers") == [(table.guild.id, None)]


def count_jobs(table, monkeypatch):
    """A list that grows with each job that the database is given."""
    worker, jobs = table.bot.service.worker, []
    run = worker.run
    monkeypatch.setattr(worker, "run", lambda *job, **how: jobs.append(job) or run(*job, **how))
    return jobs


async def test_an_idle_bot_does_nothing_until_the_hourly_purge_or_a_command(table, monkeypatch):
    await table.wait(120)
    jobs = count_jobs(table, monkeypatch)
    await table.wait(3400)
    assert not jobs
    await table.wait(3600)
    assert 0 < len(jobs) < 10
    await table.gm("/damage target=Aria amount=11")
    assert "7/18" in text_of(await table.board())


def count_passes(table, monkeypatch):
    scheduler, passes = table.bot.get_cog("Scheduler"), []
    run_pass = scheduler.run_pass
    monkeypatch.setattr(scheduler, "run_pass", lambda shards: passes.append(1) or run_pass(shards))
    return passes


async def test_a_lone_command_costs_one_pass_with_its_board(table, monkeypatch):
    await table.wait(120)
    passes = count_passes(table, monkeypatch)
    await table.gm("/damage target=Aria amount=11")
    assert "7/18" in text_of(await table.board())
    assert len(passes) == 1


@pytest.mark.parametrize("job", [delivery.due_board, delivery.finish_board])
async def test_a_board_that_found_the_database_busy_is_come_back_to(table, monkeypatch, job):
    troubles = [Unavailable("Busy.")]

    def busy_once(*args, **options):
        if troubles:
            raise troubles.pop()
        return job(*args, **options)

    await table.wait(120)
    monkeypatch.setattr(delivery, job.__name__, busy_once)
    await table.gm("/damage target=Aria amount=11")
    assert "7/18" in text_of(await table.board())
    assert await table.sql("SELECT due FROM boards") == [(None,)]


@pytest.mark.slow
async def test_a_change_during_a_slow_edit_gets_an_edit_of_its_own(table, monkeypatch):
    show = table.bot.boards._show

    async def slowly(board):
        await asyncio.sleep(4)
        return await show(board)

    await table.wait(120)
    monkeypatch.setattr(table.bot.boards, "_show", slowly)
    for seconds in (2, 10):
        await table.gm("/damage target=Aria amount=4")
        await table.wait(seconds)
    assert "10/18" in text_of(await table.board())


async def test_a_long_timer_takes_few_passes_and_runs_out_on_time(table, monkeypatch):
    await table.gm("/encounter timer every=1h")
    jobs = count_jobs(table, monkeypatch)
    assert "Round 2" not in await table.wait(3599)
    assert len(jobs) < 150
    assert "Round 2" in await table.wait(2)


async def test_an_outage_is_noticed_though_it_begins_just_after_a_long_sleep(table):
    await table.wait(120)
    await table.gm("/encounter timer every=30s")
    for event, seconds in (("shard_disconnect", 100), ("shard_resumed", 3)):
        with table.env._bot_scope():
            table.bot.dispatch(event, 0)
        await table.wait(seconds)
    assert await where(table) == (1, "Aria")
    assert "Round 2" in await table.wait(30)


async def trouble(table):
    with table.env._bot_scope():
        return await table.bot.find_trouble()


async def test_a_check_finds_a_scheduler_that_fails_or_has_stopped(table, monkeypatch):
    await table.wait(120)
    assert await trouble(table) is None
    with monkeypatch.context() as locked:
        locked.setattr(maintenance, "due_work", Mock(side_effect=Unavailable("Busy.")))
        await table.gm("/damage target=Aria amount=1")
        await table.wait(2)
        assert "last pass failed" in await trouble(table)
    await table.wait(2)
    assert await trouble(table) is None
    table.bot.get_cog("Scheduler")._alarm.cancel()
    assert "has stopped" in await trouble(table)
