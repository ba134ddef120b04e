"""The bot as a real process, which can only ever be pointed at a stand-in."""

import asyncio
import os
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

from tests.standin.driver import StandIn
from tests.standin.fork import CAN_FORK, ForkedBot, fork_bot

REPOSITORY = Path(__file__).resolve().parents[2]
RUN = (sys.executable, "-m", "bot", "run")


class BotProcess:
    """Started by `async with`, and killed at its end. In between it can stop and start again.

    With no `command` it is forked, which is quick. Give one to measure its memory, or its start.
    """

    def __init__(
        self,
        standin: StandIn,
        database: Path,
        *,
        env: Mapping[str, str] | None = None,
        command: Sequence[str] | None = None,
    ) -> None:
        if not standin.url:
            raise RuntimeError("Start the stand-in first: without its URL the bot dials Discord.")
        self._command = command or (None if CAN_FORK else RUN)
        self._env = {
            # A developer's own settings must not reach the bot under test.
            **{k: v for k, v in os.environ.items() if not k.upper().startswith("WOUNDKEEPER_")},
            # Another command, such as an installed copy, has to find its own code.
            **({} if command else {"PYTHONPATH": str(REPOSITORY)}),
            "PYTHONUNBUFFERED": "1",
            "PYTHONUTF8": "1",
            "DISCORD_TOKEN": standin.token,
            "WOUNDKEEPER_DATABASE": str(database.resolve()),
            **(env or {}),
            "WOUNDKEEPER_STAND_IN": standin.url,
        }
        self._output = bytearray()
        self._process: asyncio.subprocess.Process | ForkedBot | None = None

    async def __aenter__(self) -> Self:
        self._folder = TemporaryDirectory()  # Where there is no .env to read.
        await self.start()
        return self

    async def __aexit__(self, _type: object, error: BaseException | None, _trace: object) -> None:
        await self.kill()
        self._folder.cleanup()
        if error:
            error.add_note(f"The bot's output ended:\n{self.output[-4000:]}")

    @property
    def output(self) -> str:
        """Standard output and error, of every run so far."""
        return self._output.decode(errors="replace")

    @property
    def pid(self) -> int:
        return self._process.pid

    @property
    def running(self) -> bool:
        return self._process is not None and self._process.returncode is None

    async def start(self, **env: str) -> None:
        """Start it, with any further settings for this run."""
        if self.running:
            raise RuntimeError("The bot is already running.")
        env = self._env | env | {"WOUNDKEEPER_STAND_IN": self._env["WOUNDKEEPER_STAND_IN"]}
        if self._command:
            self._process = await asyncio.create_subprocess_exec(
                *self._command,
                cwd=self._folder.name,
                env=env,
                stdin=asyncio.subprocess.DEVNULL,
                stdout=asyncio.subprocess.PIPE,
                stderr=asyncio.subprocess.STDOUT,
            )
        else:
            self._process = await fork_bot(self._folder.name, env)
        self._reader = asyncio.create_task(self._capture(self._process.stdout))

    async def kill(self) -> int:
        with suppress(ProcessLookupError):
            self._process.kill()
        return await self.wait()

    async def terminate(self) -> int:
        """Send SIGTERM. Windows has no such signal, so there this is a kill."""
        with suppress(ProcessLookupError):
            self._process.terminate()
        return await self.wait()

    async def wait(self, timeout: float = 60) -> int:  # noqa: ASYNC109
        """The exit code, once the process has ended and its output is all in."""
        async with asyncio.timeout(timeout):
            await asyncio.shield(self._reader)
            return await self._process.wait()

    async def _capture(self, stream: asyncio.StreamReader) -> None:
        while chunk := await stream.read(2**16):
            self._output += chunk
