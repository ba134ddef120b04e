"""Stat lines in forms and commands, and the GM's tools for correcting a fight's set-up."""

import pytest


@pytest.fixture
async def started(empty):
    await empty.gm("/encounter start")
    await empty.ana.fill(await empty.ana.click("Join"), name="Aria", numbers="30, initiative 20")
    return empty


def opened_with(said):
    fields = (row["component"] for row in said.result.modal["components"])
    return {each["custom_id"]: each.get("value") for each in fields}


async def add(table, **typed):
    return await table.gm.fill(await table.gm.click("Add monster"), **typed)


async def gms_tools(table):
    await table.gm.click("GM's panel")
    await table.gm.click("Tools…")
    return await table.gm.click("Monsters and rules")


async def test_a_monster_is_added_and_corrected_by_its_whole_line(started):
    await add(started, name="Hagg", numbers="48hp ac 15 LARGE dr 2 resist fire initiative 9")
    await started.ana("/damage target=Hagg amount=7")
    form = await started.gm.click("Edit or remove")
    line = "48 HP, AC 15, large, resistant to fire, DR 2, initiative 9"
    assert opened_with(form)["numbers"] == line
    said = await started.gm.fill(form, name="Hag", numbers="84 HP, AC 15, DR 2, initiative 25")
    hag = await started.creature("Hag")
    assert (hag["hp"], hag["size"], hag["defenses"], hag["initiative"]) == (79, "medium", [], 25)
    assert ("84" in said.text, "84" in said.public) == (True, False)
    await started.gm("/undo")
    assert (await started.creature("Hagg"))["max_hp"] == 48


async def test_copies_keep_their_own_hp_where_the_line_leaves_it_alone(started):
    started.dice.faces += [10, 2, 7]
    await add(started, name="Rat", numbers="1d8, AC 10", count="2")
    await gms_tools(started)
    form = await started.gm.select("Edit or remove…", "Rat 1 and its copies")
    line = opened_with(form)["numbers"].replace("AC 10", "AC 12")
    await started.gm.fill(form, numbers=line, attack="Bite +3, 1d4")
    rats = [await started.creature(name) for name in ("Rat 1", "Rat 2")]
    assert [(r["max_hp"], r["ac"], len(r["actions"])) for r in rats] == [(2, 12, 1), (7, 12, 1)]


async def test_a_gm_removes_a_monster_and_turns_counters_on(started):
    await add(started, name="Wolf")
    await gms_tools(started)
    said = await started.gm.select("Turn a rule on or off…", "Turn counters on")
    assert "is `true`" in said.public
    await started.gm.click("Tools…")
    await started.gm.click("Monsters and rules")
    await started.gm.fill(await started.gm.select("Edit or remove…", "Wolf"), remove=True)
    export = await started.export()
    assert export["ruleset"]["counters"]
    assert [each["name"] for each in export["creatures"]] == ["Aria"]


async def test_an_edit_that_changes_nothing_says_so(started):
    form = await started.ana.click("Edit numbers")
    assert opened_with(form) == {"numbers": "30 HP, initiative 20", "attack": None}
    said = await started.ana.fill(form)
    assert ("nothing changed" in said.text, said.posts) == (True, [])


async def test_a_slip_is_named_and_the_form_comes_back_as_it_was_left(started):
    typed = {"numbers": "30 HP, *AC* 14,\nstelth +4", "attack": "second wind"}
    said = await started.ana.fill(await started.ana.click("Edit numbers"), **typed)
    assert "stelth +4. Did you mean stealth?" in said.text
    await started.restart()
    assert opened_with(await started.ana.click("Correct it")) == typed


@pytest.mark.parametrize("line", ["level 9", "dying at 0 HP"])
async def test_what_is_the_gms_to_set_stays_so(started, line):
    await started.gm.click("Begin")
    assert "GM's to" in await started.ana.is_refused(f"/creature stats target=me text='{line}'")
    assert "GM's to" in await started.ana.is_refused(f"/character save name=Aria stats='{line}'")
    said = await started.ana.fill(await started.ana.click("Edit numbers"), numbers=f"30, {line}")
    assert "GM's to" in said.text
    assert "GM's to" not in (await started.gm(f"/creature stats target=Aria text='{line}'")).text


async def test_a_player_brings_in_nothing_with_its_own_rule_for_0_hp(started):
    form = await started.ben.click("Join")
    assert "GM's to" in (await started.ben.fill(form, name="Bo", numbers="9, down at 0")).text
    await started.ana("/status target=Aria")
    for label in ("Act…", "Tools…"):
        await started.ana.click(label)
    form = await started.ana.click("Summon")
    assert "GM's to" in (await started.ana.fill(form, name="Imp", numbers="9, dying at 0")).text
    assert len((await started.export())["creatures"]) == 1


async def test_a_player_edits_no_sheet_that_is_only_lent_and_none_while_down(started):
    await started.gm("/creature edit target=Aria owner=@ben")
    assert "somebody else's" in await started.ben.is_refused("/creature stats target=Aria text=9")
    await started.gm("/creature edit target=Aria owner=@ana")
    await started.gm("/damage target=Aria amount=30")
    await started.ana.is_refused("/creature stats target=Aria text=99")


async def test_a_gms_line_for_a_secret_monster_is_never_shown_with_a_public_reply(started):
    await add(started, name="Wolf")
    assert (await started.gm("/creature stats target=Wolf text='AC 12, initiative 1'")).private


async def test_a_line_of_only_spellcasting_or_hit_dice_says_what_it_changed(started):
    named = {"spell DC 15": "Spellcasting", "slots 4 3": "Spellcasting", "hit dice 3d8": "Hit dice"}
    for line, name in named.items():
        said = await started.ana("/creature stats target=Aria", text=line)
        assert said.text.endswith(f"new or changed: {name}")


async def test_a_saved_character_is_made_and_changed_by_a_line_between_fights(empty):
    said = await empty.ana("/character save name=Wren stats='44 HP, wizard 7, int 18'")
    assert "44/44 HP" in said.text
    assert "Stealth +5" in (await empty.ana("/creature stats target=Wren text='stealth +5'")).text
    assert "init +3" in (await empty.ana("/creature stats target=Wren text='init 3'")).text
    assert "to make one" in (await empty.ana("/character save name=Bo stats='AC 9'")).text


@pytest.mark.parametrize("amount", ["5 temp", "5 Temporary HP", "temp: 5", "5thp"])
async def test_the_heal_form_takes_temporary_hp(started, amount):
    await started.gm.click("Begin")
    await started.ana.fill(await started.ana.click("Heal"), picked=["Aria"], amount=amount)
    assert (await started.creature("Aria"))["temp_hp"] == 5


async def test_the_box_for_actions_takes_names_supplies_and_written_actions(started):
    typed = "Spells: bless, cure wounds\nextra attack; second wind\n"
    typed += "Horn Bow +5 to hit, long, 1d8\nKick +2, 1d4"
    form = await started.ana.click("Edit numbers")
    said = await started.ana.fill(
        form, numbers="30, cleric 5, wis 16", attack=f"zap\n{typed}\nhit dice 5d10"
    )
    assert "I do not know zap" in said.aside
    aria = await started.creature("Aria")
    names = ["Horn Bow", "Kick", "Bless", "Cure Wounds", "Extra Attack", "Second Wind"]
    assert [each["name"] for each in aria["actions"]] == names
    assert (aria["resources"]["level 3"], aria["resources"]["d10 hit dice"]) == (2, 5)


async def test_a_short_rest_with_no_hit_dice_leads_to_adding_them(empty):
    await empty.ana("/character save name=Wren hp=20")
    assert "hit dice" not in (await empty.ana("/rest length=short")).text
    await empty.ana("/damage target=Wren amount=9")
    assert "no hit dice" in (await empty.ana("/rest length=short")).text
    assert not (await empty.ben.click("Wren: edit numbers")).result.modal
    await empty.ana.fill(await empty.ana.click("Wren: edit numbers"), numbers="20 HP, hit dice 3d8")
    said = await empty.ana("/rest length=short")
    assert said.buttons == ["Wren: spend a d8 (3 left)"]


async def test_a_level_says_what_it_is_and_what_is_left_to_change(empty):
    await empty.ana("/character save name=Wren stats='30 HP, rogue 4, con 14, stealth +7'")
    said = await empty.ana("/levelup target=Wren gain=5")
    assert said.text.splitlines() == [
        "⭐ Wren is now level 5 · 37/37 HP",
        "Maximum HP rises by 7, and it gains a d8 hit die.",
        "Change by hand: its skills and any new abilities, features or spells.",
    ]
    assert "level 5, rogue" in opened_with(await empty.ana.click("Wren: edit numbers"))["numbers"]


async def test_a_stat_blocks_hp_is_the_same_in_either_option_and_bare_dice_are_rolled(table):
    for name, options, hp in [
        ("Ash", {"hp": "22 (4d8+4)"}, 22),
        ("Birch", {"stats": "22 (4d8+4)"}, 22),
        ("Cedar", {"hp": "4d8+4"}, 20),
        ("Elm", {"hp": "22 + 4"}, 26),
    ]:
        await table.gm("/creature add", name=name, **options)
        assert (await table.creature(name))["max_hp"] == hp
