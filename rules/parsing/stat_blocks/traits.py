"""Plays the traits and reactions whose wording `traits.toml` knows, and magic weapons."""

import re
from contextlib import suppress
from dataclasses import replace

from rules.amounts.amount import Amount
from rules.amounts.parts import NORMAL
from rules.model.action import Action, Trait
from rules.model.resource import FromRow
from rules.model.row import Wording
from rules.model.rulebook import Rulebook
from rules.model.steps import DamageStep
from rules.parsing.common.amounts import stored_amount
from rules.parsing.common.text import pattern, sentences
from rules.parsing.entries import parse_action
from rules.parsing.rows import Numbers, fill, with_notes
from rules.parsing.short_form.times import TIMES
from rules.parsing.stat_blocks.items import Item, renamed
from rules.refusal import Refusal

_SHORT_FORM = pattern(rf"(?:{'|'.join(each.written for each in TIMES.values())}),")
_LEADING_JOIN = pattern(r"^[.,;]? ?(?:and )?")
_SAYS_SO = pattern(
    r"(?:^|\. )(?:the |its |his |her )?[\w' -]{0,40}?weapon attacks are magical(?:\.|$| and )"
)
_NEEDS_NO_RULING = pattern(r".*(?:weapon attacks are magical|\((?:already )?included in [^()]*\))")


def read_trait(item: Item, numbers: Numbers, book: Rulebook) -> Action | None:
    """The item as it is played: by its wording, its short form or, with no text, its name."""
    try:
        if not item.words:
            name = book.rows.find(item.name)
            return _row(name, item, numbers, book) if name else None
        if _SHORT_FORM.match(item.words):
            return item.usage.applied_to(parse_action(item.name, item.words, book))
        for wording in book.rows.wordings:
            if found := wording.find(item.words):
                return _worded(wording, found, item, numbers, book)
    except Refusal:  # Its numbers are beyond the limits.
        pass
    return None


def _row(name: str, item: Item, numbers: Numbers, book: Rulebook) -> Action | None:
    row = FromRow(name=name, limits=item.usage.own_limits or None)
    action = fill(row, numbers, book) if name not in book.rows.spells else None
    if not isinstance(action, Action) or book.rows.by_name[name].pool:
        return None
    return item.usage.applied_to(renamed(action, item.name))


def _worded(
    wording: Wording, found: re.Match[str], item: Item, numbers: Numbers, book: Rulebook
) -> Action | None:
    if wording.needs_limit and not item.usage.own_limits:
        return None
    if wording.plays in book.rows.by_name:
        action = _row(wording.plays, item, numbers, book)
    else:
        action = parse_action(item.name, found.expand(wording.plays), book)
        action = None if action.unread else item.usage.applied_to(action)
    rest = _LEADING_JOIN.sub("", item.words[found.end() :])
    return action and with_notes(action, [rest])


def makes_weapons_magical(trait: Trait) -> bool:
    """Whether it says "Its weapon attacks are magical", which is played by labelling damage."""
    return "magical" in trait.text and bool(_SAYS_SO.search(trait.text))


def only_makes_weapons_magical(trait: Trait) -> bool:
    """Whether it does no more than that, and add damage that the attacks include already."""
    return makes_weapons_magical(trait) and all(
        map(_NEEDS_NO_RULING.fullmatch, sentences(trait.text))
    )


def with_magic_weapon(action: Action, book: Rulebook) -> Action:
    if (attack := action.attack) and attack.hit and isinstance(own := attack.hit[0], DamageStep):
        with suppress(Refusal):  # The label may take an amount past its length.
            hit = (replace(own, amount=_as_magical(own.amount, book)), *attack.hit[1:])
            return replace(action, steps=(replace(attack, hit=hit),))
    return action


def _as_magical(amount: Amount, book: Rulebook) -> Amount:
    """A weapon's amount, with `magical` on its first part and on each physical one."""
    first = amount.parts(book)[0]
    if first.source == "spell" or "magical" in first.qualities:
        return amount
    physical = {word for word, type_ in book.type_words.items() if book.covers(NORMAL, type_)}
    labelled = amount.labelled("magical", also=lambda term: not physical.isdisjoint(term.labels))
    return stored_amount(labelled, book)
