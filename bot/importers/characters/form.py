"""The boxes that D&D Beyond's export and Wizards' 2014 form have in common."""

import re
from collections import Counter
from string import digits

from bot.importers import values
from bot.importers.characters.pdf_form import Box
from bot.importers.characters.sheet import Sheet, SheetWeapon
from bot.importers.report import excerpt
from rules.abilities import ABILITIES, SKILLS, Ability, modifier_of, proficiency_at, title
from rules.classes import CLASSES
from rules.model.rulebook import Rulebook
from rules.names import fold
from rules.parsing.saves import ABILITY_WORDS
from rules.refusal import Refusal
from rules.typography import straighten

_SHORT_CLASSES = ("art", "barb", "pal", "rog", "sorc", "wiz")
_NUMBER = re.compile(r"([+-]?) ?([0-9]{1,4})(?:\.0)?(?![0-9]|\.[0-9]| ?d ?[0-9]) ?(.*)")
_HIT_DICE = re.compile(r"([0-9]{0,2}) ?[x×]? ?d ?(6|8|10|12)\b")
_WEAPON_NAME = re.compile(r"wpnname([0-9]*)")
_HIGHEST_LEVEL = 30
_LOWEST_LIKELY_SCORE = 6


class SheetForm:
    """A form's boxes by name, and the sheet that is filled from them."""

    def __init__(self, boxes: list[Box], book: Rulebook) -> None:
        self.boxes, self.book = boxes, book
        self.sheet = Sheet()
        self._texts = {
            box.name: box.text for box in reversed(boxes) if not values.is_blank(box.text)
        }

    def has(self, name: str) -> bool:
        return any(box.name == name for box in self.boxes)

    def text(self, name: str) -> str:
        """A box's text on one line, with plain dashes and quotes."""
        return " ".join(straighten(self._texts.get(name, "")).split())

    def lines(self, *names: str) -> str:
        return "\n".join(self._texts.get(name, "") for name in names)

    def series(self, name: str) -> list[str]:
        """The texts of the boxes that have this name and a number, which a page may repeat."""
        boxes = (box for box in self.boxes if box.name.rstrip(digits) == name and box.text)
        return [box.text for box in sorted(boxes, key=lambda x: (x.page, len(x.name), x.name))]

    def number(self, name: str, label: str) -> int | None:
        """The number that a box opens with. Anything else in it is remarked on."""
        text = self.text(name)
        found = _NUMBER.fullmatch(values.unbracketed(text))
        number = int(found[1] + found[2]) if found else None
        if not found and re.search("[0-9]", text):  # With no digit, it is the box's own title.
            self.remark(f"{label}: {excerpt(text)} is unclear, and was left out.")
        elif found and found[3]:
            self.remark(f"{label}: {excerpt(text)} was taken as {number}.")
        return number

    def remark(self, text: str) -> None:
        self.sheet.remarks.append(text)

    def ability_modifier(self, text: str) -> int | None:
        """The modifier of the first ability that a text names."""
        named = filter(None, map(ABILITY_WORDS.get, re.findall("[a-z]+", text.lower())))
        return next(map(self.sheet.modifiers.get, named), None)


def read_common(form: SheetForm, *, hp: str, initiative: str, hit_dice: tuple[str, ...]) -> None:
    """Reads the numbers and weapons. The arguments are the boxes whose names differ."""
    sheet = form.sheet
    name, player = form.text("charactername"), fold(form.text("playername"))
    # D&D Beyond calls a character that has no name after its player.
    sheet.name = "" if player and fold(name) == f"{player}'scharacter" else name
    sheet.species = form.text("race").lower()
    sheet.stats["max_hp"] = _max_hp(form, hp)
    level = _read_classes(form)
    for ability in ABILITIES:
        _read_modifier(form, ability)

    def stated(box: str, label: str, otherwise: int) -> int:
        return otherwise if (number := form.number(box, label)) is None else number

    modifiers = dict.fromkeys(ABILITIES, 0) | sheet.modifiers
    saves = ((each, form.number(f"st{each}", f"{title(each)} save")) for each in ABILITIES)
    skills = ((each, form.number(_skill_box(each), title(each))) for each in SKILLS)
    sheet.stats |= {
        "level": level,
        "ac": form.number("ac", "AC"),
        "proficiency": stated("profbonus", "Proficiency", proficiency_at(level)),
        "abilities": sheet.modifiers,
        "own_initiative": stated(initiative, "Initiative", modifiers["dexterity"]),
        "own_fortitude": modifiers["constitution"],
        "saves": {each: bonus for each, bonus in saves if bonus is not None},
        "skills": {each: bonus for each, bonus in skills if bonus is not None},
    }
    if sheet.stats["ac"] is None:
        form.remark("I found no AC, so you will be asked whether attacks hit.")
    if missing := [each for each in ABILITIES if each not in sheet.modifiers]:
        form.remark(f"I found no {', '.join(missing)}, so +0 is used.")
    _read_hit_dice(form, hit_dice, level)
    _read_weapons(form)


def _skill_box(skill: str) -> str:
    return "animal" if skill == "animal handling" else skill.replace(" ", "")


def _max_hp(form: SheetForm, box: str) -> int:
    # People keep both here, as in 31/43.
    if both := re.fullmatch("([0-9]{1,4}) ?/ ?([0-9]{1,4})", form.text(box)):
        hp = max(map(int, both.groups()))
        form.remark(f"Maximum HP: {both[0]} was taken as {hp}.")
        return hp
    if number := form.number(box, "Maximum HP"):
        return number
    raise Refusal("I found no maximum HP on that sheet. Fill it in with a number, and save it.")


def _read_classes(form: SheetForm) -> int:
    """Returns the character's level."""
    text = form.sheet.class_line = form.text("classlevel")
    names = [
        name
        for word in re.findall("blood hunter|[a-z]{3,}", text.lower())
        for name in CLASSES
        if name == word or (word in _SHORT_CLASSES and name.startswith(word))
    ]
    levels = [int(each) for each in re.findall(r"(?<![0-9])[0-9]{1,2}(?![0-9]|e\b)", text)]
    if len(names) == len(levels):
        form.sheet.classes = dict(zip(names, levels, strict=True))
    if not form.sheet.classes:
        form.remark(
            f"Class and level: {excerpt(text) or 'a blank'} was taken as level {_level(levels)}. "
            "I cannot tell its classes, so check its slots and features."
        )
    return _level(levels)


def _level(levels: list[int]) -> int:
    # "Level 8 (Fighter 5, Rogue 3)" gives the sum first.
    total = levels[0] if len(levels) > 2 and levels[0] == sum(levels[1:]) else sum(levels)
    return min(max(total, 1), _HIGHEST_LEVEL)


def _read_modifier(form: SheetForm, ability: Ability) -> None:
    """People put the score in either of its two boxes, and the modifier in the other."""
    boxes, label = (ability[:3], f"{ability[:3]}mod"), ability.capitalize()
    numbers = {box: n for box in boxes if (n := form.number(box, label)) is not None}
    if len(numbers) == 2:
        modifier, score = sorted(numbers.values())
        if modifier != modifier_of(score):
            form.remark(f"{label} {score} does not give {modifier:+}. The modifier is used.")
        form.sheet.modifiers[ability] = modifier
    elif numbers:
        [(box, number)] = numbers.items()
        is_score = number >= _LOWEST_LIKELY_SCORE and not values.is_signed(form.text(box))
        form.sheet.modifiers[ability] = modifier_of(number) if is_score else number


def _read_hit_dice(form: SheetForm, boxes: tuple[str, ...], level: int) -> None:
    """The dice that a box names, if there is one a level. Otherwise, those of its classes."""
    dice = Counter[int]()
    for box in boxes:
        found = _HIT_DICE.findall(form.text(box).lower())
        if len(found) == 1 and len(form.sheet.classes) < 2:  # "1d8" is often only the kind.
            dice[int(found[0][1])] = level
        elif sum(int(count or 0) for count, _ in found) == level:
            for count, sides in found:
                dice[int(sides)] += int(count or 0)
        if dice:
            break
    else:
        for name, levels in form.sheet.classes.items():
            dice[CLASSES[name].hit_die] += levels
    form.sheet.hit_dice = dict(+dice)
    if not dice:
        form.remark("I found no hit dice.")


def _read_weapons(form: SheetForm) -> None:
    numbers = (found[1] for box in form.boxes if (found := _WEAPON_NAME.fullmatch(box.name)))
    for number in sorted(set(numbers), key=lambda each: int(each or 1)):
        row = number or "1"
        boxes = f"wpnname{number}", f"wpn{row}atkbonus", f"wpn{row}damage", f"wpnnotes{row}"
        weapon = SheetWeapon(*map(form.text, boxes))
        if weapon.name and weapon not in form.sheet.weapons:
            form.sheet.weapons.append(weapon)
