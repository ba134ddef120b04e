"""A row of a sheet's table of attacks, as a short form."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import filterfalse

from bot.content import sheet_words
from bot.importers.characters.sheet import COMMA, Sheet, SheetWeapon
from rules.amounts.amount import Amount
from rules.model.action import Action
from rules.model.rulebook import Rulebook
from rules.model.steps import DamageStep
from rules.names import fold
from rules.parsing.saves import ABILITY_WORDS
from rules.refusal import Refusal

_BONUS = re.compile(r"([+-]?) ?([0-9]{1,2})(?: ?(?:to hit|vs\.? ac)|(?P<aside> ?\(.*\)))?")
_TERM = re.compile(
    r"(?P<sign>[+-]?) ?(?:(?P<dice>[0-9]{0,2} ?d ?[0-9]{1,3})"
    r"(?P<two_hands> ?/ ?(?:[0-9]? ?d)?[0-9]{1,2}\b| ?\([0-9]?d[0-9]{1,2}\))?"
    r"|(?P<number>[0-9]{1,3})|(?P<word>[a-z]+)\.?(?: mod(?:ifier)?)?)[ /,()]*"
)
_DICE = re.compile(r"([0-9]{1,2}d[0-9]{1,3})(?: ?[+-] ?(?:[0-9]+|[a-z]{3})\b)?")
_EXTRA_DAMAGE = re.compile(r"(?:^|, )(\+[0-9]{1,2}d[0-9]{1,3}(?: [a-z]+)?)(?=,|$)")
_RANGED = re.compile(r"bow\b|\b(?:sling|dart|blowgun|pistol|musket|rifle)s?\b|ammunition")
_ENCHANTED = re.compile(r"\+ ?[1-3]\b|\b[Mm]agic")
_ASIDE = re.compile(r"\(.*\)|\bx? ?[0-9]+ ?x?\b|\+")  # As in `Dagger (off hand) x2`.
_METAL = re.compile(r"\b(?:silvered|adamantine)\b", re.IGNORECASE)
_PHYSICAL = {each: each for each in ("bludgeoning", "piercing", "slashing")}
_OTHER_WORDS = {"damage": "", "dmg": "", "blunt": " bludgeoning", "pierce": " piercing"}
_RANGE = re.compile(r"[ ,(]+(?:range )?[0-9]{1,2}[05]/[0-9]{1,2}[05](?: ?ft\.?)?\)?$")


def weapon_name(weapon: SheetWeapon) -> str:
    """D&D Beyond's `Longsword, +1` without its comma, which would split it in a list."""
    return " ".join(weapon.name.replace(",", " ").split())


def row_of(name: str, book: Rulebook) -> str | None:
    """The spell or feature that a row is. A cantrip may have a note, as `Fire Bolt (120 ft)`."""
    bare = book.rows.find(_ASIDE.sub("", name)) or ""
    is_cantrip = bare in book.rows.spells and "level 0" in book.rows.spells[bare].text
    return book.rows.find(name) or (bare if is_cantrip else None)


def bonus_of(weapon: SheetWeapon) -> int | None:
    found = _BONUS.fullmatch(weapon.bonus.lower())
    return int(found[1] + found[2]) if found else None


def weapon_text(weapon: SheetWeapon, sheet: Sheet, book: Rulebook) -> str:
    """The short form. Adds a remark for what it sets aside, and refuses a row that is unclear."""
    name, notes = weapon_name(weapon), weapon.notes.lower()
    extra = " ".join(_EXTRA_DAMAGE.findall(notes))
    damage = _Damage(f"{_RANGE.sub('', weapon.damage.lower())} {extra}".strip(), sheet, book)
    if not damage.is_clear:
        raise _unclear("damage", weapon.damage)
    if not (bonus := _BONUS.fullmatch(weapon.bonus.lower())):
        raise _unclear("bonus to hit", weapon.bonus)
    if damage.text.startswith("0"):
        raise Refusal("it deals no damage")
    if bonus["aside"]:
        sheet.remarks.append(f"{name}: {weapon.bonus} was taken as {bonus[1]}{bonus[2]} to hit.")
    if damage.has_alternative:
        sheet.remarks.append(f"{name}: {weapon.damage} was taken as {damage.text}.")
    is_long = _RANGED.search(f"{name.lower()} {notes}") or (
        "range" in notes and "thrown" not in notes
    )
    to_hit, text = f"{bonus_of(weapon):+} to hit", damage.text
    # A spell that has no row is played from its cells, and is no weapon for Extra Attack.
    if spell := next((each for each in sheet.spells if fold(each.name) == fold(name)), None):
        return (
            f"{to_hit}, long, {text}, level {spell.level}. Not played: Anything else that it does."
        )
    qualities = _METAL.findall(name.lower()) + ["magical"] * _is_magical(weapon, text, sheet, book)
    if words := " ".join(each for each in qualities if each not in text):
        text = Amount.typed(text).labelled(words)
    unread = filterfalse(sheet_words().weapon_notes.fullmatch, filter(None, COMMA.split(notes)))
    sheet.not_played += (f"{name} ({each})" for each in unread)
    return f"{to_hit}, {'long, ' if is_long else ''}{text}"


def _is_magical(weapon: SheetWeapon, damage: str, sheet: Sheet, book: Rulebook) -> bool:
    """A sheet need not say. Most of an export's weapons that have names of their own are."""
    name = weapon_name(weapon)
    is_said = bool(_ENCHANTED.search(name)) or "magical" in damage
    bare = _ASIDE.sub("", _METAL.sub("", name)).strip()
    if book.weapons.find(bare, misspelt=True) or sheet_words().plain_weapons.fullmatch(bare):
        return is_said
    if is_magical := is_said or bool(re.search("Simple|Martial", weapon.notes)):
        sheet.remarks.append(f"{name} was taken as magical. Only its numbers are played.")
    else:
        sheet.remarks.append(f"{name} was taken as not magical. If it is, add that to its damage.")
    return is_magical


def compare_damage(forms: list[Action], written: str, sheet: Sheet, book: Rulebook) -> None:
    """Remarks on dice that the sheet has beside a row, unless one of its forms has them."""
    cells = [(each[1], _Damage(each[0], sheet, book)) for each in _DICE.finditer(written.lower())]
    wanted = {cell.text.partition(" ")[0] if cell.is_clear else dice for dice, cell in cells}
    own = {re.split(end, each.amount or "")[0] for each in forms for end in (" ", "[ +-]")}
    if wanted and forms and wanted.isdisjoint(own):
        has = forms[0].amount or "no dice"
        sheet.remarks.append(f"{forms[0].name} has {has}, though the sheet has {min(wanted)}.")


def without_dice_of(feature: Action, weapon: Action, sheet: Sheet) -> Action:
    """People write Sneak Attack or Improved Divine Smite into a weapon's damage. It counts once."""
    attack = weapon.attack
    if not (attack and weapon.amount and not weapon.spell):
        return weapon
    added: list[object] = []
    if feature.when == "always" and attack.range == "close":
        added += (m.add for each in feature.effects for m in each.modifiers if m.on == "damage")
    elif feature.amount and feature.amount.has_label("sneak"):
        added += (feature.amount, feature.amount.partition(" ")[0])
    own, *extra = _pieces(weapon)
    if not (twice := next((each for each in extra if each in added), None)):
        return weapon
    extra.remove(twice)
    sheet.remarks.append(f"{weapon.name}: its {twice} was taken as that of {feature.name}.")
    hit = DamageStep(amount=Amount(" + ".join([own, *extra])))
    return replace(weapon, steps=(replace(attack, hit=(hit,)),))


def remarks_on_more_dice(actions: Iterable[Action]) -> Iterator[str]:
    """Dice beyond a weapon's own may be a mark's or a feature's, which only some hits add."""
    for action in actions:
        if action.attack and not action.spell and (more := _pieces(action)[1:]):
            yield f"{action.name} has +{' + '.join(more)} on every hit."


def _pieces(weapon: Action) -> list[str]:
    """Its damage, cut before each handful of dice."""
    return re.split(r" \+ (?=[0-9]*d[0-9])", weapon.amount or "")


class _Damage:
    """A cell such as `1d8 + dex`, `1d8+2/s` or `1d8/10 + 7`."""

    def __init__(self, cell: str, sheet: Sheet, book: Rulebook) -> None:
        self._sheet, self._book = sheet, book
        terms = list(_TERM.finditer(cell))
        self.has_alternative = any(term["two_hands"] for term in terms)
        self._pieces: list[str | None] = []
        for term in terms:
            self._pieces.append(self._piece(term))
        is_whole = "".join(term[0] for term in terms) == cell
        self.is_clear = bool(terms) and is_whole and None not in self._pieces
        self.text = "".join(filter(None, self._pieces)).removeprefix("+")

    def _piece(self, term: re.Match[str]) -> str | None:
        sign, is_first = term["sign"], not self._pieces
        if term["word"] and not sign:
            return None if is_first else self._label(term["word"])
        # A die taken away, or two numbers with no sign between, may be a range or a choice.
        if (term["dice"] and sign == "-") or not (sign or is_first):
            return None
        if term["word"]:
            number = self._named_number(term["word"])
            return None if number is None or sign == "-" else f"{number:+}"
        after_a_label = not is_first and (self._pieces[-1] or "").startswith(" ")
        value = (term["dice"] or term["number"]).replace(" ", "")
        return f" {sign} {value}" if after_a_label else sign + value

    def _named_number(self, word: str) -> int | None:
        ability = ABILITY_WORDS.get(word)
        if word in {"prof", "pb"}:
            return int(self._sheet.stats["proficiency"])
        return self._sheet.modifiers.get(ability) if ability else None

    def _label(self, word: str) -> str | None:
        """A type or `magical`, from a start of the word or its consonants, if only one fits."""
        short = re.compile(word if re.search("[aeiou]", word[1:]) else ".*".join(word))
        others = {**self._book.type_words, "magical": "magical"} if len(word) > 2 else {}
        for types in (_PHYSICAL, others):
            if len({types[each] for each in filter(short.match, types)}) == 1:
                return f" {next(filter(short.match, types))}"
        return _OTHER_WORDS.get(word)


def _unclear(what: str, cell: str) -> Refusal:
    return Refusal(f"its {what}, {{}}, is unclear", cell) if cell else Refusal(f"it has no {what}")
