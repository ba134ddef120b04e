"""Limits on what can be stored. Going past one is refused: nothing is dropped to make room."""

from bot.service.context import Request, Transaction
from bot.service.encounter.character_sync import find_party, row_of
from bot.service.encounter.session import EncounterSession
from bot.storage import belongings, characters, encounters, snapshots
from rules import limits
from rules.model.character import Character
from rules.model.creature import Creature
from rules.model.encounter import Encounter
from rules.refusal import Refusal

MB = 1_000_000
STATE = 270_000  # One snapshot.
ACTION_LISTS = 1 * MB  # Those that one snapshot refers to.
ENCOUNTER = 32 * MB  # Its log and its undo history.
SHEET = 64_000  # A saved character. The most actions take about 45 KB, if they are spells.
SHEETS = 1_600_000  # All of a member's on a server, when one is added.
PARTY = 600_000  # Its sheets, which each command between fights reads.
# For one member on a server, and for the server.
RUNNING = 50, 500
ENCOUNTERS = 1_000, 5_000
ENCOUNTER_TOTAL = 100 * MB, 500 * MB
BELONGINGS = 25 * MB, 200 * MB
SERVERS_BESTIARY = 50 * MB
_SMALL = 2 * MB  # Up to this size, an encounter is not worth adding up the totals for.


def require_room_to_start(request: Request) -> None:
    for gm, index, who in ((request.caller.member, 0, "You have"), (None, 1, "This server has")):
        usage = encounters.usage(request.db, request.caller.server, gm)
        if usage.running >= RUNNING[index]:
            raise Refusal(f"{who} {RUNNING[index]} encounters running, the limit. End one first.")
        if usage.stored >= ENCOUNTERS[index] or usage.size >= ENCOUNTER_TOTAL[index]:
            raise _too_many_encounters(request, who)


def require_room_to_act(session: EncounterSession) -> None:
    row = session.row
    if row.size >= ENCOUNTER:
        advice = (
            "It clears as it ages." if row.between_fights else "A GM can end it and start another."
        )
        raise Refusal(f"The log here has reached its limit of {ENCOUNTER // MB} MB. {advice}")
    if row.size > _SMALL:
        starters = [(row.owner, 0, "Whoever started this has")] if row.owner else []
        for gm, index, who in (*starters, (None, 1, "This server has")):
            if encounters.usage(session.tx.db, row.server, gm).size >= ENCOUNTER_TOTAL[index]:
                raise _too_many_encounters(session.tx, who)


def _too_many_encounters(tx: Transaction, who: str) -> Refusal:
    return Refusal(
        f"{who} reached the limit on stored encounters. Ending one frees its undo history, "
        f"and it is deleted {tx.settings.keep_days} days later."
    )


def require_state_size(session: EncounterSession, before: Encounter, size: int) -> None:
    """Refuse the step that was just stored if it grew the state past a limit."""
    row, state = session.row, session.encounter
    if size > STATE and size > snapshots.size(session.tx.db, row.id, row.step - 1):
        raise Refusal(
            f"This fight holds all that one can ({STATE // 1000} KB). "
            "Remove some creatures, conditions or notes first."
        )
    grown = [
        c for c in state.creatures if (old := before.find(c.id)) is None or old.stats is not c.stats
    ]
    for creature in (each for each in grown if each.saved and before.find(each.id)):
        require_sheet_size(Character.of(creature))
    relisted = [each for each in grown if _has_new_list(each, before.find(each.id))]
    for creature in (each for each in relisted if each.saved and before.find(each.id)):
        if _list_size(creature) > _list_size(before.find(creature.id)):
            _require_room_to_grow(session, creature)
    if relisted and _lists_size(state) > max(ACTION_LISTS, _lists_size(before)):
        raise Refusal(
            f"A fight's creatures can have {ACTION_LISTS // MB} MB of actions in all. Remove some."
        )


def _has_new_list(creature: Creature, old: Creature | None) -> bool:
    listed = creature.stats.action_list
    return listed is not None and (old is None or listed is not old.stats.action_list)


def _list_size(creature: Creature | None) -> int:
    return creature.stats.action_list.size if creature and creature.stats.action_list else 0


def _require_room_to_grow(session: EncounterSession, creature: Creature) -> None:
    """A sheet is written back when its fight ends, so there it is counted as it is now."""
    tx, fight = session.tx, session.row.id
    if session.row.between_fights:
        row = row_of(session, creature)
        require_room_in_party(tx, row.party if row else None)
    else:
        now = sum(_list_size(each) for each in session.encounter.creatures if each.saved)
        party, unsaved = find_party(session), now - characters.total_of(tx.db, None, fight)[1]
        require_room_in_party(tx, party.id if party else None, fight, max(unsaved, 0))


def require_room_in_party(
    tx: Transaction, party: int | None, fight: int | None = None, unsaved: int = 0
) -> None:
    """Refuse what was just stored, if the party would be too large with those in the fight."""
    count, size = characters.total_of(tx.db, party, fight)
    if count > limits.CREATURES or size + unsaved > PARTY:
        raise Refusal(
            f"A party has at most {limits.CREATURES} characters, in {PARTY // 1000} KB. "
            "Remove some characters or actions first."
        )


def _lists_size(state: Encounter) -> int:
    lists = filter(None, (each.action_list for each in state.stat_blocks))
    return sum({each.digest: each.size for each in lists}.values())


def require_sheet_size(character: Character) -> None:
    if len(characters.CODEC.dump(character)) > SHEET:
        most = f"{SHEET // 1000} KB"
        raise Refusal(
            f"{{}} would be over {most}, the limit. Remove some actions.", character.stats.name
        )


def require_room_to_keep(request: Request, owner: int, growth: int) -> None:
    """For monsters and prepared encounters. `owner` is a member, or `SERVERS_OWN`."""
    own = BELONGINGS[0] if owner else SERVERS_BESTIARY
    whose = "Your monsters and prepared encounters" if owner else "This server's bestiary"
    for who, most, what in (
        (owner, own, whose),
        (None, BELONGINGS[1], "All that this server's members keep"),
    ):
        if growth >= 0 and belongings.size(request.db, request.caller.server, who) + growth > most:
            raise Refusal(f"{what} would be over {most // MB} MB, the limit. Delete some first.")
