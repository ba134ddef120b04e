"""Conditions, hazards, and things that run out."""

from dataclasses import replace

from bot.messages import describe
from bot.messages.line import Line
from bot.messages.message import Urgency
from bot.messages.narration.telling import Teller, tell
from bot.messages.text import escape, small
from rules import events as e
from rules.model.creature import Creature
from rules.model.stats import Defense

_UNAFFECTED = {
    "immune": "immune",
    "submerged": "nothing burns under water",
    "unwounded": "no HP was lost",
}


def _is(icon: str, creature: Creature, rest: str, teller: Teller) -> Line:
    return teller.about(icon, creature, f"is {rest}", f"are {rest}")


@tell.register
def _condition_added(event: e.ConditionAdded, teller: Teller) -> list[Line]:
    applied = event.application
    does = teller.book.condition(applied.name)
    if applied.name not in teller.book.conditions:
        note = "A custom label, with no effects."
    elif applied.source is None and (does.cannot_harm_source or does.ends_with_source):
        note = "Give a `source`, and I will keep track of who."
    else:
        note = does.binds.format(source=teller.name_of(applied.source) if applied.source else "it")
    return [
        _is("🌀", event.creature, f"{describe.application(applied, teller)}.{small(note)}", teller)
    ]


@tell.register
def _condition_ended(event: e.ConditionEnded, teller: Teller) -> list[Line]:
    line = _is("🌤️", event.creature, f"no longer {describe.state(event.name, teller)}.", teller)
    return [line if event.removed else replace(line, urgency=Urgency.NEWS)]


@tell.register
def _unaffected(event: e.Unaffected, teller: Teller) -> list[Line]:
    return [
        _is("🚫", event.creature, f"not {escape(event.name)}: {_UNAFFECTED[event.why]}.", teller)
    ]


@tell.register
def _expired(event: e.Expired, teller: Teller) -> list[Line]:
    if not teller.knows(event.creature):
        return []
    if isinstance(event.what, Defense):
        rest = f"no longer {describe.defenses([replace(event.what, clock=None)])}."
    else:
        rest = "out of temporary HP: its time ran out."
    return [replace(_is("🌤️", event.creature, rest, teller), urgency=Urgency.NEWS)]


@tell.register
def _hazard_added(event: e.HazardAdded, teller: Teller) -> list[Line]:
    creature, hazard = event.creature, event.creature.hazard
    assert hazard is not None
    notes = ["The water puts the fire out."] if event.doused else []
    if not creature.peril:
        notes.append("Breathes water, and will not drown.")
    elif hazard.damage:
        notes.append(f"{escape(hazard.damage)} damage as each turn begins.")
    rest = f"{hazard.name}.{small(' '.join(notes))}"
    return [_is(describe.HAZARD_ICON[hazard.name], creature, rest, teller)]


@tell.register
def _hazard_removed(event: e.HazardRemoved, teller: Teller) -> list[Line]:
    if event.by and event.creature.down:
        deed = "puts {} out" if event.hazard == "burning" else "pulls {} out of the water"
        text = f"{teller.name(event.by, opening=True)} {deed.format(teller.name(event.creature))}."
        return [Line("🤝", text)]
    rest = "no longer burning." if event.hazard == "burning" else "out of the water."
    return [_is("🌤️", event.creature, rest, teller)]
