"""Adding and removing a creature's stored actions."""

from dataclasses import dataclass, replace

from rules import limits
from rules.actions.attacks import Attack
from rules.draft import EncounterDraft
from rules.engine import Action
from rules.events import ActionListChanged
from rules.mechanics.resources import refilled
from rules.model.creature import Creature
from rules.model.stored_action import ActionList, StoredAction
from rules.names import fold, match_name, tidy
from rules.parsing.stored_actions import parse_action, parse_regeneration
from rules.refusal import Refusal

REGENERATION = "Regeneration"


@dataclass(frozen=True)
class AddStoredAction(Action):
    """Give creatures an action, or regeneration. It replaces an action of the same name."""

    targets: tuple[int, ...]
    name: str
    text: str

    def apply(self, draft: EncounterDraft) -> None:
        regeneration = parse_regeneration(self.name, self.text, draft.book)
        changed: dict[str, tuple[ActionList, StoredAction]] = {}  # Copies share the work.
        for creature in [draft[target] for target in self.targets]:
            if regeneration:
                stats = replace(creature.stats, regeneration=regeneration)
                draft.emit(
                    ActionListChanged(draft.put(replace(creature, stats=stats)), REGENERATION, None)
                )
                continue
            old = creature.stats.action_list or ActionList()
            if old.digest not in changed:
                action = parse_action(self.name, self.text, draft.book, old.actions)
                changed[old.digest] = with_action(creature, action), action
            action_list, action = changed[old.digest]
            _store(draft, creature, action_list, action.name, action)


@dataclass(frozen=True)
class RemoveStoredAction(Action):
    """Take an action, or regeneration, away from the creatures that have it."""

    targets: tuple[int, ...]
    name: str

    def apply(self, draft: EncounterDraft) -> None:
        creatures = [draft[target] for target in self.targets]
        known = [each.name for creature in creatures for each in creature.stats.actions]
        known += [REGENERATION for creature in creatures if creature.stats.regeneration]
        name = match_name(self.name, list(dict.fromkeys(known)), "action")
        for creature in creatures:
            stats = creature.stats
            if stats.action_list and stats.action(name):
                _require_unused(creature, name)
                kept = tuple(each for each in stats.actions if each.name != name)
                _store(draft, creature, replace(stats.action_list, actions=kept), name, None)
            elif name == REGENERATION and stats.regeneration:
                without = replace(creature, stats=replace(stats, regeneration=None))
                draft.emit(ActionListChanged(draft.put(without), name, None))


@dataclass(frozen=True)
class KeepAttack(Action):
    """Make a typed attack, and keep it as a stored action."""

    attack: Attack
    name: str

    def apply(self, draft: EncounterDraft) -> None:
        attack, creature = self.attack, draft[self.attack.by]
        action = StoredAction(name=tidy(self.name), steps=(attack.step(draft),))
        _store(draft, creature, with_action(creature, action), action.name, action)
        attack.apply(draft)


def with_action(creature: Creature, action: StoredAction) -> ActionList:
    """The creature's list with this action added, or in the place of its namesake."""
    old = creature.stats.action_list or ActionList()
    same = next((each for each in old.actions if fold(each.name) == fold(action.name)), None)
    if same is None:
        if len(old.actions) >= limits.STORED_ACTIONS:
            most = limits.STORED_ACTIONS
            raise Refusal(f"{{}} has {most} actions, the limit. Remove one first.", creature)
        return replace(old, actions=(*old.actions, action))
    if action.alternatives:
        _require_unused(creature, same.name)
    action = replace(action, name=same.name)  # Multiattacks refer to it by this spelling.
    return replace(old, actions=tuple(action if each is same else each for each in old.actions))


def _parts_named(action: StoredAction) -> set[str]:
    return {each.action for alternative in action.alternatives for each in alternative}


def _require_unused(creature: Creature, name: str) -> None:
    for action in creature.stats.actions:
        if name in _parts_named(action):
            raise Refusal("{} is part of {}. Change or remove that first.", name, action.name)


def _store(
    draft: EncounterDraft,
    creature: Creature,
    action_list: ActionList,
    name: str,
    action: StoredAction | None,
) -> None:
    stats = replace(
        creature.stats, action_list=action_list if action_list != ActionList() else None
    )
    changed = refilled(replace(creature, stats=stats), ())
    draft.emit(ActionListChanged(draft.put(changed), name, action))
