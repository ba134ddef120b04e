"""Creatures entering, leaving and being changed, and changes to the rules."""

from bot.messages import describe, taps
from bot.messages.buttons import button
from bot.messages.line import Line
from bot.messages.narration.narrator import Narrator, narrate_event
from bot.messages.text import escape, listing, mention, small
from rules import events as e

_COUNTERS_ON = (
    "`/attack` can be countered, and so can `/damage` with a `dc`. "
    "Set shields, weapons and skills with `/character save` or `/creature edit`."
)


def show_value(value: object) -> str:
    """A ruleset's value, as it is typed."""
    return f"`{str(value).lower()}`"


@narrate_event.register
def _joined(event: e.Joined, narrator: Narrator) -> list[Line]:
    seen = [creature for creature in event.creatures if narrator.sees(creature)]
    if not seen:
        return []
    first = seen[0]
    verb = "joins" if len(seen) == 1 else "join"
    rolled = " (rolled)" if event.initiative_rolled else ""
    text = f"{narrator.names(seen)} {verb} at initiative {first.place.initiative}{rolled}"
    if narrator.knows(first):
        text += f" · {listing(list(dict.fromkeys(map(narrator.health, seen))), most=6)}"
        notes = describe.essentials(first.stats)
        notes += describe.conditions(first, narrator)
        notes += ["wounds stay until a `/rest`"] if 0 < first.hp < first.stats.max_hp else []
        notes += ["hidden until you `/creature reveal` it"] if first.hidden else []
        notes += [f"played by {mention(first.owner)}"] if first.owner else []
        text += small(" · ".join(notes))
    if first.stats.actions and narrator.knows_actions(first):
        text += small(
            "Actions: " + listing([escape(each.name) for each in first.stats.actions], most=8)
        )
    if first.stats.notes and narrator.reads_notes():
        text += small(f"GM's note: {describe.notes(first.stats)}")
    return [Line("➕", text)]


@narrate_event.register
def _left(event: e.Left, narrator: Narrator) -> list[Line]:
    creature = event.creature
    if event.barred and creature.owner:
        text = f"leaves the fight.{small('A GM must allow any return.')}"
        admit = button(
            f"GM: let {creature.name}'s player back",
            taps.Admit(narrator.encounter_id, creature.owner),
        )
        return [narrator.about("➖", creature, text, None, (admit,))]
    return [narrator.about("➖", creature, "leaves the fight.", "leave the fight.")]


@narrate_event.register
def _admitted(event: e.Admitted, _: Narrator) -> list[Line]:
    return [Line("🎩", f"{mention(event.member)} may `/join` the fight.")]


@narrate_event.register
def _edited(event: e.Edited, narrator: Narrator) -> list[Line]:
    new, old = event.creature, event.before
    if not narrator.sees(old):
        rest = f"at initiative {new.place.initiative} · {narrator.health(new)}"
        return [narrator.about("👁️", new, f"appears {rest}", f"appear {rest}")]
    changes = []
    if new.stats.name != old.stats.name:
        changes.append(f"was called {escape(old.name)}")
    if new.place != old.place:
        changes.append(f"initiative {new.place.initiative}")
    if new.owner != old.owner:
        changes.append(f"played by {mention(new.owner) if new.owner else 'the GM'}")
    if new.hidden != old.hidden:
        changes.append("hidden" if new.hidden else "in sight")
    if new.revealed != old.revealed:
        changes.append("its numbers are public" if new.revealed else "its numbers are secret")
    if narrator.health(new) != narrator.health(old) or new.revealed > old.revealed:
        changes.append(narrator.health(new))
    if narrator.knows(new):
        changes += describe.differences(new.stats, old.stats)
    if new.stats.notes != old.stats.notes and narrator.reads_notes():
        changes.append(f"GM's note: {describe.notes(new.stats) or 'none'}")
    text = f"· {' · '.join(changes)}"
    return [narrator.about("✏️", new, text, text)] if changes else []


@narrate_event.register
def _rule_changed(event: e.RuleChanged, narrator: Narrator) -> list[Line]:
    was = f" (it was {show_value(event.before)})" if event.before != event.after else " already"
    hint = small(_COUNTERS_ON) if event.setting == "counters" and event.after else ""
    return [Line("📜", f"House rule: `{event.setting}` is {show_value(event.after)}{was}.{hint}")]
