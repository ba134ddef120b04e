"""The private panel in which a member acts, and showing it again after a command."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, groupby

from bot.messages.parts import taps
from bot.messages.parts.line import compose_all
from bot.messages.parts.message import Message
from bot.messages.parts.phone import fits_screen
from bot.messages.parts.pick import NOBODY, Pick, key_of
from bot.messages.parts.tap import text_key
from bot.messages.screens.action_buttons import action_list
from bot.messages.screens.board import creature_status
from bot.messages.screens.creature_buttons import back_button
from bot.messages.screens.offers import gms_offers
from bot.messages.screens.panel import gm_panel, held_panel, panel
from bot.messages.screens.tools import list_edits_button
from bot.service.context import Reply
from bot.service.encounter import permissions
from bot.service.encounter.announce import CommandReport
from bot.service.encounter.commands import apply_checked
from bot.service.encounter.session import EncounterSession
from bot.service.encounter.targeting import ids_of
from bot.service.use_cases.base import reads
from rules.draft import require_own_form
from rules.engine import Command
from rules.model.action import Action
from rules.model.creature import Creature
from rules.model.rulebook import Rulebook
from rules.parsing.rows import common_actions
from rules.refusal import Refusal


@reads(permissions.player)
def show(session: EncounterSession, tap: taps.Panel) -> Reply:
    return Reply(_panel(session, tap.pick), in_place=True)


@reads(permissions.player)
def show_own(session: EncounterSession, tap: taps.TurnPanel) -> Reply:
    return Reply(panel_for(session, tap.pick))


@reads(permissions.gm)
def show_gms(session: EncounterSession, tap: taps.GmPanel) -> Reply:
    """The panel of the GM's creatures that act now: those in sight, or else the hidden."""
    played = session.resolver().played()
    acting = [each for each in session.encounter.acting() if each.id in played or each.hidden]
    acting.sort(key=lambda creature: creature.hidden)
    if tap.between_turns or (acting and acting[0].hidden and gms_offers(session.view())[1]):
        acting = []  # The panel for nobody offers both.
    pick = Pick.of(session.resolver().group_of(acting[0].id)) if acting else NOBODY
    return Reply(_panel(session, pick), in_place=True)


@reads(permissions.player)
def show_details(session: EncounterSession, tap: taps.Details) -> Reply:
    """The creature in full, with the traits that its panel leaves out."""
    view, users = session.view(), users_of(session, tap.pick)
    row = *list_edits_button(tap.encounter, tap.pick, users[0]), back_button(view, tap.pick)
    return Reply(replace(creature_status(users[0], view), rows=(row,)), in_place=True)


@reads(permissions.player)
def list_actions(session: EncounterSession, tap: taps.ListActions) -> Reply:
    return Reply(action_list(session.view(), users_of(session, tap.pick), tap), in_place=True)


def users_of(session: EncounterSession, pick: Pick) -> list[Creature]:
    """The creatures of a pick, or a refusal if the member may not act for them."""
    if pick.creature == NOBODY.creature and session.audience.gm:
        return []
    resolver = session.resolver()
    users = (
        resolver.group_of(pick.creature)
        if pick.together
        else resolver.by_ids([pick.creature, *pick.others])
    )
    permissions.check_acts_for(session, ids_of(users))
    return users


def require_editable(session: EncounterSession, creatures: Sequence[Creature]) -> None:
    """Refuse to open a form for their sheets, if whatever it was filled in with would be."""
    permissions.check_not_borrowed(session, ids_of(map(require_own_form, creatures)))


def action_of(users: Sequence[Creature], key: int, book: Rulebook) -> Action:
    """The action that a button names."""
    actions = (each for user in users for each in user.stats.actions if key_of(each) == key)
    common = (common_actions(book)[each] for each in book.rows.common if text_key(each) == key)
    if (action := next(chain(actions, common), None)) is None:
        raise Refusal("{} no longer has that action.", users[0])
    return action


def take(session: EncounterSession, command: Command, pick: Pick) -> Reply:
    """Give a command from a panel, and show that panel again."""
    return after_command(session, apply_checked(session, command), pick)


def after_command(session: EncounterSession, report: CommandReport, pick: Pick) -> Reply:
    """The channel gets one post, and the member what only they may know, above the buttons."""
    report.announce()
    message = panel_for(session, pick, brief=True, may_wait=True)
    # A panel that is held back has no card, and so does not say what is left.
    shown = users_of(session, pick) if message.card and _may_play(session, pick) else []
    lines = report.private_lines(above_panel_of=shown)
    told = compose_all(lines) if lines else []
    if len(told) == 1 and not told[0].rows:
        both = replace(message, text=f"{told[0].text}\n{message.text}".strip())
        message, told = (both, []) if fits_screen(both) else (message, told)
    return Reply(message, in_place=True, below_posts=True, followups=tuple(told))


def panel_for(
    session: EncounterSession, pick: Pick, *, brief: bool = False, may_wait: bool = False
) -> Message:
    """The panel of a pick or, if that is not the member's to play, of a creature that is.

    If it `may_wait`, it is held back while a choice about its action is open.
    """
    if not _may_play(session, pick):
        if session.audience.gm:
            pick = NOBODY
        elif own := session.resolver().candidates():
            pick = Pick(own[0].id)
        else:
            return Message(card="You have no creature here.")
    held = may_wait and held_panel(session.view(), users_of(session, pick), pick)
    return held or _panel(session, pick, brief=brief)


def _may_play(session: EncounterSession, pick: Pick) -> bool:
    creature = session.encounter.find(pick.creature)
    return creature is not None and session.audience.controls(creature)


def _panel(session: EncounterSession, pick: Pick, *, brief: bool = False) -> Message:
    users = users_of(session, pick)
    view, others = session.view(), _others(session, users)
    return panel(view, users, pick, others, brief=brief) if users else gm_panel(view, others)


def _others(session: EncounterSession, users: list[Creature]) -> list[list[Creature]]:
    """Whom else the member could act for: each group, and then each creature. Heroes come last."""
    own = [each for each in session.resolver().own() if each.up]
    slots = [list(slot) for _, slot in groupby(own, lambda each: each.group)]
    slots.sort(key=lambda slot: slot[0].owner is not None)
    singles = [[each] for slot in slots if len(slot) > 1 for each in slot]
    ids = ids_of(users)
    singles.sort(key=lambda single: single[0].id not in ids)
    return [each for each in (*slots, *singles) if ids_of(each) != ids]
