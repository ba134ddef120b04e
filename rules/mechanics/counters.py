"""Counters: which are open to a defender, and what each does."""

from collections.abc import Iterable
from dataclasses import replace
from typing import get_args

from rules.dice import throw
from rules.draft import EncounterDraft
from rules.events import CounterRolled, Parried
from rules.mechanics.active_conditions import active_conditions, can_act
from rules.mechanics.d20 import RollOptions, check_reasons, roll_d20, save_reasons
from rules.mechanics.damage import apply_hit_effects, deal_damage
from rules.model.amount import DiceOperation, Sum, Throw, total_of
from rules.model.blow import Blow
from rules.model.creature import Creature
from rules.model.fields import Counter
from rules.model.stats import StatBlock
from rules.model.stored_action import SavingThrow
from rules.rulebook import Rulebook

COUNTERS: tuple[Counter, ...] = get_args(Counter)
_BLOCK_DIE = 10
_INTERCEPT_DIE = {"light": 4, "ranged": 4, "standard": 6, "heavy": 8}
_HIGHER = DiceOperation("k", (("h", 1),))
_FEET_PER_DC = 10


def open_counters(
    defender: Creature, blow: Blow, everyone: Iterable[Creature], book: Rulebook
) -> list[Counter]:
    """The counters that a defender may pick against this blow."""
    stats = defender.stats
    spent = defender.counters_used >= stats.proficiency
    if blow.dc is None or not blow.hit or spent or not can_act(defender, book):
        return []
    dodges = not defender.reaction_used and all(c.carrier != defender.id for c in everyone)
    weapon_attack = blow.attack and any(part.source == "weapon" for part in blow.roll)
    conditions = [active.does for active in active_conditions(defender, book)]
    is_open: dict[Counter, bool] = {
        "block": stats.shield and bool(blow.roll),
        "intercept": stats.weapon != "none" and weapon_attack,
        "evade": dodges,
        "escape": dodges and not any(does.cannot_move for does in conditions),
        "endure": bool(blow.roll) and not any(does.fails_saves for does in conditions),
    }
    return [counter for counter in COUNTERS if is_open[counter]]


def counter_blow(
    draft: EncounterDraft, blow: Blow, counter: Counter, *, behind_shield: bool
) -> None:
    """Spend a use on a counter, and let through what is left of the blow."""
    defender = draft[blow.target]
    defender = draft.put(
        replace(
            defender,
            counters_used=defender.counters_used + 1,
            reaction_used=defender.reaction_used or counter in ("evade", "escape"),
        )
    )
    if counter in ("block", "intercept"):
        deal_damage(draft, blow, countered=_parry(draft, defender, counter))
    elif _contest(draft, defender, blow, counter, behind_shield):
        if counter == "endure":
            harmless = [replace(effect, damage=None) for effect in blow.effects]
            # Its conditions still need their save, which the damage would have rolled.
            if blow.save and blow.dc is not None:
                own = SavingThrow(ability=blow.save, dc=blow.dc)
                harmless = [replace(effect, save=own) for effect in harmless]
            apply_hit_effects(draft, defender, blow, wounded=False, effects=harmless)
    else:
        deal_damage(draft, blow, failed_endure=counter == "endure")


def parry_die(stats: StatBlock, counter: Counter, *, carrying: bool) -> Throw:
    """What a Block or an Intercept throws."""
    if counter == "block":
        return Throw(1, _BLOCK_DIE)
    sides, hampered = _INTERCEPT_DIE[stats.weapon], stats.grip == "two_handed" and carrying
    return Throw(1, sides) if stats.grip == "one_hand" or hampered else Throw(2, sides, (_HIGHER,))


def contest_bonus(stats: StatBlock, counter: Counter) -> int:
    """What an Evade, an Escape or an Endure adds to its d20."""
    skills = {"evade": stats.acrobatics, "escape": stats.athletics}
    return skills.get(counter, stats.save_bonus("constitution"))


def contest_dc(blow: Blow, counter: Counter) -> int:
    return (blow.dc or 0) + (blow.area // _FEET_PER_DC if counter == "escape" else 0)


def _parry(draft: EncounterDraft, defender: Creature, counter: Counter) -> int:
    stats = defender.stats
    die = parry_die(stats, counter, carrying=draft.body_carried_by(defender.id) is not None)
    reduction, working = throw(Sum(((1, die), (1, stats.proficiency))), draft.dice)
    draft.emit(Parried(defender, counter, working, reduction))
    return reduction


def _contest(
    draft: EncounterDraft, defender: Creature, blow: Blow, counter: Counter, behind_shield: bool
) -> bool:
    if counter == "endure":
        reasons = save_reasons(draft, defender, "constitution", RollOptions())
    else:
        reasons = check_reasons(draft, defender, RollOptions())
    d20 = roll_d20(draft, RollOptions(), reasons, contest_bonus(defender.stats, counter))
    dc = contest_dc(blow, counter)
    shield_takes = max(total_of(blow.roll), 0) if behind_shield else None
    draft.emit(rolled := CounterRolled(defender, counter, d20, dc, shield_takes))
    return rolled.success
