"""Which of a stat block's traits matter to a bot that tracks health."""

import re

_WATER_NAME = re.compile(r"\b(?:amphibious(?:ness)?|water[ -]breathing)\b", re.IGNORECASE)
# Only as the opening words: later on, a trait may say this of its victims.
_WATER_TEXT = re.compile(
    r"[\w' -]{1,60} can breathe (?:(?:both )?air and water|(?:only )?underwater)", re.IGNORECASE
)
_HEALTH_NAME = re.compile(
    r"regenerat|rejuvenat|fortitude|relentless|resistance|resilience|immun|absorption|evasion"
    r"|susceptib|weaknesses|death|demise|hold breath|parry|split|swarm|damage transfer",
    re.IGNORECASE,
)
_HEALTH_TEXT = re.compile(
    r"hit points?\b|\bhp\b|\bimmun|\bresistan|\bvulnerab|\bno damage|half (?:of )?the damage"
    r"|\bits AC\b|can['’]t be (?:charmed|frightened|grappled|restrained|paralyzed|knocked prone)"
    r"|advantage on (?:\w+ ){0,4}saving throws",
    re.IGNORECASE,
)


def breathes_water(name: str, text: str = "") -> bool:
    return bool(_WATER_NAME.search(name) or _WATER_TEXT.match(text))


def bears_on_health(name: str, text: str) -> bool:
    """Whether a trait may change the damage, healing or conditions that its owner takes."""
    return bool(_HEALTH_NAME.search(name) or _HEALTH_TEXT.search(text))
