"""What a timer does when it runs out, and after the bot has been offline."""

from bot.host.settings import Shards
from bot.messages.parts.line import Line, compose
from bot.messages.parts.message import Message, Urgency
from bot.messages.screens import notices
from bot.service.context import Transaction
from bot.service.encounter import quotas
from bot.service.encounter.commands import apply_and_store
from bot.service.encounter.session import EncounterSession
from bot.storage import boards, deadlines, encounters, outbox
from bot.storage.outbox import Backlog
from bot.timer import IDLE_ROUNDS, REMINDERS, Timer
from rules import events as e
from rules.audience import PUBLIC
from rules.commands.turns import EndRound, EndTurn
from rules.engine import Result

_POST_IS_LATE = 5


_HARMLESS_DOWNTIME = 0.25  # Of the interval.


def tick(tx: Transaction, encounter: int) -> Backlog | None:
    """Run a timer that is due, unless a member has moved play on since it was found due."""
    row = encounters.get(tx.db, encounter)
    if row is None or (timer := row.timer) is None or timer.due is None or timer.due > tx.now:
        return None
    session = EncounterSession(tx, row)
    waiting = outbox.first(tx.db, row.channel)
    if not session.encounter.creatures:
        timer.pause()
        session.post(Message(text=session.note(notices.STUCK)))
    elif waiting and tx.now - waiting.queued_at > _POST_IS_LATE:
        # The table has not heard the last countdown, and nobody dies unwarned.
        session.restart_timer()
    elif timer.mode == "remind":
        _remind(session, timer)
    else:
        _move_on(session, timer)
    session.save()
    return outbox.backlog(tx.db, row.channel)


def _remind(session: EncounterSession, timer: Timer) -> None:
    """Remind a few times, and then tell the GM once."""
    view = session.view(PUBLIC)
    if timer.idle_rounds < REMINDERS:
        timer.idle_rounds += 1
        timer.restart(session.tx.now)
        message = notices.reminder(view)
    else:
        timer.due = None
        message = notices.overdue(view)
    session.post(message, Urgency.COUNTDOWN)


class _WouldKill(Exception):
    def __init__(self, dangers: dict[int, notices.Danger]) -> None:
        self.dangers = dangers  # By the id of the creature.


def _spare_players(result: Result) -> None:
    # Whatever the die showed: a timer that stopped only for a bad roll would be a second chance.
    saves = (event for event in result.events if isinstance(event, e.DeathSaveRolled))
    if at_risk := [save.creature.id for save in saves if save.could_kill and save.creature.owner]:
        raise _WouldKill(dict.fromkeys(at_risk, "death save"))
    deaths = (event for event in result.events if isinstance(event, e.Died))
    if dying := [death for death in deaths if death.creature.owner]:
        raise _WouldKill({death.creature.id: death.cause for death in dying})


def _move_on(session: EncounterSession, timer: Timer) -> None:
    before = session.encounter
    try:
        quotas.require_room_to_act(session)
        report = apply_and_store(
            session, EndRound() if timer.mode == "round" else EndTurn(), _spare_players
        )
    except _WouldKill as stop:
        timer.due = None
        dying = [
            (each, stop.dangers[each.id]) for each in before.creatures if each.id in stop.dangers
        ]
        notice = notices.stopped_short(session.view(PUBLIC), dying)
        session.post(compose([notice]), Urgency.DEATH)
        return
    timer.idle_rounds += timer.mode == "round" or session.encounter.turn.round > before.turn.round
    closing = None
    if timer.idle_rounds >= IDLE_ROUNDS:
        timer.pause()
        closing = Line("", session.note(notices.IDLE))
    report.announce(Line("⏱️", "Time is up."), closing)


def pause_with_notice(tx: Transaction, encounter: int, why: str) -> None:
    """Pause a timer that cannot do its job, and say why."""
    row = encounters.get(tx.db, encounter)
    if row and row.timer and not row.timer.paused:
        row.timer.pause()
        session = EncounterSession(tx, row)
        session.post(Message(text=session.note(why)))
        encounters.save(tx.db, row)


def pause_after_failure(tx: Transaction, encounter: int) -> None:
    """Pause a timer whose tick raised, since it would only raise again."""
    pause_with_notice(tx, encounter, notices.STUCK)
    boards.mark_stale(tx.db, encounter, tx.now)


def after_downtime(tx: Transaction, shards: Shards, seen: float | None) -> None:
    """Restart the timers that an outage cut into. `seen` is when this shard last ran here."""
    [shard] = shards.ids
    seen = seen or deadlines.last_beat(tx.db, shards.count, shard)
    for row in encounters.with_running_timer(tx.db, shards):
        assert row.timer is not None
        timer, due = row.timer, row.timer.due or 0
        lost = tx.now - max(seen, due - timer.every)
        # A reminder harms nobody, so one that is overdue goes out at once.
        if timer.mode != "remind" and (due <= tx.now or lost > timer.every * _HARMLESS_DOWNTIME):
            timer.restart(tx.now)
            session = EncounterSession(tx, row)
            session.post(Message(text=notices.back_from_downtime(timer)), Urgency.COUNTDOWN)
            session.save()


def record_heartbeat(tx: Transaction, shards: Shards) -> None:
    deadlines.beat(tx.db, shards, tx.now)
