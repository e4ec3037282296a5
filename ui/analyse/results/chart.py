"""A chart whose points can be pointed at, by mouse or keyboard."""

from __future__ import annotations

import html
from importlib import import_module
from typing import TYPE_CHECKING

import attrs
from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QFocusEvent, QHelpEvent, QKeyEvent, QMouseEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QLabel, QSizePolicy, QToolTip, QWidget

from simulator.analysis import CHANGE, Chart
from simulator.analysis.figures import spelled
from ui import theme
from ui.analyse.parts import in_one_line
from ui.widgets import Heading, column, set_role, tip

if TYPE_CHECKING:
    from ui.analyse.results.plot import Plot, Spot

_MOST_BARS = 80
"""A longer chart is cut short; the tables hold every row."""
_SLOW_IMPORTS = ("numpy", "pyqtgraph")
_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Up: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Down: 1}


def import_when_idle(owner: QObject, names: tuple[str, ...] = _SLOW_IMPORTS) -> None:
    """Import what draws charts, a piece at a time, so that the first result does not hold up the window."""

    def step() -> None:
        import_module(names[0])
        import_when_idle(owner, names[1:])

    if names:
        QTimer.singleShot(150, owner, step)


def _shape(chart: Chart) -> object:
    return chart.key, chart.title, [len(series.points) for series in chart.series]


class PlotView(QWidget):
    """The plot alone. It takes the height that its chart needs, unless it `fills` the room that it is given."""

    chosen = Signal(object)
    """A `Point` was clicked, or Enter was pressed on it."""

    def __init__(self, fills: bool = False, hint: str = "Click to watch such a fight.") -> None:
        super().__init__()
        self.chart: Chart | None = None
        self.plot: Plot | None = None
        self._before: Chart | None = None
        self._fills, self._hint = fills, hint
        self._cursor: float | None = None
        self._current = 0
        self._behind = False
        """The chart changed while it was scrolled out of sight, and is drawn once it is back."""
        self._ring = QFrame(self)
        self._ring.setFixedSize(16, 16)
        self._ring.hide()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMouseTracking(True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        theme.changed.connect(self._draw)

    @property
    def spots(self) -> list[Spot]:
        """The points on show."""
        return self.plot.spots if self.plot and self.chart else []

    def set_chart(self, chart: Chart, before: Chart | None = None) -> None:
        """Show a chart, and the values that it had in the result before."""
        if self.plot is None:
            from ui.analyse.results.plot import Plot

            self.plot = Plot(self)
            self.plot.widget.show()
            self._ring.raise_()
        if chart is not self.chart or before is not self._before:
            alike = self.chart is not None and _shape(self.chart) == _shape(chart) and (before is self._before)
            self.chart, self._before = chart, before
            self.setAccessibleName(chart.title)
            self._behind = True
            if not (alike and self.visibleRegion().isEmpty()):
                self._draw()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._behind:
            QTimer.singleShot(0, self, self._draw)

    def set_cursor(self, x: float | None) -> None:
        """Mark a place along a line chart."""
        self._cursor = x
        if self.plot is not None:
            self.plot.set_cursor(x)

    def point_of(self, spot: Spot) -> QPoint:
        """Where a point is in this widget."""
        assert self.plot is not None
        return self.plot.position(spot).toPoint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._fills or event.size().width() != event.oldSize().width():
            self._draw()
        elif self.plot is not None:
            self.plot.widget.setGeometry(self.rect())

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
            self._show_ring()
            spot = self.spots[self._current]
            QToolTip.showText(self.mapToGlobal(self.point_of(spot)), tip(self._words(spot)), self)
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space) and self._current < len(self.spots):
            self.chosen.emit(self.spots[self._current].point)
        else:
            event.ignore()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._show_ring()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._ring.hide()

    def _draw(self) -> None:
        if self.plot is not None and self.chart is not None:
            self._behind = False
            self.plot.widget.setGeometry(self.rect())
            height = self.plot.draw(self.chart, self._before, self.width())
            self.plot.set_cursor(self._cursor)
            if not self._fills:
                self.setFixedHeight(height)
            self._show_ring()

    def _show_ring(self) -> None:
        if self.hasFocus() and self.spots:
            self._current = min(self._current, len(self.spots) - 1)
            self._ring.setStyleSheet(f"border: 2px solid {theme.current().warning.name()}; border-radius: 8px")
            self._ring.move(self.point_of(self.spots[self._current]) - QPoint(8, 8))
            self._ring.show()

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
        from ui.analyse.results.plot import bar_shade, series_color

        parts = [html.escape(chart.x_label)] if chart.x_label else []
        parts += ["Percentage points"] * (chart.unit == CHANGE)
        names = in_one_line([series.name for series in chart.series], self.key.fontMetrics(), 300)
        for place, name in enumerate(names if len(names) > 1 else ()):
            name = html.escape(name).replace(" ", "&nbsp;")
            color = bar_shade(series_color(chart, place)).name(QColor.NameFormat.HexArgb)
            parts.append(f'<font color="{color}">■</font>&nbsp;{name}')
        parts += ["◇&nbsp;Previous result"] * any(spot.before for spot in self.view.spots)
        self.key.setText(" &nbsp;&nbsp; ".join(parts))
        self.key.setHidden(not parts)
