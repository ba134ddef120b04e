"""What stored actions add to the cost of a fight."""

from contextlib import AsyncExitStack
from dataclasses import replace
from pathlib import Path

from benchmarks.actions import PLAYER, damage, repeat, running
from benchmarks.fights import encounter_of, fill, locations
from benchmarks.figures import Figure, compare
from bot.content import load_book, stock_monsters
from bot.importers.monsters.read import read_bestiary
from bot.storage import snapshots
from rules.model.action import ActionList
from rules.model.stats import StatBlock

_MONSTERS = 12


def monsters_from(file: Path | None) -> list[StatBlock]:
    """The twelve of a file that have the most actions or, with no file, twelve as large."""
    if file:
        found = read_bestiary(file.read_bytes(), load_book()).monsters
        return sorted(found, key=lambda each: -len(each.actions))[:_MONSTERS]
    actions = tuple(action for each in stock_monsters().values() for action in each.actions)
    return [
        StatBlock(
            name=f"Horror {chr(65 + n)}",
            max_hp=99,
            action_list=ActionList(actions=actions[n : n + 10]),
        )
        for n in range(_MONSTERS)
    ]


async def measure(folder: Path, *, quick: bool, monsters: Path | None) -> list[Figure]:
    armed = monsters_from(monsters)
    bare = [replace(each, action_list=None) for each in armed]
    states = [encounter_of(5 + _MONSTERS, PLAYER, each) for each in (armed, bare)]
    async with AsyncExitStack() as stack:
        tasks = []
        for index, state in enumerate(states):
            fill(path := folder / f"actions {index}.db", state, locations(1))
            service = await stack.enter_async_context(running(path))
            tasks.append(await repeat(damage(service, locations(1)), snapshots.UNDO_DEPTH + 5))
        name = "/damage with 12 monsters' actions, against none"
        time = await compare(name, tasks[0], tasks[1], most=1.2, samples=150 if quick else 500)
    (text, lists), (without, _) = map(snapshots.dump, states)
    # The lists are stored once, so each snapshot bears its share of them.
    shared = sum(len(snapshots.ACTION_LIST.dump(each)) for each in lists.values())
    size = len(text) + shared / (snapshots.UNDO_DEPTH + 1)
    detail = f"{len(text):,} + a share of {shared:,} bytes, against {len(without):,}"
    return [
        time,
        Figure("A snapshot with them, against none", size / len(without), 1.5, "×", detail),
    ]
