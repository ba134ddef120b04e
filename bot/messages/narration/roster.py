"""Creatures entering, leaving and being changed, changes to the rules, and turns."""

from bot.messages.narration.narrator import Narrator, narrate_event
from bot.messages.parts import taps
from bot.messages.parts.audience_view import AudienceView
from bot.messages.parts.buttons import button
from bot.messages.parts.line import Line
from bot.messages.parts.text import bold, escape, listing, mention, show_value, small
from bot.messages.phrases import describe
from bot.messages.screens.prompt import turn_prompt
from rules import events as e
from rules.mechanics.turns import yet_to_act
from rules.model.action import ActionList
from rules.model.creature import Creature

_COUNTERS_ON = (
    "`/attack` can be countered, and so can `/damage` with a `dc`. "
    "**Edit numbers** in a panel's tools takes `shield, heavy weapon, acrobatics +4`."
)


@narrate_event.register
def _joined(event: e.Joined, narrator: Narrator) -> list[Line]:
    seen = [creature for creature in event.creatures if narrator.sees(creature)]
    if not seen:
        return []
    rolled = " (rolled)" if event.initiative_rolled else ""
    text = narrator.sentence(seen, f"joins at initiative {seen[0].place.initiative}{rolled}")
    if any(map(narrator.knows, seen)):
        text += f" · {listing(list(dict.fromkeys(map(narrator.health, seen))), most=6)}"
    for phrases in (_on_joining, _action_names, describe.gm_note):
        text += small(*describe.of_copies(seen, narrator, phrases))
    return [Line("➕", text)]


def _on_joining(creature: Creature, view: AudienceView) -> list[str]:
    notes = [*describe.essentials(creature, view), *describe.conditions(creature, view)]
    if view.knows(creature) and 0 < creature.hp < creature.max_hp:
        notes.append("wounds stay until healed, or a long `/rest`")
    notes += ["hidden until you reveal it"] if creature.hidden else []
    return notes + ([f"played by {mention(creature.owner)}"] if creature.owner else [])


def _action_names(creature: Creature, view: AudienceView) -> list[str]:
    if creature.saved:  # Its player knows them, and its prompt offers them.
        return []
    names = [escape(each.name) for each in creature.stats.actions]
    return [f"Actions: {listing(names, most=8)}"] if names and view.knows_actions(creature) else []


@narrate_event.register
def _left(event: e.Left, narrator: Narrator) -> list[Line]:
    creature = event.creature
    if narrator.encounter.between_fights:
        return [narrator.about("➖", creature, "leaves the party.")]
    if event.barred and (member := creature.saved.owner if creature.saved else creature.owner):
        text = f"leaves the fight.{small('A GM must allow any return.')}"
        admit = button(
            f"GM: let {creature.name}'s player back",
            taps.Admit(narrator.encounter_id, member),
        )
        return [narrator.about("➖", creature, text, buttons=(admit,), merge=False)]
    return [narrator.about("➖", creature, "leaves the fight.")]


@narrate_event.register
def _admitted(event: e.Admitted, _: Narrator) -> list[Line]:
    return [Line("🎩", f"{mention(event.member)} may `/join` the fight.")]


@narrate_event.register
def _edited(event: e.Edited, narrator: Narrator) -> list[Line]:
    new, old = event.creature, event.before
    if not narrator.sees(old):
        text = f"appears at initiative {new.rolled_place.initiative} · {narrator.health(new)}"
        return [narrator.about("👁️", new, text)]
    changes = []
    if new.stats.name != old.stats.name:
        changes.append(f"was called {escape(old.name)}")
    if new.rolled_place != old.rolled_place:
        changes.append(f"initiative {new.rolled_place.initiative}")
    if new.owner != old.owner:
        changes.append(f"played by {mention(new.owner) if new.owner else 'the GM'}")
    if new.hidden != old.hidden:
        changes.append("hidden" if new.hidden else "in sight")
    if new.revealed != old.revealed:
        changes.append("its numbers are public" if new.revealed else "its numbers are secret")
    if narrator.health(new) != narrator.health(old) or new.revealed > old.revealed:
        changes.append(narrator.health(new))
    if narrator.knows(new):
        changes += describe.differences(new.stats, old.stats, narrator.encounter.ruleset)
    if narrator.knows_actions(new) and (added := _new_entries(new, old)):
        changes.append(f"new or changed: {listing(added, most=8)}")
    if new.stats.notes != old.stats.notes and narrator.reads_notes():
        # A party's log is read by its co-GMs, and a note between fights is its author's alone.
        text = "changed" if narrator.encounter.between_fights else describe.notes(new.stats)
        changes.append(f"GM's note: {text or 'none'}")
    text = f"· {' · '.join(changes)}"
    if new.stats.standing_counter not in ("ask", old.stats.standing_counter):
        text += small("**Tools…** in its panel takes that back, as does `/counter always:ask`.")
    return [narrator.about("✏️", new, text)] if changes else []


def _new_entries(new: Creature, old: Creature) -> list[str]:
    """The names of its actions, slots, hit dice and pools that are not as they were."""
    now, before = new.stats.action_list, old.stats.action_list or ActionList()
    if now is None or now == before:
        return []
    supplies = [each.name for each in now.supplies if each not in before.supplies]
    actions = [each.name for each in now.actions if each != old.stats.action(each.name)]
    return [escape(name) for name in (*supplies, *actions)]


@narrate_event.register
def _rule_changed(event: e.RuleChanged, narrator: Narrator) -> list[Line]:
    was = f" (it was {show_value(event.before)})" if event.before != event.after else " already"
    hint = small(_COUNTERS_ON) if event.setting == "counters" and event.after else ""
    if event.setting == "heroes_together" and event.before != event.after:
        how = "in any order, and each ends its own turn" if event.after else "one at a time"
        hint = small(f"From round {narrator.encounter.turn.round + 1}, the heroes act {how}.")
    return [Line("📜", f"House rule: `{event.setting}` is {show_value(event.after)}{was}.{hint}")]


@narrate_event.register
def _ruleset_changed(event: e.RulesetChanged, narrator: Narrator) -> list[Line]:
    summary = small(describe.ruleset_summary(narrator.encounter.ruleset))
    return [Line("📜", f"This fight is now played by {bold(event.name)} rules.{summary}")]


@narrate_event.register
def _turn_ended(event: e.TurnEnded, narrator: Narrator) -> list[Line]:
    if event.whole_round:
        return [Line("⏩", "A whole round passes.")]
    seen = [creature for creature in event.creatures if not creature.hidden]
    text = narrator.sentence(seen, "ends the turn.") if seen else "Play moves on."
    if narrator.encounter.turn.done and (others := yet_to_act(narrator.encounter, narrator.book)):
        text += small(f"Still to act: {narrator.names(others)}")
    return [Line("⏭️", text)]


@narrate_event.register
def _slot_passed(event: e.SlotPassed, narrator: Narrator) -> list[Line]:
    seen = filter(narrator.sees, event.creatures)
    return [narrator.about("-#", each, "is down, and", "has no turn.") for each in seen]


@narrate_event.register
def _turn_began(_: e.TurnBegan, narrator: Narrator) -> list[Line]:
    return [turn_prompt(narrator)]
