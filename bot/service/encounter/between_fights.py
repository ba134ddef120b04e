"""Play between fights. Its state is the saved characters themselves."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from sqlite_utils import Database

from bot.service.context import Request
from bot.service.encounter.character_sync import add_between_fights, require_free
from bot.service.encounter.session import EncounterSession, server_ruleset
from bot.storage import characters, encounters, snapshots
from bot.storage.characters import CharacterRow
from bot.storage.codec import Unreadable
from bot.storage.encounters import EncounterRow
from rules.commands.health import LevelUp, Rest
from rules.engine import Command
from rules.mechanics.concentration import with_sources, without_lapsed
from rules.model.asked_roll import AskedRoll
from rules.model.character import Character
from rules.model.clock import TOP, Place
from rules.model.creature import Creature, SavedAs
from rules.model.encounter import Encounter
from rules.model.ruleset import Ruleset
from rules.names import fold
from rules.refusal import Refusal

NO_CHARACTERS = "You have no characters here. `/join` or `/character save` makes one."
UNSTORED = 0  # The id of a member's own log, until there is something in it.


class BetweenFightsSession(EncounterSession):
    """Some saved characters, each under its row's id, with a log and undo of their own.

    Other channels change these characters too. So a command stores two snapshots, of the
    characters that it changed as they were and as they became, and undo compares with the rows.
    """

    steps_per_command = 2

    def __init__(self, request: Request, row: EncounterRow, rows: list[CharacterRow]) -> None:
        super().__init__(request, row, request.caller.member)
        self.characters = {each.id: each for each in rows if not each.fighting}

    @property
    def takes_part(self) -> bool:
        return self.audience.gm or any(c.owner == self.member for c in self.characters.values())

    def ruleset(self) -> Ruleset:
        raise NotImplementedError

    def asked(self) -> tuple[AskedRoll, ...]:
        return ()

    @cached_property
    def encounter(self) -> Encounter:
        creatures: list[Creature] = []
        for row in self.characters.values():
            with suppress(Unreadable):  # One damaged sheet must not stop the whole party.
                creatures.append(self._creature(row, len(creatures)))
        return Encounter(
            ruleset=self.ruleset(),
            creatures=tuple(
                with_sources(without_lapsed(c, creatures), creatures) for c in creatures
            ),
            last_id=max([self.row.last_id, *self.characters]),
            between_fights=True,
            asked=self.asked(),
        )

    def _creature(self, row: CharacterRow, rank: int) -> Creature:
        gm = self.member if self.audience.gm else None
        saved = SavedAs(name=row.character.stats.name, owner=row.owner, note_by=gm)
        note = characters.note(self.tx.db, row.id, gm) if gm else ""
        return row.character.as_creature(row.id, Place(initiative=0, rank=rank), saved, note)

    def move_to(self, step: int, state: Encounter) -> None:
        db, row, before = self.tx.db, self.row, self.encounter
        for old in (each for each in before.creatures if state.find(each.id) is None):
            characters.set_party(db, old.id, None)
        for new in _changed(before, state):
            if was := before.find(new.id):
                self._write(was, new)
            else:
                characters.set_party(db, new.id, row.id)
        self.encounter, row.step, row.last_id = state, step, state.last_id

    def _write(self, old: Creature, new: Creature) -> None:
        db, saved = self.tx.db, new.saved
        assert saved is not None
        if (character := Character.of(new)) != Character.of(old):
            characters.save(db, self.row.server, saved.owner, character)
        if saved.note_by and new.stats.notes != old.stats.notes:
            characters.save_note(db, new.id, saved.note_by, new.stats.notes)
        encounters.add_participant(db, self.row.id, saved.owner)

    def push(self, before: Encounter, entry: int) -> int:
        db, row, after = self.tx.db, self.row, self.encounter
        for step, state, other, number in (
            (row.step - 1, before, after, None),
            (row.step, after, before, entry),
        ):
            changed = Encounter(
                ruleset=state.ruleset, creatures=_changed(other, state), asked=state.asked
            )
            size = snapshots.push(db, row.id, step, changed, number)
        return size

    def reverse(self, *, redo: bool) -> list[Creature]:
        """Take one command back, or put it back. Returns the characters that are left out of it."""
        db, step = self.tx.db, self.row.step
        steps = (step + 1, step + 2) if redo else (step, step - 1)
        expected, wanted = map(self.state_at, steps)
        left_out = {}
        for id_, creature in {c.id: c for c in (*wanted.creatures, *expected.creatures)}.items():
            old, new = expected.find(id_), wanted.find(id_)
            if not self._is_as_left(id_, old, new):
                left_out[id_] = creature
            elif old and new:
                self._write(old, new)
            else:
                characters.set_party(db, id_, self.row.id if new else None)
        for each, state in zip(steps, (expected, wanted), strict=True) if left_out else ():
            kept = tuple(c for c in state.creatures if c.id not in left_out)
            snapshots.rewrite(db, self.row.id, each, replace(state, creatures=kept))
        self.row.step += self.steps_per_command * (1 if redo else -1)
        come, gone = (
            _ids(one) - _ids(other) - left_out.keys()
            for one, other in ((wanted, expected), (expected, wanted))
        )
        rows = (characters.by_id(db, each) for each in {*self.characters, *come} - gone)
        self.characters = {row.id: row for row in rows if row}
        vars(self).pop("encounter", None)
        return list(left_out.values())

    def _is_as_left(self, id_: int, old: Creature | None, new: Creature | None) -> bool:
        """Whether a character is still as the command, or its undoing, left it: as `old`."""
        if old is None:
            row = characters.by_id(self.tx.db, id_)
            return row is not None and not row.fighting and row.party is None
        if id_ not in self.characters:
            return False
        if new is None or old.saved is None:
            return True
        if Character.of(old) == Character.of(new):  # Only a note differs.
            return characters.note(self.tx.db, id_, old.saved.note_by) == old.stats.notes
        now = self.encounter.find(id_)
        return now is not None and Character.of(now) == Character.of(old)


class PartySession(BetweenFightsSession):
    """One GM's party, by the rules of its last fight."""

    def __init__(self, request: Request, row: EncounterRow) -> None:
        super().__init__(request, row, characters.of_party(request.db, row.id))

    def ruleset(self) -> Ruleset:
        return self.state_at(self.row.step).ruleset

    def asked(self) -> tuple[AskedRoll, ...]:
        return self.state_at(self.row.step).asked


class OwnSession(BetweenFightsSession):
    """The caller's own characters, whatever their parties. Its log is theirs in this channel."""

    def __init__(self, request: Request) -> None:
        caller, db = request.caller, request.db
        row = encounters.own_log(db, caller.channel, caller.member) or EncounterRow(
            UNSTORED, caller.server, caller.channel, "Your characters", [], between_fights=True
        )
        row.owner = caller.member
        self.all_rows = characters.owned(db, caller.server, caller.member)
        super().__init__(request, row, self.all_rows)

    def ruleset(self) -> Ruleset:
        first = next(iter(self.characters.values()), None)
        return self._ruleset_of(first.party if first else None)

    def _ruleset_of(self, party: int | None) -> Ruleset:
        if row := encounters.get(self.tx.db, party) if party else None:
            return snapshots.load(self.tx.db, row.id, row.step).ruleset
        return server_ruleset(self.request)[1]

    def play_by_rules_of(self, ids: Iterable[int]) -> bool:
        """Take up the ruleset of the first of these characters. False if they play by several."""
        parties = dict.fromkeys(self.characters[i].party for i in ids if i in self.characters)
        rulesets = list(map(self._ruleset_of, parties))
        if rulesets:
            self.encounter = replace(self.encounter, ruleset=rulesets[0])
        return len(set(rulesets)) < 2

    def state_for(self, command: Command) -> Encounter:
        targets = getattr(command, "targets", None) or [getattr(command, "target", 0)]
        if not (self.play_by_rules_of(targets) or isinstance(command, Rest | LevelUp)):
            raise Refusal(
                "{} play by the rules of different parties. Name one at a time.",
                list(map(self.encounter.find, targets))[:8],
            )
        return self.encounter

    def require_free(self, name: str | None = None) -> None:
        """Refuse, and say where, if the character of this name (or any) is fighting."""
        for row in self.all_rows:
            if name is None or fold(name) == row.key:
                require_free(self.tx, row)

    def move_to(self, step: int, state: Encounter) -> None:
        if self.row.id == UNSTORED:
            self.row.id = self.request.caller.interaction
            add_between_fights(self.tx, self.row, state.ruleset)
        super().move_to(step, state)


def as_in_their_parties(db: Database, rows: list[CharacterRow]) -> list[Character]:
    """Free characters, without what a concentration in their parties has stopped holding."""
    held = {row.id: row.party for row in rows if any(c.held_by for c in row.character.conditions)}
    members: dict[int, Creature] = {}
    for party in filter(None, set(held.values())):
        for row in characters.of_party(db, party):
            with suppress(Unreadable):
                saved = SavedAs(name=row.character.stats.name, owner=row.owner)
                members[row.id] = row.character.as_creature(row.id, TOP, saved)
    return [
        Character.of(without_lapsed(members[row.id], members.values()))
        if row.id in members
        else row.character
        for row in rows
    ]


def _changed(before: Encounter, after: Encounter) -> tuple[Creature, ...]:
    return tuple(each for each in after.creatures if each != before.find(each.id))


def _ids(state: Encounter) -> set[int]:
    return {creature.id for creature in state.creatures}
