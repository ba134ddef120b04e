"""Reads an attack, a save, healing or plain damage in the 2014 or 2024 wording of stat blocks."""

import re

from rules.parsing.stored_actions.builders import StoredActionBuilder
from rules.parsing.stored_actions.prose_damage import QUANTITY, dice_of, read_damage
from rules.parsing.stored_actions.prose_effects import EffectReader
from rules.parsing.stored_actions.prose_saves import SAVE_2024
from rules.parsing.stored_actions.prose_targets import note_targets, read_area
from rules.parsing.stored_actions.text import pattern, sentences
from rules.rulebook import Rulebook

_FEET = r"\d+(?: ?(?:ft\.?)?/ ?\d+)? ?(?:(?:ft|feet)\b\.?|')"
_ATTACK = pattern(
    r"(?:(?P<kind>(?:(?:melee|ranged|or|weapon|spell|magical) ){0,5})"
    r"attack(?P<roll> roll)?[:.,]? ?)?"
    r"(?P<sign>[+-]?) ?(?P<bonus>\d{1,9})\b(?! ?[+-])(?P<to_hit> to hit)?"
    r"(?: \((?P<remark>[^()]{1,200})\))?[,.]? ?"
    rf"(?P<reach>(?:reach )?{_FEET})?,? ?(?:or |and )?(?:ranged? (?P<range>{_FEET}))?[,.]? ?"
    r"(?:(?P<who>(?:(?!\dd\d)[^:+]){0,250}?)[.,]? ?\b(?P<hit>hit(?::|(?= \d+ \())) ?"
    r"|(?P<one>one (?:target|creature))[.,]? (?=\d+ \())?"
)
_AND = pattern(r"[,;—]? ?(?:and )?")
_SEVERAL_EFFECTS = pattern(
    r"\b(?:one|two|three) of the following\b|\b(?:detailed|described|listed) below\b"
)
_HEALS = pattern(
    r"(?P<who>(?:the|one|each|it|that)\b[^,]{0,80}?) (?:magically )?"
    rf"(?:regains|gains(?=[^,]{{0,40}}temporary)) (?P<quantity>{QUANTITY}) "
    r"(?P<temporary>temporary )?hit points(?:,? and (?P<rest>.+))?"
)
_DAMAGES = pattern(r"(?P<who>(?:the target|(?:one|each) (?:creature|target))\b[^,]{0,120}?) takes ")
_DEPENDS = pattern(
    r"\b(?:if|when|whenever|while|until|unless|each time|sav(?:e|ing throw)|attack|and"
    r"|starts|ends|enters|hits|touches it)\b"
)
_HAS_A_DC = pattern(r"\bDC ?\d")
_EACH_TURN = pattern(r"\bat the (?:start|end) of\b")


def is_stat_block_prose(text: str) -> bool:
    """Whether the text has an attack or a save as stat blocks print them, and is no short form."""
    return bool(_attack_line(text) or SAVE_2024.search(text))


def read_prose(text: str, book: Rulebook) -> StoredActionBuilder | None:
    """The attack, save, healing or plain damage that the text gives, if any."""
    if line := _attack_line(text):
        return _read_attack(line, book)
    if _SEVERAL_EFFECTS.search(text):
        return None
    said = sentences(text)
    action = StoredActionBuilder()
    reader = EffectReader(action, book)
    for sentence in said:
        reader.read(sentence)
    if action.kind == "save":
        return action
    # Later than this, or after a condition, healing and damage are seldom the action's point.
    for index, sentence in enumerate(said[:2]):
        action = StoredActionBuilder(notes=said[:index])
        if _read_healing(action, said[index:]):
            return action
        if not _HAS_A_DC.search(text) and _read_plain_damage(action, said[index:], book):
            return action
        if _DEPENDS.search(sentence):
            break
    return None


def _attack_line(text: str) -> re.Match[str] | None:
    """Everything up to the damage: `Melee Weapon Attack: +4 to hit, reach 5 ft., … Hit:`."""
    line = _ATTACK.match(text)
    if not line:
        return None
    has_hit = line["hit"] or line["one"]
    return line if line["roll"] or (has_hit and (line["to_hit"] or line["kind"])) else None


def _read_attack(line: re.Match[str], book: Rulebook) -> StoredActionBuilder:
    kind = (line["kind"] or "").lower()
    action = StoredActionBuilder(spell="spell" in kind)
    action.set_bonus(int(line["sign"] + line["bonus"]))
    if "melee" not in kind and ("ranged" in kind or (line["range"] and not line["reach"])):
        action.range = "long"
    elif "ranged" in kind or line["range"]:
        action.thrown = True
    if line["remark"]:
        action.notes.append(line["remark"])
    note_targets(action, line["who"] or "")
    _read_hit(action, sentences(line.string[line.end() :]), book)
    return action


def _read_hit(action: StoredActionBuilder, said: list[str], book: Rulebook) -> None:
    if said and (damage := read_damage(said[0], 0, book)):
        action.amount = damage.parts
        action.notes += damage.notes
        said = [_AND.sub("", said[0][damage.end :], count=1), *said[1:]]
    reader = EffectReader(action, book)
    for sentence in filter(None, said):
        reader.read(sentence)


def _read_plain_damage(action: StoredActionBuilder, said: list[str], book: Rulebook) -> bool:
    damages = _DAMAGES.match(said[0])
    if not damages or _DEPENDS.search(damages["who"]) or _EACH_TURN.search(said[0]):
        return False
    action.kind = "damage"
    read_area(action, damages["who"])
    note_targets(action, damages["who"])
    _read_hit(action, [said[0][damages.end() :], *said[1:]], book)
    return bool(action.amount)


def _read_healing(action: StoredActionBuilder, said: list[str]) -> bool:
    heals = _HEALS.fullmatch(said[0])
    if not heals or _DEPENDS.search(heals["who"]):
        return False
    action.kind, action.temporary = "heal", bool(heals["temporary"])
    action.amount = [dice_of(heals["quantity"])]
    note_targets(action, heals["who"])
    if rest := heals["rest"]:
        action.notes.append(rest if rest.startswith(("it", "the ")) else f"It also {rest}")
    action.notes += said[1:]
    return True
