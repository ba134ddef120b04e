"""Work that may outlast Discord's three seconds is acknowledged first, and answered by an edit."""

import asyncio

import pytest

from tests.standin import until

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def question_to_end_a_fight_with_secrets(arena):
    fight = await arena.fight()
    await fight("creature add", name="Lurker", hp=4321)
    await fight("damage", target="Lurker", amount=21)
    return fight, await fight("encounter end")


async def test_fights_that_end_together_are_acknowledged_before_any_chart_is_drawn(shared):
    asked = [await question_to_end_a_fight_with_secrets(shared) for _ in range(3)]
    await asyncio.gather(
        *(
            shared.standin.click(fight.gm, question, "End the encounter")
            for fight, question in asked
        )
    )
    for fight, question in asked:
        assert not fight.requests("callback")[-1].files
        await until(lambda question=question: question.attachments, 60)
        assert "your secrets" in question.text
        assert "End the encounter" not in question.buttons


@pytest.mark.parametrize("after", [False, True], ids=["refused", "taken after all"])
async def test_a_file_arrives_though_its_deferral_fails(shared, after):
    fight = await shared.fight()
    fault = fight.fail("callback", status=503, after=after)
    reply = await fight("encounter export")
    assert fault.struck
    assert reply.ephemeral
    assert reply.attachments


async def test_a_file_is_not_uploaded_with_the_acknowledgement(shared):
    fight = await shared.fight()
    await fight.export()
    assert [each.route for each in fight.requests() if each.files] == ["edit_reply"]


@pytest.mark.parametrize("command", ["privacy", "server forget"])
async def test_erasing_takes_its_button_away(shared, command):
    fight = await shared.fight()
    question = await fight(command)
    click = await shared.standin.click(fight.gm, question, "Erase it all")
    await until(lambda: "is erased" in question.text)
    assert not question.components
    assert not click.followups
