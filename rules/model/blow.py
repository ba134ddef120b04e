"""One target's share of an action, and the record of its damage."""

from dataclasses import dataclass, field, replace
from typing import Literal

from pydantic import Field

from rules.amounts.amount import Amount
from rules.amounts.dice import Roll
from rules.model.aim import PLAIN, Aim, RollOptions
from rules.model.creature import Application, HazardName
from rules.model.fields import Cover, Name
from rules.model.stats import StatBlock
from rules.model.steps import DamageStep, Effect, PlainEffects, Step, walk
from rules.record import record

# The defender has the choice, but the attacker at `add_on`. `saved` comes between a save and its
# damage, and `damaged` after the blow has landed. At `cast`, a foe may stop the whole spell.
Stage = Literal["cast", "verdict", "defense", "add_on", "failed_save", "saved", "damaged"]
Halving = Literal["saved", "evasion", "halved"]
StepKind = Literal[Halving, "countered", "dr", "immune", "resistant", "vulnerable", "cancelled"]


@record
class Strike:
    """One action's hits, which share each target's DR."""

    id: int
    by: int | None
    dr_spent: dict[int, int] = Field(default_factory=dict)


@record
class Origin:
    """Where a blow comes from. All the blows of one action share it."""

    by: int | None = None
    by_group: bool = False  # One of the copies in `by`'s slot dealt it, and nobody said which.
    strike: int | None = None
    action: Name | None = None  # None for a typed one.
    hit: bool = True  # Not for ongoing damage, healing, or a condition given with no roll.
    dc: int | None = None  # What a counter must beat, if there is no attack roll.
    area: int = 0  # In feet.
    labels: str | None = None  # For its damage, where a part has none: `fire`, `spell`.
    critical: bool = False  # It was called so at the table.
    reaction: bool = False
    held_by: int | None = None  # The concentration that keeps up the conditions that it gives.
    hazard: HazardName | None = None  # The hazard that deals it.
    effect: Name | None = None  # The condition, label or trait whose moment it is.
    cover: Cover | None = None
    spares: Name | None = None  # As the action says.

    @property
    def magical(self) -> bool:
        return self.labels in ("spell", "magical")

    @property
    def is_passive(self) -> bool:
        """Whether it comes by itself. Then nobody has a choice about it."""
        return bool(self.hazard or self.effect)


@record
class ToHit:
    """An attack's roll, and what the damage will need to know of it."""

    total: int
    natural: int
    tags: tuple[str, ...]  # As modifiers name them.
    critical: bool = False
    critical_from: int = 20  # The lowest face that always hits.
    enablers: int = 0  # Of Sneak Attack.
    disadvantage: bool = False
    ac_used_up: int = 0  # What modifiers that ended with this roll added to the armor class.


@record
class AddedDamage:
    """Damage that an add-on or a modifier makes part of an attack's own."""

    name: str
    amount: Amount
    magical: bool = False


@record
class AddOns:
    """What the attacker has chosen, and has paid for."""

    declared: tuple[Name, ...] = ()
    level: int | None = None
    ask: bool = True  # About those that wait for a hit.
    used: tuple[Name, ...] = ()
    damage: tuple[AddedDamage, ...] = ()
    magical_steps: tuple[Effect, ...] = ()  # Those of the blow's that a spell or magic added.
    paid: tuple[tuple[str, int], ...] = ()  # It is given back if the blow is.


@record
class Progress:
    """What a blow had done when it stopped at a failed save."""

    landed: bool = False  # It has had some effect, and so is a hit.
    taken: int = 0
    types: tuple[tuple[str, int], ...] = ()  # The damage dealt of each type.
    wounded: bool | None = None  # None unless it is an attack with damage, or has cost real HP.


@record
class Defended:
    """What counters and reactions did to a blow."""

    reactions: tuple[Name, ...] = ()
    halved: bool = False
    countered: int = 0
    endured: bool = False
    failed_endure: bool = False


@record
class Cast:
    """A spell that has been paid for, and waits to see whether a foe stops it."""

    steps: tuple[Step, ...]
    aim: Aim
    level: int
    slot: str | None = None  # The resource that it took.
    to_ask: tuple[int, ...] = ()  # The foes after the one that is being asked.
    waited: bool = False
    interrupts: "Blow | None" = None  # The spell that it is cast to stop.
    stopped: bool = False


@record
class Blow:
    """The steps that an action still has for one target. It is stored while it waits."""

    id: int
    origin: Origin
    target: int
    steps: tuple[Effect, ...] = ()
    rolls: tuple[Roll, ...] = ()  # Those made already, for the first steps that need one.
    stage: Stage = "defense"
    to_hit: ToHit | None = None
    saved: bool | None = None  # How its next save went, if that is settled.
    defense: Defended = Defended()
    add_ons: AddOns = AddOns()
    progress: Progress = Progress()
    spares_downed: bool = False  # It is taken back if its target drops while it waits.
    on_a_miss: PlainEffects = ()
    cure: Name | None = None  # These two are the aim's.
    form: StatBlock | None = None
    struck_with: tuple[Application, ...] = ()  # What its target had when the others were struck.
    cast: Cast | None = None
    asked_roll: int | None = None  # The roll that its next save answers.
    call: RollOptions = PLAIN  # For that save, or for an escape.

    @property
    def asked(self) -> int:
        """The creature that has the choice at this stage."""
        return self.origin.by or 0 if self.stage == "add_on" else self.target

    @property
    def dc(self) -> int | None:
        """The attack roll, or the effect's save DC."""
        return self.to_hit.total if self.to_hit else self.origin.dc

    @property
    def critical(self) -> bool:
        """By its roll, or because it was called so."""
        return self.origin.critical or (self.to_hit is not None and self.to_hit.critical)

    @property
    def own_amount(self) -> Amount | None:
        """The damage that it begins with, such as an attack's without the effects of its hit."""
        first = next(iter(self.steps), None)
        return first.amount if isinstance(first, DamageStep) else None

    @property
    def tags(self) -> tuple[str, ...]:
        return self.to_hit.tags if self.to_hit else ()

    @property
    def forms(self) -> list[StatBlock]:
        return list(filter(None, (self.form, self.cast.aim.form if self.cast else None)))

    def origin_of(self, step: Effect) -> Origin:
        """A step that a spell added to a plain weapon's blow is magical all the same."""
        if not self.origin.magical and step in walk(self.add_ons.magical_steps):
            return replace(self.origin, labels="magical")
        return self.origin


@dataclass
class TypeSum:
    """The damage of one type, and each change made to it."""

    type: str
    rolled: int
    steps: list[tuple[StepKind, int]] = field(default_factory=list)

    @property
    def result(self) -> int:
        return self.rolled + sum(change for _, change in self.steps)

    def becomes(self, result: int, why: StepKind) -> None:
        self.steps.append((why, result - self.result))


@dataclass(frozen=True)
class Ledger:
    """The total is the result of the listed steps, so the two cannot disagree."""

    lines: tuple[TypeSum, ...]
    dr_off_total: int = 0
    modifiers: tuple[str, ...] = ()  # The names of those that gave a defense or DR that counted.

    @property
    def total(self) -> int:
        return sum(line.result for line in self.lines) - self.dr_off_total

    @property
    def dr_spent(self) -> int:
        off_lines = (change for line in self.lines for why, change in line.steps if why == "dr")
        return self.dr_off_total - sum(off_lines)
