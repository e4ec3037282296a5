"""The numbers of the columns and rows, as the log and the scene's file count them."""

from __future__ import annotations

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QPainter

from ui.board.canvas import text_width, write
from ui.theme import Theme, faded

TOP, LEFT = 14, 22
"""The room that the numbers need above the map and to its left."""
_TEXT = 10


def paint_coordinates(painter: QPainter, theme: Theme, place: QRectF, cells: QRect) -> None:
    """Number the `cells` that fill `place`, just outside it. Small cells are numbered every so often."""
    side = place.width() / cells.width()
    needed = text_width(str(max(cells.right(), cells.bottom(), 10)), _TEXT) + 5
    step = next((step for step in (1, 2, 5, 10, 20) if step * side >= needed), 50)
    for x in range(-(-cells.left() // step) * step, cells.right() + 1, step):
        middle = place.left() + (x - cells.left() + 0.5) * side
        write(painter, middle - text_width(str(x), _TEXT) / 2, place.top() - TOP / 2, str(x), _TEXT, theme.muted)
    for y in range(-(-cells.top() // step) * step, cells.bottom() + 1, step):
        middle = place.top() + (y - cells.top() + 0.5) * side
        write(painter, place.left() - 3 - text_width(str(y), _TEXT), middle, str(y), _TEXT, theme.muted)


def paint_rulers(painter: QPainter, theme: Theme, whole: QRectF, cells: QRect, window: QRectF) -> None:
    """The same for a view. Where the map runs out of the `window`, they stay in sight on a strip along its edge."""
    top, left = max(whole.top(), window.top() + TOP), max(whole.left(), window.left() + LEFT)
    strips = (
        (QRectF(left, top - TOP, whole.right() - left, TOP), whole.translated(0, top - whole.top())),
        (QRectF(left - LEFT, top, LEFT, whole.bottom() - top), whole.translated(left - whole.left(), 0)),
    )
    for strip, place in strips:
        painter.save()
        painter.setClipRect(strip)
        painter.fillRect(strip, faded(theme.backdrop, 0.85))
        paint_coordinates(painter, theme, place, cells)
        painter.restore()
