"""The panel's tools, and how a panel behaves on a phone."""

from tests.bot.tabletop import buttons_of


async def open_tools(member, panel="My panel"):
    await member.click(panel)
    return await member.click("Tools…")


def entries(form, field):
    fields = (row["component"] for row in form.result.modal["components"])
    return [each["label"] for f in fields if f["custom_id"] == field for each in f["options"]]


async def test_a_hero_with_no_attack_is_offered_one_and_can_use_it_at_once(table):
    await table.ana("/action add target=me name=Mend text='heal 3'")
    assert "Add an attack" not in (await table.gm("/round")).offers  # Round 1 has asked.
    assert "whoever plays Aria" in (await table.ben.click("Add an attack")).text
    form = await table.ana.click("Add an attack")
    said = await table.ana.fill(form, name="Zap", text="3 force")
    assert "Aria now has Zap" in said.public
    await table.ana.click("Zap")
    assert "Dov" in (await table.ana.click("Dov")).public


async def test_a_condition_is_given_and_ended(table):
    await open_tools(table.ana)
    form = await table.ana.click("Give a condition")
    chosen = {"picked": ["Captain", "Dov"], "conditions": ["Frightened"], "source": ["Aria"]}
    await table.ana.fill(form, **chosen, rounds="a few")
    said = await table.ana.fill(await table.ana.click("Correct it"), rounds="2")
    assert "Captain and Dov are frightened of Aria for 2 rounds" in said.public
    await table.ana.click("Tools…")
    said = await table.ana.select("End a condition…", "Dov: frightened")
    assert "Dov is no longer frightened" in said.public


async def test_a_creature_is_set_alight_and_put_out(table):
    await open_tools(table.gm, "GM's panel")
    await table.gm.fill(await table.gm.click("Set alight"), picked=["Borin"], damage="1d6")
    assert (await table.creature("Borin"))["hazards"] == ["burning"]
    await table.gm.click("Tools…")
    await table.gm.select("End a condition…", "Borin: burning")
    assert (await table.creature("Borin"))["hazards"] == []


async def test_only_a_gms_tools_know_of_the_hidden_and_reveal_them(table):
    await table.gm("/creature add name=Imp hp=5 count=2 initiative=1 hidden=true")
    await table.gm("/condition add target=Imp condition=poisoned")
    tools = await open_tools(table.ana)
    assert "Imp" not in str(tools.offers)
    assert "Imp" not in str((await table.ana.click("Give a condition")).result.modal)
    await open_tools(table.gm, "GM's panel")
    said = await table.gm.select("Reveal…", "Imp 1 and its copies")
    assert ("Imp 1 and Imp 2 appear" in said.public, "HP" in said.public) == (True, False)
    await table.gm.click("Tools…")
    assert "40/40 HP" in (await table.gm.select("Reveal…", "Captain's numbers")).public


async def test_undo_takes_back_only_what_was_latest_when_it_was_offered(table):
    await table.ana("/damage target=Dov amount=1")
    stale = (await open_tools(table.gm, "GM's panel")).reply
    await table.ana("/damage target=Dov amount=2")
    assert "moved on" in (await table.gm.click("Undo", stale)).text
    await table.gm.click("Back")
    await table.gm.click("Tools…")
    await table.gm.click("Undo")
    assert (await table.creature("Dov"))["hp"] == 19


async def test_a_summoned_creature_acts_after_its_summoner_and_ends_with_the_fight(table):
    await open_tools(table.ana)
    form = await table.ana.click("Summon")
    said = await table.ana.fill(form, name="Hound", numbers="7", attack="Bite 2 force", count="25")
    assert "from 1 to 24" in said.text
    await table.ana.fill(await table.ana.click("Correct it"), count="2")
    await open_tools(table.ana)
    said = await table.ana.fill(await table.ana.click("Summon"), name="Wolf", count="23")
    assert "24 summoned" in said.text
    assert "Hound 1 and Hound 2 act" in (await table.ana.click("End turn")).public
    await table.ana.click("My panel")
    await table.ana.select("Act for another…", "Hound 2")
    await table.ana.click("Tools…")
    assert "Hound 2 leaves" in (await table.ana.click("Dismiss")).public
    await open_tools(table.gm, "GM's panel")
    await table.gm.click("End the fight")
    await table.gm.click("End the encounter")
    assert (
        "Hound" not in (await table.ana("/party")).text + (await table.ana("/character list")).text
    )


async def summon_hound(table):
    await open_tools(table.ana)
    form = await table.ana.click("Summon")
    await table.ana.fill(form, name="Hound", numbers="7", attack="Bite +4 to hit, 2 force")
    await table.ana.click("End turn")
    await open_tools(table.ana)


async def test_a_monster_that_the_gm_lends_cannot_be_dismissed(table):
    await table.gm("/creature edit target=Captain owner=@ben")
    await table.ana.click("End turn")
    await open_tools(table.ben)
    assert "Dismiss" not in buttons_of(table.ben.history()[-1])


async def test_dismissing_an_attacker_does_not_settle_the_defenders_choice(table):
    await table.gm("/creature add name=Shade hp=9 initiative=1")
    await summon_hound(table)
    assert "Hit" in (await table.ana("/use action=Bite target=Shade")).buttons
    assert "Shade has a blow to answer first" in (await table.ana.click("Dismiss")).text
    await table.gm.click("Miss")
    assert "Captain's turn" in (await table.ana.click("Dismiss")).public


async def test_a_summoned_creature_does_not_keep_a_removed_players_place(table):
    await summon_hound(table)
    await table.gm("/creature remove target=Aria")
    assert "A GM must let you" in await table.ana.is_refused("/join name=Aria")


async def test_dismissing_ones_last_creature_keeps_nobody_out(table):
    await summon_hound(table)
    await table.ana("/character withdraw name=Aria")
    await table.ana.click("Dismiss")
    assert "Aria joins" in (await table.ana("/join name=Aria")).public


async def test_the_tools_open_for_a_creature_with_a_label_called_concentration(table):
    await table.ana("/action add target=me name=Ward text='self, +1 AC, concentration'")
    await table.ana("/use action=Ward")
    await table.ana("/condition add target=me", condition='"concentration"')
    await open_tools(table.ana)
    await table.ana.select("End a condition…", "Aria: concentration")
    assert (await table.creature("Aria"))["conditions"] == []


async def test_a_form_opens_when_nobody_is_left_to_list(table):
    await table.gm("/creature kill target=all")
    await open_tools(table.gm, "GM's panel")
    form = await table.gm.click("Give a condition")
    assert "is dead" in (await table.gm.fill(form, names="Dov", conditions=["Prone"])).text


async def test_a_panel_keeps_to_five_rows_with_every_kind_of_button(table):
    for index in range(8):
        await table.gm(f"/action add target=Captain name=Mend{index} text='heal 1'")
    await table.gm("/action add target=Captain name=Pray text='heal 1, level 1'")
    await table.gm("/action add target=Captain name=Club text='+20 to hit, 30'")
    await table.gm("/action add target=Captain name=Flurry text='2 Club'")
    await table.gm("/next")
    assert "1 attack left" in (await table.gm("/use action=Flurry target=Aria")).text
    await table.gm("/action remove target=Captain name=Flurry")
    await table.gm("/action remove target=Captain name=Club")
    assert {"1 attack left", "Tools…"} <= set((await table.gm.click("GM's panel")).buttons)


async def test_a_forms_list_starts_with_the_likely_targets(table):
    await table.gm("/damage target=Borin amount=3")
    assert entries(await table.ana.click("Damage"), "picked") == ["Captain", "Dov", "Borin", "Aria"]
    assert entries(await table.ana.click("Heal"), "picked") == ["Borin", "Aria", "Captain", "Dov"]


async def test_the_panel_follows_its_results_and_the_old_one_is_gone(table):
    await table.ana("/action add target=me name=Zap text='3 force. It whistles.'")
    assert "whistles" not in (await table.ana.click("My panel")).text
    assert "whistles" in (await table.ana.click("Traits")).text
    await table.ana.click("Back")
    picker = await table.ana.click("Zap")
    said = await table.ana.click("Dov")
    history = table.ana.history()
    assert [each.id for each in history[-2:]] == [said.posts[0].id, said.reply.id]
    assert "Zap" in buttons_of(history[-1])
    assert picker.reply.id not in [each.id for each in history]


async def test_a_double_tap_spends_nothing_on_whoever_appears_under_the_finger(table):
    await table.ana("/action add target=me name=Zap text='3 force'")
    await table.ana.click("My panel")
    await table.ana.click("Zap")
    await table.wait(0.2)
    assert (await table.ana.click("Dov")).posts == []
    await table.wait(0.4)
    await table.ana.click("Dov")
    assert (await table.creature("Dov"))["hp"] == 17


async def test_a_prompts_panel_is_that_of_whoever_taps_it(table):
    assert (await table.ben.click("My panel")).text.startswith("Borin")
    await table.ana("/next")
    assert (await table.ana.click("My panel")).text.startswith("Aria")


async def test_the_party_rests_and_gains_levels_by_taps(table):
    await table.ben("/character save name=Borin health_per_level=6")
    await table.gm("/damage target=all amount=3")
    assert (await table.ana("/party")).buttons == []
    await table.gm("/encounter end")
    await table.gm.click("End the encounter")
    await table.gm("/party")
    assert (await table.gm.click("Long rest")).public.count("takes a long rest") == 2
    assert "36/36 HP" in (await table.gm.select("Gain a level…", "Borin")).public
    assert "level 2 by now" in (await table.gm.select("Gain a level…", "Borin")).text
    form = await table.gm.select("Gain a level…", "Aria")
    assert "22/22 HP" in (await table.gm.fill(form, gain="4")).public


async def test_a_creature_with_only_hp_is_offered_no_tool_for_actions_or_resources(table):
    await table.ana.click("My panel")
    assert not {"Edit an action", "Resources"} & set((await table.ana.click("Tools…")).offers)
