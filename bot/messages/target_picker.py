"""The step between picking a stored action and taking it: its targets."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bot.messages import taps
from bot.messages.audience_view import AudienceView
from bot.messages.buttons import button, pack
from bot.messages.message import MENU_CHOICES, Button, Choice, Menu, Message, Row
from bot.messages.pick import Pick
from bot.messages.stored_actions import action_line
from bot.messages.tap import LONGEST_ID
from bot.messages.turn_buttons import back_button
from rules.model.creature import Creature
from rules.model.fields import Range
from rules.model.steps import AttackStep
from rules.model.stored_action import StoredAction
from rules.refusal import Refusal

_TARGET_BUTTONS = 15
_FEW = 6  # With more creatures than this, the unlikely side is only in the menu.


def use_button(
    label: str, view: AudienceView, pick: Pick, guard: int, targets: Sequence[int]
) -> Button:
    """A button that takes the action or, with no targets or too many for an id, asks for them."""
    use = taps.Use(view.encounter_id, guard, pick, tuple(targets))
    fits = targets and len(use.id) <= LONGEST_ID
    return button(label, use if fits else taps.Aim(view.encounter_id, pick))


def target_picker(
    view: AudienceView,
    users: Sequence[Creature],
    parts: Sequence[StoredAction],
    pick: Pick,
    guard: int,
) -> Message:
    """One tap for one target, and a menu for several. `parts` is what one user will do."""
    heals = all(part.kind == "heal" for part in parts)
    attacks = [part.attack for part in parts if part.attack]
    allies, foes = sides(view, users)
    likely, unlikely = ([*allies, *users], foes) if heals else (foes, allies)
    if not (candidates := [*likely, *unlikely]):
        raise Refusal("There is nobody to aim that at.")
    offered = (likely if likely and len(candidates) > _FEW else candidates)[:_TARGET_BUTTONS]
    buttons = [
        replace(
            use_button(target_label(each), view, pick, guard, [each.id]),
            style="primary" if each in likely and (each.up or heals) else "secondary",
        )
        for each in offered
    ]
    standing = sum(each.up for each in foes)
    if not heals and (reached := min(standing, len(users)) if attacks else standing) > 1:
        label = f"Spread over {reached} foes" if attacks else f"All {reached} foes"
        everyone = button(label, taps.Use(view.encounter_id, guard, pick), "danger")
        buttons = [everyone, *buttons][:_TARGET_BUTTONS]
    most = len(parts) * len(users) if attacks else MENU_CHOICES
    all_offered = len(offered) == len(candidates) < _TARGET_BUTTONS
    several = "Several targets…" if all_offered else "Several targets, or another…"
    menu = Menu(
        id=taps.UseOnPicked(view.encounter_id, guard, pick).id,
        label=several if most > 1 else "Another target…",
        choices=tuple(
            Choice(value=str(c.id), label=target_label(c)) for c in candidates[:MENU_CHOICES]
        ),
        most=most,
    )
    needs_menu = not all_offered or (most > 1 and len(candidates) > 1)
    lines = [
        f"{times} × " * (times > 1) + action_line(part, view.book, users[0], most=200)
        for part, times in Counter(parts).items()
    ]
    if len(candidates) > MENU_CHOICES:
        lines.append("-# `/use` reaches the others.")
    return Message(
        text="\n".join([f"{view.names(list(users))}: pick a target.", *lines]),
        rows=(
            *pack([tuple(buttons)]),
            (*_roll_options(view, attacks, pick), back_button(view, pick)),
        ),
        menus=(menu,) if needs_menu else (),
    )


def sides(view: AudienceView, users: Sequence[Creature]) -> tuple[list[Creature], list[Creature]]:
    """The living on the users' side and on the other, the standing first. Players are one side."""
    acting = {each.id for each in users}
    others = [c for c in view.audience.visible(view.encounter) if not c.dead and c.id not in acting]
    others.sort(key=lambda creature: creature.down)
    players = any(each.owner for each in users)
    return [c for c in others if bool(c.owner) == players], [
        c for c in others if bool(c.owner) != players
    ]


def target_label(creature: Creature) -> str:
    return creature.name + " (hidden)" * creature.hidden + " (down)" * creature.down


def _roll_options(view: AudienceView, attacks: Sequence[AttackStep], pick: Pick) -> Row:
    if not attacks:
        return ()
    other: Range = "close" if attacks[0].range == "long" else "long"
    toggles = (
        ("Advantage", pick.advantage > 0, replace(pick, advantage=int(not pick.advantage))),
        (
            "Disadvantage",
            pick.disadvantage > 0,
            replace(pick, disadvantage=int(not pick.disadvantage)),
        ),
        (
            f"{other.title()} range",
            bool(pick.range),
            replace(pick, range=None if pick.range else other),
        ),
    )
    return tuple(
        button(
            "✓ " * on + label, taps.Aim(view.encounter_id, then), "success" if on else "secondary"
        )
        for label, on, then in toggles
    )
