"""What a large import costs, and what it does to everybody else."""

import asyncio
import csv
import io
import os
from collections.abc import Iterator
from functools import partial
from itertools import count
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter

from benchmarks.figures import Figure
from bot.content import load_book
from bot.host.child_process import ChildQueue, run_in_child
from bot.service.monster_files import read_monster_file

_RECORDED = 8.5  # The large sheet's CPU, against a small one's.
_SECTIONS = ("Traits", "Actions")
_LORE = "The {0} has a knack for finding its way through marsh and fog, and leaves no trail. "
_ATTACK = (
    "**{1}.** Melee Weapon Attack: +{2} to hit, reach 5 ft., one target. "
    "Hit: 9 ({3}d6 + {2}) slashing damage. If the target is a creature, it must succeed on a "
    "DC {4} Strength saving throw or be knocked prone."
)
_BREATH = (
    "**Breath (Recharge 5-6).** The {0} exhales fire in a 30-foot cone. Each creature in that area "
    "must make a DC {1} Dexterity saving throw, taking 21 ({2}d6) fire damage on a failed save, or "
    "half as much damage on a successful one."
)


def monsters(size: int) -> Iterator[dict[str, str]]:
    """Made-up monsters of about the SRD's length, with four actions each, up to so many bytes."""
    roll = Random(0).randint
    for number in count():
        kind = f"beast{number}"
        attacks = [
            _ATTACK.format(kind, name, roll(1, 14), roll(1, 6), roll(8, 22))
            for name in ("Bite", "Claw")
        ]
        both = f"**Multiattack.** The {kind} makes one bite attack and one claw attack."
        monster = {
            "Name": f"Horror {number}x",
            "Armor Class": f"{roll(10, 20)} (natural armor)",
            "Hit Points": f"{roll(5, 300)} (9d10 + 18)",
            "Saving Throws": f"Dex +{roll(1, 9)}, Con +{roll(1, 9)}",
            "Damage Resistances": "cold; piercing and slashing from nonmagical attacks",
            "Traits": "\n".join(f"**{name}.** {_LORE.format(kind) * 2}" for name in ("Sly", "Shy")),
            "Actions": "\n".join([both, *attacks, _BREATH.format(kind, roll(8, 22), roll(2, 20))]),
        }
        if (size := size - sum(map(len, monster.values()))) < 0:
            return
        yield monster


def sheet(size: int) -> bytes:
    rows, file = list(monsters(size)), io.StringIO()
    csv.writer(file).writerows([rows[0].keys(), *(row.values() for row in rows)])
    return file.getvalue().encode()


def markdown(size: int) -> bytes:
    def line(label: str, value: str) -> str:
        if label == "Name":
            return f"\n## {value}\n*Large beast, unaligned*"
        return f"### {label}\n{value}" if label in _SECTIONS else f"- **{label}** {value}"

    return "\n".join(line(*each) for row in monsters(size) for each in row.items()).encode()


async def measure(_: Path, *, quick: bool) -> list[Figure]:
    book, turns = load_book(), ChildQueue()

    async def read(server: int, data: bytes) -> float:
        start = perf_counter()
        async with turns.of(server):
            await run_in_child(partial(read_monster_file, data, book), partial(asyncio.sleep, 0))
        return perf_counter() - start

    async def cpu_of_child(data: bytes) -> float:
        before = sum(os.times()[2:4])
        await read(1, data)
        return sum(os.times()[2:4]) - before

    large_sheet, large_text, small = sheet(3_600_000), markdown(5_600_000), sheet(5_000)
    of_the_sheet = await cpu_of_child(large_sheet)
    of_a_small_one = median([await cpu_of_child(small) for _ in range(3)])

    own_before = sum(os.times()[:2])
    whole, wait = await asyncio.gather(read(1, large_text), read(2, small))
    in_the_bot = sum(os.times()[:2]) - own_before
    return [
        Figure("CPU to import a 3.6 MB sheet", of_the_sheet, unit=" s", aim=2.8),
        Figure(
            "The same, against a sheet of 5 kB",
            of_the_sheet / of_a_small_one,
            unit="×",
            detail=f"{of_a_small_one:.2f} s, which is mostly the start of its process",
            before=_RECORDED,
        ),
        Figure("The bot's own CPU while a 6 MB text is read", in_the_bot, 0.5, " s"),
        Figure(
            "Another server's import meanwhile",
            wait,
            2,
            " s",
            f"{whole:.1f} s for the text",
            needs_quiet_host=True,
        ),
    ]
