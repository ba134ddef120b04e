"""The CPU time of the worst command, click, tick and keystroke that the limits allow."""

from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from statistics import median
from time import process_time
from typing import Any
from unittest.mock import patch

from benchmarks.actions import PLAYER, damage, repeat, running
from benchmarks.fights import GM, encounter_of, fill, locations
from benchmarks.figures import Figure, Task, compare
from benchmarks.full_fights import full_fight, heaviest_character
from bot.content import stock_monsters
from bot.importers.monsters.limits import MAX_CREATURES
from bot.importers.report import Imported
from bot.messages.parts import taps
from bot.messages.parts.message import Message
from bot.messages.parts.pick import Pick
from bot.service.context import Caller, Reply, Request, SlowReply, Transaction
from bot.service.encounter import quotas
from bot.service.encounter.targeting import CommandBuilder, TargetResolver
from bot.service.jobs import delivery, ticks
from bot.service.monster_files import MonsterFile
from bot.service.runner import Service
from bot.service.use_cases import (
    autocomplete,
    bestiary,
    encounters,
    panels,
    party,
    privacy,
    undo,
    views,
)
from bot.service.use_cases.base import act
from bot.storage import characters, worker
from bot.storage import encounters as encounters_table
from rules import limits
from rules.commands.conditions import AddCondition
from rules.commands.health import Damage, LevelUp
from rules.commands.turns import EndRound
from rules.commands.use import UseAction
from rules.model.aim import Aim
from rules.model.creature import SavedAs
from rules.model.encounter import Encounter

[WHERE] = locations(1)
_MOST = 200
_interactions = count(10**9)


class Stopwatch:
    """Runs use cases, and times each stay on the database's thread, with its commit."""

    def __init__(self, service: Service) -> None:
        self.service, self.stays = service, list[float]()
        run = service.worker.run

        async def timed(job: Any, mode: worker.Access, **options: Any) -> Any:  # noqa: ANN401
            start = process_time()
            try:
                return await run(job, mode, **options)
            finally:
                self.stays.append(process_time() - start)

        service.worker.run = timed  # type: ignore[method-assign]

    async def do(self, use_case: Callable[[Request], Reply | SlowReply], member: int = GM) -> str:
        """The text of the reply."""
        caller = Caller(
            next(_interactions), WHERE.server, WHERE.channel, member, manages_server=True
        )
        response = await self.service.answer(caller, use_case, writes=True)
        message = response.reply.message if response else None
        return message.text + message.card if isinstance(message, Message) else ""

    async def act(self, build: CommandBuilder) -> str:
        return await self.do(lambda request: act(request, build))

    async def longest(self, work: Awaitable[object], expected: str = "") -> float:
        self.stays.clear()
        if expected not in str(result := await work):
            raise RuntimeError(f"Expected {expected!r}, and got {str(result)[:200]!r}")
        return max(self.stays)


def _end(request: Request) -> Reply | SlowReply:
    return encounters.end(request, taps.EndEncounter(0))


def _hit_all(amount: str) -> CommandBuilder:
    return lambda resolver: Damage(
        targets=resolver.targets("all"),
        amount=amount,
        save="dexterity",
        dc=12,
    )


async def _in_a_full_fight(watch: Stopwatch) -> dict[str, float]:
    """Each is undone, so that the next meets the same fight."""
    service, names = watch.service, ", ".join(f"Foe {n}-{n + 150}" for n in range(1, 45))
    ids = tuple(each.id for each in full_fight(limits.CREATURES).creatures)
    pack = UseAction(by=ids[1:17], name="Flurry", aim=Aim(targets=ids[17:33]))
    stays = {}
    for name, build, expected in (
        ("/round", lambda _: EndRound(), ""),
        ("/damage of 500 dice on 200", _hit_all("400d6 fire + 100d4 ice"), "Foe 2"),
        ("/damage that fells 200", _hit_all("999999"), "Foe 2"),
        ("A click for 192 attacks", lambda _: pack, "hit by"),
    ):
        with patch.object(quotas, "STATE", 2 * quotas.STATE):  # Or growing would be refused.
            stays[name] = await watch.longest(watch.act(build), expected)
        if name == "/damage that fells 200":
            stays["/round with 200 down"] = await watch.longest(watch.act(lambda _: EndRound()))
            await watch.do(partial(undo.reverse, redo=False))
        undone = watch.do(partial(undo.reverse, redo=False))
        stays["/undo"] = max(stays.get("/undo", 0), await watch.longest(undone, "took back"))
    stays["/status of a long list"] = await watch.longest(
        watch.do(lambda r: views.show_creature(r, names)), "one creature"
    )
    stays["/status"] = await watch.longest(watch.do(views.show_board), "Round")
    stays["/encounter export"] = await watch.longest(watch.do(views.show_export))
    stays["A click for the panel"] = await watch.longest(
        watch.do(lambda r: panels.show(r, taps.Panel(0, Pick(ids[1])))), "Foe 1"
    )
    await service.write(None, lambda tx: tx.db.execute("UPDATE encounters SET timer_due = 1"))
    stays["A tick"] = await watch.longest(service.write(None, ticks.tick, WHERE.channel), "Backlog")
    await service.write(None, lambda tx: tx.db.execute("UPDATE boards SET due = 1"))
    stays["A board"] = await watch.longest(
        service.read(None, delivery.due_board, WHERE.channel), "Round"
    )
    return stays


async def _with_the_most_to_roll(watch: Stopwatch) -> dict[str, float]:
    """Ongoing damage and a save to end it, on everyone, until more is refused."""
    for n in count():
        said = await watch.act(partial(_afflict_all, label=f"wound {n}"))
        if "too much to roll" in said:
            break
    round_ = watch.act(lambda _: EndRound())
    return {"/round with the most to roll": await watch.longest(round_, "wound")}


def _afflict_all(resolver: TargetResolver, label: str) -> AddCondition:
    targets = resolver.targets("all")
    return AddCondition(targets=targets, names=(label,), save="wisdom", dc=30, damage="1d2")


async def _with_a_full_party(watch: Stopwatch) -> dict[str, float]:
    def gather(tx: Transaction) -> None:
        [row] = encounters_table.parties_in(tx.db, WHERE.channel)
        sheet = heaviest_character("Hero", quotas.PARTY // limits.CREATURES)
        for n in range(limits.CREATURES - 1):
            stats = replace(sheet.stats, name=f"Hero {n}")
            characters.save(tx.db, WHERE.server, PLAYER + 1 + n, replace(sheet, stats=stats))
        tx.db.execute("UPDATE characters SET party = ? WHERE owner > ?", [row.id, PLAYER])

    await watch.service.write(None, gather)
    level_up = watch.act(lambda resolver: LevelUp(resolver.targets("all"), gain=1))
    stays = {"/levelup of a party of 200": await watch.longest(level_up, "level")}
    await watch.do(partial(encounters.start, ruleset=None, name=None, prepared=None))
    stays["A click to bring 200"] = await watch.longest(
        watch.do(lambda r: party.bring_party(r, taps.BringParty(0))), "join"
    )
    return stays


async def _with_a_full_log(watch: Stopwatch) -> dict[str, float]:
    while "reached its limit" not in await watch.act(_hit_all("2")):
        pass
    return {
        "/log": await watch.longest(watch.do(views.show_log, PLAYER), "damage"),
        "A click to end, with a full log": await watch.longest(watch.do(_end), "recap"),
        "A click to erase a member": await watch.longest(
            watch.do(lambda request: privacy.erase(request, taps.EraseMember(PLAYER)), PLAYER),
            "erased",
        ),
    }


async def _with_a_full_bestiary(watch: Stopwatch) -> dict[str, float]:
    monster, stays = stock_monsters()["ogre"], {}
    for half in "AB":
        many = tuple(replace(monster, name=f"Ogre {half}{n}") for n in range(MAX_CREATURES))
        file = MonsterFile.of(Imported(many))
        store = partial(bestiary.store_import, file=file, private_=False)
        stays["An import of 5,000"] = await watch.longest(watch.do(store), "5,000")
    caller = Caller(0, WHERE.server, WHERE.channel, GM, manages_server=True)
    suggest = partial(
        autocomplete.suggest, words=autocomplete.monster_names, typed="g", listed=False, new=True
    )
    stays["A keystroke on 10,000 monsters"] = await watch.longest(
        watch.service.ask(caller, suggest), "Ogre"
    )
    stays["/bestiary list"] = await watch.longest(
        watch.do(lambda r: bestiary.show(r, None)), "10,000"
    )
    stays["A click to forget the server"] = await watch.longest(
        watch.do(lambda r: privacy.forget(r, taps.EraseServer())), "erased"
    )
    return stays


def _crowd() -> Encounter:
    """200 creatures with no conditions. The first is a saved character, and so starts a party."""
    fight = full_fight(limits.CREATURES)
    first, *others = (replace(each, conditions=()) for each in fight.creatures)
    saved = replace(first, saved=SavedAs(name=first.name, owner=PLAYER))
    return replace(fight, creatures=(saved, *others))


async def _round_of(creatures: int, folder: Path, stack: AsyncExitStack) -> Task:
    fill(path := folder / f"round {creatures}.db", full_fight(creatures), [WHERE])
    watch = Stopwatch(await stack.enter_async_context(running(path)))
    return partial(watch.act, lambda _: EndRound())


async def ordinary_stay(path: Path) -> float:
    """The seconds of a `/damage` in a fight of twelve."""
    fill(path, encounter_of(12, PLAYER), [WHERE])
    async with running(path) as service:
        watch = Stopwatch(service)
        await repeat(damage(service, [WHERE]), 500)
    return median(watch.stays)


def held(name: str, stay: float, ordinary: float, before: float | None = None) -> Figure:
    """How long something held the database's thread, against the promise."""
    detail = f"{stay * 1000:.0f} ms against {ordinary * 1000:.2f} ms"
    return Figure(name, stay / ordinary, _MOST, "×", detail, before)


async def measure(folder: Path, *, quick: bool) -> list[Figure]:
    ordinary = await ordinary_stay(folder / "ordinary.db")
    async with AsyncExitStack() as stack:
        fill(path := folder / "worst.db", full_fight(limits.CREATURES), [WHERE])
        watch = Stopwatch(await stack.enter_async_context(running(path)))
        stays = await _in_a_full_fight(watch)
        stays |= await _with_a_full_log(watch)
        stays |= await _with_a_full_bestiary(watch)

        fill(path := folder / "party.db", _crowd(), [WHERE])
        watch = Stopwatch(await stack.enter_async_context(running(path)))
        stays |= await _with_the_most_to_roll(watch)
        await watch.do(_end)
        stays |= await _with_a_full_party(watch)
        figures = [held(f"Worst case: {name}", stay, ordinary) for name, stay in stays.items()]
        large, small = [await _round_of(creatures, folder, stack) for creatures in (200, 20)]
        name = "A round of 200 creatures, against 20"
        return [*figures, await compare(name, large, small, most=12, samples=7 if quick else 31)]
