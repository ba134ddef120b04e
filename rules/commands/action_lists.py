"""Adding and removing a creature's stored actions and supplies."""

from dataclasses import dataclass, replace
from typing import TypeVar

from rules import limits
from rules.commands.attacks import Attack
from rules.draft import EncounterDraft
from rules.engine import Agents, Command
from rules.events import ActionListChanged
from rules.mechanics.resources import refilled
from rules.model.action import Action, ActionList
from rules.model.creature import Creature
from rules.model.encounter import Encounter
from rules.model.resource import COUNTER_USES, LAIR, LEGENDARY, REACTION, Cost, Supply
from rules.model.rulebook import Rulebook
from rules.model.stats import StatBlock
from rules.names import fold, match_name, tidy, unknown
from rules.parsing.common.multiattack import stem
from rules.parsing.entries import Entry, parse_entry
from rules.parsing.rows import filled_again
from rules.parsing.weapons import completed, in_full
from rules.refusal import Refusal

Listed = TypeVar("Listed", Action, Supply)

_BUILT_IN = (REACTION, LEGENDARY, LAIR, COUNTER_USES)


@dataclass(frozen=True)
class AddAction(Command):
    """Give creatures what a text says. It replaces an action or supply of the same name."""

    targets: tuple[int, ...]
    name: str
    text: str

    def acts_for(self, encounter: Encounter) -> Agents:
        return self.targets

    def apply(self, draft: EncounterDraft) -> None:
        changed: dict[str, tuple[StatBlock, list[Entry]]] = {}  # Copies share the work.
        for creature in map(draft.in_own_form, self.targets):
            old = creature.stats
            if (key := (old.action_list or ActionList()).digest) not in changed:
                changed[key] = with_text(old, self.name, self.text, draft.book)
            new, entries = changed[key]
            creature_now = _store(draft, creature, replace(old, action_list=new.action_list))
            for entry in entries:
                draft.emit(ActionListChanged(creature_now, entry.name, entry))


@dataclass(frozen=True)
class RemoveAction(Command):
    """Take an action or a supply away from the creatures that have it."""

    targets: tuple[int, ...]
    name: str

    def acts_for(self, encounter: Encounter) -> Agents:
        return self.targets

    def apply(self, draft: EncounterDraft) -> None:
        creatures = list(map(draft.in_own_form, self.targets))
        known = [name for creature in creatures for name in entry_names(creature.stats)]
        name = match_name(self.name, known, "action")
        for creature in creatures:
            if name in entry_names(creature.stats):
                stats = without_entry(creature.stats, name)
                draft.emit(ActionListChanged(_store(draft, creature, stats), name, None))


@dataclass(frozen=True)
class KeepAttack(Command):
    """Make a typed attack, and keep it as a stored action."""

    attack: Attack
    name: str

    def acts_for(self, encounter: Encounter) -> Agents:
        return self.attack.acts_for(encounter)

    def apply(self, draft: EncounterDraft) -> None:
        attack, creature = self.attack, draft.in_own_form(self.attack.by)
        action = Action(name=tidy(self.name), steps=(attack.step(draft),))
        stats, kept = with_entry(creature.stats, action)
        draft.emit(ActionListChanged(_store(draft, creature, stats), kept.name, kept))
        attack.apply(draft)


def _store(draft: EncounterDraft, creature: Creature, stats: StatBlock) -> Creature:
    stats = filled_again(creature.stats, stats, draft.book).without_stale_answers()
    return draft.put(refilled(replace(creature, stats=stats), ()))


def entries_of(stats: StatBlock) -> dict[str, Action | Supply]:
    """All that can be edited or removed, by name."""
    return {each.name: each for each in listed(stats)}


def entry_names(stats: StatBlock) -> list[str]:
    return list(entries_of(stats))


def listed(stats: StatBlock) -> list[Action | Supply]:
    return [*stats.actions, *(stats.action_list.supplies if stats.action_list else ())]


def _spelling(stats: StatBlock, name: str) -> str:
    """A namesake keeps its spelling, since multiattacks and standing answers refer to it."""
    return next((each.name for each in listed(stats) if fold(each.name) == fold(name)), name)


def with_text(
    stats: StatBlock, name: str, text: str, book: Rulebook
) -> tuple[StatBlock, list[Entry]]:
    """The stat block with all that a text gives, and each of those as it is kept."""
    kept: list[Entry] = []
    text = in_full(name, text, book)
    for read in parse_entry(_spelling(stats, name), text, book, stats.actions):
        entry = completed(read, text, stats, book) if isinstance(read, Action) else read
        stats, added = with_entry(stats, entry)
        kept.append(added)
    return stats, kept


def with_entry(stats: StatBlock, entry: Action | Supply) -> tuple[StatBlock, Action | Supply]:
    """The stat block with this added, or in its namesake's place, and the entry as it is kept."""
    old = stats.action_list or ActionList()
    entry = replace(entry, name=_spelling(stats, entry.name))
    others = _changed(old, entry.name, None)
    if isinstance(entry, Action):
        costs = (_cost_in_a_known_pool(each, others) for each in entry.costs)
        entry = replace(entry, costs=tuple(costs))
    _require_room(stats.name, others, entry)
    new = _changed(old, entry.name, entry)
    _require_nothing_broken(old, new, entry.name)
    return replace(stats, action_list=new).without_stale_answers(), entry


def without_entry(stats: StatBlock, name: str) -> StatBlock:
    """The stat block without one of its `entry_names`."""
    if stats.action_list is None or all(each.name != name for each in listed(stats)):
        return stats
    new = _changed(stats.action_list, name, None)
    _require_nothing_broken(stats.action_list, new, name)
    return replace(stats, action_list=None if new == ActionList() else new).without_stale_answers()


def _changed(old: ActionList, name: str, entry: Action | Supply | None) -> ActionList:
    return replace(
        old,
        actions=_put(old.actions, name, entry if isinstance(entry, Action) else None),
        supplies=_put(old.supplies, name, entry if isinstance(entry, Supply) else None),
    )


def _put(entries: tuple[Listed, ...], name: str, entry: Listed | None) -> tuple[Listed, ...]:
    by_name: dict[str, Listed | None] = {each.name: each for each in entries}
    return tuple(each for each in (by_name | {name: entry}).values() if each)


def _cost_in_a_known_pool(cost: Cost, action_list: ActionList) -> Cost:
    """The cost, by the pool's own name if it was typed as `superiority die` or `ki points`."""
    pools = [*(each.name for each in action_list.resources.values()), *_BUILT_IN]
    if fold(cost.resource) in map(fold, pools):
        return cost
    if meant := [pool for pool in pools if _singular(pool) == _singular(cost.resource)]:
        return replace(cost, resource=meant[0])
    otherwise = "Add it first, with a text such as `pool 4/short rest`."
    raise unknown("pool", cost.resource, pools, otherwise=otherwise)


def _singular(pool: str) -> str:
    return stem(pool.lower().replace("dice", "die")).removesuffix("point")


def _require_room(whose: str, others: ActionList, entry: Action | Supply) -> None:
    if isinstance(entry, Action):
        what, count, most = "actions", len(others.actions), limits.STORED_ACTIONS
        resources = entry.own_resources
    else:
        what, count, most = "pools and sets of slots", len(others.supplies), limits.SUPPLIES
        resources = entry.resources
    if count >= most:
        raise Refusal(f"{{}} has {most} {what}, the limit. Remove one first.", whose)
    names = {fold(each.name) for each in resources}
    for action in others.actions:
        if twice := [each.name for each in action.own_resources if fold(each.name) in names]:
            raise Refusal("The action {} has uses called {}. Rename it first.", action.name, twice)
    for supply in others.supplies:
        twice = [each.name for each in supply.resources if fold(each.name) in names]
        if isinstance(entry, Supply) and entry.spellcasting and supply.spellcasting:
            twice.append("spellcasting")
        if twice:
            raise Refusal("{} gives {} already. Change or remove that first.", supply.name, twice)


def _require_nothing_broken(old: ActionList, new: ActionList, name: str) -> None:
    """Refuse a change that takes away what another action needs."""
    changed = new.by_name.get(name)
    can_be_a_part = changed and changed.when == "chosen" and not changed.alternatives
    lost = old.resources.keys() - new.resources.keys() - set(map(fold, _BUILT_IN))
    for action in new.actions:
        parts = (each.action for alternative in action.alternatives for each in alternative)
        if name in parts and not (can_be_a_part or action.row):  # A row follows the change.
            raise Refusal("{} is part of {}. Change or remove that first.", name, action.name)
        if any(fold(each.resource) in lost for each in action.costs):
            raise Refusal("{} is spent by {}. Change or remove that first.", name, action.name)
