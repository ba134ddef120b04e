"""Reads and prints the short form of a multiattack: `bite + 2 claw`, or `2 sword or 2 bow`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from rules.model.action import Action
from rules.model.rulebook import Rulebook
from rules.model.steps import Repeat
from rules.names import fold, unknown
from rules.parsing.common.multiattack import Repeats, build_multiattack, stem
from rules.parsing.common.text import NUMBER, number, pattern, sentences
from rules.parsing.prose.multiattack import read_prose_multiattack
from rules.parsing.short_form.scanner import is_amount, is_misspelt_type, read_term
from rules.parsing.short_form.terms import TermKind
from rules.refusal import Refusal

_OUTSIDE_QUOTES = r'(?![^"]{0,40}"(?:$|[ ,+]))'  # The next quotation mark closes no name.
_OR = pattern(rf",? or {_OUTSIDE_QUOTES}")
_AND = pattern(rf"(?: ?\+ ?|,? and |,? then |, ?){_OUTSIDE_QUOTES}")
_PROSE = pattern(r"(?:the|its?)\b")
_IS_NO_LIST = pattern(
    rf"(?:\dd\d|\bto hit\b|\bDC ?\d|^the .{{1,60}}? (?:makes|can|uses) ){_OUTSIDE_QUOTES}"
)
# In "three Claw or Bolt attacks" the count is for either, which is prose.
_COUNT_FOR_EITHER = pattern(
    rf"(?<!attack)(?<!attacks) or (?!{NUMBER})(?:[\w' -]{{1,40}} attacks\b"
    r"|(?-i:[A-Z])[\w' -]{1,40}s$)"
)
_MAY_BE_PROSE = pattern(
    r"\battacks?\b| replace |\bthen \w+ (?-i:[A-Z])| or (?-i:[A-Z])[\w' -]{1,40}s\."
)
_PLAIN_NAME = pattern(
    rf"(?!{NUMBER}|x )(?!.*\b(?:and|or|then|twice)\b)[a-z]+(?:[ '-][a-z]+)*(?: \([a-z ]+\))?"
)
_LISTED = pattern(
    rf"(?:(?P<count>{NUMBER}|\d{{1,9}}(?=x))(?: ?[x×] | ?×| ))?(?P<name>.*?)(?: attacks?)?"
    r"(?:(?: x| ?[×*]) ?(?P<count_after>\d{1,9})| (?P<twice>twice))?"
)
_LIKE_A_NAME = pattern(
    r"(?!.*\b(?:the|its?|with|makes?|attacks?)\b)[a-z][a-z'-]*(?: [a-z'-]+){0,2}"
)


@dataclass(frozen=True)
class _Listed:
    """One item of the list, and the sibling that it names, if any."""

    text: str
    name: str
    count: int
    action: Action | None


def read_short_multiattack(
    name: str, text: str, siblings: Sequence[Action], book: Rulebook
) -> Action | None:
    """The multiattack that the first sentence lists, or None if it is no list of actions."""
    listed, *notes = sentences(text) or [""]
    is_prose = _PROSE.match(listed) and not any(_PROSE.match(each.name) for each in siblings)
    if is_prose or _IS_NO_LIST.search(listed):
        return None
    if _MAY_BE_PROSE.search(text) and (prose := read_prose_multiattack(name, text, siblings, book)):
        return prose
    if _COUNT_FOR_EITHER.search(listed):
        return None
    whole = _listed(listed, siblings)  # A name may hold "and" or "or".
    options = (
        [[whole]]
        if whole.action
        else [
            [_listed(each, siblings) for each in _AND.split(option)] for option in _OR.split(listed)
        ]
    )
    steps = [step for option in options for step in option]
    called_so = fold(name).replace("-", "").startswith("multiattack")
    if not called_so and not whole.text[:1].isdigit() and _is_a_term(listed, book):
        return None
    if not called_so and all(step.action and is_amount(step.text, book) for step in steps):
        raise Refusal(
            "{} could be damage, or uses of the action of that name. "
            "Write it like `2 fire damage`, or like `2 x Fire`.",
            listed,
        )
    if not _is_a_list_of_actions(steps, book, called_so=called_so, added="+" in listed):
        return None
    return build_multiattack(name, [_counted(option, siblings) for option in options], notes)


def multiattack_words(alternatives: Iterable[Iterable[Repeat]], book: Rulebook) -> str:
    """`Bite + 2 Claw, or 2 Sting`. A name that could be taken for something else is in quotes."""
    return ", or ".join(
        " + ".join(_repeat_words(each.count, each.action, book) for each in repeats)
        for repeats in alternatives
    )


@lru_cache(maxsize=1024)  # Each costs several failed parses, and every sheet and export prints it.
def _repeat_words(count: int, action: str, book: Rulebook) -> str:
    counted = f"{count} {action}"
    is_more = _is_a_term(action, book) or _is_a_term(counted, book, but="amount")
    if is_more or is_amount(counted, book) or not _PLAIN_NAME.fullmatch(action):
        return f'{count} x "{action}"'
    return counted.removeprefix("1 ")


def _is_a_term(text: str, book: Rulebook, but: TermKind | None = None) -> bool:
    term = read_term(text, 0, book, after_save=False)
    return term is not None and term.end == len(text) and term.kind != but


def _listed(text: str, siblings: Sequence[Action]) -> _Listed:
    found = _LISTED.fullmatch(text)
    if (action := _find(text, siblings)) or not found:
        return _Listed(text, text, 1, action)
    count = 2 if found["twice"] else number(found["count"] or found["count_after"] or "1")
    name = found["name"].strip('"')
    return _Listed(text, name, count, _find(name, siblings) or _find(f"{name} attack", siblings))


def _find(words: str, siblings: Sequence[Action]) -> Action | None:
    for form in (fold, stem):
        if found := [each for each in siblings if form(each.name) == form(words)]:
            return found[0]
    return None


def _is_a_list_of_actions(
    steps: list[_Listed], book: Rulebook, *, called_so: bool, added: bool
) -> bool:
    """Whether these were meant as actions, though some may name no sibling."""
    missing = [step for step in steps if not step.action]
    if not missing:
        return True
    if not all(_could_name_an_action(step, book) for step in missing):
        return False
    counted = added or any(step.text[0].isdigit() for step in steps)
    single_words = all(" " not in step.name for step in missing)
    some_known = len(missing) < len(steps)
    return (counted and (called_so or some_known or single_words)) or (called_so and single_words)


def _could_name_an_action(step: _Listed, book: Rulebook) -> bool:
    if not _LIKE_A_NAME.fullmatch(step.name):
        return False
    term = read_term(step.text, 0, book, after_save=False)
    if term and term.kind == "amount":
        return not (is_amount(term.text, book) or is_misspelt_type(step.name, book))
    return not term


def _counted(option: list[_Listed], siblings: Sequence[Action]) -> Repeats:
    steps = Repeats()
    for step in option:
        if not step.action:
            names = [each.name for each in siblings]
            raise unknown("action", step.name, names, otherwise="Add it before the multiattack.")
        if step.action.kind == "multiattack":
            raise Refusal("{} is a multiattack, so it cannot be part of another.", step.action.name)
        if step.action.when != "chosen":
            raise Refusal("{} is not used by itself, so it is no attack.", step.action.name)
        steps[step.action.name] += step.count
    return steps
