"""Draws the recap's chart: a strip of HP over time for each creature.

Importing matplotlib is slow and large, so this module is imported only when a chart is wanted.
"""

from io import BytesIO

from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from bot.messages.message import Chart, Trace

_PAPER, _INK, _RULE = "#2b2d31", "#f2f3f5", "#4e5058"
_EXACT, _BAND, _FALL, _DEATH = "#3ba55d", "#8a93a6", "#faa61a", "#ff5c5c"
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
    strips = len(chart.traces)
    figure = Figure(figsize=(5.4, 1.1 + 0.62 * strips), facecolor=_PAPER, layout="constrained")
    axes = figure.subplots(strips, squeeze=False, sharex=True)[:, 0]
    for strip, trace in zip(axes, chart.traces, strict=True):
        _draw_strip(strip, trace, chart)

    bottom = axes[-1]
    bottom.set_xlim(chart.first_round, chart.last_round + 1)
    bottom.xaxis.set_major_locator(MaxNLocator(integer=True))
    more = f" ({chart.left_out} more creatures are not drawn)" if chart.left_out else ""
    bottom.set_xlabel(f"Start of round{more}", color=_INK, fontsize=11)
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
    strip.grid(axis="x", color=_RULE, linewidth=0.8)
    strip.tick_params(colors=_INK, length=0, labelsize=11)
    strip.spines[:].set_color(_RULE)
