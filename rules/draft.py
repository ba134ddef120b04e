"""The working copy of an encounter, which one command changes."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules import limits
from rules.amounts.amount import Amount
from rules.amounts.dice import Dice, Roll, roll_plain
from rules.events import Event
from rules.model.asked_roll import RollResult
from rules.model.clock import Clock, LongDuration
from rules.model.creature import Carried, Creature, Down, Lying
from rules.model.encounter import Encounter
from rules.model.moment import Moment
from rules.model.rulebook import Rulebook
from rules.model.ruleset import Ruleset
from rules.refusal import Refusal


def require_own_form(creature: Creature) -> Creature:
    """The creature, or a refusal if its own stat block is put aside."""
    if form := creature.form:
        raise Refusal("{} is in another form. End {} first.", creature, form.needs)
    return creature


@dataclass(frozen=True)
class Occurrence:
    """A moment that has come for a creature, which is kept as it was then."""

    moment: Moment
    creature: Creature
    other: int | None = None  # Whom it missed, or who hit it.
    tags: tuple[str, ...] = ()  # Of that attack.
    damage: int = 0  # What it took.
    caused: bool = False  # By what another moment set off.


class EncounterDraft:
    """An encounter opened for change. The encounter that it came from is never touched."""

    def __init__(self, encounter: Encounter, dice: Dice, book: Rulebook) -> None:
        self.before = encounter
        self.dice = dice
        self._tables = book
        self.play_by(encounter.ruleset)
        self.creatures = {creature.id: creature for creature in encounter.creatures}
        self.turn = encounter.turn
        self.strikes = {strike.id: strike for strike in encounter.strikes}
        self.waiting = {blow.id: blow for blow in encounter.waiting}
        self.copy_numbers = dict(encounter.copy_numbers)
        self.last_id = encounter.last_id
        self.admissions = dict(encounter.admissions)
        self.departed = encounter.departed
        self.between_fights = encounter.between_fights
        self.asked = {each.id: each for each in encounter.asked}
        self.events: list[Event] = []
        self.due = deque[Occurrence]()  # Their triggers wait until every target has been struck.
        self.workload_left = limits.WORKLOAD  # For those triggers.
        # Each creature that changed since consequences were last applied, as it was before.
        self.changed: dict[int, Creature | None] = {}
        self._held = {c.id: c for c in encounter.creatures if c.down and c.paused}

    def play_by(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self.book = self._tables.as_played_by(ruleset)

    def to_encounter(self) -> Encounter:
        """The encounter as it now stands."""
        return Encounter(
            ruleset=self.ruleset,
            creatures=tuple(self.creatures.values()),
            turn=self.turn,
            strikes=tuple(self.strikes.values()),
            waiting=tuple(self.waiting.values()),
            copy_numbers=self.copy_numbers,
            last_id=self.last_id,
            admissions=self.admissions,
            departed=self.departed,
            between_fights=self.between_fights,
            asked=tuple(self.asked.values()),
        )

    def __getitem__(self, creature_id: int) -> Creature:
        if creature_id not in self.creatures:
            raise Refusal("That creature has left the fight.")
        return self.creatures[creature_id]

    def find(self, creature_id: int | None) -> Creature | None:
        """The creature with that id, unless it has left."""
        return None if creature_id is None else self.creatures.get(creature_id)

    def living(self, creature_ids: Iterable[int]) -> list[Creature]:
        """The creatures, or a refusal if any of them is dead."""
        creatures = [self[creature_id] for creature_id in creature_ids]
        for creature in creatures:
            if creature.dead:
                raise Refusal("{} is dead.", creature, hint="revive")
        return creatures

    def in_own_form(self, creature_id: int) -> Creature:
        return require_own_form(self[creature_id])

    def body_carried_by(self, creature_id: int) -> Creature | None:
        return next((c for c in self._held.values() if c.carrier == creature_id), None)

    def victims_of(self, creature_id: int) -> list[Creature]:
        return [c for c in self._held.values() if creature_id in c.executioners]

    def held_bodies(self) -> list[Creature]:
        """The creatures that are being carried or executed."""
        return list(self._held.values())

    def put(self, creature: Creature) -> Creature:
        """Store this version of the creature, and return it."""
        self.changed.setdefault(creature.id, self.creatures.get(creature.id))
        self.creatures[creature.id] = creature
        if creature.paused:
            self._held[creature.id] = creature
        else:
            self._held.pop(creature.id, None)
        return creature

    def remove(self, creature_id: int) -> Creature:
        self.changed.setdefault(creature_id, self[creature_id])
        self._held.pop(creature_id, None)
        return self.creatures.pop(creature_id)

    def put_body(self, creature: Creature, body: Lying | Carried) -> Creature:
        """Change where a downed creature is, and keep its recovery clock."""
        assert isinstance(creature.state, Down)
        return self.put(replace(creature, state=replace(creature.state, body=body)))

    def roll(self, amount: Amount) -> Roll:
        """Roll what is no damage, so that all of it counts."""
        return roll_plain(amount.parts(self.book), self.dice)

    def record_result(self, asked_id: int | None, creature: int, result: RollResult) -> None:
        """Fill in a roll that was asked for, unless that has been closed."""
        if asked := self.asked.get(asked_id or 0):
            self.asked[asked.id] = replace(asked, results=asked.results | {creature: result})

    def settle_result(self, asked_id: int, creature: int, *, success: bool) -> None:
        if (asked := self.asked.get(asked_id)) and (result := asked.results.get(creature)):
            self.record_result(asked_id, creature, replace(result, success=success))

    def emit(self, event: Event) -> None:
        self.events.append(event)

    def new_id(self) -> int:
        self.last_id += 1
        return self.last_id

    def clock(self, rounds: int) -> Clock:
        """A clock anchored at the present place in the order."""
        return Clock(rounds=rounds, anchor=self.turn.place)

    def lasting(self, rounds: int) -> Clock | LongDuration:
        return LongDuration(rounds=rounds) if rounds >= limits.HOUR else self.clock(rounds)

    def duration(self, rounds: int | None) -> Clock | LongDuration | None:
        """The duration for a number of rounds that somebody typed, if they typed one."""
        if rounds is None:
            return None
        if limits.within("The number of rounds", rounds, 1, limits.LONGEST_DURATION) < limits.HOUR:
            self.require_fight("A duration of less than an hour")
        return self.lasting(rounds)

    def require_fight(self, what: str) -> None:
        if self.between_fights:
            raise Refusal(f"{what} needs rounds, and none pass between fights.", hint="start_fight")
