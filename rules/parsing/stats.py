"""Changes to a stat block, from a command's options and from a stat line."""

from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from rules import limits
from rules.model.rulebook import Rulebook
from rules.model.stats import Level, Reduction, StatBlock
from rules.names import creature_name, fold
from rules.parsing.defenses import means_none
from rules.parsing.rows import filled_again
from rules.parsing.saves import parse_saves
from rules.parsing.stat_line.reader import read_stat_line
from rules.parsing.stat_line.stated import Stated
from rules.parsing.stat_line.supplies import NO_SUPPLIES, Supplies, following_class
from rules.parsing.stat_line.table import ARMOR, BLANK, BY_FIELD, HP, STATS, Choice, Items, Number
from rules.refusal import Refusal

# What was typed, by option: those of the table of stats, `name`, `max_hp`, and a stat line as
# `stats`. With `shown`, that line is an edit of this one, so what it leaves out is taken away.
StatChanges = dict[str, Any]

_DEFENSE_OPTIONS: dict[str, Level] = {
    "resist": "resistant",
    "vulnerable": "vulnerable",
    "immune": "immune",
}
# What a refusal calls each field of a stat block that has bounds.
CALLED = {
    "name": "a name",
    "max_hp": "maximum HP",
    "ac": "armor class",
    "abilities": "an ability's modifier",
    "own_initiative": "initiative",
    "own_fortitude": "Fortitude",
    "saves": "a save bonus",
    "skills": "a skill's bonus",
    "defenses": "defenses",
    "reductions": "sources of DR",
    "condition_immunities": "immunities to conditions",
    "level": "a level",
    "health_per_level": "health per level",
    "proficiency": "proficiency",
    "notes": "notes",
}
_BY_OPTION = {"max_hp": HP} | {option.name: stat for stat in STATS for option in stat.options}


def update_stats(stats: StatBlock, **changes: Any) -> StatBlock:  # noqa: ANN401
    """The stat block with some fields changed, or a refusal that names the one out of bounds."""
    try:
        return replace(stats, **changes)
    except ValidationError as error:
        raise out_of_bounds(error) from None


def out_of_bounds(error: ValidationError) -> Refusal:
    """What is wrong with a stat block, in a member's words and not by the name of a field."""
    mistake = error.errors()[0]
    called = CALLED.get(str(mistake["loc"][0]) if mistake["loc"] else "", "a number")
    subject = called[0].upper() + called[1:]
    match mistake["type"], mistake.get("ctx"):
        case _, {"ge": least}:
            return Refusal(f"{subject} must be at least {least:,}, not {{}}.", mistake["input"])
        case _, {"le": most}:
            return Refusal(f"{subject} must be at most {most:,}, not {{}}.", mistake["input"])
        case "string_too_long", {"max_length": most}:
            return Refusal(f"{subject} can have at most {most:,} characters.")
        case "too_long", {"max_length": most}:
            return Refusal(f"A creature has at most {most:,} {called}. Remove some.")
    raise error


def read_changes(typed: StatChanges, book: Rulebook) -> Stated:
    """All that was typed, as one. A value of None says nothing."""
    given = {name: value for name, value in typed.items() if value is not None}
    stated = read_stat_line(given.pop("stats", ""), book)
    if shown := given.pop("shown", None):
        stated = _edited(read_stat_line(shown, book), stated)
    for name, value in given.items():
        _read_option(stated, name, value, book)
    return stated


def _edited(old: Stated, new: Stated) -> Stated:
    """Only what differs, so that copies keep their own numbers where the line was left alone."""
    values = {name: value for name, value in new.values.items() if value != old.values.get(name)}
    emptied = set(new.emptied)
    for name in (old.values.keys() - new.values.keys() - {HP.field}) | values.keys():
        if isinstance(BY_FIELD[name], Items):
            emptied.add(name)
        else:
            values.setdefault(name, getattr(BLANK, name))
    initiative = None if new.initiative == old.initiative else new.initiative
    return replace(new, values=values, emptied=emptied, initiative=initiative)


def _read_option(stated: Stated, name: str, value: Any, book: Rulebook) -> None:  # noqa: ANN401
    match name, _BY_OPTION.get(name):
        case _, Number() as stat:
            stated.give(stat, limits.within(f"`{name}`", value, stat.low, stat.high))
        case _, Choice() as stat:
            stated.give(stat, value)
        case "name", _:
            stated.values[name] = creature_name(value)
        case "notes", _:
            stated.values[name] = value
        case "dr", _:
            stated.put("reductions", ARMOR, value, "DR")
        case "acrobatics" | "athletics", _:
            stated.put("skills", name, value, f"`{name}`")
        case "saves", _:
            _read_saves(stated, value)
        case _:
            if unread := stated.add_defenses(value, _DEFENSE_OPTIONS[name], book):
                raise Refusal(
                    f"I cannot read {{}} in `{name}`. "
                    "List damage types, as in `fire, cold` or `normal unless magical`.",
                    list(unread),
                )


def _read_saves(stated: Stated, text: str) -> None:
    first, _, rest = text.strip(" ,").partition(",")
    if first and means_none(first):
        stated.emptied.add("saves")
        if not (text := rest):
            return
    for ability, bonus in parse_saves(text).items():
        stated.put("saves", ability, bonus, ability)


def apply_stat_changes(stats: StatBlock, typed: StatChanges, book: Rulebook) -> StatBlock:
    """The stat block with the changes made, for a creature that has no place in an order yet."""
    stated = read_changes(typed, book)
    require_no_place(stated.initiative)
    require_no_dice(stated)
    return with_stated(stats, stated, book)


def require_no_place(initiative: int | None) -> None:
    if initiative is not None:
        raise Refusal(
            "With no sign, initiative {} is a place in a fight's order, which cannot be set here. "
            "For the bonus, write `init +3`.",
            initiative,
        )


def require_no_dice(stated: Stated) -> None:
    if stated.hp_dice:
        raise Refusal(
            "I roll {} for HP only as a monster is added. Give HP as a number.", stated.hp_dice
        )


def with_stated(stats: StatBlock, stated: Stated, book: Rulebook) -> StatBlock:
    """The stat block with the changes made. A list adds to the one that it has, once emptied."""
    changes = {name: getattr(BLANK, name) for name in stated.emptied & BY_FIELD.keys()}
    changes["defenses"] = tuple(
        each
        for each in stats.defenses
        if each.level not in stated.emptied and (each.until or "defenses" not in stated.emptied)
    )
    for name, value in stated.values.items():
        old = changes.get(name, getattr(stats, name))
        if name == "reductions":
            for source, amount in value.items():
                changes[name] = old = with_reduction(old, source, amount)
        elif isinstance(old, dict):
            changes[name] = old | value
        else:
            changes[name] = tuple(dict.fromkeys(old + value)) if isinstance(old, tuple) else value
    return following(stats, update_stats(stats, **changes), book, stated.supplies)


def following(
    before: StatBlock, stats: StatBlock, book: Rulebook, typed: Supplies = NO_SUPPLIES
) -> StatBlock:
    """The stat block, with all that follows from its numbers brought up to date."""
    return filled_again(before, following_class(before, stats, typed), book)


def with_reduction(held: tuple[Reduction, ...], source: str, amount: int) -> tuple[Reduction, ...]:
    """DR with one source set: the same source replaces itself, and 0 removes it."""
    others = tuple(each for each in held if fold(each.source) != fold(source))
    if limits.within("DR", amount, 0, limits.HP) == 0:
        return others
    return (*others, Reduction(source=source, amount=amount))
