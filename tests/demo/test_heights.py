"""Every message of the end-to-end fights, as a phone draws it. With `-s`, it prints the heights."""

from statistics import median

import pytest

from bot.messages.parts.buttons import MOST_BUTTONS
from bot.messages.parts.phone import SCREEN
from tests.demo.browser import PHONE
from tests.demo.heights import measured, record

FIGHTS = [
    f"tests/bot/test_{name}.py"
    for name in (
        "first_evening",
        "evening",
        "six_heroes",
        "dragon_fight",
        "setting_up",
        "moments_by_taps",
        "crowded_screens",
    )
]
MOST_MENUS = {"prompt": 2, "panel": 2, "picker": 2, "waiting blow": 2, "tools": 3, "long page": 2}


@pytest.fixture(scope="module")
def screens(browser, tmp_path_factory):
    return measured(record(FIGHTS, tmp_path_factory.mktemp("shown") / "all.jsonl"), browser, PHONE)


def report(kind, some):
    heights, buttons = [each.height for each in some], max(len(each.buttons) for each in some)
    print(  # noqa: T201
        f"\n{kind}: {len(some)} messages, median {median(heights):.0f} px, most {max(heights)} px, "
        f"{sum(each > SCREEN for each in heights)} over, at most {buttons} buttons"
    )


@pytest.mark.parametrize("kind", MOST_MENUS)
def test_each_screen_of_a_turn_fits_a_phone(screens, kind):
    some = [each for each in screens if each.kind == kind]
    report(kind, some)
    over = [
        str(each)
        for each in some
        if each.height > SCREEN
        or len(each.buttons) > MOST_BUTTONS
        or len(each.menus) > MOST_MENUS[kind]
    ]
    assert over == []


def test_no_other_message_has_more_buttons(screens):
    others = [each for each in screens if each.kind not in MOST_MENUS]
    report("other", others)
    assert [str(each) for each in others if len(each.buttons) > MOST_BUTTONS] == []
