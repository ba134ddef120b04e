"""Spares a bot in the test's own process the costs that say nothing about what it does.

A test of the child process, or of what reaches the disk, is marked `no_shortcuts`. The fault and
install tests run the bot as a process of its own, which these do not reach.
"""

import pickle
from functools import cache
from types import SimpleNamespace

import simcord

from bot.delivery import render
from bot.host import child_process
from bot.messages.recap.chart import draw
from bot.service.monster_files import read_monster_file
from bot.storage import worker
from bot.storage.file import open_database
from rules.refusal import Refusal

_LARGE_FILE = 250_000
_large_files_read = {}
_draw_each_once = cache(draw)


class ChildOnAThread:
    """Saves the half second of a child's imports. The job and its outcome are still pickled."""

    def __init__(self, _seconds):
        self._job = None

    def send(self, job):
        self._job = pickle.loads(pickle.dumps(job))

    def receive(self):
        data = self._job.args[0]
        if self._job.func is not read_monster_file or len(data) < _LARGE_FILE:
            return pickle.loads(self._outcome())
        if data not in _large_files_read:  # Many scenarios import the same bestiary.
            _large_files_read[data] = self._outcome()
        return pickle.loads(_large_files_read[data])

    def _outcome(self):
        try:
            return pickle.dumps(("result", self._job(lambda _: None)))
        except Refusal as refusal:
            return pickle.dumps(("refusal", refusal))

    def close(self):
        pass


def _open_without_waiting_for_the_disk(path):
    db = open_database(path)
    db.execute("PRAGMA synchronous = OFF")
    return db


def _copy_of_json(value):
    return pickle.loads(pickle.dumps(value))


def install(monkeypatch):
    monkeypatch.setattr(child_process, "_Child", ChildOnAThread)
    monkeypatch.setattr(worker, "open_database", _open_without_waiting_for_the_disk)
    monkeypatch.setattr(render, "draw", _draw_each_once)
    # SimCord copies each payload several times, and `deepcopy` is slow at that.
    for module in (simcord.components, simcord.results):
        monkeypatch.setattr(module, "deepcopy", _copy_of_json)
    for module in (simcord.gateway, simcord.http.router):
        monkeypatch.setattr(module, "copy", SimpleNamespace(deepcopy=_copy_of_json))
    # SimCord looks again this often for whether the bot has come to rest. Its own wait is 50 ms.
    monkeypatch.setitem(simcord.Env._settle_internal.__kwdefaults__, "idle", 0.005)
