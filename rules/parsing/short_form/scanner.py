"""Finds the term that begins at a place in a clause."""

import re
from functools import cache

from rules.amounts.parts import parse_amount
from rules.amounts.terms import labels_in
from rules.model.rulebook import Rulebook
from rules.names import closest
from rules.parsing.common.modifiers import MODIFIER, modifiers_in
from rules.parsing.common.text import pattern
from rules.parsing.common.usage import USAGE
from rules.parsing.common.words import book_pattern
from rules.parsing.conditions import parse_condition
from rules.parsing.short_form import attacks, effects, settings, steps, times
from rules.parsing.short_form.terms import FEET, Shape, ShortTerm, TermKind
from rules.refusal import Refusal

# In the order in which they are tried.
_SHAPES: list[Shape] = [
    ("usage", USAGE.pattern),
    *times.SHAPES,
    *settings.SHAPES,
    *effects.SHAPES,
    *steps.SHAPES,
    *attacks.SHAPES,
    ("self", r"(?:on |to )?(?:my|your|it)?self\b:?"),
    ("separately", r"separately\b|either way\b|^target$"),
    ("remark", rf"\d+{FEET}$|\d+ ?(?:/|per ) ?[a-z]{{3,}}$"),
    ("remark", r"\+ ?\d+ [a-z]+ per (?:slot )?level$"),
    ("boilerplate", r"one (?:target|creature)\b|hit:?(?= )|^words only$"),
    ("boilerplate", r"on (?:a )?fail(?:ure|ed save)?\b"),
    ("boilerplate", r"negates$|^no damage on (?:a )?(?:save|success)$"),
]

_AMOUNT = pattern(
    r"(?:(?:takes?|taking|deals?|for|damage:?|dmg:?|gains?(?= \S+ temp)) )?"
    r"(?:(?P<use>ongoing|heal(?:s|ing)?|temp(?:orary)?(?: hp)?):? )?(?P<plus>\+ ?)?(?=[(\[]*d?\d)"
)
_AFTER_AMOUNT = pattern(
    r" (?:(?P<use>ongoing|heal(?:ing)?|temp(?:orary)?)(?: hp| hit points)?|hp|hit points)\b"
)
_USES: dict[str, TermKind] = {"": "amount", "ongo": "ongoing", "heal": "heal", "temp": "temp"}
_WORD_START = re.compile(r" \(?")
_SEVERAL_PARTS = pattern(r"\d.*(?:\+ ?| and )\d*d\d")
_DICE_AND_OTHERS = pattern(r"d\d+(?: ?[+-] ?\d+)? \(\d+d\d.{0,2}$")
_JOINS = pattern(r"(?:and|or)\b")
_WORDS = pattern(r"(?<![\w%])[a-z]+\b(?: [a-z]+\b)*")
_CONDITION = pattern(r'(?:(?:be|become|is|knocked|falls?) ){0,2}("[^"]{1,40}"|[a-z]+\b)')
_PARTICIPLE = pattern(r".*(?:ed|ing)")
_TYPO_LIKENESS = 80


def read_term(clause: str, at: int, book: Rulebook, *, after_save: bool) -> ShortTerm | None:
    """The term that begins at a place in a clause."""
    return (
        _modifier(clause, at, book)
        or _keyword(clause, at, book)
        or _amount(clause, at, book)
        or _condition(clause, at, book, after_save=after_save)
    )


def is_amount(text: str, book: Rulebook) -> bool:
    try:
        parse_amount(text, book)
    except Refusal:
        return False
    return True


def is_misspelt_type(word: str, book: Rulebook) -> bool:
    return bool(closest(word, book.type_words, likeness=_TYPO_LIKENESS))


def _modifier(clause: str, at: int, book: Rulebook) -> ShortTerm | None:
    found = book_pattern(MODIFIER, book).match(clause, at)
    if found and modifiers_in(found[0], book):
        return ShortTerm("modifier", found[0], found, found.end())
    return None


@cache
def _shapes(book: Rulebook) -> list[tuple[TermKind, re.Pattern[str]]]:
    return [(kind, book_pattern(typed, book)) for kind, typed in _SHAPES]


def _keyword(clause: str, at: int, book: Rulebook) -> ShortTerm | None:
    for kind, shape in _shapes(book):
        if found := shape.match(clause, at):
            return ShortTerm(kind, found[0], found, found.end())
    return None


def _amount(clause: str, at: int, book: Rulebook) -> ShortTerm | None:
    """An amount, up to the next term. One with a slip in it is taken too, to be refused."""
    opening = _AMOUNT.match(clause, at)
    if not opening:
        return None
    gaps = _WORD_START.finditer(clause, opening.end())
    end = next((gap.start() for gap in gaps if _ends_amount(gap, book)), len(clause))
    text = clause[opening.end() : end].removesuffix(",")
    text = text.removesuffix(")") if text.count(")") > text.count("(") else text
    if not is_amount(text, book) and any(_is_prose(run, book) for run in _WORDS.findall(text)):
        return None
    if opening["plus"] and not _is_added_damage(text, book):
        return None
    after = _AFTER_AMOUNT.match(clause, end)
    use = (after["use"] if after else None) or opening["use"] or ("heal" if after else "")
    return ShortTerm(_USES[use[:4].lower()], text, opening, after.end() if after else end)


def _is_added_damage(text: str, book: Rulebook) -> bool:
    """Whether a bonus is one to damage, unlike `+2 strength` or `+10 speed`."""
    words = [word for word in text.lower().split() if word.isalpha()]
    labels = labels_in(" ".join(words))
    known = all(is_amount(f"1 {word}", book) or is_misspelt_type(word, book) for word in labels)
    return known and bool(labels or not words or {"damage", "dmg"} & {*words})


def _ends_amount(gap: re.Match[str], book: Rulebook) -> bool:
    clause, at = gap.string, gap.end()
    word = clause[at:].partition(" ")[0].lower()
    if word in book.conditions or _JOINS.match(word) or _AFTER_AMOUNT.match(clause, gap.start()):
        return True
    after_label = clause[gap.start() - 1].isalpha() and not clause.endswith("plus", 0, gap.start())
    if "(" in gap[0] and word[:1].isdigit() and (after_label or _after_dice(gap)):
        return True
    keyword = _keyword(clause, at, book)
    if keyword and keyword.kind == "growth" and _SEVERAL_PARTS.search(keyword.text):
        raise Refusal("Put a comma before what it gains, as in `8d6 fire, +1d6 per level`.")
    # In "1d8 +3 +5 to hit", nothing says where the amount ends.
    return bool(keyword and (keyword.kind != "to_hit" or after_label))


def _after_dice(gap: re.Match[str]) -> bool:
    """As in `2d6 (1d6 if bloodied)`. In `7 (2d6)` and `2d6 (7)`, both are one amount."""
    return bool(_DICE_AND_OTHERS.search(gap.string, 0, gap.end() + len("10d1")))


def _is_prose(words: str, book: Rulebook) -> bool:
    """Whether the words after a number are more than its labels and a slip of the finger."""
    labels = [word for word in words.split() if word.lower() not in {"damage", "plus"}]
    unknown = [word for word in labels if not is_amount(f"1 {word}", book)]
    return len(labels) > 1 and not all(is_misspelt_type(word, book) for word in unknown)


def _condition(clause: str, at: int, book: Rulebook, *, after_save: bool) -> ShortTerm | None:
    """A condition or, in quotes or straight after a save, a label such as `cursed`."""
    found = _CONDITION.match(clause, at)
    if not found:
        return None
    word, rest = found[1], clause[found.end() :].lstrip(" (")
    stands_alone = not rest or _JOINS.match(rest) or _keyword(rest, 0, book)
    name = book.condition_words.get(word.lower())
    if not name and (word[0] == '"' or (after_save and stands_alone)):
        label = parse_condition(word, book, custom=True)
        name = label if word[0] == '"' or _PARTICIPLE.fullmatch(word) else None
    return ShortTerm("condition", name, found, found.end()) if name else None
