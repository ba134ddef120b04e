"""The cost of one whole `/damage`, from the typed words to the message that would be sent."""

import gc
from collections.abc import AsyncIterator, Iterable
from contextlib import AsyncExitStack, asynccontextmanager, closing
from functools import partial
from itertools import count, cycle
from pathlib import Path
from random import Random
from time import time

import discord

from benchmarks.fights import GM, TARGET, Location, encounter_of, fill, locations
from benchmarks.figures import Figure, Task, compare
from bot.delivery.render import render
from bot.host.settings import Settings
from bot.messages.parts.message import Message
from bot.service.context import Caller
from bot.service.encounter.targeting import CommandBuilder, TargetResolver
from bot.service.runner import Service
from bot.service.use_cases.base import act
from bot.storage import snapshots
from bot.storage.file import open_database
from bot.storage.snapshots import CODEC, UNDO_DEPTH
from rules.commands.attacks import Attack
from rules.commands.health import Damage
from rules.commands.turns import EndTurn
from rules.model.aim import Aim, RollOptions

PLAYER = 100
CROWDED = "10000.db"
_RECORDED_AGAINST_THE_FLOOR = {12: 2.2, 50: 1.1}  # By the number of creatures.

_interactions = count(1)


@asynccontextmanager
async def running(path: Path) -> AsyncIterator[Service]:
    service = Service(Settings.model_construct(database=path), Random(0), time)
    await service.worker.open()
    gc.collect()
    gc.freeze()  # As the bot does when it starts.
    try:
        yield service
    finally:
        await service.worker.close()


def damage(service: Service, where: Iterable[Location]) -> Task:
    """A player hits the troll, in each seat by turns. Its secrets make for two tellings."""

    def build(resolver: TargetResolver) -> Damage:
        targets = resolver.targets(TARGET.lower())
        amount = f"2d6+{next(_interactions) % 9} fire"
        return Damage(targets=targets, amount=amount, by=resolver.source(None, targets).creature)

    return _played(service, where, build)


def attack(service: Service, where: Iterable[Location]) -> Task:
    """The same, with a roll that hits."""

    def build(resolver: TargetResolver) -> Attack:
        target = resolver.target(TARGET.lower())
        by = resolver.source(None, (target,)).creature
        assert by is not None
        aim = Aim(targets=(target,), call=RollOptions(bonus=7, thrown=15))
        return Attack(by=by, aim=aim, damage="1d8+4")

    return _played(service, where, build)


def next_turn(service: Service, where: Iterable[Location]) -> Task:
    return _played(service, where, lambda _: EndTurn(), GM)


def _played(
    service: Service, where: Iterable[Location], build: CommandBuilder, member: int = PLAYER
) -> Task:
    turns = cycle(where)
    client = discord.Client(intents=discord.Intents.none())  # It never connects.

    async def task() -> None:
        location = next(turns)
        caller = Caller(next(_interactions), location.server, location.channel, member)
        answer = await service.answer(caller, lambda request: act(request, build), writes=True)
        if answer is None or answer.reply.private or not isinstance(answer.reply.message, Message):
            raise RuntimeError(f"That was refused, or answered in private: {answer}")
        await render(answer.reply.message, client)

    return task


def floor(path: Path, stack: AsyncExitStack) -> Task:
    """Load, validate, dump and commit the encounter, on this thread, and nothing else."""
    database = stack.enter_context(closing(open_database(path)))
    db, changes = database.conn, count()

    async def task() -> None:
        with db:
            db.execute("BEGIN IMMEDIATE")
            [(encounter, text)] = db.execute("SELECT encounter, state FROM snapshots")
            state = CODEC.load(text, partial(snapshots.action_list, database, encounter))
            # SQLite skips a write that changes nothing, and with it the fsync.
            values = [snapshots.dump(state)[0], next(changes)]
            db.execute("UPDATE snapshots SET state = ?, entry = ?", values)

    return task


async def repeat(task: Task, times: int) -> Task:
    for _ in range(times):
        await task()
    return task


async def measure(folder: Path, *, quick: bool) -> list[Figure]:
    samples = 150 if quick else 500
    async with AsyncExitStack() as stack:

        async def table(name: str, creatures: int, where: list[Location]) -> Service:
            fill(folder / name, encounter_of(creatures, PLAYER), where)
            return await stack.enter_async_context(running(folder / name))

        async def mid_fight(creatures: int) -> Task:
            service = await table(f"{creatures} creatures.db", creatures, locations(1))
            return await repeat(damage(service, locations(1)), UNDO_DEPTH + 5)

        figures = []
        for creatures in _RECORDED_AGAINST_THE_FLOOR:
            fill(
                bare := folder / f"floor {creatures}.db",
                encounter_of(creatures, PLAYER),
                locations(1),
            )
            name = f"/damage at {creatures} creatures, against the floor"
            whole = await mid_fight(creatures)
            bare_work, before = floor(bare, stack), _RECORDED_AGAINST_THE_FLOOR[creatures]
            figures.append(
                await compare(name, whole, bare_work, most=3, samples=samples, before=before)
            )

        many, few = locations(10_000), locations(10)
        among_many = damage(await table(CROWDED, 12, many), many[::1000])
        among_few = damage(await table("10.db", 12, few), few)
        name = "10,000 live encounters, against 10"
        figures.append(await compare(name, among_many, among_few, most=1.2, samples=samples))

        old = await repeat(damage(await table("old.db", 12, locations(1)), locations(1)), 4999)
        fresh = locations(30)  # So few that each stays parsed, as the old one does.
        young = await repeat(damage(await table("young.db", 12, fresh), fresh), 7 * len(fresh))
        name = "An encounter's 5,000th action, against its 10th"
        figures.append(await compare(name, old, young, most=1.2, samples=5 * len(fresh)))

        large, small = await mid_fight(200), await mid_fight(20)
        name = "200 creatures, against 20"
        figures.append(await compare(name, large, small, most=10, samples=samples))
    return figures
