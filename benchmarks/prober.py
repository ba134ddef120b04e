"""Plays commands and taps on SimCord, and times their longest stay on the database's thread."""

import gc
import re
import sqlite3
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator
from contextlib import closing
from functools import partial
from time import thread_time
from typing import Any

import discord
from discord import ui

from bot.messages.parts.tap import ID_PATTERN, parse_id
from rules.refusal import Refusal
from tests.standin.process import REPOSITORY

_TRIES = 3  # Of each kind of tap, and four times as many of one that is always refused.
_FILES = REPOSITORY / "tests" / "scenarios" / "files"
# What is typed in a form's box, by its id. Any other that must be filled gets 3.
_TYPED = {
    "roll": "with advantage",
    "name": "Wolf",
    "numbers": "9 HP, AC 12, level 3 cleric, wis 16",
    "text": "+2 to hit, 1d4",
    "thrown": "14",
    "count": "1",
    "names": "Troll",
    "start": (_FILES / "moor-howler.md").read_text(encoding="utf-8"),
}

Item = ui.Button[Any] | ui.Select[Any]


class Prober:
    """Times things at a table, and puts its database back after each.

    A step is a member and what they do: `ana /roll dice=d6`, or `ana Aim` for the latest tap of
    that type that she can see. Labels change too often to go by.
    """

    def __init__(self, table: Any) -> None:
        self.table, self.worker = table, table.bot.service.worker
        self.seconds: dict[str, float] = {}
        self.done: set[str] = set()  # What was not refused.
        self._longest, self._was_refused = 0.0, False
        self._along_the_way: set[str] = set()  # The menu that a tap was in, and its form.
        self._undone: set[int] = set()  # The messages of play that has been put back.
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
            self._longest = max(self._longest, thread_time() - start)
            gc.enable()

    async def play(self, step: str) -> None:
        _, _, work = self._read(step)
        self._was_refused = False
        said = await work()
        if self._was_refused:
            raise RuntimeError(f"{step!r} was refused: {said.text}")

    def _read(self, step: str) -> tuple[Any, str, Callable[[], Awaitable[Any]]]:
        """Who takes a step, what it is called, and how to take it."""
        who, _, what = step.strip().partition(" ")
        member = getattr(self.table, who)
        if what.startswith("/"):
            command, _, name = what.partition(" file=")
            files = {"file": (name, (_FILES / name).read_bytes())} if name else {}

            async def give() -> Any:
                return await self._fill(member, await member(command, **files))

            return member, what, give
        name = f"Tap: {what}"
        messages = (each for each in member.newest() if each.id not in self._undone)
        for item in (item for message in messages for item in _items(message)):
            if _name(_id(item)) == name:
                return member, name, partial(self._use, member, item)
        raise LookupError(f"No message offers {step!r}")

    async def and_back(self, work: Callable[[], Awaitable[object]]) -> None:
        await self.table.wait(6)  # For posts and the board.
        with closing(sqlite3.connect(":memory:", check_same_thread=False)) as copy:
            await self._run(lambda db: db.conn.backup(copy), "bare")
            before = self.table.message_ids(self.table.channel)
            await work()
            await self._run(lambda db: copy.backup(db.conn), "bare")
            self._undone |= self.table.message_ids(self.table.channel) - before

    async def time(self, name: str, member: Any, work: Callable[[], Awaitable[Any]]) -> None:
        """Time some work, and then whatever its answer offers."""

        async def second_try() -> None:
            await self._follow(member, await self.time_once(name, work))

        if name not in self.seconds:
            await self.and_back(work)
        await self.and_back(second_try)

    async def time_once(self, name: str, work: Callable[[], Awaitable[Any]]) -> Any:
        self._longest, self._was_refused, self._along_the_way = 0.0, False, set()
        result = await work()
        self.seconds[name] = max(self._longest, self.seconds.get(name, 0))
        if not self._was_refused:
            self.done |= {name, *self._along_the_way}
        return result

    async def line(self, line: str) -> None:
        """Time the last of some steps. Those before it lead up to it."""
        *before, last = line.split("; ")

        async def play_and_time() -> None:
            for each in before:
                await self.play(each)
            member, name, work = self._read(last)
            if before and name.startswith("/"):
                name += f" (after {before[-1].partition(' ')[2]})"
            await self.time(name, member, work)

        await self.and_back(play_and_time)

    async def _follow(self, member: Any, said: Any) -> None:
        followups = (each.message for each in said.result.followups)
        for message in filter(None, [said.reply, *followups, *said.posts]):
            for item in _items(message):
                tap = _name(id_ := _id(item))
                for who in (member, self.table.gm):
                    tried, use = self._tried[tap], (who.id, id_)
                    if use not in tried and len(tried) < _TRIES * (1 if tap in self.done else 4):
                        tried.add(use)
                        await self.time(tap, who, partial(self._use, who, item))

    async def _use(self, member: Any, item: Item) -> Any:
        """On a message of its own, since the one that it came on may have changed."""
        view = ui.View().add_item(item)
        view.stop()
        with self.table.env.time_context():
            message = await self.table.bot.get_channel(self.table.channel.id).send(view=view)
        await self.table.wait(1)  # Or it would be taken for a double tap.
        self._longest, self._along_the_way = 0, {_name(str(item.custom_id))}
        if isinstance(item, ui.Select):
            said = await member.select(item.placeholder, item.options[0].label)
        else:
            said = await member.click(item.label, message)
        return await self._fill(member, said)

    async def _fill(self, member: Any, said: Any) -> Any:
        """Submit the form that was opened, if one was."""
        if not (form := said.result.modal):
            return said
        self._along_the_way.add(_name(form["custom_id"]))
        fields = (row["component"] for row in form["components"] if "component" in row)
        needed = (each for each in fields if _needs_filling(each))
        return await member.fill(said, **{each["custom_id"]: _filling(each) for each in needed})


def _name(id_: str) -> str:
    return f"Tap: {type(parse_id(id_)).__name__}"


def _id(item: Item) -> str:
    """That of its tap, which for a menu of taps is the entry's."""
    value = item.options[0].value if isinstance(item, ui.Select) else ""
    return value if re.fullmatch(ID_PATTERN, value) else str(item.custom_id)


def _items(message: discord.Message) -> Iterator[Item]:
    """Its buttons, and each entry of its menus of taps as a menu of its own."""
    for item in ui.View.from_message(message).children:
        if isinstance(item, ui.Button):
            yield ui.Button(label="Go", custom_id=item.custom_id)
        elif isinstance(item, ui.Select):
            taps = [each for each in item.options if re.fullmatch(ID_PATTERN, each.value)]
            for option in taps or item.options[:1]:
                yield ui.Select(custom_id=item.custom_id, placeholder="Go", options=[option])


def _needs_filling(field: dict[str, Any]) -> bool:
    if options := field.get("options"):
        return not any(each.get("default") for each in options)
    return not field.get("value") and (field.get("required") or field["custom_id"] in _TYPED)


def _filling(field: dict[str, Any]) -> object:
    options = field.get("options")
    return [options[0]["label"]] if options else _TYPED.get(field["custom_id"], "3")
