"""Falling, rising, being carried, being executed, and dying."""

from bot.messages import describe
from bot.messages.buttons import button
from bot.messages.countdown import body_buttons, outlook, rescue_buttons
from bot.messages.line import Line
from bot.messages.message import Row, Urgency
from bot.messages.narration.telling import Teller, tell
from bot.messages.text import small
from rules import events as e
from rules.model.creature import Creature, HazardName

_FEW = 2
_DYING: dict[HazardName, str] = {"burning": "burning", "submerged": "drowning"}
_WHY: dict[e.Letting, str] = {
    "hit": "{} was hit",
    "damaged": "{} took damage",
    "cannot_act": "{} can no longer act",
    "left": "{} left the fight",
    "chose": "{} gave it up",
    "carrying": "{} picked up a body",
    "woke": "the victim woke",
    "picked_up": "the victim was picked up",
}


def _on_the_ground(
    icon: str, creature: Creature, what: str, teller: Teller, more: Row = (), told: str = ""
) -> Line:
    """Announce a body, with what is now coming to it and what can be done about it."""
    body = teller.now(creature)
    one, many = f"is {what}.", f"are {what}."
    if body.down and not teller.countdown_follows:
        one = f"is {what}, and {outlook(body, teller, told=told)}"
        many = f"are {what}, and {outlook(body, teller, plural=True, told=told)}"
    buttons = [body_buttons(body, teller)]
    if teller.falls > _FEW and body.down:  # A fireball must not leave a wall of buttons.
        shared = button("Carry or execute…", "bodies", teller.encounter_id)
        buttons = [(shared,), rescue_buttons(body, teller) if body.owner else ()]
    return teller.announce(icon, creature, one, many, *buttons, more, urgency=Urgency.DEATH)


@tell.register
def _fell(event: e.Fell, teller: Teller) -> list[Line]:
    return [_on_the_ground("🩸", event.creature, "incapacitated", teller)]


@tell.register
def _hazard_clock_started(event: e.HazardClockStarted, teller: Teller) -> list[Line]:
    peril = event.creature.peril
    assert peril is not None
    icon = describe.HAZARD_ICON[peril]
    return [_on_the_ground(icon, event.creature, _DYING[peril], teller, told=peril)]


@tell.register
def _dropped(event: e.Dropped, teller: Teller) -> list[Line]:
    body, carrier = event.creature, teller.name(event.by)
    what = f"set down by {carrier}"
    if event.why != "chose":
        what = f"dropped ({_WHY[event.why].format(carrier)})"
    sink = button(f"{body.name} falls back in the water", "sink", teller.encounter_id, body.id)
    return [_on_the_ground("⬇️", body, what, teller, (sink,) if event.from_water else ())]


@tell.register
def _picked_up(event: e.PickedUp, teller: Teller) -> list[Line]:
    body = event.creature
    lifted = "lifts {} out of the water" if event.from_water else "picks {} up"
    text = f"{teller.name(event.by, opening=True)} {lifted.format(teller.name(body))}."
    burning = " It is still burning." if body.peril == "burning" else ""
    note = f"Its clocks stop.{burning} The carrier has half speed, and a hit drops the body."
    return [Line("🤝", text + small(note))]


@tell.register
def _execution_started(event: e.ExecutionStarted, teller: Teller) -> list[Line]:
    victim, by = teller.now(event.creature), teller.name(event.by)
    if not victim.down or teller.countdown_follows:
        return [teller.announce("🗡️", event.creature, f"is being executed by {by}.")]
    fate = outlook(victim, teller, told="execution")
    text = f"is being executed by {by}, and {fate}"
    return [teller.announce("🗡️", victim, text, None, rescue_buttons(victim, teller))]


@tell.register
def _execution_interrupted(event: e.ExecutionInterrupted, teller: Teller) -> list[Line]:
    by = teller.name(event.by)
    whose = "the" if "{}" in _WHY[event.why] else f"{by}'s"
    text = f"is spared: {_WHY[event.why].format(by)}, so {whose} execution is interrupted."
    return [teller.announce("✋", event.creature, text)]


@tell.register
def _stood_up(event: e.StoodUp, teller: Teller) -> list[Line]:
    # That it has 1 HP is a rule, and so no secret.
    return [teller.announce("💪", event.creature, "stands up with 1 HP.", "stand up with 1 HP.")]


@tell.register
def _woke(event: e.Woke, teller: Teller) -> list[Line]:
    prone = ", still prone" if any(c.name == "prone" for c in event.creature.conditions) else ""
    return [teller.announce("💪", event.creature, f"wakes up{prone}.", f"wake up{prone}.")]


@tell.register
def _died(event: e.Died, teller: Teller) -> list[Line]:
    cause = describe.cause_of_death(event.cause, teller.name(event.by) if event.by else None)
    rest = f"dead, {cause}{f' in round {event.round}' if event.round else ''}."
    line = teller.announce("💀", event.creature, f"is {rest}", f"are {rest}", urgency=Urgency.DEATH)
    return [line]


@tell.register
def _revived(event: e.Revived, teller: Teller) -> list[Line]:
    rest = f"alive again · {teller.health(event.creature)}"
    return [teller.announce("✨", event.creature, f"is {rest}", f"are {rest}")]
