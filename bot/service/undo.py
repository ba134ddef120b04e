"""Undo and redo: the present moves to a neighbouring snapshot."""

from contextlib import suppress
from dataclasses import replace

from bot.messages.history import reversal
from bot.messages.line import Line, compose
from bot.messages.prompt import turn_prompt
from bot.service import keeping
from bot.service.play import move_to
from bot.service.table import Table, open_table
from bot.service.work import Reply, Request
from bot.storage import log, snapshots
from bot.storage.codec import Unreadable
from rules.audience import GM, PUBLIC
from rules.refusal import Refusal


def reverse(request: Request, *, redo: bool) -> Reply:
    """Take back the latest step, or put back the one last taken back."""
    table, member = open_table(request), request.caller.member
    row = table.row
    entry = _entry(table, redo=redo)
    if not table.audience.gm and member != (entry.undone_by if redo else entry.actor):
        what = "redo what you undid" if redo else "undo your own action, while it is the latest"
        raise Refusal(f"You can only {what}. Ask a GM.")

    step = row.step + (1 if redo else -1)
    before = after = table.state_at(step)
    with suppress(Unreadable):  # Undo is also the way out of a damaged state.
        before = table.encounter
    table.encounter = before
    keeping.follow_reversal(table, before, after, redo=redo)
    move_to(table, step, after)
    log.mark_undone(request.db, row.id, entry.number, None if redo else member)
    table.save()

    voice = table.voice(PUBLIC)
    hidden = {creature.id for creature in after.creatures if creature.hidden}
    shown = entry.public if hidden.isdisjoint(entry.named) else "An action of the GM's."
    public = reversal(member, shown, before, voice, redo=redo) if entry.public else ""
    secret = reversal(member, entry.text(secrets=True), before, table.voice(GM), redo=redo)
    named = tuple({*voice.named, *(entry.named if shown == entry.public else ())})
    log.add(request.db, row.id, log.Entry(request.now, member, public, secret, named))

    if not public:  # The channel never heard of it.
        own = (
            secret if table.audience.gm else reversal(member, "", before, table.voice(), redo=redo)
        )
        return Reply(compose([Line("", own)]))
    prompt = None
    if after.turn.round and after.turn.id != before.turn.id:
        prompt = turn_prompt(voice)
        prompt = replace(prompt, ping=None) if prompt.ping == member else prompt
    return Reply(compose([Line("", public)], prompt), private=False)


def _entry(table: Table, *, redo: bool) -> log.Entry:
    db, row = table.work.db, table.row
    number = snapshots.entry_between(db, row.id, row.step if redo else row.step - 1)
    if entry := number and log.get(db, row.id, number):
        return entry
    if redo:
        raise Refusal("There is nothing to redo.")
    raise Refusal(f"There is nothing more to undo. I keep the last {snapshots.UNDO_DEPTH} actions.")
