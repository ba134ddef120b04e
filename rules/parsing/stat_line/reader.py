"""Reads a stat line as people type it, or as they paste the head of a stat block.

Commas are optional, so a line is read from left to right, one shape at a time. Nothing is skipped
but what a stat block has and no rule needs, such as its speed and languages.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache, partial

from rules import limits
from rules.abilities import ABILITIES, SKILLS, Ability, modifier_of, proficiency_at, title
from rules.classes import CLASSES
from rules.model.rulebook import Rulebook
from rules.model.stats import SIZES, Level
from rules.names import closest
from rules.parsing.common.text import clean, pattern
from rules.parsing.saves import ABILITY, ABILITY_WORDS, SKILL, skill_named
from rules.parsing.short_form.supplies import parse_supply
from rules.parsing.stat_line import table
from rules.parsing.stat_line.stated import Stated
from rules.parsing.stat_line.supplies import SPELLCASTING, Supplies
from rules.parsing.stat_line.table import ARMOR, STATS, Choice, Items, Number
from rules.refusal import Refusal

EXAMPLE = "45 HP, AC 16, level 5 fighter, str 16, dex +1, perception +4"

_LIKELY_A_SCORE = 10  # With no sign, a bonus this high may be a score, or a passive one.
_HIGHEST_SCORE = 50  # A higher one is a slip of the finger.
_HIGHEST_LIKELY_MODIFIER = 5
_HIGHEST_LIKELY_AC = 30
_SLIPS_NAMED = 5
_END = r"(?![a-z\d]|\.\d|,\d{3}\b)"
_SIGNED = r"(?:\+ ?|-)\d{1,9}"
_N = rf"(?:{_SIGNED}|\d{{1,9}})"
_IS = r"\.?\s?(?:[:=]{1,2}|of\b|is\b)? ?"
_SIX = rf"{_N}(?:(?:, ?| ?/ ?| ){_N}){{5}}(?![ ,/]+(?!2024\b){_N}\b(?! ?[a-z]))"
# In `13 AC 22 HP` each label follows its number. In `22 AC 13` it does not.
_LABELS_FOLLOW = rf"(?=(?:\s{_N} ?[a-z]+(?: saves?)?){{0,12}}+(?:(?!{_IS}{_N})| {_SIX}\b))"
_DICE = r"\d{0,9}d\d{1,9}(?: ?[-+] ?\d{1,9}(?:d\d{1,9})?){0,9}"
_ASIDE = r"(?: ?\((?P<aside>[^()]{0,100})\))?"
_HP = rf"(?:(?P<dice>{_DICE})|(?P<n>\d{{1,3}}(?:,\d{{3}}){{1,2}}|{_N}))"
_OUT_OF = r"\d{1,7}(?: ?/ ?| of )\d{1,7}+"
_ABILITY = "|".join(f"{each[:3]}(?:{each[3:]})?" for each in ABILITIES)
_SAVE = r"(?:saves?|saving throws?|ST)"
_SIZE = "|".join(SIZES)
_FEET = r"\d{1,4} ?(?:ft\.?|feet|')(?: ?\([^()]{0,80}\))?"
_KIND = (
    rf"(?P<size>{_SIZE})(?: or \w+)? (?:swarm of \w+ )?(?:aberration|beast|celestial|construct"
    r"|dragon|elemental|fey|fiend|giant|humanoid|monstrosity|ooze|plant|undead)s?"
    r"(?: \([^()]{0,60}\))?"
)
_SPECIES = (
    r"(?:(?:half|high|wood|dark|hill|mountain|lightfoot|stout|rock|forest|variant)[ -])?"
    r"(?:(?P<small>halfling|gnome)|human|elf|drow|dwarf|orc|tiefling|dragonborn|goliath|aasimar)"
)
_GAP = pattern(r"(?:[\s,;|/.·•>#&]|-(?= ?[a-z\n-])|—|:?-{2,}:?|and\b)*+")
_WORD = pattern(r"[^\s,;|·]+|.")
_CLAUSE_END = pattern(r"[,;|·\n]")
_CELL = rf"{_N}(?!\d)(?: ?\({_N}\))?"
# The names of abilities in one row, and their numbers in the next.
_ABILITY_TABLE = pattern(
    rf"\b(?P<names>(?:(?:{_ABILITY})[\s|]+){{6}})[\s|:—>-]*(?P<cells>(?:{_CELL}[\s|]*){{6}})"
)
_ITS_LEVEL = pattern(rf" (?P<n>\d\d?){_END}")
_UNPLAYED_LINE = pattern(rf"(?:\D|{_FEET}|\(\d+\))*?(?=\n|$)")
_NOT_PLAYED = pattern(r"\b(?:exhaustion|exhausted|diseases?)\b")  # No rule here gives these.
_AN_ACTION = pattern(r"\dd\d|to hit|\bDC ?\d")
_LEVELS: dict[Level, str] = {
    "resistant": "res(?:ist(?:s|ant|ances?)?)?",
    "vulnerable": "vuln(?:erab(?:le|ility|ilities))?|weak(?:ness(?:es)?)?",
    "immune": "imm(?:une|unity|unities)?|can(?:not|'t) be",
}
_VOCABULARY = (
    *(word for ability in ABILITIES for word in (ability, ability[:3])),
    *(*SKILLS, *CLASSES, *SIZES, "resist", "vulnerable", "immune", "shield", "save"),
    *("HP", "AC", "DR", "initiative", "level", "fortitude", "proficiency", "slots"),
)


def read_stat_line(text: str, book: Rulebook) -> Stated:
    """All that a line says, or a refusal that names each part that cannot be read."""
    if len(text) > limits.STAT_LINE_LENGTH:
        raise Refusal(f"A stat line has at most {limits.STAT_LINE_LENGTH:,} characters.")
    plain = "\n".join(map(clean, text.splitlines()))
    return _Reader(_ABILITY_TABLE.sub(_paired, plain), book).read()


def _paired(found: re.Match[str]) -> str:
    names, cells = re.findall(r"\w+", found["names"]), re.findall(_CELL, found["cells"])
    return "".join(f"{name} {cell}\n" for name, cell in zip(names, cells, strict=True))


def _number(text: str) -> int:
    return int(text.replace(" ", "").replace(",", ""))


def _ability(word: str) -> Ability:
    return ABILITY_WORDS[word.lower()]


class _Reader:
    """Each method that `_shapes` names takes one match. It may move `at` further on."""

    def __init__(self, text: str, book: Rulebook) -> None:
        self.text, self.book, self.at = text, book, 0
        self.stated = Stated()
        self.slips: list[str] = []
        self.supplies: list[str] = []
        self.scores: list[int] = []
        self.bare = [table.HP, table.AC]  # What a number with no label may still be.

    def read(self) -> Stated:
        while (start := self._past_gap(self.at)) < len(self.text):
            if found := self._shape_at(start, bare=bool(self.bare)):
                take, match = found
                self.at = match.end()
                self.bare = self.bare if take is _Reader.unlabelled else []
                take(self, match)
            else:
                self.at, self.bare = start, []
                self._slip()
        if self.slips:
            raise self._refusal()
        # A cat has Strength 3, but nothing has only such scores, and no hero has one.
        is_many = len(self.scores) > (0 if self.stated.values.get(table.CLASS.field) else 1)
        if is_many and max(self.scores) <= _HIGHEST_LIKELY_MODIFIER:
            raise Refusal(
                "Those abilities may be scores or modifiers. Give each modifier, as in `str +3`."
            )
        if self.supplies:
            supply = parse_supply(SPELLCASTING, ", ".join(self.supplies))
            assert supply is not None
            self.stated.supplies = Supplies.among(supply)
        return self.stated

    def _past_gap(self, at: int) -> int:
        gap = _GAP.match(self.text, at)
        return gap.end() if gap else at

    def _shape_at(self, at: int, *, bare: bool = False) -> tuple["_Take", re.Match[str]] | None:
        for shape, take in _shapes():
            if (bare or take is not _Reader.unlabelled) and (match := shape.match(self.text, at)):
                return take, match
        return None

    def _words(self, *, one_clause: bool = False) -> str:
        """Take the text from here up to the next stat."""
        start = at = self.at
        while (word := self._past_gap(at)) < len(self.text):
            has_ended = one_clause and _CLAUSE_END.search(self.text, at, word)
            if at > start and (has_ended or self._shape_at(word)):
                break
            found = _WORD.match(self.text, word)
            at = found.end() if found else word + 1
        self.at = at
        return self.text[start:at].strip(" \n")

    def _slip(self) -> None:
        is_first = not self.text[: self.at].strip(" \n>#—-")
        words = self._words(one_clause=True)
        # A pasted stat block opens with its name, above its size and type.
        if not (is_first and pattern(_KIND).match(self.text, self._past_gap(self.at))):
            self.slips.append(words)

    def _refusal(self) -> Refusal:
        slips = list(dict.fromkeys(self.slips))[:_SLIPS_NAMED]
        word = re.sub(r"[^a-z ]", "", slips[0].lower()).strip()
        meant = closest(word, _VOCABULARY, likeness=75)
        if any(map(_AN_ACTION.search, slips)):
            return Refusal("I cannot read {} as a stat. Attacks go among its actions.", slips)
        if meant and meant[0].lower() == word:
            return Refusal(
                "I cannot read {}. Say what {} is, as in `str 16`, `stealth +4` or `resist fire`.",
                slips,
                meant[0],
            )
        if meant:
            return Refusal("I cannot read {}. Did you mean {}?", slips, meant[0])
        return Refusal(f"I cannot read {{}}. Write the numbers as in `{EXAMPLE}`.", slips)

    def number(self, found: re.Match[str], stat: Number) -> None:
        parts = found.groupdict()
        if parts.get("dice"):
            self.stated.hp_dice = found["dice"]
            return
        value, is_signed = _number(found["n"]), found["n"][0] in "+-"
        label = stat.printed.replace("{:+}", "").replace("{}", "").strip()
        if stat is table.INITIATIVE and not is_signed:
            self.stated.initiative = value
        elif is_signed and not (stat.low < 0 or stat is table.PROFICIENCY):
            raise Refusal("Write {} as the number that it is to be, with no sign.", found[0])
        else:
            value = self._bonus(found) if stat is table.FORTITUDE else value
            self.stated.give(
                stat, limits.within(label[0].upper() + label[1:], value, stat.low, stat.high)
            )
        if stat is table.AC and re.search(
            r"\bshield\b(?! of)", parts.get("aside") or "", re.IGNORECASE
        ):
            self.stated.values.setdefault("shield", True)

    def unlabelled(self, found: re.Match[str]) -> None:
        """A line may open with its HP, and then its AC, as in `22 13`."""
        stat = self.bare.pop(0)
        if found["dice"] and stat is not table.HP:
            self.slips.append(found[0])
            return
        self.number(found, stat)
        hp, ac = (self.stated.values.get(each.field, 0) for each in (table.HP, table.AC))
        if "/" in self.text[: found.start()] and (ac == hp or ac > _HIGHEST_LIKELY_AC):
            raise Refusal("Say what {} is, as in `45 HP, AC 16`.", self.text[: self.at])

    def out_of(self, found: re.Match[str]) -> None:
        """`HP 45/45`, as a sheet has it. A line cannot give wounds."""
        now, most = map(int, re.findall(r"\d+", found[0])[:2])
        if now != most:
            raise Refusal("Give only the maximum of {}. Deal any wounds as damage.", found[0])
        self.stated.give(table.HP, limits.within("HP", most, table.HP.low, table.HP.high))

    def choice(self, _: re.Match[str], stat: Number | Choice, value: object) -> None:
        self.stated.give(stat, value)

    def empty(self, _: re.Match[str], names: tuple[str, ...]) -> None:
        self.stated.emptied.update(names)

    def character_class(self, found: re.Match[str]) -> None:
        name = found["name"].lower()
        if self.stated.values.get(table.CLASS.field, name) != name:
            raise Refusal(
                "I follow one class. For several, give the level, saves and hit dice, as in "
                "`level 7, str save +6, hit dice 5d10 + 2d8`, and any `slots 4 2, spell DC 13`."
            )
        self.stated.give(table.CLASS, name)
        level = _ITS_LEVEL.match(self.text, self.at)
        if level and not self._shape_at(level.start("n")):
            self.at = level.end()
            self.number(level, table.LEVEL)

    def species(self, found: re.Match[str]) -> None:
        """Only its size counts, unless the line gives one."""
        if found["small"] and not pattern(rf"\b(?:{_SIZE})\b").search(self.text):
            self.stated.give(table.SIZE, "small")

    def kind(self, found: re.Match[str]) -> None:
        self.stated.give(table.SIZE, found["size"].lower())

    def challenge(self, found: re.Match[str]) -> None:
        """Only its proficiency bonus counts. One that is printed after it comes first."""
        if not pattern(rf"\b(?:{table.PROFICIENCY.label}){_IS}{_N}{_END}").search(
            self.text, found.end()
        ):
            bonus = proficiency_at(1 if found["part"] else max(int(found["n"]), 1))
            self.stated.values.setdefault(table.PROFICIENCY.field, bonus)

    def ability(self, found: re.Match[str]) -> None:
        """`str 18`, `str +4`, `Str 18 (+4)`, or with its save too: `Str 18 +4 +7`."""
        ability, first = _ability(found["name"]), found["n"]
        more = re.findall(_N, found.groupdict().get("more") or "")
        first, *more = sorted([first, *more], key=lambda each: each[0] in "+-")
        modifier = self._modifier(first, found[0])
        if more and (_number(more[0]) != modifier or first[0] in "+-"):
            raise Refusal(
                "The numbers of {} do not agree. Give its score or its modifier.", found[0]
            )
        self.stated.put("abilities", ability, modifier, title(ability))
        if more[1:] and _number(more[1]) != modifier:
            self.stated.put("saves", ability, _number(more[1]), f"The {title(ability)} save")

    def six_abilities(self, found: re.Match[str]) -> None:
        for ability, cell in zip(ABILITIES, re.findall(_N, found["cells"]), strict=True):
            self.stated.put("abilities", ability, self._modifier(cell, found[0]), title(ability))

    def _modifier(self, cell: str, typed: str) -> int:
        if cell[0] in "+-":
            return _number(cell)
        if not int(cell):
            raise Refusal("With no sign, the 0 in {} would be a score. Write +0.", typed)
        self.scores.append(limits.within("An ability score", int(cell), 1, _HIGHEST_SCORE))
        return modifier_of(int(cell))

    def _bonus(self, found: re.Match[str]) -> int:
        if found["n"][0] not in "+-" and int(found["n"]) >= _LIKELY_A_SCORE:
            raise Refusal("{} may be a score. Write the bonus with its sign, as in +3.", found[0])
        return _number(found["n"])

    def save(self, found: re.Match[str]) -> None:
        ability = _ability(found["name"])
        self.stated.put("saves", ability, self._bonus(found), f"The {title(ability)} save")

    def saves(self, found: re.Match[str]) -> None:
        for each in pattern(rf"(?P<name>[a-z]+){_IS}(?P<n>{_N})").finditer(found["list"]):
            self.save(each)

    def skill(self, found: re.Match[str]) -> None:
        skill = skill_named(found["name"])
        assert skill is not None
        self.stated.put("skills", skill, self._bonus(found), title(skill))

    def reduction(self, found: re.Match[str]) -> None:
        source = (found.groupdict().get("source") or ARMOR).strip()
        self.stated.put("reductions", source, int(found["n"]), "DR")

    def defenses(self, found: re.Match[str], level: Level) -> None:
        listed = found.groupdict().get("list")
        if listed is None and not self._shape_at(self._past_gap(self.at)):
            listed = self._words()
        if not listed:
            self.slips.append(found[0].strip())
            return
        # Its lines may be wrapped anywhere.
        listed = _NOT_PLAYED.sub("", " ".join(listed.split()))
        if listed.strip(" ,;"):
            self.slips += self.stated.add_defenses(listed, level, self.book)

    def supply(self, found: re.Match[str], words: str) -> None:
        self.supplies += ["spellcasting"] * (not self.supplies and "dice" not in words)
        self.supplies.append(words.format(**found.groupdict()))

    def unplayed(self, _: re.Match[str]) -> None:
        """No rule needs it."""

    def unplayed_words(self, found: re.Match[str]) -> None:
        """Languages or gear. Numbers among them may be a stat that was mistyped."""
        if "\n" in self.text and (line := _UNPLAYED_LINE.match(self.text, found.start())):
            self.at = line.end()
        elif not self._shape_at(self._past_gap(self.at)) and re.search(
            r"\d", rest := self._words()
        ):
            self.slips.append(rest)


_Take = Callable[[_Reader, re.Match[str]], None]


def _labelled(
    label: str, take: _Take, *, more: str = "", n: str = f"(?P<n>{_N})"
) -> Iterator[tuple[str, _Take]]:
    """A number with its label before it, or after it."""
    yield rf"(?:{label}){_IS}{n}{_END}{more}", take
    yield rf"{n}{more if n == _HP else ''} ?(?:{label}){_END}{_LABELS_FOLLOW}", take


def _from_the_table() -> Iterator[tuple[str, _Take]]:
    # The longest label first, since `HP per level` starts as `HP` does.
    numbers = [each for each in STATS if isinstance(each, Number)]
    for number in sorted(numbers, key=lambda each: each is table.HP):
        take = partial(_Reader.number, stat=number)
        n = _HP if number is table.HP else f"(?P<n>{_N})"
        yield from _labelled(number.label, take, more=_ASIDE, n=n)
        if number.unset:
            unset = partial(_Reader.choice, stat=number, value=None)
            yield rf"(?:no|usual) (?:{number.label})", unset
    for stat in STATS:
        if isinstance(stat, Items):
            yield stat.unset, partial(_Reader.empty, names=(stat.field,))
        elif isinstance(stat, Choice):
            for value, words in stat.values.items():
                yield "|".join(reversed(words)), partial(_Reader.choice, stat=stat, value=value)


def _defenses() -> Iterator[tuple[str, _Take]]:
    for level, label in _LEVELS.items():
        take = partial(_Reader.defenses, level=level)
        lists = (level, "condition_immunities") if level == "immune" else (level,)
        yield rf"no (?:damage )?(?:{label})", partial(_Reader.empty, names=lists)
        yield rf"(?:damage |dmg |condition )?(?:{label})(?: to| against)?{_END}(?: ?:+)?", take
        # As in `fire resistance`, where nothing follows that could be its list.
        yield rf"(?P<list>[a-z]+) (?:{label})(?=\.?$|\.?\n|[,;])", take


def _supplies() -> Iterator[tuple[str, _Take]]:
    """Each with the words that the short form has for it."""
    dice = r"(?P<x>\d{1,9}d\d{1,9}(?: ?\+ ?\d{1,9}d\d{1,9}){0,9})"
    slots = r"(?P<x>\d(?:(?:, ?| ?/ ?| )\d(?![\da-z])(?! (?:HP|AC|DR)\b)){0,8})"
    not_a_save = rf"(?! ?(?:{_ABILITY})\b(?!{_IS}{_N}))"  # As in an action's `DC 15 dex`.
    for shape, words in (
        (rf"(?:hit dic?e|HD){_IS}{dice}", "hit dice {x}"),
        (rf"{dice} hit dic?e", "hit dice {x}"),
        (rf"(?:spell )?slots{_IS}{slots}", "slots {x}"),
        (
            rf"pact slots?{_IS}(?P<x>\d),? (?:of |at )?level (?P<y>\d)",
            "pact slots {x} of level {y}",
        ),
        (rf"(?:spell ?(?:casting )?)?(?:save )?DC{_IS}(?P<x>\d{{1,9}}){not_a_save}", "DC {x}"),
        (rf"spell (?:attack|to hit)(?: bonus)?{_IS}(?P<x>[+-]?\d{{1,9}})", "to hit {x}"),
        (r"(?P<x>\+\d{1,9}) spell attack(?: bonus)?(?!:? ?[+-]?\d)", "to hit {x}"),
        (r"(?P<x>2024)(?: rules)?(?! ?HP)", "{x}"),
    ):
        yield shape, partial(_Reader.supply, words=words)


def _of_a_stat_block() -> Iterator[tuple[str, _Take]]:
    yield _KIND, _Reader.kind
    yield _SPECIES, _Reader.species
    rating = rf"(?:challenge(?: rating)?|CR){_IS}(?P<n>\d\d?)(?P<part>/[248]|\.\d+)?"
    yield rf"{rating}(?: ?\([^()]{{0,60}}\))?", _Reader.challenge
    yield rf"(?:languages?|gear){_END}:*", _Reader.unplayed_words
    unplayed = (
        r"(?:typically |any )?(?:non-?)?(?:lawful|chaotic|neutral|good|evil)(?: alignment)?",
        r"unaligned|any alignment|mod save|(?:skills|senses):*",
        rf"speed{_IS}\d{{1,4}}(?: ?(?:ft\.?|feet|'))?",
        rf"(?:walk|fly|swim|climb|burrow){_IS}(?:{_FEET}|\d{{1,3}}0(?! ?HP))",
        rf"(?:darkvision|blindsight|truesight|tremorsense|telepathy){_IS}{_FEET}",
        rf"(?:PP|passive(?: perception| insight| investigation)?){_IS}\d{{1,4}}",
    )
    yield "|".join(unplayed), _Reader.unplayed


@cache
def _shapes() -> list[tuple[re.Pattern[str], _Take]]:
    """The first that matches is taken."""
    name, hp = rf"(?P<name>{_ABILITY})", f"(?:{table.HP.label})"
    any_save = rf"(?P<name>{ABILITY})\.? {_SAVE}"
    shapes: list[tuple[str, _Take]] = [
        *_of_a_stat_block(),
        *_supplies(),
        (rf"(?:(?:stats|abilities|scores){_IS})?(?P<cells>{_SIX})", _Reader.six_abilities),
        (rf"{hp}{_IS}{_OUT_OF}(?! ?AC\b{_LABELS_FOLLOW})(?: ?\({_DICE}\))?", _Reader.out_of),
        (rf"{_OUT_OF} ?{hp}{_LABELS_FOLLOW}", _Reader.out_of),
        (rf"(?P<name>{'|'.join(CLASSES)})(?: \([a-z' -]{{1,40}}\))?", _Reader.character_class),
        (r"(?P<n>\d\d?)(?:st|nd|rd|th)[ -]level", partial(_Reader.number, stat=table.LEVEL)),
        *_labelled(any_save, _Reader.save),
        (
            rf"{_SAVE}{_IS}(?P<list>{ABILITY}{_IS}{_N}(?:[, ]+{ABILITY}{_IS}{_SIGNED})*)",
            _Reader.saves,
        ),
        *_labelled(
            rf"{name}(?: mod(?:ifier)?| score)?",
            _Reader.ability,
            more=rf"(?P<more> ?\({_N}\)|(?:[ |]+{_SIGNED}){{1,2}})?",
        ),
        *_labelled(f"(?P<name>{SKILL})", _Reader.skill),
        *_labelled(
            "DR|damage reduction",
            _Reader.reduction,
            more=r"(?!/[a-z])(?: ?\((?P<source>[^(),]{1,40})\))?",
            n=r"(?P<n>\d{1,9})",
        ),
        *_from_the_table(),
        *_defenses(),
        (rf"(?:(?P<dice>{_DICE})|(?P<n>\d{{1,9}})){_END}{_ASIDE}", _Reader.unlabelled),
    ]
    # A shape may end in a mark. Otherwise it ends with its word.
    return [(pattern(rf"(?:{shape})(?:(?<![a-z\d])|(?![a-z\d]))"), take) for shape, take in shapes]
