"""Playing in the demo's page. A page is slow to open, so these tests share one."""

import re
from importlib.resources import files

import discord
import pytest

from tests.demo.browser import DESKTOP, PHONE, Tab
from tests.demo.host import hosted

ROUND = 60
ODD_NAMES = [
    "@everyone",
    "<#1>",
    "# Big",
    "[a](http://x) [b](http://y)",
    "$x^2$",
    "1. x",
    "-# y",
    "`a` ``b```",
]


@pytest.fixture(scope="module")
def host():
    with hosted(["GM", "Ana"]) as running:
        yield running


@pytest.fixture(scope="module")
def _shared_tab(browser, host):
    with Tab(browser, host.url, PHONE) as opened:
        yield opened


@pytest.fixture
def tab(_shared_tab, request):
    """The shared tab. It is reloaded after a failure, which would otherwise fail the next tests."""
    failures = request.session.testsfailed
    yield _shared_tab
    if request.session.testsfailed > failures:
        _shared_tab.page.unroute_all()
        _shared_tab.page.reload()
        _shared_tab.settle()


@pytest.fixture
def fight(host, tab):
    """A timed fight in round 1, in which Dov drowns as round 3 begins."""
    for line in (
        "/encounter start",
        "/creature add name=Ogre hp=30 initiative=19",
        "/creature add name=Dov hp=11 initiative=5",
        f"/encounter timer every={ROUND}s",
        "/next",
        "/hazard add target=Dov hazard=submerged",
        "/damage target=Dov amount=12",
    ):
        host.run("GM", line)
    tab.refresh()
    yield
    host.run("GM", "/encounter end")
    host.click("GM", "End the encounter")


def test_a_phone_shows_send_whatever_the_commands_description(tab):
    for command in ("/undo", "/status", "/rules"):
        tab.type(command)
        assert tab.in_view(tab.page.locator("#send-message")), command
        tab.cancel()


def test_a_typed_value_and_its_error_are_shown_whole(tab):
    tab.type("/join name=WWMMWW hp=71")
    values = tab.page.locator(".command-option-input")
    assert values.evaluate_all("all => all.map(it => it.scrollWidth - it.clientWidth)") == [0, 0]

    tab.fill_option("hp", "many")
    tab.page.keyboard.press("Enter")
    assert tab.in_view(tab.page.locator(".command-error"))
    tab.cancel()


def test_late_suggestions_do_not_replace_the_list_of_further_options(host, tab):
    tab.type("/join")
    with host.not_answering():
        with tab.page.expect_request("**/api/action"):
            tab.page.locator(".command-option-input").fill("Ann")
        tab.page.locator(".command-ghost").click()
    tab.settle()
    labels = tab.page.locator(".command-suggestion-label")
    assert labels.all_inner_texts() == ["hp", "initiative", "ac"]
    tab.cancel()


def test_a_cancelled_command_leaves_no_text(tab):
    for cancel in (tab.cancel, lambda: tab.page.keyboard.press("Backspace")):
        tab.type("/undo")
        cancel()
        assert tab.page.locator("#channel-composer-input").input_value() == ""


def test_a_menu_shows_what_the_bots_edit_has_chosen(host, tab):
    bot = host.room.env.bot
    message = host.post(bot.get_channel(host.room.channel.id).send("Who?"))

    def offer(chosen):
        options = [discord.SelectOption(label=name, default=name == chosen) for name in "ABC"]
        view = discord.ui.View().add_item(discord.ui.Select(custom_id="who", options=options))
        view.stop()
        host.post(message.edit(view=view))
        tab.refresh()
        return tab.page.locator(".select-trigger").inner_text()

    assert offer("A") == "A"
    tab.choose("C")
    assert offer("B") == "B"


def test_an_edit_that_answers_a_tap_on_an_earlier_message_comes_into_view(host, tab, fight):
    host.run("GM", "/action add target=Ogre name=Club text='+5 to hit, 4 bludgeoning'")
    tab.click("GM's panel")
    host.run("GM", "/help")
    tab.refresh()
    tab.click("Club")
    assert tab.in_view(tab.message("pick a target"))


def test_the_page_does_not_report_each_success(tab):
    tab.say("Hello")
    assert not tab.page.locator("#action-status").is_visible()


def test_a_failed_request_offers_a_reload_that_unlocks_the_page(tab):
    reload = tab.page.get_by_role("button", name="Reload")
    assert not reload.is_visible()
    tab.page.route("**/api/action", lambda request: request.abort(), times=1)
    tab.page.locator("#channel-composer-input").fill("Anyone?")
    tab.page.keyboard.press("Enter")
    assert tab.in_view(reload)
    with tab.page.expect_event("load"):
        reload.click()
    tab.settle()
    assert "Back again" in tab.say("Back again")


def test_a_reload_keeps_the_viewer(host, tab):
    tab.view_as("Ana")
    tab.page.reload()
    ana = str(host.room.members["Ana"].id)
    tab.page.wait_for_function("id => window.simcordPreview?.viewerId === id", arg=ana)
    tab.view_as("GM")


def test_a_command_that_is_sent_as_chat_gets_a_hint(tab):
    assert "went out as chat" in tab.say("/damage target:Ogre amount:3")
    assert "went out as chat" not in tab.say("and/or")


def test_the_timer_ticks_by_itself_and_a_button_rescues(host, tab, fight):
    host.wait(ROUND - 1)  # The last second is the real clock's.
    tab.wait_for("Dov drowns when this turn ends")
    tab.wait_for(re.compile(r"Next round in 5[0-7] seconds"))  # It counts down.

    assert re.search("Ogre.*Dov|Dov.*Ogre", str(tab.click("Carry Dov")))
    assert host.creature("Dov")["carried_by"] == "Ogre"


def test_a_tick_disturbs_neither_a_form_nor_a_command(host, tab, fight):
    tab.click("GM's panel")
    tab.click("Damage")
    tab.fill_form("Ogre", 4)
    host.wait(ROUND)
    # At once, so that the page has not heard the news yet.
    assert "26/30" in tab.submit_form()

    tab.type("/heal target=Ogre amount=3")
    host.wait(ROUND)
    tab.wait_for(re.compile("Dov.*(dead|drowned)"))
    assert "29/30" in tab.send()
    assert tab.in_view(tab.message("29/30"))


def test_a_new_fight_with_an_import_odd_names_and_a_chart(host, tab, request):
    tab.resize(DESKTOP)
    request.addfinalizer(lambda: tab.resize(PHONE))
    tab.run("/encounter start")
    template = files("woundkeeper_data") / "bestiary_template.csv"
    assert "Imported" in tab.run("/bestiary import", file=str(template))
    for name in ODD_NAMES:
        host.run("GM", "/creature add hp=9", name=name)

    board = tab.run("/status")[-1].text
    hits = tab.run("/damage target=all amount=9")
    for name in ODD_NAMES:
        assert name in board
        assert name in hits

    tab.run("/encounter end")
    tab.click("End the encounter")
    chart = tab.page.locator("img.embed-image").last
    assert chart.evaluate("image => image.naturalWidth")
    assert tab.in_view(chart)


def test_an_answer_comes_into_view_after_looking_back_but_other_news_does_not(host, tab):
    channel = host.room.env.bot.get_channel(host.room.channel.id)

    async def chat(*lines):
        for line in lines:
            await channel.send(line)

    host.post(chat(*(f"Line {number}" for number in range(51))))
    tab.refresh()
    tab.scroll_up()
    host.post(chat("Other news"))
    tab.wait_for("Other news")
    assert not tab.in_view(tab.message("Other news"))
    tab.type("/status")
    tab.tap("Send")
    assert tab.in_view(tab.message("used /status"))

    tab.tap("Load earlier messages")
    assert "Other news" not in tab.messages()
    tab.run("/undo")
    assert tab.in_view(tab.message("used /undo"))
