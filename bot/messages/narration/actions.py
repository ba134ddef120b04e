"""Stored actions. One use is told in a few lines, however many rolls it holds."""

from collections import defaultdict
from dataclasses import replace

from bot.messages.narration.health import as_rolled, one_of_many, working_of
from bot.messages.narration.narrator import Narrator, narrate_event
from bot.messages.narration.rolls import attack_notes, save_notes
from bot.messages.parts import taps
from bot.messages.parts.buttons import button
from bot.messages.parts.line import Line
from bot.messages.parts.pick import Pick
from bot.messages.parts.text import bold, count, escape, listing, small
from bot.messages.phrases import describe
from bot.messages.phrases.arithmetic import show_reasons, show_roll
from rules import events as e
from rules.amounts.dice import total_of
from rules.model.creature import Creature

_ATTACKS_IN_FULL = 4


def narrate_use(event: e.Event, use: e.ActionUsed, narrator: Narrator) -> list[Line] | None:
    """The lines for an event of a stored action, or None if it is told as any other is."""
    summed_up = len(narrator.attacks) > _ATTACKS_IN_FULL
    match event:
        case e.AttackRolled():
            blow = narrator.blows[event.blow]
            return [] if summed_up or blow.damage else [_attack(event, use, narrator)]
        case e.Damaged() if event.blow.origin.is_passive:
            return None
        case e.Damaged() if rolled := narrator.blows[event.blow.id].attack:
            return [] if summed_up else None if event.extra else [_attack(rolled, use, narrator)]
        case e.Damaged() if event.blow.origin.reaction:
            return None
        case e.Damaged(extra=False) if _has_one_roll(use, narrator):
            return [one_of_many(event, narrator)]
        case e.Tested(blow=int(id_)) if narrator.blows[id_].attack:
            return []  # It is in its attack's small print.
        case e.Tested(blow=int(id_)) if use.action.kind == "save" and _has_one_roll(use, narrator):
            outcome = ["saves." if event.success else "fails."]
            if event.success and event.evasion and narrator.knows(event.creature):
                outcome = ["saves and", "takes nothing."]
            outcome[-1] += small(*save_notes(event, narrator))
            line = narrator.about("•", event.creature, *outcome)
            return [] if narrator.blows[id_].damage else [line]
    return None


@narrate_event.register
def _action_used(use: e.ActionUsed, narrator: Narrator) -> list[Line]:
    if use.in_zone and not any(map(narrator.sees, use.in_zone)):
        return []  # It would tell that somebody unseen stands there.
    totals = _totals(narrator) if len(narrator.attacks) > _ATTACKS_IN_FULL else []
    return [*_heading(use, narrator), *totals, *narrator.to_rule(use.users[0], use.unread)]


def _seen_users(use: e.ActionUsed, narrator: Narrator) -> list[Creature]:
    return [each for each in use.users if narrator.sees(each)]


def _has_one_roll(use: e.ActionUsed, narrator: Narrator) -> bool:
    """Whether the heading can give the damage and the save for every target."""
    alone = len(use.users) == len(_seen_users(use, narrator)) == 1
    shared_out = use.action.darts and len(narrator.blows) > 1
    return alone and use.action.kind in ("save", "damage") and not (use.resumed or shared_out)


def _is_one_attack(use: e.ActionUsed, narrator: Narrator) -> bool:
    return len(narrator.attacks) == 1 and use.action.kind == "attack"


def _heading(use: e.ActionUsed, narrator: Narrator) -> list[Line]:
    users, action = _seen_users(use, narrator), use.action
    if not users or _is_one_attack(use, narrator):
        return []
    text = narrator.sentence(users, "attacks again" if use.resumed else f"uses {bold(action.name)}")
    notes = []
    if _has_one_roll(use, narrator):
        if roll := next((each.damage.roll for each in narrator.blows.values() if each.damage), ()):
            text += f" for {as_rolled(roll)}"
            notes.append(show_roll(roll) if roll[0].working != str(total_of(roll)) else "")
        unsaved = roll and not any(each.saves for each in narrator.blows.values())
        if action.kind == "save" and (step := action.save) and not unsaved:
            notes.append(f"{describe.save(step.save)} save{' for half' * step.for_half}")
    icon = "⚔️" if narrator.attacks else "✨"
    return [Line(icon, f"{text}.{small(*notes)}")]


def _attack(rolled: e.AttackRolled, use: e.ActionUsed, narrator: Narrator) -> Line:
    blow = narrator.blows[rolled.blow]
    target, damaged = narrator.name(rolled.creature), blow.damage
    action, by = escape(rolled.action or ""), narrator.name(rolled.by, opening=True)
    icon, subject, means = "•", by, ""
    if not narrator.sees(rolled.by):
        icon = "⚔️"
    elif _is_one_attack(use, narrator):
        icon, means = "⚔️", f" with {action}"
    elif len(use.users) == 1:
        subject = action
    elif action != escape(use.action.name):
        means = f" with {action}"
    notes = attack_notes(rolled, narrator)
    if rolled.hit is False:
        text = f"{subject} misses {target}{means}."
    elif blow.turned or (rolled.hit is None and damaged is None):
        text = f"{subject} attacks {target}{means}: **{rolled.d20.total}** to hit."
    else:
        text = f"{subject} {'critically hits' if rolled.critical else 'hits'} {target}{means}"
        text += (
            f" for {_amount([damaged], narrator)} · {narrator.health(damaged.creature)}"
            if damaged
            else "."
        )
        notes += [working_of(damaged, narrator)] if damaged else []
    notes += (_save_note(each, narrator) for each in blow.saves)
    return Line(icon, text + small(*notes))


def _save_note(save: e.Tested, narrator: Narrator) -> str:
    """`saves, 14 against DC 10 Constitution`."""
    total = f", {save.d20.total}" if save.d20 and narrator.knows(save.creature) else ""
    outcome = "saves" if save.success else "fails the save"
    return f"{outcome}{total} against DC {save.dc} {(save.ability or '').title()}"


def _amount(hits: list[e.Damaged], narrator: Narrator) -> str:
    if narrator.knows(hits[0].creature):
        return f"**{sum(each.ledger.total for each in hits):,}**"
    return as_rolled(tuple(part for each in hits for part in each.roll))


def _totals(narrator: Narrator) -> list[Line]:
    """A line for each target, in the place of one for each attack."""
    by_target = defaultdict(list)
    for rolled in narrator.attacks:
        by_target[rolled.creature.id].append(rolled)
    lines = []
    for attacks in by_target.values():
        blows = [narrator.blows[each.blow] for each in attacks]
        hits = [hit for blow in blows for hit in (blow.damage, *blow.extra_damage) if hit]
        saves = [save for blow in blows for save in blow.saves]
        landed = sum(bool(each.hit or narrator.blows[each.blow].damage) for each in attacks)
        text = f"is hit by {landed} of {count(len(attacks), 'attack')}"
        text += (
            f", for {_amount(hits, narrator)} · {narrator.health(hits[-1].creature)}"
            if hits
            else "."
        )
        totals = [f"{each.d20.total}{' (critical)' * bool(each.critical)}" for each in attacks]
        notes = [f"to hit: {listing(totals, most=20)}", show_reasons(attacks[0].d20, narrator)]
        notes += [
            f"makes {sum(each.success for each in saves)} of {count(len(saves), 'save')}"
        ] * bool(saves)
        lines.append(narrator.about("•", attacks[0].creature, text + small(*notes), merge=False))
    return lines


@narrate_event.register
def _hp_limit_rolled(event: e.HpLimitRolled, narrator: Narrator) -> list[Line]:
    if not (narrator.use and _seen_users(narrator.use, narrator)):
        return []
    total, shown = total_of(event.roll), show_roll(event.roll, typed=False)
    working = small(shown) if shown != str(total) else ""
    reach = Line("•", f"It reaches **{total}** HP of creatures.{working}")
    spared = (narrator.about("•", each, "is unaffected.") for each in event.spared)
    return [reach, *spared]


@narrate_event.register
def _spell_interrupted(event: e.SpellInterrupted, narrator: Narrator) -> list[Line]:
    test = event.test
    notes = [f"DC {test.dc} {test.test}", *save_notes(test, narrator)] if test else []
    outcome = "is stopped" if event.stopped else "goes on"
    text = f"{narrator.name(event.creature)}'s {bold(event.name)} {outcome}.{small(*notes)}"
    return [Line("🚫" if event.stopped else "✨", text)]


@narrate_event.register
def _reminded(event: e.Reminded, narrator: Narrator) -> list[Line]:
    about = f" ({escape(event.name)}, {narrator.name(event.creature)})"
    return narrator.to_rule(event.by, [event.words], about)


@narrate_event.register
def _attacks_left(event: e.AttacksLeft, narrator: Narrator) -> list[Line]:
    creature = narrator.now(event.creature)
    if creature.attacks_left != event.creature.attacks_left or not narrator.controls(creature):
        return []
    left = f"{count(len(creature.attacks_left), 'attack')} left, since the target dropped."
    pick = Pick(creature.id, together=True)
    resume = button("Make the attacks left", taps.Aim(narrator.encounter_id, pick))
    line = narrator.about("✋", creature, f"has {left}", buttons=(resume,))
    return [replace(line, plural=f"each have {left}")]
