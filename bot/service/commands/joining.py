"""Taking saved characters into fights, and out of fights and parties."""

from dataclasses import replace

from bot.messages.line import Line
from bot.messages.message import Message
from bot.messages.text import bold, listing, mention
from bot.service.commands.characters import (
    as_it_stands,
    creature_of,
    edit_own,
    fight_session,
    find_character,
    new_character,
    require_character,
)
from bot.service.context import Reply, Request, private
from bot.service.encounter import permissions, quotas
from bot.service.encounter.actions import apply_and_store, apply_checked
from bot.service.encounter.character_sync import require_free
from bot.service.encounter.party import PartySession
from bot.service.encounter.permissions import requires
from bot.service.encounter.session import EncounterSession, open_session
from bot.storage import characters, encounters
from bot.storage.characters import CharacterRow
from rules.actions.edits import Edit
from rules.actions.roster import Join, JoinParty, Remove
from rules.engine import Action
from rules.model.character import Character
from rules.model.creature import Creature
from rules.names import fold
from rules.parsing.stat_changes import StatChanges
from rules.refusal import Refusal

_NOBODY_OF_YOURS = (
    "You have nobody to bring. Only the last fight's GM can bring other members' characters: "
    "each player can tap for their own, or use `/join`."
)


@requires(permissions.per_action)
def join(
    request: Request, name: str, hp: int | None, initiative: int | None, ac: int | None
) -> Reply:
    """Bring in a saved character or a new one. One that is here already takes the initiative."""
    session, row = open_session(request), find_character(request, name)
    character = as_it_stands(request, row) if row else new_character(request, name, hp)
    if hp not in (None, character.stats.max_hp):
        raise Refusal(
            "You have {} saved, with a maximum of {} HP. "
            "Leave `hp` out, or change it with `/character save`.",
            character.stats.name,
            character.stats.max_hp,
        )
    if row and row.fighting and row.encounter == session.row.id:
        return _rejoin(session, creature_of(session, row), initiative, ac)
    if row:
        require_free(request, row)
    owner = request.caller.member
    action = Join(
        character=character, owner=owner, first_fight=row is None, initiative=initiative, ac=ac
    )
    return _enter(session, action, [action])


def join_new(session: EncounterSession, character: Character) -> Reply:
    """Bring in a character that is not saved yet."""
    assert session.member is not None
    quotas.require_sheet_size(character)
    action = Join(character=character, owner=session.member, first_fight=True)
    return _enter(session, action, [action])


def _rejoin(
    session: EncounterSession, creature: Creature, initiative: int | None, ac: int | None
) -> Reply:
    if initiative in (None, creature.place.initiative) and ac in (None, creature.stats.ac):
        raise Refusal(
            "{} is in this fight already, at initiative {}. `initiative` changes that.",
            creature,
            creature.place.initiative,
        )
    edit = Edit(targets=(creature.id,), initiative=initiative, stats=StatChanges(ac=ac))
    return edit_own(session, edit).answer(secret_options=creature.hidden)


def _enter(session: EncounterSession, action: Action, joins: list[Join]) -> Reply:
    reply = apply_checked(session, action).answer(secret_options=False)
    row = session.row
    for each in joins:
        characters.save(
            session.tx.db, row.server, each.owner, each.character, encounter=row.id, fighting=True
        )
    return reply


@requires(permissions.per_action)
def bring_party(request: Request) -> Reply:
    """Bring in the channel's party, with rolled initiative, or else the caller's part of it."""
    session, party = open_session(request), PartySession(request)
    everyone = permissions.may_bring_everyone(session, party)
    taken = {fold(creature.name) for creature in session.encounter.creatures if not creature.hidden}
    joins, left_out = [], []
    for row in (each for each in party.party if everyone or each.owner == session.member):
        if why := _why_left_out(session, row, taken):
            left_out.append(f"{bold(row.character.stats.name)} {why}")
        else:
            taken.add(row.key)
            joins.append(Join(character=row.character, owner=row.owner))
    note = f"Not brought: {listing(left_out, most=10)}." if left_out else ""
    if not joins:
        nobody = "Nobody of the party is left to bring." if everyone else _NOBODY_OF_YOURS
        return private(f"{nobody} {note}".strip())
    reply = _enter(session, JoinParty(tuple(joins)), joins)
    return replace(reply, followups=(Message(text=note),)) if note else reply


def _why_left_out(session: EncounterSession, row: CharacterRow, taken: set[str]) -> str | None:
    if row.character.hp == 0:
        return "is dead"
    if row.key in taken:
        return "has a namesake here"
    return "is kept out" if session.encounter.admissions.get(row.owner) is False else None


@requires(permissions.anyone)
def withdraw(request: Request, name: str) -> Reply:
    """Take a character out of its fight or its party, from any channel."""
    row = require_character(request, name)
    if session := fight_session(request, row):
        creature = creature_of(session, row)
        report = apply_and_store(session, Remove((creature.id,), withdrawn=True))
        report.announce(None if creature.hidden else Line("", f"{mention(row.owner)} withdraws."))
        return private(f"➖ {bold(creature.name)} has left the fight in <#{session.row.channel}>.")
    party = encounters.get(request.db, row.party) if row.party else None
    if party is None or party.ended_at is not None:
        raise Refusal("{} is not in a fight or a party.", name)
    characters.set_party(request.db, party.server, row.owner, name, None)
    return private(f"➖ {bold(row.character.stats.name)} has left the party in <#{party.channel}>.")
