"""Taking stored actions, by buttons or by name, and the private panel that offers them."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby

from bot.messages import taps
from bot.messages.buttons import button, pack
from bot.messages.line import compose_all
from bot.messages.message import Message
from bot.messages.panel import panel
from bot.messages.pick import Pick, key_of
from bot.messages.refusals import refusal_text
from bot.messages.stored_actions import action_line, alternative
from bot.messages.target_picker import sides, target_picker, use_button
from bot.service.context import Reply, Request
from bot.service.encounter import permissions
from bot.service.encounter.actions import apply_checked, build_action, perform
from bot.service.encounter.announce import ActionReport
from bot.service.encounter.party import open_fight_or_party
from bot.service.encounter.permissions import requires
from bot.service.encounter.session import EncounterSession, open_session
from bot.service.encounter.targeting import Ambiguous, TargetResolver
from rules import limits
from rules.actions.use import Spent, UseAction, WhichAlternative
from rules.mechanics.d20 import RollOptions
from rules.model.creature import Creature
from rules.names import match_name
from rules.refusal import Refusal

_OVER_ANY_ATTACKS_LEFT = limits.CREATURES * limits.MULTIATTACK_ATTACKS + 1


@requires(permissions.player)
def show(request: Request, pick: Pick) -> Reply:
    session = open_fight_or_party(request)
    return Reply(_panel(session, pick), in_place=True)


@requires(permissions.player)
def show_for_turn(request: Request, pick: Pick) -> Reply:
    """On a hero's turn, a GM gets the hidden creatures that act along with it, if there are any."""
    session = open_session(request)
    hidden = [c for c in session.encounter.acting() if c.hidden and session.audience.controls(c)]
    [creature] = session.resolver().by_ids([pick.creature])
    if hidden and creature.owner not in (None, session.member):
        pick = Pick(hidden[0].id, together=True)
    return Reply(_panel(session, pick))


@requires(permissions.per_action)
def aim(request: Request, pick: Pick) -> Reply:
    """Ask for what an action still needs. One that needs and spends nothing is taken at once."""
    session = open_fight_or_party(request)
    users, view = _users(session, pick), session.view()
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
    if action and not use.anyway and any(each.limited for each in (action, *parts[0])):
        # This button has no guard, so a double click on it would spend two uses.
        itself = replace(use, targets=(acting[0].id,))
        return _offer(session, action_line(action, acting[0]), itself, [("Use it", pick)])
    return _take(session, use, pick)


@requires(permissions.per_action)
def use_picked(request: Request, pick: Pick, guard: int, targets: Sequence[int]) -> Reply:
    """With no `targets`, it is aimed at every foe that is up."""
    session = open_fight_or_party(request)
    users = _users(session, pick)
    if guard != _guard(session, users):
        raise Refusal("Play has moved on since that was offered. Pick the action again.")
    if not targets:
        targets = [each.id for each in sides(session.view(), users)[1] if each.up]
    aimed = tuple(each.id for each in session.resolver().by_ids(targets))
    return _take(session, replace(_use(users, pick), targets=aimed), pick)


@requires(permissions.per_action)
def use_named(
    request: Request,
    name: str,
    target: str | None,
    by: str | None,
    rolling: Callable[[], RollOptions],
) -> Reply:
    call = rolling()  # It refuses a number that is out of range.

    def build(resolver: TargetResolver) -> UseAction:
        users = resolver.by_ids(resolver.targets(by)) if by else _default_users(resolver, name)
        ids = tuple(each.id for each in users)
        if not all(map(resolver.audience.controls, users)):
            return UseAction(by=ids, name=name)  # Its refusal must not list their actions.
        found = _action_named(users, name)
        heals = all(each.kind == "heal" for c in users if (each := c.stats.action(found)))
        spared = set() if heals else set(ids)  # By `all`, and by the name of a group.
        aimed = resolver.targets(target, lambda c: not (c.dead or c.id in spared)) if target else ()
        return UseAction(by=ids, name=found, targets=aimed, call=call)

    session, resolver, use = build_action(request, build)
    assert isinstance(use, UseAction)
    try:
        return perform(session, resolver, use)
    except (Spent, WhichAlternative) as refusal:
        first = resolver.by_ids(use.by)[0]
        action = first.stats.action(use.name or "")
        together = {each.id for each in resolver.group_of(first.id)} == set(use.by)
        if action is None or (len(use.by) > 1 and not together) or call.thrown:
            raise
        pick = Pick(
            first.id,
            together,
            key_of(action),
            advantage=call.advantage > 0,
            disadvantage=call.disadvantage > 0,
        )
        return _ask(session, refusal, use, pick)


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


def _users(session: EncounterSession, pick: Pick) -> list[Creature]:
    resolver = session.resolver()
    users = resolver.group_of(pick.creature) if pick.together else resolver.by_ids([pick.creature])
    permissions.check_acts_for(session, [each.id for each in users])
    return users


def _use(users: list[Creature], pick: Pick) -> UseAction:
    actions = (each for user in users for each in user.stats.actions)
    name = next((each.name for each in actions if key_of(each) == pick.action), None)
    if name is None and pick.action is not None:
        raise Refusal("{} no longer has that action.", users[0])
    return UseAction(
        by=tuple(each.id for each in users),
        name=name,
        alternative=pick.alternative,
        call=RollOptions(advantage=pick.advantage, disadvantage=pick.disadvantage),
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
    buttons = [(use_button(label, view, each, guard, use.targets),) for label, each in choices]
    back = button("Back", taps.Panel(view.encounter_id, choices[0][1].subject))
    return Reply(Message(text=text, rows=(*pack(buttons, 4), (back,))), in_place=True)


def _take(session: EncounterSession, use: UseAction, pick: Pick) -> Reply:
    return after_action(session, apply_checked(session, use), pick)


def after_action(session: EncounterSession, report: ActionReport, pick: Pick) -> Reply:
    """The channel gets one post, and the member what only they may know, above the buttons."""
    report.announce()
    first, *more = compose_all(report.private_lines())
    message = replace(_panel(session, pick, brief=True), text=first.text)
    return Reply(message, in_place=True, followups=tuple(more))


def _panel(session: EncounterSession, pick: Pick, *, brief: bool = False) -> Message:
    users = _users(session, pick)
    return panel(session.view(), users, pick, _others(session, users), brief=brief)


def _others(session: EncounterSession, users: list[Creature]) -> list[list[Creature]]:
    """Whom else the member could act for: each group, and then each creature. Heroes come last."""
    own = [each for each in session.resolver().own() if each.up]
    slots = [list(slot) for _, slot in groupby(own, lambda c: (c.place, c.owner, c.hidden))]
    slots.sort(key=lambda slot: slot[0].owner is not None)
    singles = [[each] for slot in slots if len(slot) > 1 for each in slot]
    singles.sort(key=lambda single: single[0] not in users)
    return [each for each in (*slots, *singles) if each != users]
