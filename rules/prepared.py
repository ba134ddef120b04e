"""What is kept of a fight as a prepared encounter, and what is not."""

from collections.abc import Collection, Iterator
from typing import Literal

from rules import limits
from rules.model.creature import Application, Creature, Up
from rules.model.encounter import Encounter
from rules.model.moment import RESTS
from rules.model.rulebook import PRONE
from rules.names import fold, split_number
from rules.refusal import Refusal

Omission = Literal["played", "wounds", "durations", "sources", "uses"]


def as_prepared(encounter: Encounter) -> Encounter:
    """The GM's creatures and the house rules, in round 0, with no wounds and no clocks."""
    ids = _kept_ids(encounter)
    creatures = tuple(_kept(each, ids) for each in encounter.creatures if each.id in ids)
    if not creatures:
        raise Refusal("There is none of the GM's creatures here to keep.")
    copy_numbers: dict[str, int] = {}
    for base, number in (split_number(each.name) for each in creatures if not each.hidden):
        if number:
            copy_numbers[fold(base)] = max(number, copy_numbers.get(fold(base), 0))
    return Encounter(
        ruleset=encounter.ruleset,
        creatures=creatures,
        copy_numbers=copy_numbers,
        last_id=encounter.last_id,
    )


def omissions(encounter: Encounter) -> dict[Omission, list[Creature]]:
    """What `as_prepared` leaves out, and of which creatures."""
    ids, found = _kept_ids(encounter), dict[Omission, list[Creature]]()
    for creature in encounter.in_order():
        for omission in _omissions_of(creature, ids):
            found.setdefault(omission, []).append(creature)
    return found


def _kept_ids(encounter: Encounter) -> set[int]:
    return {each.id for each in encounter.creatures if each.owner is None and not each.saved}


def _omissions_of(creature: Creature, ids: Collection[int]) -> Iterator[Omission]:
    if creature.id not in ids:
        yield "played"
        return
    kept = _kept(creature, ids)
    if creature.hp < creature.max_hp:
        yield "wounds"
    timed = any(map(_is_timed, creature.conditions))
    if timed or (creature.stats, creature.temp) != (kept.stats, kept.temp):
        yield "durations"
    if any(each.source and each.source not in ids for each in creature.conditions):
        yield "sources"
    if creature.spent:
        yield "uses"


def _kept(creature: Creature, ids: Collection[int]) -> Creature:
    creature = creature.in_own_form()
    untimed = creature.with_durations(lambda _: None)
    conditions = tuple(
        each
        for each in creature.conditions
        if not _is_timed(each) and (each.source is None or each.source in ids)
        if creature.up or each.name != PRONE  # Its wounds put it there.
    )
    return Creature(
        id=creature.id,
        stats=untimed.stats,
        place=creature.rolled_place,
        state=Up(hp=limits.HP),  # It is capped at the maximum that these conditions leave.
        temp=untimed.temp,
        hazard=creature.hazard,
        conditions=conditions,
        added_as=creature.added_as,
        hidden=creature.hidden,
        revealed=creature.revealed,
        provisional_number=creature.provisional_number,
    )


def _is_timed(condition: Application) -> bool:
    return bool(condition.until or condition.held_by or {*RESTS} & {*condition.ends})
