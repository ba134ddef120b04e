"""Abilities, skills, saves and save bonuses, as a GM types them and as stat blocks print them."""

import re

from rules import limits
from rules.abilities import ABILITIES, SKILLS, Ability, Skill
from rules.model.steps import SavingThrow
from rules.refusal import Refusal
from rules.typography import straighten

ABILITY_WORDS: dict[str, Ability] = {
    word: ability for ability in ABILITIES for word in (ability, ability[:3])
} | {"fortitude": "constitution", "fort": "constitution", "endurance": "constitution"}
ABILITY = rf"(?:{'|'.join(ABILITY_WORDS)})"
_SKILL_WORDS: dict[str, Skill] = {skill.replace(" ", ""): skill for skill in SKILLS}
SKILL = rf"(?:{'|'.join(skill.replace(' ', '[ _-]?') for skill in SKILLS)})"

ANY_OF_SKILLS = rf"{SKILL}(?:(?: or | ?/ ?){SKILL}){{0,3}}"
_SAVE = re.compile(
    r"(?:(?:saving throws?|saves?):? ?)?(?P<word>[a-z]+)\.?(?: saves?| saving throws?)? ?[:=]? ?"
    r"(?P<bracket>\()?(?P<sign>[+-]?) ?(?P<digits>[0-9]{1,9})(?(bracket)\))"
    r"(?:[ ,;/]+(?:and )?|\.?$)"
)


def saving_throw(ability: str, dc: str) -> SavingThrow:
    """A save, from its ability and DC as they were written."""
    return SavingThrow(
        ability=_ability(ability), dc=limits.within("A DC", int(dc), 0, limits.MODIFIER)
    )


def _ability(word: str) -> Ability:
    if word.lower() not in ABILITY_WORDS:
        raise Refusal("{} is not an ability. Use str, dex, con, int, wis or cha.", word)
    return ABILITY_WORDS[word.lower()]


def skill_named(words: str) -> Skill | None:
    """The skill that these words are, as in `Sleight of Hand` or `animal_handling`."""
    return _SKILL_WORDS.get(re.sub(r"[\s_-]", "", words.lower()))


def skills_in(text: str) -> tuple[Skill, ...]:
    return tuple(filter(None, map(skill_named, re.findall(SKILL, text.lower()))))


def parse_saves(text: str) -> dict[Ability, int]:
    """The bonuses in a list such as `dex +3, con 2`."""
    plain = " ".join(straighten(text).lower().split())
    saves: dict[Ability, int] = {}
    at = 0
    while at < len(plain) or not saves:
        save = _SAVE.match(plain, at)
        if not save:
            raise Refusal("I cannot read {} as save bonuses. Write them like dex +3, con -1.", text)
        ability, bonus = _ability(save["word"]), int(save["sign"] + save["digits"])
        if abs(bonus) > limits.MODIFIER:
            raise Refusal(f"A save bonus is at most {limits.MODIFIER:,} either way.")
        if saves.setdefault(ability, bonus) != bonus:
            raise Refusal("There are two bonuses for {}. Keep one.", ability)
        at = save.end()
    return saves
