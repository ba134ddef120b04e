"""Creatures entering and leaving a fight: their places, their names, and how they come back."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from rules import limits
from rules.draft import EncounterDraft
from rules.mechanics.bodies import lying
from rules.mechanics.concentration import with_sources, without_lapsed
from rules.mechanics.conditions import update_conditions
from rules.mechanics.durations import reanchor_durations
from rules.model.clock import Clock, NextTurn, Place
from rules.model.creature import Creature, Up
from rules.names import fold, split_number
from rules.refusal import Refusal

_REMEMBERED = 50  # Or coming and going could fill a fight.


def require_room(draft: EncounterDraft, count: int) -> None:
    limits.within("The number of copies", count, 1, limits.CREATURES)
    if len(draft.creatures) + count > limits.CREATURES:
        raise Refusal(f"An encounter holds at most {limits.CREATURES} creatures.")


def new_place(draft: EncounterDraft, initiative: int | None, bonus: int) -> Place:
    """A place behind all others of the same initiative, which is rolled if it is not given."""
    if initiative is None:
        return Place(initiative=draft.dice.randint(1, 20) + bonus, rank=draft.new_id())
    return place_at(initiative, draft.new_id())


def place_at(initiative: int, rank: int) -> Place:
    """The place for an initiative that somebody typed."""
    limits.within("Initiative", initiative, -limits.MODIFIER, limits.MODIFIER)
    return Place(initiative=initiative, rank=rank)


def _taken(draft: EncounterDraft, *, hidden_too: bool) -> dict[str, Creature]:
    everyone = draft.creatures.values()
    return {fold(c.stats.name): c for c in everyone if hidden_too or not c.hidden}


def claim_name(draft: EncounterDraft, name: str, *, hidden: bool = False) -> str:
    """Take exactly this name, and keep its number from being given to a later copy."""
    if other := _taken(draft, hidden_too=hidden).get(fold(name)):
        raise Refusal("{} is already in the fight. Pick another name.", other)
    base, number = split_number(name)
    if number is not None and not hidden:
        draft.copy_numbers[fold(base)] = max(number, draft.copy_numbers.get(fold(base), 0))
    return name


def name_copies(draft: EncounterDraft, name: str, count: int, *, hidden: bool = False) -> list[str]:
    """The name itself for the first of its kind, and otherwise the next numbers never used."""
    if count == 1 and split_number(name)[1] is not None:
        return [claim_name(draft, name, hidden=hidden)]
    taken = _taken(draft, hidden_too=hidden)
    number = max(draft.copy_numbers.get(fold(name), 0), int(fold(name) in taken))
    if count == 1 and number == 0 and fold(f"{name} 1") not in taken:
        return [name]
    names: list[str] = []
    while len(names) < count:
        number += 1
        if fold(f"{name} {number}") not in taken:
            names.append(f"{name} {number}")
    if len(names[-1]) > limits.NAME_LENGTH:
        most = limits.NAME_LENGTH - len(f" {number}")
        raise Refusal(
            f"Shorten {{}} to {most} characters, to leave room for a copy's number.", name
        )
    if not hidden:
        draft.copy_numbers[fold(name)] = number
    return names


def bring_into_sight(draft: EncounterDraft, creatures: Sequence[Creature]) -> None:
    """Reveal hidden creatures. A copy takes the next number in sight, so that no gap shows."""
    taken = _taken(draft, hidden_too=False)
    renamed = [c for c in creatures if c.provisional_number or fold(c.stats.name) in taken]
    for creature in creatures:
        if creature not in renamed:
            claim_name(draft, creature.stats.name)
            draft.put(replace(creature, hidden=False, alias=None))
    for base, count in Counter(map(_base_name, renamed)).items():
        copies = [creature for creature in renamed if _base_name(creature) == base]
        for creature, name in zip(copies, name_copies(draft, base, count), strict=True):
            stats = replace(creature.stats, name=name)
            draft.put(
                replace(creature, stats=stats, hidden=False, alias=None, provisional_number=False)
            )


def _base_name(creature: Creature) -> str:
    base = split_number(creature.stats.name)[0]
    return base if creature.provisional_number else base[: limits.NAME_LENGTH - len(" 999999")]


def update_aliases(draft: EncounterDraft) -> None:
    """Call a hidden creature `Hidden NAME` for as long as another creature has its name."""
    hidden = [creature for creature in draft.creatures.values() if creature.hidden]
    taken = set(_taken(draft, hidden_too=False)) if hidden else set()
    for creature in hidden:
        name = creature.stats.name
        while fold(name) in taken:
            name = f"Hidden {name}"
        taken.add(fold(name))
        if name != creature.name:
            draft.put(replace(creature, alias=None if name == creature.stats.name else name))


def record_departure(draft: EncounterDraft, creature: Creature) -> None:
    if creature.saved and draft.turn.round:
        creature = creature.in_own_form()
        stats = replace(creature.stats, action_list=None, notes="")
        draft.departed = (*draft.departed, replace(creature, stats=stats))[-_REMEMBERED:]


def enter(draft: EncounterDraft, arrival: Creature) -> Creature:
    """Put a character into the fight. One that has been in it is as it left, unless admitted."""
    id_ = _put_in(draft, arrival).id
    draft.put(without_lapsed(draft[id_], draft.creatures.values()))
    for other in list(draft.creatures.values()):
        if any(each.held_by == arrival.holder_key for each in other.conditions):
            _end_lapsed(draft, other)
        if (linked := with_sources(draft[other.id], draft.creatures.values())) != draft[other.id]:
            draft.put(linked)
    return draft[id_]


def _end_lapsed(draft: EncounterDraft, creature: Creature) -> None:
    kept = without_lapsed(creature, draft.creatures.values()).conditions
    update_conditions(draft, creature, lambda each: each if each in kept else None)


def _put_in(draft: EncounterDraft, arrival: Creature) -> Creature:
    left = next((each for each in draft.departed if _key(each) == _key(arrival)), None)
    draft.departed = tuple(each for each in draft.departed if each is not left)
    if left is None or arrival.dead or draft.admissions.get(arrival.owner or 0):
        return draft.put(arrival)
    if arrival.stats.level > left.stats.level:
        raise Refusal("{} has gained a level since it left this fight.", arrival, hint="admit")
    creature = draft.put(_as_it_left(left, arrival))
    if creature.down:  # Whoever carried it, or stood over it, has let go.
        draft.put_body(creature, lying(draft, creature))
    awaited = (each.until for each in creature.conditions if isinstance(each.until, NextTurn))
    gone = {each.creature for each in awaited if draft.find(each.creature) is None}
    reanchor_durations(draft, dict.fromkeys(gone, draft.turn.place))
    return draft[creature.id]


def _as_it_left(left: Creature, arrival: Creature) -> Creature:
    """With its sheet as that now is, and any damage taken and resources spent meanwhile."""
    timed = tuple(each for each in left.stats.defenses if isinstance(each.until, Clock))
    return replace(
        left,
        stats=replace(arrival.stats, defenses=arrival.stats.defenses + timed),
        state=Up(hp=min(left.hp, arrival.hp)) if left.up else left.state,
        place=arrival.place,
        own_place=None,
        owner=arrival.owner,
        saved=arrival.saved,
        hidden=False,
        alias=None,
        sustained=(),
        spent=dict(Counter(left.spent) | Counter(arrival.spent)),
    )


def _key(creature: Creature) -> tuple[int, str] | None:
    return (creature.saved.owner, fold(creature.saved.name)) if creature.saved else None
