"""A PDF character sheet, from `/character import` or from the form for joining."""

from functools import partial

import discord

from bot.cogs.base import run_write
from bot.cogs.buttons import on_tap
from bot.cogs.files import deferred, download, read_file
from bot.cogs.forms import form_values, on_form, open_or_submit, uploaded
from bot.delivery.client import Interaction
from bot.delivery.replies import respond
from bot.importers.characters.character import ImportedCharacter
from bot.importers.characters.read import MAX_SECONDS, read_character
from bot.messages import taps
from bot.messages.buttons import button
from bot.messages.message import Message
from bot.messages.refusals import refusal_text
from bot.service.commands import character_import, setup
from bot.service.context import Reply
from bot.service.encounter.permissions import UseCase
from rules.audience import PUBLIC
from rules.refusal import Refusal

on_form(taps.CharacterForm, character_import.CHARACTER_FORM)


async def import_sheet(
    interaction: Interaction,
    file: discord.Attachment,
    name: str | None,
    use_case: UseCase[[ImportedCharacter]] = character_import.save_sheet,
    by_hand: taps.CharacterForm | taps.NewCharacter | None = None,
) -> None:
    """If the file cannot be read, `by_hand` is the form that is offered instead."""
    async with deferred(interaction):
        try:
            read = partial(read_character, name=name)
            sheet = await read_file(interaction, partial(download, file), read, MAX_SECONDS)
        except Refusal as refusal:
            offer = button("Type it in instead", by_hand or taps.CharacterForm())
            text = f"{refusal_text(refusal, PUBLIC)} Nothing was saved."
            await respond(interaction, Reply(Message(text=text, rows=((offer,),))))
        else:
            await run_write(interaction, use_case, sheet)


@on_tap
async def join_as_new(interaction: Interaction, tap: taps.NewCharacter) -> None:
    if file := uploaded(interaction):
        name = "".join(form_values(interaction)["name"]) or None
        await import_sheet(interaction, file, name, character_import.join_with_sheet, tap)
    else:
        await open_or_submit(setup.NEW_CHARACTER, interaction, tap)
