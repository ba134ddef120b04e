"""Conditions, hazards, and things that run out."""

from dataclasses import replace

from bot.messages.narration.downed import still_in_danger
from bot.messages.narration.narrator import Narrator, narrate_event
from bot.messages.narration.rolls import save_notes
from bot.messages.parts.line import Line
from bot.messages.parts.message import Urgency
from bot.messages.parts.text import bold, escape, small
from bot.messages.phrases import describe
from rules import events as e
from rules.model.rulebook import PRONE
from rules.model.stats import Defense


@narrate_event.register
def _condition_added(event: e.ConditionAdded, narrator: Narrator) -> list[Line]:
    applied = event.application
    does = narrator.book.condition(applied.name)
    if "once" in applied.ends and applied not in narrator.now(event.creature).conditions:
        return []  # It has changed its roll already.
    if (form := narrator.now(event.creature).form) and form.needs == applied.name:
        return []  # The change of form is told.
    if applied.does_more_than_recur:
        return [_modified(event, narrator)]
    if narrator.use or event.by_an_action:  # What it does is left to the creature's turn prompt.
        if applied.name == PRONE and not narrator.now(event.creature).up:
            return []
        if not (does.cannot_harm_source or does.ends_with_source or "{source}" in does.binds):
            applied = replace(applied, source=None)
        note = ""
    elif applied.name not in narrator.book.conditions:
        note = "" if applied.ongoing else "A custom label, with no effects."
    elif applied.source is None and (does.cannot_harm_source or does.ends_with_source):
        note = "Give a `source`, and I will keep track of who."
    else:
        note = does.binds.format(
            source=narrator.name_of(applied.source) if applied.source else "its source"
        )
    text = f"is {describe.application(applied, narrator)}.{small(note)}"
    return [narrator.about("🌀", event.creature, text)]


def _modified(event: e.ConditionAdded, narrator: Narrator) -> Line:
    creature, applied = event.creature, event.application
    rest = describe.label(applied, narrator, numbers=narrator.knows(creature))
    if any(each.on == "max_hp" for each in applied.modifiers):
        rest += f" · {narrator.health(creature)}"
    verb = "has" if describe.is_a_thing(applied.name, narrator) else "is"
    return narrator.about("🌀", creature, f"{verb} {rest}")


@narrate_event.register
def _condition_ended(event: e.ConditionEnded, narrator: Narrator) -> list[Line]:
    if (form := event.creature.form) and form.needs == event.name:
        return []  # The change of form is told.
    creature, over = event.creature, f"is no longer {describe.state(event.name, narrator)}."
    if event.modified and describe.is_label(event.name, narrator):
        verb = "no longer has" if describe.is_a_thing(event.name, narrator) else "is no longer"
        over = f"{verb} {bold(event.name)}."
    if save := narrator.saved_from.get((creature.id, event.name)):
        notes = small(f"DC {save.dc} save", *save_notes(save, narrator))
        line = narrator.about("✅", creature, "saves, and", over + notes)
    else:
        line = narrator.about("🌤️", creature, over)
    # A caster who takes up a new concentration chooses to end what the last one held.
    chosen = event.removed or (narrator.use is not None and narrator.use.action.concentration)
    return [line if chosen else replace(line, urgency=Urgency.NEWS)]


@narrate_event.register
def _expired(event: e.Expired, narrator: Narrator) -> list[Line]:
    if not narrator.knows(event.creature):
        return []
    if isinstance(event.what, Defense):
        text = f"is no longer {describe.defenses([replace(event.what, until=None)])}."
    elif event.what.needs:
        text = f"loses the temporary HP of {escape(event.what.needs)}."
    else:
        text = "is out of temporary HP: its time ran out."
    return [replace(narrator.about("🌤️", event.creature, text), urgency=Urgency.NEWS)]


@narrate_event.register
def _hazard_added(event: e.HazardAdded, narrator: Narrator) -> list[Line]:
    creature, hazard = event.creature, event.creature.hazard
    assert hazard is not None
    notes = ["The water puts the fire out."] if event.doused else []
    if not creature.deadly_hazard:
        notes.append("Breathes water, and will not drown.")
    elif hazard.damage:
        notes.append(f"{escape(hazard.damage)} damage as each turn begins.")
    if creature.id in narrator.hazard_clocks and not notes:
        return []  # The clock's announcement says it.
    text = f"is {hazard.name}.{small(' '.join(notes))}"
    return [narrator.about(describe.HAZARD_ICON[hazard.name], creature, text)]


@narrate_event.register
def _hazard_removed(event: e.HazardRemoved, narrator: Narrator) -> list[Line]:
    text = "is no longer burning." if event.hazard == "burning" else "is out of the water."
    line = narrator.about("🌤️", event.creature, text)
    if event.by:
        deed = "puts {} out" if event.hazard == "burning" else "pulls {} out of the water"
        by = narrator.name(event.by, opening=True)
        line = Line("🤝", f"{by} {deed.format(narrator.name(event.creature))}.")
    return [line, *still_in_danger(event.creature, narrator)]
