"""The last step in reading prose: whatever could change play is either played or shown."""

import re
from collections.abc import Iterable, Sequence

from rules import limits
from rules.model.rulebook import Rulebook
from rules.model.steps import ApplyStep, SaveStep, Step, walk
from rules.parsing.common.durations import DURATION, duration_of
from rules.parsing.common.outcome import Outcome
from rules.parsing.common.text import pattern
from rules.parsing.prose.draft import ProseDraft
from rules.parsing.prose.targets import KIND_OF_CREATURE, without_places
from rules.parsing.prose.wording import rewritten

_NUMBERS = re.compile(r"\d+(?:d\d+| to hit| ?/ ?day)|d(?:c ?)?\d+|recharge \d")
_WORD = re.compile(r"[a-z]+")
_RULE_WORDS = pattern(
    r"\d|n't\b|\b(?:not|cannot|no|must|can|may|if|unless|when|whenever|while|until|only|provided"
    r"|instead|other than|except|non[a-z-]+|up to|once|twice|two|three|four|five|six|random\w*"
    r"|damage|hit points?|hp|speed|(?:dis)?advantage|ac|saves?|saving|checks?|attacks?|turns?"
    r"|(?:re)?actions?|rounds?|rests?|minutes?|hours?|days?|spells?|casts?|concentrat\w+|exhaustion"
    r"|(?:curs|diseas|immun|resist|vulnerab|kill|destroy|push|pull|mov|teleport|jump|leap|burrow"
    r"|swallow|engulf|attach|grappl|obscur|heal|regain|summon|transform|polymorph|ignit|dispel"
    r"|extinguish|suffocat|hover|charg)\w*|fl(?:y|ies)|dies?|dead|terrain|cover|darkness|willing"
    rf"|holds|holding|half|trait|orders|commands|{KIND_OF_CREATURE})\b"
)
_AS_IT_HAPPENS = pattern(
    r"(?:(?<=damage)|(?<=turn)|(?<=minute)|(?<=save)|(?<=prone)),? as (?!well|normal|usual|though"
    r"|long|described|above|below|per|an? )[a-z' -]{1,120}$"
)
# After the roll, these tell whom it reaches, or what else comes of it.
_ABOUT_THE_TARGET = pattern(
    r"\b(?:targets?|creatures?|victims?|it|they|them|its|their|anyone|all(?:y|ies)|friends?|then"
    r"|(?:succe|fail|ignor|spar[ei]|exclud|exempt|choos|(?:un)?affect|doubl|tripl|consum)\w*"
    r"|(?:gain|take|lose|drop|roll|wake|shield|weapon)s?|armou?r)\b"
)

_SAVE = r"\b(?:save|saving throw|success(?:ful)?|succeeds?|(?<!escape )DC)\b"
_SPARES = pattern(
    r"\b(?:halves|halving|halved|half(?! (?:its|the \w+'s))|negat\w+|avoid(?:s|ing)?|prevents?"
    r"|resists?|no damage|(?:takes|taking) only|reduc\w+ (?:the|this|that) damage"
    r"|(?<=save )reduces|(?<=throw )reduces)\b"
)
_IS_ABOUT_A_SAVE = pattern(_SAVE)
_SAVE_IN_BRACKETS = pattern(r"(?:\(|; )DC \d+ [a-z]+\b(?! \(| check)")
_BRINGS_ITS_OWN = pattern(r"\dd\d|\d [a-z]+ damage|\bspeed\b")
_SUCCESS_TAKES = pattern(
    r"(?=.*\b(?:success|succeed|made\b|pass|saves\b))(?=.*\b(?:half(?! (?:its|the \w+'s|speed))"
    r"|halve[sd](?! its))\b)|(?:success:|on a success)(?=.*\btakes? \d)"
)
_SEVERAL_SUCCESSES = pattern(r"\b(?:two|three|[23]) (?:success|of these|times)|\bsucceeds twice")


def could_change_play(words: str, book: Rulebook) -> bool:
    """Whether the words have any of the rules' terms in them. Ranges and areas do not count."""
    words = without_places(words)
    return bool(_RULE_WORDS.search(words) or _conditions_in(words.lower(), book))


def without_scenery(words: str, book: Rulebook) -> str:
    """The words without a close such as "as the cold seeps in"."""
    found = _AS_IT_HAPPENS.search(words) if " as " in words else None
    return words[: found.start()] if found and not could_change_play(found[0], book) else words


def is_scenery(sentence: str, book: Rulebook, *, leads_in: bool) -> bool:
    """Whether a sentence only describes. After the roll, one about the target never does."""
    about_target = not leads_in and _ABOUT_THE_TARGET.search(sentence)
    return not (about_target or " " not in sentence or could_change_play(sentence, book))


def withdraw_what_is_in_doubt(draft: ProseDraft, book: Rulebook) -> None:
    """Stop playing any part that the unread words could change, and show that part too."""
    for sentence in draft.sentences:
        for words in [*sentence.unread]:
            spares = not draft.failed and _IS_ABOUT_A_SAVE.search(words) and _SPARES.search(words)
            if draft.failed and not draft.failed.half and _SUCCESS_TAKES.match(words):
                sentence.unread += _withdrawn(draft.failed, draft.failed.damage)
            elif (spares and not _BRINGS_ITS_OWN.search(words)) or _guards_in_brackets(
                draft, words
            ):
                sentence.unread += _withdrawn_before_a_save(draft, words.lower(), book)
            elif draft.outcome.conditions and _SEVERAL_SUCCESSES.search(words):
                for name, step in draft.outcome.conditions.items():
                    others = tuple(each for each in step.triggers if not each.save_ends)
                    draft.outcome.change([name], triggers=others)


def _guards_in_brackets(draft: ProseDraft, words: str) -> bool:
    """Whether the words have a save, as in `is stunned (DC 12 Con)`, for what has been read."""
    given = draft.certain.conditions.values()
    is_for_it = not draft.attack or any(each.name in words or each.modifiers for each in given)
    return not draft.failed and is_for_it and bool(_SAVE_IN_BRACKETS.search(words))


def _withdrawn_before_a_save(draft: ProseDraft, words: str, book: Rulebook) -> list[str]:
    """Withdraw the damage that an unread save names, or else all but a weapon's own."""
    outcome, said = draft.certain, set(_WORD.findall(words))
    named = [part for part in outcome.damage if said & set(part.split()) & book.type_words.keys()]
    if named and said.isdisjoint(outcome.conditions):
        return _withdrawn(outcome, named)
    is_about_damage = "damage" in said or "half" in said or "halves" in said
    weapon = draft.attack and (len(outcome.damage) > 1 or outcome.conditions or not is_about_damage)
    notes = [f"The target is {name}" for name in outcome.conditions]
    outcome.others = [step for step in outcome.others if not isinstance(step, ApplyStep)]
    return _withdrawn(outcome, outcome.damage[1:] if weapon else outcome.damage) + notes


def _withdrawn(outcome: Outcome, parts: list[str]) -> list[str]:
    outcome.damage = [part for part in outcome.damage if part not in parts]
    lead = "On a failed save, the" if outcome.save else "The"
    return [f"{lead} target takes {' plus '.join(parts)} damage"] if parts else []


def show_what_is_missing(draft: ProseDraft, steps: Sequence[Step], book: Rulebook) -> None:
    """Show whole any sentence with a number, condition or duration that is nowhere else."""
    played = _facts_in_steps(steps)
    given = [step for step in walk(steps) if isinstance(step, ApplyStep)]
    explained = {*book.conditions, *(step.needs for step in given)}
    for step in given:  # A label such as "dazed" does nothing until the text says what it does.
        if step.name.endswith("ed") and " " not in step.name and step.name not in explained:
            draft.note(*[f"What being {step.name} does"] * (not (step.modifiers or step.ongoing)))
    for sentence in draft.sentences:
        if not sentence.text or sentence.text in sentence.unread:
            continue
        text = sentence.text
        text = rewritten(text, book, "spelling") if "until" in text or "for " in text else text
        missing = _facts_in(text, book) - played
        if missing and missing - _facts_in(". ".join(sentence.unread), book):
            sentence.unread = [sentence.text]


def _conditions_in(lowered: str, book: Rulebook) -> set[str]:
    return {name for name in book.conditions if name in lowered}


def _facts_in(text: str, book: Rulebook) -> set[object]:
    lowered = text.lower()
    facts: set[object] = {each.replace(" ", "") for each in _NUMBERS.findall(lowered)}
    if "for " in lowered or "until " in lowered:
        facts.update(duration_of(each) or each[0] for each in DURATION.finditer(lowered))
    return facts | _conditions_in(lowered, book)


def _facts_in_steps(steps: Iterable[Step]) -> set[object]:
    facts: set[object] = set()
    amounts: list[str] = []
    for step in walk(steps):
        amounts += filter(None, step.amounts)
        if isinstance(step, SaveStep):
            facts |= {f"dc{step.save.dc}", step.immune_on_success and limits.DAY}
        elif isinstance(step, ApplyStep):
            facts |= {step.name, step.duration, step.save_ends and f"dc{step.save_ends.dc}"}
            facts.add(f"dc{step.escape_dc}")
            amounts.append(str(step.duration))
            facts |= _facts_in_steps(each for x in step.triggers for each in x.steps)
            facts |= {tag for each in step.modifiers for tag in each.only}
    return facts.union(_NUMBERS.findall(" ".join(amounts)))
