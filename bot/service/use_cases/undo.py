"""Undo and redo: the present moves to a neighbouring snapshot."""

from contextlib import suppress
from dataclasses import replace

from bot.messages.pages.log import NOT_ON_RECORD, left_out_note, next_to_undo, reversal
from bot.messages.parts.line import Line, compose
from bot.messages.parts.text import count
from bot.messages.screens.prompt import hidden_turn_notice, turn_prompt
from bot.service.context import Reply, Request
from bot.service.encounter import character_sync, history, permissions, quotas
from bot.service.encounter.between_fights import BetweenFightsSession
from bot.service.encounter.scope import open_scope, scopes
from bot.service.encounter.session import EncounterSession
from bot.service.use_cases.base import writes
from bot.service.use_cases.start_message import restore_start_message
from bot.storage import log, snapshots
from bot.storage.codec import Unreadable
from bot.storage.log import LogEntry
from rules.audience import GM, PUBLIC
from rules.commands.roster import LeaveOut
from rules.engine import apply
from rules.model.creature import Creature
from rules.model.encounter import Encounter
from rules.refusal import Refusal


@writes(permissions.anyone)
def reverse(request: Request, *, redo: bool) -> Reply:
    """Take back the latest command, or put back the one last taken back.

    For a player, the timer's steps since their command go and come back with it.
    """
    session = _session(request, redo=redo)
    if not (redo or session.audience.gm):
        history.move_secrets_back(session)
    entries = _entries(session, redo=redo)
    if redo or not session.audience.gm:
        quotas.require_room_to_act(session)  # It adds to the log too.
    entry = entries[0 if redo else -1]
    if isinstance(session, BetweenFightsSession):
        permissions.check_undo(session, entries, before := session.encounter, redo=redo)
        left_out = session.reverse(redo=redo)
    else:
        before, left_out = _reverse_in_fight(session, entries, entry, redo=redo)
    for each in entries:
        log.mark_undone(request.db, session.row.id, each.number, None if redo else session.member)
    session.show_asked_rolls(before)
    restore_start_message(session, before)
    session.save()
    return _report(session, before, entry, left_out, len(entries) - 1, redo=redo)


def _reverse_in_fight(
    session: EncounterSession, entries: list[LogEntry], entry: LogEntry, *, redo: bool
) -> tuple[Encounter, list[Creature]]:
    """Returns the state that was the present one, and the characters that are left out."""
    tx, step = session.tx, session.row.step + len(entries) * (1 if redo else -1)
    before = after = session.state_at(step)
    permissions.check_undo(session, entries, after, redo=redo)
    with suppress(Unreadable):  # Undo is also the way out of a damaged state.
        before = session.encounter
    session.encounter = before
    if left_out := character_sync.reverse(session, before, after, entry.number):
        after = apply(after, LeaveOut(tuple(c.id for c in left_out)), tx.dice, tx.book).encounter
        snapshots.rewrite(tx.db, session.row.id, step, after)
    session.move_to(step, after)
    return before, left_out


def _session(request: Request, *, redo: bool) -> EncounterSession:
    """Of those with a command to reverse, where the caller (for a GM, anyone) acted last."""

    def last_action(session: EncounterSession) -> float:
        actor = None if session.audience.gm else session.member
        return log.last_time(request.db, session.row.id, actor)

    found = [] if request.caller.encounter is not None else scopes(request)
    found = [each for each in found if next(history.entries(each, redo=redo), None)]
    if found and found[-1].is_unasked:
        found = [each for each in found[:-1] if each.encounter.creatures] or found[-1:]
    session = max(found, key=last_action) if found else open_scope(request)
    request.audience = session.audience
    return session


def _entries(session: EncounterSession, *, redo: bool) -> list[LogEntry]:
    """The entries to reverse, in the order that they are reversed."""
    found = history.entries(session, redo=redo)
    if (first := next(found, None)) is None:
        if redo:
            raise Refusal("There is nothing to redo.")
        depth = snapshots.UNDO_DEPTH // session.steps_per_command
        raise Refusal(f"There is nothing more to undo. I keep the last {depth} actions.")
    entries = [first]
    for entry in () if session.audience.gm else found:
        by_timer = entry.actor is None and entry.undone_by == session.member
        if not (by_timer if redo else entries[-1].actor is None):
            break
        entries.append(entry)
    return entries


def _report(
    session: EncounterSession,
    before: Encounter,
    entry: LogEntry,
    left_out: list[Creature],
    timer_steps: int,
    *,
    redo: bool,
) -> Reply:
    after, member, view = session.encounter, session.member or 0, session.view(PUBLIC)
    hidden = {creature.id for creature in (*after.creatures, *left_out) if creature.hidden}
    known = {c.id for c in (*before.creatures, *after.creatures, *left_out)}
    nameless = not (session.row.between_fights or known.issuperset(entry.named))
    shown = entry.public if hidden.isdisjoint(entry.named) else "An action of the GM's."
    also = f"\n⏱️ And {count(timer_steps, 'step')} of the timer since." if timer_steps else ""
    # A ping for a command that is not shown would say who plays a hidden creature.
    doer = entry.actor if entry.actor != member and shown == entry.public else None
    public, gms_view = "", session.view(GM)
    if entry.public or also:
        public = reversal(member, shown + also, before, view, redo=redo, doer=doer)
        public += left_out_note(left_out, view, nameless=nameless and shown == entry.public)
    whole = entry.text(secrets=True) or NOT_ON_RECORD
    secret = reversal(member, whole + also, before, gms_view, redo=redo)
    secret += left_out_note(left_out, gms_view, nameless=nameless)
    named = tuple({*view.named, *(entry.named if shown == entry.public else ())})
    notice = LogEntry(session.tx.now, member, public, secret, named, reversal=True)
    log.add(session.tx.db, session.row.id, notice)
    if not public:  # The channel never heard of it.
        own = (
            secret
            if session.audience.gm
            else reversal(member, "", before, session.view(), redo=redo)
        )
        return Reply(compose([Line("", own)]))
    prompt, aside = None, []
    if unseen := [c for c in left_out if c.hidden and session.audience.sees(c)]:
        aside.append(compose([Line("", left_out_note(unseen, session.view()).strip())]))
    if after.turn.round and after.turn.id != before.turn.id:
        prompt = turn_prompt(view)
        prompt = replace(prompt, ping=None) if prompt.ping == member else prompt
        if unseen := [c for c in after.acting() if c.hidden and session.audience.controls(c)]:
            aside.append(compose([hidden_turn_notice(session.view(), unseen)]))
    if not redo and entry.actor != member and session.audience.gm:
        aside.append(
            compose([Line("", next_to_undo(next(history.entries(session, redo=False), None)))])
        )
    return Reply(
        compose([Line("", public, ping=doer)], prompt), private=False, followups=tuple(aside)
    )
