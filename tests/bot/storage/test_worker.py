"""Writes that share a commit still succeed and fail one by one."""

import asyncio
import sqlite3
import threading
from contextlib import closing

import pytest

from bot.storage import servers
from bot.storage.worker import Unavailable, Worker
from rules.refusal import Refusal


@pytest.fixture
async def worker(tmp_path):
    worker = Worker(tmp_path / "db")
    await worker.open()
    yield worker
    await worker.close()


async def queued_together(worker, *jobs):
    gate = threading.Event()
    runs = [worker.run(lambda _: gate.wait(10), "read"), *(worker.run(j, "write") for j in jobs)]
    results = asyncio.gather(*runs, return_exceptions=True)
    await asyncio.sleep(0)
    gate.set()
    return (await results)[1:]


def adds(server):
    def job(db):
        servers.ensure(db, server)
        return server

    return job


def stored(tmp_path):
    with closing(sqlite3.connect(tmp_path / "db")) as db:
        return [server for (server,) in db.execute("SELECT id FROM servers")]


async def test_writes_that_wait_together_share_one_commit(worker, tmp_path):
    statements = []
    await worker.run(lambda db: db.conn.set_trace_callback(statements.append), "bare")
    assert await queued_together(worker, *map(adds, [1, 2, 3])) == [1, 2, 3]
    assert statements.count("BEGIN IMMEDIATE") == 1
    assert stored(tmp_path) == [1, 2, 3]


@pytest.mark.parametrize("place", [0, 1, 2])
async def test_a_refused_write_takes_back_only_its_own_changes(worker, tmp_path, place):
    def refused(db):
        servers.ensure(db, 99)
        raise Refusal("No.")

    jobs = [adds(1), adds(2)]
    jobs.insert(place, refused)
    results = await queued_together(worker, *jobs)
    assert isinstance(results.pop(place), Refusal)
    assert results == stored(tmp_path) == [1, 2]


async def test_no_write_is_acknowledged_if_a_full_disk_takes_the_transaction(worker, tmp_path):
    def fills_the_disk(db):
        db.execute("PRAGMA max_page_count = 1")
        db.execute("INSERT INTO servers (id, ruleset) VALUES (2, ?)", ["x" * 100_000])

    results = await queued_together(worker, adds(1), fills_the_disk)
    assert all(isinstance(each, Unavailable) and "disk is full" in str(each) for each in results)
    assert stored(tmp_path) == []
