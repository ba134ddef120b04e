"""The codec between a tap and its id."""

from dataclasses import dataclass, fields, is_dataclass, replace
from typing import Literal, get_args, get_origin

import pytest

import bot.cogs  # noqa: F401 (It imports every use case, which registers the taps.)
from bot.messages.parts import taps
from bot.messages.parts.message import Button, Message
from bot.messages.parts.pick import Pick
from bot.messages.parts.tap import BY_VERB, LONGEST_ID, FightTap, opening_id, parse_id
from bot.messages.screens.use_options import _ADD_ONS_OFFERED
from bot.service.context import Reply, Request
from bot.service.encounter import permissions
from bot.service.use_cases.base import ON_TAP, reads
from rules import limits
from rules.commands.action_lists import with_text
from tests.rules.fight import BOOK, Fight

ROUTED_BY_THE_COG = taps.Choose, taps.UseOnPicked, taps.PasteForm
SNOWFLAKE = 2**63 - 1
# Any other number counts things within one fight.
LARGEST = {
    "encounter": SNOWFLAKE,
    "member": SNOWFLAKE,
    "action": 2**32,
    "guard": 999_999,
    "condition": 2**32,
    "entry": 2**32,
    "cure": 2**32,
    "form": 2**32,
}
LARGEST |= {
    "alternative": 9,
    "advantage": 9,
    "disadvantage": 9,
    "thrown": 20,
    "points": limits.USES,
    "level": 9,
    "cover": 5,
    "sneak_features": 9,
    "add_ons": 2**_ADD_ONS_OFFERED - 1,
}


# An attack picks no cure or form, and those pick none of an attack's options.
NOT_TOGETHER = [
    {"cure": None, "form": None, "points": None},
    {"cure": None, "add_ons": None, "range": None, "cover": 0, "thrown": None, "points": None},
]


def largest(hint, name=""):
    if is_dataclass(hint):
        return hint(**{each.name: largest(each.type, each.name) for each in fields(hint)})
    if get_origin(hint) is Literal:
        return max(get_args(hint), key=len)
    if get_origin(hint) is tuple:
        return (largest(int),)
    if get_args(hint):
        return largest(get_args(hint)[0], name)
    return {int: LARGEST.get(name, 999_999), bool: True, str: "a: 1% #я.c"}[hint]


@pytest.mark.parametrize("kind", BY_VERB.values(), ids=BY_VERB)
def test_every_tap_has_a_use_case_and_an_id_that_fits_and_reads_back(kind):
    tap = largest(kind)
    if isinstance(tap, taps.Tool | taps.Panel | taps.TurnPanel):
        tap = replace(tap, pick=tap.pick.subject)
    elif isinstance(tap, taps.Use):  # A use with `others` is offered only if it fits.
        tap = replace(tap, pick=replace(tap.pick, others=()))
    if isinstance(tap, taps.Use | taps.Aim):  # So is one with several dice.
        tap = replace(tap, pick=replace(tap.pick, later_dice=()))
    if isinstance(tap, taps.UseOnPicked | taps.UseThrown):  # Its targets are picked later.
        tap = replace(tap, targets=())
    assert kind in ON_TAP or kind in ROUTED_BY_THE_COG
    assert parse_id(tap.id) == tap
    cases = NOT_TOGETHER[isinstance(tap, taps.UseInForm) :]
    for left_out in cases if isinstance(tap, taps.Use | taps.Aim) else [{}]:
        tried = replace(tap, pick=replace(tap.pick, **left_out)) if left_out else tap
        assert len(tried.id) <= LONGEST_ID
        openings = {opening_id(tried.id) for _ in range(4)}
        assert len(openings) > 1
        assert all(len(each) <= LONGEST_ID and parse_id(each) == tried for each in openings)


@pytest.mark.parametrize(
    "tap",
    [
        taps.Use(1, 0, Pick(2, action=0, alternative=0), (3, 4)),
        taps.Use(1, 0, Pick(2)),
        taps.PasteForm(private=False),
    ],
)
def test_zero_false_and_nothing_are_told_apart(tap):
    assert parse_id(tap.id) == tap


@pytest.mark.parametrize(
    ("id_", "tap"),
    [
        ("end_turn:1:2", taps.EndTurn(1, 2)),
        ("carry:1:2", taps.Carry(1, 2)),
        ("execute:1:2:3", taps.Execute(1, 2, by=3)),
        ("answer:1:2:evade", taps.Answer(1, 2, "evade")),
        ("remedy:1:2:burning", taps.Remedy(1, 2, "burning")),
        ("log:1:2:0", taps.LogPage(1, 2)),
        ("next_fight:%D1%8F%27s", taps.NextFight("я's")),
        ("paste:0", taps.PasteForm(private=False)),
        ("answer:1:2:evade:shield", None),
        ("aim:1:2:_ga:k12:ask", None),
        ("use:1:2:t3_4:5:_:k12:0", None),
        ("use:1:2:foes:5:_:left:ask", None),
        ("amount:1:heal:2:_g", None),
        ("panel:1:2:_", None),
        ("switch:1", None),
        ("end_turn:1", None),
        ("stand:1:2:3", None),
    ],
)
def test_an_id_of_an_earlier_release_means_the_same_or_nothing(id_, tap):
    assert parse_id(f"wk:{id_}") == tap


EVERY_OPTION = Pick(2, True, 3, 4, 5, 6, "long", True, 7, 8, 1, True, True, 9, True, (10, 11), 12)


@pytest.mark.parametrize(
    ("id_", "tap"),
    [
        (
            "use:1:13:2:1:3:4:5:6:long:1:7:8:1:1:1:9:1:10.11:12:14.15",
            taps.Use(1, 13, EVERY_OPTION, (14, 15)),
        ),
        ("use:1:13:2::3:::::::::::::::14", taps.Use(1, 13, Pick(2, action=3), (14,))),
        ("undo:1:2:::::::::::::::::3", taps.Undo(1, Pick(2), 3)),
    ],
)
def test_what_follows_a_pick_is_where_0_3_0_put_it(id_, tap):
    assert (tap.id, parse_id(f"wk:{id_}")) == (f"wk:{id_}", tap)


def test_a_pick_that_gains_fields_reads_the_ids_from_before(monkeypatch):
    @dataclass(frozen=True)
    class Longer(Pick):
        word: str = ""
        numbers: tuple[int, ...] = ()

    class Later(FightTap):
        verb = "undo"
        pick: Longer
        last_entry: int

    new = Later(1, Longer(2, points=4, word="a;b:c", numbers=(5, 6)), 3)
    assert parse_id(new.id) is None
    monkeypatch.setitem(BY_VERB, "undo", Later)
    assert parse_id(taps.Undo(1, Pick(2, points=4), 3).id) == Later(1, Longer(2, points=4), 3)
    assert parse_id(new.id) == new


def test_a_pick_keeps_all_its_options_through_an_aim():
    user = Fight().seat_party()["Aria"]
    user = replace(user, stats=with_text(user.stats, "Smite", "on hit: 2d8 radiant", BOOK)[0])
    aim = EVERY_OPTION.aim(user)
    assert (aim.add_ons, aim.ask, aim.call.thrown, aim.points) == (("Smite",), False, 7, 12)
    bare = Pick(2, together=True, action=3, reaction=True, others=(10, 11))
    assert bare.with_aim(aim, user) == EVERY_OPTION


def test_a_tap_has_only_one_use_case():
    def second(_: Request, tap: taps.Panel) -> Reply: ...

    with pytest.raises(TypeError, match="Two use cases serve the tap Panel"):
        reads(permissions.anyone)(second)


async def test_an_outdated_button_says_where_to_find_a_fresh_one(table):
    old = Button(label="Old", id="wk:aim:1:2:_:k12:ask")
    await table.queue(Message(text="Old", rows=((old,),)), due=0)
    await table.wait(2)
    said = await table.ana.click("Old")
    assert (said.private, said.posts) == (True, [])
    assert "/status" in said.text
