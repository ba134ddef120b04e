"""A GM is told of a hidden creature's turn by direct message, if they take those."""

import asyncio
import math

import pytest

from tests.standin import until

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def ambush(arena):
    """It is a player's turn, and a hidden creature acts along with the next."""
    fight = arena.table()
    fight.player = arena.standin.member("Pat")
    await fight("encounter start")
    await fight("join", fight.player, name="Aria", hp=18, initiative=20)
    await fight("creature add", name="Lurker", hp=9, initiative=15, hidden=True)
    await fight("creature add", name="Ogre", hp=30, initiative=10)
    await fight("next")
    await fight("encounter timer", every="1h", mode="turn")
    return fight


def missed(interaction):
    return [each for each in interaction.followups if "direct message" in each.text]


def waiting(fight):
    return fight.sql("SELECT * FROM outbox WHERE encounter = :id", id=fight.stored("id"))


async def test_the_gm_alone_hears_of_a_hidden_turn_and_hears_it_once(shared):
    fight = await ambush(shared)
    direct = shared.standin.direct_channel(fight.gm)
    prompt = await fight("next", fight.player)
    await until(lambda: direct.messages and not waiting(fight))

    [message] = direct.messages
    assert "**Lurker** acts along with **Ogre**, unseen." in message.text
    assert f"Round 1 in <#{fight.channel.id}>" in message.text
    assert not message.components  # The bot's buttons work only in a server.
    assert "Ogre" in prompt.text
    assert not any("Lurker" in each.text for each in fight.channel.messages)
    assert not shared.standin.direct_channel(fight.player).messages


async def test_a_refused_direct_message_follows_the_gms_next_reply_and_play_goes_on(shared):
    fight = await ambush(shared)
    direct = shared.standin.direct_channel(fight.gm)

    def tries():
        return [each.code for each in shared.standin.requests if each.channel_id == direct.id]

    fight.gm.accepts_direct_messages = False
    await fight("next", fight.player)
    await until(lambda: tries() and not waiting(fight))
    assert tries() == [50007]
    assert not fight.stored("timer_paused")

    fight.gm.accepts_direct_messages = True
    reply = fight.send("next")
    await until(lambda: missed(reply))
    [told] = missed(reply)
    assert told.ephemeral
    assert "**Lurker** acts along with **Ogre**" in told.text
    again = await fight.send("roll", dice="1").acknowledged()
    await fight.board()
    assert not again.followups
    fight.time_is_up()
    await until(lambda: direct.messages and not waiting(fight))
    assert tries() == [50007, None]
    assert "Round 2" in direct.messages[0].text
    assert "Time is up" in fight.channel.messages[-1].text
    assert not any("Lurker" in each.text for each in fight.channel.messages)


@pytest.mark.parametrize(
    ("route", "how"),
    [
        ("send", {"status": 503}),
        ("send", {"status": 503, "after": True}),
        ("open_direct", {"status": 400, "code": 40003}),
    ],
)
async def test_a_direct_message_that_fails_once_arrives_once(shared, route, how):
    fight = await ambush(shared)
    direct = shared.standin.direct_channel(fight.gm)
    fault = shared.standin.fail(route, channel=direct if route == "send" else None, **how)
    await fight("next", fight.player)
    await until(lambda: direct.messages and not waiting(fight))
    assert fault.struck
    assert len(direct.messages) == 1


async def test_after_four_failures_only_the_gm_is_told_with_a_reply(shared):
    fight = await ambush(shared)
    direct = shared.standin.direct_channel(fight.gm)
    outage = shared.standin.fail("send", channel=direct, status=503, times=math.inf)
    await fight("next", fight.player)
    while waiting(fight):
        fight.sql("UPDATE outbox SET due = 0 WHERE channel = :gm", gm=fight.gm.id)
        await asyncio.sleep(0.1)
    assert outage.struck == 4
    assert not fight.stored("timer_paused")
    players, gms = (fight.send("roll", by, dice="1") for by in (fight.player, fight.gm))
    await until(lambda: missed(gms))
    assert not players.followups
