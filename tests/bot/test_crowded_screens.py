"""The screens with the most on them. tests/demo/test_heights.py measures these on a phone."""

import pytest

from bot.messages.parts.buttons import MOST_BUTTONS
from tests.bot.tabletop import buttons_of, offers_of, text_of

CASTER = "spellcasting DC 14, +6 to hit, modifier 3, slots 4 3 3 3 1"
MAGES_SPELLS = (
    "Fire Bolt, Light, Mage Hand, Prestidigitation, Detect Magic, Mage Armor, Magic Missile",
    "Shield, Misty Step, Suggestion, Counterspell, Fireball, Fly",
    "Greater Invisibility, Ice Storm, Cone of Cold",
)


async def give(table, target, *rows, **written):
    for name, text in written.items():
        await table.gm("/action add", target=target, name=name, text=text)
    for names in rows:
        await table.gm("/action add", target=target, name=names)


@pytest.fixture
async def mage(table):
    """The Captain's turn, with a mage's spells."""
    dagger = "+5 to hit, 1d4+2 piercing"
    await give(table, "Captain", *MAGES_SPELLS, Dagger=dagger, Spellcasting=CASTER)
    await table.ana("/next")
    return table


@pytest.fixture
async def paladin(table):
    """Aria's turn, with two attacks and smites."""
    await table.gm("/creature stats target=Aria text='level 9'")
    rows = "Extra Attack, Divine Smite, Bless, Lay on Hands, Cure Wounds, Shield of Faith, Aid"
    slots = "spellcasting DC 14, modifier 3, slots 4 3 2"
    await give(table, "Aria", rows, Longsword="+20 to hit, 1d8+4 slashing", Spellcasting=slots)
    await table.gm("/creature edit target=Captain max_hp=400 hp=400")
    await table.gm("/round")
    return table


async def test_a_mages_panel_has_its_slots_and_its_strongest_spells_first(mage):
    panel = await mage.gm.click("GM's panel")
    assert panel.text.splitlines()[:2] == [
        "Captain · 40/40 HP",
        "slots 1st ×4, 2nd ×3, 3rd ×3, 4th ×3, 5th ×1",
    ]
    assert {"Dagger", "Fire Bolt", "Fireball", "Cone of Cold", "End turn"} <= set(panel.buttons)
    assert panel.offers.index("Magic Missile") < panel.offers.index("Light")
    assert len(panel.buttons) == MOST_BUTTONS


async def test_a_clerics_prompt_has_a_way_to_heal_among_its_attacks(table):
    spells = "Sacred Flame, Guiding Bolt, Inflict Wounds, Spiritual Weapon, Spirit Guardians"
    await give(table, "Aria", spells, "Cure Wounds, Healing Word", Spellcasting=CASTER)
    assert "Healing Word" in (await table.gm("/round")).buttons
    for spell in spells.split(", "):
        await table.ana("/use target=Dov", action=spell)
    assert "Healing Word" not in (await table.gm("/round")).buttons
    await table.gm("/damage target=Borin amount=30")
    assert "Healing Word" in buttons_of((await table.gm("/round")).posts[-1])


async def test_the_slot_is_above_the_targets_and_an_area_says_when_it_is_for_one(mage):
    await mage.gm.click("GM's panel")
    picker = await mage.gm.click("Fireball")
    assert picker.reply.components[0].children[0].placeholder == "Slot and options…"
    assert picker.buttons == ["All 2 foes", "Only Aria", "Only Borin", "Back"]
    assert "Level 5 (1 left) ✓" in (await mage.gm.click("Level 5 (1 left)")).text
    assert "5th ×0" in (await mage.gm.click("Only Borin")).text


async def test_a_long_status_starts_with_the_numbers_and_has_the_rest_a_tap_away(mage):
    said = await mage.gm("/status target=Captain")
    assert ("AC 15" in said.text, "Cone of Cold" in said.text) == (True, False)
    whole = await mage.gm.click("Show all")
    assert "Cone of Cold" in whole.text
    assert "Show all" not in (await mage.ana("/status target=Captain")).buttons


async def test_a_spell_for_three_asks_for_three(paladin):
    await paladin.eve("/join name=Cass hp=9 initiative=1")
    assert (await paladin.ana.click("Bless")).buttons == ["All 3 of us", "Back"]
    await paladin.admin("/join name=Edda hp=9 initiative=2")
    picker = await paladin.ana.click("Bless")
    assert (picker.text.splitlines()[0], picker.buttons) == (
        "Aria: pick up to 3 targets.",
        ["Back"],
    )
    assert (await paladin.ana.click("Level 2 (3 left)")).buttons == ["All 4 of us", "Back"]
    await paladin.ana.click("All 4 of us")
    assert (await paladin.creature("Edda"))["conditions"] == ["Bless"]


async def test_the_panel_waits_for_the_smites_and_then_comes_back(paladin):
    await paladin.ana.click("Extra Attack")
    held = await paladin.ana.click("Captain")
    assert held.buttons == ["End turn without it", "My panel"]
    assert buttons_of(held.posts[-1]) == [
        "Pass on all of mine",
        *(f"Divine Smite (level 1) · hit {number}" for number in (1, 2)),
    ]
    assert not (await paladin.ana.click("Divine Smite (level 1) · hit 1")).aside
    assert (
        "slots 1st ×3, 2nd ×3, 3rd ×1"
        in (await paladin.ana.click("Divine Smite (level 3) · hit 2")).aside
    )


async def test_end_turn_asks_before_it_gives_up_a_smite(paladin):
    await paladin.ana("/use action=Longsword target=Captain")
    asked = await paladin.ana.click("End turn")
    assert (asked.public, asked.buttons) == ("", ["Go on without it"])
    assert "Captain's turn" in (await paladin.ana.click("Go on without it")).public


async def test_the_held_panel_says_that_its_end_of_turn_gives_up_the_smite(paladin):
    for label in ("Longsword", "Captain"):
        await paladin.ana.click(label)
    assert "Captain's turn" in (await paladin.ana.click("End turn without it")).public


async def test_rescues_come_first_in_a_colour_of_their_own_and_no_action_is_lost(paladin):
    offered = set(offers_of(paladin.channel.history()[-1]))
    await paladin.gm("/encounter rule setting=at_zero value=dying")
    await paladin.gm("/damage target=Borin amount=30")
    prompt = (await paladin.gm("/round")).posts[-1]
    buttons = [each for row in prompt.components for each in row.children if hasattr(each, "label")]
    styles = {each.label: each.style.name for each in buttons}
    assert list(styles)[:2] == ["First aid for Borin", "Carry Borin"]
    assert (styles["Carry Borin"], styles["Longsword"]) == ("primary", "success")
    assert len(buttons) == MOST_BUTTONS
    assert "Lay on Hands" in styles
    assert offered <= set(offers_of(prompt))


async def test_a_long_countdown_leaves_the_prompt_a_message_of_its_own(paladin):
    for name in ("Cass", "Edda", "Finn"):
        await paladin.gm(f"/creature add name={name} hp=5 initiative=1 owner=@eve")
    await paladin.gm("/hazard add target='Borin, Cass' hazard=submerged")
    await paladin.gm("/hazard add target=Edda hazard=burning")
    await paladin.gm("/damage target='Borin, Cass, Edda, Finn' amount=30")
    countdown, prompt = (await paladin.gm("/round")).posts
    assert ("Carry Borin" in buttons_of(countdown), "drown" in text_of(countdown)) == (True, True)
    assert text_of(prompt).startswith("▶️ Aria's turn")


async def test_a_private_reply_has_only_what_the_channel_was_not_told(paladin):
    said = await paladin.gm("/use action=Longsword by=Aria target=Captain")
    assert said.news.startswith("⚔️ Aria hits Captain with Longsword.")
    assert said.text == "d20 [10] +20 = 30 against AC 15"


async def test_a_table_that_tracks_only_hp_has_nothing_else_on_its_prompt(table):
    said = await table.gm("/round")
    assert said.offers == ["End turn", "Damage", "Heal", "My panel", "GM's panel"]


async def test_the_rescues_of_many_heroes_leave_a_way_to_the_fallen_monsters(table):
    await table.gm("/creature add name=Kin hp=5 count=18 initiative=19 owner=@eve")
    await table.gm("/hazard add target=Kin hazard=burning")
    said = await table.gm("/damage target='Kin, Dov' amount=20")
    assert "Carry or execute…" in buttons_of(said.posts[-1])


async def test_the_gms_panel_keeps_damage_and_heal_among_many_legendary_actions(table):
    moves = {f"Move {each}": "+5 to hit, 3 slashing, legendary 1" for each in "ABCDEFGH"}
    await give(table, "Dov", **moves)
    await table.ana("/next")
    assert {"Dov: Move H", "Damage", "Heal"} <= set((await table.gm.click("Legendary…")).offers)


async def test_a_held_panel_reads_the_same_while_a_hidden_creature_has_a_choice(paladin):
    await paladin.gm("/creature add name=Lurker hp=90 initiative=1 ac=29 hidden=true owner=@eve")
    await give(paladin, "Lurker", Parry="when hit, self, +2 AC, until start of my next turn")
    await give(paladin, "Aria", Sling="+20 to hit, long range, 1 bludgeoning")
    assert "Lurker may react" in (await paladin.gm("/use action=Sling by=Aria target=Lurker")).text
    await paladin.ana.click("Longsword")
    held = await paladin.ana.click("Captain")
    assert (held.text, held.buttons[0]) == ("Waiting for Aria's choice.", "End turn without it")


async def test_what_is_left_is_said_once_above_the_buttons(table):
    await give(table, "Captain", **{f"Axe {x}": "+20 to hit, 1 slashing, 2/day" for x in "ABCDEF"})
    await table.ana("/next")
    for label in ("GM's panel", "Axe A"):
        await table.gm.click(label)
    assert (await table.gm.click("Aria")).text.startswith("Captain · 40/40 HP\nAxe A ×1")
    await table.gm.click("Axe F")  # The panel has no room for its uses.
    assert (await table.gm.click("Aria")).text.startswith("Axe F: 1 left\n")


async def test_the_whole_of_a_long_status_is_a_tap_away_between_fights_too(paladin):
    await give(paladin, "Aria", *MAGES_SPELLS)
    await paladin.gm("/encounter end")
    await paladin.gm.click("End the encounter")
    for member in (paladin.ana, paladin.ben):
        assert "Cone of Cold" not in (await member("/status target=Aria")).text
        assert "Cone of Cold" in (await member.click("Show all")).text


async def test_two_hits_with_four_smites_keep_two_buttons_each(paladin):
    await give(paladin, "Aria", "Searing Smite, Thunderous Smite, Wrathful Smite")
    await paladin.ana.click("Extra Attack")
    post = (await paladin.ana.click("Captain")).posts[-1]
    assert len(buttons_of(post)) == 1 + 2 * 2
    assert {"Searing Smite (level 3) · hit 2", "No add-on · hit 2"} <= set(offers_of(post))
