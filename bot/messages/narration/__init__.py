"""Turns events into lines of text for one audience."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from bot.messages.narration import (  # noqa: F401
    conditions,
    downed,
    health,
    resources,
    rolls,
    roster,
    wording,
)
from bot.messages.narration.actions import narrate_use
from bot.messages.narration.narrator import BlowEvents, Narrator, narrate_event
from bot.messages.parts.line import Line, merged
from bot.messages.parts.message import Urgency
from bot.messages.screens.countdown import countdown
from bot.messages.screens.offers import offers
from rules import events as e

__all__ = ["Narration", "Narrator", "narrate"]


@dataclass
class Narration:
    """One action, in the parts that go to different messages."""

    results: list[Line] = field(default_factory=list)  # What was done.
    news: list[Line] = field(default_factory=list)  # What came of it.
    ending: list[Line] = field(default_factory=list)  # Whose turn ended.
    clocks: list[Line] = field(default_factory=list)  # And what the new turn offers.
    prompt: Line | None = None
    logged: list[Line] = field(default_factory=list)  # The channel has these in another form.
    payments: dict[str, e.Paid] = field(default_factory=dict)  # By the line that tells each.

    @property
    def lines(self) -> list[Line]:
        """All that comes before the prompt, when it is told in one message."""
        return [*self.results, *([] if self.prompt else self.ending), *self.news, *self.clocks]

    @property
    def urgency(self) -> Urgency | None:
        """That of its most urgent announcement, if it has any."""
        lines = (*self.news, *self.clocks)
        return min((line.urgency for line in lines if line.urgency is not None), default=None)

    @property
    def record(self) -> str:
        """What the log keeps."""
        return "\n".join(map(str, (*self.logged, *self.results, *self.ending, *self.news)))


def narrate(events: tuple[e.Event, ...], narrator: Narrator) -> Narration:
    """Tell an action's events, leaving out those about creatures that the audience cannot see."""
    events = tuple(
        event
        for event in events
        if not isinstance(event, e.CreatureEvent) or narrator.sees(event.creature)
    )
    _summarize(events, narrator)
    told = Narration()
    moved_on = False
    inflicted: list[Line] = []
    paid: list[Line] = []
    for event in _by_use(events, narrator):
        lines = _lines(event, narrator)
        match event:
            case e.TurnEnded():
                moved_on = True
                told.ending += lines
            case e.RoundBegan() | e.SlotPassed():
                told.news += lines
            case e.TurnBegan():
                (told.prompt,) = lines
            case e.RollAsked() if not narrator.audience.gm:
                told.logged += lines
            case e.Paid() | e.CastFreely() if not moved_on:
                paid += lines
                told.payments |= {str(x): event for x in lines if isinstance(event, e.Paid)}
            case e.ConditionAdded() if narrator.use and not moved_on:
                inflicted += lines  # After the rolls, so that they can be merged.
            case _:
                for line in lines:
                    is_news = moved_on or line.urgency is not None
                    (told.news if is_news else told.results).append(line)
    order = [line.plural for line in inflicted]
    inflicted.sort(key=lambda line: order.index(line.plural))
    told.results, told.news = merged(told.results + inflicted + paid), merged(told.news)
    if _only_fills_in(events, told) and not narrator.audience.gm:
        told.logged, told.results = told.results, []
    told.clocks = countdown(narrator) if narrator.countdown_follows else []
    if told.prompt:
        told.clocks += offers(narrator)
    elif moved_on and narrator.encounter.turn.done:
        ended = (c.id for each in events if isinstance(each, e.TurnEnded) for c in each.creatures)
        told.clocks += offers(narrator, set(ended))
    return told


def _only_fills_in(events: tuple[e.Event, ...], told: Narration) -> bool:
    """Whether all that happened is in the message of an asked roll."""
    are_asked = all(isinstance(each, e.Tested) and each.asked for each in events)
    return are_asked and not any(row for line in told.results for row in line.buttons)


def _by_use(events: tuple[e.Event, ...], narrator: Narrator) -> Iterator[e.Event]:
    """Each event, with the narrator set for the use or the turn that it is part of."""
    edges = (at for at, each in enumerate(events) if isinstance(each, e.ActionUsed | e.TurnEnded))
    for start, stop in pairwise(sorted({0, *edges, len(events)})):
        narrator.use = first if isinstance(first := events[start], e.ActionUsed) else None
        narrator.blows = _by_blow(events[start:stop])
        narrator.attacks = [blow.attack for blow in narrator.blows.values() if blow.attack]
        has_heading = narrator.use and any(map(narrator.sees, narrator.use.users))
        shares = len(narrator.blows) > 1 and not has_heading
        narrator.shared_rolls = _shared_rolls(narrator.blows.values()) if shares else {}
        yield from events[start:stop]


def _lines(event: e.Event, narrator: Narrator) -> list[Line]:
    of_use = narrate_use(event, narrator.use, narrator) if narrator.use else None
    return narrate_event(event, narrator) if of_use is None else of_use


def _summarize(events: tuple[e.Event, ...], narrator: Narrator) -> None:
    """Record what several events share, so that it is said once."""
    of: dict[type[e.Event], list[Any]] = defaultdict(list)
    for event in events:
        of[type(event)].append(event)
    narrator.countdown_follows = bool(of[e.RoundBegan])
    narrator.falls = len(of[e.Fell])
    if began := of[e.BlowWaits]:
        waiting = frozenset(blow.id for blow in narrator.encounter.waiting)
        narrator.waiting = waiting.intersection(event.blow.id for event in began)
    if started := of[e.HazardClockStarted]:
        narrator.hazard_clocks = frozenset(event.creature.id for event in started)
    if ended := {(event.creature.id, event.name) for event in of[e.ConditionEnded]}:
        narrator.saved_from = {
            (save.creature.id, name): save
            for save in of[e.Tested]
            for name in save.ends
            if save.success and (save.creature.id, name) in ended
        }


def _by_blow(events: tuple[e.Event, ...]) -> dict[int, BlowEvents]:
    blows: dict[int, BlowEvents] = defaultdict(BlowEvents)
    for event in events:
        match event:
            case e.AttackRolled():
                blows[event.blow].attack = event
            case e.Damaged(extra=True):
                blows[event.blow.id].extra_damage.append(event)
            case e.Damaged() if not event.blow.origin.is_passive:
                blows[event.blow.id].damage = event
            case e.Judged(hit=False, lapsed=False):
                blows[event.blow].turned = True
            case e.Tested(blow=int(blow)):
                blows[blow].saves.append(event)
    return blows


def _shared_rolls(blows: Iterable[BlowEvents]) -> dict[int, list[e.Damaged]]:
    """For each blow of a roll that fell on several targets, all the damage of that roll."""
    by_roll = defaultdict(list)
    for dealt in (each.damage for each in blows):
        if dealt and not dealt.blow.to_hit:
            by_roll[dealt.blow.origin, dealt.roll].append(dealt)
    shared = (all_ for all_ in by_roll.values() if len({each.creature.id for each in all_}) > 1)
    return {each.blow.id: all_ for all_ in shared for each in all_}
