"""A creature's actions and supplies: each one's short form, and what is left of it."""

from collections import Counter
from dataclasses import replace
from functools import lru_cache
from itertools import islice

from bot.messages.parts.text import bold, clip, escape, small
from rules.mechanics.resources import left, resource
from rules.model.action import Action
from rules.model.creature import Creature
from rules.model.resource import LAIR, LEGENDARY, REACTION, Resource, Supply
from rules.model.rulebook import Rulebook
from rules.model.stats import StatBlock
from rules.model.steps import Repeat, Step
from rules.names import fold
from rules.parsing.entries import short_form

_SUMMARY = 50
_SUPPLIES_SHOWN = 5
_ORDINALS = {1: "st", 2: "nd", 3: "rd"}


def alternative(repeats: tuple[Repeat, ...]) -> str:
    """`Bite + 2 Claw`, as plain text."""
    return " + ".join(f"{each.count} {each.action}".removeprefix("1 ") for each in repeats)


def action_line(
    entry: Action | Supply,
    book: Rulebook,
    creature: Creature | None = None,
    *,
    most: int | None = None,
) -> str:
    """Its name and short form, with what the bot does not play in small print, cut to `most`."""
    unread = ""
    if isinstance(entry, Action) and entry.unread:
        entry, unread = replace(entry, unread=""), f"Not played: {_words(entry.unread, most)}"
    remaining = f" ({said})" if creature and (said := _what_is_left(entry, creature)) else ""
    return f"{bold(entry.name)}: {escape(short_form(entry, book))}{remaining}{small(unread)}"


def summary(action: Action, book: Rulebook) -> str:
    """The start of what it does, without its costs and options. It is plain text."""
    return _summary(action.name, action.steps, book) if action.steps else ""


@lru_cache(1024)  # A caster's panel has dozens, and is shown after each action.
def _summary(name: str, steps: tuple[Step, ...], book: Rulebook) -> str:
    return clip(short_form(Action(name=name, steps=steps), book), _SUMMARY)


def summary_line(action: Action, book: Rulebook) -> str:
    return ": ".join(filter(None, [bold(action.name), escape(summary(action, book))]))


def supplies_left(creature: Creature) -> list[str]:
    """`slots 1st ×4, 2nd ×0`, `Rage ×2` and `Fire Breath spent`."""
    by_level, others = Counter[int](), []
    for each in supplies_shown(creature):
        if each.slot_level:
            by_level[each.slot_level] += left(creature, each.name)
        else:
            others.append(f"{escape(each.name)} {_left(each, creature, '×{}')}")
    slots = ", ".join(f"{n}{_ORDINALS.get(n, 'th')} ×{has}" for n, has in by_level.items())
    return [f"slots {slots}", *others] if slots else others


def supplies_shown(creature: Creature) -> list[Resource]:
    """Its slots, and the first few of its other limited uses. Hit dice are for rests."""
    if (action_list := creature.stats.action_list) is None:
        return []
    limited = (
        each
        for key, each in action_list.resources.items()
        if each.limit.needs_rest or each.limit.fills == "recharge"
        if not (each.slot_level or each.hit_die or key == fold(LEGENDARY))
    )
    return [*action_list.slots, *islice(limited, _SUPPLIES_SHOWN)]


def _words(text: str, most: int | None) -> str:
    text = " ".join(text.split())
    return escape(clip(text, most) if most else text)


def _what_is_left(entry: Action | Supply, creature: Creature) -> str:
    """`ready`, `2 left`, or `level 1: 3 left, level 2: 0 left`."""
    if isinstance(entry, Supply):
        limited = entry.resources
    else:
        shared = (
            each.resource
            for each in entry.costs
            if each.resource not in (LEGENDARY, LAIR, REACTION)
        )
        paid_from = filter(None, (resource(creature, name) for name in shared))
        limited = (*entry.own_resources, *paid_from)
    return ", ".join(
        f"{escape(each.name)}: " * (fold(each.name) != fold(entry.name)) + _left(each, creature)
        for each in limited
    )


def _left(limited: Resource, creature: Creature, wording: str = "{} left") -> str:
    uses, limit = left(creature, limited.name), limited.limit
    if limit.fills == "recharge" and limit.size == 1:
        return "ready" if uses else "**spent**"
    return wording.format(uses)


def action_lines(
    stats: StatBlock, book: Rulebook, creature: Creature | None = None, *, most: int | None = None
) -> list[str]:
    """Every supply, action and trait of a stat block."""
    if (action_list := stats.action_list) is None:
        return []
    legendary = [each for each in stats.actions if each.cost_in(LEGENDARY)]
    uses = resource(creature, LEGENDARY) if creature and legendary else None
    entries: list[Action | Supply] = [
        *(
            each
            for each in action_list.supplies
            if not (uses and fold(each.name) == fold(LEGENDARY))
        ),
        *(each for each in stats.actions if not each.cost_in(LEGENDARY)),
    ]
    lines = [action_line(each, book, creature, most=most) for each in entries]
    if creature and uses:
        lines += ["", f"Legendary actions left: {left(creature, LEGENDARY)} of {uses.limit.size}"]
    lines += (action_line(each, book, creature, most=most) for each in legendary)
    return lines + [f"-# {bold(x.name)}: {_words(x.text, most)}" for x in action_list.traits]
