"""The prompts for a pending blow: hit or miss, a counter, a reaction or an add-on."""

from collections import defaultdict
from dataclasses import replace

from bot.messages.parts import taps
from bot.messages.parts.audience_view import AudienceView
from bot.messages.parts.buttons import LABEL_LIMIT, button
from bot.messages.parts.line import Line
from bot.messages.parts.message import MENU_CHOICES, ButtonRow
from bot.messages.parts.pick import key_of
from bot.messages.parts.tap import text_key
from bot.messages.parts.text import bold, clip, escape, listing, signed, small
from rules.mechanics.attacks import UNKNOWN_AC
from rules.mechanics.choices import levels_for_answer, open_actions
from rules.mechanics.counters import contest_bonus, contest_dc, open_counters, parry_die
from rules.mechanics.reactions import open_rescues
from rules.mechanics.resources import left
from rules.model.action import Action
from rules.model.blow import Blow, Stage
from rules.model.creature import Creature
from rules.model.encounter import Encounter
from rules.model.fields import Counter
from rules.model.resource import COUNTER_USES

BLOWS_SHOWN = 20
_FEW = 4  # Blows, and actions for each, that are offered without a further tap.
# What a creature may do at each stage that has only actions to choose, and the label for no.
_ASKED: dict[Stage, tuple[str, str]] = {
    "add_on": ("may add to the hit on {other}.", "No add-on"),
    "failed_save": ("may change that failed save.", "Fail it"),
    "saved": ("may lessen that damage, or take it.", "Take it"),
    "damaged": ("may answer that damage.", "No reaction"),
    "cast": ("may try to stop {other}'s {action}.", "Let it be cast"),
}
_QUESTIONS: dict[Counter, str] = {
    "evade": "is half cover in reach? Without cover or a shield, an area cannot be evaded.",
    "escape": "is 5 ft, plus the movement left last turn, enough to leave the area?",
}


def blow_prompt(blow: Blow, view: AudienceView, *, brief: bool = False) -> Line:
    """Asks for the choice that a blow waits for. `brief` leaves the choices behind one button."""
    asked = view.encounter.find(blow.asked)
    assert asked is not None
    actions = open_actions(view.encounter, blow, view.book)
    if blow.stage == "verdict":
        text, row = _verdict(blow, asked, view)
    elif blow.stage == "defense":
        text, row = _defense(blow, asked, view, reacts=bool(actions), brief=brief)
    else:
        text, no = _ASKED[blow.stage]
        other = {"add_on": blow.target, "cast": blow.origin.by}.get(blow.stage)
        text = text.format(
            other=other and view.name_of(other), action=bold(blow.origin.action or "")
        )
        tap = taps.Answer(view.encounter_id, blow.id, "take", stage=blow.stage)
        row = (button(no, tap, priority="always"),)
    secret = bool(actions) and not view.knows_actions(asked)
    offered = tuple(b for a in actions if not secret for b in _action_buttons(a, blow, asked, view))
    if brief or secret:
        rows = _behind_buttons(blow, asked, view, offered, row)
        if number := _number(blow, view):
            first, newline, rest = text.partition("\n")
            text = f"{first[:-1]} ({number}{_action_of(blow, view)}){first[-1]}{newline}{rest}"
    else:
        rows = (offered + row,)
    plural = text if brief and blow.stage == "defense" else None
    icon = "✨" if blow.stage == "add_on" else "🛡️"
    return Line(icon, text, (view.name(asked),), plural, view.decides_for(asked), rows)


def _verdict(blow: Blow, defender: Creature, view: AudienceView) -> tuple[str, ButtonRow]:
    ids, setter = (
        (view.encounter_id, blow.id),
        "/character save" if defender.saved else "/creature edit",
    )
    note = f"Uncalled, it is judged against {UNKNOWN_AC}. `{setter}` records an `ac`."
    verdicts = (each for each in view.blows_for[blow.asked] if each.stage == "verdict")
    if next(verdicts, blow).id != blow.id:  # It is said once.
        note = ""
    return f"has no armor class on record. Does {blow.dc} hit?{small(note)}", (
        button("Hit", taps.Answer(*ids, "hit"), style="danger"),
        button("Miss", taps.Answer(*ids, "miss"), style="success"),
    )


def _defense(
    blow: Blow, defender: Creature, view: AudienceView, *, reacts: bool, brief: bool
) -> tuple[str, ButtonRow]:
    ids, origin = (view.encounter_id, blow.id), blow.origin
    take = button("Take it", taps.Answer(*ids, "take"), "danger", "always")
    counters = open_counters(defender, blow, view.held_bodies, view.book)
    if not view.encounter.ruleset.counters or defender.stats.standing_counter == "never":
        counters = []
    if not counters:
        hit = f"the hit by {view.name_of(origin.by)}" if origin.by else "that damage"
        return f"may react to {hit}, or take it.", (take,)
    source = f" from {view.name_of(origin.by)}" if origin.by and not blow.to_hit else ""
    area = f", {origin.area} ft area" if origin.area else ""
    text = (
        f"may {'react to or ' * reacts}counter the blow{source} (DC {blow.dc}{area}), or take it."
    )
    choices = (
        button(
            each.title(),
            (taps.AskAboutBlow if origin.area and each in _QUESTIONS else taps.Answer)(*ids, each),
        )
        for each in counters
    )
    label = "Never counter" if reacts else "Always take it"
    never = button(label, taps.NeverCounter(*ids), priority="spare")
    return text + ("" if brief else _terms(counters, defender, blow, view)), (*choices, take, never)


def _action_buttons(action: Action, blow: Blow, asked: Creature, view: AudienceView) -> ButtonRow:
    """One for each slot that would make a difference. Each starts with the action's name."""
    return tuple(
        button(
            action.name + (f" (level {level})" if level else ""),
            taps.AnswerWith(view.encounter_id, blow.id, key_of(action), level),
            "success",
            "low" if at else "usual",
        )
        for at, level in enumerate(levels_for_answer(asked, action, blow))
    )


def _number(blow: Blow, view: AudienceView) -> str | None:
    """`hit 2`, if several wait for the same creature."""
    own = [each.id for each in view.blows_for[blow.asked]]
    noun = "hit" if blow.to_hit and blow.stage != "verdict" else "blow"
    return f"{noun} {own.index(blow.id) + 1}" if len(own) > 1 else None


def _action_of(blow: Blow, view: AudienceView) -> str:
    by = view.encounter.find(blow.origin.by)
    return f", {escape(blow.origin.action)}" if blow.origin.action and by and view.sees(by) else ""


def _behind_buttons(
    blow: Blow, asked: Creature, view: AudienceView, offered: ButtonRow, plain: ButtonRow
) -> tuple[ButtonRow, ...]:
    """Of a few blows, each keeps buttons for its first actions. The rest are in the menu."""
    in_sight, number = view.asked_in_sight, _number(blow, view)
    whose = ", ".join(filter(None, [asked.name, number]))
    which = number if number and all(each == asked.id for each in in_sight) else whose
    lowest = [each for each in offered if each.priority == "usual"]
    if len(in_sight) > _FEW or len(lowest) > _FEW:
        offered = ()
    whole = bool(offered) and len(plain) == 1  # No counter is on offer.
    if len(offered + plain) * len(in_sight) > MENU_CHOICES:  # Each blow has its share of the menu.
        offered, whole = tuple(each for each in offered if each in lowest), False
    buttoned = lowest[: _FEW // max(len(in_sight), 1)]  # On a phone, each takes a line.
    kept = tuple(
        replace(
            each,
            label=clip(f"{each.label} · {which}", LABEL_LIMIT),
            priority="usual" if each in buttoned else "low" if len(offered) == 1 else "menu",
        )
        for each in (offered + plain if whole else offered)
    )
    answer = button(f"Answer for {whose}", taps.AskAboutBlow(view.encounter_id, blow.id))
    if blow.stage == "verdict":
        return ((answer,),)
    # The id keeps an old button from taking blows that came after it.
    ids = view.encounter_id, view.encounter.last_id
    everything = "All of mine take it" if blow.stage == "defense" else "Pass on all of mine"
    take_all = button(everything, taps.TakeAll(*ids), "danger", "always")
    return (take_all,), kept if whole else (*kept, answer)


def save_changes(creature: Creature, view: AudienceView) -> list[Line]:
    """Offers what could turn a typed save that failed, to whoever knows the creature's actions."""
    if not (actions := open_rescues(creature)) or not view.knows_actions(creature):
        return []
    id_, guard = view.encounter_id, save_guard(view.encounter, creature)
    row = tuple(
        button(
            f"{each.name} · {creature.name}",
            taps.ChangeSave(id_, creature.id, key_of(each), guard),
        )
        for each in actions
    )
    names = listing([escape(each.name) for each in actions], last="or")
    text = f"{view.name(creature)} may change a failed save with {names}."
    return [Line("🛡️", text, buttons=(row,))]


def save_guard(encounter: Encounter, creature: Creature) -> int:
    return text_key(repr([encounter.turn.id, sorted(creature.spent.items())]))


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
            roll = f"{thrown} {signed(stats.proficiency_bonus)}" if known else "a roll"
            terms = f"{roll} off the damage"
        else:
            roll = f"d20 {signed(contest_bonus(stats, counter) or 0)}" if known else "a d20"
            cost = "" if counter == "endure" else " (spends the reaction)"
            terms = f"no damage if {roll} beats {contest_dc(blow, counter)}{cost}"
        by_terms[terms].append(counter.title())
    lines = [f"{' or '.join(names)}: {terms}" for terms, names in by_terms.items()]
    uses = f", of {left(defender, COUNTER_USES)} left" if known else ""
    return "".join(map(small, [*lines, f"Each costs one use{uses}."]))
