"""Correcting creatures by their stat lines, removing them, and switching rules, all by taps."""

from dataclasses import replace

from bot.messages.parts import taps
from bot.messages.parts.message import Form
from bot.messages.parts.pick import Pick
from bot.messages.screens.forms import line_to_edit, numbers_form
from bot.messages.screens.tools import set_up
from bot.service.context import UNCHANGED, Reply
from bot.service.encounter import permissions
from bot.service.encounter.commands import apply_checked
from bot.service.encounter.session import EncounterSession
from bot.service.encounter.targeting import ids_of
from bot.service.use_cases import panels
from bot.service.use_cases.base import Filled, reads, submits, writes
from bot.service.use_cases.characters import attacks_as_read, sheet_edit
from rules.commands.edits import NoChange
from rules.commands.roster import Remove
from rules.commands.turns import ChangeRule
from rules.model.creature import Creature


@reads(permissions.gm)
def show_set_up(session: EncounterSession, tap: taps.ShowSetUp) -> Reply:
    return Reply(set_up(session.view(), tap.pick), in_place=True)


@writes(permissions.gm)
def switch_rule(session: EncounterSession, tap: taps.SwitchRule) -> Reply:
    return panels.take(session, ChangeRule(tap.setting, str(tap.on)), tap.pick)


def _creatures(session: EncounterSession, tap: taps.EditNumbers) -> list[Creature]:
    return panels.users_of(session, Pick(tap.creature, tap.copies))


def _line(session: EncounterSession, creature: Creature) -> str:
    in_fight = not session.row.between_fights
    return line_to_edit(creature.stats, creature.rolled_place.initiative if in_fight else None)


def _form(session: EncounterSession, tap: taps.EditNumbers) -> Form:
    first, *copies = _creatures(session, tap)
    is_gms = session.audience.gm and not session.row.between_fights
    name = f"{first.name} and its copies" if copies else first.stats.name
    renames = is_gms and not (copies or first.saved)
    form = numbers_form(tap, name, _line(session, first), renames=renames, removes=is_gms)
    if is_gms and any(each.form for each in (first, *copies)):
        return replace(form, fields=form.fields[-1:])  # It can only be removed.
    panels.require_editable(session, [first, *copies])
    return form


@submits(permissions.able_player, _form)
def edit(session: EncounterSession, tap: taps.EditNumbers, filled: Filled) -> Reply:
    creatures = _creatures(session, tap)
    first, ids = creatures[0], ids_of(creatures)
    if filled.picked("remove"):
        return panels.take(session, Remove(ids), tap.pick)
    command = sheet_edit(ids, filled, _line(session, first))
    if session.audience.gm and (name := filled.text("name")) not in ("", first.stats.name):
        command = replace(command, stats=command.stats | {"name": name})
    try:
        report = apply_checked(session, command)
    except NoChange:
        return UNCHANGED
    reply = panels.after_command(session, report, tap.pick)
    if not (command.actions and (now := session.encounter.find(first.id))):
        return reply
    return reply.followed_by(attacks_as_read(session, now, filled))
