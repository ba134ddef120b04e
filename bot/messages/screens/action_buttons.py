"""The buttons for a creature's stored actions: the few most used, and the lists of the rest."""

from collections.abc import Sequence
from dataclasses import replace

from bot.messages.parts import taps
from bot.messages.parts.audience_view import AudienceView
from bot.messages.parts.buttons import button, pack
from bot.messages.parts.message import EMBED_LIMIT, Button, ButtonRow, Message
from bot.messages.parts.pick import Pick, key_of
from bot.messages.parts.text import count, first_lines
from bot.messages.phrases.action_lines import action_line
from bot.messages.screens.creature_buttons import back_button
from bot.messages.screens.picker import can_take_opportunity
from rules.mechanics.conditions import can_act, condition_names
from rules.mechanics.offers import is_its_time
from rules.mechanics.resources import is_ready
from rules.model.action import Action, When
from rules.model.creature import Creature
from rules.model.resource import LAIR, LEGENDARY
from rules.model.rulebook import ESCAPE, GRAPPLED
from rules.parsing.rows import common_actions

HEROS_ACTIONS = 5  # One row, the same on its prompt and in its panel.
_REACTIONS: tuple[When, ...] = ("when_hit", "damaged", "foe_casts")
_PER_PAGE = 20  # Four rows, above Back.


def _timely_actions(view: AudienceView, creature: Creature) -> list[Action]:
    chosen, turn = creature.stats.actions_for("chosen"), view.encounter.turn
    timely = (each for each in chosen if not each.costs or is_its_time(creature, each, turn))
    return [each for each in timely if not (each.cost_in(LEGENDARY) and creature.id in turn.acting)]


def _listed_actions(view: AudienceView, creature: Creature) -> list[Action]:
    """Those taken by themselves, and reactions that can answer what the bot did not see."""
    reactions = (each for when in _REACTIONS for each in creature.stats.actions_for(when))
    return [*_timely_actions(view, creature), *(a for a in reactions if not a.lessens_damage)]


def most_used(view: AudienceView, creature: Creature, most: int) -> list[Action]:
    """The likeliest actions, in the order of the creature's list, so that buttons stay put."""
    actions, uses = _timely_actions(view, creature), creature.habits.uses

    def rank(action: Action) -> tuple[int, ...]:
        level = action.spell.level + 1 if action.spell else 0
        return (
            not (action.cost_in(LEGENDARY) or action.cost_in(LAIR)),
            -uses.get(action.name, 0),
            not action.steps,
            not action.harms(view.book),
            level,
        )

    names = {each.name for each in sorted(actions, key=rank)[:most]}
    return [each for each in actions if each.name in names]


def _common_actions(view: AudienceView, users: Sequence[Creature]) -> list[Action]:
    """In a fight, those that everyone has. The escape is only for the grappled."""
    if view.encounter.between_fights:
        return []
    is_held = any(GRAPPLED in condition_names(each) for each in users)
    common = (x for x in common_actions(view.book).values() if not users[0].stats.action(x.name))
    return [each for each in common if is_held or each.name != ESCAPE]


def action_buttons(
    view: AudienceView, users: Sequence[Creature], pick: Pick, most: int, *, common: bool = False
) -> ButtonRow:
    """The attacks that are left, up to `most` actions, and a button for each list of the rest.

    With `common`, there is a list even if it has only the actions that everyone has.
    """
    if not (able := [each for each in users if can_act(each, view.book)]):
        return ()
    id_, actions = view.encounter_id, _listed_actions(view, able[0])
    row = []
    if left := sum(len(each.attacks_left) for each in able):
        row.append(button(f"{count(left, 'attack')} left", taps.Aim(id_, pick), "danger"))
    shown = most_used(view, able[0], most)
    row += (action_button(view, able, pick, each) for each in shown)
    names = {each.name for each in shown}
    left_out = {each.spell is not None for each in actions if each.name not in names}
    left_out |= {False} if common and not view.encounter.between_fights else set()
    for spells in sorted(left_out, reverse=True):
        label = "Spells…" if spells else "Other actions…"
        row.append(button(label, taps.ListActions(id_, pick.subject, spells)))
    if not any(each.harms(view.book) for each in able[0].stats.actions_for("chosen")):
        row.append(button("Add an attack", taps.AddAction(id_, pick.subject), "success"))
    return tuple(row)


def action_button(
    view: AudienceView, users: Sequence[Creature], pick: Pick, action: Action
) -> Button:
    tap = taps.Aim(view.encounter_id, replace(pick, action=key_of(action)))
    if any(is_ready(each, action) for each in users):
        return button(action.name, tap, "success")
    return button(f"{action.name} (spent)", tap)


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
    """The spells or the other actions. If they are many, it first offers their sections."""
    first, back = users[0], (back_button(view, tap.pick),)
    actions = [
        each for each in _listed_actions(view, first) if (each.spell is not None) == tap.spells
    ]
    actions += [] if tap.spells else _common_actions(view, users)
    sections = _sections(actions) if len(actions) > _PER_PAGE else [("", actions)]
    heading = view.names(list(users))
    if len(sections) > 1 and tap.section not in range(len(sections)):
        tabs = (button(label, replace(tap, section=at)) for at, (label, _) in enumerate(sections))
        return Message(card=heading, rows=pack([tuple(tabs), back]))
    if len(sections) > 1 and tap.section is not None:
        actions, back = sections[tap.section][1], (button("Back", replace(tap, section=None)),)
    lines = [heading, *(numbers_of(each, first, view) for each in actions)]
    buttons = tuple(action_button(view, users, tap.pick, each) for each in actions)
    return Message(
        card=first_lines("\n".join(lines), EMBED_LIMIT)[0], rows=(*pack([buttons], 4), back)
    )


def numbers_of(action: Action, creature: Creature, view: AudienceView) -> str:
    """Its line without its words, which would push the buttons off a phone's screen."""
    return action_line(action, view.book, creature).partition("\n")[0]


def _sections(actions: Sequence[Action]) -> list[tuple[str, list[Action]]]:
    """Spells by level. What has no level, or is too long for a page, is cut up by the alphabet."""
    by_level: dict[int | None, list[Action]] = {}
    for action in sorted(actions, key=lambda a: (a.spell.level if a.spell else 0, a.name.lower())):
        by_level.setdefault(action.spell.level if action.spell else None, []).append(action)
    sections = []
    for level, alike in by_level.items():
        title = "" if level is None else f"Level {level}" if level else "Cantrips"
        for page in (alike[at : at + _PER_PAGE] for at in range(0, len(alike), _PER_PAGE)):
            span = f"{page[0].name} – {page[-1].name}" if len(alike) > _PER_PAGE else ""
            sections.append((": ".join(filter(None, [title, span])), page))
    return sections
