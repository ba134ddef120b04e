"""The path of a REST request: log, authorise, limit, check, handle, with any fault around it."""

import json
from functools import partial

from aiohttp import web

from tests.standin import contract
from tests.standin.faults import Fault
from tests.standin.model import ApiError, Files, Request
from tests.standin.rate_limits import RateLimits
from tests.standin.routes import ROUTES, Routes
from tests.standin.world import World


class Rest:
    def __init__(self, world: World, *, check_bodies: bool) -> None:
        self.check_bodies = check_bodies
        self.limits = RateLimits()
        self.faults: list[Fault] = []
        self.requests: list[Request] = []
        self.violations: list[str] = []
        self._world = world
        self._routes = Routes(world)

    def mount(self, router: web.UrlDispatcher) -> None:
        for route, (method, path) in ROUTES.items():
            prefix = "" if route == "download" else "/api/v10"
            router.add_route(method, prefix + path, partial(self._serve, route))
        router.add_route("*", "/{path:.*}", self._serve_unknown)

    async def _serve_unknown(self, http: web.Request) -> web.Response:
        self.violations.append(f"the stand-in has no route for {http.method} {http.path}")
        return _respond(404, {"code": 0, "message": "404: Not Found"}, {})

    async def _serve(self, route: str, http: web.Request) -> web.Response:
        try:
            request = await self._read(route, http)
            self.requests.append(request)
            return await self._answer(request, http.headers.get("Authorization"))
        except ConnectionError:  # A fault, or the bot was killed while sending.
            if http.transport:
                http.transport.abort()
            return web.Response()

    async def _read(self, route: str, http: web.Request) -> Request:
        params = {**http.query, **http.match_info}
        token = params.get("interaction_token") or params.get("webhook_token")
        if interaction := self._world.interactions.get(token):
            channel_id = interaction.channel.id
        else:
            channel_id = int(params.get("channel_id", 0)) or None
        body, files = await _read_body(http)
        return Request(http.method, route, http.path, params, body, files, channel_id)

    async def _answer(self, request: Request, authorization: str | None) -> web.Response:
        headers = {"Via": "1.1 google"}  # Without it, discord.py takes a 429 for a Cloudflare ban.
        try:
            # Interactions and downloads need no bot token, and are not rate limited.
            if not request.path.startswith(
                ("/api/v10/interactions/", "/api/v10/webhooks/", "/attachments/")
            ):
                if authorization != f"Bot {self._world.token}":
                    raise ApiError(401, 0, "401: Unauthorized")
                self.limits.admit(request, headers)
            if self.check_bodies:
                contract.check(request, self.violations)
            result = await self._handle(request)
            if request.deprecated:
                self.violations.append(f"{request.route}: deprecated")
            request.status = 204 if result is None else 200
        except ApiError as error:
            request.status, request.code, result = error.status, error.body["code"], error.body
            headers |= error.headers
        return _respond(request.status, result, headers)

    async def _handle(self, request: Request) -> object:
        fault = next((each for each in self.faults if each.claim(request)), None)
        if fault and not fault.after:
            await fault.strike()
        try:
            return getattr(self._routes, request.route)(request)
        finally:
            if fault and fault.after:
                await fault.strike()


async def _read_body(http: web.Request) -> tuple[object, Files]:
    if http.content_type != "multipart/form-data":
        return json.loads(await http.read() or "null"), []
    body, files = {}, []
    async for part in await http.multipart():
        if part.name == "payload_json":
            body = await part.json()
        else:
            files.append((part.filename, bytes(await part.read())))
    return body, files


def _respond(status: int, result: object, headers: dict[str, str]) -> web.Response:
    if result is None or isinstance(result, bytes):
        return web.Response(status=status, body=result, headers=headers)
    # Not json_response, whose "; charset=utf-8" makes discord.py take the body for text.
    body = json.dumps(result).encode()
    return web.Response(status=status, body=body, headers=headers, content_type="application/json")
