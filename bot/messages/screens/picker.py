"""The step between picking an action and taking it: its targets, and the toggles beside them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from bot.messages.parts import taps
from bot.messages.parts.audience_view import AudienceView
from bot.messages.parts.buttons import PER_ROW, ROWS, button, choice, pack, tap_menu
from bot.messages.parts.message import MENU_CHOICES, Button, ButtonRow, Choice, Menu, Message
from bot.messages.parts.pick import NO_TARGET, Pick, key_of
from bot.messages.parts.tap import LONGEST_ID
from bot.messages.parts.text import count, small
from bot.messages.phrases.action_lines import action_line
from bot.messages.screens.creature_buttons import back_button
from rules.mechanics.add_ons import add_ons_of, attack_tags, fits, is_sneak
from rules.mechanics.modifiers import modifiers
from rules.mechanics.resources import is_ready, left, level_of, open_levels, slots_left
from rules.mechanics.uses import most_points
from rules.model.action import Action
from rules.model.creature import Creature
from rules.model.fields import Range
from rules.model.resource import REACTION
from rules.model.rulebook import Rulebook
from rules.refusal import Refusal

_FEW = 6  # With more creatures than this, the unlikely side is only in the menu.
_AS_BUTTONS = 4  # More add-ons or slots than this go in a menu.
_POINTS = (*range(1, 11), *range(15, 55, 5), 60, 70, 80, 90)
_COVERS = {0: ("Cover", 2), 2: ("Half cover", 5), 5: ("¾ cover", 0)}  # And what a tap makes it.
_ADD_ONS_OFFERED = 19  # Each takes a bit of the id.


def use_button(label: str, use: taps.Use) -> Button:
    """A button that takes the action or, with no targets or too many for an id, asks for them."""
    fits = use.targets and len(use.id) <= LONGEST_ID
    return button(label, use if fits else taps.Aim(use.encounter, use.pick))


def target_picker(
    view: AudienceView, users: Sequence[Creature], parts: Sequence[Action], use: taps.Use
) -> Message:
    """One tap for one target, and a menu for several. `parts` is what one user will do."""
    rows, menus = use_options(view, users[0], parts, use.pick)
    lines = _lines(view, users[0], parts)
    thrown = [_thrown_button(use)] if any(part.rolls_a_d20 for part in parts) else []
    if not any(part.takes_targets for part in parts):
        confirm = button("Use it", replace(use, targets=NO_TARGET), "primary")
        return Message(text="\n".join(lines), rows=((confirm, *thrown), *rows), menus=menus)
    helps = not any(part.harms(view.book) for part in parts)
    attacks = any(part.attack for part in parts)
    allies, foes = sides(view, users, dead=parts[0].is_for_the_dead)
    own = [] if parts[0].is_for_the_dead else users
    likely, unlikely = ([*allies, *own], foes) if helps else (foes, allies)
    shortcuts = _shortcuts(view, users, parts, [] if helps else foes, use)
    if not (candidates := [*likely, *unlikely]) and not shortcuts:
        raise Refusal("There is nobody to aim that at.")
    room = (ROWS - 1 - len(rows) - len(menus)) * PER_ROW - len(shortcuts) - len(thrown)
    if room < 0:  # The menus leave the shortcuts no row of their own.
        rows, shortcuts, thrown, room = pack([(*shortcuts, *thrown, *chain(*rows))]), [], [], 0
    offered = (likely if likely and len(candidates) > _FEW else candidates)[:room]
    buttons = (
        replace(
            use_button(target_label(each), replace(use, targets=(each.id,))),
            style="primary" if each in likely and (each.up or helps) else "secondary",
        )
        for each in offered
    )
    most, all_offered = _most_targets(users, parts, use), offered == candidates
    # Where the menu cannot hold them all, a choice of one leaves out those that have a button.
    skipped = len(offered) if most == 1 and len(candidates) > MENU_CHOICES else 0
    if not all_offered or most > 1:
        listed = candidates if helps or attacks else [*candidates, *users]
        menus = (_target_menu(listed[skipped:], use, most, all_offered=all_offered), *menus)
    if len(candidates) - skipped > MENU_CHOICES:
        lines.append("-# `/use` reaches the others.")
    return Message(
        text="\n".join([f"{view.names(list(users))}: pick a target.", *lines]),
        rows=(*pack([(*shortcuts, *buttons, *thrown)]), *rows),
        menus=menus,
    )


def _thrown_button(use: taps.Use) -> Button:
    return button("I threw…", taps.UseThrown(use.encounter, use.guard, use.pick))


def _lines(view: AudienceView, user: Creature, parts: Sequence[Action]) -> list[str]:
    """Each action once. The further attacks of a spell are parts with its name."""
    lines = []
    for name, times in Counter(part.name for part in parts).items():
        part = next(each for each in parts if each.name == name)
        line = action_line(part, view.book, user, most=200)
        if part.makes_several_attacks:
            lines.append(line + small(f"{count(times, 'attack')} in all"))
        else:
            lines.append(f"{times} × " * (times > 1) + line)
    return lines


def _most_targets(users: Sequence[Creature], parts: Sequence[Action], use: taps.Use) -> int:
    if any(part.attack for part in parts):
        return len(parts) * len(users)
    if use.pick.points or parts[0].per_point:
        return 1
    most = parts[0].most_targets(level_of(users[0], parts[0], use.pick.level))
    return MENU_CHOICES if use.pick.anyway or not most else min(most * len(users), MENU_CHOICES)


def _shortcuts(
    view: AudienceView,
    users: Sequence[Creature],
    parts: Sequence[Action],
    foes: list[Creature],
    use: taps.Use,
) -> list[Button]:
    """For all the foes at once, and for beginning what repeats before anyone is in it."""
    standing, attacks = sum(each.up for each in foes), any(part.attack for part in parts)
    shortcuts = []
    few = not attacks and parts[0].targets and _most_targets(users, parts, use) < standing
    if not few and (reached := min(standing, len(users)) if attacks else standing) > 1:
        label = f"Spread over {reached} foes" if attacks else f"All {reached} foes"
        shortcuts.append(button(label, use, "danger"))
    if parts[0].repeats and parts[0].harms(view.book) and not users[0].repeating(parts[0].name):
        shortcuts.append(button("No target yet", replace(use, targets=NO_TARGET)))
    return shortcuts


def _target_menu(creatures: list[Creature], use: taps.Use, most: int, *, all_offered: bool) -> Menu:
    several = "Several targets…" if all_offered else "Several targets, or another…"
    return Menu(
        id=taps.UseOnPicked(use.encounter, use.guard, use.pick).id,
        label=several if most > 1 else "Another target…",
        choices=target_choices(creatures),
        most=most,
    )


def sides(
    view: AudienceView, users: Sequence[Creature], *, dead: bool = False
) -> tuple[list[Creature], list[Creature]]:
    """The living, or the dead, on the users' side and on the other. The standing come first."""
    acting = {each.id for each in users}
    others = [
        c for c in view.audience.visible(view.encounter) if c.dead == dead and c.id not in acting
    ]
    others.sort(key=lambda creature: creature.down)
    players = any(each.owner for each in users)
    allies = [each for each in others if bool(each.owner) == players]
    return allies, [each for each in others if bool(each.owner) != players]


def target_choices(creatures: Sequence[Creature]) -> tuple[Choice, ...]:
    shown = creatures[:MENU_CHOICES]
    return tuple(Choice(value=str(each.id), label=target_label(each)) for each in shown)


def target_label(creature: Creature) -> str:
    return creature.name + " (hidden)" * creature.hidden + " (down)" * creature.down


class _Toggle(NamedTuple):
    label: str
    on: bool
    then: Pick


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


def use_options(
    view: AudienceView, user: Creature, parts: Sequence[Action], pick: Pick
) -> tuple[tuple[ButtonRow, ...], tuple[Menu, ...]]:
    """Buttons that end with Back, and menus. Together they take three rows at most."""
    usable = usable_add_ons(user, parts, pick.range, view.book)
    toggles = [*_roll_toggles(view, user, parts, pick), *_cover_toggle(parts, pick)]
    if _ally_matters(user, parts, view.book):
        toggles.append(
            _Toggle(
                "Ally beside it",
                pick.adjacent_enemy,
                replace(pick, adjacent_enemy=not pick.adjacent_enemy),
            )
        )
    menus: tuple[Menu, ...] = ()
    for label, more in (
        ("Add-ons…", [*_add_on_toggles(usable, pick)]),
        ("Spell slot…", [*_slot_toggles(user, parts[0], pick)]),
        ("Points to spend…", [*_point_toggles(user, pick)]),
    ):
        if len(more) <= _AS_BUTTONS:
            toggles += more
        else:
            aims = ((_label(each), taps.Aim(view.encounter_id, each.then)) for each in more)
            menus += tap_menu(label, (choice(*each) for each in aims))
    buttons = (*(_button(view, each) for each in toggles), back_button(view, pick))
    return pack([buttons]), menus


def _label(toggle: _Toggle) -> str:
    return toggle.label + " ✓" * toggle.on


def _button(view: AudienceView, toggle: _Toggle) -> Button:
    tap = taps.Aim(view.encounter_id, toggle.then)
    return button(_label(toggle), tap, "success" if toggle.on else "secondary")


def _roll_toggles(
    view: AudienceView, user: Creature, parts: Sequence[Action], pick: Pick
) -> Iterator[_Toggle]:
    if not any(part.rolls_a_d20 for part in parts):
        return
    up, down = pick.advantage > 0, pick.disadvantage > 0
    yield _Toggle("Advantage", up, replace(pick, advantage=int(not up)))
    yield _Toggle("Disadvantage", down, replace(pick, disadvantage=int(not down)))
    if (attack := next((part.attack for part in parts if part.attack), None)) is None:
        return
    other: Range = "close" if attack.range == "long" else "long"
    ranged = replace(pick, range=None if pick.range else other)
    yield _Toggle(f"{other.title()} range", bool(pick.range), ranged)
    if pick.reaction:
        yield _Toggle("Spends the reaction", on=True, then=replace(pick, reaction=False))
    elif (
        len(parts) == 1
        and pick.action == key_of(parts[0])
        and can_take_opportunity(view, user, parts[0])
    ):
        yield _Toggle("Spends the reaction", on=False, then=replace(pick, reaction=True))


def _cover_toggle(parts: Sequence[Action], pick: Pick) -> Iterator[_Toggle]:
    """Each tap gives the next degree of cover."""
    if any(x.attack or (x.save and x.save.save.ability == "dexterity") for x in parts):
        label, then = _COVERS[pick.cover]
        yield _Toggle(label, bool(pick.cover), replace(pick, cover=then))


def _ally_matters(user: Creature, parts: Sequence[Action], book: Rulebook) -> bool:
    if not (attacks := [part for part in parts if part.attack]):
        return False
    held = (*modifiers(user, book, "attack", None), *modifiers(user, book, "damage", None))
    sneaks = any(is_sneak(each, book) for each in (*attacks, *add_ons_of(user)))
    needs = (*(each.modifier.only for each in held), *(each.only for each in add_ons_of(user)))
    return sneaks or any("ally" in each for each in needs)


def _add_on_toggles(usable: dict[int, Action], pick: Pick) -> Iterator[_Toggle]:
    """Those for a hit are asked about once it is known, unless they were typed."""
    picked = pick.add_ons or 0
    for bit, add_on in usable.items():
        if add_on.when == "before_roll" or picked & bit:
            yield _Toggle(add_on.name, bool(picked & bit), replace(pick, add_ons=picked ^ bit))


def _point_toggles(user: Creature, pick: Pick) -> Iterator[_Toggle]:
    for action in user.stats.actions:
        if action.per_point and key_of(action) == pick.action:
            most = most_points(user, action)
            for points in (*(each for each in _POINTS if each < most), most):
                on = points == pick.points
                yield _Toggle(f"Spend {points}", on, replace(pick, points=None if on else points))


def _slot_toggles(user: Creature, action: Action, pick: Pick) -> Iterator[_Toggle]:
    """One that repeats costs nothing, unless a slot is picked to cast it anew."""
    levels, repeats = open_levels(user, action), user.repeating(action.name) is not None
    now = pick.level if repeats else level_of(user, action, pick.level)
    for level in levels if repeats or len(levels) > 1 else ():
        then = replace(pick, level=None if level == pick.level else level)
        yield _Toggle(f"Level {level} ({slots_left(user, action, level)} left)", level == now, then)
