"""Rolls that the GM asks for, and those that a player makes unasked."""

from bot.messages.parts import taps
from bot.messages.parts.message import Form
from bot.messages.screens import forms
from bot.service.context import Reply
from bot.service.encounter import permissions
from bot.service.encounter.commands import apply_checked
from bot.service.encounter.session import EncounterSession
from bot.service.encounter.targeting import ids_of
from bot.service.use_cases import panels
from bot.service.use_cases.base import Filled, submits, writes
from rules.commands.asked_rolls import AskForRoll, MakeAskedRoll, MakeOwnRoll, find_asked
from rules.model.asked_roll import WantedRoll
from rules.model.creature import Creature
from rules.parsing.wanted_roll import parse_wanted_roll
from rules.refusal import Refusal


def _wanted(session: EncounterSession, filled: Filled) -> WantedRoll:
    check, more = filled.text("check"), filled.text("roll")
    if not (check or more):
        raise Refusal("Pick a skill or an ability, or type a save.")
    return parse_wanted_roll(f"{check} {more}".strip(), session.tx.book)


def _ask_form(session: EncounterSession, tap: taps.AskForRoll | taps.AskFromTools) -> Form:
    living = [each for each in session.resolver().visible if not each.dead]
    return forms.ask_form(tap, sorted(living, key=lambda each: not each.owner))


@submits(permissions.gm_of_fight_or_party, _ask_form)
def ask(
    session: EncounterSession, tap: taps.AskForRoll | taps.AskFromTools, filled: Filled
) -> Reply:
    targets = filled.targets(session.resolver()) if filled.says_who else ()
    command = AskForRoll(_wanted(session, filled), targets)
    if isinstance(tap, taps.AskFromTools):
        return panels.take(session, command, tap.pick)
    return apply_checked(session, command).answer_in_private()


def _yet_to_roll(session: EncounterSession, tap: taps.MakeRoll) -> list[Creature]:
    """Those that the member may roll for. With Roll, a GM rolls only for the GM's own."""
    waiting = session.encounter.yet_to_roll(find_asked(session.encounter, tap.asked))
    resolver, is_roll = session.resolver(), type(tap) is taps.MakeRoll
    theirs = resolver.played() if is_roll else ids_of(resolver.own())
    if not (found := [each for each in waiting if each.id in theirs]):
        others = " **Roll the rest** rolls for the players." * (is_roll and session.audience.gm)
        raise Refusal(f"You have no creature that is yet to make this roll.{others}")
    return found


@writes(permissions.player)
def roll(session: EncounterSession, tap: taps.MakeRoll) -> Reply:
    command = MakeAskedRoll(tap.asked, ids_of(_yet_to_roll(session, tap)))
    return apply_checked(session, command).answer_in_private()


@writes(permissions.gm_of_fight_or_party)
def roll_the_rest(session: EncounterSession, tap: taps.MakeRestOfRolls) -> Reply:
    command = MakeAskedRoll(tap.asked, ids_of(_yet_to_roll(session, tap)))
    return apply_checked(session, command).answer_in_private()


def _thrown_form(session: EncounterSession, tap: taps.EnterRoll) -> Form:
    waiting = _yet_to_roll(session, tap)
    return forms.thrown_form(tap, waiting if len(waiting) > 1 or session.audience.gm else [])


@submits(permissions.player, _thrown_form)
def enter_roll(session: EncounterSession, tap: taps.EnterRoll, filled: Filled) -> Reply:
    waiting = ids_of(_yet_to_roll(session, tap))
    by = filled.targets(session.resolver()) if filled.says_who else waiting
    command = MakeAskedRoll(tap.asked, by, filled.number("thrown", "A d20"))
    return apply_checked(session, command).answer_in_private()


def _own_form(session: EncounterSession, tap: taps.OwnRoll) -> Form:
    return forms.own_roll_form(tap, panels.users_of(session, tap.pick)[0])


@submits(permissions.player, _own_form)
def roll_own(session: EncounterSession, tap: taps.OwnRoll, filled: Filled) -> Reply:
    by, thrown = ids_of(panels.users_of(session, tap.pick)), filled.number("thrown", "A d20")
    return panels.take(session, MakeOwnRoll(_wanted(session, filled), by, thrown), tap.pick)
