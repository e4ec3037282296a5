"""Layers that seldom change, kept as square pixmaps so that panning and hovering only copy them."""

from __future__ import annotations

import math
from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPixmap

from ui.board.canvas import Canvas, Stamps, blank, inset
from ui.board.marks import MarkSet, paint_under
from ui.board.terrain import Terrain

_PIXELS = 192
_MOST_PIXELS = 40_000_000
_MANY_MARKS = 120
_AT_A_TIME = 2
_FLOOR = "floor"
_Drawing = Callable[[Canvas], None]
_SPILL = 0.5
"""How far beyond the map a layer may draw, in cells."""


def snap_to_pixels(painter: QPainter) -> None:
    """Move the origin on to a whole pixel. On a scaled screen a widget may begin between two, and tiles would part."""
    device = painter.deviceTransform()
    painter.translate(
        (round(device.dx()) - device.dx()) / device.m11(), (round(device.dy()) - device.dy()) / device.m22()
    )


class Tiles:
    """The tiles of every cached layer at one zoom. Those used longest ago make way for new ones."""

    def __init__(self) -> None:
        self.stamps = Stamps()
        self._kept: OrderedDict[tuple[Hashable, int, int], QPixmap] = OrderedDict()
        self._made_for: object = None
        self._side = float(_PIXELS)
        self._most = 1

    def prepare(self, canvas: Canvas, ratio: float) -> None:
        """Start a frame on a screen with `ratio` pixels to the unit."""
        wanted = (canvas.theme, canvas.px, ratio)
        if wanted != self._made_for:
            self._made_for = wanted
            self._kept.clear()
            self.stamps.clear()
            self.stamps.ratio = ratio
            pixels = round(_PIXELS * ratio)
            self._side, self._most = pixels / ratio, _MOST_PIXELS // pixels**2

    def keep_only(self, wanted: Callable[[Hashable], bool]) -> None:
        """Drop the layers that will not be shown again."""
        for key in [key for key in self._kept if not wanted(key[0])]:
            del self._kept[key]

    def paint_ground(self, canvas: Canvas, terrain: Terrain, shut: int, layers: Sequence[MarkSet]) -> None:
        """Paint all that lies under the tokens. Small layers of marks change often, and are not worth keeping."""
        self._paint(canvas, _FLOOR, terrain.paint_floor)
        for marks in layers:
            if len(marks.marks) > _MANY_MARKS:
                self._paint(canvas, marks, partial(paint_under, marks=marks))
            else:
                paint_under(canvas, marks)
        if terrain.board.segments:
            self._paint(canvas, shut, partial(terrain.paint_segments, shut=shut))

    def make_ahead(self, canvas: Canvas, terrain: Terrain, shut: int, layers: Sequence[MarkSet]) -> bool:
        """Make a few of the tiles that `paint_ground` would need; true once there are no more to make."""
        drawings: dict[Hashable, _Drawing] = {_FLOOR: terrain.paint_floor}
        if terrain.board.segments:
            drawings[shut] = partial(terrain.paint_segments, shut=shut)
        drawings |= {marks: partial(paint_under, marks=marks) for marks in layers if len(marks.marks) > _MANY_MARKS}
        keys = [(layer, *place) for layer in drawings for place in self._places(canvas)]
        if len(keys) > self._most:
            return True
        middle = canvas.window.center() / self._side
        missing = [key for key in keys if key not in self._kept]
        missing.sort(key=lambda key: math.hypot(key[1] + 0.5 - middle.x(), key[2] + 0.5 - middle.y()))
        for key in missing[:_AT_A_TIME]:
            self._tile(canvas, key, drawings[key[0]])
        return len(missing) <= _AT_A_TIME

    def _places(self, canvas: Canvas) -> list[tuple[int, int]]:
        whole = inset(QRectF(0, 0, canvas.columns * canvas.px, canvas.rows * canvas.px), -_SPILL * canvas.px)
        shown, side = whole.intersected(canvas.window), self._side
        columns = range(math.floor(shown.left() / side), math.ceil(shown.right() / side))
        return [
            (x, y) for y in range(math.floor(shown.top() / side), math.ceil(shown.bottom() / side)) for x in columns
        ]

    def _paint(self, canvas: Canvas, layer: Hashable, draw: _Drawing) -> None:
        for x, y in self._places(canvas):
            canvas.painter.drawPixmap(QPointF(x * self._side, y * self._side), self._tile(canvas, (layer, x, y), draw))

    def _tile(self, canvas: Canvas, key: tuple[Hashable, int, int], draw: _Drawing) -> QPixmap:
        tile, side = self._kept.get(key), self._side
        if tile is None:
            tile = self._kept[key] = blank(side, side, self.stamps.ratio)
            window = QRectF(key[1] * side, key[2] * side, side, side)
            with QPainter(tile) as painter:
                painter.translate(-window.topLeft())
                draw(Canvas(painter, canvas.theme, canvas.px, canvas.columns, canvas.rows, window, self.stamps))
            if len(self._kept) > self._most:
                self._kept.popitem(last=False)
        self._kept.move_to_end(key)
        return tile
