"""Turns a command's events into a reply, the posts that follow it, and a log entry."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.messages.narration import Narration, narrate
from bot.messages.narration.narrator import Narrator
from bot.messages.parts import taps
from bot.messages.parts.buttons import button, with_rows
from bot.messages.parts.line import Line, compose, compose_all
from bot.messages.parts.message import CONTENT_LIMIT, Message, Urgency
from bot.messages.parts.text import escape, first_lines, mention, small
from bot.messages.phrases.action_lines import supplies_shown
from bot.messages.screens.notices import time_allowed
from bot.messages.screens.offers import zones_on_the_hidden
from bot.messages.screens.prompt import hidden_turn_notice, needs_new_prompt, turn_prompt
from bot.service.context import Reply, in_parts
from bot.service.encounter.session import EncounterSession
from bot.storage import encounters, log
from bot.storage.log import LogEntry
from rules import events as e
from rules.audience import GM, PUBLIC, Audience
from rules.mechanics.conditions import can_act
from rules.model.creature import Creature
from rules.model.encounter import Encounter
from rules.model.resource import LEGENDARY
from rules.recap import Beat, beat_of

_TELL_THEIR_USER_MORE = e.ActionUsed, e.AttacksLeft, e.Paid, e.Reacted, e.RowsUnknown, e.Reminded


class CommandReport:
    """A command's events, as the channel hears them and as the GM does."""

    def __init__(
        self, session: EncounterSession, before: Encounter, events: tuple[e.Event, ...]
    ) -> None:
        self._session, self._events = session, events
        self._prompts_again = needs_new_prompt(before, session.encounter)
        self._view = session.view(PUBLIC)
        self._public = self._narrate(self._view)
        self._secret = self._narrate(session.view(GM)) if self._view.withheld else self._public
        self._entry = 0
        self._for_member: dict[bool, Narration] = {}  # By whether hidden creatures are in it.

    @property
    def is_secret(self) -> bool:
        """Whether the channel is told nothing."""
        return not self._public.record

    def record(self, beats: tuple[Beat, ...]) -> int:
        """Write the log entry, and return its number."""
        session, public, secret = self._session, self._public.record, self._secret.record
        named = tuple(self._view.named)
        if session.row.between_fights:  # Nobody joined, and an erasure must know whose these are.
            beats += tuple(beat_of("seen", creature, 0) for creature in self._view.named.values())
            for owner in {beat.owner for beat in beats if beat.owner}:
                encounters.add_participant(session.tx.db, session.row.id, owner)
        beats += tuple(self._actions_named(secret))
        entry = LogEntry(
            session.tx.now, session.actor, public, None if secret == public else secret, named
        )
        entry = replace(entry, death_save=any(map(self._is_rolled_death_save, self._events)))
        ended = (event for event in self._events if isinstance(event, e.TurnEnded))
        turn_of = [creature.id for event in ended for creature in event.creatures]
        self._entry = log.add(session.tx.db, session.row.id, entry, beats, turn_of)
        self._public.clocks += self._reminder()
        return self._entry

    def _is_rolled_death_save(self, event: e.Event) -> bool:
        """A refusal to undo one that the member did not see would give a hidden creature away."""
        return (
            isinstance(event, e.DeathSaveRolled)
            and not event.d20.at_table
            and self._session.audience.sees(event.creature)
        )

    def _actions_named(self, text: str) -> Iterator[Beat]:
        """Players write their characters' actions, so an erasure must know those names too."""
        named, round_ = self._view.named.values(), self._session.encounter.turn.round
        for creature in (each for each in named if each.saved and each.stats.actions):
            now = self._session.encounter.find(creature.id) or creature
            if names := tuple(a.name for a in creature.stats.actions if escape(a.name) in text):
                yield replace(beat_of("seen", now, round_), actions=names)

    def announce(self, opening: Line | None = None, closing: Line | None = None) -> None:
        """Post all that the channel may hear."""
        told = self._public
        self._post([line for line in (opening, *told.lines, closing) if line])
        self._send_direct_messages()

    def answer(self, *, secret_options: bool = False) -> Reply:
        """The reply to the member who acted. Announcements go by the outbox, to be sure of them.

        Whether it is public never depends on a hidden creature that the member did not name.
        """
        told = self._public
        one_message = told.urgency is not None and self._has(e.ActionUsed)
        silent = not (told.lines or told.ending)
        if secret_options or one_message or silent or self._tells_member_more():
            return self.answer_in_private()
        if told.urgency is None:
            message = compose(told.lines, self._prompt())
        else:
            self._post([*told.news, *told.clocks])
            message = compose(told.results or told.ending)
        self._send_direct_messages()
        if not message.text:
            return self._private_reply()
        aside = self.private_lines()
        followups = tuple(compose_all(aside)) if aside else ()
        return Reply(self._with_gms_button(message), private=False, followups=followups)

    def answer_in_private(self) -> Reply:
        self.announce()
        return self._private_reply()

    def private_lines(self, above_panel_of: Sequence[Creature] = ()) -> list[Line]:
        """What the member is told, and neither the channel nor that panel says."""
        session, heard, own = self._session, _texts(self._public), self._as_member()
        shown = {(c.id, each.name) for c in above_panel_of for each in supplies_shown(c)}
        shown.update((c.id, LEGENDARY) for c in above_panel_of if len(above_panel_of) == 1)
        heard |= {
            text
            for text, paid in own.payments.items()
            if all((paid.creature.id, each.name) in shown for each in paid.resources)
        }
        new = (line for line in own.lines if str(line) not in heard)
        sentences = {each.partition("\n")[0] for each in heard}
        # Of several alike, such as those who join, only the sentence says which is meant.
        icons = Counter(line.icon for line in own.lines)
        lines = [x if icons[x.icon] > 1 else _without_sentence(x, sentences) for x in new]
        if hidden := [c for c in self._hidden_acting() if session.audience.controls(c)]:
            lines.append(hidden_turn_notice(session.view(), hidden))
        return [replace(line, ping=None) for line in lines]

    def _private_reply(self) -> Reply:
        """With nothing to add, it repeats the first thing that happened."""
        lines = [*self._as_member().logged, *self.private_lines()]
        echo = not lines and bool(self._public.lines)
        if not lines:
            own = self._as_member()
            first = next(
                iter((*own.results, *own.ending, *own.news)), Line("", "That changed nothing.")
            )
            lines = [Line("", str(first).partition("\n")[0])]
        return replace(in_parts(compose_all(lines)), echo=echo)

    def _narrate(self, view: Narrator) -> Narration:
        narration = narrate(self._events, view)
        if self._prompts_again:
            narration.prompt = turn_prompt(view)
        if self._lacks_a_doer(narration):
            able = [
                each for each in self._session.own() if can_act(each, view.book) and not each.hidden
            ]
            doer = view.name(able[0]) if len(able) == 1 else mention(self._session.member or 0)
            narration.results.append(Line("-#", f"By {doer}."))
        return narration

    def _lacks_a_doer(self, narration: Narration) -> bool:
        """Whether a player did something to another's creature, and no line says who."""
        audience = self._session.audience
        if audience.gm or not audience.member or not narration.lines or self._has(e.TurnEnded):
            return False
        events = [each for each in self._events if isinstance(each, e.CreatureEvent)]
        # An immunity of the player's own creature does not say that it acted.
        events = [
            x for x in events if not (isinstance(x, e.Unaffected) and audience.owns(x.creature))
        ]
        first = next((each for each in events if not audience.owns(each.creature)), None)
        own_comes_first = (
            bool(events) and first is not events[0] and not isinstance(events[0], type(first))
        )
        named = any((by := getattr(each, "by", None)) and audience.owns(by) for each in events)
        return bool(first) and not (own_comes_first or named or self._has(e.ActionUsed))

    def _tells_member_more(self) -> bool:
        """Whether the member's account of the creatures in sight differs from the channel's."""
        own = self._as_member(sees_hidden=False)
        return own is not self._public and _texts(own) != _texts(self._public)

    def _as_member(self, *, sees_hidden: bool = True) -> Narration:
        session = self._session
        withheld = self._view.withheld
        if not (withheld if session.audience.gm else session.audience.member in withheld):
            return self._public
        hides = any(each.hidden for each in session.encounter.creatures) or self._has(e.Left)
        if session.audience.gm and (sees_hidden or not hides):
            return self._secret
        if session.audience.gm or hides or any(map(self._has, _TELL_THEIR_USER_MORE)):
            # With nobody hidden, before or after, the two accounts are one.
            sees_hidden = sees_hidden or not (hides or self._has(e.Edited))
            if sees_hidden not in self._for_member:
                audience = replace(session.audience, sees_hidden=sees_hidden)
                self._for_member[sees_hidden] = self._narrate(session.view(audience))
            return self._for_member[sees_hidden]
        return self._public

    def _has(self, kind: type[e.Event]) -> bool:
        return kind in map(type, self._events)

    def _post(self, lines: list[Line]) -> None:
        told = self._public
        if lines or told.prompt:
            for message in compose_all(lines, self._prompt()):
                self._session.post(message, Urgency.NEWS if told.urgency is None else told.urgency)

    def _hidden_acting(self) -> list[Creature]:
        acting = self._session.encounter.acting() if self._public.prompt else []
        return [creature for creature in acting if creature.hidden]

    def _send_direct_messages(self) -> None:
        """Tell whoever plays a creature what the channel may not hear, unless their reply does.

        That is a hidden creature's turn, zone or words to rule, and what a monster spent by itself.
        """
        session, hidden, events = self._session, defaultdict(list), defaultdict(list)
        for creature in self._hidden_acting():
            if not session.audience.controls(creature):
                hidden[self._view.decides_for(creature)].append(creature)
        for event, whose in self._unheard():
            if not (isinstance(event, e.Reminded) and _is_in_sight(event)):
                events[self._view.decides_for(whose)].append(event)
        zones = []
        if self._has(e.TurnBegan) and not session.audience.gm:
            zones = [replace(each, ping=None) for each in zones_on_the_hidden(session.view(GM))]
        for member in filter(None, {*hidden, *events, self._view.gm if zones else None}):
            view = session.view(GM if member == self._view.gm else Audience(member))
            lines = narrate(tuple(events[member]), view).lines
            lines += [hidden_turn_notice(view, hidden[member])] if hidden[member] else []
            lines += zones if member == self._view.gm else []
            where = small(f"Round {session.encounter.turn.round} in <#{session.row.channel}>")
            if lines:
                text = first_lines("\n".join(map(str, lines)), CONTENT_LIMIT - len(where))[0]
                session.send_direct(member, Message(text=text + where))

    def _unheard(self) -> Iterator[tuple[e.Paid | e.Reminded, Creature]]:
        """The payments and reminders that neither the channel nor the member hears, and whose."""
        audience = self._session.audience
        for event in (each for each in self._events if isinstance(each, e.Paid | e.Reminded)):
            whose = event.by if isinstance(event, e.Reminded) else event.creature
            if not (audience.knows_actions(whose) and audience.sees(event.creature)):
                yield event, whose

    def _reminder(self) -> list[Line]:
        """A monster's words may come each turn, so the GM gets a button and no direct message."""
        if not any(isinstance(x, e.Reminded) and _is_in_sight(x) for x, _ in self._unheard()):
            return []
        read = button("GM: to rule", taps.Ledger(self._session.row.id, self._entry))
        return [Line("📖", "The GM has something to rule.", ping=self._view.gm, buttons=((read,),))]

    def _prompt(self) -> Line | None:
        prompt, timer = self._public.prompt, self._session.row.timer
        if prompt and prompt.ping == self._session.member:
            prompt = replace(prompt, ping=None)
        restarted = timer and (
            timer.mode == "turn" or (timer.mode == "round" and self._has(e.RoundBegan))
        )
        if prompt and timer and timer.due and restarted:
            prompt = replace(prompt, text=prompt.text + small(time_allowed(timer)))
        return prompt

    def _with_gms_button(self, message: Message) -> Message:
        """For the arithmetic that the channel was spared, or for a monster's answer to a save.

        That is offered for every monster, so that it gives no trait away.
        """
        id_, events = self._session.row.id, self._events
        failed = (
            each.creature for each in events if isinstance(each, e.Tested) and each.changeable
        )
        struck = (each.creature for each in events if isinstance(each, e.Damaged))
        if any(PUBLIC.sees(c) and not PUBLIC.knows_actions(c) for c in failed):
            tap = taps.ListSaveChanges(id_, self._session.encounter.turn.id)
            return with_rows(message, [(button("GM: resist…", tap),), *message.rows])
        if message.rows or not any(PUBLIC.sees(c) and not PUBLIC.knows(c) for c in struck):
            return message
        return replace(message, rows=((button("GM's ledger", taps.Ledger(id_, self._entry)),),))


def _is_in_sight(event: e.Reminded) -> bool:
    return not (event.creature.hidden or event.by.hidden)


def _without_sentence(line: Line, heard: set[str]) -> Line:
    """Its small print alone, if the channel had the same sentence."""
    sentence, _, small_print = str(line).partition("\n")
    is_repeated = sentence in heard
    return Line("", small_print) if is_repeated and small_print and not line.buttons else line


def _texts(narration: Narration) -> set[str]:
    return set(map(str, narration.lines))
