"""The step between picking an action and taking it: its options, and then its targets."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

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


@dataclass(frozen=True)
class _Targets:
    """Whom one use can be aimed at, and how they are asked for."""

    likely: list[Creature]
    unlikely: list[Creature]
    most: int
    helps: bool
    attacks: bool
    has_area: bool
    has_count: bool

    @property
    def area(self) -> bool:
        """Whether several of the likely may be in its area."""
        return self.has_area and self.most > 1 and len(self.likely) > 1

    @property
    def counted(self) -> bool:
        """Whether it is for a few, so that a tap on one would waste the rest of it."""
        return self.has_count and 1 < self.most < MENU_CHOICES and len(self.likely) > 1

    @property
    def everyone(self) -> list[Creature]:
        return [*self.likely, *self.unlikely]

    @property
    def question(self) -> str:
        if self.area:
            return "who is in the area?"
        return f"pick up to {self.most} targets." if self.counted else "pick a target."


def target_picker(
    view: AudienceView, users: Sequence[Creature], parts: Sequence[Action], use: taps.Use
) -> Message:
    """One tap for one target, and a menu for several. `parts` is what one user will do."""
    if not any(part.takes_targets for part in parts):
        confirm = button("Use it", replace(use, targets=NO_TARGET), "primary", "always")
        return _screen(view, users[0], parts, use, "", [confirm])
    targets = _targets(view, users, parts, use)
    shortcuts = [*_all_at_once(targets, users, use), *_no_target_yet(view, users[0], parts[0], use)]
    if not (targets.everyone or shortcuts):
        raise Refusal("There is nobody to aim that at.")
    buttons = _target_buttons(targets, use)
    question = f"{view.names(list(users))}: {targets.question}"
    message = _screen(view, users[0], parts, use, question, [*shortcuts, *buttons.values()])
    shown = {each.id for row in message.rows for each in row}
    rest = [c for c in targets.everyone if c.id not in buttons or buttons[c.id].id not in shown]
    return _with_target_menu(message, targets, rest, users, use)


def _targets(
    view: AudienceView, users: Sequence[Creature], parts: Sequence[Action], use: taps.Use
) -> _Targets:
    first, helps = parts[0], not any(part.harms(view.book) for part in parts)
    allies, foes = sides(view, users, dead=first.is_for_the_dead)
    own = [] if first.is_for_the_dead else users
    likely, unlikely = ([*allies, *own], foes) if helps else (foes, allies)
    most, attacks = _most_targets(users, parts, use), any(part.attack for part in parts)
    has_area, has_count = (bool(each) and not attacks for each in (first.area, first.targets))
    return _Targets(likely, unlikely, most, helps, attacks, has_area, has_count)


def _all_at_once(targets: _Targets, users: Sequence[Creature], use: taps.Use) -> list[Button]:
    """For all the foes that stand, or for the whole side, if it can reach so many."""
    if targets.helps:
        tap = replace(use, targets=tuple(each.id for each in targets.likely))
        reaches = targets.counted and len(tap.targets) <= targets.most and len(tap.id) <= LONGEST_ID
        return [button(f"All {len(tap.targets)} of us", tap, priority="always")] * reaches
    standing = sum(each.up for each in targets.likely)
    reached = min(standing, len(users)) if targets.attacks else standing
    label = f"Spread over {reached} foes" if targets.attacks else f"All {reached} foes"
    too_many = targets.has_count and targets.most < reached
    return [button(label, use, "danger", "always")] * (reached > 1 and not too_many)


def _no_target_yet(
    view: AudienceView, user: Creature, action: Action, use: taps.Use
) -> list[Button]:
    """For beginning what repeats before anyone is in it."""
    begins = action.repeats and action.harms(view.book) and not user.repeating(action.name)
    tap = replace(use, targets=NO_TARGET)
    return [button("No target yet", tap, priority="always")] if begins else []


def _target_buttons(targets: _Targets, use: taps.Use) -> dict[int, Button]:
    """By the id of their creature."""
    crowded = targets.likely and (targets.area or len(targets.everyone) > _FEW)
    offered = [] if targets.counted else targets.likely if crowded else targets.everyone
    buttons = {}
    for each in offered[:_FEW]:
        likely = each in targets.likely and (each.up or targets.helps)
        label = "Only " * targets.area + target_label(each)
        buttons[each.id] = replace(
            use_button(label, replace(use, targets=(each.id,))),
            style="primary" if likely else "secondary",
            priority="usual" if likely else "spare",
        )
    return buttons


def _with_target_menu(
    message: Message,
    targets: _Targets,
    rest: list[Creature],
    users: Sequence[Creature],
    use: taps.Use,
) -> Message:
    """For picking several, or one of the `rest`, who have no button."""
    everyone, most = targets.everyone, targets.most
    # Where the menu cannot hold them all, a choice of one leaves out those that have a button.
    listed = rest if most == 1 and len(everyone) > MENU_CHOICES else everyone
    choices = target_choices(listed if targets.helps or targets.attacks else [*listed, *users])
    if not choices or (most == 1 and not rest):
        return message
    if targets.counted:
        label = f"Pick up to {most}…"
    elif most > 1:
        label = "Several targets, or another…" if rest else "Several targets…"
    else:
        label = "Another target…"
    tap = taps.UseOnPicked(use.encounter, use.guard, use.pick)
    menu = Menu(id=tap.id, label=label, choices=choices, most=most)
    note = small("`/use` reaches the others." if len(listed) > MENU_CHOICES else "")
    return replace(message, text=message.text + note, menus=(*message.menus, menu))


def _screen(
    view: AudienceView,
    user: Creature,
    parts: Sequence[Action],
    use: taps.Use,
    question: str,
    targets: list[Button],
) -> Message:
    """The options come above the targets, since they must be set first."""
    label, toggles = use_options(view, user, parts, use.pick)
    options = [_toggle_button(view, each) for each in toggles]
    if any(part.rolls_a_d20 for part in parts):
        tap = taps.UseThrown(use.encounter, use.guard, use.pick)
        options.append(button("I threw…", tap, priority="spare"))
    often = [each for each in options if each.priority != "menu"][:PER_ROW]
    aims = [*targets, back_button(view, use.pick)]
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
        message = replace(message, text="\n".join([question, *lines]).strip() + chosen)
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
