"""Selecting and moving fighters."""

from __future__ import annotations

import math

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QKeyEvent

from simulator.schema import Data
from simulator.wording import metres
from ui.board.canvas import NO_BRUSH, Canvas, inset, pen
from ui.board.tools import Pointer
from ui.setup.edits import fighters, segments
from ui.setup.scene_editor import SceneEditor
from ui.setup.tools.base import EditorTool
from ui.theme import faded


class SelectTool(EditorTool):
    """While fighters are dragged, the board shows a fight with them moved, so the overlays follow."""

    def __init__(self, scene_editor: SceneEditor) -> None:
        super().__init__(scene_editor)
        self._start: Pointer | None = None
        self._now: Pointer | None = None
        self._held: int | None = None
        self._shift = self._tried = (0, 0)
        self._dragged = False
        self._others: set[int] = set()
        self._base: tuple[int, ...] = ()

    def cursor(self) -> Qt.CursorShape:
        if self._held is not None:
            return Qt.CursorShape.ClosedHandCursor
        over = self.scene_editor.board.fighter_at(self.scene_editor.board.hovered) is not None
        return Qt.CursorShape.OpenHandCursor if over else Qt.CursorShape.ArrowCursor

    def status(self) -> str:
        if self._held is None or not self._dragged:
            return ""
        if self._tried != self._shift:
            return "No room there. Esc cancels."
        return f"Moved {metres(self.scene_editor.scene.board.span(*self._shift))}. Esc cancels."

    def press(self, at: Pointer) -> None:
        scene_editor, id = self.scene_editor, self.scene_editor.board.fighter_at(at.cell)
        self._start, self._now, self._dragged = at, at, False
        self._shift = self._tried = (0, 0)
        self._base = scene_editor.selection if at.shift or at.ctrl else ()
        if id is None:
            scene_editor.select(self._base)
        elif id in self._base:
            scene_editor.select(each for each in self._base if each != id)
            self._start = None
        else:
            scene_editor.select((id, *(scene_editor.selection if id in scene_editor.selection else self._base)))
            self._held = id
            board, everyone = scene_editor.scene.board, enumerate(scene_editor.scene.entries)
            staying = (entry for other, entry in everyone if other not in scene_editor.selection)
            self._others = {cell for entry in staying for cell in board.footprint(entry.cell, entry.size)}

    def drag(self, at: Pointer) -> None:
        if self._start is None:
            return
        self._now = at
        if self._held is None:
            self.scene_editor.board.set_selection((*self._base, *self._banded()))
            return
        shift = (math.floor(at.x) - math.floor(self._start.x), math.floor(at.y) - math.floor(self._start.y))
        if shift != self._tried:
            self._tried, self._dragged = shift, True
            if self._fits(*shift):
                self._shift = shift
                self._show_moved()

    def release(self, at: Pointer) -> None:
        if self._start is None:
            return
        self.drag(at)
        scene_editor, held, (dx, dy) = self.scene_editor, self._held, self._shift
        banded = self._banded() if held is None else []
        self._start = self._held = None
        if held is None:
            scene_editor.select((*self._base, *banded))
        elif dx or dy:
            scene_editor.edit(f"Move {fighters.named(scene_editor.document, scene_editor.selection)}", self._moved)
        elif not (self._dragged or self._base):
            scene_editor.select([held])

    def double_click(self, at: Pointer) -> None:
        scene_editor, table = self.scene_editor, self.scene_editor.document["map"]
        if doors := [place for place in self.segments_at(at) if table["segments"][place]["kind"] == "door"]:
            opening = not table["segments"][doors[0]].get("open")
            scene_editor.set_map("Open a door" if opening else "Shut a door", segments.toggled(table, doors[0], "open"))
        elif (id := scene_editor.board.fighter_at(at.cell)) is not None and not (at.shift or at.ctrl):
            scene_editor.select([id])
            scene_editor.sheet_wanted.emit()
        else:
            self.press(at)

    def key(self, event: QKeyEvent) -> bool:
        if event.key() == Qt.Key.Key_Escape and self.scene_editor.selection:
            self.scene_editor.select(())
            return True
        return False

    def cancel(self) -> None:
        if self._start is not None:
            self._start = self._held = None
            self.scene_editor.show()
            self.scene_editor.dragged.emit(self.scene_editor.document)

    def paint(self, canvas: Canvas) -> None:
        painter, theme = canvas.painter, canvas.theme
        if self._start is None or self._now is None:
            return
        if self._held is None and self._now != self._start:
            band = self._band()
            painter.setPen(pen(theme.accent, 1, (4, 3)))
            painter.setBrush(faded(theme.accent, 0.12))
            painter.drawRect(QRectF(band.topLeft() * canvas.px, band.size() * canvas.px))
        elif self._tried != self._shift:
            painter.setPen(pen(theme.danger, 2, (3, 2)))
            painter.setBrush(NO_BRUSH)
            for each in self.scene_editor.chosen:
                x, y, size = each["at"][0] + self._tried[0], each["at"][1] + self._tried[1], each.get("size", 1)
                painter.drawRoundedRect(inset(QRectF(canvas.point(x, y), canvas.point(x + size, y + size)), 2), 4, 4)

    def _band(self) -> QRectF:
        assert self._start is not None and self._now is not None
        start, now = self._start, self._now
        return QRectF(start.x, start.y, now.x - start.x, now.y - start.y).normalized()

    def _banded(self) -> list[int]:
        """Those whose tokens the band touches."""
        band, board = self._band().adjusted(0, 0, 1e-6, 1e-6), self.scene_editor.scene.board
        squares = (QRectF(*board.xy(entry.cell), entry.size, entry.size) for entry in self.scene_editor.scene.entries)
        return [id for id, square in enumerate(squares) if band.intersects(inset(square, 0.15))]

    def _fits(self, dx: int, dy: int) -> bool:
        footprints = (
            fighters.footprint(self.scene_editor.scene.board, each, dx, dy) for each in self.scene_editor.chosen
        )
        return all(cells and self._others.isdisjoint(cells) for cells in footprints)

    def _moved(self) -> Data:
        document, (dx, dy) = self.scene_editor.document, self._shift
        places = {id: document["fighters"][id]["at"] for id in self.scene_editor.selection}
        return fighters.changed(document, {id: {"at": [x + dx, y + dy]} for id, (x, y) in places.items()})

    def _show_moved(self) -> None:
        fight, (dx, dy) = self.scene_editor.scene.start(), self._shift
        for id in self.scene_editor.selection:
            fight.fighters[id].cell += dy * fight.board.width + dx
        fight.index()
        self.scene_editor.board.set_fight(fight)
        self.scene_editor.dragged.emit(self._moved())
