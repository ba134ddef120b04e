"""An amount, as steps, modifiers and hazards hold it."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import pairwise
from typing import Self

from pydantic import GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema

from rules import limits
from rules.amounts.formula import (
    Throw,
    ceiling,
    dice_in,
    mean_of,
    multiplied,
    only_subtracts,
    throws_in,
    written,
)
from rules.amounts.parts import NORMAL, DamageWords, Parts, parse_amount
from rules.amounts.terms import Term, parse_terms, sum_of
from rules.refusal import Refusal

# As in `1d8+4 + 2d6 fire`, where more dice begin another part.
_BARE_FIRST_PART = re.compile(r"\d*d\d+(?: ?[+-] ?\d+\b)*(?= ?\+ ?\d*d\d)")


class Amount(str):
    """Dice and numbers with their labels. It is stored and shown as its text: `1d6+4 piercing`."""

    __slots__ = ()

    @classmethod
    def __get_pydantic_core_schema__(cls, _: type, __: GetCoreSchemaHandler) -> CoreSchema:
        text = core_schema.str_schema(min_length=1, max_length=limits.AMOUNT_LENGTH)
        return core_schema.no_info_after_validator_function(cls, text)

    @classmethod
    def typed(cls, text: str) -> Self:
        """The amount in a text, or a refusal if it cannot be read."""
        parse_terms(text)
        return cls(text)

    @classmethod
    def of(cls, terms: Iterable[Term]) -> Self:
        text, tight = "", False
        for term in terms:
            sign = "+" if term.sign > 0 else "-"
            is_modifier = tight and not dice_in(term.formula)
            text += sign if is_modifier else f" {sign} " if text else sign.strip("+")
            text += " ".join((written(term.formula), *term.labels))
            tight = not term.labels
        return cls.typed(text)

    @property
    def terms(self) -> tuple[Term, ...]:
        return parse_terms(self)

    @property
    def throws(self) -> list[Throw | int]:
        """Each handful of dice and each number."""
        return list(throws_in(sum_of(self.terms)))

    @property
    def number(self) -> int | None:
        """Its value, if it is one plain number."""
        match self.terms:
            case [Term(formula=int(number), labels=()) as only]:
                return only.sign * number
        return None

    @property
    def subtracts(self) -> bool:
        """Whether any term is taken off."""
        return any(term.sign < 0 or only_subtracts(term.formula) for term in self.terms)

    @property
    def only_subtracts(self) -> bool:
        return only_subtracts(sum_of(self.terms))

    @property
    def mean(self) -> float:
        """About what it comes to. Rerolls and the like are left out."""
        return mean_of(sum_of(self.terms))

    def has_label(self, word: str) -> bool:
        return any(word in term.labels for term in self.terms)

    def parts(self, book: DamageWords, labels: str | None = None) -> Parts:
        """Its parts, by type and source. Those with no labels of their own take these."""
        return parse_amount(self, book, labels)

    def times(self, count: int) -> "Amount":
        """Three times `1d4+1 force` is `3d4+3 force`."""
        return Amount.of(replace(t, formula=multiplied(t.formula, count)) for t in self.terms)

    def plus(self, more: "Amount", book: DamageWords) -> "Amount":
        """With no type of its own, what is added has the labels of the first part."""
        (first, *others), added = self.terms, more.terms
        match first.formula, added:
            case Throw(operations=()) as own, [Term(1, Throw(operations=()) as alike, ())] if (
                own.sides == alike.sides
            ):
                joined = Throw(own.count + alike.count, own.sides)
                return Amount.of([replace(first, formula=joined), *others])
            case int(fixed), [Term(1, int(number), ())] if first.sign > 0:
                return Amount.of([replace(first, formula=fixed + number), *others])
        if not any(word in book.type_words for term in added for word in term.labels):
            part = self.parts(book)[0]
            labels = (part.type, *part.qualities, part.source)
            said = tuple(each for each in labels if each and each not in (NORMAL, "weapon"))
            added = (*added[:-1], replace(added[-1], labels=added[-1].labels + said))
        return Amount.typed(f"{self} + {Amount.of(added)}")

    def labelled(self, word: str, also: Callable[[Term], bool] = lambda _: False) -> "Amount":
        """With a label on its first part, and `also` on other terms. The rest stays as typed."""
        worded = [term for term in self.terms if term.words_end]
        bare = _BARE_FIRST_PART.match(self)
        first = bare.end() if bare else worded[0].words_end if worded else len(self)
        ends = sorted(filter(None, {first, *(term.words_end for term in worded if also(term))}))
        return Amount.typed(f" {word}".join(self[a:b] for a, b in pairwise([0, *ends, len(self)])))

    def pieces(self) -> list[str]:
        """Its text, cut at each plus that follows words: `1d8+3 slashing` and `2d6 fire`."""
        plus = " + "
        ends = [end for t in self.terms if (end := t.words_end) and self.startswith(plus, end)]
        starts = [0, *(end + len(plus) for end in ends)]
        return [self[a:b] for a, b in zip(starts, [*ends, len(self)], strict=True)]

    def require_rollable(self) -> None:
        """Refuse one, kept for later, that some throw could make fail and so stall a turn."""
        if ceiling(sum_of(self.terms)) > limits.HP:
            raise Refusal(f"An amount can come to at most {limits.HP:,}, even on a critical hit.")
