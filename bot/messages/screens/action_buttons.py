"""The controls for a creature's stored actions: buttons for the likeliest, and a menu."""

from collections.abc import Sequence
from dataclasses import replace

from bot.messages.parts import taps
from bot.messages.parts.audience_view import AudienceView
from bot.messages.parts.buttons import NOTHING_MORE, More, button, choice, long_list
from bot.messages.parts.message import MENU_CHOICES, Button, ButtonRow, Choice, Message
from bot.messages.parts.pick import Pick, key_of
from bot.messages.parts.text import count
from bot.messages.phrases.action_lines import summary
from bot.messages.screens.creature_buttons import back_button
from bot.messages.screens.use_options import can_take_opportunity
from rules import limits
from rules.mechanics.conditions import can_act, condition_names
from rules.mechanics.offers import is_its_time
from rules.mechanics.resources import is_ready
from rules.model.action import Action, When
from rules.model.creature import Creature
from rules.model.encounter import Turn
from rules.model.resource import LAIR, LEGENDARY
from rules.model.rulebook import ESCAPE, GRAPPLED
from rules.parsing.rows import common_actions

_HEROS_BUTTONS, _MONSTERS_BUTTONS = 5, 6
_LAST_TO_GIVE_WAY = 2
_REACTIONS: tuple[When, ...] = ("when_hit", "damaged", "foe_casts")


def _ranked(view: AudienceView, creature: Creature) -> list[Action]:
    """Those that it can choose now, the likeliest first.

    Of those that it has not used, that is its weapons, a cantrip, a way to heal, its highest spells
    that harm, and its lowest that help. While a hero is down, healing comes first.
    """
    turn, uses = view.encounter.turn, creature.habits.uses
    chosen = creature.stats.actions_for("chosen")
    actions = [each for each in chosen if not each.costs or _is_timely(creature, each, turn)]
    harmful = {each.name for each in actions if each.harms(view.book)}
    cantrips = (each for each in actions if each.spell and not each.spell.level)
    cantrip = next((each for each in cantrips if each.name in harmful), None)
    heals = (each for each in actions if each.kind == "heal")
    heal = max(heals, key=lambda each: each.bonus_action, default=None)
    fallen = (c for c in view.encounter.creatures if c.down and c.owner and not c.hidden)
    needed = heal if heal and creature.owner and any(fallen) else None

    def rank(action: Action) -> tuple[int, ...]:
        level, harms = action.spell.level if action.spell else 0, action.name in harmful
        return (
            not (action.costs and (action.cost_in(LEGENDARY) or action.cost_in(LAIR))),
            action is not needed,
            -uses.get(action.name, 0),
            not action.steps,
            action.name.endswith(")"),  # A part or a variant of another action.
            not (harms or action is heal),
            action.spell is not None,
            action is not cantrip and action is not heal,
            -level if harms else level or limits.SPELL_LEVEL,
        )

    return sorted(actions, key=rank)


def _is_timely(creature: Creature, action: Action, turn: Turn) -> bool:
    on_own_turn = action.cost_in(LEGENDARY) and creature.id in turn.acting
    return is_its_time(creature, action, turn) and not on_own_turn


def _with_buttons(creature: Creature, ranked: list[Action]) -> list[Action]:
    """In the order of the creature's list, so that buttons stay put."""
    names = {x.name for x in ranked[: _HEROS_BUTTONS if creature.owner else _MONSTERS_BUTTONS]}
    return [each for each in creature.stats.actions_for("chosen") if each.name in names]


def likeliest_actions(view: AudienceView, creature: Creature) -> list[Action]:
    return _with_buttons(creature, _ranked(view, creature))


def _unranked(view: AudienceView, users: Sequence[Creature]) -> list[Action]:
    """Reactions that can answer what the bot did not see, and the actions that everyone has."""
    stats = users[0].stats
    reactions = [a for when in _REACTIONS for a in stats.actions_for(when) if not a.lessens_damage]
    if view.encounter.between_fights:
        return reactions
    is_held = any(GRAPPLED in condition_names(each) for each in users)
    common = (each for each in common_actions(view.book).values() if not stats.action(each.name))
    return [*reactions, *(each for each in common if is_held or each.name != ESCAPE)]


def action_controls(
    view: AudienceView, users: Sequence[Creature], pick: Pick, *, in_panel: bool = False
) -> tuple[ButtonRow, More]:
    """A panel's menu also has the numbers of each action, and those that are seldom taken."""
    if not (able := [each for each in users if can_act(each, view.book)]):
        return (), NOTHING_MORE
    id_, ranked, row = view.encounter_id, _ranked(view, able[0]), []
    if left := sum(len(each.attacks_left) for each in able):
        label = f"{count(left, 'attack')} left"
        row.append(button(label, taps.Aim(id_, pick), "danger", "always"))
    shown = _with_buttons(able[0], ranked)
    first = [each.name for each in ranked[:_LAST_TO_GIVE_WAY]]
    row += (_button(view, able, pick, each, is_first=each.name in first) for each in shown)
    # A table that only tracks HP is asked once, and not on every prompt.
    asks = (in_panel or view.encounter.turn.round == 1) and not able[0].form
    if asks and not any(each.harms(view.book) for each in able[0].stats.actions_for("chosen")):
        row.append(button("Add an attack", taps.AddAction(id_, pick.subject), priority="low"))
    rest = [*ranked[len(shown) :], *(_unranked(view, able) if in_panel else ())]
    if not rest:
        return tuple(row), NOTHING_MORE
    return tuple(row), More(
        "Spells and more…" if any(each.spell for each in rest) else NOTHING_MORE.label,
        tuple(_choice(view, able, pick, x, numbers=in_panel) for x in rest[: MENU_CHOICES + 1]),
        choice("All actions…", taps.ListActions(id_, pick.subject)),
    )


def _aim(view: AudienceView, pick: Pick, action: Action) -> taps.Aim:
    return taps.Aim(view.encounter_id, replace(pick, action=key_of(action)))


def _button(
    view: AudienceView, users: Sequence[Creature], pick: Pick, action: Action, *, is_first: bool
) -> Button:
    tap = _aim(view, pick, action)
    if any(is_ready(each, action) for each in users):
        return button(action.name, tap, "success", "usual" if is_first else "low")
    return button(f"{action.name} (spent)", tap, priority="low")


def _choice(
    view: AudienceView, users: Sequence[Creature], pick: Pick, action: Action, *, numbers: bool
) -> Choice:
    spell, spent = action.spell, not any(is_ready(each, action) for each in users)
    level = "" if spell is None else f"Level {spell.level}" if spell.level else "Cantrip"
    about = " · ".join(filter(None, [level, summary(action, view.book) if numbers else ""]))
    return choice(action.name + " (spent)" * spent, _aim(view, pick, action), about)


def opportunity_button(view: AudienceView, user: Creature) -> ButtonRow:
    """Off its turn, for the close attack that it uses most. Any other has a toggle."""
    attacks = [
        each
        for each in user.stats.actions_for("chosen")
        if can_take_opportunity(view, user, each) and not each.spell and is_ready(user, each)
    ]
    if not attacks or not can_act(user, view.book):
        return ()
    attack = max(attacks, key=lambda each: user.habits.uses.get(each.name, 0))
    tap = taps.Aim(view.encounter_id, Pick(user.id, action=key_of(attack), reaction=True))
    return (button("Opportunity attack", tap, "danger"),)


def action_list(view: AudienceView, users: Sequence[Creature], tap: taps.ListActions) -> Message:
    """Every action, for a creature that has more than one menu holds."""
    actions = [*_ranked(view, users[0]), *_unranked(view, users)]
    choices = (_choice(view, users, tap.pick, each, numbers=True) for each in actions)
    menus, turning = long_list("Action…", choices, lambda page: replace(tap, page=page), tap.page)
    return Message(
        text=f"{view.names(list(users))}: which action?",
        rows=(*turning, (back_button(view, tap.pick),)),
        menus=menus,
    )
