"""Bringing a picture's printed grid on to the map's."""

from __future__ import annotations

from collections.abc import Callable

from PySide6.QtCore import QLineF

from ui.board.canvas import Canvas, pen
from ui.board.tools import Pointer
from ui.setup.edits import maps
from ui.setup.scene_editor import SceneEditor
from ui.setup.tools.base import EditorTool

_LEAST = 0.2
"""A drag over fewer cells than this is a slip."""


class AlignTool(EditorTool):
    """A drag marks a square of the picture that is `span` of its printed cells wide."""

    def __init__(self, scene_editor: SceneEditor, done: Callable[[], object]) -> None:
        super().__init__(scene_editor)
        self.span = 3
        self._done = done
        self._start: Pointer | None = None

    def press(self, at: Pointer) -> None:
        self._start = at

    def release(self, at: Pointer) -> None:
        square, self._start = self._square(at), None
        if square and (picture := self.scene_editor.document["map"].get("picture")):
            moved = maps.matched(picture, (square[0], square[1]), square[2] / self.span)
            if self.scene_editor.reshape(
                "Align the picture", maps.with_picture_moved(self.scene_editor.document, moved)
            ):
                self._done()

    def cancel(self) -> None:
        self._start = None

    def paint(self, canvas: Canvas) -> None:
        if square := self._square(self.scene_editor.board.pointer):
            x, y, side = square
            steps = [side * n / self.span for n in range(self.span + 1)]
            lines = [QLineF(canvas.point(x + step, y), canvas.point(x + step, y + side)) for step in steps]
            lines += [QLineF(canvas.point(x, y + step), canvas.point(x + side, y + step)) for step in steps]
            for stroke in (pen(canvas.theme.floor, 3), pen(canvas.theme.accent, 1.2)):
                canvas.painter.setPen(stroke)
                canvas.painter.drawLines(lines)

    def _square(self, at: Pointer) -> tuple[float, float, float] | None:
        """Its left, its top and its side, in cells."""
        if (start := self._start) is None:
            return None
        dx, dy = at.x - start.x, at.y - start.y
        side = max(abs(dx), abs(dy))
        return (start.x - side * (dx < 0), start.y - side * (dy < 0), side) if side >= _LEAST else None
