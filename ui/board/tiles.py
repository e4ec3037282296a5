"""Layers that seldom change, kept as square pixmaps so that panning and hovering only copy them."""

from __future__ import annotations

import math
from collections import OrderedDict
from collections.abc import Callable, Hashable

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPixmap

from ui.board.canvas import Canvas, Stamps, blank, inset

_PIXELS = 192
_MOST_PIXELS = 40_000_000
_SPILL = 0.5
"""How far beyond the map a layer may draw, in cells."""


class Tiles:
    """The tiles of every cached layer at one zoom. Those used longest ago make way for new ones."""

    def __init__(self) -> None:
        self.stamps = Stamps()
        self._kept: OrderedDict[tuple[Hashable, int, int], QPixmap] = OrderedDict()
        self._made_for: object = None

    def prepare(self, canvas: Canvas, ratio: float) -> None:
        """Start a frame on a screen with `ratio` pixels to the unit."""
        wanted = (canvas.theme, canvas.px, ratio)
        if wanted != self._made_for:
            self._made_for = wanted
            self._kept.clear()
            self.stamps.clear()
            self.stamps.ratio = ratio

    def keep_only(self, wanted: Callable[[Hashable], bool]) -> None:
        """Drop the layers that will not be shown again."""
        for key in [key for key in self._kept if not wanted(key[0])]:
            del self._kept[key]

    def paint(self, canvas: Canvas, layer: Hashable, draw: Callable[[Canvas], None]) -> None:
        """Show a layer, calling `draw` for each tile of it that is not kept."""
        ratio = self.stamps.ratio
        pixels = round(_PIXELS * ratio)
        side = pixels / ratio
        whole = inset(QRectF(0, 0, canvas.columns * canvas.px, canvas.rows * canvas.px), -_SPILL * canvas.px)
        shown = whole.intersected(canvas.window)
        for row in range(math.floor(shown.top() / side), math.ceil(shown.bottom() / side)):
            for column in range(math.floor(shown.left() / side), math.ceil(shown.right() / side)):
                key = (layer, column, row)
                tile = self._kept.get(key)
                if tile is None:
                    tile = self._kept[key] = blank(side, side, ratio)
                    window = QRectF(column * side, row * side, side, side)
                    with QPainter(tile) as painter:
                        painter.translate(-window.topLeft())
                        draw(Canvas(painter, canvas.theme, canvas.px, canvas.columns, canvas.rows, window, self.stamps))
                    if len(self._kept) * pixels * pixels > _MOST_PIXELS:
                        self._kept.popitem(last=False)
                self._kept.move_to_end(key)
                canvas.painter.drawPixmap(QPointF(column * side, row * side), tile)
