"""Applying and ending conditions."""

from collections.abc import Callable
from dataclasses import replace

from rules import limits
from rules.book import Book
from rules.events import ConditionAdded, ConditionEnded, Unaffected
from rules.fight import Fight
from rules.mechanics.effects import suspended
from rules.model.creature import Application, Creature
from rules.refusal import Refusal


def immune_to(creature: Creature, name: str, book: Book) -> bool:
    return name in creature.stats.condition_immunities or name in suspended(creature, book)


def require_room_for_condition(creature: Creature) -> None:
    """Refuse beforehand: a blow that lands as play moves on must not stall the turn."""
    if len(creature.conditions) >= limits.EFFECTS:
        raise Refusal(f"{{}} has {limits.EFFECTS} conditions, the limit. Remove some.", creature)


def inflict(fight: Fight, creature: Creature, application: Application) -> None:
    """Apply a condition, unless the creature is immune."""
    if immune_to(creature, application.name, fight.book):
        fight.tell(Unaffected(creature, application.name, "immune"))
        return
    creature = with_aftermath(_with(creature, application), application.name, fight.book)
    fight.tell(ConditionAdded(fight.put(creature), application))


def with_aftermath(creature: Creature, name: str, book: Book) -> Creature:
    """The creature with what a condition leaves behind: the unconscious fall prone."""
    for left in _left_by(name, book):
        if not immune_to(creature, left, book):
            creature = _with(creature, Application(name=left))
    return creature


def _left_by(name: str, book: Book) -> list[str]:
    return [left for each in book.implied_by(name) for left in book.condition(each).leaves]


def _with(creature: Creature, application: Application) -> Creature:
    if application in creature.conditions:
        return creature
    return replace(creature, conditions=(*creature.conditions, application))


def held_in_place_by(names: list[str], name: str, book: Book) -> str | None:
    """Which of these conditions keeps another from ending, if any does."""
    for other in names:
        if other != name and name in (*book.implied_by(other), *_left_by(other, book)):
            return other
    return None


def keep_conditions(
    fight: Fight,
    creature: Creature,
    fate: Callable[[Application], Application | None],
    *,
    removed: bool = False,
) -> Creature:
    """Change or end each application, and announce the conditions that have none left."""
    kept = tuple(filter(None, map(fate, creature.conditions)))
    if kept == creature.conditions:
        return creature
    ended = {each.name for each in creature.conditions} - {each.name for each in kept}
    creature = fight.put(replace(creature, conditions=kept))
    for name in sorted(ended):
        fight.tell(ConditionEnded(creature, name, removed))
    return creature
