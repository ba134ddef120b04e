"""SimCord's preview, made to follow a bot that also acts by itself.

SimCord offers no hooks for this, so its private methods are overridden, and its page is added to.
That is why its version is pinned, and why they are used nowhere else.
"""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from importlib.resources import files
from time import perf_counter
from typing import Any

from aiohttp import web
from simcord.preview import Preview
from simcord.preview._markdown import _FIELD_POLICIES
from simcord.preview._pages import _Page
from simcord.preview._server import PreviewServer

from bot.demo.guild import DemoGuild

_ADDITIONS = {"/app.js": "additions.js", "/preview.css": "additions.css"}
_TICK = 1
_LONGEST_TICK = 5  # More than this was a sleeping laptop, and nobody drowns meanwhile.


class _Server(PreviewServer):
    async def _static(self, request: web.Request) -> web.Response:
        response: web.Response = await super()._static(request)
        if name := _ADDITIONS.get(request.path):
            addition = (files("bot.demo") / name).read_text(encoding="utf-8")
            response.text = f"{response.text}\n{addition}"
        return response


class LivePreview(Preview):
    """Serves a room's channel on loopback, for any of its members to play in."""

    def __init__(self, guild: DemoGuild, port: int = 0) -> None:
        super().__init__(
            guild.env,
            guild.channel,
            tuple(guild.members.values()),
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale="en-US",
            timezone="UTC",
            presentation_time=None,
            assets=None,
            port=port,
        )
        self.demo_guild = guild
        self._server = _Server(self, port)
        # The board has small print, which Discord shows in an embed as it does in a message.
        _FIELD_POLICIES["embed_description"] = _FIELD_POLICIES["message"]
        # SimCord refuses operations that overlap, and a page that is refused stops working.
        self.operation_lock = asyncio.Lock()

    async def keep_time(self) -> None:
        """Move the bot's clock with the real one while a page is open, until the preview closes."""
        last = perf_counter()
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(self.wait_closed(), _TICK)
            if self._closed:
                return
            passed, last = perf_counter() - last, perf_counter()
            if self._visitors():
                await self.advance(min(passed, _LONGEST_TICK))
                if passed > _LONGEST_TICK:
                    self.show_news()  # The pages count down from the time of their last news.

    async def advance(self, seconds: float) -> None:
        """Let time pass. Pages are redrawn only if the bot did something."""
        async with self.operation_lock:
            requests = len(self.env.http_requests)
            await self.env.advance_time(seconds)
            self._advance_presentation_time()
            if len(self.env.http_requests) > requests:
                self.show_news()

    def show_news(self) -> None:
        """Bring every open page up to date."""
        for page in self._visitors():
            self._publish(page, reason="refresh")

    async def close(self) -> None:
        async with self.operation_lock:
            self._closed = True
        await super().close()

    def _visitors(self) -> list[_Page]:
        self._prune_expired()
        return [page for page in self._pages.values() if page is not self._python]

    def _publish(self, page: _Page, *, reason: Any = "action") -> None:  # noqa: ANN401
        if page is self._python and page.snapshot:
            return  # Nobody looks at this one.
        # The hidden sidebar would parse the whole history each time. A search for an id does not.
        page.navigation_query = "0"
        super()._publish(page, reason=reason)

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with self.operation_lock:
            page, requests = self._get_page(context_id), len(self.env.http_requests)
            # A page learns of news up to half a second late, and SimCord would drop what it sent
            # meanwhile. Discord does not, and the bot refuses a stale button by itself.
            if isinstance(body, Mapping):
                body = {**body, "published_revision": page.revision}
            latest = self._initial_target(page.viewer, page.channel_id)
            result = await super()._action(context_id, body)
            if await self.demo_guild.hint_at_commands():
                self.show_news()
            if page.window_end_id and self._initial_target(page.viewer, page.channel_id) != latest:
                # SimCord would keep showing earlier messages, without the answer.
                page.window_end_id = None
                self._publish(page)
            if len(self.env.http_requests) > requests and result["command"] is None:
                # SimCord shows other pages what came of a command, but not of a button.
                for other in self._visitors():
                    if other is not page:
                        self._publish(other)
            return result

    def _initial_target(self, viewer: Any, channel_id: int) -> int | None:  # noqa: ANN401
        """A page opens at the last message, whoever wrote it."""
        messages = self.env.backend.messages.get(channel_id, {}).values()
        return max((each.id for each in messages if each.visible_to(viewer.id)), default=None)

    def _open_page(self, viewer_id: object = None, target_id: object = None) -> _Page:
        latest = self._initial_target(self.viewers[0], self.channel.id)
        return super()._open_page(viewer_id, target_id or latest)
