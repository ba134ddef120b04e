"""The whole state of a fight: what is stored, and what undo restores."""

from collections.abc import Collection
from dataclasses import replace
from functools import cached_property

from pydantic import Field, NonNegativeInt

from rules.model.asked_roll import AskedRoll
from rules.model.blow import Blow, Strike
from rules.model.clock import TOP, Place
from rules.model.creature import Creature
from rules.model.ruleset import Ruleset
from rules.model.stats import StatBlock
from rules.record import record


@record
class Turn:
    """The round, the place in the order, and who is acting."""

    id: int = 0  # Buttons carry it, so that a late click cannot end the next turn.
    round: NonNegativeInt = 0
    place: Place = TOP
    acting: tuple[int, ...] = ()
    reached: tuple[int, ...] = ()  # Whose turn has come this round: re-ordering gives no second.
    ended: tuple[int, ...] = ()  # Whose turn ended as this one began.
    passed_20: bool = False  # Play passed initiative 20 on its way here.
    taken: tuple[tuple[int, str, int], ...] = ()  # Of what has its moment: user, action and target.
    done: tuple[int, ...] = ()  # Who has ended their own turn in a slot that the heroes share.
    ends_when_answered: bool = False  # Play moves on once no choice is open.
    # By creature, the legendary actions that the start of its turn gave back.
    legendary_regained: dict[int, int] = Field(default_factory=dict)


def regrouped(creatures: Collection[Creature], ruleset: Ruleset) -> dict[int, Creature]:
    """The creatures that join or leave the heroes' slot as a round begins, as they then are.

    Moving them in mid-round could cost one its turn. No hidden hero decides where the slot is.
    """
    heroes = (each for each in creatures if each.owner and ruleset.heroes_together)
    seen = (each.rolled_place for each in heroes if not each.hidden)
    shared, moved = min(seen, key=lambda place: place.order, default=None), {}
    for each in creatures:
        own = each.rolled_place
        place, own_place = (shared, own) if shared and each.owner else (own, None)
        if (place, own_place) != (each.place, each.own_place):
            moved[each.id] = replace(each, place=place, own_place=own_place)
    return moved


@record
class Encounter:
    """A fight at one moment."""

    ruleset: Ruleset
    creatures: tuple[Creature, ...] = ()
    turn: Turn = Turn()
    strikes: tuple[Strike, ...] = ()
    waiting: tuple[Blow, ...] = ()
    copy_numbers: dict[str, int] = Field(default_factory=dict)  # The last given, by base name.
    last_id: int = 0  # Creatures, turns, falls, blows and offers all draw on this one count.
    admissions: dict[int, bool] = Field(default_factory=dict)  # Members let in, or kept out.
    departed: tuple[Creature, ...] = ()  # Characters that may come back, as they left.
    between_fights: bool = False
    asked: tuple[AskedRoll, ...] = ()

    @cached_property
    def _by_id(self) -> dict[int, Creature]:
        return {creature.id: creature for creature in self.creatures}

    @property
    def stat_blocks(self) -> list[StatBlock]:
        """Those of its creatures, and those that forms have put aside or are about to give."""
        aside = (each.form.own for each in self.creatures if each.form)
        coming = (form for blow in self.waiting for form in blow.forms)
        return [*(each.stats for each in self.creatures), *aside, *coming]

    def find(self, creature_id: int | None) -> Creature | None:
        """The creature with that id, unless it has left."""
        return None if creature_id is None else self._by_id.get(creature_id)

    def waits_for(self, *, other_than: int | None) -> list[Creature]:
        """The creatures in sight that have a choice open, but for one member's."""
        asked = filter(None, (self.find(each.asked) for each in self.waiting))
        return [c for c in asked if not c.hidden and (c.owner is None or c.owner != other_than)]

    def yet_to_roll(self, asked: AskedRoll) -> list[Creature]:
        found = map(self.find, (each for each in asked.targets if each not in asked.results))
        return [each for each in found if each and asked.wanted.is_open_to(each)]

    def in_order(self) -> list[Creature]:
        """The creatures as play reaches them."""
        return sorted(self.creatures, key=lambda creature: creature.place.order)

    def acting(self) -> list[Creature]:
        """The creatures whose turn it is."""
        acting = set(self.turn.acting)
        return [creature for creature in self.creatures if creature.id in acting]

    @cached_property
    def _regrouped(self) -> dict[int, Creature]:
        return regrouped(self.creatures, self.ruleset)

    def in_round(self, creature: Creature, round_: int) -> Creature:
        """The creature with the place that it will have then."""
        return self._regrouped.get(creature.id, creature) if round_ > self.turn.round else creature

    @property
    def heroes_act_together(self) -> bool:
        """Whether each creature in this slot ends its own turn."""
        return bool(self.turn.done) or any(each.own_place for each in self.acting_in_sight())

    def acting_beside(self) -> list[Creature]:
        """Those that end only their own turn: heroes who act together, or revealed ambushers."""
        acting, together = self.acting_in_sight(), self.heroes_act_together
        return [each for each in acting if together or each.place != acting[0].place]

    def acting_in_sight(self) -> list[Creature]:
        """The same, without the hidden. Any that were hidden as the turn began come last."""
        return [each for each in map(self.find, self.turn.acting) if each and not each.hidden]
