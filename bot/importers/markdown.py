"""The text of Markdown as a reader sees it, line by line. Marks of emphasis and lists are kept."""

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

# The number of a line, its level if it is a heading or else 0, and its text.
Line = tuple[int, int, str]

_BLOCK_MARK = re.compile(r"\n[ \t]*(?:[#>]|```|~~~)")
_INLINE_MARK = re.compile(r"[`\\\[<~]")
_FRONT_MATTER = re.compile(r"---+ *\n(?=\"?[a-z]\w*\"?:)(.*?\n)---+", re.DOTALL)
_TITLE = re.compile(r"""^"?(?:name|title)"?: *["']?(.+?)["']?$""", re.MULTILINE)
# Obsidian's own: a link or picture, the kind of a callout, and a button that rolls dice.
_WIKI_LINK = re.compile(r"(!?)\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]|\[!\w+\][-+]?")
_ROLLER = re.compile(r"`dice: ?([^`|]*+)(?:[^`]*\|text\(([^`()]*)\))?[^`]*`(?: \(([^()]*)\))?")


def without_front_matter(text: str) -> str:
    """The text with only the title of its front matter, as a heading. Lines keep their numbers."""
    if not (found := _FRONT_MATTER.match(text)):
        return text
    title = _TITLE.search(found[1])
    return (f"# {title[1]}" if title else "") + "\n" * found[0].count("\n") + text[found.end() :]


def lines_of(text: str, first: int = 1) -> Iterator[Line]:
    if not _BLOCK_MARK.search(f"\n{text}"):
        yield from _paragraph(text, first, 0, {})
        return
    references: dict[str, Any] = {}
    level = 0
    for token in _parser().parse(text, references):
        number = first + token.map[0] if token.map else first
        if token.type == "fence":
            yield from lines_of(token.content, number + 1)
        elif token.type == "inline":
            yield from _paragraph(token.content, number, level, references)
        level = len(token.markup) if token.type == "heading_open" else 0


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # Here, since most files have no need of it.

    # A wrapped line may open with "+ 2)" or be indented, and a rule under it makes it no heading.
    misleading = ["list", "code", "lheading", "html_block", "emphasis"]
    return MarkdownIt("commonmark").enable("strikethrough").disable([*misleading, "inline"])


def _paragraph(text: str, first: int, level: int, references: dict[str, Any]) -> Iterator[Line]:
    for number, line in enumerate(text.split("\n"), first):
        shown = _inline(line, references) if _INLINE_MARK.search(line) else line
        yield number, level, shown.strip().removesuffix("\\")


def _inline(line: str, references: dict[str, Any]) -> str:
    line = _WIKI_LINK.sub(lambda link: "" if link[1] else link[2] or "", line)
    shown, struck = [], False
    for token in _parser().inline.parse(_ROLLER.sub(_rolled, line), _parser(), references, []):
        struck = token.type == "s_open" or (struck and token.type != "s_close")
        if not struck and token.type in {"text", "text_special", "code_inline"}:
            shown.append(token.content)
    return "".join(shown)


def _rolled(roller: re.Match[str]) -> str:
    """A button shows its text or its dice. Brackets after it say the same for print."""
    dice, text, printed = roller.groups()
    return f"{text} ({printed})" if text and printed else text or printed or dice
