"""From plain messages to what discord.py sends, with the commands that they name as links."""

import asyncio
import logging
import re
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from io import BytesIO
from subprocess import SubprocessError
from typing import Any
from weakref import WeakKeyDictionary

import discord
from discord import app_commands, ui

from bot.messages.parts.message import (
    CONTENT_LIMIT,
    ButtonRow,
    Chart,
    Checkbox,
    Form,
    Menu,
    Message,
    TextBox,
    Upload,
)
from bot.messages.parts.size_limits import fits, fitted
from bot.messages.parts.tap import opening_id
from bot.messages.recap.chart import draw

log = logging.getLogger(__name__)

_COLOUR = 0x9B2335
_ONE_LINE = 1000  # A longer box is for several lines.
_CHART_FILE = "hp.png"
_CHART_THREAD = ThreadPoolExecutor(1, thread_name_prefix="chart")  # One drawing process at a time.


async def render(
    message: Message, client: discord.Client, *, editing: bool = False
) -> dict[str, Any]:
    """The keyword arguments of a send or an edit."""
    message = linked(fitted(message), client)
    embeds = [discord.Embed(description=message.card, colour=_COLOUR)] if message.card else []
    files = []
    if message.file:
        files.append(discord.File(BytesIO(message.file.text.encode()), message.file.name))
    if message.chart and (image := await _drawn(message.chart)):
        files.append(discord.File(image, _CHART_FILE, description="HP over the fight"))
        embeds[0].set_image(url=f"attachment://{_CHART_FILE}")
    pinged = [discord.Object(member) for member in message.pings]
    parts: dict[str, Any] = {
        "content": message.text or None,
        "embeds": embeds,
        # Always given, since an edit forgets the client's default.
        "allowed_mentions": discord.AllowedMentions(
            everyone=False, roles=False, users=pinged, replied_user=False
        ),
    }
    view = _view(message) if message.rows or message.menus else None
    if editing:
        return parts | {"attachments": files, "view": view}
    return parts | ({"files": files} if files else {}) | ({"view": view} if view else {})


async def _drawn(chart: Chart) -> BytesIO | None:
    """A recap is worth sending even without its chart."""
    try:
        return BytesIO(await asyncio.get_running_loop().run_in_executor(_CHART_THREAD, draw, chart))
    except SubprocessError:
        log.warning("A chart could not be drawn", exc_info=True)
        return None


# Users' text cannot match, since its backticks and slashes are escaped.
_NAMED = re.compile(r"`/([a-z-]+)( [a-z-]+(?![a-z_:-]))? ?([^`\n]*)`")
_LINK = re.compile(r"</([a-z -]+):[0-9]+>(?: `([^`\n]+)`)?")

# For each client, the mention of each command that can be run, by its whole name.
_MENTIONS = WeakKeyDictionary[discord.Client, dict[str, str]]()


def _view(message: Message) -> ui.View:
    view = ui.View(timeout=None)
    above = [menu for menu in message.menus if menu.above]
    below = [menu for menu in message.menus if not menu.above]
    rows: list[Menu | ButtonRow] = [*above, *message.rows, *below]
    for index, row in enumerate(rows):
        if isinstance(row, Menu):
            view.add_item(_select(row, index))
            continue
        for each in row:
            style = discord.ButtonStyle[each.style]
            view.add_item(ui.Button(label=each.label, custom_id=each.id, style=style, row=index))
    # Clicks are routed by their ids. discord.py would keep a running view in memory for ever.
    view.stop()
    return view


def _select(menu: Menu, row: int | None = None, picked: tuple[str, ...] = ()) -> ui.Select[Any]:
    options = [
        discord.SelectOption(
            label=each.label,
            value=each.value,
            description=each.description or None,
            default=each.value in picked,
        )
        for each in menu.choices
    ]
    return ui.Select(
        custom_id=menu.id,
        placeholder=menu.label,
        options=options,
        min_values=int(menu.required),
        max_values=min(menu.most, len(options)),
        required=menu.required,
        row=row,
    )


def _field(field: Menu | TextBox | Checkbox | Upload, values: tuple[str, ...]) -> ui.Item[Any]:
    if isinstance(field, Menu):
        return _select(field, picked=values)
    if isinstance(field, Upload):
        return ui.FileUpload(custom_id=field.id, required=False)
    if isinstance(field, Checkbox):
        return ui.Checkbox(custom_id=field.id, default=bool(values))
    is_tall = field.longest > _ONE_LINE and not field.one_line
    return ui.TextInput(
        custom_id=field.id,
        placeholder=field.example,
        default="".join(values) or None,
        max_length=field.longest,
        required=field.required,
        style=discord.TextStyle.paragraph if is_tall else discord.TextStyle.short,
    )


def render_form(form: Form) -> ui.Modal:
    modal = ui.Modal(title=form.title, custom_id=opening_id(form.id))
    for field in form.fields:
        component = _field(field, form.values.get(field.id, ()))
        note = field.note if isinstance(field, TextBox) else ""
        modal.add_item(ui.Label(text=field.label, description=note or None, component=component))
    modal.stop()
    return modal


def learn_commands(client: discord.Client, commands: Iterable[app_commands.AppCommand]) -> None:
    """Keep the ids that Discord has given the commands. Until then, they are shown as code."""
    mentions = _MENTIONS[client] = {}
    for command in commands:
        parts = [each for each in command.options if isinstance(each, app_commands.AppCommandGroup)]
        mentions |= {each.qualified_name: each.mention for each in parts} or {
            command.name: command.mention
        }


def linked(message: Message, client: discord.Client) -> Message:
    """The message with its commands as links, if there is room. Their options stay code.

    So do the commands in its card, since a phone cannot tap a link inside an embed.
    """
    mentions = _MENTIONS.get(client, {})

    def link(named: re.Match[str]) -> str:
        first, second, rest = named[1], named[2] or "", named[3]
        for name, options in ((first + second, rest), (first, f"{second} {rest}".strip())):
            if name in mentions:
                return mentions[name] + (f" `{options}`" if options else "")
        return named[0]

    text = _NAMED.sub(link, message.text)
    if text == message.text or not fits(text, CONTENT_LIMIT):
        return message
    return replace(message, text=text)


def unlinked(text: str) -> str:
    """A text that was sent, as it was written."""
    return _LINK.sub(lambda link: f"`/{' '.join(filter(None, link.groups()))}`", text)
