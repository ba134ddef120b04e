"""The party's view, with its buttons for rests and levels."""

from dataclasses import replace

from bot.messages import taps
from bot.messages.buttons import button, choice, tap_menu
from bot.messages.forms import level_form
from bot.messages.message import Form, Message
from bot.service.commands import views
from bot.service.commands.forms import Filled, FormUseCase
from bot.service.context import Reply, Request
from bot.service.encounter import permissions
from bot.service.encounter.actions import apply_checked
from bot.service.encounter.permissions import requires
from bot.service.encounter.scope import open_scope
from bot.service.encounter.session import EncounterSession
from rules.actions.health import LevelUp, Rest
from rules.model.creature import Creature
from rules.refusal import Refusal


@requires(permissions.anyone)
def show_party(request: Request) -> Reply:
    reply, session = views.show_party(request), open_scope(request)
    assert isinstance(reply, Reply)
    assert isinstance(reply.message, Message)
    heroes, id_ = _heroes(session), session.row.id
    if not heroes or (session.encounter.turn.round and not session.audience.gm):
        return reply
    levels = (
        choice(
            each.name,
            taps.LevelUp(id_, each.id, each.stats.level),
            f"To level {each.stats.level + 1}",
        )
        for each in heroes
    )
    rows = (*reply.message.rows, (button("Long rest", taps.Rest(id_), "success"),))
    return replace(
        reply, message=replace(reply.message, rows=rows, menus=tap_menu("Gain a level…", levels))
    )


def _heroes(session: EncounterSession) -> list[Creature]:
    """The living characters that the member may rest."""
    resolver = session.resolver()
    return [each for each in resolver.by_ids(resolver.resting()) if each.saved]


@requires(permissions.player)
def rest(request: Request, _: taps.Rest) -> Reply:
    session = open_scope(request)
    if not (heroes := tuple(each.id for each in _heroes(session))):
        raise Refusal("You have no living character here.")
    return apply_checked(session, Rest(heroes)).answer(secret_options=False)


@requires(permissions.per_action)
def level_up(request: Request, tap: taps.LevelUp) -> Reply:
    """Gain a level, or ask for the HP that it adds."""
    session = open_scope(request)
    action = LevelUp((tap.creature,))
    permissions.check_action(session, action)
    if _hero(session, tap).stats.health_per_level is None:
        return Reply(_level_form(request, taps.LevelForm(tap.encounter, tap.creature, tap.level)))
    return apply_checked(session, action).answer(secret_options=False)


def _hero(session: EncounterSession, tap: taps.LevelUp) -> Creature:
    [hero] = session.resolver().by_ids([tap.creature])
    if hero.stats.level != tap.level:
        raise Refusal("{} is level {} by now. `/party` offers the next.", hero, hero.stats.level)
    return hero


def _level_form(request: Request, tap: taps.LevelForm) -> Form:
    return level_form(tap, _hero(open_scope(request), tap))


def _level_up_by(request: Request, tap: taps.LevelForm, filled: Filled) -> Reply:
    session = open_scope(request)
    action = LevelUp((_hero(session, tap).id,), filled.number("gain", "HP"))
    return apply_checked(session, action).answer(secret_options=False)


LEVEL_UP = FormUseCase(permissions.player, _level_form, _level_up_by)
