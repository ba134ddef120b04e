"""Players' saved characters: making, importing, changing, listing and deleting them."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.importers.characters.read import ImportedCharacter
from bot.messages.pages.character_report import character_page, character_report
from bot.messages.pages.lists import character_line
from bot.messages.parts import taps
from bot.messages.parts.buttons import button, pack
from bot.messages.parts.line import Line
from bot.messages.parts.message import ButtonRow, Form, Message
from bot.messages.parts.pick import Pick
from bot.messages.parts.text import bold, escape, listing, mention
from bot.messages.phrases.action_lines import action_lines
from bot.messages.screens.forms import line_to_edit, new_character_form, numbers_form
from bot.messages.screens.tools import edit_button, list_edits_button
from bot.service.context import Reply, Request, SlowReply, private
from bot.service.encounter import permissions, quotas
from bot.service.encounter.announce import CommandReport
from bot.service.encounter.between_fights import NO_CHARACTERS
from bot.service.encounter.character_sync import fight_of, require_free
from bot.service.encounter.commands import apply_and_store
from bot.service.encounter.scope import scope_of_character, scopes
from bot.service.encounter.session import EncounterSession
from bot.service.use_cases.base import Filled, reads, submits, writes
from bot.storage import characters, servers, undo_sheets
from bot.storage.characters import CharacterRow
from rules import limits
from rules.commands.action_box import EditSheet, read_box, with_box
from rules.commands.edits import Edit, EditStats, NoChange, ReplaceSheet, updated
from rules.draft import require_own_form
from rules.model.action import SheetNotes
from rules.model.character import Character
from rules.model.creature import Creature
from rules.model.rulebook import Rulebook
from rules.model.stats import StatBlock
from rules.names import creature_name, fold, unknown
from rules.parsing.stat_line.reader import read_stat_line
from rules.parsing.stats import (
    StatChanges,
    apply_stat_changes,
    read_changes,
    require_no_dice,
    require_no_place,
    with_stated,
)
from rules.refusal import Refusal

MOST_CHARACTERS = 100
_TYPED = {"numbers": "your numbers", "attack": "your actions"}


def edit_own(
    session: EncounterSession, creature: Creature, edit: Edit | ReplaceSheet
) -> CommandReport:
    """A player may make these few edits, though `Edit` is otherwise the GM's."""
    permissions.check_edit_own(session, creature)
    quotas.require_room_to_act(session)
    return apply_and_store(session, edit, partial(permissions.check_edits, session))


@writes(permissions.anyone)
def save(request: Request, name: str, hp: int | None, typed: StatChanges) -> Reply:
    """Make a character, or change one."""
    changes = typed | {"max_hp": None if hp is None else limits.within("`hp`", hp, 1, limits.HP)}
    if (row := find_character(request, name)) is None:
        if "max_hp" not in (stated := read_changes(changes, request.book)).values:
            require_no_dice(stated)
            raise _no_character(request, name)
        stats = apply_stat_changes(named_blank(name), changes, request.book)
        return private(f"💾 {character_line(_save_new(request, stats))}")
    session, creature = _open_character(request, row)
    _change_if_new(session, creature, EditStats(targets=(creature.id,), stats=changes))
    return private(f"💾 {_line(session, creature_of(session, row))}")


def _change_if_new(session: EncounterSession, creature: Creature, edit: EditStats) -> None:
    with suppress(NoChange):
        _change_sheet(session, creature, edit)


def _save_new(request: Request, stats: StatBlock) -> Character:
    caller, character = request.caller, new_character(request, stats)
    servers.ensure(request.db, caller.server)
    characters.save(request.db, caller.server, caller.member, character)
    return character


def _open_character(request: Request, row: CharacterRow) -> tuple[EncounterSession, Creature]:
    """A saved character where it is now: in its fight, or between fights."""
    session = fight_session(request, row) or scope_of_character(request, row.id)
    as_it_stands(request, row)  # It refuses a damaged one, which the session leaves out.
    return session, creature_of(session, row)


def _change_sheet(session: EncounterSession, creature: Creature, edit: Edit | ReplaceSheet) -> None:
    """If the character is in a fight, that table is told."""
    told = edit_own(session, creature, edit)
    if not session.row.between_fights:
        assert session.member is not None
        opening = Line("", f"{mention(session.member)} changes their character.")
        told.announce(None if creature.hidden else opening)


def _line(session: EncounterSession, creature: Creature) -> str:
    channel = None if session.row.between_fights else session.row.channel
    return character_line(Character.of(creature), channel, down=creature.down)


@reads(permissions.anyone)
def show(request: Request) -> SlowReply:
    """Each fight that holds some of them is read in a transaction of its own."""
    rows = owned(request)
    if not rows:
        return private(NO_CHARACTERS)
    lines = {row.key: "" if row.fighting else character_line(row.character) for row in rows}
    for index, row in enumerate({each.encounter: each for each in rows if each.fighting}.values()):
        if index:
            yield
        if session := fight_session(request, row):
            lines |= {key: _line(session, each) for key, each in _characters_in(session).items()}
    return Reply(Message(card="\n".join(filter(None, lines.values()))))


@writes(permissions.anyone)
def delete(request: Request, name: str) -> Reply:
    row = require_character(request, name)
    require_free(request, row)
    undo_sheets.delete_of_character(request.db, request.caller.server, row)
    characters.delete(request.db, request.caller.server, request.caller.member, row.key)
    return private(f"🗑️ {bold(name)} is deleted.")


def names(request: Request) -> list[str]:
    return [row.character.stats.name for row in owned(request)]


def owned(request: Request) -> list[CharacterRow]:
    return characters.owned(request.db, request.caller.server, request.caller.member)


def find_character(request: Request, name: str) -> CharacterRow | None:
    return characters.get(request.db, request.caller.server, request.caller.member, name)


def require_character(request: Request, name: str) -> CharacterRow:
    if row := find_character(request, name):
        return row
    raise unknown("saved character", name, names(request), otherwise="See `/character list`.")


def blank_stats(request: Request, name: str, hp: int | None) -> StatBlock:
    stats = named_blank(name)
    if hp is None:
        raise _no_character(request, stats.name)
    return replace(stats, max_hp=limits.within("`hp`", hp, 1, limits.HP))


def _no_character(request: Request, name: str) -> Refusal:
    return unknown("saved character", name, names(request), otherwise="Give `hp` to make one.")


def named_blank(name: str) -> StatBlock:
    """For a creature of the member's own, whose HP they give."""
    return StatBlock(name=creature_name(name), max_hp=1)


def new_character(request: Request, stats: StatBlock) -> Character:
    """A character that is not saved yet, if the member has room for it."""
    rows, advice = owned(request), "`/character delete` one."
    if len(rows) >= MOST_CHARACTERS:
        raise Refusal(f"You have {MOST_CHARACTERS} characters, the limit. {advice}")
    if sum(len(row.sheet) for row in rows) >= quotas.SHEETS:
        raise Refusal(f"Your characters take {quotas.SHEETS / quotas.MB} MB, the limit. {advice}")
    quotas.require_sheet_size(character := Character.fresh(stats))
    return character


def require_unused(request: Request, name: str) -> None:
    if find_character(request, name):
        raise Refusal("You have a character called {} already. Pick another name.", name)


def fight_session(request: Request, row: CharacterRow) -> EncounterSession | None:
    found = fight_of(request, row)
    return EncounterSession(request, found, row.owner) if found else None


def creature_of(session: EncounterSession, row: CharacterRow) -> Creature:
    return _characters_in(session)[row.key]


def _characters_in(session: EncounterSession) -> dict[str, Creature]:
    """The member's own, lent or not, by their rows' keys."""
    creatures, member = session.encounter.creatures, session.member
    return {fold(c.saved.name): c for c in creatures if c.saved and c.saved.owner == member}


def as_it_stands(request: Request, row: CharacterRow) -> Character:
    session = fight_session(request, row)
    return Character.of(creature_of(session, row)) if session else row.character


@writes(permissions.anyone)
def save_sheet(request: Request, sheet: ImportedCharacter) -> Reply:
    """Save a new character, or bring the one of this name up to date."""
    return Reply(
        store_sheet(request, sheet, Filled({}), if_new="is saved, and can `/join` a fight:")
    )


def store_sheet(
    request: Request, sheet: ImportedCharacter, typed: Filled, *, if_new: str
) -> Message:
    """Returns the report. What was `typed` beside the sheet replaces the sheet's."""
    remarks = box_remarks(typed, request.book)
    if fields := [label for field, label in _TYPED.items() if typed.text(field)]:
        remarks.append(f"As you typed, and not from the sheet: {', '.join(fields)}.")
    if row := find_character(request, sheet.stats.name):
        session, creature = _open_character(request, row)
        stats = updated(creature.stats, sheet.stats, sheet.stated, request.book)
        if own := [each.name for each in stats.actions if not each.imported]:
            remarks.append(f"Kept as you wrote them: {', '.join(own)}.")
        stats = _as_filled(request, stats, typed)
        heading = "was up to date already:"
        if stats != creature.stats:
            _change_sheet(session, creature, ReplaceSheet(creature.id, stats))
            # From a fight that the character is not in, `/undo` would take back something else.
            in_reach = any(each.row.id == session.row.id for each in scopes(request))
            heading = f"is brought up to date{', which `/undo` takes back' * in_reach}:"
    else:
        _save_new(request, _as_filled(request, sheet.stats, typed))
        heading = if_new
    notes = replace(sheet.notes, remarks=(*remarks, *sheet.notes.remarks))
    return report(request, sheet.stats.name, heading, notes)


def report(request: Request, name: str, heading: str, notes: SheetNotes) -> Message:
    row = require_character(request, name)
    session, creature = _open_character(request, row)
    buttons: ButtonRow = (button("Edit", taps.CharacterForm(row.id), "primary"),)
    if session.row.channel == request.caller.channel:  # A fight's buttons work only in its channel.
        buttons += list_edits_button(session.row.id, Pick(creature.id), creature)
    return character_report(
        Character.of(creature),
        buttons,
        button("Show all", taps.CharacterPage(row.id)),
        request.book,
        heading=heading,
        notes=notes,
    )


@reads(permissions.anyone)
def show_all(request: Request, tap: taps.CharacterPage) -> Reply:
    stats = as_it_stands(request, _row(request, tap.character)).stats
    return Reply(character_page(stats, request.book))


def _row(request: Request, character: int) -> CharacterRow:
    if row := next((each for each in owned(request) if each.id == character), None):
        return row
    raise Refusal("That character has been deleted.")


def _form(request: Request, tap: taps.CharacterForm) -> Form:
    if tap.character is None:
        return new_character_form(tap)
    _, creature = _open_character(request, _row(request, tap.character))
    stats = Character.of(require_own_form(creature)).stats
    return numbers_form(tap, stats.name, line_to_edit(stats))


@submits(permissions.anyone, _form)
def save_from_form(request: Request, tap: taps.CharacterForm, filled: Filled) -> Reply:
    if tap.character is not None:
        row = _row(request, tap.character)
        session, creature = _open_character(request, row)
        shown = line_to_edit(Character.of(creature).stats)
        _change_if_new(session, creature, sheet_edit((creature.id,), filled, shown))
        name = row.character.stats.name
    else:
        stats, initiative = from_form(request, filled)
        require_no_place(initiative)
        name = _save_new(request, stats).stats.name
    notes = SheetNotes(remarks=tuple(box_remarks(filled, request.book)))
    return Reply(report(request, name, "is saved:", notes))


def sheet_edit(targets: tuple[int, ...], filled: Filled, shown: str) -> EditSheet:
    """What a form that opened with this stat line asks for. An emptied box changes nothing."""
    line = filled.text("numbers") or shown
    return EditSheet(
        targets=targets, stats={"stats": line, "shown": shown}, actions=filled.text("attack")
    )


def from_form(request: Request, filled: Filled) -> tuple[StatBlock, int | None]:
    """A new character's stat block, and its place in the order if that was given."""
    require_unused(request, name := filled.text("name"))
    stated = read_stat_line(filled.text("numbers"), request.book)
    require_no_dice(stated)
    if "max_hp" not in stated.values:
        raise Refusal("Give its maximum HP among its numbers, as in `45 HP, AC 16`.")
    stats = with_stated(named_blank(name), stated, request.book)
    return with_box(stats, filled.text("attack"), request.book), stated.initiative


def _as_filled(request: Request, stats: StatBlock, filled: Filled) -> StatBlock:
    """The stat block with whichever of a form's fields are filled in. Joining reads its place."""
    require_no_dice(stated := read_stat_line(filled.text("numbers"), request.book))
    return with_box(with_stated(stats, stated, request.book), filled.text("attack"), request.book)


def box_remarks(filled: Filled, book: Rulebook) -> list[str]:
    """What was typed in a form's box for actions, and not taken."""
    box, remarks = read_box(filled.text("attack"), book), []
    if box.unknown:
        remarks.append(
            f"I do not know {listing(box.unknown)}, and left that out. "
            "To add your own, give its name and what it does."
        )
    if box.renumbered:
        remarks.append(f"{listing(box.renumbered)}: the numbers are the usual ones, not as typed.")
    return remarks


def attacks_as_read(session: EncounterSession, creature: Creature, filled: Filled) -> Message:
    """How a form's actions were read, with buttons for the last few that were written out."""
    written = [each for each in creature.stats.actions if not each.row][-4:]
    edits = (edit_button(session.view(), creature, each.name) for each in written)
    remarks = [f"⚠️ {escape(each)}" for each in box_remarks(filled, session.tx.book)]
    card = "\n".join([*remarks, *action_lines(creature.stats, session.tx.book, most=200)])
    return Message(card=card, rows=pack([tuple(edits)]))
