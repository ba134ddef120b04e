"""Reads a list of targets. It never guesses, and never reads a list in part."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

from rules import limits
from rules.model.creature import Creature
from rules.names import fold, loose, split_number
from rules.parsing.creature_names import (
    DIGITS_AND_DASHES,
    CallersCreatures,
    CreatureNames,
    Filter,
    few,
)
from rules.refusal import Refusal

__all__ = ["CallersCreatures", "Filter", "living", "parse_target", "parse_targets"]

# What parts two items besides a comma. Without its space, `Imp 1 2` would be Imp 12.
_AND = re.compile(r"(?:^| )(?:and|&) |(?<=[0-9]) (?=[0-9])", re.IGNORECASE)
_NUMBERS = re.compile(r"[0-9]+(?:-[0-9]+)?")
_MOST_ITEMS = 2 * limits.CREATURES


def living(creature: Creature) -> bool:
    """Whom `all` and a base name mean, unless a command says otherwise."""
    return not creature.dead


def parse_targets(
    text: str,
    visible: Sequence[Creature],
    among: Filter = living,
    me: CallersCreatures | None = None,
) -> list[Creature]:
    """The creatures named, each once.

    `among` narrows `all` and groups of copies. `me` gives the caller's creatures, for `me` and
    `myself`, and to choose between creatures of one name. It may refuse.
    """
    names = CreatureNames(visible, among, me)
    typed = [creature.name for creature in visible]
    items = _split_at_and(list(_split_at_commas(text, typed)), typed)
    found: dict[int, Creature] = {}
    for item in dict.fromkeys(_with_base_names(items, names)):
        for creature in names.find(item):
            found[creature.id] = creature
    if not found:
        raise Refusal("Name a creature.", hint="list_creatures")
    return list(found.values())


def parse_target(
    text: str,
    visible: Sequence[Creature],
    among: Filter = living,
    me: CallersCreatures | None = None,
) -> Creature:
    """The one creature named."""
    found = parse_targets(text, visible, among, me)
    if len(found) > 1:
        raise Refusal("This takes one creature, and {} means {}. Name one.", text, few(found))
    return found[0]


def _split_at_commas(text: str, names: Sequence[str]) -> Iterator[str]:
    """The items of a list. A name may hold commas itself, so the longest known name wins."""
    pieces = _limited(text.split(","))
    keys = [loose(piece) for piece in pieces]
    whole = {loose(name) for name in names if "," in name}
    begun = {start for name in whole for start in accumulate(name.split(","), "{},{}".format)}
    first = 0
    while first < len(pieces):
        key, last = keys[first], first
        for following in range(first + 1, len(pieces)):
            key += f",{keys[following]}"
            if key not in begun:
                break
            if key in whole:
                last = following
        item, first = " ".join(",".join(pieces[first : last + 1]).split()), last + 1
        if len(item) > limits.AMOUNT_LENGTH:
            raise Refusal(f"A name has at most {limits.NAME_LENGTH} characters.")
        yield item


def _split_at_and(items: Sequence[str], names: Sequence[str]) -> list[str]:
    """The items cut at `and` too, except those that could be a name such as Salt and Pepper."""
    if not any(map(_AND.search, items)):
        return list(filter(fold, items))
    joined = [name for name in names if _AND.search(name)]
    keys = {loose(name) for name in joined}
    bases = tuple({loose(base) for base, _ in map(split_number, joined) if _AND.search(base)})
    cut: list[str] = []
    for item in items:
        parts, key = _AND.split(item), loose(item)
        is_one = len(parts) == 1 or key.startswith(bases) or any(k.startswith(key) for k in keys)
        cut += [item] if is_one else parts
    return _limited([item for item in cut if fold(item)])


def _with_base_names(items: Iterable[str], names: CreatureNames) -> Iterator[str]:
    """The items, with `Imp 1, 2` written out as `Imp 1` and `Imp 2`."""
    base = ""
    for item in items:
        if base and _NUMBERS.fullmatch(loose(item)) and not names.is_a_name(item):
            yield f"{base} {item}"
        else:
            base = item.rstrip(DIGITS_AND_DASHES) if item[-1].isdigit() else ""
            yield item


def _limited(items: list[str]) -> list[str]:
    if len(items) > _MOST_ITEMS:
        raise Refusal(f"An encounter holds at most {limits.CREATURES} creatures. Try `all`.")
    return items
