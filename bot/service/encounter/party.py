"""A channel between fights. Its state is the saved characters themselves."""

from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from bot.service.context import Request, Transaction
from bot.service.encounter.character_sync import require_free
from bot.service.encounter.rulesets import server_ruleset
from bot.service.encounter.session import NO_ENCOUNTER, EncounterSession, find_session, open_session
from bot.service.encounter.targeting import TargetResolver
from bot.storage import characters, encounters, snapshots
from bot.storage.codec import Unreadable
from bot.storage.encounters import EncounterRow
from rules.audience import PUBLIC
from rules.model.character import Character
from rules.model.clock import Place
from rules.model.creature import Creature, SavedAs
from rules.model.encounter import Encounter
from rules.model.ruleset import Ruleset
from rules.names import fold
from rules.refusal import Refusal

PARTY_NAME = "The party"
NO_CHARACTERS = "You have no characters here. `/join` or `/character save` makes one."
_UNSTORED = 0


class PartySession(EncounterSession):
    """The channel's party and the caller's own characters, each under its row's id.

    Other channels change these characters too. So an action stores two snapshots, of the
    characters that it changed as they were and as they became, and undo compares with the rows.
    """

    steps_per_action = 2

    def __init__(self, request: Request, *, with_party: bool = True) -> None:
        caller, db = request.caller, request.db
        row = encounters.live_in(db, caller.channel, between_fights=True) or EncounterRow(
            _UNSTORED, caller.server, caller.channel, PARTY_NAME, [], between_fights=True
        )
        super().__init__(request, row, caller.member)
        self._request = request
        self.party = characters.of_party(db, row.id) if with_party else []
        self.audience = replace(self.audience, gm=self.audience.gm and bool(self.party))
        self.own_rows = characters.owned(db, caller.server, caller.member)

    @cached_property
    def ruleset(self) -> Ruleset:
        """The last fight's, for as long as any of its characters may come back to the party."""
        if characters.any_of_party(self.tx.db, self.row.id):
            return self.state_at(self.row.step).ruleset
        return server_ruleset(self._request)[1]

    @cached_property
    def encounter(self) -> Encounter:
        rows = {row.id: row for row in (*self.party, *self.own_rows) if not row.fighting}
        creatures: list[Creature] = []
        for row in rows.values():
            with suppress(Unreadable):  # One damaged sheet must not stop the whole party.
                saved = SavedAs(name=row.character.stats.name, first_fight=False)
                creatures.append(
                    row.character.as_creature(
                        row.id, Place(initiative=0, rank=len(creatures)), row.owner, saved
                    )
                )
        return Encounter(
            ruleset=self.ruleset,
            creatures=tuple(creatures),
            last_id=max(rows, default=0),
            between_fights=True,
        )

    def resolver(self) -> TargetResolver:
        in_party = {row.id for row in self.party}
        belongs = self.audience.gm or any(row.id in in_party for row in self.own_rows)
        bystanders = {row.id for row in self.own_rows} - in_party if belongs else set()
        return TargetResolver(self.encounter, self.audience, self.tx.book, bystanders)

    def require_own_free(self, name: str | None = None) -> None:
        """Refuse, and say where, if the caller's character of this name (or any) is fighting."""
        for row in self.own_rows:
            if name is None or fold(name) == row.key:
                require_free(self.tx, row)

    def move_to(self, step: int, state: Encounter) -> None:
        if self.row.id == _UNSTORED:
            self.row.id = self._request.caller.interaction
            _add_party(self.tx, self.row, state.ruleset)
        for creature in self._changed(self.encounter, state):
            assert creature.owner is not None
            characters.save(self.tx.db, self.row.server, creature.owner, Character.of(creature))
            encounters.add_participant(self.tx.db, self.row.id, creature.owner)
        self.encounter, self.row.step = state, step

    def push(self, before: Encounter, entry: int) -> int:
        db, row, after = self.tx.db, self.row, self.encounter
        for step, state, other, number in (
            (row.step - 1, before, after, None),
            (row.step, after, before, entry),
        ):
            changed = Encounter(ruleset=state.ruleset, creatures=self._changed(other, state))
            size = snapshots.push(db, row.id, step, changed, number)
        return size

    def reversed_state(self, *, redo: bool) -> Encounter:
        """The present state with one action taken back or put back, if nothing is in the way."""
        step = self.row.step
        expected, wanted = map(self.state_at, (step + 1, step + 2) if redo else (step, step - 1))
        for creature in expected.creatures:
            row = characters.by_id(self.tx.db, creature.id)
            if row is None or row.fighting or row.character != Character.of(creature):
                raise Refusal("{} has changed since, so that can no longer be reversed.", creature)
            if self.encounter.find(creature.id) is None:
                raise Refusal("{} is not yours, and not in this channel's party.", creature)
        creatures = tuple(wanted.find(each.id) or each for each in self.encounter.creatures)
        return replace(self.encounter, creatures=creatures)

    @staticmethod
    def _changed(before: Encounter, after: Encounter) -> tuple[Creature, ...]:
        return tuple(each for each in after.creatures if each != before.find(each.id))


def open_fight_or_party(request: Request) -> EncounterSession:
    """The channel's fight or, with none, its party. A button says which it belongs to."""
    fight, expected = find_session(request), request.caller.encounter
    if fight and expected in (None, fight.row.id):
        return fight
    party = PartySession(request, with_party=fight is None)
    if expected and expected != party.row.id:
        return open_session(request)
    request.audience = party.audience
    if not party.encounter.creatures and not party.own_rows:
        raise Refusal(f"{NO_ENCOUNTER} You have no characters here either.")
    return party


def start_party(fight: EncounterSession, party_id: int) -> None:
    """The characters that saw out a fight become its channel's party, with its GMs and rules.

    If none did, as when a fight was only prepared, the party stays as it was.
    """
    db, row = fight.tx.db, fight.row
    in_sight = PUBLIC.visible(fight.encounter)
    members = [(c.owner, c.saved.name) for c in in_sight if c.owner and c.saved]
    if not members:
        return
    end_party(fight.tx, row.channel)
    party = EncounterRow(
        party_id, row.server, row.channel, PARTY_NAME, row.gms, between_fights=True
    )
    _add_party(fight.tx, party, fight.encounter.ruleset)
    for owner, name in members:
        characters.set_party(db, row.server, owner, name, party_id)


def _add_party(tx: Transaction, row: EncounterRow, ruleset: Ruleset) -> None:
    encounters.add(tx.db, row)
    snapshots.push(tx.db, row.id, 0, Encounter(ruleset=ruleset), None)
    for gm in row.gms:
        encounters.add_participant(tx.db, row.id, gm)


def end_party(tx: Transaction, channel: int) -> None:
    if row := encounters.live_in(tx.db, channel, between_fights=True):
        encounters.end(tx.db, row.id, tx.now)
