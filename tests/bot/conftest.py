import json

import pytest

from tests.bot.tabletop import open_tabletop


def _record(table, path):
    """A private message is edited at each tap, so its every state is kept."""
    fields, seen = ("content", "embeds", "components", "flags", "interaction_metadata"), set()

    def append_new():
        for message in table.env.backend.messages.get(table.channel.id, {}).values():
            line = json.dumps({name: getattr(message, name) for name in fields})
            if line not in seen:
                seen.add(line)
                with path.open("a", encoding="utf-8") as file:
                    file.write(f"{line}\n")

    table.on_answer = append_new


@pytest.fixture
async def empty(database, caplog, pytestconfig):
    """A channel with no encounter in it."""
    async with open_tabletop(database) as table:
        if path := pytestconfig.option.record_messages:
            _record(table, path)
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
