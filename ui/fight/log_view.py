"""The log, as people read it."""

from __future__ import annotations

import math
from html import escape

from PySide6.QtCore import QModelIndex, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QGuiApplication, QKeyEvent, QKeySequence, QPainter, QPen, QResizeEvent, QTextDocument
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView, QWidget

from simulator.fight.display import Event
from ui import theme
from ui.board.tokens import paint_badge
from ui.models.log import Index, LogModel
from ui.shell.style import blend
from ui.widgets import set_role

_PAD = 6
_GAP = 7
_BADGE = 11
_GUTTER = 32
"""The room left of the text, for the arrow that opens an attack and the side's badge."""


def _span(text: str, color: QColor, bold: bool = False) -> str:
    return f'<span style="color: {color.name()}; font-weight: {700 if bold else 400}">{escape(text)}</span>'


class _Entry(QStyledItemDelegate):
    def __init__(self, view: LogView) -> None:
        super().__init__(view)
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        log, row, text = self._view.log, index.row(), self._text(option, index.row())
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected and self._view.hasFocus():
            painter.fillRect(option.rect, theme.current().card)
            painter.setPen(theme.current().accent)
            painter.drawRect(option.rect.adjusted(0, 0, -1, -1))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        pitch = option.fontMetrics.lineSpacing()
        if (hidden := -option.rect.top() - _GAP // 2) > 0:  # A line that is half scrolled away is left out.
            painter.setClipRect(option.rect.adjusted(0, _GAP // 2 + 2 + math.ceil(hidden / pitch) * pitch, 0, 0))
        painter.translate(option.rect.left() + _PAD, option.rect.top() + _GAP // 2)
        if log.entries[row].details:
            self._arrow(painter, QPointF(5, pitch / 2), bool(log.shown_details(row)))
        if log.look(row) >= 0:
            paint_badge(painter, QRectF(15, (pitch - _BADGE) / 2, _BADGE, _BADGE), log.look(row))
        painter.translate(0 if log.entries[row].head.kind == "round" else _GUTTER, 0)
        text.drawContents(painter)
        painter.restore()

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, math.ceil(self._text(option, index.row()).size().height()) + _GAP)

    def _arrow(self, painter: QPainter, centre: QPointF, open: bool) -> None:
        corners = ((-4, -2), (0, 2), (4, -2)) if open else ((-2, -4), (2, 0), (-2, 4))
        painter.setPen(QPen(theme.current().muted, 1.5))
        painter.drawPolyline([centre + QPointF(*corner) for corner in corners])

    def _text(self, option: QStyleOptionViewItem, row: int) -> QTextDocument:
        colors, log = theme.current(), self._view.log
        entry = log.entries[row]

        def ink(event: Event, plain: QColor) -> QColor:
            return colors.warning if event.notable else plain

        inks = {"round": colors.muted, "turn": colors.muted, "idle": colors.muted, "gm": colors.accent}
        if entry.head.kind == "attack" and entry.side >= 0:
            inks["attack"] = blend(colors.side_color(log.look(row)), colors.text, 0.1 if colors.dark else 0.4)
        html = _span(
            entry.head.text, ink(entry.head, inks.get(entry.head.kind, colors.text)), entry.head.kind == "round"
        )
        html += " " + _span(entry.outcome, colors.text, any(each.kind == "down" for each in entry.details))
        for event in log.shown_details(row):
            html += f'<div style="margin-left: 14px">{_span(event.text, ink(event, colors.muted))}</div>'
        text = QTextDocument(documentMargin=0, defaultFont=option.font)
        text.setHtml(html)
        text.setTextWidth(max(80, self._view.text_width() - _GUTTER))
        return text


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
        self.setItemDelegate(_Entry(self))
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
        self.clicked.connect(self._toggle)
        self.doubleClicked.connect(self._choose)
        log.dataChanged.connect(self._refit)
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
            QGuiApplication.clipboard().setText("\n".join(self.log.index(row).data() for row in rows))
        elif event.key() == Qt.Key.Key_Space and self.currentIndex().isValid():
            self._toggle(self.currentIndex())
        elif event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right) and self.currentIndex().isValid():
            self.log.set_open(self.currentIndex().row(), event.key() == Qt.Key.Key_Right)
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
        self.moment_chosen.emit(self.log.entries[index.row()].last_moment)

    def _toggle(self, index: QModelIndex) -> None:
        if index.isValid():
            self.log.set_open(index.row(), not self.log.shown_details(index.row()))

    def _refit(self, index: QModelIndex) -> None:
        self.setRowHeight(index.row(), self.sizeHintForIndex(index).height())
        self.updateGeometries()
        self.scrollTo(index)
