"""Fills a row in with a creature's numbers, and reads it (rulebook section 16)."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from string import Formatter
from typing import Self, TypeVar

from rules import limits
from rules.abilities import ABILITIES, BASE_DC, HIGHEST_LEVEL, Ability
from rules.model.action import Action, ActionList, Spell
from rules.model.resource import LAIR, LEGENDARY, FromRow, Limit, Spellcasting, Supply
from rules.model.rulebook import Rulebook
from rules.model.stats import StatBlock
from rules.model.steps import AttackStep, MultiattackStep
from rules.names import fold
from rules.parsing.common.text import paragraph
from rules.parsing.entries import parse_action
from rules.parsing.short_form.supplies import parse_supply
from rules.parsing.weapons import weapon_action
from rules.refusal import Refusal

_Filled = TypeVar("_Filled", Action, Supply)

# What a creature may lack, by the placeholder that needs it.
_NEEDS = {
    "dc": "a save DC",
    "to_hit": "a spell attack bonus",
    "modifier": "a spellcasting modifier",
    "modifier_uses": "a spellcasting modifier",
    "weapon": "a weapon",
    "weapon_dc": "a weapon",
    "choice": "a choice",
} | {
    f"{each}{end}": f"a modifier for {each.title()}"
    for each in ABILITIES
    for end in ("", "_uses", "_dc")
}
_ANY_WEAPON = Action(name="weapon", steps=(AttackStep(),))


@dataclass(frozen=True, kw_only=True)
class Numbers:
    """What rows are filled in with."""

    level: int = 1
    character_class: str | None = None
    proficiency: int = 2
    fortitude: int = 0
    abilities: tuple[tuple[Ability, int], ...] = ()
    spellcasting: Spellcasting | None = None
    weapons: tuple[Action, ...] = ()

    @classmethod
    def of(cls, stats: StatBlock) -> Self:
        return cls(
            level=stats.level,
            character_class=stats.character_class,
            proficiency=stats.proficiency_bonus,
            fortitude=stats.fortitude,
            abilities=tuple(stats.abilities.items()),
            spellcasting=stats.action_list.spellcasting if stats.action_list else None,
            weapons=tuple(filter(_is_weapon, stats.actions)),
        )


def _is_weapon(action: Action) -> bool:
    """Whether it is one plain attack, which can be made again and again."""
    special = action.spell or action.limits or action.costs or action.bonus_action
    if special or action.when != "chosen" or not (attack := action.attack):
        return False
    return attack.count == 1 and (action.row is None or attack.properties is not None)


def _template(row: FromRow, numbers: Numbers, book: Rulebook) -> str:
    found = book.rows.by_name[row.name]
    edition = row.edition or (numbers.spellcasting or Spellcasting()).edition
    return (edition == 2024 and found.text_2024) or found.text


def placeholders(row: FromRow, numbers: Numbers, book: Rulebook) -> dict[str, int | str | None]:
    """The value of each that the row has, or None where the creature lacks it."""
    casting = numbers.spellcasting or Spellcasting()
    weapon = max(numbers.weapons, key=_as_a_guide, default=None)
    best = weapon and weapon.attack
    level = min(max(row.level or numbers.level, 1), HIGHEST_LEVEL)
    modifier = casting.modifier if row.modifier is None else row.modifier
    known: dict[str, int | str | None] = {
        "level": level,
        "proficiency": _bounded(numbers.proficiency),
        "fortitude": numbers.fortitude,
        "dc": row.dc or casting.dc or None,
        "to_hit": casting.to_hit if row.to_hit is None else row.to_hit,
        "modifier": modifier,
        "modifier_uses": None if modifier is None else _bounded(modifier),
        "fortitude_dc": row.dc or _bounded(BASE_DC + numbers.proficiency + numbers.fortitude),
        "weapon_dc": row.dc or (_bounded(BASE_DC + best.bonus) if best else None),
        "weapon": _ANY_WEAPON.name if best else None,
    }
    for ability, score in numbers.abilities:
        known[ability], known[f"{ability}_uses"] = score, _bounded(score)
        known[f"{ability}_dc"] = _bounded(BASE_DC + numbers.proficiency + score)
    known |= {f"{each}_dc": row.dc for each in ABILITIES if row.dc}
    names = (name for _, name, _, _ in Formatter().parse(_template(row, numbers, book)) if name)
    return {
        name: book.rows.at_level(name, level, numbers.character_class)
        if name in book.rows.by_level
        else known.get(name)
        for name in names
    }


def _as_a_guide(weapon: Action) -> tuple[bool, bool, int]:
    """Archery and enchantments raise a bonus to hit and no DC, so a plain close weapon is best."""
    assert weapon.attack is not None
    labelled = weapon.amount is not None and weapon.amount.has_label("magical")
    enchanted = weapon.magical or labelled or "+" in weapon.name
    return weapon.attack.range == "close", not enchanted, weapon.attack.bonus


def _bounded(number: int) -> int:
    """Fit to be a DC or a number of uses."""
    return min(max(number, 1), limits.MODIFIER)


def lacking(row: FromRow, numbers: Numbers, book: Rulebook) -> list[str]:
    """What the row needs and the creature lacks, such as `a save DC`."""
    values = placeholders(row, numbers, book)
    return list(dict.fromkeys(_NEEDS[name] for name, value in values.items() if value is None))


def fill(row: FromRow, numbers: Numbers, book: Rulebook) -> Action | Supply:
    """The row as this creature has it. Without a number that it needs, it keeps only its costs."""
    found, values = book.rows.by_name[row.name], placeholders(row, numbers, book)
    stand_ins = {"weapon": _ANY_WEAPON.name, "choice": next(iter(found.choices), "")}
    filled = {k: stand_ins.get(k, 1) if value is None else value for k, value in values.items()}
    # The choices of one spell share a label, so that they do not stack.
    label = row.name.partition(" (")[0]
    entry = _read(_template(row, numbers, book).format_map(filled), label, book)
    if isinstance(entry, Supply):
        sized = zip(entry.resources, row.limits or (), strict=False)
        resources = tuple(replace(each, limit=_like(each.limit, limit)) for each, limit in sized)
        return replace(entry, row=row, resources=resources or entry.resources)
    action = replace(
        entry,
        name=row.name,
        row=row,
        limits=entry.limits if found.pool else _own_limits(entry, row),
        unread=paragraph([entry.unread, row.note]),
        costs=(*entry.costs, *row.costs),
        spell=entry.spell
        and replace(entry.spell, needs_slot=entry.spell.needs_slot and row.needs_slot),
    )
    if None in values.values():
        example = f", as in {book.rows.variants(row.name)[0]}" if "choice" in values else ""
        needs = " and ".join(lacking(row, numbers, book))
        return _without_effect(
            action, paragraph([f"Its effect, for lack of {needs}{example}", row.note])
        )
    return _with_weapons(action, numbers.weapons) if action.alternatives else action


def _own_limits(action: Action, row: FromRow) -> tuple[Limit, ...]:
    if row.limits is None:
        return action.limits
    return tuple(_like(next(iter(action.limits), each), each) for each in row.limits)


def _like(usual: Limit, stated: Limit) -> Limit:
    """A sheet gives a count, and does not say that a short rest gives some of it back."""
    return (
        replace(usual, size=stated.size)
        if usual.short_rest and usual.fills == stated.fills
        else stated
    )


@lru_cache(maxsize=1024)
def _read(text: str, name: str, book: Rulebook) -> Action | Supply:
    return parse_supply(name, text) or parse_action(name, text, book, [_ANY_WEAPON])


@cache
def common_actions(book: Rulebook) -> dict[str, Action]:
    """Those that every creature can take, by name. No stat block holds them."""
    return {
        name: parse_action(name, book.rows.by_name[name].text, book) for name in book.rows.common
    }


def action_named(stats: StatBlock, name: str, book: Rulebook) -> Action | None:
    """The creature's own or, failing that, the common one."""
    return stats.action(name) or (common_actions(book)[name] if name in book.rows.common else None)


def on_an_ally(action: Action, book: Rulebook) -> Action:
    """The action as it is when aimed at its user's own side. Only a row's may differ."""
    row = book.rows.by_name.get(action.name)
    if row and row.on_an_ally and (action.row or action == common_actions(book).get(action.name)):
        return parse_action(action.name, row.on_an_ally, book)
    return action


def _without_effect(action: Action, unread: str) -> Action:
    spell = action.spell and Spell(level=action.spell.level, needs_slot=action.spell.needs_slot)
    return replace(
        action,
        steps=(),
        when="chosen",
        only=(),
        spell=spell,
        unread=unread,
        interrupts=None,
        reduces=None,
        offered=(),
    )


def _with_weapons(action: Action, weapons: tuple[Action, ...]) -> Action:
    """The multiattack, with an alternative for each weapon."""
    alternatives = tuple(
        tuple(replace(repeat, action=weapon.name) for repeat in action.alternatives[0])
        for weapon in weapons[: limits.MULTIATTACK_ALTERNATIVES]
    )
    return replace(action, steps=(MultiattackStep(alternatives=alternatives),))


def forms_of(row: FromRow, numbers: Numbers, book: Rulebook) -> list[str]:
    """The rows that a caster of this spell may use: each choice, or it and its other parts."""
    rows = book.rows
    choices = [f"{row.name} ({each})" for each in rows.by_name[row.name].choices]
    others = [each for each in rows.variants(row.name) if each not in choices]
    own = choices if "choice" in placeholders(row, numbers, book) else [row.name]
    return list(dict.fromkeys([*sorted(own), *others, *rows.by_name[row.name].brings]))


def with_rows(
    stats: StatBlock, rows: Iterable[FromRow], book: Rulebook, *, imported: bool = False
) -> StatBlock:
    """The stat block with these rows and what they bring, but for the names that it has already."""
    old, numbers = stats.action_list or ActionList(), Numbers.of(stats)
    actions, supplies = list(old.actions), list(old.supplies)
    taken = {fold(each.name) for each in actions} | {fold(each.name) for each in supplies}
    for row in _with_brought(rows, book):
        if fold(row.name) not in taken and not book.rows.by_name[row.name].on_sheets:
            taken.add(fold(row.name))
            entry = replace(fill(row, numbers, book), imported=imported)
            if isinstance(entry, Supply):
                supplies.append(entry)
            else:
                actions.append(entry)
                stats = _without_bonus_to_saves(stats, entry)
    if len(actions) > limits.STORED_ACTIONS or len(supplies) > limits.SUPPLIES:
        raise Refusal(
            f"A creature has at most {limits.STORED_ACTIONS} actions and {limits.SUPPLIES} pools."
        )
    new = replace(old, actions=tuple(actions), supplies=tuple(supplies))
    return replace(stats, action_list=new) if taken else stats


def bonus_to_saves(trait: Action) -> int:
    """What it always adds to every save."""
    held = (m for each in trait.effects for m in each.modifiers if trait.when == "always")
    return sum(m.add.number or 0 for m in held if m.on == "save" and m.add and not m.only)


def _without_bonus_to_saves(stats: StatBlock, trait: Action) -> StatBlock:
    """A sheet's saves may include what a trait adds to all of them, which must count once."""
    bonus = bonus_to_saves(trait)
    # Where only some saves are on record, they are the proficient ones.
    usual = stats.proficiency_bonus * (len(stats.saves) < len(ABILITIES))
    spare = [save - stats.abilities.get(each, 0) - usual for each, save in stats.saves.items()]
    if not 0 < bonus <= min(spare, default=0):
        return stats
    lowered = {each: save - bonus for each, save in stats.saves.items()}
    return replace(stats, saves=lowered).without_implied_bonuses()


def with_notes(action: Action, notes: Iterable[str]) -> Action:
    """With words from its stat block that are not played. They stay when it is filled in again."""
    if not (note := paragraph(filter(None, notes))):
        return action
    row = action.row and replace(action.row, note=note)
    return replace(action, unread=paragraph([action.unread, note]), row=row)


def _with_brought(rows: Iterable[FromRow], book: Rulebook) -> list[FromRow]:
    """The rows, and then those that they bring."""
    rows = list(rows)
    brought = []
    for row in rows:
        found = book.rows.by_name[row.name]
        if found.pool:
            brought.append(
                FromRow(name=found.pool, level=row.level, edition=row.edition, limits=row.limits)
            )
        brought += (
            replace(row, name=name, limits=None, costs=(), note="") for name in found.brings
        )
    return rows + brought


def _with_weapons_filled(before: StatBlock | None, stats: StatBlock, book: Rulebook) -> StatBlock:
    """Weapons that were added by name come first, since other rows take numbers from them."""

    def again(action: Action) -> Action:
        wielded = action.row and action.attack and book.weapons.find(action.row.name)
        fresh = wielded and weapon_action(wielded, stats, book)
        if not (wielded and fresh) or (before and fresh == weapon_action(wielded, before, book)):
            return action
        return replace(fresh, name=action.name)

    actions = tuple(map(again, stats.actions))
    if stats.action_list is None or actions == stats.actions:
        return stats
    return replace(stats, action_list=replace(stats.action_list, actions=actions))


def filled_again(before: StatBlock, stats: StatBlock, book: Rulebook) -> StatBlock:
    """The stat block, with those of its rows filled in again that a change to it bears on."""
    stats = _with_weapons_filled(before, stats, book)
    old, new = Numbers.of(before), Numbers.of(stats)
    if old == new:
        return stats
    return _refilled(stats, book, lambda row: fill(row, old, book) != fill(row, new, book))


def up_to_date(stats: StatBlock, book: Rulebook) -> StatBlock:
    """The stat block with its rows as the data now has them, wherever it has their numbers."""
    stats = _with_weapons_filled(None, stats, book)
    numbers = Numbers.of(stats)
    return _refilled(stats, book, lambda row: not lacking(row, numbers, book))


def _refilled(stats: StatBlock, book: Rulebook, which: Callable[[FromRow], bool]) -> StatBlock:
    """Each entry keeps its name, under which its spent uses and standing answer are stored."""
    if (action_list := stats.action_list) is None:
        return stats
    numbers = Numbers.of(stats)

    def again(entry: _Filled) -> _Filled:
        if entry.row is None or entry.row.name not in book.rows.by_name or not which(entry.row):
            return entry
        fresh = _as_listed(fill(entry.row, numbers, book), entry)
        if not isinstance(fresh, type(entry)):
            return entry
        return replace(fresh, name=entry.name, imported=entry.imported)

    actions = tuple(again(each) for each in action_list.actions)
    supplies = tuple(again(each) for each in action_list.supplies)
    if (actions, supplies) == (action_list.actions, action_list.supplies):
        return stats  # An equal list would work out its digest and its indexes afresh.
    return replace(stats, action_list=replace(action_list, actions=actions, supplies=supplies))


def _as_listed(fresh: Action | Supply, old: Action | Supply) -> Action | Supply:
    """A stat block may have listed the row among its legendary or lair actions."""
    if isinstance(fresh, Supply) or isinstance(old, Supply):
        return fresh
    listed = (each for each in old.costs if each.resource in (LEGENDARY, LAIR))
    return replace(fresh, costs=tuple(dict.fromkeys((*listed, *fresh.costs))))
