import gc
import os
import shutil
import sys
from pathlib import Path

import hypothesis
import pytest
from hypothesis.internal.conjecture import providers

from bot.storage.file import open_database
from tests import shortcuts

pytest.register_assert_rewrite("tests.rules.fight", "tests.bot.tabletop")

# Without bytecode, each child process that a test starts would compile the whole bot again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

# These run only with `--all`, or when they are named.
SLOW = ("demo", "faults", "installed", "standin", "test_benchmarks.py")
SLOWER_STILL = ("image",)  # Only when it is named.
SLOWEST_FIRST = (
    "tests/installed/",
    "tests/demo/",
    "tests/scenarios/",
    "tests/bot/service/",
    "tests/faults/",
    "tests/rules/test_properties.py",
    "tests/bot/",
)


def pytest_addoption(parser):
    what = "add the slow, fault, browser, install and benchmark tests, and more random fights"
    parser.addoption("--all", action="store_true", help=what)
    what = "append each message that a bot on SimCord shows to this file, as a line of JSON"
    parser.addoption("--record-messages", type=Path, help=what)


def pytest_configure(config):
    hypothesis.settings.register_profile("suite", max_examples=100 if config.option.all else 10)
    hypothesis.settings.load_profile("suite")
    # Hypothesis mixes in the literals of whichever modules a worker has imported, so seeded
    # examples would differ from run to run. It has no public switch for that.
    providers._get_local_constants = providers.Constants


def pytest_ignore_collect(collection_path, config):
    left_out = SLOWER_STILL if config.option.all else SLOW + SLOWER_STILL
    is_ours = collection_path.parent == Path(__file__).parent
    return (is_ours and collection_path.name in left_out) or None


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """The modules and the collected tests never die, so they need not be searched for garbage."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.collect()
        gc.freeze()
        gc.set_threshold(100_000)
        gc.enable()


def pytest_collection_modifyitems(config, items):
    """Workers take files in this order. With the quick ones last, they finish together."""

    def rank(item):
        places = (n for n, start in enumerate(SLOWEST_FIRST) if item.nodeid.startswith(start))
        return next(places, len(SLOWEST_FIRST))

    if not (config.option.all or config.args_source is pytest.Config.ArgsSource.ARGS):
        config.hook.pytest_deselected(items=[x for x in items if x.get_closest_marker("slow")])
        items[:] = [each for each in items if not each.get_closest_marker("slow")]
    items.sort(key=rank)


@pytest.fixture(autouse=True)
def _no_settings_of_the_developers(monkeypatch):
    for name in list(os.environ):
        if name.upper().startswith(("WOUNDKEEPER_", "DISCORD_TOKEN")):
            monkeypatch.delenv(name)


@pytest.fixture(autouse=True)
def _shortcuts(request, monkeypatch):
    if not request.node.get_closest_marker("no_shortcuts"):
        shortcuts.install(monkeypatch)


@pytest.fixture(scope="session")
def _migrated(tmp_path_factory):
    path = tmp_path_factory.mktemp("migrated") / "woundkeeper.db"
    open_database(path).close()
    return path


@pytest.fixture
def database(_migrated, tmp_path):
    """The path of an empty database. A copy is quicker to make than the migrations are to run."""
    return Path(shutil.copy(_migrated, tmp_path))
