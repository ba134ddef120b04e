"""Players' saved characters: in fights, and between them."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from bot.messages.line import Line, compose
from bot.messages.lists import character_line
from bot.messages.message import Message
from bot.messages.narration import Teller, narrate
from bot.messages.text import bold, mention, small
from bot.service.keeping import channel_of, require_free
from bot.service.play import act_at, step
from bot.service.scene import Plan, Scene
from bot.service.table import Table, find_table, open_table
from bot.service.work import Reply, Request, private
from bot.storage import characters, encounters, servers
from bot.storage.characters import CharacterRow
from rules import events as e
from rules import limits
from rules.actions.roster import Join, Remove
from rules.book import DEFAULT_RULESET
from rules.engine import apply
from rules.model.character import Character
from rules.model.creature import Creature
from rules.model.encounter import Encounter
from rules.model.stats import StatBlock
from rules.names import creature_name, fold, unknown
from rules.reading.stats import read_stats, restated
from rules.refusal import Refusal

MOST_CHARACTERS = 100


def join(
    request: Request, name: str, hp: int | None, initiative: int | None, ac: int | None
) -> Reply:
    """Bring in a saved character, or save a new one and bring it in."""
    table, caller = open_table(request), request.caller
    row = _find(request, name)
    if row:
        require_free(request, row)
        character = row.character
        if hp not in (None, character.stats.max_hp):
            raise Refusal(
                "You have {} saved, with a maximum of {} HP. "
                "Leave `hp` out, or change it with `/character save`.",
                character.stats.name,
                character.stats.max_hp,
            )
    else:
        character = _new(request, name, hp)
    if ac is not None:
        character = replace(character, stats=restated(character.stats, ac=ac))
    action = Join(
        character=character, owner=caller.member, first_fight=row is None, initiative=initiative
    )
    reply = act_at(table, lambda _: action)
    characters.save(
        request.db, caller.server, caller.member, character, encounter=table.row.id, fighting=True
    )
    return reply


def save(request: Request, name: str, hp: int | None, options: Mapping[str, Any]) -> Reply:
    """Make a character, or change one. A new maximum keeps its wounds."""
    if row := _find(request, name):
        require_free(request, row)
    old = row.character if row else _new(request, name, hp)
    max_hp = None if hp is None else limits.within("`hp`", hp, 1, limits.HP)
    stats = read_stats(old.stats, {**options, "max_hp": max_hp}, request.book)
    wounds = old.stats.max_hp - old.hp
    character = replace(old, stats=stats, hp=old.hp and max(stats.max_hp - wounds, 1))
    servers.ensure(request.db, request.caller.server)
    characters.save(request.db, request.caller.server, request.caller.member, character)
    return private(f"💾 {character_line(character)}")


def show(request: Request) -> Reply:
    lines = [
        character_line(_as_it_stands(request, row), channel_of(request, row))
        for row in _owned(request)
    ]
    if not lines:
        return private("You have no characters here. `/join` or `/character save` makes one.")
    return Reply(Message(card="\n".join(lines)))


def delete(request: Request, name: str) -> Reply:
    row = _require(request, name)
    require_free(request, row)
    characters.delete(request.db, request.caller.server, request.caller.member, row.key)
    return private(f"🗑️ {bold(name)} is deleted.")


def withdraw(request: Request, name: str) -> Reply:
    """Leave a fight from anywhere: its channel may be gone, or its GM."""
    row = _require(request, name)
    table = _table_of(request, row)
    creature = _creature(table, row) if table else None
    if table is None or creature is None:
        raise Refusal("{} is not in a fight.", name)
    step(table, Remove((creature.id,))).announce(
        Line("", f"{mention(request.caller.member)} withdraws.")
    )
    return private(f"➖ {bold(creature.name)} has left the fight in <#{table.row.channel}>.")


def act_anywhere(request: Request, plan: Plan) -> Reply:
    """Act in this channel's fight or, with no part in one, on the caller's saved characters."""
    table = find_table(request)
    if table and (table.audience.gm or any(map(table.audience.owns, table.encounter.creatures))):
        return act_at(table, plan)

    caller, book, rows = request.caller, request.book, _owned(request)
    if not rows:
        raise Refusal("You have no characters here. `/join` or `/character save` makes one.")
    camp = Encounter(ruleset=book.rulesets[DEFAULT_RULESET])
    for row in rows:
        arrival = Join(character=row.character, owner=caller.member, initiative=0)
        camp = apply(camp, arrival, request.dice, book).encounter
    outcome = apply(camp, plan(Scene(camp, request.audience, book)), request.dice, book)
    changed = {each.creature.id for each in outcome.events if isinstance(each, e.CreatureEvent)}
    for row, creature in zip(rows, outcome.encounter.creatures, strict=True):
        if creature.id in changed:
            require_free(request, row)
            characters.save(
                request.db, caller.server, caller.member, Character.after_fight(creature)
            )
    told = narrate(outcome.events, Teller(outcome.encounter, request.audience, book, 0))
    return Reply(compose([*told.lines, Line("", small("Between fights.").strip())]), private=False)


def names(request: Request) -> list[str]:
    return [row.character.stats.name for row in _owned(request)]


def _owned(request: Request) -> list[CharacterRow]:
    return characters.owned(request.db, request.caller.server, request.caller.member)


def _find(request: Request, name: str) -> CharacterRow | None:
    return characters.get(request.db, request.caller.server, request.caller.member, name)


def _require(request: Request, name: str) -> CharacterRow:
    if row := _find(request, name):
        return row
    raise unknown("saved character", name, names(request), otherwise="See `/character list`.")


def _new(request: Request, name: str, hp: int | None) -> Character:
    name = creature_name(name)
    if hp is None:
        raise unknown("saved character", name, names(request), otherwise="Give `hp` to make one.")
    if len(_owned(request)) >= MOST_CHARACTERS:
        raise Refusal(f"You have {MOST_CHARACTERS} characters, the limit. `/character delete` one.")
    return Character.fresh(StatBlock(name=name, max_hp=limits.within("`hp`", hp, 1, limits.HP)))


def _table_of(request: Request, row: CharacterRow) -> Table | None:
    encounter = (
        encounters.get(request.db, row.encounter) if row.fighting and row.encounter else None
    )
    return Table(request, encounter, request.caller.member) if encounter else None


def _creature(table: Table, row: CharacterRow) -> Creature | None:
    saved = (c for c in table.encounter.creatures if c.owner == table.member and c.saved)
    return next((c for c in saved if c.saved and fold(c.saved.name) == row.key), None)


def _as_it_stands(request: Request, row: CharacterRow) -> Character:
    table = _table_of(request, row)
    creature = _creature(table, row) if table else None
    return Character.after_fight(creature) if creature else row.character
