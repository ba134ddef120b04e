"""Wizards' fillable form of 2014, as people and tools fill it in."""

import re
from collections.abc import Iterator
from itertools import pairwise

from bot.content import sheet_words
from bot.importers.characters.form import SheetForm, read_common
from bot.importers.characters.pdf_form import Box
from bot.importers.characters.sheet import SheetFeature, SheetSpell, uses_in
from bot.importers.report import excerpt, listed
from rules.classes import CLASSES
from rules.model.rulebook import Rulebook
from rules.typography import straighten

_SLOTS_BOX = re.compile(r"slotstotal(19|2[0-7])")
_SPELL_BOX = re.compile(r"spells[0-9]+")
_FIRST_SLOTS_BOX = 19
_COLUMN_WIDTH = 90  # In points. The columns' left edges are twice as far apart.
_SMALL = re.compile(r"halfling|gnome|\bgoblin|kobold|fairy", re.IGNORECASE)
_LETTER = re.compile(r"[^\W\d_]")
# The number of a list, or the level or class that gives the feature.
_BEFORE_THE_NAME = re.compile(
    r"^\W*(?:[0-9]{1,2}[.)] |(?:(?:level|lvl?)\.? ?|[0-9]{1,2}(?:st|nd|rd|th)?\b ?"
    rf"|(?:{'|'.join(CLASSES)}|class|feats?|features?|race|racial|traits?)\b ?){{1,3}}[:-] ?)",
    re.IGNORECASE,
)
# The words that a piece of a line opens with, before any dash, colon, bracket or number.
_NAME = re.compile(r"[\W_]{0,20}([^\W\d_](?:[^\W\d_]|[' ]|(?<! )-(?=[^\W\d_])){0,200})")
_TITLE = r"[A-Z][\w'-]*(?: (?:[A-Z][\w'-]*|of|on|the|and)\b){0,4}"
# Where another feature may start: at a mark outside brackets, or at a title with its colon.
_BREAK = re.compile(
    r"(?:[,;:.!•|]| [-/&] | {3})(?![^()]{0,200}\)) *"
    rf"|(?<= )(?!of |on |the )[a-z0-9]\w* (?={_TITLE}:)"
)
_HEADING = re.compile(rf"{_TITLE} ?(?:$|[-(:,;.!•|0-9])|(?:[\w'-]+ ){{0,3}}[\w'-]+(?::| -)")


def read_fillable(form: SheetForm) -> None:
    read_common(form, hp="hpmax", initiative="initiative", hit_dice=("hdtotal", "hd"))
    sheet = form.sheet
    sheet.by_hand = True
    if _SMALL.search(sheet.species):
        sheet.stats["size"] = "small"
    lines = form.lines("featuresandtraits", "feat+traits", "attacksspellcasting")
    for line in straighten(re.sub(" ?[–—] ?", " - ", lines)).splitlines():
        sheet.features += _features(line, form.book)
    found = " ".join(each.name for each in sheet.features).lower()
    rows = (each for each in form.book.rows.features if " " in each and each.lower() not in found)
    if missed := [each for each in rows if each.lower() in lines.lower()]:
        form.remark(f"Mentioned among its features, and not added: {listed(missed)}.")
    if re.search("[0-9]", more := form.text("attacksspellcasting")):
        form.remark(f"Attacks in the box below the weapons are not read: {excerpt(more)}")
    items = map(str.strip, re.split(r"[,;\n](?! ?\+)", form.lines("equipment", "treasure")))
    sheet.not_played += filter(sheet_words().magic_items.fullmatch, items)
    _read_spells(form)


def _features(line: str, book: Rulebook) -> Iterator[SheetFeature]:
    """A line may be one feature and its text, a list of names, or a paragraph of features."""
    line, lists = _BEFORE_THE_NAME.sub("", line).rstrip(". "), sheet_words().lists
    starts, under = {0: ""}, ""  # Where each feature starts, and the feature that lists it.
    is_list, last = not re.search(r"[:.]| -", line), 0
    for found in _BREAK.finditer(line):
        mark, at = found[0].strip(), found.end()
        if mark in (":", "-") and lists.fullmatch(line, last, found.start()):
            is_list, under = True, line[last : found.start()]
        elif mark == ".":
            is_list, under = False, ""
        name = _NAME.match(line, at)
        is_known = name and book.rows.find(name[1]) in book.rows.features
        if is_list or is_known or (mark not in (":", "-") and _HEADING.match(line, at)):
            starts[last := at] = under
    for start, end in pairwise([*starts, len(line)]):
        if name := _NAME.match(piece := line[start:end].strip(" ,;.•|")):
            text = piece[name.end() :].strip(" -:.")
            yield SheetFeature(name[1].strip(), uses=uses_in(text), text=text, under=starts[start])
            if lists.fullmatch(name[1].strip()):  # As in `Metamagic (Subtle Spell)`.
                options = filter(_LETTER.search, re.split("[,;()]", text))
                yield from (SheetFeature(each.strip(), under=name[1]) for each in options)
        elif _LETTER.search(piece):
            yield SheetFeature(piece)


def _read_spells(form: SheetForm) -> None:
    sheet = form.sheet
    headers = {
        box: int(found[1]) - _FIRST_SLOTS_BOX + 1
        for box in form.boxes
        if (found := _SLOTS_BOX.fullmatch(box.name))
    }
    for box, level in headers.items():
        if count := form.number(box.name, f"Slots of level {level}"):
            sheet.slots[level] = count
        elif (text := form.text(box.name)) and not re.search("[0-9]", text):
            form.remark(f"Slots of level {level}: {excerpt(text)} is no number, and was left out.")
    spells = (
        SheetSpell(" ".join(box.text.split()), _level(box, headers))
        for box in form.boxes
        if _SPELL_BOX.fullmatch(box.name) and _LETTER.search(box.text)
    )
    sheet.spells = sorted(spells, key=lambda spell: spell.level)
    sheet.spell_dc = form.number("spellsavedc2", "Spell save DC")
    sheet.spell_to_hit = form.number("spellatkbonus2", "Spell attack bonus")
    of_its_classes = " ".join(CLASSES[name].casts_with or "" for name in sheet.classes)
    sheet.spell_modifier = form.ability_modifier(
        f"{form.text('spellcastingability2')} {of_its_classes}"
    )


def _level(spell: Box, headers: dict[Box, int]) -> int:
    """The boxes are numbered out of order, so it is that of the nearest header above."""
    above = [
        box
        for box in headers
        if box.page == spell.page
        and abs(box.left - spell.left) < _COLUMN_WIDTH
        and box.top > spell.top
    ]
    return headers[min(above, key=lambda box: box.top)] if above else 0
