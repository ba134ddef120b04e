"""The report on a saved character. It fits a phone's screen, and opens with what to check."""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.messages.parts.message import Button, ButtonRow, Message
from bot.messages.parts.phone import SCREEN, height
from bot.messages.parts.text import bold, escape
from bot.messages.phrases import describe
from bot.messages.phrases.action_lines import action_line
from rules.model.action import Action, SheetNotes
from rules.model.character import Character
from rules.model.resource import Supply
from rules.model.rulebook import Rulebook
from rules.model.stats import StatBlock

_MOST_UNREAD = 80


@dataclass(frozen=True)
class _Section:
    """Items in Markdown, under a title."""

    title: str
    items: Sequence[str]
    joiner: str = ", "

    def text(self, shown: int | None = None) -> str:
        items = list(self.items[:shown])
        if more := len(self.items) - len(items):
            items.append(f"and {more} more")
        return f"__{self.title}__\n{self.joiner.join(items)}"

    def added_to(self, message: Message, shown: int) -> Message:
        return replace(message, card=f"{message.card}\n\n{self.text(shown)}".lstrip())


def character_report(
    character: Character,
    buttons: ButtonRow,
    show_all: Button,
    book: Rulebook,
    *,
    heading: str,
    notes: SheetNotes,
) -> Message:
    """`heading` follows the character's name. `show_all` is offered if there is more to see."""
    stats = character.stats
    text = f"💾 {bold(stats.name)} {heading} {character.hp:,}/{character.max_hp:,} HP"
    report = _fitted(
        Message(text=text, rows=((show_all, *buttons),)), _sections(stats, notes, book)
    )
    is_whole = report.card == character_page(stats, book).card
    return replace(report, rows=(buttons,)) if is_whole else report


def character_page(stats: StatBlock, book: Rulebook) -> Message:
    """All that the bot has of a character, with the notes of its last import."""
    notes = stats.action_list.sheet_notes if stats.action_list else SheetNotes()
    card = "\n\n".join(each.text() for each in _sections(stats, notes, book))
    return Message(text=f"{bold(stats.name)} · maximum HP {stats.max_hp:,}", card=card)


def _sections(stats: StatBlock, notes: SheetNotes, book: Rulebook) -> list[_Section]:
    played = [each for each in stats.actions if each.kind != "text"]
    spells = [each for each in played if each.spell and each.when == "chosen"]
    supplies = stats.action_list.supplies if stats.action_list else ()
    others: list[Action | Supply] = [x for x in played if not (x.spell and x.when == "chosen")]
    lines = [action_line(each, book, most=_MOST_UNREAD) for each in [*others, *supplies]]
    words = [escape(each.name) for each in stats.actions if each.kind == "text"]
    sections = (
        _Section("Check these", [f"• {escape(each)}" for each in notes.remarks], joiner="\n"),
        _Section("Not played, so the table rules these", list(map(escape, notes.not_played))),
        _Section("I count the uses, and the table rules the effect", words),
        _Section("Its numbers", describe.differences(stats), joiner=" · "),
        _Section("Taken to be in those numbers", list(map(escape, notes.in_numbers))),
        _Section("I play these", lines, joiner="\n"),
        _Section("Spells that I play", [escape(each.name) for each in spells]),
    )
    return [each for each in sections if each.items]


def _fitted(message: Message, sections: Sequence[_Section]) -> Message:
    """The message with each section, up to the first that does not fit whole. That is cut short."""
    for section in sections:
        counts = range(1, len(section.items) + 1)
        shown = bisect(counts, SCREEN, key=lambda n: height(section.added_to(message, n)))
        message = section.added_to(message, shown) if shown else message
        if shown < len(section.items):
            break
    return message
