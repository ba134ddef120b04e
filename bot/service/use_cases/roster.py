"""Taking a member's characters into fights, and out of fights and parties."""

from dataclasses import replace

from bot.importers.characters.read import ImportedCharacter
from bot.messages.parts import taps
from bot.messages.parts.buttons import pack
from bot.messages.parts.line import Line
from bot.messages.parts.message import Form, Message
from bot.messages.parts.pick import Pick
from bot.messages.parts.text import bold, escape, listing, mention
from bot.messages.screens.board import on_one_screen
from bot.messages.screens.forms import character_form
from bot.messages.screens.notices import character_choice
from bot.messages.screens.tools import numbers_button
from bot.service.context import Reply, Request, private
from bot.service.encounter import permissions, quotas
from bot.service.encounter.between_fights import as_in_their_parties
from bot.service.encounter.character_sync import find_party, require_free
from bot.service.encounter.commands import apply_and_store, apply_checked
from bot.service.encounter.session import EncounterSession, find_session
from bot.service.encounter.targeting import ids_of
from bot.service.use_cases import panels
from bot.service.use_cases.base import Filled, submits, writes
from bot.service.use_cases.characters import (
    as_it_stands,
    attacks_as_read,
    blank_stats,
    creature_of,
    edit_own,
    fight_session,
    find_character,
    from_form,
    new_character,
    owned,
    require_character,
    store_sheet,
)
from bot.storage import characters, encounters
from bot.storage.characters import CharacterRow
from rules.commands.edits import Edit
from rules.commands.roster import GiveUp, Join, JoinParty, Remove
from rules.model.creature import Creature
from rules.model.stats import StatBlock
from rules.names import EVERYONE, fold
from rules.parsing.stat_line.reader import read_stat_line
from rules.parsing.stat_line.table import stat_line
from rules.refusal import Refusal

_HELD_UP = Line("⏸️", "A blow still waits for its answer. Then a GM moves on with `/next`.")


@writes(permissions.anyone_at_fight)
def join(
    session: EncounterSession, name: str, hp: int | None, initiative: int | None, ac: int | None
) -> Reply:
    """Bring in a saved character or a new one. One that is here already takes the initiative."""
    request = session.request
    if row := find_character(request, name):
        stats = as_it_stands(request, row).stats
        if hp not in (None, stats.max_hp):
            raise Refusal(
                "You have {} saved, with a maximum of {} HP. "
                "Leave `hp` out, or change it with `/character save`.",
                stats.name,
                stats.max_hp,
            )
        if row.encounter == session.row.id:
            return _rejoin(session, creature_of(session, row), initiative, ac)
        command = _join_saved(session, row)
    else:
        command = _join_new(request, blank_stats(request, name, hp))
    return enter(session, replace(command, initiative=initiative, ac=ac))


@writes(permissions.anyone_at_fight)
def join_picked(session: EncounterSession, tap: taps.Join) -> Reply:
    """Bring in the character that was picked, or the member's only one. Otherwise, ask."""
    rows = owned(session.request)
    if not rows:
        return Reply(character_form(taps.NewCharacter(tap.encounter)))
    free = [row for row in rows if not row.fighting and row.character.hp]
    for row in free:
        if row.id == tap.character or (tap.character is None and len(rows) == 1):
            return enter(session, _join_saved(session, row))
    choices = ((row.id, row.character) for row in free)
    return Reply(character_choice(tap.encounter, choices), in_place=True)


def _character_form(_: EncounterSession, tap: taps.NewCharacter) -> Form:
    return character_form(tap)


@submits(permissions.anyone_at_fight, _character_form)
def join_from_form(session: EncounterSession, _: taps.NewCharacter, filled: Filled) -> Reply:
    request, name = session.request, filled.text("name")
    if filled.sheet:
        return _join_with_sheet(session, filled.sheet, filled)
    if not (name and filled.text("numbers")):
        raise Refusal("Give a name and maximum HP, or else a PDF sheet.")
    stats, initiative = from_form(request, filled)
    permissions.check_stats(session, stats, None)
    reply = enter(session, replace(_join_new(request, stats), initiative=initiative))
    creature = session.encounter.creatures[-1]
    read = attacks_as_read(session, creature, filled)
    edit = numbers_button("Edit numbers", session.row.id, Pick(creature.id), [creature])
    text = f"💾 {bold(stats.name)} is saved: {escape(stat_line(stats))}"
    page = replace(read, text=text, rows=pack([(edit,), *read.rows]))
    return reply.followed_by(on_one_screen(page, creature, session.view()))


def _join_with_sheet(session: EncounterSession, sheet: ImportedCharacter, typed: Filled) -> Reply:
    """The member gets the report on the sheet, and only the channel is told of the joining."""
    report = store_sheet(session.request, sheet, typed, if_new="is saved, and has joined:")
    row = require_character(session.request, sheet.stats.name)
    stated = read_stat_line(typed.text("numbers"), session.tx.book)
    permissions.check_stats(
        session, replace(sheet.stats, at_zero=stated.values.get("at_zero")), None
    )
    if row.encounter != session.row.id:
        command = replace(_join_saved(session, row), initiative=stated.initiative)
        enter(session, command, in_private=True)
    elif stated.initiative not in (
        None,
        (creature := creature_of(session, row)).rolled_place.initiative,
    ):
        edit_own(
            session, creature, Edit(targets=(creature.id,), initiative=stated.initiative)
        ).announce()
    return Reply(report)


def _join_new(request: Request, stats: StatBlock) -> Join:
    return Join(character=new_character(request, stats), owner=request.caller.member)


def _join_saved(session: EncounterSession, row: CharacterRow) -> Join:
    require_free(session.tx, row)
    return joins_of(session, [row])[0]


def joins_of(session: EncounterSession, rows: list[CharacterRow]) -> list[Join]:
    """Each brings the note of whoever started the fight. A co-GM may have been named unasked."""
    db, gm = session.tx.db, session.row.host
    return [
        Join(character=character, owner=row.owner, note=characters.note(db, row.id, gm), note_by=gm)
        for row, character in zip(rows, as_in_their_parties(db, rows), strict=True)
    ]


def _rejoin(
    session: EncounterSession, creature: Creature, initiative: int | None, ac: int | None
) -> Reply:
    if initiative in (None, creature.rolled_place.initiative) and ac in (None, creature.stats.ac):
        raise Refusal(
            "{} is in this fight already, at initiative {}. `initiative` changes that.",
            creature,
            creature.rolled_place.initiative,
        )
    edit = Edit(targets=(creature.id,), initiative=initiative, stats={"ac": ac})
    return edit_own(session, creature, edit).answer(secret_options=creature.hidden)


def enter(
    session: EncounterSession, command: Join | JoinParty, *, in_private: bool = False
) -> Reply:
    """Apply a joining, if the fight's party has room for those who are new to it."""
    row, before = session.row, session.encounter
    joins = command.joins if isinstance(command, JoinParty) else (command,)
    reply = apply_checked(session, command).answer(secret_options=in_private)
    # One that is as it left has its old id.
    if back := [bold(each.name) for each in before.departed if session.encounter.find(each.id)]:
        text = f"{listing(back)}: back as on leaving. Only a GM's `/encounter admit` changes that."
        reply = reply.followed_by(Message(text=text))
    party = find_party(session)
    sheets = (
        characters.get(session.tx.db, row.server, x.owner, x.character.stats.name) for x in joins
    )
    if party is None or any(each and each.party != party.id for each in sheets):
        quotas.require_room_in_party(session.tx, party.id if party else None, row.id)
    return reply


@writes(permissions.anyone)
def withdraw(request: Request, name: str) -> Reply:
    """Take a character out of its fight or its party, from any channel, or give a creature up."""
    if not find_character(request, name) and (fight := find_session(request)):
        lent = [each for each in fight.own() if each.is_lent]
        if named := [each for each in lent if fold(name) in (fold(each.name), EVERYONE)]:
            return _give_up(fight, named)
    row = require_character(request, name)
    if session := fight_session(request, row):
        creature, acting = creature_of(session, row), session.encounter.turn.acting
        report = apply_and_store(session, Remove((creature.id,), withdrawn=True))
        session.forget_acting()
        opening = None if creature.hidden else Line("", f"{mention(row.owner)} withdraws.")
        held_up = creature.id in acting and not (creature.hidden or session.encounter.turn.acting)
        report.announce(opening, _HELD_UP if held_up and session.encounter.waiting else None)
        return private(f"➖ {bold(creature.name)} has left the fight in <#{session.row.channel}>.")
    party = encounters.get(request.db, row.party) if row.party else None
    if party is None:
        raise Refusal("{} is not in a fight or a party.", name)
    characters.set_party(request.db, row.id, None)
    return private(f"➖ {bold(row.character.stats.name)} has left the party in <#{party.channel}>.")


@writes(permissions.player)
def give_up(session: EncounterSession, tap: taps.GiveUp) -> Reply:
    users = panels.users_of(session, tap.pick)
    if not (lent := [each for each in users if session.audience.owns(each) and each.is_lent]):
        raise Refusal("You no longer play {}.", users[0])
    return _give_up(session, lent)


def _give_up(session: EncounterSession, creatures: list[Creature]) -> Reply:
    """It needs no permission, since nobody has to keep what they were given."""
    names = session.view().names(creatures)
    apply_and_store(session, GiveUp(ids_of(creatures))).announce()
    session.forget_acting()
    return private(f"➖ You no longer play {names}.", in_place=True)
