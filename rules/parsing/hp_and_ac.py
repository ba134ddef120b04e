"""Reads HP and armor class that were typed in one box."""

import re

from rules.refusal import Refusal

_HP = r"(?P<hp>[\dd]+(?: ?[-+] ?[\dd]+)*(?: ?\([^()]*\))?)"
_GAP = r"(?!,\d{3})[ ,;/]+(?:and )?"  # A comma between thousands is no gap.
_FORMS = [
    re.compile(each)
    for each in (
        rf"(?:hp:? ?)?{_HP}(?: ?hp)?(?:{_GAP}(?:ac:? ?)?(?P<ac>\d+)(?: ?ac)?)?",
        rf"(?=ac|\d+ ?ac)(?:ac:? ?)?(?P<ac>\d+)(?: ?ac)?(?:{_GAP}(?:hp:? ?)?{_HP}(?: ?hp)?)?",
    )
]


def parse_hp_and_ac(text: str) -> tuple[str | None, int | None]:
    """The HP as an amount's text, and the AC. Without labels, HP comes first."""
    if not (words := " ".join(text.lower().split()).rstrip(".")):
        return None, None
    if not (found := next(filter(None, (each.fullmatch(words) for each in _FORMS)), None)):
        raise Refusal("I cannot read {} as HP and AC. Write it as `22, AC 13`.", text)
    return found["hp"], int(found["ac"]) if found["ac"] else None
