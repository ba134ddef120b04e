"""Reads the roll that somebody wants: `DC 15 stealth`, `wis save`, `DC 14 dex, 4d6 fire, half`."""

import re
from dataclasses import replace
from typing import Any

from rules import limits
from rules.abilities import ABILITIES, SKILLS
from rules.model.action import Action
from rules.model.asked_roll import WantedRoll
from rules.model.rulebook import Rulebook
from rules.model.steps import effects_in, walk
from rules.names import unknown
from rules.parsing.entries import parse_action
from rules.parsing.saves import ABILITY, ABILITY_WORDS, ANY_OF_SKILLS, skills_in
from rules.refusal import Refusal
from rules.typography import straighten

# Each part is taken out wherever it stands, so that they can come in any order.
_PARTS = (
    r"\b(?:with |at )?(?P<edge>(?:dis)?advantage)\b",
    r"(?:\bdc[ :]*|(?<![\w+-]))(?P<dc>\d{1,9})\b",
    rf"\b(?P<skills>{ANY_OF_SKILLS})\b",
    rf"\b(?P<ability>{ABILITY})\b",
    r"\b(?P<test>check|save|saving throw)s?\b",
)
_EDGE_OF_A_SAVE = re.compile(
    rf"(?i)\b({ABILITY}|save),? (?:with |at )?((?:dis)?advantage)\b(?! on)"
)
_EXAMPLES = (
    "Write it like `perception`, `DC 15 stealth`, `wis save` or `DC 14 dex, 4d6 fire, half`."
)


def parse_wanted_roll(text: str, book: Rulebook) -> WantedRoll:
    """An ability alone is a check. With damage or a condition after it, it is a save."""
    limits.within("The length of a roll", len(text), 0, limits.ACTION_TEXT_LENGTH)
    text = re.sub(r"(?i)\b(dis)?adv\b", r"\1advantage", text)
    rest, said = " ".join(straighten(text).lower().split()), dict[str, Any]()
    for part in _PARTS:
        if found := re.search(part, rest):
            said |= found.groupdict()
            rest = f"{rest[: found.start()]} {rest[found.end() :]}"
    words = [each for each in re.findall(r"[^\s,.:;()]+", rest) if each not in ("a", "an", "roll")]
    skills = skills_in(said.get("skills", ""))
    ability, is_save = ABILITY_WORDS.get(said.get("ability", "")), said.get("test", "")[:3] == "sav"
    if len(words) == 1 and words[0].isalpha() and not (skills or ability):
        raise unknown("skill or ability", words[0], (*SKILLS, *ABILITIES), otherwise=_EXAMPLES)
    if words and not skills and said.get("test") != "check":
        edge = _EDGE_OF_A_SAVE.search(text)
        trap = parse_action("Trap", _EDGE_OF_A_SAVE.sub(r"\1", text, count=1), book)
        return replace(_trap(trap, text), edge=edge[2].lower() if edge else None)  # type: ignore[arg-type]
    if words or not (skills or ability) or (skills and is_save):
        raise Refusal(f"I cannot read {{}} as one check or save. {_EXAMPLES}", text)
    return WantedRoll(
        test="save" if is_save else "check",
        ability=ability,
        skills=skills,
        dc=limits.within("A DC", int(said["dc"]), 0, limits.MODIFIER) if "dc" in said else None,
        edge=said.get("edge"),
    )


def _trap(action: Action, text: str) -> WantedRoll:
    """Nobody uses a trap, so it can have no cost, and nothing for a user."""
    steps = effects_in(step for step in action.steps if not step.is_for_self)
    if action.save is None or action.rolls_a_d20:
        raise Refusal(f"I find no check or save with a DC in {{}}. {_EXAMPLES}", text)
    if action.unread:
        unread = action.unread.rstrip(".")
        raise Refusal("I cannot play {}. Leave that out, and rule it yourself.", unread)
    bare = Action(name=action.name, steps=steps, magical=action.magical, area=action.area)
    if action != bare or any(step.is_for_self for step in walk(steps)):
        raise Refusal(f"A roll takes only a save, with its damage and conditions. {_EXAMPLES}")
    save = action.save.save
    return WantedRoll(
        test="save",
        ability=save.ability,
        dc=save.dc,
        steps=steps,
        magical=action.magical,
        area=action.area,
    )
