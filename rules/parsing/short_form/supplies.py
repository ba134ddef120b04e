"""Reads and prints supplies: pools, slots, hit dice and spellcasting (rulebook section 14)."""

import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import groupby
from typing import Any

from rules import limits
from rules.model.resource import LEGENDARY, Fills, Limit, Resource, Spellcasting, Supply
from rules.names import fold, tidy
from rules.parsing.common.text import clean, pattern, split_not_played
from rules.parsing.common.usage import LIMIT, limit_of, limit_words
from rules.refusal import Refusal

PACT_SLOTS = "pact slots"

_SPELLCASTING = "Spellcasting"
_EXAMPLES = {
    "pool": "pool 4/short rest",
    "slots": "slots 4 3 2",
    "pact": "pact slots 2 of level 3",
    "hitdi": "hit dice 5d10 + 3d8",
    "spellcasting": "spellcasting DC 15, +7 to hit, modifier 4, slots 4 3 2",
}
_OPENING = pattern(
    r"(?:(?:spell )?(?P<slots>slots)|(?P<pool>pool)(?: of)?|(?P<pact>pact (?:magic )?slots?)"
    r"|(?P<hitdi>hit dic?e)"
    r"|(?P<spellcasting>spell ?casting|spell(?= (?:save )?DC ?\d+(?:$|, \+))))\b[:,]?"
    r"(?=$| ?(?:[+-]?\d|d\d|DC|mod|(?:spell )?(?:slots|save DC|attack)|pact|pool|hit dic))"
)
_ITEM = pattern(r"(?:^|[;,.] ?)(?P<words>(?:spell|slots|pact|hit dic|pool)[^;.]*)")
_NAMES = {
    "slots": "Spell slots",
    "pact": "Pact magic",
    "hitdi": "Hit dice",
    "spellcasting": _SPELLCASTING,
}
_N = r"\d{1,9}"
_CLAUSE = pattern(
    rf"(?:pool(?: of)?:? (?=\d)(?:(?P<size>{_N}),? (?=recharge))?(?:{LIMIT}|(?P<pool>{_N}))"
    rf"|(?:spell )?slots:? (?P<slots>{_N}(?:(?:, ?| ?/ ?| ){_N}\b){{0,20}}?)"
    r"(?=$|[,;] ?(?:[^\d ]|20\d\d))"
    rf"|pact (?:magic )?slots?:? (?P<pact>{_N}),? (?:of |at |x )?level (?P<pact_level>{_N})"
    rf"|hit dic?e:? (?P<dice>\d{{0,9}}d{_N}(?:(?: ?\+ ?|, ?| and )\d{{0,9}}d{_N})*)"
    r"|(?P<casts>spell ?casting):?"
    rf"|(?:spell )?(?:save )?DC:? ?(?P<dc>{_N})"
    rf"|(?:(?:spell )?attack |to hit |(?=\+|\S+ to hit))(?P<to_hit>[+-]?{_N})"
    r"(?: to hit| (?:spell )?attack)?"
    rf"|mod(?:ifier)?:? (?P<modifier>[+-]?{_N})"
    r"|(?P<edition>2014|2024)"
    r")(?:[,;] ?| |$)"
)
_CALLED = {"dc": "A DC", "to_hit": "A bonus to hit", "modifier": "A spellcasting modifier"}
_LOWEST = {"dc": 0, "to_hit": -limits.MODIFIER, "modifier": -limits.MODIFIER}
_MOST_RESOURCES = 16


def parse_supply(name: str, text: str) -> Supply | None:
    """The supply that a text gives, or None if it is something else. A mistake is refused."""
    if len(text) > limits.ACTION_TEXT_LENGTH:
        return None
    words, name = clean(text).removesuffix("."), clean(name)
    if opening := _OPENING.match(words):
        if clauses := _clauses(words):
            return _supply(tidy(name), clauses)
        example = _EXAMPLES[opening.lastgroup or ""]
        raise Refusal(f"I cannot read {{}}. Write it like `{example}`.", words)
    # The name may say it: `Hit dice`, with the text `5d10`.
    clauses = _clauses(f"{name} {words}") if _OPENING.fullmatch(name) else None
    return _supply(tidy(name), clauses) if clauses else None


def take_supplies(text: str) -> tuple[str, list[Supply]]:
    """The text without the hit dice, slots and spellcasting that are listed beside its actions."""
    played, *_ = split_not_played(text)
    if len(text) > limits.ACTION_TEXT_LENGTH or _clauses(clean(text).removesuffix(".")):
        return text, []
    supplies: list[Supply] = []

    def take(item: re.Match[str]) -> str:
        opening = _OPENING.match(words := clean(item["words"]))
        if opening is None or (not item.start() and item.end() == len(played)):
            return item[0]
        if opening.lastgroup == "pool":
            raise Refusal("A pool needs a name of its own. Add {} by itself.", words)
        supplies.extend(filter(None, [parse_supply(_NAMES[opening.lastgroup or ""], words)]))
        return ""

    rest = _ITEM.sub(take, played).lstrip("; ") + text[len(played) :]
    return (rest, supplies) if rest.strip() else (text, [])


def spellcasting_supply(
    slots: Mapping[int, int], pact_slots: Mapping[int, int], line: Spellcasting | None
) -> Supply:
    """An importer's spellcasting, checked as if it were typed. The counts are by level."""
    clauses = [_slots_words(slots)] if any(slots.values()) else []
    clauses += (f"pact slots {count} of level {level}" for level, count in pact_slots.items())
    typed = parse_supply(_SPELLCASTING, ", ".join(clauses)) if clauses else None
    return replace(typed or Supply(name=_SPELLCASTING), spellcasting=line)


def _clauses(words: str) -> list[re.Match[str]] | None:
    found: list[re.Match[str]] = []
    while (at := found[-1].end() if found else 0) < len(words):
        if not (clause := _CLAUSE.match(words, at)):
            return None
        found.append(clause)
    return found


def _supply(name: str, clauses: list[re.Match[str]]) -> Supply:
    resources = [each for clause in clauses for each in _resources(name, clause)]
    numbers: dict[str, Any] = {}
    for clause in clauses:
        for key in (key for key in (*_LOWEST, "edition") if clause[key]):
            if numbers.setdefault(key, int(clause[key])) != int(clause[key]):
                raise Refusal("That gives two numbers for {}. Keep one.", clause[0].strip(" ,;"))
    for key in numbers.keys() & _LOWEST:
        limits.within(_CALLED[key], numbers[key], _LOWEST[key], limits.MODIFIER)
    names = [each.name for each in resources]
    if twice := [each for each in set(names) if names.count(each) > 1]:
        raise Refusal("That gives {} twice. Keep one.", min(twice))
    casts = bool(numbers) or any(clause["casts"] for clause in clauses)
    limits.within(
        "The number of slot levels and hit die sizes", len(resources), not casts, _MOST_RESOURCES
    )
    return Supply(
        name=name,
        resources=tuple(resources),
        spellcasting=Spellcasting(**numbers) if casts else None,
    )


def _resources(name: str, found: re.Match[str]) -> list[Resource]:
    if found["slots"]:
        sizes = [int(size) for size in re.findall(r"\d+", found["slots"])]
        limits.within("The levels of slots", len(sizes), 1, limits.SPELL_LEVEL)
        return [
            Resource(name=f"level {level}", limit=_limit(size, "long_rest"), slot_level=level)
            for level, size in enumerate(sizes, start=1)
            if size
        ]
    if found["pact"]:
        level = limits.within("A slot's level", int(found["pact_level"]), 1, limits.SPELL_LEVEL)
        limit = _limit(int(found["pact"]), "short_rest")
        return [Resource(name=PACT_SLOTS, limit=limit, slot_level=level)]
    if found["dice"]:
        counts: dict[int, int] = {}
        for count, sides in re.findall(r"(\d*)d(\d+)", found["dice"].lower()):
            die = limits.within("A hit die's sides", int(sides), 1, 100)
            counts[die] = counts.get(die, 0) + int(count or 1)
        return [
            Resource(name=f"d{die} hit dice", limit=_limit(count, "long_rest"), hit_die=die)
            for die, count in counts.items()
        ]
    if found["pool"] or found["recharge"] or found["period"]:
        return [Resource(name=name, limit=_pool(name, found))]
    return []


def _pool(name: str, found: re.Match[str]) -> Limit:
    limit = _limit(int(found["pool"]), "own_turn") if found["pool"] else limit_of(found)
    if found["size"]:
        limit = replace(limit, size=_limit(int(found["size"]), limit.fills).size)
    if fold(name) == fold(LEGENDARY):
        limits.within("The number of legendary actions", limit.size, 1, limits.LEGENDARY_POOL)
        return replace(limit, fills="own_turn", recharge=6)
    if found["pool"]:
        raise Refusal("Say when the pool fills, as in `pool 4/short rest` or `pool 4/day`.")
    return limit


def _limit(size: int, fills: Fills) -> Limit:
    return Limit(size=limits.within("The number of uses", size, 1, limits.USES), fills=fills)


def supply_words(supply: Supply) -> str:
    phrases, casting = [], supply.spellcasting
    if casting:
        phrases.append("spellcasting" + f" DC {casting.dc}" * (casting.dc is not None))
        phrases += [] if casting.to_hit is None else [f"{casting.to_hit:+} to hit"]
        phrases += [] if casting.modifier is None else [f"modifier {casting.modifier}"]
    for kind, run in groupby(supply.resources, _kind):
        resources = list(run)
        if kind == "slots":
            sizes = {each.slot_level or 0: each.limit.size for each in resources}
            phrases.append(_slots_words(sizes))
        elif kind == "dice":
            dice = (f"{each.limit.size}d{each.hit_die}" for each in resources)
            phrases.append(f"hit dice {' + '.join(dice)}")
        elif kind == "pact":
            phrases += [f"pact slots {x.limit.size} of level {x.slot_level}" for x in resources]
        else:
            phrases += [f"pool {_pool_words(each.limit)}" for each in resources]
    return ", ".join([*phrases, *["2024"] * bool(casting and casting.edition == 2024)])


def _slots_words(by_level: Mapping[int, int]) -> str:
    counts = (str(by_level.get(level + 1, 0)) for level in range(max(by_level)))
    return f"slots {' '.join(counts)}"


def _kind(resource: Resource) -> str:
    if resource.slot_level:
        return "pact" if resource.name == PACT_SLOTS else "slots"
    return "dice" if resource.hit_die else "pool"


def _pool_words(limit: Limit) -> str:
    if limit.fills == "recharge":
        return f"{limit.size}, {limit_words(replace(limit, size=1))}"
    return limit_words(limit)
