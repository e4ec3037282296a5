"""Placing fighters from the library."""

from __future__ import annotations

from collections.abc import Callable

import attrs
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from simulator.errors import InputError
from simulator.files.placing import add_fighters
from simulator.schema import Data
from simulator.side_styles import side_styles
from ui.board.canvas import Canvas
from ui.board.labels import short_labels
from ui.board.tokens import Token, paint_token
from ui.board.tools import Pointer
from ui.setup.edits.fighters import sides_of
from ui.setup.scene_editor import SceneEditor
from ui.setup.tools.base import EditorTool


@attrs.frozen
class Batch:
    """Fighters that wait to be placed."""

    label: str
    fighters: list[Data]
    side: str
    party: bool = False


class PlaceTool(EditorTool):
    """Shows where the batch would stand, and adds it at a click."""

    def __init__(
        self, scene_editor: SceneEditor, batch: Callable[[], Batch | None], done: Callable[[], object]
    ) -> None:
        super().__init__(scene_editor)
        self._batch, self._done = batch, done
        self._cell = -1
        self._ghosts: list[tuple[int, Token]] = []
        self._refusal = ""

    def status(self) -> str:
        batch = self._batch()
        return self._refusal or (f"Place {batch.label} on the side {batch.side}" if batch else "")

    def hover(self, at: Pointer) -> None:
        if at.cell == self._cell:
            return
        self.cancel()
        self._cell, batch, scene = at.cell, self._batch(), self.scene_editor.scene
        if batch is None or at.cell < 0:
            return
        try:
            document = add_fighters(scene.document, scene.board, batch.fighters, batch.side or None, at.cell)
        except InputError as error:
            self._refusal = f"Cannot place them: {error.cause}"
            return
        everyone, sides = document["fighters"], sides_of(document)
        labels = short_labels(tuple(each["name"] for each in everyone))
        for each, label in list(zip(everyone, labels, strict=True))[len(scene.entries) :]:
            look = side_styles(tuple(sides))[sides.index(each["side"])]
            token = Token(label, look, each.get("size", 1), picture=each.get("picture", ""))
            self._ghosts.append((scene.board.cell(*each["at"]), token))

    def drag(self, at: Pointer) -> None:
        self.hover(at)

    def release(self, at: Pointer) -> None:
        batch = self._batch()
        self.cancel()
        if (
            batch
            and at.cell >= 0
            and self.scene_editor.add(batch.fighters, batch.side, at.cell, batch.party)
            and not at.shift
        ):
            self._done()

    def context(self, at: Pointer) -> None:
        self._done()

    def key(self, event: QKeyEvent) -> bool:
        if event.key() == Qt.Key.Key_Escape:
            self._done()
        return event.key() == Qt.Key.Key_Escape

    def cancel(self) -> None:
        self._cell, self._ghosts, self._refusal = -1, [], ""

    def paint(self, canvas: Canvas) -> None:
        for cell, token in self._ghosts:
            canvas.painter.setOpacity(0.6)
            paint_token(canvas, canvas.rect(cell, token.size), token)
