"""Plays the traits, reactions and actions whose wording `traits.toml` knows, and magic weapons."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from rules.amounts.amount import Amount
from rules.amounts.parts import NORMAL
from rules.model.action import Action, Trait
from rules.model.resource import FromRow
from rules.model.row import Wording
from rules.model.rulebook import Rulebook
from rules.model.steps import DamageStep
from rules.parsing.common.amounts import stored_amount
from rules.parsing.common.text import pattern, sentences
from rules.parsing.entries import parse_action, short_form
from rules.parsing.prose.multiattack import read_prose_multiattack
from rules.parsing.prose.reader import read_prose
from rules.parsing.prose.wording import rewritten, with_pieces
from rules.parsing.rows import Numbers, fill, with_notes
from rules.parsing.short_form.times import TIMES
from rules.parsing.stat_blocks.items import Item, renamed
from rules.refusal import Refusal

_SHORT_FORM = pattern(rf"(?:{'|'.join(each.written for each in TIMES.values())}),")
_LEADING_JOIN = pattern(r"^[.,;]? ?(?:and )?")
_END_OF_A_CLAUSE = r"(?=$|\.|,? and (?:it |magic )|, (?:and|provided) )"
_SHOWN = {"only": "Only ", "only_if": "Only ", "also": "Also: ", "targets": "Targets: "}
_NEXT_SENTENCE = re.compile(r"\. (?=[A-Z])")
_DEPENDS = pattern(r"\b(?:if|when\w*|while|after|until|action|for \d|following)\b")
_TAKES_IT_BACK = pattern(
    r"\b(?:this|the) (?:trait|damage|advantage|benefit|ability)\b|\bonly once\b"
)
_ARE_MAGICAL = (
    r"(?:weapon |(?<='s )|(?<=its )|(?<=his )|(?<=her ))attacks (?:are(?: considered)?|count as) "
    r"magical(?: for (?:the purposes? of )?overcoming [a-z ]{1,80})?"
)
_SAYS_SO = pattern(
    rf"(?:^|\. )(?!(?:if|when|while|until|during|in)\b)[\w' -]{{0,44}}?{_ARE_MAGICAL}(?:\.|$| and )"
)
_NEEDS_NO_RULING = pattern(rf".*(?:{_ARE_MAGICAL}|\((?:already )?included in [^()]*\))")


def read_trait(
    item: Item, under: str, numbers: Numbers, book: Rulebook, siblings: Sequence[Action] = ()
) -> Action | None:
    """The item as it is played: by its wording, its short form or, with no text, its name."""
    with suppress(Refusal):  # Its numbers are beyond the limits.
        if not item.words and under != "actions":
            name = book.rows.find(item.name)
            return _row(name, item, numbers, book) if name else None
        if _SHORT_FORM.match(item.words) and under != "actions":
            return item.usage.applied_to(parse_action(item.name, item.words, book))
    for wording, found in _matches(item, under, book):
        with suppress(Refusal):
            if action := _worded(wording, found, item, numbers, book, siblings):
                return action
    return None


def _matches(item: Item, under: str, book: Rulebook) -> Iterator[tuple[Wording, re.Match[str]]]:
    """Each wording that a sentence opens with, unless one before it could say when it holds."""
    lowered = item.words.lower()
    for wording in book.rows.wordings_under[under]:
        if not (wording.cues[0] in lowered and wording.may_fit(item.name, lowered)):
            continue
        words = rewritten(item.words, book, "spelling", "triggers")
        shape = with_pieces(wording.says + ("" if "{" in wording.plays else _END_OF_A_CLAUSE), book)
        starts = [0, *(each.end() for each in islice(_NEXT_SENTENCE.finditer(words), 2))]
        for start in starts if under == "traits" else [0]:
            if (found := shape.match(words, start)) and not _DEPENDS.search(words, 0, start):
                yield wording, found


def _row(name: str, item: Item, numbers: Numbers, book: Rulebook) -> Action | None:
    row = FromRow(name=name, limits=item.usage.own_limits or None)
    action = fill(row, numbers, book) if name not in book.rows.spells else None
    if not isinstance(action, Action) or book.rows.by_name[name].pool:
        return None
    return item.usage.applied_to(renamed(action, item.name))


def _worded(
    wording: Wording,
    found: re.Match[str],
    item: Item,
    numbers: Numbers,
    book: Rulebook,
    siblings: Sequence[Action],
) -> Action | None:
    if wording.needs_limit and not item.usage.own_limits:
        return None
    before, rest = found.string[: found.start()], _LEADING_JOIN.sub("", found.string[found.end() :])
    plays = found.expand(wording.plays)
    if "{text}" in plays:
        # As it is printed, a save of 2024 would make the whole short form be read as prose.
        text = rewritten(item.words, book, "spelling").replace('"', "'")
        plays, before, rest = plays.replace("{text}", text), "", "Its effect"
    elif "{effect}" in plays:
        if not (effect := _effect(item.name, rest, book, siblings, alone=plays == "{effect}")):
            return None
        words = short_form(replace(effect, unread=""), book)
        plays, rest = plays.replace("{effect}", words), effect.unread
        if plays.startswith("after") and _TAKES_IT_BACK.search(rest):  # Nobody is asked first.
            return None
    if plays in book.rows.by_name:
        action = _row(plays, item, numbers, book)
    else:
        action = parse_action(item.name, plays, book, siblings)
        action = None if action.unread else item.usage.applied_to(action)
    said = ((_SHOWN.get(group), words) for group, words in found.groupdict().items() if words)
    shown = [
        lead + words[0].lower() + words[1:]
        for lead, each in said
        if lead and (words := each.strip())
    ]
    return action and with_notes(action, [before, *shown, rest])


def _effect(
    name: str, words: str, book: Rulebook, siblings: Sequence[Action], *, alone: bool
) -> Action | None:
    """What follows a trigger. Unless it is used by hand, it is for the one who set that off."""
    words = rewritten(words, book, "responses")
    effect = read_prose(name, words, book)
    if alone:
        return effect or read_prose_multiattack(name, words, siblings, book)
    is_for_one = effect and not effect.area and (effect.harms(book) or not effect.takes_targets)
    return replace(effect, targets=0) if effect and is_for_one else None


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
