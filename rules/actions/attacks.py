"""Attacks, saves and checks, and the answers to a blow that waits."""

from dataclasses import dataclass, field
from typing import Literal

from rules import limits
from rules.book import Range, Sense
from rules.engine import Action
from rules.events import AttackRolled
from rules.fight import Fight
from rules.mechanics.conditions import require_room_for_condition
from rules.mechanics.counters import counter_blow, open_counters
from rules.mechanics.d20 import Call, attack_reasons, check, roll_d20, save
from rules.mechanics.effects import in_force, require_able, require_free_to_harm
from rules.mechanics.landing import land, open_strike
from rules.mechanics.rolls import require_positive, roll_damage
from rules.mechanics.waiting import deliver, judge, keeps_superiority_die, resolve_waiting
from rules.model.amount import Amount
from rules.model.blow import Blow, Counter
from rules.model.creature import Creature
from rules.model.d20 import D20
from rules.model.encounter import Encounter
from rules.model.stats import Ability
from rules.refusal import Refusal

NATURAL_20 = "natural 20"


@dataclass(frozen=True, kw_only=True)
class Attack(Action):
    """A d20 against armor class, and damage if it hits."""

    role = "player"
    target: int
    by: int
    damage: Amount
    call: Call = field(default_factory=Call)
    range: Range = "close"
    inflicts: str | None = None
    adjacent_enemy: bool = False
    sneak_features: int = 0
    same_action: bool = False

    def agents(self, encounter: Encounter) -> tuple[int | None, ...]:
        return (self.by,)

    def carry_out(self, fight: Fight) -> None:
        attacker, [target] = fight[self.by], fight.living([self.target])
        if attacker is target:
            raise Refusal("{} cannot attack itself. Name the attacker in `by`.", target)
        require_able(attacker, fight.book)
        require_free_to_harm(attacker, target, fight.book)
        require_positive(self.damage, fight.dice, opposite="/heal")
        limits.within("`sneak_features`", self.sneak_features, 0, limits.MODIFIER)
        if self.inflicts:
            require_room_for_condition(target)

        reasons = attack_reasons(fight, attacker, target, self.range, self.call)
        d20 = roll_d20(fight, self.call, reasons)
        hit = _hits(d20, target.stats.ac)
        critical = None if hit is False else self._critical(fight, d20, target)
        die_kept = hit is False and keeps_superiority_die(fight, self.damage)
        fight.tell(AttackRolled(target, attacker, d20, hit, critical, die_kept))
        # A miss begins an action too, or the next hit would share DR with an earlier one.
        strike = open_strike(fight, self.by, same_action=self.same_action)
        if hit is False:
            return
        roll = roll_damage(
            self.damage,
            fight.ruleset,
            fight.dice,
            critical=critical is not None,
            enablers=self._enablers(d20),
        )
        blow = Blow(
            id=fight.new_id(),
            target=self.target,
            roll=roll,
            by=self.by,
            strike=strike,
            dc=d20.total,
            attack=True,
            inflicts=self.inflicts,
            needs_verdict=hit is None,
        )
        deliver(fight, blow)

    def _critical(self, fight: Fight, d20: D20, target: Creature) -> str | None:
        if d20.natural == 20:
            return NATURAL_20
        effects = in_force(target, fight.book)
        return next((e.name for e in effects if self.range in e.does.critical_at), None)

    def _enablers(self, d20: D20) -> int:
        balance = sum(1 if reason.edge == "advantage" else -1 for reason in d20.reasons)
        return (balance > 0) + self.adjacent_enemy + self.sneak_features


def _hits(d20: D20, ac: int | None) -> bool | None:
    if d20.natural in (1, 20):
        return d20.natural == 20
    return None if ac is None else d20.total >= ac


@dataclass(frozen=True, kw_only=True)
class _Test(Action):
    """What saves and checks share."""

    role = "player"
    targets: tuple[int, ...]
    dc: int
    ability: Ability | None = None
    call: Call = field(default_factory=Call)

    def agents(self, encounter: Encounter) -> tuple[int | None, ...]:
        # Whoever picks the die could work out a secret bonus, or fail the roll for another.
        return () if self.call.thrown is None else self.targets

    def takers(self, fight: Fight) -> list[Creature]:
        limits.within("`dc`", self.dc, 0, limits.MODIFIER)
        if self.call.thrown is not None and len(self.targets) > 1:
            raise Refusal("`roll` is one creature's die. Name one target, or leave `roll` out.")
        return fight.living(self.targets)


@dataclass(frozen=True, kw_only=True)
class Save(_Test):
    """A save for each target. A player may call for one from anybody, as a spell does."""

    against_damage: bool = True

    def carry_out(self, fight: Fight) -> None:
        for each in self.takers(fight):
            save(fight, each, self.dc, self.ability, self.call, against_damage=self.against_damage)


@dataclass(frozen=True, kw_only=True)
class Check(_Test):
    """A check for each target."""

    needs: Sense | None = None
    against: int | None = None

    def carry_out(self, fight: Fight) -> None:
        against = fight.find(self.against)
        for each in self.takers(fight):
            check(fight, each, self.dc, self.ability, self.call, needs=self.needs, against=against)


Reply = Counter | Literal["take", "hit", "miss"]


@dataclass(frozen=True)
class Answer(Action):
    """The defender's answer to a blow that waits."""

    role = "player"
    blow: int
    reply: Reply
    behind_shield: bool = False

    def agents(self, encounter: Encounter) -> tuple[int | None, ...]:
        return tuple(blow.target for blow in encounter.waiting if blow.id == self.blow)

    def carry_out(self, fight: Fight) -> None:
        blow = fight.waiting.pop(self.blow, None)
        if blow is None or blow.needs_verdict != (self.reply in ("hit", "miss")):
            raise Refusal("That blow has been answered already.")
        match self.reply:
            case "hit" | "miss":
                judge(fight, blow, hit=self.reply == "hit")
            case "take":
                land(fight, blow)
            case counter:
                self._check(fight, blow, counter)
                counter_blow(fight, blow, counter, behind_shield=self.behind_shield)

    def _check(self, fight: Fight, blow: Blow, counter: Counter) -> None:
        defender = fight[blow.target]
        if counter not in open_counters(defender, blow, fight.downed(), fight.book):
            raise Refusal("{} cannot {} now. Pick another, or take the blow.", defender, counter)
        if self.behind_shield and not defender.stats.shield:
            raise Refusal("{} has no shield to get behind.", defender)


@dataclass(frozen=True)
class TakeBlows(Action):
    """Defenders forgo their counters against every blow that came no later than `up_to`."""

    role = "player"
    defenders: tuple[int, ...]
    up_to: int

    def agents(self, encounter: Encounter) -> tuple[int | None, ...]:
        return self.defenders

    def carry_out(self, fight: Fight) -> None:
        if not any(map(self._is_meant, fight.waiting.values())):
            raise Refusal("No blow is waiting for your answer.")
        resolve_waiting(fight, self._is_meant)

    def _is_meant(self, blow: Blow) -> bool:
        return blow.target in self.defenders and blow.id <= self.up_to and not blow.needs_verdict


@dataclass(frozen=True)
class ResolveWaiting(Action):
    """Every blow that waits is settled as if play had moved on."""

    def carry_out(self, fight: Fight) -> None:
        if not fight.waiting:
            raise Refusal("No blow is waiting.")
        resolve_waiting(fight)
