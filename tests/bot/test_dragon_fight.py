"""Four rounds against a troll, a young white dragon, three ghouls and a priest, played by buttons.

With `-s`, it prints the taps and the typed characters.
"""

import pytest

from tests.bot.tabletop import buttons_of
from tests.samples import SAMPLES

SRD = SAMPLES / "5e-bits-monsters.json"
HEROES = {
    "ana": ("Aria", 20, "Longsword", "+7 to hit, 1d8+4 slashing"),
    "ben": ("Borin", 14, "Flame Tongue", "+7 to hit, 1d8+4 slashing + 2d6 fire"),
    "eve": ("Cass", 9, "Longbow", "+7 to hit, long, 1d8+4 piercing"),
    "admin": ("Dov", 4, "Mace", "+7 to hit, 1d6+4 bludgeoning"),
}
MONSTERS = {"Troll": (1, 17), "Young White Dragon": (1, 12), "Ghoul": (3, 7), "Priest": (1, 2)}
SPELLS = {
    "Bolt": "+5 to hit, long, 4d6 radiant spell",
    "Hold": "DC 13 wis or paralyzed, save ends, concentration",
}
# By round: whom Aria and Borin attack (the others keep at the dragon), and what the GM taps.
TARGETS = ["Troll", "Ghoul 1", "Troll", "Young White Dragon"]
TAPS = {
    "Troll": [("Multiattack", "Aria")] * 4,
    "Young White Dragon": [("Cold Breath", "All 4 foes"), *[("Multiattack", "Borin")] * 3],
    "Ghoul": [("Claws", "Cass"), ("Bite", "Cass")] * 2,
    "Priest": [("Bolt", "Dov"), ("Hold", "Dov"), ("Bolt", "Dov"), ("Mace", "Dov")],
}


@pytest.mark.skipif(not SRD.is_file(), reason="the SRD sample is not here")
@pytest.mark.slow
async def test_nothing_is_typed_after_set_up_but_the_priests_spells(empty):
    table, gm = empty, empty.gm
    await gm("/encounter start")
    await gm("/bestiary import", file=(SRD.name, SRD.read_bytes()))
    for who, (name, initiative, action, text) in HEROES.items():
        await getattr(table, who)(f"/join name={name} hp=300 ac=12 initiative={initiative}")
        await getattr(table, who)("/action add target=me", name=action, text=text)
    for name, (count, initiative) in MONSTERS.items():
        await gm("/creature add", name=name, count=count, initiative=initiative)
    await gm("/next")
    taps, typed, heard = {"gm": 0, "players": 0}, [], []

    async def tap(member, label):
        taps["gm" if member is gm else "players"] += 1
        said = await member.click(label)
        heard.append(said.public)
        return said

    async def act(member, action, target):
        await tap(member, action)
        [post] = (await tap(member, target)).posts
        assert len(post.content.splitlines()) <= 16, post.content

    for round_ in range(4):
        for (who, (_, _, action, _)), monster in zip(HEROES.items(), MONSTERS, strict=True):
            hero, (move, target) = getattr(table, who), TAPS[monster][round_]
            if action in buttons_of(table.channel.last_message):  # Or it is paralyzed.
                await act(hero, action, TARGETS[round_ if who in ("ana", "ben") else -1])
            await tap(hero, "End turn")
            if move in SPELLS and not any(move in line for line in typed):
                typed.append(f"/action add target:Priest name:{move} text:{SPELLS[move]}")
                await gm("/action add target=Priest", name=move, text=SPELLS[move])
            await tap(gm, "GM's panel")
            await act(gm, move, target)
            await tap(gm, "End turn")

    story = "\n".join(heard)
    assert (await table.export())["round"] == 5
    for words in (
        "Troll regains HP",
        "uses Cold Breath",
        "Ghoul 1 is incapacitated",
        "Dov is paralyzed",
    ):
        assert words in story
    assert (len(typed), taps["gm"]) == (len(SPELLS), 4 * 4 * len(MONSTERS))
    print(f"{taps} taps, and {sum(map(len, typed))} characters in {len(typed)} commands")  # noqa: T201
