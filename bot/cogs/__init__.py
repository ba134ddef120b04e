"""Slash commands and buttons: read the options, call the service, reply."""

from bot.cogs import panels  # noqa: F401 (It registers taps, and has no commands.)
from bot.cogs.attacks import Attacks
from bot.cogs.bestiary import Bestiary
from bot.cogs.carry_and_execute import CarryAndExecute
from bot.cogs.characters import Characters
from bot.cogs.conditions import Conditions
from bot.cogs.creatures import Creatures
from bot.cogs.death_saves import DeathSaves
from bot.cogs.encounters import Encounters
from bot.cogs.forms import Forms
from bot.cogs.health import Health
from bot.cogs.listeners import Listeners
from bot.cogs.servers import Servers
from bot.cogs.srd_renewal import SrdRenewal
from bot.cogs.stored_actions import StoredActions
from bot.cogs.turns import Turns
from bot.cogs.views import Views

COGS = (
    Attacks,
    Bestiary,
    SrdRenewal,
    CarryAndExecute,
    Characters,
    Conditions,
    Creatures,
    DeathSaves,
    Encounters,
    Listeners,
    Forms,
    Health,
    Views,
    Servers,
    StoredActions,
    Turns,
)
