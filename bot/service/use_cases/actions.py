"""A creature's stored actions: taking one, by taps or by name, and adding or correcting one."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from bot.messages.parts import taps
from bot.messages.parts.buttons import with_controls
from bot.messages.parts.line import compose_all
from bot.messages.parts.message import Form, Message
from bot.messages.parts.pick import NO_TARGET, Pick, add_on_bits
from bot.messages.parts.tap import LONGEST_ID, text_key
from bot.messages.parts.text import bold
from bot.messages.phrases.action_lines import alternative
from bot.messages.phrases.refusals import refusal_text
from bot.messages.screens import forms
from bot.messages.screens.creature_buttons import back_button
from bot.messages.screens.picker import sides, target_picker, use_button
from bot.messages.screens.tools import edit_list
from bot.messages.screens.use_options import usable_add_ons
from bot.service.context import UNCHANGED, Reply
from bot.service.encounter import permissions
from bot.service.encounter.commands import apply_checked, build_command, perform
from bot.service.encounter.session import EncounterSession
from bot.service.encounter.targeting import Ambiguous, TargetResolver, ids_of
from bot.service.use_cases import bestiary
from bot.service.use_cases.base import Filled, reads, submits, writes
from bot.service.use_cases.panels import (
    action_of,
    after_command,
    panel_for,
    require_editable,
    take,
    users_of,
)
from rules.commands.action_lists import AddAction, RemoveAction, entries_of
from rules.commands.rows import command_to_add
from rules.commands.use import (
    CountedUse,
    UseAction,
    WhichAlternative,
    WhichCondition,
    WhichForm,
    is_safe_to_remember,
)
from rules.draft import require_own_form
from rules.engine import Command
from rules.mechanics.add_ons import add_ons_of
from rules.mechanics.offers import zone_offers
from rules.mechanics.resources import Spent, price
from rules.model.action import Action
from rules.model.aim import Aim
from rules.model.creature import Creature
from rules.model.rulebook import Rulebook
from rules.model.stats import StatBlock
from rules.names import fold, match_name, matches
from rules.parsing.entries import Entry, short_form
from rules.parsing.rolls import parse_d20s
from rules.parsing.rows import action_named
from rules.refusal import Refusal

_LONGEST_OFFER = LONGEST_ID - 16  # A target and toggles may still be added to its id.
_GUARDS = 1_000_000
_ASKED_ABOUT = Spent, WhichAlternative, WhichCondition, WhichForm


@writes(permissions.per_command)
def aim(session: EncounterSession, tap: taps.Aim) -> Reply:
    """Ask for what an action still needs. One that needs and spends nothing is taken at once."""
    pick = tap.pick
    users = users_of(session, pick)
    use = _use(session, users, replace(pick, add_ons=0, level=None if pick.add_ons else pick.level))
    permissions.check_command(session, use)
    try:
        acting, [parts, *_] = use.plan(session.encounter, session.tx.book)
    except _ASKED_ABOUT as refusal:
        return _ask(session, refusal, use, pick)
    user = acting[0]
    if parts[0].takes_a_form and not parts[0].takes_targets:
        return _ask(session, WhichForm(parts[0]), use, pick)
    every = [*parts, *filter(None, [user.stats.action(use.name or "")])]
    if all(_needs_nothing(user, each) for each in every):
        return take(session, use, pick)
    usable = usable_add_ons(user, parts, pick.range, session.tx.book)
    if pick.add_ons is None:
        kept = [name for name in user.habits.add_ons if is_safe_to_remember(user, name)]
        pick = replace(pick, add_ons=add_on_bits(user, kept))
    pick = replace(pick, add_ons=(pick.add_ons or 0) & sum(usable))
    guarded = taps.Use(session.row.id, _guard(session, users), pick)
    return Reply(target_picker(session.view(), acting, parts, guarded), in_place=True)


def _needs_nothing(user: Creature, action: Action) -> bool:
    """Whether a double tap on it would do no harm. The button for an action has no guard."""
    spends = price(user, action) or action.concentration or action.amount
    return not (spends or action.takes_targets or action.rolls_a_d20)


@writes(permissions.per_command)
def use_picked(session: EncounterSession, tap: taps.Use) -> Reply:
    remembered = (name for each in users_of(session, tap.pick) for name in each.habits.forms)
    form = next((each for each in remembered if text_key(each) == tap.pick.form), None)
    return _use_picked(session, tap, form)


def _monster_form(_: EncounterSession, tap: taps.UseInForm) -> Form:
    return forms.monster_form(tap)


@submits(permissions.player, _monster_form)
def use_in_form(session: EncounterSession, tap: taps.UseInForm, filled: Filled) -> Reply:
    return _use_picked(session, tap, filled.text("name"))


def _thrown_form(session: EncounterSession, tap: taps.UseThrown) -> Form:
    users = users_of(session, tap.pick)
    _, plans = _use(session, users, tap.pick).plan(session.encounter, session.tx.book)
    parts = [part for plan in plans for part in plan]
    dice, (allies, foes) = sum(part.rolls_a_d20 for part in parts), sides(session.view(), users)
    if not dice:
        raise Refusal("That action has changed since. Pick it again.")
    aimed = [*foes, *allies] if any(part.takes_targets for part in parts) else []
    return forms.thrown_form(tap, aimed, dice, most=dice)


@submits(permissions.player, _thrown_form)
def use_thrown(session: EncounterSession, tap: taps.UseThrown, filled: Filled) -> Reply:
    first, *later = parse_d20s(filled.text("thrown"))
    targets = filled.targets(session.resolver()) if filled.says_who else NO_TARGET
    pick = replace(tap.pick, thrown=first, later_dice=tuple(later))
    return _use_picked(session, replace(tap, pick=pick, targets=targets), None)


def _use_picked(session: EncounterSession, tap: taps.Use, form: str | None) -> Reply:
    pick = tap.pick
    users = users_of(session, pick)
    if tap.guard != _guard(session, users):
        raise Refusal("Play has moved on since that was offered. Pick the action again.")
    use, targets = _use(session, users, pick), () if tap.targets == NO_TARGET else tap.targets
    # The rules plan it as they apply it. It is needed sooner only to spread the attacks over
    # the foes, or to say which add-ons a character was offered and may remember.
    if not tap.targets or any(each.saved and add_ons_of(each) for each in users):
        acting, [parts, *_] = use.plan(session.encounter, session.tx.book)
        offered = usable_add_ons(acting[0], parts, pick.range, session.tx.book).values()
        use = replace(use, offered=tuple(each.name for each in offered))
        if not tap.targets:
            foes = ids_of(each for each in sides(session.view(), users)[1] if each.up)
            targets = foes[: len(acting)] if any(part.attack for part in parts) else foes
    aimed = ids_of(session.resolver().by_ids(targets))
    use = replace(use, aim=replace(use.aim, targets=aimed, form=_form_named(session, form)))
    try:
        return take(session, use, pick)
    except (WhichCondition, WhichForm) as refusal:
        return _ask(session, refusal, use, pick)


def _form_named(session: EncounterSession, name: str | None) -> StatBlock | None:
    """A GM's note on the monster is no part of its form."""
    if name is None:
        return None
    return replace(
        bestiary.require(session.request, name, "`/bestiary srd` brings more."), notes=""
    )


@writes(permissions.per_command)
def take_offer(session: EncounterSession, tap: taps.TakeOffer) -> Reply:
    """Use a zone on those whose turn it is. A second tap finds the offer gone."""
    [user], encounter = users_of(session, Pick(tap.creature)), session.encounter
    action = action_of([user], tap.action, session.tx.book)
    for offer in zone_offers(encounter, session.tx.book) if encounter.turn.id == tap.turn else ():
        in_slot = (c for c in offer.targets if not c.hidden and tap.whole_slot)
        if (offer.user, offer.action) == (user, action) and tap.target in ids_of(offer.targets):
            targets = ids_of(session.resolver().by_ids(ids_of(in_slot) or [tap.target]))
            use = UseAction(by=(user.id,), name=action.name, aim=Aim(targets=targets))
            return apply_checked(session, use).answer()
    raise Refusal("That has been used, or its turn has passed. `/use` takes it at any time.")


@writes(permissions.per_command)
def use_named(
    session: EncounterSession,
    name: str,
    unaimed: Aim,
    target: str | None,
    by: str | None,
    form: str | None,
    thrown: str | None,
) -> Reply:
    unaimed = unaimed.with_dice(parse_d20s(thrown)) if thrown else unaimed

    def build(resolver: TargetResolver) -> UseAction:
        users = resolver.by_ids(resolver.targets(by)) if by else _default_users(resolver, name)
        ids = ids_of(users)
        if not all(map(resolver.audience.controls, users)):
            return UseAction(by=ids, name=name)  # Its refusal must not list their actions.
        found = _action_named(users, name, resolver.book)
        actions = [each for c in users if (each := action_named(c.stats, found, resolver.book))]
        helps, dead = not any(a.harms(session.tx.book) for a in actions), actions[0].is_for_the_dead
        spared = set() if helps else set(ids)  # By `all`, and by the name of a group.
        aimed = (
            resolver.targets(target, lambda c: c.dead == dead and c.id not in spared)
            if target
            else ()
        )
        aim = replace(unaimed, targets=aimed, form=_form_named(session, form))
        return CountedUse(by=ids, name=found, aim=aim)

    scope, resolver, use = build_command(session, build)
    assert isinstance(use, UseAction)
    try:
        return perform(scope, resolver, use)
    except _ASKED_ABOUT as refusal:
        return _ask(scope, refusal, use, _pick_of(use, resolver))


def _pick_of(use: UseAction, resolver: TargetResolver) -> Pick:
    """All that was typed, for the buttons that ask for the rest."""
    first = resolver.by_id(use.by[0])
    together = set(ids_of(resolver.group_of(first.id))) == set(use.by)
    pick = Pick(first.id, together, text_key(use.name or ""), others=() if together else use.by[1:])
    return pick.with_aim(use.aim, first)


def _default_users(resolver: TargetResolver, name: str) -> list[Creature]:
    """The caller's acting creature or, failing that, the only one of theirs that has the action."""
    likely = resolver.candidates()
    for creatures in (likely, resolver.by_ids(resolver.played())):
        with suppress(Refusal):
            action = _action_named(creatures, name, resolver.book)
            likely = [c for c in creatures if action_named(c.stats, action, resolver.book)]
            break
    if len(likely) > 1:
        raise Ambiguous(likely)
    resolver.named += likely
    return likely or resolver.by_ids([resolver.agent(None)])


def _action_named(creatures: Sequence[Creature], name: str, book: Rulebook) -> str:
    """The start of a name means a common action only if it fits none of the creatures' own."""
    known = list(dict.fromkeys(each.name for c in creatures for each in c.stats.actions))
    common = book.rows.common if creatures else ()
    if fold(name) in map(fold, common) or (
        not any(matches(name, known)) and any(matches(name, common))
    ):
        known += (each for each in common if fold(each) not in map(fold, known))
    if not known:
        raise Refusal("{}: no stored actions.", list(creatures[:8]), hint="add_action")
    return match_name(name, known, "action")


def _use(session: EncounterSession, users: list[Creature], pick: Pick) -> CountedUse:
    name = None if pick.action is None else action_of(users, pick.action, session.tx.book).name
    return CountedUse(
        by=ids_of(users),
        name=name,
        aim=pick.aim(users[0]),
        as_reaction=pick.reaction,
        as_offered=True,
    )


def _guard(session: EncounterSession, users: Sequence[Creature]) -> int:
    """A number that changes with the turn, with each action of these, and with their add-ons."""
    encounter, ids = session.encounter, {each.id for each in users}
    strikes = [strike.id for strike in encounter.strikes if strike.by in ids]
    moment = session.row.step if encounter.between_fights else max([encounter.turn.id, *strikes])
    left = sum(len(each.attacks_left) for each in users)  # Making these opens no new strike.
    return text_key(repr([moment, left, *(each.name for each in add_ons_of(users[0]))])) % _GUARDS


def _ask(session: EncounterSession, refusal: Refusal, use: UseAction, pick: Pick) -> Reply:
    """Turn a refusal into the choice that would get past it."""
    if isinstance(refusal, WhichAlternative):
        choices = [
            (alternative(repeats), replace(pick, alternative=index))
            for index, repeats in enumerate(refusal.action.alternatives)
        ]
    elif isinstance(refusal, WhichCondition):
        choices = [(each, replace(pick, cure=text_key(fold(each)))) for each in refusal.names]
    elif isinstance(refusal, WhichForm):
        remembered = session.resolver().by_id(use.by[0]).habits.forms
        choices = [(each, replace(pick, form=text_key(each))) for each in remembered]
        return _offer(
            session, f"Which form does {bold(use.name or '')} give?", use, pick, choices, form=True
        )
    elif permissions.may_use_spent(session):
        choices = [("Use it anyway", replace(pick, anyway=True))]
    else:
        raise refusal
    return _offer(session, refusal_text(refusal, session.audience), use, pick, choices)


def _offer(
    session: EncounterSession,
    text: str,
    use: UseAction,
    pick: Pick,
    choices: list[tuple[str, Pick]],
    *,
    form: bool = False,
) -> Reply:
    """With `form`, a monster's name can be typed too."""
    guard, buttons = _guard(session, session.resolver().by_ids(use.by)), []
    targets = use.aim.targets or (NO_TARGET if form else ())
    for label, then in choices:
        if len(taps.UseOnPicked(session.row.id, guard, then).id) > _LONGEST_OFFER:
            raise Refusal("That is too much for my buttons. Name fewer in `by` or `with`.")
        buttons.append((use_button(label, taps.Use(session.row.id, guard, then, targets)),))
    if form:
        typed = taps.UseInForm(session.row.id, guard, pick, targets)
        buttons.append((use_button("Another form…" if choices else "Name a form…", typed),))
    back = back_button(session.view(), pick)
    return Reply(with_controls(Message(text=text), [*buttons, (back,)]), in_place=True)


@reads(permissions.player)
def list_edits(session: EncounterSession, tap: taps.ListEdits) -> Reply:
    return Reply(edit_list(session.view(), users_of(session, tap.pick), tap), in_place=True)


def _new_form(session: EncounterSession, tap: taps.AddAction) -> Form:
    return forms.action_form(tap, require_own_form(users_of(session, tap.pick)[0]))


@submits(permissions.able_player, _new_form)
def add(session: EncounterSession, tap: taps.AddAction, filled: Filled) -> Reply:
    users = ids_of(users_of(session, tap.pick))
    return _change(
        session, command_to_add(users, filled.text("name"), filled.text("text")), tap.pick
    )


def _find(session: EncounterSession, tap: taps.Edit) -> tuple[list[Creature], str, Entry]:
    """Those of the pick that have the entry, its name, and the first one's."""
    users = users_of(session, tap.pick)
    found = [
        (user, name, entry)
        for user in users
        for name, entry in entries_of(user.stats).items()
        if text_key(name) == tap.entry
    ]
    if not found:
        raise Refusal("{} no longer has that action.", users[0])
    return [user for user, _, _ in found], found[0][1], found[0][2]


def _edit_form(session: EncounterSession, tap: taps.Edit) -> Form:
    require_editable(session, users_of(session, tap.pick))
    users, _, entry = _find(session, tap)
    return forms.edit_form(tap, entry, users[0].stats, session.tx.book)


@submits(permissions.able_player, _edit_form)
def edit(session: EncounterSession, tap: taps.Edit, filled: Filled) -> Reply:
    creatures, name, entry = _find(session, tap)
    users = ids_of(creatures)
    if filled.picked("remove"):
        return _change(session, RemoveAction(users, name), tap.pick)
    # Written anew, a spell or feature that I know would stop growing with its creature.
    if filled.text("text").split() == short_form(entry, session.tx.book).split():
        return UNCHANGED
    return _change(session, AddAction(users, name, filled.text("text")), tap.pick)


def _change(session: EncounterSession, command: Command, pick: Pick) -> Reply:
    """How a monster's action was read is a message of its own, so that it keeps its buttons."""
    report = apply_checked(session, command)
    reply, lines = after_command(session, report, pick), report.private_lines()
    if not lines:
        return reply
    panel = panel_for(session, pick, brief=True)
    first, *more = compose_all(lines)
    return replace(reply, message=first, followups=(*more, panel))
