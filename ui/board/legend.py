"""The legend under the board."""

from __future__ import annotations

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from ui import theme
from ui.board.canvas import blank
from ui.board.key import ROW, Entry, goal_entries, lay_out, mark_entries, paint_key, role_entries, terrain_entries
from ui.board.view import BoardView

_MARGIN, _SPILL = 6, 4
_MOST_PICTURES = 100
_MOST_OF_ENCOUNTER = 12


class Legend(QWidget):
    """Explains what is on the board now, in as many rows as that takes.

    It keeps room for two rows, and gives up further ones only for another map or width. Were its height to follow
    the overlays, the board would jump under the pointer.
    """

    def __init__(self, board: BoardView, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._board = board
        self._rows_for: object = None
        self._height = 0.0
        self._pictures: dict[object, QPixmap] = {}
        self.entries: list[Entry] = []
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setAccessibleName("Legend")
        board.marks_changed.connect(self._refresh)
        board.shown_changed.connect(self._refresh)
        theme.changed.connect(self.update)
        self._refresh()
        self._make_room()

    def _refresh(self) -> None:
        board, entries = self._board, []
        if board.scene and board.terrain and board.fight and board.position:
            entries = terrain_entries(board.terrain, board.fight.shut)
            entries += (goal_entries(board.fight) + role_entries(board.position))[:_MOST_OF_ENCOUNTER]
            entries += mark_entries(board.scene.system, board.layers.values(), board.fight)
        if entries != self.entries:
            self.entries = entries
            self.setAccessibleDescription(", ".join(entry.text for entry in entries))
            self._make_room()
            self.update()

    def _make_room(self) -> None:
        if (purpose := (self._board.terrain, self.width())) != self._rows_for:
            self._rows_for, self._height = purpose, 2 * ROW
        if places := lay_out(self.entries, self.width() - 2 * _MARGIN):
            self._height = max(self._height, places[-1].bottom())
        self.setFixedHeight(round(self._height) + 2)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._make_room()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for entry, place in zip(self.entries, lay_out(self.entries, self.width() - 2 * _MARGIN), strict=True):
                painter.drawPixmap(place.topLeft() + QPointF(_MARGIN - _SPILL, 1), self._picture(entry, place))

    def _picture(self, entry: Entry, place: QRectF) -> QPixmap:
        """Entries come and go as the pointer moves, so each is painted only once."""
        width = place.width()
        key = (entry, width, theme.current(), self.devicePixelRatioF())
        if key not in self._pictures:
            if len(self._pictures) > _MOST_PICTURES:
                self._pictures.clear()
            self._pictures[key] = blank(width + 2 * _SPILL, place.height(), self.devicePixelRatioF())
            with QPainter(self._pictures[key]) as painter:
                painter.translate(_SPILL, 0)
                paint_key(painter, theme.current(), [entry], width)
        return self._pictures[key]
