"""Each stat that a monster's file may state: what it is called there, and how its text is read.

To import another, add it to `_ALL`. Spreadsheets and stat blocks then know it.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, partial

from bot.importers import values
from bot.importers.monsters.builder import MonsterBuilder
from bot.importers.monsters.limits import MAX_DEFENSES_LENGTH
from bot.importers.report import located
from rules import limits
from rules.abilities import ABILITIES, SKILLS, Ability, Skill, proficiency_at, title
from rules.model.stats import Defense, Level, Reduction
from rules.parsing.defenses import parse_defenses
from rules.parsing.saves import ABILITY_WORDS, SKILL, parse_saves
from rules.parsing.stat_blocks.sections import Heading, Kind
from rules.refusal import Refusal
from rules.typography import DASHES

Reader = Callable[[MonsterBuilder, str], None]

BONUS_WORDS = ("", "mod", "modifier", "bonus")
_SAVE_WORDS = (
    "save",
    "saves",
    "save bonus",
    "save mod",
    "save throw",
    "saving throw",
    "saving throws",
)

_SKILL = re.compile(rf"\b({SKILL}) ?[:=(]? ?([{DASHES}+]? ?[0-9]{{1,4}})\b", re.IGNORECASE)
_NUMBER_FIRST = re.compile(r"\W{0,3}[0-9]")
_BRACKETS = re.compile(r"\((?!\W?\d+\))[^()]*\)")
_OWN_BONUSES = {"initiative_bonus": "own_initiative", "fortitude": "own_fortitude"}
_LIKELY_NO_BONUS = 10
_NOW_AND_MOST = re.compile(r"([0-9]{1,7}) ?(?:/|of) ?([0-9]{1,7})(?= ?\(| hp$|$)", re.IGNORECASE)
_TWO_NUMBERS = re.compile(rf"([0-9]{{1,2}}) ?[{DASHES}/] ?[0-9]{{1,2}}(?= ?\(|$)")
_CHALLENGE = re.compile(r"\s*([1-9][0-9]?)(?:\.0)?(?:$|[\s(])")

# A book repeats few lists of defenses many times.
_parse_defenses = lru_cache(maxsize=1024)(parse_defenses)


@dataclass(frozen=True)
class Stat:
    """Its name is that of the field of `StatBlock` that it fills, if there is just one."""

    name: str
    read: Reader
    headers: list[str]  # What GMs put at the head of its column.
    label: str = ""  # A pattern for what its line in a stat block starts with.
    is_number: bool = False  # Then its label is known in the middle of a line too.
    title: str = ""  # For a refusal, where its name will not do.


def read_stats(builder: MonsterBuilder, **printed: str | int | None) -> None:
    """Reads those stats that are stated, each as a stat block prints it."""
    for name, text in printed.items():
        if text not in (None, ""):
            STATS[name].read(builder, str(text))


def read_titled(builder: MonsterBuilder, **printed: str) -> None:
    """The same, with the stat's title before a refusal."""
    for name, text in printed.items():
        if text:
            with located(title_of(name)):
                STATS[name].read(builder, text)


def title_of(name: str) -> str:
    return STATS[name].title or name.replace("_", " ").capitalize()


def _hp(builder: MonsterBuilder, text: str) -> None:
    if (average := values.average(text)) is not None:
        builder.set_hp(average)
        builder.remarks.append(f"Its HP is {average}, the average of {text}.")
    elif tracked := _NOW_AND_MOST.match(text):
        most = max(int(tracked[1]), int(tracked[2]))
        builder.set_hp(*values.number(f"{most}{text[tracked.end() :]}"))
        if tracked[1] != tracked[2]:
            builder.remarks.append(f"Its HP is {most}, the higher of {tracked[0]}.")
    else:
        builder.set_hp(*values.number(text))


def _ac(builder: MonsterBuilder, text: str) -> None:
    if two := _TWO_NUMBERS.match(text):
        builder.stats["ac"] = int(two[1])
        builder.set_aside(f"AC {text}")
    else:
        builder.set_ac(*values.number(text))


def _size(builder: MonsterBuilder, text: str) -> None:
    sizes = values.sizes(text)
    builder.stats["size"] = sizes[0]
    if len(sizes) > 1:
        builder.set_aside(f"Size: {text}")
    elif values.sizes_in(text) and text.lower().removesuffix(".") != sizes[0]:
        builder.notes.append(f"Size: {text}")


def _type(builder: MonsterBuilder, text: str) -> None:
    if sizes := values.sizes_in(text):
        builder.stats.setdefault("size", sizes[0])


def _challenge(builder: MonsterBuilder, text: str) -> None:
    if whole := _CHALLENGE.match(text):
        builder.stats.setdefault("proficiency", proficiency_at(int(whole[1])))


def _note(builder: MonsterBuilder, text: str) -> None:
    builder.notes.append(text)


def _source(builder: MonsterBuilder, text: str) -> None:
    builder.source = text


def _dr(builder: MonsterBuilder, text: str) -> None:
    amount, proviso = values.number(text)
    if not 0 <= amount <= limits.HP:
        raise Refusal("DR must be from 0 to {}, not {}.", f"{limits.HP:,}", text)
    if proviso:
        # "5/magic" has an exception, and DR here has none.
        builder.set_aside(f"DR {text}")
    elif amount:
        builder.stats["reductions"] = (Reduction(amount=amount),)


def _bonus(builder: MonsterBuilder, text: str, label: str) -> int:
    bonus, aside = values.number(text)
    # A number in brackets is the same thing as a score: "+2 (12)".
    if aside and not aside.isdecimal():
        builder.set_aside(f"{label.replace('_', ' ').capitalize()}: {text}")
    return bonus


def _plain_number(name: str, builder: MonsterBuilder, text: str) -> None:
    builder.stats[_OWN_BONUSES.get(name, name)] = bonus = _bonus(builder, text, name)
    if name == "initiative_bonus" and bonus >= _LIKELY_NO_BONUS and not values.is_signed(text):
        builder.remarks.append(f"Its initiative is taken as a bonus of {bonus:+}, and not a roll.")


def _word(name: str, read: Callable[[str], object], builder: MonsterBuilder, text: str) -> None:
    builder.stats[name] = read(text)


def _score(ability: Ability, builder: MonsterBuilder, text: str) -> None:
    score, aside = values.number(text)
    if score < 0:
        raise Refusal("{} is no ability score. Put modifiers under a header like Con mod.", text)
    if aside and not re.fullmatch(r"\W?\d+", aside):
        builder.set_aside(f"{ability.capitalize()}: {text}")
    builder.scores[ability] = score


def _modifier(ability: Ability, builder: MonsterBuilder, text: str) -> None:
    builder.modifiers[ability] = _bonus(builder, text, ability)


def _save(ability: Ability, builder: MonsterBuilder, text: str) -> None:
    builder.saves[ability] = _bonus(builder, text, f"{ability} save")


def _saves(builder: MonsterBuilder, text: str) -> None:
    try:
        builder.saves |= parse_saves(text)
    except Refusal:
        # Sheets often name the saves that a monster is good at, with no numbers.
        builder.set_aside(f"Saves: {text}")
        for piece in _BRACKETS.sub("", text).split(",", len(ABILITIES)):
            with suppress(Refusal):
                builder.saves = parse_saves(piece) | builder.saves


def _skill(skill: Skill, builder: MonsterBuilder, text: str) -> None:
    if not _NUMBER_FIRST.match(text):  # A column called History or Nature may hold lore.
        builder.notes.append(f"{title(skill)}: {text}")
        return
    builder.skills[skill] = bonus = _bonus(builder, text, skill)
    if skill == "perception" and bonus >= _LIKELY_NO_BONUS and not values.is_signed(text):
        builder.remarks.append(f"Its Perception is taken as {bonus:+}, and not as a passive score.")


def _skills(builder: MonsterBuilder, text: str) -> None:
    builder.add_skills((skill, values.number(bonus)[0]) for skill, bonus in _SKILL.findall(text))
    others = _SKILL.sub("", text).strip(" ,;")
    if re.search(SKILL, others, re.IGNORECASE):
        builder.set_aside(f"Skills: {text}")
    elif others:
        builder.notes.append(f"Skills: {text}")


def _defenses(level: Level, builder: MonsterBuilder, text: str) -> None:
    builder.defenses += _read_defenses(level, builder, text)


def _condition_immunities(builder: MonsterBuilder, text: str) -> None:
    if _read_defenses("immune", builder, text):
        # "Poison" here may be the condition or the damage.
        builder.set_aside(f"Damage types among its condition immunities: {text}")


def _read_defenses(level: Level, builder: MonsterBuilder, text: str) -> tuple[Defense, ...]:
    """Takes the conditions in a list, and returns its defenses against damage."""
    if len(text) > MAX_DEFENSES_LENGTH:
        raise Refusal(
            "A list of defenses has at most {} characters. Shorten it.", MAX_DEFENSES_LENGTH
        )
    found = _parse_defenses(text, level, builder.book)
    builder.conditions += found.conditions
    if found.unread:
        builder.set_aside(f"{level.capitalize()} to {'; '.join(found.unread)}")
    return found.defenses


def _section(kind: Kind, builder: MonsterBuilder, text: str) -> None:
    if kind not in {"traits", "spells"} and text.isalnum():
        # A count, a name, or a yes or no.
        keep = builder.notes.append if text.lower() in {"no", "false", "0"} else builder.set_aside
        keep(f"{kind.replace('_', ' ').capitalize()}: {text}")
    else:
        builder.add_under(Heading(kind), text)


def either(stems: str, endings: tuple[str, ...] = ("",)) -> list[str]:
    """Each of the stems, which stand between bars, with each ending."""
    return [f"{stem} {ending}" for stem in stems.split("|") for ending in endings]


def _both_ways(stems: str, words: tuple[str, ...]) -> list[str]:
    return either(stems, words) + either("|".join(words), tuple(stems.split("|")))


def _bonus_stat(name: str, words: str, label: str = "", title: str = "") -> Stat:
    read = partial(_plain_number, name)
    return Stat(name, read, either(words, BONUS_WORDS), label, is_number=True, title=title)


def _word_stat(name: str, read: Callable[[str], object], headers: list[str]) -> Stat:
    return Stat(name, partial(_word, name, read), headers)


def _defense_stat(level: Level, words: str, label: str, title: str) -> Stat:
    endings = either(words, ("", "to"))
    headers = [f"{start} {end}" for start in ("", "damage", "dmg") for end in endings]
    return Stat(level, partial(_defenses, level), headers, f"(?:damage )?{label}", title=title)


def _section_stat(kind: Kind, words: str) -> Stat:
    return Stat(kind, partial(_section, kind), either(words))


def _ability_stats(ability: Ability) -> Iterator[Stat]:
    dnd_words = f"{ability}|{ability[:3]}"
    all_words = "|".join(word for word, meant in ABILITY_WORDS.items() if meant == ability)
    for kind, read, headers in (
        ("score", _score, either(dnd_words, ("score",))),
        ("modifier", _modifier, _both_ways(dnd_words, BONUS_WORDS[1:])),
        ("save", _save, _both_ways(all_words, _SAVE_WORDS)),
    ):
        yield Stat(f"{ability} {kind}", partial(read, ability), headers)


_HP_HEADERS = _both_ways(
    "hp|hps|hit points|health|health points", ("", "max", "maximum", "avg", "average", "total")
)
_ALL = (
    Stat(
        "hp", _hp, _HP_HEADERS, "(?:max )?(?:hit points|hp)|health(?=:)", is_number=True, title="HP"
    ),
    Stat(
        "ac",
        _ac,
        either("ac|armor class|armour class|armor|armour"),
        "armou?r class|ac|armou?r(?=: ?[0-9])",
        is_number=True,
        title="AC",
    ),
    Stat("size", _size, either("size|creature size|size category"), "size"),
    Stat(
        "type",
        _type,
        either("type|creature type|monster type|meta|size type|size and type|type size"),
        "(?:creature |size ?/ ?)?type(?: ?/ ?alignment)?",
    ),
    Stat(
        "challenge",
        _challenge,
        either("cr|challenge|challenge rating"),
        "challenge(?: rating)?|cr",
        is_number=True,
    ),
    Stat("source", _source, either("source|source book|book|document slug")),
    Stat("dr", _dr, either("dr|damage reduction"), "damage reduction|dr", is_number=True),
    _bonus_stat("initiative_bonus", "initiative|init|ini", "initiative|init", "Initiative"),
    _bonus_stat("fortitude", "fortitude|fort", "fortitude"),
    _bonus_stat("proficiency", "proficiency|prof|pb", "proficiency(?: bonus)?|pb"),
    *(stat for ability in ABILITIES for stat in _ability_stats(ability)),
    *(Stat(skill, partial(_skill, skill), either(skill, BONUS_WORDS)) for skill in SKILLS),
    Stat("skills", _skills, ["skills"], "skills"),
    Stat(
        "saves",
        _saves,
        either("save|saving", ("throw", "throws", "bonuses")) + either("saves|sav throws"),
        "saving throws|saves",
        title="Saving throws",
    ),
    _defense_stat(
        "resistant",
        "resist|resists|resistant|resistance|resistances|res",
        "resist(?:ances?(?: to)?|s|ant to|(?:ant)?(?=:))",
        "Resistances",
    ),
    _defense_stat(
        "vulnerable",
        "vulnerable|vulnerability|vulnerabilities|vuln|weak|weakness|weaknesses",
        # A "Weakness" that is a sentence is a trait.
        "vulnerab(?:ility(?: to)?|ilities|le to|le(?=:))|weak to"
        "|(?:vuln|weak(?:ness(?:es)?)?)(?=: ?[a-z]+(?:$|[,;.]| and | damage))",
        "Vulnerabilities",
    ),
    _defense_stat(
        "immune",
        "immune|immunity|immunities|imm",
        "immun(?:ity(?: to)?|ities|e to|e(?=:))",
        "Immunities",
    ),
    Stat(
        "condition_immunities",
        _condition_immunities,
        [
            *either(
                "condition|conditions|cond|status", ("immunities", "immunity", "immune", "imm")
            ),
            "immune to conditions",
        ],
        "condition immunit(?:y|ies)",
    ),
    _word_stat("at_zero", values.at_zero, either("at zero|at 0", ("", "hp"))),
    _word_stat("shield", values.truth, either("shield|has shield")),
    _word_stat(
        "breathes_water",
        values.truth,
        either("breathes water|water breathing|water breather|amphibious|aquatic"),
    ),
    _section_stat("traits", "traits|special traits|special abilities|features"),
    _section_stat("actions", "actions|action"),
    _section_stat("bonus_actions", "bonus actions|bonus action"),
    _section_stat("reactions", "reactions|reaction"),
    _section_stat("legendary_actions", "legendary actions|legendary action"),
    _section_stat("lair_actions", "lair actions|lair action"),
    _section_stat("spells", "spells|spellcasting|innate spellcasting"),
    Stat(
        "notes", _note, either("notes|note|gm notes|dm notes|comments|comment|description|remarks")
    ),
)
STATS = {stat.name: stat for stat in _ALL}
