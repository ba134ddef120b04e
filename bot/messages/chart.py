"""Draws the recap's chart: a strip of HP over time for each creature.

Importing matplotlib is slow and large, so this module is imported only when a chart is wanted.
"""

from io import BytesIO
from math import ceil

from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from bot.messages.message import Chart, Trace

_PAPER, _INK, _RULE = "#2b2d31", "#f2f3f5", "#4e5058"
_EXACT, _BAND, _FALL, _DEATH = "#3ba55d", "#8a93a6", "#faa61a", "#ff5c5c"
_ONE_COLUMN = 5
_HALF_WIDTH = 24  # In letters.
_MOST_NUMBERS = 8
# The first comes with matplotlib. The others, where installed, cover Chinese, Japanese and Korean.
_FONTS = ("DejaVu Sans", "Noto Sans CJK SC", "Microsoft YaHei", "Malgun Gothic", "PingFang SC")


def draw(chart: Chart) -> BytesIO:
    """The chart as a PNG."""
    image = BytesIO()
    figure_of(chart).savefig(image, format="png", dpi=140)
    image.seek(0)
    return image


def figure_of(chart: Chart) -> Figure:
    """Narrow, with large type, so that a phone can read it."""
    # Discord shrinks a tall image, so a long list takes two columns.
    short_names = all(len(trace.name) <= _HALF_WIDTH for trace in chart.traces)
    columns = 2 if len(chart.traces) > _ONE_COLUMN and short_names else 1
    rows = ceil(len(chart.traces) / columns)
    figure = Figure(figsize=(5.4, 1.1 + 0.6 * rows), facecolor=_PAPER, layout="constrained")
    for index, trace in enumerate(chart.traces):
        column, row = divmod(index, rows)
        strip = figure.add_subplot(rows, columns, row * columns + column + 1)
        _draw_strip(strip, trace, chart)
        _number_rounds(strip, chart, labelled=row == rows - 1 or trace is chart.traces[-1])

    more = f" ({chart.left_out} more creatures are not drawn)" if chart.left_out else ""
    figure.supxlabel(f"Round{more}", color=_INK, fontsize=11)
    keys = [
        Patch(color=_EXACT, label="HP"),
        Line2D([], [], color=_FALL, marker="v", linestyle="", markersize=9, label="fell"),
        Line2D([], [], color=_DEATH, marker="X", linestyle="", markersize=9, label="died"),
    ]
    if not all(trace.exact for trace in chart.traces):
        keys.insert(1, Patch(color=_BAND, label="health band"))
    figure.legend(
        handles=keys,
        loc="outside upper center",
        ncols=len(keys),
        frameon=False,
        labelcolor=_INK,
        fontsize=11,
        columnspacing=1.2,
        handletextpad=0.4,
    )
    return figure


def _number_rounds(strip: Axes, chart: Chart, *, labelled: bool) -> None:
    """A line between rounds, and each one's number in the middle of it."""
    rounds = range(chart.first_round, chart.last_round + 1)
    numbered = rounds[:: ceil(len(rounds) / _MOST_NUMBERS)]
    strip.set_xticks(list(numbered), minor=True)
    strip.set_xticks([each + 0.5 for each in numbered], map(str, numbered))
    strip.set_xlim(rounds.start, rounds.stop)
    strip.grid(axis="x", which="minor", color=_RULE, linewidth=0.8)
    strip.tick_params(which="both", colors=_INK, length=0, labelsize=11, labelbottom=labelled)


def _draw_strip(strip: Axes, trace: Trace, chart: Chart) -> None:
    times = [time for time, _ in trace.points] + [chart.last_round + 1]
    heights = [height for _, height in trace.points] + [trace.points[-1][1]]
    strip.fill_between(times, heights, step="post", color=_EXACT if trace.exact else _BAND, lw=0)
    for marks, marker, color in ((trace.falls, "v", _FALL), (trace.deaths, "X", _DEATH)):
        strip.scatter(marks, [0.4] * len(marks), s=110, marker=marker, color=color, zorder=3)
    installed = font_manager.get_font_names()
    strip.set_title(
        trace.name,
        loc="left",
        pad=3,
        color=_INK,
        fontsize=12,
        fontfamily=[font for font in _FONTS if font in installed],
        parse_math=False,  # Or a name with dollar signs would be set as a formula.
    )
    strip.set(facecolor=_PAPER, ylim=(0, 1), yticks=[], axisbelow=False)
    strip.spines[:].set_color(_RULE)
