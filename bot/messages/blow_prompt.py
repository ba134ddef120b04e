"""The prompts for a pending blow: a verdict of hit or miss, or a counter."""

from collections import defaultdict

from bot.messages import taps
from bot.messages.audience_view import AudienceView
from bot.messages.buttons import button
from bot.messages.line import Line
from bot.messages.message import Row
from bot.messages.text import signed, small
from rules.mechanics.attacks import UNKNOWN_AC
from rules.mechanics.counters import contest_bonus, contest_dc, open_counters, parry_die
from rules.mechanics.resources import left
from rules.model.blow import Blow
from rules.model.creature import Creature
from rules.model.fields import Counter
from rules.model.resource import COUNTER_USES

_QUESTIONS: dict[Counter, str] = {
    "evade": "is half cover in reach? Without cover or a shield, an area cannot be evaded.",
    "escape": "is 5 ft, plus the movement left last turn, enough to leave the area?",
}


def blow_prompt(blow: Blow, view: AudienceView, *, brief: bool = False) -> Line:
    """Asks for a verdict or a counter. `brief` leaves the choices behind one button."""
    defender = view.encounter.find(blow.target)
    assert defender is not None
    ids = view.encounter_id, blow.id
    row: Row
    if blow.stage == "verdict":
        setter = "/character save" if defender.saved else "/creature edit"
        note = f"Uncalled, it is judged against {UNKNOWN_AC}. `{setter}` records an `ac`."
        text, plural = f"has no armor class on record. Does {blow.dc} hit?{small(note)}", None
        row = (
            button("Hit", taps.Answer(*ids, "hit"), style="danger"),
            button("Miss", taps.Answer(*ids, "miss"), style="success"),
        )
    else:
        source = f" from {view.name_of(by)}" if (by := blow.origin.by) and not blow.to_hit else ""
        area = f", {blow.origin.area} ft area" if blow.origin.area else ""
        text = plural = f"may counter the blow{source} (DC {blow.dc}{area}), or take it."
        counters = open_counters(defender, blow, view.held_bodies, view.book)
        if not brief:
            text, plural = text + _terms(counters, defender, blow, view), None
        row = (
            *(
                button(
                    each.title(),
                    (taps.AskAboutBlow if blow.origin.area and each in _QUESTIONS else taps.Answer)(
                        *ids, each
                    ),
                )
                for each in counters
            ),
            button("Take it", taps.Answer(*ids, "take"), style="danger"),
            button("Always take it", taps.NeverCounter(*ids)),
        )
    rows = _behind_buttons(blow, defender, view) if brief else (row,)
    subjects = (view.name(defender),)
    return Line("🛡️", text, subjects, plural, ping=view.decides_for(defender), buttons=rows)


def _behind_buttons(blow: Blow, defender: Creature, view: AudienceView) -> tuple[Row, ...]:
    waiting = view.encounter.waiting
    which = f" ({blow.dc})" if sum(each.target == defender.id for each in waiting) > 1 else ""
    answer = button(
        f"Answer for {defender.name}{which}", taps.AskAboutBlow(view.encounter_id, blow.id)
    )
    if blow.stage == "verdict":
        return ((answer,),)
    # The id keeps an old button from taking blows that came after it.
    ids = view.encounter_id, view.encounter.last_id
    return (button("All of mine take it", taps.TakeAll(*ids), style="danger"),), (answer,)


def counter_question(blow: Blow, counter: Counter, view: AudienceView) -> Line:
    """Asks what the bot cannot see about dodging an area."""
    defender = view.encounter.find(blow.target)
    assert defender is not None
    ids = view.encounter_id, blow.id
    row = [button(f"Yes, {counter}", taps.Answer(*ids, counter), style="success")]
    if counter == "evade" and defender.stats.shield:
        row.append(button("Get behind the shield", taps.Answer(*ids, counter, behind_shield=True)))
    row.append(button("No, choose again", taps.AskAboutBlow(*ids)))
    return Line("🛡️", f"{view.name(defender)}: {_QUESTIONS[counter]}", buttons=(tuple(row),))


def _terms(counters: list[Counter], defender: Creature, blow: Blow, view: AudienceView) -> str:
    """What each choice rolls and costs. A secret creature's bonuses are left out."""
    stats, known = defender.stats, view.knows(defender)
    carrying = any(body.carrier == defender.id for body in view.held_bodies)
    by_terms = defaultdict(list)
    for counter in counters:
        if counter in ("block", "intercept"):
            die = parry_die(stats, counter, carrying=carrying)
            thrown = f"d{die.sides}" if die.count == 1 else f"the better of two d{die.sides}"
            roll = f"{thrown} {signed(stats.proficiency)}" if known else "a roll"
            terms = f"{roll} off the damage"
        else:
            roll = f"d20 {signed(contest_bonus(stats, counter))}" if known else "a d20"
            cost = "" if counter == "endure" else " (spends the reaction)"
            terms = f"no damage if {roll} beats {contest_dc(blow, counter)}{cost}"
        by_terms[terms].append(counter.title())
    lines = [f"{' or '.join(names)}: {terms}" for terms, names in by_terms.items()]
    uses = f", of {left(defender, COUNTER_USES)} left" if known else ""
    return "".join(map(small, [*lines, f"Each costs one use{uses}."]))
