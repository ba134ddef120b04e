"""The real bot on SimCord, driven by commands written as they are typed."""

import json
import re
import shlex
from contextlib import asynccontextmanager

import discord
import simcord
from simcord.results import to_discord_message

from bot.app import create_bot
from bot.delivery.render import unlinked
from bot.host.settings import Settings
from bot.messages.parts import taps
from bot.messages.parts.message import Urgency
from bot.messages.parts.tap import parse_id
from bot.messages.parts.text import plain
from bot.storage import outbox

Option = discord.AppCommandOptionType


class LoadedDice:
    """Rolls the faces that it is given, and after them the middle of each die."""

    def __init__(self):
        self.faces = []

    def randint(self, low, high):
        return self.faces.pop(0) if self.faces else (low + high) // 2


def markdown_of(message):
    return "\n".join(filter(None, [message.content, *(e.description for e in message.embeds)]))


def text_of(message):
    """What a reader sees, without our markup."""
    return plain(unlinked(markdown_of(message)))


def buttons_of(message):
    return [
        item.label for row in message.components for item in row.children if hasattr(item, "label")
    ]


def offers_of(message):
    """The labels of its buttons, and then of the entries of its menus that act as buttons do."""
    return buttons_of(message) + [entry.label for _, entry in _entries(message)]


def _entries(message):
    items = (item for row in message.components for item in row.children)
    menus = (each for each in items if isinstance(parse_id(each.custom_id), taps.Choose))
    return [(menu, entry) for menu in menus for entry in menu.options]


class Said:
    """What came of a command or a click: its reply, and the posts that followed."""

    def __init__(self, result, posts, *, only_freed_menu=False):
        self.result, self.posts, self.taps = result, posts, 1
        sent = [each for each in (result.response, *result.followups) if each]
        if only_freed_menu and result.response and result.followups:
            del sent[0]
        is_last = result.deferred or (only_freed_menu and not result.response)
        answer = sent.pop(-1 if is_last else 0) if sent else None
        self.reply = answer.message if answer else None
        self.private = bool(self.reply and self.reply.flags.ephemeral)
        self.text = text_of(self.reply) if self.reply else ""
        self.buttons = buttons_of(self.reply) if self.reply else []
        self.offers = offers_of(self.reply) if self.reply else []
        self.aside = "\n".join(
            text_of(each.message) for each in sent if each.id != answer.id and each.ephemeral
        )
        self.news = "\n".join(map(text_of, posts))
        self.public = "\n".join(filter(None, ["" if self.private else self.text, self.news]))

    async def file(self):
        return (await self.reply.attachments[0].read()).decode()


class Member:
    def __init__(self, table, actor):
        self.table, self.actor = table, actor
        self.id, self.mention = actor.id, actor.mention

    async def __call__(self, line, *, channel=None, **options):
        """Run a command, such as `/damage target=Dov amount="2d6 fire"`."""
        words = shlex.split(line)
        name = " ".join(word for word in words if "=" not in word).removeprefix("/")
        command = next(c for c in self.table.bot.tree.walk_commands() if c.qualified_name == name)
        kinds = {parameter.display_name: parameter.type for parameter in command.parameters}
        for key, value in (word.split("=", 1) for word in words if "=" in word):
            options[key] = self.table.convert(kinds[key], value)
        channel = channel or self.table.channel
        return await self._watch(self.actor.slash(channel, name, **options), channel)

    async def click(self, label, message=None):
        """Click a button, or pick the menu's entry that stands in for it.

        By default, that is on the latest message that has one with this label.
        """
        message = message or next(each for each in self.newest() if label in offers_of(each))
        if label in buttons_of(message):
            return await self._watch(self.actor.click(message, label=label), self.table.channel)
        menu, entry = next(each for each in _entries(message) if each[1].label == label)
        picking = self.actor.select(message, [entry.value], custom_id=menu.custom_id)
        said = await self._watch(picking, self.table.channel)
        said.taps = 2
        return said

    async def select(self, menu, *labels):
        """Pick entries of the latest menu with this placeholder."""
        message, item = next(
            (message, item)
            for message in self.newest()
            for row in message.components
            for item in row.children
            if getattr(item, "placeholder", None) == menu
        )
        values = {option.label: option.value for option in item.options}
        picking = self.actor.select(
            message, [values[label] for label in labels], custom_id=item.custom_id
        )
        return await self._watch(picking, self.table.channel)

    async def submit(self, said, **values):
        return await self._watch(self.actor.submit_modal(said.result, values), self.table.channel)

    async def fill(self, said, **values):
        """Submit a form as it opened, with these changes. A menu takes its entries' labels."""
        filled = {}
        for field in (row["component"] for row in said.result.modal["components"]):
            id_, options = field["custom_id"], field.get("options")
            if options:
                by_label = {each["label"]: each["value"] for each in options}
                opened = [each["label"] for each in options if each.get("default")]
                filled[id_] = [by_label[each] for each in values.pop(id_, opened)]
            else:
                filled[id_] = values.pop(id_, field.get("value") or field.get("default"))
        return await self.submit(said, **{k: v for k, v in filled.items() if v}, **values)

    async def is_refused(self, line, **options):
        """Run a command that must change nothing, and return what it is told."""
        before = await self.table.export()
        said = await self(line, **options)
        assert said.private, said.text
        assert not said.posts, said.news
        assert await self.table.export() == before, said.text
        return said.text

    async def suggestions(self, command, option, typed="", **filled):
        found = await self.actor.autocomplete(self.table.channel, command, option, typed, **filled)
        return [choice["value"] for choice in found]

    def history(self):
        return self.table.channel.history(viewer=self.actor)

    def newest(self):
        """The history from its end. Only the messages that are read are built."""
        env = self.table.env
        stored = env.backend.messages.get(self.table.channel.id, {})
        newest = (stored[each] for each in sorted(stored, reverse=True))
        return (to_discord_message(env, each) for each in newest if each.visible_to(self.id))

    async def _watch(self, doing, channel):
        before, requests = self.table.message_ids(channel), len(self.table.env.http_requests)
        result = await doing
        assert result.acknowledged
        self.table.on_answer()
        only_freed_menu = any(map(_is_empty_update, self.table.env.http_requests[requests:]))
        answers = result.followups[:1] if only_freed_menu else filter(None, [result.response])
        new = self.table.messages_since(before | {each.id for each in answers}, channel)
        posts = [message for message in new if not message.flags.ephemeral]
        return Said(result, posts, only_freed_menu=only_freed_menu)


def _is_empty_update(request):
    """A pick is answered so, and its reply is then the first follow-up."""
    body = request.json if isinstance(request.json, dict) else {}
    is_update = body.get("type") == discord.InteractionResponseType.message_update.value
    return is_update and "components" not in body["data"]


class Tabletop:
    """A server with one channel and five members, of whom only `admin` has Manage Server."""

    def __init__(self, env, settings, dice):
        self.env, self.settings, self.dice = env, settings, dice
        self.expects_errors = False
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("table")
        self.gm, self.ana, self.ben, self.eve = map(self.member, ["gm", "ana", "ben", "eve"])
        self.admins = self.guild.create_role(
            "Admins", permissions=discord.Permissions(manage_guild=True)
        )
        self.admin = self.member("admin", roles=[self.admins])

    def on_answer(self):
        """Called after each command or tap. `--record-messages` replaces it."""

    @property
    def bot(self):
        return self.env.bot

    def member(self, name, **how):
        member = Member(self, self.guild.add_member(self.env.create_user(name), **how))
        setattr(self, name, member)
        return member

    def convert(self, kind, value):
        if kind is Option.user:
            return getattr(self, value.removeprefix("@")).actor
        if kind is Option.boolean:
            return value.lower() == "true"
        return int(value) if kind is Option.integer else value

    async def thread(self, parent, name):
        """A new public thread or, in a forum, a post."""
        channel = self.bot.get_channel(parent.id)
        forum = isinstance(channel, discord.ForumChannel)
        how = {"content": name} if forum else {"type": discord.ChannelType.public_thread}
        await channel.create_thread(name=name, **how)
        await self.env.settle()
        return next(thread for thread in parent.threads if thread.name == name)

    async def export(self, member=None):
        said = await (member or self.gm)("/encounter export")
        return json.loads(await said.file()) if said.reply.attachments else None

    async def creature(self, name):
        return next(each for each in (await self.export())["creatures"] if each["name"] == name)

    async def id_of(self, name):
        [(state,)] = await self.sql("SELECT state FROM snapshots ORDER BY rowid DESC LIMIT 1")
        creatures = json.loads(state)["body"]["creatures"]
        return next(each["id"] for each in creatures if each["stats"]["name"] == name)

    async def queue(self, message, due=None):
        """Put a post in the fight's outbox. With no `due`, it waits for the next command."""
        [(id_,)] = await self.sql(
            "SELECT id FROM encounters WHERE ended_at IS NULL AND NOT between_fights"
        )
        post = id_, self.channel.id, message, Urgency.NEWS, self.bot.service.clock(), due
        await self.bot.service.worker.run(lambda db: outbox.add(db, *post), "write")

    def message_ids(self, channel):
        return set(self.env.backend.messages.get(channel.id, ()))

    def messages_since(self, seen, channel):
        """As `history` gives them. That would build every message of the channel, each time."""
        stored = self.env.backend.messages.get(channel.id, {})
        new = (stored[each] for each in sorted(stored.keys() - seen))
        return [to_discord_message(self.env, each) for each in new if each.visible_to(None)]

    async def wait(self, seconds):
        """Let time pass, and return what was posted meanwhile."""
        before = self.message_ids(self.channel)
        await self.env.advance_time(seconds)
        return "\n".join(map(text_of, self.messages_since(before, self.channel))).strip()

    async def restart(self, *, down_for=0):
        old = self.bot
        if down_for:
            await old.remove_cog("Scheduler")
            await self.env.advance_time(down_for)
        await self.env.restart_bot(create_bot(self.settings, self.dice))
        await old.service.worker.close()

    async def board(self):
        """The board, once it has caught up."""
        await self.wait(6)
        boards = (m for m in self.channel.history() if m.embeds and not m.interaction_metadata)
        return [m for m in boards if re.search("Round|setting up|ended in", text_of(m))][-1]

    async def sql(self, statement, *values):
        def run(db):
            return db.execute(statement, values).fetchall()

        return await self.bot.service.worker.run(run, "write")


@asynccontextmanager
async def open_tabletop(database, **settings):
    settings, dice = Settings(_env_file=None, database=database, **settings), LoadedDice()
    # Not `simcord.run`, which must be left in the task that entered it, as a fixture's is not.
    env = simcord.Env(create_bot(settings, dice), shard_count=1, settle_timeout=20)
    await env.start()
    try:
        yield Tabletop(env, settings, dice)
    finally:
        await env.shutdown()
        await env.bot.service.worker.close()
    env.raise_errors()
