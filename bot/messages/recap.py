"""The recap of a finished fight."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import replace

from bot.messages.audience_view import UNSEEN
from bot.messages.describe import cause_of_death
from bot.messages.message import EMBED_LIMIT, Chart, Message, Trace
from bot.messages.size_limits import split_text
from bot.messages.text import bold, count, escape, in_runs, listing, plural, small
from rules.audience import Audience, Band, band
from rules.names import split_number
from rules.recap import Beat
from rules.tally import Doer, Tallies, Tally

Namer = Callable[[Doer | None], str | None]

_RESCUE_WORDS = {
    "carried": "carried",
    "pulled_out": "pulled out of the water",
    "put_out": "put out",
    "spared": "saved from execution",
    "woke": "healed",
}
_BAND_HEIGHT: dict[Band, float] = {"unhurt": 1, "hurt": 0.75, "bloodied": 0.5, "near death": 0.25}
_STRIPS = 12
_MOST_MESSAGES = 8


def recap(name: str, rounds: int, tallies: Tallies, audience: Audience) -> list[Message]:
    """Who fell, was rescued and died, who dealt and took what, and a chart of it."""
    seen, dealt = tallies.seen_by(audience), tallies.dealt(audience)

    def who(doer: Doer | None) -> str | None:
        if doer is None or doer.creature not in tallies.by_creature:
            return None
        return escape(seen[doer.creature].last.name) if tallies.credits(doer, audience) else UNSEEN

    everyone = list(seen.values())
    sections = [
        [f"🏁 {bold(name)} is over" + (f", after {count(rounds, 'round')}." if rounds else ".")],
        [
            *_under("🩸 **Fell:**", _falls(everyone)),
            *_under("🤝 **Rescued:**", _rescues(everyone, who)),
            *_under("💀 **Died:**", _deaths(everyone, who)),
        ],
        _figures(seen, dealt, audience),
    ]
    text = "\n\n".join("\n".join(section) for section in sections if section)
    *cards, last = split_text(text, EMBED_LIMIT)
    last = "\n".join([*cards[_MOST_MESSAGES - 1 :], last])
    messages = [Message(card=card) for card in (*cards[: _MOST_MESSAGES - 1], last)]
    messages[-1] = replace(messages[-1], chart=_chart(seen, dealt, rounds, audience))
    return messages


def _under(heading: str, items: list[str]) -> list[str]:
    if len(items) > 1:
        return [heading, *(f"• {item}" for item in items)]
    return [f"{heading} {item}" for item in items]


def _falls(tallies: list[Tally]) -> list[str]:
    names = [
        escape(each.last.name) + (f" ({each.falls} times)" if each.falls > 1 else "")
        for each in tallies
        if each.falls
    ]
    return [listing(in_runs(names))] if names else []


def _rescues(tallies: list[Tally], who: Namer) -> list[str]:
    lines = []
    for each in (tally for tally in tallies if tally.last.owner is not None):
        by_rescuer = defaultdict(list)
        for kind, by in each.rescues | each.pending_rescues:
            by_rescuer[who(by)].append(_RESCUE_WORDS[kind])
        for rescuer, done in by_rescuer.items():
            lines.append(
                f"{escape(each.last.name)}, {listing(done)}{f' by {rescuer}' if rescuer else ''}"
            )
    return lines


def _deaths(tallies: list[Tally], who: Namer) -> list[str]:
    by_manner: dict[tuple[bool, int, str], list[str]] = defaultdict(list)
    for each in tallies:
        if (death := each.death) and death.cause and not each.revival:
            manner = cause_of_death(death.cause, who(each.killer))
            by_manner[death.owner is None, death.round, manner].append(escape(each.last.name))
    return [
        f"{listing(in_runs(names))}, {manner} in round {round_}"
        for (_, round_, manner), names in sorted(by_manner.items())
    ]


def _figures(
    seen: dict[int, Tally], dealt: Counter[tuple[int, bool]], audience: Audience
) -> list[str]:
    rows: list[tuple[bool, str, dict[str, int]]] = []
    groups = Counter[str]()
    for id_, each in seen.items():
        figures = {"dealt": dealt[id_, False]}
        if audience.knows(each.last):
            figures |= {"took": each.taken, "was healed": each.healed}
        rows.append((each.last.owner is None, each.last.name, figures))
        if dealt[id_, True]:
            groups[f"The {plural(split_number(each.last.name)[0])}"] += dealt[id_, True]
    rows += ((True, name, {"dealt": amount}) for name, amount in groups.items())
    lines = [
        f"{bold(name)} {' · '.join(shown)}"
        for _, name, figures in sorted(rows, key=lambda row: (row[0], -row[2]["dealt"]))
        if (shown := [f"{what} {amount:,}" for what, amount in figures.items() if amount])
    ]
    if lines and not all(audience.knows(each.last) for each in seen.values()):
        lines[-1] += small("Damage dealt to creatures with secret numbers is counted as rolled.")
    return lines


def _chart(
    seen: dict[int, Tally], dealt: Counter[tuple[int, bool]], rounds: int, audience: Audience
) -> Chart | None:
    def importance(id_: int) -> tuple[bool, bool, int]:
        """Players' creatures, and then those that most happened to, by what the audience knows."""
        each = seen[id_]
        struck = each.taken if audience.knows(each.last) else each.rolled_by.total()
        return (
            each.last.owner is None,
            not _changes(each),
            -(struck + dealt[id_, False] + len(_changes(each))),
        )

    drawn = [seen[id_] for id_ in sorted(seen, key=importance)[:_STRIPS]]
    if not (changes := [beat for each in drawn for beat in _changes(each)]):
        return None
    times = _times(sorted(point for each in drawn for point in each.points))
    traces = tuple(
        Trace(
            name=each.last.name,
            exact=(exact := audience.knows(each.last)),
            points=tuple((times[at], _height(beat, exact)) for at, beat in each.points),
            falls=tuple(times[at] for at, beat in each.points if beat.kind == "fell"),
            deaths=tuple(times[at] for at, beat in each.points if beat.kind == "died"),
        )
        for each in drawn
    )
    first = min(beat.round for beat in changes) and 1
    return Chart(
        first_round=first, last_round=rounds, traces=traces, left_out=len(seen) - len(drawn)
    )


def _changes(tally: Tally) -> list[Beat]:
    return [beat for _, beat in tally.points if beat.kind != "seen"]


def _times(points: list[tuple[int, Beat]]) -> dict[int, float]:
    """When each point came, by its place in the story. A round's changes are spread over it."""
    moments, latest = {}, Counter[int]()
    for at, beat in points:
        # A fall belongs at the moment of the blow that caused it.
        latest[beat.round] += not (beat.kind in ("seen", "fell") or beat.cause == "wounds")
        moments[at] = latest[beat.round]
    return {at: beat.round + moments[at] / (latest[beat.round] + 1) for at, beat in points}


def _height(beat: Beat, exact: bool) -> float:
    if exact or not beat.hp:
        return beat.hp / beat.max_hp
    return _BAND_HEIGHT[band(beat.hp, beat.max_hp)]
