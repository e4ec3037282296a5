"""Tools: what the left button and the keyboard do on the board."""

from __future__ import annotations

from typing import TYPE_CHECKING

import attrs
from PySide6.QtCore import QLineF, QPoint, QPointF, Qt
from PySide6.QtGui import QCursor, QKeyEvent

from simulator.wording import metres
from ui.board.canvas import Canvas, pen

if TYPE_CHECKING:
    from ui.board.view import BoardView


@attrs.frozen
class Pointer:
    """Where the mouse or the keyboard's cell cursor is."""

    cell: int
    """-1 off the map."""
    x: float
    """In cell units: cell (3, 0) spans 3 to 4."""
    y: float
    modifiers: Qt.KeyboardModifier = Qt.KeyboardModifier.NoModifier
    screen: QPoint = attrs.field(factory=QPoint)
    """Where to open a menu."""
    keyboard: bool = False

    @property
    def shift(self) -> bool:
        """Whether Shift is held."""
        return bool(self.modifiers & Qt.KeyboardModifier.ShiftModifier)

    @property
    def ctrl(self) -> bool:
        """Whether Ctrl, or Command on a Mac, is held."""
        return bool(self.modifiers & Qt.KeyboardModifier.ControlModifier)


class Tool:
    """Override what is needed. The board repaints, and reads `cursor` and `status` again, after every call.

    Enter on the cell cursor is `press`, `release` and `click`. To drag by keyboard, Shift+arrows press, then drag,
    and letting go of Shift releases.
    """

    def cursor(self) -> QCursor | Qt.CursorShape:
        """The mouse cursor."""
        return Qt.CursorShape.ArrowCursor

    def status(self) -> str:
        """A line on what a click would do, which the board shows along its bottom edge."""
        return ""

    def paint(self, canvas: Canvas) -> None:
        """Draw over everything else."""

    def hover(self, at: Pointer) -> None:
        """The pointer has moved with no button held. Its cell is -1 once it has left."""

    def press(self, at: Pointer) -> None:
        """The left button has gone down."""

    def drag(self, at: Pointer) -> None:
        """The pointer has moved since `press`."""

    def release(self, at: Pointer) -> None:
        """The left button has come up."""

    def click(self, at: Pointer) -> None:
        """Follows `release` if that was on the same cell of the map as `press`."""

    def double_click(self, at: Pointer) -> None:
        """Comes in place of a double click's second `press`, which it is unless overridden."""
        self.press(at)

    def context(self, at: Pointer) -> None:
        """A right click without a drag, or the Menu key."""

    def claims(self, event: QKeyEvent) -> bool:
        """Whether `key` is to get this key even if it is a menu entry's shortcut."""
        return False

    def key(self, event: QKeyEvent) -> bool:
        """A key, before the board acts on it. Return True to keep it from the board."""
        return False

    def cancel(self) -> None:
        """Give up any drag: Escape was pressed during it, or another tool is taking over."""


class Ruler(Tool):
    """Measures by the map's diagonal rule: drag, or click both ends."""

    def __init__(self, view: BoardView) -> None:
        self._view = view
        self._start = self._end = -1
        self._open = False

    def cursor(self) -> Qt.CursorShape:
        return Qt.CursorShape.CrossCursor

    def reading(self) -> str:
        """The distance measured, if any."""
        scene = self._view.scene
        return metres(scene.board.distance(self._start, self._end)) if scene and self._start >= 0 else ""

    def status(self) -> str:
        return f"Ruler: {self.reading() or 'drag, or click two cells'}. Esc puts it away."

    def press(self, at: Pointer) -> None:
        if at.cell >= 0:
            self._start, self._end, self._open = self._start if self._open else at.cell, at.cell, True

    def hover(self, at: Pointer) -> None:
        if self._open and at.cell >= 0:
            self._end = at.cell

    def drag(self, at: Pointer) -> None:
        self.hover(at)

    def release(self, at: Pointer) -> None:
        self._open = self._open and self._start == self._end

    def cancel(self) -> None:
        self._start = self._end = -1
        self._open = False

    def paint(self, canvas: Canvas) -> None:
        if self._start >= 0:
            line = QLineF(canvas.centre(self._start), canvas.centre(self._end))
            canvas.painter.setBrush(canvas.theme.warning)
            for stroke in (pen(canvas.theme.floor, 5), pen(canvas.theme.warning, 2)):
                canvas.painter.setPen(stroke)
                canvas.painter.drawLine(line)
                for end in (line.p1(), line.p2()):
                    canvas.painter.drawEllipse(end, 3, 3)
            canvas.pill(line.p2() + QPointF(0, 22 if line.dy() > 0 else -22), self.reading(), canvas.theme.warning)
