"""Blows that wait for an answer: a verdict of hit or miss, or the defender's counter."""

from collections.abc import Callable
from dataclasses import replace

from rules import limits
from rules.events import BlowWaits, Judged
from rules.fight import Fight
from rules.mechanics.counters import open_counters
from rules.mechanics.landing import land
from rules.model.amount import MANEUVERS, Amount, Roll
from rules.model.blow import Blow
from rules.refusal import Refusal


def deliver(fight: Fight, blow: Blow) -> None:
    """Land a blow now, unless somebody has a say first."""
    target = fight[blow.target]
    if not blow.needs_verdict and not (
        fight.ruleset.counters and open_counters(target, blow, fight.downed(), fight.book)
    ):
        land(fight, blow)
        return
    if len(fight.waiting) >= limits.WAITING_BLOWS:
        raise Refusal(f"{limits.WAITING_BLOWS} blows wait already. Answer some, or use `/next`.")
    fight.waiting[blow.id] = blow
    fight.tell(BlowWaits(target, blow))


def keeps_superiority_die(fight: Fight, parts: Amount | Roll) -> bool:
    """Whether a miss with these parts leaves a maneuver's die unspent."""
    declared = any(part.source in MANEUVERS for part in parts)
    return declared and fight.ruleset.damage_rolls == "dice_only"


def judge(fight: Fight, blow: Blow, *, hit: bool, lapsed: bool = False) -> None:
    """Settle whether an attack on a creature with no armor class hit."""
    kept = not hit and keeps_superiority_die(fight, blow.roll)
    fight.tell(Judged(fight[blow.target], fight.find(blow.by), hit, lapsed, kept))
    if hit:
        deliver(fight, replace(blow, needs_verdict=False))


def resolve_waiting(fight: Fight, which: Callable[[Blow], bool] = lambda _: True) -> None:
    """Play moves on: a blow that nobody countered is taken, and one that nobody called misses."""
    for blow in list(filter(which, fight.waiting.values())):
        del fight.waiting[blow.id]
        if blow.needs_verdict:
            judge(fight, blow, hit=False, lapsed=True)
        else:
            land(fight, blow)
