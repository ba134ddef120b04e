"""Adding and removing conditions, and the burning and submerged hazards."""

from dataclasses import dataclass, replace
from typing import Literal

from rules import limits
from rules.abilities import Ability
from rules.draft import EncounterDraft
from rules.engine import Agents, Command
from rules.events import HazardAdded, HazardRemoved, Unaffected
from rules.mechanics.concentration import end_concentration
from rules.mechanics.conditions import (
    active_conditions,
    condition_names,
    immune_to,
    maintained_by,
    require_able,
    require_free_to_harm,
    require_room_for_condition,
    update_conditions,
)
from rules.mechanics.interpreter import run
from rules.mechanics.modifiers import can_burn
from rules.mechanics.rolls import storable_damage
from rules.mechanics.workload import require_light_round
from rules.model.aim import Aim
from rules.model.blow import Origin
from rules.model.clock import NextTurn
from rules.model.creature import Creature, Hazard, HazardName, Lying
from rules.model.encounter import Encounter
from rules.model.modifier import Modifier
from rules.model.rulebook import PRONE, Rulebook
from rules.model.steps import CONCENTRATION, ApplyStep, SavingThrow, Trigger, UntilTurn
from rules.names import fold
from rules.refusal import Refusal

_CONCENTRATION = {CONCENTRATION, "concentrating"}


@dataclass(frozen=True, kw_only=True)
class AddCondition(Command):
    """Apply conditions, for good or for a while. `damage` is ongoing, and goes with the first."""

    targets: tuple[int, ...]
    names: tuple[str, ...]
    source: int | None = None
    rounds: int | None = None
    until: NextTurn | None = None
    save: Ability | None = None
    dc: int | None = None
    damage: str | None = None
    modifiers: tuple[Modifier, ...] = ()  # These go with the first too.
    knowingly: bool = True  # A secret immunity is found out at the table, and not in a refusal.

    def acts_for(self, encounter: Encounter) -> Agents:
        return ()

    def harmed(self, book: Rulebook) -> tuple[int, ...]:
        first, *others = self.names
        harmful = self.damage or book.harms(first, self.modifiers)
        harmful = harmful or any(book.harms(name, ()) for name in others)
        return self.targets if harmful else ()

    def apply(self, draft: EncounterDraft) -> None:
        if self.source:
            for harmed in self.harmed(draft.book):
                advice = "If another did this, name it in `source`."
                require_free_to_harm(draft[self.source], draft[harmed], draft.book, advice)
        if self.rounds is not None and self.until:
            raise Refusal("Give `rounds` or `until`, not both.")
        targets = draft.living(self.targets)
        immune = (immune_to(target, name, draft.book) for target in targets for name in self.names)
        if self.knowingly and all(immune):
            raise Refusal("{} cannot be {}: immune.", targets, list(self.names))
        for target in targets:
            require_room_for_condition(target, len(self.names))
        rounds, until = self.rounds, self.until
        if rounds is not None:
            limits.within("The number of rounds", rounds, 1, limits.LONGEST_DURATION)
        step = ApplyStep(
            name=self.names[0],
            duration=UntilTurn(edge=until.edge, whose=until.creature) if until else rounds,
            modifiers=self.modifiers,
            triggers=(Trigger.of_save_ends(save),) if (save := self._save()) else (),
        )
        others = [replace(step, name=name, modifiers=()) for name in self.names[1:]]
        if self.damage is not None:
            step = step.with_trigger(Trigger.of_ongoing(storable_damage(self.damage, draft)))
        if self.source or until or (rounds and rounds < limits.HOUR) or step.triggers:
            draft.require_fight("A condition with an end, a source or damage")
        origin, aim = Origin(by=self.source, hit=False), Aim(targets=self.targets)
        for each in (step, *others):
            run(draft, [each], origin, aim)
        if self.damage or self.save:
            require_light_round(draft)

    def _save(self) -> SavingThrow | None:
        if self.save is None and self.dc is None:
            return None
        if self.save is None or self.dc is None:
            raise Refusal("A save that ends a condition needs both `save` and `dc`.")
        return SavingThrow(ability=self.save, dc=limits.within("`dc`", self.dc, 0, limits.MODIFIER))


@dataclass(frozen=True)
class RemoveCondition(Command):
    """End every application of some conditions. The word `concentration` ends that."""

    targets: tuple[int, ...]
    names: tuple[str, ...]

    def acts_for(self, encounter: Encounter) -> Agents:
        return ()

    def apply(self, draft: EncounterDraft) -> None:
        targets, keys = draft.living(self.targets), set(map(fold, self.names))
        affected = [t for t in targets if any(fold(each.name) in keys for each in t.conditions)]
        concentrating = [t for t in targets if t.concentrating and keys & _CONCENTRATION]
        for target in targets:
            self._check(draft, target)
        if not affected and not concentrating:
            held = sorted({name for target in targets for name in condition_names(target)})
            raise Refusal(
                "{}: not {}. Conditions now: {}.", targets, list(self.names), held or "none"
            )
        for target in affected:
            update_conditions(
                draft, target, lambda each: None if fold(each.name) in keys else each, removed=True
            )
        for target in concentrating:
            end_concentration(draft, target.id, removed=True)

    def _check(self, draft: EncounterDraft, target: Creature) -> None:
        applied = {each.name for each in target.conditions}
        staying = [n for n in condition_names(target) if n not in applied or n not in self.names]
        for name in self.names:
            if holder := maintained_by(staying, name, draft.book):
                raise Refusal("{} stays {} for as long as it is {}.", target, name, holder)
            if name in staying:
                raise Refusal("{} is down at 0 HP. Healing wakes it.", target)


@dataclass(frozen=True)
class StandUp(Command):
    """A prone creature gets to its feet, unless something keeps it from moving."""

    by: int

    def acts_for(self, encounter: Encounter) -> Agents:
        return (self.by,)

    def apply(self, draft: EncounterDraft) -> None:
        creature = draft[self.by]
        require_able(creature, draft.book)
        for active in active_conditions(creature, draft.book):
            if active.does.cannot_move:
                raise Refusal("{} is {}, and cannot move to stand up.", creature, active.name)
        RemoveCondition((self.by,), (PRONE,)).apply(draft)


@dataclass(frozen=True)
class AddHazard(Command):
    """Set creatures alight, or put them under water."""

    needs_fight = True

    targets: tuple[int, ...]
    hazard: Hazard
    knowingly: bool = True  # A secret immunity is found out at the table, and not in a refusal.

    def acts_for(self, encounter: Encounter) -> Agents:
        return ()

    def harmed(self, book: Rulebook) -> tuple[int, ...]:
        return self.targets

    def apply(self, draft: EncounterDraft) -> None:
        if self.hazard.damage is not None:
            storable_damage(self.hazard.damage, draft)
        targets = draft.living(self.targets)
        if self.knowingly and all(self._immunity(draft, target) for target in targets):
            raise Refusal("{} cannot burn: submerged, or immune to fire.", targets)
        if all(target.hazard == self.hazard for target in targets):
            raise Refusal("{}: {} already.", targets, self.hazard.name)
        for target in targets:
            if why := self._immunity(draft, target):
                draft.emit(Unaffected(target, self.hazard.name, why))
            else:
                doused = self.hazard.name == "submerged" and target.is_in("burning")
                draft.emit(HazardAdded(draft.put(replace(target, hazard=self.hazard)), doused))
        if self.hazard.damage:
            require_light_round(draft)

    def _immunity(
        self, draft: EncounterDraft, target: Creature
    ) -> Literal["immune", "submerged"] | None:
        if self.hazard.name != "burning":
            return None
        if target.is_in("submerged"):
            return "submerged"
        return None if can_burn(target, draft.book) else "immune"


@dataclass(frozen=True)
class RemoveHazard(Command):
    """Put a fire out, or get creatures out of the water."""

    needs_fight = True

    targets: tuple[int, ...]
    name: HazardName
    by: int | None = None

    def acts_for(self, encounter: Encounter) -> Agents:
        return (self.by,)

    def apply(self, draft: EncounterDraft) -> None:
        targets = draft.living(self.targets)
        affected = [target for target in targets if target.is_in(self.name)]
        if not affected:
            nobody = "{} is not" if len(targets) == 1 else "None of {} is"
            raise Refusal(nobody + " {} now.", targets, self.name)
        for target in affected:
            by = None if self.by == target.id else draft.find(self.by)
            draft.emit(HazardRemoved(draft.put(replace(target, hazard=None)), self.name, by))


@dataclass(frozen=True)
class ReturnToWater(Command):
    """A body that was dropped falls back into the water that it was lifted from."""

    needs_fight = True

    target: int

    def acts_for(self, encounter: Encounter) -> Agents:
        return ()

    def harmed(self, book: Rulebook) -> tuple[int, ...]:
        return (self.target,)

    def apply(self, draft: EncounterDraft) -> None:
        body = draft[self.target].body
        if not (isinstance(body, Lying) and body.from_water):
            raise Refusal("{} no longer lies where it was dropped.", draft[self.target])
        draft.put_body(draft[self.target], replace(body, from_water=False))
        AddHazard((self.target,), Hazard(name="submerged")).apply(draft)
