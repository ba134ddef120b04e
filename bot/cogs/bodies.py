"""Carrying and executing the downed."""

from discord import app_commands

from bot.cogs import options
from bot.cogs.answering import Cog, act, change, look
from bot.cogs.buttons import on_press
from bot.delivery.client import Interaction
from bot.service import asking
from bot.service.scene import Scene
from rules.actions.bodies import Carry, Execute, Release
from rules.model.creature import Creature
from rules.refusal import Refusal


def _is_down(creature: Creature) -> bool:
    return creature.down


class Bodies(Cog):
    """What is done to a creature at 0 HP."""

    @app_commands.command()
    async def carry(
        self, interaction: Interaction, target: options.Body, by: options.Agent | None = None
    ) -> None:
        """Pick up a downed creature. Its clocks stop while it is carried.

        Args:
            target: Who is picked up
            by: Who carries. By default, your creature
        """
        await act(
            interaction,
            lambda scene: Carry(target=scene.target(target, _is_down), by=scene.agent(by)),
        )

    @app_commands.command()
    async def execute(
        self, interaction: Interaction, target: options.Body, by: options.Agent | None = None
    ) -> None:
        """Begin to execute a downed creature. This ends your turn, and it dies as your next begins.

        Args:
            target: The victim
            by: The executioner. By default, your creature
        """
        await act(
            interaction,
            lambda scene: Execute(target=scene.target(target, _is_down), by=scene.agent(by)),
        )

    @app_commands.command()
    async def release(self, interaction: Interaction, by: options.Agent | None = None) -> None:
        """Set a body down, or give up an execution.

        Args:
            by: Who lets go. By default, your creature
        """
        await act(interaction, lambda scene: Release(scene.agent(by)))


def _agent(scene: Scene, picked: int | None) -> int:
    return scene.agent(None) if picked is None else scene.pointed_at([picked])[0].id


@on_press("bodies")
async def list_bodies(interaction: Interaction, encounter: int) -> None:
    await look(interaction, asking.list_bodies, encounter)


@on_press("carry")
async def carry(interaction: Interaction, encounter: int, body: int, by: int | None = None) -> None:
    def plan(scene: Scene) -> Carry:
        [target] = scene.pointed_at([body])
        return Carry(target=target.id, by=_agent(scene, by))

    await change(interaction, asking.act_or_ask_who, encounter, plan, "carry", body)


@on_press("execute")
async def execute(
    interaction: Interaction, encounter: int, body: int, by: int | None = None
) -> None:
    def plan(scene: Scene) -> Execute:
        [target] = scene.pointed_at([body])
        if target.executioners:  # Or a GM's double click would bring in whoever acts next.
            raise Refusal("{} is being executed already. To join in, use `/execute`.", target)
        return Execute(target=target.id, by=_agent(scene, by))

    await change(interaction, asking.act_or_ask_who, encounter, plan, "execute", body)
