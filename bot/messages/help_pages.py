"""What `/help` says. The pages are in `data/help.toml`."""

from functools import cache

from bot.content import DATA, read
from bot.messages import taps
from bot.messages.buttons import button, pack
from bot.messages.message import Message
from rules.names import fold, unknown


@cache
def _pages() -> dict[str, str]:
    return read(DATA / "help.toml", dict[str, str])


def topics() -> list[str]:
    return list(_pages())


def page(typed: str | None) -> Message:
    """A page, with buttons to the others. By default, the first."""
    fitting = [topic for topic in topics() if topic.startswith(fold(typed or ""))]
    if not fitting or (typed and len(fitting) > 1):
        raise unknown("help topic", typed or "", topics(), otherwise="`/help` alone shows them.")
    others = (topic for topic in topics() if topic != fitting[0])
    buttons = (
        (button("GM" if each == "gm" else each.title(), taps.HelpPage(each)),) for each in others
    )
    return Message(card=_pages()[fitting[0]].strip(), rows=pack(buttons))
