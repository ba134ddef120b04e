"""Adding monsters and summoned creatures to a fight, by name or by a form."""

from contextlib import suppress
from dataclasses import dataclass, replace

from bot.content import stock_monsters
from bot.messages.parts import taps
from bot.messages.parts.buttons import choice, pack, tap_menu
from bot.messages.parts.message import MENU_CHOICES, Form, Message
from bot.messages.parts.pick import NOBODY
from bot.messages.parts.tap import LONGEST_ID
from bot.messages.parts.text import bold, small
from bot.messages.screens.forms import correction, creature_form
from bot.messages.screens.notices import after_adding
from bot.messages.screens.tools import numbers_button
from bot.service.context import Reply, Request
from bot.service.encounter import permissions
from bot.service.encounter.commands import apply_checked
from bot.service.encounter.session import EncounterSession
from bot.service.use_cases import bestiary, panels
from bot.service.use_cases.base import Filled, submits, writes
from bot.service.use_cases.characters import attacks_as_read, named_blank
from rules import limits
from rules.amounts.parts import parse_amount
from rules.commands.action_box import read_box, with_box
from rules.commands.roster import AddCreatures, Summon
from rules.model.rulebook import Rulebook
from rules.names import fold
from rules.parsing.stat_line.reader import read_stat_line
from rules.parsing.stat_line.stated import Stated
from rules.parsing.stats import StatChanges, read_changes, with_stated
from rules.refusal import Refusal


@dataclass(frozen=True)
class Placement:
    """How new creatures enter a fight."""

    count: int
    initiative: int | None
    owner: int | None
    hidden: bool


@writes(permissions.gm)
def add(
    session: EncounterSession, name: str, hp: str | None, changes: StatChanges, placement: Placement
) -> Reply:
    """Add a monster from a bestiary, or a blank creature with this HP."""
    request, stated = session.request, read_changes(changes, session.tx.book)
    if hp is None and stated == Stated() and (menu := _offer_alike(session, name, placement)):
        return Reply(menu)
    if hp is not None and _hp_of(stated):
        raise Refusal("That gives HP in both `hp` and `stats`. Keep one.")
    if len({placement.initiative, stated.initiative} - {None}) > 1:
        raise Refusal("That gives an initiative in both `initiative` and `stats`. Keep one.")
    hp = _hp_as_stated(hp, request.book) if hp else _hp_of(stated)
    # A GM who gives HP for an "Ogre" means their own ogre, and not the built-in one.
    stored = bestiary.require(request, name) if hp is None else bestiary.find(request, name)
    command = AddCreatures(
        stats=with_stated(stored or named_blank(name), stated, request.book),
        hp=None if hp is None else parse_amount(hp, request.book),
        private=bestiary.is_own(request, stored.name if stored else name),
        **vars(
            placement
            if stated.initiative is None
            else replace(placement, initiative=stated.initiative)
        ),
    )
    reply = apply_checked(session, command).answer()
    shadows_stock = not stored and fold(name) in stock_monsters()
    if shadows_stock and reply.private and isinstance(reply.message, Message):
        hint = small("This is a creature of your own. For the built-in one, leave `hp` out.")
        return replace(reply, message=replace(reply.message, text=reply.message.text + hint))
    return reply


def _hp_of(stated: Stated) -> str | None:
    """The HP that a stat line gives, as an amount."""
    return stated.hp_dice or (str(stated.values["max_hp"]) if "max_hp" in stated.values else None)


def _hp_as_stated(typed: str, book: Rulebook) -> str:
    """A stat block's `22 (4d8+4)` is 22, as in a stat line. As an amount, it would be rolled."""
    with suppress(Refusal):
        stated = read_stat_line(typed, book)
        if stated == Stated(values={"max_hp": stated.values.get("max_hp")}):
            return str(stated.values["max_hp"])
    return typed


@writes(permissions.gm)
def add_picked(session: EncounterSession, tap: taps.AddFromBestiary) -> Reply:
    stats = bestiary.require(session.request, tap.name)
    placement = Placement(tap.count, tap.initiative, tap.owner, tap.hidden)
    private = bestiary.is_own(session.request, stats.name)
    report = apply_checked(session, AddCreatures(stats=stats, private=private, **vars(placement)))
    return _with_next_steps(session, report.answer_in_private(), Message())


def _offer_alike(session: EncounterSession, name: str, placement: Placement) -> Message | None:
    """For a name that is only part of some monsters' names, a menu of those."""
    request = session.request
    if not fold(name) or bestiary.find(request, name) or fold(name) in stock_monsters():
        return None
    alike = [
        taps.AddFromBestiary(session.row.id, each, **vars(placement))
        for each in bestiary.search(request, name, MENU_CHOICES + 1)
    ]
    if not alike or any(len(each.id) > LONGEST_ID for each in alike):
        return None
    more = "There are more: type more of the name." if len(alike) > MENU_CHOICES else ""
    text = f"No monster is called just {bold(name)}. Pick one, or give HP for one of your own."
    menu = tap_menu("Which monster?", (choice(each.name, each) for each in alike))
    return Message(text=text + small(more), menus=menu)


def _with_next_steps(session: EncounterSession, added: Reply, more: Message) -> Reply:
    """The reply to adding a monster, with the card and buttons of `more`, and then the GM's."""
    assert isinstance(added.message, Message)
    copies = session.resolver().group_of(session.encounter.creatures[-1].id)
    edit = numbers_button("Edit or remove", session.row.id, NOBODY, copies)
    rows = (*pack([(edit,), *more.rows]), after_adding(session.view()))
    message = replace(added.message, card=more.card, rows=rows)
    return replace(added, message=message, in_place=True, below_posts=True, echo=False)


def _monster_form(_: EncounterSession, tap: taps.AddMonster) -> Form:
    return creature_form(tap)


@submits(permissions.gm, _monster_form)
def add_monster(session: EncounterSession, tap: taps.AddMonster, filled: Filled) -> Reply:
    hidden = bool(filled.picked("hidden"))
    if not (filled.text("numbers") or filled.text("attack")):
        placement = Placement(filled.count(limits.CREATURES), None, None, hidden)
        if menu := _offer_alike(session, filled.text("name"), placement):
            form = replace(creature_form(tap), values=filled.values)
            return Reply(replace(correction(form, menu.text), menus=menu.menus))
    command = replace(_creatures(session.request, filled, limits.CREATURES), hidden=hidden)
    reply = apply_checked(session, command).answer_in_private()
    read = (
        attacks_as_read(session, session.encounter.creatures[-1], filled)
        if filled.text("attack")
        else Message()
    )
    if command.hp is not None and bestiary.find(session.request, filled.text("name")):
        hint = small("This is a creature of your own. For the bestiary's, leave its HP out.")
        read = replace(read, card=f"{read.card}{hint}".strip())
    return _with_next_steps(session, reply, read)


def _summon_form(session: EncounterSession, tap: taps.Summon) -> Form:
    panels.users_of(session, tap.pick)  # It refuses a creature that is somebody else's.
    return creature_form(tap)


@submits(permissions.able_player, _summon_form)
def summon(session: EncounterSession, tap: taps.Summon, filled: Filled) -> Reply:
    creatures = _creatures(session.request, filled, limits.SUMMONED)
    if creatures.initiative is not None:
        raise Refusal("It acts just after its summoner, so leave its initiative out.")
    known = None if creatures.hp else bestiary.require(session.request, filled.text("name"))
    permissions.check_stats(session, creatures.stats, known)
    reply = panels.take(session, Summon(tap.pick.creature, creatures), tap.pick)
    if not read_box(filled.text("attack"), session.tx.book).unknown:
        return reply
    return reply.followed_by(attacks_as_read(session, session.encounter.creatures[-1], filled))


def _creatures(request: Request, filled: Filled, most: int) -> AddCreatures:
    name, stated = filled.text("name"), read_stat_line(filled.text("numbers"), request.book)
    hp = _hp_of(stated)
    stats = bestiary.require(request, name) if hp is None else named_blank(name)
    stats = with_stated(stats, stated, request.book)
    return AddCreatures(
        stats=with_box(stats, filled.text("attack"), request.book),
        hp=None if hp is None else parse_amount(hp, request.book),
        count=filled.count(most),
        initiative=stated.initiative,
        private=bestiary.is_own(request, stats.name),
    )
