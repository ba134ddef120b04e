"""Lists of saved characters and of monsters, and the report of an import."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import islice, starmap

from bot.messages import describe
from bot.messages.message import File, Message
from bot.messages.text import bold, count, escape, listing, small
from rules.model.character import Character
from rules.model.stats import StatBlock

_REMARKS_SHOWN = 6


def character_line(character: Character, fighting_in: int | None = None) -> str:
    stats = character.stats
    health = f"{character.hp:,}/{stats.max_hp:,} HP" if character.hp else "dead"
    health += f", {character.temp_hp:,} temp" if character.temp_hp else ""
    where = f" · fighting in <#{fighting_in}>" if fighting_in else ""
    return f"{bold(stats.name)} {health}{where}{small(' · '.join(describe.differences(stats)))}"


def monster_line(stats: StatBlock) -> str:
    details = small(" · ".join(describe.differences(stats)))
    note = small(f"GM's note: {describe.notes(stats)}" if stats.notes else "")
    return f"{bold(stats.name)} {stats.max_hp:,} HP{details}{note}"


def monster_names(own: Sequence[str], stock: Sequence[str]) -> Message:
    sections = [
        f"**{title} ({len(names):,})**\n" + "\n".join(_in_rows(names))
        for title, names in (("This server's", own), ("Built in", stock))
        if names
    ]
    return Message(card="\n\n".join(sections) + small("`search` shows a monster's numbers."))


def _in_rows(names: Sequence[str], per_row: int = 5) -> list[str]:
    shown = [escape(name) for name in sorted(names, key=str.casefold)]
    return [" · ".join(shown[at : at + per_row]) for at in range(0, len(shown), per_row)]


def import_report(
    monsters: Sequence[StatBlock], replaced: int, remarks: Sequence[tuple[str | None, str]]
) -> Message:
    """What came in, and every remark: the first few here, and all of them in a file if need be."""
    text = f"📖 Imported {count(len(monsters), 'monster')}"
    text += f", {replaced:,} of them in place of older entries." if replaced else "."
    text += small(f"Add one to a fight with `/creature add` and its name: {bold(monsters[0].name)}")
    # Twenty dragons with one trait must not crowd out the rest.
    about: dict[str, list[str]] = defaultdict(list)
    for monster, remark in remarks:
        about[remark] += [monster] if monster else []
    if remarks:
        text += f"\n{count(len(remarks), 'remark')}:"
    for remark, names in islice(about.items(), _REMARKS_SHOWN):
        text += f"\n• {escape(_remark(listing(names, most=2), remark))}"
    if len(remarks) <= _REMARKS_SHOWN and len(about) == len(remarks) and len(text) < 1000:
        return Message(text=text)
    report = File(name="import-report.txt", text="\n".join(starmap(_remark, remarks)))
    return Message(text=text + small("The file has them all."), file=report)


def _remark(about: str | None, text: str) -> str:
    return f"{about}: {text}" if about else text
