"""The fight that the demo opens on."""

from pydantic import Field

from bot.content import DATA, read
from bot.demo.room import Room
from rules.model.record import record

Options = dict[str, str | int | bool]

_BOARD_SECONDS = 2  # The board is posted after a lull.


@record
class Move:
    """A slash command."""

    command: str
    options: Options = Field(default_factory=dict)


@record
class Scenario:
    """The contents of `demo.toml`."""

    gm: str
    name: str
    timer: str
    welcome: str
    players: dict[str, Options]
    creatures: tuple[Options, ...]
    opening: tuple[Move, ...]


def load_scenario() -> Scenario:
    return read(DATA / "demo.toml", Scenario)


async def stage(scenario: Scenario, room: Room) -> None:
    """Play up to the moment at which the visitor arrives."""
    gm = scenario.gm
    await room.command(gm, "encounter start", {"name": scenario.name})
    for player, character in scenario.players.items():
        await room.command(player, "join", character)
    for creature in scenario.creatures:
        await room.command(gm, "creature add", creature)
    await room.command(gm, "encounter timer", {"every": scenario.timer})
    await room.env.advance_time(_BOARD_SECONDS)
    await room.command(gm, "next", {})
    for move in scenario.opening:
        await room.command(gm, move.command, move.options)
    await room.env.advance_time(_BOARD_SECONDS)
    # Last, because the page opens at the end of the channel.
    await room.guild.create_webhook(room.channel, "Welcome").send(scenario.welcome.strip())
