"""Damage, healing, temporary HP, rests and levels.

Of a creature with secret numbers, only the roll and its health band are told.
"""

from bot.messages.narration.narrator import Narrator, narrate_event
from bot.messages.narration.rolls import own_save, save_notes
from bot.messages.parts import taps
from bot.messages.parts.buttons import button
from bot.messages.parts.line import Line
from bot.messages.parts.message import ButtonRow
from bot.messages.parts.pick import Pick
from bot.messages.parts.text import bold, escape, listing, small
from bot.messages.phrases import describe
from bot.messages.phrases.arithmetic import show_ledger, show_roll
from bot.messages.screens.creature_buttons import hit_die_buttons
from rules import events as e
from rules.amounts.dice import Roll, total_of
from rules.amounts.parts import NORMAL
from rules.model.creature import Creature
from rules.model.steps import SaveStep
from rules.parsing.stat_line.supplies import Supplies


@narrate_event.register
def _damaged(event: e.Damaged, narrator: Narrator) -> list[Line]:
    if not event.extra and (blows := narrator.shared_rolls.get(event.blow.id)):
        heading = [_heading(event, len(blows), narrator)] if event is blows[0] else []
        return [*heading, one_of_many(event, narrator)]
    target = event.creature
    name, known = narrator.name(target), narrator.knows(target)
    amount = f"**{event.ledger.total:,}**" if known else as_rolled(event.roll)
    if not known and event.blow.origin.effect and event.blow.defense.halved:  # By a miss.
        amount = f"half of {amount}"
    icon = describe.HAZARD_ICON[event.hazard] if event.hazard else "💥"
    if event.hazard:
        outcome = f"{name} {'burns' if event.hazard == 'burning' else 'chokes'} for {amount}"
    elif event.by and event.blow.origin.hit and not event.extra and not narrator.attack_told:
        outcome = f"{_attacker(event, narrator)} hits {name} {'for' if known else 'with'} {amount}"
    else:
        outcome = f"{name} {'takes' if known else 'is dealt'} {amount}{_cause(event, narrator)}"
    return [
        Line(icon, f"{outcome} · {narrator.health(target)}{small(working_of(event, narrator))}")
    ]


def working_of(event: e.Damaged, narrator: Narrator) -> str:
    """The roll and, unless it is secret, what became of it. Nothing if that is one plain number."""
    roll, known = event.roll, narrator.knows(event.creature)
    steps = show_ledger(event.ledger, event.temp_lost) if known else ""
    if not steps and _is_bare(roll) and (not known or roll[0].type == NORMAL):
        return ""
    secrets = any(part.secret for part in roll) and event.by and narrator.knows_actions(event.by)
    return show_roll(roll, secrets=bool(secrets)) + steps


def _attacker(event: e.Damaged, narrator: Narrator) -> str:
    assert event.by is not None
    if event.blow.origin.by_group and narrator.sees(event.by):
        return f"One of the **{narrator.group_name(event.by)}**"
    return narrator.name(event.by, opening=True)


def _cause(event: e.Damaged, narrator: Narrator) -> str:
    if name := event.blow.origin.effect:
        is_ongoing = any(each.name == name and each.ongoing for each in event.creature.conditions)
        return f", being {describe.state(name, narrator)}" if is_ongoing else f" from {bold(name)}"
    unsaid = event.by and not (narrator.attack_told or event.blow.origin.action)
    return f" from {narrator.name(event.by)}" if event.by and unsaid else ""


def as_rolled(roll: Roll) -> str:
    """The damage before any defense: `11 fire`, or `14 damage`."""
    types = {part.type for part in roll}
    what = types.pop() if len(types) == 1 else NORMAL
    return f"**{max(total_of(roll), 0):,}** {'damage' if what == NORMAL else what}"


def _is_bare(roll: Roll) -> bool:
    """Whether it is one plain number, with no working to show."""
    return len(roll) == 1 and show_roll(roll) == f"{roll[0].total} {roll[0].type}"


def _heading(event: e.Damaged, targets: int, narrator: Narrator) -> Line:
    """A roll that several targets share is shown once."""
    roll = event.roll
    text = f"{as_rolled(roll)} to {targets} targets"
    if event.by:
        text = f"{_attacker(event, narrator)} deals {text}"
    notes = [] if _is_bare(roll) else [show_roll(roll)]
    if isinstance(step := event.blow.steps[0], SaveStep):
        notes.append(f"{describe.save(step.save)} save{' for half' * step.for_half}")
    return Line("💥", text + small(*notes))


def one_of_many(event: e.Damaged, narrator: Narrator) -> Line:
    """One target of a roll that has been told already."""
    target, save, saved = event.creature, own_save(event, narrator), event.halved
    health = narrator.health(target)
    outcome = "saves" if saved else "fails" if save else ""
    if not narrator.knows(target):
        return narrator.about("•", target, f"{outcome or 'is hit'} · {health}")
    steps = show_ledger(event.ledger, event.temp_lost)
    notes = [
        *(save_notes(save, narrator) if save else []),
        steps and f"{total_of(event.roll)}{steps}",
    ]
    takes = f"takes **{event.ledger.total:,}** · {health}{small(*notes)}"
    clauses = [f"{outcome} and", takes] if outcome else [takes]
    return narrator.about("•", target, *clauses)


def _dice(roll: Roll) -> str:
    """The working of a roll, unless it is just a number."""
    shown = show_roll(roll, typed=False)
    return "" if shown.isdigit() else shown


@narrate_event.register
def _healed(event: e.Healed, narrator: Narrator) -> list[Line]:
    target, rolled = event.creature, max(total_of(event.roll), 0)
    known = narrator.knows(target)
    working = _dice(event.roll)
    if known and event.gained < rolled:
        working = f"{working or f'{rolled:,}'}, capped at the maximum"
    rest = (
        f"for **{event.gained if known else rolled:,}** · {narrator.health(target)}{small(working)}"
    )
    if event.by and event.by.id != target.id and not narrator.use:
        by = narrator.name(event.by, opening=True)
        return [Line("💚", f"{by} heals {narrator.name(target)} {rest}")]
    return [narrator.about("💚", target, f"is healed {rest}")]


@narrate_event.register
def _temp_hp_given(event: e.TempHpGiven, narrator: Narrator) -> list[Line]:
    target = event.creature
    if not narrator.knows(target):
        return [narrator.about("🔷", target, "is given temporary HP.")]
    offered = event.new.amount if event.new else 0
    notes = [_dice(event.roll)]
    if event.halved:
        notes.append(f"{total_of(event.roll):,} halved to {offered:,}")
    if event.old:
        notes.append(f"Pools never add: {event.old.amount:,} before, {offered:,} given.")
    lasting = describe.duration(target.temp.until if target.temp else None, narrator)
    text = f"**{target.temp_hp:,}** temporary HP{lasting}.{small(*notes)}"
    if not target.offer:
        return [narrator.about("🔷", target, f"has {text}")]
    other = target.offer.pool
    lasting = describe.duration(other.until, narrator)
    label = f"{target.name}: take {other.amount:,}{lasting} instead"
    swap = button(label, taps.TakeOtherPool(narrator.encounter_id, target.offer.id))
    return [narrator.about("🔷", target, f"has {text}", buttons=(swap,), merge=False)]


@narrate_event.register
def _rested(event: e.Rested, narrator: Narrator) -> list[Line]:
    rest = f"a {'short' if event.short else 'long'} rest · {narrator.health(event.creature)}"
    if event.short and event.regained and narrator.knows_actions(event.creature):
        rest += small(f"Regained: {listing([escape(name) for name in event.regained])}")
    dice = hit_die_buttons(event.creature, narrator) if event.short else ()
    lines = [narrator.about("🏕️", event.creature, f"takes {rest}", buttons=dice)]
    return lines + (_without_hit_dice(event.creature, narrator) if event.short else [])


def _without_hit_dice(creature: Creature, narrator: Narrator) -> list[Line]:
    """For a hurt hero that a short rest can do nothing for."""
    if not creature.owner or creature.hp == creature.max_hp or Supplies.of(creature.stats).hit_dice:
        return []
    text = (
        f"{narrator.name(creature)} has no hit dice to heal with. Add them to its numbers, as in "
        "`hit dice 5d10` or `level 5 fighter`, and rest again."
    )
    return [Line("-#", text, buttons=(_edit_button(creature, narrator),))]


def _edit_button(creature: Creature, narrator: Narrator) -> ButtonRow:
    tap = taps.EditNumbers(narrator.encounter_id, Pick(creature.id), creature.id)
    return (button(f"{creature.name}: edit numbers", tap),)


@narrate_event.register
def _levelled_up(event: e.LevelledUp, narrator: Narrator) -> list[Line]:
    creature, health = event.creature, narrator.health(event.creature)
    if not narrator.knows(creature):
        return [narrator.about("⭐", creature, f"gains a level · {health}", merge=False)]
    text = f"is now level {creature.stats.level} · {health}"
    text += small(f"Maximum HP rises by {event.gain:,}")
    if not narrator.knows_actions(creature):
        return [narrator.about("⭐", creature, f"{text}.", merge=False)]
    text += f", and it gains a d{event.hit_die} hit die." if event.hit_die else "."
    if event.by_hand:
        again = ", or import its sheet again" * any(a.imported for a in creature.stats.actions)
        text += small(f"Change by hand: {listing(event.by_hand)}{again}.")
    edit = _edit_button(creature, narrator) if event.by_hand else ()
    return [narrator.about("⭐", creature, text, buttons=edit, merge=False)]
