"""Conditions and hazards."""

from discord import app_commands

from bot.cogs import options
from bot.cogs.answering import Cog, act
from bot.cogs.buttons import on_press
from bot.delivery.client import Interaction
from bot.service.scene import Scene
from rules.actions.conditions import AddCondition, RemoveCondition
from rules.actions.hazards import AddHazard, RemoveHazard
from rules.model.creature import Hazard, HazardName
from rules.names import tidy
from rules.reading.conditions import read_condition
from rules.refusal import Refusal


class Conditions(Cog):
    """What a creature is suffering from."""

    condition = app_commands.Group(name="condition", description="Add and remove conditions")
    hazard = app_commands.Group(name="hazard", description="Fire and water")

    @condition.command(name="add")
    async def add_condition(
        self,
        interaction: Interaction,
        target: options.Targets,
        condition: options.Condition,
        rounds: int | None = None,
        until: options.TurnEdge | None = None,
        source: options.Target | None = None,
    ) -> None:
        """Apply a condition, or a label of your own.

        Args:
            target: A name, a list with commas, or all
            condition: One from the list, or any label
            rounds: How long it lasts. By default, until it is removed
            until: The turn that ends it, such as: end of Aria
            source: Who charms, frightens or grapples
        """

        def plan(scene: Scene) -> AddCondition:
            targets = scene.targets(target)
            return AddCondition(
                targets=targets,
                name=read_condition(condition, scene.book, custom=True),
                source=scene.maybe(source),
                rounds=rounds,
                until=scene.until(until, targets),
                knowingly=scene.knows(targets),
            )

        await act(interaction, plan)

    @condition.command(name="remove")
    async def remove_condition(
        self, interaction: Interaction, target: options.Targets, condition: options.HeldCondition
    ) -> None:
        """End a condition.

        Args:
            target: A name, a list with commas, or all
            condition: The condition or label
        """
        name = condition.strip(" \"'“”").lower()
        await act(interaction, lambda scene: RemoveCondition(scene.targets(target), tidy(name)))

    @hazard.command(name="add")
    async def add_hazard(
        self,
        interaction: Interaction,
        target: options.Targets,
        hazard: HazardName,
        damage: str | None = None,
    ) -> None:
        """Set creatures alight, or put them under water. It kills those who lie in it at 0 HP.

        Args:
            target: A name, a list with commas, or all
            hazard: Fire or water
            damage: Dealt as each of its turns begins, such as 1d6
        """

        def plan(scene: Scene) -> AddHazard:
            targets = scene.targets(target)
            return AddHazard(targets, Hazard(name=hazard, damage=damage), scene.knows(targets))

        await act(interaction, plan)

    @hazard.command(name="remove")
    async def remove_hazard(
        self, interaction: Interaction, target: options.Targets, hazard: HazardName
    ) -> None:
        """Put a fire out, or get creatures out of the water.

        Args:
            target: A name, a list with commas, or all
            hazard: Fire or water
        """
        await act(
            interaction, lambda scene: RemoveHazard(scene.targets(target), hazard, scene.helper())
        )


@on_press("remedy")
async def remedy(interaction: Interaction, encounter: int, body: int, hazard: HazardName) -> None:
    await act(
        interaction,
        lambda scene: RemoveHazard((scene.pointed_at([body])[0].id,), hazard, scene.helper()),
        encounter,
    )


@on_press("sink")
async def sink(interaction: Interaction, encounter: int, body: int) -> None:
    def plan(scene: Scene) -> AddHazard:
        [target] = scene.pointed_at([body])
        if not target.down or target.carrier:
            raise Refusal("{} no longer lies where it was dropped.", target)
        return AddHazard((target.id,), Hazard(name="submerged"))

    await act(interaction, plan, encounter)
