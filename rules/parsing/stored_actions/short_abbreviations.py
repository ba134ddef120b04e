"""Spells out what people shorten as they type, so that the grammar needs one word for each."""

from rules.parsing.stored_actions.text import pattern

_OPENS = r"(?:^|(?<=[,;] ))"
_CLOSES = r"(?=$|[,;.])"
_ROLLS = r"(?:(?:all|melee|ranged|weapon|str|dex|con|int|wis|cha) )*(?:attacks|saves|checks)"
_ABBREVIATIONS = {
    rf"{_OPENS}BA{_CLOSES}": "bonus action",
    rf"{_OPENS}(?:r|rech\.? ?)?([1-5]-6){_CLOSES}|{_OPENS}rech\.? ?(\d)\b": r"recharge \1\2",
    rf"{_OPENS}(?:L(\d)|(\d)(?:st|nd|rd|th)(?:[ -]level slot)?){_CLOSES}": r"level \1\2",
    rf"(?<=\d)/(short|long){_CLOSES}": r"/\1 rest",
    rf"{_OPENS}(?:regain|restore|cure)s? (?=[\dd+ ]+(?:hp)?{_CLOSES})": "heal ",
    rf"{_OPENS}heals? (?:me|self|myself) (?=\d)": "self, heal ",
    rf"{_OPENS}([+-]\d*d?\d+) (?={_ROLLS}\b(?! per))": r"\1 to ",
    rf"{_OPENS}([+-]\d*d?\d+) (?:to hit|attack) and damage\b": r"\1 to attacks and damage",
    r"^([2-9]) ?x (?=\+\d+ to hit)": r"\1 attacks, ",
    rf"(?<=to hit) x ?([2-9]){_CLOSES}": r", \1 attacks",
    r"(?<=\d) ?thp\b": " temp",
    r"(?<=\d) ?(?:rd|rnd)s?\b(?<!3rd)": " rounds",
    r"\btill? (?=(?:the )?(?:end|start)\b)": "until ",
    r"(?<=[a-z]) & (?=\d)": " + ",
    r"\bb/p/s\b": "bludgeoning, piercing and slashing",
}
_COMPILED = [(pattern(short), full) for short, full in _ABBREVIATIONS.items()]


def spelt_out(text: str) -> str:
    for short, full in _COMPILED:
        text = short.sub(full, text)
    return text
