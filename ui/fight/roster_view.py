"""The turn order as a column of cards, and the switches that say who plays each side."""

from __future__ import annotations

from functools import partial

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QFont,
    QFontMetrics,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QListView, QMenu, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from simulator.side_styles import side_styles
from simulator.wording import capitalised
from ui import theme
from ui.board.tokens import paint_badge
from ui.fight.bridge import Bridge
from ui.fight.levels import LEVELS, level_of
from ui.models.roster import Index, Line, RosterModel
from ui.shell.style import blend
from ui.widgets import Button, IconButton, NameLabel, clear_layout, column, row, set_role, tip

_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_LINE = 18
_MOST_SIDES = 4
"""Further sides are switched in the menu."""


def chip_rect(item: QRect) -> QRect:
    """Where the You/Bot switch lies on a fighter's card."""
    return QRect(item.right() - 47, item.bottom() - 27, 39, 17)


def _font(base: QFont, pixels: int, bold: bool = False) -> QFont:
    font = QFont(base)
    font.setPixelSize(pixels)
    font.setBold(bold)
    return font


def _write(
    painter: QPainter,
    box: QRect,
    text: str,
    color: QColor,
    align: Qt.AlignmentFlag = _LEFT,
    cut: Qt.TextElideMode = Qt.TextElideMode.ElideRight,
) -> int:
    """Draw as much of a line as fits, and return its width."""
    metrics = painter.fontMetrics()
    shown = metrics.elidedText(text.replace("\n", " "), cut, box.width())
    painter.setPen(color)
    painter.drawText(box, align, shown)
    return metrics.horizontalAdvance(shown)


class _FighterCard(QStyledItemDelegate):
    def __init__(self, roster: RosterModel, parent: QWidget) -> None:
        super().__init__(parent)
        self._roster = roster

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, 74 + (_LINE if self._roster.lines[index.row()].conditions else 0))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colors, line = theme.current(), self._roster.lines[index.row()]
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        fill = colors.window if line.out else colors.card
        if option.state & QStyle.StateFlag.State_Selected:
            fill = blend(fill, colors.accent, 0.13)
        painter.setBrush(fill)
        painter.setPen(QPen(colors.text if line.acting else fill if colors.dark else colors.border, 1))
        painter.drawRoundedRect(QRectF(option.rect).adjusted(0.5, 0.5, -0.5, -6.5), 6, 6)
        self._words(painter, option, line)
        self._health(painter, option, line)
        painter.restore()

    def _words(self, painter: QPainter, option: QStyleOptionViewItem, line: Line) -> None:
        colors = theme.current()
        box = QRect(option.rect.left() + 10, option.rect.top() + 8, option.rect.width() - 20, _LINE)
        painter.setOpacity(0.4 if line.out else 1.0)
        paint_badge(painter, QRectF(box.left(), box.top() + 1, 16, 16), line.look)
        painter.setOpacity(1.0)
        bold = _font(option.font, 13, True)
        kept = min(QFontMetrics(bold).horizontalAdvance(line.name) + 32, box.width() * 7 // 10)
        painter.setFont(_font(option.font, 11))
        used = _write(painter, box.adjusted(kept, 0, 0, 0), line.note, colors.muted, _RIGHT)
        painter.setFont(bold)
        ink = colors.muted if line.out else colors.text
        _write(painter, box.adjusted(24, 0, -used - 6, 0), line.name, ink, cut=Qt.TextElideMode.ElideMiddle)
        box.translate(0, _LINE + 1)
        painter.setFont(_font(option.font, 12))
        health = " · ".join(filter(None, (line.reserve, f"{max(0, line.hp)}/{line.max_hp}")))
        used = _write(painter, box, health, colors.muted, _RIGHT)
        _write(painter, box.adjusted(0, 0, -used - 8, 0), capitalised(line.gear), colors.muted)
        if line.conditions:
            _write(painter, box.translated(0, _LINE), ", ".join(line.conditions), colors.warning)

    def _health(self, painter: QPainter, option: QStyleOptionViewItem, line: Line) -> None:
        colors, chip = theme.current(), chip_rect(option.rect)
        bar = QRectF(option.rect.left() + 10, chip.center().y() - 1.5, chip.left() - option.rect.left() - 18, 5)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colors.window if colors.dark and not line.out else colors.border)
        painter.drawRoundedRect(bar, 2.5, 2.5)
        if line.hp > 0:
            bar.setWidth(max(3.0, bar.width() * min(1.0, line.hp / line.max_hp)))
            painter.setBrush(colors.side_color(line.look))
            painter.drawRoundedRect(bar, 2.5, 2.5)
        painter.setBrush(blend(colors.card, colors.accent, 0.2) if line.human else Qt.BrushStyle.NoBrush)
        painter.setPen(colors.accent if line.human else colors.border)
        painter.drawRoundedRect(QRectF(chip).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)
        painter.setFont(_font(option.font, 10, line.human))
        painter.setPen(colors.text if line.human else colors.muted)
        painter.drawText(chip, Qt.AlignmentFlag.AlignCenter, "You" if line.human else "Bot")


class RosterView(QListView):
    """Its signals carry a fighter's id."""

    picked = Signal(int)
    opened = Signal(int)
    switched = Signal(int)
    menu_asked = Signal(int, QPoint)

    def __init__(self, roster: RosterModel, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.roster = roster
        self._quiet = False
        self._tall: set[int] = set()
        self._acting: tuple[int, int] | None = None
        set_role(self, "flat")
        self.setAccessibleName("Turn order")
        self.setModel(roster)
        self.setItemDelegate(_FighterCard(roster, self))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalScrollBar().setSingleStep(20)
        roster.dataChanged.connect(self._rows_changed)
        roster.rowsInserted.connect(self._rows_changed)

    def select(self, id: int) -> None:
        """Mark a fighter and bring it into sight, without a signal."""
        self._quiet = True
        self.setCurrentIndex(self.roster.index(self.roster.row_of(id)))
        self._quiet = False

    def follow_turn(self) -> None:
        """As the turn passes, scroll to the acting fighter, with those who come next below it."""
        acting = next(((row, line.id) for row, line in enumerate(self.roster.lines) if line.acting), None)
        if acting is not None and acting != self._acting:
            self.scrollTo(self.roster.index(acting[0]), QListView.ScrollHint.PositionAtTop)
        self._acting = acting

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.scrollTo(self.currentIndex())

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if current.isValid() and self.hasFocus() and not self._quiet:
            self.picked.emit(self._id(current))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        index = self.indexAt(point)
        if index.isValid() and event.button() == Qt.MouseButton.LeftButton:
            on_chip = chip_rect(self.visualRect(index)).adjusted(-4, -4, 4, 4).contains(point)
            double = event.type() == QMouseEvent.Type.MouseButtonDblClick
            (self.switched if on_chip else self.opened if double else self.picked).emit(self._id(index))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        index = self.indexAt(event.pos()) if by_mouse else self.currentIndex()
        if index.isValid():
            self.menu_asked.emit(self._id(index), event.globalPos())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """Dragging selects nothing."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index = self.currentIndex()
        if index.isValid() and event.key() == Qt.Key.Key_Space:
            self.switched.emit(self._id(index))
        elif index.isValid() and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.opened.emit(self._id(index))
        else:
            super().keyPressEvent(event)

    def _id(self, index: Index) -> int:
        return self.roster.lines[index.row()].id

    def _rows_changed(self) -> None:
        """A card with conditions is a line taller."""
        if (tall := {line.id for line in self.roster.lines if line.conditions}) != self._tall:
            self._tall = tall
            self.scheduleDelayedItemsLayout()


class Badge(QWidget):
    """A side's shape and colour."""

    def __init__(self, side: int = 0, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.side = side
        self.setFixedSize(14, 14)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint_badge(painter, QRectF(self.rect()), self.side)


class SideSwitches(QWidget):
    """A You and a Bot button for each side. Neither is down while a side is shared."""

    def __init__(self, bridge: Bridge, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._bridge = bridge
        self._sides: tuple[str, ...] = ()
        self.buttons: dict[tuple[int, bool], Button] = {}
        """By side, and by whether it hands the side to the user."""
        self._rows = column(spacing=3)
        self.setLayout(self._rows)
        bridge.changed.connect(self._refresh)

    def _refresh(self) -> None:
        bridge = self._bridge
        if bridge.scene.sides != self._sides:
            self._sides = bridge.scene.sides
            clear_layout(self._rows)
            self.buttons = {}
            for side, name in enumerate(self._sides[:_MOST_SIDES]):
                switch = row(self._button(side, True), self._button(side, False), self._chooser(side), spacing=2)
                self._rows.addLayout(row(Badge(side_styles(self._sides)[side]), NameLabel(name), None, switch))
        for (side, human), button in self.buttons.items():
            button.setChecked(all((id in bridge.humans) == human for id in bridge.side_members(side)))
            if not human:
                level = level_of(bridge.scene, side)
                button.setText(level if level in ("Basic", "Expert") else "Bot")

    def _chooser(self, side: int) -> IconButton:
        def choose() -> None:
            menu = QMenu(button)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            for level in LEVELS:
                action = menu.addAction(f"{level} bot", partial(self._bridge.set_level, side, level))
                action.setCheckable(True)
                action.setChecked(level == level_of(self._bridge.scene, side))
            menu.popup(button.mapToGlobal(button.rect().bottomLeft()))

        button = IconButton("field-down", f"Which bot plays {self._sides[side]}", choose)
        button.setIconSize(QSize(10, 10))
        return button

    def _button(self, side: int, human: bool) -> Button:
        bridge = self._bridge
        button = Button("You" if human else "Bot", lambda: bridge.set_control(bridge.side_members(side), human), "chip")
        button.setCheckable(True)
        meaning = f"{'You play' if human else 'Bots play'} {self._sides[side]}"
        button.setToolTip(tip(meaning))
        button.setAccessibleName(meaning)
        self.buttons[side, human] = button
        return button
