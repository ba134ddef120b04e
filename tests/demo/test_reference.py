"""The pages of `/rules` and `/help`, and the Join form, as a phone draws them."""

from bot.messages.pages.reference import CONTENTS, look_up
from bot.messages.pages.topics import help_topics, rule_topics
from bot.messages.parts.phone import SCREEN
from tests.demo.browser import PHONE, Tab
from tests.demo.host import hosted
from tests.rules.fight import BOOK

LARGEST = 3


def largest(names, ruleset):
    """A button takes about as much room as 40 characters."""

    def size(name):
        page = look_up(name, BOOK, BOOK.rulesets[ruleset])
        return len(page.card or page.text) + 40 * sum(map(len, page.rows))

    return sorted(names, key=size)[-LARGEST:]


def test_the_largest_pages_fit_a_phones_screen(browser):
    ruleset = "forlorn"  # It adds the most to the pages.
    kinds = rule_topics(), help_topics(), BOOK.rows.by_name
    names = [CONTENTS, "settings", *(name for kind in kinds for name in largest(kind, ruleset))]
    heights = {}
    with hosted(["GM"]) as host, Tab(browser, host.url, PHONE) as tab:
        host.run("GM", "/server rule", setting="ruleset", value=ruleset)
        for name in names:
            tab.run("/rules", topic=name)
            heights[name] = tab.message("").bounding_box()["height"]
    assert {name: height for name, height in heights.items() if height > SCREEN} == {}


def test_the_join_form_shows_the_box_for_attacks_without_scrolling(browser):
    with hosted(["GM"]) as host, Tab(browser, host.url, (360, 640)) as tab:
        tab.run("/encounter start")
        tab.tap("Join")
        box = tab.page.get_by_placeholder("longsword").bounding_box()
        submit = tab.page.get_by_role("button", name="Submit").bounding_box()
    assert submit["y"] - box["y"] > 60  # Two lines of it, and the margin.
