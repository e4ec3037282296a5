"""A painter that knows the grid. Its origin is the map's top-left corner, and a cell is `px` units wide."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import lru_cache
from typing import TypeVar

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen, QPixmap, QTextLayout

from ui.theme import Theme, faded, font

T = TypeVar("T")
NO_PEN = Qt.PenStyle.NoPen
NO_BRUSH = Qt.BrushStyle.NoBrush
SMALLEST_TEXT = 7
_HINTS = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
_STAMP_BYTES = 48_000_000


def pen(color: QColor, width: float, dashes: tuple[float, ...] = ()) -> QPen:
    """A pen with round ends, or with `dashes` measured in its own width."""
    result = QPen(color, width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)
    if dashes:
        result.setCapStyle(Qt.PenCapStyle.FlatCap)
        result.setDashPattern(list(dashes))
    return result


def inset(rect: QRectF, by: float) -> QRectF:
    """A rectangle made smaller on every side."""
    return rect.adjusted(by, by, -by, -by)


def printable(text: str) -> str:
    """Text on one line, without the control characters that XML forbids."""
    if text.isprintable():
        return text
    return "".join(
        " " if c < " " or "\ud800" <= c <= "\udfff" or c in "\x7f\x85\u2028\u2029\ufffe\uffff" else c for c in text
    )


@lru_cache(maxsize=256)
def metrics(size: int, bold: bool = False) -> QFontMetricsF:
    """The measures of the painting font."""
    return QFontMetricsF(font(size, bold))


@lru_cache(maxsize=2048)
def text_width(text: str, size: int, bold: bool = False) -> float:
    """How wide a line of text is."""
    return metrics(size, bold).horizontalAdvance(printable(text))


@lru_cache(maxsize=2048)
def drawable(text: str) -> bool:
    """Whether the painting font, or another on this computer, has every character. The rest come out as boxes."""
    if text.isascii():
        return True
    layout = QTextLayout(printable(text), font(12))
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    return all(0 not in run.glyphIndexes() for run in layout.glyphRuns())


def elided(text: str, size: int, width: float, bold: bool = False) -> str:
    """Text cut to a width."""
    return metrics(size, bold).elidedText(printable(text), Qt.TextElideMode.ElideRight, width + 0.5)


def write(painter: QPainter, x: float, middle: float, text: str, size: int, color: QColor, bold: bool = False) -> None:
    """One line of plain text that starts at `x`, with its capitals centred on the height `middle`."""
    painter.setFont(font(size, bold))
    painter.setPen(color)
    painter.drawText(QPointF(x, middle + size * 0.365), printable(text))


def blank(width: float, height: float, ratio: float) -> QPixmap:
    """A see-through pixmap for a screen with `ratio` pixels to the unit."""
    pixmap = QPixmap(max(1, round(width * ratio)), max(1, round(height * ratio)))
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    return pixmap


class Stamps:
    """Small drawings kept as pixmaps, which a screen can repeat far faster than it can draw them."""

    def __init__(self) -> None:
        self.ratio = 1.0
        self._kept: dict[Hashable, tuple[QPixmap, float]] = {}
        self._bytes = 0

    def clear(self) -> None:
        """Forget them all; needed when the theme, the zoom or the screen changes."""
        self._kept.clear()
        self._bytes = 0

    def get(self, canvas: Canvas, key: Hashable, size: int, spill: float, draw: Drawing) -> tuple[QPixmap, float]:
        """The pixmap of a drawing, and the width of its margin."""
        found = self._kept.get(key)
        if found is None:
            if self._bytes > _STAMP_BYTES:
                self.clear()
            margin, side = math.ceil(spill * self.ratio) / self.ratio, size * canvas.px
            pixmap = blank(side + 2 * margin, side + 2 * margin, self.ratio)
            with QPainter(pixmap) as painter:
                draw(Canvas(painter, canvas.theme, canvas.px), QRectF(margin, margin, side, side))
            self._bytes += 4 * pixmap.width() * pixmap.height()
            found = self._kept[key] = (pixmap, margin)
        return found


class Canvas:
    """What a painting function draws with. Only the part of the map in `window` need be drawn."""

    def __init__(
        self,
        painter: QPainter,
        theme: Theme,
        px: float,
        columns: int = 1,
        rows: int = 1,
        window: QRectF | None = None,
        stamps: Stamps | None = None,
    ) -> None:
        painter.setRenderHints(_HINTS)
        self.painter = painter
        self.theme = theme
        self.px = px
        self.columns = columns
        self.rows = rows
        self.window = QRectF(0, 0, columns * px, rows * px) if window is None else window
        self.stamps = stamps
        self.xs = range(max(0, int(self.window.left() // px) - 1), min(columns, int(self.window.right() // px) + 2))
        self.ys = range(max(0, int(self.window.top() // px) - 1), min(rows, int(self.window.bottom() // px) + 2))

    def point(self, x: float, y: float) -> QPointF:
        """Where a position in cell units is drawn."""
        return QPointF(x * self.px, y * self.px)

    def rect(self, cell: int, size: int = 1) -> QRectF:
        """The square of a cell, or of a footprint."""
        y, x = divmod(cell, self.columns)
        return QRectF(x * self.px, y * self.px, size * self.px, size * self.px)

    def centre(self, cell: int, size: int = 1) -> QPointF:
        """The middle of a cell, or of a footprint."""
        y, x = divmod(cell, self.columns)
        return self.point(x + size / 2, y + size / 2)

    def stroke(self, share: float, least: float = 1.0) -> float:
        """A line width that is a share of a cell, but never too thin to see."""
        return max(least, self.px * share)

    def visible(self, by_cell: Mapping[int, T]) -> list[int]:
        """Those of the cells that are in the window."""
        xs, ys, columns = self.xs, self.ys, self.columns
        if len(by_cell) < len(xs) * len(ys):
            first, last, left, right = ys.start * columns, ys.stop * columns, xs.start, xs.stop
            return [cell for cell in by_cell if first <= cell < last and left <= cell % columns < right]
        return [cell for y in ys for cell in range(y * columns + xs.start, y * columns + xs.stop) if cell in by_cell]

    def stamp(self, key: Hashable, cells: Iterable[int], draw: Drawing, size: int = 1, spill: float = 0.0) -> None:
        """Repeat a drawing, which `key` describes in full, on cells. It may go `spill` beyond its square."""
        if self.stamps is None:
            for cell in cells:
                draw(self, self.rect(cell, size))
            return
        pixmap, margin = self.stamps.get(self, key, size, spill, draw)
        put, px, columns = self.painter.drawPixmap, self.px, self.columns
        for cell in cells:
            put(QPointF(cell % columns * px - margin, cell // columns * px - margin), pixmap)

    def label(self, centre: QPointF, text: str, size: float, color: QColor, room: float = math.inf) -> None:
        """Bold text, shrunk to fit `room`, or left out if it would be too small to read."""
        pixels = round(size)
        if pixels < SMALLEST_TEXT or not text:
            return
        if (width := text_width(text, pixels, True)) > room:
            pixels = int(pixels * room / width)
            width = text_width(text, pixels, True)
        if pixels >= SMALLEST_TEXT - 1:
            write(self.painter, centre.x() - width / 2, centre.y(), text, pixels, color, True)

    def tag_rect(self, centre: QPointF, text: str, pixels: int) -> QRectF:
        """The plate of a `tag`."""
        height = pixels * 1.25
        width = max(height, text_width(text, pixels, True) + pixels * 0.45)
        return QRectF(centre.x() - width / 2, centre.y() - height / 2, width, height)

    def tag(self, centre: QPointF, text: str, size: float, color: QColor, fill: QColor) -> None:
        """A few characters on a small plate."""
        pixels = round(size)
        if pixels >= SMALLEST_TEXT:
            plate = self.tag_rect(centre, text, pixels)
            self.painter.setPen(pen(color, max(0.8, pixels / 14)))
            self.painter.setBrush(fill)
            self.painter.drawRoundedRect(plate, plate.height() / 3, plate.height() / 3)
            self.label(centre, text, pixels, color)

    def pill_rect(self, centre: QPointF, text: str, size: int = 12) -> QRectF:
        """Where `pill` goes: as near to `centre` as the window allows."""
        window = inset(self.window, 2)
        width, height = min(text_width(text, size) + size * 1.5, window.width()), size * 1.9
        x = max(window.left(), min(centre.x() - width / 2, window.right() - width))
        y = max(window.top(), min(centre.y() - height / 2, window.bottom() - height))
        return QRectF(x, y, width, height)

    def pill(self, centre: QPointF, text: str, color: QColor | None = None, size: int = 12) -> None:
        """A line of text on a rounded plate, whose size does not follow the zoom."""
        if text:
            rect, color = self.pill_rect(centre, text, size), color or self.theme.text
            self.painter.setPen(pen(color, 1))
            self.painter.setBrush(faded(self.theme.window if self.theme.dark else self.theme.card, 0.94))
            self.painter.drawRoundedRect(rect, rect.height() / 2, rect.height() / 2)
            shown = elided(text, size, rect.width() - size * 1.5)
            write(self.painter, rect.left() + size * 0.75, rect.center().y(), shown, size, color)


Drawing = Callable[[Canvas, QRectF], None]
