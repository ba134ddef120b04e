"""Adding, removing, killing and reviving creatures."""

from dataclasses import dataclass, replace
from itertools import groupby

from rules import limits
from rules.amounts.dice import roll_plain, total_of
from rules.amounts.formula import dice_in
from rules.amounts.parts import Parts
from rules.draft import EncounterDraft
from rules.engine import Agents, Command
from rules.events import Admitted, Edited, Joined, Left
from rules.mechanics.bodies import release_holds
from rules.mechanics.conditions import can_act
from rules.mechanics.durations import reanchor_durations
from rules.mechanics.health import kill, revive
from rules.mechanics.interpreter import resolve_pending
from rules.mechanics.roster import (
    claim_name,
    enter,
    name_copies,
    new_place,
    record_departure,
    require_room,
)
from rules.mechanics.turns import end_turn_for
from rules.model.character import Character
from rules.model.creature import AddedAs, Creature, SavedAs, Up
from rules.model.encounter import Encounter
from rules.model.stats import StatBlock
from rules.parsing.stats import update_stats
from rules.refusal import Refusal


@dataclass(frozen=True, kw_only=True)
class AddCreatures(Command):
    """Copies of one stat block, in one slot. Dice for `hp` are rolled for each."""

    needs_fight = True

    stats: StatBlock
    count: int = 1
    hp: Parts | None = None
    initiative: int | None = None
    owner: int | None = None
    hidden: bool = False
    summoned: bool = False
    private: bool = False  # The stat block is from a member's own bestiary.

    def apply(self, draft: EncounterDraft) -> None:
        require_room(draft, self.count)
        place = new_place(draft, self.initiative, self.stats.initiative_bonus)
        added = []
        for name in name_copies(draft, self.stats.name, self.count, hidden=self.hidden):
            stats = replace(self.stats, name=name, max_hp=self._max_hp(draft))
            creature = Creature(
                id=draft.new_id(),
                stats=stats,
                place=place,
                state=Up(hp=stats.max_hp),
                owner=self.owner,
                hidden=self.hidden,
                added_as=AddedAs(name=self.stats.name, private=self.private),
                summoned=self.summoned,
                provisional_number=self.hidden and name != self.stats.name,
            )
            added.append(draft.put(creature))
        draft.emit(Joined(tuple(added), initiative_rolled=self.initiative is None))

    def _max_hp(self, draft: EncounterDraft) -> int:
        if self.hp is None:
            return self.stats.max_hp
        hp = total_of(roll_plain(self.hp, draft.dice))
        rolled = any(dice_in(part.formula) for part in self.hp)
        return limits.within("HP", max(hp, 1) if rolled else hp, 1, limits.HP)


@dataclass(frozen=True)
class Summon(Command):
    """A player's creature brings in others, which act just after it and are never saved."""

    needs_fight = True

    by: int
    creatures: AddCreatures

    def acts_for(self, encounter: Encounter) -> Agents:
        return (self.by,)

    def apply(self, draft: EncounterDraft) -> None:
        summoner = draft[self.by]
        if summoner.hidden:  # The names that hidden creatures are given would show the GM's.
            raise Refusal("{} is hidden, so a GM must add what it summons.", summoner)
        owned = (each for each in draft.creatures.values() if each.owner == summoner.owner)
        if sum(each.summoned for each in owned) + self.creatures.count > limits.SUMMONED:
            raise Refusal(f"A player can have {limits.SUMMONED} summoned creatures in a fight.")
        placed = replace(
            self.creatures,
            owner=summoner.owner,
            hidden=False,
            summoned=True,
            initiative=summoner.place.initiative,
        )
        placed.apply(draft)


@dataclass(frozen=True, kw_only=True)
class Join(Command):
    """A member's character enters, with the wounds that it has, or as it left this fight."""

    needs_fight = True

    character: Character
    owner: int
    initiative: int | None = None
    ac: int | None = None
    note: str = ""
    note_by: int | None = None

    def acts_for(self, encounter: Encounter) -> Agents:
        return ()

    def apply(self, draft: EncounterDraft) -> None:
        require_room(draft, 1)
        character, stats = self.character, self.character.stats
        saved = SavedAs(name=claim_name(draft, stats.name), owner=self.owner, note_by=self.note_by)
        if self.ac not in (None, stats.ac):
            character = replace(character, stats=update_stats(stats, ac=self.ac))
        id_, place = draft.new_id(), new_place(draft, self.initiative, stats.initiative_bonus)
        creature = enter(draft, character.as_creature(id_, place, saved, self.note))
        draft.admissions.pop(self.owner, None)
        draft.emit(Joined((creature,), initiative_rolled=self.initiative is None))


@dataclass(frozen=True)
class JoinParty(Command):
    """Several characters enter at once."""

    needs_fight = True

    joins: tuple[Join, ...]

    def acts_for(self, encounter: Encounter) -> Agents:
        return ()

    def apply(self, draft: EncounterDraft) -> None:
        for join in self.joins:
            join.apply(draft)


@dataclass(frozen=True)
class AddPrepared(Command):
    """The creatures of a prepared encounter enter an empty fight, in their slots."""

    needs_fight = True

    prepared: Encounter

    def apply(self, draft: EncounterDraft) -> None:
        draft.last_id = max(draft.last_id, self.prepared.last_id)
        draft.copy_numbers = dict(self.prepared.copy_numbers)
        for _, slot in groupby(self.prepared.in_order(), lambda c: (c.place, c.hidden)):
            draft.emit(Joined(tuple(map(draft.put, slot)), initiative_rolled=False))


@dataclass(frozen=True)
class Admit(Command):
    """The GM lets in a member who could not otherwise join."""

    needs_fight = True

    member: int

    def apply(self, draft: EncounterDraft) -> None:
        if draft.admissions.get(self.member):
            raise Refusal("That member may join already.")
        draft.admissions[self.member] = True
        draft.emit(Admitted(self.member))


@dataclass(frozen=True)
class Remove(Command):
    """Take creatures out of the fight, or out of the party. If it was their turn, it passes on.

    A player whom the GM leaves with no creature, or who withdraws one that cannot act, is kept out.
    """

    targets: tuple[int, ...]
    withdrawn: bool = False  # By their own player.

    def apply(self, draft: EncounterDraft) -> None:
        resolve_pending(draft, lambda blow: not {blow.target, blow.asked}.isdisjoint(self.targets))
        places = {target: draft[target].place for target in self.targets}
        staying = {_member(c) for c in draft.creatures.values() if c.id not in self.targets}
        for target in self.targets:
            release_holds(draft, draft[target], "left")
            creature = draft.remove(target)
            member = None if draft.between_fights else _member(creature)
            barred = not can_act(creature, draft.book) if self.withdrawn else member not in staying
            if member and barred:
                draft.admissions[member] = False
            record_departure(draft, creature)
            draft.emit(Left(creature, barred=barred and member is not None))
        reanchor_durations(draft, places)
        # A player who leaves must not settle another's choice by passing the turn on.
        asked = self.withdrawn and draft.to_encounter().waits_for(other_than=None)
        end_turn_for(draft, self.targets, pass_on=not asked)


@dataclass(frozen=True)
class LeaveOut(Command):
    """Take creatures out of a stored step. No blow lands, and no turn passes."""

    targets: tuple[int, ...]

    def apply(self, draft: EncounterDraft) -> None:
        for blow in list(draft.waiting.values()):
            if blow.target in self.targets or blow.origin.by in self.targets:
                del draft.waiting[blow.id]
        acting = tuple(each for each in draft.turn.acting if each not in self.targets)
        is_asked = bool(draft.to_encounter().waits_for(other_than=None))
        waits = draft.turn.ends_when_answered and is_asked
        draft.turn = replace(draft.turn, acting=acting, ends_when_answered=waits)
        Remove(self.targets, withdrawn=True).apply(draft)


def _member(creature: Creature) -> int | None:
    """Whose place in the fight it holds. A character that is lent is still its owner's."""
    if creature.summoned:
        return None
    return creature.saved.owner if creature.saved else creature.owner


@dataclass(frozen=True)
class Dismiss(Command):
    """A player takes out creatures that they summoned."""

    needs_fight = True

    targets: tuple[int, ...]

    def acts_for(self, encounter: Encounter) -> Agents:
        return self.targets

    def apply(self, draft: EncounterDraft) -> None:
        if others := [draft[each] for each in self.targets if not draft[each].summoned]:
            raise Refusal("{} was not summoned, and cannot be dismissed.", others[0])
        Remove(self.targets).apply(draft)


@dataclass(frozen=True)
class GiveUp(Command):
    """A member stops playing creatures. Each goes back to its owner or the GM, or is dismissed."""

    needs_fight = True

    targets: tuple[int, ...]

    def apply(self, draft: EncounterDraft) -> None:
        creatures = [draft[each] for each in self.targets]
        for old in (each for each in creatures if not each.summoned):
            owner = old.saved.owner if old.saved else None
            draft.emit(Edited(draft.put(replace(old, owner=owner)), old))
        if summoned := tuple(each.id for each in creatures if each.summoned):
            Remove(summoned, withdrawn=True).apply(draft)


@dataclass(frozen=True)
class Kill(Command):
    """The GM rules that creatures are dead."""

    targets: tuple[int, ...]

    def apply(self, draft: EncounterDraft) -> None:
        for target in draft.living(self.targets):
            kill(draft, target, "ruled")


@dataclass(frozen=True)
class Revive(Command):
    """The GM brings dead creatures back to life."""

    targets: tuple[int, ...]
    hp: int = 1

    def apply(self, draft: EncounterDraft) -> None:
        limits.within("`hp`", self.hp, 1, limits.HP)
        for target in (draft[each] for each in self.targets):
            if not target.dead:
                raise Refusal("{} is not dead.", target, hint="wake")
            revive(draft, target, self.hp)
