import pytest

from tests.bot.tabletop import open_tabletop


@pytest.fixture
async def empty(database, caplog):
    """A channel with no encounter in it."""
    async with open_tabletop(database) as table:
        yield table
    crashes = [r for r in caplog.get_records("call") if r.levelname == "ERROR" and r.exc_info]
    assert table.expects_errors or not crashes


@pytest.fixture
async def table(empty):
    """Round 1, and Aria's turn. Ana plays Aria and Ben plays Borin; the rest are the GM's."""
    await empty.gm("/encounter start")
    await empty.ana("/join name=Aria hp=18 initiative=20 ac=14")
    await empty.gm("/creature add name=Captain hp=40 initiative=15 ac=15")
    await empty.ben("/join name=Borin hp=30 initiative=10 ac=16")
    await empty.gm("/creature add name=Dov hp=20 initiative=5")
    await empty.gm("/next")
    return empty
