"""The prompt for a turn."""

from dataclasses import replace

from bot.messages.parts import taps
from bot.messages.parts.audience_view import AudienceView
from bot.messages.parts.buttons import button
from bot.messages.parts.line import Line
from bot.messages.parts.message import Button, ButtonRow
from bot.messages.parts.pick import Pick
from bot.messages.parts.text import escape, listing, small
from bot.messages.phrases import describe
from bot.messages.phrases.action_lines import supplies_left
from bot.messages.screens.action_buttons import action_controls
from bot.messages.screens.countdown import tally
from bot.messages.screens.creature_buttons import (
    act_for_button,
    control_buttons,
    death_save_buttons,
    escape_buttons,
    posture_buttons,
)
from rules.mechanics.conditions import active_conditions, condition_names
from rules.mechanics.turns import yet_to_act
from rules.model.creature import Creature
from rules.model.encounter import Encounter

_BOUND_SHOWN = 6


def turn_prompt(view: AudienceView) -> Line:
    """Says whose turn it is, and pings the member who must act. No hidden creature shows in it."""
    acting = view.encounter.acting_in_sight()
    ends = taps.EndTurn(view.encounter_id, view.encounter.turn.id)
    end = button("End turn", ends, "primary", "always")
    gms = button("GM's panel", taps.GmPanel(view.encounter_id), priority="always")
    if not acting:
        return Line("▶️", "Nobody can act.", ping=view.gm, buttons=((gms, end),))
    together = _is_for_several_heroes(view.encounter)
    bound = [
        f"{escape(creature.name)}: {binds}" if len(acting) > 1 else binds
        for creature in acting
        if (binds := " · ".join(filter(None, [_health(creature, view), _binds(creature, view)])))
    ]
    whose = f"{view.name(acting[0])}'s turn" if len(acting) == 1 else f"{view.names(acting)} act"
    whose += ", in any order" * (together and len(acting) > 1)
    text = f"{whose}." + "".join(map(small, bound[:_BOUND_SHOWN]))
    saves = death_save_buttons(view, acting)
    if together:
        return _for_several_heroes(view, text, (end, gms), saves)
    if saves and not any(creature.up for creature in acting):
        row = (*saves, gms) if len(acting) == 1 else (*saves, end, gms)
        return Line("▶️", text, ping=view.decides_for(acting[0]), buttons=(row,))
    # An ambusher that was revealed acts along with the slot, but has no share in its buttons.
    acting = [c for c in acting if (c.place, c.owner) == (acting[0].place, acting[0].owner)]
    pick = Pick.of(acting)
    own, prompt = _my_panel(view, pick), Line("▶️", text, ping=view.decides_for(acting[0]))
    if acting[0].owner is None:
        return replace(prompt, buttons=(saves, (replace(gms, style="success"), end, own)))
    actions, more = action_controls(view, acting, pick)
    controls = (*control_buttons(view, acting, pick), own, gms)
    text += small(*supplies_left(acting[0])) if len(acting) == 1 else ""
    rows = (saves, posture_buttons(view, acting)[:2], actions, controls)
    return replace(prompt, text=text, buttons=rows, more=more)


def _my_panel(view: AudienceView, pick: Pick) -> Button:
    return button("My panel", taps.TurnPanel(view.encounter_id, pick), priority="always")


def _is_for_several_heroes(encounter: Encounter) -> bool:
    sharing = len(encounter.acting_in_sight()) + len(encounter.turn.done)
    return sharing > 1 and encounter.heroes_act_together


def _for_several_heroes(view: AudienceView, text: str, row: ButtonRow, saves: ButtonRow) -> Line:
    """Each player's actions are in their own panel, and End turn ends the turn of whoever taps."""
    acting = view.encounter.acting_in_sight()
    own = replace(_my_panel(view, Pick(acting[0].id)), style="success")
    awaited = map(view.decides_for, yet_to_act(view.encounter, view.book) or acting)
    first, *others = dict.fromkeys(awaited)
    rows = (saves, escape_buttons(view, acting), (own, *row))
    return Line("▶️", text, ping=first, more_pings=tuple(filter(None, others)), buttons=rows)


def _health(creature: Creature, view: AudienceView) -> str:
    return view.health(creature) if creature.owner and creature.up else ""


def needs_new_prompt(before: Encounter, after: Encounter) -> bool:
    """Whether a turn goes on without its death save, whose prompt had no way to act or end it."""

    def due(state: Encounter) -> set[int]:
        return {each.id for each in state.acting_in_sight() if each.death_save_due}

    goes_on = before.turn.id == after.turn.id and not _is_for_several_heroes(before)
    were = due(before) if goes_on else None
    return bool(were and were - due(after))


def hidden_turn_notice(view: AudienceView, hidden: list[Creature]) -> Line:
    """Tells whoever plays some hidden creatures that these act now."""
    seen = view.encounter.acting_in_sight()
    along = f"along with {view.names(seen)}" if seen else "now"
    text = view.sentence(hidden, f"acts {along}, unseen.")
    return Line("👁️", text, buttons=(act_for_button(view, hidden),))


def _binds(creature: Creature, view: AudienceView) -> str:
    if creature.death_save_due and (saves := creature.death_saves):
        return f"dying: {tally(saves.successes, saves.failures)}"
    if not creature.up:
        return "dead" if creature.dead else "down: cannot act"
    own = condition_names(creature)
    phrases = [escape(name) for name in own if name not in view.book.conditions][:_BOUND_SHOWN]
    for active in active_conditions(creature, view.book):
        if active.name in own:
            sources = listing([view.name_of(each) for each in active.sources if each])
            binds = active.does.binds.format(source=sources or "its source")
            phrases.append(escape(active.name) + (f": {binds}" if binds else ""))
    phrases += (f"{each}: speed halved, cannot dodge" for each in describe.holds(creature, view))
    if creature.hazard:
        phrases.append(creature.hazard.name)
    return " · ".join(phrases)
