"""One stat block as text, in the 2014 or 2024 layout, with its lines wrapped anywhere."""

import re
from dataclasses import dataclass, field
from itertools import groupby

from bot.importers import values
from bot.importers.monsters.builder import SECTIONS, MonsterBuilder
from bot.importers.monsters.limits import MAX_CELL_LENGTH
from bot.importers.monsters.stat_block_lines import BlockLine, split_labels
from bot.importers.monsters.stats import STATS, read_titled, title_of
from bot.importers.report import listed
from rules.abilities import ABILITIES, Ability, modifier_of
from rules.parsing.stat_blocks.sections import Heading, entries_in, forces_a_save, is_action
from rules.refusal import Refusal
from rules.typography import DASHES

# These are short, so what follows them is not the rest of a wrapped line.
_NEVER_WRAPPED = {"challenge", "proficiency", "initiative_bonus", "size"}
# A line that was taken for the rest of one of these would be lost without a word.
_NOT_PLAYED = {"other", "skills"}
_DEFENSES = {"resistant", "vulnerable", "immune", "condition_immunities"}
_WHOLE = re.compile(rf"[{DASHES}\d.)]$")
_OF_ITS_OWN = re.compile(r":|\*\*|\dd\d")
_PROSE = re.compile(r"\b(?:the|its?|when|while|can|advantage)\b", re.IGNORECASE)
_A_ROLL = re.compile(r"\dd\d|\bDC ?\d|\d to hit")
# The name of a trait, with no digits outside its brackets, and then its first sentence.
_ENTRY = re.compile(r"[^\W\da-z][^\d.:;(]{0,60}(?:\([^()]{0,80}\))?[.:!] [^\W\da-z]")
# Only these cannot be the start of a line of wrapped prose.
_SURE_LABEL = re.compile(
    r"(?:Damage (?:Resistances|Immunities|Vulnerabilities)|Condition Immunities)\b(?!\.)"
    rf"|Saving Throws:? \w+ [{DASHES}+]"
)
_ABILITY_BY_START = {ability[:3]: ability for ability in ABILITIES}
# Small capitals come out of a PDF as "S tr".
_ABILITY = "|".join(rf"{name[0]} ?{name[1:3]}(?:{name[3:]})?" for name in ABILITIES)
_TABLE_TOKEN = re.compile(
    rf"(?P<ability>{_ABILITY})(?![a-z])|(?P<number>(?:[{DASHES}+] ?)?[0-9]{{1,4}})(?![0-9])",
    re.IGNORECASE,
)
_TABLE_FILLER = re.compile(
    r"\b(?:ability|abilities|scores?|mod(?:ifier)?|save)\b|[\s():,;/]", re.IGNORECASE
)
_LONGEST_TABLE_LINE = 300


@dataclass
class _Passage:
    """The lines under one heading. With none, they follow the statistics."""

    heading: Heading
    title: BlockLine | None = None
    lines: list[BlockLine] = field(default_factory=list)

    def names_an_entry(self, line: BlockLine) -> bool:
        level = self.title.heading_level if self.title else 0
        return self.heading.kind in SECTIONS and line.heading_level > level > 0


@dataclass
class _Parts:
    """The lines of a stat block, sorted by what they belong to."""

    name_level: int  # Of the heading with its name.
    challenge_at: int  # The number of the line that ends the statistics, if it is known.
    statistics: dict[str, list[str]] = field(default_factory=dict)
    abilities: list[str] = field(default_factory=list)
    passages: list[_Passage] = field(default_factory=list)
    label: str | None = None  # Of the statistic that the next line may continue.
    in_table: bool = False  # The last line was of the table of abilities.

    def add(self, line: BlockLine) -> None:
        heading, was_in_table = line.section, self.in_table
        self.in_table = False
        is_entry = bool(self.passages) and self.passages[-1].names_an_entry(line)
        if is_entry and (not heading or heading.kind == "spells" or heading.is_own):
            self._add_prose(line)
        elif heading:
            self.passages.append(_Passage(heading, line))
            self.label = None
        elif self._is_statistic(line):
            self._add_statistics(line)
        elif self._is_abilities(line, was_in_table=was_in_table):
            self.abilities.append(line.text)
            self.label, self.in_table = None, True
        elif self.label and self._continues(self.statistics[self.label], line):
            self.statistics[self.label].append(line.text)
        elif not self.statistics and line.gives_size:
            self.statistics["type"], self.label = [line.text], "type"
        else:
            self._add_prose(line)

    def _is_statistic(self, line: BlockLine) -> bool:
        if _SURE_LABEL.match(line.text):
            return True
        if not line.label:
            return False
        has_colon = ":" in line.text[:25]
        if self.passages and "hp" in self.statistics and line.number > self.challenge_at:
            # A line that its author added, such as "Weapon: club", may stand among them.
            is_new = has_colon and line.label not in {"other", "size", *self.statistics}
            if not is_new or len(self.passages) > 1 or _PROSE.search(line.value):
                return False
            return not STATS[line.label].is_number or line.value.lstrip("+-")[:1].isdigit()
        # "Speed Burst. The..." is a trait.
        return has_colon or not _ENTRY.match(line.text)

    def _is_abilities(self, line: BlockLine, *, was_in_table: bool) -> bool:
        if not is_table_line(line.text):
            return False
        if self.passages:
            is_first = not self.abilities and len(_TABLE_TOKEN.findall(line.text)) > 1
            return was_in_table or (is_first and line.text.lower().startswith("str"))
        if self.label == "saves":
            return not self.abilities and line.text.lower().startswith("str")
        return not self.label or _has_ability(line.text) or line.text[0].isalpha()

    def _continues(self, above: list[str], line: BlockLine) -> bool:
        if not above[-1] or above[-1].endswith((",", ";", "-")):
            return True
        is_apart = (
            line.is_heading or line.markdown.startswith("***") or bool(_ENTRY.match(line.text))
        )
        is_apart = is_apart or (line.after_gap and line.text[0].isupper())
        if line.text[0].isupper():
            is_whole = self.label in _NOT_PLAYED and _WHOLE.search(above[-1])
            is_no_defense = self.label in _DEFENSES and re.search("[0-9]", line.text)
            is_apart |= bool(is_whole or is_no_defense or _OF_ITS_OWN.search(line.markdown))
        return not is_apart and (self.label not in _NEVER_WRAPPED or line.text[0] == "(")

    def _add_statistics(self, line: BlockLine) -> None:
        for label, value in split_labels(line):
            self.label = label or "other"
            above = self.statistics.get(self.label) if self.label != "other" else None
            if above and label not in _DEFENSES:
                raise Refusal("It has two lines for {}. Keep one.", title_of(self.label))
            self.statistics[self.label] = [f"{_unwrapped(above)}; {value}" if above else value]

    def _add_prose(self, line: BlockLine) -> None:
        self.label = None
        if not self.passages:
            self.passages.append(_Passage(Heading("traits")))
        last = self.passages[-1]
        # Under a heading of its own, what follows the actions is lore.
        may_be_lore = last.heading.kind != "traits" or line.heading_level <= self.name_level
        if line.is_heading and may_be_lore and not last.names_an_entry(line):
            self.passages.append(_Passage(Heading("notes"), line))
        else:
            last.lines.append(line)


def fill_from_lines(name: BlockLine, lines: list[BlockLine], builder: MonsterBuilder) -> None:
    """Reads the lines that follow a monster's name."""
    if sum(len(line.text) for line in lines) > MAX_CELL_LENGTH:
        raise Refusal("A stat block has at most {} characters.", f"{MAX_CELL_LENGTH:,}")
    ratings = (line for line in lines if line.label == "challenge" and line.value[:1].isdigit())
    parts = _Parts(
        name.heading_level, next((line.number for line in ratings if line.text[0].isupper()), 0)
    )
    for line in lines:
        parts.add(line)
    _read_ability_table(builder, " ".join(parts.abilities))
    for label, wrapped in parts.statistics.items():
        value = _unwrapped(wrapped)
        if label != "other" and not values.is_blank(value):
            read_titled(builder, **{label: value})
    _read_passages(builder, parts.passages, name)
    builder.remark_if_no_size("I found no size")
    if len(builder.scores | builder.modifiers) < len(ABILITIES):
        missing = [each for each in ABILITIES if each not in builder.scores | builder.modifiers]
        which = "abilities" if len(missing) == len(ABILITIES) else ", ".join(missing)
        builder.remarks.append(f"I found no {which}, so +0 is used.")


def _read_passages(builder: MonsterBuilder, passages: list[_Passage], name: BlockLine) -> None:
    has_actions = any(each.heading.kind == "actions" for each in passages)
    is_about_it, with_rolls = True, []
    for passage in passages:
        heading, title = passage.heading, passage.title
        if title and not title.section and title.heading_level <= name.heading_level:
            # A chapter starts. Its lair is that of a later monster.
            is_about_it = bool(title.words & name.words)
        if title and (
            heading.kind == "notes" or (heading.kind == "lair_actions" and not is_about_it)
        ):
            notes = _take_actions(builder, title, passage.lines) if is_about_it else None
            notes = [each.text for each in (title, *passage.lines)] if notes is None else notes
            builder.notes += notes
            with_rolls += [title.text] * any(map(_A_ROLL.search, notes))
        elif not values.is_blank(text := _as_markdown(passage.lines)):
            builder.add_under(heading._replace(is_mixed=not (title or has_actions)), text)
    if with_rolls:
        builder.remarks.append(f"Kept as a note, and not played: {listed(with_rolls)}")


def _take_actions(
    builder: MonsterBuilder, title: BlockLine, lines: list[BlockLine]
) -> list[str] | None:
    """Takes any actions from under a heading that is none of the usual, and returns the rest."""
    own, *others = entries_in(_as_markdown([title, *lines])) or [("", "")]
    names_one = is_action(*own) or (not title.section and forces_a_save(own[1]))
    actions = [each for each in others if is_action(*each)]
    if not (names_one or actions):
        return None
    builder.add_under(Heading("actions"), [own] * names_one)
    builder.add_under(Heading("actions", title.text), actions)
    rest = [own] * (not names_one) + [each for each in others if not is_action(*each)]
    return [f"{name}. {text}" for name, text in rest if text]


def _as_markdown(lines: list[BlockLine]) -> str:
    """The reader of entries takes a name in bold on trust."""
    marked = (
        f"**{each.text.rstrip('.')}.**" if each.is_heading else each.markdown for each in lines
    )
    return "\n".join(marked)


def _unwrapped(lines: list[str]) -> str:
    text = re.sub(r"(?<=[a-z])-\n(?=[a-z])", "", "\n".join(lines))
    return " ".join(text.split()).rstrip(".,;")


def is_table_line(line: str) -> bool:
    """Whether a line has nothing but abilities, numbers and the table's headings."""
    return len(line) <= _LONGEST_TABLE_LINE and not _TABLE_FILLER.sub(
        "", _TABLE_TOKEN.sub(" ", line)
    )


def _has_ability(line: str) -> bool:
    return any(token["ability"] for token in _TABLE_TOKEN.finditer(line))


def _read_ability_table(builder: MonsterBuilder, text: str) -> None:
    """Takes each score, and any modifier and save after it, however the table is broken up."""
    if not re.search("[0-9]", text):  # The table was left blank.
        return
    abilities: list[Ability] = []
    for is_name, run in groupby(_TABLE_TOKEN.finditer(text), lambda token: bool(token["ability"])):
        words = [token[0] for token in run]
        if is_name:
            abilities = [_ABILITY_BY_START[word.replace(" ", "").lower()[:3]] for word in words]
        elif abilities:
            for ability, numbers in zip(
                abilities, _numbers_of_each(words, len(abilities)), strict=True
            ):
                _take_ability(builder, ability, numbers)
            abilities = []
        else:
            raise _unreadable_abilities()
    if abilities:
        raise _unreadable_abilities()


def _numbers_of_each(numbers: list[str], count: int) -> list[list[str]]:
    """The numbers of each of so many abilities, whether the table came by rows or by columns."""
    each, left_over = divmod(len(numbers), count)
    if left_over:
        raise _unreadable_abilities()
    if not any(map(values.is_signed, numbers[:count])):
        return [numbers[start::count] for start in range(count)]
    return [numbers[start : start + each] for start in range(0, len(numbers), each)]


def _take_ability(builder: MonsterBuilder, ability: Ability, printed: list[str]) -> None:
    if ability in builder.scores or ability in builder.modifiers:
        raise _unreadable_abilities()
    numbers = [values.number(number)[0] for number in printed]
    if values.is_signed(printed[0]):
        if len(numbers) > 1:
            raise _unreadable_abilities()
        builder.modifiers[ability] = numbers[0]
        return
    score, *bonuses = numbers
    builder.scores[ability] = score
    if len(bonuses) > 2:
        raise _unreadable_abilities()
    if bonuses and bonuses[0] != modifier_of(score):
        if not values.is_signed(printed[1]):
            raise _unreadable_abilities()
        builder.modifiers[ability] = bonuses[0]
        builder.remarks.append(
            f"Its {ability} is {score}, which does not give {bonuses[0]:+}. The modifier is used."
        )
    if len(bonuses) == 2 and bonuses[1] != bonuses[0]:
        builder.saves[ability] = bonuses[1]


def _unreadable_abilities() -> Refusal:
    return Refusal(
        "I cannot match its abilities with their numbers. Write them like STR 18 (+4) DEX 8 (-1)."
    )
