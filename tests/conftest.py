import gc
import os
import shutil
import sys
from pathlib import Path

import pytest

from bot.storage.file import open_database

pytest.register_assert_rewrite("tests.rules.fight", "tests.bot.tabletop")

# Without bytecode, each child process that a test starts would compile the whole bot again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

SLOWEST_FIRST = (
    "tests/demo/",
    "tests/scenarios/",
    "tests/bot/service/",
    "tests/faults/",
    "tests/rules/test_properties.py",
    "tests/bot/",
)


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """The modules and the collected tests never die, so they need not be searched for garbage."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.collect()
        gc.freeze()
        gc.set_threshold(20_000)
        gc.enable()


def pytest_collection_modifyitems(items):
    """Workers take files in this order. With the quick ones last, they finish together."""

    def rank(item):
        places = (n for n, start in enumerate(SLOWEST_FIRST) if item.nodeid.startswith(start))
        return next(places, len(SLOWEST_FIRST))

    items.sort(key=rank)


@pytest.fixture(autouse=True)
def _no_settings_of_the_developers(monkeypatch):
    for name in list(os.environ):
        if name.upper().startswith(("WOUNDKEEPER_", "DISCORD_TOKEN")):
            monkeypatch.delenv(name)


@pytest.fixture(scope="session")
def _migrated(tmp_path_factory):
    path = tmp_path_factory.mktemp("migrated") / "woundkeeper.db"
    open_database(path).close()
    return path


@pytest.fixture
def database(_migrated, tmp_path):
    """The path of an empty database. A copy is quicker to make than the migrations are to run."""
    return Path(shutil.copy(_migrated, tmp_path))
