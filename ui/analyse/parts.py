"""Small widgets that forms and results share."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import Any

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import (
    QComboBox,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QSizePolicy,
    QSpinBox,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionComboBox,
    QStyleOptionViewItem,
    QWidget,
)

from simulator.wording import told_apart
from ui import theme
from ui.widgets import Button, Label, literal, row, tip

Link = tuple[str, Callable[[], object]]
"""A button's text, and what it does."""
_GAP = 5
_FIGURES = Qt.ItemDataRole.AccessibleDescriptionRole


class _WithFigures(QStyledItemDelegate):
    """An option's name over a line of small figures."""

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return QSize(max(160, QFontMetrics(theme.font(11)).horizontalAdvance(index.data(_FIGURES) or "")), 36)

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        colors, box = theme.current(), option.rect.adjusted(8, 2, -4, -3)
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, theme.faded(colors.accent, 0.2))
        painter.setPen(colors.text)
        figures, align = index.data(_FIGURES) or "", Qt.AlignmentFlag
        painter.drawText(box, align.AlignTop if figures else align.AlignVCenter, index.data())
        painter.setFont(theme.font(11))
        painter.setPen(colors.muted)
        fitted = painter.fontMetrics().elidedText(figures, Qt.TextElideMode.ElideRight, box.width())
        painter.drawText(box, align.AlignBottom, fitted)
        painter.restore()


class Choice(QComboBox):
    """A drop-down that long names do not widen, and that the wheel scrolls past."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(3)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMaxVisibleItems(20)
        self.currentIndexChanged.connect(self._explain)

    def offer(self, options: Iterable[tuple[str, Any]], chosen: Any = None, figures: Sequence[str] = ()) -> None:
        """Replace the (text, value) options without a signal. It picks `chosen`, or else the first.

        In the open list, each option has its `figures` under it.
        """
        blocked = self.blockSignals(True)
        self.clear()
        for text, value in options:
            self.addItem(text, value)
        for place, text in enumerate(figures):
            self.setItemData(place, text, _FIGURES)
        if figures and not isinstance(self.itemDelegate(), _WithFigures):
            self.setItemDelegate(_WithFigures(self))
            self.setMaxVisibleItems(12)
        self.setCurrentIndex(max(0, self.findData(chosen)))
        self.blockSignals(blocked)
        self._explain()

    def paintEvent(self, event: QPaintEvent) -> None:
        option, whole = QStyleOptionComboBox(), QStyle.ComplexControl.CC_ComboBox
        self.initStyleOption(option)
        room = self.style().subControlRect(whole, option, QStyle.SubControl.SC_ComboBoxEditField, self).width()
        option.currentText = self.fontMetrics().elidedText(option.currentText, Qt.TextElideMode.ElideRight, room)
        with QPainter(self) as painter:
            self.style().drawComplexControl(whole, option, painter, self)
            self.style().drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option, painter, self)

    def _explain(self) -> None:
        self.setToolTip(
            tip(f"{self.accessibleName()}: {self.currentText()}\n{self.currentData(_FIGURES) or ''}".strip())
        )

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(620, self.view().sizeHintForColumn(0) + 30))
        self.view().setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


def number_box(name: str, low: int, high: int, value: int, help: str) -> QSpinBox:
    """A box for a whole number."""
    box = QSpinBox()
    box.setRange(low, high)
    box.setValue(value)
    box.setAccessibleName(name)
    box.setToolTip(tip(help))
    box.setMinimumWidth(52)
    box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    return box


def labelled(text: str, widget: QWidget, width: int = 56) -> QHBoxLayout:
    """A field after its label."""
    label = Label(text, "muted")
    label.setMinimumWidth(width)
    layout = row(label, widget)
    layout.setStretch(1, 1)
    return layout


def in_one_line(labels: Sequence[str], metrics: QFontMetrics, width: int) -> list[str]:
    """Labels that stand together, each fitted to one line and still unlike the others."""
    return told_apart(labels, lambda label: metrics.elidedText(label, Qt.TextElideMode.ElideMiddle, width))


def order_tabs(root: QWidget) -> None:
    """Make Tab follow the layout. Qt would put widgets that were made later at the end of the window's chain."""

    def walk(part: QWidget | QLayout | None) -> Iterator[QWidget]:
        if isinstance(part, QLayout):
            for item in filter(None, map(part.itemAt, range(part.count()))):
                yield from walk(item.widget() or item.layout())
        elif isinstance(part, Links):
            yield from part.buttons
        elif isinstance(part, QScrollArea):
            yield from walk(part.widget())
        elif part is not None and part.focusPolicy() & Qt.FocusPolicy.TabFocus:
            yield part
        elif part is not None:
            yield from walk(part.layout())

    for first, second in pairwise(walk(root)):
        QWidget.setTabOrder(first, second)


class Links(QWidget):
    """Buttons that wrap like words. They are reused, so that a click or the focus outlasts an update."""

    def __init__(self) -> None:
        super().__init__()
        self.buttons: list[Button] = []
        self._links: list[Link] = []
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_links(self, links: Sequence[Link]) -> None:
        """Replace the buttons."""
        same = [text for text, _ in links] == [text for text, _ in self._links]
        self._links = list(links)
        while len(self.buttons) < len(links):
            button = Button("", partial(self._run, len(self.buttons)), parent=self)
            button.setStyleSheet("QPushButton { padding: 4px 9px; }")
            self.buttons.append(button)
        if not same:
            self._arrange()
        self.setHidden(not links)

    def sizeHint(self) -> QSize:
        return QSize(100, self.minimumHeight())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _run(self, place: int) -> None:
        self._links[place][1]()

    def _arrange(self) -> None:
        x = y = height = 0
        texts = [text for text, _ in self._links]
        fitted = in_one_line(texts, self.fontMetrics(), self.width() - 26)
        for button, text, shown in zip(self.buttons, texts, fitted, strict=False):
            button.setText(literal(shown))
            button.setAccessibleName(text)
            button.setToolTip(tip(text) if shown != text else "")
            size = button.sizeHint()
            if x and x + size.width() > self.width():
                x, y = 0, y + height + _GAP
            button.setGeometry(x, y, size.width(), size.height())
            button.show()
            x, height = x + size.width() + _GAP, size.height()
        for button in self.buttons[len(self._links) :]:
            button.hide()
        self.setFixedHeight(y + height)
