"""No order of taps breaks the bot, stalls a fight, leaks a secret or makes markup of a name."""

import re
from random import Random

import pytest

from bot.messages.parts import taps
from tests.bot.tapper import ODD, Tapper

SECRETS = re.compile(r"Lurker|Psst|Hoard, \d|\b(7,?351|91\d)\b")
CASTER = "spellcasting DC 15, +7 to hit, modifier 4, slots 4 3 2 1 1"

# What makes the buttons that were posted stale.
TYPED_BY_THE_GM = [
    *["/next"] * 6,
    "/undo",
    "/redo",
    "/damage target=Aria amount=29",
    "/damage target=@every amount=12",
    "/creature edit target=Aria owner=@ben",
    "/creature edit target='Goblin 1' owner=@ana",
    "/creature edit target=Aria hidden=true",
    "/creature edit target=Aria hidden=false",
    "/creature remove target='Goblin 2'",
    "/creature revive target=all hp=5",
    "/action remove target=Aria name=Trip",
    "/rest length=short",
    "/ask roll='DC 917 stealth'",
    "/use action=Claw by=Lich target=@every",
    "/use action=Glare by=Lich target=Aria",
]


async def set_up(table, ruleset):
    gm, ana, ben = table.gm, table.ana, table.ben
    await gm("/encounter start", ruleset=ruleset)
    await ana("/join name=Aria hp=30 initiative=20 ac=14")
    await ben("/join hp=12 initiative=10", name=ODD)
    await gm("/creature add name=Lich hp=7351 ac=917 initiative=15")
    await gm("/creature edit target=Lich notes=Psst")
    await gm("/creature add name=Goblin count=2 initiative=12")
    await gm("/creature add name=Lurker hp=9 initiative=18 hidden=true")
    for member, target, name, text in (
        (ana, "me", "Sword", "+7 to hit, 1d8+4 slashing"),
        (ana, "me", "Spellcasting", CASTER),
        (ana, "me", "Divine Smite, Trip, Sneak Attack, Lay on Hands, Extra Attack, Bless", None),
        (ana, "me", "Hit dice", "hit dice 3d10"),
        (ben, "me", "Spellcasting", CASTER),
        (ben, "me", "Shield, Fireball, Scorching Ray, Hold Person, Moonbeam, Sleep", None),
        (ben, "me", ODD, f"+5 to hit, 1d6, 2/day. Not played: {ODD}"),
        (gm, "Lich", "Hoard", "pool 917/day"),
        (gm, "Lich", "Claw", "+9 to hit, 3d6, DC 14 con or poisoned. Not played: Psst"),
        (gm, "Lich", "Glare", "DC 13 wis, 2d6, half, legendary, costs 1 Hoard"),
        (gm, "Lich", "Resist", "on a failed save, succeed, 3/day"),
    ):
        options = {"text": text} if text else {}
        said = await member("/action add", target=target, name=name, **options)
        assert "now ha" in said.text, said.text
    if ruleset == "forlorn":
        await gm("/encounter rule setting=heroes_together value=true")
    await gm.click("Begin")


def the_gms(fight, other):
    """What no player may change: the rules, the GM's creatures, and the levels of those in both."""
    played = {c.id for c in (*fight.creatures, *other.creatures) if c.owner}  # Or just given up.
    monsters = [(c.stats, c.hidden, c.revealed) for c in fight.creatures if c.id not in played]
    levels = {c.id: c.stats.level for c in fight.creatures if other.find(c.id)}
    return fight.ruleset, monsters, levels


async def play(table, seed, ruleset, steps):
    random = Random(seed)
    table.dice.randint = random.randint
    await set_up(table, ruleset)
    tapper = Tapper(table, random, SECRETS)
    fight = await tapper.fight()
    for step in range(steps):
        ending = (taps.EndEncounter,) if step < steps * 0.75 else ()
        before, by_player = fight, False
        if random.random() < 0.2:
            tapper.history.append(line := random.choice(TYPED_BY_THE_GM))
            await table.gm(line)
        else:
            by_player = await tapper.tap(but=(taps.Reveal, *ending)) is not table.gm
        tapper.check_messages()
        if fight := await tapper.fight():
            assert tapper.can_go_on(fight), tapper.history[-4:]
            assert not tapper.unanswerable(fight), tapper.history[-4:]
        if by_player and before and before.turn.round and fight and fight.turn.round:
            assert the_gms(fight, before) == the_gms(before, fight), tapper.history[-4:]
    return tapper


@pytest.mark.parametrize(("seed", "ruleset"), [(12, "dnd5e"), (2, "forlorn")])
@pytest.mark.slow
async def test_random_taps(empty, seed, ruleset):
    await play(empty, seed, ruleset, 60)
