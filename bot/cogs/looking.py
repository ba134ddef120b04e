"""Looking things up, and rolling dice."""

from discord import app_commands

from bot.cogs import options
from bot.cogs.answering import Cog, look
from bot.cogs.buttons import on_press
from bot.delivery.client import Interaction
from bot.messages import manual
from bot.service import looking
from bot.service.work import Reply


class Looking(Cog):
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
            await look(interaction, looking.show_board)
        else:
            await look(interaction, looking.show_creature, target)

    @app_commands.command()
    async def log(self, interaction: Interaction) -> None:
        """Page through who did what."""
        await look(interaction, looking.show_log)

    @app_commands.command()
    async def roll(self, interaction: Interaction, dice: str, private: bool = False) -> None:
        """Roll dice.

        Args:
            dice: Such as d20+5, 4d6kh3 or 8d6/2
            private: Only you see the roll
        """
        await look(interaction, looking.roll, dice, in_private=private)

    @app_commands.command()
    async def rules(self, interaction: Interaction, topic: options.RuleTopic | None = None) -> None:
        """Look up a condition, damage type or mechanic, as this encounter plays it.

        Args:
            topic: Leave it out for a list
        """
        await look(interaction, looking.show_rule, topic)

    @app_commands.command()
    async def help(self, interaction: Interaction, topic: options.HelpTopic | None = None) -> None:
        """How to play, and how to run a fight.

        Args:
            topic: Leave it out to begin
        """
        await look(interaction, lambda _: Reply(manual.page(topic)))


@on_press("board")
async def turn_board_page(interaction: Interaction, encounter: int, page: int) -> None:
    await look(interaction, looking.show_board, encounter, page)


@on_press("log")
async def turn_log_page(interaction: Interaction, encounter: int, page: int) -> None:
    await look(interaction, looking.show_log, encounter, page)


@on_press("ledger")
async def show_ledger(interaction: Interaction, encounter: int, entry: int) -> None:
    await look(interaction, looking.show_ledger, encounter, entry)


@on_press("help")
async def turn_help_page(interaction: Interaction, topic: str) -> None:
    await look(interaction, lambda _: Reply(manual.page(topic), in_place=True))
