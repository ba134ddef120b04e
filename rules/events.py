"""What can happen in a fight. Each event holds its creatures as they were just after it."""

from dataclasses import dataclass
from typing import Literal

from rules.abilities import Ability, Skill
from rules.amounts.dice import Roll
from rules.model.action import Action
from rules.model.asked_roll import RollResult, WantedRoll
from rules.model.blow import Blow, Ledger
from rules.model.creature import Application, Cause, Creature, HazardName, TempHp
from rules.model.d20 import D20
from rules.model.fields import Counter
from rules.model.resource import Resource, Supply
from rules.model.stats import Defense, Standing

ReleaseReason = Literal[
    "hit", "damaged", "cannot_act", "left", "chose", "woke", "picked_up", "carrying"
]


@dataclass(frozen=True)
class Event:
    """Something that happened."""


@dataclass(frozen=True)
class CreatureEvent(Event):
    """Something that happened to one creature. Who cannot see the creature is not told."""

    creature: Creature


# The roster


@dataclass(frozen=True)
class Joined(Event):
    """Creatures entered the fight together."""

    creatures: tuple[Creature, ...]
    initiative_rolled: bool


@dataclass(frozen=True)
class Left(CreatureEvent):
    """A creature left the fight."""

    barred: bool = False  # Its player cannot join again until a GM allows it.


@dataclass(frozen=True)
class Edited(CreatureEvent):
    """The GM changed a creature."""

    before: Creature


@dataclass(frozen=True)
class Admitted(Event):
    """A GM let a member join."""

    member: int


@dataclass(frozen=True)
class RuleChanged(Event):
    """The GM changed a value of the ruleset."""

    setting: str
    before: object
    after: object


@dataclass(frozen=True)
class RulesetChanged(Event):
    """The GM picked another ruleset."""

    name: str


# Health


@dataclass(frozen=True)
class Damaged(CreatureEvent):
    """A blow landed, even if for 0."""

    blow: Blow
    roll: Roll
    by: Creature | None
    ledger: Ledger
    temp_lost: int
    hp_lost: int
    extra: bool = False  # It follows the blow's own damage.

    @property
    def hazard(self) -> HazardName | None:
        return self.blow.origin.hazard

    @property
    def halved(self) -> bool:
        """By a save."""
        return any(why == "saved" for line in self.ledger.lines for why, _ in line.steps)


@dataclass(frozen=True)
class Regenerated(CreatureEvent):
    """A creature regenerated or, with nothing gained, was kept from it by damage."""

    gained: int


@dataclass(frozen=True)
class Healed(CreatureEvent):
    """A creature was healed, though perhaps it had no wounds."""

    roll: Roll
    gained: int
    by: Creature | None


@dataclass(frozen=True)
class TempHpGiven(CreatureEvent):
    """A creature was offered a pool of temporary HP."""

    roll: Roll
    new: TempHp | None
    old: TempHp | None
    halved: bool


@dataclass(frozen=True)
class PoolSwapped(CreatureEvent):
    """A creature took the pool that it had been offered."""


@dataclass(frozen=True)
class Rested(CreatureEvent):
    """A creature finished a rest."""

    gained: int
    short: bool = False
    regained: tuple[str, ...] = ()  # The resources that only a rest gives back.


@dataclass(frozen=True)
class LevelledUp(CreatureEvent):
    """A creature gained a level."""

    gain: int
    hit_die: int | None = None  # The sides of the one that it gained.
    by_hand: tuple[str, ...] = ()  # What may have changed, and does not follow its level.


# Falling and dying


@dataclass(frozen=True)
class Fell(CreatureEvent):
    """A creature went down."""


@dataclass(frozen=True)
class RecoveryRestarted(CreatureEvent):
    """A downed creature was hit."""


@dataclass(frozen=True)
class StoodUp(CreatureEvent):
    """A recovery clock ran out."""


@dataclass(frozen=True)
class Woke(CreatureEvent):
    """A downed creature was healed above 0 HP."""

    by: Creature | None


@dataclass(frozen=True)
class DeathSaveRolled(CreatureEvent):
    """`failed` is how many failures it was, and the two counts are those after it."""

    d20: D20
    failed: int
    successes: int
    failures: int
    could_kill: bool


@dataclass(frozen=True)
class HurtWhileDying(CreatureEvent):
    """Damage at 0 HP counted as this many failed death saves."""

    failed: int


@dataclass(frozen=True)
class MassiveDamage(CreatureEvent):
    """The damage left over past 0 HP killed a creature outright."""


@dataclass(frozen=True)
class FirstAidGiven(CreatureEvent):
    """A creature tended one that is dying. A GM says whether it works."""

    by: Creature


@dataclass(frozen=True)
class FirstAidFailed(CreatureEvent):
    """A GM ruled that first aid did not work."""


@dataclass(frozen=True)
class Stabilized(CreatureEvent):
    """A creature is no longer dying, and still at 0 HP."""

    by: Creature | None


@dataclass(frozen=True)
class Died(CreatureEvent):
    """A creature died."""

    cause: Cause
    by: Creature | None
    round: int


@dataclass(frozen=True)
class Revived(CreatureEvent):
    """A dead creature was brought back."""

    by: Creature | None = None


@dataclass(frozen=True)
class PickedUp(CreatureEvent):
    """A body was picked up."""

    by: Creature
    from_water: bool


@dataclass(frozen=True)
class Dropped(CreatureEvent):
    """A body was dropped, or set down."""

    by: Creature
    why: ReleaseReason
    from_water: bool


@dataclass(frozen=True)
class ExecutionStarted(CreatureEvent):
    """A creature began an execution."""

    by: Creature


@dataclass(frozen=True)
class ExecutionInterrupted(CreatureEvent):
    """An execution ended without a death."""

    by: Creature
    why: ReleaseReason


# Hazards and conditions


@dataclass(frozen=True)
class HazardAdded(CreatureEvent):
    """A creature began to burn, or was submerged."""

    doused: bool


@dataclass(frozen=True)
class HazardRemoved(CreatureEvent):
    """A creature is out of a hazard."""

    hazard: HazardName
    by: Creature | None = None


@dataclass(frozen=True)
class HazardClockStarted(CreatureEvent):
    """A creature that was already down began to burn or drown."""


@dataclass(frozen=True)
class ConditionAdded(CreatureEvent):
    """A condition was applied."""

    application: Application
    by_an_action: bool = False  # A stored one, whose blow or moment may come after its use.


@dataclass(frozen=True)
class ConditionEnded(CreatureEvent):
    """The last application of a condition ended."""

    name: str
    removed: bool  # By somebody's command, and not by itself.
    modified: bool = False  # It came with modifiers or moments.


@dataclass(frozen=True)
class Unaffected(CreatureEvent):
    """A condition or hazard had no effect on its target."""

    name: str
    why: Literal["immune", "submerged", "unwounded", "full"]


@dataclass(frozen=True)
class Unreached(CreatureEvent):
    """A blow or healing came to nothing, for the label or trait in `because`."""

    what: str | None  # The action.
    because: str
    why: Literal["immune", "reach", "healing"]


@dataclass(frozen=True)
class Warded(CreatureEvent):
    """An attacker failed the save that its target's effect calls for, and made no attack."""

    target: Creature


@dataclass(frozen=True)
class Reminded(CreatureEvent):
    """An effect's moment came, with words that somebody must rule on."""

    name: str
    words: str
    by: Creature  # Whose words they are: the effect's source, or else the creature's own.


@dataclass(frozen=True)
class TriggersStopped(Event):
    """More effects had their moment than one command may roll."""


@dataclass(frozen=True)
class FormChanged(CreatureEvent):
    """A creature took the form of a monster or, with no name, its own again."""

    name: str | None


@dataclass(frozen=True)
class Expired(CreatureEvent):
    """A defense or a pool of temporary HP ran out."""

    what: Defense | TempHp


# Turns


@dataclass(frozen=True)
class TurnEnded(Event):
    """A turn ended."""

    creatures: tuple[Creature, ...]
    whole_round: bool


@dataclass(frozen=True)
class TurnEndsWhenAnswered(Event):
    """Play will move on by itself, once no choice is open."""


@dataclass(frozen=True)
class RoundBegan(Event):
    """Play came to the top of the order."""

    round: int


@dataclass(frozen=True)
class SlotPassed(Event):
    """Everyone in a slot was down."""

    creatures: tuple[Creature, ...]


@dataclass(frozen=True)
class TurnBegan(Event):
    """Play stopped at a slot."""


# Rolls


@dataclass(frozen=True)
class AttackRolled(CreatureEvent):
    """An attack on a creature was rolled. With no armor class, `hit` is None."""

    by: Creature
    d20: D20
    ac: int | None
    hit: bool | None
    critical: str | None  # What makes it so.
    die_kept: bool
    action: str | None  # The stored action.
    blow: int


@dataclass(frozen=True)
class Judged(CreatureEvent):
    """An attack on a creature with no armor class was called, or lapsed as play moved on.

    Or a higher armor class turned one that had hit.
    """

    by: Creature | None
    hit: bool
    lapsed: bool
    total: int
    die_kept: bool
    blow: int


@dataclass(frozen=True)
class Tested(CreatureEvent):
    """A save or check was rolled, or failed outright for the condition in `failed_for`."""

    test: Literal["save", "check"]
    ability: Ability | None
    dc: int | None  # A check with none has only its total.
    d20: D20 | None
    failed_for: str | None
    against: Creature | None = None
    ends: tuple[str, ...] = ()  # The conditions that a success ends.
    keeps: str | None = None  # The stored action whose concentration a success keeps.
    blow: int | None = None  # The blow that called for it.
    evasion: str | None = None  # The modifier that lessens its damage either way.
    skill: Skill | None = None
    changeable: bool = False  # It is a typed save that failed, which its creature may yet change.
    asked: bool = False  # The GM asked for it. The DC of such a check is secret.

    @property
    def success(self) -> bool:
        return self.d20 is not None and (self.dc is None or self.d20.total >= self.dc)

    @property
    def result(self) -> RollResult:
        is_judged = self.dc is not None or self.d20 is None
        return RollResult(
            total=self.d20.total if self.d20 else None,
            success=self.success if is_judged else None,
            at_table=self.d20 is not None and self.d20.at_table,
        )


@dataclass(frozen=True)
class Contested(CreatureEvent):
    """Two checks were compared, to settle what happens to this creature."""

    attempt: Tested
    other: Creature
    defense: Tested | None  # One that is incapacitated makes none.

    @property
    def won(self) -> bool:
        """A tie changes nothing."""
        own, other = self.attempt.d20, self.defense.d20 if self.defense else None
        return own is not None and (other is None or own.total > other.total)


@dataclass(frozen=True)
class RollAsked(Event):
    """The GM asked these creatures for a roll."""

    creatures: tuple[Creature, ...]
    wanted: WantedRoll


@dataclass(frozen=True)
class BlowWaits(CreatureEvent):
    """A blow waits for this creature's choice."""

    blow: Blow


@dataclass(frozen=True)
class Parried(CreatureEvent):
    """A Block or Intercept took something off a blow."""

    counter: Counter
    working: str
    reduction: int


@dataclass(frozen=True)
class CounterRolled(CreatureEvent):
    """An Evade, Escape or Endure was tried."""

    counter: Counter
    d20: D20
    dc: int
    shield_takes: int | None

    @property
    def success(self) -> bool:
        return self.d20.total > self.dc


# Stored actions


@dataclass(frozen=True)
class ActionUsed(Event):
    """A creature, or several copies together, took a stored action. What it did follows."""

    users: tuple[Creature, ...]
    action: Action
    unread: tuple[str, ...]  # What the bot did not play, of it and of its parts.
    in_zone: tuple[Creature, ...] = ()  # Its targets, if it is a zone that is there already.
    resumed: bool = False  # These are the attacks that were left.


@dataclass(frozen=True)
class SpellInterrupted(CreatureEvent):
    """A foe tried to stop this creature's spell, perhaps with a check or against a save."""

    name: str
    by: Creature
    stopped: bool
    test: Tested | None


@dataclass(frozen=True)
class OutOfTime(CreatureEvent):
    """A legendary action came out of its time. A `late` one is for the turn before its user's."""

    why: Literal["own_turn", "second", "late"]


@dataclass(frozen=True)
class HpLimitRolled(Event):
    """An action reaches targets with so many HP in all, and not the `spared`."""

    roll: Roll
    spared: tuple[Creature, ...]


@dataclass(frozen=True)
class AttacksLeft(CreatureEvent):
    """A creature's target dropped before it had made all its attacks."""


@dataclass(frozen=True)
class ActionListChanged(CreatureEvent):
    """A creature was given an action or supply or, with none, lost the one of that name."""

    name: str
    action: Action | Supply | None
    assumed: str = ""  # What the bot took for granted, as plain text.


@dataclass(frozen=True)
class RowsUnknown(CreatureEvent):
    """These names in a list meant no spell or feature, and were left out."""

    names: tuple[str, ...]


@dataclass(frozen=True)
class RechargeRolled(CreatureEvent):
    """The die for a spent action was rolled."""

    name: str
    face: int
    ready: bool


@dataclass(frozen=True)
class ConcentrationEnded(CreatureEvent):
    """A creature stopped concentrating on a stored action."""

    name: str
    removed: bool  # By somebody's word, and not by the rules.


@dataclass(frozen=True)
class ExecutionContinues(CreatureEvent):
    """An executioner was hit, but took no damage."""

    by: Creature


# Resources, add-ons and reactions


@dataclass(frozen=True)
class Paid(CreatureEvent):
    """An action took resources that are worth telling of."""

    name: str
    resources: tuple[Resource, ...]


@dataclass(frozen=True)
class CastFreely(CreatureEvent):
    """A spell took no slot, since its caster has none on record."""

    name: str


@dataclass(frozen=True)
class ResourceChanged(CreatureEvent):
    """Some of a resource was spent or restored by hand."""

    resource: Resource
    change: int


@dataclass(frozen=True)
class HitDieSpent(CreatureEvent):
    """A creature healed by one of these."""

    dice: Resource


@dataclass(frozen=True)
class Reacted(CreatureEvent):
    """A creature answered a blow with an action. `reduction` is what that took off the damage."""

    action: Action
    reduction: Roll = ()


@dataclass(frozen=True)
class Survived(CreatureEvent):
    """An action was to keep a creature at 1 HP, if any save for it succeeded."""

    name: str
    save: Tested | None

    @property
    def success(self) -> bool:
        return self.save is None or self.save.success


@dataclass(frozen=True)
class StandingAnswerSet(CreatureEvent):
    """A creature's owner said how it answers with an add-on or a reaction from now on."""

    name: str
    answer: Standing
