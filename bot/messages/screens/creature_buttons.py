"""The buttons about one creature: for its turn, for its body when it is down, and for its rest."""

from collections.abc import Sequence
from dataclasses import replace

from bot.messages.parts import taps
from bot.messages.parts.audience_view import AudienceView
from bot.messages.parts.buttons import button
from bot.messages.parts.message import Button, ButtonRow
from bot.messages.parts.pick import Pick
from bot.messages.parts.tap import Tap, text_key
from bot.messages.parts.text import plain
from rules.commands.bodies import can_be_carried
from rules.commands.health import hit_dice
from rules.mechanics.conditions import can_act, condition_names
from rules.mechanics.resources import left
from rules.model.creature import Creature, HazardName, Lying
from rules.model.rulebook import ESCAPE, GRAPPLED, PRONE

_DEATH_SAVES_OFFERED = 4
_REMEDY: dict[HazardName, str] = {"burning": "Put {} out", "submerged": "Pull {} out"}


def act_for_button(view: AudienceView, hidden: Sequence[Creature]) -> ButtonRow:
    """Opens the panel of the first of these creatures, with its copies."""
    if not hidden:
        return ()
    tap = taps.Panel(view.encounter_id, Pick.of(hidden))
    return (button(f"Act for {hidden[0].name}", tap, priority="always"),)


def escape_buttons(view: AudienceView, users: Sequence[Creature]) -> ButtonRow:
    """For those of them that are grappled on their own turn."""
    return tuple(
        button(
            ESCAPE if len(users) == 1 else f"{ESCAPE}: {each.name}",
            taps.Aim(view.encounter_id, Pick(each.id, action=text_key(ESCAPE))),
        )
        for each in users
        if each.id in view.encounter.turn.acting and GRAPPLED in condition_names(each)
        if can_act(each, view.book)
    )


def posture_buttons(view: AudienceView, users: Sequence[Creature]) -> ButtonRow:
    """Escape grapple, Stand up and Set down, for those that they apply to."""
    row = [*escape_buttons(view, users)]
    for user in (each for each in users if can_act(each, view.book)):
        if PRONE in condition_names(user):
            label = "Stand up" if len(users) == 1 else f"Stand {user.name} up"
            row.append(button(label, taps.StandUp(view.encounter_id, user.id)))
        for body in view.held_bodies:
            if body.carrier == user.id and view.sees(body):
                row += set_down_button(body, view)
    return tuple(row)


def death_save_buttons(view: AudienceView, users: Sequence[Creature]) -> ButtonRow:
    """For those of them whose turn has come to roll one."""
    turn = view.encounter.turn
    return tuple(
        button(
            "Death save" if len(users) == 1 else f"Death save: {each.name}",
            taps.DeathSave(view.encounter_id, each.id, turn.id),
            "danger",
            "always",
        )
        for each in users
        if each.death_save_due and each.id in turn.acting
    )[:_DEATH_SAVES_OFFERED]


def control_buttons(view: AudienceView, users: Sequence[Creature], pick: Pick) -> ButtonRow:
    """End turn, and the forms for typing an amount."""
    damage = taps.Amount(view.encounter_id, "damage", pick.creature, pick.together)
    return (
        *end_turn_button(view, users),
        button("Damage", damage, priority="spare"),
        button("Heal", replace(damage, kind="heal"), priority="spare"),
    )


def end_turn_button(
    view: AudienceView, users: Sequence[Creature], *, giving_up: int = 0
) -> ButtonRow:
    """For their own turn or, after a GM has acted for another, for the monster's that goes on.

    `giving_up` is the last of their own open choices, which the button then says that it gives up.
    """
    acting = view.encounter.acting_in_sight()
    if {each.id for each in acting} & {each.id for each in users}:
        label = "End turn"
    elif acting and view.audience.gm and acting[0].owner is None:
        label = f"End {plain(view.whose(acting))} turn"
    else:
        return ()
    turn = view.encounter.turn.id
    beside = next((each.id for each in view.encounter.acting_beside() if each in users), None)
    tap = taps.EndTurn(view.encounter_id, turn, giving_up, beside)
    if giving_up:
        return (button(f"{label} without it", tap),)
    return (button(label, tap, "primary", "always"),)


def back_button(view: AudienceView, pick: Pick) -> Button:
    return button("Back", taps.Panel(view.encounter_id, pick.subject), priority="always")


def rescue_buttons(creature: Creature, view: AudienceView, by: int | None = None) -> ButtonRow:
    """They are blue, so that they stand out from the attacks on the same prompt."""
    ids, fall = (view.encounter_id, creature.id), creature.fall
    rescues: dict[str, Tap] = {}
    if creature.dying:
        rescues["First aid for {}"] = taps.FirstAid(*ids, by, fall=fall)
    if isinstance(creature.body, Lying) and can_be_carried(creature):
        rescues["Carry {}"] = taps.Carry(*ids, by, fall=fall)
    if hazard := creature.deadly_hazard:
        rescues[_REMEDY[hazard]] = taps.Remedy(*ids, hazard, fall)
    return tuple(button(x.format(creature.name), tap, "primary") for x, tap in rescues.items())


def execute_button(creature: Creature, view: AudienceView, by: int | None = None) -> ButtonRow:
    if not isinstance(creature.body, Lying) or creature.executioners:
        return ()
    tap = taps.Execute(view.encounter_id, creature.id, by, fall=creature.fall)
    return (button(f"Execute {creature.name}", tap, style="danger"),)


def body_buttons(creature: Creature, view: AudienceView) -> ButtonRow:
    """Rescues and, unless the body is a player's, Execute. The GM has that in the panel."""
    if not creature.down:
        return ()
    return rescue_buttons(creature, view) + (
        () if creature.owner else execute_button(creature, view)
    )


def set_down_button(body: Creature, view: AudienceView) -> ButtonRow:
    if body.carrier is None:
        return ()
    tap = taps.SetDown(view.encounter_id, body.id, fall=body.fall)
    return (button(f"Set {body.name} down", tap),)


def hit_die_buttons(creature: Creature, view: AudienceView) -> ButtonRow:
    """One for each size of die that a hurt creature has left."""
    dice = hit_dice(creature) if not creature.dead and creature.hp < creature.max_hp else []
    return tuple(
        button(
            f"{creature.name}: spend a d{each.hit_die} ({left(creature, each.name)} left)",
            taps.SpendHitDie(
                view.encounter_id, creature.id, each.hit_die, left(creature, each.name)
            ),
            "success",
        )
        for each in dice
        if each.hit_die and view.knows_actions(creature)
    )
