"""The sections of a stat block: their headings, their entries, and where each entry belongs.

An attack, a multiattack or a recharge under no heading is an action. So is a saving throw that
nothing sets off, or a short form, if the block has no Actions heading.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from rules.parsing.named_texts import read_heading, split_by_name
from rules.typography import DASHES

Section = Literal[
    "traits", "actions", "bonus_actions", "reactions", "legendary_actions", "lair_actions"
]
NamedText = tuple[str, str]
Kind = Section | Literal["spells", "notes"]

_HEADINGS: dict[Kind, str] = {
    "traits": "(?:special |passive )?(?:traits|abilities|features)|passives",
    "spells": "(?:innate |prepared |known )?spell(?:s|casting| list)(?: known| prepared)?",
    "actions": "(?:(?:melee|ranged|weapon|combat|special) )?(?:action|attack)s?",
    "bonus_actions": "bonus actions?",
    "reactions": "reactions?",
    "legendary_actions": "legendary(?: actions?)?",
    "lair_actions": "lair (?:actions?|effects)",
    "notes": "regional effects|description|lore|notes|(?:combat )?tactics|ecology|appearance"
    "|personality|behaviou?r|habits|history|background|backstory|loot|treasure|lair",
}
_HEADING = re.compile(
    r"\W*(?:{}|(?P<own>[\w' -]{{2,30}} (?:actions|attacks)))(?: \((?P<aside>.*)\))?[ .:]*".format(
        "|".join(f"(?P<{kind}>{words})" for kind, words in _HEADINGS.items())
    ),
    re.IGNORECASE,
)
_USES = re.compile(r"(\d\d?)(?: ?/| per | a |$)")
_KIND_IN_A_NAME = re.compile(
    rf"(?P<kind>(?:bonus |legendary |lair |re)?actions?)"
    rf"(?:(?::| [{DASHES}]) ?(?P<name>.*)| ?\((?P<bracketed>\D*)\))?",
    re.IGNORECASE,
)

# A line break inside a sentence: before what no name starts with, or inside a capitalized phrase.
_WRAP = re.compile(
    rf"(?<![.!?\n-])\n(?=[a-z(]|[{DASHES}+]? ?[0-9])|(\b[A-Z][a-z]{{1,20}})\n(?=[A-Z][a-z])"
)
_NAME = r"(?!Melee|Ranged|Attack|Hit)[A-Z][A-Za-z' -]{1,30}(?: \([^()\n]{1,30}\))?"
_TO_HIT = r"[+-]\d+(?: to hit\b[^\n]{0,120}?\d|,? \(?\d)"
_OPENS_AN_ATTACK = (
    rf"(?i:(?:melee|ranged)[a-z ]{{0,30}} attack(?: roll)?[*_]*[:,. ][*_: ]*[+-]|{_TO_HIT})"
)
# Where a line surely starts an entry: "Bite +4, 1d6" has no mark after its name, and among names
# in bold, one that is not would be taken for more of the entry above.
_BARE_ATTACK = re.compile(rf"\n(?=(?:[-*•] )?{_NAME} [+-]\d+,? \d)")
# So does "Fire Breath 3d6 fire", unless its words are those of a short form.
_BARE_ROLL = re.compile(
    r"^(?![^\n\d]*\b(?:The|Hit|Damage|Save|Throw|Escape|Spell|Plus|Takes?|Deals?|Heals?|Then|Half"
    r"|Str|Dex|Con|Int|Wis|Cha|Strength|Dexterity|Constitution|Intelligence|Wisdom|Charisma"
    r"|Ongoing|Failure|Success|Fail|Dmg|Bludgeoning|Piercing|Slashing) (?:\d|DC))"
    r"((?:[-*•] )?[A-Z][a-z']{2,20}(?: [A-Z][a-z']{1,20}){0,3}(?: \([^()\n]{1,30}\))?)"
    r"(?= (?:\d+d\d|DC ?\d))",
    re.MULTILINE,
)
_NOT_IN_BOLD = re.compile(
    rf"(?<=[.)])\n(?=(?:[-*•] )?(?:{_NAME}[.:] [*_]*{_OPENS_AN_ATTACK}|(?:Bonus A|Rea)ction:))"
)
_TABLE_ROW = re.compile(r"^\|.*", re.MULTILINE)
_BONUS_CELL = re.compile(r"([+-]\d+)(?: to hit)?")
_ATTACK_HEADER = re.compile(r"\|\D*\b(?:hit|bonus)\b\D*\bdamage\b\D*", re.IGNORECASE)
_BULLET = re.compile(r"\n\s*(?:[-*•]|\d\d?[.)])\s+")

_ATTACK = re.compile(_OPENS_AN_ATTACK)
_NAME_AND_ATTACK = re.compile(rf"{_NAME} {_TO_HIT}")
_USED_AS_AN_ACTION = re.compile(
    r"^multi-?attack|\((?:recharge \d|(?:bonus |re)?action\))", re.IGNORECASE
)
_A_SAVE = re.compile(r"\bDC ?\d+ \w+ (?:sav|or )|saving throw: DC", re.IGNORECASE)
_OPENS_A_ROLL = re.compile(r"(?:heals? )?\d+d\d|DC ?\d+ \w+,")
_A_TRIGGER = re.compile(r"(?:when|if|while|at the|once|on a)|[^.]* that ", re.IGNORECASE)
_OPENS_A_LAIR = re.compile(
    r"(?!.*(?:\dd\d|DC ?\d)).*(?:following|(?:a|one) lair action)", re.IGNORECASE
)
_ABOUT_SPELLS = re.compile(
    r"(?:spell ?(?:save dc|attacks?|attack \w+|slots|dc|casting \w+)|save dc|slots"
    r"|(?:level |lvl ?|l)\d|at.will)(?: \(.*)?$",
    re.IGNORECASE,
)


class Heading(NamedTuple):
    """What stands under a heading, and its words if they may say when those entries are used."""

    kind: Kind
    proviso: str = ""
    is_own: bool = False  # Its author made it up, as "Boss Actions".
    is_mixed: bool = False  # No heading parts the traits from the actions.


LAIR_ACTIONS = Heading("lair_actions")


def read_section_heading(text: str) -> Heading | None:
    if not (found := _HEADING.fullmatch(text)):
        return None
    if found["own"]:
        kind: Kind = "legendary_actions" if "mythic" in text.lower() else "actions"
        return Heading(kind, text.strip(" .:"), is_own=True)
    return Heading(next(kind for kind in _HEADINGS if found[kind]), found["aside"] or "")


def entries_in(text: str) -> list[NamedText]:
    """The entries of a section. Prose is unwrapped, but short forms, with no full stop, are not."""
    text = _TABLE_ROW.sub(_as_an_attack, text) if "|" in text else text
    is_prose = text.endswith(".") or ".\n" in text
    is_wrapped = is_prose and text.count("\n") > text.count(".\n") + text.count(". \n")
    pieces = _BARE_ATTACK.split(text if is_prose else _BARE_ROLL.sub(r"\1:", text))
    if "**" in text and text.count("\n") > text.count("\n**"):
        pieces = [piece for each in pieces for piece in _NOT_IN_BOLD.split(each)]
    pieces = [_WRAP.sub(r"\1 ", each) if is_wrapped else each for each in pieces]
    return [entry for each in pieces for entry in split_by_name(each)]


def _as_an_attack(row: re.Match[str]) -> str:
    """`| Bow | +4 | 80/320 | 1d8+2 |` as an entry. Any other row stays, but for their header."""
    name, *cells = [cell for each in row[0].split("|") if (cell := each.strip("*_ "))] or [""]
    bonuses = list(filter(None, map(_BONUS_CELL.fullmatch, cells)))
    dice = next((at for at, cell in enumerate(cells) if re.search(r"\dd\d", cell)), None)
    if len(bonuses) != 1 or dice is None:
        return "" if _ATTACK_HEADER.fullmatch(row[0]) else row[0]
    between = (cell for cell in cells[:dice] if cell != bonuses[0][0])
    reach = (f"range {cell}" if cell[0].isdigit() else cell for cell in between)
    words = ", ".join([f"{bonuses[0][1]} to hit", *cells[dice:], *reach])
    return f"{name[0].upper()}{name[1:]}. {words.rstrip('.')}."


def is_action(name: str, text: str) -> bool:
    """Whether an entry is plainly an action, wherever it stands."""
    if not name and _NAME_AND_ATTACK.match(text):
        return True
    return bool(_ATTACK.match(text) or _USED_AS_AN_ACTION.search(name))


def forces_a_save(text: str) -> bool:
    """Whether its creature chooses to. A trait's save follows from something that happens."""
    return bool(_A_SAVE.search(text)) and not _A_TRIGGER.match(text)


def entries_under(heading: Heading, text: str) -> list[NamedText]:
    """The same. A lair's actions often have no names, and then each bullet or paragraph is one."""
    if heading.kind != "lair_actions":
        return entries_in(text)
    entries = [entry for each in _BULLET.split(f"\n{text}") for entry in entries_in(each)]
    if len(entries) == 1 and not entries[0][0]:
        return [entry for each in re.split(r"(?<=[.:]) *\n", text) for entry in entries_in(each)]
    return entries


def sort_entries(
    heading: Heading, entries: Iterable[NamedText]
) -> Iterator[tuple[Section, NamedText]]:
    """Each is of its heading's section, unless its own words say that it belongs in another."""
    entries, proviso = _with_spells_joined(entries, heading), heading.proviso
    if heading.kind == "legendary_actions" and (uses := _USES.match(proviso)):
        yield "legendary_actions", ("", f"Legendary action uses: {uses[1]}")
        entries, proviso = [x for x in entries if x[0] or "legendary" not in x[1].lower()], ""
    elif heading.kind == "lair_actions":
        proviso = ""  # It only gives the initiative count.
        if len(entries) > 1 and _OPENS_A_LAIR.match(entries[0][1]):
            yield "traits", ("Lair", entries.pop(0)[1])  # It may forbid using one twice running.
    for entry in entries:
        kind, name, text = _with_its_own_kind(heading.kind, *entry)
        section: Section = "traits" if kind == "spells" or kind == "notes" else kind
        if section == "traits" and (
            is_action(name, text)
            or (heading.is_mixed and (forces_a_save(text) or _OPENS_A_ROLL.match(text)))
        ):
            section = "actions"
        elif heading.is_own and not name and not is_action(name, text):
            section, name = "traits", proviso
        shows_proviso = proviso and section != "traits"
        yield (
            section,
            (name, f"{text.rstrip('.')}. Not played: {proviso}" if shows_proviso else text),
        )


def _with_its_own_kind(kind: Kind, name: str, text: str) -> tuple[Kind, str, str]:
    """`Bonus Action: Stomp` and `Reaction (Parry)` are Stomp and Parry, of those kinds."""
    labelled = _KIND_IN_A_NAME.fullmatch(name)
    if not labelled or not (own := read_section_heading(labelled["kind"])):
        return kind, name, text
    named = None if labelled["name"] or labelled["bracketed"] else read_heading(text)
    if named and named.text:
        return own.kind, named.name, named.text
    return own.kind, labelled["name"] or labelled["bracketed"] or "", text


def _with_spells_joined(entries: Iterable[NamedText], heading: Heading) -> list[NamedText]:
    """Lines such as `Spell save DC: 13` and `Level 1: bless` look like entries of their own."""
    joined: list[NamedText] = []
    under_spells = heading.kind == "spells"
    for name, text in entries:
        if not _ABOUT_SPELLS.match(name):
            lists_spells = under_spells or text.lower().startswith(("cantrip", "at will"))
            joined.append((name or "Spellcasting" * lists_spells, text))
        elif joined and "spell" in joined[-1][0].lower():
            joined[-1] = joined[-1][0], f"{joined[-1][1].rstrip('.:')}. {name}: {text}"
        else:
            joined.append(("Spellcasting", f"{name}: {text}"))
    if under_spells and heading.proviso and joined:  # As in "Spells (save DC 13)".
        joined[0] = joined[0][0], f"It casts spells ({heading.proviso}). {joined[0][1]}"
    return joined
