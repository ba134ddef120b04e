"""An encounter as a whole: its start, rules, end and recap, its GMs and its timer."""

from collections.abc import Generator, Sequence
from contextlib import suppress
from dataclasses import replace

from bot.messages.parts import taps
from bot.messages.parts.message import Message
from bot.messages.parts.tap import full_name
from bot.messages.parts.text import bold, mention
from bot.messages.recap.summary import recap
from bot.messages.screens import notices
from bot.messages.screens.notices import after_ending, prepared_choice
from bot.service.context import Reply, Request, SlowReply, in_parts, private, public
from bot.service.encounter import character_sync, permissions, quotas
from bot.service.encounter.commands import apply_checked, end_encounter
from bot.service.encounter.session import (
    EncounterSession,
    find_session,
    server_ruleset,
)
from bot.service.encounter.targeting import TargetResolver
from bot.service.use_cases.base import gives_command, reads, writes
from bot.service.use_cases.prepared import load_prepared, name_with_key, names_by_key, title_of
from bot.service.use_cases.start_message import edit_start_message, nearest_ruleset, start_message
from bot.storage import boards, encounters, log, servers, snapshots
from bot.storage.codec import Unreadable
from bot.storage.encounters import EncounterRow
from bot.timer import Mode, Timer, parse_interval
from rules.audience import GM, PUBLIC, Audience
from rules.commands.roster import AddPrepared, Admit
from rules.commands.turns import ChangeRuleset, EndTurn
from rules.model.encounter import Encounter
from rules.names import tidy
from rules.recap import Tallies
from rules.refusal import Refusal

_MOST_GMS = 20
_NO_TIMER = "This encounter has no timer. Set one with `/encounter timer`."


@writes(permissions.anyone)
def start(request: Request, ruleset: str | None, name: str | None, prepared: str | None) -> Reply:
    caller, db = request.caller, request.db
    if running := find_session(request):
        raise Refusal(
            "{} is running here. A GM can `/encounter end` it, or you can use a thread.",
            running.row.name,
        )
    quotas.require_room_to_start(request)
    kept = None if prepared is None else load_prepared(request, prepared)
    ruleset_name, rules = server_ruleset(request, ruleset)
    if kept and ruleset is None:
        rules = kept.ruleset
        ruleset_name = nearest_ruleset(rules, request.book)
    if name is None and prepared is not None:
        name = title_of(request, prepared)
    name = "The fight" if name is None else tidy(name)
    # Discord never gives an id twice, so no old button can ever mean this encounter.
    row = EncounterRow(caller.interaction, caller.server, caller.channel, name, [caller.member])
    row.owner = caller.member
    servers.ensure(db, caller.server)
    encounters.add(db, row)
    boards.add(db, row.id)
    snapshots.push(db, row.id, 0, Encounter(ruleset=rules), None)
    session = EncounterSession(request, row, caller.member)
    session.note("⚔️ The encounter begins.")
    session.save()
    notice = start_message(session, ruleset_name)
    if kept is None:
        return Reply(notice, private=False)
    # A public reply would show anyone the prepared encounter's name.
    session.post(notice)
    return apply_checked(session, AddPrepared(kept)).answer_in_private()


@writes(permissions.anyone)
def start_next(request: Request, tap: taps.NextFight) -> Reply | SlowReply:
    ruleset = full_name(tap.ruleset, request.book.rulesets)
    if not (tap.empty or find_session(request)) and (prepared := names_by_key(request)):
        return Reply(prepared_choice(ruleset, prepared.items()))
    return start(request, ruleset, None, None)


@writes(permissions.anyone)
def start_prepared(request: Request, tap: taps.StartPrepared) -> Reply | SlowReply:
    return start(request, None, None, name_with_key(request, tap.key))


@writes(permissions.gm)
def begin(session: EncounterSession, _: taps.Begin) -> Reply:
    if session.encounter.turn.round:
        raise Refusal("The fight has begun already.")
    return apply_checked(session, EndTurn()).answer()


@writes(permissions.gm)
def pick_ruleset(session: EncounterSession, tap: taps.PickRuleset) -> Reply:
    request = session.request
    name, rules = server_ruleset(request, full_name(tap.name, request.book.rulesets))
    if rules == session.encounter.ruleset:
        return private(f"This fight is played by {bold(name)} rules already.")
    report = apply_checked(session, ChangeRuleset(name, rules))
    edit_start_message(session, name)
    return report.answer()


@reads(permissions.gm)
def ask_to_end(session: EncounterSession, _: taps.AskToEnd | None = None) -> Reply:
    view = None
    with suppress(Unreadable):
        view = session.view()
    return Reply(notices.end_question(session.row.name, view, session.row.id))


@writes(permissions.gm)
def end(session: EncounterSession, _: taps.EndEncounter) -> SlowReply:
    """A long log is read in several transactions. What can still be undone is read in the last."""
    request, row, tallies = session.request, session.row, Tallies()
    snapshots.delete_before(request.db, row.id, row.step - snapshots.UNDO_DEPTH)
    read = yield from _tally(session, tallies, only_settled=True)
    session = permissions.gm(request)  # Play may have gone on meanwhile.
    end_encounter(session)
    for _batch in _tally(session, tallies, after=read):
        pass
    story, ruleset = _recap(session, tallies, PUBLIC), server_ruleset(request)[0]
    kept_out = ""
    with suppress(Unreadable):
        ruleset = nearest_ruleset(session.encounter.ruleset, request.book)
        kept_out = notices.kept_out(session.view(), character_sync.kept_out(session))
    for message in (*story[:-1], replace(story[-1], rows=(after_ending(ruleset),))):
        session.post(message)
    yield  # The second recap takes as long as the first.
    if (own := _recap(session, tallies, GM)) == story:
        return private(f"🏁 The encounter is over.{kept_out}", in_place=True)
    first = replace(own[0], text=f"{kept_out}\nThe recap with your secrets in it:".strip())
    return Reply(first, in_place=True, followups=tuple(own[1:]))


@reads(permissions.anyone)
def show_recap(request: Request) -> SlowReply:
    """That of the channel's last ended encounter, in private. Its GMs get their own copy."""
    row = encounters.last_ended_in(request.db, request.caller.channel)
    if row is None:
        raise Refusal("No encounter has ended here. `/encounter end` posts a fight's recap.")
    session, tallies = EncounterSession(request, row, request.caller.member), Tallies()
    yield from _tally(session, tallies)
    return in_parts(_recap(session, tallies, GM if session.audience.gm else PUBLIC))


def _recap(session: EncounterSession, tallies: Tallies, audience: Audience) -> Sequence[Message]:
    rounds = max((each.last.round for each in tallies.by_creature.values()), default=0)
    with suppress(Unreadable):
        rounds = session.encounter.turn.round
    return recap(session.row.name, rounds, tallies, audience)


def _tally(
    session: EncounterSession, tallies: Tallies, *, after: int = 0, only_settled: bool = False
) -> Generator[None, None, int]:
    """Add up the log, and yield after each batch. Returns the number of the last entry read."""
    db, id_ = session.tx.db, session.row.id
    while batch := log.batch(db, id_, after, for_recap=True):
        last = batch[-1][0].number
        if only_settled and last >= (snapshots.oldest_entry(db, id_) or log.last_number(db, id_)):
            break
        for _, beats in batch:
            for beat in beats:
                tallies.add(beat)
        after = last
        yield
    return after


@writes(permissions.gm_or_manager)
def set_gm(session: EncounterSession, member: int, *, remove: bool) -> Reply:
    """Name a co-GM or unseat one. A member with Manage Server may take the seat."""
    gms, gives_up = session.row.gms, remove and member == session.member
    if remove:
        was_given = gives_up and member != session.row.owner
        if member not in gms or (len(gms) == 1 and not was_given):
            raise Refusal("Only one of several GMs can leave the seat. Name another GM first.")
        gms.remove(member)
        text = f"{mention(member)} is no longer a GM here."
    elif member in gms:
        raise Refusal(f"{mention(member)} is a GM here already.")
    elif len(gms) >= _MOST_GMS:
        raise Refusal(f"An encounter has at most {_MOST_GMS} GMs.")
    elif session.audience.gm:
        gms.append(member)
        text = f"{mention(member)} is now a GM here too."
    else:
        gms.insert(0, member)
        text = f"{mention(member)} takes the GM's seat, by way of Manage Server."
    encounters.add_participant(session.tx.db, session.row.id, member)
    session.save()
    if gives_up:
        session.forget_acting()
    return public(session.note(f"🎩 {text}"))


@gives_command
def admit(resolver: TargetResolver, tap: taps.Admit) -> Admit:
    if resolver.encounter.admissions.get(tap.member) is not False:
        raise Refusal("That member is no longer kept out.")
    return Admit(tap.member)


@writes(permissions.gm)
def set_timer(session: EncounterSession, every: str, mode: Mode) -> Reply:
    seconds = parse_interval(every)
    session.row.timer = Timer(seconds, mode) if seconds else None
    return _started(session)


@writes(permissions.gm)
def pause(session: EncounterSession) -> Reply:
    timer = session.row.timer
    if timer is None or timer.paused:
        raise Refusal("The timer is paused already." if timer else _NO_TIMER)
    timer.pause()
    session.save()
    return public(session.note("⏸️ The timer is paused."))


@writes(permissions.gm)
def resume(session: EncounterSession) -> Reply:
    timer = session.row.timer
    if timer is None or timer.due:
        raise Refusal("The timer is not paused." if timer else _NO_TIMER)
    timer.paused, timer.idle_rounds = False, 0
    return _started(session)


def _started(session: EncounterSession) -> Reply:
    session.restart_timer()
    session.save()
    session.note(notices.timer_set(timer := session.row.timer))
    return Reply(notices.timer_message(timer, session.view(PUBLIC)), private=False)
