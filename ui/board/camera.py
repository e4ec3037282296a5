"""Which part of the map is on screen, and how large."""

from __future__ import annotations

import math

from PySide6.QtCore import QPointF, QRectF, QSizeF

from ui.board.status import STRIP
from ui.board.terrain import GRID_PX

LARGEST_FIT = 72.0
_SMALLEST, _LARGEST = 0.5, 240.0
_READABLE, _CLOSE = 28.0, 56.0
_MARGIN = 14
_KEPT_IN_VIEW = 60


class Camera:
    """The origin falls on a whole screen pixel, which keeps cached tiles sharp, and so does any grid that shows."""

    def __init__(self) -> None:
        self.px = 48.0
        self.fitted = True
        """It refits when the view or the map changes size."""
        self._origin = QPointF()
        self._view = QSizeF(1, 1)
        self._columns = self._rows = 1
        self._ratio = 1.0

    @property
    def origin(self) -> QPointF:
        """Where the map's top-left corner is in the view."""
        return QPointF((self._origin * self._ratio).toPoint()) / self._ratio

    def frame(self, view: QSizeF, columns: int, rows: int, ratio: float) -> None:
        """Take note of the sizes of the view and the map, and of the screen's pixels to the unit."""
        if (view, columns, rows, ratio) != (self._view, self._columns, self._rows, self._ratio):
            grown = view - self._view
            self._view, self._columns, self._rows, self._ratio = view, columns, rows, ratio
            if self.fitted:
                self.fit()
            else:
                self.px = self._snapped(self.px)
                self.pan(QPointF(grown.width(), grown.height()) / 2)

    def fit(self) -> None:
        """Show the whole map: in the middle, or as far above it as leaves a row for the hints."""
        width, height = self._view.width(), self._view.height()
        px = min((width - 2 * _MARGIN) / self._columns, (height - 2 * _MARGIN) / self._rows, LARGEST_FIT)
        self.px = self._snapped(px)
        spare = height - self._rows * self.px
        self._origin = QPointF((width - self._columns * self.px) / 2, min(spare / 2, spare - STRIP))
        self.fitted = True

    def zoom(self, factor: float, about: QPointF) -> None:
        """Zoom by at least one step, keeping what is at the point `about` there."""
        wanted, pixel = self.px * factor, 1 / self._ratio
        if wanted >= GRID_PX:
            wanted = (max(wanted, self.px + pixel) if factor > 1 else min(wanted, self.px - pixel)) + pixel / 2
        px = self._snapped(wanted)
        self._origin = about - (about - self._origin) * (px / self.px)
        self.px = px
        self.pan(QPointF())

    def pan(self, by: QPointF) -> None:
        """Slide the map, but never out of sight."""
        moved = self._origin + by
        self._origin = QPointF(
            _held(moved.x(), self._columns * self.px, self._view.width()),
            _held(moved.y(), self._rows * self.px, self._view.height()),
        )
        self.fitted = False

    def reveal(self, x: int, y: int, size: int = 1) -> None:
        """Pan as little as will show a square of cells with some room around it."""
        rect = QRectF(self.to_view(x, y), self.to_view(x + size, y + size))
        if not QRectF(QPointF(), self._view).contains(rect):
            room = min(2 * self.px, self._view.width() / 4, self._view.height() / 4)
            across = max(0.0, room - rect.left()) + min(0.0, self._view.width() - room - rect.right())
            down = max(0.0, room - rect.top()) + min(0.0, self._view.height() - room - rect.bottom())
            self.pan(QPointF(across, down))

    def shows(self, cells: QRectF) -> bool:
        """Whether an area, in cell units, is all in sight."""
        rect = QRectF(self.to_view(cells.left(), cells.top()), cells.size() * self.px)
        return QRectF(QPointF(), self._view).contains(rect)

    def look_at(self, cells: QRectF, zooming: bool = False) -> None:
        """Bring an area to the middle, as far as the map's edges allow; if `zooming`, at a size that suits it."""
        width, height = self._view.width(), self._view.height()
        if zooming:
            self.px = self._snapped(max(_READABLE, min(width / cells.width(), height / cells.height(), _CLOSE)))
        middle = cells.center() * self.px
        self._origin = QPointF(
            _centred(middle.x(), self._columns * self.px, width), _centred(middle.y(), self._rows * self.px, height)
        )
        self.fitted = False

    def _snapped(self, px: float) -> float:
        px = min(max(px, _SMALLEST), _LARGEST)
        return px if px < GRID_PX else math.floor(px * self._ratio + 1e-6) / self._ratio

    def to_view(self, x: float, y: float) -> QPointF:
        """Where a position in cell units is in the view."""
        return self.origin + QPointF(x, y) * self.px

    def to_map(self, point: QPointF) -> QPointF:
        """The position, in cell units, of a point in the view."""
        return (point - self.origin) / self.px


def _centred(middle: float, length: float, room: float) -> float:
    if length <= room:
        return (room - length) / 2
    return max(room - _MARGIN - length, min(room / 2 - middle, _MARGIN))


def _held(start: float, length: float, room: float) -> float:
    kept = min(_KEPT_IN_VIEW, length)
    return max(kept - length, min(start, room - kept))
