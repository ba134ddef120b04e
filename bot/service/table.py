"""An encounter, opened for one transaction."""

from dataclasses import replace
from functools import cached_property

from bot.messages.message import Message, Urgency
from bot.messages.narration import Teller
from bot.messages.text import listing, mention
from bot.service.work import Request, Work
from bot.storage import boards, encounters, log, outbox, snapshots
from bot.storage.encounters import EncounterRow
from rules.audience import Audience
from rules.model.encounter import Encounter
from rules.refusal import Refusal

# The reply comes first, and releases its posts. If it never comes, the scheduler sends them.
_WAIT_FOR_THE_REPLY = 3
_NO_ENCOUNTER = "There is no encounter here. A GM starts one with `/encounter start`."


class Table:
    """The encounter as one member meets it or, with no member, as the timer does."""

    def __init__(self, work: Work, row: EncounterRow, member: int | None = None) -> None:
        self.work = work
        self.row = row
        self.member = member
        self.audience = Audience(member, gm=member in row.gms)

    @cached_property
    def encounter(self) -> Encounter:
        """The present state. It is read late, so that a damaged one can still be ended."""
        return self.state_at(self.row.step)

    def state_at(self, step: int) -> Encounter:
        state = snapshots.load(self.work.db, self.row.id, step)
        if state.last_id < self.row.last_id:
            return replace(state, last_id=self.row.last_id)
        return state

    def voice(self, audience: Audience | None = None) -> Teller:
        """Speaks to the member, unless another audience is named."""
        gm = self.row.gms[0] if self.row.gms else None
        return Teller(self.encounter, audience or self.audience, self.work.book, self.row.id, gm)

    def require_gm(self) -> None:
        if not self.audience.gm:
            gms = listing([mention(gm) for gm in self.row.gms], last="or", most=5)
            raise Refusal(
                f"Only a GM can do that. {f'Ask {gms}. ' if gms else ''}"
                "A member with Manage Server can take the seat with `/encounter gm`."
            )

    def post(self, message: Message, urgency: Urgency = Urgency.NEWS) -> None:
        """Put a message in the outbox."""
        now, row = self.work.now, self.row
        due = now + _WAIT_FOR_THE_REPLY if self.member else now
        outbox.add(self.work.db, row.id, row.channel, message, urgency, now, due)

    def note(self, text: str) -> str:
        """Log something that is no step of the fight, and hand the text back."""
        log.add(self.work.db, self.row.id, log.Entry(self.work.now, self.member, text))
        return text

    def restart_timer(self) -> None:
        """Give the timer a whole interval. It does not run during set-up."""
        if timer := self.row.timer:
            timer.due = None
            if self.encounter.turn.round:
                timer.restart(self.work.now)

    def save(self) -> None:
        """Store the row, and have the board follow."""
        work = self.work
        if self.member:
            encounters.add_participant(work.db, self.row.id, self.member)
            if self.row.timer:
                self.row.timer.idle_rounds = 0
        encounters.save(work.db, self.row)
        # Discord blocks a bot that keeps asking for what it may not do.
        if not isinstance(work, Request) or work.caller.bot_can_post:
            boards.mark_stale(work.db, self.row.id, work.now)


def find_table(request: Request, *, or_ended: bool = False) -> Table | None:
    """The encounter in the caller's channel: the live one or, if allowed, the last."""
    row = encounters.live_in(request.db, request.caller.channel)
    if row is None and or_ended:
        row = encounters.last_ended_in(request.db, request.caller.channel)
    if row is None:
        return None
    table = Table(request, row, request.caller.member)
    request.audience = table.audience
    return table


def open_table(request: Request, expected: int | None = None, *, or_ended: bool = False) -> Table:
    """The same, or a refusal. A button says which encounter it expects."""
    table = find_table(request, or_ended=or_ended)
    if expected and (table is None or table.row.id != expected):
        raise Refusal("That button belongs to an encounter that has ended.")
    if table is None:
        raise Refusal(_NO_ENCOUNTER)
    return table


def open_as_gm(request: Request, expected: int | None = None) -> Table:
    table = open_table(request, expected)
    table.require_gm()
    return table
