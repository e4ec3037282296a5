"""Charts as SVG."""

from __future__ import annotations

import math

from simulator.analysis.figures import is_gain, is_loss, spelled
from simulator.analysis.labels import told_apart
from simulator.analysis.report.markup import Markup, colour, dot, tag
from simulator.analysis.results import CHANGE, NUMBER, Chart, Figure, Point

_WIDTH, _HEIGHT, _LETTER, _LONGEST = 520, 230, 6.3, 34
_TINTS = (5, 2, 4, 3, 6, 0, 1)


class _Scale:
    """Round ticks that cover a chart's intervals and 0, laid from pixel `start` to pixel `end`."""

    def __init__(self, chart: Chart, start: float, end: float) -> None:
        figures = [point.figure for series in chart.series for point in series.points]
        values = [0.0, *(each for f in figures for each in (f.value, f.low, f.high) if each is not None)]
        span = max(values) - min(values) or 0.01
        power = 10 ** math.floor(math.log10(span / 5))
        step = next(power * size for size in (1, 2, 5, 10) if power * size * 6 >= span)
        first = math.floor(min(values) / step + 1e-9)
        self.ticks: list[float] = [
            n * step for n in range(first, max(first + 1, math.ceil(max(values) / step - 1e-9)) + 1)
        ]
        self.unit, self.start, self.end = chart.unit, start, end

    def __call__(self, value: float | None) -> float:
        return self.start + (self.end - self.start) * ((value or 0) - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])

    def text(self, tick: float) -> str:
        if self.unit == CHANGE:
            return f"{100 * tick:+.6g}".replace("-", "−") if tick else "0"
        return f"{tick:g}" if self.unit == NUMBER else f"{100 * tick:.6g}%"


def chart_svg(chart: Chart) -> Markup:
    """A chart with its legend. Whiskers and bands are 95% intervals."""
    height, parts = _bars(chart) if chart.kind == "bars" else _upright(chart)
    keys = [tag("span", dot(_tint(chart, n)), series.name) for n, series in enumerate(chart.series)]
    svg = tag("svg", *parts, viewBox=f"0 0 {_WIDTH} {height}", role="img", aria_label=chart.title, class_="chart")
    return tag("div", svg, tag("p", *keys, class_="legend") if len(keys) > 1 else "")


def _paint(chart: Chart, number: int, figure: Figure) -> str:
    if chart.unit == CHANGE:
        return "gain" if is_gain(figure) else "loss" if is_loss(figure) else "plain"
    series = chart.series[number]
    if any(point.figure.look >= 0 for point in series.points):
        return colour(figure.look)
    return colour(_tint(chart, number))


def _tint(chart: Chart, number: int) -> int:
    """A series has its side's colour, or else one unlike those of the first two sides."""
    look = chart.series[number].look
    return look if look >= 0 else _TINTS[number % len(_TINTS)]


def _tip(point: Point) -> Markup:
    return tag("title", f"{point.label}: {spelled(point.figure)}")


def _short(label: str) -> str:
    return label if len(label) <= _LONGEST else f"{label[: _LONGEST - 1]}…"


def _bars(chart: Chart) -> tuple[int, list[Markup]]:
    labels, count = told_apart([point.label for point in chart.series[0].points], _short), len(chart.series)
    thick = 12 if count > 1 else 16 if len(labels) > 4 else 28
    pitch, left = thick * count + 9, 14 + _LETTER * max(len(label) for label in labels)
    bottom, scale = (
        4 + pitch * len(labels),
        _Scale(chart, left, _WIDTH - 26 - 7 * max(len(p.figure.text) for s in chart.series for p in s.points)),
    )
    parts = []
    for tick in scale.ticks:
        parts.append(tag("path", d=f"M{scale(tick):.1f} 0V{bottom}", class_="grid" if tick else "axis"))
        parts.append(tag("text", scale.text(tick), x=scale(tick), y=bottom + 15, class_="tick mid"))
    for row, label in enumerate(labels):
        top = 6 + row * pitch
        parts.append(tag("text", label, x=left - 8, y=top + thick * count / 2 + 4, class_="end"))
        for number, series in enumerate(chart.series):
            figure, y = series.points[row].figure, top + number * thick
            (x1, x2), paint = sorted((scale(0), scale(figure.value))), _paint(chart, number, figure)
            box = {"x": x1, "y": y, "width": x2 - x1, "height": thick - 1}
            parts.append(tag("rect", _tip(series.points[row]), **box, rx=2, class_=paint))
            if figure.low is not None:
                low, high, middle = scale(figure.low), scale(figure.high), y + thick / 2 - 0.5
                line = f"M{low:.1f} {middle - 3}v6m0 -3H{high:.1f}m0 -3v6"
                parts.append(tag("path", d=line, class_="whisker"))
            parts.append(tag("text", figure.text, x=_WIDTH - 2, y=y + thick / 2 + 3.5, class_="end value"))
    if chart.unit == CHANGE:
        parts.append(tag("text", "points", x=_WIDTH - 2, y=bottom + 15, class_="tick end"))
    return bottom + 22, parts


def _upright(chart: Chart) -> tuple[int, list[Markup]]:
    points, left, right, bottom = chart.series[0].points, 44, _WIDTH - 14, _HEIGHT - 38
    scale, first, last = _Scale(chart, bottom, 8), points[0].x, points[-1].x
    slot = (right - left) / len(points)
    margin = slot / 2 if chart.kind == "columns" or first == last else 10

    def across(x: float) -> float:
        return left + margin + (right - left - 2 * margin) * (x - first) / (last - first or 1)

    parts = [tag("text", chart.x_label, x=(left + right) / 2, y=_HEIGHT - 4, class_="tick mid")]
    for tick in scale.ticks:
        parts.append(tag("path", d=f"M{left} {scale(tick):.1f}H{right}", class_="grid" if tick else "axis"))
        parts.append(tag("text", scale.text(tick), x=left - 6, y=scale(tick) + 4, class_="tick end"))
    free = -math.inf
    for x, label in chart.ticks or [(point.x, point.label) for point in points]:
        if first <= x <= last and across(x) - (half := _LETTER * len(label) / 2 + 5) >= free:
            parts.append(tag("text", label, x=across(x), y=bottom + 15, class_="tick mid"))
            free = across(x) + half
    for number, series in enumerate(chart.series):
        paint = _paint(chart, number, series.points[0].figure)
        spots = [(across(point.x), point) for point in series.points]
        if chart.kind == "columns":
            width = min(40.0, 0.84 * slot) / len(chart.series)
            for x, point in spots:
                y, x = scale(point.figure.value), x + (number - len(chart.series) / 2) * width
                parts.append(tag("rect", _tip(point), x=x, y=y, width=width, height=bottom - y, rx=2, class_=paint))
            continue
        highs, lows, values = (
            [f"{x:.1f},{scale(getattr(point.figure, end)):.1f}" for x, point in spots]
            for end in ("high", "low", "value")
        )
        parts.append(tag("polygon", points=" ".join(highs + lows[::-1]), class_=f"band {paint}"))
        parts.append(tag("polyline", points=" ".join(values), class_=f"line {paint}"))
        size = 3.5 if len(spots) < 20 else 2
        parts += [tag("circle", _tip(p), cx=x, cy=scale(p.figure.value), r=size, class_=paint) for x, p in spots]
    return _HEIGHT, parts
