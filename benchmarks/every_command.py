"""The service's CPU time for every command, button and autocomplete, in a small and a large fight.

Each command starts from the same stored fight. A few of every kind of button, menu and form that
turns up in an answer are used too. Each is run once untimed, but no parsed state is kept for it.
"""

import gc
import re
import sqlite3
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from time import thread_time
from typing import Any

import click
import discord
from discord import app_commands, ui

from benchmarks.figures import Figure
from bot.messages.parts.tap import BY_VERB, ID_PATTERN, parse_id
from rules import limits
from rules.refusal import Refusal
from tests.bot.tabletop import open_tabletop

_SIZES = 12, limits.CREATURES - 5
_MOST = 50  # Times a `/damage` in the small fight.
_SHOWN = 5
_TRIES = 4  # Of each kind of tap, and four times as many of one that is always refused.
_TYPED = {
    "roll": "DC 12 stealth",
    "name": "Newt",
    "numbers": "9 HP, AC 12, level 3 cleric, wis 16",
    "text": "+2 to hit, 1d4",
}  # Or else 3.

_SET_UP = """
gm /encounter start
ana /join name=Aria hp=90 ac=14 initiative=30
ben /join name=Borin hp=90 ac=16 initiative=29
eve /character save name=Cass hp=20
gm /creature add name=Troll hp=900 ac=15 resist=fire initiative=28
gm /creature add name=Dov hp=5 initiative=27
gm /creature add name=Corpse hp=5
gm /creature add name=Lurker hp=9 hidden=true
gm /creature add name=goblin count={half}
gm /creature add name=ogre count={half}
ana /action add target=Aria name=Sword text="+7 to hit, 1d8+4 slashing"
ben /action add target=Borin name=Shield text="when hit, reaction, self, +5 AC"
gm /bestiary save target=Troll
gm /encounter save name=Kept
gm /next
gm /condition add target="goblin, ogre, Borin" condition=poisoned rounds=9
gm /hazard add target=Troll hazard=burning
gm /damage target=Dov amount=5
gm /creature kill target=Corpse
"""
_DYING = "gm /encounter rule setting=at_zero value=dying; gm /damage target=Borin amount=90"
# The last command of each line is timed. Those before it lead up to it.
_COMMANDS = """
ana /damage target=Troll amount="2d6 fire"
gm /damage target=all amount="2d1 fire" save=dexterity dc=12
eve /join name=Cass
ana /use action=Sword target=Troll
ana /use action=Grapple target=Troll
ana /status target=Aria; ana Act…; ana Sword
ana /status target=Aria; ana Act…; ana Tools…
gm /action add target=goblin name=Kick text="+2 to hit, 1d4"
ana /action remove target=Aria name=Sword
gm /heal target=all amount=3
gm /temphp target=all amount=3; gm /temphp target=all amount=2
gm /attack target=Borin by=Troll damage=7 roll=17
gm /save target=all dc=12
gm /check target=all dc=12
gm /ask roll="DC 12 dex, 2d6 fire, half" target=all
gm /ask roll="DC 12 stealth"; ana Roll
gm /encounter rule setting=counters value=true; ana /counter always=endure
gm /encounter rule setting=counters value=true; gm /attack target=Aria by=Troll damage=7 roll=19
gm /condition add target=all condition=prone
gm /condition remove target=ogre condition=poisoned
gm /hazard add target=all hazard=submerged
gm /hazard remove target=Troll hazard=burning
ana /carry target=Dov; ana /release
ana /carry target=Dov
ana /execute target=Dov
ana /next
ana /next; ben /next
gm /encounter rule setting=heroes_together value=true; gm /round; ben /next
gm /attack target=Borin by=Troll damage=7 roll=17; gm End turn
gm /rest target=all
gm /levelup target=Aria gain=3
gm /undo
gm /undo; gm /redo
gm /status
gm /status target=Troll
ana /status target=Aria
ana /party
ana /log
ana /roll dice=4d6
ana /rules topic=prone
ana /help
gm /encounter end; gm End the encounter; gm /encounter start prepared=Kept
gm /encounter end; gm End the encounter; gm /encounter start
gm /encounter end; gm End the encounter; gm /encounter recap
gm /encounter end; gm End the encounter; gm /party
gm /encounter list
gm /encounter delete name=Kept
gm /encounter export
gm /encounter end
gm /encounter timer every=1h
gm /encounter timer every=1h; gm /encounter pause
gm /encounter timer every=1h; gm /encounter pause; gm /encounter resume
gm /encounter gm member=@ben
gm /creature remove target=Borin; gm /encounter admit member=@ben
gm /encounter save name=Kept
gm /encounter rule setting=recovery_rounds value=4
eve /character save name=Cass hp=25
ana /character list
eve /character delete name=Cass
ana /character withdraw name=Aria
gm /bestiary paste
gm /bestiary list
gm /bestiary delete name=Troll
gm /bestiary template
gm /bestiary save target=Troll
ana /privacy
gm /round
gm /creature add name=goblin count=3
gm /creature edit target=ogre ac=12
gm /creature stats target=ogre text="AC 12, resist fire, str 19, stealth +2"
gm /creature reveal target=Lurker
gm /creature defense target=all type=cold level=resistant
gm /creature dr target=all amount=1
gm /creature remove target=goblin
gm /creature kill target=goblin
gm /creature revive target=Corpse
admin /server rule setting=recovery_rounds value=4
admin /server gm-role
admin /server forget
gm /bestiary delete name=all
gm /bestiary save target=Troll private=true; gm /bestiary delete name=all private=true
gm /creature add name=gob
gm /damage target=goblin amount=99
gm /condition add target=Borin condition=prone; ana /next
ben /status target=Borin
ana /next; ben /next; ana /log
gm /creature remove target=Borin
gm /encounter rule setting=counters value=true; gm /damage target=all amount=3 dc=12 area=20
{dying}; ana /next
{dying}; ana /status target=Aria
{dying}; ana /next; ben /deathsave
"""


class Prober:
    """Times things at a table, and puts its database back after each."""

    def __init__(self, table: Any) -> None:
        self.table, self.worker = table, table.bot.service.worker
        self.seconds: dict[str, float] = {}
        self.done: set[str] = set()  # What was not refused.
        self._spent, self._was_refused = 0.0, False
        self._tried = defaultdict[str, set[tuple[int, str]]](set)  # Members and ids, by kind.
        self._run = self.worker.run
        self.worker.run = lambda job, *args, **how: self._run(
            partial(self._timed, job), *args, **how
        )

    def _timed(self, job: Callable[[Any], object], db: Any) -> object:
        gc.disable()  # It would search SimCord's objects too.
        start = thread_time()
        try:
            return job(db)
        except Refusal:
            self._was_refused = True
            raise
        finally:
            self._spent += thread_time() - start
            gc.enable()

    async def play(self, line: str) -> Any:
        who, _, what = line.strip().partition(" ")
        member = getattr(self.table, who)
        return await (member(what) if what.startswith("/") else member.click(what))

    async def and_back(self, work: Callable[[], Awaitable[object]]) -> None:
        await self.table.wait(6)  # For posts and the board.
        with closing(sqlite3.connect(":memory:", check_same_thread=False)) as copy:
            await self._run(lambda db: db.conn.backup(copy), "bare")
            await work()
            await self._run(lambda db: copy.backup(db.conn), "bare")

    async def time(self, name: str, member: Any, work: Callable[[], Awaitable[Any]]) -> None:
        """Time some work, and then whatever its answer offers."""

        async def second_try() -> None:
            await self._follow(member, await self.time_once(name, work))

        if name not in self.seconds:
            await self.and_back(work)
        await self.and_back(second_try)

    async def time_once(self, name: str, work: Callable[[], Awaitable[Any]]) -> Any:
        self._spent, self._was_refused = 0.0, False
        result = await work()
        self.seconds[name] = max(self._spent, self.seconds.get(name, 0))
        if not self._was_refused:
            self.done.add(name)
        return result

    async def line(self, line: str) -> None:
        *before, last = line.split("; ")

        async def play_and_time() -> None:
            for each in before:
                await self.play(each)
            who, _, name = last.partition(" ")
            name += f" (after {before[-1].partition(' ')[2]})" if before else ""
            await self.time(name, getattr(self.table, who), partial(self.play, last))

        await self.and_back(play_and_time)

    async def _follow(self, member: Any, said: Any) -> None:
        followups = (each.message for each in said.result.followups)
        for message in filter(None, [said.reply, *followups, *said.posts]):
            for item in _items(message):
                tap = f"Tap: {type(parse_id(id_ := str(item.custom_id))).__name__}"
                for who in (member, self.table.gm):
                    tried, use = self._tried[tap], (who.id, id_)
                    if use not in tried and len(tried) < _TRIES * (1 if tap in self.done else 4):
                        tried.add(use)
                        await self.time(tap, who, partial(self._use, who, item))

    async def _use(self, member: Any, item: ui.Button[Any] | ui.Select[Any]) -> Any:
        """On a message of its own, since the one that it came on may have changed."""
        view = ui.View().add_item(item)
        view.stop()
        with self.table.env.time_context():
            message = await self.table.bot.get_channel(self.table.channel.id).send(view=view)
        await self.table.wait(1)  # Or it would be taken for a double tap.
        self._spent = 0
        if isinstance(item, ui.Select):
            return await member.select(item.placeholder, item.options[0].label)
        said = await member.click(item.label, message)
        if not (form := said.result.modal):
            return said
        fields = (row["component"] for row in form["components"] if "component" in row)
        needed = (each for each in fields if _needs_filling(each))
        return await member.fill(said, **{each["custom_id"]: _filling(each) for each in needed})


def _needs_filling(field: dict[str, Any]) -> bool:
    if options := field.get("options"):
        return not any(each.get("default") for each in options)
    return not field.get("value") and (field.get("required") or field["custom_id"] in _TYPED)


def _filling(field: dict[str, Any]) -> object:
    options = field.get("options")
    return [options[-1]["label"]] if options else _TYPED.get(field["custom_id"], "3")


def _items(message: discord.Message) -> Iterator[ui.Button[Any] | ui.Select[Any]]:
    """Its buttons and menus. Each entry of a menu of taps counts as a button."""
    for item in ui.View.from_message(message).children:
        if isinstance(item, ui.Button):
            yield ui.Button(label="Go", custom_id=item.custom_id)
        elif isinstance(item, ui.Select):
            taps = [each.value for each in item.options if re.fullmatch(ID_PATTERN, each.value)]
            yield from (ui.Button(label="Go", custom_id=each) for each in taps)
            if not taps:
                yield ui.Select(custom_id=item.custom_id, placeholder="Go", options=item.options)


async def time_everything(database: Path, creatures: int) -> tuple[dict[str, float], list[str]]:
    """Seconds by name, and what was not reached or was only refused."""
    async with open_tabletop(database) as table:
        prober = Prober(table)
        table.member("gm", roles=[table.admins])
        await table.bot.service.worker.run(lambda db: db.execute("PRAGMA synchronous=OFF"), "bare")
        for line in _SET_UP.format(half=(creatures - 6) // 2).strip().splitlines():
            await prober.play(line)
        for line in _COMMANDS.format(dying=_DYING).strip().splitlines():
            await prober.line(line)
        commands = [
            c for c in table.bot.tree.walk_commands() if isinstance(c, app_commands.Command)
        ]
        for command in commands:
            for option in (each.display_name for each in command.parameters if each.autocomplete):
                suggest = partial(table.gm.suggestions, command.qualified_name, option, "g")
                await suggest()
                await prober.time_once(f"Autocomplete: /{command.qualified_name} {option}", suggest)
    done = [f"{name} " for name in prober.done]
    wanted = [f"/{each.qualified_name}" for each in commands]
    wanted += [f"Tap: {kind.__name__}" for kind in BY_VERB.values()]
    return prober.seconds, [w for w in wanted if not any(d.startswith(f"{w} ") for d in done)]


async def measure(folder: Path, *, quick: bool) -> list[Figure]:
    """The slowest few. Unless it is to be quick, it prints them all."""
    (small, _), (large, missed) = [
        await time_everything(folder / f"every {size}.db", size) for size in _SIZES
    ]
    ordinary = next(iter(small.values()))
    figures = [
        Figure(
            name[:56],
            seconds / ordinary,
            _MOST,
            "×",
            f"{seconds * 1000:.1f} ms, and {small.get(name, 0) * 1000:.1f} ms in the small fight",
        )
        for name, seconds in sorted(large.items(), key=lambda each: -each[1])
    ]
    click.echo(f"Timed {len(figures)}. Not reached, or only refused: {', '.join(missed)}.")
    return figures[:_SHOWN] if quick else figures
