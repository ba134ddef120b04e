"""Creatures entering and leaving the fight, and the GM's power over life and death."""

from dataclasses import dataclass, replace

from rules import limits
from rules.engine import Action
from rules.events import Edited, Joined, Left, Revived
from rules.fight import Fight
from rules.mechanics.durations import outlast
from rules.mechanics.health import kill
from rules.mechanics.holds import let_go
from rules.mechanics.rolls import roll_plain
from rules.mechanics.roster import claim_name, name_copy, namesake, new_place, require_room
from rules.mechanics.turns import step_out
from rules.mechanics.waiting import resolve_waiting
from rules.model.amount import Amount, dice_in, total_of
from rules.model.character import Character
from rules.model.creature import Creature, Dead, Pool, SavedAs, Up
from rules.model.stats import StatBlock
from rules.names import split_number
from rules.refusal import Refusal

_ROOM_FOR_A_NUMBER = limits.NAME_LENGTH - 7


@dataclass(frozen=True, kw_only=True)
class AddCreatures(Action):
    """Copies of one stat block, in one slot. Dice for `hp` are rolled for each."""

    stats: StatBlock
    count: int = 1
    hp: Amount | None = None
    initiative: int | None = None
    owner: int | None = None
    hidden: bool = False

    def carry_out(self, fight: Fight) -> None:
        require_room(fight, self.count)
        place = new_place(fight, self.initiative, self.stats.initiative_bonus)
        added = []
        for _ in range(self.count):
            name = name_copy(fight, self.stats.name, one_of_several=self.count > 1)
            stats = replace(self.stats, name=name, max_hp=self._max_hp(fight))
            creature = Creature(
                id=fight.new_id(),
                stats=stats,
                place=place,
                state=Up(hp=stats.max_hp),
                owner=self.owner,
                hidden=self.hidden,
            )
            added.append(fight.put(creature))
        fight.tell(Joined(tuple(added), initiative_rolled=self.initiative is None))

    def _max_hp(self, fight: Fight) -> int:
        if self.hp is None:
            return self.stats.max_hp
        hp = total_of(roll_plain(self.hp, fight.dice))
        rolled = any(dice_in(part.formula) for part in self.hp)
        return limits.within("`hp`", max(hp, 1) if rolled else hp, 1, limits.HP)


@dataclass(frozen=True, kw_only=True)
class Join(Action):
    """A member's character enters, with the wounds that it has."""

    role = "anyone"
    character: Character
    owner: int
    first_fight: bool = False
    initiative: int | None = None

    def carry_out(self, fight: Fight) -> None:
        require_room(fight, 1)
        character, stats = self.character, self.character.stats
        other = namesake(fight, stats.name)
        if other and other.hidden and other.owner != self.owner:
            # Refusing the name would give the hidden creature away, so it yields.
            base = split_number(other.name)[0][:_ROOM_FOR_A_NUMBER]
            name = name_copy(fight, base, one_of_several=True)
            renamed = fight.put(replace(other, stats=replace(other.stats, name=name)))
            fight.tell(Edited(renamed, other))
        claim_name(fight, stats.name)
        hp = min(character.hp, stats.max_hp)
        creature = Creature(
            id=fight.new_id(),
            stats=stats,
            place=new_place(fight, self.initiative, stats.initiative_bonus),
            state=Up(hp=hp) if hp else Dead(cause="wounds"),
            temp=Pool(amount=character.temp_hp) if character.temp_hp else None,
            owner=self.owner,
            saved=SavedAs(name=stats.name, first_fight=self.first_fight),
        )
        fight.tell(Joined((fight.put(creature),), initiative_rolled=self.initiative is None))


@dataclass(frozen=True)
class Remove(Action):
    """Take creatures out of the fight. If it was their turn, it passes on."""

    targets: tuple[int, ...]

    def carry_out(self, fight: Fight) -> None:
        resolve_waiting(fight, lambda blow: blow.target in self.targets)
        for target in self.targets:
            let_go(fight, fight[target], "left")
            outlast(fight, fight[target])
            fight.tell(Left(fight.creatures.pop(target)))
        step_out(fight, self.targets)


@dataclass(frozen=True)
class Kill(Action):
    """Death, by the GM's word."""

    targets: tuple[int, ...]

    def carry_out(self, fight: Fight) -> None:
        for target in fight.living(self.targets):
            kill(fight, target, "ruled")


@dataclass(frozen=True)
class Revive(Action):
    """Life, by the GM's word."""

    targets: tuple[int, ...]
    hp: int = 1

    def carry_out(self, fight: Fight) -> None:
        limits.within("`hp`", self.hp, 1, limits.HP)
        for target in (fight[each] for each in self.targets):
            if not target.dead:
                raise Refusal("{} is not dead. `/heal` wakes the downed.", target)
            state = Up(hp=min(self.hp, target.stats.max_hp))
            fight.tell(Revived(fight.put(replace(target, state=state))))
