"""Reads all of a stat block's actions and traits, for an importer."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, count

from rules import limits
from rules.model.resource import LEGENDARY, Cost, Limit, Resource, Supply
from rules.model.steps import DamageStep
from rules.model.stored_action import ActionList, Regeneration, StoredAction, Trait
from rules.names import fold
from rules.parsing.stored_actions.action import read_action
from rules.parsing.stored_actions.regeneration import parse_regeneration
from rules.parsing.stored_actions.stored_amounts import as_magical
from rules.parsing.stored_actions.text import NUMBER, clean, number, pattern
from rules.parsing.stored_actions.usage import Usage
from rules.refusal import Refusal
from rules.rulebook import Rulebook
from rules.typography import shorten

Entries = Iterable[tuple[str, str]]

_POOL = pattern(
    rf"\b(?:can take|has|takes) ({NUMBER}) legendary actions?\b|legendary action uses:? ({NUMBER})"
    r"|^legendary actions? \(?(\d{1,9})\b"
)
_CHOICE = pattern(r"[^.:]{0,80} one of the following[a-z ]{0,40}[.:] ")
_OPTION_NAME = re.compile(
    r"(?:^|(?<=\.) )(?:- )?((?:[A-Z][\w'-]+ ){0,3}[A-Z][\w'-]+)[.:] (?=[A-Z])"
)
_MAGIC_WEAPONS = pattern(
    r"(?:^|\. )(?:the |its |his |her )?[\w' -]{0,40}?weapon attacks are magical(?:\.|$| and )"
)


@dataclass
class _Entry:
    """An action's name and clean text, before it is read."""

    name: str
    words: str
    usage: Usage
    legendary: bool
    shares_uses: str | None = None


def parse_action_list(
    book: Rulebook,
    *,
    actions: Entries,
    legendary: Entries = (),
    traits: Entries = (),
    legendary_pool: int = 3,
) -> tuple[ActionList | None, Regeneration | None]:
    """A creature's actions and traits, from their names and texts, and its regeneration.

    An entry that cannot be read becomes a text action. Only too many entries are refused.
    """
    actions, legendary, traits = _cleaned(actions), _cleaned(legendary), _cleaned(traits)
    if legendary and (pool := _POOL.search(" ".join(legendary[0]).strip())):
        legendary, legendary_pool = legendary[1:], number(pool[1] or pool[2] or pool[3])
    regenerating = {
        entry: found for entry in chain(traits, actions) if (found := _regeneration(*entry, book))
    }
    traits += [entry for entry in actions if entry in regenerating]
    _require_at_most(limits.TRAITS, "traits", traits)
    entries = [
        *(
            part
            for each in actions
            if each not in regenerating
            for part in _entries(*each, legendary=False)
        ),
        *(part for each in legendary for part in _entries(*each, legendary=True)),
    ]
    _require_at_most(limits.STORED_ACTIONS, "actions", entries)
    _name_uniquely(entries)

    # Multiattacks come out as text at first, and are read again once their siblings are known.
    first = [_read(entry, book, ()) for entry in entries]
    read = [
        _read(entry, book, [each for each in first if each is not action])
        if action.kind == "text"
        else action
        for entry, action in zip(entries, first, strict=True)
    ]
    read = _without_nesting(read, first)
    if any(_MAGIC_WEAPONS.search(text) for _, text in traits):
        read = [_with_magic_weapon(action, book) for action in read]
    action_list = ActionList(
        actions=tuple(read),
        traits=tuple(Trait(name=_stored_name(name, "Trait"), text=text) for name, text in traits),
        supplies=_supplies(entries, legendary_pool),
    )
    return action_list if read or traits else None, next(iter(regenerating.values()), None)


def _cleaned(entries: Entries) -> list[tuple[str, str]]:
    most = limits.ACTION_TEXT_LENGTH
    cleaned = ((shorten(clean(name), most), shorten(clean(text), most)) for name, text in entries)
    return [entry for entry in cleaned if any(entry)]


def _require_at_most(most: int, what: str, entries: Sequence[object]) -> None:
    if len(entries) > most:
        raise Refusal(f"A creature has at most {most} {what}, not {len(entries):,}.")


def _regeneration(name: str, text: str, book: Rulebook) -> Regeneration | None:
    with suppress(Refusal):
        return parse_regeneration(name, text, book)
    return None


def _stored_name(name: str, otherwise: str, length: int = limits.NAME_LENGTH) -> str:
    name = name.strip(" .:")
    return shorten(name, length) if fold(name).strip(",") else otherwise


def _entries(heading: str, words: str, *, legendary: bool) -> Iterator[_Entry]:
    """An entry, or one for each option if it says to use "one of the following"."""
    usage = Usage()
    try:
        name = usage.take_from_name(heading)
    except Refusal:
        name, usage = heading.partition("(")[0], Usage(notes=[heading])
    stored = _stored_name(name, "Action")
    if stored.endswith("…"):
        usage.notes.append(name)
    choice = _CHOICE.match(words)
    before, *options = _OPTION_NAME.split(words[choice.end() :]) if choice else [words]
    if before or len(options) < 4:
        yield _Entry(stored, words, usage, legendary)
        return
    shared = stored if usage.own_limits else None
    for option, text in zip(options[::2], options[1::2], strict=True):
        own_usage = replace(usage, notes=[*usage.notes])
        yield _Entry(_stored_name(option, "Action"), text, own_usage, legendary, shared)


def _name_uniquely(entries: list[_Entry]) -> None:
    taken: set[str] = set()
    for entry in entries:
        marked = [shorten(f"Legendary {entry.name}", limits.NAME_LENGTH)] if entry.legendary else []
        numbered = (f"{shorten(entry.name, limits.NAME_LENGTH - 3)} {each}" for each in count(2))
        entry.name = next(
            name for name in chain([entry.name], marked, numbered) if fold(name) not in taken
        )
        taken.add(fold(entry.name))


def _read(entry: _Entry, book: Rulebook, siblings: Sequence[StoredAction]) -> StoredAction:
    usage = replace(entry.usage, legendary_cost=entry.usage.legendary_cost or int(entry.legendary))
    try:
        action = read_action(entry.name, entry.words, usage, book, siblings)
    except Refusal:
        action = usage.applied_to(StoredAction(name=entry.name, unread=entry.words))
    if entry.shares_uses:
        return replace(action, limits=(), costs=(*action.costs, Cost(resource=entry.shares_uses)))
    return action


def _supplies(entries: list[_Entry], legendary_pool: int) -> tuple[Supply, ...]:
    pools = {each.shares_uses: each.usage.own_limits[0] for each in entries if each.shares_uses}
    if legendary_pool != 3:
        size = min(max(legendary_pool, 1), limits.LEGENDARY_POOL)
        pools[LEGENDARY] = Limit(size=size, fills="own_turn")
    return tuple(
        Supply(name=name, resources=(Resource(name=name, limit=limit),))
        for name, limit in pools.items()
    )


def _without_nesting(read: list[StoredAction], as_text: list[StoredAction]) -> list[StoredAction]:
    """The actions, with any multiattack that names another one put back as text."""
    multiattacks = {action.name for action in read if action.kind == "multiattack"}
    return [
        text if any(step.action in multiattacks for step in chain(*action.alternatives)) else action
        for action, text in zip(read, as_text, strict=True)
    ]


def _with_magic_weapon(action: StoredAction, book: Rulebook) -> StoredAction:
    if (attack := action.attack) and attack.hit and isinstance(own := attack.hit[0], DamageStep):
        with suppress(Refusal):  # The label may take an amount past its length.
            hit = (replace(own, amount=as_magical(own.amount, book)), *attack.hit[1:])
            return replace(action, steps=(replace(attack, hit=hit),))
    return action
