"""Looking things up, and rolling dice."""

from discord import app_commands

from bot.cogs import options
from bot.cogs.base import Cog, run
from bot.delivery.client import Interaction
from bot.messages.pages.reference import CONTENTS
from bot.messages.parts import taps
from bot.service.use_cases import views


class Views(Cog):
    """Commands that change nothing, and that anyone may use."""

    @app_commands.command()
    async def status(
        self, interaction: Interaction, target: options.AnyTarget | None = None
    ) -> None:
        """See the board, or one creature in full. Only you see the answer.

        Args:
            target: The creature to look at
        """
        if target is None:
            await run(interaction, views.show_board)
        else:
            await run(interaction, views.show_creature, target)

    @app_commands.command()
    async def log(self, interaction: Interaction) -> None:
        """Page through who did what."""
        await run(interaction, views.show_log)

    @app_commands.command()
    async def roll(
        self, interaction: Interaction, dice: options.Dice, private: bool = False
    ) -> None:
        """Roll dice.

        Args:
            dice: Such as d20+5, 4d6kh3 or 8d6/2
            private: Only you see the roll
        """
        await run(interaction, views.roll, dice, in_private=private)

    @app_commands.command()
    async def rules(self, interaction: Interaction, topic: options.RuleTopic | None = None) -> None:
        """Look up a condition, damage type or mechanic, as this encounter plays it.

        Args:
            topic: Leave it out for a list
        """
        await run(interaction, views.show_topic, taps.HelpPage(topic or CONTENTS))

    @app_commands.command()
    async def help(self, interaction: Interaction, topic: options.HelpTopic | None = None) -> None:
        """How to play, and how to run a fight.

        Args:
            topic: Leave it out to begin
        """
        await run(interaction, views.show_topic, taps.HelpPage(topic))
