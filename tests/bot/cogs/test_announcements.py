"""Each announcement reaches the channel in one post, and pings the creature's owner alone."""

import pytest

from tests.bot.tabletop import buttons_of


def pinged(message):
    return [member.id for member in message.mentions]


async def test_a_fall_is_announced_with_its_clock(table):
    said = await table.ana("/damage target=Borin amount=99")
    [post] = said.posts
    assert "Borin is incapacitated, and gets up in 3 rounds, as Aria's turn begins in round 4" in (
        said.news
    )
    assert pinged(post) == [table.ben.id]
    assert pinged(said.reply) == []


async def test_a_fall_in_water_says_who_can_still_act(table):
    await table.gm("/hazard add target=Borin hazard=submerged")
    await table.gm("/damage target=Borin amount=99")
    await table.gm("/round")
    said = await table.gm("/status target=Borin")
    assert "drowns in 1 round, as Aria's turn begins in round 3" in said.text
    assert "Aria can still help" in said.text
    await table.gm("/next")
    assert "No player can act before then" in (await table.gm("/status target=Borin")).text


@pytest.mark.parametrize(
    ("hazard", "death"), [("submerged", "drowned"), ("burning", "burned to death")]
)
async def test_a_death_is_announced_with_its_cause(table, hazard, death):
    await table.gm("/damage target=Borin amount=99")
    await table.gm(f"/hazard add target=Borin hazard={hazard}")
    await table.gm("/round")
    said = await table.gm("/round")
    assert f"Borin is dead, {death} in round 3" in said.news
    assert table.ben.id in pinged(said.posts[0])


async def test_standing_up_is_announced(table):
    await table.gm("/damage target=Borin amount=99")
    for _ in range(3):
        said = await table.gm("/round")
    assert "Borin stands up with 1 HP" in said.news


async def test_an_execution_is_announced_at_its_start_its_interruption_and_its_end(table):
    await table.gm("/damage target=Borin amount=99")
    await table.ana("/next")
    start = await table.gm("/execute target=Borin")
    assert (
        "executed by Captain, and dies in 1 round, as Captain's turn begins in round 2"
        in start.news
    )
    stop = await table.ana("/damage target=Captain amount=1")
    assert "Borin is no longer being executed by Captain." in stop.news
    await table.gm("/execute target=Borin")
    end = await table.gm("/round")
    assert "Borin is dead, executed by Dov in round 2" in end.news
    for said in (start, stop, end):
        [post] = said.posts
        assert table.ben.id in pinged(post)


async def test_a_dropped_body_is_announced(table):
    await table.gm("/damage target=Aria amount=99")
    await table.ben("/carry target=Aria")
    said = await table.gm("/damage target=Borin amount=0 by=Captain")
    assert "Aria is dropped (Borin was hit)" in said.news
    await table.ben("/carry target=Aria")
    assert "Aria is set down by Borin" in (await table.ben("/release")).news


async def test_each_round_posts_every_clock_the_most_urgent_first(table):
    await table.gm("/condition add target=Captain condition=poisoned rounds=5")
    await table.gm('/damage target="Borin, Dov" amount=99')
    await table.gm("/hazard add target=Dov hazard=burning")
    said = await table.gm("/round")
    [_] = said.posts
    places = [
        said.news.index(words)
        for words in ("Round 2", "Dov burns", "Borin gets up", "Captain is poisoned", "▶️ Aria")
    ]
    assert places == sorted(places)


async def test_a_countdown_promises_no_more_time_than_there_is(table):
    await table.ana("/next")
    await table.gm("/hazard add target=Borin hazard=submerged")
    await table.gm("/damage target=Borin amount=99")
    await table.gm("/next")
    said = await table.gm("/next")
    assert "Round 2\n🌊 Borin drowns in 1 round, as Captain's turn begins in round 3." in said.news
    assert "Execute Borin" not in buttons_of(said.posts[0])


async def test_a_turn_with_no_news_is_one_message_that_pings_whoever_must_act(table):
    await table.ana("/next")
    said = await table.gm("/next")
    assert not said.posts
    assert said.text.startswith("▶️ Borin's turn")
    assert pinged(said.reply) == [table.ben.id]


async def test_a_slot_that_is_down_is_passed_with_a_line_and_a_dead_one_in_silence(table):
    await table.gm("/damage target=Captain amount=99")
    await table.gm("/creature kill target=Borin")
    said = await table.ana("/next")
    assert "Captain is down, and has no turn" in said.public
    assert "Borin" not in said.public


async def test_a_turn_prompt_says_what_binds_the_creature(table):
    await table.gm("/damage target=Dov amount=99")
    await table.ben("/carry target=Dov")
    await table.gm("/condition add target=Borin condition=frightened source=Captain")
    await table.ana("/next")
    prompt = (await table.gm("/next")).public
    assert "cannot approach Captain" in prompt
    assert "speed halved" in prompt


async def test_an_expiry_is_announced(table):
    await table.ana('/condition add target=Captain condition=stunned until="start of Aria"')
    assert "Captain is no longer stunned" in (await table.gm("/round")).news


async def test_two_hundred_falls_are_all_named_in_posts_and_in_the_log_and_never_in_a_file(empty):
    await empty.gm("/encounter start")
    for group in range(40):
        await empty.gm(f"/creature add name=Skirmisher{group}OfTheLongName hp=5 count=5")
    said = await empty.gm("/damage target=all amount=9")
    assert not any(post.attachments for post in said.posts if "incapacitated" in post.content)
    for text in (said.news, (await empty.eve("/log")).text):
        falls = text.partition("🩸")[2]
        assert all(f"Skirmisher{group}OfTheLongName 1–5" in falls for group in range(40))


async def test_a_fate_is_told_once_when_the_countdown_is_in_the_same_post(table):
    await table.gm("/damage target=Borin amount=30")
    await table.gm("/next")
    await table.gm("/next")
    said = await table.gm("/execute target=Borin")
    assert "Borin is being executed by Dov." in said.news
    assert said.news.count("dies this round, executed as Dov's turn begins") == 1


async def test_many_falls_leave_executions_behind_one_button(table):
    [post] = (await table.gm('/damage target="Aria, Borin, Dov" amount=30')).posts
    assert buttons_of(post) == ["Carry Aria", "Carry Borin", "Carry or execute…"]


async def test_a_rescue_says_what_still_threatens_and_has_its_button(table):
    await table.gm("/hazard add target=Borin hazard=burning")
    await table.gm("/damage target=Borin amount=99")
    await table.gm("/round")
    await table.gm("/next")
    await table.gm("/execute target=Borin")
    said = await table.ana("/damage target=Captain amount=1")
    assert "executed by Captain, but is still burning, and dies when this turn ends" in said.news
    assert "Put Borin out" in buttons_of(said.posts[0])


async def test_a_hit_that_does_not_stop_an_execution_says_so(table):
    await table.gm("/damage target=Borin amount=99")
    await table.gm("/next")
    await table.gm("/execute target=Borin")
    assert (
        "Borin is still being executed" in (await table.ana("/damage target=Captain amount=0")).text
    )


async def test_a_shared_slot_is_named_as_a_group_and_never_by_its_dead(table):
    await table.gm("/creature add name=Pirate hp=5 count=3 initiative=18")
    await table.gm("/damage target=Borin amount=99")
    await table.gm("/creature kill target='Pirate 1'")
    await table.gm("/next")
    said = await table.gm("/execute target=Borin by='Pirate 2'")
    assert "by Pirate 2, and dies in 1 round, as the Pirates' turn begins in round 2" in said.news


async def test_downed_monsters_share_one_line(table):
    await table.gm("/damage target=Captain amount=99")
    await table.gm("/round")
    await table.gm("/damage target=Dov amount=99")
    assert (
        "⏳ Captain gets up in 1 round; Dov gets up in 2 rounds." in (await table.gm("/round")).news
    )


async def test_a_heros_fall_offers_no_execution_and_a_carry_can_be_set_down(table):
    [fall] = (await table.gm("/damage target=Borin amount=99")).posts
    assert buttons_of(fall) == ["Carry Borin"]
    await table.ana.click("Carry Borin")
    assert "set down by Aria" in (await table.ana.click("Set Borin down")).public
    await table.ana("/heal target=Borin amount=1")
    await table.gm("/next")
    await table.gm("/next")
    assert "no longer prone" in (await table.ben.click("Stand up")).text


async def test_a_body_that_catches_fire_is_told_of_once(table):
    await table.gm("/damage target=Borin amount=30")
    said = await table.gm("/hazard add target=Borin hazard=burning")
    assert said.public.count("is burning") == 1


async def test_a_click_gets_no_private_copy_of_what_the_channel_is_told(table):
    await table.gm("/hazard add target=Dov hazard=submerged")
    await table.gm("/damage target=Dov amount=99")
    await table.ana.click("Carry Dov")
    await table.gm("/damage target=Aria amount=1")
    said = await table.gm.click("Dov falls back in the water")
    assert "Dov is drowning" in said.news
    assert said.result.deferred
    assert not said.private


async def test_the_log_shows_the_start_of_a_line_that_is_too_long_for_it(empty):
    await empty.gm("/encounter start")
    for letter in "ABCDEFGHIJKLMNOP":
        await empty.gm(f"/creature add name={letter * 30} hp=5")
    await empty.gm("/condition add target=all condition=prone")
    assert "A" * 30 in (await empty.gm("/undo")).text


@pytest.mark.parametrize("what", ["condition add condition=paralyzed", "hazard add hazard=burning"])
async def test_a_player_is_named_though_their_own_creature_is_first_and_immune(table, what):
    await table.ana("/character save name=Aria immune='fire, paralyzed'")
    assert "By Aria" in (await table.ana(f"/{what} target='Aria, Borin'")).public
