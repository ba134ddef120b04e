"""Undo and redo: the present moves to a neighbouring snapshot."""

from contextlib import suppress
from dataclasses import replace

from bot.messages.line import Line, compose
from bot.messages.log import next_to_undo, reversal
from bot.messages.prompt import hidden_turn_notice, turn_prompt
from bot.messages.text import count
from bot.service.context import Reply, Request
from bot.service.encounter import character_sync, history, permissions, quotas
from bot.service.encounter.between_fights import BetweenFightsSession
from bot.service.encounter.permissions import requires
from bot.service.encounter.scope import open_scope, scopes
from bot.service.encounter.session import EncounterSession
from bot.storage import log, snapshots
from bot.storage.codec import Unreadable
from rules.audience import GM, PUBLIC
from rules.model.encounter import Encounter
from rules.refusal import Refusal


@requires(permissions.anyone)
def reverse(request: Request, *, redo: bool) -> Reply:
    """Take back the latest action, or put back the one last taken back.

    For a player, the timer's steps since their action go and come back with it.
    """
    session = _session(request, redo=redo)
    if not (redo or session.audience.gm):
        history.move_secrets_back(session)
    entries = _entries(session, redo=redo)
    quotas.require_room_to_act(session)  # It adds to the log too.
    if isinstance(session, BetweenFightsSession):
        permissions.check_undo(session, entries, before := session.encounter, redo=redo)
        session.reverse(redo=redo)
    else:
        before = _reverse_in_fight(session, entries, redo=redo)
    for entry in entries:
        log.mark_undone(request.db, session.row.id, entry.number, None if redo else session.member)
    session.save()
    return _report(session, before, entries[0 if redo else -1], len(entries) - 1, redo=redo)


def _reverse_in_fight(
    session: EncounterSession, entries: list[log.Entry], *, redo: bool
) -> Encounter:
    """Returns the state that was the present one."""
    step = session.row.step + len(entries) * (1 if redo else -1)
    before = after = session.state_at(step)
    permissions.check_undo(session, entries, after, redo=redo)
    with suppress(Unreadable):  # Undo is also the way out of a damaged state.
        before = session.encounter
    session.encounter = before
    character_sync.sync_after_undo(session, before, after, redo=redo)
    session.move_to(step, after)
    return before


def _session(request: Request, *, redo: bool) -> EncounterSession:
    """Of those with an action to reverse, where the caller (for a GM, anyone) acted last."""

    def last_action(session: EncounterSession) -> float:
        actor = None if session.audience.gm else session.member
        return log.last_time(request.db, session.row.id, actor)

    found = [] if request.caller.encounter is not None else scopes(request)
    found = [each for each in found if next(history.entries(each, redo=redo), None)]
    session = max(found, key=last_action) if found else open_scope(request)
    request.audience = session.audience
    return session


def _entries(session: EncounterSession, *, redo: bool) -> list[log.Entry]:
    """The entries to reverse, in the order that they are reversed."""
    found = history.entries(session, redo=redo)
    if (first := next(found, None)) is None:
        if redo:
            raise Refusal("There is nothing to redo.")
        depth = snapshots.UNDO_DEPTH // session.steps_per_action
        raise Refusal(f"There is nothing more to undo. I keep the last {depth} actions.")
    entries = [first]
    for entry in () if session.audience.gm else found:
        by_timer = entry.actor is None and entry.undone_by == session.member
        if not (by_timer if redo else entries[-1].actor is None):
            break
        entries.append(entry)
    return entries


def _report(
    session: EncounterSession, before: Encounter, entry: log.Entry, timer_steps: int, *, redo: bool
) -> Reply:
    after, member, view = session.encounter, session.member or 0, session.view(PUBLIC)
    hidden = {creature.id for creature in after.creatures if creature.hidden}
    shown = entry.public if hidden.isdisjoint(entry.named) else "An action of the GM's."
    also = f"\n⏱️ And {count(timer_steps, 'step')} of the timer since." if timer_steps else ""
    # A ping for an action that is not shown would say who plays a hidden creature.
    doer = entry.actor if entry.actor != member and shown == entry.public else None
    public = ""
    if entry.public or also:
        public = reversal(member, shown + also, before, view, redo=redo, doer=doer)
    secret = reversal(member, entry.text(secrets=True) + also, before, session.view(GM), redo=redo)
    named = tuple({*view.named, *(entry.named if shown == entry.public else ())})
    notice = log.Entry(session.tx.now, member, public, secret, named, reversal=True)
    log.add(session.tx.db, session.row.id, notice)
    if not public:  # The channel never heard of it.
        own = (
            secret
            if session.audience.gm
            else reversal(member, "", before, session.view(), redo=redo)
        )
        return Reply(compose([Line("", own)]))
    prompt, aside = None, []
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
