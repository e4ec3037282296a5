"""Drawing and erasing walls, low barriers and doors."""

from __future__ import annotations

import math

from PySide6.QtCore import Qt

from simulator.schema import Data
from simulator.wording import counted, metres
from ui.board.canvas import NO_PEN, Canvas, pen
from ui.board.terrain import paint_segments
from ui.board.tools import Pointer
from ui.setup.edits import segments
from ui.setup.edits.segments import KINDS, Point
from ui.setup.scene_editor import SceneEditor
from ui.setup.tools.base import EditorTool, line_of

_DRAG = 0.35
"""A pointer that has moved fewer cells than this has only clicked."""


class LineTool(EditorTool):
    """A drag draws from corner to corner, and a click draws on one edge of a cell."""

    def __init__(self, scene_editor: SceneEditor, kind: str) -> None:
        super().__init__(scene_editor)
        self.kind = kind
        self._start: Pointer | None = None

    def status(self) -> str:
        line = self._line(self.scene_editor.board.pointer) if self._start else None
        if line is None:
            return ""
        return f"{metres(math.dist(line['from'], line['to']) * self.scene_editor.scene.board.cell_m)}. Esc cancels."

    def press(self, at: Pointer) -> None:
        self._start = at

    def release(self, at: Pointer) -> None:
        line = self._line(at) if self._start else None
        self._start = None
        if line:
            self.scene_editor.set_map(
                f"Draw a {KINDS[self.kind].lower()}", segments.drawn(self.scene_editor.document["map"], line)
            )

    def cancel(self) -> None:
        self._start = None

    def paint(self, canvas: Canvas) -> None:
        at = self.scene_editor.board.pointer
        if (self._start or at.cell >= 0) and (line := self._line(at)):
            canvas.painter.setOpacity(1.0 if self._start else 0.55)
            paint_segments(canvas, self.kind, [line_of(canvas, line)], halo=True)
            canvas.painter.setOpacity(1.0)
            canvas.painter.setPen(NO_PEN)
            canvas.painter.setBrush(canvas.theme.accent)
            for end in (line["from"], line["to"]) if self._start or at.keyboard else (self._end(at),):
                canvas.painter.drawEllipse(canvas.point(*end), 4, 4)

    def _end(self, at: Pointer) -> Point:
        board = self.scene_editor.scene.board
        x, y = min(max(at.x, 0), board.width), min(max(at.y, 0), board.height)
        free = at.shift or at.modifiers & Qt.KeyboardModifier.AltModifier
        return (round(x, 2), round(y, 2)) if free else self.scene_editor.finder.snap((x, y))

    def _line(self, at: Pointer) -> Data | None:
        start = self._start or at
        if at.keyboard:
            return segments.make(self.kind, *self._by_keyboard(start, at))
        if math.dist((start.x, start.y), (at.x, at.y)) < _DRAG:
            return self._edge(start)
        ends = self._end(start), self._end(at)
        return None if ends[0] == ends[1] else segments.make(self.kind, *ends)

    def _edge(self, at: Pointer) -> Data | None:
        """A cell's length of the segment under the pointer, or else the nearest edge of its cell."""
        if places := self.segments_at(at):
            return segments.piece_at(self.scene_editor.finder.segments[places[0]], (at.x, at.y)) | {"kind": self.kind}
        if at.cell < 0:
            return None
        x, y = self.spot(at)
        if abs(at.x - round(at.x)) < abs(at.y - round(at.y)):
            return segments.make(self.kind, (round(at.x), y), (round(at.x), y + 1))
        return segments.make(self.kind, (x, round(at.y)), (x + 1, round(at.y)))

    def _by_keyboard(self, start: Pointer, at: Pointer) -> tuple[Point, Point]:
        """Along the top of a row of cells, the left of a column, or else between their top left corners."""
        (x1, y1), (x2, y2) = self.spot(start), self.spot(at)
        if x1 == x2 and (y1 != y2 or at.shift):
            return (x1, min(y1, y2)), (x1, max(y1, y2) + 1)
        return ((min(x1, x2), y1), (max(x1, x2) + 1, y1)) if y1 == y2 else ((x1, y1), (x2, y2))


class EraseTool(EditorTool):
    """Erases the segments that it passes over, or with Shift a cell's length of each."""

    def __init__(self, scene_editor: SceneEditor) -> None:
        super().__init__(scene_editor)
        self._last: Pointer | None = None
        self._whole: set[int] = set()
        self._pieces: list[Data] = []

    def press(self, at: Pointer) -> None:
        self._last = at
        self.drag(at)

    def drag(self, at: Pointer) -> None:
        if (last := self._last) is None:
            return
        steps = 1 if at.keyboard else max(1, math.ceil(math.dist((last.x, last.y), (at.x, at.y)) / 0.2))
        for step in range(1, steps + 1):
            x, y = last.x + (at.x - last.x) * step / steps, last.y + (at.y - last.y) * step / steps
            for place in self.segments_at(Pointer(at.cell, x, y, keyboard=at.keyboard)):
                if not at.shift:
                    self._whole.add(place)
                elif (piece := self._aimed(place, x, y, True)) not in self._pieces:
                    self._pieces.append(piece)
        self._last = at

    def release(self, at: Pointer) -> None:
        self.drag(at)
        table, count = (
            segments.erased(self.scene_editor.document["map"], self._whole),
            len(self._whole) + len(self._pieces),
        )
        for piece in self._pieces:
            table = segments.cut(table, piece)
        self.cancel()
        if count:
            self.scene_editor.set_map(f"Erase {counted(count, 'segment')}", table)

    def cancel(self) -> None:
        self._last, self._whole, self._pieces = None, set(), []

    def paint(self, canvas: Canvas) -> None:
        at = self.scene_editor.board.pointer
        doomed = [self._aimed(place, at.x, at.y, at.shift) for place in self.segments_at(at)]
        doomed += [*self._pieces, *(self.scene_editor.finder.segments[place] for place in self._whole)]
        if doomed:
            canvas.painter.setPen(pen(canvas.theme.danger, canvas.stroke(0.16, 4)))
            canvas.painter.drawLines([line_of(canvas, each) for each in doomed])

    def _aimed(self, place: int, x: float, y: float, piece: bool) -> Data:
        segment = self.scene_editor.finder.segments[place]
        return segments.piece_at(segment, (x, y)) if piece else segment
