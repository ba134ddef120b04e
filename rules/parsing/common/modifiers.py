"""Reads and prints modifiers, such as `+1d4 to attacks and saves` (rulebook section 13).

A new modifier is a row of `_FIXED` or, if its words hold a number or a name, of `_FORMS`.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import groupby

from rules import limits
from rules.abilities import ABILITIES, SKILLS
from rules.amounts.amount import Amount
from rules.model.modifier import PLAIN_NUMBERS, Changes, Grant, Modifier
from rules.model.rulebook import Rulebook
from rules.model.stats import Level
from rules.names import unknown
from rules.parsing.common.amounts import signed, signed_amount
from rules.parsing.common.text import pattern
from rules.parsing.common.words import (
    A_CONDITION,
    A_DAMAGE_TYPE,
    LIST,
    NAME_IN_LIST,
    Words,
    book_pattern,
    name_in_list,
)
from rules.parsing.defenses import parse_defenses
from rules.parsing.saves import ABILITY_WORDS, saving_throw
from rules.refusal import Refusal

_IT = r" (?:against|on) (?:it|them|me|the target)"
_ATTACKED = rf"(?:attacked with|attacks{_IT} have)"

# The modifiers that are always said in the same words.
_FIXED: dict[Modifier, Words] = {
    Modifier(on="save", grants="evasion", only=("dexterity",)): Words("evasion", "evasion"),
    Modifier(on="attacked", grants="advantage"): Words(
        "attacked with advantage", rf"{_ATTACKED} advantage"
    ),
    Modifier(on="attacked", grants="disadvantage"): Words(
        "attacked with disadvantage", rf"{_ATTACKED} disadvantage"
    ),
    Modifier(on="actions", grants="barred"): Words("no actions", "no actions"),
    Modifier(on="reactions", grants="barred"): Words("no reactions", "no reactions"),
    Modifier(on="spells", grants="barred"): Words("no spells", "no spells"),
    Modifier(on="concentration", grants="barred"): Words("no concentration", "no concentration"),
    Modifier(on="healing", grants="barred"): Words("no healing", "no healing"),
    Modifier(on="healing_dice", grants="highest"): Words(
        "healed for the most", "healed for the most"
    ),
    Modifier(on="reach", grants="barred"): Words("out of reach", "out of reach"),
    Modifier(on="effect", grants="barred", only=("invisible",)): Words(
        "no benefit from being invisible", "no benefit from (?:being invisible|invisibility)"
    ),
}

# The words before the number that each sets, and the most that it can be.
_THRESHOLDS: dict[Changes, tuple[str, int]] = {
    "least_ac": ("AC at least", limits.MODIFIER),
    "critical_from": ("critical on", 20),
    "least_face": ("weapon dice at least", 20),
    "reroll_up_to": ("reroll weapon dice up to", 20),
}
# The rolls and numbers that can be changed. Each is written with a place for its tags.
_NOUNS: dict[Changes, Words] = {
    "attacked": Words("{}attacks against it", rf"attack(?: roll)?s{_IT}"),
    "checked_by_source": Words("my {}checks against it", rf"(?:ability )?checks{_IT}"),
    "damage_from_source": Words("my {}damage against it", rf"damage{_IT}"),
    "attack": Words("{}attacks", r"attack(?: roll)?s?"),
    "save": Words("{}saves", r"saves?|saving throws?"),
    "check": Words("{}checks", r"(?:ability )?checks?"),
    "damage": Words("{}damage", r"(?:damage|dmg)(?: rolls?)?"),
    "ac": Words("AC", r"AC|armou?r class"),
    "dr": Words("DR", r"DR"),
    "max_hp": Words("max HP", r"max(?:imum)? (?:HP|hit points)|(?:HP|hit point) max(?:imum)?"),
}
_OF_AN_ATTACK = ("close", "long", "weapon", "spell", "heavy", "two-handed")
_TAGS_BEFORE: dict[Changes, tuple[str, ...]] = {
    "attack": _OF_AN_ATTACK,
    "attacked": _OF_AN_ATTACK,
    "damage": _OF_AN_ATTACK,
    "damage_from_source": _OF_AN_ATTACK,
    "save": (*ABILITIES, "concentration", "death"),
    "check": (*ABILITIES, *filter(str.isalpha, SKILLS), "sight", "hearing"),
    "checked_by_source": ABILITIES,
}
_TAG_WORDS = (
    {tag: tag for tags in _TAGS_BEFORE.values() for tag in tags}
    | {"melee": "close", "ranged": "long"}
    | ABILITY_WORDS
)
_AGAINST = {"magic": "magic", "spells": "magic", "magical effects": "magic", "damage": "damage"}
_CIRCUMSTANCES = {
    "ally": "with an ally beside the target",
    "own turn": "during its own turn",
    "hurt": "against a hurt target",
    "named ranged": "with a ranged weapon added by name",
    "named one-handed": "with a one-handed weapon added by name",
}
_CIRCUMSTANCE = "|".join(_CIRCUMSTANCES.values())

_D20: tuple[Changes, ...] = ("attack", "attacked", "save", "check", "checked_by_source")
_GRANTS: dict[Grant, tuple[str, tuple[Changes, ...]]] = {
    "advantage": ("advantage on", _D20),
    "disadvantage": ("disadvantage on", _D20),
    "failure": ("fails", ("save", "check")),
    "reroll": ("rerolls a 1 on", ("attack", "save", "check")),
    "critical": ("critical hits on", ("attacked",)),
}
_DEFENSES: dict[Level, str] = {
    "resistant": "resist",
    "vulnerable": "vulnerable to",
    "immune": "immune to",
}


_TAG = rf"(?:{'|'.join(_TAG_WORDS)})"
_NOUN = "|".join(f"(?:{each.typed})" for each in _NOUNS.values())
_NUMBER_NOUN = "|".join(f"(?:{_NOUNS[each].typed})" for each in PLAIN_NUMBERS)
_THREAT = rf"(?:being )?(?:{'|'.join(_AGAINST)}|{A_DAMAGE_TYPE} damage|{A_CONDITION})\b"
_WHOSE = {"my": "mine", "others'": "others"}  # Of attacks against it.
_EXCEPT = " except while "
# One thing that is changed, such as `dex and wis saves against magic`.
_ROLL = (
    r"(?P<whose>(?:(?:all|its|my|your|their|others') )*)"
    rf"(?P<before>(?:{_TAG}(?:{LIST}| )){{0,6}})(?P<noun>{_NOUN})\b"
    r"(?! ends| at least|:? ?[+-]?\d)"  # Those are other terms: `save ends`, `DR 3`.
    rf"(?P<after>(?: (?:against|vs\.?) {_THREAT}(?:(?:, {_THREAT})*,? (?:and|or) {_THREAT})?"
    rf"| (?:{_CIRCUMSTANCE})| at (?:close|long) range){{0,3}})"
)
_ANY_ROLL = re.sub(r"\?P<\w+>", "?:", _ROLL)
_TYPE = rf"(?:{A_DAMAGE_TYPE}|all|physical)\b(?: damage)?"
_SIGNED = r"[+-] ?(?=d?\d|\()(?:(?! (?:to|on|and|or)\b)[\w +*/()!-]){1,60}?"
_QUALITY = r"(?:magic(?:al)?|silver(?:ed)?|adamantine)\b"
KEYWORDS = (
    *("advantage", "disadvantage", "attacked", "attacks", "saves", "checks", "damage"),
    *("against", "resist", "resistance", "vulnerable", "immune", "evasion"),
)


@dataclass(frozen=True)
class _Phrase:
    """A modifier in words. Those that `lists` share their opening: `resist fire and cold`."""

    opening: str
    rest: str = ""
    lists: bool = False


@dataclass(frozen=True)
class _Form:
    """One way to say modifiers. Its pattern may take in commas.

    `read` gives none if a part cannot be played, and `write` gives None for another form's.
    """

    typed: str
    read: Callable[[re.Match[str], Rulebook], list[Modifier]]
    write: Callable[[Modifier], _Phrase | None]
    opening: str = ""  # Of every match, if the pattern is slow to compile and seldom needed.


def _read_fixed(found: re.Match[str], _: Rulebook) -> list[Modifier]:
    return [each for each, words in _FIXED.items() if pattern(words.typed).fullmatch(found[0])]


def _write_fixed(modifier: Modifier) -> _Phrase | None:
    return _Phrase(_FIXED[modifier].written) if modifier in _FIXED else None


def _read_defenses(found: re.Match[str], book: Rulebook) -> list[Modifier]:
    level = next(each for each in _DEFENSES if each[0] == found["level"][0].lower())
    read = parse_defenses(found["types"], level, book)
    return [
        Modifier(on="damage_taken", grants=level, only=(each.type,), unless=each.unless)
        for each in (() if read.unread else read.defenses)
    ]


def _write_defense(modifier: Modifier) -> _Phrase | None:
    if modifier.on != "damage_taken" or modifier.grants not in _DEFENSES:
        return None
    unless = f" unless {' or '.join(modifier.unless)}" if modifier.unless else ""
    return _Phrase(_DEFENSES[modifier.grants], modifier.only[0] + unless, lists=not unless)


def _read_rolls(found: re.Match[str], book: Rulebook) -> list[Modifier]:
    rolls = _rolls(found["rolls"], book)
    if found["add"]:
        return [_adding(found["add"], on, tags, book) for on, tags in rolls]
    grant = next(each for each in _GRANTS if found[each])
    if any(on not in _GRANTS[grant][1] for on, _ in rolls):
        return []
    return [Modifier(on=on, grants=grant, only=tags) for on, tags in rolls]


def _write_roll(modifier: Modifier) -> _Phrase | None:
    if modifier.on not in _TAGS_BEFORE:
        return None
    opening = _GRANTS[modifier.grants][0] if modifier.grants else f"{signed(modifier.add or '')} to"
    whose = [word for word, tag in _WHOSE.items() if tag in modifier.only]
    others = [tag for tag in modifier.only if tag not in _WHOSE.values()]
    before = [tag for tag in others if tag in _TAGS_BEFORE[modifier.on]]
    after = (_CIRCUMSTANCES.get(x, f"against {x}") for x in others if x not in before)
    noun = _NOUNS[modifier.on].written.format(
        "".join(f"{tag.title() if tag in ABILITIES else tag} " for tag in before)
    )
    return _Phrase(opening, " ".join([*whose, noun, *after]), lists=not modifier.only)


def _read_number(found: re.Match[str], book: Rulebook) -> list[Modifier]:
    on = _changes(found["of"] or found["noun"])
    return [_adding(found["number"] or found["value"], on, (), book)]


def _write_number(modifier: Modifier) -> _Phrase | None:
    if modifier.on not in PLAIN_NUMBERS:
        return None
    if modifier.on == "dr" and modifier.number > 0:
        return _Phrase(f"DR {modifier.number}")
    return _Phrase(signed(modifier.add or ""), _NOUNS[modifier.on].written)


def _read_immunities(found: re.Match[str], book: Rulebook) -> list[Modifier]:
    """To conditions and actions, and to any damage types that are listed with them."""
    words = re.findall(NAME_IN_LIST, found["names"])
    return [
        Modifier(on="damage_taken", grants="immune", only=(book.type_words[word.lower()],))
        if word.lower() in book.type_words
        else Modifier(on="effect", grants="immune", only=(name_in_list(word, book),))
        for word in words
        if word.lower() not in ("and", "or")
    ]


def _write_immunity(modifier: Modifier) -> _Phrase | None:
    if (modifier.on, modifier.grants) != ("effect", "immune"):
        return None
    return _Phrase("immune to", f'"{modifier.only[0]}"', lists=True)


def _read_threshold(found: re.Match[str], _: Rulebook) -> list[Modifier]:
    words, number = found["words"].lower(), int(found["number"])
    on, (written, most) = next(x for x in _THRESHOLDS.items() if x[1][0].lower() == words)
    limits.within(f"The number after `{written}`", number, 2, most)
    tags = tuple(_TAG_WORDS[word] for word in (found["tags"] or "").lower().split())
    fits = set(tags) <= set(() if on == "least_ac" else _OF_AN_ATTACK)
    return [Modifier(on=on, add=Amount(number), only=tags)] if fits else []


def _write_threshold(modifier: Modifier) -> _Phrase | None:
    if modifier.on not in _THRESHOLDS:
        return None
    tags = f" with {' '.join(modifier.only)} attacks" if modifier.only else ""
    return _Phrase(_THRESHOLDS[modifier.on][0], f"{modifier.number}{tags}")


def _read_ward(found: re.Match[str], _: Rulebook) -> list[Modifier]:
    save = saving_throw(found["ability"], found["dc"])
    return [Modifier(on="ward", add=Amount(save.dc), only=(save.ability,))]


def _write_ward(modifier: Modifier) -> _Phrase | None:
    if modifier.on != "ward":
        return None
    return _Phrase(_WARD, f"DC {modifier.number} {modifier.only[0].title()} save")


def _read_masteries(found: re.Match[str], book: Rulebook) -> list[Modifier]:
    if not found["weapons"]:
        return [Modifier(on="mastery", grants="mastery")]
    known = {name: each.mastery for name, each in book.weapons.weapons.items() if each.mastery}
    names = []
    for typed in re.split(LIST, found["weapons"]):
        if not (weapon := book.weapons.find(typed)) or weapon.name not in known:
            raise unknown("weapon with a mastery", typed, known)
        names.append(weapon.name)
    return [Modifier(on="mastery", grants="mastery", only=(each,)) for each in dict.fromkeys(names)]


def _write_mastery(modifier: Modifier) -> _Phrase | None:
    if modifier.on != "mastery":
        return None
    return _Phrase("mastery of", "".join(modifier.only) or "its weapons", lists=bool(modifier.only))


_WEAPON = r"[a-z]+(?: (?!and\b)[a-z]+)?\b"
_WARD = "attackers need a"
_NO_TYPE = rf'(?:"[^"]{{1,40}}"|(?!{A_DAMAGE_TYPE}\b){A_CONDITION}\b)'
_IMMUNITY = rf"(?:{_NO_TYPE}|{A_DAMAGE_TYPE}\b)"
_UP_TO_THE_LAST = rf"(?:, {_IMMUNITY}){{0,14}},? (?:and|or) "

# In the order in which they are tried.
_FORMS = (
    _Form(
        r"mastery of (?:(?:all|its|my) weapons\b"
        rf"|(?P<weapons>{_WEAPON}(?:(?:, {_WEAPON}){{0,14}},? and {_WEAPON})?))",
        _read_masteries,
        _write_mastery,
    ),
    _Form(
        rf"{_WARD} DC (?P<dc>\d{{1,9}}) (?P<ability>{'|'.join(ABILITY_WORDS)}) save\b",
        _read_ward,
        _write_ward,
    ),
    _Form(
        rf"immun(?:e|ity) to (?P<names>{_NO_TYPE}(?:{_UP_TO_THE_LAST}{_IMMUNITY})?"
        rf"|{_IMMUNITY}(?=(?:{LIST}{A_DAMAGE_TYPE}\b){{0,14}}{LIST}{_NO_TYPE}){_UP_TO_THE_LAST}{_IMMUNITY})",
        _read_immunities,
        _write_immunity,
        opening="immun",
    ),
    _Form(
        rf"(?P<words>{'|'.join(words for words, _ in _THRESHOLDS.values())})"
        rf" (?P<number>\d{{1,9}})\b(?: with (?P<tags>(?:{_TAG} ){{1,4}})attacks\b)?",
        _read_threshold,
        _write_threshold,
    ),
    _Form(rf"(?:{'|'.join(each.typed for each in _FIXED.values())})\b", _read_fixed, _write_fixed),
    _Form(
        r"(?P<level>resist(?:s|ant|ance)?|vulnerab(?:le|ility)|immun(?:e|ity))(?: to|:)? "
        rf"(?P<types>(?:non-?magical )?{_TYPE}(?:{LIST}{_TYPE}){{0,15}}"
        rf"(?: unless {_QUALITY}(?:{LIST}{_QUALITY}){{0,2}}"
        r"| from non-?magical (?:attacks|weapons))?)",
        _read_defenses,
        _write_defense,
    ),
    _Form(
        rf"(?:(?P<add>{_SIGNED})(?: bonus| penalty)? (?:to|on)"
        r"|(?:(?P<advantage>adv)|(?P<disadvantage>disadv))(?:antage)? (?:on|to)"
        r"|(?P<failure>fails)|(?P<reroll>rerolls a 1 on)|(?P<critical>critical hits on))"
        rf" (?P<rolls>{_ANY_ROLL}(?:{LIST}{_ANY_ROLL}){{0,9}})",
        _read_rolls,
        _write_roll,
    ),
    _Form(
        rf"(?P<number>[+-] ?\d{{1,9}}) ?(?P<of>{_NUMBER_NOUN})\b"
        rf"|(?P<noun>{_NUMBER_NOUN}):? ?(?P<value>(?:[+-] ?|(?<=DR )|(?<=DR))\d{{1,9}})\b",
        _read_number,
        _write_number,
    ),
)
_ANY_FORM = "|".join(re.sub(r"\?P<\w+>", "?:", form.typed) for form in _FORMS)
_ANY_OF = rf"{A_CONDITION}\b(?:(?:, {A_CONDITION}){{0,2}}(?:,? or {A_CONDITION}\b){{1,3}})?"
MODIFIER = rf"(?:{_ANY_FORM})(?:{_EXCEPT}{_ANY_OF})?"


def modifiers_in(phrase: str, book: Rulebook) -> list[Modifier]:
    """What `MODIFIER` matched. There are none if a part of it cannot be played."""
    phrase, *exceptions = pattern(_EXCEPT).split(phrase, maxsplit=1)
    listed = (word for each in exceptions for word in re.split(LIST, each.lower()))
    names = tuple(book.condition_words[word] for word in listed)[:4]
    for form in (each for each in _FORMS if phrase.lower().startswith(each.opening)):
        if found := book_pattern(form.typed, book).fullmatch(phrase):
            read = form.read(found, book)
            if names and any(each.on not in _TAGS_BEFORE for each in read):
                raise Refusal(
                    "`except while` goes only with a change to a roll, unlike {}.", phrase
                )
            return [replace(each, except_while=names) for each in read] if names else read
    return []


def modifier_words(modifiers: Iterable[Modifier], book: Rulebook) -> list[str]:
    """A phrase for each modifier, or for a run that differs only in what it is for."""
    words: list[str] = []
    for (opening, lists), run in groupby(map(_phrase, modifiers), lambda x: (x.opening, x.lists)):
        rests = [_unquoted_if_a_condition(each.rest, book) for each in run]
        if lists and len(rests) > 1:
            rests = [f"{', '.join(rests[:-1])} and {rests[-1]}"]
        words += (f"{opening} {rest}".strip() for rest in rests)
    return words


def _unquoted_if_a_condition(quoted: str, book: Rulebook) -> str:
    """Only a label or an action needs its quotes."""
    return name if (name := quoted.strip('"')) in book.conditions else quoted


def _phrase(modifier: Modifier) -> _Phrase:
    if modifier.except_while:
        plain = _phrase(replace(modifier, except_while=()))
        return _Phrase(
            f"{plain.opening} {plain.rest}".strip() + _EXCEPT + " or ".join(modifier.except_while)
        )
    for form in _FORMS:
        if phrase := form.write(modifier):
            return phrase
    raise AssertionError(f"no form writes {modifier}")


def at_most_modifiers(modifiers: Iterable[Modifier]) -> tuple[Modifier, ...]:
    if len(kept := tuple(modifiers)) > limits.MODIFIERS_OF_A_STEP:
        raise Refusal("An effect has at most {} modifiers.", limits.MODIFIERS_OF_A_STEP)
    return kept


def _changes(noun: str) -> Changes:
    return next(on for on, words in _NOUNS.items() if pattern(words.typed).fullmatch(noun))


def _adding(typed: str, on: Changes, tags: tuple[str, ...], book: Rulebook) -> Modifier:
    add = signed_amount(typed, book)
    if on in PLAIN_NUMBERS:
        if not add.removeprefix("-").isdecimal():
            raise Refusal("A change to {} is a plain number, not {}.", _NOUNS[on].written, add)
        most = limits.HP if on == "max_hp" else limits.MODIFIER
        limits.within(f"A change to {_NOUNS[on].written}", int(add), -most, most)
    return Modifier(on=on, add=add, only=tags)


def _rolls(text: str, book: Rulebook) -> list[tuple[Changes, tuple[str, ...]]]:
    """Each thing in a list with each set of tags that it counts for, or none if a tag is amiss."""
    rolls: list[tuple[Changes, tuple[str, ...]]] = []
    before: list[list[str]] = [[]]
    for found in book_pattern(_ROLL, book).finditer(text.lower()):
        on = _changes(found["noun"])
        allowed = _TAGS_BEFORE.get(on, ())
        if found["before"] or found["whose"] or not set(before[0]) <= set(allowed):
            # Otherwise the tags carry over, as in "strength checks and saves".
            before = _tags_before(found["before"])
        for tags in ((*first, *last) for first in before for last in _tags_after(found, book)):
            may_follow = _may_follow(on, book)
            if len(tags) + bool(on == "attacked") > 4 or not set(tags) <= {*allowed, *may_follow}:
                return []
            whose = (_WHOSE[x] for x in found["whose"].split() if x in _WHOSE and on == "attacked")
            rolls.append((on, tuple(dict.fromkeys((*tags, *whose)))))
    return rolls


def _may_follow(on: Changes, book: Rulebook) -> Iterable[str]:
    if on == "save":
        types = (f"{each} damage" for each in book.type_words.values())
        return (*_AGAINST.values(), *book.conditions, *types)
    if on in ("attack", "damage"):
        return _CIRCUMSTANCES
    return ("ally",) if _TAGS_BEFORE.get(on) == _OF_AN_ATTACK else ()


def _tags_before(words: str) -> list[list[str]]:
    """The alternatives in `melee or ranged weapon`: a later word goes with each of them."""
    *earlier, last = ([_TAG_WORDS[word] for word in each.split()] for each in re.split(LIST, words))
    return [*(each + last[len(each) :] for each in earlier), last]


def _tags_after(found: re.Match[str], book: Rulebook) -> list[list[str]]:
    words = _AGAINST | book.condition_words | {"close": "close", "long": "long"}
    words |= {f"{word} damage": f"{type_} damage" for word, type_ in book.type_words.items()}
    words |= {phrase: tag for tag, phrase in _CIRCUMSTANCES.items()}
    phrases = re.split(rf" (?={_CIRCUMSTANCE})| (?:against|vs\.?|at) ", found["after"])[1:]
    alternatives: list[list[str]] = [[]]
    for phrase in phrases:
        listed = re.split(LIST, phrase.replace("being ", "").removesuffix(" range"))
        alternatives = [[*tags, words[word]] for tags in alternatives for word in listed]
    return alternatives
