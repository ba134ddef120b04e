"""Whom the recap's chart shows, and the points of each strip."""

from collections import Counter

from bot.messages.message import Chart, Trace
from bot.messages.recap_rows import RecapRow
from rules.audience import Band, band
from rules.recap import Beat

_BAND_HEIGHT: dict[Band, float] = {"unhurt": 1, "hurt": 0.75, "bloodied": 0.5, "near death": 0.25}
_STRIPS = 12
_MOST_POINTS = 400  # Of a strip, which is narrower than this many pixels.


def chart_of(rows: list[RecapRow], rounds: int) -> Chart | None:
    """A strip for each row that dealt damage, or to which something happened."""
    mattered = sorted((row for row in rows if row.dealt or _changes(row)), key=_importance)
    drawn = mattered[:_STRIPS]
    if not (changes := [beat for row in drawn for beat in _changes(row)]):
        return None
    times = _times(sorted(point for row in drawn for point in _points(row)))
    return Chart(
        first_round=min(beat.round for beat in changes) and 1,
        last_round=rounds,
        traces=tuple(_trace(row, times) for row in drawn),
        left_out=sum(len(row.tallies) for row in mattered[_STRIPS:]),
    )


def _importance(row: RecapRow) -> tuple[bool, int]:
    """Players' creatures, and then those that dealt and took most, by what the audience knows."""
    struck = sum(each.taken if row.exact else each.rolled_by.total() for each in row.tallies)
    return not row.played, -(struck + row.dealt + len(_changes(row)))


def _points(row: RecapRow) -> list[tuple[int, Beat]]:
    return [point for each in row.tallies for point in each.points]


def _changes(row: RecapRow) -> list[Beat]:
    return [beat for _, beat in _points(row) if beat.kind != "seen"]


def _trace(row: RecapRow, times: dict[int, float]) -> Trace:
    """The health of copies is the mean of those that have come in."""
    beats = sorted((at, n, beat) for n, each in enumerate(row.tallies) for at, beat in each.points)
    heights, points, total = dict[int, float](), dict[float, float](), 0.0
    for at, copy, beat in beats:
        total -= heights.get(copy, 0)
        heights[copy] = _height(beat, row.exact)
        total += heights[copy]
        points[times[at]] = round(total / len(heights), 6)
    *earlier, last = points.items()

    def moments(kind: str) -> tuple[float, ...]:
        return tuple(dict.fromkeys(times[at] for at, _, beat in beats if beat.kind == kind))

    return Trace(
        name=row.name,
        exact=row.exact,
        points=(*earlier[:: len(earlier) // _MOST_POINTS + 1], last),
        falls=moments("fell"),
        deaths=moments("died"),
        revivals=moments("revived"),
    )


def _times(points: list[tuple[int, Beat]]) -> dict[int, float]:
    """When each point came, by its place in the story. A round's changes are spread over it."""
    moments, latest = {}, Counter[int]()
    for at, beat in points:
        # A fall belongs at the moment of the blow that caused it.
        latest[beat.round] += not (beat.kind in ("seen", "fell") or beat.cause == "wounds")
        moments[at] = latest[beat.round]
    return {at: beat.round + moments[at] / (latest[beat.round] + 1) for at, beat in points}


def _height(beat: Beat, exact: bool) -> float:
    if exact or not beat.hp:
        return beat.hp / beat.max_hp
    return _BAND_HEIGHT[band(beat.hp, beat.max_hp)]
