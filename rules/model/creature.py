"""A creature in a fight. Up, down and dead are separate types, so no mix of them can be written."""

from collections.abc import Callable, Hashable, Iterable, Set
from dataclasses import replace
from functools import cached_property
from typing import Annotated, Literal, TypeVar
from zlib import crc32

from pydantic import Field, NonNegativeInt, PositiveInt

from rules import limits
from rules.amounts.amount import Amount
from rules.model.clock import Clock, Duration, LongDuration, Place
from rules.model.fields import HitPoints, Name
from rules.model.modifier import Changes, Modifier
from rules.model.moment import RESTS, Moment
from rules.model.resource import REACTION
from rules.model.stats import Defense, StatBlock
from rules.model.steps import ApplyStep, FormHp, HasTriggers, RegenerateStep, Trigger
from rules.record import record

HazardName = Literal["burning", "submerged"]
Cause = Literal["wounds", "burned", "drowned", "executed", "ruled"]

DEATH_SAVES = 3  # This many successes, or failures, settle it.
DEATH_BY: dict[HazardName, Cause] = {"burning": "burned", "submerged": "drowned"}


@record
class Up:
    """Above 0 HP."""

    kind: Literal["up"] = "up"
    hp: HitPoints


@record
class Lying:
    """A body on the ground, where hazards and executioners can reach it."""

    kind: Literal["lying"] = "lying"
    hazard_clock: Clock | None = None
    executioners: tuple[int, ...] = ()
    from_water: bool = False  # It was dropped on its way out of the water, and may fall back in.


@record
class Carried:
    """A body that another creature carries."""

    kind: Literal["carried"] = "carried"
    by: int
    from_water: bool = False


@record
class DeathSaves:
    """What stands in for a recovery clock under `at_zero = dying`."""

    kind: Literal["death_saves"] = "death_saves"
    successes: Annotated[int, Field(ge=0, lt=DEATH_SAVES)] = 0
    failures: Annotated[int, Field(ge=0, lt=DEATH_SAVES)] = 0
    stable: bool = False
    due: bool = False  # Its turn has come, and it has yet to roll.

    @property
    def could_kill(self) -> bool:
        """Whether the next save could, since a 1 is two failures."""
        return self.failures + 2 >= DEATH_SAVES


@record
class Regrowth:
    """What stands in for a recovery clock in one that dies only if it cannot regenerate."""

    kind: Literal["regrowth"] = "regrowth"


@record
class Down:
    """At 0 HP, and waiting to recover."""

    kind: Literal["down"] = "down"
    recovery: Annotated[Clock | DeathSaves | Regrowth, Field(discriminator="kind")]
    body: Annotated[Lying | Carried, Field(discriminator="kind")] = Lying()
    id: int = 0  # Buttons carry it, so that those of one fall do nothing in the next.


@record
class Dead:
    """Dead, until a GM revives it."""

    kind: Literal["dead"] = "dead"
    cause: Cause


@record
class Hazard:
    """Fire or water. A creature has one at most, since nothing submerged can burn."""

    name: HazardName
    damage: Amount | None = None  # It is rolled anew each turn.


@record
class TempHp:
    """Temporary HP."""

    amount: HitPoints
    until: Duration | None = None
    needs: Name | None = None  # They go when this condition or label does.


@record
class Offer:
    """The pool that a creature did not keep, and may still take instead."""

    id: int
    pool: TempHp


@record
class Application(HasTriggers):
    """One application of a condition. The condition lasts while any of them does."""

    name: Name
    modifiers: tuple[Modifier, ...] = ()
    source: int | None = None
    source_key: int | None = None  # A character's `holder_key`, which outlasts its id.
    until: Duration | None = None
    ends: tuple[Moment, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    magical: bool = False  # What its triggers do is.
    held_by: int | None = None  # The `key` of the concentration that keeps it up.
    needs: Name | None = None  # It ends with this other condition from the same source.
    escape_dc: int | None = None  # Of a grapple.

    @property
    def lasting(self) -> bool:
        """Whether it outlasts a fight: only a rest ends it, or it needs no rounds and no source."""
        if self.until or any(each in RESTS for each in self.ends):
            return self.until is None or isinstance(self.until, LongDuration)
        return not (self.source or self.held_by or self.needs or self.recurs)


@record
class Sustained:
    """An action that a creature concentrates on, or may repeat at no cost."""

    name: Name
    key: int | None = None  # With concentration: what the conditions that it holds refer to.
    until: Duration | None = None
    level: int | None = None
    repeats: bool = False
    repeats_left: PositiveInt | None = None  # Its rounds, if it was begun where none pass.
    needs_conditions: bool = False  # It ends with the last of those that it gave.
    given_to: tuple[int, ...] = ()  # Characters, by `holder_key`. They may be out of this fight.

    @property
    def lasting(self) -> bool:
        return isinstance(self.until, LongDuration)


@record
class Form:
    """What a creature has put aside while it has another's numbers."""

    name: Name  # The monster's.
    needs: Name  # It ends with this label.
    hp: FormHp
    own: StatBlock
    own_hp: NonNegativeInt
    own_spent: dict[str, PositiveInt] = Field(default_factory=dict)


Timed = Application | Sustained | TempHp | Defense
_T = TypeVar("_T", Application, Sustained, TempHp, Defense)


def aged(timed: _T, update: Callable[[Duration], Duration | None]) -> _T | None:
    """With its duration changed, or None if that ends it. What has no duration stays."""
    if timed.until is None or (until := update(timed.until)) is timed.until:
        return timed
    return replace(timed, until=until) if until else None


@record
class SavedAs:
    """The saved character that a creature stands for."""

    name: Name
    owner: int  # Whose character it is, whoever plays the creature.
    note_by: int | None = None  # The GM whose note the creature has.
    never_seen: bool = False  # It has been hidden since before round 1.


@record
class AddedAs:
    """The monster that a creature was added as."""

    name: Name  # Without the number of a copy.
    private: bool = False  # It was in a member's own bestiary.
    renamed: bool = False  # The creature has been given another name since.


@record
class Habits:
    """What a character tends to do. It changes only which buttons are offered."""

    uses: dict[Name, PositiveInt] = Field(default_factory=dict)  # By action.
    add_ons: tuple[Name, ...] = ()  # Those that start switched on.
    forms: tuple[Name, ...] = ()  # The monsters whose forms it has given, the latest first.


@record
class Creature:
    """A stat block, and all that has happened to it in this fight."""

    id: int
    stats: StatBlock
    place: Place
    state: Annotated[Up | Down | Dead, Field(discriminator="kind")]
    temp: TempHp | None = None
    offer: Offer | None = None
    hazard: Hazard | None = None
    conditions: tuple[Application, ...] = ()

    owner: int | None = None
    saved: SavedAs | None = None
    added_as: AddedAs | None = None  # A character has none, nor has a monster of format 3.
    summoned: bool = False  # Its player brought it in, and may dismiss it.
    habits: Habits = Field(default_factory=Habits)
    hidden: bool = False
    revealed: bool = False  # Its numbers are public, though no player owns it.

    failed_endure: bool = False
    alias: str | None = None  # What a hidden creature is called while one in sight has its name.
    provisional_number: bool = False  # A hidden copy takes its lasting number when it appears.
    excess_wounds: NonNegativeInt = 0  # Wounds that a lowered maximum has no room for.
    spent: dict[str, PositiveInt] = Field(default_factory=dict)  # Of each resource, by folded name.
    attacks_left: tuple[Name, ...] = ()  # What a multiattack that stopped early may still make.
    sustained: tuple[Sustained, ...] = ()
    short_rested: bool = False  # It may spend hit dice, until the turn ends.
    regeneration_blocked: bool = False
    form: Form | None = None
    own_place: Place | None = None  # Set while its `place` is the one that the heroes share.

    def __post_init__(self) -> None:
        # Many things can lower the maximum in play, and each only caps HP.
        if self.hp > self.max_hp:
            object.__setattr__(self, "state", Up(hp=self.max_hp))

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self.alias or self.stats.name

    @property
    def rolled_place(self) -> Place:
        """The place that its own initiative gives it."""
        return self.own_place or self.place

    @property
    def group(self) -> tuple[Place, int | None, bool]:
        """It is the same for copies that act as one."""
        return self.rolled_place, self.owner, self.hidden

    @property
    def is_lent(self) -> bool:
        """Whether a member plays it whose own character it is not."""
        return self.owner not in (None, self.saved.owner if self.saved else None)

    @property
    def up(self) -> bool:
        return self.state.kind == "up"

    @property
    def down(self) -> bool:
        return self.state.kind == "down"

    @property
    def dead(self) -> bool:
        return self.state.kind == "dead"

    @property
    def hp(self) -> int:
        return self.state.hp if isinstance(self.state, Up) else 0

    @property
    def max_hp(self) -> int:
        """The maximum in play, with its modifiers."""
        changed = self.stats.max_hp + self.modifier_total("max_hp")
        return min(max(changed, 1), limits.HP)

    @property
    def ac(self) -> int | None:
        """The armor class in play, against any attack."""
        return self.ac_against(frozenset())

    def ac_against(self, tags: Set[str]) -> int | None:
        if self.stats.ac is None:
            return None
        own = self.own_modifiers
        added = sum(each.number for _, each, _ in own.get("ac", ()) if each.holds_for(tags))
        return max(
            [self.stats.ac + added, *(each.number for _, each, _ in own.get("least_ac", ()))]
        )

    def barred_from(self, what: Changes) -> str | None:
        """The label or trait that bars it from reactions, healing or the like."""
        held = self.own_modifiers.get(what)
        return held[0][0] if held else None

    def is_foe_of(self, other: "Creature") -> bool:
        """The players' creatures are one side, and the GM's the other."""
        return (self.owner is None) != (other.owner is None)

    def modifier_total(self, on: Changes) -> int:
        """The sum of the plain numbers that always count."""
        if not self.conditions and not self.stats.actions_for("always"):
            return 0
        return sum(each.number for _, each, _ in self.own_modifiers.get(on, ()) if not each.only)

    @property
    def concentration(self) -> Sustained | None:
        return next((each for each in self.sustained if each.key is not None), None)

    @property
    def concentrating(self) -> str | None:
        """The name of the action that it concentrates on."""
        return held.name if (held := self.concentration) else None

    @property
    def holder_key(self) -> int:
        """Stands for its concentration. A character's is the same in every fight, and is no id."""
        return (
            -1 - crc32(f"{self.saved.owner} {self.saved.name}".encode()) if self.saved else self.id
        )

    def repeating(self, action: str) -> Sustained | None:
        return next((each for each in self.sustained if each.repeats and each.name == action), None)

    @property
    def temp_hp(self) -> int:
        return self.temp.amount if self.temp else 0

    @property
    def recovery(self) -> Clock | None:
        state = self.state
        return state.recovery if state.kind == "down" and state.recovery.kind == "clock" else None

    @property
    def death_saves(self) -> DeathSaves | None:
        state = self.state
        return (
            state.recovery
            if state.kind == "down" and state.recovery.kind == "death_saves"
            else None
        )

    @property
    def dying(self) -> bool:
        """Whether it rolls a death save on each of its turns."""
        return (saves := self.death_saves) is not None and not saves.stable

    @property
    def death_save_due(self) -> bool:
        return (saves := self.death_saves) is not None and saves.due

    @property
    def fall(self) -> int:
        """The id of the fall that it is down from, or 0."""
        return self.state.id if isinstance(self.state, Down) else 0

    @property
    def body(self) -> Lying | Carried | None:
        return self.state.body if isinstance(self.state, Down) else None

    @property
    def hazard_clock(self) -> Clock | None:
        return self.body.hazard_clock if isinstance(self.body, Lying) else None

    @property
    def executioners(self) -> tuple[int, ...]:
        return self.body.executioners if isinstance(self.body, Lying) else ()

    @property
    def carrier(self) -> int | None:
        return self.body.by if isinstance(self.body, Carried) else None

    @property
    def paused(self) -> bool:
        """Whether its recovery clock stands still."""
        return self.down and (self.carrier is not None or bool(self.executioners))

    @cached_property
    def own_modifiers(self) -> dict[Changes, list[tuple[str, Modifier, Application | None]]]:
        """Those of its traits and labels, by what they change: of one name, the strongest."""
        strongest: dict[Hashable, tuple[str, Modifier, Application | None]] = {}
        for effect in self.effects:
            given = effect if isinstance(effect, Application) else None
            for modifier in effect.modifiers:
                key = effect.name.casefold(), modifier.changes
                if key not in strongest or modifier.strength >= strongest[key][1].strength:
                    strongest[key] = effect.name, modifier, given
        found: dict[Changes, list[tuple[str, Modifier, Application | None]]] = {}
        for each in strongest.values():
            found.setdefault(each[1].on, []).append(each)
        return found

    @property
    def effects(self) -> tuple[ApplyStep | Application, ...]:
        """Its traits, and then its conditions and labels."""
        listed = self.stats.action_list
        return (*listed.lasting, *self.conditions) if listed else self.conditions

    @cached_property
    def moments(self) -> frozenset[Moment]:
        """Those at which one of its effects ends or does something."""
        own = self.stats.action_list.moments if self.stats.action_list else frozenset()
        waiting = (each for each in self.conditions if each.ends or each.triggers)
        return own.union(*((*each.ends, *(t.at for t in each.triggers)) for each in waiting))

    @property
    def regeneration(self) -> RegenerateStep | None:
        effects = self.effects if "turn_start" in self.moments else ()
        steps = (step for each in effects for trigger in each.triggers for step in trigger.steps)
        return next((step for step in steps if isinstance(step, RegenerateStep)), None)

    @property
    def regrowing(self) -> bool:
        """Whether it is down, and wakes or dies as its turn begins."""
        return isinstance(self.state, Down) and isinstance(self.state.recovery, Regrowth)

    def in_own_form(self) -> "Creature":
        """As it would be if its form ended now."""
        if (form := self.form) is None:
            return self
        stats, own = self.stats, form.own
        timed = tuple(each for each in stats.defenses if each.until)
        own = replace(own, name=stats.name, notes=stats.notes, standing=stats.standing)
        reaction = {key: uses for key, uses in self.spent.items() if key == REACTION}
        goes = self.temp is not None and self.temp.needs == form.needs
        return replace(
            self,
            form=None,
            stats=replace(own, defenses=own.defenses + timed),
            state=Up(hp=form.own_hp) if self.up and form.hp == "form" else self.state,
            temp=None if goes else self.temp,
            spent=form.own_spent | reaction,
            conditions=tuple(each for each in self.conditions if each.name != form.needs),
        )

    @property
    def durations(self) -> list[Duration]:
        """Those of its conditions, what it sustains, its temporary HP and its defenses."""
        pools = filter(None, (self.temp, self.offer.pool if self.offer else None))
        timed: Iterable[Timed] = (*self.conditions, *self.sustained, *pools, *self.stats.defenses)
        return [each.until for each in timed if each.until]

    def with_durations(self, update: Callable[[Duration], Duration | None]) -> "Creature":
        """With the durations of its temporary HP and defenses changed, and without what ends."""
        defenses = tuple(filter(None, (aged(each, update) for each in self.stats.defenses)))
        temp = self.temp and aged(self.temp, update)
        offered = aged(self.offer.pool, update) if self.offer and temp else None
        offer = replace(self.offer, pool=offered) if self.offer and offered else None
        if (defenses, temp, offer) == (self.stats.defenses, self.temp, self.offer):
            return self
        return replace(self, stats=replace(self.stats, defenses=defenses), temp=temp, offer=offer)

    def without_clocks(self) -> "Creature":
        """Without the temporary HP and defenses that end with a fight."""
        return self.with_durations(lambda until: until if isinstance(until, LongDuration) else None)

    def is_in(self, hazard: HazardName) -> bool:
        return self.hazard is not None and self.hazard.name == hazard

    @property
    def deadly_hazard(self) -> HazardName | None:
        """The hazard that would kill it if it lay in it."""
        if self.hazard is None or (self.hazard.name == "submerged" and self.stats.breathes_water):
            return None
        return self.hazard.name
