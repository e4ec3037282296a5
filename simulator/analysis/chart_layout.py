"""Where each part of a chart goes. The window and the report both draw from this, and choose only the colours.

Places are in pixels from the top left corner.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Literal

import attrs

from simulator.analysis.figures import is_gain, is_loss
from simulator.analysis.results import CHANGE, NUMBER, RATE, Chart, Figure, Point
from simulator.wording import Measure, in_two_lines

TEXT_SIZE = 11
_LINE_HEIGHT = 14
_TOP, _FOOT, _GAP = 6, 22, 6
_BAR_SHARE, _GROUP_SHARE = 0.68, 0.8
"""How much of a row or column its bars fill, and how much they are spread over."""
_WIDEST_BAR = 48

Place = tuple[float, float]
Tick = tuple[float, str]


@attrs.frozen
class Tone:
    """What a colour stands for. `number` is the side's look, or the series' place."""

    kind: Literal["side", "series", "gain", "loss", "plain"]
    number: int = 0


@attrs.frozen
class Stroke:
    """A straight line. The axis is the grid line at 0, and a whisker is part of an interval's mark."""

    role: Literal["grid", "axis", "whisker"]
    start: Place
    end: Place


@attrs.frozen
class Text:
    """One line of text. `at` is halfway up it, at its start, its middle or its end."""

    role: Literal["tick", "label", "value"]
    text: str
    at: Place
    anchor: Literal["start", "middle", "end"]


@attrs.frozen
class Spot:
    """A point of a series: at `x` and `y` in the chart's own units, and drawn `at` a place."""

    x: float
    y: float
    at: Place
    series: str
    point: Point
    before: Figure | None
    """Its figure in the previous result."""


@attrs.frozen
class Bar:
    """A bar or a column. `box` is its left, top, width and height."""

    box: tuple[float, float, float, float]
    tone: Tone
    point: Point


@attrs.frozen
class Curve:
    """A series as a line with a marker at each spot. `band` is the outline of its intervals."""

    spots: tuple[Spot, ...]
    band: tuple[Place, ...]
    tone: Tone
    marker_radius: float


@attrs.frozen
class Axis:
    """Lays the values from `low` to `high` over the pixels from `start` to `end`."""

    low: float
    high: float
    start: float
    end: float

    def __call__(self, value: float) -> float:
        return self.start + (self.end - self.start) * (value - self.low) / (self.high - self.low)


@attrs.define
class Layout:
    """A chart's parts, to be drawn in this order: grid, bars, curves, whiskers, earlier values and texts."""

    height: int
    x: Axis
    y: Axis
    grid: list[Stroke] = attrs.Factory(list)
    bars: list[Bar] = attrs.Factory(list)
    curves: list[Curve] = attrs.Factory(list)
    whiskers: list[Stroke] = attrs.Factory(list)
    earlier: list[Place] = attrs.Factory(list)
    """Where the spots were in the previous result."""
    texts: list[Text] = attrs.Factory(list)
    spots: list[Spot] = attrs.Factory(list)


def lay_out(
    chart: Chart, measure: Measure, width: int, height: int | None = None, before: Chart | None = None
) -> Layout:
    """Fit a chart to a width. Bars take the height that their rows need; the other kinds may be given one."""
    earlier = {(s.name, p.label): p.figure for s in (before.series if before else ()) for p in s.points}
    shown = {(s.name, p.label) for s in chart.series for p in s.points}
    figures = [p.figure for s in chart.series for p in s.points] + [earlier[key] for key in shown & earlier.keys()]
    if chart.kind == "bars":
        layout = _frame_across(chart, figures, measure, width)
    else:
        layout = _frame_upright(chart, figures, measure, width, height or (190 if chart.kind == "line" else 140))
    for place, series in enumerate(chart.series):
        spots = [
            _spot(layout, chart, place, row, earlier.get((series.name, point.label)))
            for row, point in enumerate(series.points)
        ]
        layout.spots += spots
        if chart.kind == "line":
            layout.curves.append(_curve(layout, spots, series_tone(chart, place)))
        else:
            _add_bars(layout, chart, place, spots)
    for spot in layout.spots:
        if spot.before is not None:
            old = spot.before.value or 0.0
            layout.earlier.append((layout.x(old), spot.at[1]) if chart.kind == "bars" else (spot.at[0], layout.y(old)))
    return layout


def captions(chart: Chart) -> list[str]:
    """What the axes measure, for the chart's key."""
    return [chart.x_label] * bool(chart.x_label) + ["Percentage points"] * (chart.unit == CHANGE)


def series_tone(chart: Chart, place: int) -> Tone:
    """A series has its side's colour, if it has a side."""
    look = chart.series[place].look
    return Tone("side", look) if look >= 0 else Tone("series", place)


def scale(figures: Sequence[Figure], unit: str, most: int) -> list[Tick]:
    """About `most` round ticks that span 0 and every interval."""
    ends = [0.0, *(end for figure in figures for end in _span(figure))]
    low, high = min(ends), max(max(ends), min(ends) + 0.01)
    power = 10 ** math.floor(math.log10((high - low) / most))
    step = next(power * n for n in (1, 2, 2.5, 5, 10) if power * n * most >= high - low - 1e-12)
    values = [n * step for n in range(math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9) + 1)]
    form = {RATE: "{:g}%", CHANGE: "{:+g}"}.get(unit, "{:g}")
    factor = 1 if unit == NUMBER else 100
    return [(each, form.format(round(each * factor, 6)).replace("-", "−") if each else "0") for each in values]


def _span(figure: Figure) -> tuple[float, float, float]:
    value = figure.value or 0.0
    return value if figure.low is None else figure.low, value, value if figure.high is None else figure.high


def _axis_over(ticks: list[Tick], margin: float, start: float, end: float) -> Axis:
    low, high = ticks[0][0], ticks[-1][0]
    return Axis(low - margin * (high - low), high + margin * (high - low), start, end)


def _shift(chart: Chart, place: int) -> float:
    """How far from the middle of its row or column a series' bar stands, as a share of the row."""
    count = len(chart.series)
    return (place - (count - 1) / 2) * _GROUP_SHARE / count


def _frame_across(chart: Chart, figures: list[Figure], measure: Measure, width: int) -> Layout:
    """The axes and texts of bars: a row for each label, with the labels at the left and the values at the right."""
    names = [point.label for point in chart.series[0].points]
    room = min(max(map(measure, names)) + 2, width * 0.42)
    labels = [label.split("\n") for label in in_two_lines(names, measure, room)]
    values_width = max(46, *(measure(point.figure.text) + 10 for each in chart.series for point in each.points))
    left, right = room + 10, width - values_width
    pitch = max(30 if any(len(lines) > 1 for lines in labels) else 22, 17 * len(chart.series))
    bottom = _TOP + pitch * len(labels)
    ticks = scale(figures, chart.unit, max(2, min(5, int(right - left + 10) // 55)))
    x, y = _axis_over(ticks, 0.015, left, right), Axis(-0.5, len(labels) - 0.5, _TOP, bottom)
    layout = Layout(bottom + _FOOT, x, y)
    layout.grid += [Stroke("grid" if value else "axis", (x(value), _TOP), (x(value), bottom)) for value, _ in ticks]
    _label_foot(layout, ticks, measure, bottom)
    for row, lines in enumerate(labels):
        for number, line in enumerate(lines):
            middle = y(row) + (number - (len(lines) - 1) / 2) * _LINE_HEIGHT
            layout.texts.append(Text("label", line, (left - _GAP, middle), "end"))
        for place, series in enumerate(chart.series):
            at = (right + _GAP, y(row + _shift(chart, place)))
            layout.texts.append(Text("value", series.points[row].figure.text, at, "start"))
    return layout


def _frame_upright(chart: Chart, figures: list[Figure], measure: Measure, width: int, height: int) -> Layout:
    """The axes and texts of columns and lines. A line of rates always runs from 0 to 100%."""
    whole = [Figure("", 1.0)] if chart.kind == "line" and chart.unit == RATE else []
    ticks = scale(figures + whole, chart.unit, 2 if height < 120 else 4)
    left, right, bottom = max(42, *(measure(text) + _GAP for _, text in ticks)), width - 16, height - _FOOT
    points = chart.series[0].points
    if chart.kind == "columns":
        named: list[Tick] = [(number, point.label) for number, point in enumerate(points)]
        x = Axis(-0.6, len(points) - 0.4, left, right)
    else:
        named = list(chart.ticks) or [(point.x, point.label) for point in points]
        xs = [point.x for series in chart.series for point in series.points]
        margin = (max(xs) - min(xs)) * 0.03 or 1.0
        x = Axis(min(xs) - margin, max(xs) + margin, left, right)
    y = _axis_over(ticks, 0.04, bottom, _TOP)
    layout = Layout(height, x, y)
    for value, text in ticks:
        layout.grid.append(Stroke("grid" if value else "axis", (left, y(value)), (right, y(value))))
        layout.texts.append(Text("tick", text, (left - _GAP, y(value)), "end"))
    _label_foot(layout, named, measure, bottom)
    return layout


def _label_foot(layout: Layout, ticks: list[Tick], measure: Measure, bottom: float) -> None:
    """Label the x axis from the left, leaving out each label that would touch the one before."""
    free = -math.inf
    for value, text in ticks:
        middle, half = layout.x(value), measure(text) / 2 + 3
        if layout.x.low <= value <= layout.x.high and middle - half >= free:
            layout.texts.append(Text("tick", text, (middle, bottom + _FOOT / 2 + 1), "middle"))
            free = middle + half


def _spot(layout: Layout, chart: Chart, place: int, row: int, before: Figure | None) -> Spot:
    series = chart.series[place]
    point = series.points[row]
    along, value = point.x if chart.kind == "line" else row + _shift(chart, place), point.figure.value or 0.0
    x, y = (value, along) if chart.kind == "bars" else (along, value)
    return Spot(x, y, (layout.x(x), layout.y(y)), series.name, point, before)


def _curve(layout: Layout, spots: list[Spot], tone: Tone) -> Curve:
    lows = [(spot.at[0], layout.y(_span(spot.point.figure)[0])) for spot in spots]
    highs = [(spot.at[0], layout.y(_span(spot.point.figure)[2])) for spot in spots]
    return Curve(tuple(spots), (*highs, *reversed(lows)), tone, 3.5 if len(spots) < 16 else 1.5)


def _add_bars(layout: Layout, chart: Chart, place: int, spots: list[Spot]) -> None:
    """A series' bars and whiskers. Columns are worked out as if they lay across, and then turned upright."""
    across = chart.kind == "bars"
    values, rows = (layout.x, layout.y) if across else (layout.y, layout.x)
    thick = min(_WIDEST_BAR, (rows(1) - rows(0)) * _BAR_SHARE / len(chart.series))
    sided = any(spot.point.figure.look >= 0 for spot in spots)

    def turned(first: float, second: float) -> Place:
        return (first, second) if across else (second, first)

    for spot in spots:
        figure, middle = spot.point.figure, spot.at[1] if across else spot.at[0]
        low, value, high = map(values, _span(figure))
        start, end = sorted((values(0), value))
        box = (*turned(start, middle - thick / 2), *turned(end - start, thick))
        layout.bars.append(Bar(box, _bar_tone(chart, place, figure, sided), spot.point))
        if figure.low is not None:
            layout.whiskers.append(Stroke("whisker", turned(low, middle), turned(high, middle)))
            for cap in (low, high):
                ends = turned(cap, middle - thick / 4), turned(cap, middle + thick / 4)
                layout.whiskers.append(Stroke("whisker", *ends))


def _bar_tone(chart: Chart, place: int, figure: Figure, among_sides: bool) -> Tone:
    if figure.look >= 0:
        return Tone("side", figure.look)
    if chart.unit == CHANGE and len(chart.series) == 1:
        return Tone("gain" if is_gain(figure) else "loss" if is_loss(figure) else "plain")
    return Tone("plain") if among_sides else series_tone(chart, place)
