"""Spells out what people shorten as they type, and names the slips that they make."""

from collections.abc import Iterator
from functools import lru_cache

from rapidfuzz.distance import OSA

from rules.model.rulebook import Rulebook
from rules.names import closest
from rules.parsing.common import modifiers
from rules.parsing.common.text import Rewrites, pattern
from rules.parsing.short_form import settings, steps
from rules.refusal import Refusal

_CLOSES = r"(?=$|[,;.])"
_ROLLS = r"(?:(?:all|melee|ranged|weapon|str|dex|con|int|wis|cha) )*(?:attacks|saves|checks)"
_OPENING_A_CLAUSE = {
    rf"BA{_CLOSES}": "bonus action",
    rf"(?:r|rech\.? ?)?([1-5]-6){_CLOSES}|rech\.? ?(\d)\b": r"recharge \1\2",
    rf"(?:L(\d)|(\d)(?:st|nd|rd|th)(?:[ -]level slot)?){_CLOSES}": r"level \1\2",
    rf"(?:regain|restore|cure)s? (?=[\dd+ ]+(?:hp)?{_CLOSES})": "heal ",
    r"heals? (?:me|self|myself) (?=\d)": "self, heal ",
    rf"([+-]\d*d?\d+) (?={_ROLLS}\b(?! per))": r"\1 to ",
    r"([+-]\d*d?\d+) (?:to hit|attack) and damage\b": r"\1 to attacks and damage",
}
_ANY_OPENING = pattern(rf"[,;] (?:{'|'.join(_OPENING_A_CLAUSE)})")
_OPENINGS = Rewrites(
    *(("", rf"(?:^|(?<=[,;] ))(?:{short})", full) for short, full in _OPENING_A_CLAUSE.items())
)
_ANYWHERE = Rewrites(
    ("/", rf"(?<=\d)/(short|long){_CLOSES}", r"/\1 rest"),
    (" to hit", r"^([2-9]) ?x (?=\+\d+ to hit)", r"\1 attacks, "),
    ("to hit x", rf"(?<=to hit) x ?([2-9]){_CLOSES}", r", \1 attacks"),
    ("thp", r"(?<=\d) ?thp\b", " temp"),
    ("rd", r"(?<=\d) ?rds?\b(?<!3rd)", " rounds"),
    ("rnd", r"(?<=\d) ?rnds?\b", " rounds"),
    ("til", r"\btill? (?=(?:the )?(?:end|start)\b)", "until "),
    (" & ", r"(?<=[a-z]) & (?=\d)", " + "),
    ("or cast", r"\b(until (?:it|I) )(attacks?) or (casts?)\b", r"\1\2 or \1\3"),
    ("repeat save", r"(?<!can )\brepeat save(?: (?:each|every) turn)?(?=\)|$|[,;.])", "save ends"),
    ("b/p/s", r"\bb/p/s\b", "bludgeoning, piercing and slashing"),
)

_BARE_BONUS = pattern(r"[+-] ?\d+(?: to (?!hit)[hit]{1,4})?|(?!1/2)\d+(?:-\d+|/\d)")
_DASH_OR_MINUS = pattern(r"to hit - \d*d?\d+$")
_SLIPS = [
    (pattern(shape), advice)
    for shape, advice in (
        (r"DC ?\d+(?: or\b.*)?$", "{} needs an ability after the number, as in `DC 13 con`."),
        (
            r"(?:str|dex|con|int|wis|cha)\w* save (?:for half|negates)|(?:reflex|will) (?:DC )?\d",
            "I cannot read {} as a save. Write it like `DC 15 dex, 8d6 fire, half`.",
        ),
        (r"saves? (?:to end|ends? it|end)$", "I cannot read {}. Write it like `save ends`."),
        (
            r"\d+ ?x ?\d*d\d+ ?[+-] ?\d",
            "{} can be read in two ways. Write it like `3d4+3`, or `1d4+1, 3 darts`.",
        ),
    )
]
_KEYWORDS = (
    *("recharge", "concentration", "legendary", "reaction", "bonus", "action", "repeats", "costs"),
    *("level", "cantrip", "short", "rest", "turn", "rounds", "minute", "until", "damaged", "start"),
    *("before", "roll", "when", "failed", "succeed", "always", "self", "halve", "reduce"),
    *("half", "ends", "ongoing", "heal", "thrown"),
    *(*steps.KEYWORDS, *settings.KEYWORDS, *modifiers.KEYWORDS),
    *("save", "for", "next", "end", "long", "once", "hit", "day", "hour", "temp"),
)
_LONG_WORD = pattern(r"\b[a-z]{4,}\b")
_WORD = pattern(r"\b[a-z]{2,}\b")
_TYPO_LIKENESS = 80


def spelt_out(text: str) -> str:
    """The text with one word for each thing, so that the shapes need no more."""
    return _ANYWHERE.apply(_OPENINGS.apply(text) if _ANY_OPENING.search(f", {text}") else text)


def corrections(clause: str, book: Rulebook) -> Iterator[str]:
    """The clause with its long words respelt, and then with each word a letter away."""
    if clause.lower() == "recharge":
        yield "recharge 5"
    if (respelt := _LONG_WORD.sub(lambda word: _corrected(word[0], book), clause)) != clause:
        yield respelt
    for word in _WORD.finditer(clause):
        for keyword in _a_letter_away(word[0].lower()):
            yield clause[: word.start()] + keyword + clause[word.end() :]


@lru_cache(maxsize=4096)
def _a_letter_away(word: str) -> list[str]:
    return [each for each in _KEYWORDS if OSA.distance(word, each, score_cutoff=1) == 1]


@lru_cache(maxsize=4096)
def _corrected(word: str, book: Rulebook) -> str:
    one_slip = 100 - 100 // len(word)  # In a short word, that is a large part.
    known = [*_KEYWORDS, *book.type_words, *book.conditions]
    near = closest(word, known, likeness=min(one_slip, _TYPO_LIKENESS))
    return near[0] if near and near[0] != word.lower() else word


def refuse_a_broken_term(clause: str, *, alone: bool) -> None:
    for slip, advice in _SLIPS:
        if slip.match(clause):
            raise Refusal(advice, clause)
    if not alone and _DASH_OR_MINUS.search(clause):
        raise Refusal("{} can be read in two ways. Write it like `+7-1d4 to hit, 1d8`.", clause)
    if not alone and _BARE_BONUS.fullmatch(clause):
        raise Refusal("Say what {} is for, as in `+5 to hit` or `1d8+5 slashing`.", clause)
