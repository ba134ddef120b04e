"""Who hears what of an action: one reply, at most one further post, and a log entry."""

from dataclasses import replace

from bot.messages.buttons import button
from bot.messages.line import Line, compose
from bot.messages.message import Message, Urgency
from bot.messages.narration import Narration, narrate
from bot.messages.notices import timed_step
from bot.messages.text import small
from bot.service.table import Table
from bot.service.work import Reply, private
from bot.storage import log
from rules import events as e
from rules.audience import GM, PUBLIC
from rules.story import Beat

_DONE = "✅ Done."


class Told:
    """An action's events, as the channel hears them and as the GM does."""

    def __init__(self, table: Table, events: tuple[e.Event, ...]) -> None:
        self._table, self._events = table, events
        self._voice = table.voice(PUBLIC)
        self._public = narrate(events, self._voice)
        self._secret = narrate(events, table.voice(GM)) if self._voice.withheld else self._public
        self._entry = 0

    def record(self, beats: tuple[Beat, ...]) -> int:
        """Write the log entry, and return its number."""
        table, public, secret = self._table, self._public.record, self._secret.record
        named = tuple(self._voice.named)
        entry = log.Entry(
            table.work.now, table.member, public, None if secret == public else secret, named
        )
        self._entry = log.add(table.work.db, table.row.id, entry, beats)
        return self._entry

    def announce(self, opening: Line | None = None, closing: Line | None = None) -> None:
        """Post all that the channel may hear."""
        told = self._public
        lines = [line for line in (opening, *told.lines, closing) if line]
        if lines or told.prompt:
            urgency = Urgency.NEWS if told.urgency is None else told.urgency
            self._table.post(compose(lines, self._prompt()), urgency)

    def answer(self, *, secret_options: bool) -> Reply:
        """The reply to the member who acted. Announcements go by the outbox, to be sure of them."""
        told, own = self._public, self._own()
        if secret_options or _texts(own) != _texts(told):
            self.announce()
            return self._aside(own)
        if told.urgency is None:
            message = compose(told.lines, self._prompt())
        else:
            news = compose([*told.news, *told.clocks], self._prompt())
            self._table.post(news, told.urgency)
            message = compose(told.results or told.ending)
        return Reply(self._with_ledger(message), private=False) if message.text else private(_DONE)

    def _own(self) -> Narration:
        audience = self._table.audience
        if audience.gm:
            return self._secret
        if any(c.hidden and audience.owns(c) for c in self._table.encounter.creatures):
            return narrate(self._events, self._table.voice())
        return self._public

    def _aside(self, own: Narration) -> Reply:
        """Only what the channel is not told."""
        heard = _texts(self._public)
        lines = [replace(line, ping=None) for line in own.lines if str(line) not in heard]
        prompt = None if str(own.prompt) in heard else own.prompt and replace(own.prompt, ping=None)
        return Reply(compose(lines, prompt)) if lines or prompt else private(_DONE)

    def _prompt(self) -> Line | None:
        prompt, timer = self._public.prompt, self._table.row.timer
        if prompt and prompt.ping == self._table.member:
            prompt = replace(prompt, ping=None)
        if prompt and timer and timer.due and timer.mode != "remind":
            prompt = replace(prompt, text=prompt.text + small(timed_step(timer)))
        return prompt

    def _with_ledger(self, message: Message) -> Message:
        """A button by which the GM reads the arithmetic that the channel was spared."""
        struck = (event.creature for event in self._events if isinstance(event, e.Damaged))
        if message.rows or not any(PUBLIC.sees(c) and not PUBLIC.knows(c) for c in struck):
            return message
        ledger = button("GM's ledger", "ledger", self._table.row.id, self._entry)
        return replace(message, rows=((ledger,),))


def _texts(told: Narration) -> set[str]:
    return set(map(str, (*told.lines, told.prompt)))
