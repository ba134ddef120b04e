"""Reads and prints the two rolls: an attack, such as `+5 to hit, long`, and a save."""

from dataclasses import replace

from rules import limits
from rules.amounts.amount import Amount
from rules.model.fields import PROPERTIES
from rules.model.rulebook import Rulebook
from rules.model.steps import AttackStep, DamageStep, Effect, SavingThrow
from rules.parsing.common.amounts import as_spell, signed, signed_amount
from rules.parsing.common.outcome import at_most_steps
from rules.parsing.common.text import NUMBER, number, pattern
from rules.parsing.common.usage import only_one
from rules.parsing.common.words import Words
from rules.parsing.saves import ABILITY, saving_throw
from rules.parsing.short_form.terms import (
    FEET,
    LIKE_AN_ABILITY,
    SAVE,
    Shape,
    ShortTerm,
    ShortTerms,
    any_of,
)

_SIGNED = r"[+-] ?(?:\d{0,9}d)?\d{1,9}"
_MORE_SIGNED = rf"(?: ?{_SIGNED}){{0,5}}"
_SORT = r"(?:(?:melee|ranged|weapon|spell) ){1,3}"
_ATTACK = r"(?:(?:to[ -]hit|^hit|attack(?: roll| bonus)?|atk):? ?)"
_PLAIN = "plain weapon"  # It is known to have none of the properties.
_BONUS_TERM = pattern(r"([+-]?) ?(\d*d)?(\d+)")

SAVE_OPTIONS = {
    "advantage_in_a_fight": Words(
        "saved with advantage in a fight", r"saved? with advantage in a fight"
    ),
    "advantage": Words("saved with advantage", r"saved? with advantage"),
    "ends": Words("a success ends it", r"(?:a )?success ends it"),
    "immune_on_success": Words("immune after a success", "immune (?:after|on) a success"),
    "immune_on_end": Words("immune after it ends", "immune (?:after|when) it ends"),
    "immune_to_any": Words("whoever uses it", "whoever uses it"),
}
SHAPES: list[Shape] = [
    ("save_option", any_of(SAVE_OPTIONS)),
    ("to_hit", rf"{_ATTACK}?1?d20(?P<bonus>{_MORE_SIGNED})(?: ?to[ -]?hit\b|$|(?= \(| for ))"),
    ("to_hit", rf"(?P<bonus>(?:{_SIGNED}|\d{{1,9}}){_MORE_SIGNED}) ?(?:to[ -]?)?hit\b(?! point)"),
    ("to_hit", rf"{_ATTACK}(?P<bonus>{_SIGNED}{_MORE_SIGNED})\b(?: to hit)?"),
    ("to_hit", r"^to hit:? (?P<bonus>\d{1,9})$"),
    ("to_hit", rf"(?P<bonus>{_SIGNED}) (?:attack|atk|vs\.? AC)(?=$| \d)"),
    ("attack_kind", rf"{_SORT}(?=attack [+-])|{_SORT}attack\b(?: roll)?:?"),
    ("attack_kind", rf"(?:long|close)(?: range)?\b|(?:ranged?|reach) \d+(?:/\d+)?(?:{FEET})?"),
    ("attack_kind", rf"(?:ranged|melee|thrown)\b|^spell$|\d{{2,3}}/\d{{2,3}}\b(?:{FEET})?"),
    (
        "properties",
        rf"^(?:(?:{'|'.join(PROPERTIES)}|two handed)\b ?){{1,4}}(?:weapon)?$|^{_PLAIN}$",
    ),
    ("attacks", rf"(?P<count>{NUMBER}) (?:attack|ray|beam)s?\b"),
    ("save", rf"DC:? ?(?P<dc>\d{{1,9}}) ?(?!or\b|half\b)(?P<ability>[a-z]{{2,}})\b{SAVE}"),
    ("save", rf"(?P<ability>{LIKE_AN_ABILITY}){SAVE} \(?DC ?(?P<dc>\d{{1,9}})\b"),
    ("save", rf"(?P<ability>{ABILITY}){SAVE} (?P<dc>\d\d)\b"),
    ("save", rf"^(?P<dc>\d\d) (?P<ability>{ABILITY})\b{SAVE}"),
]


def read_save(term: ShortTerm) -> SavingThrow:
    return saving_throw(term.found["ability"], term.found["dc"])


def save_words(save: SavingThrow) -> str:
    return f"DC {save.dc} {save.ability.title()}"


def read_attack(terms: ShortTerms, hit: list[Effect], book: Rulebook) -> AttackStep:
    pieces = _BONUS_TERM.findall(terms.of("to_hit")[0].found["bonus"])
    bonus = sum(int(sign + digits) for sign, die, digits in pieces if not die)
    dice = "".join(sign + die + sides for sign, die, sides in pieces if die)
    words = set(" ".join(terms.texts("attack_kind")).lower().split())
    close = bool(words & {"melee", "reach", "close"})
    ranges = "range" in words or any("/" in word for word in words)
    far = "ranged" in words or (ranges and not words & {"close", "long"})
    only_far = "long" in words or (far and not close and "thrown" not in words)
    if "spell" in words and hit and isinstance(own := hit[0], DamageStep):
        hit = [replace(own, amount=as_spell(own.amount, book)), *hit[1:]]
    count = None
    for term in terms.of("attacks"):
        count = only_one("numbers of attacks", count, number(term.found["count"]))
    said = " ".join(terms.texts("properties")).lower().replace("two ", "two-").split()
    most = limits.MULTIATTACK_ATTACKS
    return AttackStep(
        bonus=limits.within("A bonus to hit", bonus, -limits.MODIFIER, limits.MODIFIER),
        bonus_dice=bonus_to_hit(dice, book) if dice else None,
        range="long" if only_far else "close",
        thrown="thrown" in words or (far and close),
        properties=tuple(each for each in PROPERTIES if each in said) if said else None,
        count=1 if count is None else limits.within("The number of attacks", count, 1, most),
        hit=at_most_steps(hit),
    )


def bonus_to_hit(typed: str, book: Rulebook) -> Amount:
    """It is written with no spaces: `-1d4+1d6`."""
    return Amount(signed_amount(typed, book).replace(" ", ""))


def attack_words(attack: AttackStep) -> list[str]:
    """Without what follows from a hit."""
    dice = signed(attack.bonus_dice) if attack.bonus_dice else ""
    return [
        f"{attack.bonus:+}{dice} to hit",
        *["long range"] * (attack.range == "long"),
        *["thrown"] * attack.thrown,
        *[f"{attack.count} attacks"] * (attack.count > 1),
    ]


def property_words(attack: AttackStep | None) -> list[str]:
    if attack is None or attack.properties is None:
        return []
    return [" ".join([*attack.properties, "weapon"]) if attack.properties else _PLAIN]
