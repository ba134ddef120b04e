"""The actions and traits of a stat block, with their limits taken from their names."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, count

from rules import limits
from rules.model.action import Action
from rules.model.resource import Cost, Limit, Resource, Supply
from rules.model.rulebook import Rulebook
from rules.model.steps import ApplyStep
from rules.names import fold
from rules.parsing.common.text import pattern
from rules.parsing.common.usage import Usage
from rules.parsing.short_form.clauses import named_attacks
from rules.refusal import Refusal
from rules.typography import shorten

_CHOICE = pattern(r"[^.:]{0,80} one of the following[a-z ]{0,40}[.:] ")
_OPTION_NAME = re.compile(
    r"(?:^|(?<=\.) )(?:- )?((?:[A-Z][\w'-]+ ){0,3}[A-Z][\w'-]+)[.:] (?=[A-Z])"
)
_OPENING = pattern(r"(?:the |an? )?((?:[a-z][^\s.,;:()]{0,14}(?: |(?=[.,;:(]|$))){1,4})")
_LOOSE_END = pattern(
    r"(?: (?:an?|the|its|of|in|on|at|to|from|with|within|by|and|or|that|is|are|can|must))* ?$"
)
_BARE_BONUS = pattern(r"[+-]\d{1,4}(?=, \d*d\d)")  # As in `+4, 1d6+2 slashing`.
_ROLLS_FIRST = pattern(r"DC|melee|ranged|heal")  # Such words would make a poor name.
_AS_A_BONUS_ACTION = pattern(r"as a bonus action,")
_ONCE_A_ROUND = pattern(
    r"(?<=\.) (?:failure or success: )?[\w' -]{1,40} can't take this action again"
    r" until the start of its next turn\.?$"
)


@dataclass
class Item:
    """A name and clean text, before it is read."""

    name: str
    words: str
    usage: Usage
    pool: Supply | None = None  # The uses that it shares with the other options of its item.

    def shared(self) -> "Item":
        """The same, with its own uses made a pool that several actions can spend."""
        if not self.usage.own_limits:
            return self
        first, *others = self.usage.own_limits
        pool = Supply(name=self.name, resources=(Resource(name=self.name, limit=first),))
        costs = (*self.usage.costs, Cost(resource=self.name))
        return replace(
            self, usage=replace(self.usage, own_limits=tuple(others), costs=costs), pool=pool
        )

    def as_words(self) -> Action:
        return self.usage.applied_to(Action(name=self.name, unread=self.words))


def stored_name(name: str, otherwise: str) -> str:
    name = name.strip(" .:")
    return shorten(name, limits.NAME_LENGTH) if fold(name).strip(",") else otherwise


def opening_words(text: str) -> str:
    """A name for what has none: `Magma erupts` for "Magma erupts from a point on the ground"."""
    opening = _OPENING.match(text)
    words = _LOOSE_END.sub("", opening[1]) if opening else ""
    return stored_name(words[:1].upper() + words[1:], "")


def item_of(heading: str, words: str, otherwise: str = "Action") -> Item:
    usage = Usage(bonus_action=bool(_AS_A_BONUS_ACTION.match(words)))
    try:
        name = usage.take_from_name(heading) if "(" in heading else heading
    except Refusal:
        name, usage = heading.partition("(")[0], Usage(notes=[heading])
    if "again" in words and (once := _ONCE_A_ROUND.search(words)) and not usage.own_limits:
        words, usage.own_limits = words[: once.start()], (Limit(fills="own_turn"),)
    stored = stored_name(name, otherwise)
    if stored.endswith("…"):
        usage.notes.append(name)
    return Item(stored, words, usage)


def action_items(heading: str, words: str, book: Rulebook) -> Iterator[Item]:
    """An item, or one for each weapon that it names, or for each of "one of the following"."""
    if bare := _BARE_BONUS.match(words):
        words = f"{bare[0]} to hit{words[bare.end() :]}"
    for name, text in named_attacks(heading, words, book):
        item = item_of(name or ("" if _ROLLS_FIRST.match(text) else opening_words(text)), text)
        choice = _CHOICE.match(text) if " one of the " in text else None
        before, *options = _OPTION_NAME.split(text[choice.end() :]) if choice else [text]
        if before or len(options) < 4:
            yield item
            continue
        item = item.shared()
        for option, said in zip(options[::2], options[1::2], strict=True):
            usage = replace(item.usage, notes=[*item.usage.notes])
            yield Item(stored_name(option, "Action"), said, usage, item.pool)


def renamed(action: Action, name: str) -> Action:
    """The action under another name, and so too any label that had the old one."""
    names = {action.name: name}

    def relabelled(step: ApplyStep) -> ApplyStep:
        needs = names.get(step.needs or "", step.needs)
        return replace(step, name=names.get(step.name, step.name), needs=needs)

    return action if name == action.name else replace(action.with_effects(relabelled), name=name)


class Names:
    """Gives each action of a creature a name of its own."""

    def __init__(self) -> None:
        self._taken: set[str] = set()

    def __contains__(self, name: str) -> bool:
        return fold(name) in self._taken

    def take(self, name: str, others: Iterable[str] = ()) -> str:
        """The first of the names that is free, or else the name with a number."""
        numbered = (f"{shorten(name, limits.NAME_LENGTH - 3)} {each}" for each in count(2))
        short = (shorten(each, limits.NAME_LENGTH) for each in chain([name], others, numbered))
        free = next(each for each in short if each not in self)
        self._taken.add(fold(free))
        return free
