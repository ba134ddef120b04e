"""The benchmarks measure what they say they do."""

import sqlite3
import sys
from contextlib import AsyncExitStack, closing
from random import Random

import pytest
from click.testing import CliRunner

from benchmarks import actions, against, load
from benchmarks.__main__ import BENCHMARKS, main
from benchmarks.against import Cpu
from benchmarks.fights import encounter_of, fill, locations
from benchmarks.figures import Figure, Verdict
from bot.host.settings import Settings
from bot.service.jobs import ticks
from bot.service.runner import Service
from bot.storage import snapshots
from bot.storage.file import open_database
from tests.standin.process import REPOSITORY

START = 1_000_000


async def test_the_load_misses_until_every_timer_that_ran_out_has_fired(tmp_path):
    fill(database := tmp_path / "db", encounter_of(5, player=100), where := locations(3))
    deadlines = load.start_timers(database, [each.channel for each in where], START)
    with pytest.raises(RuntimeError, match="No timer ran out"):
        load.late_timers(database, deadlines, START)

    now = START + 30
    service = Service(Settings.model_construct(database=database), Random(0), lambda: now)
    await service.worker.open()
    met = []
    for each in where:
        met.append(load.late_timers(database, deadlines, now).verdict is Verdict.OK)
        await service.write(each.server, ticks.tick, each.channel)
    await service.worker.close()
    assert met == [False, False, True]


async def test_the_floor_rewrites_a_snapshot_that_refers_to_action_lists(tmp_path):
    fill(database := tmp_path / "db", state := encounter_of(8, player=100), where := locations(1))
    assert any(creature.stats.actions for creature in state.creatures)
    async with AsyncExitStack() as stack:
        await actions.floor(database, stack)()
    with closing(open_database(database)) as db:
        assert snapshots.load(db, where[0].channel, 0) == state


def check(monkeypatch, *figures):
    """Run `--check` on a benchmark that gives these figures."""

    async def measure(folder, quick):
        return list(figures)

    monkeypatch.setitem(BENCHMARKS, "load", measure)
    return CliRunner().invoke(main, ["--check", "load"])


@pytest.mark.parametrize(
    ("figure", "exit_code", "heading"),
    [
        (Figure("Calls", 2, most=1), 1, "Broken promises"),
        (Figure("Calls", 2, most=1, aim=0), 1, "Broken promises"),
        (Figure("Ratio", 2.6, most=3, before=2), 1, "Steps back"),
        (Figure("Ratio", 2.6, before=2, aim=1), 1, "Steps back"),
        (Figure("Ratio", 2.4, before=2, aim=1), 0, "Aims that are not yet met"),
        (Figure("Cores", 0.9, aim=0.6), 0, "Aims that are not yet met"),
        (Figure("Latency", 2, most=1, needs_quiet_host=True), 0, "Slow by the wall clock"),
    ],
)
def test_the_check_fails_only_for_a_broken_promise_or_a_step_back(
    monkeypatch, figure, exit_code, heading
):
    met = Figure("Fine", 1, most=1, before=1, aim=1)
    result = check(monkeypatch, met, figure)
    summary = result.output.partition(heading)[2]
    assert result.exit_code == exit_code
    assert figure.name in summary
    assert met.name not in summary


@pytest.mark.parametrize(
    ("now", "verdicts"),
    [
        (Cpu(process=6.9, service=4), [Verdict.OK, Verdict.OK]),
        (Cpu(process=8, service=4.3), [Verdict.AIM_NOT_MET, Verdict.OK]),
        (Cpu(process=8, service=4.5), [Verdict.AIM_NOT_MET, Verdict.STEP_BACK]),
        (Cpu(process=11.5, service=4), [Verdict.STEP_BACK, Verdict.OK]),
    ],
)
def test_a_tenth_more_cpu_than_another_revision_is_a_step_back(now, verdicts):
    figures = against.compared("/next", now, Cpu(process=10, service=4))
    assert [each.verdict for each in figures] == verdicts


@pytest.mark.skipif(sys.platform != "linux", reason="It reads /proc.")
async def test_each_command_that_is_compared_with_a_revision_takes_effect(tmp_path):
    async with against.open_table(REPOSITORY, database := tmp_path / "db") as table:
        with closing(sqlite3.connect(database)) as db:
            [(before,)] = db.execute("SELECT step FROM encounters")
            for command in against.COMMANDS:
                await table.send(command)
            assert db.execute("SELECT step FROM encounters").fetchall() == [(before + 3,)]
        cpu = table.cpu()
    assert 0 < cpu.service < cpu.process
