"""Slash commands and buttons: read the options, call the service, reply."""

from bot.cogs.attacks import Attacks
from bot.cogs.bestiary import Bestiary
from bot.cogs.bodies import Bodies
from bot.cogs.characters import Characters
from bot.cogs.conditions import Conditions
from bot.cogs.creatures import Creatures
from bot.cogs.encounters import Encounters
from bot.cogs.events import Events
from bot.cogs.forms import Forms
from bot.cogs.health import Health
from bot.cogs.looking import Looking
from bot.cogs.servers import Servers
from bot.cogs.turns import Turns

COGS = (
    Attacks,
    Bestiary,
    Bodies,
    Characters,
    Conditions,
    Creatures,
    Encounters,
    Events,
    Forms,
    Health,
    Looking,
    Servers,
    Turns,
)
