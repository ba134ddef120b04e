"""The bestiary, and bringing its monsters into a fight."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from bot.content import DATA, stock_monsters
from bot.importers import MAX_CREATURES, Imported
from bot.messages import lists
from bot.messages.buttons import button
from bot.messages.message import File, Message
from bot.messages.text import bold, count, small
from bot.service.play import act_at
from bot.service.servers import is_keeper, require_keeper
from bot.service.table import find_table, open_as_gm
from bot.service.work import Reply, Request, private
from bot.storage import bestiary, servers
from rules.actions.roster import AddCreatures
from rules.model.character import Character
from rules.model.stats import StatBlock
from rules.names import EVERYONE, creature_name, fold, split_number, unknown
from rules.reading.amounts import read_amount
from rules.reading.stats import read_stats
from rules.reading.targets import read_target
from rules.refusal import Refusal

MOST_MONSTERS = 2 * MAX_CREATURES
_FOUND_SHOWN = 12


def add(
    request: Request,
    name: str,
    hp: str | None,
    options: Mapping[str, Any],
    placing: Mapping[str, Any],
) -> Reply:
    """Add creatures. `options` change the stat block, and `placing` is for `AddCreatures`."""
    table = open_as_gm(request)
    stats = bestiary.get(request.db, request.caller.server, name)
    # A GM who gives HP for an "Ogre" means their own ogre, and not the built-in one.
    if stats is None and hp is None:
        stats = stock_monsters().get(fold(name))
        if stats is None:
            raise unknown("monster", name, names(request), otherwise="Give its `hp`.")
    shadows_stock = stats is None and fold(name) in stock_monsters()
    stats = read_stats(
        stats or StatBlock(name=creature_name(name), max_hp=1), options, request.book
    )
    rolled = None if hp is None else read_amount(hp, request.book)
    reply = act_at(table, lambda _: AddCreatures(stats=stats, hp=rolled, **placing))
    if shadows_stock and reply.private and isinstance(reply.message, Message):
        hint = small("This is a creature of your own. For the built-in one, leave `hp` out.")
        return replace(reply, message=replace(reply.message, text=reply.message.text + hint))
    return reply


def store_import(request: Request, imported: Imported) -> Reply:
    replaced = _store(request, imported.monsters)
    remarks = [(remark.monster, remark.text) for remark in imported.remarks]
    return Reply(lists.import_report(imported.monsters, replaced, remarks))


def save(request: Request, target: str, name: str | None) -> Reply:
    """Keep a creature of this fight for later ones."""
    table = open_as_gm(request)
    creature = read_target(target, table.encounter.in_order())
    name = creature_name(name or split_number(creature.name)[0])
    stats = replace(Character.after_fight(creature).stats, name=name)
    verb = "Replaced" if _store(request, (stats,)) else "Saved"
    return private(f"📖 {verb}: {lists.monster_line(stats)}")


def _store(request: Request, monsters: tuple[StatBlock, ...]) -> int:
    """Returns how many of them replace older entries."""
    require_keeper(request)
    server = request.caller.server
    had = bestiary.names(request.db, server)
    replaced = sum(fold(monster.name) in had for monster in monsters)
    if len(had) + len(monsters) - replaced > MOST_MONSTERS:
        raise Refusal(f"A bestiary holds at most {MOST_MONSTERS:,} monsters. Delete some first.")
    servers.ensure(request.db, server)
    bestiary.save(request.db, server, monsters)
    return replaced


def delete(request: Request, name: str) -> Reply:
    require_keeper(request)
    own = bestiary.names(request.db, request.caller.server)
    if fold(name) == EVERYONE:
        confirm = button("Delete them all", "empty_bestiary", style="danger")
        text = f"Delete this server's {count(len(own), 'monster')}? That cannot be undone."
        return Reply(Message(text=text, rows=((confirm,),)))
    if fold(name) not in own:
        raise unknown("monster of yours", name, own.values(), otherwise="See `/bestiary list`.")
    bestiary.delete(request.db, request.caller.server, [fold(name)])
    return private(f"🗑️ {bold(own[fold(name)])} is deleted.")


def delete_all(request: Request) -> Reply:
    require_keeper(request)
    server = request.caller.server
    bestiary.delete(request.db, server, bestiary.names(request.db, server))
    return private("🗑️ The bestiary is empty.", in_place=True)


def template(_: Request) -> Reply:
    file = File(name="bestiary.csv", text=(DATA / "bestiary_template.csv").read_text("utf-8"))
    return Reply(Message(text="Only Name and HP are needed. `/bestiary import` it.", file=file))


def show(request: Request, search: str | None) -> Reply:
    if not may_read(request):
        require_keeper(request)
    server = request.caller.server
    own = bestiary.names(request.db, server)
    stock = {key: each for key, each in stock_monsters().items() if key not in own}
    if search is None:
        return Reply(
            lists.monster_names(list(own.values()), [each.name for each in stock.values()])
        )
    keys = sorted((key for key in (*own, *stock) if fold(search) in key), key=len)
    if not keys:
        raise unknown("monster", search, names(request), otherwise="`/bestiary list` names them.")
    found = (bestiary.get(request.db, server, key) or stock[key] for key in keys[:_FOUND_SHOWN])
    more = [f"-# and {len(keys) - _FOUND_SHOWN:,} more"] if len(keys) > _FOUND_SHOWN else []
    return Reply(Message(card="\n".join([*map(lists.monster_line, found), *more])))


def may_read(request: Request) -> bool:
    """What a GM has prepared is not for the players."""
    table = find_table(request)
    return bool(table and table.audience.gm) or is_keeper(request)


def names(request: Request) -> list[str]:
    stock = {key: monster.name for key, monster in stock_monsters().items()}
    return list((stock | bestiary.names(request.db, request.caller.server)).values())
