"""Reads a multiattack in prose, and a legendary action that makes one of the creature's attacks."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations_with_replacement, islice, product

from rules import limits
from rules.model.action import Action
from rules.model.resource import LEGENDARY, REACTION
from rules.model.rulebook import Rulebook
from rules.model.steps import AttackStep, DamageStep
from rules.names import fold
from rules.parsing.common.multiattack import Repeats, build_multiattack, distinct, stem
from rules.parsing.common.text import NUMBER, number, pattern, sentences
from rules.parsing.prose.wording import rewritten

_MAKES = pattern(
    r"(?:(?P<instead>or|alternatively),? )?(?P<form>in [a-z ]{1,30} form, )?"
    r"(?!(?:if|when|while|until|after|before|each|an?|once|on|as|for|at|immediately)\b)"
    r"(?:[^\s,.:;()]+ ){0,5}?(?:then )?"
    r"(?P<body>(?:(?:can )?(?:makes?|uses?|moves?|teleports?)|attacks|can attack)\b.+"
    rf"|^{NUMBER} .+)"
)
_TOTAL = pattern(
    rf"(?:(?:can )?makes? )?(?:either )?(?P<total>{NUMBER}) (?:(?:melee|ranged|weapon) ){{0,2}}"
    rf"attacks ?[:—;,-] ?(?=(?:{NUMBER}|once|twice) )"
)
_NEXT_OPTION = pattern(
    rf"[,;—]? ?\bor (?=(?:{NUMBER}|it|he|she|can|makes?|uses?|casts?|attacks|twice)\b)"
)
_ONLY_WHEN = pattern(r" \([^()]*\)$| if .*")
_ENDING = pattern(
    r",? (?:(?:but )?only one of which can be (?:with )?(?P<only_one>.+?)(?: attack)?"
    r"|(?P<different>each(?: one)? with a different weapon)"
    r"|(?P<remark>(?:each of which|depending on"
    r"|(?<!^attacks )(?:against|on) (?:an?|one|the|that|its?)\b).*))$"
)
_IT_CAN = r"(?:(?:it|he|she|they|the [\w' -]{1,30}?) )?can"
_OLD = (
    rf"(?:its |the |(?P<any>any |each ))?(?P<count>{NUMBER})? ?"
    r"(?:of (?:those|these|its|the) |other )?(?P<old>.{0,60}?) ?(?:attacks?)?"
)
_NEW = r"(?:(?:a |one )?use of |one )?(?P<new>.{1,60}?)(?: attack)?"
_REPLACEMENTS = (
    pattern(rf"{_IT_CAN} replace {_OLD} with {_NEW}"),
    pattern(rf"{_IT_CAN} (?:use|make) {_NEW} (?:in place|instead) of {_OLD}"),
)
_CAN_ALSO = pattern(rf"(?:if [^,]{{1,80}}, )?{_IT_CAN} also (make .+)")
_SORT = r"(?P<sort>(?:(?:melee|ranged|weapon|spell) ){0,2})"
_VERB = r"(?:(?:it|he|she|they) )?(?:then |also )?(?:(?:can )?makes? )?(?:either )?"
_TIMES = rf"(?P<times>once|twice|{NUMBER} times)"
_WITH = r"(?:,? (?:either )?(?:with|using) (?P<names>.+?))?(?P<mixed> in any combination)?"
_ITEMS = [
    pattern(_VERB + shape)
    for shape in (
        rf"(?P<count>{NUMBER}) (?:other |more )?{_SORT}attacks?{_WITH}",
        rf"(?P<count>{NUMBER}) (?:with|to|using) (?P<names>.+)",
        rf"(?P<count>{NUMBER}) (?P<names>.+?)(?: attacks?)?",
        rf"attacks(?: {_TIMES})?(?: with (?P<names>.+))?",
        rf"attacks with (?P<names>.+?) {_TIMES}",
        rf"{_TIMES} with (?P<names>.+)",
        rf"(?P<optional>can )?uses? (?:either )?(?P<names>.+?)(?: {_TIMES})?",
    )
]
_NEXT_ITEM = pattern(
    rf"(?:,? and(?: then)?|,? then|,)(?:, if it can,)? (?=(?:{NUMBER}|once|twice|it|then|also|can"
    r"|makes?|uses?|casts?|attacks|moves)\b)"
)
_NEXT_NAME = pattern(r"(?: attacks?)?(?:,? or|,? and|,) (?:with )?")
_OWNER = pattern(r"^(?:its|his|her|their|the|an?) ")
_ASIDE = pattern(r"(?:it )?(?:then |also )?((?:can )?(?:uses?|casts?|moves?|teleports?)\b.*)")
_CHANGES_THE_ATTACK = pattern(
    r"\b(?:no|half|instead of(?: [a-z]+){0,3}) damage\b|\b(?:with|at) (?:dis)?advantage\b"
)
_MOST_TRIED = 64  # Combinations. Many attacks of many sorts would give millions.


@dataclass
class _Ways:
    """The ways to play one option of a multiattack, and what else its user does."""

    alternatives: list[Repeats]
    notes: list[str] = field(default_factory=list)


def read_prose_multiattack(
    name: str, text: str, siblings: Sequence[Action], book: Rulebook
) -> Action | None:
    """The multiattack that the text describes, or None if none of it can be played."""
    if not (usable := list(filter(_can_be_part, siblings))):
        return None
    said = sentences(text)
    alternatives: list[Repeats] = []
    notes: list[str] = []
    for sentence, following in zip(said, [*said[1:], ""], strict=False):
        words, *replacing = rewritten(sentence, book, "multiattacks").split("\n")
        makes = _MAKES.fullmatch(words)
        # In "It can use its Roar. It then makes two attacks", the first sentence is no option.
        is_prelude = " then makes " in following or following.startswith("Then ")
        if makes and not is_prelude and (not alternatives or makes["instead"] or makes["form"]):
            option = _read_options(makes["body"], sentence, usable)
            option.notes = [sentence] if makes["form"] else option.notes
        else:
            option = _read_variation(words, sentence, alternatives, usable)
        for each in replacing:
            more = _read_variation(each, sentence, option.alternatives, usable)
            option = _Ways(option.alternatives + more.alternatives, option.notes + more.notes)
        alternatives = distinct(alternatives + option.alternatives)
        notes += option.notes
    if not fold(name).startswith("multi") and any(map(_CHANGES_THE_ATTACK.search, notes)):
        return None
    if len(alternatives) > limits.MULTIATTACK_ALTERNATIVES:
        alternatives, notes = sorted(alternatives, key=len)[: limits.MULTIATTACK_ALTERNATIVES], said
    return build_multiattack(name, alternatives, notes) if alternatives else None


def _can_be_part(action: Action) -> bool:
    apart = action.bonus_action or any(
        each.resource in (LEGENDARY, REACTION) for each in action.costs
    )
    return action.when == "chosen" and not action.alternatives and not apart


def _read_options(body: str, sentence: str, siblings: Sequence[Action]) -> _Ways:
    """All of a sentence's options. If any is left out or depends on something, it is shown."""
    ending = _ENDING.search(body)
    body = body[: ending.start()] if ending else body
    total = _TOTAL.match(body)
    texts = _NEXT_OPTION.split(body[total.end() :] if total else body)
    options = [_read_option(_ONLY_WHEN.sub("", text), siblings) for text in texts]
    if total and not _add_up(options, texts, number(total["total"])):
        return _Ways([], [sentence])
    read = list(filter(None, options))
    alternatives = [steps for option in read for steps in option.alternatives]
    notes = [note for option in read for note in option.notes]
    whole = all(options) and not _ONLY_WHEN.search(body) and not (notes and len(options) > 1)
    if ending and ending["different"]:
        alternatives = [steps for steps in alternatives if len(steps) == steps.total()]
    elif ending and (limited := _find_action(ending["only_one"] or "", siblings)):
        alternatives = [steps for steps in alternatives if steps[limited.name] <= 1]
    elif ending:
        whole = False
    return _Ways(alternatives, notes if whole and alternatives else [sentence])


def _add_up(options: list[_Ways | None], texts: list[str], total: int) -> bool:
    """Whether the options after "three attacks:" have three each, or a number of their own."""
    return all(
        steps.total() == total
        for index, (option, text) in enumerate(zip(options, texts, strict=True))
        if option and not option.notes and (index == 0 or "attack" not in text.lower())
        for steps in option.alternatives
    )


def _read_variation(
    words: str, sentence: str, known: list[Repeats], siblings: Sequence[Action]
) -> _Ways:
    """The alternatives that a later sentence adds, by replacing an attack or allowing another."""
    if (also := _CAN_ALSO.fullmatch(words)) and (extra := _read_option(also[1], siblings)):
        option = _Ways([steps + more for steps in known for more in extra.alternatives], [sentence])
    else:
        option = _Ways(_with_replacement(words, known, siblings))
    fits = len(distinct(known + option.alternatives)) <= limits.MULTIATTACK_ALTERNATIVES
    return option if option.alternatives and fits else _Ways([], [sentence])


def _with_replacement(
    sentence: str, known: list[Repeats], siblings: Sequence[Action]
) -> list[Repeats]:
    found = next(filter(None, (shape.fullmatch(sentence) for shape in _REPLACEMENTS)), None)
    news = _named(found["new"], siblings) if found and " and " not in found["new"] else []
    if not found or not all(_is_a_step(each, alone=False) for each in news):
        return []
    old = _find_action(found["old"], siblings)
    if found["old"] and not old:
        return []
    count = number(found["count"] or "1")
    return [
        steps - Repeats({name: count * times}) + Repeats({new.name: times})
        for new in news
        for steps in known
        for name in steps
        if name != new.name and (old is None or name == old.name)
        for times in range(1, steps[name] // count + 1)
        if times == 1 or (found["any"] and not new.limits)
    ]


def _find_action(words: str, siblings: Sequence[Action]) -> Action | None:
    """The action that prose names, in the singular or plural, or by one end of its name."""
    wanted = stem(_OWNER.sub("", words))
    if not wanted:
        return None
    for forms in (_whole_name, _ends_of_name):
        found = [each for each in siblings if wanted in map(stem, forms(each.name))]
        if len(found) == 1:
            return found[0]
    return None


def _whole_name(name: str) -> list[str]:
    return [name]


def _ends_of_name(name: str) -> list[str]:
    bare = name.partition(" (")[0]
    return [bare, bare.removesuffix(" Attack"), bare.rpartition(" ")[2]]


def _read_option(text: str, siblings: Sequence[Action]) -> _Ways | None:
    """One option, or None if any attack in it is not understood."""
    items = _NEXT_ITEM.split(text)
    choices: list[list[Repeats]] = []
    notes: list[str] = []
    for item in items:
        if ways := _read_item(item, siblings, alone=len(items) == 1):
            choices.append(ways)
        elif aside := _ASIDE.fullmatch(item):
            notes.append(
                f"It also {aside[1][0].lower()}{aside[1][1:]}".replace("also can", "can also")
            )
        else:
            return None
    combined = islice(product(*choices), _MOST_TRIED)
    return _Ways([sum(each, Repeats()) for each in combined], notes) if choices else None


def _read_item(item: str, siblings: Sequence[Action], *, alone: bool) -> list[Repeats]:
    """The ways to play one item, such as `two with its axe or its boot`."""
    for found in filter(None, (shape.fullmatch(item) for shape in _ITEMS)):
        said = {key: words.lower() for key, words in found.groupdict("").items()}
        listed, count = said["names"], _count(said)
        actions = _named(listed, siblings) if listed else _of_sort(said.get("sort", ""), siblings)
        if not actions or not all(
            _is_a_step(x, alone=alone and (count == 1 or not x.area)) for x in actions
        ):
            continue
        if count > limits.MULTIATTACK_ATTACKS:
            return []
        names = [each.name for each in actions]
        unmixed = [Repeats({name: count}) for name in names]
        unmixed += [Repeats()] * bool(said.get("optional") and not alone)
        if listed and not said.get("mixed"):
            # "Two attacks with its sword and dagger" does not say how many with each.
            return [] if len(names) > 1 and " and " in listed else unmixed
        mixes = islice(combinations_with_replacement(names, count), _MOST_TRIED)
        return distinct([*unmixed, *map(Repeats, mixes)])
    return []


def _is_a_step(action: Action, *, alone: bool) -> bool:
    """Each step gets one target, so what may have more can only be the whole of a multiattack."""
    takes_one = (
        action.attack or action.targets == 1 or (action.kind == "damage" and not action.area)
    )
    return action.kind != "text" and bool(alone or takes_one)


def _count(said: dict[str, str]) -> int:
    word = (said.get("count") or said.get("times") or "once").removesuffix(" times")
    return {"once": 1, "twice": 2}.get(word) or number(word)


def _named(words: str, siblings: Sequence[Action]) -> list[Action]:
    if whole := _find_action(words, siblings):
        return [whole]
    found = [_find_action(each, siblings) for each in _NEXT_NAME.split(words)]
    return list(filter(None, found)) if all(found) else []


def _of_sort(sort: str, siblings: Sequence[Action]) -> list[Action]:
    """The attacks that "two melee attacks" can mean: those of that sort that never run out."""
    endless = (each for each in siblings if not (each.limits or each.spell))
    return [each for each in endless if each.attack and _is_of(sort, each.attack)]


def _is_of(sort: str, attack: AttackStep) -> bool:
    spell = any(
        isinstance(step, DamageStep) and step.amount.has_label("spell") for step in attack.hit
    )
    fits = {
        "melee": attack.range == "close",
        "ranged": attack.range == "long" or attack.thrown,
        "weapon": not spell,
        "spell": spell,
    }
    return all(fits[word] for word in sort.split())
