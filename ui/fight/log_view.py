"""The log, as people read it."""

from __future__ import annotations

import math

from PySide6.QtCore import QModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtGui import QFont, QFontMetrics, QGuiApplication, QKeyEvent, QKeySequence, QPainter, QResizeEvent
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView, QWidget

from ui import theme
from ui.models.log import Index, LogModel
from ui.widgets import set_role

_WRAPPED = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextWordWrap
_PAD = 6
_GAP = 7


class _Sentence(QStyledItemDelegate):
    def __init__(self, view: LogView) -> None:
        super().__init__(view)
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colors, event = theme.current(), self._view.log.event_at(index.row())
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected and self._view.hasFocus():
            painter.fillRect(option.rect, colors.border)
        font = QFont(option.font)
        font.setBold(event.kind == "round")
        painter.setFont(font)
        quiet = {"round": colors.muted, "turn": colors.muted, "gm": colors.accent}
        painter.setPen(colors.warning if event.notable else quiet.get(event.kind, colors.text))
        if (hidden := -option.rect.top() - _GAP // 2) > 0:  # A line that is half scrolled away is left out.
            pitch = QFontMetrics(font).lineSpacing()
            painter.setClipRect(option.rect.adjusted(0, _GAP // 2 + 2 + math.ceil(hidden / pitch) * pitch, 0, 0))
        room = QRect(option.rect.left() + _PAD, option.rect.top(), self._view.text_width(), option.rect.height())
        painter.drawText(room, _WRAPPED, event.text)
        painter.restore()

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        room = QRect(0, 0, max(80, self._view.text_width()), 0)
        text = self._view.log.event_at(index.row()).text
        return QSize(1, QFontMetrics(option.font).boundingRect(room, _WRAPPED, text).height() + _GAP)


class LogView(QTableView):
    """A table, because that can wrap the rows in sight without measuring thousands of others."""

    moment_chosen = Signal(int)

    def __init__(self, log: LogModel, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.log = log
        self._fitting = False
        set_role(self, "flat")
        self.setAccessibleName("Log")
        self.setModel(log)
        self.setItemDelegate(_Sentence(self))
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.horizontalHeader().hide()
        self.horizontalHeader().setStretchLastSection(True)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + _GAP)
        self.verticalScrollBar().valueChanged.connect(self._fit_in_sight)
        self.doubleClicked.connect(self._choose)
        log.rowsInserted.connect(self.show_latest)
        log.rowsRemoved.connect(self.show_latest)

    def text_width(self) -> int:
        """Where lines wrap. It leaves room for the scroll bar, so that rows keep their height when that appears."""
        return self.maximumViewportSize().width() - self.verticalScrollBar().sizeHint().width() - 2 * _PAD

    def show_latest(self) -> None:
        """Scroll to the last line."""
        count = self.log.rowCount()
        self._fitting = True
        for row in range(max(0, count - self._rows_in_sight()), count):
            self.setRowHeight(row, self.sizeHintForIndex(self.log.index(row)).height())
        self.updateGeometries()
        self.scrollToBottom()
        self._fitting = False

    def resizeEvent(self, event: QResizeEvent) -> None:
        at_end = self.verticalScrollBar().value() == self.verticalScrollBar().maximum()
        super().resizeEvent(event)
        if self._fitting:
            return
        if at_end:
            self.show_latest()
        else:
            self._fit_in_sight()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            rows = sorted(index.row() for index in self.selectedIndexes())
            QGuiApplication.clipboard().setText("\n".join(self.log.event_at(row).text for row in rows))
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.currentIndex().isValid():
            self._choose(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def _rows_in_sight(self) -> int:
        return self.maximumViewportSize().height() // self.fontMetrics().height() + 2

    def _fit_in_sight(self) -> None:
        if not self._fitting:
            self._fitting = True
            first = max(0, self.rowAt(0))
            for row in range(first, min(self.log.rowCount(), first + self._rows_in_sight())):
                self.setRowHeight(row, self.sizeHintForIndex(self.log.index(row)).height())
            self._fitting = False

    def _choose(self, index: QModelIndex) -> None:
        self.moment_chosen.emit(self.log.moment_at(index.row()))
