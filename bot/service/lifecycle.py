"""Starting and ending an encounter, and the GM's seat."""

from contextlib import suppress

from bot.messages import notices
from bot.messages.message import Message
from bot.messages.recap import recap
from bot.messages.text import mention
from bot.service import keeping
from bot.service.play import step
from bot.service.servers import ruleset_here
from bot.service.table import Table, find_table, open_as_gm, open_table
from bot.service.work import Reply, Request, private, public
from bot.storage import boards, characters, encounters, log, servers, snapshots
from bot.storage.codec import Unreadable
from bot.storage.encounters import EncounterRow
from rules.actions.attacks import ResolveWaiting
from rules.audience import GM, PUBLIC
from rules.model.encounter import Encounter
from rules.names import tidy
from rules.refusal import Refusal

_MOST_GMS = 20


def start(request: Request, ruleset: str | None, name: str | None, missing: list[str]) -> Reply:
    """`missing` names the permissions that the bot lacks in the channel."""
    caller, db = request.caller, request.db
    if running := find_table(request):
        raise Refusal(
            "{} is running here. A GM can `/encounter end` it, or you can use a thread.",
            running.row.name,
        )
    ruleset, rules = ruleset_here(request, ruleset)
    name = "The fight" if name is None else tidy(name)
    # Discord never gives an id twice, so no old button can ever mean this encounter.
    row = EncounterRow(caller.interaction, caller.server, caller.channel, name, [caller.member])
    servers.ensure(db, caller.server)
    encounters.add(db, row)
    boards.add(db, row.id)
    snapshots.push(db, row.id, 0, Encounter(ruleset=rules), None)
    table = Table(request, row, caller.member)
    table.note("⚔️ The encounter begins.")
    table.save()
    house_rules = servers.get(db, caller.server).house_rules
    return public(notices.started(name, caller.member, ruleset, house_rules, missing))


def ask_to_end(request: Request) -> Reply:
    table, voice = open_as_gm(request), None
    with suppress(Unreadable):
        voice = table.voice()
    return Reply(notices.end_question(table.row.name, voice, table.row.id))


def end(request: Request, expected: int) -> Reply:
    table = open_as_gm(request, expected)
    close(table)
    beats = [beat for each in log.beats(request.db, table.row.id).values() for beat in each]
    rounds = max((beat.round for beat in beats), default=0)
    with suppress(Unreadable):
        rounds = table.encounter.turn.round
    table.post(story := recap(table.row.name, rounds, beats, PUBLIC))
    own = recap(table.row.name, rounds, beats, GM).card
    if own == story.card:
        return private("🏁 The encounter is over.", in_place=True)
    return Reply(Message(text="The recap with your secrets in it:", card=own), in_place=True)


def close(table: Table) -> None:
    """End an encounter, and send its characters home with their wounds."""
    db, row = table.work.db, table.row
    with suppress(Unreadable):
        if table.encounter.waiting:
            step(table, ResolveWaiting()).announce()
        keeping.send_home(table, table.encounter.creatures)
    characters.free_all(db, row.id)
    snapshots.keep_only(db, row.id, row.step)
    row.timer = None
    table.note("🏁 The encounter ends.")
    table.save()
    encounters.end(db, row.id, table.work.now)


def seat(request: Request, member: int, *, remove: bool) -> Reply:
    """Name a co-GM or unseat one. A member with Manage Server may take the seat."""
    table, caller = open_table(request), request.caller
    gms = table.row.gms
    if not caller.manages_server:
        table.require_gm()
    if remove:
        if member not in gms or len(gms) == 1:
            raise Refusal("Only one of several GMs can leave the seat. Name another GM first.")
        gms.remove(member)
        text = f"{mention(member)} is no longer a GM here."
    elif member in gms:
        raise Refusal(f"{mention(member)} is a GM here already.")
    elif len(gms) >= _MOST_GMS:
        raise Refusal(f"An encounter has at most {_MOST_GMS} GMs.")
    elif table.audience.gm:
        gms.append(member)
        text = f"{mention(member)} is now a GM here too."
    else:
        gms.insert(0, member)
        text = f"{mention(member)} takes the GM's seat, by way of Manage Server."
    encounters.add_participant(request.db, table.row.id, member)
    table.save()
    return public(table.note(f"🎩 {text}"))
