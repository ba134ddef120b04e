"""Which actions are offered where, and the toggles that go with a target."""


async def give(table, target, **actions):
    for name, text in actions.items():
        await table.gm("/action add", target=target, name=name.replace("_", " "), text=text)


async def test_a_prompt_follows_what_its_hero_uses_from_fight_to_fight(table):
    await give(table, "Aria", **{f"Dart_{letter}": "1 force" for letter in "ABCDEFG"})
    first = (await table.gm("/round")).buttons
    assert first[:6] == [*(f"Dart {letter}" for letter in "ABCDE"), "Other actions…"]
    for label in ("Other actions…", "Dart G", "Dov"):
        await table.ana.click(label)
    await table.gm("/encounter end")
    await table.gm.click("End the encounter")
    await table.gm("/encounter start")
    await table.ana.click("Join")
    later = (await table.gm.click("Begin")).buttons
    assert later[:5] == [f"Dart {letter}" for letter in "ABCDG"]


async def test_a_pack_spreads_over_its_foes_in_one_tap(table):
    await table.eve("/join name=Cass hp=9 initiative=1 ac=10")
    await table.gm("/creature add name=Imp hp=5 count=2 initiative=18")
    await give(table, "Imp", Sting="+9 to hit, 2 piercing")
    await table.ana("/next")
    for label in ("GM's panel", "Sting", "Spread over 2 foes"):
        await table.gm.click(label)
    assert [(await table.creature(name))["hp"] for name in ("Aria", "Borin", "Cass")] == [16, 28, 9]


async def test_a_choice_keeps_the_roll_and_the_copies_that_were_typed(table):
    await table.gm("/creature add name=Imp hp=5 count=3 initiative=18")
    await give(table, "Imp", Claw="2 force", Bite="+0 to hit, 3 force", Both="2 claw or bite")
    await table.gm("/use action=Both by='Imp 1' target=Aria roll=15")
    assert "hits Aria" in (await table.gm.click("Bite")).public
    await table.gm("/use action=Both by='Imp 1, Imp 3' target=Borin")
    await table.gm.click("2 Claw")
    assert (await table.creature("Borin"))["hp"] == 22


async def test_on_a_heros_turn_the_gm_is_offered_ready_legendary_actions_and_the_hidden(table):
    before = (await table.gm("/round")).buttons
    await give(table, "Captain", Jab="2 force, legendary", Roar="3 force, legendary 3", Axe="4")
    await table.gm("/creature add name=Lurker hp=9 initiative=25 hidden=true")
    assert (await table.gm("/round")).buttons == before
    panel = await table.gm.click("GM's panel")
    assert panel.buttons[:3] == ["Captain: Jab", "Captain: Roar", "Act for Lurker"]
    await table.gm.click("Captain: Jab")
    await table.gm.click("Aria")
    assert (await table.gm.click("GM's panel")).buttons[:2] == ["Captain: Jab", "Act for Lurker"]
