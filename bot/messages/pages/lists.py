"""Lists of saved characters and of monsters."""

from collections.abc import Mapping, Sequence

from bot.messages.parts.message import Message
from bot.messages.parts.text import bold, escape, listing, small
from bot.messages.phrases import describe
from rules.model.character import Character
from rules.model.stats import StatBlock


def character_line(
    character: Character, fighting_in: int | None = None, *, down: bool = False
) -> str:
    stats = character.stats
    health = f"{character.hp:,}/{character.max_hp:,} HP" if character.hp else "dead"
    health = f"0/{character.max_hp:,} HP, incapacitated" if down else health
    health += f", {character.temp_hp:,} temp" if character.temp_hp else ""
    names = dict.fromkeys(each.name for each in character.conditions)
    health += "".join(f", {escape(name)}" for name in names)
    where = f" · fighting in <#{fighting_in}>" if fighting_in else ""
    details = small(*describe.differences(stats))
    return f"{bold(stats.name)} {health}{where}{details}{_actions(stats)}"


def _actions(stats: StatBlock) -> str:
    names = [escape(each.name) for each in stats.actions]
    return small(f"Actions: {listing(names, most=8)}" if names else "")


def monster_line(stats: StatBlock) -> str:
    details = small(*describe.differences(stats))
    note = small(f"GM's note: {describe.notes(stats)}" if stats.notes else "")
    return f"{bold(stats.name)} {stats.max_hp:,} HP{details}{_actions(stats)}{note}"


def monster_names(bestiaries: Mapping[str, Sequence[str]]) -> Message:
    sections = [
        f"**{title} ({len(names):,})**\n" + "\n".join(_in_rows(names))
        for title, names in bestiaries.items()
        if names
    ]
    return Message(
        card="\n\n".join(sections) + small("`search` shows a monster's numbers, and edits them.")
    )


def _in_rows(names: Sequence[str], per_row: int = 5) -> list[str]:
    shown = [escape(name) for name in sorted(names, key=str.casefold)]
    return [" · ".join(shown[at : at + per_row]) for at in range(0, len(shown), per_row)]
