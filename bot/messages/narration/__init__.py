"""Events, told to one audience."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from itertools import pairwise

from bot.messages.countdown import countdown
from bot.messages.line import Line, merged
from bot.messages.message import Urgency
from bot.messages.narration import bodies, conditions, damage, health, rolls, roster  # noqa: F401
from bot.messages.narration.telling import Teller, tell
from bot.messages.prompt import turn_prompt
from rules import events as e
from rules.model.blow import Blow

__all__ = ["Narration", "Teller", "narrate"]


@dataclass
class Narration:
    """One action, in the parts that go to different messages."""

    results: list[Line] = field(default_factory=list)  # What was done.
    news: list[Line] = field(default_factory=list)  # What came of it.
    ending: list[Line] = field(default_factory=list)  # Whose turn ended.
    clocks: list[Line] = field(default_factory=list)
    prompt: Line | None = None

    @property
    def lines(self) -> list[Line]:
        """All that comes before the prompt, when it is told in one message."""
        return [*self.results, *self.news, *self.clocks]

    @property
    def urgency(self) -> Urgency | None:
        """That of its most urgent announcement, if it has any."""
        lines = (*self.news, *self.clocks)
        return min((line.urgency for line in lines if line.urgency is not None), default=None)

    @property
    def record(self) -> str:
        """What the log keeps."""
        return "\n".join(map(str, (*self.results, *self.ending, *self.news)))


def narrate(events: tuple[e.Event, ...], teller: Teller) -> Narration:
    """Tell an action's events, leaving out those about creatures that the audience cannot see."""
    events = tuple(
        event
        for event in events
        if not isinstance(event, e.CreatureEvent) or teller.sees(event.creature)
    )
    _look_ahead(events, teller)
    told = Narration()
    moved_on = False
    for event in events:
        match event:
            case e.TurnEnded():
                moved_on = True
                told.ending += _turn_ended(event, teller)
            case e.RoundBegan():
                told.news.append(Line("", f"**Round {event.round}**"))
            case e.SlotPassed():
                told.news += _slot_passed(event, teller)
            case e.TurnBegan():
                told.prompt = turn_prompt(teller)
            case _:
                for line in tell(event, teller):
                    is_news = moved_on or line.urgency is not None
                    (told.news if is_news else told.results).append(line)
    clocks = countdown(teller) if teller.countdown_follows else []
    return replace(told, results=merged(told.results), news=merged(told.news), clocks=clocks)


def _look_ahead(events: tuple[e.Event, ...], teller: Teller) -> None:
    """What befalls many at once is told more briefly."""
    teller.shared_rolls = _shared_rolls(events)
    teller.countdown_follows = any(isinstance(event, e.RoundBegan) for event in events)
    teller.blows_waiting = sum(isinstance(event, e.BlowWaits) for event in events)
    teller.falls = sum(isinstance(event, e.Fell) for event in events)
    teller.saves = {
        hurt.blow.id: save
        for save, hurt in pairwise(events)
        if isinstance(save, e.Tested)
        and isinstance(hurt, e.Damaged)
        and hurt.blow.save
        and hurt.blow.id in teller.shared_rolls
    }


def _shared_rolls(events: tuple[e.Event, ...]) -> dict[int, list[Blow]]:
    """For each blow of a roll that fell on several targets, all the blows of that roll."""
    by_roll = defaultdict(list)
    for event in events:
        if isinstance(event, e.Damaged) and not event.hazard and not event.blow.attack:
            by_roll[event.blow.strike, event.blow.roll].append(event.blow)
    shared = (blows for blows in by_roll.values() if len({blow.target for blow in blows}) > 1)
    return {blow.id: blows for blows in shared for blow in blows}


def _turn_ended(event: e.TurnEnded, teller: Teller) -> list[Line]:
    if event.whole_round:
        return [Line("⏩", "A whole round passes.")]
    if seen := [creature for creature in event.creatures if teller.sees(creature)]:
        return [Line("⏭️", f"{teller.names(seen)} {'ends' if len(seen) == 1 else 'end'} the turn.")]
    return [Line("⏭️", "Play moves on.")]


def _slot_passed(event: e.SlotPassed, teller: Teller) -> list[Line]:
    return [
        teller.about("-#", creature, "is down, and is passed.", "are down, and are passed.")
        for creature in event.creatures
        if teller.sees(creature)
    ]
