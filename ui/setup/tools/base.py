"""What the tools share."""

from __future__ import annotations

import math

from PySide6.QtCore import QLineF, Qt

from simulator.schema import Data
from ui.board.canvas import Canvas
from ui.board.tools import Pointer, Tool
from ui.setup import menus
from ui.setup.scene_editor import SceneEditor

_GRAB_PX = 9


def line_of(canvas: Canvas, segment: Data) -> QLineF:
    """Where a segment is drawn."""
    return QLineF(canvas.point(*segment["from"]), canvas.point(*segment["to"]))


class EditorTool(Tool):
    """A tool with the context menus of fighters and segments."""

    def __init__(self, scene_editor: SceneEditor) -> None:
        self.scene_editor = scene_editor

    def cursor(self) -> Qt.CursorShape:
        return Qt.CursorShape.CrossCursor

    def spot(self, at: Pointer) -> tuple[int, int]:
        """The column and row of the pointer, or of the cell nearest to it."""
        board = self.scene_editor.scene.board
        return min(max(math.floor(at.x), 0), board.width - 1), min(max(math.floor(at.y), 0), board.height - 1)

    def segments_at(self, at: Pointer) -> list[int]:
        """The segment under the mouse, or all those that touch the cell cursor's cell."""
        if at.keyboard:
            return self.scene_editor.finder.near((at.x, at.y), 0.55)
        return self.scene_editor.finder.near(
            (at.x, at.y), min(0.4, max(0.12, _GRAB_PX / self.scene_editor.board.camera.px))
        )[:1]

    def context(self, at: Pointer) -> None:
        scene_editor = self.scene_editor
        id, places = scene_editor.board.fighter_at(at.cell), self.segments_at(at)
        if id is not None and (at.keyboard or not places):
            if id not in scene_editor.selection:
                scene_editor.select([id])
            menus.fighter_menu(scene_editor, scene_editor.board).popup(at.screen)
        elif places:
            menus.segment_menu(scene_editor, places, (at.x, at.y)).popup(at.screen)
