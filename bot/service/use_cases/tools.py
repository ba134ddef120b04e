"""The panel's tools: resources, conditions, hazards, reveals, undo, damage and healing."""

from bot.messages.parts import taps
from bot.messages.parts.message import Form
from bot.messages.parts.pick import NOBODY, Pick
from bot.messages.parts.tap import text_key
from bot.messages.screens import forms
from bot.messages.screens.picker import sides
from bot.messages.screens.tools import endable, standing_answers, tools
from bot.service.context import Reply
from bot.service.encounter import history, permissions
from bot.service.encounter.commands import perform
from bot.service.encounter.scope import open_scope
from bot.service.encounter.session import EncounterSession
from bot.service.encounter.targeting import ids_of
from bot.service.use_cases import panels, undo
from bot.service.use_cases.base import Filled, reads, submits, writes
from bot.storage import log
from rules import limits
from rules.amounts.amount import Amount
from rules.commands.attacks import SetStandingAnswer, SetStandingCounter
from rules.commands.conditions import AddCondition, AddHazard, RemoveCondition
from rules.commands.edits import Reveal
from rules.commands.health import ChangeResource, Damage, healing
from rules.commands.roster import Dismiss
from rules.engine import Command
from rules.model.creature import Creature, Hazard
from rules.parsing.conditions import parse_conditions
from rules.refusal import Refusal


@reads(permissions.player)
def show(session: EncounterSession, tap: taps.Tools) -> Reply:
    users, last = panels.users_of(session, tap.pick), log.last_number(session.tx.db, session.row.id)
    return Reply(tools(session.view(), users, tap.pick, last), in_place=True)


def _likely_first(session: EncounterSession, creature: int | None, *, heal: bool) -> list[Creature]:
    """The living: for harm the foes first, and for healing the most hurt of the user's side."""
    users = session.resolver().pressed_for(creature, together=False)
    allies, foes = sides(session.view(), users)
    friends = [*allies, *(each for each in users if not each.dead)]
    if heal:
        return [*sorted(friends, key=lambda each: each.hp / each.max_hp), *foes]
    return [*foes, *friends]


def _amount_form(session: EncounterSession, tap: taps.Amount) -> Form:
    return forms.amount_form(tap, _likely_first(session, tap.creature, heal=tap.kind == "heal"))


@submits(permissions.player, _amount_form)
def deal_amount(session: EncounterSession, tap: taps.Amount, filled: Filled) -> Reply:
    resolver = session.resolver()
    targets, amount = filled.targets(resolver), filled.text("amount")
    acting = resolver.pressed_for(tap.creature, together=tap.together)
    command: Command
    if tap.kind == "heal":
        command = healing(targets, amount, resolver.healer(acting))
    else:
        source = resolver.source_among(acting, targets)
        command = Damage(targets=targets, amount=amount, by=source.creature, by_group=source.group)
    if session.request.caller.in_private:
        return panels.take(session, command, Pick(tap.creature or NOBODY.creature, tap.together))
    return perform(session, resolver, command)


def _resource_form(session: EncounterSession, tap: taps.ChangeResource) -> Form:
    return forms.resource_form(tap, panels.users_of(session, tap.pick)[0])


@submits(permissions.able_player, _resource_form)
def change_resource(session: EncounterSession, tap: taps.ChangeResource, filled: Filled) -> Reply:
    count = filled.count(limits.USES)
    users = ids_of(panels.users_of(session, tap.pick))
    change = -count if filled.text("way") == "spend" else count
    return panels.take(session, ChangeResource(users, filled.text("resource"), change), tap.pick)


def _condition_form(session: EncounterSession, tap: taps.GiveCondition) -> Form:
    creatures = _likely_first(session, tap.pick.creature, heal=False)
    return forms.condition_form(tap, session.view(), creatures)


@submits(permissions.able_player, _condition_form)
def give_condition(session: EncounterSession, tap: taps.GiveCondition, filled: Filled) -> Reply:
    names = filled.picked("conditions")
    resolver = session.resolver()
    if label := filled.text("label"):
        names += parse_conditions(label, session.tx.book, custom=True)
    if not names:
        raise Refusal("Pick a condition, or type a label.")
    targets = filled.targets(resolver)
    command = AddCondition(
        targets=targets,
        names=tuple(dict.fromkeys(names)),
        source=next((each.id for each in resolver.by_ids(map(int, filled.picked("source")))), None),
        rounds=filled.number("rounds", "Rounds"),
        knowingly=resolver.knows(targets),
    )
    return panels.take(session, command, tap.pick)


def _hazard_form(session: EncounterSession, tap: taps.GiveHazard) -> Form:
    return forms.hazard_form(tap, _likely_first(session, tap.pick.creature, heal=False))


@submits(permissions.able_player, _hazard_form)
def give_hazard(session: EncounterSession, tap: taps.GiveHazard, filled: Filled) -> Reply:
    resolver = session.resolver()
    targets, damage = filled.targets(resolver), filled.text("damage")
    hazard = Hazard(name=tap.hazard, damage=Amount.typed(damage) if damage else None)
    return panels.take(session, AddHazard(targets, hazard, resolver.knows(targets)), tap.pick)


@writes(permissions.per_command)
def end_condition(session: EncounterSession, tap: taps.EndCondition) -> Reply:
    creature = session.resolver().by_id(tap.creature)
    names = tuple(each for each in endable(creature) if text_key(each) == tap.condition)
    if not names:
        raise Refusal("That has ended for {} already.", creature)
    return panels.take(session, RemoveCondition((creature.id,), names), tap.pick)


@reads(permissions.player)
def show_answers(session: EncounterSession, tap: taps.StandingAnswers) -> Reply:
    users = panels.users_of(session, tap.pick)
    return Reply(standing_answers(session.view(), users, tap.pick), in_place=True)


@writes(permissions.per_command)
def set_answer(session: EncounterSession, tap: taps.SetStandingAnswer) -> Reply:
    users = panels.users_of(session, tap.pick)
    ids = ids_of(users)
    if tap.action is None:
        command: Command = SetStandingCounter(ids, "ask" if tap.answer == "ask" else "never")
    else:
        command = SetStandingAnswer(
            ids, panels.action_of(users, tap.action, session.tx.book).name, tap.answer
        )
    return panels.take(session, command, tap.pick)


@writes(permissions.gm)
def reveal(session: EncounterSession, tap: taps.Reveal) -> Reply:
    creatures = panels.users_of(session, Pick(tap.creature, tap.copies))
    command = Reveal(ids_of(creatures), tap.numbers or None)
    return panels.take(session, command, tap.pick)


@writes(permissions.per_command)
def dismiss(session: EncounterSession, tap: taps.Dismiss) -> Reply:
    return panels.take(session, Dismiss(ids_of(panels.users_of(session, tap.pick))), tap.pick)


@writes(permissions.player)
def take_back(session: EncounterSession, tap: taps.Undo) -> Reply:
    """Undo, unless something has happened since the button was shown."""
    if history.has_moved_since(session, tap.last_entry):
        raise Refusal("Play has moved on since that was offered, so nothing was undone.")
    reply = undo.reverse(session.request, redo=False)
    assert isinstance(reply, Reply)
    return reply.followed_by(panels.panel_for(open_scope(session.request), tap.pick))
