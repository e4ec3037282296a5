"""The board's input: it zooms, pans, moves the cell cursor, and hands the rest to the active tool."""

from __future__ import annotations

import math

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QWidget

from ui.board.camera import Camera
from ui.board.tools import Pointer, Tool

_Key, _Button, _Modifier = Qt.Key, Qt.MouseButton, Qt.KeyboardModifier
_ARROWS: dict[int, tuple[int, int]] = {
    _Key.Key_Left: (-1, 0),
    _Key.Key_Right: (1, 0),
    _Key.Key_Up: (0, -1),
    _Key.Key_Down: (0, 1),
}
_AWAY = Pointer(-1, -1.0, -1.0)
ZOOM_STEP = 1.25


class Surface(QWidget):
    """A grid of cells that can be pointed at. `BoardView` paints it."""

    cell_hovered = Signal(int)
    """The mouse or the cell cursor is on another cell; -1 for none."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.camera = Camera()
        self.pointer = _AWAY
        self.tool = Tool()
        """The tool that gets the input."""
        self._columns = self._rows = 1
        self._cursor_cell = -1
        self._pressed: Pointer | None = None
        self._grip: QPointF | None = None
        self._panned = False
        self._space = False
        self._turned = 0
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    @property
    def hovered(self) -> int:
        """The cell under the mouse or the cell cursor, or -1."""
        return self.pointer.cell

    def point_of(self, cell: int) -> QPoint:
        """The middle of a cell, in this widget."""
        return self.point_at(cell % self._columns + 0.5, cell // self._columns + 0.5)

    def point_at(self, x: float, y: float) -> QPoint:
        """A position in cell units, in this widget."""
        self._frame()
        point = self.camera.to_view(x, y)
        return QPoint(math.floor(point.x()), math.floor(point.y()))

    def pointer_at(self, point: QPointF, modifiers: Qt.KeyboardModifier = _Modifier.NoModifier) -> Pointer:
        """What is at a point of this widget, such as where something is dropped."""
        self._frame()
        spot = self.camera.to_map(point)
        x, y = math.floor(spot.x()), math.floor(spot.y())
        cell = y * self._columns + x if 0 <= x < self._columns and 0 <= y < self._rows else -1
        return Pointer(cell, spot.x(), spot.y(), modifiers, self.mapToGlobal(point.toPoint()))

    def fit(self) -> None:
        """Show the whole map, and keep doing so until the user zooms or pans."""
        self._frame()
        self.camera.fit()
        self.update()

    def start_afresh(self) -> None:
        """Fit the map, and forget where the cell cursor was."""
        self._cursor_cell, before, self.pointer = -1, self.hovered, _AWAY
        if before >= 0:
            self.cell_hovered.emit(-1)
        self.fit()

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        """Zoom about a point: by default the cell cursor, or else the middle."""
        self._frame()
        if about is None:
            about = QPointF(self.point_of(self.hovered)) if self.pointer.keyboard else QRectF(self.rect()).center()
        self.camera.zoom(factor, about)
        self.update()

    def reveal(self, cell: int, size: int = 1) -> None:
        """Pan, if need be, to show a footprint."""
        self._frame()
        self.camera.reveal(cell % self._columns, cell // self._columns, size)
        self.update()

    def refresh_tool(self) -> None:
        """Show the tool's cursor, status and painting afresh."""
        panning = self._grip is not None and (self._panned or self._space)
        hand = Qt.CursorShape.ClosedHandCursor if panning else Qt.CursorShape.OpenHandCursor
        self.setCursor(hand if panning or self._space else self.tool.cursor())
        self.update()

    def _frame(self) -> None:
        self.camera.frame(QSizeF(self.size()), self._columns, self._rows, self.devicePixelRatioF())

    def _set_grid(self, columns: int, rows: int) -> None:
        if (columns, rows) != (self._columns, self._rows):
            self._columns, self._rows, self._cursor_cell, self.pointer = columns, rows, -1, _AWAY
            self.fit()

    def _use(self, tool: Tool) -> None:
        if tool is not self.tool:
            before, self.tool, self._pressed = self.tool, tool, None
            before.cancel()
        self.refresh_tool()

    def _home_cell(self) -> int:
        """Where the cell cursor first appears."""
        return self._rows // 2 * self._columns + self._columns // 2

    def _escape(self) -> bool:
        """Escape was pressed; whether that did anything."""
        if self._pressed is None:
            return False
        self._pressed = None
        self.tool.cancel()
        return True

    def _point(self, at: Pointer) -> None:
        before, self.pointer = self.pointer, at
        if at.cell >= 0:
            self._cursor_cell = at.cell
        if at.cell != before.cell:
            self.cell_hovered.emit(at.cell)
        if self._pressed is None:
            self.tool.hover(at)
        else:
            self.tool.drag(at)
        self.refresh_tool()

    def _press(self, at: Pointer, double: bool = False) -> None:
        if at.cell != self.hovered:
            self._point(at)
        self._pressed = at
        (self.tool.double_click if double else self.tool.press)(at)
        self.refresh_tool()

    def _release(self, at: Pointer) -> None:
        pressed, self._pressed, tool = self._pressed, None, self.tool
        if pressed is not None:
            tool.release(at)
            if at.cell == pressed.cell >= 0 and tool is self.tool:
                tool.click(at)
        self.refresh_tool()

    def _cursor(self, modifiers: Qt.KeyboardModifier, dx: int = 0, dy: int = 0) -> Pointer:
        y, x = divmod(self._cursor_cell if self._cursor_cell >= 0 else self._home_cell(), self._columns)
        x, y = min(max(x + dx, 0), self._columns - 1), min(max(y + dy, 0), self._rows - 1)
        cell = y * self._columns + x
        self.reveal(cell)
        return Pointer(cell, x + 0.5, y + 0.5, modifiers, self.mapToGlobal(self.point_of(cell)), True)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == _Button.LeftButton and not self._space:
            double = event.type() == QEvent.Type.MouseButtonDblClick
            self._press(self.pointer_at(event.position(), event.modifiers()), double)
        elif event.button() in (_Button.LeftButton, _Button.MiddleButton, _Button.RightButton):
            self._grip, self._panned = event.position(), False
            self.refresh_tool()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grip is None:
            self._point(self.pointer_at(event.position(), event.modifiers()))
            return
        moved = event.position() - self._grip
        if self._panned or moved.manhattanLength() >= QApplication.startDragDistance():
            self._grip, self._panned = event.position(), True
            self.camera.pan(moved)
            self.refresh_tool()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        at = self.pointer_at(event.position(), event.modifiers())
        if event.button() == _Button.LeftButton and self._pressed is not None:
            self._release(at)
        elif self._grip is not None:
            self._grip = None
            if event.button() == _Button.RightButton and not self._panned and not self._escape():
                self.tool.context(at)
            self.refresh_tool()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() != QContextMenuEvent.Reason.Mouse:
            self.tool.context(self._cursor(_Modifier.NoModifier))
            self.refresh_tool()

    def wheelEvent(self, event: QWheelEvent) -> None:
        """A wheel zooms. Two fingers on a touchpad pan, or zoom with Ctrl."""
        if event.phase() != Qt.ScrollPhase.NoScrollPhase and not event.modifiers() & _Modifier.ControlModifier:
            self.camera.pan(QPointF(event.pixelDelta()))
        else:
            self._turned += event.angleDelta().y()
            factor = ZOOM_STEP ** (self._turned / 120)
            if abs(self._turned) >= 120 or abs(factor - 1) * self.camera.px >= 1:
                self._turned = 0
                self.zoom(factor, event.position())
        self._point(self.pointer_at(event.position(), event.modifiers()))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            if event.value():
                self.zoom(1 + event.value(), event.position())
            return True
        return super().event(event)

    def leaveEvent(self, event: QEvent) -> None:
        if self._pressed is None and not self.pointer.keyboard:
            self._point(_AWAY)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, modifiers = event.key(), event.modifiers() & ~_Modifier.KeypadModifier
        if (key == _Key.Key_Escape and self._escape()) or self.tool.key(event):
            pass
        elif key in _ARROWS:
            self._arrow(*_ARROWS[key], modifiers)
        elif key in (_Key.Key_Return, _Key.Key_Enter):
            self._enter(modifiers)
        elif key == _Key.Key_Space:
            self._space = True
        else:
            if key == _Key.Key_Escape and self.pointer.keyboard:
                self._point(_AWAY)
            event.ignore()
        self.refresh_tool()

    def _enter(self, modifiers: Qt.KeyboardModifier) -> None:
        """Click the cell that is pointed at, or end a drag. With no cell in sight, only show the cursor."""
        at, in_sight = self._cursor(modifiers), self.hovered >= 0
        if self._pressed is None:
            self._point(at)
            if in_sight:
                self._press(at)
        self._release(at)

    def _arrow(self, dx: int, dy: int, modifiers: Qt.KeyboardModifier) -> None:
        if modifiers & _Modifier.ControlModifier:
            self.camera.pan(QPointF(-dx, -dy) * 80)
            return
        plain = _Modifier.NoModifier
        if modifiers & _Modifier.ShiftModifier and self._pressed is None:
            self._press(self._cursor(plain))
        self._point(self._cursor(plain, dx, dy))

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() == _Key.Key_Space and not event.isAutoRepeat():
            self._space = False
            self.refresh_tool()
        elif event.key() == _Key.Key_Shift and self._pressed is not None and self._pressed.keyboard:
            self._release(self.pointer)
        else:
            event.ignore()

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self._point(self._cursor(_Modifier.NoModifier))

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._space = False
        if self.pointer.keyboard and event.reason() != Qt.FocusReason.PopupFocusReason:
            Surface._escape(self)
            self._point(_AWAY)
        self.refresh_tool()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._frame()
