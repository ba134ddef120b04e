"""The private panel in which a member acts for a creature, or for copies together."""

from collections.abc import Sequence

from bot.messages.parts import taps
from bot.messages.parts.audience_view import AudienceView
from bot.messages.parts.buttons import button, choice, tap_menu, with_controls
from bot.messages.parts.message import Button, ButtonRow, Menu, Message
from bot.messages.parts.phone import first_screen
from bot.messages.parts.pick import NOBODY, Pick
from bot.messages.parts.tap import text_key
from bot.messages.parts.text import plain, small
from bot.messages.phrases import describe
from bot.messages.phrases.action_lines import summary_line, supplies_left
from bot.messages.screens.action_buttons import (
    action_controls,
    likeliest_actions,
    opportunity_button,
)
from bot.messages.screens.creature_buttons import (
    act_for_button,
    control_buttons,
    death_save_buttons,
    end_turn_button,
    execute_button,
    posture_buttons,
    rescue_buttons,
)
from bot.messages.screens.offers import gms_offers, legendary_left, zones_on_the_hidden
from rules.mechanics.conditions import can_act
from rules.model.creature import Creature

_COPIES_SHOWN = 6
_EXECUTIONS_OFFERED = 3


def panel(
    view: AudienceView,
    users: Sequence[Creature],
    pick: Pick,
    others: Sequence[Sequence[Creature]],
    *,
    brief: bool = False,
) -> Message:
    """`others` are those that the member could switch to. `brief` leaves the numbers out."""
    pick = pick.subject
    unseen = [
        c for c in view.encounter.acting() if c.hidden and c not in users and view.controls(c)
    ]
    lines = [_also_acting(view, unseen) + _heading(view, users)]
    lines[0] += small(*describe.of_copies(users, view, lambda each, _: supplies_left(each)))
    if not brief:
        lines[0] += small(*describe.of_copies(users, view, describe.essentials))
        lines += (f"-# {note}" for note in describe.of_copies(users, view, describe.gm_note))
        lines += describe.of_copies(users, view, _action_lines)
    situation = (
        *act_for_button(view, unseen),
        *(each for line in zones_on_the_hidden(view) for each in line.buttons[0]),
        *_reveal_button(view, users, pick),
        *death_save_buttons(view, users),
        *(opportunity_button(view, users[0]) if len(users) == 1 else ()),
        *posture_buttons(view, users),
        *_leave_form_button(view, users[0], pick),
        *_body_buttons(view, users),
    )
    controls = (
        *control_buttons(view, users, pick),
        button("Traits", taps.Details(view.encounter_id, pick), priority="spare"),
        _tools_button(view, pick),
    )
    actions, more = action_controls(view, users, pick, in_panel=True)
    message = Message(card="\n".join(lines), menus=_switch_menu(view, others))
    message = with_controls(message, [actions, situation, controls], more)
    return first_screen(message, small("Traits has the rest."))


def held_panel(view: AudienceView, users: Sequence[Creature], pick: Pick) -> Message | None:
    """What stands in for a panel while its action waits for a choice, so that this is in sight."""
    ids = {each.id for each in users}
    visible = {each.id: each for each in view.audience.visible(view.encounter)}
    open_ = [each for each in view.encounter.waiting if each.asked in visible]
    asked = {each.asked for each in open_ if each.origin.by in ids}
    if not (deciding := [each for each in visible.values() if each.id in asked]):
        return None
    all_theirs = all(each.asked in ids for each in open_)
    end = end_turn_button(view, users, giving_up=open_[-1].id if all_theirs else 0)
    row = (*end, button("My panel", taps.Panel(view.encounter_id, pick.subject)))
    return Message(text=f"-# Waiting for {view.whose(deciding)} choice.", rows=(row,))


def _tools_button(view: AudienceView, pick: Pick) -> Button:
    return button("Tools…", taps.Tools(view.encounter_id, pick), priority="always")


def gm_panel(view: AudienceView, others: Sequence[Sequence[Creature]]) -> Message:
    """For when none of the GM's creatures in sight acts."""
    acting, (lines, offered) = view.encounter.acting_in_sight(), gms_offers(view)
    unseen = [each for each in view.encounter.acting() if each.hidden]
    card = f"It is {view.whose(acting)} turn." if acting else "Nobody acts now."
    message = Message(
        card=_also_acting(view, unseen) + "\n".join([card, *lines]),
        menus=_switch_menu(view, others),
    )
    controls = (*control_buttons(view, (), NOBODY), _tools_button(view, NOBODY))
    message = with_controls(message, [offered, act_for_button(view, unseen), controls])
    return first_screen(message, "\n…")


def _action_lines(creature: Creature, view: AudienceView) -> list[str]:
    return [summary_line(each, view.book) for each in likeliest_actions(view, creature)]


def _reveal_button(view: AudienceView, users: Sequence[Creature], pick: Pick) -> ButtonRow:
    if not (view.audience.gm and users[0].hidden) or pick.others:
        return ()
    return (button("Reveal", taps.Reveal(view.encounter_id, pick, pick.creature, pick.together)),)


def _leave_form_button(view: AudienceView, creature: Creature, pick: Pick) -> ButtonRow:
    """Not for a form that somebody concentrates on, which is theirs to end."""
    form = creature.form
    if not form or any(each.held_by for each in creature.conditions if each.name == form.needs):
        return ()
    tap = taps.EndCondition(view.encounter_id, pick, creature.id, text_key(form.needs))
    return (button(f"End {form.needs}", tap),)


def _heading(view: AudienceView, users: Sequence[Creature]) -> str:
    """Who acts, and how each of them is."""
    names = view.names(list(users))
    states = [[view.health(each), *describe.conditions(each, view)] for each in users]
    if any(state != states[0] for state in states):
        copies = [
            f"{view.plain_name(each)}: {', '.join(state)}"
            for each, state in zip(users, states, strict=True)
        ]
        return names + small(*copies[:_COPIES_SHOWN])
    health, *conditions = states[0]
    hidden = ["hidden"] if users[0].hidden else []
    heading = " · ".join([names, health + " each" * (len(users) > 1), *hidden, *conditions])
    return heading + small(legendary_left(users[0]) if len(users) == 1 else "")


def _also_acting(view: AudienceView, unseen: list[Creature]) -> str:
    return f"👁️ {view.sentence(unseen, 'acts now too, unseen.')}\n\n" if unseen else ""


def _body_buttons(view: AudienceView, users: Sequence[Creature]) -> ButtonRow:
    """On the creature's own turn: rescues for its side's dying, and Execute for the other's."""
    busy = {body.carrier for body in view.held_bodies}
    acting = set(view.encounter.turn.acting) - busy
    if not (agent := next((c for c in users if c.id in acting and can_act(c, view.book)), None)):
        return ()
    rescues: ButtonRow = ()
    executions: ButtonRow = ()
    for body in (each for each in view.audience.visible(view.encounter) if each.down):
        if bool(body.owner) != bool(agent.owner):
            executions += execute_button(body, view, agent.id)
        elif body.deadly_hazard or body.executioners:
            rescues += rescue_buttons(body, view, agent.id)
    return (*rescues, *executions[:_EXECUTIONS_OFFERED])


def _switch_menu(view: AudienceView, others: Sequence[Sequence[Creature]]) -> tuple[Menu, ...]:
    choices = (
        choice(
            group[0].name if len(group) == 1 else f"All the {plain(view.group_name(group[0]))}",
            taps.Panel(view.encounter_id, Pick.of(group)),
            _remark(group[0]),
        )
        for group in others
    )
    return tap_menu("Act for another…", choices)


def _remark(creature: Creature) -> str:
    return ", ".join(filter(None, ["hidden" * creature.hidden, legendary_left(creature)]))
