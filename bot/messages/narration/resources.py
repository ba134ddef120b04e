"""Lists of actions, resources and reactions. What a monster has left is secret."""

from bot.messages.narration.narrator import Narrator, narrate_event
from bot.messages.narration.rolls import save_notes
from bot.messages.parts.line import Line
from bot.messages.parts.text import bold, clip, escape, listing, small
from bot.messages.phrases.action_lines import action_line
from bot.messages.phrases.arithmetic import show_roll
from bot.messages.screens.creature_buttons import hit_die_buttons
from bot.messages.screens.forms import EXAMPLE_CLAUSES
from bot.messages.screens.tools import edit_button
from rules import events as e
from rules import limits
from rules.amounts.dice import total_of
from rules.mechanics.resources import left, resources
from rules.model.action import Action
from rules.model.creature import Creature
from rules.model.resource import Resource


@narrate_event.register
def _action_list_changed(event: e.ActionListChanged, narrator: Narrator) -> list[Line]:
    creature = event.creature
    if not narrator.knows_actions(creature):
        return []
    if event.action:
        rest = action_line(event.action, narrator.book) + small(escape(event.assumed))
        if isinstance(event.action, Action) and event.action.unread and not event.action.row:
            rest += small(f"**Edit** can add clauses, such as `{EXAMPLE_CLAUSES}`.")
        edit = (edit_button(narrator, creature, event.name),)
        return [narrator.about("📖", creature, f"now has {rest}", buttons=edit)]
    return [narrator.about("📖", creature, f"no longer has {bold(event.name)}.")]


@narrate_event.register
def _rows_unknown(event: e.RowsUnknown, narrator: Narrator) -> list[Line]:
    if not narrator.controls(event.creature):
        return []
    names = listing([bold(clip(name, limits.NAME_LENGTH)) for name in event.names], most=30)
    advice = small("To write your own, add it by itself, and say what it does.")
    return [Line("❓", f"Not added, since I know no such spell or feature: {names}.{advice}")]


def _left(creature: Creature, resource: Resource, action: str = "") -> str:
    """`level 3 slot, 1 left`. An action's own uses need no name."""
    name = "" if resource.name == action else escape(resource.name)
    if resource.slot_level:
        name = f"level {resource.slot_level} {'pact ' * ('pact' in resource.name)}slot"
    counts = [f"{left(creature, resource.name)} left"]
    counts += (
        f"and {left(creature, each.name)} {'pact' if 'pact' in each.name else 'ordinary'}"
        for each in (resources(creature) if resource.slot_level else ())
        if each.slot_level == resource.slot_level and each != resource
    )
    return ", ".join(filter(None, [name, *counts]))


@narrate_event.register
def _paid(event: e.Paid, narrator: Narrator) -> list[Line]:
    if not narrator.knows_actions(event.creature):
        return []
    spent = " · ".join(_left(event.creature, each, event.name) for each in event.resources)
    users = [each.id for each in narrator.use.users] if narrator.use else []
    by_itself = not event.creature.owner and event.creature.id not in users
    whose = f"{narrator.plain_name(event.creature)}'s " if by_itself else ""
    return [Line("-#", f"{whose}{escape(event.name)}: {spent}")]


@narrate_event.register
def _resource_changed(event: e.ResourceChanged, narrator: Narrator) -> list[Line]:
    if not narrator.knows_actions(event.creature):
        return []
    verb = "regains" if event.change > 0 else "spends"
    text = f"{verb} {abs(event.change)}: {_left(event.creature, event.resource)}"
    return [narrator.about("🔋", event.creature, text)]


@narrate_event.register
def _hit_die_spent(event: e.HitDieSpent, narrator: Narrator) -> list[Line]:
    if not narrator.knows_actions(event.creature):
        return []
    dice = hit_die_buttons(event.creature, narrator)
    return [Line("-#", _left(event.creature, event.dice), buttons=(dice,))]


@narrate_event.register
def _reacted(event: e.Reacted, narrator: Narrator) -> list[Line]:
    action, creature, outcome = event.action, event.creature, "."
    if action.when == "failed_save":
        again = f" for a second try at the save{f', with {n:+}' if (n := action.rerolls) else ''}."
        outcome = ", and succeeds instead." if action.rerolls is None else again
    elif event.reduction and narrator.knows(creature):
        working = small(show_roll(event.reduction, typed=False))
        outcome = f", and takes **{total_of(event.reduction)}** off the damage.{working}"
    elif action.lessens_damage:
        outcome = f", and {'lessens' if event.reduction else 'halves'} the damage."
    lines = [narrator.about("🛡️", creature, f"uses {bold(action.name)}{outcome}", merge=False)]
    return lines + narrator.to_rule(creature, [action.unread])


@narrate_event.register
def _survived(event: e.Survived, narrator: Narrator) -> list[Line]:
    creature, save = event.creature, event.save
    if not event.success and not narrator.knows_actions(creature):
        return []
    # The DC holds the damage that was really taken.
    notes = (
        [f"DC {save.dc} save", *save_notes(save, narrator)]
        if save and narrator.knows(creature)
        else []
    )
    name = bold(event.name)
    text = f"stays up with 1 HP, by {name}." if event.success else f"fails the save for {name}."
    icon = "💪" if event.success else "❌"
    return [narrator.about(icon, creature, text + small(*notes), merge=False)]
