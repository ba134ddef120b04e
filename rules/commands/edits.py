"""The GM's changes to a creature, and bringing a character up to date from its sheet."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal

from rules import limits
from rules.amounts.parts import Quality
from rules.draft import EncounterDraft
from rules.engine import Agents, Command
from rules.events import Edited
from rules.mechanics.forms import leave_form
from rules.mechanics.health import announce_fall, at_zero, raise_hp, with_stats
from rules.mechanics.resources import refilled
from rules.mechanics.roster import bring_into_sight, claim_name, place_at
from rules.model.action import ActionList
from rules.model.clock import Place
from rules.model.creature import Creature, SavedAs
from rules.model.encounter import Encounter
from rules.model.resource import Supply
from rules.model.rulebook import Rulebook
from rules.model.stats import Defense, Level, StatBlock
from rules.names import fold, tidy
from rules.parsing.rows import filled_again
from rules.parsing.stat_line.stated import Stated
from rules.parsing.stats import (
    StatChanges,
    read_changes,
    require_no_dice,
    require_no_place,
    update_stats,
    with_reduction,
    with_stated,
)
from rules.refusal import Refusal

Clearable = Literal["owner", "ac", "at_zero", "saves", "condition_immunities", "notes"]


class NoChange(Refusal):
    """An edit would leave its creatures as they are."""


def _record(draft: EncounterDraft, before: list[Creature]) -> None:
    changed = [creature for creature in before if draft[creature.id] != creature]
    if not changed:
        raise NoChange("That changes nothing about {}.", before, hint="see_creature")
    for creature in changed:
        draft.emit(Edited(draft[creature.id], creature))


@dataclass(frozen=True, kw_only=True)
class Edit(Command):
    """Change any field. What is None stays as it is."""

    targets: tuple[int, ...]
    stats: StatChanges = field(default_factory=dict)
    hp: int | None = None
    initiative: int | None = None
    owner: int | None = None
    hidden: bool | None = None
    revealed: bool | None = None
    clear: Clearable | None = None
    on_sheet: bool = False  # It corrects a character's sheet, and is no event in play.
    author: int | None = None  # Of a note.

    def apply(self, draft: EncounterDraft) -> None:
        before = [
            draft.in_own_form(each) if self.on_sheet else draft[each] for each in self.targets
        ]
        require_no_dice(stated := read_changes(self.stats, draft.book))
        if draft.between_fights:
            require_no_place(stated.initiative)
        fight_only = self.initiative, self.owner, self.hidden, self.revealed, self.stats.get("name")
        if any(each is not None for each in fight_only) or self.clear == "owner":
            draft.require_fight("That change")
        for old in before:
            stats = self._stats(draft, old, stated)
            owner = None if self.clear == "owner" else self.owner or old.owner
            added, renamed = old.added_as, stats.name != old.stats.name
            draft.put(
                replace(
                    refilled(with_stats(old, stats, on_sheet=self.on_sheet), ()),
                    place=old.place if old.own_place else self._place(old, stated),
                    own_place=old.own_place and self._place(old, stated),
                    owner=owner,
                    saved=self._saved(draft, old, stats),
                    hidden=old.hidden or bool(self.hidden),
                    revealed=old.revealed if self.revealed is None else self.revealed,
                    provisional_number=old.provisional_number and not renamed,
                    added_as=replace(added, renamed=True) if added and renamed else added,
                )
            )
        if self.hidden is False:
            bring_into_sight(draft, [draft[old.id] for old in before if old.hidden])
        if self.hp is not None:
            for target in draft.living(self.targets):
                self._set_hp(draft, replace(draft[target.id], excess_wounds=0), self.hp)
        _record(draft, before)

    def changed(self, stats: StatBlock, stated: Stated, book: Rulebook) -> StatBlock:
        return with_stated(stats, stated, book)

    def _saved(self, draft: EncounterDraft, old: Creature, stats: StatBlock) -> SavedAs | None:
        if (saved := old.saved) is None:
            return None
        if stats.notes not in ("", old.stats.notes):
            saved = replace(saved, note_by=self.author)
        if self.hidden not in (None, old.hidden):
            saved = replace(saved, never_seen=bool(self.hidden) and not draft.turn.round)
        return saved

    def _place(self, old: Creature, stated: Stated) -> Place:
        initiative = stated.initiative if self.initiative is None else self.initiative
        # It keeps its rank, so that ties still go by the order of adding.
        own = old.rolled_place
        return own if initiative is None else place_at(initiative, own.rank)

    def _stats(self, draft: EncounterDraft, old: Creature, stated: Stated) -> StatBlock:
        stats = old.stats
        if self.clear and self.clear != "owner":
            blank = StatBlock(name=stats.name, max_hp=1)
            stats = update_stats(stats, **{self.clear: getattr(blank, self.clear)})
        stats = self.changed(stats, stated, draft.book)
        if old.form:  # Its class gives a form no slots.
            stats = replace(stats, action_list=old.stats.action_list)
        if fold(stats.name) != fold(old.stats.name):
            claim_name(draft, stats.name, hidden=old.hidden or bool(self.hidden))
        if self.hp is None:
            return stats
        most = stats.max_hp if "max_hp" in stated.values else limits.HP
        return replace(stats, max_hp=max(stats.max_hp, limits.within("`hp`", self.hp, 0, most)))

    def _set_hp(self, draft: EncounterDraft, creature: Creature, hp: int) -> None:
        if hp:
            raise_hp(draft, creature, hp)
        elif creature.form and creature.form.hp == "form":
            draft.emit(leave_form(draft, creature))
        elif creature.up:
            announce_fall(draft, draft.put(at_zero(draft, creature, "ruled")), None)


@dataclass(frozen=True, kw_only=True)
class EditStats(Edit):
    """Correct creatures by a stat line, as their player may too. Each keeps its wounds."""

    on_sheet: bool = True

    def acts_for(self, encounter: Encounter) -> Agents:
        return self.targets


@dataclass(frozen=True, kw_only=True)
class SetDefense(Command):
    """Add a level of defense against a type or, with no level, remove them all."""

    targets: tuple[int, ...]
    type: str
    level: Level | None
    unless: tuple[Quality, ...] = ()
    rounds: int | None = None

    def apply(self, draft: EncounterDraft) -> None:
        before = [draft[target] for target in self.targets]
        until = draft.duration(self.rounds)
        for old in before:
            if self.level is None:
                defenses = [each for each in old.stats.defenses if each.type != self.type]
            else:
                new = Defense(type=self.type, level=self.level, unless=self.unless, until=until)
                defenses = list(dict.fromkeys([*old.stats.defenses, new]))
            draft.put(replace(old, stats=update_stats(old.stats, defenses=tuple(defenses))))
        _record(draft, before)


@dataclass(frozen=True)
class SetReduction(Command):
    """Set one source of DR."""

    targets: tuple[int, ...]
    amount: int
    source: str

    def apply(self, draft: EncounterDraft) -> None:
        before = [draft[target] for target in self.targets]
        for old in before:
            reductions = with_reduction(old.stats.reductions, tidy(self.source), self.amount)
            draft.put(replace(old, stats=update_stats(old.stats, reductions=reductions)))
        _record(draft, before)


@dataclass(frozen=True)
class Reveal(Command):
    """Bring hidden creatures into sight. Numbers are shown, or made secret, only if asked."""

    needs_fight = True

    targets: tuple[int, ...]
    numbers: bool | None = None

    def apply(self, draft: EncounterDraft) -> None:
        targets = [draft[target] for target in self.targets]
        if self.numbers is None and not any(target.hidden for target in targets):
            raise Refusal("{}: in sight already. To show HP and AC, set `numbers`.", targets)
        Edit(targets=self.targets, hidden=False, revealed=self.numbers).apply(draft)


@dataclass(frozen=True)
class ReplaceSheet(Command):
    """Give a creature another stat block. It keeps its wounds, and what it has spent."""

    target: int
    stats: StatBlock

    def apply(self, draft: EncounterDraft) -> None:
        old = draft.in_own_form(self.target)
        new = refilled(with_stats(old, self.stats, on_sheet=True), ())
        draft.emit(Edited(draft.put(new), old))


def updated(old: StatBlock, sheet: StatBlock, stated: Iterable[str], book: Rulebook) -> StatBlock:
    """The old stat block with the fields that a sheet states, and with the sheet's actions."""
    changes = {field: getattr(sheet, field) for field in stated}
    if "defenses" in changes:
        changes["defenses"] += tuple(each for each in old.defenses if each.until)
    action_list = _merged(old.action_list or ActionList(), sheet.action_list or ActionList())
    stats = update_stats(old, action_list=action_list, **changes).without_stale_answers()
    # Each side's rows were filled in without the other's numbers and weapons.
    return filled_again(sheet, filled_again(old, stats, book), book)


def _merged(old: ActionList, sheet: ActionList) -> ActionList:
    """The sheet's entries, but for those that the player wrote and whatever theirs depend on."""
    written = [each for each in old.actions if not each.imported]
    parts = {part.action for each in written for way in each.alternatives for part in way}
    pools = {fold(cost.resource) for each in written for cost in each.costs}
    actions = {fold(each.name): each for each in sheet.actions}
    for action in old.actions:
        if not action.imported or (action.name in parts and action.name not in sheet.by_name):
            actions[fold(action.name)] = action
    supplies = {fold(each.name): each for each in sheet.supplies}
    for supply in old.supplies:
        is_needed = fold(supply.name) in pools - supplies.keys()
        if is_needed or not (supply.imported or _is_outdated(supply, sheet)):
            supplies[fold(supply.name)] = supply
    if len(actions) > limits.STORED_ACTIONS or len(supplies) > limits.SUPPLIES:
        raise Refusal(
            f"With those that you wrote, it would be past the limit of {limits.STORED_ACTIONS} "
            f"actions or {limits.SUPPLIES} pools. Remove some first."
        )
    return replace(
        old,
        actions=tuple(actions.values()),
        supplies=tuple(supplies.values()),
        sheet_notes=sheet.sheet_notes,
    )


def _is_outdated(supply: Supply, sheet: ActionList) -> bool:
    """Slots, hit dice and spellcasting are numbers as HP is, and so the sheet's count."""
    numbers = {fold(each.name) for each in supply.resources if each.slot_level or each.hit_die}
    return bool(numbers & sheet.resources.keys() or (supply.spellcasting and sheet.spellcasting))
