"""One use of a stored action: the parts that it comes to, their targets, and paying for it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, repeat

from rules import limits
from rules.draft import EncounterDraft
from rules.events import CastFreely, Paid
from rules.mechanics.concentration import count_repeat, sustain
from rules.mechanics.resources import (
    Price,
    is_cast_freely,
    left,
    level_of,
    paid,
    price,
    ready_in_turn,
    resource,
)
from rules.model.action import Action, Spell
from rules.model.aim import Aim
from rules.model.blow import Origin
from rules.model.creature import Creature
from rules.model.fields import Cover
from rules.model.resource import LEGENDARY, REACTION
from rules.model.rulebook import Rulebook
from rules.model.steps import ApplyStep, AttackStep, HealStep, Repeat, SaveStep, Step, UntilTurn
from rules.names import fold


def begin_use(
    draft: EncounterDraft, user: int, action: Action, level: int | None = None
) -> tuple[Step, ...]:
    """Pay for an action and start any concentration. Returns its steps at the slot's level."""
    creature = draft[user]
    cast_at = level_of(creature, action, level)
    if is_paid_for(creature, action, level):
        pay(draft, user, action.name, price(creature, action, level))
        if is_cast_freely(creature, action) and not action.limits:
            draft.emit(CastFreely(creature, action.name))
        sustain(draft, user, action, cast_at)
    else:
        count_repeat(draft, user, action.name)
    return action.at_level(cast_at, draft.book)


def is_paid_for(creature: Creature, action: Action, level: int | None) -> bool:
    """Whether this use begins it anew, and is no free repeat or later attack of it."""
    return not action.is_further and (level is not None or not creature.repeating(action.name))


def pay(draft: EncounterDraft, user: int, name: str, costs: Price) -> None:
    """Spend these, and tell of legendary actions and of what only a rest gives back."""
    if not costs:
        return
    creature = draft.put(paid(draft[user], costs))
    spent = filter(None, (resource(creature, each) for each, _ in costs))
    if lasting := tuple(
        each for each in spent if each.limit.needs_rest or fold(each.name) == fold(LEGENDARY)
    ):
        draft.emit(Paid(creature, name, lasting))


def origin_of(
    draft: EncounterDraft, user: int, action: Action, strike: int, cover: Cover | None = None
) -> Origin:
    first, held = next(iter(action.steps), None), draft[user].concentration
    return Origin(
        by=user,
        strike=strike,
        action=action.name,
        hit=any(step.is_hit for step in action.steps),
        dc=first.save.dc if isinstance(first, SaveStep) else None,
        area=action.area,
        labels=action.labels,
        held_by=held.key if held and held.name == action.name else None,
        reaction=action.when in ("when_hit", "takes_damage", "damaged", "foe_casts"),
        cover=cover,
        spares=action.spares,
    )


def parts_of(user: Creature, action: Action, aim: Aim, book: Rulebook) -> list[Action]:
    """Each action that the user takes in turn. One with several attacks is there for each."""
    parts = [action]
    if action.alternatives:
        parts = parts_repeated(user, action.alternatives[aim.alternative or 0])
        parts = parts if aim.anyway else ready_in_turn(user, parts)
    return [each for part in parts for each in _attacks_of(user, part, aim, book)]


def parts_repeated(creature: Creature, repeats: Iterable[Repeat]) -> list[Action]:
    return parts_named(creature, [each.action for each in repeats for _ in range(each.count)])


def parts_named(creature: Creature, names: Sequence[str]) -> list[Action]:
    found = map(creature.stats.action, names)
    return [part for part in found if part and not part.alternatives]


def _attacks_of(user: Creature, part: Action, aim: Aim, book: Rulebook) -> list[Action]:
    if not (part.attack and part.makes_several_attacks):
        return [part]
    grown = replace(part, steps=part.at_level(level_of(user, part, aim.level_for(part)), book))
    further = [as_further_attack(grown)] * (grown.attack.count - 1 if grown.attack else 0)
    return [part, *further]


def as_first_attack(action: Action) -> Action:
    """An action with all its costs, and only the first of its attacks."""
    if not action.makes_several_attacks:
        return action
    steps = (replace(s, count=1) if isinstance(s, AttackStep) else s for s in action.steps)
    spell = action.spell and replace(action.spell, more_attacks=0)
    return replace(action, steps=tuple(steps), spell=spell)


def as_further_attack(action: Action) -> Action:
    """A later attack of an action that makes several, which is paid for already."""
    return replace(
        action,
        steps=(replace(action.attack, count=1),) if action.attack else (),
        limits=(),
        costs=(),
        spell=action.spell and Spell(level=0),
        is_further=True,
        concentration=False,
        repeats=False,
    )


def covers_all(parts: Sequence[Action]) -> bool:
    """Whether this is one effect on all its targets, rather than blows that are shared out."""
    return len(parts) == 1 and (not parts[0].attack or parts[0].makes_several_attacks)


def share_out(
    parts: Sequence[Action], targets: Sequence[int], book: Rulebook
) -> Iterator[Sequence[int]]:
    """Each part's targets: they go in order, and the last takes the rest.

    Beside a part that harms, one that heals gets none, and so heals its user.
    """
    any_harms = any(part.harms(book) for part in parts)
    in_turn = chain(([each] for each in targets), repeat(list(targets[-1:])))
    for part in parts:
        if covers_all(parts):
            yield targets
        elif part.harms(book) or (part.takes_targets and not any_harms):
            yield next(in_turn)
        else:
            yield []


def most_points(user: Creature, action: Action) -> int:
    pools = (each for each in action.costs if each.resource != REACTION)
    return min(left(user, each.resource) // each.amount for each in pools)


def with_points_needed(user: Creature, action: Action, target: Creature) -> Action:
    """The action when no number was picked. Fixed healing takes what mends the target's wounds.

    Anything else takes one point. So does a player's healing of a monster, whose HP are secret.
    """
    if not action.per_point:
        return action
    step, needed = action.steps[0], 1
    is_fixed = isinstance(step, HealStep) and not step.temporary and bool(step.amount.number)
    patient = target if action.takes_targets else user
    if is_fixed and (patient.owner or not user.owner):
        needed = (patient.max_hp - patient.hp) // max(int(action.amount or 1), 1)
    return action.at_points(max(min(needed, most_points(user, action)), 1))


def waiting_for_its_roll(action: Action) -> Action:
    """Where no rounds pass, what is good for one roll waits for it, as if it lasted an hour."""
    waiting = [
        replace(step, duration=limits.HOUR)
        for step in action.steps
        if isinstance(step, ApplyStep) and "once" in step.ends
        if not isinstance(step.duration, UntilTurn)
    ]
    if len(waiting) < len(action.steps) or not action.is_brief:
        return action
    return replace(action, steps=tuple(waiting), duration=action.duration and limits.HOUR)
