"""Six heroes of level 7 fight, rest and fight again by taps alone. With `-s`, it prints the taps.

Each number is worked out from the rulebook, as a pair: under `knockout`, and under `forlorn`, where
flat bonuses are dropped and Fortitude is DR. A d20 is scripted, and any other die shows half its
sides. The monsters have the numbers of the SRD 5.1, which docs/spells.md credits.
"""

from collections import Counter
from pathlib import Path
from statistics import mean

import pytest

MONSTERS = Path(__file__).with_name("six_heroes_monsters.txt")
DRAGON = "Adult Red Dragon"
SEVERAL = "Several targets, or another…"
CASTER = {"Spellcasting": "spellcasting DC 15, +7 to hit, modifier 4, slots 4 3 3 1"}
HEROES = {
    "Cleo": ("hp=52 ac=18 fortitude=2", CASTER, "Bless, Blindness/Deafness, Cure Wounds"),
    "Brak": (
        "hp=75 ac=15 fortitude=3 saves='str +7'",
        {"Greataxe": "+7 to hit, 1d12+4 slashing", "Hit dice": "hit dice 7d12"},
        "Rage, Reckless Attack, Extra Attack",
    ),
    "Rook": (
        "hp=52 ac=16 fortitude=1 saves='dex +7'",
        {"Rapier": "+7 to hit, 1d8+4 piercing"},
        "Sneak Attack, Uncanny Dodge, Evasion",
    ),
    "Pax": (
        "hp=60 ac=18 fortitude=2",
        {"Longsword": "+7 to hit, 1d8+4 slashing", "Slots": "slots 4 3"},
        "Divine Smite, Lay on Hands, Extra Attack",
    ),
    "Finn": (
        "hp=60 ac=17 fortitude=2",
        {"Glaive": "+7 to hit, 1d10+4 slashing"},
        "Trip, Second Wind, Extra Attack",
    ),
    "Wren": ("hp=37 ac=13 fortitude=1", CASTER, "Fireball, Shield, Fire Bolt"),
}


class Evening:
    """Plays by taps, and counts them. A menu is one tap to open, and one for each entry picked."""

    def __init__(self, table, ruleset):
        self.table, self.ruleset, self.d20s = table, ruleset, []
        self.members = {name: table.member(name.lower()) for name in HEROES} | {"GM": table.gm}
        self.taps, self.turns, self.actions, self._this_turn = 0, [], [], Counter()
        table.dice.randint = self._roll

    def _roll(self, _, sides):
        return self.d20s.pop(0) if sides == 20 else sides // 2

    async def set_up(self):
        gm = self.table.gm
        await gm("/bestiary import", file=(MONSTERS.name, MONSTERS.read_bytes()))
        await gm(f"/encounter start ruleset={self.ruleset}")
        for initiative, monster in enumerate([f"'{DRAGON}'", "Wolf count=3", "Wight", "Mage"]):
            await gm(f"/creature add initiative={initiative} name={monster}")
        await gm("/encounter save name=Lair")
        for place, (name, (numbers, written, rows)) in enumerate(HEROES.items()):
            player = self.members[name]
            await player(f"/character save name={name} level=7 {numbers}")
            await player(f"/join name={name} initiative={20 - place}")
            for action, text in written.items():
                await player("/action add target=me", name=action, text=text)
            await player("/action add target=me", name=rows)

    async def tap(self, who, *labels, d20=()):
        """One action: its buttons, and its menus as tuples. It must roll just these d20s."""
        member, taps = self.members[who], 0
        self.d20s += d20
        for label in labels:
            in_menu = isinstance(label, tuple)
            said = await (member.select(*label) if in_menu else member.click(label))
            taps += len(label) if in_menu else said.taps
        assert not self.d20s
        assert "went wrong" not in said.text
        self.taps += taps
        self._this_turn[who] += taps
        self.actions.append(taps)
        return said

    async def end_turn(self, who):
        said = await self.tap(who, "End turn")
        if who in HEROES:
            self.turns.append(self._this_turn[who])
        self._this_turn.clear()
        return said

    def either(self, knockout, forlorn):
        return knockout if self.ruleset == "knockout" else forlorn

    async def check(self, hp):
        """Compare HP with these pairs, and return every creature by its name."""
        now = {each["name"]: each for each in (await self.table.export())["creatures"]}
        assert {name: now[name]["hp"] for name in hp} == {n: self.either(*hp[n]) for n in hp}
        return now


async def heroes_of_round_1(play):
    await play.tap("Cleo", "Bless", ("Pick up to 3…", "Brak", "Rook", "Pax"))
    await play.end_turn("Cleo")

    await play.tap("Brak", "Rage", "Use it")
    await play.tap("Brak", "Reckless Attack")
    await play.tap("Brak", "Extra Attack", "Wight", d20=[3, 12, 12, 3])  # A 3 alone would miss.
    await play.end_turn("Brak")
    # 10 + 7 + 2 from Bless is just the dragon's AC.
    await play.tap("Rook", "Rapier", "Ally beside it", DRAGON, d20=[10])
    await play.end_turn("Rook")
    await play.check(
        {
            # The wight resists each 6 + 4 + 2 from Rage. Or 6 + 1, with DR 3 off the first.
            "Wight": (45 - 6 - 6, 45 - 2 - 3),
            # 4d6 of Sneak Attack. With one enabler, forlorn halves it.
            DRAGON: (256 - (8 + 12), 256 - (4 + 6 - 7)),
        }
    )

    said = await play.tap("Pax", "Extra Attack", "Wight", d20=[2, 15])
    assert said.public.count("may add to the hit") == 1
    said = await play.tap("Pax", "Divine Smite (level 2)")
    assert "1d8 more to a fiend or undead" in said.text
    await play.end_turn("Pax")

    await play.tap("GM", "GM's panel", f"{DRAGON}: Tail Attack", "Rook", d20=[10])
    await play.tap("Rook", "Uncanny Dodge")
    said = await play.tap("Finn", "Extra Attack", "Trip", "Mage", d20=[2, 15, 3])
    assert "the superiority die is not spent" in said.public
    await play.end_turn("Finn")
    now = await play.check(
        {
            "Wight": (33 - (4 + 12), 40 - (0 + 12)),  # The sword is resisted, and 3d8 holy is not.
            "Rook": (52 - 16 // 2, 52 - (8 // 2 - 1)),
            "Mage": (40 - (9 + 4), 40 - (5 + 4)),
        }
    )
    assert now["Pax"]["resources"] == {"level 1": 4, "level 2": 2, "Healing pool": 35}
    assert now[DRAGON]["resources"]["legendary actions"] == 2
    assert (now["Finn"]["resources"]["Superiority dice"], now["Mage"]["conditions"]) == (
        4,
        ["prone"],
    )

    targets = (SEVERAL, "Wight", "Wolf 1", DRAGON)
    await play.tap("Wren", "Fireball", "Level 4 (1 left)", targets, d20=[18, 5, 10])
    await play.end_turn("Wren")
    # 9d6 is 27. The wight saves for half, and the dragon is immune.
    await play.check({"Wight": (17 - 13, 28 - (13 - 3)), "Wolf 1": (0, 0), DRAGON: (236, 253)})


async def monsters_of_round_1(play):
    # Cleo saves and Finn fails. Then Cleo just keeps her concentration.
    await play.tap("GM", "GM's panel", "Cone of Cold", (SEVERAL, "Cleo", "Finn"), d20=[15, 5, 8])
    await play.end_turn("GM")
    await play.tap("GM", "GM's panel", "Life Drain", "Pax", d20=[19, 4])
    await play.end_turn("GM")

    # By Pack Tactics both wolves have 14, which hits AC 13 and misses it with Shield.
    await play.tap("GM", "GM's panel", "Bite", "Ally beside it", "Wren", d20=[2, 10, 10, 2])
    said = await play.tap("Wren", "Shield · hit 1")
    assert "Wolf 2's attack on Wren is a miss" in said.public
    said = await play.tap("Finn", "My panel", "Opportunity attack", "Wolf 2", d20=[10])
    assert "Opportunity attack" not in said.buttons
    await play.end_turn("GM")

    # 12 + 7 + 2 from Bless is just the DC. Rage does not resist fire.
    said = await play.tap("GM", "GM's panel", "Fire Breath", (SEVERAL, "Rook", "Brak"), d20=[12, 5])
    assert "Rook saves and takes nothing" in said.public
    assert "Brak has Rage until round 11" in (await play.end_turn("GM")).public
    now = await play.check(
        {
            "Cleo": (52 - 16, 52 - (16 - 2)),
            "Finn": (60 - 32, 60 - (32 - 2)),
            "Pax": (60 - 5, 60 - (3 - 2)),
            "Wren": (37, 37),
            "Wolf 2": (11 - 9, 11 - (5 - 1)),
            "Rook": (44, 49),
            "Brak": (75 - 54, 75 - (54 - 3)),
        }
    )
    assert now["Pax"]["max_hp"] == play.either(55, 59)
    assert now["Mage"]["resources"]["level 5"] == 0
    assert [*now["Wren"]["resources"].values()] == [3, 3, 3, 0, 0]  # Her slots and her reaction.


async def round_2(play):
    said = await play.tap("Cleo", "Blindness/Deafness", DRAGON, d20=[1])
    assert "uses Legendary Resistance" in said.public
    await play.end_turn("Cleo")
    await play.tap("Brak", "Extra Attack", DRAGON, d20=[15, 15])  # He is reckless no longer.
    await play.end_turn("Brak")
    await play.tap("Rook", "Rapier", "Ally beside it", "Mage", d20=[15, 2])
    await play.end_turn("Rook")
    await play.tap("Pax", "Lay on Hands", ("Points to spend…", "Spend 20"), "Brak")
    await play.end_turn("Pax")
    await play.tap("Finn", "Second Wind", "Use it")
    await play.end_turn("Finn")
    await play.tap("Wren", "Fire Bolt", "Wolf 2", d20=[10])
    await play.end_turn("Wren")
    now = await play.check(
        {
            DRAGON: (236 - 2 * 12, 253 - (2 * 7 - 7)),
            "Mage": (27 - (8 + 12), 31 - (4 + 12)),  # It is prone, which is a second enabler.
            "Brak": (21 + 20, 24 + 20),
            "Finn": (28 + 5 + 7, 30 + 5 + 7),
            "Wolf 2": (0, 0),
        }
    )
    assert (now[DRAGON]["resources"]["Legendary Resistance"], now[DRAGON]["conditions"]) == (2, [])
    assert now["Rook"]["conditions"] == ["Bless"]

    await play.tap("GM", "GM's panel", "Magic Missile", "Cleo", d20=[7])  # 9 loses concentration.
    await play.end_turn("GM")
    await play.tap("GM", "GM's panel", "Life Drain", "Finn", d20=[2])
    await play.end_turn("GM")
    # Rage gives advantage on the Strength save.
    await play.tap("GM", "GM's panel", "Bite", "Brak", d20=[15, 1, 10])
    await play.end_turn("GM")
    await play.tap("GM", "GM's panel", "Tail", "Brak", d20=[10])
    await play.end_turn("GM")
    now = await play.check(
        {
            "Cleo": (36 - 3 * 3, 38 - (3 * 2 - 2)),
            "Brak": (41 - 6 // 2 - 16 // 2, 44 - (4 - 3) // 2 - (8 - 3) // 2),
        }
    )
    assert (now["Rook"]["conditions"], now["Brak"]["conditions"]) == ([], ["Rage"])


async def round_3(play):
    await play.tap("Cleo", "Cure Wounds", "Finn")
    await play.end_turn("Cleo")
    await play.tap("Brak", "Greataxe", "Wight", d20=[2])
    await play.end_turn("Brak")
    await play.tap("Rook", "Rapier", DRAGON, d20=[15])  # No ally is beside it.
    await play.end_turn("Rook")
    await play.tap("Pax", "Longsword", DRAGON, d20=[20])
    await play.tap("Pax", "Divine Smite (level 1)")
    await play.end_turn("Pax")
    await play.tap("Finn", "Glaive", "Trip", "Wolf 3", d20=[2])
    await play.end_turn("Finn")
    await play.tap("Wren", "Fire Bolt", "Wolf 3", d20=[10])
    await play.end_turn("Wren")
    for action in ("Fire Bolt", "Life Drain", "Bite", "Tail"):
        # Under forlorn the mage, which is prone, attacks with disadvantage.
        d20 = play.either([1], [1, 1]) if action == "Fire Bolt" else [1]
        await play.tap("GM", "GM's panel", action, "Pax", d20=d20)
        said = await play.end_turn("GM")
    assert "Round 4" in said.public
    now = await play.check(
        {
            "Finn": (40 + 4 + 4, 42 + 4 + 4),
            # The critical hit doubles the smite's dice, but under forlorn only the sword's.
            DRAGON: (212 - 8 - (12 + 16), 246 - 0 - (8 + 8 - 7)),
            "Wolf 3": (11 - 10, 11 - (10 - 1)),
        }
    )
    assert now["Finn"]["resources"] == {"Second Wind": 0, "Superiority dice": 4}


async def rest_and_second_fight(play):
    await play.tap("GM", "GM's panel", "Tools…", "End the fight", "End the encounter")
    said = await play.tap("GM", "Rests and levels", "Short rest")
    assert said.public.count("Regained") == 1
    assert "Regained: Second Wind and Superiority dice" in said.public
    await play.tap("Brak", "Brak: spend a d12 (7 left)")

    await play.tap("GM", "Run the next fight", ("Your prepared encounters…", "Lair"))
    await play.tap("GM", "Bring the party", d20=[19, 20, 16, 17, 18, 15])  # In order of name.
    await play.tap("GM", "Begin")
    now = await play.check({"Brak": (30 + 6 + 3, 42 + 6 + 3), "Cleo": (27, 34), DRAGON: (256, 256)})
    assert now["Brak"]["resources"] == {"Rage": 3, "d12 hit dice": 6}
    assert now["Finn"]["resources"] == {"Second Wind": 1, "Superiority dice": 5}
    assert now["Pax"]["resources"] == {"level 1": 3, "level 2": 2, "Healing pool": 15}
    assert now["Pax"]["max_hp"] == play.either(55, 59)

    await play.tap("Cleo", "Cure Wounds", "Cleo")
    await play.end_turn("Cleo")
    await play.tap("Brak", "Greataxe", "Wolf 1", d20=[10])  # His rage ended with the first fight.
    await play.end_turn("Brak")
    # The mage's Shield turns a 16.
    assert "Mage uses Shield" in (await play.tap("Rook", "Rapier", "Mage", d20=[9])).public
    await play.end_turn("Rook")
    await play.tap("Pax", "Longsword", "Wolf 2", d20=[10])
    await play.tap("Pax", "No add-on")
    await play.end_turn("Pax")
    await play.tap("Finn", "Second Wind", "Use it")
    await play.end_turn("Finn")
    await play.tap("Wren", "Fireball", "Only Mage", d20=[2])  # Her level 4 slot is still spent.
    await play.end_turn("Wren")
    await play.check(
        {
            "Cleo": (27 + 8, 34 + 8),
            "Wolf 1": (11 - 10, 11 - (6 - 1)),
            "Wolf 2": (11 - 8, 11 - (4 - 1)),
            "Finn": (60, 60),
            "Mage": (40 - 24, 40 - 24),
        }
    )


@pytest.mark.parametrize("ruleset", ["knockout", "forlorn"])
async def test_six_heroes_fight_rest_and_fight_again_with_nothing_typed(empty, ruleset):
    play = Evening(empty, ruleset)
    await play.set_up()
    await play.tap("GM", "Begin")
    for part in (heroes_of_round_1, monsters_of_round_1, round_2, round_3, rest_and_second_fight):
        await part(play)
    print(  # noqa: T201
        f"{ruleset}: {play.taps} taps, {mean(play.turns):.1f} in each of {len(play.turns)} "
        f"heroes' turns, and at most {max(play.actions)} for one action"
    )
