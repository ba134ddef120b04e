"""Correcting an action's short form."""

import pytest

from bot.messages.screens.forms import EXAMPLE_CLAUSES
from rules.parsing.short_form import action


def box(form):
    return form.result.modal["components"][0]


async def test_what_is_not_played_is_marked_and_the_example_can_be_written_in(table):
    await table.gm("/creature add name=Imp hp=5 count=2 initiative=18")
    said = await table.gm(
        "/action add target=Imp name=Sting text='+9 to hit, 2 piercing. It burns.'"
    )
    assert (said.buttons, EXAMPLE_CLAUSES in said.text, said.public) == (["Edit Sting"], True, "")
    form = await table.gm.click("Edit Sting")
    assert box(form)["component"]["value"] == "+9 to hit, 2 piercing. Not played: It burns."
    assert (EXAMPLE_CLAUSES in box(form)["description"], len(box(form)["description"]) <= 100) == (
        True,
        True,
    )
    await table.gm.fill(form, text=f"+9 to hit, 2 peircing, {EXAMPLE_CLAUSES}")
    form = await table.gm.click("Correct it")
    said = await table.gm.fill(form, text=box(form)["component"]["value"].replace("peir", "pier"))
    assert ("Imp 1 and Imp 2 now have Sting" in said.text, said.public) == (True, "")
    await table.gm("/use action=Sting by='Imp 2' target=Aria")
    assert (await table.creature("Aria"))["conditions"] == ["poisoned"]


async def test_the_form_says_so_when_its_text_would_not_give_the_same_action(table, monkeypatch):
    await table.ana("/action add target=me name=Zap text='3 force, 1/day'")
    assert not box(await table.ana.click("Edit Zap")).get("description")
    await table.ana("/action add target=me name=Zap text='3 force, 2/day'")
    monkeypatch.setattr(action, "usage_words", lambda _: [])
    assert "does not say all" in box(await table.ana.click("Edit Zap"))["description"]


async def test_only_whoever_plays_a_creature_edits_it_and_one_copys_action_stays_its_own(table):
    await table.ana("/action add target=me name=Zap text='3 force'")
    assert "whoever plays Aria" in (await table.ben.click("Edit Zap")).text
    await table.gm("/creature add name=Imp hp=5 count=2 initiative=18")
    await table.gm("/action add target=Imp name=Claw text=1")
    await table.gm("/action add target='Imp 2' name=Claw text=2")
    await table.gm.fill(await table.gm.click("Edit Claw"), text="3")
    claws = [(await table.creature(f"Imp {n}"))["actions"][0]["damage"] for n in (1, 2)]
    assert claws == ["1", "3"]


async def test_any_entry_can_be_edited_or_removed_from_the_tools(table):
    await table.ana("/action add target=me name=Slots text='slots 2'")
    await table.ana("/action add target=me name=Rage")
    for label in ("My panel", "Tools…", "Edit an action"):
        await table.ana.click(label)
    assert "nothing changed" in (await table.ana.fill(await table.ana.select("Edit…", "Rage"))).text
    await table.ana.fill(await table.ana.select("Edit…", "Slots"), text="slots 3")
    await table.ana.fill(await table.ana.click("Edit Rage"), remove=True)
    assert (await table.creature("Aria"))["resources"] == {"level 1": 3}


@pytest.mark.parametrize(
    ("meanwhile", "why"),
    [
        ("/action remove target=Aria name=Zap", "no longer has that action"),
        ("/creature edit target=Aria owner=@ben", "Only players in this fight"),
    ],
)
async def test_a_form_that_is_sent_too_late_gives_back_what_was_typed(table, meanwhile, why):
    await table.ana("/action add target=me name=Zap text='3 force'")
    form = await table.ana.click("Edit Zap")
    await table.gm(meanwhile)
    said = await table.ana.fill(form, text="+9 to hit, 4 force. It *whistles*.")
    assert why in said.text
    assert said.text.endswith("+9 to hit, 4 force. It *whistles*.")
    assert (said.private, said.buttons, said.news) == (True, [], "")
