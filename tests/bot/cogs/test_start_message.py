"""Setting up a fight with the buttons of the start message."""

import pytest

from tests.bot.tabletop import buttons_of, text_of


@pytest.fixture
async def started(empty):
    await empty.gm("/encounter start")
    return empty


async def test_a_newcomer_makes_a_character_with_an_attack_in_one_step(started):
    form = await started.ana.click("Join")
    said = await started.ana.fill(
        form, name="Aria", numbers="18, AC 14", attack="Mace +5 to hit, 1d6+2"
    )
    assert "Aria joins" in said.public
    assert "Mace: +5 to hit, 1d6+2" in said.aside
    assert (await started.creature("Aria"))["ac"] == 14
    assert (await started.ana.click("Edit Mace")).result.modal
    await started.ana("/undo")
    assert (await started.ana.click("Join")).result.modal


async def test_join_offers_a_menu_of_several_characters_and_a_new_one(started):
    for name in ("Aria", "Bryn"):
        await started.ana(f"/character save name={name} hp=9")
    assert (await started.ana.click("Join")).buttons == ["New character"]
    assert "Bryn joins" in (await started.ana.select("Your characters…", "Bryn")).public
    form = await started.ana.click("New character")
    assert "called aria already" in (await started.ana.fill(form, name="aria", numbers="30")).text


async def test_a_mistake_in_a_form_loses_nothing_even_across_a_restart(started):
    typed = {"name": "Bog *Lurker*", "numbers": "22, AC 13", "count": "2", "hidden": True}
    attack = "Bite: +4 to hit, 2d4 peircing.\n**Name**\n-# <@1> \\o/"
    said = await started.gm.fill(await started.gm.click("Add monster"), **typed, attack=attack)
    assert ("Did you mean" in said.text, said.private, said.posts) == (True, True, [])
    await started.restart()
    form = await started.gm.click("Correct it")
    assert form.result.modal["components"][2]["component"]["value"] == attack
    said = await started.gm.fill(form, attack="Bite +4 to hit, 2d4 piercing")
    assert ("Bite: +4 to hit, 2d4 piercing" in said.text, said.public) == (True, "")
    added = await started.creature("Bog *Lurker* 2")
    assert (added["hp"], added["ac"], added["hidden"]) == (22, 13, True)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ({"name": "Snark"}, "no monster"),
        ({"name": "Imp", "numbers": "5", "count": "two"}, "whole number"),
        ({"name": "Imp", "numbers": "5", "count": "0"}, "from 1 to 200"),
        ({"name": "Imp", "numbers": "5", "attack": "Sting"}, "its numbers"),
    ],
)
async def test_a_monster_that_cannot_be_read_is_not_added(started, typed, why):
    said = await started.gm.fill(await started.gm.click("Add monster"), **typed)
    assert (why in said.text, said.buttons) == (True, ["Correct it"])
    assert (await started.export())["creatures"] == []


async def test_a_bestiarys_monster_needs_only_its_name_and_its_numbers_stay_secret(started):
    said = await started.gm.fill(await started.gm.click("Add monster"), name="ogre")
    assert ("HP" in said.text, "HP" in said.public, "Ogre joins" in said.public) == (
        True,
        False,
        True,
    )
    assert "Ogre's turn" in (await started.gm.click("Begin", said.reply)).public
    assert "begun already" in (await started.gm.click("Begin")).text


async def test_only_a_gm_picks_the_rules_and_only_before_round_1(started):
    menu = "GM: play by other rules…"
    await started.ana("/join name=Aria hp=9")
    assert "Only a GM" in (await started.ana.select(menu, "forlorn")).text
    assert "now played by forlorn rules" in (await started.gm.select(menu, "forlorn")).public
    assert "already" in (await started.gm.select(menu, "forlorn")).text
    await started.gm.click("Begin")
    assert "has begun" in (await started.gm.select(menu, "knockout")).text
    assert "4 temp" in (await started.gm("/temphp target=Aria amount=8")).public


@pytest.mark.parametrize(
    ("attack", "read"),
    [
        ("Claw +6, 2d8+4 slashing", "Claw: +6 to hit, 2d8+4 slashing"),
        ("Claw +6, 2d8; Bite +4 to hit, 1d6", "Claw: +6 to hit, 2d8\nBite: +4 to hit, 1d6"),
    ],
)
async def test_a_forms_attack_is_read_as_a_sheet_writes_it(started, attack, read):
    form = await started.gm.click("Add monster")
    assert read in (await started.gm.fill(form, name="Imp", numbers="9", attack=attack)).text


async def test_the_gms_next_buttons_stay_below_each_monster_that_joins(started):
    for name in ("Wolf", "Ogre"):
        await started.gm.fill(await started.gm.click("Add monster"), name=name)
        assert buttons_of(started.gm.history()[-1])[1:] == ["Add monster", "GM's panel", "Begin"]


async def test_setting_up_points_to_buttons_and_not_to_commands(started):
    assert "Tap Join or Add monster" in (await started.gm.click("Begin")).text
    form = await started.ana.click("Join")
    joined = await started.ana.fill(form, name="Aria", numbers="9", attack="Mace +5, 1d6")
    assert "Mace" not in joined.public
    hidden = await started.gm.fill(await started.gm.click("Add monster"), name="Wolf", hidden=True)
    assert "hidden until you reveal it" in hidden.text
    assert "taps Begin" in text_of(await started.board())


async def test_a_ruleset_is_described_in_plain_words_in_the_menu_and_once_picked(started):
    menu = started.gm.history()[-1].components[-1].children[0]
    assert {each.label: each.description for each in menu.options} == {
        "dnd5e": "At 0 HP, monsters die and heroes roll death saves.",
        "forlorn": "At 0 HP, all stay down for 3 rounds. "
        "Damage is the dice alone. Fortitude adds to DR.",
        "knockout": "At 0 HP, all stay down for 3 rounds.",
        "lethal": "At 0 HP, all die.",
    }
    said = await started.gm.select(menu.placeholder, "dnd5e")
    assert said.public.splitlines() == [
        "📜 This fight is now played by dnd5e rules.",
        "At 0 HP, monsters die and heroes roll death saves.",
    ]


async def test_a_monster_picked_from_those_alike_leads_on_too(started):
    await started.gm.fill(await started.gm.click("Add monster"), name="skel")
    await started.gm.select("Which monster?", "Skeleton")
    assert buttons_of(started.gm.history()[-1])[1:] == ["Add monster", "GM's panel", "Begin"]


async def test_a_second_mistake_replaces_the_first_but_no_mistake_replaces_a_panel(started):
    await started.gm.fill(await started.gm.click("Add monster"), name="Wolf")
    await started.gm.fill(await started.gm.click("Add monster"), name="Snark")
    await started.gm.fill(await started.gm.click("Correct it"), name="Boojum")
    *_, added, mistake = started.gm.history()
    assert ("Begin" in buttons_of(added), "Boojum" in text_of(mistake)) == (True, True)


async def test_the_next_fights_first_step_is_to_bring_the_party(table):
    await table.gm("/encounter end")
    await table.gm.click("End the encounter")
    assert "GM, tap Bring the party" in (await table.gm.click("Run the next fight")).public


async def test_a_monster_with_its_own_hp_takes_nothing_from_a_namesake(empty):
    await empty.gm("/encounter start")
    rows = b"Name,HP,Immunities,Actions\nWight,45,poison,Grasp: +4 to hit 1d6 necrotic"
    await empty.gm("/bestiary import", file=("m.csv", rows))
    typed = {"numbers": "9, AC 11", "attack": "Club +2, 1d4"}
    said = await empty.gm.fill(await empty.gm.click("Add monster"), name="Wight", **typed)
    assert "of your own" in said.text
    await empty.gm.fill(await empty.gm.click("Add monster"), name="Wight")
    own, known = [await empty.creature(name) for name in ("Wight", "Wight 2")]
    assert (own["defenses"], [each["name"] for each in own["actions"]]) == ([], ["Club"])
    assert (len(known["defenses"]), len(known["actions"])) == (1, 1)


async def test_the_start_message_names_the_ruleset_after_a_pick_and_after_its_undo(
    started,
):
    def rules():
        [start] = (each for each in started.channel.history() if "is open to" in each.content)
        assert "Join" in buttons_of(start)
        return text_of(start).splitlines()[1]

    await started.gm.select("GM: play by other rules…", "dnd5e")
    assert rules() == "dnd5e rules"
    await started.gm("/undo")
    assert rules() == "knockout rules"


async def test_the_empty_board_points_to_buttons(started):
    board = text_of(await started.board())
    assert ("tap Join" in board, "/" in board) == (True, False)


async def test_a_member_with_a_saved_character_gets_a_new_one_at_the_first_tap(started):
    await started.ana("/character save name=Aria hp=9")
    form = await started.ana.click("New character")
    assert "Bryn joins" in (await started.ana.fill(form, name="Bryn", numbers="12")).public
    assert [each["name"] for each in (await started.export())["creatures"]] == ["Bryn"]


async def test_the_join_form_asks_for_ac_and_attacks_before_it_offers_an_upload(started):
    fields = (await started.ana.click("Join")).result.modal["components"]
    ids = [each["component"]["custom_id"] for each in fields]
    assert ids == ["name", "numbers", "attack", "sheet"]
