"""Reads all of a stat block's actions, spells and traits."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import replace
from itertools import chain

from rules import limits
from rules.model.action import Action, ActionList, Trait
from rules.model.resource import (
    LAIR,
    LEGENDARY,
    REACTION,
    USUAL_LEGENDARY_ACTIONS,
    Limit,
    Resource,
    Supply,
)
from rules.model.rulebook import Rulebook
from rules.names import fold
from rules.parsing.common.multiattack import stem
from rules.parsing.common.text import NUMBER, clean, number, paragraph, pattern
from rules.parsing.entries import read_action
from rules.parsing.prose.reader import is_stat_block_prose
from rules.parsing.regeneration import parse_regeneration
from rules.parsing.rows import Numbers
from rules.parsing.stat_blocks.items import (
    Item,
    Names,
    action_items,
    item_of,
    opening_words,
    renamed,
    stored_name,
)
from rules.parsing.stat_blocks.spells import Casting, read_casting, spell_actions, spellcasting_of
from rules.parsing.stat_blocks.traits import makes_weapons_magical, read_trait, with_magic_weapon
from rules.parsing.stat_line.table import BLANK
from rules.parsing.weapons import completed
from rules.refusal import Refusal
from rules.typography import shorten

NamedTexts = Iterable[tuple[str, str]]

_POOL = pattern(
    rf"\b(?:can take|has|takes) ({NUMBER}) legendary actions?\b|legendary action uses:? ({NUMBER})"
    r"|^legendary actions? \(?(\d{1,9})\b"
)
_BARE_COST = pattern(r"(?<=[(,; ])(?<!recharge )(?:costs? )?([1-9])(?=[,;)])")
_WORDING_OF_2024 = pattern(r"attack roll: ?[+-]|saving throw: DC")
_ANY_ATTACKS = pattern(r"(?<!opportunity )attack")
_FOR_ANOTHER = pattern(r"\b(?:target|creature|ally) (?:\w+ )?regains\b")
_PROFICIENCIES = range(2, 21)


def parse_action_list(
    book: Rulebook,
    *,
    actions: NamedTexts,
    bonus_actions: NamedTexts = (),
    reactions: NamedTexts = (),
    legendary: NamedTexts = (),
    lair: NamedTexts = (),
    traits: NamedTexts = (),
    legendary_pool: int = USUAL_LEGENDARY_ACTIONS,
    proficiency: int | None = None,
) -> ActionList | None:
    """A creature's actions and traits, from their names and texts.

    An item that cannot be read becomes a text action. Only too many items are refused.
    """
    actions, legendary, traits = _cleaned(actions), _cleaned(legendary), _cleaned(traits)
    if legendary and (pool := _POOL.search(" ".join(legendary[0]).strip())):
        legendary, legendary_pool = legendary[1:], number(pool[1] or pool[2] or pool[3])
    regenerating = [
        item for item in actions if _regeneration(*item, book) and not _FOR_ANOTHER.search(item[1])
    ]
    traits += regenerating
    _require_at_most(limits.TRAITS, "traits", traits)

    reader = _ListReader(book, proficiency)
    reader.add_actions(each for each in actions if each not in regenerating)
    reader.add_actions(_cleaned(bonus_actions), bonus_action=True)
    reader.add_actions(_cleaned(reactions), reaction=True)
    reader.add_actions(legendary, legendary=True)
    reader.add_actions(_cleaned(lair), lair=True)
    reader.add_traits(traits)
    if legendary_pool != USUAL_LEGENDARY_ACTIONS:
        limit = Limit(size=min(max(legendary_pool, 1), limits.LEGENDARY_POOL), fills="own_turn")
        reader.keep(Supply(name=LEGENDARY, resources=(Resource(name=LEGENDARY, limit=limit),)))
    return reader.read()


class _ListReader:
    """Sorts items by what they are, and then reads them, since some depend on others."""

    def __init__(self, book: Rulebook, proficiency: int | None) -> None:
        self._book = book
        self._proficiency = proficiency if proficiency in _PROFICIENCIES else None
        bonus = self._proficiency or 2
        # Innate cantrips grow with challenge, of which this is the lowest with that bonus.
        self._numbers = Numbers(level=4 * bonus - 7, proficiency=bonus)
        self._names = Names()
        self._items: list[Item] = []
        self._castings: list[tuple[Item, Casting]] = []
        self._played_traits: list[Action] = []
        self._traits: list[Trait] = []
        self._supplies: dict[str, Supply] = {}

    def keep(self, supply: Supply | None) -> None:
        if supply:
            self._supplies[supply.name] = supply

    def add_actions(
        self,
        named: NamedTexts,
        *,
        bonus_action: bool = False,
        reaction: bool = False,
        legendary: bool = False,
        lair: bool = False,
    ) -> None:
        if legendary:
            named = ((_BARE_COST.sub(r"\1 actions", name), text) for name, text in named)
        for item in (part for each in named for part in action_items(*each, self._book)):
            usage = item.usage
            usage.bonus_action |= bonus_action
            usage.reaction |= reaction
            usage.lair |= lair
            usage.legendary_cost = usage.legendary_cost or int(legendary)
            if not self._casts(item):
                item.name = self._names.take(item.name, [f"Legendary {item.name}"] * legendary)
                self._items.append(item)
                self.keep(item.pool)
        _require_at_most(limits.STORED_ACTIONS, "actions", self._items)

    def add_traits(self, named: NamedTexts) -> None:
        for name, text in named:
            item = item_of(name, text, "Trait") if name else item_of(text, "", "Trait")
            if self._casts(item):
                continue
            if regeneration := _regeneration(name, text, self._book):
                # Its text is kept too, under the same name.
                name = self._names.take(item.name if name else regeneration.name)
                self._played_traits.append(renamed(regeneration, name))
            if (
                action := None
                if regeneration
                else read_trait(item, "traits", self._numbers, self._book)
            ):
                self._played_traits.append(renamed(action, self._names.take(action.name)))
            else:
                self._traits.append(
                    Trait(name=stored_name(name or opening_words(text), "Trait"), text=text)
                )

    def _casts(self, item: Item) -> bool:
        """Keep the item for its spells, if it has any."""
        if not (casting := read_casting(item.words, self._book, name=item.name)):
            return False
        item = item.shared() if len(casting.casts) > 1 else item
        self.keep(item.pool)
        self._castings.append((item, casting))
        if casting.listed and casting.notes:
            self._traits.append(Trait(name=item.name, text=paragraph(casting.notes)))
        return True

    def read(self) -> ActionList | None:
        self._give_uses_to_spelt_out_spells()
        actions = self._read_actions()
        if any(map(makes_weapons_magical, self._traits)):
            actions = [with_magic_weapon(action, self._book) for action in actions]
        actions += [*self._played_traits, *self._read_spells()]
        pools = {fold(each.name) for supply in self._supplies.values() for each in supply.resources}
        actions = [_without_unknown_costs(each, pools) if each.costs else each for each in actions]
        _require_at_most(limits.STORED_ACTIONS, "actions", actions)
        _require_at_most(limits.TRAITS, "traits", self._traits)
        _require_at_most(limits.SUPPLIES, "pools", [*self._supplies])
        if not (actions or self._traits):
            return None
        return ActionList(
            actions=tuple(actions),
            traits=tuple(self._traits),
            supplies=tuple(self._supplies.values()),
        )

    def _give_uses_to_spelt_out_spells(self) -> None:
        """A spell that is innate in a list, and has an entry of its own, takes the list's uses."""
        casts = (cast for _, casting in self._castings for cast in casting.casts)
        innate = {fold(cast.name): cast for cast in casts if not cast.takes_slot}
        for item in self._items if innate else ():
            if item.usage.level and (cast := innate.get(fold(item.name))):
                item.usage.needs_slot = False
                item.usage.own_limits = item.usage.own_limits or tuple(filter(None, [cast.limit]))

    def _read_actions(self) -> list[Action]:
        """A multiattack is words until the actions that it names are known, so it is read last."""
        first = [
            item.as_words() if item.name == "Multiattack" else self._read(item, ())
            for item in self._items
        ]
        read = [
            self._read(item, [each for each in first if each is not action])
            if action.kind == "text" and _may_name_others(item, first)
            else action
            for item, action in zip(self._items, first, strict=True)
        ]
        multiattacks = {action.name for action in read if action.alternatives}
        return [
            words
            if any(each.action in multiattacks for each in chain(*action.alternatives))
            else action
            for action, words in zip(read, first, strict=True)
        ]

    def _read(self, item: Item, siblings: Sequence[Action]) -> Action:
        under = "reactions" if item.usage.reaction else "actions"
        if known := read_trait(item, under, self._numbers, self._book, siblings):
            return known
        action = None
        with suppress(Refusal):
            action = read_action(item.name, item.words, copy(item.usage), self._book, siblings)
            # Prose states its range and its type of damage.
            if action.attack and not is_stat_block_prose(item.words):
                action = completed(action, item.words, BLANK, self._book)
        return action or item.as_words()

    def _read_spells(self) -> list[Action]:
        if not self._castings:
            return []
        items = chain(self._items, (item for item, _ in self._castings))
        supply = spellcasting_of(
            [casting for _, casting in self._castings],
            self._proficiency,
            of_2024=any(_WORDING_OF_2024.search(each.words) for each in items),
        )
        self.keep(supply)
        numbers = replace(self._numbers, spellcasting=supply.spellcasting)
        spelt_out = {fold(each.name) for each in self._items}
        spells: list[Action] = []
        for item, casting in sorted(self._castings, key=lambda each: not each[1].listed):
            if casting.listed:  # What the stat block writes under a spell's name comes first.
                casting.casts = [each for each in casting.casts if fold(each.name) not in spelt_out]
            spells += spell_actions(item, casting, numbers, self._names, self._book)
        return spells


def _may_name_others(item: Item, actions: list[Action]) -> bool:
    if item.name == "Multiattack" or _ANY_ATTACKS.search(item.words):
        return True
    lowered = item.words.lower()
    names = (each.name.partition(" (")[0] for each in actions if each.steps)
    return any(stem(name.rpartition(" ")[2]) in lowered for name in names)


def _without_unknown_costs(action: Action, pools: set[str]) -> Action:
    """A cost in a pool that the monster lacks could never be paid, so it is only shown."""
    known = {*pools, *map(fold, (LAIR, LEGENDARY, REACTION))}
    if not (unknown := [each for each in action.costs if fold(each.resource) not in known]):
        return action
    notes = [f"Costs {each.amount} {each.resource}" for each in unknown]
    costs = tuple(each for each in action.costs if each not in unknown)
    return replace(action, costs=costs, unread=paragraph([*notes, action.unread]))


def _cleaned(items: NamedTexts) -> list[tuple[str, str]]:
    most = limits.ACTION_TEXT_LENGTH
    cleaned = ((shorten(clean(name), most), shorten(clean(text), most)) for name, text in items)
    return [item for item in cleaned if any(item)]


def _require_at_most(most: int, what: str, items: Sequence[object]) -> None:
    if len(items) > most:
        raise Refusal(f"A creature has at most {most} {what}, not {len(items):,}.")


def _regeneration(name: str, text: str, book: Rulebook) -> Action | None:
    if "regen" not in f"{name} {text[:5]}".lower():
        return None
    with suppress(Refusal):
        return parse_regeneration(name, text, book)
    return None
