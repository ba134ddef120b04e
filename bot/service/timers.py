"""The timer: setting it, and what it does when nobody is typing."""

from dataclasses import replace

from bot.messages import notices
from bot.messages.line import Line, compose
from bot.messages.message import Message, Urgency
from bot.messages.prompt import turn_prompt
from bot.service.play import step
from bot.service.table import Table, open_as_gm
from bot.service.work import Reply, Request, Work, public
from bot.shards import Shards
from bot.storage import boards, encounters, outbox, sharding
from bot.storage.outbox import Backlog
from bot.timer import IDLE_ROUNDS, Mode, Timer, read_interval
from rules.actions.turns import EndRound, EndTurn
from rules.audience import PUBLIC
from rules.refusal import Refusal

_NO_TIMER = "This encounter has no timer. Set one with `/encounter timer`."
_POST_IS_LATE = 5
_HARMLESS_DOWNTIME = 0.25  # Of the interval.


def set_timer(request: Request, every: str, mode: Mode) -> Reply:
    table = open_as_gm(request)
    seconds = read_interval(every)
    table.row.timer = Timer(seconds, mode) if seconds else None
    return _started(table)


def pause(request: Request) -> Reply:
    table = open_as_gm(request)
    timer = table.row.timer
    if timer is None or timer.paused:
        raise Refusal("The timer is paused already." if timer else _NO_TIMER)
    timer.pause()
    table.save()
    return public(table.note("⏸️ The timer is paused."))


def resume(request: Request) -> Reply:
    table = open_as_gm(request)
    timer = table.row.timer
    if timer is None or not timer.paused:
        raise Refusal("The timer is not paused." if timer else _NO_TIMER)
    timer.paused = False
    return _started(table)


def _started(table: Table) -> Reply:
    table.restart_timer()
    table.save()
    return public(table.note(notices.timer_set(table.row.timer)))


def tick(work: Work, encounter: int) -> Backlog | None:
    """Do what a timer is for, unless a member has moved play on since it was found due."""
    row = encounters.get(work.db, encounter)
    if row is None or (timer := row.timer) is None or timer.due is None or timer.due > work.now:
        return None
    table = Table(work, row)
    waiting = outbox.first(work.db, row.channel)
    if not table.encounter.creatures:
        timer.pause()
        table.post(Message(text=table.note(notices.STUCK)))
    elif waiting and work.now - waiting.queued_at > _POST_IS_LATE:
        # The table has not heard the last countdown, and nobody dies unwarned.
        table.restart_timer()
    elif timer.mode == "remind":
        timer.due = None
        prompt = turn_prompt(table.voice(PUBLIC))
        table.post(compose([], replace(prompt, icon="⏰ Still waiting:")), Urgency.COUNTDOWN)
    else:
        _move_on(table, timer)
    table.save()
    return outbox.backlog(work.db, row.channel)


def _move_on(table: Table, timer: Timer) -> None:
    turn = table.encounter.turn
    told = step(table, EndRound() if timer.mode == "round" else EndTurn(turn.id))
    timer.idle_rounds += timer.mode == "round" or table.encounter.turn.round > turn.round
    closing = None
    if timer.idle_rounds >= IDLE_ROUNDS:
        timer.pause()
        closing = Line("", table.note(notices.IDLE))
    told.announce(Line("⏱️", "Time is up."), closing)


def hold(work: Work, encounter: int, why: str) -> None:
    """Pause a timer that cannot do its job, and say why."""
    row = encounters.get(work.db, encounter)
    if row and row.timer and not row.timer.paused:
        row.timer.pause()
        table = Table(work, row)
        table.post(Message(text=table.note(why)))
        encounters.save(work.db, row)


def give_up(work: Work, encounter: int) -> None:
    """A tick failed, and would only fail again."""
    hold(work, encounter, notices.STUCK)
    boards.mark_stale(work.db, encounter, work.now)


def after_downtime(work: Work, shards: Shards, seen: float | None) -> None:
    """One shard is back. `seen` is when this process last had it, if it ever did."""
    [shard] = shards.ids
    seen = seen or sharding.last_beat(work.db, shards.count, shard)
    for row in encounters.with_running_timer(work.db, shards):
        assert row.timer is not None
        timer, due = row.timer, row.timer.due or 0
        lost = work.now - max(seen, due - timer.every)
        if due <= work.now or (timer.mode != "remind" and lost > timer.every * _HARMLESS_DOWNTIME):
            timer.restart(work.now)
            table = Table(work, row)
            table.post(Message(text=notices.back_from_downtime(timer)), Urgency.COUNTDOWN)
            table.save()


def beat(work: Work, shards: Shards) -> None:
    """Record that these shards are running, if any timer could need to know."""
    if encounters.any_timer_runs(work.db):
        sharding.beat(work.db, shards, work.now)
