"""What can be set before an action is aimed: its slot, advantage, cover, add-ons and so on."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.messages.parts.audience_view import AudienceView
from bot.messages.parts.message import Priority
from bot.messages.parts.pick import Pick, key_of
from rules.mechanics.add_ons import add_ons_of, attack_tags, fits, is_sneak
from rules.mechanics.modifiers import COVER, modifiers
from rules.mechanics.resources import is_ready, left, level_of, open_levels, slots_left
from rules.mechanics.uses import most_points
from rules.model.action import Action
from rules.model.creature import Creature
from rules.model.fields import Range
from rules.model.resource import REACTION
from rules.model.rulebook import Rulebook

_POINTS = (*range(1, 11), *range(15, 55, 5), 60, 70, 80, 90)
_ADD_ONS_OFFERED = 19  # Each takes a bit of the id.
_ADD_ON_BUTTONS = 2


class Toggle(NamedTuple):
    """An option, and the pick that switching it gives."""

    label: str
    on: bool
    then: Pick
    priority: Priority = "menu"


def use_options(
    view: AudienceView, user: Creature, parts: Sequence[Action], pick: Pick
) -> tuple[str, list[Toggle]]:
    """The label of the menu for them, and the options."""
    points, slots = [*_point_toggles(user, pick)], [*_slot_toggles(user, parts[0], pick)]
    label = "Points to spend…" if points else "Slot and options…" if slots else "Options…"
    return label, [
        *points,
        *slots,
        *_ally_toggle(user, parts, pick, view.book),
        *_add_on_toggles(usable_add_ons(user, parts, pick.range, view.book), pick),
        *_roll_toggles(view, user, parts, pick),
        *_cover_toggles(parts, pick),
    ]


def usable_add_ons(
    user: Creature, parts: Sequence[Action], range_: Range | None, book: Rulebook
) -> dict[int, Action]:
    """Those that fit one of these attacks and can be paid for, by their bits in a `Pick`."""
    tags = [attack_tags(part.attack, part.labels, range_, book) for part in parts if part.attack]
    return {
        1 << index: add_on
        for index, add_on in enumerate(add_ons_of(user)[:_ADD_ONS_OFFERED])
        if is_ready(user, add_on) and any(fits(add_on, each, book) for each in tags)
    }


def can_take_opportunity(view: AudienceView, user: Creature, action: Action) -> bool:
    """Whether this could be the creature's opportunity attack now."""
    turn, attack = view.encounter.turn, action.attack
    single = attack is not None and attack.range == "close" and not action.makes_several_attacks
    off_turn = turn.round > 0 and user.id not in turn.acting
    return single and off_turn and not action.costs and left(user, REACTION) > 0


def _roll_toggles(
    view: AudienceView, user: Creature, parts: Sequence[Action], pick: Pick
) -> Iterator[Toggle]:
    if not any(part.rolls_a_d20 for part in parts):
        return
    up, down = pick.advantage > 0, pick.disadvantage > 0
    yield Toggle("Advantage", up, replace(pick, advantage=int(not up)), "low")
    yield Toggle("Disadvantage", down, replace(pick, disadvantage=int(not down)), "spare")
    if (attack := next((part.attack for part in parts if part.attack), None)) is None:
        return
    other: Range = "close" if attack.range == "long" else "long"
    ranged = replace(pick, range=None if pick.range else other)
    yield Toggle(f"{other.title()} range", bool(pick.range), ranged)
    is_one = len(parts) == 1 and pick.action == key_of(parts[0])
    if pick.reaction or (is_one and can_take_opportunity(view, user, parts[0])):
        yield Toggle(
            "Spends the reaction", pick.reaction, replace(pick, reaction=not pick.reaction)
        )


def _cover_toggles(parts: Sequence[Action], pick: Pick) -> Iterator[Toggle]:
    if any(x.attack or (x.save and x.save.save.ability == "dexterity") for x in parts):
        for name, adds in COVER.items():
            on, label = pick.cover == adds, f"{name.replace('_', '-').capitalize()} cover"
            yield Toggle(label, on, replace(pick, cover=0 if on else adds))


def _ally_toggle(
    user: Creature, parts: Sequence[Action], pick: Pick, book: Rulebook
) -> Iterator[Toggle]:
    if not (attacks := [part for part in parts if part.attack]):
        return
    held = (*modifiers(user, book, "attack", None), *modifiers(user, book, "damage", None))
    sneaks = any(is_sneak(each, book) for each in (*attacks, *add_ons_of(user)))
    needs = (*(each.modifier.only for each in held), *(each.only for each in add_ons_of(user)))
    if sneaks or any("ally" in each for each in needs):
        on = pick.adjacent_enemy
        yield Toggle("Ally beside it", on, replace(pick, adjacent_enemy=not on), "usual")


def _add_on_toggles(usable: dict[int, Action], pick: Pick) -> Iterator[Toggle]:
    """Those for a hit are asked about once it is known, unless they were typed."""
    picked = pick.add_ons or 0
    offered = (bit for bit, each in usable.items() if each.when == "before_roll" or picked & bit)
    for at, bit in enumerate(offered):
        priority: Priority = "usual" if at < _ADD_ON_BUTTONS else "menu"
        yield Toggle(
            usable[bit].name, bool(picked & bit), replace(pick, add_ons=picked ^ bit), priority
        )


def _point_toggles(user: Creature, pick: Pick) -> Iterator[Toggle]:
    for action in user.stats.actions:
        if action.per_point and key_of(action) == pick.action:
            most = most_points(user, action)
            for points in (*(each for each in _POINTS if each < most), most):
                on = points == pick.points
                yield Toggle(f"Spend {points}", on, replace(pick, points=None if on else points))


def _slot_toggles(user: Creature, action: Action, pick: Pick) -> Iterator[Toggle]:
    """One that repeats costs nothing, unless a slot is picked to cast it anew."""
    levels, repeats = open_levels(user, action), user.repeating(action.name) is not None
    now = pick.level if repeats else level_of(user, action, pick.level)
    for level in levels if repeats or len(levels) > 1 else ():
        then = replace(pick, level=None if level == pick.level else level)
        yield Toggle(f"Level {level} ({slots_left(user, action, level)} left)", level == now, then)
