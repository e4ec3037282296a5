"""A chart whose points can be pointed at, by mouse or keyboard."""

from __future__ import annotations

import html

import attrs
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFontMetrics,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QLabel, QSizePolicy, QToolTip, QWidget

from simulator.analysis import Chart
from simulator.analysis.chart_layout import TEXT_SIZE, Layout, Spot, captions, lay_out, series_tone
from simulator.analysis.figures import spelled
from ui import theme
from ui.analyse.parts import in_one_line
from ui.analyse.results.plot import bar_shade, color_of, paint_chart
from ui.widgets import Heading, column, set_role, tip

_MOST_BARS = 80
"""A longer chart is cut short; the tables hold every row."""
_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Up: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Down: 1}


class PlotView(QWidget):
    """The plot alone. It takes the height that its chart needs, unless it `fills` the room that it is given."""

    chosen = Signal(object)
    """A `Point` was clicked, or Enter was pressed on it."""

    def __init__(self, fills: bool = False, hint: str = "Click to watch such a fight.") -> None:
        super().__init__()
        self.chart: Chart | None = None
        self._layout: Layout | None = None
        self._before: Chart | None = None
        self._fills, self._hint = fills, hint
        self._cursor: float | None = None
        self._current = 0
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMouseTracking(True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        theme.changed.connect(self._lay_out)

    @property
    def spots(self) -> list[Spot]:
        """The points on show."""
        return self._layout.spots if self._layout and self.chart else []

    def set_chart(self, chart: Chart, before: Chart | None = None) -> None:
        """Show a chart, and the values that it had in the result before."""
        if chart is not self.chart or before is not self._before:
            self.chart, self._before = chart, before
            self.setAccessibleName(chart.title)
            self._lay_out()

    def set_cursor(self, x: float | None) -> None:
        """Mark a place along a line chart."""
        self._cursor = x
        self.update()

    def point_of(self, spot: Spot) -> QPoint:
        """Where a point is in this widget."""
        return QPointF(*spot.at).toPoint()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.chart is None or self._layout is None:
            return
        with QPainter(self) as painter:
            paint_chart(painter, self.chart, self._layout, self._cursor)
            if self.hasFocus() and self.spots:
                painter.setPen(QPen(theme.current().warning, 2))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawEllipse(self.point_of(self.spots[self._current]), 7, 7)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._fills or event.size().width() != event.oldSize().width():
            self._lay_out()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            if spot := self._nearest(QPointF(event.pos())):
                QToolTip.showText(event.globalPos(), tip(self._words(spot)), self)
            return True
        return super().event(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        spot = self._nearest(event.position())
        live = spot is not None and (self._fills or spot.point.figure.sample is not None)
        self.setCursor(Qt.CursorShape.PointingHandCursor if live else Qt.CursorShape.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (spot := self._nearest(event.position())):
            self.chosen.emit(spot.point)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in _STEPS and self.spots:
            self._current = (self._current + _STEPS[key]) % len(self.spots)
            self.update()
            spot = self.spots[self._current]
            QToolTip.showText(self.mapToGlobal(self.point_of(spot)), tip(self._words(spot)), self)
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space) and self._current < len(self.spots):
            self.chosen.emit(self.spots[self._current].point)
        else:
            event.ignore()

    def _lay_out(self) -> None:
        if self.chart is None:
            return
        measure = QFontMetrics(theme.font(TEXT_SIZE)).horizontalAdvance
        self._layout = lay_out(self.chart, measure, self.width(), self.height() if self._fills else None, self._before)
        self._current = max(0, min(self._current, len(self.spots) - 1))
        if not self._fills:
            self.setFixedHeight(self._layout.height)
        self.update()

    def _nearest(self, at: QPointF) -> Spot | None:
        """The point in the row or column under the pointer."""
        if self.chart is None or not self.rect().contains(at.toPoint()):
            return None
        across = self.chart.kind == "bars"

        def distance(spot: Spot) -> tuple[float, float]:
            gap = QPointF(self.point_of(spot)) - at
            return (abs(gap.y()), abs(gap.x())) if across else (abs(gap.x()), abs(gap.y()))

        return min(self.spots, key=distance, default=None)

    def _words(self, spot: Spot) -> str:
        figure, several = spot.point.figure, self.chart is not None and len(self.chart.series) > 1
        lines = [spot.point.label, f"{spot.series}: {spelled(figure)}" if several else spelled(figure)]
        lines += [f"Before: {spelled(spot.before)}"] if spot.before else []
        return "\n".join(lines + [self._hint] * (self._fills or figure.sample is not None))


class ChartView(QWidget):
    """A plot with its title and key."""

    def __init__(self) -> None:
        super().__init__()
        self.title = Heading()
        self.view = PlotView()
        self.key = QLabel()
        self.key.setTextFormat(Qt.TextFormat.RichText)
        self.key.setWordWrap(True)
        self.key.setMinimumWidth(1)
        self.key.setStyleSheet("font-size: 11px")
        self.key.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        set_role(self.key, "muted")
        self._parts = column(self.title, self.view, self.key, spacing=0)
        self.setLayout(self._parts)
        self.setContentsMargins(0, 6, 0, 0)
        theme.changed.connect(self._write_key)

    def set_chart(self, chart: Chart, before: Chart | None = None) -> None:
        """Show a chart, and the values that it had in the result before."""
        rows = len(chart.series[0].points)
        most = max(1, _MOST_BARS // len(chart.series)) if chart.kind == "bars" else rows
        self.title.setText(chart.title + f" (the first {most} of {rows:,})" * (rows > most))
        if rows > most:
            chart = attrs.evolve(
                chart, series=tuple(attrs.evolve(each, points=each.points[:most]) for each in chart.series)
            )
        self.view.set_chart(chart, before)
        place = 1 if chart.kind == "bars" and len(chart.series) > 1 else 2  # The foot of many bars is out of sight.
        if self._parts.indexOf(self.key) != place:
            self._parts.removeWidget(self.key)
            self._parts.insertWidget(place, self.key)
        self._write_key()

    def _write_key(self) -> None:
        chart = self.view.chart
        if chart is None:
            return
        parts = [html.escape(caption) for caption in captions(chart)]
        names = in_one_line([series.name for series in chart.series], self.key.fontMetrics(), 300)
        for place, name in enumerate(names if len(names) > 1 else ()):
            name = html.escape(name).replace(" ", "&nbsp;")
            color = bar_shade(color_of(series_tone(chart, place), chart)).name(QColor.NameFormat.HexArgb)
            parts.append(f'<font color="{color}">■</font>&nbsp;{name}')
        parts += ["◇&nbsp;Previous result"] * any(spot.before for spot in self.view.spots)
        self.key.setText(" &nbsp;&nbsp; ".join(parts))
        self.key.setHidden(not parts)
