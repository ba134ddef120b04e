"""Running clocks: exactly when each runs out, and who can still act before it does."""

from collections.abc import Iterator

from bot.messages import describe
from bot.messages.buttons import button
from bot.messages.line import Line, merged
from bot.messages.message import Row, Urgency
from bot.messages.text import count, in_runs, listing, small
from bot.messages.voice import Voice
from rules.actions.bodies import can_be_carried
from rules.audience import PUBLIC
from rules.mechanics.effects import can_act, suspended
from rules.mechanics.forecast import Fate, acts_before, fates
from rules.model.clock import Clock, NextTurn
from rules.model.creature import Creature, HazardName

_ICONS = describe.HAZARD_ICON | {"execution": "🗡️", "recovery": "⏳"}
_DIES = ("dies", "die")
_VERBS = {
    "burning": ("burns to death", "burn to death"),
    "submerged": ("drowns", "drown"),
    "recovery": ("gets up", "get up"),
}
_REMEDY: dict[HazardName, str] = {"burning": "Put {} out", "submerged": "Pull {} out"}
_RESCUERS_NAMED = 6


def countdown(voice: Voice) -> list[Line]:
    """Every running clock, the most urgent first."""
    visible = [creature for creature in voice.encounter.in_order() if voice.sees(creature)]
    downed = sorted((c for c in visible if c.down), key=lambda c: _urgency(c, voice))
    lines = [_line(creature, voice) for creature in downed]
    durations = sorted(
        (each for creature in visible for each in _durations(creature, voice)),
        key=lambda each: (each[0], each[1].text),
    )
    return merged([*lines, *(line for _, line in durations)])


def _urgency(creature: Creature, voice: Voice) -> tuple[int, object]:
    coming = fates(creature, voice.encounter)
    return (not coming[0].deadly, coming[0].at.order) if coming else (2, 0)


def _line(creature: Creature, voice: Voice) -> Line:
    coming = fates(creature, voice.encounter)
    deadly = bool(coming) and coming[0].deadly
    # Beside End turn, a button that kills is too easily tapped.
    rescues = rescue_buttons(creature, voice)
    return Line(
        _ICONS[coming[0].kind] if coming else "🤝",
        outlook(creature, voice),
        subjects=(voice.name(creature),),
        plural=outlook(creature, voice, plural=True),
        buttons=(rescues,) if deadly else (),
        urgency=Urgency.COUNTDOWN,
    )


def outlook(creature: Creature, voice: Voice, *, plural: bool = False, told: str = "") -> str:
    """What is coming to a downed creature, as the rest of a sentence about it.

    `told` is the danger that the sentence has named already.
    """
    left = count(creature.recovery.rounds if creature.recovery else 0, "round")
    paused = f"Recovery is paused ({left} left)." if creature.paused else ""
    if not (coming := fates(creature, voice.encounter)):
        carried = f"{'are' if plural else 'is'} carried by {voice.name_of(creature.carrier)}"
        return f"{carried}{', still burning' if creature.peril else ''}.{small(paused)}"
    first, *later = coming[:3]
    notes = [
        ""
        if first.by or _in_whole_rounds(first, voice)
        else f"Clock: {count(first.rounds, 'round')}.",
        _who_acts(first, voice),
        f"To stop it, damage {voice.name(first.by)}, or heal or carry the victim."
        if first.by
        else "",
        *(_otherwise(fate, voice, plural) for fate in later),
        paused,
    ]
    headline = _fate(first, voice, plural, bare=first.kind == told)
    return f"{headline}.{small(' '.join(filter(None, notes)))}"


def _in_whole_rounds(fate: Fate, voice: Voice) -> bool:
    """Whether "in 2 rounds" would be understood. It is not, if one tick is still due this round."""
    return fate.at.round - voice.encounter.turn.round == fate.rounds


def _fate(fate: Fate, voice: Voice, plural: bool, *, bare: bool = False) -> str:
    verb = _DIES[plural] if bare or fate.by else _VERBS[fate.kind][plural]
    if fate.by:
        by = "" if bare else f", executed by {voice.name(fate.by)}"
        return f"{verb} {voice.when(fate.at)}{by}"
    rounds = f" in {count(fate.rounds, 'round')}," if _in_whole_rounds(fate, voice) else ""
    return f"{verb}{rounds} {voice.when(fate.at)}"


def _otherwise(fate: Fate, voice: Voice, plural: bool) -> str:
    if fate.deadly:
        return f"Or else {_fate(fate, voice, plural)}."
    return f"If saved, up in round {fate.at.round}."


def _who_acts(fate: Fate, voice: Voice) -> str:
    acting = [c for c in acts_before(fate.at, voice.encounter, voice.book) if PUBLIC.sees(c)]
    if not acting:
        return "Nobody acts before then."
    able = sum(can_act(c, voice.book) for c in voice.encounter.creatures if PUBLIC.sees(c))
    if len(acting) == able > 1 and (not fate.deadly or able > _RESCUERS_NAMED):
        return "Everyone acts before then."
    acting.sort(key=lambda creature: creature.owner is None)  # The likely rescuers come first.
    names = listing(
        in_runs([voice.plain_name(creature) for creature in acting]), most=_RESCUERS_NAMED
    )
    return f"{names} {'acts' if len(acting) == 1 else 'act'} before then."


def _durations(creature: Creature, voice: Voice) -> Iterator[tuple[int, Line]]:
    """Its conditions, defenses and temporary HP that will run out, each with its rounds left."""
    held = suspended(creature, voice.book)
    timed: list[tuple[str, Clock | NextTurn | None]] = [
        (describe.state(each.name, voice), each.until)
        for each in creature.conditions
        if each.name not in held
    ]
    secret = [(f"{each.level} to {each.type}", each.clock) for each in creature.stats.defenses]
    secret.append(("shielded by temporary HP", creature.temp.clock if creature.temp else None))
    if any(clock for _, clock in secret) and voice.knows(creature):
        timed += secret
    for what, until in timed:
        if until is None:
            continue
        text = f"{what}{describe.duration(until, voice)}."
        if isinstance(until, Clock):
            text = f"{what} ({count(until.rounds, 'round')}), ending {voice.runs_out(until)}."
        subjects = (voice.name(creature),)
        line = Line("-#", f"is {text}", subjects, f"are {text}", urgency=Urgency.COUNTDOWN)
        yield until.rounds if isinstance(until, Clock) else 0, line


def rescue_buttons(creature: Creature, voice: Voice) -> Row:
    """What can be done for a body on the ground."""
    if not creature.down or creature.carrier:
        return ()
    ids = voice.encounter_id, creature.id
    row = []
    if can_be_carried(creature):
        row.append(button(f"Carry {creature.name}", "carry", *ids, style="success"))
    if creature.peril:
        label = _REMEDY[creature.peril].format(creature.name)
        row.append(button(label, "remedy", *ids, creature.peril, style="success"))
    return tuple(row)


def body_buttons(creature: Creature, voice: Voice) -> Row:
    """All that can be done to a body on the ground."""
    if not creature.down or creature.carrier or creature.executioners:
        return rescue_buttons(creature, voice)
    ids = voice.encounter_id, creature.id
    execute = button(f"Execute {creature.name}", "execute", *ids, style="danger")
    return (*rescue_buttons(creature, voice), execute)
