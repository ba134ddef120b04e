"""`/creature` and `/bestiary`: who is in the fight, what they are, and where they come from."""

import asyncio
from functools import partial
from typing import Literal

import discord
from discord import app_commands

from bot.cogs import options
from bot.cogs.base import Cog, caller_of, run, run_command
from bot.cogs.files import deferred, download, read_file
from bot.delivery.client import Client, Interaction
from bot.importers.monsters import srd
from bot.service.encounter.targeting import TargetResolver
from bot.service.monster_files import read_monster_file
from bot.service.use_cases import bestiary, monsters
from bot.service.use_cases.monsters import Placement
from rules.commands.edits import Clearable, Edit, EditStats, Reveal, SetDefense, SetReduction
from rules.commands.roster import Kill, Remove, Revive
from rules.model.creature import Creature
from rules.model.modifier import ALL_DAMAGE
from rules.names import fold
from rules.parsing.defenses import parse_qualities
from rules.parsing.stat_line.table import ARMOR, Scope
from rules.parsing.stats import StatChanges


def _anyone(_: Creature) -> bool:
    return True


class Creatures(Cog):
    """All of these but `stats` are for GMs."""

    creature = app_commands.Group(name="creature", description="Add and change creatures")

    @creature.command()
    @options.stat_options(Scope.NEW_CREATURE)
    async def add(
        self,
        interaction: Interaction,
        name: options.NewMonster,
        hp: options.Dice | None = None,
        stats: options.StatLine | None = None,
        count: int = 1,
        initiative: int | None = None,
        hidden: bool = False,
        owner: options.Person | None = None,
        *,
        changes: StatChanges,
    ) -> None:
        """GM: add a creature, or several that share a turn.

        Args:
            name: A monster from the bestiary, or any name
            hp: A number or dice. By default, the bestiary's
            stats: Its numbers in one line, such as: 84 HP, AC 15, large, resist fire, str 18
            count: How many copies
            initiative: By default, it is rolled
            hidden: Players see nothing of it until you reveal it
            owner: The member who plays it
        """
        placement = Placement(count, initiative, owner.id if owner else None, hidden)
        await run(interaction, monsters.add, name, hp, changes | {"stats": stats}, placement)

    @creature.command()
    @options.stat_options(Scope.CREATURE)
    async def edit(
        self,
        interaction: Interaction,
        target: options.AnyTargets,
        name: options.Word | None = None,
        hp: int | None = None,
        max_hp: int | None = None,
        initiative: int | None = None,
        hidden: bool | None = None,
        owner: options.Person | None = None,
        *,
        changes: StatChanges,
        clear: Clearable | None = None,
    ) -> None:
        """GM: change anything about a creature.

        Args:
            target: A name, a list with commas, or all
            name: Its new name
            hp: Its present HP. Above the maximum, this raises that too
            max_hp: Its maximum HP
            initiative: Its new place in the order
            hidden: Whether players see nothing of it
            owner: The member who plays it
            clear: A field to empty
        """

        def build(resolver: TargetResolver) -> Edit:
            return Edit(
                targets=resolver.targets(target),
                stats=changes | {"name": name, "max_hp": max_hp},
                hp=hp,
                initiative=initiative,
                owner=owner.id if owner else None,
                hidden=hidden,
                clear=clear,
            )

        await run_command(interaction, build)

    @creature.command()
    async def stats(
        self, interaction: Interaction, target: options.OwnTargets, text: options.StatLine
    ) -> None:
        """Change the numbers of a creature that you play, or as GM of any.

        Args:
            target: A name, a list with commas, or all
            text: Only what changes, such as: 45 HP, AC 16, resist fire, str 18, stealth +7
        """
        await run_command(
            interaction,
            lambda resolver: EditStats(targets=resolver.targets(target), stats={"stats": text}),
        )

    @creature.command()
    async def reveal(
        self, interaction: Interaction, target: options.AnyTargets, numbers: bool | None = None
    ) -> None:
        """GM: bring hidden creatures into sight. Their numbers show only if you say so.

        Args:
            target: A name, a list with commas, or all
            numbers: Whether players see its HP, armor class and DR
        """
        await run_command(interaction, lambda resolver: Reveal(resolver.targets(target), numbers))

    @creature.command()
    async def defense(
        self,
        interaction: Interaction,
        target: options.Targets,
        type: options.DefendedType,  # noqa: A002
        level: Literal["resistant", "vulnerable", "immune", "none"],
        unless: options.Qualities | None = None,
        rounds: int | None = None,
    ) -> None:
        """GM: give a defense against a damage type. Levels add up until you set none.

        Args:
            target: A name, a list with commas, or all
            type: A damage type or kind, or all
            level: What it does to that damage
            unless: What gets past it: magical, silvered or adamantine
            rounds: How long it lasts. By default, for good
        """

        def build(resolver: TargetResolver) -> SetDefense:
            return SetDefense(
                targets=resolver.targets(target),
                type=ALL_DAMAGE if fold(type) == ALL_DAMAGE else resolver.book.damage_type(type),
                level=None if level == "none" else level,
                unless=parse_qualities(unless) if unless else (),
                rounds=rounds,
            )

        await run_command(interaction, build)

    @creature.command()
    async def dr(
        self,
        interaction: Interaction,
        target: options.Targets,
        amount: int,
        source: options.Word = ARMOR,
    ) -> None:
        """GM: set damage reduction. Different sources add up.

        Args:
            target: A name, a list with commas, or all
            amount: 0 removes this source
            source: Where it comes from. By default, armor
        """
        await run_command(
            interaction, lambda resolver: SetReduction(resolver.targets(target), amount, source)
        )

    @creature.command()
    async def remove(self, interaction: Interaction, target: options.AnyTargets) -> None:
        """GM: take creatures out of the fight.

        Args:
            target: A name, a list with commas, or all
        """
        await run_command(interaction, lambda resolver: Remove(resolver.targets(target, _anyone)))

    @creature.command()
    async def kill(self, interaction: Interaction, target: options.Targets) -> None:
        """GM: rule that creatures are dead.

        Args:
            target: A name, a list with commas, or all
        """
        await run_command(interaction, lambda resolver: Kill(resolver.targets(target)))

    @creature.command()
    async def revive(
        self, interaction: Interaction, target: options.DeadTargets, hp: int = 1
    ) -> None:
        """GM: bring the dead back.

        Args:
            target: A name, a list with commas, or all
            hp: The HP that they come back with. By default, 1
        """
        await run_command(
            interaction, lambda resolver: Revive(resolver.targets(target, lambda c: c.dead), hp)
        )


class Bestiary(Cog):
    """A keeper changes the server's bestiary, unless they say `private`. Anyone else, their own."""

    bestiary = app_commands.Group(name="bestiary", description="Your monsters, and this server's")

    def __init__(self, bot: Client) -> None:
        super().__init__(bot)
        self._downloading = asyncio.Lock()

    @bestiary.command(name="import")
    async def import_file(
        self, interaction: Interaction, file: discord.Attachment, private: bool = False
    ) -> None:
        """Import monsters from a spreadsheet, a stat block as text, or another program's JSON.

        Args:
            file: Up to 8 MiB and 5,000 creatures. A spreadsheet needs Name and HP columns
            private: For a keeper: put them in your own bestiary, and not the server's
        """
        async with deferred(interaction):
            read = await read_file(interaction, partial(download, file), read_monster_file)
            await run(interaction, bestiary.store_import, read, private_=private)

    @bestiary.command()
    async def paste(self, interaction: Interaction, private: bool = False) -> None:
        """Paste a stat block as text.

        Args:
            private: For a keeper: put it in your own bestiary, and not the server's
        """
        await run(interaction, bestiary.paste_form, private_=private)

    @bestiary.command(name="srd")
    async def enable_srd(self, interaction: Interaction) -> None:
        """Give every GM on this server the monsters of the 5e SRD."""
        async with deferred(interaction), self._downloading:
            encoded = {}
            if not await self.bot.service.ask(caller_of(interaction), bestiary.has_srd):
                encoded = (await read_file(interaction, srd.download, read_monster_file)).encoded
            await run(interaction, bestiary.enable_srd, encoded)

    @bestiary.command()
    async def template(self, interaction: Interaction) -> None:
        """Get a spreadsheet to fill in and import."""
        await run(interaction, bestiary.template)

    @bestiary.command()
    async def save(
        self,
        interaction: Interaction,
        target: options.AnyTarget,
        name: options.Word | None = None,
        private: bool | None = None,
    ) -> None:
        """GM: keep a creature of this fight as a monster for later ones.

        Args:
            target: The creature to keep
            name: What to call it. By default, the name of the monster that it came from
            private: For a keeper: your own bestiary or the server's. By default, where it came from
        """
        await run(interaction, bestiary.save, target, name, private_=private)

    @bestiary.command(name="list")
    async def show(self, interaction: Interaction, search: options.Monster | None = None) -> None:
        """See which monsters you can add, or open one to see or edit it.

        Args:
            search: Part of a name
        """
        await run(interaction, bestiary.show, search)

    @bestiary.command()
    async def delete(
        self, interaction: Interaction, name: options.MonsterOrAll, private: bool = False
    ) -> None:
        """Delete a monster.

        Args:
            name: Its whole name, or all
            private: For a keeper: from your own bestiary, and not the server's
        """
        await run(interaction, bestiary.delete, name, private_=private)
