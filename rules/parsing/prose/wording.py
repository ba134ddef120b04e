"""Rewrites a sentence of a stat block in one standard wording, so that a small grammar reads it.

The rewrites are in `data/prose.toml`. A sentence becomes one or more statements, much as the 2024
stat blocks have them:

    Targets: up to two creatures
    DC 13 Wisdom save: the target
    Failure: takes 7 (2d6) fire damage and is knocked prone
    Success: half damage
    It repeats the save at the end of each of its turns, ending the effect on a success
    DC 13 Wisdom save halves the fire damage
"""

import re
from functools import cache, lru_cache

from rules.model.rulebook import Rulebook
from rules.parsing.common.text import Rewrites, pattern
from rules.parsing.prose.damage import QUANTITY
from rules.parsing.prose.targets import PROVISO, TARGET
from rules.parsing.saves import ABILITY

SAVE = rf"DC (?P<dc>\d{{1,9}}) (?P<ability>{ABILITY})(?: or (?P<other>{ABILITY}))? save\b"
DRAINED = "loses maximum HP equal to the"

_PIECE = re.compile(r"(?<!\\)[A-Z][A-Z_]+")
_ONLY_DAMAGE = pattern(rf"(?:{QUANTITY} [a-z]+ damage(?: plus |$))+")  # The commonest sentence.
_FINITE = {
    "be": "is", "being": "is", "have": "has", "having": "has", "taking": "takes",
    "becoming": "becomes", "falling": "falls", "gaining": "gains", "losing": "loses",
    "suffering": "suffers",
}  # fmt: skip
_INFINITIVE = pattern(
    rf"(\v|\band |, )({'|'.join(_FINITE)}|become|take|fall|drop|die|lose|contract|suffer|gain"
    r"|move|use)\b"
)


@cache
def _pieces(book: Rulebook) -> dict[str, str]:
    pieces = {
        "ABILITY": ABILITY,
        "CONDITION": f"(?:{'|'.join(book.conditions)})",
        "DAMAGE_TYPE": f"(?:{'|'.join(book.type_words)})",
        "PROVISO": PROVISO,
        "QUANTITY": QUANTITY,
        "TARGET": TARGET,
    }
    for name, piece in book.phrasing.pieces.items():
        pieces[name] = _filled(piece, pieces)
    return pieces


def _filled(source: str, pieces: dict[str, str]) -> str:
    return _PIECE.sub(lambda name: pieces.get(name[0], name[0]), source)


@cache
def with_pieces(source: str, book: Rulebook) -> re.Pattern[str]:
    """A pattern from the data, with each piece put in for its name."""
    return pattern(_filled(source, _pieces(book)))


@cache
def _rewrites(group: str, book: Rulebook) -> Rewrites:
    pieces, rows = _pieces(book), book.phrasing.rewrites[group]
    return Rewrites(*((cue, _filled(old, pieces), _filled(new, pieces)) for cue, old, new in rows))


@lru_cache(maxsize=4096)  # A book repeats its sentences.
def rewritten(words: str, book: Rulebook, *groups: str) -> str:
    """The words after these groups of rewrites."""
    for group in groups:
        words = _rewrites(group, book).apply(words)
    return words


def in_standard_terms(sentence: str, book: Rulebook) -> str:
    """The sentence with one word for each thing: `save`, `on a failure`, `half damage`."""
    if _ONLY_DAMAGE.fullmatch(sentence):
        return sentence
    return rewritten(rewritten(sentence, book, "spelling"), book, "terms")


def statements(words: str, book: Rulebook) -> list[str]:
    """The statements of words that are in standard terms."""
    lines = rewritten(words, book, "statements").split("\n") if words else []
    return [each for line in lines if (each := _in_the_third_person(line).strip())]


def _in_the_third_person(line: str) -> str:
    """`or be poisoned` has left `be poisoned`, which gives `is poisoned`."""
    if "\v" not in line:
        return line
    line = _INFINITIVE.sub(lambda x: x[1] + _FINITE.get(x[2].lower(), f"{x[2]}s"), line)
    return line.replace("\v", "")
