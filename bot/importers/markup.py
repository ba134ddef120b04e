"""Takes out of a text what other programs left in it: HTML and garbled letters."""

import html
import re
import unicodedata

# Only tags that are known, so that a note such as "<boss>" stays.
_BLOCK_TAG = re.compile(
    r"</?(?:p|br|hr|div|li|[ou]l|d[ldt]|h[1-6]|tr|table)\b[^<>]*>", re.IGNORECASE
)
_INLINE_TAG = re.compile(
    r"</?(?:[abiu]|em|strong|span|font|su[bp]|small|tbody|thead)(?: [^<>]*)?>", re.IGNORECASE
)
_UNSEEN = re.compile(r"<!--.*?(?:-->|\Z)|<style\b.*?(?:</style>|\Z)", re.DOTALL)
_BOLD_TAG = re.compile(r"</?(?:b|strong)>", re.IGNORECASE)
_CELL_TAG = re.compile(r"</?t[dh]\b[^<>]*>", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w{1,8};")
_LINE_BREAK = re.compile(r"\r\n?|[\v\f\x85\u2028\u2029]")
# A soft hyphen at the end of a line stands inside a word.
_INVISIBLE = re.compile(r"\xad\n?|[\u200b\u2060\ufeff]")
_SPACE_OR_LIGATURE = re.compile("[\xa0\u2002\u2003\u2007\u2009\u202f\ufb00-\ufb04]")
# Sheets made by scripts often hold UTF-8 that was once read as Windows-1252.
_MAY_BE_GARBLED = re.compile(r"[^\0-\x7f](?:[^\0-\x7f]|(?<=[ÂÃ]))")


def without_fence(text: str) -> str:
    """The text without a code fence around the whole of it, and with its lines where they were."""
    fenced = re.fullmatch(r"(\s*+)```(?!statblock)[\w-]*+((?:(?!```).)*+)```\s*", text, re.DOTALL)
    return fenced[1] + fenced[2] if fenced else text


def bold_as_markdown(text: str) -> str:
    """The text with HTML's bold kept, since that shows where each action or trait begins."""
    return _BOLD_TAG.sub("**", text) if "<" in text else text


def plain(text: str) -> str:
    """The text as a reader would see it, with one line break between paragraphs of HTML."""
    if "<" in text:
        text = _UNSEEN.sub(lambda unseen: "\n" * unseen[0].count("\n"), text)
        text = _CELL_TAG.sub(" ", _INLINE_TAG.sub("", text))
        if len(paragraphs := _BLOCK_TAG.split(text)) > 1:
            text = "\n".join(filter(None, map(str.strip, paragraphs)))
    if "&" in text:
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    if not text.isascii():
        text = "\n".join(map(_with_plain_letters, text.split("\n")))
    if not text.replace("\n", "").isprintable():
        text = _INVISIBLE.sub("", _LINE_BREAK.sub("\n", text))
    return text.strip()


def _with_plain_letters(line: str) -> str:
    if line.isascii():
        return line
    if _MAY_BE_GARBLED.search(line):
        import ftfy  # Here, so that the bot's own process does not hold its 5 MB.

        line = ftfy.fix_encoding(line)
    line = unicodedata.normalize("NFC", line)
    return _SPACE_OR_LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), line)
