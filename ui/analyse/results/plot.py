"""Draws a `Chart` with pyqtgraph. Importing this module is slow, so it waits for the first chart."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import attrs
import numpy
import pyqtgraph
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QFontMetrics
from PySide6.QtWidgets import QFrame, QWidget

from simulator.analysis import CHANGE, NUMBER, RATE, Chart, Figure, Point
from ui import theme
from ui.analyse.parts import in_two_lines

_TEXT = 11
_SYMBOLS = "ostph"
_DASHES = (Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DotLine, Qt.PenStyle.DashDotLine)


@attrs.frozen
class Spot:
    """Where a point is drawn, in the chart's own units."""

    x: float
    y: float
    series: str
    point: Point
    before: Figure | None


def series_color(chart: Chart, place: int) -> QColor:
    """The colour of a series. Those that are not sides keep clear of the first sides' colours."""
    colors, look = theme.current(), chart.series[place].look
    if look >= 0:
        return colors.side_color(look)
    others = (colors.door, colors.magic, colors.good, colors.accent, colors.danger, colors.muted)
    return others[place % len(others)] if len(chart.series) > 1 else colors.accent


def bar_shade(color: QColor) -> QColor:
    """A colour softened so that an error bar shows on it."""
    return theme.faded(color, 0.85 if theme.current().dark else 0.62)


def _bar_color(chart: Chart, place: int, figure: Figure) -> QColor:
    colors = theme.current()
    if figure.look >= 0:
        return colors.side_color(figure.look)
    if chart.unit == CHANGE and len(chart.series) == 1:
        return colors.good if (figure.low or 0) > 0 else colors.danger if (figure.high or 0) < 0 else colors.muted
    sided = any(point.figure.look >= 0 for point in chart.series[place].points)
    return colors.muted if sided else series_color(chart, place)


def _span(figure: Figure) -> tuple[float, float, float]:
    value = figure.value or 0.0
    return value if figure.low is None else figure.low, value, value if figure.high is None else figure.high


def scale(figures: Sequence[Figure], unit: str, most: int) -> list[tuple[float, str]]:
    """About `most` round ticks that span 0 and every interval."""
    ends = [0.0, *(end for figure in figures for end in _span(figure))]
    low, high = min(ends), max(max(ends), min(ends) + 0.01)
    power = 10 ** math.floor(math.log10((high - low) / most))
    step = next(power * n for n in (1, 2, 2.5, 5, 10) if power * n * most >= high - low - 1e-12)
    values = [n * step for n in range(math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9) + 1)]
    form = {RATE: "{:g}%", CHANGE: "{:+g}"}.get(unit, "{:g}")
    factor = 1 if unit == NUMBER else 100
    return [(each, form.format(round(each * factor, 6)).replace("-", "−") if each else "0") for each in values]


class Plot:
    """A plot that takes no input. Its items are made once and reused, as results arrive several times a second."""

    def __init__(self, parent: QWidget) -> None:
        self.widget: Any = pyqtgraph.PlotWidget(parent, background=None, enableMenu=False)
        self.widget.setFrameShape(QFrame.Shape.NoFrame)
        self.widget.setStyleSheet("background: transparent")
        self.widget.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.widget.setAntialiasing(True)
        self.spots: list[Spot] = []
        self._styled: object = None
        self._axes: dict[str, object] = {}
        self._metrics = QFontMetrics(theme.font(_TEXT))
        self._item = self.widget.getPlotItem()
        self._item.hideButtons()
        self._item.setMouseEnabled(False, False)
        self._item.setContentsMargins(0, 6, 0, 0)
        self._item.showAxis("right")
        self._grid = pyqtgraph.PlotCurveItem(connect="pairs")
        self._zero = pyqtgraph.InfiniteLine()
        self._bars = pyqtgraph.BarGraphItem(x=[0], height=[0], width=1)
        self._whiskers = pyqtgraph.ErrorBarItem()
        self._before = pyqtgraph.ScatterPlotItem(symbol="d", size=11)
        self._cursor = pyqtgraph.InfiniteLine()
        self._lines: list[tuple[Any, Any, Any, Any]] = []
        for depth, item in enumerate((self._grid, self._zero, self._bars, self._whiskers, self._before, self._cursor)):
            item.setZValue(depth)
            self._item.addItem(item, ignoreBounds=True)

    def draw(self, chart: Chart, before: Chart | None, width: int) -> int:
        """Draw for a width, with a diamond for each value that `before` had. Returns the height that suits it."""
        colors = theme.current()
        earlier = {(s.name, p.label): p.figure for s in (before.series if before else ()) for p in s.points}
        count = len(chart.series)
        self.spots = []
        for place, series in enumerate(chart.series):
            shift = (place - (count - 1) / 2) * 0.8 / count
            for row, point in enumerate(series.points):
                value = point.figure.value or 0.0
                x, y = (value, row + shift) if chart.kind == "bars" else (point.x, value)
                x = row + shift if chart.kind == "columns" else x
                self.spots.append(Spot(x, y, series.name, point, earlier.get((series.name, point.label))))
        if self._styled != (colors, chart.kind):
            self._styled = (colors, chart.kind)
            self._style(chart.kind == "bars")
        self._draw_lines(chart)
        self._draw_bars(chart)
        olds = [(spot, spot.before.value or 0.0) for spot in self.spots if spot.before is not None]
        places = [(old, spot.y) if chart.kind == "bars" else (spot.x, old) for spot, old in olds]
        self._before.setData([x for x, _ in places], [y for _, y in places], pen=colors.text, brush=colors.panel)
        figures = [figure for spot in self.spots for figure in (spot.point.figure, spot.before) if figure]
        return (self._across if chart.kind == "bars" else self._upright)(chart, figures, width)

    def set_cursor(self, x: float | None) -> None:
        """Draw an upright line, or none."""
        self._cursor.setVisible(x is not None)
        self._cursor.setValue(x or 0)

    def position(self, spot: Spot) -> QPointF:
        """Where a spot is in the widget."""
        return QPointF(self.widget.mapFromScene(self._item.vb.mapViewToScene(QPointF(spot.x, spot.y))))

    def _style(self, across: bool) -> None:
        colors = theme.current()
        for name in ("left", "right", "bottom"):
            axis = self._item.getAxis(name)
            axis.setPen(pyqtgraph.mkPen(None))
            axis.setTextPen(colors.text if across and name != "bottom" else colors.muted)
            axis.setStyle(tickFont=theme.font(_TEXT), tickLength=0, tickAlpha=0, hideOverlappingLabels=False)
            axis.setStyle(tickTextOffset=5)
        self._item.getAxis("bottom").setHeight(20)
        self._item.invertY(across)
        self._zero.setPen(colors.muted)
        self._zero.setAngle(90 if across else 0)
        self._cursor.setPen(pyqtgraph.mkPen(colors.text, width=1.5))

    def _across(self, chart: Chart, figures: list[Figure], width: int) -> int:
        measure, points = self._metrics.horizontalAdvance, chart.series[0].points
        room = min(max(measure(point.label) for point in points) + 2, int(width * 0.42))
        labels = list(enumerate(in_two_lines([point.label for point in points], self._metrics, room)))
        values = [(spot.y, spot.point.figure.text) for spot in self.spots]
        right = max(46, *(measure(text) + 10 for _, text in values))
        ticks = scale(figures, chart.unit, max(2, min(5, (width - room - right) // 55)))
        self._frame((labels, room + 10), (values, right), ticks)
        ends = (-0.5, len(points) - 0.5)
        self._draw_grid([value for value, _ in ticks for _ in ends], [end for _ in ticks for end in ends])
        margin = (ticks[-1][0] - ticks[0][0]) * 0.015
        self._item.setRange(xRange=(ticks[0][0] - margin, ticks[-1][0] + margin), yRange=ends, padding=0)
        pitch = max(30 if any("\n" in text for _, text in labels) else 22, 17 * len(chart.series))
        return 28 + pitch * len(points)

    def _upright(self, chart: Chart, figures: list[Figure], width: int) -> int:
        whole = [Figure("", 1.0)] if chart.kind == "line" and chart.unit == RATE else []
        height = self.widget.height()
        ticks = scale(figures + whole, chart.unit, 2 if 0 < height < 120 else 4)
        xs = [spot.x for spot in self.spots]
        margin = 0.6 if chart.kind == "columns" else (max(xs) - min(xs)) * 0.03 or 1.0
        ends = (min(xs) - margin, max(xs) + margin)
        points = chart.series[0].points
        named = chart.ticks or [(n if chart.kind == "columns" else p.x, p.label) for n, p in enumerate(points)]
        per_unit, edge, labels = (width - 58) / (ends[1] - ends[0]), -math.inf, []
        for x, text in named:
            half = self._metrics.horizontalAdvance(text) / 2 + 5
            if ends[0] <= x <= ends[1] and x * per_unit - half >= edge:
                labels.append((x, text))
                edge = x * per_unit + half
        self._frame((ticks, 42), ([], 16), labels)
        self._draw_grid([end for _ in ticks for end in ends], [value for value, _ in ticks for _ in ends])
        pad = (ticks[-1][0] - ticks[0][0]) * 0.04
        self._item.setRange(xRange=ends, yRange=(ticks[0][0] - pad, ticks[-1][0] + pad), padding=0)
        return 190 if chart.kind == "line" else 140

    def _frame(self, left: tuple[Any, int], right: tuple[Any, int], bottom: Any) -> None:
        for name, (ticks, width) in (("left", left), ("right", right), ("bottom", (bottom, 0))):
            if self._axes.get(name) != (ticks, width):
                self._axes[name] = (ticks, width)
                self._item.getAxis(name).setTicks([ticks, []])
                if width:
                    self._item.getAxis(name).setWidth(width)

    def _draw_grid(self, xs: list[float], ys: list[float]) -> None:
        self._grid.setData(xs, ys, connect="pairs", pen=theme.faded(theme.current().border, 0.7))

    def _draw_bars(self, chart: Chart) -> None:
        for item in (self._bars, self._whiskers):
            item.setVisible(chart.kind != "line")
        if chart.kind == "line":
            return
        low, value, high = numpy.array([_span(spot.point.figure) for spot in self.spots]).T
        xs, ys = numpy.array([(spot.x, spot.y) for spot in self.spots]).T
        brushes = [_bar_color(chart, n, point.figure) for n, each in enumerate(chart.series) for point in each.points]
        brushes = [bar_shade(color) for color in brushes]
        thick = 0.68 / len(chart.series)
        start, stop = numpy.minimum(value, 0), numpy.maximum(value, 0)
        if chart.kind == "bars":
            box = {"x0": start, "x1": stop, "y0": ys - thick / 2, "y1": ys + thick / 2}
            reach = {"left": value - low, "right": high - value, "top": None, "bottom": None}
        else:
            box = {"x0": xs - thick / 2, "x1": xs + thick / 2, "y0": start, "y1": stop}
            reach = {"bottom": value - low, "top": high - value, "left": None, "right": None}
        self._bars.setOpts(x=None, width=None, height=None, pen=pyqtgraph.mkPen(None), brushes=brushes, **box)
        self._whiskers.setData(x=xs, y=ys, beam=thick / 2, pen=pyqtgraph.mkPen(theme.current().text, width=1), **reach)

    def _draw_lines(self, chart: Chart) -> None:
        drawn = chart.series if chart.kind == "line" else ()
        while len(self._lines) < len(drawn):
            under, over = pyqtgraph.PlotCurveItem(), pyqtgraph.PlotCurveItem()
            band, line = pyqtgraph.FillBetweenItem(under, over), pyqtgraph.PlotDataItem(antialias=True)
            for item in (band, line):
                item.setZValue(2)
                self._item.addItem(item, ignoreBounds=True)
            self._lines.append((under, over, band, line))
        for place, (under, over, band, line) in enumerate(self._lines):
            for item in (band, line):
                item.setVisible(place < len(drawn))
            if place < len(drawn):
                color, points = series_color(chart, place), drawn[place].points
                xs = numpy.array([point.x for point in points], float)
                low, value, high = numpy.array([_span(point.figure) for point in points]).T
                under.setData(xs, low)
                over.setData(xs, high)
                band.setBrush(theme.faded(color, 0.22))
                pen = pyqtgraph.mkPen(color, width=2, style=_DASHES[place % len(_DASHES)])
                dots = {"symbol": _SYMBOLS[place % len(_SYMBOLS)], "symbolSize": 7 if len(points) < 16 else 3}
                line.setData(xs, value, pen=pen, symbolBrush=color, symbolPen=None, **dots)
