"""Running clocks: the one thing that happens first to each creature, and when."""

from collections import defaultdict
from collections.abc import Iterator

from bot.messages.parts.audience_view import AudienceView
from bot.messages.parts.line import Line, merged
from bot.messages.parts.message import Urgency
from bot.messages.parts.text import count, in_plural, listing, small
from bot.messages.phrases import describe
from bot.messages.screens.creature_buttons import rescue_buttons
from rules.commands.bodies import can_be_carried
from rules.mechanics.conditions import require_free_to_harm
from rules.mechanics.forecast import (
    FightTime,
    Forecast,
    after_deadly_save,
    first_forecast,
    forecasts,
    next_death_save,
    next_turn,
    runs_out,
)
from rules.model.clock import TOP, Clock
from rules.model.creature import Creature
from rules.refusal import Refusal

ICONS = describe.HAZARD_ICON | {"execution": "🗡️", "recovery": "⏳"}
VERBS = {
    "burning": "burns to death",
    "submerged": "drowns",
    "execution": "dies",
    "recovery": "gets up",
}
DANGERS = {"burning": "burning", "submerged": "drowning", "execution": "being executed"}
DYING_ICON = "🎲"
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
    waiting = [creature for creature, first in downed if first is None]
    lines += (_line(creature, None, view) for creature in waiting if creature.dying)
    lines += _monsters_getting_up(
        [f for f in coming if not f.deadly and not f.creature.owner], view
    )
    lines += (_line(creature, None, view) for creature in waiting if not creature.dying)
    durations = sorted(
        (each for creature in visible for each in _durations(creature, view)),
        key=lambda each: (each[0], each[1].text),
    )
    timed = merged(line for _, line in durations)
    if len(timed) > _MOST_DURATIONS:
        timed[_MOST_DURATIONS:] = [Line("-#", "The board has the other conditions.")]
    return [*merged(lines), *timed]


def _line(creature: Creature, first: Forecast | None, view: AudienceView) -> Line:
    icon = DYING_ICON if creature.dying else "🩹" if creature.death_saves else "🤝"
    icon = ICONS["recovery"] if creature.regrowing else icon
    # A prompt for a death save follows at once, and has that button alone.
    rolls_alone = creature.death_save_due and not view.encounter.heroes_act_together
    in_danger = (creature.dying and not rolls_alone) or (first and first.deadly)
    text = outlook(creature, view)
    return Line(
        ICONS[first.kind] if first else icon,
        text,
        subjects=(view.name(creature),),
        plural=in_plural(text),
        # Beside End turn, a button that kills is too easily tapped.
        buttons=(rescue_buttons(creature, view),) if in_danger else (),
        urgency=Urgency.COUNTDOWN,
    )


def _monsters_getting_up(coming: list[Forecast], view: AudienceView) -> list[Line]:
    by_time = defaultdict(list)
    for each in coming:
        by_time[_in_rounds(each.at, view)].append(each.creature)
    clauses = [
        view.sentence(creatures, f"{VERBS['recovery']} {when}")
        for when, creatures in by_time.items()
    ]
    return [Line("⏳", "; ".join(clauses) + ".", urgency=Urgency.COUNTDOWN)] if clauses else []


def outlook(creature: Creature, view: AudienceView, *, told: str = "") -> str:
    """What happens first to a downed creature, as the rest of a sentence about it.

    `told` is the danger that the sentence has named already.
    """
    coming = forecasts(creature, view.encounter)
    if not coming and creature.dying:
        return _next_save(creature, view)
    if not coming and creature.death_saves:
        return "is stable at 0 HP."
    if not coming and creature.regrowing:
        return _regrowth(creature, view)
    if not coming:
        carried = f"is carried by {view.name_of(creature.carrier)}"
        return f"{carried}{', still burning' if creature.deadly_hazard else ''}."
    first, *later = coming
    if not first.deadly:
        say = _exactly if creature.owner else _in_rounds
        hazard = creature.deadly_hazard
        note = f"Still {hazard}, but will be up in time." if hazard and hazard != told else ""
        return f"{VERBS['recovery']} {say(first.at, view)}.{small(note)}"
    verb = VERBS["execution" if first.kind == told else first.kind]
    when = _with_executioner(first, view) if first.kind != told else _exactly(first.at, view)
    others = {DANGERS[each.kind]: None for each in later if each.deadly and each.kind != first.kind}
    notes = [f"Also {listing(list(others))}." if others else "", _who_can_help(first, view)]
    if creature.dying and (saves := creature.death_saves):
        notes.insert(0, f"Also dying: {tally(saves.successes, saves.failures)}.")
    return f"{verb} {when}.{small(' '.join(filter(None, notes)))}"


def _regrowth(creature: Creature, view: AudienceView) -> str:
    if not view.knows(creature):
        return "is not dead yet."
    when = _exactly(next_turn(creature, view.encounter), view)
    if creature.regeneration_blocked:
        return f"dies {when}, since it cannot regenerate."
    unless = listing(creature.regeneration.unless, last="or") if creature.regeneration else ""
    return f"regenerates and gets up {when}{f', unless it takes {unless} damage' * bool(unless)}."


def tally(successes: int, failures: int) -> str:
    """`1 success, 2 failures`."""
    return f"{successes} success{'' if successes == 1 else 'es'}, {count(failures, 'failure')}"


def _next_save(creature: Creature, view: AudienceView) -> str:
    saves, at = creature.death_saves, next_death_save(creature, view.encounter)
    assert saves is not None
    when = "now" if saves.due and creature.id in view.encounter.turn.acting else _exactly(at, view)
    notes = [f"{tally(saves.successes, saves.failures)}.", help_for_dying(creature, view)]
    return f"rolls a death save {when}.{small(' '.join(filter(None, notes)))}"


def help_for_dying(creature: Creature, view: AudienceView) -> str:
    """Who has a turn before a death save could kill it."""
    at = after_deadly_save(creature, view.encounter)
    return _helpers_before(at, creature, view, "a save could kill")[0]


def _with_executioner(death: Forecast, view: AudienceView) -> str:
    """When it dies, and who executes it if anyone does. Nobody is named twice."""
    when = _exactly(death.at, view)
    if death.by is None:
        return when
    rounds, _, point = when.partition(", ")
    if view.sees(death.by) and point.startswith(f"as {view.whose([death.by])} turn"):
        return f"{rounds}, executed {point}"
    return f"{when}, executed by {view.name(death.by)}"


def _who_can_help(death: Forecast, view: AudienceView) -> str:
    text, helpers = _helpers_before(death.at, death.creature, view, "then")
    if helpers and death.by:
        return f"{text.removesuffix('.')}{_how_to_stop(death.creature, helpers, view)}."
    return text


def _helpers_before(
    at: FightTime, victim: Creature, view: AudienceView, what: str
) -> tuple[str, list[Creature]]:
    """A sentence on who can help a player's creature in time, and those who are sure to be able."""
    if not victim.owner:
        return "", []
    helpers, hopefuls = (
        [each for each in found if each.id not in (victim.id, *victim.executioners)]
        for found in (view.outlook.players_before(at), view.outlook.hopefuls_before(at))
    )
    if not (helpers or hopefuls):
        return f"No {'other ' * victim.dying}player can act before {what}.", []
    names = listing([view.plain_name(each) for each in helpers or hopefuls], most=_HELPERS_NAMED)
    return f"{names} {'can still help' if helpers else 'may recover in time to help'}.", helpers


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
        (describe.predicate(name, creature, view), at, name in by_saves)
        for name, at in describe.condition_ends(creature, view).items()
    ]
    secret = [(f"{each.level} to {each.type}", each.until) for each in creature.stats.defenses]
    secret.append(("shielded by temporary HP", creature.temp.until if creature.temp else None))
    if any(isinstance(clock, Clock) for _, clock in secret) and view.knows(creature):
        timed += (
            (f"is {what}", runs_out(clock, view.encounter), False)
            for what, clock in secret
            if isinstance(clock, Clock)
        )
    for state, at, or_save in timed:
        text = f"{state} {describe.until_round(at, view, or_save=or_save)}."
        line = Line("-#", text, (view.name(creature),), in_plural(text), urgency=Urgency.COUNTDOWN)
        yield at.round, line


def _in_rounds(at: FightTime, view: AudienceView) -> str:
    """`in 2 rounds`, `this round` or `when this turn ends`."""
    now = view.encounter.turn.round
    if view.outlook.comes_as_turn_ends(at):
        return "when this turn ends"
    if now == 0:
        return f"in round {at.round}"
    return "this round" if at.round == now else f"in {count(at.round - now, 'round')}"


def _exactly(at: FightTime, view: AudienceView) -> str:
    """`in 2 rounds, as Aria's turn begins in round 3`. The count agrees with the round."""
    now = view.encounter.turn.round
    if view.outlook.comes_as_turn_ends(at):
        return _in_rounds(at, view)
    slot = view.outlook.slot_from(at)
    if at.place == TOP:
        point = f"as round {at.round} begins"
    elif not slot:
        point = "as it ends" if at.round == now else f"as round {at.round} ends"
    else:
        point = f"as {view.whose(slot)} turn begins"
        if slot[0].place != at.place:
            point = f"just before {view.whose(slot)} turn"
        point += "" if at.round == now else f" in round {at.round}"
    return f"{_in_rounds(at, view)}, {point}" if now else point
