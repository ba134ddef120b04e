"""`/creature`: the GM's commands for who is in the fight, and what they are."""

from typing import Literal

import discord
from discord import app_commands

from bot.cogs import options
from bot.cogs.answering import Cog, act, change
from bot.delivery.client import Interaction
from bot.service import monsters
from bot.service.scene import Scene
from bot.service.work import Reply, Request
from rules.actions.editing import Clearable, Edit, SetDefense, SetReduction
from rules.actions.roster import Kill, Remove, Revive
from rules.model.creature import Creature
from rules.model.ruleset import AtZero
from rules.model.stats import ALL_DAMAGE, Grip, Size, Weapon
from rules.names import fold
from rules.reading.defenses import read_qualities
from rules.reading.stats import ARMOR


def _anyone(_: Creature) -> bool:
    return True


class Creatures(Cog):
    """All of these are for GMs."""

    creature = app_commands.Group(name="creature", description="GM: add and change creatures")

    @creature.command()
    async def add(
        self,
        interaction: Interaction,
        name: options.Monster,
        hp: str | None = None,
        count: int = 1,
        initiative: int | None = None,
        hidden: bool = False,
        owner: discord.User | None = None,
        ac: int | None = None,
        size: Size | None = None,
        fortitude: int | None = None,
        at_zero: AtZero | None = None,
        resist: options.Defenses | None = None,
        vulnerable: options.Defenses | None = None,
        immune: options.Immunities | None = None,
        dr: int | None = None,
        breathes_water: bool | None = None,
    ) -> None:
        """GM: add a creature, or several that share a turn.

        Args:
            name: A monster from the bestiary, or any name
            hp: A number or dice. By default, the bestiary's
            count: How many copies
            initiative: By default, it is rolled
            hidden: Players see nothing of it until you reveal it
            owner: The member who plays it
            ac: Armor class
            size: By default, medium
            fortitude: Its Fortitude modifier
            at_zero: What 0 HP does to it, whatever the ruleset says
            resist: Such as: fire, cold, slashing unless magical
            vulnerable: Damage types, with commas
            immune: Damage types and conditions, with commas
            dr: Damage reduction
            breathes_water: It cannot drown
        """
        stats = {
            "ac": ac,
            "size": size,
            "fortitude": fortitude,
            "at_zero": at_zero,
            "resist": resist,
            "vulnerable": vulnerable,
            "immune": immune,
            "dr": dr,
            "breathes_water": breathes_water,
        }

        def use_case(request: Request) -> Reply:
            member = options.person(owner) if owner else None
            placing = {"count": count, "initiative": initiative, "owner": member, "hidden": hidden}
            return monsters.add(request, name, hp, stats, placing)

        await change(interaction, use_case)

    @creature.command()
    async def edit(
        self,
        interaction: Interaction,
        target: options.AnyTargets,
        name: str | None = None,
        hp: int | None = None,
        max_hp: int | None = None,
        initiative: int | None = None,
        hidden: bool | None = None,
        owner: discord.User | None = None,
        ac: int | None = None,
        size: Size | None = None,
        fortitude: int | None = None,
        at_zero: AtZero | None = None,
        resist: options.Defenses | None = None,
        vulnerable: options.Defenses | None = None,
        immune: options.Immunities | None = None,
        dr: int | None = None,
        breathes_water: bool | None = None,
        saves: str | None = None,
        proficiency: int | None = None,
        shield: bool | None = None,
        weapon: Weapon | None = None,
        grip: Grip | None = None,
        acrobatics: int | None = None,
        athletics: int | None = None,
        notes: str | None = None,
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
            ac: Armor class
            size: Medium or less can be carried
            fortitude: Its Fortitude modifier
            at_zero: What 0 HP does to it, whatever the ruleset says
            resist: More resistances, with commas
            vulnerable: More vulnerabilities, with commas
            immune: More damage types and conditions, with commas
            dr: Damage reduction from armor
            breathes_water: It cannot drown
            saves: Save bonuses, such as: dex +4, wis -1
            proficiency: Counters: its uses, and its bonus to Block and Intercept
            shield: Counters: it can Block
            weapon: Counters: what it Intercepts with
            grip: Counters: how it holds its weapon
            acrobatics: Counters: its bonus to Evade
            athletics: Counters: its bonus to Escape
            notes: A note that only GMs see
            clear: A field to empty
        """
        stats = {
            "name": name,
            "max_hp": max_hp,
            "ac": ac,
            "size": size,
            "fortitude": fortitude,
            "at_zero": at_zero,
            "resist": resist,
            "vulnerable": vulnerable,
            "immune": immune,
            "dr": dr,
            "breathes_water": breathes_water,
            "saves": saves,
            "proficiency": proficiency,
            "shield": shield,
            "weapon": weapon,
            "grip": grip,
            "acrobatics": acrobatics,
            "athletics": athletics,
            "notes": notes,
        }

        def plan(scene: Scene) -> Edit:
            return Edit(
                targets=scene.targets(target),
                stats=stats,
                hp=hp,
                initiative=initiative,
                owner=options.person(owner) if owner else None,
                hidden=hidden,
                clear=clear,
            )

        await act(interaction, plan)

    @creature.command()
    async def reveal(
        self, interaction: Interaction, target: options.AnyTargets, numbers: bool | None = None
    ) -> None:
        """GM: bring a hidden creature into sight, or show a visible one's numbers.

        Args:
            target: A name, a list with commas, or all
            numbers: Whether players see its HP, armor class and DR
        """

        def plan(scene: Scene) -> Edit:
            targets = scene.targets(target)
            in_sight = not any(creature.hidden for creature in scene.named)
            revealed = True if numbers is None and in_sight else numbers
            return Edit(targets=targets, hidden=False, revealed=revealed)

        await act(interaction, plan)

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

        def plan(scene: Scene) -> SetDefense:
            return SetDefense(
                targets=scene.targets(target),
                type=ALL_DAMAGE if fold(type) == ALL_DAMAGE else scene.book.damage_type(type),
                level=None if level == "none" else level,
                unless=read_qualities(unless) if unless else (),
                rounds=rounds,
            )

        await act(interaction, plan)

    @creature.command()
    async def dr(
        self, interaction: Interaction, target: options.Targets, amount: int, source: str = ARMOR
    ) -> None:
        """GM: set damage reduction. Different sources add up.

        Args:
            target: A name, a list with commas, or all
            amount: 0 removes this source
            source: Where it comes from. By default, armor
        """
        await act(interaction, lambda scene: SetReduction(scene.targets(target), amount, source))

    @creature.command()
    async def remove(self, interaction: Interaction, target: options.AnyTargets) -> None:
        """GM: take creatures out of the fight.

        Args:
            target: A name, a list with commas, or all
        """
        await act(interaction, lambda scene: Remove(scene.targets(target, _anyone)))

    @creature.command()
    async def kill(self, interaction: Interaction, target: options.Targets) -> None:
        """GM: rule that creatures are dead.

        Args:
            target: A name, a list with commas, or all
        """
        await act(interaction, lambda scene: Kill(scene.targets(target)))

    @creature.command()
    async def revive(
        self, interaction: Interaction, target: options.DeadTargets, hp: int = 1
    ) -> None:
        """GM: bring the dead back.

        Args:
            target: A name, a list with commas, or all
            hp: The HP that they come back with. By default, 1
        """
        await act(interaction, lambda scene: Revive(scene.targets(target, lambda c: c.dead), hp))
