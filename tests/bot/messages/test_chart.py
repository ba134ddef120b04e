import shutil
import subprocess
import sys
from dataclasses import replace
from importlib.resources import files
from io import BytesIO
from xml.etree import ElementTree as ET

import pytest
from PIL import Image, ImageChops, ImageColor

from bot.messages.parts.message import Chart, Trace
from bot.messages.recap.chart import draw, svg_of
from bot.messages.recap.summary import recap
from rules.audience import GM, PUBLIC
from rules.recap import Beat, Tallies

LONG_NAME = "Ancient Red Dragon of the Wide Marshes 2"
GREEN, ORANGE, RED = "#3ba55d", "#faa61a", "#ff5c5c"


def beat(kind, hp, *, name="Troll", round_=1):
    secrecy = {"owner": None, "hidden": False, "revealed": False}
    return Beat(kind=kind, round=round_, creature=1, name=name, hp=hp, max_hp=100, **secrecy)


def recap_of(rounds, beats, audience):
    tallies = Tallies()
    for each in beats:
        tallies.add(each)
    return recap("x", rounds, tallies, audience)[-1]


def chart_of(*names, rounds=4, left_out=0, points=((0, 1),), falls=(), deaths=()):
    traces = tuple(
        Trace(name=name, exact=True, points=points, falls=falls, deaths=deaths) for name in names
    )
    return Chart(first_round=1, last_round=rounds, traces=traces, left_out=left_out)


def picture(chart):
    return Image.open(BytesIO(draw(chart))).convert("RGB")


def labels(chart):
    texts = ET.fromstring(svg_of(chart)).iterfind(".//{*}text")
    return [each.text.replace("\u200c", "") for each in texts]


@pytest.fixture
def fonts(tmp_path, monkeypatch):
    """An empty folder, which is the only one of the system's that resvg searches on Linux."""
    (tmp_path / "fonts.conf").write_text(f"<fontconfig><dir>{tmp_path}</dir></fontconfig>")
    monkeypatch.setenv("FONTCONFIG_FILE", str(tmp_path / "fonts.conf"))
    return tmp_path


def test_the_chart_marks_falls_and_deaths_in_their_rounds():
    beats = [beat("seen", 100), beat("fell", 0, round_=2), beat("died", 0, round_=4)]
    [trace] = recap_of(4, beats, PUBLIC).chart.traces
    assert [list(map(int, marks)) for marks in (trace.falls, trace.deaths)] == [[2], [4]]


def test_a_long_fight_of_many_copies_keeps_its_marks_and_its_last_health():
    def story(copy):
        hits = [beat("damaged", 100 - n // 2) for n in range(181)]
        if copy == 7:
            hits[89] = beat("fell", 0)
        return [replace(each, creature=copy, name=f"Troll {copy}") for each in hits]

    beats = [each for hits in zip(*map(story, range(1, 41)), strict=True) for each in hits]
    [trace] = recap_of(1, beats, GM).chart.traces
    assert trace.falls == (pytest.approx(1.5, abs=0.03),)
    assert (trace.points[0][1], trace.points[-1][1]) == (1, 0.1)


def test_a_secret_creatures_line_shows_only_its_band():
    def heights(hp, audience):
        [trace] = recap_of(1, [beat("seen", 100), beat("damaged", hp)], audience).chart.traces
        return trace.points

    assert heights(51, PUBLIC) == heights(99, PUBLIC)
    assert heights(51, GM) != heights(99, GM)


def test_health_falls_and_deaths_are_drawn_at_their_times():
    points = ((0, 1), (2, 0.5), (3, 0))
    image = picture(chart_of("Troll", points=points, falls=(3,), deaths=(4.5,)))
    strip = image.crop((20, 100, image.width - 20, image.height))  # Below the legend.

    def pixels(colour, time):
        x = int(strip.width * (time - 1) / 4)
        column = [strip.getpixel((x, y)) for y in range(strip.height)]
        return column.count(ImageColor.getrgb(colour))

    assert [pixels(GREEN, time) for time in (1.5, 2.5, 3.5)] == [44, 22, 0]
    assert [time for time in (2, 3, 4.5) if pixels(ORANGE, time)] == [3]
    assert [time for time in (2, 3, 4.5) if pixels(RED, time)] == [4.5]


def test_names_are_drawn_on_a_machine_with_no_fonts(fonts):
    # Two names of one length would look the same if they were dropped, or drawn as boxes.
    assert draw(chart_of("Troll")) != draw(chart_of("Ghoul"))
    assert draw(chart_of("Жук")) != draw(chart_of("Дуб"))


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux lets a test choose its fonts.")
def test_the_systems_fonts_draw_chinese_and_emoji(fonts):
    assert draw(chart_of("龍")) == draw(chart_of("王"))
    for font in (files("simcord.preview") / "static" / "fonts").iterdir():
        if font.name.startswith(("noto-sans-sc", "noto-color-emoji")):
            shutil.copy(font, fonts)
    assert draw(chart_of("龍")) != draw(chart_of("王"))
    assert draw(chart_of("Griffin 👍🏽")) != draw(chart_of("Griffin 👎🏽"))


def test_a_name_stays_text():
    markup = ["</text><rect/>", "&amp; &x; &", "<![CDATA[ ]]> <!--", "\"'{0} $x^2$"]
    chart = chart_of(*markup, "a\x00b\x1bc\uffffd")
    assert {*markup, "a b c d"} <= set(labels(chart))
    assert draw(chart).startswith(b"\x89PNG")


@pytest.mark.parametrize("name", [LONG_NAME, "\ufdfd" * 40, "@" * 40, "Z" + "\u0489" * 39])
def test_a_long_name_changes_nothing_outside_its_own_label(name):
    others = [f"Goblin {number}" for number in range(11)]
    short, long = picture(chart_of("Aria", *others)), picture(chart_of(name, *others))
    assert long.size == short.size
    _, top, right, bottom = ImageChops.difference(short, long).getbbox()
    assert right < short.width / 2
    assert bottom - top <= 44


def test_a_name_is_cut_only_where_it_does_not_fit_and_keeps_its_number():
    assert LONG_NAME in labels(chart_of(LONG_NAME))
    assert "Ancient Red Drag… 2" in labels(chart_of(*[LONG_NAME] * 6))


@pytest.mark.parametrize(
    ("rounds", "numbers"),
    [(1, [1]), (6, [1, 2, 3, 4, 5, 6]), (40, [10, 20, 30, 40]), (1000, [500, 1000])],
)
def test_as_many_rounds_are_numbered_as_fit_under_each_column(rounds, numbers):
    shown = labels(chart_of(*"ABCDEF", rounds=rounds))
    assert [int(label) for label in shown if label.isdigit()] == numbers * 2


def test_the_chart_says_how_many_creatures_it_leaves_out():
    assert "Round · 1 more creature not drawn" in labels(chart_of("Troll", left_out=1))


@pytest.mark.slow
def test_the_bot_starts_without_resvg_or_simcord():
    code = "import sys, bot.cli, bot.serve; print({'resvg_py', 'simcord'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
