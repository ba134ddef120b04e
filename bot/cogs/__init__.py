"""Slash commands and buttons: read the options, call the service, reply."""

from bot.cogs.attacks import Attacks
from bot.cogs.characters import Characters
from bot.cogs.conditions import Conditions
from bot.cogs.creatures import Bestiary, Creatures
from bot.cogs.encounters import Encounters
from bot.cogs.health import Health
from bot.cogs.listeners import Listeners
from bot.cogs.servers import Servers
from bot.cogs.startup import SrdRenewal
from bot.cogs.taps import Forms
from bot.cogs.views import Views

# Importing a use case registers its tap. No cog imports these, which have no slash command.
from bot.service.use_cases import monster_edits, numbers, rolls, tools, turns  # noqa: F401

COGS = (
    Attacks,
    Bestiary,
    SrdRenewal,
    Characters,
    Conditions,
    Creatures,
    Encounters,
    Forms,
    Health,
    Listeners,
    Servers,
    Views,
)
