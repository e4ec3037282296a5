"""Mouse events sent straight to the board, and the colours that it shows."""

from PIL import ImageQt
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QApplication

PLAIN, NONE = Qt.KeyboardModifier.NoModifier, Qt.MouseButton.NoButton


def middle(board, x, y):
    return board.point_at(x + 0.5, y + 0.5)


def move(board, point, held=NONE):
    event = QMouseEvent(QEvent.Type.MouseMove, QPointF(point), QPointF(board.mapToGlobal(point)), NONE, held, PLAIN)
    QApplication.sendEvent(board, event)


def drag(qtbot, board, start, end, button=Qt.MouseButton.LeftButton):
    qtbot.mousePress(board, button, pos=start)
    move(board, end, button)
    qtbot.mouseRelease(board, button, pos=end)


def wheel(board, point, notches):
    turn, phase = QPoint(0, 120 * notches), Qt.ScrollPhase.NoScrollPhase
    QApplication.sendEvent(
        board, QWheelEvent(QPointF(point), QPointF(point), QPoint(), turn, NONE, PLAIN, phase, False)
    )


def color_at(board, x, y):
    return board.grab().toImage().pixelColor(board.point_at(x, y))


def patch(board, x, y):
    """The pixels of a cell, in greys."""
    corner, image = board.point_at(x, y), board.grab().toImage()
    side = round(board.camera.px)
    return ImageQt.fromqimage(image.copy(corner.x(), corner.y(), side, side)).convert("L").tobytes()
