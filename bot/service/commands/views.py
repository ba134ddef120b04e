"""The board, creatures, the log, the export, rules and help. None of it changes anything."""

from contextlib import suppress
from dataclasses import replace

from bot.messages import help_pages, reference, taps
from bot.messages.arithmetic import show_roll
from bot.messages.board import board
from bot.messages.buttons import button
from bot.messages.export import export
from bot.messages.log import PAGE_ENTRIES, log_page, log_parts
from bot.messages.message import CONTENT_LIMIT, Message
from bot.messages.sheet import sheet
from bot.messages.size_limits import split_text
from bot.messages.text import escape, small
from bot.service.context import Reply, Request, Steps
from bot.service.encounter import permissions
from bot.service.encounter.party import PARTY_NAME, PartySession, open_fight_or_party
from bot.service.encounter.permissions import requires
from bot.service.encounter.session import EncounterSession, find_session, open_session
from bot.storage import log
from rules.mechanics.rolls import roll_plain
from rules.model.amount import total_of
from rules.names import unknown
from rules.parsing.rolls import parse_roll
from rules.refusal import Refusal


@requires(permissions.anyone)
def show_board(request: Request, page: int | None = None) -> Reply:
    session = open_fight_or_party(request)
    return Reply(
        board(session.view(), session.row.name, session.row.timer, page=page), in_place=True
    )


@requires(permissions.anyone)
def show_party(request: Request) -> Reply:
    """The players' creatures in the channel's fight or, with none there, its party."""
    if fight := find_session(request):
        heroes = {c.id for c in fight.audience.visible(fight.encounter) if c.owner}
        if heroes:
            return Reply(board(fight.view(), PARTY_NAME, None, only=heroes))
    session = PartySession(request)
    if not session.party:
        raise Refusal("This channel has no party. Those who see out a fight here become one.")
    return Reply(board(session.view(), PARTY_NAME, None, only={row.id for row in session.party}))


@requires(permissions.anyone)
def show_creature(request: Request, target: str) -> Reply:
    """Somebody with no part in the channel's fight may mean a character of their own."""
    session = open_fight_or_party(request)
    try:
        return _sheet_of(session, target)
    except Refusal:
        if permissions.is_outside_the_fight(session):
            with suppress(Refusal):
                return _sheet_of(PartySession(request, with_party=False), target)
        raise


def _sheet_of(session: EncounterSession, target: str) -> Reply:
    resolver = session.resolver()
    [creature] = resolver.by_ids([resolver.target(target)])
    return Reply(sheet(creature, session.view()))


@requires(permissions.anyone)
def show_log(request: Request, page: int = 0, part: int = 0) -> Reply:
    """The fight's log. Once it has ended, that of what happened since comes first."""
    db, expected = request.db, request.caller.encounter
    fight, party = find_session(request, or_ended=True), PartySession(request)
    ended_at = fight.row.ended_at if fight else 0
    running, latest = ended_at is None, log.get(db, party.row.id, log.last_number(db, party.row.id))
    went_on = latest is not None and ended_at is not None and latest.at >= ended_at
    since = went_on if expected is None else expected == party.row.id
    session = party if since else open_session(request, or_ended=True)
    gm, id_, creatures = session.audience.gm, session.row.id, session.encounter.creatures
    hidden = None if gm else [creature.id for creature in creatures if creature.hidden]
    entries, more = log.page(db, id_, PAGE_ENTRIES, page, hidden=hidden)
    names = {c.owner: f"{c.name}'s player" for c in reversed(creatures) if c.owner and not c.hidden}
    parts = log_parts(entries, names | dict.fromkeys(session.row.gms, "The GM"), secrets=gm)
    message = log_page(parts, id_, page, part, more=more)
    if since and fight and not running:
        last_fight = button("Show the last fight", taps.LogPage(fight.row.id, 0))
        message = replace(message, rows=(*message.rows, (last_fight,)))
    return Reply(message, in_place=True)


@requires(permissions.gm)
def show_ledger(request: Request, number: int) -> Reply:
    """One log entry, with its secrets."""
    entry = log.get(request.db, open_session(request).row.id, number)
    if entry is None:
        raise Refusal("That action has been erased from the log.")
    text = entry.text(secrets=True) + small("" if entry.undone_by is None else "This was undone.")
    first, *more = (Message(text=part) for part in split_text(text, CONTENT_LIMIT))
    return Reply(first, followups=tuple(more))


@requires(permissions.anyone)
def show_export(request: Request) -> Reply:
    session = open_session(request, or_ended=True)
    return Reply(Message(file=export(session.view(), session.row.name)))


@requires(permissions.anyone)
def show_rule(request: Request, topic: str | None) -> Reply:
    """A rule as this channel's fight or party plays it, or else as this server would."""
    session = find_session(request)
    ruleset = session.encounter.ruleset if session else PartySession(request).ruleset
    if answer := reference.look_up(topic, request.book, ruleset) or help_pages.page(topic):
        return Reply(answer)
    known = [*reference.topics(request.book), *help_pages.topics()]
    raise unknown("topic", topic or "", known, otherwise="`/rules` and `/help` list them.")


@requires(permissions.anyone)
def roll(request: Request, dice: str, *, in_private: bool) -> Reply:
    amount, comment = parse_roll(dice, request.book)
    rolled = roll_plain(amount, request.dice)
    text = f"🎲 **{total_of(rolled):,}** {escape(comment)}".strip()
    return Reply(Message(text=text + small(show_roll(rolled, typed=False))), private=in_private)


@requires(permissions.anyone)
def show_help(request: Request, topic: str | None) -> Reply | Steps:
    page = help_pages.page(topic)
    return Reply(page, in_place=True) if page else show_rule(request, topic)
