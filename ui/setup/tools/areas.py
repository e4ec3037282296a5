"""Painting areas, and marking where the party meets a group."""

from __future__ import annotations

from collections.abc import Callable

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QKeyEvent

from ui.board.canvas import Canvas, pen
from ui.board.tools import Pointer
from ui.setup.edits import encounters
from ui.setup.scene_editor import SceneEditor
from ui.setup.tools.base import EditorTool
from ui.theme import faded


class _PassingTool(EditorTool):
    """One that Esc puts away, by calling `done`."""

    def __init__(self, scene_editor: SceneEditor, done: Callable[[], object]) -> None:
        super().__init__(scene_editor)
        self.done = done

    def claims(self, event: QKeyEvent) -> bool:
        return event.key() == Qt.Key.Key_Escape

    def key(self, event: QKeyEvent) -> bool:
        if self.claims(event):
            self.done()
        return self.claims(event)


class AreaTool(_PassingTool):
    """Each drag is a rectangle. The first makes an area if one is `new`, and the rest go to the editor's area."""

    def __init__(self, scene_editor: SceneEditor, done: Callable[[], object]) -> None:
        super().__init__(scene_editor, done)
        self.new = ""
        """A key of `NEW_AREAS`, or nothing."""
        self.erasing = False
        self._start: tuple[int, int] | None = None

    def status(self) -> str:
        if self._start is None:
            return ""
        box = self._box(self._start, self.scene_editor.board.pointer)
        return f"{box.width()}×{box.height()} cells. Esc cancels."

    def press(self, at: Pointer) -> None:
        self._start = self.spot(at) if at.cell >= 0 else None

    def release(self, at: Pointer) -> None:
        start, self._start = self._start, None
        if start is None:
            return
        scene_editor, box = self.scene_editor, self._box(start, at)
        document, place = scene_editor.document, scene_editor.places["areas"]
        cells = {(x, y) for x in range(box.left(), box.right() + 1) for y in range(box.top(), box.bottom() + 1)}
        if kind := self.new:
            self.new = ""
            scene_editor.edit(f"Paint an area: {kind}", lambda: encounters.with_new_area(document, kind, cells))
            scene_editor.choose("areas", len(document.get("areas", ())))
        elif place >= 0:
            text = f"{'Erase from' if self.erasing else 'Paint'} {document['areas'][place]['name']}"
            scene_editor.edit(text, lambda: encounters.repainted(document, place, cells, self.erasing))

    def cancel(self) -> None:
        self._start = None

    def paint(self, canvas: Canvas) -> None:
        at = self.scene_editor.board.pointer
        if self._start is not None or at.cell >= 0:
            box, color = self._box(self._start or self.spot(at), at), canvas.theme.accent
            canvas.painter.setPen(pen(canvas.theme.danger, 2, (3, 2)) if self.erasing else pen(color, 2))
            canvas.painter.setBrush(faded(canvas.theme.floor, 0.7) if self.erasing else faded(color, 0.2))
            corners = canvas.point(box.left(), box.top()), canvas.point(box.right() + 1, box.bottom() + 1)
            canvas.painter.drawRect(QRectF(*corners))

    def _box(self, start: tuple[int, int], at: Pointer) -> QRect:
        x, y = self.spot(at)
        return QRect(*start, 1, 1) | QRect(x, y, 1, 1)


class EntryTool(_PassingTool):
    """A click sets where the party starts against the editor's group."""

    def click(self, at: Pointer) -> None:
        scene_editor, document, place = (
            self.scene_editor,
            self.scene_editor.document,
            self.scene_editor.places["groups"],
        )
        self.done()
        if place >= 0:
            group = document["groups"][place] | {"entry": list(self.spot(at))}
            scene_editor.edit(
                f"Set the entry of {group['name']}", lambda: encounters.with_item(document, "groups", place, group)
            )
