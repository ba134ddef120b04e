"""`/bestiary`: the server's monsters, each member's own, and the SRD's."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from functools import partial
from typing import ParamSpec, TypeVar

import discord
from discord import app_commands

from bot import srd
from bot.cogs import options
from bot.cogs.base import Cog, caller_of, run_read, run_write
from bot.cogs.buttons import form_fields, on_tap
from bot.delivery.client import Client, Interaction
from bot.delivery.failures import REQUEST_ERRORS
from bot.delivery.replies import respond
from bot.importers import Imported, check_size, read_bestiary, read_stat_block
from bot.messages import taps
from bot.messages.refusals import refusal_text
from bot.service.commands import bestiary
from bot.service.context import private
from rules.audience import PUBLIC
from rules.refusal import Refusal

P = ParamSpec("P")
T = TypeVar("T")
# Files are read one at a time, so that many uploads at once cannot crowd out play.
_READER = ThreadPoolExecutor(1, thread_name_prefix="import")


class Bestiary(Cog):
    """A keeper changes the server's bestiary, unless they say `private`. Anyone else, their own."""

    bestiary = app_commands.Group(name="bestiary", description="Your monsters, and this server's")

    def __init__(self, bot: Client) -> None:
        super().__init__(bot)
        self._downloading = asyncio.Lock()

    @bestiary.command(name="import")
    async def import_file(
        self, interaction: Interaction, file: discord.Attachment, private: bool = False
    ) -> None:
        """Import monsters from a spreadsheet, a stat block as text, or another program's JSON.

        Args:
            file: Up to 8 MiB and 5,000 creatures. A spreadsheet needs Name and HP columns
            private: For a keeper: put them in your own bestiary, and not the server's
        """

        async def read() -> Imported:
            check_size(file.size)
            try:
                data = await file.read()
            except REQUEST_ERRORS as error:
                raise Refusal("I could not fetch that file from Discord. Send it again.") from error
            return await _in_reader_thread(read_bestiary, data, self.bot.service.book)

        await _import(interaction, read, private_=private)

    @bestiary.command()
    async def paste(self, interaction: Interaction, private: bool = False) -> None:
        """Paste a stat block as text.

        Args:
            private: For a keeper: put it in your own bestiary, and not the server's
        """
        await run_read(interaction, bestiary.paste_form, private_=private)

    @bestiary.command(name="srd")
    async def enable_srd(self, interaction: Interaction) -> None:
        """Give every GM on this server the monsters of the 5e SRD."""
        service = self.bot.service
        async with _deferred(interaction), self._downloading:
            encoded = {}
            if not await service.ask(caller_of(interaction), bestiary.has_srd):
                imported = await _in_reader_thread(
                    read_bestiary, await srd.download(), service.book
                )
                encoded = await _in_reader_thread(bestiary.encode, imported.monsters)
            await run_write(interaction, bestiary.enable_srd, encoded)

    @bestiary.command()
    async def template(self, interaction: Interaction) -> None:
        """Get a spreadsheet to fill in and import."""
        await run_read(interaction, bestiary.template)

    @bestiary.command()
    async def save(
        self,
        interaction: Interaction,
        target: options.AnyTarget,
        name: options.Word | None = None,
        private: bool = False,
    ) -> None:
        """GM: keep a creature of this fight as a monster for later ones.

        Args:
            target: The creature to keep
            name: What to call it. By default, its name without a number
            private: For a keeper: put it in your own bestiary, and not the server's
        """
        await run_write(interaction, bestiary.save, target, name, private_=private)

    @bestiary.command(name="list")
    async def show(self, interaction: Interaction, search: options.Monster | None = None) -> None:
        """See which monsters you can add, or the numbers of some.

        Args:
            search: Part of a name
        """
        await run_read(interaction, bestiary.show, search)

    @bestiary.command()
    async def delete(
        self, interaction: Interaction, name: options.MonsterOrAll, private: bool = False
    ) -> None:
        """Delete a monster.

        Args:
            name: Its whole name, or all
            private: For a keeper: from your own bestiary, and not the server's
        """
        await run_write(interaction, bestiary.delete, name, private_=private)


async def _in_reader_thread(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    return await asyncio.get_running_loop().run_in_executor(_READER, partial(work, *args, **kwargs))


@asynccontextmanager
async def _deferred(interaction: Interaction) -> AsyncIterator[None]:
    """Acknowledge slow work at once, and answer with any refusal that it raises."""
    with interaction.client.replies.in_progress():
        await interaction.response.defer(ephemeral=True, thinking=True)
        try:
            yield
        except Refusal as refusal:
            await respond(interaction, private(refusal_text(refusal, PUBLIC)))


async def _import(
    interaction: Interaction, read: Callable[[], Awaitable[Imported]], *, private_: bool
) -> None:
    async with _deferred(interaction):
        imported = await read()
        encoded = await _in_reader_thread(bestiary.encode, imported.monsters)
        await run_write(interaction, bestiary.store_import, imported, encoded, private_=private_)


@on_tap
async def submit_paste(interaction: Interaction, tap: taps.PasteForm) -> None:
    text = "\n".join(form_fields(interaction).values())
    read = partial(_in_reader_thread, read_stat_block, text, interaction.client.service.book)
    await _import(interaction, read, private_=tap.private)


@on_tap
async def empty_servers(interaction: Interaction, _: taps.EmptyServerBestiary) -> None:
    await run_write(interaction, bestiary.empty_servers)


@on_tap
async def empty_own(interaction: Interaction, _: taps.EmptyOwnBestiary) -> None:
    await run_write(interaction, bestiary.empty_own)
