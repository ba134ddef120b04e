"""What a member can look at. None of it changes anything."""

from math import ceil

from bot.messages import reference
from bot.messages.arithmetic import show_roll
from bot.messages.board import board
from bot.messages.export import export
from bot.messages.history import PAGE_ENTRIES, log_page
from bot.messages.message import Message
from bot.messages.sheet import sheet
from bot.messages.text import small
from bot.service.servers import ruleset_here
from bot.service.table import find_table, open_as_gm, open_table
from bot.service.work import Reply, Request, private
from bot.storage import log
from rules.mechanics.rolls import roll_plain
from rules.model.amount import total_of
from rules.reading.amounts import read_amount
from rules.reading.targets import read_target
from rules.refusal import Refusal


def show_board(request: Request, expected: int | None = None, page: int | None = None) -> Reply:
    table = open_table(request, expected)
    return Reply(board(table.voice(), table.row.name, table.row.timer, page=page), in_place=True)


def show_creature(request: Request, target: str) -> Reply:
    table = open_table(request)
    creature = read_target(target, table.audience.visible(table.encounter))
    return Reply(sheet(creature, table.voice()))


def show_log(request: Request, expected: int | None = None, page: int = 0) -> Reply:
    table = open_table(request, expected, or_ended=True)
    gm, id_ = table.audience.gm, table.row.id
    hidden = None if gm else [c.id for c in table.encounter.creatures if c.hidden]
    entries, total = log.page(request.db, id_, PAGE_ENTRIES, page, hidden=hidden)
    pages = ceil(total / PAGE_ENTRIES)
    return Reply(log_page(entries, id_, page=page, pages=pages, secrets=gm), in_place=True)


def show_ledger(request: Request, expected: int, number: int) -> Reply:
    """One log entry, with its secrets."""
    entry = log.get(request.db, open_as_gm(request, expected).row.id, number)
    if entry is None:
        raise Refusal("That action has been erased from the log.")
    return private(entry.text(secrets=True) + small("This was undone." if entry.undone_by else ""))


def show_export(request: Request) -> Reply:
    table = open_table(request, or_ended=True)
    return Reply(Message(file=export(table.voice(), table.row.name)))


def show_rule(request: Request, topic: str | None) -> Reply:
    """A rule as this channel's encounter plays it, or else as this server would."""
    table = find_table(request)
    ruleset = table.encounter.ruleset if table else ruleset_here(request)[1]
    return Reply(reference.look_up(topic, request.book, ruleset))


def roll(request: Request, dice: str, *, in_private: bool) -> Reply:
    rolled = roll_plain(read_amount(dice, request.book), request.dice)
    text = f"🎲 **{total_of(rolled):,}**{small(show_roll(rolled, typed=False))}"
    return Reply(Message(text=text), private=in_private)
