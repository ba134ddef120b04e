"""The bestiaries: finding, listing, storing and deleting their monsters."""

from collections.abc import Generator, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace

from bot.content import DATA, stock_monsters
from bot.importers.monsters.limits import MAX_CREATURES
from bot.importers.monsters.srd import SRD_CREDIT
from bot.messages.pages import lists
from bot.messages.pages.monster_page import with_editor, with_offer
from bot.messages.parts import taps
from bot.messages.parts.message import MENU_CHOICES, File, Form, Message, TextBox
from bot.messages.parts.text import bold, count, listing, small
from bot.messages.phrases.action_lines import action_lines
from bot.service.context import Reply, Request, SlowReply, confirmation, private
from bot.service.encounter import permissions, quotas
from bot.service.encounter.session import EncounterSession
from bot.service.monster_files import MonsterFile
from bot.service.use_cases.base import reads, writes
from bot.storage import bestiary, prepared, servers
from bot.storage.bestiary import SERVERS_OWN, SRD, BestiaryId, Encoded, encode
from bot.storage.codec import Unreadable
from rules.model.character import Character
from rules.model.creature import Creature
from rules.model.encounter import Encounter
from rules.model.stats import StatBlock
from rules.names import EVERYONE, creature_name, fold, loose, split_number, unknown
from rules.parsing.targets import parse_target
from rules.refusal import Refusal

MOST_MONSTERS = 2 * MAX_CREATURES
_FOUND_SHOWN = 12
_SUGGESTED_FROM = 500
_SIZE_AT_ONCE = 1_000_000
_DELETED_AT_ONCE = 200
_NAMED = 3
_OWN_COMES_FIRST = (
    "You have your own {} too, which is used first. `/bestiary delete` with `private` removes it."
)
_TO_SHARE = "To share it with the other keepers, save it with `private:False`."
_TO_RENEW = "To renew one, start it, remove and add that monster, and `/encounter save` it again."


def readable(request: Request) -> dict[str, BestiaryId]:
    """The bestiaries that the caller may read, by title, in the order that names are looked up."""
    caller = request.caller
    found = {"Yours": BestiaryId(caller.server, caller.member)}
    if permissions.is_keeper(request):
        found["This server's"] = BestiaryId(caller.server, SERVERS_OWN)
    if servers.get(request.db, caller.server).srd:
        found["SRD"] = SRD
    return found


def to_change(request: Request, *, private_: bool) -> BestiaryId:
    """The server's bestiary for a keeper who has not asked for `private_`, or else their own."""
    shared = not private_ and permissions.is_keeper(request)
    return BestiaryId(request.caller.server, SERVERS_OWN if shared else request.caller.member)


def whose(which: BestiaryId) -> str:
    return "your own bestiary" if which.owner else "this server's bestiary"


def find(request: Request, name: str) -> StatBlock | None:
    """A stored monster of this name, whatever its hyphens."""
    for which in readable(request).values():
        if exact := bestiary.get(request.db, which, fold(name)):
            return exact
        for other in bestiary.search(request.db, which, fold(name), 1):
            if loose(other) == loose(name):
                return bestiary.get(request.db, which, fold(other))
    return None


def is_own(request: Request, name: str) -> bool:
    """Whether the caller's own bestiary has this monster. If so, `find` gives that one."""
    return bestiary.has(request.db, to_change(request, private_=True), fold(name))


def search(request: Request, text: str, most: int) -> list[str]:
    """Names that hold a text, the built-in ones too."""
    key = fold(text)
    stored = [
        name
        for which in readable(request).values()
        for name in bestiary.search(request.db, which, key, most)
    ]
    stock = [each.name for each in stock_monsters().values() if key in fold(each.name)]
    names = list({fold(name): name for name in (*stock, *reversed(stored))}.values())
    names.sort(key=lambda name: (not loose(name).startswith(loose(text)), fold(name)))
    return names[:most]


def _unknown(request: Request, name: str, otherwise: str) -> Refusal:
    alike = [*search(request, name, _FOUND_SHOWN), *search(request, name[:2], _SUGGESTED_FROM)]
    return unknown("monster", name, alike, otherwise=otherwise)


def require(
    request: Request,
    name: str,
    otherwise: str = "Give its HP, or get more monsters with `/bestiary srd`.",
) -> StatBlock:
    """The stored or built-in monster of this name."""
    if stats := find(request, name) or stock_monsters().get(fold(name)):
        return stats
    raise _unknown(request, name, otherwise)


@writes(permissions.anyone)
def store_import(request: Request, file: MonsterFile, *, private_: bool) -> SlowReply:
    which = to_change(request, private_=private_)
    replaced = require_room(request, which, file.encoded)
    still_used = yield from store(request, which, file.encoded)
    where = small(f"The monsters are in {whose(which)}.")
    card = f"This replaced the older {_names(replaced)}.\n" if replaced else ""
    text = file.report.text + where
    report = replace(file.report, text=text, card=(card + still_used).strip())
    return Reply(_with_offer(report, {which: [name for name, _ in file.encoded.values()]}))


def _with_offer(message: Message, names: Mapping[BestiaryId, Iterable[str]]) -> Message:
    """With a way to open those that can be edited, unless they are too many for a menu."""
    monsters = [(name, not which.owner) for which in names if which != SRD for name in names[which]]
    return with_offer(message, monsters) if len(monsters) <= MENU_CHOICES else message


@writes(permissions.gm)
def save(
    session: EncounterSession, target: str, name: str | None, *, private_: bool | None
) -> SlowReply:
    """Keep a creature of this fight for later ones. By default, what may be private stays so."""
    request, creature = session.request, parse_target(target, session.encounter.in_order())
    names = _monsters_behind(request, creature)
    if name is None and len(names) > 1 and not creature.added_as:
        raise Refusal("That may be {} or a copy of {}. Say which as `name`.", *names)
    stats, aside = replace(Character.of(creature).stats, name=creature_name(name or names[0])), ""
    if private_ is None:
        private_ = not creature.added_as or creature.added_as.private or is_own(request, stats.name)
        aside = _TO_SHARE if private_ and permissions.is_keeper(request) else ""
    which = to_change(request, private_=private_)
    if stats.notes and not which.owner:
        shared = ""
        with suppress(Unreadable):  # Saving is also the way to replace a damaged entry.
            older = bestiary.get(request.db, which, fold(stats.name))
            shared = older.notes if older else ""
        if stats.notes != shared:
            aside = "Your note is left out, since other keepers read this. `private` keeps it."
            stats = replace(stats, notes=shared)
    encoded = encode([stats])
    verb = "Replaced" if require_room(request, which, encoded) else "Saved"
    still_used = yield from store(request, which, encoded)
    text = f"📖 {verb} in {whose(which)}: {lists.monster_line(stats)}{small(aside)}"
    return Reply(with_editor(Message(text=text, card=still_used), stats, shared=not which.owner))


def _monsters_behind(request: Request, creature: Creature) -> list[str]:
    """The names of the monsters that a creature may be a copy of, the likeliest first."""
    name = Character.of(creature).stats.name
    if added := creature.added_as:
        return [name, added.name] if added.renamed else [added.name]
    # With nothing on record, `Brute 2` may be a monster itself, or a second Brute.
    base, known = split_number(name)[0], readable(request).values()
    stored = (x for x in (name, base) if any(bestiary.has(request.db, b, fold(x)) for b in known))
    return list(dict.fromkeys(stored)) or [base]


def _parts(stats: StatBlock) -> set[str]:
    """Each of its numbers and actions, to compare with those of another."""
    numbers = vars(replace(stats, name="-", notes="", standing={}, action_list=None))
    return set(map(repr, (*numbers.items(), *stats.actions)))


def _names(names: Iterable[str]) -> str:
    return listing([bold(name) for name in dict.fromkeys(names)], most=_NAMED)


def require_room(request: Request, which: BestiaryId, encoded: Encoded) -> list[str]:
    """Returns the names of those that replace older entries."""
    had = bestiary.sizes(request.db, which)
    if len(had.keys() | encoded.keys()) > MOST_MONSTERS:
        raise Refusal(f"A bestiary holds at most {MOST_MONSTERS:,} monsters. Delete some first.")
    growth = sum(len(stats) - had.get(key, 0) for key, (_, stats) in encoded.items())
    quotas.require_room_to_keep(request, which.owner, growth)
    return [name for key, (name, _) in encoded.items() if key in had]


def store(request: Request, which: BestiaryId, encoded: Encoded) -> Generator[None, None, str]:
    """Returns where the caller would still meet older copies of these monsters, if anywhere."""
    size, changed = 0, set()
    servers.ensure(request.db, request.caller.server)
    for key, (name, stats) in encoded.items():
        if size > _SIZE_AT_ONCE:
            yield
            size = 0
        if bestiary.save(request.db, which, key, name, stats):
            changed.add(key)
        size += len(stats) + 2000  # A row costs about as much as that many characters.
    own = {} if which.owner else bestiary.names(request.db, to_change(request, private_=True))
    lines = []
    if hiding := [name for key, name in own.items() if key in encoded]:
        lines.append(_OWN_COMES_FIRST.format(_names(hiding)))
    older = yield from _older_copies(request, changed - own.keys())
    lines += [
        f"Your prepared {bold(title)} has an older {_names(older[title])}." for title in older
    ]
    return "\n".join(lines) + small(_TO_RENEW if older else "")


def _older_copies(request: Request, keys: set[str]) -> Generator[None, None, dict[str, list[str]]]:
    """Those of these monsters that differ in the caller's prepared encounters, by encounter."""
    caller, older = request.caller, {}
    for title in prepared.names(request.db, caller.server, caller.member) if keys else ():
        # Other commands run at each yield, and may delete it.
        if title in prepared.names(request.db, caller.server, caller.member):
            with suppress(Unreadable):
                kept = prepared.get(request.db, caller.server, caller.member, title)
                older[title] = yield from differing(request, kept, among=keys)
        yield
    return {title: names for title, names in older.items() if names}


def differing(
    request: Request, encounter: Encounter, among: set[str] | None = None
) -> Generator[None, None, list[str]]:
    """The monsters, of all or of those keys, whose copies in it differ from the bestiary's."""
    found = []
    for creature in encounter.creatures:
        names = _monsters_behind(request, creature)
        if among is None or among & set(map(fold, names)):
            with suppress(Unreadable):
                monsters = [monster for name in names if (monster := find(request, name))]
                if monsters and _parts(creature.stats) not in map(_parts, monsters):
                    found.append(monsters[0].name)
        yield
    return [name for name in dict.fromkeys(found) if among is None or fold(name) in among]


def has_srd(request: Request) -> bool:
    return not bestiary.is_empty(request.db, SRD)


@writes(permissions.anyone)
def enable_srd(request: Request, downloaded: Encoded) -> Reply:
    """`downloaded` is empty if the bot has the SRD already. It is stored whole or not at all."""
    for key, (name, stats) in downloaded.items():
        bestiary.save(request.db, SRD, key, name, stats)
    server = servers.get(request.db, request.caller.server)
    servers.save(request.db, replace(server, srd=True))
    monsters = count(len(bestiary.names(request.db, SRD)), "monster")
    text = f"📖 Every GM on this server can now `/creature add` the SRD's {monsters}."
    return private(text + small(SRD_CREDIT))


@writes(permissions.anyone)
def delete(request: Request, name: str, *, private_: bool) -> Reply:
    which = to_change(request, private_=private_)
    own = bestiary.names(request.db, which)
    if fold(name) == EVERYONE:
        tap = taps.EmptyOwnBestiary() if which.owner else taps.EmptyServerBestiary()
        text = f"Delete the {count(len(own), 'monster')} in {whose(which)}? That cannot be undone."
        return confirmation(text, "Delete them all", tap)
    if fold(name) not in own:
        advice = "See `/bestiary list`." if which.owner else "For one of your own, set `private`."
        alike = bestiary.search(request.db, which, fold(name)[:2], _SUGGESTED_FROM)
        raise unknown(f"monster in {whose(which)}", name, alike, otherwise=advice)
    bestiary.delete(request.db, which, fold(name))
    return private(f"🗑️ {bold(own[fold(name)])} is deleted from {whose(which)}.")


@writes(permissions.keeper)
def empty_servers(request: Request, _: taps.EmptyServerBestiary) -> SlowReply:
    return _empty(request, BestiaryId(request.caller.server, SERVERS_OWN))


@writes(permissions.anyone)
def empty_own(request: Request, _: taps.EmptyOwnBestiary) -> SlowReply:
    return _empty(request, BestiaryId(request.caller.server, request.caller.member))


def _empty(request: Request, which: BestiaryId) -> SlowReply:
    for index, key in enumerate(bestiary.names(request.db, which), 1):
        bestiary.delete(request.db, which, key)
        if index % _DELETED_AT_ONCE == 0:
            yield
    return private(f"🗑️ {whose(which).capitalize()} is empty.", in_place=True)


@reads(permissions.anyone)
def template(_: Request) -> Reply:
    file = File(name="bestiary.csv", text=(DATA / "bestiary_template.csv").read_text("utf-8"))
    return Reply(Message(text="Only Name and HP are needed. `/bestiary import` it.", file=file))


@reads(permissions.anyone)
def paste_form(_: Request, *, private_: bool) -> Reply:
    boxes = (
        TextBox(
            id="start",
            label="Stat block",
            example="Bog Hound\nArmor Class 12\nHit Points 13",
            longest=4000,
        ),
        TextBox(
            id="rest", label="The rest, if it did not fit", example="", longest=4000, required=False
        ),
    )
    return Reply(Form(title="Paste a stat block", id=taps.PasteForm(private_).id, fields=boxes))


def _shown(request: Request, stats: StatBlock) -> list[str]:
    return [lists.monster_line(stats), *action_lines(stats, request.book, most=200)]


def page_of(request: Request, which: BestiaryId, stats: StatBlock, page: int = 0) -> Message:
    """A monster that the caller may edit."""
    card = "\n".join(_shown(request, stats)) + small(f"It is in {whose(which)}.")
    return with_editor(Message(card=card), stats, shared=not which.owner, page=page)


@reads(permissions.anyone)
def show(request: Request, text: str | None) -> Reply:
    db, known = request.db, readable(request)
    if text is None:
        held = {which: list(bestiary.names(db, which).values()) for which in known.values()}
        names = {title: held[which] for title, which in known.items()}
        names["Built in"] = [each.name for each in stock_monsters().values()]
        return Reply(_with_offer(lists.monster_names(names), held))
    if not (found := search(request, text, _FOUND_SHOWN + 1)):
        raise _unknown(request, text, "`/bestiary list` names them.")
    first, *others = (require(request, name) for name in found[:_FOUND_SHOWN])
    held = {
        which: [x.name for x in (first, *others) if bestiary.has(db, which, fold(x.name))]
        for which in known.values()
        if which != SRD
    }
    holders = [which for which in held if held[which]]
    if not others and len(holders) == 1:
        return Reply(page_of(request, holders[0], first))
    is_meant = not others or loose(first.name) == loose(text)
    lines = _shown(request, first) if is_meant else [lists.monster_line(first)]
    lines += map(lists.monster_line, others)
    more = small("There are more. Type more of the name." if len(found) > _FOUND_SHOWN else "")
    return Reply(_with_offer(Message(card="\n".join(lines) + more), held))
