from bot.content import DATA
from tests.bot.tabletop import open_tabletop


async def test_each_channel_thread_and_forum_post_has_its_own_encounter(table):
    forum = table.guild.create_forum_channel("quests")
    await table.env.settle()
    for parent in (table.channel, forum):
        place = await table.thread(parent, "The crypt")
        await table.eve("/encounter start", channel=place)
        await table.eve("/creature add name=Dov hp=3", channel=place)
        said = await table.eve("/damage target=Dov amount=3", channel=place)
        assert "Dov is incapacitated" in said.news
    assert (await table.creature("Dov"))["hp"] == 20
    assert "is running here" in await table.eve.is_refused("/encounter start")


async def test_with_no_encounter_a_command_says_how_to_start_one(empty):
    for line in ("/join name=Aria hp=9", "/next", "/status", "/undo", "/creature add name=Goblin"):
        assert "/encounter start" in await empty.ana.is_refused(line)


async def test_ending_asks_first_and_names_the_running_clocks(table):
    await table.gm("/hazard add target=Borin hazard=submerged")
    await table.gm("/damage target=Borin amount=99")
    assert "Borin drowns in 2 rounds" in await table.gm.is_refused("/encounter end")


async def test_the_recap_tells_the_story_and_leaves_out_what_was_undone(table):
    await table.ana("/damage target=Captain amount=71")
    await table.ana("/undo")
    await table.ana("/damage target=Captain amount=7")
    await table.ana("/next")
    await table.gm("/damage target=Borin amount=99")
    await table.ana("/heal target=Borin amount=4")
    await table.gm("/hazard add target=Dov hazard=submerged")
    await table.gm("/damage target=Dov amount=99 by=nobody")
    await table.ana("/carry target=Dov")
    await table.ana("/release")
    await table.gm("/hazard add target=Dov hazard=submerged")
    await table.gm("/round")
    await table.gm("/round")
    question = await table.gm("/encounter end")
    said = await table.gm.click("End the encounter", question.reply)
    assert said.news.split("\n")[:9] == [
        "🏁 The fight is over, after 3 rounds.",
        "",
        "🩸 Fell: Borin and Dov",
        "🤝 Rescued: Borin, healed by Aria",
        "💀 Died: Dov, drowned in round 3",
        "",
        "Aria dealt 7",
        "Borin took 30 · was healed 4",
        "Captain dealt 30",
    ]
    assert (await said.posts[0].attachments[0].read()).startswith(b"\x89PNG")
    assert "Captain dealt 30 · took 7" in said.text
    assert (await table.export())["round"] == 3
    assert "The encounter ends" in (await table.ana("/log")).text


async def test_a_damaged_encounter_can_still_be_ended_and_frees_its_characters(table):
    await table.sql("UPDATE snapshots SET state = 'x'")
    await table.gm("/encounter end")
    await table.gm.click("End the encounter")
    await table.gm("/encounter start")
    assert "Aria joins" in (await table.ana("/join name=Aria")).public


async def test_a_house_rule_is_checked_announced_and_looked_up(table):
    assert "1 to 100" in await table.gm.is_refused("/encounter rule setting=hazard_rounds value=0")
    assert "hazard_rounds" in await table.gm.is_refused(
        "/encounter rule setting=hazard_rnds value=1"
    )
    said = await table.gm('/encounter rule setting="Hazard Rounds" value=5')
    assert "`hazard_rounds` is `5`" in said.public
    assert "hazard clock of 5" in (await table.eve("/rules topic=drowning")).text


async def test_server_rules_are_the_defaults_of_new_encounters(empty):
    assert "Manage Server" in await empty.gm.is_refused("/server rule setting=counters value=on")
    assert not (await empty.admin("/server rule setting=ruleset value=Lethal")).private
    await empty.admin("/server rule setting=recovery_rounds value=5")
    await empty.admin("/server rule setting=counters value=on")
    await empty.admin("/server rule setting=counters value=default")
    assert "0 HP is death" in (await empty.eve("/rules topic=down")).text
    assert "lethal rules · `recovery_rounds` `5`" in (await empty.gm("/encounter start")).text
    ruleset = (await empty.export())["ruleset"]
    assert (ruleset["at_zero"], ruleset["recovery_rounds"], ruleset["counters"]) == (
        "dead",
        5,
        False,
    )


async def test_the_gm_role_may_set_rules_but_not_choose_the_role(empty):
    role = empty.guild.create_role("Referees")
    referee = empty.member("referee", roles=[role])
    await empty.admin("/server gm-role", role=role)
    assert not (await referee("/server rule setting=counters value=on")).private
    await referee.is_refused("/server gm-role")
    await referee.is_refused("/server forget")
    await empty.admin("/server gm-role")
    await referee.is_refused("/server rule setting=counters value=off")


async def test_everyone_can_be_the_gm_role(empty):
    await empty.admin("/server gm-role", role=empty.guild.default_role)
    assert not (await empty.eve("/server rule setting=counters value=on")).private


async def test_a_hosts_own_ruleset_can_be_played(tmp_path):
    lethal = (DATA / "rulesets/lethal.toml").read_text("utf-8")
    (tmp_path / "gritty.toml").write_text(lethal.replace("hazard_rounds = 2", "hazard_rounds = 1"))
    async with open_tabletop(tmp_path / "x.db", rulesets=tmp_path) as table:
        assert "gritty" in await table.gm.suggestions("encounter start", "ruleset")
        await table.gm("/encounter start ruleset=gritty")
        assert (await table.export())["ruleset"]["hazard_rounds"] == 1


async def test_the_recap_can_be_asked_for_again_and_only_its_gm_gets_the_secrets(table):
    assert "No encounter has ended" in (await table.gm("/encounter recap")).text
    await table.gm("/creature add name=Lurker hp=50 hidden=true")
    await table.gm("/damage target=Lurker amount=7")
    await table.gm("/damage target=Aria amount=3")
    await table.gm("/encounter end")
    ended = await table.gm.click("End the encounter")
    await table.ana("/encounter start")  # Running the next fight gives no sight of the last.

    gms, anas = await table.gm("/encounter recap"), await table.ana("/encounter recap")
    assert "Lurker" in gms.text
    assert ended.text.endswith(gms.text)
    assert anas.text == ended.news
    assert "Lurker" not in anas.text
    assert all(said.private and said.reply.attachments for said in (gms, anas))
