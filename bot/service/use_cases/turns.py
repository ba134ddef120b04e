"""The buttons of a turn's prompt: ending the turn, and what is done to and by the downed."""

from dataclasses import replace

from bot.messages.parts import taps
from bot.messages.parts.buttons import button, with_controls
from bot.messages.parts.message import Message
from bot.messages.parts.pick import Pick
from bot.messages.screens.creature_buttons import body_buttons
from bot.service.context import Reply
from bot.service.encounter import permissions
from bot.service.encounter.announce import CommandReport
from bot.service.encounter.commands import apply_checked, perform
from bot.service.encounter.session import EncounterSession
from bot.service.encounter.targeting import Ambiguous, TargetResolver
from bot.service.use_cases import panels
from bot.service.use_cases.base import gives_command, reads, writes
from rules.commands.bodies import (
    Carry,
    Execute,
    FailFirstAid,
    GiveFirstAid,
    Release,
    RollDeathSave,
    Stabilize,
)
from rules.commands.conditions import RemoveHazard, ReturnToWater, StandUp
from rules.commands.turns import EndTurn
from rules.engine import Command
from rules.model.creature import Creature
from rules.refusal import Refusal

_VERBS = {taps.Carry: "carries", taps.Execute: "executes", taps.FirstAid: "tends"}


@writes(permissions.per_command)
def end_turn(session: EncounterSession, tap: taps.EndTurn) -> Reply:
    only = session.resolver().ending_alone(tap.beside)
    ends_turn = tap.turn == session.encounter.turn.id and not tap.ahead
    if ends_turn and (question := _ask_before_lapse(session, tap, only)):
        return question
    report = apply_checked(session, EndTurn(tap.turn, only, tap.ahead))
    return _close_panel(report) if session.request.caller.in_private else report.answer()


def _ask_before_lapse(
    session: EncounterSession, tap: taps.EndTurn | taps.Execute, only: tuple[int, ...] = ()
) -> Reply | None:
    """A question for a member whose tap would give up their add-on or, as GM, a player's choice."""
    encounter, audience = session.encounter, session.audience
    asked = {
        blow.id: creature
        for blow in encounter.waiting
        if (creature := encounter.find(blow.asked)) and audience.controls(creature)
        if creature.owner not in (None, session.member) or blow.stage == "add_on"
        if not only or (blow.stage == "add_on" and creature.id in only)
    }
    if max(asked, default=0) <= tap.up_to:
        return None
    players = list({creature.id: creature for creature in asked.values()}.values())
    text = (
        f"{session.view().names(players)} {'has' if len(players) == 1 else 'have'} a choice open, "
        "which lapses if the turn ends."
    )
    row = [button("Go on without it", replace(tap, up_to=max(asked)), "danger")]
    if isinstance(tap, taps.EndTurn) and audience.gm and encounter.waits_for(other_than=None):
        row.insert(0, button("End it once answered", replace(tap, ahead=True), "primary"))
    return Reply(Message(text=text, rows=(tuple(row),)))


def _close_panel(report: CommandReport) -> Reply:
    """A panel that ends its turn is replaced, so that its buttons do not linger."""
    return replace(report.answer_in_private(), in_place=True)


@writes(permissions.per_command)
def act_on_body(session: EncounterSession, tap: taps.Carry | taps.Execute | taps.FirstAid) -> Reply:
    """A button has no `by` to fill in, so a member with several creatures is asked."""
    try:
        command = _body_command(resolver := session.resolver(), tap)
    except Ambiguous as doubt:
        return _ask_who(session, tap, doubt.candidates)
    if isinstance(tap, taps.Execute):
        return _execute(session, resolver, command, tap)
    return perform(session, resolver, command)


def _body_command(resolver: TargetResolver, tap: taps.BodyTap) -> Command:
    body = _body(resolver, tap).id
    if isinstance(tap, taps.FirstAid):
        if resolver.audience.gm:
            return Stabilize(target=body, by=tap.by)
        return GiveFirstAid(target=body, by=tap.by or resolver.agent(None))
    by = resolver.agent(None) if tap.by is None else resolver.by_id(tap.by).id
    if isinstance(tap, taps.Execute):
        return Execute(target=body, by=by, only_if_first=True)
    return Carry(target=body, by=by)


def _body(resolver: TargetResolver, tap: taps.BodyTap | taps.Remedy) -> Creature:
    """The creature of a button, unless it has fallen again since the button was offered."""
    creature = resolver.by_id(tap.body)
    if creature.down and creature.fall != tap.fall:
        raise Refusal("That button is from before {} last fell. Use a newer one.", creature)
    return creature


def _ask_who(session: EncounterSession, tap: taps.BodyTap, candidates: list[Creature]) -> Reply:
    acting = session.encounter.turn.acting
    able = [c for c in candidates if c.id in acting or not isinstance(tap, taps.Execute)]
    able.sort(key=lambda creature: creature.id not in acting)
    if not able:
        raise Refusal("An execution can begin only on the executioner's own turn.")
    choices = tuple(button(c.name, replace(tap, by=c.id)) for c in able)
    question = f"Who {_VERBS[type(tap)]} {session.view().name_of(tap.body)}?"
    return Reply(with_controls(Message(text=question), [choices]))


def _execute(
    session: EncounterSession, resolver: TargetResolver, command: Command, tap: taps.Execute
) -> Reply:
    """It ends the executioner's turn, but the rest of a pack keeps its panel."""
    turn = session.encounter.turn
    standing = [c for c in session.encounter.acting_in_sight() if c.up]
    lapses = len(standing) == 1 and not session.encounter.heroes_act_together
    if lapses and (warning := _ask_before_lapse(session, tap)):
        return warning
    if not session.request.caller.in_private:
        return perform(session, resolver, command)
    report = apply_checked(session, command)
    rest = [c for c in session.encounter.acting_in_sight() if session.audience.controls(c)]
    if rest and session.encounter.turn.id == turn.id:
        return panels.after_command(session, report, Pick.of(rest))
    return _close_panel(report)


@reads(permissions.anyone_at_fight)
def list_bodies(session: EncounterSession, _: taps.ListBodies) -> Reply:
    """The buttons for every body on the ground."""
    view = session.view()
    bodies = [each for each in session.audience.visible(session.encounter) if each.down]
    if not any(groups := [body_buttons(each, view) for each in bodies]):
        raise Refusal("Nobody lies on the ground now.")
    return Reply(with_controls(Message(text="Pick one, or use `/carry` or `/execute`."), groups))


@gives_command
def set_down(resolver: TargetResolver, tap: taps.SetDown) -> Release:
    body = _body(resolver, tap)
    if body.carrier is None:
        raise Refusal("{} is not being carried now.", body)
    return Release(body.carrier)


@gives_command
def stabilize(resolver: TargetResolver, tap: taps.Stabilize) -> Stabilize:
    return Stabilize(target=_body(resolver, tap).id, by=tap.by)


@gives_command
def fail_first_aid(resolver: TargetResolver, tap: taps.FailFirstAid) -> FailFirstAid:
    return FailFirstAid(target=_body(resolver, tap).id)


@gives_command
def remedy(resolver: TargetResolver, tap: taps.Remedy) -> RemoveHazard:
    return RemoveHazard((_body(resolver, tap).id,), tap.hazard, resolver.healer())


@gives_command
def sink(resolver: TargetResolver, tap: taps.Sink) -> ReturnToWater:
    return ReturnToWater(_body(resolver, tap).id)


@gives_command
def death_save(_: TargetResolver, tap: taps.DeathSave) -> RollDeathSave:
    return RollDeathSave(tap.creature, turn=tap.turn)


@gives_command
def stand_up(resolver: TargetResolver, tap: taps.StandUp) -> StandUp:
    return StandUp(resolver.by_id(tap.creature).id)
