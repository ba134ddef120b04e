"""Reads damage as stat blocks print it: `7 (1d8 + 3) slashing damage plus 3 (1d6) fire damage`."""

import re
from dataclasses import dataclass, field

from rules.model.rulebook import Rulebook
from rules.parsing.common.text import pattern

_DICE = r"\d{0,9}d\d{1,9}(?: ?[+-] ?\d{1,9}(?:d\d{1,9})?){0,4}"
QUANTITY = rf"(?:\d{{1,9}} ?\( ?(?:{_DICE}|\d{{1,9}}) ?\)|{_DICE}|\({_DICE}\)|\d{{1,9}})"

_PART = pattern(
    rf"(?P<quantity>{QUANTITY})(?: points? of)?(?: (?P<magical>magical))?"
    r"(?: damage\b|(?<=\))(?= plus |$)"
    r"| (?P<type>[a-z]+)\b"
    r"(?:(?P<other_types>(?:,? (?!(?:and|is|or|damage) )[a-z]+){0,8},? or [a-z]+)? damage\b)?)"
    r"(?: \([^()]{0,40}choice\))?"
)
_ANY_PART = rf"{QUANTITY} (?:[a-z]+ )?damage"
_PLUS = pattern(r"[,—]? ?(?:plus|and|\+) (?:an (?:additional|extra) )?|, (?!.*\bor \d)")
_ALTERNATIVE = pattern(
    r"(?: in (?:melee|[a-z]+ form))?"
    r"(?:[,—]? ?(?P<bracket>\()?or |, (?=[^,]+ (?:if|with|while|when) ))"
    rf"(?P<words>(?:{_ANY_PART}|half damage(?= (?:if|while|when) ))(?: plus {_ANY_PART}){{0,4}}.*?)"
    r"(?=[,—]? ?plus \d|,? or \d|, \d|,? and (?:the|it|if)\b|$)"
)
# Any other words after a part say when it is dealt, as in "if the attack had advantage".
_UNCONDITIONAL = pattern(
    r"$|[,;—](?! ?(?:if|when|unless|while|but only|provided)\b)| \(?or \d"
    r"| (?:and|plus|\+|in (?:melee|[a-z]+ form),? or) "
    r"| at the (?:start|end) of each of its turns| or half damage (?:if|while|when) "
)


@dataclass
class ProseDamage:
    """Damage read from prose: its parts, the alternatives to it, and where it ends."""

    end: int
    parts: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def dice_of(quantity: str) -> str:
    """What to roll for a `QUANTITY`: the dice, where an average comes with them."""
    return quantity.rpartition("(")[2].strip(" )")


def read_damage(text: str, at: int, book: Rulebook) -> ProseDamage | None:
    """The damage that begins at a place in a sentence, as far as it is dealt in every case."""
    damage = ProseDamage(at)
    if not _take_part(damage, text, at, book):
        return None
    while _take_alternative(damage, text) or _take_plus(damage, text, book):
        pass
    return damage


def _take_alternative(damage: ProseDamage, text: str) -> bool:
    if found := _ALTERNATIVE.match(text, damage.end):
        words = found["words"].removesuffix(")") if found["bracket"] else found["words"]
        damage.notes.append(f"Or {words}")
        damage.end = found.end()
    return bool(found)


def _take_plus(damage: ProseDamage, text: str, book: Rulebook) -> bool:
    plus = _PLUS.match(text, damage.end)
    return bool(plus and _take_part(damage, text, plus.end(), book))


def _take_part(damage: ProseDamage, text: str, at: int, book: Rulebook) -> bool:
    part = _PART.match(text, at)
    if not part or not _UNCONDITIONAL.match(text, part.end()):
        return False
    if part["type"] and part["type"].lower() not in book.type_words:
        return False
    dice = dice_of(part["quantity"])
    words = [dice.replace(" ", ""), part["magical"], part["type"]]
    damage.parts.append(" ".join(filter(None, words)).lower())
    if part["other_types"]:
        others = re.sub(r"^,? (?:or )?", "", part["other_types"])
        damage.notes.append(f"The {dice} {part['type']} may be {others} instead")
    damage.end = part.end()
    return True
