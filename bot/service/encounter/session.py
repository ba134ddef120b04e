"""An encounter, opened for one transaction."""

from dataclasses import replace
from functools import cached_property

from bot.messages.narration import Narrator
from bot.messages.parts.message import Message, Urgency
from bot.messages.screens.asked_roll import changed_asked_rolls
from bot.service.context import Request, Transaction
from bot.service.encounter.targeting import TargetResolver
from bot.storage import boards, encounters, log, outbox, servers, snapshots
from bot.storage.encounters import EncounterRow
from bot.storage.log import LogEntry
from rules.audience import PUBLIC, Audience
from rules.engine import Command
from rules.model.creature import Creature
from rules.model.encounter import Encounter
from rules.model.rulebook import DEFAULT_RULESET
from rules.model.ruleset import Ruleset
from rules.parsing.house_rules import update_ruleset
from rules.refusal import Refusal

# The reply comes first, and releases its posts. If it never comes, the scheduler sends them.
_WAIT_FOR_THE_REPLY = 3
# Up to this size of an encounter, no number of players' commands pushes one out of the GM's undo.
_ROOM_FOR_MORE_STEPS = 16_000_000
NO_ENCOUNTER = "There is no encounter here. A GM starts one with `/encounter start`."


class EncounterSession:
    """An encounter opened for one member or, with no member, for a job."""

    steps_per_command = 1

    def __init__(self, tx: Transaction, row: EncounterRow, member: int | None = None) -> None:
        self.tx = tx
        self.row = row
        self.member = member
        self.actor = member  # Whom the log puts things down to.
        self.audience = Audience(member, gm=member in row.gms)

    @property
    def request(self) -> Request:
        assert isinstance(self.tx, Request), "a job has no caller"
        return self.tx

    @cached_property
    def encounter(self) -> Encounter:
        """The present state. It is read late, so that a damaged one can still be ended."""
        return self.state_at(self.row.step)

    def state_at(self, step: int) -> Encounter:
        state = snapshots.load(self.tx.db, self.row.id, step)
        if state.last_id < self.row.last_id:
            return replace(state, last_id=self.row.last_id)
        return state

    def state_for(self, command: Command) -> Encounter:
        """The state that a command is applied to."""
        return self.encounter

    def view(self, audience: Audience | None = None) -> Narrator:
        """The encounter as the member sees it, or as another audience does."""
        gm = self.row.gms[0] if self.row.gms else None
        book = self.tx.book.as_played_by(self.encounter.ruleset)
        return Narrator(self.encounter, audience or self.audience, book, self.row.id, gm)

    def post(self, message: Message, urgency: Urgency = Urgency.NEWS) -> None:
        """Put a message in the outbox."""
        now, row = self.tx.now, self.row
        due = now + _WAIT_FOR_THE_REPLY if self.member else now
        outbox.add(self.tx.db, row.id, row.channel, message, urgency, now, due)

    def show_asked_rolls(self, before: Encounter) -> None:
        """Post or edit the message of each asked roll that has changed."""
        if before.asked or self.encounter.asked:
            for message in changed_asked_rolls(before, self.view(PUBLIC)):
                self.post(message)

    def send_direct(self, member: int, message: Message) -> None:
        """Put a direct message in the outbox."""
        now, direct = self.tx.now, replace(message, direct=True)
        outbox.add(self.tx.db, self.row.id, member, direct, Urgency.NEWS, now, now)

    def move_to(self, step: int, state: Encounter) -> None:
        """Make a state the present one. If play has moved, the timer starts again."""
        row, before, timer = self.row, self.encounter, self.row.timer
        self.encounter, row.step, row.last_id = state, step, state.last_id
        if timer is None:
            return
        turn, was = state.turn, before.turn
        if timer.mode == "remind":
            if turn.id != was.id or _owing(state) != _owing(before):
                timer.idle_rounds = 0
                self.restart_timer()
        elif turn.id != was.id:
            runs_on = timer.mode == "round" and turn.round == was.round and timer.due is not None
            if not runs_on:
                self.restart_timer()

    def push(self, before: Encounter, entry: int) -> int:
        """Store the present state as the step after `before`, and return its size."""
        row = self.row
        gms = row.gms if row.size < _ROOM_FOR_MORE_STEPS else None
        return snapshots.push(self.tx.db, row.id, row.step, self.encounter, entry, gms)

    @property
    def takes_part(self) -> bool:
        return self.audience.gm or any(map(self.audience.owns, self.encounter.creatures))

    @cached_property
    def is_unasked(self) -> bool:
        """Whether the member was given a seat or a creature in this fight, and has yet to act."""
        row, member = self.row, self.member
        if row.between_fights or member == row.owner or not self.takes_part:
            return False
        acted = encounters.has_acted(self.tx.db, row.id, member)
        return not acted and all(each.is_lent for each in self.own())

    @property
    def is_theirs(self) -> bool:
        """Whether the member has a part in it that they chose."""
        return self.takes_part and not self.is_unasked

    def forget_acting(self) -> None:
        """After the member gives a part up, whatever else they are given here is unasked."""
        assert self.member is not None
        encounters.set_acted(self.tx.db, self.row.id, self.member, acted=False)

    def own(self) -> list[Creature]:
        """The creatures that the member plays."""
        return list(filter(self.audience.owns, self.encounter.creatures))

    def resolver(self) -> TargetResolver:
        return TargetResolver(self.encounter, self.audience, self.tx.book)

    def note(self, text: str) -> str:
        """Add a log entry that cannot be undone, and return its text."""
        log.add(self.tx.db, self.row.id, LogEntry(self.tx.now, self.actor, text))
        return text

    def restart_timer(self) -> None:
        """Give the timer a whole interval. It does not run during set-up."""
        if timer := self.row.timer:
            timer.due = None
            if self.encounter.turn.round:
                timer.restart(self.tx.now)

    def save(self) -> None:
        """Store the row, and schedule an update of the board."""
        tx = self.tx
        if self.member:
            encounters.set_acted(tx.db, self.row.id, self.member, acted=True)
            if self.row.timer and self.row.timer.mode != "remind":
                self.row.timer.idle_rounds = 0
        encounters.save(tx.db, self.row)
        # Discord blocks a bot that keeps asking for what it may not do.
        if not isinstance(tx, Request) or tx.caller.bot_can_post:
            boards.mark_stale(tx.db, self.row.id, tx.now)


def _owing(state: Encounter) -> set[int | None]:
    """The members who owe the answer to a blow. None stands for the GM."""
    return {each.owner for each in state.waits_for(other_than=None)}


def find_session(request: Request, *, or_ended: bool = False) -> EncounterSession | None:
    """The encounter in the caller's channel: the live one or, if allowed, the last."""
    row = encounters.live_in(request.db, request.caller.channel)
    if row is None and or_ended:
        row = encounters.last_ended_in(request.db, request.caller.channel)
    if row is None:
        return None
    session = EncounterSession(request, row, request.caller.member)
    request.audience = session.audience
    return session


def open_session(request: Request, *, or_ended: bool = False) -> EncounterSession:
    """The same, or a refusal. A button works only in the encounter that it belongs to."""
    session, expected = find_session(request, or_ended=or_ended), request.caller.encounter
    if expected is not None and (session is None or session.row.id != expected):
        raise Refusal("That button belongs to an encounter that has ended.")
    if session is None:
        raise Refusal(NO_ENCOUNTER)
    return session


def server_ruleset(request: Request, name: str | None = None) -> tuple[str, Ruleset]:
    """A ruleset, by default the server's usual one, with the server's house rules."""
    server, book = servers.get(request.db, request.caller.server), request.book
    name = book.ruleset_name(name or server.ruleset or DEFAULT_RULESET)
    return name, update_ruleset(book.rulesets[name], server.house_rules)
