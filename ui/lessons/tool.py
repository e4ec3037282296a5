"""The pointer while a step is edited."""

from __future__ import annotations

import math
from collections.abc import Callable

from ui.board.tools import Pointer
from ui.board.view import BoardView
from ui.lessons.editor import LessonEditor
from ui.setup.tools.annotate import AnnotateTool


class StepTool(AnnotateTool):
    """Annotates the step. Where no annotation is under the pointer, it picks and drags the step's fighters."""

    def __init__(self, board: BoardView, editor: LessonEditor, picked: Callable[[int], None]) -> None:
        super().__init__(
            board,
            lambda: editor.step.get("annotations", ()),
            lambda text, items: editor.change_step(text, {"annotations": items}),
        )
        self._editor, self._picked = editor, picked
        self._dragged: tuple[int, Pointer] | None = None

    def status(self) -> str:
        return (
            super().status() if self.kind or self.chosen else "Drag a fighter or an annotation to move it in this step."
        )

    def press(self, at: Pointer) -> None:
        super().press(at)
        if not self.kind and not self.chosen and (id := self.board.fighter_at(at.cell)) is not None:
            self._dragged = id, at
            self._picked(id)

    def drag(self, at: Pointer) -> None:
        if self._dragged is None:
            super().drag(at)
        else:
            start = self._dragged[1].cell
            self.board.set_path((start, at.cell) if at.cell not in (start, -1) else ())

    def release(self, at: Pointer) -> None:
        dragged, fight = self._dragged, self.board.fight
        super().release(at)
        if dragged and fight and at.cell not in (dragged[1].cell, -1):
            id, start = dragged
            x, y = fight.board.xy(fight.fighters[id].cell)
            dx, dy = math.floor(at.x) - math.floor(start.x), math.floor(at.y) - math.floor(start.y)
            self._editor.move_fighter(id, [x + dx, y + dy])

    def cancel(self) -> None:
        super().cancel()
        self._dragged = None
        self.board.set_path()
