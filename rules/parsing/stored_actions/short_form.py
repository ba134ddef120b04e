"""Reads a short form, such as `+4 to hit, 2d4+2 slashing, DC 10 con or paralyzed, save ends`."""

from rules.model.stored_action import StoredAction
from rules.parsing.stored_actions.builders import StoredActionBuilder
from rules.parsing.stored_actions.prose import continue_in_prose
from rules.parsing.stored_actions.short_clauses import ClauseReader
from rules.parsing.stored_actions.short_effects import read_effects
from rules.parsing.stored_actions.short_terms import ShortTerm
from rules.parsing.stored_actions.stored_amounts import stored_amount
from rules.parsing.stored_actions.text import pattern
from rules.parsing.stored_actions.usage import Usage
from rules.refusal import Refusal
from rules.rulebook import Rulebook

_BONUS_TERM = pattern(r"([+-]?) ?(\d*d)?(\d+)")
_HEALS = {"heal", "temp"}
_GIVES_A_KIND = {"to_hit", "save", "amount", *_HEALS}


def read_short_form(name: str, text: str, book: Rulebook, usage: Usage) -> StoredAction | None:
    """The action that a short form gives, with any prose around it. None if there is none."""
    clauses = ClauseReader(book)
    clauses.read(text)
    kinds = {term.kind for term in clauses.terms}
    if kinds.isdisjoint(_GIVES_A_KIND):
        return None
    action = StoredActionBuilder(notes=clauses.before)
    for term in clauses.terms:
        _read_setting(action, term, usage, book)
    _read_range(action, [term.text for term in clauses.terms if term.kind == "attack_kind"])
    if kinds.isdisjoint(_HEALS):
        read_effects(action, clauses.terms, book)
    else:
        _read_healing(action, clauses.terms)
    return continue_in_prose(action.build(name, book), clauses.after, book)


def _read_setting(
    action: StoredActionBuilder, term: ShortTerm, usage: Usage, book: Rulebook
) -> None:
    """Read a term whose meaning does not depend on its place."""
    match term.kind:
        case "limit":
            usage.take(term.found)
        case "to_hit":
            _read_bonus(action, term.found["bonus"], book)
        case "area":
            action.set_area(term.found["feet"])
            if shape := term.found["shape"]:
                action.notes.append(f"The area is a {shape.lower()}")
        case "remark":
            action.notes.append(term.text)


def _read_range(action: StoredActionBuilder, descriptions: list[str]) -> None:
    words = set(" ".join(descriptions).lower().split())
    action.spell = "spell" in words
    if "long" in words or (words & {"range", "ranged"} and not words & {"close", "melee", "reach"}):
        action.range = "long"


def _read_bonus(action: StoredActionBuilder, bonus: str, book: Rulebook) -> None:
    if action.kind == "attack":
        raise Refusal("An attack has one bonus to hit. Add each attack as an action of its own.")
    pieces = _BONUS_TERM.findall(bonus)
    action.set_bonus(sum(int(sign + digits) for sign, die, digits in pieces if not die))
    if dice := "".join(sign + die + sides for sign, die, sides in pieces if die):
        action.bonus_dice = stored_amount(dice, book).replace(" ", "").removeprefix("+")


def _read_healing(action: StoredActionBuilder, terms: list[ShortTerm]) -> None:
    kinds = {term.kind for term in terms} & {*_GIVES_A_KIND, "condition", "ongoing", "half"}
    if len(kinds) > 1:
        raise Refusal("An action that heals does nothing else. Add the rest as another action.")
    action.kind, action.temporary = "heal", "temp" in kinds
    action.amount = [term.text for term in terms if term.kind in _HEALS]
    action.notes += [term.text for term in terms if term.kind in {"duration", "until", "save_ends"}]
