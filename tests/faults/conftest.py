import pytest
import pytest_asyncio

pytest.register_assert_rewrite(
    "tests.faults.arena", "tests.faults.player", "tests.faults.fight_player"
)

from tests.faults.arena import open_arena  # noqa: E402


@pytest.fixture
async def arena(tmp_path):
    """A process that the test may stop, or whose disk it may fill."""
    async with open_arena(tmp_path) as arena:
        yield arena


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def _one_for_the_module(tmp_path_factory):
    async with open_arena(tmp_path_factory.mktemp("arena")) as arena:
        yield arena


@pytest.fixture
def shared(_one_for_the_module):
    """A process that a module's tests share. They must run in the module's event loop."""
    arena = _one_for_the_module
    start = len(arena.bot.output)
    yield arena
    for fault in arena.standin.rest.faults:
        fault.end()
    output, violations = arena.bot.output[start:], arena.standin.violations.copy()
    arena.standin.violations.clear()
    print(output)  # noqa: T201 (Shown if the test fails.)
    assert not violations
    assert "Traceback" not in output
