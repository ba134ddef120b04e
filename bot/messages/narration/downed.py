"""Falling, rising, being carried, being executed, death saves and death."""

from dataclasses import replace

from bot.messages.narration.narrator import Narrator, narrate_event
from bot.messages.parts import taps
from bot.messages.parts.buttons import button
from bot.messages.parts.line import Line
from bot.messages.parts.message import ButtonRow, Urgency
from bot.messages.parts.text import listing, small
from bot.messages.phrases import describe
from bot.messages.phrases.arithmetic import show_d20, show_reasons
from bot.messages.screens.countdown import DANGERS, DYING_ICON, ICONS, outlook, tally
from bot.messages.screens.creature_buttons import body_buttons, rescue_buttons, set_down_button
from rules import events as e
from rules.mechanics.conditions import condition_names
from rules.mechanics.forecast import first_forecast
from rules.model.creature import Creature
from rules.model.rulebook import PRONE

_FEW = 2
_WHY: dict[e.ReleaseReason, str] = {
    "hit": "{} was hit",
    "damaged": "{} took damage",
    "cannot_act": "{} can no longer act",
    "left": "{} left the fight",
    "chose": "{} gave it up",
    "carrying": "{} picked up a body",
}
_DEATH_SAVES = ("succeeds at a death save", "fails a death save", "fails a death save twice over")


def _with_outlook(text: str, body: Creature, narrator: Narrator, told: str = "") -> list[str]:
    """The clauses of a sentence that ends with what is coming, unless a countdown will say it."""
    if not body.down or narrator.countdown_follows:
        return [f"{text}."]
    return [f"{text}, and", outlook(body, narrator, told=told)]


def _on_the_ground(
    icon: str,
    creature: Creature,
    what: str,
    narrator: Narrator,
    more: ButtonRow = (),
    told: str = "",
) -> Line:
    """Announce a body, with what is now coming to it and what can be done about it."""
    body = narrator.now(creature)
    buttons = body_buttons(body, narrator)
    if narrator.falls > _FEW and body.down:  # A fireball must not leave a wall of buttons.
        shared = button(
            "Carry or execute…", taps.ListBodies(narrator.encounter_id), priority="always"
        )
        buttons = rescue_buttons(body, narrator) if body.owner else (shared,)
    clauses = _with_outlook(f"is {what}", body, narrator, told)
    line = narrator.announce(icon, creature, *clauses, urgency=Urgency.DEATH)
    return replace(line, buttons=(buttons, more))


@narrate_event.register
def _fell(event: e.Fell, narrator: Narrator) -> list[Line]:
    return [_on_the_ground("🩸", event.creature, "incapacitated", narrator)]


@narrate_event.register
def _hazard_clock_started(event: e.HazardClockStarted, narrator: Narrator) -> list[Line]:
    deadly_hazard = event.creature.deadly_hazard
    assert deadly_hazard is not None
    icon = describe.HAZARD_ICON[deadly_hazard]
    return [
        _on_the_ground(icon, event.creature, DANGERS[deadly_hazard], narrator, told=deadly_hazard)
    ]


@narrate_event.register
def _recovery_restarted(event: e.RecoveryRestarted, narrator: Narrator) -> list[Line]:
    body = narrator.now(event.creature)
    return [narrator.about("⏳", body, *_with_outlook("was hit while down", body, narrator))]


@narrate_event.register
def _dropped(event: e.Dropped, narrator: Narrator) -> list[Line]:
    body, carrier = event.creature, narrator.name(event.by)
    what = f"set down by {carrier}"
    if event.why != "chose":
        what = f"dropped ({_WHY[event.why].format(carrier)})"
    tap = taps.Sink(narrator.encounter_id, body.id, fall=narrator.now(body).fall)
    sink = button(f"{body.name} falls back in the water", tap)
    return [_on_the_ground("⬇️", body, what, narrator, (sink,) if event.from_water else ())]


@narrate_event.register
def _picked_up(event: e.PickedUp, narrator: Narrator) -> list[Line]:
    body = event.creature
    lifted = "lifts {} out of the water" if event.from_water else "picks {} up"
    text = f"{narrator.name(event.by, opening=True)} {lifted.format(narrator.name(body))}."
    name, carrier = narrator.plain_name(body), narrator.name(event.by).replace("**", "")
    safety = "is still burning, but cannot die of it" if body.deadly_hazard else "is safe"
    if body.dying:
        safety = "still rolls death saves, but is otherwise safe"
    note = f"{name} {safety} while carried. A hit on {carrier}, who is at half speed, ends that."
    buttons = rescue_buttons(body, narrator), set_down_button(body, narrator)
    return [Line("🤝", text + small(note), buttons=buttons)]


@narrate_event.register
def _execution_started(event: e.ExecutionStarted, narrator: Narrator) -> list[Line]:
    victim, by = narrator.now(event.creature), narrator.name(event.by)
    if not victim.down or narrator.countdown_follows:
        return [narrator.announce("🗡️", event.creature, f"is being executed by {by}.", merge=False)]
    forecast = outlook(victim, narrator, told="execution")
    text = f"is being executed by {by}, and {forecast}"
    return [
        narrator.announce("🗡️", victim, text, buttons=rescue_buttons(victim, narrator), merge=False)
    ]


def still_in_danger(creature: Creature, narrator: Narrator) -> list[Line]:
    """After a rescue: what will kill the creature even so, with the buttons that stop it."""
    body = narrator.now(creature)
    if (danger := _first_danger(body, narrator)) is None:
        return []
    text = f"is still {DANGERS[danger]}, and {outlook(body, narrator, told=danger)}"
    return [
        narrator.announce(
            ICONS[danger], body, text, buttons=rescue_buttons(body, narrator), merge=False
        )
    ]


def _first_danger(body: Creature, narrator: Narrator) -> str | None:
    first = first_forecast(body, narrator.encounter)
    return first.kind if first and first.deadly and not narrator.countdown_follows else None


@narrate_event.register
def _execution_interrupted(event: e.ExecutionInterrupted, narrator: Narrator) -> list[Line]:
    body, by = narrator.now(event.creature), narrator.name(event.by)
    text, danger = f"is no longer being executed by {by}", _first_danger(body, narrator)
    if danger:
        text += f", but is still {DANGERS[danger]}, and {outlook(body, narrator, told=danger)}"
    elif event.why in _WHY:
        text += "." + small(_WHY[event.why].format(narrator.name(event.by, opening=True)) + ".")
    else:
        text += "."
    rescues = rescue_buttons(body, narrator) if danger else ()
    return [narrator.announce("✋", body, text, buttons=rescues, merge=False)]


@narrate_event.register
def _execution_continues(event: e.ExecutionContinues, narrator: Narrator) -> list[Line]:
    if event.by.id not in narrator.now(event.creature).executioners:
        return []
    text = f"is still being executed: that hit did {narrator.name(event.by)} no damage."
    return [
        narrator.about(
            "🗡️", event.creature, text, buttons=rescue_buttons(event.creature, narrator), merge=False
        )
    ]


@narrate_event.register
def _woke(event: e.Woke, narrator: Narrator) -> list[Line]:
    creature = event.creature
    still = [PRONE] if PRONE in condition_names(creature) else []
    still += [creature.deadly_hazard] if creature.deadly_hazard else []
    rest = f", still {listing(still)}." if still else "."
    rescues = rescue_buttons(creature, narrator)
    return [narrator.announce("💪", creature, f"wakes up{rest}", buttons=rescues)]


@narrate_event.register
def _died(event: e.Died, narrator: Narrator) -> list[Line]:
    cause = describe.cause_of_death(event.cause, narrator.name(event.by) if event.by else None)
    text = f"is dead, {cause}{f' in round {event.round}' if event.round else ''}."
    return [narrator.announce("💀", event.creature, text, urgency=Urgency.DEATH)]


@narrate_event.register
def _death_save_rolled(event: e.DeathSaveRolled, narrator: Narrator) -> list[Line]:
    creature, d20 = event.creature, event.d20
    text = f"{_DEATH_SAVES[event.failed]} · {tally(event.successes, event.failures)}"
    if d20.natural == 20:
        text = "rolls a 20 on a death save."
    if narrator.knows(creature):
        text += small(show_d20(d20, narrator), show_reasons(d20, narrator))
    # As a result, and not as news, it is told before the end of the turn that it causes.
    return [replace(narrator.announce(DYING_ICON, creature, text, merge=False), urgency=None)]


@narrate_event.register
def _hurt_while_dying(event: e.HurtWhileDying, narrator: Narrator) -> list[Line]:
    body = narrator.now(event.creature)
    cost = "two failed death saves" if event.failed > 1 else "a failed death save"
    text = f"is hurt at 0 HP, which counts as {cost}"
    if not body.dying or narrator.countdown_follows:
        return [narrator.announce(DYING_ICON, body, f"{text}.", merge=False)]
    text += f", and {outlook(body, narrator)}"
    rescues = rescue_buttons(body, narrator)
    return [
        narrator.announce(
            DYING_ICON, body, text, buttons=rescues, merge=False, urgency=Urgency.DEATH
        )
    ]


@narrate_event.register
def _first_aid(event: e.FirstAidGiven, narrator: Narrator) -> list[Line]:
    patient, by = event.creature, narrator.name(event.by, opening=True)
    text = f"{by} gives {narrator.name(patient)} first aid. Does it work?"
    text += small("D&D asks for a DC 10 Medicine check, or a healer's kit.")
    helper = event.by.id if narrator.sees(event.by) else None
    tap = taps.Stabilize(narrator.encounter_id, patient.id, helper, fall=patient.fall)
    confirm = button(f"GM: {patient.name} is stable", tap, "success")
    deny = button("GM: it fails", taps.FailFirstAid(tap.encounter, tap.body, fall=tap.fall))
    return [Line("🩹", text, ping=narrator.gm, buttons=((confirm, deny),), urgency=Urgency.NEWS)]


@narrate_event.register
def _stabilized(event: e.Stabilized, narrator: Narrator) -> list[Line]:
    thanks = f", thanks to {narrator.name(event.by)}" if event.by else ""
    text = f"is stable{thanks}.{small('It stays at 0 HP until it is healed.')}"
    return [
        narrator.announce("🩹", event.creature, text, merge=False),
        *still_in_danger(event.creature, narrator),
    ]
