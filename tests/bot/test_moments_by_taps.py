"""A cleric's zone, trolls, a mage's duel and a dragon in its lair, by taps and with nothing mended.

Each number is worked out from the rulebook. A d20 is scripted, and any other die shows half its
sides. The monsters are made up, with the wording of published ones.
"""

import pytest

from tests.bot.tabletop import buttons_of, text_of

CASTER = "spellcasting DC 15, +7 to hit, modifier 4, slots 4 3 3 1"
TROLL = (
    "The troll regains 10 hit points at the start of its turn. If the troll takes acid or fire "
    "damage, this trait doesn't function at the start of the troll's next turn. The troll dies "
    "only if it starts its turn with 0 hit points and doesn't regenerate."
)
MONSTERS = {
    "Troll hp=12 ac=12 count=2 initiative=15": {"Regeneration": TROLL, "Claw": "+7 to hit, 9"},
    "Mage hp=40 ac=12 initiative=10": {"Spellcasting": CASTER, "Fireball, Counterspell": None},
    "Dragon hp=200 ac=18 initiative=5": {
        "Tail": "+10 to hit, 12 bludgeoning, legendary",
        "Tremor": "DC 15 dex or prone, lair",
        "Legendary Resistance": None,
    },
}


@pytest.fixture
async def lair(empty):
    table, d20s = empty, []
    table.dice.randint = lambda _, sides: d20s.pop(0) if sides == 20 else sides // 2
    await table.gm("/encounter start ruleset=dnd5e")
    for member, hero, rows in [
        (table.ana, "Cleo initiative=18", "Spirit Guardians, Death Ward"),
        (table.ben, "Wren initiative=12", "Fire Bolt, Counterspell, Polymorph, Hold Monster"),
    ]:
        await member(f"/join name={hero} hp=50 ac=15")
        await member("/action add target=me name=Spellcasting", text=f"{CASTER} 1")
        await member("/action add target=me", name=rows)
    for monster, actions in MONSTERS.items():
        await table.gm(f"/creature add name={monster}")
        for name, text in actions.items():
            given = {"text": text} if text else {}
            await table.gm(f"/action add target={monster.split()[0]}", name=name, **given)

    async def tap(member, *labels, d20=()):
        d20s.extend(d20)
        for label in labels:
            said = await (
                member.select(*label) if isinstance(label, tuple) else member.click(label)
            )
        assert not d20s
        return said

    table.tap = tap
    return table


async def hp(table, *names):
    return [(await table.creature(name))["hp"] for name in names]


def direct_messages(table):
    channels = table.env.backend.messages.items()
    return [m.content for id_, sent in channels if id_ != table.channel.id for m in sent.values()]


async def test_two_rounds_in_the_lair(lair):
    tap, gm, cleo, wren = lair.tap, lair.gm, lair.ana, lair.ben

    # Play passes initiative 20 before Cleo's turn.
    assert "Dragon may take a lair action" in (await tap(gm, "Begin")).public
    await tap(gm, "Lair…", "Dragon: Tremor", "All 2 foes", d20=[15, 15])
    await tap(cleo, "Spirit Guardians", "No target yet")

    # The zone holds nobody up, and 3d8 is 12.
    said = await tap(cleo, "End turn")
    assert "Troll 1 and Troll 2 act" in said.public
    assert "left" not in said.public
    assert "Only a GM, or whoever plays" in (await tap(wren, "Spirit Guardians: all 2")).text
    await tap(cleo, "Spirit Guardians: all 2", d20=[1, 1])
    assert "has been used" in (await tap(cleo, "Spirit Guardians: all 2")).text
    assert [(await lair.creature(f"Troll {n}"))["state"] for n in (1, 2)] == ["down", "down"]

    # The GM alone learns what is left. Cleo just keeps her concentration.
    assert "3 of 3 legendary actions left" in (await tap(gm, "Legendary…")).text
    said = await tap(gm, "Dragon: Tail", "Cleo", d20=[5, 10])
    assert ("2 of 3" in said.text, "left" in said.public) == (True, False)
    await tap(gm, "End turn")

    # The dragon resists by itself, and its GM is told. Fire keeps one troll down.
    await tap(wren, "Fire Bolt", "Troll 2 (down)", d20=[15])
    said = await tap(wren, "Hold Monster", "Dragon", d20=[1])
    assert "Dragon uses Legendary Resistance" in said.public
    assert "2 left" not in said.public
    await tap(wren, "End turn")
    await lair.wait(2)
    [told] = direct_messages(lair)
    assert "Legendary Resistance: 2 left" in told

    # The Fireball waits through a restart, and undo brings the choice back.
    await tap(gm, "GM's panel", "Fireball", "All 2 foes")
    await lair.restart()
    assert "Mage's Fireball is stopped" in (await tap(wren, "Counterspell")).public
    await gm("/undo")
    await tap(wren, "Counterspell")
    assert await hp(lair, "Cleo", "Wren") == [38, 50]
    assert "Dragon may take a legendary action" in (await tap(gm, "End turn")).public

    # The mage's turn is answered from the last round's. The dragon's own panel offers neither.
    assert "2 of 3 legendary actions left" in (await tap(gm, "Legendary…")).text
    assert "3 of 3" in (await tap(gm, "Dragon: Tail", "Wren", d20=[1])).text
    assert not {"Tail", "Tremor"} & set((await tap(gm, "GM's panel")).buttons)
    assert "Dragon may take a lair action" in (await tap(gm, "End turn")).public
    said = await tap(cleo, "End turn")
    assert "Troll 2 is dead" in said.public
    assert await hp(lair, "Troll 1", "Mage", "Dragon") == [10, 40, 200]
    assert (await lair.creature("Cleo"))["resources"]["level 3"] == 2


async def test_a_form_is_picked_by_taps_and_remembered(lair):
    tap, wren = lair.tap, lair.ben
    await wren("/bestiary import", file=("bear.csv", b"Name,HP,AC\nMoor Bear,30,11"))
    await lair.gm("/next")
    await lair.gm("/next")
    await lair.gm("/next")
    await wren.fill(await tap(wren, "Polymorph", "Cleo", "Name a form…"), name="moor bear")
    await lair.restart()
    assert await hp(lair, "Cleo") == [30]
    assert "Cleo returns to its own form" in (await lair.gm("/damage target=Cleo amount=34")).public
    assert await hp(lair, "Cleo") == [46]
    await tap(wren, "My panel", "Polymorph", "Cleo", "Moor Bear")
    assert await hp(lair, "Cleo") == [30]


async def test_a_druid_leaves_its_form_by_a_tap_and_the_polymorphed_do_not(lair):
    await lair.ana("/action add target=me name='Wild Shape'")
    await lair.tap(lair.gm, "Begin")
    await lair.ana("/use action='Wild Shape' form=Wolf")
    said = await lair.tap(lair.ana, "My panel", "End Wild Shape")
    assert said.text.startswith("Cleo · 50/50 HP")
    await lair.ben("/use action=Polymorph target=Cleo form=Wolf")
    panel = await lair.ana.click("My panel")
    assert ("Bite" in panel.offers, "End Polymorph" in panel.offers) == (True, False)


async def test_no_form_opens_for_a_sheet_that_is_put_aside(lair):
    await lair.ana("/action add target=me name='Wild Shape'")
    await lair.tap(lair.gm, "Begin")
    await lair.tap(lair.ana, "My panel", "Tools…")
    await lair.ana("/use action='Wild Shape' form=Wolf")
    for label in ("Edit numbers", "Add an action"):
        assert "End Wild Shape first" in (await lair.ana.click(label)).text
    await lair.ana("/status target=Cleo")
    offers = (await lair.tap(lair.ana, "Act…", "Tools…")).offers
    assert not {"Edit numbers", "Add an action", "Edit an action"} & set(offers)
    form = await lair.tap(lair.gm, "GM's panel", "Tools…", "Monsters and rules", "Cleo")
    assert len(form.result.modal["components"]) == 1
    assert "Cleo leaves the fight" in (await lair.gm.fill(form, remove=True)).public


async def test_nobody_takes_the_form_of_a_monster_that_they_may_not_read(lair):
    await lair.admin("/bestiary import", file=("lich.csv", b"Name,HP,AC\nSecret Lich,30,11"))
    told = await lair.ben.is_refused("/use action=Polymorph target=Cleo form='Secret Lich'")
    assert "no monster called" in told


async def test_a_cure_asks_which_condition_and_a_revival_offers_the_dead(table):
    await table.ana("/action add target=me name='Lesser Restoration, Revivify'")
    await table.gm("/condition add target=Borin condition='poisoned, blinded'")
    await table.gm("/round")
    await table.ana.click("Lesser Restoration")
    assert (await table.ana.click("Borin")).buttons == ["blinded", "poisoned", "Back"]
    await table.ana.click("poisoned")
    assert (await table.creature("Borin"))["conditions"] == ["blinded"]
    await table.gm("/creature kill target=Borin")
    assert await table.ana.suggestions("use", "target", action="Revivify") == ["Borin"]
    assert (await table.ana.click("Revivify")).buttons == ["Borin", "Back"]
    await table.ana.click("Borin")
    assert (await table.creature("Borin"))["hp"] == 1


async def test_cover_is_a_tap(table):
    await table.ana("/action add target=me name=Bow text='+6 to hit, 3'")
    await table.gm("/round")
    for label in ("Bow", "Half cover"):
        await table.ana.click(label)
    assert "misses" in (await table.ana.click("Captain")).public


async def test_a_monsters_words_are_a_tap_away_for_the_gm_alone(table):
    await table.gm("/action add target=Dov name=Burst", text='when it drops: remind "It bursts."')
    said = await table.ana("/damage target=Dov amount=20")
    assert "bursts" not in said.public + said.text
    assert "Only a GM" in (await table.ana.click("GM: to rule")).text
    assert "It bursts." in (await table.gm.click("GM: to rule")).text


async def test_a_hidden_creatures_moments_show_nowhere_in_the_channel(table):
    await table.ana("/action add target=me name=Zone", text="1, offered as a foe's turn starts")
    plain = (await table.ana.click("End turn")).reply
    await table.gm("/undo")
    await table.gm("/creature add name=Lurker hp=9 initiative=16 hidden=true")
    for name, text in {
        "Tail": "1, legendary",
        "Quake": "1, lair",
        "Stench": "DC 9 con or poisoned, offered as a foe's turn ends",
        "Hum": 'as its turn starts: remind "It hums."',
    }.items():
        await table.gm("/action add target=Lurker", name=name, text=text)
    said = await table.ana("/next")
    assert (text_of(said.reply), said.buttons, said.posts) == (
        text_of(plain),
        buttons_of(plain),
        [],
    )
    await table.wait(2)
    assert "It hums" in direct_messages(table)[-1]


async def test_the_gm_is_offered_a_heros_zone_on_a_hidden_creature(table):
    await table.ana("/action add target=me name=Zone", text="1, offered as a foe's turn starts")
    await table.gm("/creature add name=Lurker hp=9 initiative=16 hidden=true")
    assert "Lurker" not in (await table.ana("/next")).public
    await table.wait(2)
    assert "Zone affects **Lurker**" in direct_messages(table)[-1]


@pytest.mark.parametrize(("initiative", "turns"), [(11, 2), (16, 1)], ids=["hero", "monster"])
async def test_the_gms_panel_has_the_button_for_it_whoever_it_acts_with(table, initiative, turns):
    await table.ana("/action add target=me name=Zone", text="1, offered as a foe's turn starts")
    await table.gm("/creature add name=Lurker hp=9 hidden=true", initiative=initiative)
    for _ in range(turns):
        await table.gm("/next")
    assert "Lurker" not in "".join((await table.ana.click("My panel")).offers)
    await table.gm.click("Zone: Lurker", (await table.gm.click("GM's panel")).reply)
    assert (await table.creature("Lurker"))["hp"] == 8


async def test_an_attack_that_a_ward_stops_gives_no_hidden_attacker_away(table):
    await table.ana(
        "/action add target=me name=Ward text='always, attackers need a DC 30 wis save'"
    )
    await table.gm("/creature add name=Lurker hp=9 hidden=true")
    said = await table.gm("/attack by=Lurker target=Aria damage=3")
    assert (said.public, "Lurker cannot attack Aria" in said.text) == ("", True)
    said = await table.gm("/attack by=Captain target=Aria damage=3")
    assert "Captain cannot attack Aria" in said.public
