"""D&D Beyond's export, of 2014 and 2024 characters alike."""

import re
from collections import defaultdict
from itertools import filterfalse

from bot.content import sheet_words
from bot.importers import values
from bot.importers.characters.form import SheetForm, read_common
from bot.importers.characters.sheet import SheetFeature, SheetSpell, row_named, uses_in
from bot.importers.report import excerpt, listed
from rules.model.resource import Edition
from rules.model.rulebook import Rulebook
from rules.model.stats import Level

_LEVELS: dict[str, Level] = {"res": "resistant", "imm": "immune", "vul": "vulnerable"}
_DEFENSES = re.compile(r"\b(res|imm|vul)(?:istances|unities|nerabilities) ?[-:]", re.IGNORECASE)

# Boxes are joined by two spaces, since one may end in the middle of a line.
_ENTRY = re.compile(r"(?:^|(?<=\s))(===|\*(?= [^•*|\n]{1,80}•)|(?<!\S )\|) ")
# How often an option is used, and how long that takes. Its name may stand before these.
_USE = re.compile(
    r"[0-9]{1,3} ?/ ?[A-Z].*"
    r"|(?:^|: ?)(?:[0-9]{1,3} (?:Bonus Action|Action|Reaction|Minute|Hour)s?|Special|No Action|)$"
)
_ACTION = re.compile(r"^([^\s=][^\n•]{0,60}?) ?(?:• ?([^\n]*)|\n {3})", re.MULTILINE)
_TIMING = re.compile("bonus action|reaction")
_NUMBERED = re.compile(r"([a-z]+)([0-9]+)")
_SLOTS = re.compile(r"([0-9]) (slots?|pact)", re.IGNORECASE)
_SPELL_MARK = re.compile(r" ?(?:\[R\]|<C>)")


def read_dnd_beyond(form: SheetForm) -> None:
    read_common(form, hp="maxhp", initiative="init", hit_dice=("total",))
    if sizes := values.sizes_in(form.text("size")):
        form.sheet.stats["size"] = sizes[0]
    _read_defenses(form)
    if "dvantage" in (notes := form.text("savemodifiers")):
        form.remark(f"Played only where a feature that I know gives it: {excerpt(notes, 200)}")
    _read_features(form)
    _read_spells(form)
    magic_items = filter(sheet_words().magic_items.fullmatch, form.series("eqname"))
    form.sheet.not_played += (*form.series("attunedname"), *magic_items)


def _read_defenses(form: SheetForm) -> None:
    _title, *parts = _DEFENSES.split(text := form.text("defenses"))
    for word, names in zip(parts[::2], parts[1::2], strict=True):
        form.sheet.defenses.append((_LEVELS[word.lower()], names.replace("*", "").strip()))
    if starred := re.findall(r"(\w+)\*", text):
        form.remark(
            f"Starred on the sheet, and taken to hold always: {excerpt(', '.join(starred))}."
        )


def _read_features(form: SheetForm) -> None:
    """Reads `* Name • PHB 91`, and under it `| 2 / Long Rest • 1 Action` or `| Option • PHB`."""
    _, *parts = _ENTRY.split(whole := "  ".join(form.series("featurestraits")))
    features, of_class = form.sheet.features, ""
    top = owner = SheetFeature("")  # The last feature, and the last feature or option.
    for mark, entry in zip(parts[::2], parts[1::2], strict=True):
        head, _, text = (" ".join(each.split()) for each in entry.partition("\n"))
        name, _, source = (each.strip() for each in head.partition("•"))
        if mark == "===":
            # The closing mark of a heading opens nothing.
            of_class = name.lower().strip("= ").removesuffix(" features") or of_class
        elif mark == "|" and (use := _USE.search(head)):
            features += _options(owner, head[: use.start()].strip(" :"), use[0], form.book)
        else:
            name = re.sub("^[0-9]{1,2}: ", "", name)  # The level at which it came again.
            edition = _edition(source) or owner.edition
            under = top.name if mark == "|" else ""
            features.append(owner := SheetFeature(name, of_class, edition, text=text, under=under))
            top = top if mark == "|" else owner
    if not features:
        form.remark("I found no features. If the sheet has more pages, send all of them.")
    # These boxes repeat the features, and add the actions of items and those that a player made.
    for name, use in _ACTION.findall(" ".join(form.series("actions"))):
        if name.strip() not in whole:
            features.append(SheetFeature(name.strip(), uses=uses_in(use)))


def _options(owner: SheetFeature, label: str, use: str, book: Rulebook) -> list[SheetFeature]:
    """A first count is its owner's, even under a name such as Luck Points, unless that is a row."""
    uses, timing = uses_in(use), "".join(_TIMING.findall(use.lower())[:1])
    is_owners = uses and not owner.uses and not row_named(label, book)
    if label and label != owner.name and not is_owners:
        return [SheetFeature(label, owner.of_class, owner.edition, uses, timing, under=owner.name)]
    owner.uses, owner.timing = owner.uses or uses, timing or owner.timing
    return []


def _edition(source: str) -> Edition | None:
    if "2024" in source or "free-rules" in source:
        return 2024
    return 2014 if re.match(r"PHB|BR\b", source) else None


def _read_spells(form: SheetForm) -> None:
    """A spell's level is that of the last header before it, which may be on an earlier page."""
    sheet = form.sheet
    # A later page may use a number again.
    rows: dict[tuple[int, str], dict[str, str]] = defaultdict(dict)
    levels: dict[tuple[int, str], int] = {}
    level = 0
    for box in form.boxes:
        if not (found := _NUMBERED.fullmatch(box.name)) or not box.text:
            continue
        kind, row = found[1], (box.page, found[2])
        rows[row][kind] = " ".join(box.text.split())
        if kind == "spellheader":
            level = _signed(box.text) or 0
        elif kind == "spellname":
            levels[row] = level
    for cells in rows.values():
        for count, word in _SLOTS.findall(cells.get("spellslotheader", "")):
            slots = sheet.pact_slots if word.lower() == "pact" else sheet.slots
            slots[_signed(cells.get("spellheader", "")) or 0] = int(count)

    # A character of several classes has each one's numbers in a box: "14 / 12".
    classes, abilities, dcs, bonuses = (
        [each.strip() for each in form.text(f"spell{name}0").split("/")]
        for name in ("castingclass", "castingability", "savedc", "atkbonus")
    )
    modifiers = dict(zip(classes, map(form.ability_modifier, abilities), strict=False))
    sheet.spell_dc, sheet.spell_to_hit = _signed(dcs[0]), _signed(bonuses[0])
    sheet.spell_modifier = form.ability_modifier(abilities[0])
    sheet.spells = [_spell(rows[row], level, modifiers) for row, level in levels.items()]
    charged = (rows[row] for row in levels if "Charge" in rows[row].get("spellnotes", ""))
    if names := listed(each["spellname"] for each in charged):
        form.remark(f"An item's charges are not counted, so these take a slot: {names}.")


def _spell(row: dict[str, str], level: int, modifiers: dict[str, int | None]) -> SheetSpell:
    source, notes = row.get("spellsource", "").partition(" (")[0], row.get("spellnotes", "")
    rolls = row.get("spellsavehit", "").split("/")  # As in `DEX 15 / +7`.
    return SheetSpell(
        name=_SPELL_MARK.sub("", row["spellname"]),
        level=level,
        edition=_edition(row.get("spellpage", "")),
        dc=_signed("".join(filterfalse(values.is_signed, rolls))),
        to_hit=_signed("".join(filter(values.is_signed, rolls))),
        modifier=modifiers.get(source),
        concentration="<C>" in row["spellname"] or "Concentration" in row.get("spellduration", ""),
        free_casts=uses_in(notes),
        at_will=bool(level) and (source == "Eldritch Invocations" or "at will" in notes.lower()),
        source=source,
    )


def _signed(text: str) -> int | None:
    found = re.search(r"-?[0-9]{1,2}", text)
    return int(found[0]) if found else None
