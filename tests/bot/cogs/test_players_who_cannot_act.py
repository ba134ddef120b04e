"""Every command and button, tried by a player whose creature is down, paralyzed or dead."""

import pytest
from discord import app_commands

from bot.messages.parts import taps
from bot.messages.parts.buttons import button
from bot.messages.parts.message import Message
from bot.messages.parts.pick import Pick, key_of
from bot.messages.parts.tap import BY_VERB, text_key
from rules.model.action import Action

# A new command or button fails the first test until it has a line here, or is listed as harmless.
COMMANDS = """
/action add target=Borin name=Zap text=3
/action remove target=Borin name=Axe
/attack target=Captain damage=5 roll=19
/attack target=Captain damage=5 roll=19 name=Jab
/carry target=Dov
/character save name=Borin hp=90
/character delete name=Borin
/ask roll=stealth
/check target=Borin dc=5
/condition add target=Captain condition=paralyzed
/condition remove target=Borin condition=paralyzed
/counter always=endure
/creature add name=Rat hp=1
/creature defense target=Borin type=all level=immune
/creature dr target=Borin amount=9
/creature edit target=Borin hp=30
/creature kill target=Captain
/creature remove target=Captain
/creature reveal target=Captain numbers=true
/creature revive target=Borin
/creature stats target=Borin text=90
/damage target=Captain amount=1
/damage target=Captain amount=1 by=nobody
/damage target="Borin, Captain" amount=1 hit=false
/deathsave
/encounter admit member=@ben
/encounter end
/encounter gm member=@ben
/encounter pause
/encounter resume
/encounter rule setting=at_zero value=dead
/encounter start
/encounter timer every=10s
/execute target=Dov
/hazard add target=Captain hazard=burning
/hazard remove target=Dov hazard=submerged
/heal target=Borin amount=5
/heal target=Aria amount=5
/join name=Borin initiative=99
/join name=Spare
/levelup target=Borin gain=5
/next
/redo
/release
/rest
/round
/save target=Captain dc=5
/temphp target=Borin amount=5
/undo
/use action=Axe target=Captain
/use action=Cry
""".strip().splitlines()
# These change nothing of any fight. Withdrawing and erasing have tests of their own.
HARMLESS_COMMANDS = {
    *(
        "status",
        "log",
        "roll",
        "rules",
        "help",
        "party",
        "privacy",
        "encounter recap",
        "character list",
        "character import",  # It needs a file, and has a test of its own.
        "character withdraw",
    ),
    *(f"encounter {each}" for each in ("export", "save", "list", "delete")),
}
HARMLESS_GROUPS = ("bestiary", "server")
HARMLESS_BUTTONS = {
    *("use_as", "threw"),  # Each opens a form, which is submitted as `use` is.
    *("roll", "roll_thrown"),  # A roll that the GM asked for is allowed.
    "own_roll",  # It is a form, and rolls as `/check` and `/save` do.
    "character",  # It only shows a sheet.
    *(
        "board",
        "log",
        "log_from_turn",
        "ledger",
        "help",
        "bodies",
        "blow",
        "amount",
        "panel",
        "turn_panel",
    ),
    *("paste", "empty_bestiary", "empty_own", "erase", "forget"),
    *("monster", "edit_monster", "edit_monster_action"),  # A bestiary is no part of a fight.
    "character_form",  # It is a form, and changes a sheet as `/character save` does.
    *("answer", "answer_with", "take_all"),  # Calling Hit or Miss, and taking a blow, are allowed.
    *(
        "gm_panel",
        "actions",
        "creature",
        "tools",
        "answers",
        "list_edits",
        "party",
        "details",
        "ask_to_end",
        "join",
    ),  # Join asks, or is `/join`.
    *(
        "new_character",
        "add_action",
        "give_condition",
        "give_hazard",
        "summon",
        "edit_numbers",
        "set_up",
        "resource",
        "edit",
        "level_form",
    ),  # Forms.
    "choose",  # Its entries are the others.
    "use_on",  # It is the same use case as `use`.
}
STATES = {
    "down": "/damage target=Borin amount=99",
    "paralyzed": "/condition add target=Borin condition=paralyzed",
    "dead": "/creature kill target=Borin",
}


def buttons(fight=0, borin=0, dov=0, captain=0, turn=0, ben=0):
    axe, cry = (key_of(Action(name=name)) for name in ("Axe", "Cry"))
    return [
        taps.AddFromBestiary(fight, "Goblin"),
        taps.Admit(fight, ben),
        taps.Aim(fight, Pick(borin, action=cry)),
        taps.AddMonster(fight),
        taps.AskForRoll(fight),
        taps.AskFromTools(fight, Pick(borin)),
        taps.MakeRestOfRolls(fight, turn),
        taps.SwitchRule(fight, Pick(borin), "counters", on=True),
        taps.Begin(fight),
        taps.LevelUp(fight, borin, 1),
        taps.Rest(fight),
        taps.NextFight("knockout"),
        taps.StartPrepared(0),
        taps.SpendHitDie(fight, borin, 8, 1),
        taps.SetStandingAnswer(fight, Pick(borin), "never"),
        taps.BringParty(fight),
        taps.Dismiss(fight, Pick(borin)),
        taps.GiveUp(fight, Pick(borin)),
        taps.ChangeSave(fight, captain, axe, 0),
        taps.ListSaveChanges(fight, turn),
        taps.EndCondition(fight, Pick(borin), borin, text_key("prone")),
        taps.PickRuleset(fight, "forlorn"),
        taps.Reveal(fight, Pick(borin), captain, numbers=True),
        taps.Undo(fight, Pick(borin), 0),
        taps.Carry(fight, dov),
        taps.DeathSave(fight, dov, turn),
        taps.FirstAid(fight, dov),
        taps.Stabilize(fight, dov),
        taps.FailFirstAid(fight, dov),
        taps.EndEncounter(fight),
        taps.EndTurn(fight, turn),
        taps.Execute(fight, dov),
        taps.NeverCounter(fight, turn + 1000),
        taps.TakeOtherPool(fight, turn),
        taps.Remedy(fight, dov, "submerged"),
        taps.Remedy(fight, borin, "submerged"),
        taps.ReplacePrepared(fight, 0),
        taps.SetDown(fight, dov),
        taps.Sink(fight, dov),
        taps.StandUp(fight, borin),
        taps.Use(fight, turn, Pick(borin, action=axe), (captain,)),
        taps.TakeOffer(fight, turn, borin, axe, captain),
    ]


async def test_every_command_and_button_is_accounted_for(empty):
    commands = (
        c.qualified_name
        for c in empty.bot.tree.walk_commands()
        if isinstance(c, app_commands.Command)
    )
    tried = {line[1:].split("=")[0].rsplit(" ", "=" in line)[0] for line in COMMANDS}
    assert {
        name for name in commands if not name.startswith(HARMLESS_GROUPS)
    } == tried | HARMLESS_COMMANDS
    assert BY_VERB.keys() == {each.verb for each in buttons()} | HARMLESS_BUTTONS


@pytest.mark.parametrize("state", STATES)
async def test_they_change_nothing(table, state):
    await table.ben("/character save name=Spare hp=9")
    await table.ben("/action add target=Borin name=Axe text='5 slashing'")
    await table.ben("/action add target=Borin name=Cry text='He cries out.'")
    await table.gm("/hazard add target='Borin, Dov' hazard=submerged")
    await table.gm("/condition add target=Borin condition=prone")
    await table.gm("/damage target=Dov amount=99")
    await table.gm(STATES[state])
    stored = "SELECT step, gms, timer_every, ended_at, sheet FROM encounters, characters"
    before = await table.sql(stored)

    async def changed_nothing(said, what):
        assert (said.private, said.posts, await table.sql(stored)) == (True, [], before), what

    for line in COMMANDS:
        await changed_nothing(await table.ben(line), line)
    ids = [await table.id_of(name) for name in ("Borin", "Dov", "Captain")]
    [(encounter, turn)] = await table.sql(
        "SELECT encounter, state ->> '$.body.turn.id' FROM snapshots ORDER BY step DESC LIMIT 1"
    )
    every = [
        button(f"Try {index}", tap)
        for index, tap in enumerate(buttons(encounter, *ids, turn, table.ben.id))
    ]
    for at in range(0, len(every), 5):
        await table.queue(Message(text="Buttons", rows=(tuple(every[at : at + 5]),)), due=0)
    await table.wait(2)
    for each in every:
        await changed_nothing(await table.ben.click(each.label), each.id)
    for label in ("Damage", "Heal"):
        form = await table.ben.click(label)
        await changed_nothing(await table.ben.submit(form, picked=[str(ids[2])], amount="3"), label)
    await table.ben.click("My panel")
    await table.ben.click("Tools…")
    forms = "Add an action", "Give a condition", "Set alight", "Edit numbers", "Summon", "Edit Axe"
    for label in forms:
        await changed_nothing(said := await table.ben.click(label), label)
        assert not said.result.modal
    await table.ben.click("Join")
    form = await table.ben.click("New character")
    await changed_nothing(await table.ben.submit(form, name="Other", numbers="9"), "New character")


async def test_they_still_record_their_own_damage_roll_saves_call_hits_and_end_their_turn(table):
    await table.gm("/creature edit target=Aria clear=ac")
    await table.gm("/condition add target=Aria condition=paralyzed")
    await table.gm("/attack target=Aria by=Captain damage=2 roll=12 range=long")
    await table.ana.click("Hit")
    assert "15/18 HP" in (await table.ana("/damage target=me amount=1")).text
    assert "Aria fails" in (await table.ana("/save target=Aria dc=5")).text
    assert "Captain's turn" in (await table.ana("/next")).public


async def test_with_a_second_creature_that_can_act_they_act_through_that_one(table):
    await table.gm("/creature add name=Hound hp=9 owner=@ben")
    await table.gm(STATES["down"])
    assert "cannot act" in await table.ben.is_refused("/damage target=Captain amount=1 by=Borin")
    assert "Hound heals Borin" in (await table.ben("/heal target=Borin amount=1")).text


@pytest.mark.parametrize(
    "leaving",
    [
        [("gm", STATES["down"]), ("ben", "/character withdraw name=Borin")],
        [("gm", STATES["paralyzed"]), ("ben", "/character withdraw name=Borin")],
        [("gm", "/creature remove target=Borin")],
    ],
)
async def test_coming_back_takes_a_gm(table, leaving):
    for who, line in leaving:
        await getattr(table, who)(line)
    await table.wait(4)
    for line in ("/join name=Borin", "/join name=Other hp=9"):
        assert "A GM must let you" in await table.ben.is_refused(line)
    assert (await table.ben.click("GM: let Borin's player back")).private
    await table.gm.click("GM: let Borin's player back")
    assert "Borin joins" in (await table.ben("/join name=Borin")).text


async def test_a_gm_can_let_the_player_of_a_dead_character_bring_another(table):
    await table.gm(STATES["dead"])
    await table.gm("/encounter admit member=@ben")
    assert "Heir joins" in (await table.ben("/join name=Heir hp=9")).text


async def test_they_roll_a_save_from_their_tools_and_no_check(table):
    await table.gm("/condition add target=Aria condition=stunned")
    await table.ana.click("My panel")
    await table.ana.click("Tools…")
    check = await table.ana.fill(await table.ana.click("Roll a check"), roll="stealth")
    assert "cannot act" in check.text
    save = await table.ana.fill(await table.ana.click("Roll a check"), roll="wis save")
    assert "Wisdom save" in save.public
