"""Sorts an amount's terms into parts, and gives each part its type, qualities and source."""

import re
from dataclasses import dataclass, field
from typing import get_args

from rules.book import NORMAL, Book
from rules.model.amount import MANEUVERS, Amount, Part, Source, Sum, dice_in
from rules.model.stats import QUALITIES, Quality
from rules.names import unknown
from rules.reading.formula import Term, read_terms
from rules.refusal import Refusal

_SOURCES: dict[str, Source] = {source: source for source in get_args(Source)} | {
    "quick toss": "quicktoss",
    "quick-toss": "quicktoss",
    "manoeuvre": "maneuver",
}
_QUALITIES: dict[str, Quality] = {quality: quality for quality in QUALITIES} | {
    "magic": "magical",
    "silver": "silvered",
}
# As in "7 fire damage", "sneak attack" and "divine smite".
_FILLERS = {"damage", "dmg", "attack", "divine"}
_LONE_BONUSES = {"rage", "power"}
_LIKE_THE_WEAPON = {"sneak", *_LONE_BONUSES, *MANEUVERS}


@dataclass
class _Draft:
    """A part, while its terms and labels are still being gathered."""

    terms: list[Term] = field(default_factory=list)
    type: str | None = None
    qualities: set[Quality] = field(default_factory=set)
    source: Source | None = None

    @property
    def labelled(self) -> bool:
        return bool(self.type or self.qualities or self.source)

    def label(self, word: str, book: Book) -> None:
        if word in _QUALITIES:
            self.qualities.add(_QUALITIES[word])
        elif word in _SOURCES:
            _only_one(self.source, _SOURCES[word])
            self.source = _SOURCES[word]
        elif word in book.type_words:
            _only_one(self.type, book.type_words[word])
            self.type = book.type_words[word]
        elif word not in _FILLERS:
            known = [*book.type_words, *_SOURCES, *_QUALITIES]
            raise unknown("damage type or label", word, known, otherwise="See `/help amounts`.")


def _only_one(had: str | None, new: str) -> None:
    if had not in (None, new):
        raise Refusal(
            "One part cannot be both {} and {}. Give each its own number, as in `3 fire + 4 ice`.",
            had,
            new,
        )


def read_amount(text: str, book: Book, default_type: str | None = None) -> Amount:
    """The parts of a typed amount. Those with no type of their own take `default_type`."""
    default = _Draft()
    for word in re.findall(r"[^\s,]+", (default_type or "").lower()):
        default.label(word, book)
    drafts = _gather(read_terms(text), book)

    first = next((draft for draft in drafts if draft.source not in _LONE_BONUSES), default)
    first.source = first.source or default.source or "weapon"
    weapon = next((draft for draft in drafts if draft.source == "weapon"), default)

    def finish(draft: _Draft) -> Part:
        model = weapon if draft.source in _LIKE_THE_WEAPON and not draft.type else draft
        qualities = draft.qualities | model.qualities | default.qualities
        return Part(
            formula=Sum(tuple((term.sign, term.formula) for term in draft.terms)),
            type=model.type or default.type or NORMAL,
            qualities=tuple(quality for quality in QUALITIES if quality in qualities),
            source=draft.source,
        )

    return tuple(map(finish, drafts))


def _gather(terms: list[Term], book: Book) -> list[_Draft]:
    drafts: list[_Draft] = []
    for term in terms:
        draft = _home_of(term, drafts)
        if draft is None:
            drafts.append(draft := _Draft())
        draft.terms.append(term)
        for word in term.labels:
            draft.label(word, book)
    return drafts


def _home_of(term: Term, drafts: list[_Draft]) -> _Draft | None:
    """The part that a term continues, or None if it begins one."""
    if not drafts or _LONE_BONUSES.intersection(term.labels):
        return None
    present = drafts[-1]
    if dice_in(term.formula):
        has_dice = any(dice_in(earlier.formula) for earlier in present.terms)
        return None if has_dice or present.labelled else present
    if set(term.labels) - _FILLERS:
        return None if present.labelled else present
    return next((draft for draft in reversed(drafts) if draft.source not in _LONE_BONUSES), None)
