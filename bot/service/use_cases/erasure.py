"""Erasing one member from an encounter, by identity. Everyone else's history and posts stay."""

import re
from collections import defaultdict
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from typing import TypeVar

from bot.messages.pages.log import ERASED
from bot.messages.parts.buttons import LABEL_LIMIT
from bot.messages.parts.message import Button, Choice, Message
from bot.messages.parts.text import escape, mention
from bot.messages.phrases import describe
from bot.service.context import Request
from bot.service.encounter.announce import CommandReport
from bot.service.encounter.commands import apply_and_store
from bot.service.encounter.session import EncounterSession
from bot.storage import boards, characters, encounters, log, outbox, snapshots, undo_sheets
from bot.storage.codec import Unreadable
from bot.storage.encounters import EncounterRow
from bot.storage.log import LogEntry
from rules.audience import PUBLIC
from rules.commands.roster import LeaveOut
from rules.commands.turns import EndTurn
from rules.engine import apply
from rules.model.character import Character
from rules.model.creature import Application, Creature, Form, TempHp
from rules.model.encounter import Encounter
from rules.names import fold, split_number
from rules.recap import Beat

_ANONYMOUS = "A character"
_AN_ACTION = "an action"
_NOTE = re.compile(r"(?<=GM's note: ).*")
_SIZE_AT_ONCE = 100_000  # Of stored steps, in characters.

Control = TypeVar("Control", Button, Choice)
_Held = TypeVar("_Held", Application, TempHp, Form)


def erase_from(request: Request, encounter: int, member: int) -> Iterator[None]:
    """A long log is worked through in several transactions."""
    db, traces = request.db, _Traces(member)
    yield from _visit_log(request, encounter, traces.collect)
    if (row := encounters.get(db, encounter)) is None:
        return
    traces.read_characters(_saved_characters(request, row.server, member))
    _erase_from_row(request, row, member)
    # An undo between two transactions may bring back a state that is yet to be erased.
    while (yield from _erase_from_history(request, encounter, traces)):
        pass
    yield from _visit_log(request, encounter, partial(_erase_text, request, encounter, traces))
    for post, message in outbox.messages(db, encounter).items():
        outbox.rewrite(db, post, traces.erase_from_post(message))
    yield
    # The beats go last. If this is cut short, they are how a second erasure learns the names.
    yield from _visit_log(request, encounter, partial(_erase_ids, request, encounter, traces))
    encounters.remove_participant(db, encounter, member)


def _visit_log(
    request: Request, encounter: int, visit: Callable[[LogEntry, tuple[Beat, ...]], None]
) -> Iterator[None]:
    read = 0
    while batch := log.batch(request.db, encounter, read):
        for entry, beats in batch:
            visit(entry, beats)
        read = batch[-1][0].number
        if read < log.last_number(request.db, encounter):
            yield


class _Traces:
    """A member's notes, their characters' ids, names and actions, and all others' names."""

    def __init__(self, member: int) -> None:
        self.member = member
        self.ids: set[int] = set()
        self.actions: set[str] = set()
        self._others_actions: set[str] = set()
        self._notes: set[str] = set()  # As a log shows them.
        self._keys: set[str] = set()
        self._names: dict[int, set[str]] = defaultdict(set)

    def collect(self, entry: LogEntry, beats: tuple[Beat, ...]) -> None:
        """A creature is theirs if it was at first, whoever has played it since.

        An erasure that was cut short has left `ERASED` there.
        """
        if entry.actor == self.member:
            self._notes.update(_NOTE.findall(entry.secret or ""))
        for beat in beats:
            if beat.creature not in self._names and beat.owner in (self.member, ERASED):
                self.ids.add(beat.creature)
            self._names[beat.creature].add(beat.name)
            theirs = beat.creature in self.ids
            (self.actions if theirs else self._others_actions).update(beat.actions)

    def read_characters(self, saved: Sequence[Character]) -> None:
        self._keys = {fold(each.stats.name) for each in saved}
        self.actions.update(action.name for each in saved for action in each.stats.actions)
        self.actions -= self._others_actions

    def read_state(self, creatures: Sequence[Creature]) -> None:
        """The state tells a character from a creature that the GM made for the member to play."""
        for creature in creatures:
            self._names[creature.id].add(creature.name)
            if creature.saved and creature.saved.note_by == self.member:
                self._notes.add(describe.notes(creature.stats))
            # Before format 3, one that changed hands lost its link to the saved character.
            unlinked = creature.id in self.ids and fold(creature.name) in self._keys
            if creature.saved.owner == self.member if creature.saved else unlinked:
                self.ids.add(creature.id)
                self.actions.update(action.name for action in creature.stats.actions)
            else:
                self.ids.discard(creature.id)
        others = (each for each in creatures if each.id not in self.ids)
        self._others_actions.update(action.name for each in others for action in each.stats.actions)
        self.actions -= self._others_actions

    @cached_property
    def _action_patterns(self) -> dict[bool, re.Pattern[str]]:
        """A creature's name matches first, since it may hold an action's."""
        return _patterns(self.actions | self._others)

    @cached_property
    def _own(self) -> set[str]:
        return {name for creature in self.ids for name in self._names[creature]}

    @cached_property
    def _others(self) -> set[str]:
        return {
            name
            for creature, names in self._names.items()
            if creature not in self.ids
            for name in names
        }

    @cached_property
    def _name_patterns(self) -> dict[bool, re.Pattern[str]]:
        """A longer name that holds one of theirs matches first."""
        holding = {other for other in self._others if any(own in other for own in self._own)}
        return _patterns(self._own | holding)

    def erase(self, text: str, *, theirs: bool, markdown: bool = True) -> str:
        """In a text not known to be `theirs`, only a name that nobody else had is erased."""
        text = _NOTE.sub(lambda found: "erased" if found[0] in self._notes else found[0], text)
        text = self._erase_names(text, theirs=theirs, markdown=markdown)
        if names := {escape(each) if markdown else each for each in self.actions - self._others}:
            pattern = self._action_patterns[markdown]
            return pattern.sub(lambda found: _AN_ACTION if found[0] in names else found[0], text)
        return text

    def _erase_names(self, text: str, *, theirs: bool, markdown: bool) -> str:
        text = text.replace(mention(self.member), "a member")
        names = {
            escape(each) if markdown else each
            for each in (self._own if theirs else self._own - self._others)
        }
        if not names:
            return text

        def erased(found: re.Match[str]) -> str:
            # Elsewhere a name is in bold, and the same letters without it are just a word.
            bold = text.endswith("**", 0, found.start())
            return (
                _ANONYMOUS if found[0] in names and (theirs or bold or not markdown) else found[0]
            )

        return self._name_patterns[markdown].sub(erased, text)

    def _erased_labels(self, controls: tuple[Control, ...]) -> tuple[Control, ...]:
        """Without those that hold the member's id."""
        return tuple(
            replace(each, label=self.erase(each.label, theirs=False, markdown=False)[:LABEL_LIMIT])
            for each in controls
            if str(self.member)
            not in (each.id if isinstance(each, Button) else each.value).split(":")
        )

    def erase_from_post(self, message: Message) -> Message:
        # A post does not record whom it names, so a name that another creature had is left.
        shared = bool(self._own & self._others)
        text, card = (self.erase(each, theirs=not shared) for each in (message.text, message.card))
        rows = map(self._erased_labels, message.rows)
        menus = (replace(menu, choices=self._erased_labels(menu.choices)) for menu in message.menus)
        file, chart = message.file, message.chart
        if file:
            file = replace(file, text=self.erase(file.text, theirs=False, markdown=False))
        if chart:
            traces = (
                replace(each, name=self.erase(each.name, theirs=False, markdown=False))
                for each in chart.traces
            )
            chart = replace(chart, traces=tuple(traces))
        pings = tuple(each for each in message.pings if each != self.member)
        return replace(
            message,
            text=text,
            card=card,
            rows=tuple(filter(None, rows)),
            menus=tuple(each for each in menus if each.choices),
            pings=pings,
            file=file,
            chart=chart,
        )


def _patterns(names: set[str]) -> dict[bool, re.Pattern[str]]:
    """Find any of them as whole words, the longest first: in Markdown, and in plain text."""
    ordered = sorted(names, key=len, reverse=True)
    return {
        markdown: re.compile(
            rf"(?<!\w)(?:{'|'.join(re.escape(form(name)) for name in ordered)})(?!\w)"
        )
        for markdown, form in ((True, escape), (False, str))
    }


def _erase_text(
    request: Request, encounter: int, traces: _Traces, entry: LogEntry, beats: tuple[Beat, ...]
) -> None:
    """An entry about their characters alone loses its text. In any other, they become anonymous."""
    about = {*entry.named, *(beat.creature for beat in beats)}
    theirs = not about.isdisjoint(traces.ids)
    public, secret = (
        traces.erase(entry.public, theirs=theirs),
        entry.secret and traces.erase(entry.secret, theirs=theirs),
    )
    if theirs and about <= traces.ids:
        public, secret = "", None
    if (erased := replace(entry, public=public, secret=secret)) != entry:
        log.rewrite(request.db, encounter, erased, beats)


def _erase_ids(
    request: Request, encounter: int, traces: _Traces, entry: LogEntry, beats: tuple[Beat, ...]
) -> None:
    member = traces.member
    erased = replace(
        entry,
        actor=ERASED if entry.actor == member else entry.actor,
        undone_by=ERASED if entry.undone_by == member else entry.undone_by,
    )
    kept = tuple(
        replace(beat, name=_ANONYMOUS, owner=ERASED, actions=())
        if beat.creature in traces.ids
        else replace(beat, owner=None)
        if beat.owner == member
        else beat
        for beat in beats
    )
    if (erased, kept) != (entry, beats):
        log.rewrite(request.db, encounter, erased, kept)


def _erase_from_row(request: Request, row: EncounterRow, member: int) -> None:
    row.gms = [gm for gm in row.gms if gm != member]
    if row.owner == member:
        row.owner = next(iter(row.gms), None) if row.between_fights else None
    encounters.save(request.db, row)
    if row.ended_at is None and not row.between_fights:
        session = _session(request, row)
        boards.mark_stale(request.db, row.id, request.now)
        session.post(Message(text=session.note("🧹 A member erased their data.")))


def _session(request: Request, row: EncounterRow) -> EncounterSession:
    session = EncounterSession(request, row)
    session.actor = ERASED
    return session


def _saved_characters(request: Request, server: int, member: int) -> list[Character]:
    found = []
    for row in characters.owned(request.db, server, member):
        with suppress(Unreadable):
            found.append(row.character)
    return found


def _erase_from_history(
    request: Request, encounter: int, traces: _Traces
) -> Generator[None, None, bool]:
    """Erase them from each stored step, the present first. Returns whether any step held them."""
    db, found, read = request.db, False, 0
    row = encounters.get(db, encounter)
    present = row.step if row else 0
    for step in sorted(snapshots.steps(db, encounter), key=lambda each: abs(each - present)):
        if (size := snapshots.size(db, encounter, step)) and (row := encounters.get(db, encounter)):
            try:
                found |= _erase_from_step(_session(request, row), step, traces)
            except Unreadable:  # What cannot be read cannot be searched, so all of it goes.
                snapshots.blank(db, encounter, step)
        if (read := read + size) > _SIZE_AT_ONCE:
            read = 0
            yield
    snapshots.delete_unused_lists(db, encounter)
    undo_sheets.delete_of_member(db, encounter, traces.member)
    return found


def _erase_from_step(session: EncounterSession, step: int, traces: _Traces) -> bool:
    """Their characters leave it, and creatures that they were lent go back."""
    tx, row, state = session.tx, session.row, session.state_at(step)
    traces.read_state(state.creatures)
    leaving = tuple(c.id for c in state.creatures if c.id in traces.ids)
    if row.between_fights:  # A step there copies others' sheets, and must go on matching them.
        others = (c for c in state.creatures if c.id not in leaving)
        erased = replace(state, creatures=tuple(_without_member(c, traces, set()) for c in others))
    else:
        erased = _anonymous(state, traces, traces.actions - {_AN_ACTION, *tx.book.conditions})
    if erased == state:
        return False
    if not leaving or row.between_fights:
        snapshots.rewrite(tx.db, row.id, step, erased)
        return True
    result = apply(erased, LeaveOut(leaving), tx.dice, tx.book)
    snapshots.rewrite(tx.db, row.id, step, result.encounter)
    if step == row.step and row.ended_at is None:
        CommandReport(session, erased, result.events).announce()
        _pass_turn_on(session, erased)
    return True


def _pass_turn_on(session: EncounterSession, before: Encounter) -> None:
    """If the turn was theirs alone. It is a step of its own, so it can be undone."""
    now = session.encounter
    goes_on = now.acting_in_sight() or now.waits_for(other_than=None)
    if before.acting_in_sight() and PUBLIC.visible(now) and not goes_on:
        apply_and_store(session, EndTurn()).announce()


def _anonymous(state: Encounter, traces: _Traces, labels: set[str]) -> Encounter:
    creatures = tuple(_without_member(each, traces, labels) for each in state.creatures)
    theirs = {_base(c.name) for c in state.creatures if c.id in traces.ids}
    numbered = theirs & state.copy_numbers.keys()
    gone = {base for base in numbered if all(_base(c.name) != base for c in creatures)}
    return replace(
        state,
        creatures=creatures,
        departed=tuple(
            _without_member(each, traces, labels)
            for each in state.departed
            if each.saved and each.saved.owner != traces.member
        ),
        copy_numbers={base: last for base, last in state.copy_numbers.items() if base not in gone},
        admissions={
            who: let_in for who, let_in in state.admissions.items() if who != traces.member
        },
    )


def _without_member(creature: Creature, traces: _Traces, labels: set[str]) -> Creature:
    """`labels` are conditions that are named after the member's actions."""
    if creature.id in traces.ids:
        stats = replace(creature.stats, name=_ANONYMOUS)
        return replace(creature, stats=stats, owner=None, saved=None)
    saved, stats, owner = creature.saved, creature.stats, creature.owner
    if owner == traces.member:
        owner = saved.owner if saved else None
    if saved and saved.note_by == traces.member:
        saved, stats = replace(saved, note_by=None), replace(stats, notes="")
    if any(each.name in labels for each in creature.conditions):
        creature = _without_labels(creature, labels)
    if (saved, owner) == (creature.saved, creature.owner):
        return creature  # A copy would have to be validated, compared and written out again.
    return replace(creature, saved=saved, stats=stats, owner=owner)


def _without_labels(creature: Creature, labels: set[str]) -> Creature:
    """What lasts as long as one of them does, such as a form, follows it to its new name."""

    def following(held: _Held) -> _Held:
        return replace(held, needs=_AN_ACTION) if held.needs in labels else held

    conditions = (
        replace(each, name=_AN_ACTION) if each.name in labels else each
        for each in map(following, creature.conditions)
    )
    temp, form, offer = creature.temp, creature.form, creature.offer
    return replace(
        creature,
        conditions=tuple(conditions),
        temp=temp and following(temp),
        form=form and following(form),
        offer=offer and replace(offer, pool=following(offer.pool)),
    )


def _base(name: str) -> str:
    return fold(split_number(name)[0])
