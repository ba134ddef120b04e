"""How long each command, tap and autocompletion holds the database's thread, at 195 creatures.

Each command starts from the same stored fight. A few of every kind of button, menu and form that
turns up in an answer are used too. Each is run once untimed, but no parsed state is kept for it.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from unittest.mock import AsyncMock, patch

import click
from discord import app_commands

from benchmarks import imports
from benchmarks.figures import Figure
from benchmarks.prober import Prober
from benchmarks.worst_cases import held, ordinary_stay
from bot.importers.monsters import srd
from bot.messages.parts.tap import BY_VERB
from rules import limits
from tests.bot.tabletop import open_tabletop

_CREATURES = limits.CREATURES - 5
_RECORDED = 105  # The slowest, in times an ordinary command.
_SHOWN = 10
_SIZE_OF_THE_SRD = 300_000  # Bytes of made-up monsters that make about as many.

_SET_UP = """
gm /encounter start
ana /join name=Aria hp=90 ac=14 initiative=30
ben /join name=Borin hp=90 ac=16 initiative=29
eve /character save name=Cass hp=20
gm /creature add name=Troll hp=900 ac=15 resist=fire initiative=28
gm /creature add name=Dov hp=5 initiative=27
gm /creature add name=Corpse hp=5
gm /creature add name=Lurker hp=9 hidden=true
gm /creature add name=goblin count={half}
gm /creature add name=ogre count={half}
ana /action add target=Aria name=Sword text="+7 to hit, 1d8+4 slashing"
ben /action add target=Borin name=Shield text="when hit, reaction, self, +5 AC"
gm /bestiary save target=Troll
gm /encounter save name=Kept
gm /next
gm /condition add target="goblin, ogre, Borin" condition=poisoned rounds=9
gm /hazard add target=Troll hazard=burning
gm /damage target=Dov amount=5
gm /creature kill target=Corpse
"""
_LEAD_UPS = {
    "dying": "gm /encounter rule setting=at_zero value=dying; gm /damage target=Borin amount=90",
    "ended": "gm /encounter end; gm EndEncounter",
    "casters": 'gm /action add target=all name=Magic text="spellcasting DC 15, +7 to hit, '
    'modifier 4, slots 4 3 3 2"; gm /action add target=all name="counterspell, fireball, moonbeam"',
    "spellbook": "; ".join(
        f'gm /action add target=Aria name="Spell {n}" text="DC 15 dex, 8d6 fire, half, level 3"'
        for n in range(30)
    ),
    "legendary": 'gm /action add target=Troll name="legendary resistance"',
    "tools": "ana /status target=Aria; ana Panel; ana Tools",
    "druid": 'gm /creature stats target=Aria text="level 4 druid"; '
    'ana /action add target=Aria name="wild shape"',
}
# The last command of each line is timed. Those before it lead up to it.
_COMMANDS = """
ana /damage target=Troll amount="2d6 fire"
gm /damage target=all amount="2d1 fire" save=dexterity dc=12
eve /join name=Cass
ana /use action=Sword target=Troll
ana /use action=Grapple target=Troll
ana /status target=Aria; ana Panel; ana Aim
{tools}
gm /action add target=goblin name=Kick text="+2 to hit, 1d4"
ana /action remove target=Aria name=Sword
gm /heal target=all amount=3
gm /temphp target=all amount=3; gm /temphp target=all amount=2
gm /attack target=Borin by=Troll damage=7 roll=17
gm /save target=all dc=12
gm /check target=all dc=12
gm /ask roll="DC 12 dex, 2d6 fire, half" target=all
gm /ask roll="DC 12 stealth"; ana MakeRoll
gm /encounter rule setting=counters value=true; ana /counter always=endure
gm /encounter rule setting=counters value=true; gm /attack target=Aria by=Troll damage=7 roll=19
gm /condition add target=all condition=prone
gm /condition remove target=ogre condition=poisoned
gm /hazard add target=all hazard=submerged
gm /hazard remove target=Troll hazard=burning
ana /carry target=Dov; ana /release
ana /carry target=Dov
ana /execute target=Dov
ana /next
ana /next; ben /next
gm /encounter rule setting=heroes_together value=true; gm /round; ben /next
gm /attack target=Borin by=Troll damage=7 roll=17; gm EndTurn
gm /rest target=all
gm /levelup target=Aria gain=3
gm /undo
gm /undo; gm /redo
gm /status
gm /status target=Troll
ana /status target=Aria
ana /party
ana /log
ana /roll dice=4d6
ana /rules topic=prone
ana /help
{ended}; gm /encounter start prepared=Kept
{ended}; gm /encounter start
{ended}; gm /encounter recap
{ended}; gm /party
gm /encounter list
gm /encounter delete name=Kept
gm /encounter export
gm /encounter end
gm /encounter timer every=1h
gm /encounter timer every=1h; gm /encounter pause
gm /encounter timer every=1h; gm /encounter pause; gm /encounter resume
gm /encounter gm member=@ben
gm /creature remove target=Borin; gm /encounter admit member=@ben
gm /encounter save name=Kept
gm /encounter rule setting=recovery_rounds value=4
eve /character save name=Cass hp=25
ana /character list
eve /character delete name=Cass
ana /character withdraw name=Aria
gm /bestiary paste
gm /bestiary list
gm /bestiary delete name=Troll
gm /bestiary template
gm /bestiary save target=Troll
ana /privacy
gm /round
gm /creature add name=goblin count=3
gm /creature edit target=ogre ac=12
gm /creature stats target=ogre text="AC 12, resist fire, str 19, stealth +2"
gm /creature reveal target=Lurker
gm /creature defense target=all type=cold level=resistant
gm /creature dr target=all amount=1
gm /creature remove target=goblin
gm /creature kill target=goblin
gm /creature revive target=Corpse
admin /server rule setting=recovery_rounds value=4
admin /server gm-role
admin /server forget
gm /bestiary delete name=all
gm /bestiary save target=Troll private=true; gm /bestiary delete name=all private=true
gm /creature add name=gob
gm /damage target=goblin amount=99
gm /condition add target=Borin condition=prone; ana /next
ben /status target=Borin
ana /next; ben /next; ana /log
gm /creature remove target=Borin
gm /encounter rule setting=counters value=true; gm /damage target=all amount=3 dc=12 area=20
{dying}; ana /next
{dying}; ana /status target=Aria
{dying}; ana /next; ben /deathsave
{dying}; ana FirstAid
{dying}; ana FirstAid; gm Stabilize
{dying}; ana FirstAid; gm FailFirstAid
{tools}; ana OwnRoll
gm /status target=Aria; gm Panel; gm Tools; gm AskFromTools
gm /encounter rule setting=counters value=true; {tools}; ana StandingAnswers
gm /ask roll="DC 12 stealth"; ana EnterRoll
{ended}; gm /party; gm AskForRoll
gm /hazard add target=Dov hazard=submerged; ana /carry target=Dov; ana /release; gm Sink
gm /bestiary import file=villains.csv
gm /bestiary srd
eve /character import file=wizard.pdf
eve /character import file=wizard.pdf; eve CharacterForm
eve /character import file=wizard.pdf; eve CharacterPage
admin Join
ana /status target=Aria; ana Panel; ana Aim; ana UseThrown
{druid}; ana /use action="Wild Shape" form=wolf
{druid}; ana /use action="Wild Shape"; ana UseInForm
{druid}; {tools}; ana ChangeResource
{druid}; gm /damage target=Aria amount=9; gm /rest target=Aria length=short; ana SpendHitDie
{druid}; {ended}; gm /party; gm LevelUp
{casters}; ana /use action=Fireball target=all
{casters}; gm /use action=Fireball by=Troll target=all
{casters}; ana /use action=Moonbeam target=Troll; ana /next; ben /next; ana TakeOffer
{spellbook}; ana /status target=Aria; ana ShowCreature
{spellbook}; ana /status target=Aria; ana Panel; ana ListActions
{legendary}; ana /save target=Troll dc=30; gm ListSaveChanges
gm /creature add name=Imp hp=5 owner=@eve; eve /status target=Imp; eve Panel; eve Tools; eve GiveUp
{tools}; ana Summon; ana /status target=Wolf; ana Panel; ana Tools; ana Dismiss
"""


@asynccontextmanager
async def open_fight(database: Path, creatures: int) -> AsyncIterator[Prober]:
    async with open_tabletop(database) as table:
        prober = Prober(table)
        table.member("gm", roles=[table.admins])
        await table.bot.service.worker.run(lambda db: db.execute("PRAGMA synchronous=OFF"), "bare")
        for line in _SET_UP.format(half=(creatures - 6) // 2).strip().splitlines():
            await prober.play(line)
        yield prober


async def _time_everything(prober: Prober) -> list[str]:
    """Returns what was not reached, or was only refused."""
    table = prober.table
    with patch.object(srd, "download", AsyncMock(return_value=imports.sheet(_SIZE_OF_THE_SRD))):
        for line in _COMMANDS.format(**_LEAD_UPS).strip().splitlines():
            await prober.line(line)
    commands = [c for c in table.bot.tree.walk_commands() if isinstance(c, app_commands.Command)]
    for command in commands:
        for option in (each.display_name for each in command.parameters if each.autocomplete):
            suggest = partial(table.gm.suggestions, command.qualified_name, option, "g")
            await suggest()
            await prober.time_once(f"Autocomplete: /{command.qualified_name} {option}", suggest)
    done = [f"{name} " for name in prober.done]
    wanted = [f"/{each.qualified_name}" for each in commands]
    wanted += [f"Tap: {kind.__name__}" for kind in BY_VERB.values()]
    return [each for each in wanted if not any(name.startswith(f"{each} ") for name in done)]


async def measure(folder: Path, *, quick: bool) -> list[Figure]:
    """The slowest few, and how many things were not reached."""
    ordinary = await ordinary_stay(folder / "every ordinary.db")
    async with open_fight(folder / "every.db", _CREATURES) as prober:
        missed = await _time_everything(prober)
    click.echo(f"Timed {len(prober.seconds)} commands, taps and autocompletions. The slowest:")
    slowest = sorted(prober.seconds.items(), key=lambda each: -each[1])[:_SHOWN]
    return [
        *(held(name[:56], stay, ordinary, _RECORDED) for name, stay in slowest),
        Figure("Commands and taps not reached", len(missed), detail=", ".join(missed), aim=0),
    ]
