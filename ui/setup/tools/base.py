"""What the tools share."""

from __future__ import annotations

import math

from PySide6.QtCore import QLineF, Qt

from simulator.schema import Data
from ui.board.canvas import Canvas
from ui.board.tools import Pointer, Tool
from ui.setup import menus
from ui.setup.desk import Desk

_GRAB_PX = 9


def line_of(canvas: Canvas, segment: Data) -> QLineF:
    """Where a segment is drawn."""
    return QLineF(canvas.point(*segment["from"]), canvas.point(*segment["to"]))


class DeskTool(Tool):
    """A tool with the context menus of fighters and segments."""

    def __init__(self, desk: Desk) -> None:
        self.desk = desk

    def cursor(self) -> Qt.CursorShape:
        return Qt.CursorShape.CrossCursor

    def spot(self, at: Pointer) -> tuple[int, int]:
        """The column and row of the pointer, or of the cell nearest to it."""
        board = self.desk.scene.board
        return min(max(math.floor(at.x), 0), board.width - 1), min(max(math.floor(at.y), 0), board.height - 1)

    def segments_at(self, at: Pointer) -> list[int]:
        """The segment under the mouse, or all those that touch the cell cursor's cell."""
        if at.keyboard:
            return self.desk.finder.near((at.x, at.y), 0.55)
        return self.desk.finder.near((at.x, at.y), min(0.4, max(0.12, _GRAB_PX / self.desk.board.camera.px)))[:1]

    def context(self, at: Pointer) -> None:
        desk = self.desk
        id, places = desk.board.fighter_at(at.cell), self.segments_at(at)
        if id is not None and (at.keyboard or not places):
            if id not in desk.selection:
                desk.select([id])
            menus.fighter_menu(desk, desk.board).popup(at.screen)
        elif places:
            menus.segment_menu(desk, places, (at.x, at.y)).popup(at.screen)
