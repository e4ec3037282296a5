"""Paints a chart's layout in the theme's colours."""

from __future__ import annotations

import math
from collections.abc import Iterable

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from simulator.analysis import Chart
from simulator.analysis.chart_layout import TEXT_SIZE, Curve, Layout, Place, Stroke, Text, Tone
from ui import theme

_DASHES = (Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DotLine, Qt.PenStyle.DashDotLine)
_MARKERS = ((16, 0), (4, 45), (3, 90), (5, -90), (6, 0))
"""The marker of each line, as its number of corners and the angle of the first: a circle, a square and so on."""
_ANCHORS = {"start": 0.0, "middle": 0.5, "end": 1.0}


def color_of(tone: Tone, chart: Chart) -> QColor:
    """Series that are not sides keep clear of the first sides' colours."""
    colors = theme.current()
    if tone.kind == "side":
        return colors.side_color(tone.number)
    if tone.kind == "series":
        others = (colors.door, colors.magic, colors.good, colors.accent, colors.danger, colors.muted)
        return others[tone.number % len(others)] if len(chart.series) > 1 else colors.accent
    return {"gain": colors.good, "loss": colors.danger, "plain": colors.muted}[tone.kind]


def bar_shade(color: QColor) -> QColor:
    """A colour softened so that an error bar shows on it."""
    return theme.faded(color, 0.85 if theme.current().dark else 0.62)


def paint_chart(painter: QPainter, chart: Chart, layout: Layout, cursor: float | None) -> None:
    """Paint a chart, with an upright line at the x of `cursor`."""
    colors = theme.current()
    _paint_strokes(painter, layout.grid)
    for bar in layout.bars:
        painter.fillRect(QRectF(*bar.box), bar_shade(color_of(bar.tone, chart)))
    _paint_strokes(painter, layout.whiskers)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for place, curve in enumerate(layout.curves):
        _paint_curve(painter, curve, color_of(curve.tone, chart), place)
    painter.setPen(colors.text)
    painter.setBrush(colors.panel)
    for at in layout.earlier:
        painter.drawPolygon(_polygon([(0, -5.5), (4.5, 0), (0, 5.5), (-4.5, 0)]).translated(*at))
    if cursor is not None and layout.x.low <= cursor <= layout.x.high:
        painter.setPen(QPen(colors.text, 1.5))
        painter.drawLine(QLineF(layout.x(cursor), layout.y.start, layout.x(cursor), layout.y.end))
    painter.setFont(theme.font(TEXT_SIZE))
    for text in layout.texts:
        _paint_text(painter, text)


def _polygon(places: Iterable[Place]) -> QPolygonF:
    return QPolygonF([QPointF(*place) for place in places])


def _paint_strokes(painter: QPainter, strokes: list[Stroke]) -> None:
    colors = theme.current()
    pens = {"grid": theme.faded(colors.border, 0.7), "axis": colors.muted, "whisker": colors.text}
    for stroke in strokes:
        painter.setPen(pens[stroke.role])
        painter.drawLine(QLineF(*stroke.start, *stroke.end))


def _paint_curve(painter: QPainter, curve: Curve, color: QColor, place: int) -> None:
    """Lines differ by their dashes and markers as well as by colour."""
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.faded(color, 0.22))
    painter.drawPolygon(_polygon(curve.band))
    corners, first = _MARKERS[place % len(_MARKERS)]
    radius = curve.marker_radius * (1.3 if corners < 5 else 1)
    angles = (math.radians(first + 360 * corner / corners) for corner in range(corners))
    marker = _polygon((radius * math.cos(angle), radius * math.sin(angle)) for angle in angles)
    painter.setBrush(color)
    for spot in curve.spots:
        painter.drawPolygon(marker.translated(*spot.at))
    painter.setPen(QPen(color, 2, _DASHES[place % len(_DASHES)]))
    painter.drawPolyline(_polygon(spot.at for spot in curve.spots))


def _paint_text(painter: QPainter, text: Text) -> None:
    colors, metrics, (x, y) = theme.current(), painter.fontMetrics(), text.at
    painter.setPen(colors.muted if text.role == "tick" else colors.text)
    left = x - _ANCHORS[text.anchor] * metrics.horizontalAdvance(text.text)
    painter.drawText(QPointF(left, y + metrics.capHeight() / 2), text.text)
