"""What may be done between two turns: zones, legendary actions and lairs. None holds play up."""

from collections.abc import Collection
from dataclasses import replace

from bot.messages.parts import taps
from bot.messages.parts.audience_view import AudienceView
from bot.messages.parts.buttons import button
from bot.messages.parts.line import Line
from bot.messages.parts.message import ButtonRow
from bot.messages.parts.pick import Pick, key_of
from bot.messages.parts.text import escape, listing
from rules.audience import PUBLIC
from rules.mechanics.conditions import can_act
from rules.mechanics.offers import (
    LAIR_INITIATIVE,
    Offered,
    as_last_turn_ended,
    cued,
    is_its_time,
    zone_offers,
)
from rules.mechanics.resources import is_ready, left, resource
from rules.model.creature import Creature
from rules.model.resource import LAIR, LEGENDARY

_OFFERS_SHOWN = 4
_EDGES = {"foe_turn_start": "as the turn starts", "foe_turn_end": "as the last turn ended"}


def offers(view: AudienceView, ended: Collection[int] = ()) -> list[Line]:
    """For the top of a turn or, in the heroes' slot, for the end of these heroes' turns.

    Of a monster, the table hears only that the GM has a choice.
    """
    lists = (each.stats.action_list for each in view.encounter.creatures)
    if not any(each and each.prompted for each in lists):
        return []
    zones = [each for each in zone_offers(view.encounter, view.book) if view.sees(each.user)]
    if ended:  # The others have been offered already.
        zones = [
            x for x in zones if x.at == "foe_turn_end" and any(c.id in ended for c in x.targets)
        ]
    known = [each for each in zones if each.user.owner]
    lines = [line for each in known[:_OFFERS_SHOWN] for line in zone_lines(each, view)]
    auras = [each.user for each in zones if not each.user.owner and _seen_targets(each, view)]
    cues = {
        "Lair…": ([] if ended else cued(view.encounter, LAIR, view.book), "may take a lair action"),
        "Legendary…": (cued(view.encounter, LEGENDARY, view.book), "may take a legendary action"),
        "Aura…": (auras, "may affect a foe nearby"),
    }
    # The hidden have a line of their own, so that the others' reads the same without them.
    return [*lines, *_cue(view, cues, hidden=False), *_cue(view, cues, hidden=True)]


def _cue(
    view: AudienceView, cues: dict[str, tuple[list[Creature], str]], *, hidden: bool
) -> list[Line]:
    said = {
        label: view.sentence(theirs, clause)
        for label, (creatures, clause) in cues.items()
        if (theirs := [c for c in creatures if c.hidden == hidden and not c.owner and view.sees(c)])
    }
    if not said:
        return []
    tap = taps.GmPanel(view.encounter_id, between_turns=True)
    opens = button(next(iter(said)), tap, "danger")
    return [Line("🐉", f"GM: {listing(list(said.values()))}.", buttons=((opens,),))]


def _seen_targets(offer: Offered, view: AudienceView) -> list[Creature]:
    return [each for each in offer.targets if view.sees(each)]


def zone_lines(offer: Offered, view: AudienceView) -> list[Line]:
    """One for the foes in sight, and one for each that is hidden."""
    seen = _seen_targets(offer, view)
    groups = [[each for each in seen if not each.hidden], *([each] for each in seen if each.hidden)]
    whose = f"{view.name(offer.user)}'s {escape(offer.action.name)}"
    return [
        Line(
            "✨",
            f"{whose} affects {view.names(group)}, if in reach {_EDGES[offer.at]}.",
            ping=view.decides_for(offer.user),
            buttons=(_zone_buttons(offer, group, view),),
        )
        for group in filter(None, groups)
    ]


def _zone_buttons(offer: Offered, group: list[Creature], view: AudienceView) -> ButtonRow:
    id_, name = view.encounter_id, offer.action.name
    pick = Pick(offer.user.id, action=key_of(offer.action))
    tap = taps.TakeOffer(
        id_,
        view.encounter.turn.id,
        offer.user.id,
        key_of(offer.action),
        group[0].id,
        len(group) > 1,
    )
    if len(group) == 1:
        return (button(f"{name}: {group[0].name}", tap, "success"),)
    return (
        button(f"{name}: all {len(group)}", tap, "success"),
        button(f"{name}: some…", taps.Aim(id_, pick)),
    )


def gms_offers(view: AudienceView) -> tuple[list[str], ButtonRow]:
    """What the GM's creatures have left for this moment, and a button for each choice."""
    lines: list[str] = []
    buttons: ButtonRow = ()
    for creature in (as_last_turn_ended(c, view.encounter.turn) for c in view.encounter.in_order()):
        listed = creature.stats.action_list
        if creature.owner or not listed or not can_act(creature, view.book):
            continue
        timely = [
            each
            for each in listed.prompted
            if each.cost_in(LEGENDARY) or each.cost_in(LAIR)
            if is_its_time(creature, each, view.encounter.turn)
        ]
        if any(each.cost_in(LEGENDARY) for each in timely):
            lines.append(f"{view.name(creature)}: {legendary_left(creature)}")
        if any(each.cost_in(LAIR) and is_ready(creature, each) for each in timely):
            lines.append(f"{view.name(creature)}: a lair action, at initiative {LAIR_INITIATIVE}")
        buttons += tuple(
            button(
                f"{creature.name}: {each.name}",
                taps.Aim(view.encounter_id, Pick(creature.id, action=key_of(each))),
                "danger",
            )
            for each in timely
            if is_ready(creature, each)
        )
    for offer in zone_offers(view.encounter, view.book):
        for line in zone_lines(_unannounced(offer), view):
            lines.append(line.text)
            buttons += line.buttons[0]
    return lines, buttons


def _unannounced(offer: Offered) -> Offered:
    """With only the targets for which the channel has no button."""
    if not PUBLIC.knows_actions(offer.user):
        return offer
    return replace(offer, targets=tuple(each for each in offer.targets if each.hidden))


def zones_on_the_hidden(view: AudienceView) -> list[Line]:
    """The heroes' zones that may now affect a hidden creature, which only the GM can be told."""
    if not (view.audience.gm and any(each.hidden for each in view.encounter.creatures)):
        return []
    known = (x for x in zone_offers(view.encounter, view.book) if PUBLIC.knows_actions(x.user))
    return [line for offer in known for line in zone_lines(_unannounced(offer), view)]


def legendary_left(creature: Creature) -> str:
    """Nothing, if it has no legendary actions."""
    listed, pool = creature.stats.action_list, resource(creature, LEGENDARY)
    if not (pool and listed and any(each.cost_in(LEGENDARY) for each in listed.prompted)):
        return ""
    return f"{left(creature, LEGENDARY)} of {pool.limit.size} legendary actions left"
