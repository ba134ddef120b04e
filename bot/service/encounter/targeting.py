"""Resolves the names and ids in a command to the creatures that the caller sees."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from rules.audience import Audience
from rules.engine import Command
from rules.mechanics.conditions import can_act
from rules.model.clock import NextTurn
from rules.model.creature import Creature
from rules.model.encounter import Encounter
from rules.model.rulebook import Rulebook
from rules.names import EVERYONE, ME, NOBODY, fold, loose, split_number
from rules.parsing.conditions import parse_conditions, parse_until
from rules.parsing.targets import Filter, living, parse_target, parse_targets
from rules.refusal import Refusal


class Ambiguous(Refusal):
    """It is not clear which creature acts."""

    def __init__(self, candidates: list[Creature]) -> None:
        super().__init__("Which creature does this: {}? Name it in `by`.", candidates[:8])
        self.candidates = candidates


class Credit(NamedTuple):
    """Who is credited with damage. With `group`, any of the copies in that creature's slot."""

    creature: int | None
    group: bool = False


class TargetResolver:
    """Reads names among the creatures that the caller sees, and remembers whom they named."""

    def __init__(self, encounter: Encounter, audience: Audience, book: Rulebook) -> None:
        self.encounter = encounter
        self.audience = audience
        self.book = book
        self.visible = audience.visible(encounter)
        self.named: list[Creature] = []

    def targets(self, text: str, among: Filter = living) -> tuple[int, ...]:
        found = parse_targets(text, self.visible, among, self._me)
        # The word "all" gives no hidden creature away.
        self.named += (c for c in found if not c.hidden or fold(text) != EVERYONE)
        return ids_of(found)

    def target(self, text: str, among: Filter = living) -> int:
        self.named.append(found := parse_target(text, self.visible, among, self._me))
        return found.id

    def some_of(self, text: str | None, targets: tuple[int, ...]) -> tuple[int, ...]:
        """Those of the targets that an option names. It may be left out, or say `none`."""
        words = {"", NOBODY, "none"} - {fold(creature.name) for creature in self.visible}
        return (
            () if fold(text or "") in words else self.targets(text or "", lambda c: c.id in targets)
        )

    def maybe(self, text: str | None) -> int | None:
        """The creature of an option that may be left out."""
        return None if text is None else self.target(text)

    def by_ids(self, ids: Iterable[int]) -> list[Creature]:
        """The creatures of a button or a picker, if they are still there to be seen."""
        by_id = {creature.id: creature for creature in self.visible}
        try:
            return [by_id[each] for each in ids]
        except KeyError:
            raise Refusal("That creature has left the fight.") from None

    def by_id(self, id_: int) -> Creature:
        return self.by_ids([id_])[0]

    def own(self) -> list[Creature]:
        """All that the caller may act for."""
        return [creature for creature in self.visible if self.audience.controls(creature)]

    def played(self) -> tuple[int, ...]:
        """The living that the caller plays. A GM may answer for a player, but never in passing."""
        return tuple(
            c.id for c in self.own() if c.owner in (None, self.audience.member) and not c.dead
        )

    def resting(self) -> tuple[int, ...]:
        """Whom a rest is for by default: all of the caller's, or a GM's whole fight or party."""
        return tuple(c.id for c in self.own() if not c.dead)

    def dying(self) -> int:
        """The caller's creature that has a death save to roll or, failing that, is dying."""
        own = self.own()
        match [c for c in own if c.death_save_due] or [c for c in own if c.dying][:1]:
            case []:
                raise Refusal("No creature of yours is dying, so there is no death save to roll.")
            case [only]:
                self.named.append(only)
                return only.id
            case several:
                raise Ambiguous(several)

    def ending_alone(self, named: int | None = None) -> tuple[int, ...]:
        """Whose turn ends, if not the whole slot's: this creature's group, or a player's own."""
        encounter, acting = self.encounter, self.encounter.acting_in_sight()
        if named is not None:
            groups = {each.group for each in acting if each.id == named}
            return ids_of(each for each in acting if each.group in groups) or (named,)
        if self.audience.gm:
            return ()
        if own := [each for each in acting if self.audience.owns(each)]:
            return ids_of(own) if own[0] in encounter.acting_beside() else ()
        return ids_of(each for each in self.own() if each.id in encounter.turn.done)

    def pressed_for(self, creature_id: int | None, *, together: bool) -> list[Creature]:
        """Whom Damage or Heal acts for: the button's creature, if it is the caller's to play."""
        creature = self.encounter.find(creature_id)
        if creature is None or creature.id not in self.played():
            return self.candidates()
        return self.group_of(creature.id) if together else [creature]

    def group_of(self, creature_id: int) -> list[Creature]:
        """The living copies that share this creature's slot, player and hiding."""
        one = self.by_id(creature_id)
        copies = [c for c in self.visible if c.group == one.group and not c.dead]
        return copies or [one]

    def agent(self, by: str | None) -> int:
        """Who acts: the creature named, or else the caller's. A GM on a hero's turn is asked."""
        if by is not None:
            return self.target(by)
        match self.candidates():
            case [only]:
                return only.id
            case [] if not self.audience.gm:
                raise Refusal("You have no creature in this fight. `/join` brings one in.")
            case []:
                able = [each for each in self.visible if can_act(each, self.book)]
                if not able:
                    raise Refusal("Nobody here can act.")
                raise Ambiguous(sorted(able, key=lambda creature: creature.owner is not None))
            case several:
                raise Ambiguous(several)

    def source(self, by: str | None, targets: tuple[int, ...]) -> Credit:
        """The creature credited with damage, or nobody if that is not clear."""
        if by is None:
            return self.source_among(self.candidates(), targets)
        if fold(by) == NOBODY:
            return Credit(None)
        named = self.by_ids(self.targets(by))
        if len(named) > 1 and not _are_copies(named):
            raise Refusal(
                "`by` takes one creature, or copies that share a turn, and not {}.", named[:8]
            )
        return Credit(named[0].id, len(named) > 1)

    def source_among(self, creatures: list[Creature], targets: tuple[int, ...]) -> Credit:
        able = [creature for creature in creatures if can_act(creature, self.book)]
        # A caster may stand in its own fireball, but damage to it alone is from something else.
        if not able or set(targets) <= {creature.id for creature in creatures}:
            return Credit(None)
        return Credit(able[0].id, len(able) > 1) if _are_copies(able) else Credit(None)

    def healer(self, acting: list[Creature] | None = None) -> int | None:
        """The creature credited with healing or a rescue. For a GM, only one of `acting`."""
        if acting is None:
            acting = [] if self.audience.gm else self.candidates()
        able = [creature for creature in acting if can_act(creature, self.book)]
        return able[0].id if len(able) == 1 else None

    def knows(self, targets: tuple[int, ...]) -> bool:
        """Whether the caller may know the defenses of all these creatures."""
        return all(map(self.audience.knows, self.by_ids(targets)))

    def held_conditions(self, text: str, targets: tuple[int, ...]) -> tuple[str, ...]:
        """The conditions that a text names. A label that a target has needs no quotes."""
        held = (each.name for creature in self.by_ids(targets) for each in creature.conditions)
        label = next((name for name in held if loose(name) == loose(text)), None)
        return (label,) if label else parse_conditions(text, self.book, custom=True)

    def until(self, text: str | None, targets: tuple[int, ...]) -> NextTurn | None:
        """The turn that ends a condition. With no name given, it is the target's own."""
        if text is None:
            return None
        edge, whose = parse_until(text)
        if whose is None and len(targets) > 1:
            raise Refusal(f"Whose turn? With several targets, say `{edge} of NAME`.")
        if whose == ME:
            return NextTurn(creature=self._acting(), edge=edge)
        return NextTurn(creature=self.target(whose) if whose else targets[0], edge=edge)

    def candidates(self) -> list[Creature]:
        """The creatures that the caller may be acting for, when they name none.

        For a GM that is never another member's creature, and never a hidden one.
        """
        acting, member = self.encounter.turn.acting, self.audience.member
        if self.audience.gm:
            found = [
                c
                for c in self.visible
                if c.id in acting and c.owner in (None, member) and not c.hidden
            ]
        else:
            owned = self.own()
            able = [creature for creature in owned if can_act(creature, self.book)] or owned
            found = [creature for creature in able if creature.id in acting] or able
        return [creature for creature in found if creature.up] or found

    def _me(self) -> list[Creature]:
        """The caller's own creatures or, for a GM who has none, the one that acts."""
        owned = [c for c in self.visible if self.audience.owns(c)]
        return owned or self.by_ids([self.agent(None)])

    def _acting(self) -> int:
        acting = self.encounter.acting_in_sight()
        own = [creature for creature in self.candidates() if creature in acting]
        return (own or acting)[0].id if acting else self.target(ME)


def _are_copies(creatures: list[Creature]) -> bool:
    return len({(c.rolled_place, c.owner, split_number(c.name)[0]) for c in creatures}) == 1


CommandBuilder = Callable[[TargetResolver], Command]


def ids_of(creatures: Iterable[Creature]) -> tuple[int, ...]:
    return tuple(creature.id for creature in creatures)
