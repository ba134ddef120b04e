"""Adding and looking up spells and features by name."""

import pytest

from bot.service.encounter import quotas
from tests.rules.fight import BOOK

CASTING = "spellcasting DC 15, +7 to hit, modifier 4, slots 4 3 2"


async def test_the_reply_shows_each_as_it_will_be_played(table):
    assert "`spell DC 15" in await table.ana.is_refused("/action add target=me name=bane")
    await table.ana("/action add target=me name=Spellcasting", text=CASTING)
    said = await table.ana("/action add target=me name='firebal, lay on hands'")
    assert "Fireball: DC 15" in said.text
    assert "Taken for firebal." in said.text
    assert "Healing pool: pool 5/" in said.text


async def test_a_monsters_spells_are_secret_and_no_players_to_add(table):
    assert not (await table.gm("/action add target=Captain name=rage")).public
    await table.ana.is_refused("/action add target=Captain name=dodge")


async def test_autocomplete_completes_the_last_of_a_list(table):
    found = await table.ana.suggestions("action add", "name", "Bless, fireb", target="nobody yet")
    assert found[:3] == ["Bless, fireb", "Bless, Fire Bolt", "Bless, Fireball"]


async def test_rules_shows_a_spell_in_both_editions(table):
    said = await table.ana("/rules topic='cure wounds'")
    assert "heals 1d8+4" in said.text
    assert "In 2024, Cure Wounds: heals 2d8+4" in said.text


async def test_an_add_on_tells_the_gm_too_what_is_left_to_rule(table):
    await table.ana("/action add target=me name=Axe", text="+30 to hit, 1")
    await table.ana("/action add target=me name=Spellcasting", text=CASTING)
    await table.ana("/action add target=me name=smite")
    said = await table.ana("/use action=Axe target=Captain with=smite roll=20")
    assert "To rule (Divine Smite, Captain): It deals 1d8 more" in said.public


async def test_the_points_to_spend_are_a_tap_away(table):
    await table.ana("/action add target=me name='lay on hands'")
    await table.gm("/damage target=Aria amount=4")
    await table.ana.click("Act…", (await table.ana("/status target=me")).reply)
    await table.ana.click("Lay on Hands")
    await table.ana.select("Points to spend…", "Spend 3")
    await table.wait(1)
    said = await table.ana.click("Aria")
    assert "healed for 3" in said.text + said.news


async def test_a_saved_character_holds_two_hundred_spells(table):
    await table.ana("/action add target=me name=Spellcasting", text=CASTING)
    names = [name for name, row in BOOK.rows.spells.items() if not row.choices]
    for some in (names[:100], names[100:200]):
        said = await table.ana("/action add target=me", name=",".join(some))
        assert f"now has {some[0]}:" in said.text + said.news


async def test_six_such_casters_fit_one_fight_and_one_party(table):
    names = [name for name, row in BOOK.rows.spells.items() if not row.choices]
    for number in range(6):
        await table.ana(f"/join name=Mage{number} hp=9")
        await table.ana(f"/action add target=Mage{number} name=Spellcasting", text=CASTING)
        for first in (number * 10, number * 10 + 110):
            spells = ",".join(names[first : first + 110])
            said = await table.ana(f"/action add target=Mage{number}", name=spells)
            assert "now has" in said.text + said.news
    await table.gm("/encounter end")
    await table.gm.click("End the encounter")
    [(count, size)] = await table.sql(
        "SELECT count(*), total(length(sheet)) FROM characters WHERE key LIKE 'mage%' AND party"
    )
    assert count == 6
    assert 200_000 < size < quotas.PARTY * 0.6


async def test_a_proficiency_bonus_that_was_not_given_follows_the_level(table):
    await table.ana("/action add target=me name=Parry")
    await table.gm("/encounter end")
    await table.gm.click("End the encounter")
    for numbers, bonus in (("level=4", 2), ("level=5", 3), ("level=17", 6), ("proficiency=4", 4)):
        await table.ana(f"/character save name=Aria {numbers}")
        assert f"+{bonus} AC" in (await table.ana("/status target=Aria")).text


async def test_between_fights_what_is_good_for_one_roll_waits_for_it_or_for_a_rest(table):
    await table.ana("/action add target=me name='Guidance, Help'")
    await table.gm("/encounter end")
    await table.gm.click("End the encounter")
    await table.ana("/use action=Guidance target=Borin")
    assert "(Guidance) = 12" in (await table.ben("/check target=Borin dc=10")).public
    assert "Guidance" not in (await table.ben("/check target=Borin dc=10")).public
    await table.ana("/use action=Guidance target=Borin")
    assert "no longer has Guidance" in (await table.gm("/rest length=short")).public
    assert "less than an hour" in (await table.ana("/use action=Help target=Borin")).text


async def test_a_spell_that_ends_another_concentration_is_one_public_reply(table):
    await table.ana("/action add target=me name=Hold text='paralyzed, concentration'")
    await table.ana("/action add target=me name=Guidance")
    await table.ana("/use action=Hold target=Captain")
    said = await table.ana("/use action=Guidance target=Borin")
    assert (said.private, said.posts) == (False, [])
    assert "Captain is no longer paralyzed" in said.text


async def test_a_spell_for_one_target_is_not_offered_for_all_the_foes(table):
    await table.ana("/action add target=me name=Magic text='spellcasting DC 15'")
    await table.ana("/action add target=me name='Sacred Flame, Fireball'")
    await table.gm("/round")
    assert "All 2 foes" not in (await table.ana.click("Sacred Flame")).buttons
    assert "All 2 foes" in (await table.ana.click("Fireball")).buttons


async def test_a_list_adds_the_names_that_are_known_and_names_all_the_others(table):
    said = await table.ana('/action add target=me name="rage, feral instinct, dodge, zeal of mine"')
    assert "feral instinct and zeal of mine" in said.text
    assert "feral" not in said.public
    assert [each["name"] for each in (await table.creature("Aria"))["actions"]] == ["Rage", "Dodge"]


async def test_pact_slots_and_slots_of_their_level_are_counted_together(table):
    await table.ana('/action add target=me name=Magic text="slots 4 3, pact slots 2 of level 2"')
    await table.ana("/action add target=me name=aid")
    said = await table.ana("/use action=Aid target=Borin")
    assert "level 2 pact slot, 1 left, and 3 ordinary" in said.text
    await table.ana('/action add target=me name=Zap text="1d6 fire, level 1, +1d6 per level"')
    await table.gm("/round")
    assert "Level 2 (4 left)" in (await table.ana.click("Zap")).offers


async def test_a_spell_cast_with_no_slots_on_record_says_that_it_was_free(table):
    await table.ana('/action add target=me name="bless, guidance"')
    assert "Bless was free" in (await table.ana("/use action=Bless target=Borin")).text
    assert "free" not in (await table.ana("/use action=Guidance target=Borin")).text


async def test_a_paladin_says_by_taps_who_stands_in_its_aura(table):
    await table.gm("/creature stats target=Aria", text="cha 16")
    await table.ana("/action add target=me name='aura of protection'")
    await table.ana.click("Act…", (await table.ana("/status target=me")).reply)
    await table.ana.click("Aura of Protection (allies)")
    await table.wait(1)
    await table.ana.click("Borin")
    assert "+ 3 (Aura of Protection)" in (await table.gm("/save target=Borin dc=10")).text


async def test_a_ward_and_a_second_try_at_a_save_are_told(table):
    await table.ana("/action add target=me name=Spellcasting text='spellcasting DC 30'")
    await table.ana("/action add target=me name='sanctuary, indomitable'")
    await table.ana("/use action=Sanctuary target=Aria")
    said = await table.gm("/attack target=Aria by=Captain damage=3")
    assert "Captain cannot attack Aria" in said.public
    await table.gm("/action add target=Captain name=Roar text='DC 30 wis or frightened'")
    await table.gm("/use action=Roar by=Captain target=Aria")
    await table.wait(1)
    said = await table.ana.click("Indomitable")
    assert "uses Indomitable for a second try at the save." in said.text + said.news


async def test_a_friend_is_raised_between_fights_penalty_and_all(table):
    await table.ana("/action add target=me name='raise dead'")
    await table.gm("/creature kill target=Borin")
    await table.gm("/encounter end")
    await table.gm.click("End the encounter")
    said = await table.ana("/use action='Raise Dead' target=Borin")
    assert "-4 to attacks" in said.public


async def test_a_rule_names_its_example_numbers_only_if_it_uses_some(table):
    assert "At level 5" in (await table.ana("/rules topic=Fireball")).text
    assert "At level 5" not in (await table.ana("/rules topic=Dodge")).text


async def test_an_aura_says_that_saves_were_lowered_only_if_they_were(table):
    await table.gm("/creature stats target=Aria text='cha 16'")
    await table.gm("/creature stats target=Borin text='cha 16, saves wis +5 cha +8'")
    for name, is_lowered in (("Aria", False), ("Borin", True)):
        said = await table.gm("/action add name='Aura of Protection'", target=name)
        assert (said.text.count("lowered"), "+3 to saves" in said.text) == (is_lowered, True)


async def test_a_long_spell_says_how_long_it_lasts_and_which_rest_ends_it(table):
    for text, ending in (("1 hour", "a rest"), ("8 hours", "a long rest")):
        spell = f"+1 AC, for {text}, concentration"
        await table.gm("/action add target=Aria name=Veil", text=spell)
        said = await table.ana("/use action=Veil target=Borin")
        status = await table.ana("/status target=Aria")
        assert f"for {text} or until {ending}" in said.public + status.text


async def test_every_slot_of_every_smite_can_be_reached_for_each_of_several_hits(table):
    for name, text in {
        "Spellcasting": "spellcasting DC 14, modifier 3, slots 4 3 2",
        "Sword": "+20 to hit, 1 slashing",
        "Flurry": "4 sword",
    }.items():
        await table.gm("/action add target=Aria", name=name, text=text)
    smites = "Divine Smite, Searing Smite, Thunderous Smite, Wrathful Smite"
    await table.gm("/action add target=Aria", name=smites)
    await table.ana("/use action=Flurry target=Captain")
    assert "Searing Smite (level 3)" in (await table.ana.click("Answer for Aria, hit 4")).offers


async def test_a_form_of_hours_is_refused_between_fights_for_the_true_reason(table):
    await table.ana("/action add target=me name='wild shape'")
    await table.gm("/encounter end")
    await table.gm.click("End the encounter")
    said = await table.ana("/use action=wild form=wolf")
    assert said.text.startswith("A change of form needs")


async def test_a_miss_for_half_is_not_told_as_the_whole_roll(table):
    await table.ana("/action add target=me name=Dart", text="+0 to hit, 8 acid; on a miss: half")
    said = await table.ana("/use action=Dart target=Captain roll=2")
    assert "Captain is dealt half of 8 acid" in said.public


async def test_a_repeat_that_allows_no_save_names_none(table):
    await table.ana("/action add target=me name=Spellcasting", text=f"{CASTING} 1")
    await table.ana("/action add target=me name='wall of fire'")
    said = [await table.ana("/use action=wall target=Captain") for _ in range(2)]
    assert ["Dexterity save" in each.public for each in said] == [True, False]


async def _learn(table, names):
    await table.ana("/action add target=me name=Spellcasting", text=f"{CASTING} 1")
    await table.ana("/action add target=me", name=names)


async def test_between_fights_healing_that_repeats_has_a_use_for_each_round(table):
    await _learn(table, "Aura of Vitality")
    await table.gm("/encounter end")
    await table.gm.click("End the encounter")
    told = [(await table.ana("/use action=aura target=Borin")).public for _ in range(11)]
    assert [at for at, text in enumerate(told) if "slot" in text] == [0, 10]


@pytest.mark.parametrize("edition", ["", ", 2024"])
async def test_between_fights_a_bard_inspires_a_friend(table, edition):
    await table.ana("/action add target=me name=Spellcasting", text=CASTING + edition)
    await table.ana("/action add target=me name='Bardic Inspiration'")
    await table.gm("/encounter end")
    await table.gm.click("End the encounter")
    assert "Borin is inspired (d6)" in (await table.ana("/use action=bardic target=Borin")).public


async def test_a_label_is_told_as_a_state_or_as_a_thing(table):
    await _learn(table, "Banishment, Slow, Armor of Agathys")
    assert "Dov is banished" in (await table.ana("/use action=Banishment target=Dov")).public
    said = await table.ana("/use action=Slow target=Captain")
    assert "Dov is no longer banished" in said.public
    assert "attack: 10 cold)" in (await table.ana("/use action=Armor level=2")).public
    await table.gm("/next")
    assert "Captain still has Slow" in (await table.gm("/next")).public


async def test_a_label_is_not_called_custom_because_its_blow_waited(table):
    await _learn(table, "Ray of Frost")
    await table.ana("/use action=Ray target=Dov")
    said = await table.gm.click("Hit")
    assert "10 ft slower" in said.public
    assert "custom" not in said.public


async def test_what_a_kill_gives_does_not_tell_that_a_hidden_creature_fell(table):
    await _learn(table, "Dark One's Blessing")
    await table.gm("/creature add name=Lurker hp=1 hidden=true")
    said = await table.gm("/damage target=Lurker amount=5 by=Aria")
    assert not said.public
    assert "To rule (Dark One's Blessing, Lurker)" in said.text


async def test_a_state_that_gives_advantage_is_told_as_one(table):
    await table.ana("/action add target=me name=Rapier text='+5 to hit, 5'")
    await table.ana("/action add target=me name='Weapon Mastery'")
    await table.ana("/use action=Rapier target=Captain roll=15")
    assert "(Captain is vexed)" in (await table.ana("/use action=Rapier target=Captain")).public


async def test_a_blow_whose_reaction_an_upgrade_has_moved_offers_no_counter(table):
    await table.ana("/action add target=me name=Parry text='when hit, reaction, halve damage'")
    await table.gm("/attack by=Captain target=Aria damage=6 roll=19")
    await table.sql("UPDATE action_lists SET body = replace(body, 'when_hit', 'damaged')")
    await table.restart()
    assert (await table.ana("/counter")).buttons == ["Take it"]


async def test_two_conditions_on_several_targets_take_two_lines(table):
    await _learn(table, "Hypnotic Pattern")
    said = await table.ana("/use action=Hypnotic target=Captain,Dov")
    assert "Captain and Dov are charmed" in said.public
    assert "Captain and Dov are incapacitated" in said.public


async def test_a_condition_that_a_moment_gives_is_told_as_its_spells_are(table):
    await table.ana("/action add target=me name=Spellcasting", text=f"{CASTING}, 2024")
    await table.ana("/action add target=me name=Sleep")
    await table.ana("/use action=Sleep target=Captain")
    await table.gm("/next")
    assert "Captain is unconscious until damaged." in (await table.gm("/next")).public


async def test_a_zone_that_strikes_only_the_hidden_is_not_told_to_the_table(table):
    await _learn(table, "Spirit Guardians")
    await table.gm("/creature add name=Lurker hp=50 initiative=18 hidden=true")
    await table.ana("/use action=Spirit")
    await table.gm("/next")
    said = await table.gm.click("Spirit Guardians: Lurker")
    assert "Lurker fails" in said.text
    assert not said.public
