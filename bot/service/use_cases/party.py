"""A party: its view, with the buttons for rests and levels, and bringing it into a fight."""

from dataclasses import replace

from bot.messages.parts import taps
from bot.messages.parts.buttons import button, choice, pack, tap_menu
from bot.messages.parts.message import Form, Message
from bot.messages.parts.text import bold, listing
from bot.messages.screens.asked_roll import ask_button
from bot.messages.screens.board import board
from bot.messages.screens.forms import level_form
from bot.service.context import Reply, Request, in_parts, private
from bot.service.encounter import permissions, quotas
from bot.service.encounter.character_sync import PARTY_NAME, find_party, move_party
from bot.service.encounter.commands import apply_checked
from bot.service.encounter.scope import parties_here
from bot.service.encounter.session import EncounterSession, find_session
from bot.service.encounter.targeting import ids_of
from bot.service.use_cases.base import Filled, reads, submits, writes
from bot.service.use_cases.characters import owned
from bot.service.use_cases.roster import enter, joins_of
from bot.storage import characters, encounters
from bot.storage.characters import CharacterRow
from bot.storage.encounters import EncounterRow
from rules.commands.health import LevelUp, Rest, SpendHitDie
from rules.commands.roster import JoinParty
from rules.model.creature import Creature
from rules.names import fold
from rules.refusal import Refusal

_PARTIES_SHOWN = 3
_PARTIES_OFFERED = 10
_NOBODY_OF_YOURS = (
    "You have nobody to bring. Only a party's GM can bring other members' characters: "
    "each player can tap for their own, or use `/join`."
)


@reads(permissions.anyone)
def show_party(request: Request, _: taps.ShowParty | None = None) -> Reply:
    """The players' creatures in the channel's fight, unless only a party here is the caller's."""
    parties = [party for party in parties_here(request) if party.characters]
    if fight := find_session(request):
        heroes = {c.id for c in fight.audience.visible(fight.encounter) if c.owner}
        if heroes and (fight.is_theirs or not any(party.takes_part for party in parties)):
            return Reply(_party_view(fight, heroes))
    if not parties:
        raise _no_party(request)
    return in_parts(map(_party_view, parties[:_PARTIES_SHOWN]))


def _no_party(request: Request) -> Refusal:
    caller = request.caller
    parties = encounters.parties_run_by(request.db, caller.server, caller.member)
    if away := [f"<#{party.channel}>" for party in parties if party.channel != caller.channel]:
        return Refusal(
            f"You have no party here, but one in {listing(away, most=5)}. "
            "`/encounter start` offers to bring it."
        )
    return Refusal("This channel has no party. Those who fight here become their GM's.")


def _party_view(session: EncounterSession, only: set[int] | None = None) -> Message:
    message = board(session.view(), PARTY_NAME, None, only=only)
    heroes, id_ = _heroes(session), session.row.id
    if not heroes or (session.encounter.turn.round and not session.audience.gm):
        return message
    levels = (
        choice(
            each.name,
            taps.LevelUp(id_, each.id, each.stats.level),
            f"To level {each.stats.level + 1}",
        )
        for each in heroes
    )
    row = [button("Short rest", taps.Rest(id_, short=True)), button("Long rest", taps.Rest(id_))]
    rows = (*message.rows, (*row, *[ask_button(taps.AskForRoll(id_))] * session.audience.gm))
    return replace(message, rows=rows, menus=tap_menu("Gain a level…", levels))


def _heroes(session: EncounterSession) -> list[Creature]:
    """The living characters that the member may rest."""
    resolver = session.resolver()
    return [each for each in resolver.by_ids(resolver.resting()) if each.saved]


@writes(permissions.player)
def rest(session: EncounterSession, tap: taps.Rest) -> Reply:
    if not (heroes := ids_of(_heroes(session))):
        raise Refusal("You have no living character here.")
    return apply_checked(session, Rest(heroes, short=tap.short)).answer()


@writes(permissions.per_command)
def spend_hit_die(session: EncounterSession, tap: taps.SpendHitDie) -> Reply:
    creature = session.resolver().by_id(tap.creature)
    command = SpendHitDie(creature.id, tap.sides, tap.had)
    return apply_checked(session, command).answer()


@writes(permissions.per_command)
def level_up(session: EncounterSession, tap: taps.LevelUp) -> Reply:
    """Gain a level, or ask for the HP that it adds."""
    command = LevelUp((tap.creature,))
    permissions.check_command(session, command)
    if _hero(session, tap).stats.health_per_level is None:
        return Reply(_level_form(session, taps.LevelForm(tap.encounter, tap.creature, tap.level)))
    return apply_checked(session, command).answer()


def _hero(session: EncounterSession, tap: taps.LevelUp) -> Creature:
    hero = session.resolver().by_id(tap.creature)
    if hero.stats.level != tap.level:
        raise Refusal("{} is level {} by now. `/party` offers the next.", hero, hero.stats.level)
    return hero


def _level_form(session: EncounterSession, tap: taps.LevelForm) -> Form:
    return level_form(tap, _hero(session, tap))


@submits(permissions.player, _level_form)
def level_up_by(session: EncounterSession, tap: taps.LevelForm, filled: Filled) -> Reply:
    command = LevelUp((_hero(session, tap).id,), filled.number("gain", "HP"))
    return apply_checked(session, command).answer()


@writes(permissions.anyone_at_fight)
def bring_party(session: EncounterSession, tap: taps.BringParty) -> Reply:
    """A GM brings their party, from any channel. Anyone else brings their own part of one."""
    parties, step = _parties_to_bring(session), session.row.step
    if not parties:
        return _bring(session, _own_part(session), _NOBODY_OF_YOURS)
    here = [party for party in parties if party.channel == session.row.channel]
    choices = [party for party in parties if party.id == tap.party] or here[:1] or parties
    if len(choices) > 1:
        return _offer(session, "Which party? It moves to this channel.", choices)
    [party] = choices
    others = [each for each in parties if each is not party]
    members = characters.of_party(session.tx.db, party.id)
    reply = _bring(session, members, "Nobody of the party is left to bring.")
    if session.row.step != step or tap.party:
        move_party(session.tx, party, session.row.channel)
        if (merged := find_party(session)) and merged.id != party.id:
            quotas.require_room_in_party(session.tx, merged.id)
    elif others and isinstance(reply.message, Message):
        return _offer(session, f"{reply.message.text} Bring another?", others)
    return reply


def _parties_to_bring(session: EncounterSession) -> list[EncounterRow]:
    """Those that the member may bring whole, their own first."""
    parties = encounters.parties_run_by(session.tx.db, session.row.server, session.member or 0)
    parties.sort(key=lambda party: party.owner != session.member)
    return [party for party in parties if permissions.may_bring(session, party)]


def anyone_to_bring(session: EncounterSession) -> bool:
    db = session.tx.db
    parties = (*_parties_to_bring(session), *encounters.parties_in(db, session.row.channel))
    return any(characters.of_party(db, party.id) for party in parties)


def _own_part(session: EncounterSession) -> list[CharacterRow]:
    """The caller's characters in this channel's parties or, with none, in those of its GM."""
    db, row = session.tx.db, session.row
    free = [each for each in owned(session.request) if not each.fighting]
    for parties in (
        encounters.parties_in(db, row.channel),
        encounters.parties_run_by(db, row.server, row.host or 0),
    ):
        if found := [each for each in free if each.party in {party.id for party in parties}]:
            return found
    return []


def _offer(session: EncounterSession, question: str, parties: list[EncounterRow]) -> Reply:
    lines, buttons = [question], []
    for number, party in enumerate(parties[:_PARTIES_OFFERED], 1):
        rows = characters.of_party(session.tx.db, party.id)
        names = listing([bold(row.character.stats.name) for row in rows[:3]]) or "All are fighting"
        more = f", and {len(rows) - 3} more" if len(rows) > 3 else ""
        lines.append(f"{number}. <#{party.channel}> · {names}{more}")
        tap = taps.BringParty(session.row.id, party.id)
        buttons.append((button(f"Bring party {number}", tap),))
    return Reply(Message(card="\n".join(lines), rows=pack(buttons)))


def _bring(session: EncounterSession, rows: list[CharacterRow], if_nobody: str) -> Reply:
    """Those who can come join with rolled initiative, and the caller is told of the others."""
    taken = {fold(creature.name) for creature in session.encounter.creatures if not creature.hidden}
    coming, left_out = [], []
    for row in rows:
        if why := _why_left_out(session, row, taken):
            left_out.append(f"{bold(row.character.stats.name)} {why}")
        else:
            taken.add(row.key)
            coming.append(row)
    joins = joins_of(session, coming)
    note = f"Not brought: {listing(left_out, most=10)}." if left_out else ""
    if not joins:
        return private(f"{if_nobody} {note}".strip())
    reply = enter(session, JoinParty(tuple(joins)))
    return reply.followed_by(Message(text=note)) if note else reply


def _why_left_out(session: EncounterSession, row: CharacterRow, taken: set[str]) -> str | None:
    if row.character.hp == 0:
        return "is dead"
    if row.key in taken:
        return "has a namesake here"
    return "is kept out" if session.encounter.admissions.get(row.owner) is False else None
