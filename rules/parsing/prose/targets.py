"""The words in which stat blocks name a target, and say which targets an effect applies to."""

from rules import limits
from rules.parsing.common.text import NUMBER, SHAPE, number, pattern

TARGET = (
    r"(?:it|(?:the|an?|that|each) (?:[a-z]+(?:ed|ing) )?(?:target|creature|victim)|the sleeper)"
    r"(?![\w'])"
)
KIND_OF_CREATURE = (
    r"(?:smaller|larger|living|aberration|beast|celestial|fey|fiend|humanoid|monstrosity|undead"
    r"|elf|dwarf)s?"
)

# These are left out of `KIND_OF_CREATURE`, since a monster is often called by one of them.
_CREATURE_WORD = (
    rf"(?:{KIND_OF_CREATURE}|size|tiny|small|medium|large|huge|gargantuan|creature|construct"
    r"|dragon|elemental|giant|ooze|plant|or a flammable object)\b"
)
_SMALL_WORD = r"(?:an?|or|and|nor|not|neither|other|than|that|is|isn't|non)\b"
_KIND = rf"is(?:n't)?(?:,?(?:[ -]{_SMALL_WORD}){{0,4}}[ -]{_CREATURE_WORD}){{1,8}}"
_PERCEIVES = (
    r"can (?:see|hear)(?: (?:and|or) (?:see|hear))? (?:it|the [a-z-]+(?: (?!and\b)[a-z-]+)??)"
)
_HAS_A_GRIP_FREE = (
    r"[\w' -]{1,34}? (?:isn't|is not|doesn't|does not) "
    r"(?:already (?:grappling|constricting)(?: (?:a|another) [a-z]+)?"
    r"|(?:already )?have [\w ]{1,30} grappled)"
)
# A condition on the target that the bot cannot see. It leaves the effect in play, and is shown.
# Conditions on what happens ("if it moved 20 feet", "if this kills it") are left out on purpose.
PROVISO = (
    rf"if (?:(?:the target|the creature|target|it) (?:{_KIND}|{_PERCEIVES})"
    rf"(?: and {_HAS_A_GRIP_FREE})?|{_HAS_A_GRIP_FREE})"
)
_PROVISO_FIRST = pattern(
    rf"(?:in addition, |additionally, )?(?:({PROVISO}),? (?=(?:it|the|that)\b))?(.*)"
)
_ALWAYS_TRUE = pattern(r"if (?:the target|it) is a creature(?: or a flammable object)?")

_FEET = r"[- ]?(?:foot|feet|ft\.?|')"
_NAME = (
    r"(?:it(?:self)?|s?he|him(?:self)?|her(?:self)?|the[my]|their|(?-i:[A-Z][\w'-]+)"
    r"|th(?:e|at) [a-z'-]+(?: (?!(?:and|that|who|is|in|on|can|choice|with\w*|other"
    r"|[a-z]+(?:ing|ed))\b(?!'))[a-z'-]+){0,2})\b"
)
# Where the targets are, and that the user picks them. Whoever names the targets has ruled on it.
_PLACE = pattern(
    rf"(?:up to )?\b\d{{1,4}}{_FEET}[- ](?:{SHAPE}|long|wide|high|tall|thick|diameter)\b"
    rf"|(?:within|in|audible(?: out to| up to| to)?) \d{{1,4}}{_FEET}"
    r"|\bspread(?:s|ing) around corners"
)
_PICKED = pattern(rf"\b{_NAME} (?:can see(?! {_NAME})|chooses)|\bof {_NAME} (?:choice|choosing)")
_ANYONE = pattern(
    r"(?:(?:of [a-z-]+(?:'s choice|$)"
    rf"|(?:of|on|from|in) {_NAME}|it|the|an?|that|this|one|any|each|every|all|of|those|these"
    r"|other|tgts?|targets?|creatures?|enem(?:y|ies)|foes?|in|on|at|is|are|and|area|range|point|centered"
    r"|originating|caught|within|objects|its|choice|hostile|another|space"
    rf"|{SHAPE})\b[, ]*)*+"
)
_AREA = pattern(
    rf"\b(\d{{1,3}}){_FEET}[- ](?:{SHAPE}|long(?=,? \d|,? line| and \d+{_FEET} wide))"
    rf"|\bwide,? (?:and )?(\d{{1,3}}){_FEET}[- ]long"
)
_AROUND = pattern(
    rf"\b(?:each|every|all|any|creatures|those)\b.{{0,120}}?\b(?:with)?in (\d{{1,3}}){_FEET}"
)
_NEAR_THE_USER = pattern(rf"^(?!.*\b(?:point|see|space)\b).*?\bwithin (\d{{1,3}}){_FEET}")
_COUNT = pattern(rf"(?:up to )?(?P<count>{NUMBER}|another) (?!of )")
_NAMED_BEFORE = pattern(r"|it|they|(?:the|each|that|an?) (?:target|creature)s?|the humanoid")
_SEVERAL = pattern(r"\b(?:each|every|all|area|space)\b")


def split_proviso(sentence: str) -> tuple[str | None, str]:
    """The `PROVISO` that opens a sentence, unless every creature meets it, and the rest."""
    found = _PROVISO_FIRST.fullmatch(sentence)
    if not found:
        return None, sentence
    return None if _ALWAYS_TRUE.fullmatch(found[1] or "") else found[1], found[2]


def proviso_notes(what: str, proviso: str | None) -> list[str]:
    """The note that shows a `PROVISO`, if it needs one."""
    if not proviso or _ALWAYS_TRUE.fullmatch(proviso):
        return []
    return [f"{what} only if {proviso[3:]}"]


def without_places(words: str) -> str:
    """The words without their ranges and areas."""
    words = _PLACE.sub("", words)
    return _PICKED.sub("", words) if "can see" in words or "choice" in words else words


def target_notes(who: str, *, counted: bool = False) -> list[str]:
    """The note that shows whom an action may target, unless that is anyone within its reach."""
    if who in ("one target", "one creature"):
        return []
    count = _COUNT.match(who) if counted or who.startswith("1 ") else None
    if _ANYONE.fullmatch(without_places(who[count.end() :] if count else who).lstrip()):
        return []
    return [who.strip("()") if who[0] == "(" else f"Targets: {who[0].lower()}{who[1:]}"]


def count_of(who: str) -> int:
    """How many targets the words allow, or 0 for any number."""
    found = None if _SEVERAL.search(who) else _COUNT.match(who)
    return (
        min(number(found["count"].lower().replace("another", "1")), limits.CREATURES)
        if found
        else 0
    )


def is_among_those_named(who: str) -> bool:
    """Whether the words only refer to targets that an earlier sentence may have named."""
    return bool(_NAMED_BEFORE.fullmatch(who))


def area_of(who: str, before: list[str]) -> int:
    """The area's size from the words for the targets, or else from the sentences before them."""
    shapes = (_AREA, _AROUND, _NEAR_THE_USER) if "area" in who else (_AREA,)
    earlier = (shape.search(each) for shape in shapes for each in reversed(before))
    area = _AREA.search(who) or _AROUND.match(who) or next(filter(None, earlier), None)
    return int(area[area.lastindex or 1]) if area else 0
