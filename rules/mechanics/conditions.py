"""The conditions that are in force on a creature, and applying and ending them."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from rules import limits
from rules.draft import EncounterDraft, Occurrence
from rules.events import ConditionEnded
from rules.model.blow import Origin
from rules.model.creature import Application, Creature
from rules.model.modifier import Grant
from rules.model.rulebook import INCAPACITATED, UNCONSCIOUS, Condition, Rulebook
from rules.names import fold, loose
from rules.refusal import Refusal


@dataclass(frozen=True)
class ActiveCondition:
    """A condition in force, and whoever caused it (None for nobody in particular)."""

    name: str
    does: Condition
    sources: tuple[int | None, ...]


def condition_names(creature: Creature) -> list[str]:
    """The conditions that it has in their own right, without those that they imply."""
    return sorted(_names(creature))


def _names(creature: Creature) -> set[str]:
    names = {application.name for application in creature.conditions}
    return names | {UNCONSCIOUS} if creature.down else names


def suspended(creature: Creature, book: Rulebook) -> set[str]:
    """The conditions that one of its others, a label or a trait keeps off."""
    return _named_by(creature, "immune") | {
        other
        for own in _names(creature) & book.conditions.keys()
        for name in book.implied_by(own)
        for other in book.condition(name).suspends
    }


def _named_by(creature: Creature, grant: Grant) -> set[str]:
    held = creature.own_modifiers.get("effect", ())
    return {each.only[0] for _, each, _ in held if each.grants == grant and not each.only[1:]}


def immunity_to_action(creature: Creature, origin: Origin) -> str | None:
    """The label or trait that makes it immune to an action, as Shield does to Magic Missile."""
    if not (origin.action and "effect" in creature.own_modifiers):
        return None
    action = loose(origin.action.split(" (")[0])
    for effect in creature.effects:  # Labels of one name may come from several creatures.
        is_its = isinstance(effect, Application) and effect.source == origin.by
        for each in (x for x in effect.modifiers if (x.on, x.grants) == ("effect", "immune")):
            if loose(each.only[0]) == action and (is_its or "mine" not in each.only[1:]):
                return effect.name
    return None


def active_conditions(creature: Creature, book: Rulebook) -> list[ActiveCondition]:
    """Its conditions and all that they imply, each once, without the suspended or custom labels."""
    if not (known := _names(creature) & book.conditions.keys()):
        return []
    held = suspended(creature, book) | _named_by(creature, "barred")
    own: dict[str, list[int | None]] = {name: [] for name in sorted(known - held)}
    for each in creature.conditions:
        if each.name in own:
            own[each.name].append(each.source)
    sources: dict[str, list[int | None]] = {name: [] for name in own}
    for cause, causers in own.items():
        for name in book.implied_by(cause):
            sources.setdefault(name, []).extend(causers or [None])
    return [
        ActiveCondition(name, book.condition(name), tuple(dict.fromkeys(causers)))
        for name, causers in sources.items()
        if name not in held
    ]


def can_act(creature: Creature, book: Rulebook) -> bool:
    if not creature.up or creature.barred_from("actions"):
        return False
    return not any(active.does.cannot_act for active in active_conditions(creature, book))


def is_incapacitated(creature: Creature, book: Rulebook) -> bool:
    """One that is only surprised, or has lost a turn, cannot act and is not this."""
    active = active_conditions(creature, book)
    return not creature.up or any(each.name == INCAPACITATED for each in active)


def is_unseen(creature: Creature, book: Rulebook) -> bool:
    return creature.hidden or any(each.does.unseen for each in active_conditions(creature, book))


def require_able(creature: Creature, book: Rulebook) -> None:
    """Refuse for a creature that cannot act."""
    if creature.up and (label := creature.barred_from("actions")):
        raise Refusal("{} cannot act, because of {}.", creature, label)
    if not can_act(creature, book):
        own = (each for each in condition_names(creature) if _prevents_acting(each, book))
        why = "incapacitated" if creature.down else list(own) or "dead"
        raise Refusal("{} is {}, and cannot act.", creature, why)


def _prevents_acting(name: str, book: Rulebook) -> bool:
    return any(book.condition(each).cannot_act for each in book.implied_by(name))


def bar_to_harming(attacker: Creature, target: int | None, book: Rulebook) -> str | None:
    """The condition, such as charmed, that keeps a creature from harming this one."""
    bars = (each for each in active_conditions(attacker, book) if each.does.cannot_harm_source)
    return next((each.name for each in bars if target in each.sources), None)


def require_free_to_harm(
    attacker: Creature,
    target: Creature,
    book: Rulebook,
    advice: str = "If another did this, name it in `by`.",
) -> None:
    """Refuse for a creature that would harm its charmer."""
    if bar := bar_to_harming(attacker, target.id, book):
        raise Refusal(f"{{}} is {{}} and cannot harm {{}}. {advice}", attacker, bar, target)


def immune_to(creature: Creature, name: str, book: Rulebook) -> bool:
    kept_off = map(fold, suspended(creature, book))
    return name in creature.stats.condition_immunities or fold(name) in kept_off


def require_room_for_condition(creature: Creature, count: int = 1) -> None:
    """Refuse beforehand: a blow that lands as play moves on must not stall the turn."""
    if len(creature.conditions) + count > limits.EFFECTS:
        raise Refusal(f"{{}} has {limits.EFFECTS} conditions, the limit. Remove some.", creature)


def with_caused_conditions(creature: Creature, name: str, book: Rulebook) -> Creature:
    """The creature with the conditions that this one causes: the unconscious fall prone."""
    for left in _left_by(name, book):
        if not immune_to(creature, left, book):
            creature = with_application(creature, Application(name=left))
    return creature


def _left_by(name: str, book: Rulebook) -> list[str]:
    return [left for each in book.implied_by(name) for left in book.condition(each).leaves]


def with_application(creature: Creature, application: Application) -> Creature:
    if application in creature.conditions:
        return creature
    return replace(creature, conditions=(*creature.conditions, application))


def maintained_by(names: list[str], name: str, book: Rulebook) -> str | None:
    """Which of these conditions keeps another from ending, if any does."""
    for other in names:
        if other != name and name in (*book.implied_by(other), *_left_by(other, book)):
            return other
    return None


def update_conditions(
    draft: EncounterDraft,
    creature: Creature,
    update: Callable[[Application], Application | None],
    *,
    removed: bool = False,
) -> Creature:
    """Change or end each application, and announce the conditions that have none left."""
    kept = tuple(filter(None, map(update, creature.conditions)))
    if kept == creature.conditions:
        return creature
    if len(kept) == len(creature.conditions):
        return draft.put(replace(creature, conditions=kept))
    ended = {each.name for each in creature.conditions} - {each.name for each in kept}
    if "ends" in creature.moments:
        gone = tuple(each for each in creature.conditions if each.name in ended)
        draft.due.append(Occurrence("ends", replace(creature, conditions=gone)))
    modified = {each.name for each in creature.conditions if each.does_more_than_recur}
    creature = draft.put(replace(creature, conditions=kept))
    for name in sorted(ended):
        draft.emit(ConditionEnded(creature, name, removed, name in modified))
    return creature
