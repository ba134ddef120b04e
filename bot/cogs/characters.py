"""Players' own characters: joining, resting, levelling and saving."""

from discord import app_commands

from bot.cogs import options
from bot.cogs.answering import Cog, change, look
from bot.delivery.client import Interaction
from bot.service import camp, characters
from bot.service.scene import Scene
from rules.actions.health import LevelUp, Rest
from rules.model.stats import Grip, Size, Weapon
from rules.refusal import Refusal


class Characters(Cog):
    """A character keeps its wounds and levels from one fight to the next."""

    character = app_commands.Group(name="character", description="Your saved characters")

    @app_commands.command()
    async def join(
        self,
        interaction: Interaction,
        name: options.Character,
        hp: int | None = None,
        initiative: int | None = None,
        ac: int | None = None,
    ) -> None:
        """Join the fight with a saved character, or with a new one.

        Args:
            name: Your character's name
            hp: The maximum HP of a new character
            initiative: By default, it is rolled
            ac: Armor class
        """
        await change(interaction, characters.join, name, hp, initiative, ac)

    @app_commands.command()
    async def rest(
        self, interaction: Interaction, target: options.OwnTargets | None = None
    ) -> None:
        """Take a long rest, in a fight or between fights.

        Args:
            target: By default all of yours. For a GM, everyone in this channel's last fight
        """

        def plan(scene: Scene) -> Rest:
            targets = (
                scene.targets(target) if target else tuple(c.id for c in scene.own() if not c.dead)
            )
            if not targets:
                raise Refusal("You have no living creature to rest.")
            return Rest(targets)

        await change(interaction, camp.act_anywhere, target, plan)

    @app_commands.command()
    async def levelup(
        self, interaction: Interaction, target: options.OwnTargets, gain: int | None = None
    ) -> None:
        """Gain a level, in a fight or between fights. Maximum HP rises, and HP is full.

        Args:
            target: Who gains it
            gain: Stands in for the character's health per level. I add Fortitude
        """
        await change(
            interaction,
            camp.act_anywhere,
            target,
            lambda scene: LevelUp(scene.targets(target), gain),
        )

    @character.command()
    async def save(
        self,
        interaction: Interaction,
        name: options.Character,
        hp: int | None = None,
        ac: int | None = None,
        fortitude: int | None = None,
        health_per_level: int | None = None,
        level: int | None = None,
        initiative_bonus: int | None = None,
        size: Size | None = None,
        saves: str | None = None,
        resist: options.Defenses | None = None,
        vulnerable: options.Defenses | None = None,
        immune: options.Immunities | None = None,
        dr: int | None = None,
        breathes_water: bool | None = None,
        proficiency: int | None = None,
        shield: bool | None = None,
        weapon: Weapon | None = None,
        grip: Grip | None = None,
        acrobatics: int | None = None,
        athletics: int | None = None,
    ) -> None:
        """Save a character on this server, or change one.

        Args:
            name: Your character's name
            hp: Maximum HP: a new character's starting health
            ac: Armor class
            fortitude: Your Fortitude modifier
            health_per_level: What a level adds, before Fortitude
            level: By default, 1
            initiative_bonus: Added when I roll your initiative
            size: By default, medium
            saves: Save bonuses, such as: dex +4, wis -1
            resist: Damage types, with commas
            vulnerable: Damage types, with commas
            immune: Damage types and conditions, with commas
            dr: Damage reduction from armor
            breathes_water: You cannot drown
            proficiency: Counters: your uses, and your bonus to Block and Intercept
            shield: Counters: you can Block
            weapon: Counters: what you Intercept with
            grip: Counters: how you hold your weapon
            acrobatics: Counters: your bonus to Evade
            athletics: Counters: your bonus to Escape
        """
        stats = {
            "ac": ac,
            "fortitude": fortitude,
            "health_per_level": health_per_level,
            "level": level,
            "initiative_bonus": initiative_bonus,
            "size": size,
            "saves": saves,
            "resist": resist,
            "vulnerable": vulnerable,
            "immune": immune,
            "dr": dr,
            "breathes_water": breathes_water,
            "proficiency": proficiency,
            "shield": shield,
            "weapon": weapon,
            "grip": grip,
            "acrobatics": acrobatics,
            "athletics": athletics,
        }
        await change(interaction, characters.save, name, hp, stats)

    @character.command(name="list")
    async def show(self, interaction: Interaction) -> None:
        """See your characters on this server."""
        await look(interaction, characters.show)

    @character.command()
    async def delete(self, interaction: Interaction, name: options.Character) -> None:
        """Delete one of your characters for good.

        Args:
            name: Its whole name
        """
        await change(interaction, characters.delete, name)

    @character.command()
    async def withdraw(self, interaction: Interaction, name: options.Character) -> None:
        """Take your character out of whichever fight it is in. That table is told.

        Args:
            name: Its whole name
        """
        await change(interaction, characters.withdraw, name)
