"""Attacks, saves, checks and counters."""

from bot.messages.narration.narrator import Narrator, narrate_event
from bot.messages.parts.line import Line
from bot.messages.parts.text import escape, listing, small
from bot.messages.phrases import describe
from bot.messages.phrases.arithmetic import roll_name, show_d20, show_reasons, wanted_name
from bot.messages.screens.blow_prompt import blow_prompt, save_changes
from rules import events as e
from rules.abilities import title
from rules.mechanics.attacks import NATURAL, UNKNOWN_AC
from rules.model.action import Action
from rules.model.steps import SaveStep
from rules.parsing.entries import short_form

_DIE_KEPT = "the superiority die is not spent"
_AVOIDED = {
    "evade": "evades: no damage, and no hit.",
    "escape": "escapes: no damage, and no hit.",
    "endure": "endures: no damage.",
}


def attack_notes(event: e.AttackRolled, narrator: Narrator) -> list[str]:
    target, working = event.creature, show_d20(event.d20, narrator)
    if event.ac is not None and narrator.knows(target):
        working += f" against AC {event.ac}"
    critical = event.critical or ""
    if critical == NATURAL:
        critical = f"natural {event.d20.natural}"
    elif critical:
        critical = f"a hit on the {escape(critical)} at this range is critical"
    return [
        working,
        show_reasons(event.d20, narrator),
        "natural 1" if event.d20.natural == 1 else critical,
        _DIE_KEPT if event.die_kept else "",
    ]


def save_notes(event: e.Tested, narrator: Narrator) -> list[str]:
    if event.d20 is None:
        return [f"automatically, being {event.failed_for}"]
    # A Fortitude bonus is also DR, so a secret creature's rolls stay secret.
    working = show_d20(event.d20, narrator) if narrator.knows(event.creature) else ""
    evasion = (
        escape(event.evasion) if event.evasion and narrator.knows_actions(event.creature) else ""
    )
    return list(filter(None, [working, show_reasons(event.d20, narrator), evasion]))


def own_save(event: e.Damaged, narrator: Narrator) -> e.Tested | None:
    """The save that was rolled against a blow's own damage."""
    saves = narrator.blows[event.blow.id].saves
    return saves[0] if saves and isinstance(event.blow.steps[0], SaveStep) else None


@narrate_event.register
def _attack_rolled(event: e.AttackRolled, narrator: Narrator) -> list[Line]:
    verdict = {True: "**hit**", False: "**miss**", None: f"**{event.d20.total}** to hit"}[event.hit]
    if narrator.blows[event.blow].turned:
        verdict = f"**{event.d20.total}** to hit"
    elif event.critical and event.hit:
        verdict = "**critical hit**"
    narrator.attack_told = True
    attacks = f"{narrator.name(event.by, opening=True)} attacks {narrator.name(event.creature)}"
    return [Line("⚔️", f"{attacks}: {verdict}.{small(*attack_notes(event, narrator))}")]


@narrate_event.register
def _judged(event: e.Judged, narrator: Narrator) -> list[Line]:
    if event.hit and not event.lapsed:
        return []  # The damage follows, or the chance to counter it.
    notes = small(
        f"nobody called it, so {event.total} is judged against AC {UNKNOWN_AC}"
        if event.lapsed
        else "",
        _DIE_KEPT if event.die_kept else "",
    )
    verdict = "**hit**" if event.hit else "**miss**"
    whose = f"{narrator.name(event.by)}'s" if event.by and narrator.sees(event.by) else "The"
    return [Line("⚔️", f"{whose} attack on {narrator.name(event.creature)} is a {verdict}.{notes}")]


@narrate_event.register
def _tested(event: e.Tested, narrator: Narrator) -> list[Line]:
    shared = narrator.blows[event.blow].damage if event.blow in narrator.shared_rolls else None
    if shared and own_save(shared, narrator) is event:
        return []  # It is told with the damage that it halves.
    if event.keeps or event.ends:
        return _recurring_save(event, narrator)
    notes = small(*save_notes(event, narrator))
    against = f" against {narrator.name(event.against)}" if event.against else ""
    test = roll_name(event.test, event.ability, [event.skill] if event.skill else []) + against
    if event.dc is None:
        return [_total(event, test, notes, narrator)]
    dc = "" if event.asked and event.test == "check" else f"DC {event.dc} "
    rest = f"the {dc}{test}.{notes}"
    icon, verb = ("✅", "succeeds on") if event.success else ("❌", "fails")
    offer = save_changes(narrator.now(event.creature), narrator) if event.changeable else []
    return [narrator.about(icon, event.creature, f"{verb} {rest}"), *offer]


@narrate_event.register
def _contested(event: e.Contested, narrator: Narrator) -> list[Line]:
    notes = ""
    for check in (x for x in (event.attempt, event.defense) if x and narrator.sees(x.creature)):
        skill = title(check.skill) if check.skill else "check"
        whose = f"{narrator.plain_name(check.creature)}'s {skill}"
        notes += small(whose, *save_notes(check, narrator))
    user, other = narrator.name(event.attempt.creature, opening=True), narrator.name(event.other)
    text = f"{user} {'wins' if event.won else 'does not win'} the contest with {other}"
    return [Line("🤼", f"{text}{'' if event.defense else ', who cannot resist'}.{notes}")]


@narrate_event.register
def _roll_asked(event: e.RollAsked, narrator: Narrator) -> list[Line]:
    wanted, is_gm = event.wanted, narrator.reads_notes()
    if not (seen := list(filter(narrator.sees, event.creatures))):
        return []
    text = f"The GM asks {narrator.names(seen)} for {wanted_name(wanted, secrets=is_gm)}."
    if is_gm and wanted.steps:
        text += small(escape(short_form(Action(name="Trap", steps=wanted.steps), narrator.book)))
    elif is_gm and wanted.test == "check" and wanted.dc and not wanted.skills:
        text += small("For a save, write `save` after the ability.")
    return [Line("🎲", text)]


def _total(event: e.Tested, test: str, notes: str, narrator: Narrator) -> Line:
    """A check with no DC. A secret creature's totals would give its bonus away."""
    if event.d20 is None:
        return narrator.about("❌", event.creature, f"fails the {test}.{notes}")
    total = f"**{event.d20.total}** on " if narrator.knows(event.creature) else ""
    return narrator.about("🎲", event.creature, f"rolls {total}the {test}.{notes}")


@narrate_event.register
def _blow_waits(event: e.BlowWaits, narrator: Narrator) -> list[Line]:
    if not narrator.sees(narrator.encounter.find(event.blow.target) or event.creature):
        return []
    if event.blow.id not in narrator.waiting:  # It was answered within the same action.
        return []
    return [blow_prompt(event.blow, narrator, brief=len(narrator.waiting) > 1)]


@narrate_event.register
def _parried(event: e.Parried, narrator: Narrator) -> list[Line]:
    known = narrator.knows(event.creature)
    amount = f" **{event.reduction}**.{small(event.working)}" if known else "."
    return [narrator.about("🛡️", event.creature, f"{event.counter}s{amount}", merge=False)]


@narrate_event.register
def _counter_rolled(event: e.CounterRolled, narrator: Narrator) -> list[Line]:
    working = show_d20(event.d20, narrator) if narrator.knows(event.creature) else "the roll"
    notes = [f"{working} had to beat {event.dc}", show_reasons(event.d20, narrator)]
    if event.counter == "endure":
        notes.append("" if event.success else "disadvantage on the save against this effect")
    else:
        notes.append("reaction spent")
    if event.success and event.shield_takes is not None:
        notes.append(f"the shield takes the {event.shield_takes} damage")
    if event.success and event.counter == "escape":
        notes.append("it moves, not toward the attacker, and may provoke opportunity attacks")
    outcome = _AVOIDED[event.counter] if event.success else f"fails to {event.counter}."
    return [narrator.about("🛡️", event.creature, outcome + small(*notes), merge=False)]


def _recurring_save(event: e.Tested, narrator: Narrator) -> list[Line]:
    creature, notes = event.creature, save_notes(event, narrator)
    # Concentration's DC is half of the damage that was really taken.
    if event.ends or narrator.knows(creature):
        notes.insert(0, f"DC {event.dc} {(event.ability or '').title()} save")
    icon = "✅" if event.success else "❌"
    if event.keeps:
        verb = "keeps" if event.success else "loses"
        text = f"{verb} concentration on {escape(event.keeps)}.{small(*notes)}"
        return [narrator.about(icon, creature, text, merge=False)]
    still = [name for name in event.ends if (creature.id, name) not in narrator.saved_from]
    if len(still) == 1:
        text = describe.predicate(still[0], creature, narrator, "still")
    else:
        text = f"is still {listing([describe.state(name, narrator) for name in still])}"
    return [narrator.about(icon, creature, f"{text}.{small(*notes)}")] if still else []
