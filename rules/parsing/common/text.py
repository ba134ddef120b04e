"""What every reader of an action's text needs: cleaning it, splitting it, and patterns."""

import re
from collections.abc import Callable, Iterable
from functools import cache

from rules import limits
from rules.typography import shorten, single_spaced, straighten

NUMBER_WORDS = {
    word: number
    for number, word in enumerate(
        ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"), start=1
    )
} | {"eleven": 11, "twelve": 12, "a": 1, "an": 1}
NUMBER = rf"(?:\d{{1,9}}|{'|'.join(NUMBER_WORDS)})\b"
SHAPE = r"(?:radius|cone|line|cube|sphere|square|emanation|cylinder)"

_INVISIBLE = str.maketrans("", "", "\u00ad\u200b\ufeff")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")
# A star that multiplies, and an underscore inside a word, are not Markdown.
_EMPHASIS = re.compile(
    r"((?<=[\d)!%]) ?\* ?(?=[\d(])|(?<=[^\W_])\*(?=\d)|(?<=[^\W_])_(?=[^\W_]))|[*_`]"
)
_COMMENT = re.compile(r"<!--.{0,500}?-->")
_SPACE_BEFORE_A_STOP = re.compile(r" (?=[.,;](?: |$))")
_SENTENCE_END = re.compile(r" (?<=[.!?] )(?:(?<!\d! )(?<!\bft\. )(?<!\bvs\. )|(?<=ft\. )(?=[A-Z]))")


@cache
def pattern(source: str) -> re.Pattern[str]:
    """A regular expression that ignores letter case, and whose digits and letters are ASCII."""
    return re.compile(source, re.IGNORECASE | re.ASCII)


NOT_PLAYED = pattern(r"[.,;]? ?\bNot played: ?")  # All that follows is kept as words.


class Rewrites:
    """Replacements to make in order: a cue, a pattern, and what replaces it.

    The cue is lower-case text that any match holds. Looking for it is far quicker than the pattern.
    """

    def __init__(self, *rewrites: tuple[str, str, str | Callable[[re.Match[str]], str]]) -> None:
        self._rewrites = rewrites

    def apply(self, text: str) -> str:
        lowered = text.lower()
        for cue, old, new in self._rewrites:
            if cue in lowered:
                text, changes = pattern(old).subn(new, text)
                lowered = text.lower() if changes else lowered
        return text


def clean(text: str) -> str:
    """The text on one line, with plain quotes and hyphens, and without Markdown's emphasis."""
    if not text.isascii():  # In prose, a long dash is no minus.
        text = "—".join(map(straighten, text.translate(_INVISIBLE).split("—")))
    if not text.isprintable():
        text = _CONTROLS.sub(" ", text)
    if "*" in text or "_" in text or "`" in text or "<" in text:
        text = _EMPHASIS.sub(r"\1", _COMMENT.sub(" ", text))
    text = single_spaced(text)
    if " ." in text or " ," in text or " ;" in text:
        text = _SPACE_BEFORE_A_STOP.sub("", text)
    return text.replace("--", "—")


def sentences(text: str) -> list[str]:
    """The sentences of clean text, without their full stops."""
    found = (each.strip(" ,;.") for each in _SENTENCE_END.split(text))
    return [each for each in found if each]


def split_not_played(text: str) -> list[str]:
    """The text up to `NOT_PLAYED` and, if it has that mark, the words after it."""
    return NOT_PLAYED.split(text, maxsplit=1) if "played:" in text.lower() else [text]


def number(word: str) -> int:
    """The value of something that `NUMBER` matched."""
    return NUMBER_WORDS.get(word.lower()) or int(word)


def paragraph(notes: Iterable[str]) -> str:
    """Notes as sentences, each once, within the length that an action can keep."""
    trimmed = (note.strip(" ,;") for note in notes)
    whole = (
        note[0].upper() + note[1:] + ("" if note[-1] in ".!?…:" else ".")
        for note in trimmed
        if note
    )
    return shorten(" ".join(dict.fromkeys(whole)), limits.ACTION_TEXT_LENGTH)
