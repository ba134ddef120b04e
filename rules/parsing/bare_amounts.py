"""What a number with no words means under a name such as Healing Word. Elsewhere it is damage."""

from rules.model.rulebook import Rulebook
from rules.parsing.common.text import pattern
from rules.parsing.common.words import A_DAMAGE_TYPE, book_pattern
from rules.refusal import Refusal

_BARE_AMOUNT = pattern(
    r"\(?(?P<amount>\d*d?\d+(?: ?\+ ?\d+)?)\)?"
    r"(?= ?(?:[,;]|\.?$)| \(?(?:\d+/[a-z]|BA\b|bonus action))"
)
_NAMES_A_CURE = pattern(r"\b(?:heal(?:ing)?|cure|mend|repair|first aid)\b|^(?:drink )?potion$")
_GIVES_HP = pattern(r"(?P<self>self, )?(?:heal |\S+ (?P<temp>temp)\b)")
_DEALS_DAMAGE = rf"to hit|on a hit|before the roll|[\d}}] {A_DAMAGE_TYPE}\b|d\d+ to [a-z ]*damage"


def is_harmless(row: str, book: Rulebook) -> bool:
    """Whether a spell or feature neither deals damage nor gives HP, as Bless and Sleep do not."""
    if not (found := book.rows.spells.get(row) or book.rows.features.get(row)):
        return False
    deals_damage = found.choices or book_pattern(_DEALS_DAMAGE, book).search(found.text)
    return not (deals_damage or _GIVES_HP.match(found.text))


def with_amount_explained(name: str, words: str, book: Rulebook) -> str:
    """The words, with what the amount that they open with is for."""
    if not (bare := _BARE_AMOUNT.match(words)):
        return words
    amount, rest, row = bare["amount"], words[bare.end() :], book.rows.find(name)
    text = book.rows.by_name[row].text if row else "heal " * bool(_NAMES_A_CURE.search(name))
    if gives := _GIVES_HP.match(text):
        return f"{gives['self'] or ''}{'temp' if gives['temp'] else 'heal'} {amount}{rest}"
    if row and is_harmless(row, book):
        raise Refusal(
            "{} deals no damage. Add it by its name alone, or say what {} is, as in `1d6 fire`.",
            row,
            amount,
        )
    return words
