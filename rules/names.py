"""Validating, comparing and suggesting names."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from rapidfuzz import fuzz, process

from rules import limits
from rules.refusal import Hint, Refusal
from rules.typography import straighten

EVERYONE = "all"
NOBODY = "nobody"
ME = "me"
CALLER_WORDS = (ME, "myself")

# Letters whose accent Unicode does not take apart. Stored keys depend on this very table.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "\u0131": "i", "æ": "ae", "œ": "oe", "’": "'"}
)
# These would reverse the rest of the line that the name stands in.
_DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
_NO_QUOTES = str.maketrans("", "", "'\"`「」")
_HYPHEN_OUTSIDE_NUMBERS = re.compile(r"-(?:(?<![0-9]-)|(?![0-9]))")
_WORD = re.compile(r"[^\W_]+(?:['’]\w+)*")
_SUGGESTIONS = 5
_NUMBERED = re.compile(r"(.+) ([0-9]{1,6})")
_PLURALS = [
    (re.compile(ending), replacement)
    for ending, replacement in (
        (r"(?<=[a-z]{2}[^eiu])s$", "s"),
        (r"(s|x|z|sh|ch)$", r"\1es"),
        (r"(?<=[^aeiou])y$", "ies"),
        (r"(?<=[lr])f$|(?<=ie)f(?<![Cc]hief)$", "ves"),
        (r"(?<![Hh]u)(?<![Ss]ha)([Mm])an$", r"\1en"),
        (r"(?<=[A-Za-z])$", "s"),
    )
]


def fold(text: str) -> str:
    """The text without letter case, accents or spaces: the form in which names compare.

    Databases hold it as a key, so its result for a text must never change.
    """
    return _fold_cached(text) if len(text) <= limits.NAME_LENGTH else _fold(text)


def _fold(text: str) -> str:
    if text.isascii():
        return "".join(text.lower().split())
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_PLAIN)
    return "".join(
        letter
        for letter in letters
        if not (
            letter.isspace()
            or "\u0300" <= letter <= "\u036f"
            or unicodedata.category(letter) == "Cf"
        )
    )


_fold_cached = lru_cache(maxsize=4096)(_fold)


def loose(text: str) -> str:
    """The folded text without hyphens, quotes or apostrophes, for when `fold` finds no match.

    A hyphen between digits stays: `Rat 1-3` is not Rat 13.
    """
    return _HYPHEN_OUTSIDE_NUMBERS.sub("", straighten(fold(text)).translate(_NO_QUOTES))


def starting_with(prefix: str, keys: Iterable[str]) -> list[str]:
    """The keys that begin with a prefix. A number is never cut short: `rat1` is not `rat10`."""
    found = [key for key in keys if key.startswith(prefix)] if prefix else []
    if prefix[-1:].isdigit():
        return [key for key in found if not key[len(prefix) : len(prefix) + 1].isdigit()]
    return found


def tidy(text: str) -> str:
    """A typed name or label on one line, or a refusal if it cannot serve as one."""
    name = " ".join(text.split())
    if len(name) > limits.NAME_LENGTH:
        raise Refusal("A name has at most {} characters. Shorten {}.", limits.NAME_LENGTH, name)
    if not fold(name).strip(","):
        raise Refusal("A name needs at least one letter, digit or symbol.")
    if any(
        unicodedata.category(letter) in {"Cc", "Cs"}
        or unicodedata.bidirectional(letter) in _DIRECTION_CONTROLS
        for letter in name
    ):
        raise Refusal("That name holds an invisible control character. Type it again by hand.")
    return name


def creature_name(text: str) -> str:
    """A tidy name that a list of targets cannot mistake for one of its own words."""
    name = tidy(text)
    if fold(name) in {EVERYONE, NOBODY, *CALLER_WORDS}:
        raise Refusal("{} has a meaning of its own in commands. Pick another name.", name)
    return name


def as_target(name: str) -> str:
    """A name as a target is typed. Older characters may be called Me, which needs quotes."""
    return f'"{name}"' if fold(name) in CALLER_WORDS else name


def split_number(name: str) -> tuple[str, int | None]:
    """The base name and number of a copy: `Goblin 2` gives `Goblin` and 2."""
    match = _NUMBERED.fullmatch(name)
    return (match[1], int(match[2])) if match else (name, None)


def closest(text: str, known: Iterable[str], *, likeness: int = 60) -> list[str]:
    """Up to five of the known words that look like the text, the likeliest first."""
    found = process.extract(
        text,
        list(known),
        scorer=fuzz.ratio,
        processor=fold,
        score_cutoff=likeness,
        limit=_SUGGESTIONS,
    )
    return [word for word, _, _ in found]


def unknown(
    what: str, text: str, known: Iterable[str], *, otherwise: str = "", hint: Hint | None = None
) -> Refusal:
    """A refusal of a word that is not known, with suggestions if there are any."""
    if suggestions := _suggestions(text, list(known)):
        return Refusal(f"There is no {what} called {{}}. Did you mean {{}}?", text, suggestions)
    return Refusal(f"There is no {what} called {{}}. {otherwise}".strip(), text, hint=hint)


def _suggestions(text: str, known: Sequence[str]) -> list[str]:
    key = fold(text)
    holding = sorted((word for word in known if len(key) > 2 and key in fold(word)), key=len)
    return list(dict.fromkeys([*holding, *closest(text, known)]))[:_SUGGESTIONS]


def match_name(text: str, names: Sequence[str], what: str) -> str:
    """The one name that a text means: all of it, its start, or the start of a later word."""
    names = list(dict.fromkeys(names))
    for found in matches(text, names):
        if len(found) == 1:
            return found[0]
        if found:
            raise Refusal("{} fits {}. Type more of the name.", text, found)
    if names and not _suggestions(text, names):
        raise Refusal(f"There is no {what} called {{}}. Pick from {{}}.", text, names)
    raise unknown(what, text, names)


def matches(text: str, names: Sequence[str]) -> Iterator[list[str]]:
    """The names that the text fits in each way, the strictest way first."""
    yield [name for name in names if name == text]
    for form in (fold, loose):
        key = form(text)
        yield [name for name in names if key and form(name) == key]
    for form in (fold, loose):
        key = form(text)
        yield [name for name in names if starting_with(key, [form(name)])]
    yield [name for name in names if starting_with(key, from_later_words(name))]


def from_later_words(name: str) -> list[str]:
    """The loose form of a name from each word but the first: `Old Bog Hag` gives two."""
    return [loose(name[word.start() :]) for word in _WORD.finditer(name) if word.start()]


def words_of(name: str) -> list[str]:
    """Each word of a name, in the loose form."""
    return [loose(word) for word in _WORD.findall(name)]


def plural(name: str) -> str:
    """The plural of a creature's name, by the usual rules of English."""
    head, of, rest = name.partition(" of ")
    for ending, replacement in _PLURALS:
        if ending.search(head):
            return ending.sub(replacement, head) + of + rest
    return f"{name} group"
