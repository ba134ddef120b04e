"""Running clocks: the one thing that happens first to each creature, and when."""

from collections import defaultdict
from collections.abc import Iterator

from bot.messages import describe, moments
from bot.messages.audience_view import AudienceView
from bot.messages.body_buttons import rescue_buttons
from bot.messages.line import Line, merged
from bot.messages.message import Urgency
from bot.messages.text import listing, small
from rules.actions.carry_and_execute import can_be_carried
from rules.mechanics.active_conditions import require_free_to_harm
from rules.mechanics.forecast import Forecast, first_forecast, forecasts, runs_out
from rules.model.creature import Creature
from rules.refusal import Refusal

ICONS = describe.HAZARD_ICON | {"execution": "🗡️", "recovery": "⏳"}
# For one creature, and for several.
VERBS = {
    "burning": ("burns to death", "burn to death"),
    "submerged": ("drowns", "drown"),
    "execution": ("dies", "die"),
    "recovery": ("gets up", "get up"),
}
DANGERS = {"burning": "burning", "submerged": "drowning", "execution": "being executed"}
_HELPERS_NAMED = 6
_MOST_DURATIONS = 8


def countdown(view: AudienceView) -> list[Line]:
    """Every running clock, the most urgent first."""
    visible = [creature for creature in view.encounter.in_order() if view.sees(creature)]
    downed = [(c, first_forecast(c, view.encounter)) for c in visible if c.down]
    coming = sorted((f for _, f in downed if f), key=lambda f: (not f.deadly, f.at.order))
    lines = [
        _line(each.creature, each, view) for each in coming if each.deadly or each.creature.owner
    ]
    lines += _monsters_getting_up(
        [f for f in coming if not f.deadly and not f.creature.owner], view
    )
    lines += (_line(creature, None, view) for creature, first in downed if first is None)
    durations = sorted(
        (each for creature in visible for each in _durations(creature, view)),
        key=lambda each: (each[0], each[1].text),
    )
    timed = merged(line for _, line in durations)
    if len(timed) > _MOST_DURATIONS:
        timed[_MOST_DURATIONS:] = [Line("-#", "The board has the other conditions.")]
    return [*merged(lines), *timed]


def _line(creature: Creature, first: Forecast | None, view: AudienceView) -> Line:
    return Line(
        ICONS[first.kind] if first else "🤝",
        outlook(creature, view),
        subjects=(view.name(creature),),
        plural=outlook(creature, view, plural=True),
        # Beside End turn, a button that kills is too easily tapped.
        buttons=(rescue_buttons(creature, view),) if first and first.deadly else (),
        urgency=Urgency.COUNTDOWN,
    )


def _monsters_getting_up(coming: list[Forecast], view: AudienceView) -> list[Line]:
    by_time = defaultdict(list)
    for each in coming:
        by_time[moments.in_rounds(each.at, view)].append(each.creature)
    clauses = [
        f"{view.names(creatures)} {VERBS['recovery'][len(creatures) > 1]} {when}"
        for when, creatures in by_time.items()
    ]
    return [Line("⏳", "; ".join(clauses) + ".", urgency=Urgency.COUNTDOWN)] if clauses else []


def outlook(creature: Creature, view: AudienceView, *, plural: bool = False, told: str = "") -> str:
    """What happens first to a downed creature, as the rest of a sentence about it.

    `told` is the danger that the sentence has named already.
    """
    if not (coming := forecasts(creature, view.encounter)):
        carried = f"{'are' if plural else 'is'} carried by {view.name_of(creature.carrier)}"
        return f"{carried}{', still burning' if creature.deadly_hazard else ''}."
    first, *later = coming
    if not first.deadly:
        say = moments.exactly if creature.owner else moments.in_rounds
        hazard = creature.deadly_hazard
        note = f"Still {hazard}, but will be up in time." if hazard and hazard != told else ""
        return f"{VERBS['recovery'][plural]} {say(first.at, view)}.{small(note)}"
    verb = VERBS["execution" if first.kind == told else first.kind][plural]
    when = _with_executioner(first, view) if first.kind != told else moments.exactly(first.at, view)
    others = {DANGERS[each.kind]: None for each in later if each.deadly and each.kind != first.kind}
    notes = [f"Also {listing(list(others))}." if others else "", _who_can_help(first, view)]
    return f"{verb} {when}.{small(' '.join(filter(None, notes)))}"


def _with_executioner(death: Forecast, view: AudienceView) -> str:
    """When it dies, and who executes it if anyone does. Nobody is named twice."""
    when = moments.exactly(death.at, view)
    if death.by is None:
        return when
    rounds, _, point = when.partition(", ")
    if view.sees(death.by) and point.startswith(f"as {moments.whose([death.by], view)} turn"):
        return f"{rounds}, executed {point}"
    return f"{when}, executed by {view.name(death.by)}"


def _who_can_help(death: Forecast, view: AudienceView) -> str:
    if not death.creature.owner:
        return ""
    victim, at = death.creature, death.at
    helpers, hopefuls = (
        [each for each in found if each.id not in victim.executioners]
        for found in (view.outlook.players_before(at), view.outlook.hopefuls_before(at))
    )
    if not (helpers or hopefuls):
        return "No player can act before then."
    names = listing([view.plain_name(each) for each in helpers or hopefuls], most=_HELPERS_NAMED)
    if not helpers:
        return f"{names} may recover in time to help."
    return f"{names} can still help{_how_to_stop(victim, helpers, view) if death.by else ''}."


def _how_to_stop(victim: Creature, helpers: list[Creature], view: AudienceView) -> str:
    """The ways to stop an execution that are open to these helpers."""
    ways = "heal or carry the victim" if can_be_carried(victim) else "heal the victim"
    executioners = list(filter(None, map(view.encounter.find, victim.executioners)))
    if all(
        not foe.hidden and any(_may_harm(each, foe, view) for each in helpers)
        for foe in executioners
    ):
        ways = f"damage {view.names(executioners)}, or {ways}"
    return f": {ways}"


def _may_harm(attacker: Creature, target: Creature, view: AudienceView) -> bool:
    try:
        require_free_to_harm(attacker, target, view.book)
    except Refusal:
        return False
    return True


def _durations(creature: Creature, view: AudienceView) -> Iterator[tuple[int, Line]]:
    """Its conditions, defenses and temporary HP that run out, each with its last round."""
    if creature.down:  # What happens to it first has been said.
        return
    by_saves = describe.ended_by_saves(creature)
    timed = [
        (describe.state(name, view), moment, name in by_saves)
        for name, moment in describe.condition_ends(creature, view).items()
    ]
    secret = [(f"{each.level} to {each.type}", each.clock) for each in creature.stats.defenses]
    secret.append(("shielded by temporary HP", creature.temp.clock if creature.temp else None))
    if any(clock for _, clock in secret) and view.knows(creature):
        timed += ((what, runs_out(clock, view.encounter), False) for what, clock in secret if clock)
    for what, moment, or_save in timed:
        text = f"{what} {describe.until_round(moment, view, or_save=or_save)}."
        line = Line(
            "-#", f"is {text}", (view.name(creature),), f"are {text}", urgency=Urgency.COUNTDOWN
        )
        yield moment.round, line
