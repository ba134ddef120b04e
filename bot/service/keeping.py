"""Keeps saved characters in step with their comings and goings, undone ones included."""

from collections.abc import Iterable

from bot.service.table import Table
from bot.service.work import Work
from bot.storage import characters, encounters
from bot.storage.characters import CharacterRow
from bot.storage.encounters import EncounterRow
from rules.model.character import Character
from rules.model.creature import Creature
from rules.model.encounter import Encounter
from rules.refusal import Refusal


def fight_of(work: Work, row: CharacterRow) -> EncounterRow | None:
    return encounters.get(work.db, row.encounter) if row.fighting and row.encounter else None


def channel_of(work: Work, row: CharacterRow) -> int | None:
    """Where a character is fighting, if it is."""
    encounter = fight_of(work, row)
    return encounter.channel if encounter else None


def require_free(work: Work, row: CharacterRow) -> None:
    if channel := channel_of(work, row):
        raise Refusal(
            f"{{}} is in the fight in <#{channel}>. `/character withdraw` takes it out.",
            row.character.stats.name,
        )


def follow(
    table: Table, before: Encounter, after: Encounter, leavers: Iterable[Creature] = ()
) -> None:
    """Write back the characters that have left. `leavers` has them as they were on leaving."""
    were, are = _characters(before.creatures), _characters(after.creatures)
    for creature_id, creature in (were | _characters(leavers)).items():
        if creature_id not in are:
            _store(table, creature, fighting=False)


def follow_reversal(table: Table, before: Encounter, after: Encounter, *, redo: bool) -> None:
    """The same for an undo or a redo, which can also bring a character back."""
    follow(table, before, after)
    were, are = _characters(before.creatures), _characters(after.creatures)
    for creature_id in are.keys() - were.keys():
        _bring_back(table, are[creature_id])
    if not redo:
        for creature in (c for c in were.values() if after.find(c.id) is None):
            # Its joining is what was undone, and a mistyped character should not stay saved.
            if creature.owner and creature.saved and creature.saved.first_fight:
                characters.delete(
                    table.work.db, table.row.server, creature.owner, creature.saved.name
                )


def send_home(table: Table, creatures: Iterable[Creature]) -> None:
    """The fight is over for these creatures."""
    for creature in _characters(creatures).values():
        _store(table, creature, fighting=False)


def _characters(creatures: Iterable[Creature]) -> dict[int, Creature]:
    return {creature.id: creature for creature in creatures if creature.saved}


def _store(table: Table, creature: Creature, *, fighting: bool) -> None:
    assert creature.owner is not None
    row, character = table.row, Character.after_fight(creature)
    db = table.work.db
    characters.save(db, row.server, creature.owner, character, encounter=row.id, fighting=fighting)


def _bring_back(table: Table, creature: Creature) -> None:
    assert creature.owner is not None
    assert creature.saved is not None
    row = characters.get(table.work.db, table.row.server, creature.owner, creature.saved.name)
    if row is None:
        changed = not creature.saved.first_fight
    else:
        require_free(table.work, row)
        then = Character.after_fight(creature)
        changed = row.encounter != table.row.id or row.character.stats != then.stats
    if changed:
        raise Refusal(
            "{} has changed since it left this fight, so it must `/join` again.", creature
        )
    _store(table, creature, fighting=True)
