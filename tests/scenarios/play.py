"""Plays scenarios against the real bot, through its slash commands, on SimCord.

`test_scenarios.py` makes a test of each. This file is also a script that takes scenario files, and
it imports nothing from `tests`, so that it can try an installed copy.

A scenario starts at '## title', on a new database. Lines before the first title run at the start
of each one. The members are gm, who has the role GMs; ana, ben and eve; and admin, who alone has
Manage Server.

    gm /damage target=Orc amount="2d1 fire"    run a command (@ana is a member, <path a file)
    ana click REGEX                            press the latest button with such a label
    refuse eve /next                           the reply is ephemeral and nothing changes
    expect Orc hp=5 recovery=- hazards=burning check the GM's export (- is null or empty)
    expect round=2 turn=Aria
    expect Orc actions.Axe.damage=~^1d12       dots go into a key or a named item; ~ is a REGEX
    said REGEX                                 the last step made this appear in public
    told REGEX, untold REGEX                   the reply to the last step has this, or lacks it
    secret REGEX                               ana can see this nowhere in the channel
    channel NAME                               go to another channel (the first is table)
    wait SECONDS
    restart

A path under samples/ is somebody else's file, and a scenario is skipped without it.
"""

import asyncio
import json
import random
import re
import shlex
import sys
import tempfile
from pathlib import Path

import discord
import simcord

from bot.app import create_bot
from bot.host.settings import Settings

Option = discord.AppCommandOptionType


class Mismatch(Exception):
    """The bot did something other than what the scenario expects."""


def text_of(message):
    """Everything that a reader sees in a message, without ids."""

    def words(node):
        if isinstance(node, dict):
            for key, value in node.items():
                shown = key in {"content", "title", "description", "name", "value", "text", "label"}
                yield from [value] if shown and isinstance(value, str) else words(value)
        elif isinstance(node, list):
            for item in node:
                yield from words(item)

    parts = [item.to_dict() for item in (*message.embeds, *message.components)]
    return re.sub(r"<[@#t][^>]*>", "", "\n".join([message.content, *words(parts)]))


def shown(value):
    if isinstance(value, list):
        return ",".join(sorted(value)) or "-"
    return "-" if value is None else str(value)


def find(node, path):
    for key in path.lower().split("."):
        named = node if isinstance(node, dict) else {item["name"]: item for item in node or ()}
        found = [value for name, value in named.items() if name.lower() == key]
        if not found:
            raise Mismatch(f"there is no {path}")
        node = found[0]
    return node


class Table:
    def __init__(self, env, new_bot, locate):
        guild = env.create_guild()
        self.env, self.new_bot, self.locate = env, new_bot, locate
        self.channels = {name: guild.create_text_channel(name) for name in ("table", "other")}
        self.channel = self.channels["table"]
        self.role = guild.create_role("GMs")
        self.members = {n: guild.add_member(env.create_user(n)) for n in ("ana", "ben", "eve")}
        self.members["gm"] = guild.add_member(env.create_user("gm"), roles=[self.role])
        self.members["admin"] = guild.add_member(
            env.create_user("admin"),
            roles=[guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))],
        )
        self.seen, self.reply = set(), ""

    def history(self, viewer):
        return self.channel.history(viewer=self.members[viewer])

    def convert(self, kind, value):
        if kind is Option.integer:
            return int(value)
        if kind is Option.boolean:
            return value.lower() == "true"
        if kind is Option.user:
            return self.members[value.removeprefix("@")]
        if kind is Option.role:
            return self.role
        if kind is Option.attachment:
            path = self.locate(value.removeprefix("<"))
            return path.name, path.read_bytes()
        return (
            self.members[value[1:]].mention
            if value[1:] in self.members and value[0] == "@"
            else value
        )

    async def slash(self, who, *words):
        name = " ".join(word for word in words if "=" not in word).removeprefix("/")
        command = next(
            (c for c in self.env.bot.tree.walk_commands() if c.qualified_name == name), None
        )
        if command is None:
            raise Mismatch(f"there is no /{name}")
        kinds = {parameter.display_name: parameter.type for parameter in command.parameters}
        typed = dict(word.split("=", 1) for word in words if "=" in word)
        if missing := typed.keys() - kinds.keys():
            raise Mismatch(f"/{name} has no option {', '.join(missing)}")
        options = {key: self.convert(kinds[key], value) for key, value in typed.items()}
        result = await self.members[who].slash(self.channel, name, **options)
        if not result.acknowledged:
            raise Mismatch(f"/{name} got no answer")
        return result

    async def click(self, who, pattern):
        for message in reversed(self.history(who)):
            for row in message.components:
                for item in getattr(row, "children", ()):
                    if re.search(pattern, getattr(item, "label", None) or "", re.IGNORECASE):
                        return await self.members[who].click(message, label=item.label)
        raise Mismatch(f"{who} sees no such button")

    async def do(self, who, first, *words):
        doing = (
            self.click(who, " ".join(words)) if first == "click" else self.slash(who, first, *words)
        )
        result = await doing
        replies = list(filter(None, [result.response, *result.followups]))
        self.reply = "\n".join(text_of(reply.message) for reply in replies)
        return replies

    async def export(self):
        result = await self.slash("gm", "/encounter", "export")
        for message in filter(None, [result.response, *result.followups]):
            for attachment in message.attachments:
                return json.loads(await attachment.read())
        raise Mismatch("/encounter export sent no file")

    async def expect(self, *words):
        subject = await self.export()
        if "=" not in words[0]:
            name, *words = words
            subject = next((c for c in subject["creatures"] if c["name"] == name), None)
            if subject is None:
                raise Mismatch(f"there is no creature {name}")
        for key, wanted in (word.split("=", 1) for word in words):
            got = shown(find(subject, key))
            if not (re.search(wanted[1:], got) if wanted.startswith("~") else got == wanted):
                raise Mismatch(f"{key} is {got}")

    async def refuse(self, *words):
        before = await self.export()
        replies = await self.do(*words)
        if not replies or not all(reply.ephemeral for reply in replies):
            raise Mismatch("the refusal is not ephemeral")
        after = await self.export()
        if any(before[key] != after[key] for key in ("round", "turn", "creatures")):
            raise Mismatch("the encounter changed")

    async def said(self, pattern):
        await self.env.advance_time(2)
        public = [m for m in self.history("eve") if not m.flags.ephemeral]
        text = "\n".join(text_of(m) for m in public if m.id not in self.seen)
        if not re.search(pattern, text, re.IGNORECASE | re.DOTALL):
            raise Mismatch(f"the channel saw {text[:300]!r}")

    async def told(self, pattern, wanted=True):
        if bool(re.search(pattern, self.reply, re.IGNORECASE | re.DOTALL)) != wanted:
            raise Mismatch(f"the reply was {self.reply[:300]!r}")

    async def untold(self, pattern):
        await self.told(pattern, wanted=False)

    async def secret(self, pattern):
        await self.env.advance_time(5)
        for message in self.history("ana"):
            files = [
                (await a.read()).decode()
                for a in message.attachments
                if a.filename.endswith(".json")
            ]
            if re.search(pattern, "\n".join([text_of(message), *files]), re.IGNORECASE):
                raise Mismatch(f"ana saw {text_of(message)[:300]!r}")

    async def step(self, line):
        verb, _, rest = line.partition(" ")
        if verb in ("said", "secret", "told", "untold"):
            await getattr(self, verb)(rest)
        elif verb == "expect":
            await self.expect(*shlex.split(rest))
        else:
            await self.act(verb, rest)

    async def act(self, verb, rest):
        self.seen = {message.id for message in self.history("eve")}
        if verb == "refuse":
            await self.refuse(*shlex.split(rest))
        elif verb == "wait":
            for _ in range(int(rest)):
                await self.env.advance_time(1)
        elif verb == "channel":
            self.channel = self.channels[rest]
        elif verb == "restart":
            await self.env.restart_bot(self.new_bot())
        else:
            await self.do(verb, *shlex.split(rest))


async def play(steps, database, locate):
    """Raises `Mismatch` at the first step that fails. `locate` turns a file's name into a path."""
    dice = random.Random(0)

    def new_bot():
        return create_bot(Settings(_env_file=None, database=database), dice)

    async with simcord.run(new_bot(), shard_count=1, settle_timeout=20) as env:
        table = Table(env, new_bot, locate)
        for step in steps:
            try:
                await table.step(step)
            except Exception as error:
                error.add_note(f"at the step: {step}")
                raise
        env.raise_errors()


def scenarios(path):
    """The title and the steps of each scenario in a file."""

    def steps(text):
        return [line.strip() for line in text.splitlines() if line.strip() and line[0] != "#"]

    opening, *blocks = re.split(r"^## ", path.read_text(encoding="utf-8"), flags=re.MULTILINE)
    for block in blocks:
        title, _, body = block.partition("\n")
        yield title, steps(opening) + steps(body)


def main(paths):
    for path in map(Path, paths):
        for title, steps in scenarios(path):
            if not any("<samples/" in step for step in steps):
                with tempfile.TemporaryDirectory() as scratch:
                    asyncio.run(play(steps, Path(scratch, "fights.db"), path.parent.joinpath))
                print("Passed:", title)  # noqa: T201


if __name__ == "__main__":
    main(sys.argv[1:])
