"""A form's box for actions, in which people mix lists of names with actions that they write out."""

import re
from dataclasses import dataclass, field

from rules import limits
from rules.commands.action_lists import with_text
from rules.commands.edits import EditStats
from rules.commands.rows import meant_by, split_names, unknown_rows, with_named
from rules.model.rulebook import Rulebook
from rules.model.stats import StatBlock
from rules.parsing.bare_amounts import is_harmless
from rules.parsing.common.text import pattern
from rules.parsing.named_texts import split_by_name
from rules.parsing.rows import filled_again
from rules.parsing.short_form import parse_supply
from rules.parsing.short_form.clauses import named_attacks
from rules.parsing.stat_line.stated import Stated
from rules.parsing.stat_line.supplies import SPELLCASTING, Supplies
from rules.parsing.stats import following
from rules.refusal import Refusal

_BULLET = pattern(r"^\s*(?:(?:[-*•]|\d\d?[.)](?= +[a-z]))\s+)?")
_HEADING = pattern(
    r"^(?:spells|cantrips|features|feats|weapons"
    r"|(?:level|lvl|L) ?\d|\d(?:st|nd|rd|th)(?: level)?) ?:"
)
_A_SUPPLY = pattern(r"hit dic|(?:pact |spell )?slots|spell ?casting")
_OF_A_WRITTEN_ACTION = pattern(r"\bd\d|\dd\d|to hit|\bDC ?\d|:|\. ")
_IS_PROSE = pattern(r"[a-z)]\.\**(?: |$)|attack(?: roll)?:")
_GOES_ON = pattern(r"[+-] ?\d|\d*d\d|DC ?\d|(?:melee|ranged) ")
_A_COUNT = pattern(r"^\d ?x? | x ?\d$")
_ITS_AMOUNT = pattern(r"(?P<name>[^\d:(+]{1,40}?)[: (]+\+?\d*d?\d+(?: ?\+ ?\d+)?\)?")
_ITS_USES = pattern(r"(?P<name>[^\d:(]{1,40}?)[: (]+\d+/[a-z ]{1,12}\)?")
# With `to hit`, a line such as `Kick +2, 1d4` is known to be an attack.
_BARE_BONUS = pattern(
    r"^([^\d:+-]{1,40}(?:\+[1-3](?=:? \(?\+))?):? (\(?)([+-]\d{1,4})(?=,? (?:\d*d\d|long\b))"
)
_NAME_AND_NUMBERS = re.compile(
    r"(.*?)[\s,:]*((?:[-+(]|\bd?\d|\bdc\b|\bheal\b).*)", re.IGNORECASE | re.DOTALL
)


@dataclass
class ActionBox:
    """The lines of a box, sorted. `meant` has the row or weapon for each name that was typed."""

    supplies: list[str] = field(default_factory=list)
    written: list[str] = field(default_factory=list)
    meant: dict[str, str] = field(default_factory=dict)
    unknown: list[str] = field(default_factory=list)
    renumbered: list[str] = field(default_factory=list)  # Features whose typed amount is not used.


def read_box(text: str, book: Rulebook) -> ActionBox:
    """A line is one action or one list, but for prose, which may be wrapped anywhere."""
    box, is_open = ActionBox(), False  # Whether the next line may go on with the last action.
    lines = [line for each in text.splitlines() if (line := _BULLET.sub("", each).strip())]
    lines = [each for line in lines for each in _apart(line, book)]
    for line, after in zip(lines, [*lines[1:], ""], strict=False):
        last = box.written[-1] if is_open else ""
        in_prose = bool(_IS_PROSE.search(last))
        names = [] if _GOES_ON.match(after) and "," not in line else _names_in(line, box, book)
        meant = {each: meant_by(each, book) for each in names}
        is_open = False
        if _A_SUPPLY.match(line) and parse_supply(SPELLCASTING, line):
            box.supplies.append(line)
        elif meant and (all(meant.values()) or not (in_prose or last.endswith(","))):
            box.meant |= {typed: name for typed, name in meant.items() if name}
            box.unknown += (typed for typed, name in meant.items() if not name)
        else:
            is_open, line = True, _BARE_BONUS.sub(r"\1: \2\3 to hit", line)
            if last and (in_prose or last.endswith(",") or _GOES_ON.match(line)):
                box.written[-1] += f"\n{line}"
            else:
                box.written.append(line)
    limits.within("The number of names", len(box.meant), 0, limits.STORED_ACTIONS)
    return box


def _apart(line: str, book: Rulebook) -> list[str]:
    """A list in which some names have an amount, as `mace, cure wounds 1d8+4`, has a line each."""
    items = split_names(_HEADING.sub("", line))
    with_amount = [
        x for x in items if (n := _ITS_AMOUNT.fullmatch(x)) and book.rows.find(n["name"])
    ]
    is_list = with_amount and all(each in with_amount or meant_by(each, book) for each in items)
    return items if is_list and "heal" not in items else [line]  # That may be for the amount.


def _names_in(line: str, box: ActionBox, book: Rulebook) -> list[str]:
    """The names on a line. There are none if it is an action that is written out."""
    line = _HEADING.sub("", line)
    # Written out, `Second Wind 1d10+7` would be damage.
    items = split_names(line)
    features = {each: _feature_in(each, book, in_a_list=len(items) > 1) for each in items}
    if any(features.values()) and all(features[each] or meant_by(each, book) for each in items):
        box.renumbered += filter(None, features.values())
        return [form for each in items for form in _forms(features[each] or each, book)]
    if _OF_A_WRITTEN_ACTION.search(line):
        return []
    names: list[str] = []
    for typed in items:
        parts = [typed] if meant_by(typed, book) else pattern(" and | & ").split(typed)
        names += (_A_COUNT.sub("", each) for each in parts)
    is_written = any(re.search(r"\d|\+", each) and not meant_by(each, book) for each in names)
    return [] if is_written else [form for each in names for form in _forms(each, book)]


def _feature_in(item: str, book: Rulebook, *, in_a_list: bool) -> str | None:
    """A feature, or a spell such as Bless, with only a number. Alone, `Rage 3/day` is a counter."""
    found = _ITS_AMOUNT.fullmatch(item) or (in_a_list and _ITS_USES.fullmatch(item))
    if not found or not (row := book.rows.find(found["name"])):
        return None
    return found["name"] if row in book.rows.features or is_harmless(row, book) else None


def _forms(typed: str, book: Rulebook) -> list[str]:
    """A spell's caster chooses its form with each cast, so it has them all."""
    name = meant_by(typed, book) or ""
    has_forms = name in book.rows.spells and book.rows.spells[name].choices
    return book.rows.variants(name) if has_forms else [typed]


def with_box(stats: StatBlock, text: str, book: Rulebook) -> StatBlock:
    """The stat block with all that a box gives. Unknown names are left out, unless all are."""
    box = read_box(text, book)
    if box.unknown and not (box.meant or box.written or box.supplies):
        raise unknown_rows(box.unknown, book)
    for supply in filter(None, (parse_supply(SPELLCASTING, line) for line in box.supplies)):
        stats = following(stats, stats, book, Supplies.among(supply))
    before = stats
    for entry in (each for block in box.written for each in split_by_name(block)):
        for name, words in named_attacks(*entry, book):
            stats, _ = with_text(stats, *((name, words) if name else _named(words)), book)
    return with_named(filled_again(before, stats, book), box.meant, book)


def _named(words: str) -> tuple[str, str]:
    """The name and text of an action that has no colon between them."""
    if found := _NAME_AND_NUMBERS.fullmatch(words):
        return found[1] or "Attack", found[2]
    raise Refusal("Give {} its numbers, such as `+5 to hit, 1d8+3 slashing`.", words)


@dataclass(frozen=True, kw_only=True)
class EditSheet(EditStats):
    """A stat line and a list of actions, from one form, as one step."""

    actions: str = ""

    def changed(self, stats: StatBlock, stated: Stated, book: Rulebook) -> StatBlock:
        return with_box(super().changed(stats, stated, book), self.actions, book)
