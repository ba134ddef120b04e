"""The grammar of amounts: signed terms, each followed by its labels."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import accumulate
from math import prod
from typing import cast

from lark import Lark, Token, Transformer, UnexpectedInput, UnexpectedToken, v_args

from rules import limits
from rules.abilities import ABILITIES
from rules.amounts.formula import Formula, Product, Sum, Throw, dice_in
from rules.amounts.notation import THROW, parse_throw, require_supported
from rules.refusal import Refusal
from rules.typography import straighten

_PHRASES = "quick[ -]toss|non[ -]?magical"
_GRAMMAR = rf"""
    start: terms "."?
    terms: first later*
    first: signs product label*                -> term
    later: (SIGN | JOIN) signs product label*  -> later
    signs: SIGN*
    ?label: WORD | NOTE

    ?product: atom | product OPERATOR atom
    ?atom: THROW                  -> throw
        | NUMBER                  -> number
        | NUMBER OPEN terms ")"   -> average
        | OPEN terms ")"          -> group
        | "[[" terms "]]"         -> group

    SIGN.2: /[+-]|minus(?![a-z])/
    // The comma of `1,000` joins nothing.
    JOIN.2: /(,\s*)?(and|plus)(?![a-z])|(?<![0-9]),|,(?![0-9]+(?![0-9d]))/
    OPERATOR.2: /[*\/]|x(?=\s*[0-9(])/
    THROW.3: /{THROW.pattern}/
    NUMBER: /[0-9]+/
    OPEN: "("
    NOTE.2: /\[[^\[\]]*\]|\(\s*[a-z][a-z ,'-]*\)/
    WORD: /{_PHRASES}|(?!d[0-9%])[a-z]+/
    %ignore /\s+/
"""
_LABEL = re.compile(rf"{_PHRASES}|[^\s,()\[\]]+")
_OPERATORS = str.maketrans("×·÷`\u200b\ufeff", "**/   ")
# What comes along when an amount is copied from a stat block or from another program.
_COPIED_WITH_IT = re.compile(r"^\s*hit:|(?:^\s*|(?<=\[\[))[/!](?:r|roll|damage)\s")
# As in "7 points of fire damage", "sneak attack", "divine smite" and "+3[STR]".
_FILLERS = {
    *("damage", "dmg", "attack", "divine", "hp", "hit", "point", "points", "of"),
    *("mod", "modifier", "bonus", "prof", "proficiency", "pb"),
    *("nonmagical", "non-magical", "non magical", "mundane"),
    *ABILITIES,
    *(ability[:3] for ability in ABILITIES),
}


@dataclass(frozen=True)
class Term:
    """One signed formula, and the labels typed after it."""

    sign: int
    formula: Formula
    labels: tuple[str, ...]
    set_apart: bool = False  # By a comma, a word or brackets, from the terms before it.
    words_end: int | None = field(default=None, compare=False)  # In the text, if it has words.


def labels_in(text: str) -> tuple[str, ...]:
    """The words of a text that could say something of a part."""
    return tuple(word for word in _LABEL.findall(text.lower()) if word not in _FILLERS)


def sum_of(terms: Sequence[Term]) -> Sum:
    """The terms added together, with no brackets round the whole."""
    match terms:
        case [Term(sign=1, formula=Sum() as whole)]:
            return whole
    return Sum(tuple((term.sign, term.formula) for term in terms))


# A formula, or the terms of a bracket that has labels inside it.
_Node = Formula | list[Term]


def _sign(token: Token) -> int:
    return -1 if token in ("-", "minus") else 1


def _formula(node: _Node) -> Formula:
    if isinstance(node, list):
        raise Refusal("Put the labels after the brackets, as in `(2d6+3)*2 fire`.")
    return node


def _is_average(number: int, formula: Sum) -> bool:
    doubled = 0
    for sign, term in formula.terms:
        if not isinstance(term, Throw | int):
            return False
        doubled += sign * (2 * term if isinstance(term, int) else term.count * (term.sides + 1))
    return abs(2 * number - doubled) <= 1


@v_args(inline=True)
class _Builder(Transformer[Token, list[Term]]):
    def start(self, terms: list[Term]) -> list[Term]:
        return terms

    def terms(self, *lists: list[Term]) -> list[Term]:
        return [term for terms in lists for term in terms]

    def signs(self, *tokens: Token) -> int:
        return prod(map(_sign, tokens))

    def term(self, sign: int, node: _Node, *words: Token) -> list[Term]:
        labels = labels_in(" ".join(words))
        if not isinstance(node, list) or labels:
            return [
                Term(sign, _formula(node), labels, words_end=words[-1].end_pos if words else None)
            ]
        first, *rest = (replace(term, sign=sign * term.sign) for term in node)
        return [replace(first, set_apart=True), *rest]

    def later(self, link: Token, sign: int, node: _Node, *words: Token) -> list[Term]:
        first, *rest = self.term(_sign(link) * sign, node, *words)
        # In "2d6 plus 3" the number is a modifier.
        modifier = link == "plus" and not first.labels and not dice_in(first.formula)
        return [
            replace(first, set_apart=True) if link.type == "JOIN" and not modifier else first,
            *rest,
        ]

    def product(self, left: _Node, operator: Token, right: _Node) -> Product:
        return Product(_formula(left), "/" if operator == "/" else "×", _formula(right))

    def group(self, *items: Token | list[Term]) -> _Node:
        terms = cast("list[Term]", items[-1])
        if any(term.labels for term in terms):
            return terms
        return terms[0].formula if len(terms) == 1 and terms[0].sign > 0 else sum_of(terms)

    def average(self, digits: Token, bracket: Token, terms: list[Term]) -> _Node:
        """The dice of a stat block's `7 (2d4 + 2)`. `2(1d6+3)` could be a product instead."""
        formula, touching = sum_of(terms), digits.end_pos == bracket.start_pos
        if not dice_in(formula) or (touching and not _is_average(int(digits), formula)):
            raise Refusal(
                "A number before a bracket is ambiguous here. "
                "Type `2*(1d6+3)` to multiply, or only the dice to roll them."
            )
        return self.group(terms)

    def number(self, digits: Token) -> int:
        if int(digits) > limits.HP:
            raise Refusal(f"A number in an amount is at most {limits.HP:,}.")
        return int(digits)

    def throw(self, text: Token) -> Throw:
        return parse_throw(text)


_PARSER = Lark(_GRAMMAR, parser="lalr", transformer=_Builder())


def plain_form(text: str) -> str:
    """An amount in lower case and plain signs, with every character left in its place."""
    if len(text) > limits.AMOUNT_LENGTH:
        raise Refusal(f"An amount has at most {limits.AMOUNT_LENGTH} characters.")
    plain = straighten(text).replace("İ", "i").lower().translate(_OPERATORS)  # İ would give two.
    return _COPIED_WITH_IT.sub(lambda found: " " * len(found[0]), plain)


def parse_terms(text: str) -> tuple[Term, ...]:
    """The terms of an amount, or a refusal that points at the first thing not understood."""
    return _terms_of(str(text))  # The cache would keep an `Amount` apart from the same text.


@lru_cache(maxsize=4096)
def _terms_of(text: str) -> tuple[Term, ...]:
    plain = plain_form(text)
    brackets = plain.replace("[[", "(").replace("]]", ")")
    depths = accumulate(1 if each == "(" else -1 for each in re.findall("[()]", brackets))
    if max(depths, default=0) > limits.BRACKET_DEPTH:
        raise Refusal(f"An amount has at most {limits.BRACKET_DEPTH} levels of brackets.")
    require_supported(plain)
    try:
        terms = cast("list[Term]", _PARSER.parse(plain))
    except UnexpectedInput as error:
        ended = isinstance(error, UnexpectedToken) and error.token.type == "$END"
        place = len(text) if ended else error.pos_in_stream or 0
        raise Refusal(
            "I cannot read that amount from the arrow on: {} ➜ {}\n"
            "Type something like `7`, `2d6+3` or `1d8 slashing + 2d6 fire`.",
            text[:place].strip(),
            text[place:].strip() or "(something is missing here)",
        ) from None
    if sum(dice_in(term.formula) for term in terms) > limits.DICE:
        raise Refusal(f"An amount has at most {limits.DICE} dice.")
    return tuple(terms)
