"""The step between picking an action and taking it: its options, and then its targets."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.messages.parts import taps
from bot.messages.parts.audience_view import AudienceView
from bot.messages.parts.buttons import (
    PER_ROW,
    as_choice,
    button,
    likeliest,
    pack,
    tap_menu,
)
from bot.messages.parts.message import (
    MENU_CHOICES,
    Button,
    Choice,
    Menu,
    Message,
)
from bot.messages.parts.phone import fits_screen
from bot.messages.parts.pick import NO_TARGET
from bot.messages.parts.tap import LONGEST_ID
from bot.messages.parts.text import count, escape, small
from bot.messages.phrases.action_lines import action_line, summary_line
from bot.messages.screens.creature_buttons import back_button
from bot.messages.screens.use_options import Toggle, use_options
from rules.mechanics.resources import level_of
from rules.model.action import Action
from rules.model.creature import Creature
from rules.refusal import Refusal

_FEW = 6  # At most so many targets have a button. With more, the unlikely side has none.


def use_button(label: str, use: taps.Use) -> Button:
    """A button that takes the action or, with no targets or too many for an id, asks for them."""
    fits = use.targets and len(use.id) <= LONGEST_ID
    return button(label, use if fits else taps.Aim(use.encounter, use.pick))


def target_picker(
    view: AudienceView, users: Sequence[Creature], parts: Sequence[Action], use: taps.Use
) -> Message:
    """One tap for one target, and a menu for several. `parts` is what one user will do."""
    if not any(part.takes_targets for part in parts):
        confirm = button("Use it", replace(use, targets=NO_TARGET), "primary", "always")
        return _screen(view, users[0], parts, use, _Targets("", [confirm]))
    helps = not any(part.harms(view.book) for part in parts)
    allies, foes = sides(view, users, dead=parts[0].is_for_the_dead)
    own = [] if parts[0].is_for_the_dead else users
    likely, unlikely = ([*allies, *own], foes) if helps else (foes, allies)
    most = _most_targets(users, parts, use)
    shortcuts = _shortcuts(view, users, parts, [] if helps else foes, use)
    if not (candidates := [*likely, *unlikely]) and not shortcuts:
        raise Refusal("There is nobody to aim that at.")
    attacks, several = any(part.attack for part in parts), most > 1 and len(likely) > 1
    # A tap on one would spend a spell for three on that one.
    counted = several and not attacks and parts[0].targets and most < MENU_CHOICES
    area = several and not attacks and parts[0].area
    offered = likely if likely and (area or len(candidates) > _FEW) else candidates
    buttons = {
        each.id: _target_button(each, use, likely=each in likely and (each.up or helps), only=area)
        for each in ([] if counted else offered[:_FEW])
    }
    if counted and helps and len(likely) <= most:
        shortcuts += (
            use_button(
                f"All {len(likely)} of us", replace(use, targets=tuple(c.id for c in likely))
            ),
        )
    question = f"pick up to {most} targets." if counted else "pick a target."
    targets = _Targets(
        f"{view.names(list(users))}: {'who is in the area?' if area else question}",
        [*(replace(each, priority="always") for each in shortcuts), *buttons.values()],
    )
    message = _screen(view, users[0], parts, use, targets)
    shown = {each.id for row in message.rows for each in row}
    rest = [c for c in candidates if c.id not in buttons or buttons[c.id].id not in shown]
    if not rest and most == 1:
        return message
    # Where the menu cannot hold them all, a choice of one leaves out those that have a button.
    listed = rest if most == 1 and len(candidates) > MENU_CHOICES else candidates
    note = small("`/use` reaches the others." if len(listed) > MENU_CHOICES else "")
    label = (
        f"Pick up to {most}…" if counted else "Several targets…" if most > 1 else "Another target…"
    )
    menu = Menu(
        id=taps.UseOnPicked(use.encounter, use.guard, use.pick).id,
        label="Several targets, or another…" if most > 1 and rest and not counted else label,
        choices=target_choices(listed if helps or attacks else [*listed, *users]),
        most=most,
    )
    return replace(message, text=message.text + note, menus=(*message.menus, menu))


class _Targets(NamedTuple):
    question: str
    buttons: list[Button]


def _target_button(target: Creature, use: taps.Use, *, likely: bool, only: int) -> Button:
    label = "Only " * bool(only) + target_label(target)
    return replace(
        use_button(label, replace(use, targets=(target.id,))),
        style="primary" if likely else "secondary",
        priority="usual" if likely else "spare",
    )


def _screen(
    view: AudienceView, user: Creature, parts: Sequence[Action], use: taps.Use, targets: _Targets
) -> Message:
    """The options come above the targets, since they must be set first."""
    label, toggles = use_options(view, user, parts, use.pick)
    options = [_toggle_button(view, each) for each in toggles]
    if any(part.rolls_a_d20 for part in parts):
        tap = taps.UseThrown(use.encounter, use.guard, use.pick)
        options.append(button("I threw…", tap, priority="spare"))
    often = [each for each in options if each.priority != "menu"][:PER_ROW]
    aims = [*targets.buttons, back_button(view, use.pick)]
    kept = likeliest([*often, *aims])
    in_menu = [each for each in options if each.id not in kept]
    groups = (tuple(each for each in row if each.id in kept) for row in (often, aims))
    message = Message(
        rows=pack(groups, last_apart=True),
        menus=tap_menu(label, map(as_choice, in_menu), above=True),
    )
    chosen = small(*(escape(each.label) for each in in_menu if each.style == "success"))
    summaries = list(dict.fromkeys(summary_line(each, view.book) for each in parts))
    for lines in (_lines(view, user, parts), summaries, summaries[:1]):
        message = replace(message, text="\n".join([targets.question, *lines]).strip() + chosen)
        if fits_screen(message, more_menus=1):
            break
    return message


def _toggle_button(view: AudienceView, toggle: Toggle) -> Button:
    return button(
        toggle.label + " ✓" * toggle.on,
        taps.Aim(view.encounter_id, toggle.then),
        "success" if toggle.on else "secondary",
        toggle.priority,
    )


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
