"""However many buttons a message is given, Discord accepts their layout."""

from itertools import chain

from bot.messages.parts import taps
from bot.messages.parts.buttons import (
    ROWS,
    button,
    choice,
    pack,
    tap_menu,
    with_controls,
    with_rows,
)
from bot.messages.parts.message import Message


def buttons(group, number):
    return tuple(button(f"{group}.{at}", taps.AskAboutBlow(group, at)) for at in range(number))


def labels(message):
    entries = chain(*message.rows, *(menu.choices for menu in message.menus))
    return [each.label for each in entries]


def test_a_full_menu_leaves_no_group_out_whole():
    shown = labels(with_controls(Message(), [buttons(1, 60), buttons(2, 3)]))
    assert (len(shown), shown[-3:]) == (34, ["2.0", "2.1", "2.2"])


def test_a_button_that_many_lines_share_takes_one_place_in_the_menu():
    groups = [buttons(1, 9), *[buttons(2, 1)] * 30, buttons(3, 24)]
    assert labels(with_controls(Message(), groups))[-1] == "3.23"


def test_an_id_is_not_repeated_within_a_group():
    assert pack([buttons(1, 2) * 2]) == (buttons(1, 2),)


def test_groups_share_rows_sooner_than_one_is_dropped():
    menus = tap_menu("More…", [choice("Page", taps.HelpPage())])
    groups = [buttons(group, size) for group, size in enumerate((1, 6, 3, 3, 1))]
    message = with_rows(Message(menus=menus), groups)
    assert list(chain(*message.rows)) == list(chain(*groups))
    assert len(message.rows) < ROWS
