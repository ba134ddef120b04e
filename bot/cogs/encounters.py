"""The fight as a whole: `/encounter`, moving play on, and taking it back."""

from discord import app_commands

from bot.cogs import options
from bot.cogs.base import Cog, run, run_command
from bot.delivery.client import Interaction
from bot.service.use_cases import encounters, undo, views
from bot.service.use_cases import prepared as prepared_encounters
from bot.timer import Mode
from rules.commands.roster import Admit
from rules.commands.turns import ChangeRule, EndRound, EndTurn


class Encounters(Cog):
    """One encounter to a channel, thread or forum post."""

    encounter = app_commands.Group(name="encounter", description="Run the fight in this channel")

    @encounter.command()
    async def start(
        self,
        interaction: Interaction,
        ruleset: options.Ruleset | None = None,
        name: options.Word | None = None,
        prepared: options.Prepared | None = None,
    ) -> None:
        """Start an encounter here, with you as its GM.

        Args:
            ruleset: By default the server's, or else knockout
            name: A title for the board
            prepared: One that you kept with /encounter save
        """
        await run(interaction, encounters.start, ruleset, name, prepared)

    @encounter.command()
    async def end(self, interaction: Interaction) -> None:
        """GM: end the encounter and post its recap. This asks first."""
        await run(interaction, encounters.ask_to_end)

    @encounter.command()
    async def recap(self, interaction: Interaction) -> None:
        """See the recap of the last fight here again. Its GMs get theirs, with the secrets."""
        await run(interaction, encounters.show_recap)

    @encounter.command()
    async def timer(
        self, interaction: Interaction, every: options.Word, mode: Mode = "round"
    ) -> None:
        """GM: have play move on by the clock.

        Args:
            every: Such as 90s, 2m, 1h30m or 1d, or off
            mode: A round at a time (the default), a turn, or just reminders
        """
        await run(interaction, encounters.set_timer, every, mode)

    @encounter.command()
    async def pause(self, interaction: Interaction) -> None:
        """GM: hold the timer."""
        await run(interaction, encounters.pause)

    @encounter.command()
    async def resume(self, interaction: Interaction) -> None:
        """GM: release the timer, with a whole interval to run."""
        await run(interaction, encounters.resume)

    @encounter.command()
    async def gm(
        self, interaction: Interaction, member: options.Person, remove: bool = False
    ) -> None:
        """Name a co-GM. With Manage Server, you can name yourself.

        Args:
            member: Who becomes a GM
            remove: Unseat them instead. Name yourself to give your seat up
        """
        await run(interaction, encounters.set_gm, member.id, remove=remove)

    @encounter.command()
    async def admit(self, interaction: Interaction, member: options.Person) -> None:
        """GM: let in a member who was removed, who withdrew while down, or whose character fell.

        Args:
            member: Who may join
        """
        await run_command(interaction, lambda _: Admit(member.id))

    @encounter.command()
    async def save(self, interaction: Interaction, name: options.NewPrepared) -> None:
        """GM: keep this set-up, to start later. For secrecy, set it up in a private channel.

        Args:
            name: What to call it
        """
        await run(interaction, prepared_encounters.save, name)

    @encounter.command(name="list")
    async def show(self, interaction: Interaction, name: options.Prepared | None = None) -> None:
        """See the fights that you run on this server, and those that you have prepared.

        Args:
            name: A prepared one to look into
        """
        await run(interaction, prepared_encounters.show, name)

    @encounter.command()
    async def delete(self, interaction: Interaction, name: options.Prepared) -> None:
        """Delete one of your prepared encounters.

        Args:
            name: Its whole name
        """
        await run(interaction, prepared_encounters.delete, name)

    @encounter.command()
    async def rule(
        self, interaction: Interaction, setting: options.Setting, value: options.Value
    ) -> None:
        """GM: change a rule for this encounter.

        Args:
            setting: Such as recovery_rounds or counters
            value: Its new value
        """
        await run_command(interaction, lambda _: ChangeRule(setting, value))

    @encounter.command()
    async def export(self, interaction: Interaction) -> None:
        """Get the encounter as a JSON file, with what you may see of it."""
        await run(interaction, views.show_export)

    @app_commands.command(name="next")
    async def next_turn(self, interaction: Interaction) -> None:
        """End the turn. A GM's first one begins round 1."""
        await run_command(interaction, lambda resolver: EndTurn(only=resolver.ending_alone()))

    @app_commands.command(name="round")
    async def whole_round(self, interaction: Interaction) -> None:
        """GM: let one whole round pass."""
        await run_command(interaction, lambda _: EndRound())

    @app_commands.command(name="undo")
    async def take_back(self, interaction: Interaction) -> None:
        """Take back the latest action. Players can take back only their own."""
        await run(interaction, undo.reverse, redo=False)

    @app_commands.command(name="redo")
    async def put_back(self, interaction: Interaction) -> None:
        """Put back what was just undone."""
        await run(interaction, undo.reverse, redo=True)
