"""Reads the trait of regeneration: `regenerate 10 unless fire or acid`, or its prose."""

import re

from rules import limits
from rules.model.action import Action
from rules.model.rulebook import Rulebook
from rules.model.steps import ApplyStep, RegenerateStep, Trigger
from rules.names import fold, tidy
from rules.parsing.common.text import clean, pattern, sentences
from rules.parsing.prose.wording import rewritten
from rules.parsing.short_form.steps import DEFIES_DEATH
from rules.parsing.short_form.triggers import as_trait
from rules.refusal import Refusal

_PER_TURN = r"(?: ?(?:hp|hit points?))?(?: ?(?:/|per |a |each )(?:turn|round))?"
_SHORT = pattern(
    rf"(?P<verb>regen(?:erates?|eration)?:? ?)?(?P<amount>[+-]?\d[\w+]{{0,20}}?){_PER_TURN}"
    r"(?:,? \(?(?:unless|except)(?: it takes| it took| after)? (?P<unless>[^.()]+?)\)?)?"
    rf"(?P<defies>, {DEFIES_DEATH})?\.?"
)
_OPENS_AS_SHORT = pattern(r"regen(?:erates?|eration)?(?:$|:? ?\d| unless)")
_BETWEEN_TYPES = pattern(r"(?:[ ,/]|\b(?:or|and|damage)\b)+")
_REGAINS = pattern(r"\bregains (\d{1,9}) hit points?\b")
_EACH_TURN = pattern(r"\bat the start of (?:each of )?(?:its|his|her|their) turns?\b")
_STOPS = pattern(
    r"\b(?:doesn't|does not|can't|won't) (?:function|work|regenerate|regain)"
    r"|\bunless\b|\b(?:hasn't|has not) taken"
)
_TAKEN = pattern(r"\b(?:takes?|taken|took) (.{1,200})")
# In "damage from holy water", holy is no damage type.
_BEFORE_DAMAGE = pattern(r"\b((?:[a-z]+,? ){1,12}?)damage\b(?! from)")
_DIES_ONLY_IF = pattern(r"\b(?:(?:dies|is destroyed) only|only dies) if .{0,60}\b0 hit points\b")
_DEPENDS = pattern(
    r"\b(?:if|while|when|as long as|provided)\b"
    r"(?! (?:it|he|she) (?:(?:still )?has at least (?:1|one) |hasn't taken|has not taken))"
    r"|\band (?:it )?is (?!not\b)"
)


def parse_regeneration(name: str, text: str, book: Rulebook) -> Action | None:
    """The regeneration that an action or trait gives, or None if it is something else.

    A short form with a mistake is refused. Prose in which it works only in some place or state
    gives None, since the bot cannot see that.
    """
    if len(text) > limits.ACTION_TEXT_LENGTH:
        return None
    words, called_so = clean(text), "regenerat" in fold(name) or fold(name) == "regen"
    short = _SHORT.fullmatch(words)
    if short and (short["verb"] or (called_so and short["amount"].isdecimal())):
        if not short["amount"].isdecimal():
            raise Refusal(
                "Regeneration is a plain number, as in `regenerate 10`, not {}.", short["amount"]
            )
        types = filter(None, _BETWEEN_TYPES.split(short["unless"] or ""))
        unless = [book.damage_type(word) for word in types]
        return _regeneration(name, short["amount"], unless, defies_death=bool(short["defies"]))
    if _OPENS_AS_SHORT.match(words):
        raise Refusal("I cannot read {}. Write it like `regenerate 10 unless fire or acid`.", words)
    return _read_prose(name, rewritten(words, book, "spelling"), book) if called_so else None


def only_regeneration(action: Action) -> RegenerateStep | None:
    """Its step, if the action is that trait and no more."""
    match action.when, action.steps, action.unread:
        case "always", [ApplyStep(modifiers=(), triggers=[trigger])], "":
            step = next(iter(trigger.steps), None)
            if isinstance(step, RegenerateStep) and trigger == _trigger(step):
                return step
    return None


def _read_prose(name: str, words: str, book: Rulebook) -> Action | None:
    said = sentences(words)
    sentence = next(
        (each for each in said if _REGAINS.search(each) and _EACH_TURN.search(each)), ""
    )
    regains = _REGAINS.search(sentence)
    if not regains or _DEPENDS.search(sentence) or not 1 <= int(regains[1]) <= limits.HP:
        return None
    taken = (_TAKEN.search(each) for each in said if _STOPS.search(each))
    lists = (words for each in filter(None, taken) for words in _BEFORE_DAMAGE.findall(each[1]))
    named = re.findall("[a-z]+", " ".join(lists).lower())
    unless = [book.type_words[w] for w in named if w in book.type_words]
    return _regeneration(name, regains[1], unless, defies_death=bool(_DIES_ONLY_IF.search(words)))


def _regeneration(name: str, amount: str, unless: list[str], *, defies_death: bool) -> Action:
    step = RegenerateStep(
        amount=limits.within("Regeneration", int(amount), 1, limits.HP),
        unless=tuple(dict.fromkeys(unless)),
        defies_death=defies_death,
    )
    return as_trait(tidy(clean(name) or "Regeneration"), [_trigger(step)])


def _trigger(step: RegenerateStep) -> Trigger:
    return Trigger(at="turn_start", steps=(step,))
