"""Attack rolls, saves and checks: where advantage comes from, and what fails outright."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from rules import limits
from rules.book import Condition, Range, Sense
from rules.events import Tested
from rules.fight import Fight
from rules.mechanics.effects import Effect, in_force
from rules.model.creature import Creature
from rules.model.d20 import D20, Edge, Reason, net_edge
from rules.model.stats import Ability

CALLED = "called"
FAILED_ENDURE = "failed Endure"
_MOST_CALLED = 20


@dataclass(frozen=True)
class Call:
    """What the caller says about a roll."""

    bonus: int | None = None
    thrown: int | None = None  # A d20 from the table.
    advantage: int = 0
    disadvantage: int = 0
    fear_in_sight: bool = True

    def __post_init__(self) -> None:
        limits.within("`bonus`", self.bonus or 0, -limits.MODIFIER, limits.MODIFIER)
        limits.within("`roll`", 1 if self.thrown is None else self.thrown, 1, 20)
        limits.within("`advantage`", self.advantage, 0, _MOST_CALLED)
        limits.within("`disadvantage`", self.disadvantage, 0, _MOST_CALLED)


def roll_d20(fight: Fight, call: Call, reasons: list[Reason], usual_bonus: int = 0) -> D20:
    """Roll with the caller's sources beside the creatures', or take the table's die."""
    called = [Reason("advantage", CALLED)] * call.advantage
    every = (*reasons, *called, *[Reason("disadvantage", CALLED)] * call.disadvantage)
    edge = net_edge(every)
    if call.thrown is None:
        faces = tuple(fight.dice.randint(1, 20) for _ in range(2 if edge else 1))
    else:
        faces = (call.thrown,)
    natural = min(faces) if edge == "disadvantage" else max(faces)
    bonus = usual_bonus if call.bonus is None else call.bonus
    return D20(faces, natural, bonus, every, at_table=call.thrown is not None)


def attack_reasons(
    fight: Fight, attacker: Creature, target: Creature, range_: Range, call: Call
) -> list[Reason]:
    own = _reasons(fight, attacker, call, lambda does: does.attacks)
    return own + _reasons(fight, target, call, lambda does: does.attacked.get(range_))


def check_reasons(fight: Fight, creature: Creature, call: Call) -> list[Reason]:
    return _reasons(fight, creature, call, lambda does: does.checks)


def save_reasons(fight: Fight, creature: Creature, ability: Ability, call: Call) -> list[Reason]:
    return _reasons(fight, creature, call, lambda does: does.saves_against_damage.get(ability))


def _reasons(
    fight: Fight, creature: Creature, call: Call, edge_of: Callable[[Condition], Edge | None]
) -> list[Reason]:
    return [
        Reason(edge, effect.name, creature)
        for effect in in_force(creature, fight.book)
        if (edge := edge_of(effect.does))
        and (
            not effect.does.needs_source_in_sight
            or (call.fear_in_sight and _sees_source(fight, creature, effect))
        )
    ]


def _sees_source(fight: Fight, creature: Creature, effect: Effect) -> bool:
    """As far as the bot can tell. Walls and darkness are for the caller to declare."""
    if any("sight" in own.does.fails_checks for own in in_force(creature, fight.book)):
        return False
    return None in effect.sources or any(
        not (source.dead or source.hidden)
        and not any(its.does.unseen for its in in_force(source, fight.book))
        for source in map(fight.find, effect.sources)
        if source
    )


def _failing(fight: Fight, creature: Creature, fails: Callable[[Condition], bool]) -> str | None:
    return next((e.name for e in in_force(creature, fight.book) if fails(e.does)), None)


def save(
    fight: Fight,
    creature: Creature,
    dc: int,
    ability: Ability | None,
    call: Call,
    *,
    against_damage: bool = True,
) -> bool:
    """Roll a save, and say whether it succeeded."""
    reasons = save_reasons(fight, creature, ability, call) if against_damage and ability else []
    if creature.failed_endure:
        reasons.append(Reason("disadvantage", FAILED_ENDURE))
        creature = fight.put(replace(creature, failed_endure=False))
    failed_for = _failing(fight, creature, lambda does: does.fails_saves)
    d20 = None if failed_for else roll_d20(fight, call, reasons, creature.stats.save_bonus(ability))
    fight.tell(tested := Tested(creature, "save", ability, dc, d20, failed_for))
    return tested.success


def check(
    fight: Fight,
    creature: Creature,
    dc: int,
    ability: Ability | None,
    call: Call,
    *,
    needs: Sense | None,
    against: Creature | None,
) -> None:
    """Roll a check."""
    reasons = check_reasons(fight, creature, call)
    if against and ability:
        reasons += (
            Reason(edge, effect.name, against)
            for effect in in_force(against, fight.book)
            if creature.id in effect.sources and (edge := effect.does.source_checks.get(ability))
        )
    failed_for = _failing(fight, creature, lambda does: needs in does.fails_checks)
    d20 = None if failed_for else roll_d20(fight, call, reasons)
    fight.tell(Tested(creature, "check", ability, dc, d20, failed_for, against))
