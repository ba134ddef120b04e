"""Recognises the sentences that call for a save, and that say what failing or making it does."""

import re
from dataclasses import dataclass

from rules.model.steps import SavingThrow
from rules.parsing.saves import ABILITY_WORDS
from rules.parsing.stored_actions.builders import saving_throw
from rules.parsing.stored_actions.prose_targets import TARGET
from rules.parsing.stored_actions.text import pattern

_ABILITY = rf"(?:{'|'.join(ABILITY_WORDS)})"
_SAVE = r"sav(?:e|ing throw)"
_DC_AND_ABILITY = (
    rf"DC ?(?P<dc>\d{{1,9}}) (?P<ability>{_ABILITY})(?: or (?P<other>{_ABILITY}))? {_SAVE}"
)
_HALF_DAMAGE = r"(?:only )?half(?: as much| of)?(?: the| that| this)?(?: (?P<type>[a-z]+))?? damage"

SAVE_2024 = pattern(
    rf"(?P<ability>{_ABILITY}) saving throw: DC ?(?P<dc>\d{{1,9}})\b,? ?(?P<who>.*)"
)
SAVE_FOLLOWS = pattern(
    rf"{TARGET} (?:is subjected to the following effect|must make the following saving throw)"
)
MENTIONS_A_SAVE = pattern(rf"DC ?\d+ [a-z]+ {_SAVE}|saving throw: DC|must repeat")
_SAVE_2014 = pattern(
    r"(?P<who>.{1,250}?),? (?:must (?:then |also )?(?:succeed|make)|(?:then )?makes?"
    rf"|(?P<forced>forcing it to make))(?: on)?(?: an?)?(?: successful)? {_DC_AND_ABILITY}"
    r"(?: \([^()]{0,30}choice\))?(?: against [a-z ]{1,40}?)?"
    r"(?:,? or (?P<failure>.+)|,? (?P<taking>(?:taking|becoming|falling) .+))?"
)
_DAMAGE_OR_HALF = pattern(
    r"(?P<who>[^,]{1,250}?) takes? (?P<damage>\d[^,]{1,200} damage),? "
    rf"or half(?: as much)?(?: damage)? (?:with|on) a successful {_DC_AND_ABILITY}"
)
_FORCED_TARGET = pattern(r"^.*? targets ")
_NOT_JUST_TARGETS = pattern(r"^(?:while|until|after|at|on|once)\b|\b(?:if|when|whenever)\b|, and ")

_ON_FAILURE = pattern(
    rf"(?P<failure>.+?) on a fail(?:ed {_SAVE}|ure)(?P<half>,? (?:or|and) "
    rf"(?:{_HALF_DAMAGE}|half(?: as much)?) on a success(?:ful (?:one|{_SAVE}))?)?"
)
_FAILURE = pattern(
    rf"(?:failure:|first failure:?|on a fail(?:ed {_SAVE}|ure),?|if the {_SAVE} fails,) (.+)"
)
_ONE_THAT_FAILS = pattern(
    rf"(?:an?|each) (?:creature|target) that fails(?: (?:the|this) {_SAVE})? "
    r"((?:also )?(?:takes|is|falls) .+)"
)
_SUCCESS = pattern(
    rf"(?:success:|on a success(?:ful {_SAVE})?,?|if the {_SAVE} (?:is successful|succeeds),) "
    rf"(?P<half>(?:{TARGET} (?:only )?takes )?{_HALF_DAMAGE}(?: only)?(?=$|,| and | but ))?"
    r"(?P<rest>.*)"
)
_SPARED = pattern(r",? (?:and |but )?(?:isn't|is not) (?:knocked )?([a-z]+)(?=,| and |$)")
_LEADING_JOIN = pattern(r"^,? (?:and |but )?")

_FINITE = {
    "be": "is", "being": "is", "have": "has", "taking": "takes", "becoming": "becomes",
    "falling": "falls", "gaining": "gains", "losing": "loses", "suffering": "suffers",
}  # fmt: skip
_INFINITIVE = pattern(
    rf"(^|\band )({'|'.join(_FINITE)}|become|take|fall|drop|die|lose|contract|suffer|gain)\b"
)


@dataclass(frozen=True)
class FailedSave:
    """What a failed save does, in words that could follow "the target"."""

    words: str
    half: bool = False


@dataclass(frozen=True)
class SaveCall:
    """A call for a save, with its failure if the same sentence gives that."""

    save: SavingThrow
    who: str
    other_ability: str | None = None
    failure: FailedSave | None = None


@dataclass(frozen=True)
class Success:
    """What a successful save does."""

    half: bool
    half_of: str | None  # The type in "half the fire damage".
    spared: str | None  # The condition in "and isn't knocked prone".
    rest: str


def read_save_2024(sentence: str) -> SaveCall | None:
    """Read `Wisdom Saving Throw: DC 13, one creature`."""
    found = SAVE_2024.fullmatch(sentence)
    return SaveCall(saving_throw(found["ability"], found["dc"]), found["who"]) if found else None


def read_save_2014(sentence: str) -> SaveCall | None:
    """Read `… must succeed on a DC 13 Wisdom saving throw or …`, and its variants."""
    failure: FailedSave | None
    if found := _DAMAGE_OR_HALF.fullmatch(sentence):
        who, failure = found["who"], FailedSave(f"takes {found['damage']}", half=True)
    elif found := _SAVE_2014.fullmatch(sentence):
        who = _FORCED_TARGET.sub("", found["who"]) if found["forced"] else found["who"]
        failure = FailedSave(_conjugated(found["failure"])) if found["failure"] else None
        if found["taking"] and not (failure := _failure_named_last(_conjugated(found["taking"]))):
            return None
    if not found or _NOT_JUST_TARGETS.search(found["who"]):
        return None
    return SaveCall(saving_throw(found["ability"], found["dc"]), who, found["other"], failure)


def read_failure(sentence: str) -> FailedSave | None:
    """Read a sentence of its own about the failure, such as `On a failed save, …`."""
    if found := _FAILURE.fullmatch(sentence):
        return FailedSave(f"takes {found[1]}" if found[1][0].isdigit() else found[1])
    return read_further_failure(sentence) or (
        _failure_named_last(sentence) if re.match(f"(?i){TARGET} takes ", sentence) else None
    )


def read_further_failure(sentence: str) -> FailedSave | None:
    """Read `A creature that fails the save is also blinded`."""
    found = _ONE_THAT_FAILS.fullmatch(sentence)
    return FailedSave(found[1]) if found else None


def read_success(sentence: str) -> Success | None:
    """Read `Success: Half damage`, or `On a successful save, it takes half as much damage`."""
    found = _SUCCESS.fullmatch(sentence)
    if not found:
        return None
    spared = _SPARED.match(found["rest"])
    rest = _LEADING_JOIN.sub("", found["rest"][spared.end() if spared else 0 :])
    return Success(bool(found["half"]), found["type"], spared[1] if spared else None, rest)


def _failure_named_last(words: str) -> FailedSave | None:
    found = _ON_FAILURE.fullmatch(words)
    return FailedSave(found["failure"], half=bool(found["half"])) if found else None


def _conjugated(words: str) -> str:
    return _INFINITIVE.sub(
        lambda verb: verb[1] + _FINITE.get(verb[2].lower(), f"{verb[2]}s"), words
    )
