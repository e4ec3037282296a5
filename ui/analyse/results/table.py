"""A result's table, as an item model and a view in which a number opens its fight."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import attrs
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QRect, Qt, Signal
from PySide6.QtGui import QFontMetrics, QGuiApplication, QKeyEvent, QKeySequence, QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QSizePolicy,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from simulator.analysis import CHANGE, RATE, Figure, Table
from simulator.analysis.figures import spelled
from simulator.files.writing import csv_text
from simulator.wording import in_two_lines, two_lines
from ui import theme
from ui.analyse.parts import Link
from ui.board.tokens import paint_badge
from ui.widgets import Heading, Label, column, set_role, tip

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_Role, _Align = Qt.ItemDataRole, Qt.AlignmentFlag
_TEXT, _HEAD, _SMALL, _PAD, _BADGE = 12, 11, 10, 4, 15
_NO_FIGURE = "–"
_MOST_ROWS = 16
_MOST_TALL_ROWS = 8
"""A longer heat map keeps its intervals for the tooltips, so that it is seen whole."""
_LONGEST_HEAD = 90
_LEAST_WORDS = 68
"""The width below which a column of names is not squeezed."""


class TableModel(QAbstractTableModel):
    """Rows of figures. An update of the same shape changes the rows in place."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.table = Table("", "", (), ())

    def set_table(self, table: Table) -> None:
        """Show a newer table."""
        if (table.columns, len(table.rows)) != (self.table.columns, len(self.table.rows)):
            self.beginResetModel()
            self.table = table
            self.endResetModel()
        elif table.rows:
            self.table = table
            self.dataChanged.emit(self.index(0, 0), self.index(len(table.rows) - 1, len(table.columns) - 1))

    def figure(self, index: Index) -> Figure:
        """The figure in a cell."""
        return self.table.rows[index.row()][index.column()]

    def wordy(self, place: int) -> bool:
        """Whether a column holds words rather than numbers."""
        return any(row[place].text != _NO_FIGURE for row in self.table.rows) and all(
            row[place].value is None for row in self.table.rows
        )

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.table.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.table.columns)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        figure = self.figure(index)
        if role == _Role.ToolTipRole:
            return tip(spelled(figure) + (f"\nClick to watch. {figure.sample.label}" if figure.sample else ""))
        return (
            figure.text if role == _Role.DisplayRole else spelled(figure) if role == _Role.AccessibleTextRole else None
        )

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if orientation != Qt.Orientation.Horizontal or section >= len(self.table.columns):
            return None
        if role == _Role.TextAlignmentRole:
            side = _Align.AlignLeft if self.wordy(section) else _Align.AlignRight
            return int(side | _Align.AlignBottom) | Qt.TextFlag.TextWordWrap.value
        title = self.table.columns[section]
        return _unbroken(title) if role == _Role.DisplayRole else tip(title) if role == _Role.ToolTipRole else None


def _unbroken(title: str) -> str:
    """A heading in which a distance stays on one line with its unit."""
    return re.sub(r"(?<=\d) (?=m\b)", "\N{NO-BREAK SPACE}", title)


@lru_cache(maxsize=32)
def _fitted_names(names: tuple[str, ...], width: int) -> list[str]:
    return in_two_lines(names, QFontMetrics(theme.font(_TEXT)).horizontalAdvance, width)


class _Cells(QStyledItemDelegate):
    """Paints a number over its interval, and a name in up to two lines."""

    def __init__(self, view: FigureTable) -> None:
        super().__init__(view)
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, table, colors = self._view, self._view.figures.table, theme.current()
        figure, box = view.figures.figure(index), option.rect.adjusted(_PAD, 2, -_PAD, -2)
        painter.save()
        painter.fillRect(QRect(option.rect.left(), option.rect.bottom(), option.rect.width(), 1), colors.border)
        if option.state & QStyle.StateFlag.State_HasFocus:
            painter.fillRect(option.rect, theme.faded(colors.accent, 0.2))
        elif figure.unit == RATE and figure.value is not None and (table.shaded or index.column() in table.tinted):
            tint = theme.faded(colors.good if figure.value > 0.5 else colors.danger, 0.5 * abs(figure.value - 0.5))
            painter.fillRect(option.rect.adjusted(1, 0, 0, -1), tint)
        painter.setFont(theme.font(_TEXT))
        if view.link_at(index):
            painter.setFont(theme.font(_TEXT, True))
            painter.setPen(colors.accent)
            painter.drawText(box, _Align.AlignCenter, figure.text)
        elif view.figures.wordy(index.column()):
            if figure.look >= 0:
                paint_badge(painter, QRect(box.left(), box.center().y() - 4, 10, 10).toRectF(), figure.look)
                box.setLeft(box.left() + _BADGE)
            painter.setPen(colors.text)
            names = tuple(row[index.column()].text for row in view.figures.table.rows)
            painter.drawText(box, _Align.AlignVCenter, _fitted_names(names, box.width())[index.row()])
        else:
            text = two_lines(figure.text, painter.fontMetrics().horizontalAdvance, box.width())
            both = bool(figure.interval) and index.column() in view.with_intervals and "\n" not in text
            painter.setPen(colors.accent if figure.sample else colors.text)
            painter.drawText(box, _Align.AlignRight | (_Align.AlignTop if both else _Align.AlignVCenter), text)
            if both:
                painter.setFont(theme.font(_SMALL))
                painter.setPen(colors.muted)
                painter.drawText(box.adjusted(0, 0, 0, -1), _Align.AlignRight | _Align.AlignBottom, figure.interval)
        painter.restore()


class FigureTable(QTableView):
    """Where room is short, the last columns keep their intervals for the tooltip."""

    chosen = Signal(object)
    """The `Sample` of a number that was clicked."""

    def __init__(self) -> None:
        super().__init__()
        self.figures = TableModel(self)
        self.with_intervals: set[int] = set()
        self._fitted: object = None
        self._links: Sequence[Link | None] = ()
        self.setModel(self.figures)
        self.setItemDelegate(_Cells(self))
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setMouseTracking(True)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(10)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().setSectionsClickable(False)
        self.horizontalHeader().setStyleSheet(
            f"QHeaderView {{ font-size: 11px }} ::section {{ padding: 2px {_PAD - 1}px }}"
        )
        set_role(self, "flat")
        self.clicked.connect(self._choose)
        self.figures.modelReset.connect(self._forget_fit)

    def link_at(self, index: Index) -> Link | None:
        """What a cell at the end of a row does, if anything."""
        return self._links[index.row()] if self._links and index.column() == self.figures.columnCount() - 1 else None

    def set_table(self, table: Table, links: Sequence[Link | None] = ()) -> None:
        """Show a table, with any `links` at the ends of its rows."""
        self._links = links if any(links) else ()
        if self._links:
            rows = tuple((*row, Figure(link[0] if link else "")) for row, link in zip(table.rows, links, strict=True))
            table = attrs.evolve(table, columns=(*table.columns, ""), rows=rows)
        self.figures.set_table(table)
        self.setAccessibleName(table.title)
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        live = index.isValid() and (self.figures.figure(index).sample or self.link_at(index))
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if live else Qt.CursorShape.ArrowCursor)
        super().mouseMoveEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._choose(self.currentIndex())
        elif event.matches(QKeySequence.StandardKey.Copy):
            table = self.figures.table
            QGuiApplication.clipboard().setText(csv_text([table.columns, *(map(spelled, row) for row in table.rows)]))
        else:
            super().keyPressEvent(event)

    def _choose(self, index: QModelIndex) -> None:
        if index.isValid() and (link := self.link_at(index)):
            link[1]()
        elif index.isValid() and (sample := self.figures.figure(index).sample):
            self.chosen.emit(sample)

    def _forget_fit(self) -> None:
        self._fitted = None

    def _fit(self) -> None:
        table = self.figures.table
        room = self.width() - 2 - 10 * (len(table.rows) > _MOST_ROWS)
        lengths = [[(len(each.text), len(each.interval)) for each in row] for row in table.rows]
        if self._fitted == (room, table.columns, lengths):
            return
        self._fitted = (room, table.columns, lengths)
        widths, self.with_intervals, wraps = column_widths(table, room)
        lines = 1
        for place, width in enumerate(widths):
            self.setColumnWidth(place, width)
            box = QRect(0, 0, width - 2 * _PAD, 999)
            title = _unbroken(table.columns[place])
            wrapped = QFontMetrics(theme.font(_HEAD)).boundingRect(box, Qt.TextFlag.TextWordWrap, title)
            lines = max(lines, min(3, round(wrapped.height() / 13)))
        pitch = 34 if self.with_intervals or wraps else 23
        self.verticalHeader().setDefaultSectionSize(pitch)
        self.horizontalHeader().setFixedHeight(7 + 14 * lines)
        self.setFixedHeight(9 + 14 * lines + pitch * min(_MOST_ROWS, len(table.rows)) + 10 * (sum(widths) > room))


def column_widths(table: Table, room: int) -> tuple[list[int], set[int], bool]:
    """Each column's width, the columns that show their intervals, and whether any text takes two lines.

    Room goes in turn to numbers, the intervals of differences, names on two lines, other intervals, and whole texts.
    """
    text, small, head = (QFontMetrics(theme.font(size)).horizontalAdvance for size in (_TEXT, _SMALL, _HEAD))
    bold = QFontMetrics(theme.font(_TEXT, True)).horizontalAdvance
    columns = [[row[place] for row in table.rows] for place in range(len(table.columns))]
    whole, widths, wordy = [], [], []
    for title, cells in zip(table.columns, columns, strict=True):
        word = min(_LONGEST_HEAD, max(map(head, _unbroken(title).split(" "))) + 3)
        word = word if title else max((bold(each.text) + 2 for each in cells), default=0)  # The links have no heading.
        whole.append(2 * _PAD + max([word, *(text(each.text) + 2 + _BADGE * (each.look >= 0) for each in cells)]))
        wordy.append(all(each.value is None for each in cells))
        number = max([word, *(text(part) + 2 for each in cells for part in each.text.split())])
        words = 2 * _LEAST_WORDS if table.shaded else _LEAST_WORDS  # A heat map scrolls, and keeps its names whole.
        widths.append(min(whole[-1], 2 * _PAD + (words if wordy[-1] else number)))

    def widen(targets: list[int]) -> None:
        for place, target in enumerate(targets):
            widths[place] += max(0, min(target - widths[place], room - sum(widths)))

    def give_intervals(of_differences: bool) -> None:
        if table.shaded and len(table.rows) > _MOST_TALL_ROWS:
            return
        for place, cells in enumerate(columns):
            needed = max((2 * _PAD + small(each.interval) for each in cells if each.interval), default=0)
            if needed and any(each.unit == CHANGE for each in cells) == of_differences:
                if sum(widths) + max(0, needed - widths[place]) > room:
                    return
                with_intervals.add(place)
                widths[place] = max(widths[place], needed)

    with_intervals: set[int] = set()
    give_intervals(of_differences=True)
    widen([min(width, width // 2 + 30, room // 3) * words for width, words in zip(whole, wordy, strict=True)])
    give_intervals(of_differences=False)
    widen(whole)
    spare = max(0, room - sum(widths)) // max(1, len(widths))
    return [width + spare for width in widths], with_intervals, any(map(int.__lt__, widths, whole))


class TableView(QWidget):
    """A table with its title and note."""

    def __init__(self) -> None:
        super().__init__()
        self.title = Heading()
        self.view = FigureTable()
        self.note = Label(role="muted", wrap=True)
        self.note.setStyleSheet("font-size: 11px")
        self.setLayout(column(self.title, self.view, self.note, spacing=3))
        self.setContentsMargins(0, 8, 0, 0)

    def set_table(self, table: Table, links: Sequence[Link | None] = ()) -> None:
        """Show a table."""
        self.title.setText(table.title)
        self.view.set_table(table, links)
        self.note.say(table.note)
