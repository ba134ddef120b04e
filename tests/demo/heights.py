"""Draws the messages that other tests were shown, and measures them on a phone."""

import json
import re
import subprocess
import sys
from dataclasses import dataclass, replace
from pathlib import Path

from discord import ComponentType, MessageFlags

from bot.messages.parts import taps
from bot.messages.parts.tap import parse_id
from tests.demo.browser import Tab
from tests.demo.host import hosted
from tests.standin.model import embed_texts, walk

_ROOT = Path(__file__).parents[2]
_PER_PAGE = 25  # The page shows the latest 50, and every other one is a spacer.
_HEIGHTS = "all => all.map(each => [each.dataset.messageId, each.offsetHeight])"


@dataclass(frozen=True)
class Screen:
    """One message, as it was at one time."""

    stored: dict
    height: int = 0

    @property
    def text(self):
        return "\n".join([self.stored["content"], *embed_texts(self.stored["embeds"])]).strip()

    @property
    def controls(self):
        return [each for each in walk(self.stored["components"]) if "custom_id" in each]

    @property
    def buttons(self):
        return [x["label"] for x in self.controls if x["type"] == ComponentType.button.value]

    @property
    def menus(self):
        return [each["placeholder"] for each in self.controls if "options" in each]

    @property
    def kind(self):
        """What the message is for, which its taps tell."""
        ids = (
            [option["value"] for option in each.get("options", ())] + [each["custom_id"]]
            for each in self.controls
        )
        held = {type(parse_id(id_)) for some in ids for id_ in some}
        private = MessageFlags._from_value(self.stored["flags"]).ephemeral
        kinds = {
            "waiting blow": held & {taps.Answer, taps.AnswerWith, taps.AskAboutBlow},
            "prompt": not private and held & {taps.EndTurn, taps.DeathSave},
            "picker": held & {taps.Use, taps.UseOnPicked, taps.UseInForm},
            "tools": held & {taps.Undo},
            "panel": held & {taps.Tools},
            "long page": "Show all" in self.buttons,
        }
        return next((kind for kind, fits in kinds.items() if fits), "other")

    def __str__(self):
        return f"{self.kind}, {self.height} px: {self.text}\n{self.buttons} {self.menus}"


def record(tests, path):
    """Run these tests, and return each different message that their members saw."""
    command = [sys.executable, "-m", "pytest", "-n0", f"--record-messages={path}", *tests]
    played = subprocess.run(command, cwd=_ROOT, capture_output=True, text=True, check=False)
    assert played.returncode == 0, played.stdout + played.stderr
    screens = (Screen(json.loads(line)) for line in path.read_text(encoding="utf-8").splitlines())
    return list({(x.text, *x.buttons, *x.menus): x for x in screens if x.text}.values())


def measured(screens, browser, size, each_page=None):
    """The screens with their heights. `each_page` gets the tab, and the screens on it by id."""
    found = []
    with hosted(["Player"], ticking=False) as host, Tab(browser, host.url, size) as tab:
        for at in range(0, len(screens), _PER_PAGE):
            by_id = host.post(_post(host.room, screens[at : at + _PER_PAGE]))
            tab.page.locator(f'[data-message-id="{max(by_id)}"]').wait_for()
            tab.settle()
            heights = dict(tab.page.locator(".channel-message").evaluate_all(_HEIGHTS))
            page = {id_: replace(each, height=heights[id_]) for id_, each in by_id.items()}
            found += page.values()
            if each_page:
                each_page(tab, page)
    return found


async def _post(room, screens):
    backend, member, by_id = room.env.backend, room.members["Player"].id, {}
    backend.messages.get(room.channel.id, {}).clear()
    for screen in screens:
        # After somebody else's message, the bot's has its heading.
        backend.create_message(room.channel.id, member, ".", broadcast=False)
        stored = json.loads(re.sub(r"<@\d+>", f"<@{member}>", json.dumps(screen.stored)))
        if asked := stored["interaction_metadata"]:
            asked["user"]["id"] = str(member)
        bot = backend.bot_user.id
        message = backend.create_message(room.channel.id, bot, **stored, broadcast=False)
        by_id[str(message.id)] = screen
    return by_id
