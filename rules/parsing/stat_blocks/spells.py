"""Reads what a monster casts, and turns it into actions, slots and a spellcasting line."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from rules import limits
from rules.abilities import BASE_DC
from rules.model.action import Action, Spell
from rules.model.resource import FromRow, Limit, Spellcasting, Supply
from rules.model.rulebook import Rulebook
from rules.names import fold
from rules.parsing.common.text import Rewrites, pattern, sentences
from rules.parsing.common.usage import LIMIT, Usage, limit_of
from rules.parsing.rows import Numbers, fill, with_notes
from rules.parsing.short_form.supplies import spellcasting_supply
from rules.parsing.stat_blocks.items import Item, Names, renamed, stored_name
from rules.refusal import Refusal

_ORDINAL = r"(?:st|nd|rd|th)"
# Lists as GMs type them, brought to the wording of books.
_ENDS_A_HEADING = r"(?: ?:| [-—]|—) ?"
_LEVEL_HEADING = (
    rf"(?<![\w(/-])(?:([1-9]){_ORDINAL}(?:[ -](?:level|lvl))?|(?:level |lvl ?|l)([1-9]))"
    rf"(?: spells)?(?: ?[(\[]([1-9])(?:/\d)?(?: (?:spell )?slots?|/day|x)?[)\]]"
    rf"(?:{_ENDS_A_HEADING}| )| ?: ?| [-—] )"
)
_TYPED = Rewrites(
    ("at-will", r"\bat-will", "at will"),
    ("day", r"\bonce(?: (?:per|a) |/)day", "1/day"),
    ("day", r"\btwice(?: (?:per|a) |/)day", "2/day"),
    ("day", r"\b(\d) ?(?:x|times)? ?(?:/|per|a) ?day\b", r"\1/day"),
    (
        "/day",
        r" ?(?<![(\d])(\d/day)(?: \(?ea(?:ch)?\)?)?(?: ?:| [-—]|—|(?-i:(?= [A-Z]))) ?",
        r" \1: ",
    ),
    ("at will", rf"(?<![(\w])at will{_ENDS_A_HEADING}", "At will: "),
    ("cantrip", rf"\bcantrips?(?: known)?(?: \([^()]{{1,20}}\))?{_ENDS_A_HEADING}", "Cantrips: "),
    ("", _LEVEL_HEADING, r"\1\2th level (\3 slots): "),
    ("( slots)", r" \( slots\)", ""),
)
_LIST_HEADING = pattern(
    rf"(?:[-•] ?)?\b(?:(?P<cantrips>cantrips)|(?P<at_will>at will|constant)"
    rf"|(?:1st-)?(?P<level>[1-9]){_ORDINAL}[ -]level(?: \((?P<slots>[1-9]) "
    rf"(?P<pact>[1-9]{_ORDINAL}[ -]level )?slots?\))?"
    r"|(?P<uses>[1-9]\d?)/(?P<period>day|long rest|(?:short )?rest)(?: each)?): ?"
)
_CUES = ("cast", "cantrip", "at will", "at-will", "spells")
_SLOTS = pattern(r"(?:spell )?slots:? ([1-9](?: ?[/,] ?\d\b){0,8})(?![\w(]| \()")
_OWN_USES = pattern(rf"{LIMIT}(?: each)?|at will")
_UNCOUNTED = "No slots or uses were given, so none is spent"
_CASTS = pattern(
    r".*?\b(?:casts|(?:can (?:innately )?|uses spellcasting to )cast) (?:the )?"
    r"(?P<spells>(?:[^,()]|\([^()]*\)|, (?!requiring|using|without|and it))+?)(?: spells?)?"
    r"(?: on (?:itself|that creature))?(?: in response to (?:the|that) spell's trigger)?"
    r"(?:,? (?:requiring|using|without) .*| at will\b.*| twice\b.*| \(spell save.*|, and it .*)?"
)
_NEXT_SPELL = re.compile(r"[,;] ?(?![^()]{0,200}\))")
_NEXT_NAMED_SPELL = pattern(r"(?:,? or |,? and |, )(?![^()]{0,200}\))")
_BRACKETS = re.compile(r" ?\(([^()]*)\)")
_WORD_WITH_BRACKETS = re.compile(r"[^\s•-]\S*(?: \([^()]*\))?")
_CAST_AT = pattern(
    rf"level ([1-9]) version|(?:as an? |cast at )?([1-9]){_ORDINAL}[ -]level(?: \w+)?"
)

_DC = pattern(
    r"(?:spell save |save |spell |[(,] ?|^)DC:? ?(\d\d?)\b(?! (?:str|dex|con|int|wis|cha))"
)
_TO_HIT = pattern(
    r"([+-]\d\d?) (?:to hit(?: with spell|[).;]|$)|spell attack)"
    r"|spell attacks?(?: bonus| mod\w*)?:? ([+-]\d\d?)"
)
_CASTER_LEVEL = pattern(rf"\b(\d\d?){_ORDINAL}[ -]level (?:spell)?caster")
# In a list, these are no spells.
_NUMBERS_ALONE = pattern(r"\(?(?:(?:spell )?(?:save )?DC\b|[+-]\d|spell attack|(?:spell )?slots)")
_ABOUT_CASTING = pattern(
    r".*\b(?:spell ?cast|following|components?\b|spells(?: prepared| known)?:?$|casts spells \()"
    r"|(?:spell |save )+(?:DC|attack|slots)|slots|(?:\w+, )?\(?DC:? ?\d+\)?$"
)
_SAYS_MORE = pattern(
    r"^(?:while|if|when|(?:(?!cast)\S+ ){7,}casts\b)| twice\b|, and it can (?!cast)"
)
_LONGEST_NAME = 6  # In words.


@dataclass(frozen=True)
class Cast:
    """One spell that a creature has. With a `level` it is in a list of slots or cantrips."""

    name: str
    known: bool  # The name is a row's.
    level: int | None = None
    takes_slot: bool = False
    limit: Limit | None = None
    cast_at: int | None = None
    remark: str = ""


@dataclass
class Casting:
    """All that one item says."""

    casts: list[Cast] = field(default_factory=list)
    listed: bool = False  # The spells are in lists, and not named in a sentence.
    dc: int | None = None
    to_hit: int | None = None
    level: int | None = None
    slots: dict[int, int] = field(default_factory=dict)
    pact_slots: bool = False
    notes: list[str] = field(default_factory=list)


def read_casting(text: str, book: Rulebook, *, name: str = "") -> Casting | None:
    """The spells that clean text gives, if any. Under a `name` such as Spells, a list will do."""
    lowered = f"{name} {text}".lower().replace("against spells", "")
    if not any(cue in lowered for cue in _CUES):
        return None
    text = _TYPED.apply(text)
    headings = list(_LIST_HEADING.finditer(text))
    opening = text[: headings[0].start()] if headings else text
    casting = Casting(
        dc=_number(_DC, text), to_hit=_number(_TO_HIT, text), level=_number(_CASTER_LEVEL, text)
    )
    if slots := _SLOTS.search(text):
        counts = enumerate(map(int, re.findall(r"\d", slots[1])), 1)
        casting.slots = {level: count for level, count in counts if count}
    in_sentences = _read_opening(casting, opening, book, name=name, has_lists=bool(headings))
    is_a_list = bool(casting.casts)
    ends = [*(each.start() for each in headings[1:]), len(text)]
    for heading, end in zip(headings, ends, strict=False):
        _read_list(casting, heading, text[heading.end() : end], book)
    casting.listed = is_a_list or (bool(headings) and (not in_sentences or "following" in opening))
    if casting.listed:
        casting.casts = in_sentences + casting.casts
    else:  # Some files add a list of the spells that the sentences mention, with their uses.
        uses = {each.name: each.limit for each in casting.casts}
        casting.casts = [replace(each, limit=uses.get(each.name)) for each in in_sentences]
    return casting if any(each.known for each in casting.casts) else None


def _read_opening(
    casting: Casting, opening: str, book: Rulebook, *, name: str, has_lists: bool
) -> list[Cast]:
    """Takes the notes, and a list that has no heading. Returns the spells that sentences name."""
    in_sentences: list[Cast] = []
    for index, sentence in enumerate(sentences(opening)):
        named = _named(sentence, book) if has_lists or index == 0 else []
        in_sentences += named
        is_known = named or _ABOUT_CASTING.match(sentence)
        may_list = "spell" in name.lower() and not (is_known if has_lists else named)
        if may_list and (casts := _bare_list(sentence.rpartition(": ")[2], book)):
            casting.casts += casts
        elif _SAYS_MORE.search(sentence) or not is_known:
            casting.notes.append(sentence)
    return in_sentences


def _bare_list(words: str, book: Rulebook) -> list[Cast]:
    """The spells, if the words are only a list, and at least half of it is known."""
    others: list[str] = []
    casts = [_listed(each, book) for each in _names(words, others, book)]
    return casts if not others and 2 * sum(each.known for each in casts) >= len(casts) else []


def _listed(words: str, book: Rulebook) -> Cast:
    """A spell in a list with no heading: it has its own uses, or else takes a slot."""
    cast = _cast(words, book)
    if not cast.known or any(map(_OWN_USES.fullmatch, _BRACKETS.findall(words))):
        return cast
    return replace(cast, takes_slot=True)


def _number(shape: re.Pattern[str], text: str) -> int | None:
    found = shape.search(text)
    return int(found[found.lastindex or 0]) if found else None


def _named(sentence: str, book: Rulebook) -> list[Cast]:
    """The spells in "casts Bless or Sanctuary", if all of them are known."""
    if not (found := _CASTS.fullmatch(sentence)):
        return []
    for names in ([found["spells"]], _NEXT_NAMED_SPELL.split(found["spells"])):
        casts = [_cast(each, book) for each in names]
        if all(each.known for each in casts):
            return casts
    return []


def _read_list(casting: Casting, heading: re.Match[str], words: str, book: Rulebook) -> None:
    level = 0 if heading["cantrips"] else int(heading["level"]) if heading["level"] else None
    limit = None
    if heading["slots"] and level:
        casting.slots[level] = int(heading["slots"])
        casting.pact_slots |= bool(heading["pact"])
    elif heading["uses"]:
        daily = heading["period"].lower() in ("day", "long rest")
        limit = Limit(size=int(heading["uses"]), fills="long_rest" if daily else "short_rest")
    for name in _names(words, casting.notes, book):
        cast = _cast(name, book)
        own = replace(cast, level=level, takes_slot=level is not None, limit=limit)
        casting.casts.append(cast if cast.limit else own)


def _names(words: str, notes: list[str], book: Rulebook) -> Iterator[str]:
    """The names in a list. Any words after it, such as a footnote, go to the notes."""
    listed, *after = sentences(words) or [""]
    *names, last = _NEXT_SPELL.split(listed.strip(" -•;|"))
    footnote = re.search(r" (?=(?:The|These|This|It) [a-z])(?![^()]{0,200}\))", last)
    if footnote and not _cast(last, book).known:
        last, after = last[: footnote.start()], [last[footnote.end() :], *after]
    notes += (each for each in after if not _NUMBERS_ALONE.match(each))
    for name in filter(None, (each.removeprefix("and ").strip() for each in (*names, last))):
        if " " in name and not book.rows.find(name) and (several := _run_together(name, book)):
            yield from several
        elif (
            len(_BRACKETS.sub("", name).split()) > _LONGEST_NAME
            or len(name) > 4 * limits.NAME_LENGTH
        ):
            notes.append(name)
        elif not _NUMBERS_ALONE.match(name):
            yield name


def _run_together(words: str, book: Rulebook) -> list[str]:
    """The spells of a list that has lost its commas, if most of them are known."""
    names, unknown, rest = [], [""], _WORD_WITH_BRACKETS.findall(words)
    while rest:
        longest_first = (rest[:most] for most in range(min(len(rest), _LONGEST_NAME), 0, -1))
        if name := next((x for x in longest_first if _cast(" ".join(x), book).known), None):
            names.append(" ".join(name))
            unknown.append("")
        else:
            unknown[-1] += f" {rest[0]}"
        del rest[: len(name) if name else 1]
    others = [each.strip() for each in unknown if each]
    return [*names, *others] if not others or len(names) > max(len(others), 1) else []


def _cast(words: str, book: Rulebook) -> Cast:
    name, remark = _BRACKETS.sub("", words).strip(), ", ".join(_BRACKETS.findall(words))
    row = book.rows.find(name)
    at, limit = _CAST_AT.fullmatch(remark), None
    if uses := _OWN_USES.fullmatch(remark):
        with suppress(Refusal):  # Uses beyond the limits stay a remark.
            limit, remark = None if remark.lower() == "at will" else limit_of(uses), ""
    return Cast(
        name=row if row in book.rows.spells else name.title().replace("'S", "'s"),
        known=row in book.rows.spells,
        cast_at=int(at[1] or at[2]) if at else None,
        limit=limit,
        remark="" if at else remark,
    )


def spellcasting_of(
    castings: Sequence[Casting], proficiency: int | None, *, of_2024: bool
) -> Supply:
    """The line and slots of the item that has slots, or else of the first that has a DC."""
    main = max(castings, key=lambda each: (bool(each.slots), each.dc is not None))
    line = replace(_line(main, proficiency), edition=2024 if of_2024 else 2014)
    if main.pact_slots:
        return spellcasting_supply({}, dict([max(main.slots.items())]), line)
    return spellcasting_supply(main.slots, {}, line)


def _line(casting: Casting, proficiency: int | None) -> Spellcasting:
    """A DC is 8 and the bonus to hit, which is the modifier and proficiency."""
    dc, to_hit = casting.dc, casting.to_hit
    if to_hit is None and dc is not None:
        to_hit = dc - BASE_DC
    elif dc is None and to_hit is not None:
        dc = max(to_hit + BASE_DC, 1)
    modifier = None if to_hit is None or proficiency is None else to_hit - proficiency
    return Spellcasting(dc=dc, to_hit=to_hit, modifier=modifier)


def spell_actions(
    item: Item, casting: Casting, numbers: Numbers, names: Names, book: Rulebook
) -> Iterator[Action]:
    """An action for each spell, with the item's own limits and costs."""
    for cast in casting.casts:
        usage = replace(item.usage, own_limits=(cast.limit,)) if cast.limit else item.usage
        if cast.known:
            action = _filled(cast, casting, usage, numbers, book)
        else:
            has_slots = bool(casting.slots) or cast.level == 0
            spell = Spell(level=cast.level) if cast.level is not None and has_slots else None
            action = Action(name="Spell", spell=spell, magical=not spell, unread="Its effect.")
        notes = [cast.remark, *([] if casting.listed else casting.notes)]
        if cast.takes_slot and not casting.slots and action.spell and action.spell.level:
            notes.append(_UNCOUNTED)
        action = renamed(action, _name(item, casting, cast, names))
        yield usage.applied_to(with_notes(action, notes))


def _filled(cast: Cast, casting: Casting, usage: Usage, numbers: Numbers, book: Rulebook) -> Action:
    main = numbers.spellcasting or Spellcasting()
    own = _line(casting, None)
    differs = own.dc not in (None, main.dc)
    shift = (own.to_hit or 0) - (main.to_hit or 0)
    row = FromRow(
        name=cast.name,
        level=casting.level or numbers.level,
        dc=own.dc if differs else None,
        to_hit=own.to_hit if differs else None,
        modifier=main.modifier + shift if differs and main.modifier is not None else None,
        limits=usage.own_limits or None,
        needs_slot=cast.takes_slot and (bool(casting.slots) or cast.level == 0),
    )
    action = fill(row, numbers, book)
    assert isinstance(action, Action), "no spell is a pool"
    if action.spell and cast.cast_at and cast.cast_at > action.spell.level > 0:
        steps = action.at_level(cast.cast_at, book)
        action = replace(action, steps=steps, spell=replace(action.spell, level=cast.cast_at))
    # Filling it in again would lose what the row does not hold.
    whole = not (cast.cast_at or cast.remark) and replace(usage, own_limits=()) == Usage()
    return action if whole else replace(action, row=None)


def _name(item: Item, casting: Casting, cast: Cast, names: Names) -> str:
    name = stored_name(cast.name, "Spell")
    is_plain = "spellcasting" in fold(item.name) or fold(item.name) == fold(name)
    if len(casting.casts) == 1 and not is_plain:
        return names.take(f"{item.name} ({name})")
    return names.take(name, [f"{name} ({item.name})"] * (fold(item.name) != fold(name)))
