"""Taking stored actions, by buttons or by name, and the private panel that offers them."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby

from bot.messages import taps
from bot.messages.buttons import button, pack
from bot.messages.line import compose_all
from bot.messages.message import Message
from bot.messages.panel import gm_panel, legendary_buttons, panel
from bot.messages.pick import NOBODY, Pick, key_of
from bot.messages.refusals import refusal_text
from bot.messages.stored_actions import action_line, alternative
from bot.messages.tap import LONGEST_ID, text_key
from bot.messages.target_picker import sides, target_picker, use_button
from bot.service.context import Reply, Request
from bot.service.encounter import permissions
from bot.service.encounter.actions import apply_checked, build_action, perform
from bot.service.encounter.announce import ActionReport
from bot.service.encounter.permissions import requires
from bot.service.encounter.scope import open_scope
from bot.service.encounter.session import EncounterSession, open_session
from bot.service.encounter.targeting import Ambiguous, TargetResolver
from rules import limits
from rules.actions.habits import CountedUse
from rules.actions.use import UseAction, WhichAlternative
from rules.engine import Action
from rules.mechanics.d20 import RollOptions
from rules.mechanics.resources import Spent
from rules.model.creature import Creature
from rules.names import match_name
from rules.refusal import Refusal

_ROOM_FOR_A_TARGET = LONGEST_ID - 10
_OVER_ANY_ATTACKS_LEFT = limits.CREATURES * limits.MULTIATTACK_ATTACKS + 1


@requires(permissions.player)
def show(request: Request, tap: taps.Panel) -> Reply:
    return Reply(_panel(open_scope(request), tap.pick), in_place=True)


@requires(permissions.player)
def show_own(request: Request, tap: taps.TurnPanel) -> Reply:
    return Reply(panel_for(open_session(request), tap.pick))


@requires(permissions.gm)
def show_gms(request: Request, _: taps.GmPanel) -> Reply:
    """The panel of the GM's creatures that act now: those in sight, or else the hidden."""
    session = open_session(request)
    played = session.resolver().played()
    acting = [each for each in session.encounter.acting() if each.id in played or each.hidden]
    acting.sort(key=lambda creature: creature.hidden)
    if acting and acting[0].hidden and legendary_buttons(session.view()):
        acting = []  # The panel for nobody offers both.
    pick = Pick.of(session.resolver().group_of(acting[0].id)) if acting else NOBODY
    return Reply(_panel(session, pick), in_place=True)


@requires(permissions.per_action)
def aim(request: Request, tap: taps.Aim) -> Reply:
    """Ask for what an action still needs. One that needs and spends nothing is taken at once."""
    session, pick = open_scope(request), tap.pick
    users, view = users_of(session, pick), session.view()
    use = _use(users, pick)
    permissions.check_action(session, use)
    try:
        acting, parts = use.plan(session.encounter, request.book)
    except (Spent, WhichAlternative) as refusal:
        return _ask(session, refusal, use, pick)
    if any(part.kind != "text" for part in parts[0]):
        picker = target_picker(view, acting, parts[0], pick, _guard(session, users))
        return Reply(picker, in_place=True)
    action = acting[0].stats.action(use.name or "")
    if action and not use.anyway and any(each.limits or each.costs for each in (action, *parts[0])):
        # This button has no guard, so a double click on it would spend two uses.
        itself = replace(use, targets=(acting[0].id,))
        return _offer(
            session, action_line(action, request.book, acting[0]), itself, [("Use it", pick)]
        )
    return take(session, use, pick)


@requires(permissions.per_action)
def use_picked(request: Request, pick: Pick, guard: int, targets: Sequence[int]) -> Reply:
    """With no `targets`, it is aimed at the foes that are up: all, or one for each attacker."""
    session = open_scope(request)
    users = users_of(session, pick)
    if guard != _guard(session, users):
        raise Refusal("Play has moved on since that was offered. Pick the action again.")
    use = _use(users, pick)
    if not targets:
        acting, parts = use.plan(session.encounter, request.book)
        targets = [each.id for each in sides(session.view(), users)[1] if each.up]
        targets = targets[: len(acting)] if any(part.attack for part in parts[0]) else targets
    aimed = tuple(each.id for each in session.resolver().by_ids(targets))
    return take(session, replace(use, targets=aimed), pick)


@requires(permissions.per_action)
def use_named(
    request: Request, typed: Callable[[], UseAction], target: str | None, by: str | None
) -> Reply:
    """`typed` gives the use without its creatures, or refuses a number that is out of range."""
    unaimed = typed()
    name = unaimed.name or ""

    def build(resolver: TargetResolver) -> UseAction:
        users = resolver.by_ids(resolver.targets(by)) if by else _default_users(resolver, name)
        ids = tuple(each.id for each in users)
        if not all(map(resolver.audience.controls, users)):
            return UseAction(by=ids, name=name)  # Its refusal must not list their actions.
        found = _action_named(users, name)
        helps = not any(each.harms for c in users if (each := c.stats.action(found)))
        spared = set() if helps else set(ids)  # By `all`, and by the name of a group.
        aimed = resolver.targets(target, lambda c: not (c.dead or c.id in spared)) if target else ()
        return replace(unaimed, by=ids, name=found, targets=aimed)

    session, resolver, use = build_action(request, build)
    assert isinstance(use, UseAction)
    try:
        return perform(session, resolver, use)
    except (Spent, WhichAlternative) as refusal:
        if use.add_ons or use.level or use.adjacent_enemy or use.sneak_features:
            raise  # A button cannot hold these.
        return _ask(session, refusal, use, _pick_of(use, resolver))


def _pick_of(use: UseAction, resolver: TargetResolver) -> Pick:
    """All that was typed, for the buttons that ask for the rest."""
    first, call = use.by[0], use.call
    together = {each.id for each in resolver.group_of(first)} == set(use.by)
    return Pick(
        first,
        together,
        text_key(use.name or ""),
        advantage=call.advantage,
        disadvantage=call.disadvantage,
        roll=call.thrown,
        others=() if together else use.by[1:],
    )


def _default_users(resolver: TargetResolver, name: str) -> list[Creature]:
    """The caller's acting creature or, failing that, the only one of theirs that has the action."""
    likely = resolver.candidates()
    for creatures in (likely, resolver.by_ids(resolver.played())):
        with suppress(Refusal):
            action = _action_named(creatures, name)
            likely = [each for each in creatures if each.stats.action(action)]
            break
    if len(likely) > 1:
        raise Ambiguous(likely)
    resolver.named += likely
    return likely or resolver.by_ids([resolver.agent(None)])


def _action_named(creatures: Sequence[Creature], name: str) -> str:
    known = list(dict.fromkeys(each.name for c in creatures for each in c.stats.actions))
    if not known:
        raise Refusal("{}: no stored actions.", list(creatures[:8]), hint="add_action")
    return match_name(name, known, "action")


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
    permissions.check_acts_for(session, [each.id for each in users])
    return users


def _use(users: list[Creature], pick: Pick) -> UseAction:
    actions = (each for user in users for each in user.stats.actions)
    name = next((each.name for each in actions if key_of(each) == pick.action), None)
    if name is None and pick.action is not None:
        raise Refusal("{} no longer has that action.", users[0])
    return CountedUse(
        by=tuple(each.id for each in users),
        name=name,
        alternative=pick.alternative,
        call=RollOptions(
            thrown=pick.roll, advantage=pick.advantage, disadvantage=pick.disadvantage
        ),
        range=pick.range,
        anyway=pick.anyway,
    )


def _guard(session: EncounterSession, users: Sequence[Creature]) -> int:
    """A number that changes with the turn, and with each action of these creatures."""
    encounter, ids = session.encounter, {each.id for each in users}
    if encounter.between_fights:
        return session.row.step
    strikes = [strike.id for strike in encounter.strikes if strike.by in ids]
    left = sum(len(each.attacks_left) for each in users)  # Making these opens no new strike.
    return max([encounter.turn.id, *strikes]) * _OVER_ANY_ATTACKS_LEFT + left


def _ask(session: EncounterSession, refusal: Refusal, use: UseAction, pick: Pick) -> Reply:
    """Turn a refusal into the choice that would get past it."""
    if isinstance(refusal, WhichAlternative):
        choices = [
            (alternative(repeats), replace(pick, alternative=index))
            for index, repeats in enumerate(refusal.action.alternatives)
        ]
    elif permissions.may_use_spent(session):
        choices = [("Use it anyway", replace(pick, anyway=True))]
    else:
        raise refusal
    return _offer(session, refusal_text(refusal, session.audience), use, choices)


def _offer(
    session: EncounterSession, text: str, use: UseAction, choices: list[tuple[str, Pick]]
) -> Reply:
    view, guard = session.view(), _guard(session, session.resolver().by_ids(use.by))
    if any(
        len(taps.UseOnPicked(view.encounter_id, guard, each).id) > _ROOM_FOR_A_TARGET
        for _, each in choices
    ):
        raise Refusal("That is too many for my buttons. Name fewer in `by`, or all the copies.")
    buttons = [(use_button(label, view, each, guard, use.targets),) for label, each in choices]
    back = button("Back", taps.Panel(view.encounter_id, choices[0][1].subject))
    return Reply(Message(text=text, rows=(*pack(buttons, 4), (back,))), in_place=True)


def take(session: EncounterSession, action: Action, pick: Pick) -> Reply:
    """Take an action from a panel, and show that panel again."""
    return after_action(session, apply_checked(session, action), pick)


def after_action(session: EncounterSession, report: ActionReport, pick: Pick) -> Reply:
    """The channel gets one post, and the member what only they may know, above the buttons."""
    report.announce()
    first, *more = compose_all(report.private_lines())
    message = replace(panel_for(session, pick, brief=True), text=first.text)
    return Reply(message, in_place=True, below_posts=True, followups=tuple(more))


def panel_for(session: EncounterSession, pick: Pick, *, brief: bool = False) -> Message:
    """The panel of a pick or, if that is not the member's to play, of a creature that is."""
    creature = session.encounter.find(pick.creature)
    if creature is None or not session.audience.controls(creature):
        if session.audience.gm:
            pick = NOBODY
        elif own := session.resolver().candidates():
            pick = Pick(own[0].id)
        else:
            return Message(card="You have no creature here.")
    return _panel(session, pick, brief=brief)


def _panel(session: EncounterSession, pick: Pick, *, brief: bool = False) -> Message:
    users = users_of(session, pick)
    view, others = session.view(), _others(session, users)
    return panel(view, users, pick, others, brief=brief) if users else gm_panel(view, others)


def _others(session: EncounterSession, users: list[Creature]) -> list[list[Creature]]:
    """Whom else the member could act for: each group, and then each creature. Heroes come last."""
    own = [each for each in session.resolver().own() if each.up]
    slots = [list(slot) for _, slot in groupby(own, lambda c: (c.place, c.owner, c.hidden))]
    slots.sort(key=lambda slot: slot[0].owner is not None)
    singles = [[each] for slot in slots if len(slot) > 1 for each in slot]
    singles.sort(key=lambda single: single[0] not in users)
    return [each for each in (*slots, *singles) if each != users]
