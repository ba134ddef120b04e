import pytest

from tests.bot.tabletop import open_tabletop, text_of

HOUR = 3600


async def where(table):
    export = await table.export()
    return export["round"], *export["turn"]


async def test_the_timer_passes_a_round_and_posts_the_countdown(table):
    await table.gm("/damage target=Dov amount=99")
    await table.gm("/encounter timer every=20s")
    assert "Round 2" not in await table.wait(18)
    assert "Dov gets up in 2 rounds" in await table.wait(4)
    assert await where(table) == (2, "Aria")


async def test_in_turn_mode_each_turn_gets_a_whole_interval(table):
    await table.gm("/encounter timer every=20s mode=turn")
    await table.wait(15)
    await table.ana("/next")
    await table.wait(15)
    assert await where(table) == (1, "Captain")
    await table.wait(7)
    assert await where(table) == (1, "Borin")


async def test_reminders_come_three_times_and_then_the_gm_is_offered_a_skip(table):
    await table.gm("/encounter timer every=10s mode=remind")
    assert (await table.wait(35)).count("Still waiting: Aria's turn") == 3
    assert table.ana.id in [member.id for member in table.channel.last_message.mentions]
    assert (await table.wait(35)).count("Still waiting") == 1
    assert [member.id for member in table.channel.last_message.mentions] == [table.gm.id]
    assert await where(table) == (1, "Aria")
    await table.gm.click("GM: skip this turn")
    assert "Still waiting: Captain's turn" in await table.wait(12)


async def test_reminders_go_to_whoever_owes_the_answer_to_a_blow(table):
    def pinged():
        return [member.id for member in table.channel.last_message.mentions]

    await table.ben("/action add target=me name='uncanny dodge'")
    await table.gm("/next")
    await table.gm("/encounter timer every=10s mode=remind")
    await table.wait(45)  # The GM's own reminders run out.
    await table.gm("/attack target=Borin damage=9 roll=19")
    assert (await table.wait(35)).count("Still waiting: Borin may react") == 3
    assert pinged() == [table.ben.id]
    assert "Still waiting for Borin" in await table.wait(10)
    assert pinged() == [table.gm.id]
    await table.ben.click("Take it")
    assert "Still waiting: Captain's turn" in await table.wait(12)


async def test_an_outage_does_not_put_off_an_overdue_reminder(table):
    await table.gm("/encounter timer every=60s mode=remind")
    await table.restart(down_for=90)
    await table.wait(3)
    assert "Still waiting" in table.channel.last_message.content


@pytest.mark.parametrize("mode", ["round", "turn"])
async def test_the_timer_stops_short_of_a_heros_death_until_a_gm_goes_on(table, mode):
    await table.gm("/damage target=Borin amount=99")
    await table.gm("/next")
    await table.gm("/execute target=Borin")
    await table.gm(f"/encounter timer every=10s mode={mode}")
    assert (await table.wait(60)).count("Borin is about to be executed") == 1
    assert (await table.creature("Borin"))["state"] == "down"
    assert "The timer waits" in text_of(await table.board())
    assert (await table.ben.click("GM: go on")).private
    said = await table.gm.click("GM: go on")
    if mode == "round":  # Whoever can still help gets their turn.
        assert "Aria's turn" in said.public
        said = await table.ana.click("End turn")
    assert "Borin is dead" in said.public
    assert "Time is up" in await table.wait(12)


async def test_the_timer_says_what_each_hero_is_about_to_die_of(table):
    await table.gm("/damage target=Borin,Aria amount=99")
    await table.gm("/hazard add target=Borin hazard=burning")
    await table.gm("/hazard add target=Aria hazard=submerged")
    await table.gm("/encounter timer every=10s mode=round")
    assert "Borin is about to burn to death, and Aria is about to drown." in await table.wait(35)


async def test_a_player_can_undo_and_redo_their_action_across_a_tick(table):
    await table.gm("/encounter timer every=10s")
    await table.ana("/damage target=Borin amount=7")
    await table.wait(12)
    after = await table.export()
    await table.ben.is_refused("/undo")
    assert "1 step of the timer" in (await table.ana("/undo")).text
    assert ((await table.creature("Borin"))["hp"], await where(table)) == (30, (1, "Aria"))
    await table.ana("/redo")
    assert await table.export() == after


async def test_a_downed_player_cannot_turn_their_own_clock_back_that_way(table):
    await table.gm("/damage target=Borin amount=99")
    await table.gm("/encounter timer every=10s")
    await table.ben("/save target=Borin dc=5")
    await table.wait(12)
    assert "The timer has moved" in await table.ben.is_refused("/undo")


async def test_five_rounds_with_no_human_action_pause_it(table):
    await table.gm("/encounter timer every=10s")
    await table.wait(35)
    await table.ana("/heal target=Aria amount=1")
    assert "nobody has acted for 5 rounds" in await table.wait(90)
    assert await where(table) == (9, "Aria")
    await table.gm("/encounter resume")
    await table.wait(12)
    assert await where(table) == (10, "Aria")


async def test_a_deadline_survives_a_quick_restart(table):
    await table.gm("/encounter timer every=1m")
    await table.wait(40)
    await table.restart(down_for=3)
    assert "afresh" not in await table.wait(19)
    assert await where(table) == (2, "Aria")


@pytest.mark.parametrize("down_for", [50, 500])
async def test_after_downtime_the_interval_starts_afresh_and_says_so(table, down_for):
    await table.gm("/encounter timer every=1m")
    await table.wait(5)
    before = len(table.channel.history())
    await table.restart(down_for=down_for)
    await table.wait(55)
    assert sum("starts afresh" in m.content for m in table.channel.history()[before:]) == 1
    assert await where(table) == (1, "Aria")
    await table.wait(8)
    assert await where(table) == (2, "Aria")


async def test_undoing_a_timed_round_does_not_fire_it_again_at_once(table):
    await table.gm("/encounter timer every=20s")
    await table.wait(38)
    await table.gm("/undo")
    await table.wait(15)
    assert await where(table) == (1, "Aria")


async def test_the_timer_waits_for_round_1(empty):
    await empty.gm("/encounter start")
    await empty.ana("/join name=Aria hp=9")
    assert "starts with round 1" in (await empty.gm("/encounter timer every=10s")).text
    await empty.wait(15)
    await empty.gm("/next")
    await empty.wait(12)
    assert await where(empty) == (2, "Aria")


async def test_a_timer_with_nobody_left_to_move_pauses_itself(table):
    await table.gm("/encounter timer every=10s")
    await table.gm("/creature remove target=all")
    assert (await table.wait(35)).count("The timer is paused: it could not") == 1


async def test_off_stops_it_and_bad_intervals_are_refused(table):
    await table.gm("/encounter timer every=10s")
    await table.gm("/encounter timer every=OFF")
    await table.wait(15)
    assert await where(table) == (1, "Aria")
    assert "no timer" in await table.gm.is_refused("/encounter pause")
    for every, advice in [("9s", "10 seconds"), ("8d", "7 days"), ("5", "90s"), ("soon", "90s")]:
        assert advice in await table.gm.is_refused(f"/encounter timer every={every}")


async def test_play_by_post_has_reminders_a_day_apart_across_a_restart_overnight(tmp_path):
    async with open_tabletop(tmp_path / "x.db", tick_seconds=600) as table:
        await table.env.settle()
        table.channel = await table.thread(table.channel, "The crypt")
        await table.gm("/encounter start")
        await table.ana("/join name=Aria hp=18 initiative=20")
        await table.ben("/join name=Borin hp=30 initiative=10")
        await table.gm("/next")
        await table.gm("/encounter timer every=1d mode=remind")
        assert "Still waiting" not in await table.wait(12 * HOUR)
        await table.restart(down_for=8 * HOUR)
        assert "Still waiting" not in await table.wait(3 * HOUR)
        assert "Still waiting: Aria" in await table.wait(2 * HOUR)
        await table.ana.click("End turn")
        assert "Still waiting: Borin" in await table.wait(25 * HOUR)
