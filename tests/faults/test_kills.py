"""kill -9. `docs/figures.md` has the command for the long soak."""

import asyncio
import math
import os
import random
from collections import Counter

import pytest

from bot.service.encounter import quotas
from tests.faults.fight_player import FightPlayer
from tests.faults.form_player import FormPlayer
from tests.faults.party_player import PartyPlayer
from tests.faults.player import OUTCOMES
from tests.faults.reaction_player import ReactionPlayer
from tests.faults.roll_player import RollPlayer
from tests.faults.spell_player import SpellPlayer
from tests.standin import until

KILLS = int(os.environ.get("SOAK_KILLS", "6"))
FIGHTS = 2
OTHER_PLAYERS = PartyPlayer, ReactionPlayer, SpellPlayer, FormPlayer, RollPlayer


async def play_until(players, moment):
    async with asyncio.TaskGroup() as group:
        playing = [group.create_task(player.play()) for player in players]
        await moment
        for task in playing:
            task.cancel()


async def kill_at_random(arena, chance, slow_posts, players, number):
    """By turns: while a post is unanswered, while a move is, and at whatever moment it is."""
    await asyncio.sleep(chance.uniform(0, 0.8))
    if number % 3 == 0:
        sent = slow_posts.struck
        await until(lambda: slow_posts.struck > sent)
    elif number % 3 == 1:
        player = chance.choice(players)
        await until(lambda: player.is_waiting)
    await arena.bot.kill()


def report(arena, tally, heard):
    """The moves by kind and outcome, what the channels heard, and the room that was used."""
    kinds = [kind for player in (FightPlayer, *OTHER_PLAYERS) for kind in player.KINDS]
    rows = [(f"{KILLS // 2} kills", *OUTCOMES)]
    rows += [(kind, *(tally[kind, outcome] for outcome in OUTCOMES)) for kind in kinds]
    rows += [("all", *(sum(tally[kind, outcome] for kind in kinds) for outcome in OUTCOMES))]
    table = [f"{name:<30}" + "".join(f"{cell:>22}" for cell in cells) for name, *cells in rows]
    in_doubt = sum(each.route == "history" for each in arena.standin.requests)
    [(size,)] = arena.sql("SELECT max(size) FROM encounters")
    [(state,)] = arena.sql("SELECT max(length(state)) FROM snapshots")
    return "\n".join(
        [
            *table,
            ", ".join(f"{what}: {count}" for what, count in heard.items()),
            f"searches for a post in doubt: {in_doubt}",
            f"largest encounter: {size:,} of {quotas.ENCOUNTER:,} bytes",
            f"largest snapshot: {state:,} of {quotas.STATE:,} bytes",
        ]
    )


@pytest.mark.parametrize("nonce_window", [180, 0], ids=["nonces honoured", "nonces expired"])
async def test_kills_at_random_moments_lose_nothing_and_repeat_nothing(arena, nonce_window):
    standin, chance, tally = arena.standin, random.Random(nonce_window), Counter()
    standin.nonce_window = nonce_window
    slow_posts = standin.fail("send", after=True, delay=0.04, times=math.inf)
    fighters = [FightPlayer(arena.table(), chance, tally) for _ in range(FIGHTS)]
    players = [*fighters, *(player(arena.table(), chance, tally) for player in OTHER_PLAYERS)]
    await asyncio.gather(*(player.set_up() for player in players))

    for kill in range(KILLS // 2):
        await play_until(players, kill_at_random(arena, chance, slow_posts, players, kill))
        await arena.start()
    async with asyncio.timeout(60):
        await asyncio.gather(*(player.play(to_the_end=True) for player in players))

    heard = await asyncio.gather(*(player.check_the_channel() for player in fighters))
    assert arena.sql("PRAGMA integrity_check") == [("ok",)]
    assert "Traceback" not in arena.bot.output
    print(report(arena, tally, sum(map(Counter, heard), Counter())))  # noqa: T201


async def test_what_was_sent_just_before_a_kill_is_found_again_after_a_long_outage(arena):
    standin, talkative = arena.standin, await arena.fight()
    new, unreadable = arena.table(), arena.table()  # Their first boards are what is in flight.
    await talkative.board()
    for _ in range(150):
        standin.say(talkative.gm, talkative.channel, "Table talk")
    hung = [each.fail("send", after=True, held=True) for each in (talkative, new, unreadable)]
    standin.deny(unreadable.channel, "read_message_history")
    await talkative.fell_and_kill()
    for each in (new, unreadable):
        await each("encounter start")
    await until(lambda: all(fault.struck for fault in hung))
    for each in (new, unreadable):
        await each("creature add", name="Latecomer", hp=1, owner=each.gm)

    await arena.bot.kill()
    standin.expire_nonces(talkative.channel, new.channel)
    await arena.start()

    await talkative.hears_fall_and_death_once()
    for each in (new, unreadable):
        board = await each.board()
        assert "Latecomer" in board.text
        assert board.pinned
