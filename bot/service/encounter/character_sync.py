"""Writes saved characters back as they leave fights, and on undo and redo."""

from collections.abc import Iterable
from dataclasses import replace

from bot.service.context import Transaction
from bot.service.encounter.parties import find_or_start_party, find_party
from bot.service.encounter.session import EncounterSession
from bot.storage import characters, encounters, notes
from bot.storage.characters import CharacterRow
from bot.storage.encounters import EncounterRow
from rules.model.character import Character
from rules.model.creature import Creature, SavedAs
from rules.model.encounter import Encounter
from rules.refusal import Refusal


def fight_of(tx: Transaction, row: CharacterRow) -> EncounterRow | None:
    return encounters.get(tx.db, row.encounter) if row.fighting and row.encounter else None


def require_free(tx: Transaction, row: CharacterRow) -> None:
    if fight := fight_of(tx, row):
        raise Refusal(
            f"{{}} is in the fight in <#{fight.channel}>. `/character withdraw` takes it out.",
            row.character.stats.name,
        )


def release(session: EncounterSession, creatures: Iterable[Creature]) -> EncounterRow | None:
    """Write back the characters among these, as they leave the fight. Returns their party.

    A party is public, so a hidden character does not enter it.
    """
    db, leaving = session.tx.db, [creature for creature in creatures if creature.saved]
    if not leaving:
        return None
    in_sight = any(not creature.hidden for creature in leaving)
    party = find_or_start_party(session) if in_sight else find_party(session)
    for creature in leaving:
        _store(session, creature, fighting=False)
        row = row_of(session, creature)
        assert row is not None
        belongs = party and (row.party == party.id or not creature.hidden)
        characters.set_party(db, row.id, party.id if party and belongs else None)
        _keep_note(session, creature)
    return party if in_sight else None


def _keep_note(session: EncounterSession, creature: Creature) -> None:
    if (author := _link(creature).note_by) and (row := row_of(session, creature)):
        notes.save(session.tx.db, row.id, author, creature.stats.notes)


def row_of(session: EncounterSession, creature: Creature) -> CharacterRow | None:
    """The saved character that a creature stands for."""
    saved = creature.saved
    db, server = session.tx.db, session.row.server
    return characters.get(db, server, saved.owner, saved.name) if saved else None


def sync_after_undo(
    session: EncounterSession, before: Encounter, after: Encounter, *, redo: bool
) -> None:
    """Write back the characters that an undo or a redo takes out, and take up those it brings."""
    were, are = _characters(before.creatures), _characters(after.creatures)
    for creature in (were[each] for each in were.keys() - are.keys()):
        saved = _link(creature)
        if redo:
            release(session, [creature])
        elif saved.first_fight:  # A mistyped character should not stay saved.
            characters.delete(session.tx.db, session.row.server, saved.owner, saved.name)
        else:
            _save(session, creature, _before_joining(creature), fighting=False)
            _keep_note(session, creature)
    for creature_id in are.keys() - were.keys():
        _bring_back(session, are[creature_id], redo=redo)


def _before_joining(creature: Creature) -> Character:
    character, saved = Character.of(creature), creature.saved
    if saved and saved.ac_changed:
        return replace(character, stats=replace(character.stats, ac=saved.saved_ac))
    return character


def _link(creature: Creature) -> SavedAs:
    assert creature.saved is not None
    return creature.saved


def _characters(creatures: Iterable[Creature]) -> dict[int, Creature]:
    return {creature.id: creature for creature in creatures if creature.saved}


def _store(session: EncounterSession, creature: Creature, *, fighting: bool) -> None:
    _save(session, creature, Character.after_fight(creature), fighting=fighting)


def _save(
    session: EncounterSession, creature: Creature, character: Character, *, fighting: bool
) -> None:
    db, row, owner = session.tx.db, session.row, _link(creature).owner
    characters.save(db, row.server, owner, character, encounter=row.id, fighting=fighting)


def _bring_back(session: EncounterSession, creature: Creature, *, redo: bool) -> None:
    row = row_of(session, creature)
    if row is None:  # Its player deleted it, unless undoing its first join did.
        changed = not (redo and _link(creature).first_fight)
    else:
        require_free(session.tx, row)
        then = Character.of(creature).stats, _before_joining(creature).stats
        changed = row.encounter != session.row.id or row.character.stats not in then
    if changed:
        raise Refusal(
            "{} has changed since it left this fight, so it must `/join` again.", creature
        )
    _store(session, creature, fighting=True)
