"""Phrases for a creature's stats, conditions and defenses."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from math import ceil

from bot.messages.parts.audience_view import AudienceView
from bot.messages.parts.text import bold, count, escape
from rules import limits
from rules.mechanics.applications import DRAINED
from rules.mechanics.conditions import condition_names, suspended
from rules.mechanics.damage import damage_reduction
from rules.mechanics.forecast import FightTime, next_turn, runs_out
from rules.model.clock import Clock, Duration, LongDuration, NextTurn, after_rest
from rules.model.creature import Application, Cause, Creature, HazardName
from rules.model.moment import Moment
from rules.model.ruleset import Ruleset
from rules.model.stats import Defense, StatBlock
from rules.model.steps import ApplyStep, SavingThrow, is_immunity
from rules.parsing.common.durations import length_words
from rules.parsing.short_form import modifier_words
from rules.parsing.short_form.moments import ENDINGS
from rules.parsing.short_form.steps import regeneration_words
from rules.parsing.short_form.triggers import trigger_words
from rules.parsing.stat_line.table import BLANK, defense_words, stat_words

HAZARD_ICON: dict[HazardName, str] = {"burning": "🔥", "submerged": "🌊"}
_ESSENTIAL = (
    "size",
    "ac",
    "at_zero",
    "defenses",
    "reductions",
    "condition_immunities",
    "breathes_water",
)
_A_STATE = re.compile(r"[a-z]{2,}(?:[^e\W]ed|ing)(?: [(\d]|$)|in [a-z]")
_STANDING = {"ask": "is asked about each counter", "never": "never counters"}
_ENDINGS: dict[Moment, str] = {moment: f" {words.written}" for moment, words in ENDINGS.items()} | {
    "once": " for one roll",
    "short_rest": " until a rest",
    "source_drops": " until its source drops",
}
_CAUSES: dict[Cause, str] = {
    "wounds": "killed",
    "burned": "burned to death",
    "drowned": "drowned",
    "executed": "executed",
    "ruled": "by the GM's ruling",
}


def ruleset_summary(rules: Ruleset) -> str:
    """What most sets a ruleset apart, short enough for a menu."""
    fate = {
        "down": f"stay down for {count(rules.recovery_rounds, 'round')}",
        "dying": "roll death saves",
        "dead": "die",
    }[rules.at_zero]
    apart = rules.monsters_die and rules.at_zero != "dead"
    text = f"At 0 HP, monsters die and heroes {fate}." if apart else f"At 0 HP, all {fate}."
    text += " Damage is the dice alone." * (rules.damage_rolls == "dice_only")
    return text + " Fortitude adds to DR." * rules.fortitude_is_dr


def cause_of_death(cause: Cause, killer: str | None) -> str:
    """`drowned`, or `executed by the Captain`."""
    return _CAUSES[cause] + (f" by {killer}" if killer else "")


def defenses(held: Iterable[Defense]) -> str:
    """`resistant to piercing and slashing unless magical, for 2 rounds; immune to toxic`."""
    alike = defaultdict(list)
    for each in held:
        lasting = f",{length(each.until)}" if isinstance(each.until, Clock | LongDuration) else ""
        alike[lasting].append(each)
    return "; ".join(words + rest for rest, some in alike.items() for words in defense_words(some))


def length(until: Clock | LongDuration) -> str:
    """` for 2 rounds`, or ` for 1 hour or until a rest`."""
    if isinstance(until, Clock):
        return f" for {count(until.rounds, 'round')}"
    if until.rounds > limits.DAY:
        return f" for {count(ceil(until.rounds / limits.DAY), 'day')}"
    rest = _ENDINGS["long_rest" if after_rest(until, short=True) else "short_rest"]
    return f" for {length_words(until.rounds)} or{rest}"


def duration(until: Duration | None, view: AudienceView) -> str:
    """` for 2 rounds`, ` until the end of Aria's next turn`, or nothing."""
    if isinstance(until, NextTurn):
        turn = "turn" if until.begun else "next turn"
        return f" until the {until.edge} of {view.name_of(until.creature)}'s {turn}"
    return length(until) if until else ""


def state(name: str, view: AudienceView) -> str:
    """A condition, to follow "is". A custom label may be any part of speech."""
    return f"marked “{escape(name)}”" if is_label(name, view) else escape(name)


def is_label(name: str, view: AudienceView) -> bool:
    """Whether a condition is a custom label, and no word of the rulebook."""
    return name not in view.book.conditions and name != DRAINED and not is_immunity(name)


def is_a_thing(name: str, view: AudienceView) -> bool:
    """Whether a label with modifiers is a thing that one has, as Rage is, and no state."""
    return is_label(name, view) and not _A_STATE.match(name)


def predicate(name: str, creature: Creature, view: AudienceView, adverb: str = "") -> str:
    """`is still prone`, `still has Rage`, `is still banished` or `is still marked “wet”`."""
    modifies = any(each.does_more_than_recur for each in creature.conditions if each.name == name)
    if modifies and is_a_thing(name, view):
        words = adverb, "has", escape(name)
    else:
        words = "is", adverb, escape(name) if modifies else state(name, view)
    return " ".join(filter(None, words))


def application(applied: Application, view: AudienceView) -> str:
    """`charmed by the Hag for 2 rounds`."""
    word = view.book.condition(applied.name).source_word
    source = f" {word} {view.name_of(applied.source)}" if applied.source else ""
    return f"{state(applied.name, view)}{source}{ending(applied, view)}{recurring(applied)}"


def label(applied: Application, view: AudienceView, *, numbers: bool) -> str:
    """`**Bless** (+1d4 to attacks and saves) for 10 rounds`. Reminders are left out."""
    if is_immunity(applied.name) and applied.modifiers:
        is_one = "mine" in applied.modifiers[0].only
        source = f" from {view.name_of(applied.source)}" if applied.source and is_one else ""
        return f"{bold(applied.name)}{source}{ending(applied, view)}"
    moments = (
        replace(each, words="") for each in applied.triggers if each.steps and each.is_worth_telling
    )
    words = [
        ", ".join(modifier_words(applied.modifiers, view.book)),
        *(trigger_words(each, applied.name, view.book) for each in moments),
    ]
    does = f" ({escape('; '.join(filter(None, words)))})" if numbers and any(words) else ""
    return f"{bold(applied.name)}{does}{ending(applied, view)}{recurring(applied)}"


def ending(applied: Application, view: AudienceView) -> str:
    """Its duration, and all that ends it sooner."""
    ends = filter(None, [duration(applied.until, view), *(_ENDINGS[each] for each in applied.ends)])
    return " or".join(ends)


def recurring(applied: Application | ApplyStep) -> str:
    """` (1d6 fire each turn; a DC 12 Constitution save ends it)`, or nothing."""
    notes = [f"{escape(applied.ongoing)} each turn"] if applied.ongoing else []
    notes += [] if applied.escape_dc is None else [f"escape DC {applied.escape_dc}"]
    notes += [f"a {save(applied.save_ends)} save ends it"] if applied.save_ends else []
    return f" ({'; '.join(notes)})" if notes else ""


def save(throw: SavingThrow) -> str:
    return f"DC {throw.dc} {throw.ability.title()}"


def condition_ends(creature: Creature, view: AudienceView) -> dict[str, FightTime]:
    """When each condition ends at the latest, if every application of it has a running duration."""
    ends: dict[str, FightTime] = {}
    endless = suspended(creature, view.book) if creature.conditions else set()
    for each in creature.conditions:
        if (at := _end_of(each.until, view)) is None:
            endless.add(each.name)
        elif each.name not in ends or at.order > ends[each.name].order:
            ends[each.name] = at
    return {name: at for name, at in ends.items() if name not in endless}


def _end_of(until: Duration | None, view: AudienceView) -> FightTime | None:
    if not isinstance(until, NextTurn):
        return runs_out(until, view.encounter) if isinstance(until, Clock) else None
    whose, turn = view.encounter.find(until.creature), view.encounter.turn
    if until.begun or whose is None:
        return FightTime(turn.round, turn.place)
    return next_turn(whose, view.encounter)


def round_of(at: FightTime, view: AudienceView) -> str:
    """`in round 3`, or `this round`. It stays true on the board while turns pass."""
    return "this round" if at.round == view.encounter.turn.round else f"in round {at.round}"


def until_round(at: FightTime, view: AudienceView, *, or_save: bool = False) -> str:
    """`until round 4`, or `until a save or round 4`."""
    this_round = at.round == view.encounter.turn.round
    when = "later this round" if this_round else f"round {at.round}"
    return f"until {'a save or ' * or_save}{when}"


def ended_by_saves(creature: Creature) -> set[str]:
    """The conditions that its saves alone can end."""
    lasting = {each.name for each in creature.conditions if not each.save_ends}
    return {each.name for each in creature.conditions} - lasting


def conditions(creature: Creature, view: AudienceView) -> list[str]:
    """Each condition once, with the round in which it ends if it has one."""
    if not creature.conditions:
        return condition_names(creature)
    by_saves = ended_by_saves(creature)
    notes = dict.fromkeys(by_saves, "until a save")
    for name, at in condition_ends(creature, view).items():
        notes[name] = until_round(at, view, or_save=name in by_saves)
    notes |= dict.fromkeys(suspended(creature, view.book), "suspended")
    names = {name: name for name in condition_names(creature)}
    names |= {form.needs: f"{form.needs}: {form.name}"} if (form := creature.form) else {}
    return [escape(shown) + (f" ({notes[x]})" if x in notes else "") for x, shown in names.items()]


def holds(creature: Creature, view: AudienceView) -> list[str]:
    """The bodies that it is carrying or executing."""
    return [
        f"{'carrying' if body.carrier == creature.id else 'executing'} {view.name(body)}"
        for body in view.held_bodies
        if creature.id in (body.carrier, *body.executioners) and view.sees(body)
    ]


def _phrases(stats: StatBlock, other: StatBlock, ruleset: Ruleset | None) -> dict[str, str]:
    """What sets a stat block apart from another, by field, mostly in its stat line's words."""
    phrases = {field: escape(words) for field, words in stat_words(stats, other).items()}
    if "max_hp" in phrases:
        phrases["max_hp"] = f"maximum HP {stats.max_hp:,}"
    if "defenses" in phrases and stats.defenses:
        phrases["defenses"] = defenses(stats.defenses)
    if (reductions := _reductions(stats, ruleset)) != _reductions(other, ruleset):
        phrases["reductions"] = reductions
    if (counter := stats.standing_counter) != other.standing_counter:
        phrases["standing"] = _STANDING.get(counter, f"always tries to {counter}")
    return phrases


def _reductions(stats: StatBlock, ruleset: Ruleset | None) -> str:
    """`DR 1 (armor)`, or `DR 5 (armor 1, Fortitude 4)`."""
    sources = [(escape(each.source), each.amount) for each in stats.reductions]
    if ruleset and ruleset.fortitude_is_dr and stats.fortitude > 0:
        sources.append(("Fortitude", stats.fortitude))
    shares = [f"{source} {amount:,}" if len(sources) > 1 else source for source, amount in sources]
    total = sum(amount for _, amount in sources)
    return f"DR {total:,} ({', '.join(shares)})" if sources else "DR 0"


def differences(
    stats: StatBlock, other: StatBlock | None = None, ruleset: Ruleset | None = None
) -> list[str]:
    """What sets a stat block apart from another, or else from a blank one with its HP."""
    phrases = _phrases(stats, other or BLANK, ruleset)
    return [phrase for field, phrase in phrases.items() if other or field != "max_hp"]


def in_play(creature: Creature, ruleset: Ruleset) -> dict[str, str]:
    """Its `differences` by field, with the armor class and DR that its modifiers leave it."""
    stats = creature.stats
    phrases = _phrases(stats, BLANK, ruleset)
    phrases.pop("max_hp", None)
    if creature.ac != stats.ac:
        phrases["ac"] = f"AC {creature.ac} (usually {stats.ac})"
    if creature.modifier_total("dr"):
        phrases["reductions"] = f"DR {damage_reduction(creature, ruleset):,} with its modifiers"
    return phrases


def essentials(creature: Creature, view: AudienceView) -> list[str]:
    """What decides how a creature is hit and hurt, if that is known. `/status` has the rest."""
    if not view.knows(creature):
        return []
    phrases, regenerates = in_play(creature, view.encounter.ruleset), creature.regeneration
    return [
        *(phrase for field, phrase in phrases.items() if field in _ESSENTIAL),
        *([escape(regeneration_words(regenerates))] if regenerates else []),
    ]


def of_copies(
    copies: Sequence[Creature],
    view: AudienceView,
    phrases: Callable[[Creature, AudienceView], Iterable[str]],
) -> list[str]:
    """Each phrase once. One that is not true of all the copies says of which it is."""
    holders = defaultdict(list)
    for creature in copies:
        for phrase in dict.fromkeys(phrases(creature, view)):
            holders[phrase].append(creature)
    said = []
    for phrase, some in holders.items():
        text = phrase.removeprefix("-# ")  # Small print is marked at the start of its line.
        whose = f"{view.names(some)}: " if text and len(some) < len(copies) else ""
        said.append(phrase.removesuffix(text) + whose + text)
    return said


def notes(stats: StatBlock) -> str:
    """The GM's notes, on one line."""
    return escape(" ".join(stats.notes.split()))


def gm_note(creature: Creature, view: AudienceView) -> list[str]:
    """The GM's note on a creature, if it has one and the audience may read it."""
    readable = creature.stats.notes and view.reads_notes()
    return [f"GM's note: {notes(creature.stats)}"] if readable else []
