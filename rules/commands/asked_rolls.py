"""The GM asks for a roll, and each creature makes it when its player is ready."""

from dataclasses import dataclass, replace

from rules import limits
from rules.draft import EncounterDraft
from rules.engine import Agents, Command
from rules.events import RollAsked, Tested
from rules.mechanics.d20 import best_skill, roll_check, roll_save
from rules.mechanics.interpreter import resolve, shared_rolls
from rules.mechanics.workload import require_light_round, require_light_use
from rules.model.action import Action
from rules.model.asked_roll import AskedRoll, RollResult, WantedRoll
from rules.model.blow import Blow, Origin
from rules.model.creature import Creature
from rules.model.encounter import Encounter
from rules.refusal import Refusal


@dataclass(frozen=True)
class AskForRoll(Command):
    """With no targets, it is for every hero. A hidden creature rolls at once, and is not listed."""

    wanted: WantedRoll
    targets: tuple[int, ...] = ()

    def apply(self, draft: EncounterDraft) -> None:
        wanted, creatures = self.wanted, draft.living(self.targets) or self._heroes(draft)
        if down := [each for each in creatures if not wanted.is_open_to(each)]:
            raise Refusal("{} is down, and makes no checks.", down[0])
        trap = Action(name="Trap", steps=wanted.steps)
        if trap.is_brief:
            draft.require_fight("An effect of less than an hour")
        require_light_use([(trap, len(creatures))], [], creatures)
        asked = AskedRoll(
            id=draft.new_id(),
            wanted=wanted,
            targets=tuple(each.id for each in creatures if not each.hidden),
            rolls=shared_rolls(draft, wanted.steps, _origin(wanted)),
        )
        draft.emit(RollAsked(tuple(creatures), wanted))
        _answer(draft, asked, [each for each in creatures if each.hidden], None)
        if asked.targets:
            still_open = [each for each in draft.asked.values() if _is_open(each, draft.before)]
            draft.asked = {each.id: each for each in [*still_open, asked][-limits.ASKED_ROLLS :]}

    def _heroes(self, draft: EncounterDraft) -> list[Creature]:
        heroes = (each for each in draft.before.in_order() if each.owner and not each.summoned)
        if not (found := list(filter(self.wanted.is_open_to, heroes))):
            raise Refusal("No hero here can make that roll. Say who is to.")
        return found


def _is_open(asked: AskedRoll, encounter: Encounter) -> bool:
    return any(not each.hidden for each in encounter.yet_to_roll(asked))


def find_asked(encounter: Encounter, asked_id: int) -> AskedRoll:
    if asked := next((each for each in encounter.asked if each.id == asked_id), None):
        return asked
    raise Refusal("That roll is no longer asked for.")


@dataclass(frozen=True)
class MakeAskedRoll(Command):
    """These creatures make a roll that was asked of them. `thrown` is the table's d20 for one."""

    asked: int
    by: tuple[int, ...]
    thrown: int | None = None

    def acts_for(self, encounter: Encounter) -> Agents:
        return self.by

    def apply(self, draft: EncounterDraft) -> None:
        asked, creatures = find_asked(draft.before, self.asked), draft.living(self.by)
        waiting = {each.id for each in draft.before.yet_to_roll(asked)}
        if done := [each for each in creatures if each.id not in waiting]:
            raise Refusal("{} has no such roll left to make.", done[0])
        _answer(draft, asked, creatures, self.thrown)


@dataclass(frozen=True)
class MakeOwnRoll(Command):
    """A check or a plain save that nobody asked for."""

    wanted: WantedRoll
    by: tuple[int, ...]
    thrown: int | None = None

    def acts_for(self, encounter: Encounter) -> Agents:
        return self.by

    def apply(self, draft: EncounterDraft) -> None:
        if self.wanted.steps:
            raise Refusal("A roll of your own has no effect. Give only the skill or the save.")
        _require_one_die_each(self.thrown, len(self.by))
        for creature in draft.living(self.by):
            draft.emit(_tested(draft, creature, self.wanted, self.thrown))


def _require_one_die_each(thrown: int | None, creatures: int) -> None:
    if thrown is not None and limits.within("A d20", thrown, 1, 20) and creatures > 1:
        raise Refusal("A thrown die is one creature's, and this is for {}.", creatures)


def _answer(
    draft: EncounterDraft, asked: AskedRoll, creatures: list[Creature], thrown: int | None
) -> None:
    _require_one_die_each(thrown, len(creatures))
    wanted = asked.wanted
    for creature in creatures:
        if wanted.steps:
            draft.record_result(asked.id, creature.id, RollResult())
            blow = Blow(
                id=draft.new_id(),
                origin=_origin(wanted),
                target=creature.id,
                steps=wanted.steps,
                rolls=asked.rolls,
                asked_roll=asked.id,
                call=wanted.call(thrown),
            )
            resolve(draft, blow)
        else:
            tested = _tested(draft, creature, wanted, thrown)
            draft.record_result(asked.id, creature.id, tested.result)
            draft.emit(replace(tested, asked=True))
    if wanted.steps and creatures:
        require_light_round(draft)


def _origin(wanted: WantedRoll) -> Origin:
    return Origin(dc=wanted.dc, area=wanted.area, labels="magical" if wanted.magical else None)


def _tested(
    draft: EncounterDraft, creature: Creature, wanted: WantedRoll, thrown: int | None
) -> Tested:
    call = wanted.call(thrown)
    if wanted.test == "check":
        skill = best_skill(creature, wanted.skills)
        return roll_check(draft, creature, wanted.dc, wanted.ability, skill, call)
    tested = roll_save(draft, creature, wanted.dc, wanted.ability, call=call)
    return replace(tested, changeable=not (tested.success or draft.between_fights))
