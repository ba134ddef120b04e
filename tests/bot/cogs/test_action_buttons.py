"""Which actions are offered where, and the toggles that go with a target."""

from tests.bot.tabletop import offers_of


async def give(table, target, **actions):
    for name, text in actions.items():
        await table.gm("/action add", target=target, name=name.replace("_", " "), text=text)


async def test_a_prompt_follows_what_its_hero_uses_from_fight_to_fight(table):
    await give(table, "Aria", **{f"Dart_{letter}": "1 force" for letter in "ABCDEFG"})
    first = (await table.gm("/round")).buttons
    assert first[:6] == [*(f"Dart {letter}" for letter in "ABCDE"), "End turn"]
    await table.ana.select("More…", "Dart G")
    await table.ana.click("Dov")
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
    assert (await table.gm("/round")).buttons == ["Legendary…", *before]
    panel = await table.gm.click("Legendary…")
    assert "Captain: 3 of 3 legendary actions left" in panel.text
    assert panel.buttons[:3] == ["Captain: Jab", "Captain: Roar", "Act for Lurker"]
    await table.gm.click("Captain: Jab")
    await table.gm.click("Aria")
    assert (await table.gm.click("GM's panel")).buttons[:2] == ["Captain: Jab", "Act for Lurker"]


async def taps(member, *labels):
    for label in labels:
        said = await member.click(label)
    return said


async def test_a_free_add_on_is_remembered_and_one_that_costs_is_not(table):
    await give(
        table,
        "Aria",
        Axe="+20 to hit, 2 slashing",
        Power_Attack="before the roll, -5 to hit, +10 power",
        Trip="before the roll, 3 maneuver, 2/short rest",
    )
    await taps(table.ana, "My panel", "Axe", "Power Attack", "Trip", "Captain")
    assert (await table.creature("Captain"))["hp"] == 25
    await table.gm("/round")
    assert {"Power Attack ✓", "Trip"} <= set((await table.ana.click("Axe")).buttons)
    await taps(table.ana, "Power Attack ✓", "Captain")
    assert (await table.creature("Captain"))["hp"] == 23
    assert "Power Attack" in (await table.ana.click("Axe")).buttons


async def test_ally_beside_it_is_offered_where_it_matters_and_lasts_only_the_turn(table):
    await give(table, "Aria", Knife="+20 to hit, 2 piercing")
    assert "Ally beside it" not in (await taps(table.ana, "My panel", "Knife")).buttons
    await give(table, "Aria", Sneak_Attack="on a hit, 7 sneak, 1/turn")
    await taps(table.ana, "Back", "Knife", "Ally beside it", "Captain")
    assert (await table.creature("Captain"))["hp"] == 31
    assert "Ally beside it ✓" in (await table.ana.click("Knife")).buttons
    await table.gm("/round")
    assert "Ally beside it" in (await table.ana.click("Knife")).buttons


async def test_a_slot_is_picked_with_the_target_and_what_is_for_oneself_asks_only_if_it_costs(
    table,
):
    await give(
        table,
        "Aria",
        Slots="slots 2 1",
        Zap="3 force, level 1, +2 per level",
        Rage="self, resist slashing, for 10 rounds, 2/day",
        Duck="self, attacked with disadvantage, for 1 round",
    )
    picker = await taps(table.ana, "My panel", "Zap")
    assert {"Level 1 (2 left) ✓", "Level 2 (1 left)"} <= set(picker.offers)
    await taps(table.ana, "Level 2 (1 left)", "Captain")
    assert (await table.creature("Captain"))["hp"] == 35
    assert "Aria uses Duck" in (await table.ana.click("Duck")).public
    assert not (await table.ana.click("Rage")).public
    await table.ana.click("Use it")
    assert (await table.creature("Aria"))["resources"] == {"Rage": 1, "level 1": 2, "level 2": 0}


async def test_every_spell_of_a_level_20_caster_is_in_the_prompts_menu_or_the_list_behind_it(table):
    book = table.bot.service.book
    await table.ana("/character save name=Aria level=20")
    await give(
        table,
        "Aria",
        Spellcasting="spellcasting DC 19, +11 to hit, modifier 5, slots 4 3 3 3 3 2 2 1 1",
    )
    names = [name for name in book.rows.spells if not ("(" in name or book.rows.variants(name))][
        ::4
    ]
    for at in range(0, len(names), 4):
        await table.ana("/action add target=me", name=", ".join(names[at : at + 4]))
    await table.gm("/round")
    reached = set(offers_of(table.channel.history()[-1]))
    for label in ("All actions…", "Show page 2 of 2 ▶"):
        reached |= set((await table.ana.click(label)).offers)
    alone = {
        name for name in names if not book.rows.spells[name].text.startswith(("on ", "before "))
    }
    assert (alone - reached, len(alone) > 60) == (set(), True)
    await table.ana("/action add target=me name=Fireball")
    said = await taps(table.ana, "Back", "All actions…", "Fireball", "All 2 foes")
    assert "uses Fireball" in said.public


async def test_an_opportunity_attack_spends_the_reaction_which_can_be_restored_by_hand(table):
    await give(table, "Borin", Bow="+9 to hit, long, 1 piercing", Axe="+9 to hit, 4 slashing")
    said = await taps(table.ben, "My panel", "Opportunity attack", "Captain")
    assert ("with Axe" in said.public, "Opportunity attack" in said.buttons) == (True, False)
    form = await taps(table.ben, "Tools…", "Resources")
    said = await table.ben.fill(form, resource=["reaction"], way=["Restore"])
    assert "Opportunity attack" in said.buttons


async def test_a_standing_answer_is_set_by_taps_and_says_how_to_take_it_back(table):
    await give(table, "Aria", Dodge_It="when hit, reaction, halve damage")
    await taps(table.ana, "My panel", "Tools…", "Standing answers")
    assert "Tools…" in (await table.ana.select("Always use…", "Dodge It")).public
    await table.gm("/attack by=Captain target=Aria damage=8 roll=19")
    assert (await table.creature("Aria"))["hp"] == 14
    await table.gm("/encounter rule setting=counters value=true")
    assert "Dodge It: always" in (await taps(table.ana, "Tools…", "Standing answers")).text
    assert "takes that back" in (await table.ana.select("Never use…", "Counters")).public
    await taps(table.ana, "Tools…", "Standing answers")
    assert "is asked" in (await table.ana.select("Ask me about…", "Counters")).public


async def test_after_a_fight_a_short_rest_offers_hit_dice_and_the_next_fight_is_a_tap(table):
    await give(table, "Borin", Hit_dice="hit dice 3d10")
    await table.gm("/damage target=Borin amount=8")
    await taps(table.gm, "GM's panel", "Tools…", "End the fight", "End the encounter")
    await taps(table.gm, "Rests and levels", "Short rest")
    assert "27/30 HP" in (await table.ben.click("Borin: spend a d10 (3 left)")).public
    assert "already" in (await table.ben.click("Borin: spend a d10 (3 left)")).text
    assert (await table.ben.click("Borin: spend a d10 (2 left)")).buttons == []
    said = await taps(table.gm, "Run the next fight", "Bring the party")
    assert "Borin joins" in said.public


async def test_a_choice_keeps_the_add_ons_that_were_typed(table):
    await give(
        table,
        "Aria",
        Axe="+20 to hit, 2 slashing",
        Bow="+20 to hit, 1 piercing",
        Either="axe or bow",
        Smite="on a hit, 5 holy smite, 2/day",
    )
    await table.ana("/use action=Either target=Captain with=smite")
    await table.ana.click("Axe")
    assert (await table.creature("Captain"))["hp"] == 33


async def test_an_add_on_for_either_of_two_hits_is_one_tap(table):
    smite = "on a hit, 5 holy smite, 2/day"
    await give(table, "Aria", Axe="+20 to hit, 2 slashing", Twice="2 axe", Smite=smite)
    table.dice.faces += [5, 6]
    said = await table.ana("/use action=Twice target=Captain")
    assert said.buttons == [
        "Pass on all of mine",
        *("Smite · hit 1", "No add-on · hit 1", "Smite · hit 2", "No add-on · hit 2"),
    ]
    await table.ana.click("Smite · hit 2")
    await table.ana.click("No add-on · hit 1")
    assert (await table.creature("Captain"))["hp"] == 31


async def test_a_spell_with_several_attacks_is_shown_once_with_those_of_its_slot(table):
    rays = "+5 to hit, 3 attacks, 2 fire, level 1, +1 attack per level"
    await give(table, "Aria", Slots="slots 1 1", Rays=rays)
    picker = await taps(table.ana, "My panel", "Rays", "Level 2 (1 left)")
    assert picker.text.splitlines()[1:] == [
        f"Rays: {rays}",
        "4 attacks in all",
        "Level 2 (1 left) ✓",
    ]


async def test_a_heros_panel_offers_the_same_actions_as_its_prompt(table):
    await give(table, "Aria", **{f"Blow{number}": "4 force" for number in range(8)})
    prompt = (await table.gm("/round")).buttons
    panel = (await table.ana.click("My panel")).buttons
    assert panel[: panel.index("End turn")] == prompt[: prompt.index("End turn")]


async def test_a_hidden_pack_is_revealed_from_its_panel_by_a_gm(table):
    await table.gm("/creature add name=Lurker hp=9 count=2 initiative=25 hidden=true")
    await table.gm("/round")
    await table.gm.click("GM's panel")
    said = await table.gm.click("Reveal")
    assert "Lurker 1 and Lurker 2 appear" in said.public
    assert "Reveal" not in said.buttons


async def test_the_next_fight_is_one_that_was_prepared_or_an_empty_one(table):
    await table.gm("/encounter save name=Ambush")
    await taps(table.gm, "GM's panel", "Tools…", "End the fight", "End the encounter")
    asked = await table.gm.click("Run the next fight")
    assert (asked.private, asked.posts) == (True, [])
    await table.gm("/encounter delete name=Ambush")
    assert "deleted" in (await table.gm.select("Your prepared encounters…", "Ambush")).text
    await table.gm.click("Start an empty one")
    assert (await table.export())["creatures"] == []


async def test_a_legendary_attack_is_not_offered_as_a_reaction(table):
    await give(table, "Captain", Tail="+9 to hit, 2", Swipe="tail, legendary")
    await table.gm("/round")
    picker = await taps(table.gm, "GM's panel", "Captain: Swipe")
    assert ("Aria" in picker.buttons, "Spends the reaction" in picker.offers) == (True, False)


async def test_a_shortcut_has_room_beside_every_toggle_and_menu(table):
    await give(
        table,
        "Borin",
        Slots="slots 1 1 1 1 1",
        Stab="on a hit, 1d6 sneak",
        Ray="+5 to hit, 1d6 fire, level 1, concentration, repeats, for 1 minute",
        **{f"Flame_{letter}": "before the roll, 1d6 fire" for letter in "ABCDE"},
    )
    await table.ben.click("My panel")
    said = await table.ben.click("Ray")
    assert {"No target yet", "Back"} <= set(said.buttons)
    assert {"Spends the reaction", "Flame E", "Level 5 (1 left)"} <= set(said.offers)
    assert "Dov with Ray" in (await table.ben.click("Dov")).public


async def test_the_menu_of_a_large_fight_has_the_targets_that_the_buttons_lack(table):
    await give(table, "Borin", Axe="+5 to hit, 4")
    await table.gm("/creature add name=Rat hp=9 ac=1 count=28")
    picker = await taps(table.ben, "My panel", "Axe")
    assert "Rat 28" not in picker.buttons
    assert "reaches the others" not in picker.text
    assert "Rat 28" in (await table.ben.select("Another target…", "Rat 28")).public
