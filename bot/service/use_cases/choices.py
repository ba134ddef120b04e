"""The choices that a creature is offered: about a blow, a failed save or temporary HP."""

from dataclasses import replace

from bot.messages.parts import taps
from bot.messages.parts.line import compose
from bot.messages.parts.pick import Pick, key_of
from bot.messages.screens.blow_prompt import (
    BLOWS_SHOWN,
    blow_prompt,
    counter_question,
    save_changes,
    save_guard,
)
from bot.service.context import Reply
from bot.service.encounter import permissions
from bot.service.encounter.commands import apply_checked
from bot.service.encounter.session import EncounterSession
from bot.service.encounter.targeting import TargetResolver, ids_of
from bot.service.use_cases import panels
from bot.service.use_cases.base import gives_command, reads, writes
from rules.commands.attacks import AnswerBlow, ChangeFailedSave, SetStandingCounter, TakeBlows
from rules.commands.health import TakeOtherPool
from rules.commands.turns import EndTurn
from rules.engine import Command
from rules.model.blow import Blow
from rules.model.encounter import Encounter
from rules.refusal import Refusal

_ANSWERED = "That blow has been answered already."


@reads(permissions.anyone_at_fight)
def waiting_blows(session: EncounterSession) -> Reply:
    """The blows that the caller may answer."""
    blows = [blow for blow in session.encounter.waiting if _may_answer(session, blow)]
    if not blows:
        raise Refusal("No blow is waiting for your answer.")
    prompts = (
        blow_prompt(blow, session.view(), brief=len(blows) > 1) for blow in blows[:BLOWS_SHOWN]
    )
    return Reply(compose([replace(prompt, ping=None) for prompt in prompts]))


def _may_answer(session: EncounterSession, blow: Blow) -> bool:
    defender = session.encounter.find(blow.asked)
    return defender is not None and session.audience.controls(defender)


def _waiting(encounter: Encounter, blow_id: int) -> Blow:
    if blow := next((each for each in encounter.waiting if each.id == blow_id), None):
        return blow
    raise Refusal(_ANSWERED)


@reads(permissions.anyone_at_fight)
def ask_about_blow(session: EncounterSession, tap: taps.AskAboutBlow) -> Reply:
    """One blow's choices or, for a counter, what the bot must know first."""
    blow, view = _waiting(session.encounter, tap.blow), session.view()
    permissions.check_acts_for(session, [blow.asked])
    line = counter_question(blow, tap.counter, view) if tap.counter else blow_prompt(blow, view)
    return Reply(compose([replace(line, ping=None)]), in_place=tap.counter is not None)


@writes(permissions.per_command)
def answer(session: EncounterSession, tap: taps.Answer) -> Reply:
    stage = tap.stage or ("defense" if tap.choice == "take" else None)
    return _answer(session, AnswerBlow(tap.blow, tap.choice, tap.behind_shield, stage=stage))


@writes(permissions.per_command)
def answer_with(session: EncounterSession, tap: taps.AnswerWith) -> Reply:
    asked = session.encounter.find(_waiting(session.encounter, tap.blow).asked)
    for action in asked.stats.actions if asked else ():
        if key_of(action) == tap.action:
            return _answer(session, AnswerBlow(tap.blow, action=action.name, level=tap.level))
    raise Refusal(_ANSWERED)


@writes(permissions.per_command)
def take_all(session: EncounterSession, tap: taps.TakeAll) -> Reply:
    return _answer(session, TakeBlows(session.resolver().played(), tap.up_to))


def _answer(session: EncounterSession, command: Command) -> Reply:
    """The panel that was held back for an attacker's last add-on follows the answer."""
    before = _choosing_add_ons(session)
    reply = apply_checked(session, command).answer()
    done = before - _choosing_add_ons(session)
    if not (users := [each for each in session.resolver().own() if each.id in done and each.up]):
        return reply
    pick = Pick.of(session.resolver().group_of(users[0].id))
    return reply.followed_by(panels.panel_for(session, pick, brief=True, may_wait=True))


def _choosing_add_ons(session: EncounterSession) -> set[int]:
    return {each.asked for each in session.encounter.waiting if each.stage == "add_on"}


@gives_command
def never_counter(resolver: TargetResolver, tap: taps.NeverCounter) -> SetStandingCounter:
    defenders = resolver.group_of(_waiting(resolver.encounter, tap.blow).target)
    return SetStandingCounter(ids_of(defenders), "never")


@reads(permissions.gm)
def list_save_changes(session: EncounterSession, tap: taps.ListSaveChanges) -> Reply:
    EndTurn(tap.turn).require_current(session.encounter.turn)
    view, monsters = session.view(), (c for c in session.encounter.creatures if not c.owner)
    if not (offers := [line for each in monsters for line in save_changes(each, view)]):
        raise Refusal("None of your creatures has anything left that changes a failed save.")
    return Reply(compose(offers[:BLOWS_SHOWN]))


@writes(permissions.per_command)
def change_save(session: EncounterSession, tap: taps.ChangeSave) -> Reply:
    [creature] = panels.users_of(session, Pick(tap.creature))
    if tap.guard != save_guard(session.encounter, creature):
        raise Refusal("Play has moved on since that was offered.")
    command = ChangeFailedSave(
        creature.id, panels.action_of([creature], tap.action, session.tx.book).name
    )
    return apply_checked(session, command).answer()


@gives_command
def take_other_pool(_: TargetResolver, tap: taps.TakeOtherPool) -> TakeOtherPool:
    return TakeOtherPool(tap.offer)
