"""The demo's room on a thread, so that a script can reach behind the page that it drives."""

import asyncio
import json
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager

from bot.demo.guild import load_scenario, open_guild, stage
from bot.demo.preview import LivePreview
from tests.bot.tabletop import LoadedDice, Member, Tabletop


class _Backstage(Tabletop):
    """What a `Member` needs of a tabletop, from a room that exists already."""

    def __init__(self, room):
        self.env, self.guild, self.channel = room.env, room.guild, room.channel


class Host:
    def __init__(self, room, preview, dice):
        self.room, self.preview, self.dice, self.url = room, preview, dice, preview.url
        self._loop = asyncio.get_running_loop()

    def call(self, coroutine):
        """Run a coroutine on the bot's thread."""
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    def run(self, member, line, **options):
        """Run a command without the page, which is quicker. Returns a tabletop's `Said`."""
        return self._act(member, lambda actor: actor(line, **options))

    def click(self, member, label):
        return self._act(member, lambda actor: actor.click(label))

    def creature(self, name):
        """A creature as the export has it. The first member must be a GM."""
        said = self.run(next(iter(self.room.members)), "/encounter export")
        creatures = json.loads(self.call(said.file()))["creatures"]
        return next(each for each in creatures if each["name"] == name)

    def wait(self, seconds):
        """Let the bot's time pass at once."""
        self.call(self.preview.advance(seconds))

    def post(self, coroutine):
        """Run a coroutine that changes the channel, and bring the pages up to date."""

        async def post():
            async with self.preview.operation_lock:
                result = await coroutine
                self.preview.show_news()
            return result

        return self.call(post())

    @contextmanager
    def not_answering(self):
        """Keep the pages' requests waiting."""
        lock = self.preview.operation_lock
        self.call(lock.acquire())
        try:
            yield
        finally:
            self._loop.call_soon_threadsafe(lock.release)

    def _act(self, member, deed):
        return self.post(deed(Member(_Backstage(self.room), self.room.members[member])))


@contextmanager
def hosted(members=None, *, dice=None, ticking=True):
    """The demo's fight or, given members' names, an empty channel. The first has Manage Server.

    The dice are a tabletop's `LoadedDice` by default. Unless `ticking`, only `wait` passes time.
    """
    scenario, dice, ready = load_scenario(), dice or LoadedDice(), Future()

    async def serve():
        async with open_guild(members or scenario.members, dice) as room:
            if not members:
                await stage(scenario, room)
            async with LivePreview(room) as preview:
                ready.set_result(Host(room, preview, dice))
                await (preview.keep_time() if ticking else preview.wait_closed())
            room.env.raise_errors()

    with ThreadPoolExecutor(1) as thread:
        serving = thread.submit(asyncio.run, serve())
        serving.add_done_callback(lambda _: ready.done() or ready.set_exception(_.exception()))
        host = ready.result()
        try:
            yield host
        finally:
            if not serving.done():
                asyncio.run_coroutine_threadsafe(host.preview.close(), host._loop)
            serving.result()
