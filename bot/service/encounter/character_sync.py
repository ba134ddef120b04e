"""Writes saved characters back as they leave fights, and on undo and redo."""

from collections.abc import Iterable
from dataclasses import replace

from bot.service.context import Transaction
from bot.service.encounter.session import EncounterSession
from bot.storage import characters, encounters
from bot.storage.characters import CharacterRow
from bot.storage.encounters import EncounterRow
from rules.model.character import Character
from rules.model.creature import Creature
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


def save_leavers(
    session: EncounterSession, before: Encounter, after: Encounter, leavers: Iterable[Creature] = ()
) -> None:
    """Write back the characters that have left. `leavers` has them as they were on leaving."""
    were, are = _characters(before.creatures), _characters(after.creatures)
    for creature_id, creature in (were | _characters(leavers)).items():
        if creature_id not in are:
            _release(session, creature)


def sync_after_undo(
    session: EncounterSession, before: Encounter, after: Encounter, *, redo: bool
) -> None:
    """The same for an undo or a redo, which can also bring a character back."""
    were, are = _characters(before.creatures), _characters(after.creatures)
    for creature in (were[each] for each in were.keys() - are.keys()):
        assert creature.owner is not None
        assert creature.saved is not None
        if redo or after.find(creature.id):
            _release(session, creature)
        elif creature.saved.first_fight:  # A mistyped character should not stay saved.
            characters.delete(
                session.tx.db, session.row.server, creature.owner, creature.saved.name
            )
        else:
            _save(session, creature, _before_joining(creature), fighting=False)
    for creature_id in are.keys() - were.keys():
        _bring_back(session, are[creature_id], redo=redo)


def _before_joining(creature: Creature) -> Character:
    character, saved = Character.of(creature), creature.saved
    if saved and saved.ac_changed:
        return replace(character, stats=replace(character.stats, ac=saved.saved_ac))
    return character


def _release(session: EncounterSession, creature: Creature) -> None:
    """Write back a character that has fought here, and so belongs to its old party no more."""
    _store(session, creature, fighting=False)
    if creature.owner and creature.saved:
        characters.set_party(
            session.tx.db, session.row.server, creature.owner, creature.saved.name, None
        )


def save_all(session: EncounterSession, creatures: Iterable[Creature]) -> None:
    """Write back every character among these creatures, as no longer fighting."""
    for creature in _characters(creatures).values():
        _release(session, creature)


def _characters(creatures: Iterable[Creature]) -> dict[int, Creature]:
    return {creature.id: creature for creature in creatures if creature.saved}


def _store(session: EncounterSession, creature: Creature, *, fighting: bool) -> None:
    _save(session, creature, Character.after_fight(creature), fighting=fighting)


def _save(
    session: EncounterSession, creature: Creature, character: Character, *, fighting: bool
) -> None:
    assert creature.owner is not None
    db, row = session.tx.db, session.row
    characters.save(db, row.server, creature.owner, character, encounter=row.id, fighting=fighting)


def _bring_back(session: EncounterSession, creature: Creature, *, redo: bool) -> None:
    assert creature.owner is not None
    assert creature.saved is not None
    row = characters.get(session.tx.db, session.row.server, creature.owner, creature.saved.name)
    if row is None:  # Its player deleted it, unless undoing its first join did.
        changed = not (redo and creature.saved.first_fight)
    else:
        require_free(session.tx, row)
        then = Character.of(creature).stats, _before_joining(creature).stats
        changed = row.encounter != session.row.id or row.character.stats not in then
    if changed:
        raise Refusal(
            "{} has changed since it left this fight, so it must `/join` again.", creature
        )
    _store(session, creature, fighting=True)
