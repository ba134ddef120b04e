"""The board, creatures, the log, the export, rules and help. None of it changes anything."""

from contextlib import suppress
from dataclasses import replace

from bot.messages.pages import reference
from bot.messages.pages.export import export
from bot.messages.pages.log import OLDEST_PART, PAGE_ENTRIES, log_page, log_parts
from bot.messages.parts import taps
from bot.messages.parts.buttons import button
from bot.messages.parts.message import CONTENT_LIMIT, Message
from bot.messages.parts.size_limits import split_text
from bot.messages.parts.text import escape, small
from bot.messages.phrases.arithmetic import show_roll
from bot.messages.screens.board import board, creature_status, on_one_screen
from bot.service.context import Reply, Request, in_parts
from bot.service.encounter import permissions
from bot.service.encounter.between_fights import OwnSession
from bot.service.encounter.character_sync import row_of
from bot.service.encounter.scope import fight_or_party, open_scope, open_shown, parties_here
from bot.service.encounter.session import (
    EncounterSession,
    find_session,
    open_session,
    server_ruleset,
)
from bot.service.use_cases.base import reads
from bot.storage import characters, log
from bot.storage.codec import Unreadable
from rules.amounts.dice import roll_plain, total_of
from rules.model.creature import Creature
from rules.names import unknown
from rules.parsing.rolls import parse_roll
from rules.refusal import Refusal


@reads(permissions.anyone)
def show_board(request: Request, tap: taps.BoardPage | None = None) -> Reply:
    session = open_shown(request)
    row, page = session.row, tap.page if tap else None
    return Reply(board(session.view(), row.name, row.timer, page=page), in_place=True)


@reads(permissions.anyone)
def show_creature(request: Request, target: str) -> Reply:
    session = open_scope(request)
    resolver = session.resolver()
    creature = resolver.by_id(resolver.target(target))
    return Reply(on_one_screen(_status(session, creature), creature, session.view()))


@reads(permissions.anyone)
def show_whole_creature(request: Request, tap: taps.ShowCreature) -> Reply:
    session = open_scope(request)
    return Reply(_status(session, session.resolver().by_id(tap.creature)), in_place=True)


def _status(session: EncounterSession, creature: Creature) -> Message:
    # A fight holds one note on a character, and it may be another GM's.
    saved, row = creature.saved, row_of(session, creature)
    has_own = row and saved and (saved.note_by != session.member or not session.audience.gm)
    note = characters.note(session.tx.db, row.id, session.member) if row and has_own else ""
    return creature_status(creature, session.view(), note)


@reads(permissions.gm)
def show_ledger(session: EncounterSession, tap: taps.Ledger) -> Reply:
    """One log entry, with its secrets."""
    entry = log.get(session.tx.db, session.row.id, tap.entry)
    if entry is None:
        raise Refusal("That action has been erased from the log.")
    text = entry.text(secrets=True) + small("" if entry.undone_by is None else "This was undone.")
    return in_parts(Message(text=part) for part in split_text(text, CONTENT_LIMIT))


@reads(permissions.anyone)
def show_export(request: Request) -> Reply:
    session = open_session(request, or_ended=True)
    return Reply(Message(file=export(session.view(), session.row.name)))


@reads(permissions.anyone)
def show_topic(request: Request, tap: taps.HelpPage) -> Reply:
    """A page as this channel's fight or party plays it, or else as this server would."""
    topic, ruleset = tap.topic or reference.FIRST_HELP, server_ruleset(request)[1]
    with suppress(Unreadable):  # Help is needed most when a fight is damaged.
        ruleset = session.encounter.ruleset if (session := fight_or_party(request)) else ruleset
    if page := reference.look_up(topic, request.book, ruleset):
        return Reply(page, in_place=True)
    known = reference.words(request.book)
    raise unknown("topic", topic, known, otherwise="`/rules` and `/help` list them.")


@reads(permissions.anyone)
def roll(request: Request, dice: str, *, in_private: bool) -> Reply:
    amount, comment = parse_roll(dice, request.book)
    rolled = roll_plain(amount, request.dice)
    text = f"🎲 **{total_of(rolled):,}** {escape(comment)}".strip()
    return Reply(Message(text=text + small(show_roll(rolled, typed=False))), private=in_private)


@reads(permissions.anyone)
def show_log(request: Request, tap: taps.LogPage | None = None) -> Reply:
    """The fight's log. Once it has ended, that of what happened since comes first."""
    fight = find_session(request, or_ended=True)
    session = _between_fights(request, fight) or open_session(request, or_ended=True)
    message = _page(session, tap or taps.LogPage(session.row.id, 0))
    if session.row.between_fights and fight and fight.row.ended_at is not None:
        last_fight = button("Show the last fight", taps.LogPage(fight.row.id, 0))
        message = replace(message, rows=(*message.rows, (last_fight,)))
    return Reply(message, in_place=True)


@reads(permissions.anyone)
def show_log_from_last_turn(request: Request, _: taps.LogFromLastTurn) -> Reply:
    """The page that begins where the member's last turn ended."""
    session = open_session(request, or_ended=True)
    if (start := _last_turn(session)) is None:
        raise Refusal("You have had no turn in this fight yet.")
    newer = max(log.count(request.db, _selection(session, undone=False), start), 1)
    page = (newer - 1) // PAGE_ENTRIES
    tap = taps.LogPage(session.row.id, page, OLDEST_PART, shift=-newer % PAGE_ENTRIES)
    return Reply(_page(session, tap), in_place=True)


def _page(session: EncounterSession, tap: taps.LogPage) -> Message:
    db, creatures = session.tx.db, session.encounter.creatures
    first = max(tap.page * PAGE_ENTRIES - tap.shift, 0)
    size = (tap.page + 1) * PAGE_ENTRIES - tap.shift - first
    entries, more = log.page(db, _selection(session, undone=tap.undone), size, first)
    names = {c.owner: f"{c.name}'s player" for c in reversed(creatures) if c.owner and not c.hidden}
    names |= dict.fromkeys(session.row.gms, "The GM")
    others = []
    if _last_turn(session) is not None:
        others.append(button("From my last turn", taps.LogFromLastTurn(tap.encounter)))
    if log.has_reversal(db, _selection(session, undone=True)):
        label = f"{'Hide' if tap.undone else 'Show'} what was undone"
        others.append(button(label, taps.LogPage(tap.encounter, 0, undone=not tap.undone)))
    parts = log_parts(entries, names, secrets=session.audience.gm)
    return log_page(parts, tap, tuple(others), more=more)


def _selection(session: EncounterSession, *, undone: bool) -> log.Selection:
    hidden = [creature.id for creature in session.encounter.creatures if creature.hidden]
    return log.Selection(session.row.id, None if session.audience.gm else hidden, undone)


def _last_turn(session: EncounterSession) -> int | None:
    """The number of the entry that ended the last turn of a creature that the member plays."""
    players = {session.member, None} if session.audience.gm else {session.member}
    played = [each.id for each in session.encounter.creatures if each.owner in players]
    if not played or session.row.between_fights:
        return None
    return log.last_turn_of(session.tx.db, session.row.id, played)


def _between_fights(request: Request, fight: EncounterSession | None) -> EncounterSession | None:
    """That of the button, or else the one that was written to last, if that was after the fight."""
    db, expected = request.db, request.caller.encounter
    if expected is not None:
        return None if fight and fight.row.id == expected else open_scope(request)
    ended_at = fight.row.ended_at if fight else 0
    if ended_at is None:
        return None
    latest = max(
        (*parties_here(request), OwnSession(request)), key=lambda s: log.last_time(db, s.row.id)
    )
    at = log.last_time(db, latest.row.id)
    return latest if at and at >= ended_at else None
