"""Painting cells, with a brush or in rectangles."""

from __future__ import annotations

from functools import partial

from PySide6.QtCore import QRectF

from ui.board.canvas import NO_BRUSH, Canvas, pen
from ui.board.terrain import paint_low, paint_rough
from ui.board.tools import Pointer
from ui.setup.edits import maps
from ui.setup.scene_editor import SceneEditor
from ui.setup.tools.base import EditorTool
from ui.theme import faded

TERRAIN = {"#": "Solid wall", "=": "Low barrier", "~": "Rough", ".": "Floor"}
Spot = tuple[int, int]


def _paint_cell(canvas: Canvas, rect: QRectF, symbol: str) -> None:
    canvas.painter.fillRect(rect, canvas.theme.wall if symbol == "#" else canvas.theme.floor)
    if symbol in "~=":
        (paint_rough if symbol == "~" else paint_low)(canvas, rect)
    canvas.painter.fillRect(rect, faded(canvas.theme.accent, 0.15))


class TerrainTool(EditorTool):
    """A stroke is only drawn until the button comes up, and is then one edit."""

    def __init__(self, scene_editor: SceneEditor) -> None:
        super().__init__(scene_editor)
        self.symbol = "#"
        self._cells: dict[int, None] = {}
        self._start: Spot | None = None
        self._last: Spot = (0, 0)

    def press(self, at: Pointer) -> None:
        self._start = self._last = self.spot(at)
        if at.cell >= 0:
            self.drag(at)

    def release(self, at: Pointer) -> None:
        if self._start is not None and self._cells:
            self.drag(at)
        cells = self._cells
        self.cancel()
        if cells:
            table = maps.painted(self.scene_editor.document["map"], cells, self.symbol)
            self.scene_editor.set_map(f"Paint {TERRAIN[self.symbol].lower()} cells", table)

    def cancel(self) -> None:
        self._cells, self._start = {}, None

    def paint(self, canvas: Canvas) -> None:
        canvas.stamp(("stroke", self.symbol), canvas.visible(self._cells), partial(_paint_cell, symbol=self.symbol))

    def _block(self, xs: range, ys: range) -> dict[int, None]:
        board = self.scene_editor.scene.board
        return dict.fromkeys(board.cell(x, y) for y in ys for x in xs if board.inside(x, y))


class BrushTool(TerrainTool):
    """A square brush, `width` cells wide."""

    def __init__(self, scene_editor: SceneEditor) -> None:
        super().__init__(scene_editor)
        self.width = 1

    def drag(self, at: Pointer) -> None:
        if self._start is None:
            return
        (x1, y1), (x2, y2) = self._last, self.spot(at)
        if at.cell >= 0 or (self._cells and self._last != (x2, y2) and self._near_map(at)):
            steps = max(abs(x2 - x1), abs(y2 - y1), 1)  # A quick hand skips cells.
            for step in range(steps + 1):
                x, y = round(x1 + (x2 - x1) * step / steps), round(y1 + (y2 - y1) * step / steps)
                self._cells |= self._block(self._under(x), self._under(y))
        self._last = (x2, y2)

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        if (at := self.scene_editor.board.pointer).cell >= 0:
            xs, ys = (self._under(place) for place in self.spot(at))
            canvas.painter.setBrush(NO_BRUSH)
            canvas.painter.setPen(pen(canvas.theme.accent, 1.5))
            canvas.painter.drawRect(QRectF(canvas.point(xs.start, ys.start), canvas.point(xs.stop, ys.stop)))

    def _near_map(self, at: Pointer) -> bool:
        x, y = self.spot(at)
        return max(abs(at.x - x - 0.5), abs(at.y - y - 0.5)) < 1.5

    def _under(self, place: int) -> range:
        first = place - (self.width - 1) // 2
        return range(first, first + self.width)


class RectangleTool(TerrainTool):
    """A filled rectangle, or with `outline` its rim: a room."""

    def __init__(self, scene_editor: SceneEditor) -> None:
        super().__init__(scene_editor)
        self.outline = False

    def status(self) -> str:
        return "" if self._start is None else "{}×{} cells. Esc cancels.".format(*map(len, self._ranges(self._start)))

    def drag(self, at: Pointer) -> None:
        if self._start is None or (self.spot(at) == self._last and (self._cells or at.cell < 0)):
            return
        self._last = self.spot(at)
        xs, ys = self._ranges(self._start)
        rims = [(xs[:1], ys), (xs[-1:], ys), (xs, ys[:1]), (xs, ys[-1:])] if self.outline else [(xs, ys)]
        self._cells = {cell: None for rim in rims for cell in self._block(*rim)}

    def _ranges(self, start: Spot) -> list[range]:
        return [range(min(a, b), max(a, b) + 1) for a, b in zip(start, self._last, strict=True)]
