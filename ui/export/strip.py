"""A lesson as a strip of equal panels."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter

from ui.board.canvas import NO_BRUSH, inset, pen, write
from ui.board.terrain import Terrain
from ui.board.text import wrapped
from ui.export import output
from ui.export.figure import Figure, check_size
from ui.export.panels import figures, lesson_panels, series_title
from ui.export.request import Request

_GAP, _TITLE, _TITLE_ROW = 12, 22, 32
_ONE_ROW = 4
"""A longer lesson wraps into rows."""


class Strip:
    """Every panel has the size of the largest figure, and the maps of a row are level."""

    count = 1

    def __init__(self, request: Request, terrain: Terrain | None = None) -> None:
        self.request, self.title = request, series_title(request)
        self.figures = list(figures(lesson_panels(request, terrain), terrain))
        self.cell_px, self._unit = self.figures[0].cell_px, max(each.unit for each in self.figures)
        self._map_top = max(each.map.top() for each in self.figures)
        self.panel = QSizeF(
            max(each.size.width() for each in self.figures),
            max(each.size.height() - each.map.top() for each in self.figures) + self._map_top,
        )
        steps, self._gap = len(self.figures), round(_GAP * self._unit)
        self.columns = min(steps, request.columns or math.ceil(steps / math.ceil(steps / _ONE_ROW)))
        width = self.columns * (self.panel.width() + self._gap) + self._gap
        self._titles = [] if request.bare else wrapped(self.title, _TITLE, width / self._unit - 2 * _GAP, True, 3)
        self._top = self._gap + round(len(self._titles) * (_TITLE_ROW + 4) * self._unit)
        self.size = QSizeF(width, self._top + math.ceil(steps / self.columns) * (self.panel.height() + self._gap))

    def check_size(self, format: str) -> None:
        """Refuse a strip that is too large for a format."""
        check_size(self.size, self.cell_px, format)

    def place(self, step: int) -> QRectF:
        """Where a step's panel is."""
        row, column = divmod(step, self.columns)
        x = self._gap + column * (self.panel.width() + self._gap)
        return QRectF(QPointF(x, self._top + row * (self.panel.height() + self._gap)), self.panel)

    def offset(self, figure: Figure) -> QPointF:
        """Where a figure is within its panel."""
        return QPointF((self.panel.width() - figure.size.width()) // 2, self._map_top - figure.map.top())

    def paint(self, painter: QPainter, page: int = 0) -> None:
        """Paint it all."""
        self._paint_paper(painter)
        for step, figure in enumerate(self.figures):
            painter.save()
            painter.translate(self.place(step).topLeft() + self.offset(figure))
            painter.setClipRect(QRectF(QPointF(), figure.size), Qt.ClipOperation.IntersectClip)
            figure.paint(painter)
            painter.restore()
        self._paint_borders(painter)

    def svg(self) -> bytes:
        """The strip with a layer for each step. Each is a viewport of its own, which crops its map."""

        def own(name: str, paint: Callable[[QPainter], None]) -> bytes:
            return output.svg_layer(name, output.svg_shapes(self, paint))

        layers = [own("Paper and title", self._paint_paper)]
        for step, figure in enumerate(self.figures):
            corner, name = self.place(step).topLeft() + self.offset(figure), f"Step {step + 1}"
            box = f'x="{corner.x():.0f}" y="{corner.y():.0f}" '
            box += f'width="{figure.size.width():.0f}" height="{figure.size.height():.0f}"'
            shapes = partial(output.svg_shapes, figure)
            parts = [output.svg_layer(f"{name} {key}", shapes(paint)) for key, paint in figure.parts().items()]
            layers.append(output.svg_layer(name, b"<svg %b>%b</svg>" % (box.encode(), b"".join(parts))))
        return output.svg_file(self, [*layers, own("Borders", self._paint_borders)])

    def _paint_paper(self, painter: QPainter) -> None:
        painter.fillRect(QRectF(QPointF(), self.size), self.request.theme.window)
        painter.save()
        painter.scale(self._unit, self._unit)
        for row, line in enumerate(self._titles):
            write(painter, _GAP, _GAP + (row + 0.5) * _TITLE_ROW, line, _TITLE, self.request.theme.text, True)
        painter.restore()

    def _paint_borders(self, painter: QPainter) -> None:
        painter.setPen(pen(self.request.theme.edge, self._unit))
        painter.setBrush(NO_BRUSH)
        for step in range(len(self.figures)):
            painter.drawRect(inset(self.place(step), -self._unit / 2))
