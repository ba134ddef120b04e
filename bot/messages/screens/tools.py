"""The panel's page of tools: all that is done besides taking a stored action."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, groupby

from bot.messages.parts import taps
from bot.messages.parts.audience_view import AudienceView
from bot.messages.parts.buttons import (
    More,
    button,
    choice,
    long_list,
    tap_menu,
    with_controls,
)
from bot.messages.parts.message import Button, ButtonRow, Choice, Menu, Message
from bot.messages.parts.pick import Pick, key_of
from bot.messages.parts.tap import text_key
from bot.messages.parts.text import bold
from bot.messages.screens.asked_roll import ask_button
from bot.messages.screens.creature_buttons import back_button
from bot.messages.screens.notices import PARTY_BUTTON, add_monster_button
from rules.commands.action_lists import entry_names
from rules.mechanics.conditions import condition_names
from rules.mechanics.resources import resources
from rules.model.creature import Creature
from rules.model.stats import Standing
from rules.parsing.house_rules import MEANINGS

CONCENTRATION = "concentration"
_ANSWERS: dict[Standing, str] = {
    "always": "Always use…",
    "never": "Never use…",
    "ask": "Ask me about…",
}


def tools(view: AudienceView, users: Sequence[Creature], pick: Pick, last_entry: int) -> Message:
    """With no `users`, it has a GM's tools for the fight alone."""
    id_, in_fight = view.encounter_id, not view.encounter.between_fights
    changes = [button("Give a condition", taps.GiveCondition(id_, pick))]
    if view.audience.gm:
        changes.append(ask_button(taps.AskFromTools(id_, pick)))
    elif users:
        changes.append(button("Roll a check", taps.OwnRoll(id_, pick)))
    if in_fight:
        changes += (
            button("Set alight", taps.GiveHazard(id_, pick, "burning")),
            button("Put under water", taps.GiveHazard(id_, pick, "submerged")),
        )
    if users and not users[0].form:
        changes.append(numbers_button("Edit numbers", id_, pick, users))
    if in_fight and view.audience.gm:
        changes.append(button("Monsters and rules", taps.ShowSetUp(id_, pick), priority="low"))
    last = [button("Undo", taps.Undo(id_, pick, last_entry))]
    if in_fight and view.audience.gm:
        last += (
            add_monster_button(id_),
            replace(PARTY_BUTTON, priority="low"),
            button("End the fight", taps.AskToEnd(id_), "danger"),
        )
    message = Message(
        text=f"Tools for {view.names(list(users))}." if users else "The GM's tools.",
        menus=(
            *tap_menu("End a condition…", _endings(view, users, pick)),
            *tap_menu("Reveal…", _reveals(view, pick)),
        ),
    )
    own = tuple(replace(each, priority="low") for each in _own_tools(view, users, pick))
    groups = tuple(changes), own, (*last, back_button(view, pick))
    return with_controls(message, groups, More("More tools…"))


def _own_tools(view: AudienceView, users: Sequence[Creature], pick: Pick) -> Iterator[Button]:
    id_ = view.encounter_id
    if users:
        if not users[0].form:
            yield button("Add an action", taps.AddAction(id_, pick))
        yield from list_edits_button(id_, pick, users[0])
        if resources(users[0]) or users[0].spent:
            yield button("Resources", taps.ChangeResource(id_, pick))
        if view.encounter.ruleset.counters or any(a.is_an_answer for a in users[0].stats.actions):
            yield button("Standing answers", taps.StandingAnswers(id_, pick))
    if users and users[0].owner and not view.encounter.between_fights:
        if users[0].saved:
            yield button("Summon", taps.Summon(id_, pick))
        elif users[0].summoned:
            yield button("Dismiss", taps.Dismiss(id_, pick))
        if users[0].is_lent and view.audience.owns(users[0]) and not users[0].summoned:
            yield button("Give it up", taps.GiveUp(id_, pick))


def numbers_button(label: str, encounter: int, pick: Pick, creatures: Sequence[Creature]) -> Button:
    return button(label, taps.EditNumbers(encounter, pick, creatures[0].id, len(creatures) > 1))


def set_up(view: AudienceView, pick: Pick) -> Message:
    """For a GM: each pack and creature, the GM's own first, and each rule that is on or off."""
    id_, ruleset = view.encounter_id, view.encounter.ruleset
    creatures = sorted(view.encounter.in_order(), key=lambda each: each.owner is not None)
    living = (each for each in creatures if not each.dead)
    slots = [list(slot) for _, slot in groupby(living, lambda each: each.group)]
    packs = (
        choice(
            f"{slot[0].name} and its copies", taps.EditNumbers(id_, pick, slot[0].id, copies=True)
        )
        for slot in slots
        if len(slot) > 1
    )
    # Those that stand alone come before single copies, which a full menu can best do without.
    copies = {each.id for slot in slots if len(slot) > 1 for each in slot}
    singles = (
        choice(each.name, taps.EditNumbers(id_, pick, each.id))
        for each in sorted(creatures, key=lambda each: each.id in copies or each.dead)
    )
    switches = (
        choice(
            f"Turn {name} {'off' if on else 'on'}",
            taps.SwitchRule(id_, pick, name, not on),
            MEANINGS[name],
        )
        for name, on in sorted(vars(ruleset).items(), key=lambda item: item[0] != "counters")
        if isinstance(on, bool)
    )
    return Message(
        text="Correct or remove a creature, or change a rule for this fight.",
        rows=((back_button(view, pick),),),
        menus=(
            *tap_menu("Edit or remove…", chain(packs, singles)),
            *tap_menu("Turn a rule on or off…", switches),
        ),
    )


def standing_answers(view: AudienceView, users: Sequence[Creature], pick: Pick) -> Message:
    """What is answered without asking, with a menu for each other answer."""
    stats, id_ = users[0].stats, view.encounter_id
    answers: dict[int | None, tuple[str, str | None]] = {
        key_of(each): (each.name, stats.standing.get(each.name))
        for each in stats.actions
        if each.is_an_answer
    }
    if view.encounter.ruleset.counters:
        answers[None] = "Counters", stats.standing_counter
    lines = [f"{bold(name)}: {now}" for name, now in answers.values() if now]
    menus: tuple[Menu, ...] = ()
    for answer, label in _ANSWERS.items():
        choices = (
            choice(name, taps.SetStandingAnswer(id_, pick, answer, key))
            for key, (name, now) in answers.items()
            if now != answer and (key, answer) != (None, "always")  # That must name a counter.
        )
        menus += tap_menu(label, choices)
    card = "\n".join([f"Standing answers of {view.names(list(users))}", *lines])
    return Message(card=card, rows=((back_button(view, pick),),), menus=menus)


def endable(creature: Creature) -> list[str]:
    """The names of what can be ended on a creature, besides a hazard."""
    applied = {each.name for each in creature.conditions}
    names = [name for name in condition_names(creature) if name in applied]
    return names + [CONCENTRATION] * bool(creature.concentrating)


def _endings(view: AudienceView, users: Sequence[Creature], pick: Pick) -> Iterator[Choice]:
    living = [each for each in view.audience.visible(view.encounter) if not each.dead]
    for creature in sorted(living, key=lambda each: each not in users):
        for name in endable(creature):
            tap = taps.EndCondition(view.encounter_id, pick, creature.id, text_key(name))
            yield choice(f"{creature.name}: {name}", tap)
        if hazard := creature.hazard:
            remedy = taps.Remedy(view.encounter_id, creature.id, hazard.name, creature.fall)
            yield choice(f"{creature.name}: {hazard.name}", remedy)


def _reveals(view: AudienceView, pick: Pick) -> Iterator[Choice]:
    """Hidden creatures, with their copies and alone, and then the numbers of those in sight."""
    if not view.audience.gm:
        return
    id_, creatures = view.encounter_id, view.encounter.in_order()
    slots: dict[object, list[Creature]] = {}
    for creature in (each for each in creatures if each.hidden):
        slots.setdefault(creature.group, []).append(creature)
    for slot in (each for each in slots.values() if len(each) > 1):
        label = f"{slot[0].name} and its copies"
        yield choice(label, taps.Reveal(id_, pick, slot[0].id, copies=True), "Bring into sight")
    for creature in (each for each in creatures if each.hidden):
        yield choice(creature.name, taps.Reveal(id_, pick, creature.id), "Bring into sight")
    for creature in (c for c in creatures if not (c.hidden or c.owner or c.revealed or c.dead)):
        tap = taps.Reveal(id_, pick, creature.id, numbers=True)
        yield choice(f"{creature.name}'s numbers", tap, "Show its HP, armor class and DR")


def edit_button(view: AudienceView, creature: Creature, name: str) -> Button:
    """For the creature and, if all have the same actions, for its copies."""
    copies = [c for c in view.encounter.creatures if c.group == creature.group]
    lists = {each.stats.action_list and each.stats.action_list.digest for each in copies}
    alike = len(copies) > 1 and len(lists) == 1
    pick = Pick.of(copies) if alike else Pick(creature.id)
    return button(f"Edit {name}", taps.Edit(view.encounter_id, pick, text_key(name)))


def list_edits_button(encounter: int, pick: Pick, creature: Creature) -> ButtonRow:
    """None, if it has no action of its own to edit."""
    if creature.form or not entry_names(creature.stats):
        return ()
    return (button("Edit an action", taps.ListEdits(encounter, pick)),)


def edit_list(view: AudienceView, users: Sequence[Creature], tap: taps.ListEdits) -> Message:
    """Every action and supply, in the order of the alphabet."""
    names = entry_names(users[0].stats)
    edits = (choice(each, taps.Edit(tap.encounter, tap.pick, text_key(each))) for each in names)
    menus, turning = long_list("Edit…", edits, lambda page: replace(tap, page=page), tap.page)
    return Message(
        text=f"{view.names(list(users))}: {'which one?' if names else 'no actions.'}",
        rows=(*turning, (back_button(view, tap.pick),)),
        menus=menus,
    )
