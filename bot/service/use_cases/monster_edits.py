"""Correcting a monster where it is stored, with the forms that correct a creature."""

from bot.messages.pages.lists import monster_line
from bot.messages.pages.monster_page import with_editor
from bot.messages.parts import taps
from bot.messages.parts.message import Form, Message
from bot.messages.parts.tap import full_name, text_key
from bot.messages.parts.text import bold, escape, small
from bot.messages.phrases.action_lines import action_line
from bot.messages.screens.forms import edit_form, line_to_edit, numbers_form
from bot.service.context import UNCHANGED, Reply, Request, SlowReply
from bot.service.encounter import permissions
from bot.service.use_cases import bestiary
from bot.service.use_cases.base import Filled, reads, submits
from bot.service.use_cases.characters import box_remarks, sheet_edit
from bot.storage import bestiary as stored
from bot.storage.bestiary import BestiaryId, encode
from rules.commands.action_box import with_box
from rules.commands.action_lists import entries_of, listed, with_text, without_entry
from rules.model.stats import StatBlock
from rules.names import fold
from rules.parsing.entries import Entry, short_form
from rules.parsing.rows import filled_again
from rules.parsing.stats import apply_stat_changes
from rules.refusal import Refusal

_CHANGES_SHOWN = 4


def _open(request: Request, tap: taps.MonsterTap) -> tuple[BestiaryId, StatBlock]:
    if tap.shared:
        permissions.keeper(request)
    db, which = request.db, bestiary.to_change(request, private_=not tap.shared)
    stats = stored.get(db, which, fold(tap.name)) or stored.get(
        db, which, fold(full_name(tap.name, stored.names(db, which).values()))
    )
    if stats is None:
        raise Refusal("That monster has been renamed or deleted. See `/bestiary list`.")
    return which, stats


@reads(permissions.anyone)
def show(request: Request, tap: taps.MonsterPage) -> Reply:
    page = bestiary.page_of(request, *_open(request, tap), tap.page or 0)
    return Reply(page, in_place=tap.page is not None)


def _numbers_form(request: Request, tap: taps.EditMonster) -> Form:
    _, stats = _open(request, tap)
    return numbers_form(tap, stats.name, line_to_edit(stats), renames=True)


@submits(permissions.anyone, _numbers_form)
def edit_numbers(request: Request, tap: taps.EditMonster, filled: Filled) -> Reply | SlowReply:
    which, old = _open(request, tap)
    edit = sheet_edit((), filled, line_to_edit(old))
    new = apply_stat_changes(old, edit.stats | {"name": filled.text("name")}, request.book)
    if fold(new.name) != fold(old.name) and stored.has(request.db, which, fold(new.name)):
        raise Refusal(f"There is a {{}} in {bestiary.whose(which)}. Pick another name.", new.name)
    new = with_box(new, edit.actions, request.book)
    return _replace(request, which, old, new, box_remarks(filled, request.book))


def _entry(stats: StatBlock, tap: taps.EditMonsterAction) -> Entry:
    if found := [each for each in listed(stats) if text_key(each.name) == tap.entry]:
        return found[0]
    raise Refusal("{} no longer has that action.", stats.name)


def _action_form(request: Request, tap: taps.EditMonsterAction) -> Form:
    _, stats = _open(request, tap)
    return edit_form(tap, _entry(stats, tap), stats, request.book)


@submits(permissions.anyone, _action_form)
def edit_action(request: Request, tap: taps.EditMonsterAction, filled: Filled) -> Reply | SlowReply:
    which, old = _open(request, tap)
    entry, text = _entry(old, tap), filled.text("text")
    if filled.picked("remove"):
        new = without_entry(old, entry.name)
    elif text.split() == short_form(entry, request.book).split():
        return UNCHANGED
    else:
        new, _ = with_text(old, entry.name, text, request.book)
    new = filled_again(old, new, request.book).without_stale_answers()
    return _replace(request, which, old, new, [])


def _replace(
    request: Request, which: BestiaryId, old: StatBlock, new: StatBlock, remarks: list[str]
) -> Reply | SlowReply:
    if new == old and not remarks:
        return UNCHANGED
    stored.delete(request.db, which, fold(old.name))  # A refusal takes this back.
    bestiary.require_room(request, which, encoded := encode([new]))
    lines = [*(f"⚠️ {escape(each)}" for each in remarks), *_changes(request, old, new)]

    def store() -> SlowReply:
        still_used = yield from bestiary.store(request, which, encoded)
        text = f"📖 Saved in {bestiary.whose(which)}: {monster_line(new)}"
        text += small("Copies that are in a fight now stay as they were.")
        message = Message(text=text, card="\n".join([*lines, still_used]).strip())
        return Reply(with_editor(message, new, shared=not which.owner), in_place=True)

    return store()


def _changes(request: Request, old: StatBlock, new: StatBlock) -> list[str]:
    """How the first few of the changed actions were read, with those that were typed first."""
    before, after = entries_of(old), entries_of(new)
    changed = [each for name, each in after.items() if each != before.get(name)]
    changed.sort(key=lambda each: each.row is not None)
    lines = [f"{bold(name)} is removed." for name in before if name not in after]
    lines += (action_line(each, request.book, most=200) for each in changed[:_CHANGES_SHOWN])
    more = len(changed) - _CHANGES_SHOWN
    return lines + [f"And {more} more."] * (more > 0)
