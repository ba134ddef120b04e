"""Stored actions. One use is told in a few lines, however many rolls it holds."""

from collections import defaultdict
from collections.abc import Sequence

from bot.messages import describe, taps
from bot.messages.arithmetic import show_reasons, show_roll
from bot.messages.buttons import button
from bot.messages.line import Line
from bot.messages.narration.damage import as_rolled, one_of_many, working_of
from bot.messages.narration.narrator import ActionUse, Narrator, narrate_event
from bot.messages.narration.rolls import attack_notes, save_notes
from bot.messages.pick import Pick
from bot.messages.stored_actions import action_line
from bot.messages.text import bold, count, escape, listing, small
from rules import events as e
from rules.actions.action_lists import REGENERATION
from rules.model.amount import total_of
from rules.model.creature import Creature

_ATTACKS_IN_FULL = 4


def summarize_use(events: Sequence[e.Event]) -> ActionUse | None:
    used = next((each for each in events if isinstance(each, e.ActionUsed)), None)
    if used is None:
        return None
    attacks = [each for each in events if isinstance(each, e.AttackRolled)]
    damage = {x.blow.id: x for x in events if isinstance(x, e.Damaged) and x.blow.hit}
    saves = (each for each in events if isinstance(each, e.Tested) and used.action.kind == "save")
    use = ActionUse(used, attacks, damage, {each.blow: each for each in saves if each.blow}, {}, {})
    hit = None
    for event in events:
        if isinstance(event, e.AttackRolled):
            hit = event.blow
        elif hit and isinstance(event, e.Tested) and event.blow:
            use.effect_saves.setdefault(hit, []).append(event)
        elif hit and isinstance(event, e.Damaged) and not event.blow.hit:
            use.effect_damage.setdefault(hit, []).append(event)
    return use


def narrate_use(event: e.Event, use: ActionUse, narrator: Narrator) -> list[Line] | None:
    """The lines for an event of a stored action, or None if it is told as any other is."""
    summed_up = len(use.attacks) > _ATTACKS_IN_FULL
    match event:
        case e.ActionUsed():
            totals = _totals(use, narrator) if summed_up else []
            return [*_heading(use, narrator), *totals, *_unread(use, narrator)]
        case e.AttackRolled():
            return [] if summed_up or event.blow in use.damage else [_attack(event, use, narrator)]
        case e.Damaged() if event.blow.hit and event.blow.attack:
            rolled = next(each for each in use.attacks if each.blow == event.blow.id)
            return [] if summed_up else [_attack(rolled, use, narrator)]
        case e.Tested() if event.blow and use.effect_saves:
            return []  # It is in its attack's small print.
        case e.Damaged() if summed_up and not event.blow.hit:
            return []
        case e.Damaged() if event.blow.hit and _has_one_roll(use, narrator):
            return [one_of_many(event, use.saves.get(event.blow.id), narrator)]
        case e.Tested() if event.blow in use.saves and _has_one_roll(use, narrator):
            one, many = ("saves.", "save.") if event.success else ("fails.", "fail.")
            notes = small(" · ".join(save_notes(event, narrator)))
            line = narrator.about("•", event.creature, one + notes, many + notes)
            return [] if event.blow in use.damage else [line]
    return None


def _seen_users(use: ActionUse, narrator: Narrator) -> list[Creature]:
    return [each for each in use.used.users if narrator.sees(each)]


def _has_one_roll(use: ActionUse, narrator: Narrator) -> bool:
    """Whether the heading can give the damage and the save for every target."""
    alone = len(use.used.users) == len(_seen_users(use, narrator)) == 1
    return alone and use.used.action.kind in ("save", "damage") and not use.used.resumed


def _is_one_attack(use: ActionUse) -> bool:
    return len(use.attacks) == 1 and use.used.action.kind == "attack"


def _heading(use: ActionUse, narrator: Narrator) -> list[Line]:
    users, action = _seen_users(use, narrator), use.used.action
    if not users or _is_one_attack(use):
        return []
    s = "s" * (len(users) == 1)
    text = f"{narrator.names(users)} "
    text += f"attack{s} again" if use.used.resumed else f"use{s} {bold(action.name)}"
    notes = []
    if _has_one_roll(use, narrator):
        if first := next(iter(use.damage.values()), None):
            text += f" for {as_rolled(first.blow.roll)}"
            notes.append(
                show_roll(first.blow.roll)
                if first.blow.roll[0].working != str(total_of(first.blow.roll))
                else ""
            )
        if action.kind == "save" and (effect := action.effects[0]).save:
            notes.append(f"{describe.save(effect.save)} save{' for half' * effect.half}")
    return [Line("⚔️" if use.attacks else "✨", f"{text}.{small(' · '.join(filter(None, notes)))}")]


def _unread(use: ActionUse, narrator: Narrator) -> list[Line]:
    if not use.used.unread or not narrator.controls(use.used.users[0]):
        return []
    return [
        Line("📖", f"Yours to rule: {escape(' '.join(text.split()))}") for text in use.used.unread
    ]


def _attack(rolled: e.AttackRolled, use: ActionUse, narrator: Narrator) -> Line:
    target, damaged = narrator.name(rolled.creature), use.damage.get(rolled.blow or 0)
    action, by = escape(rolled.action or ""), narrator.name(rolled.by, opening=True)
    icon, subject, means = "•", by, ""
    if not narrator.sees(rolled.by):
        icon = "⚔️"
    elif _is_one_attack(use):
        icon, means = "⚔️", f" with {action}"
    elif len(use.used.users) == 1:
        subject = action
    elif action != escape(use.used.action.name):
        means = f" with {action}"
    notes = attack_notes(rolled, narrator)
    if rolled.hit is False:
        text = f"{subject} misses {target}{means}."
    elif rolled.hit is None and damaged is None:
        text = f"{subject} attacks {target}{means}: **{rolled.d20.total}** to hit."
    else:
        text = f"{subject} {'critically hits' if rolled.critical else 'hits'} {target}{means}"
        text += (
            f" for {_amount([damaged], narrator)} · {narrator.health(damaged.creature)}"
            if damaged
            else "."
        )
        notes += [working_of(damaged, narrator)] if damaged else []
    saves = use.effect_saves.get(rolled.blow or 0, [])
    return Line(
        icon,
        text
        + small(
            " · ".join(filter(None, [*notes, *(_save_note(each, narrator) for each in saves)]))
        ),
    )


def _save_note(save: e.Tested, narrator: Narrator) -> str:
    """`saves, 14 against DC 10 Constitution`."""
    total = f", {save.d20.total}" if save.d20 and narrator.knows(save.creature) else ""
    outcome = "saves" if save.success else "fails the save"
    return f"{outcome}{total} against DC {save.dc} {(save.ability or '').title()}"


def _amount(hits: list[e.Damaged], narrator: Narrator) -> str:
    if narrator.knows(hits[0].creature):
        return f"**{sum(each.ledger.total for each in hits):,}**"
    return as_rolled(tuple(part for each in hits for part in each.blow.roll))


def _totals(use: ActionUse, narrator: Narrator) -> list[Line]:
    """A line for each target, in the place of one for each attack."""
    by_target = defaultdict(list)
    for rolled in use.attacks:
        by_target[rolled.creature.id].append(rolled)
    lines = []
    for attacks in by_target.values():
        blows = [each.blow for each in attacks if each.blow in use.damage]
        hits = [
            hit
            for blow in blows
            if blow
            for hit in (use.damage[blow], *use.effect_damage.get(blow, []))
        ]
        saves = [save for each in attacks for save in use.effect_saves.get(each.blow or 0, [])]
        landed = sum(bool(each.hit) or each.blow in use.damage for each in attacks)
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
        lines.append(
            narrator.about("•", attacks[0].creature, text + small(" · ".join(filter(None, notes))))
        )
    return lines


@narrate_event.register
def _attacks_left(event: e.AttacksLeft, narrator: Narrator) -> list[Line]:
    creature = narrator.now(event.creature)
    if creature.attacks_left != event.creature.attacks_left or not narrator.controls(creature):
        return []
    rest = f"{count(len(creature.attacks_left), 'attack')} left, since the target dropped."
    pick = Pick(creature.id, together=True)
    resume = button("Make the attacks left", taps.Aim(narrator.encounter_id, pick))
    return [narrator.about("✋", creature, f"has {rest}", f"each have {rest}", (resume,))]


@narrate_event.register
def _action_list_changed(event: e.ActionListChanged, narrator: Narrator) -> list[Line]:
    creature = event.creature
    if not narrator.knows_actions(creature):
        return []
    if event.action:
        rest = action_line(event.action)
        return [narrator.about("📖", creature, f"now has {rest}", f"now have {rest}")]
    if event.name == REGENERATION and creature.stats.regeneration:
        rest = f"· {describe.regeneration(creature.stats.regeneration)}"
        return [narrator.about("📖", creature, rest, rest)]
    rest = f"{bold(event.name)}."
    return [narrator.about("📖", creature, f"no longer has {rest}", f"no longer have {rest}")]


@narrate_event.register
def _recharge_rolled(event: e.RechargeRolled, narrator: Narrator) -> list[Line]:
    if not narrator.knows_actions(event.creature):
        return []
    outcome = "recharges" if event.ready else "does not recharge"
    text = f"{narrator.name(event.creature)}'s {escape(event.name)} {outcome}."
    return [Line("🔄", text + small(f"d6 [{event.face}]"))]


@narrate_event.register
def _concentration_ended(event: e.ConcentrationEnded, narrator: Narrator) -> list[Line]:
    return [
        narrator.about("🌤️", event.creature, f"is no longer concentrating on {escape(event.name)}.")
    ]
