"""A list of one-line rows, for the scene's fighters and the library."""

from __future__ import annotations

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from simulator.fight.system import System
from simulator.schema import Data, Kind
from simulator.wording import words
from ui import theme
from ui.board.tokens import paint_badge
from ui.models.rows import Index, RowsModel
from ui.shell.style import blend
from ui.widgets import set_role

_MIDDLE = Qt.AlignmentFlag.AlignVCenter


def gear_of(system: System, fighter: Data) -> list[str]:
    """The names of what a fighter holds, and then of all else on its sheet that comes from a catalogue."""
    entries = [fighter.get(field.key) for field in system.sheet if field.kind is Kind.ENTRY]
    entries += [each for field in system.sheet if field.kind is Kind.ENTRIES for each in fighter.get(field.key, ())]
    names = (each.get("name") if isinstance(each, dict) else each for each in entries)
    return [words(name) for name in names if name and name != "none"]


class _Painter(QStyledItemDelegate):
    def __init__(self, rows: RowsModel) -> None:
        super().__init__(rows)
        self._rows = rows

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(60, option.fontMetrics.height() + 11)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colors, line, box = theme.current(), self._rows.lines[index.row()], option.rect.adjusted(8, 0, -8, -2)
        small = QFont(option.font)
        small.setPixelSize(11)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if line.heading:
            painter.setFont(small)
            painter.setPen(colors.muted)
            painter.drawText(box.adjusted(-4, 4, 0, 0), _MIDDLE, line.name)
            painter.restore()
            return
        selected = option.state & QStyle.StateFlag.State_Selected
        edge = colors.accent if selected else colors.card if colors.dark else colors.border
        painter.setBrush(blend(colors.card, colors.accent, 0.2) if selected else colors.card)
        painter.setPen(colors.text if option.state & QStyle.StateFlag.State_HasFocus else edge)
        painter.drawRoundedRect(QRectF(option.rect).adjusted(0.5, 0.5, -0.5, -2.5), 5, 5)
        if line.side >= 0:
            paint_badge(painter, QRectF(box.left(), box.center().y() - 6, 14, 14), line.side)
            box.adjust(21, 0, 0, 0)
        spared = QFontMetrics(small).horizontalAdvance(line.detail) + 10 if line.warns else 0
        name = option.fontMetrics.elidedText(line.name, Qt.TextElideMode.ElideMiddle, box.width() - spared)
        painter.setPen(colors.text)
        painter.drawText(box, _MIDDLE, name)
        if (room := box.width() - option.fontMetrics.horizontalAdvance(name) - 8) > 30:
            painter.setFont(small)
            painter.setPen(colors.warning if line.warns else colors.muted)
            detail = painter.fontMetrics().elidedText(line.detail, Qt.TextElideMode.ElideRight, room)
            painter.drawText(box, _MIDDLE | Qt.AlignmentFlag.AlignRight, detail)
        painter.restore()


class RowsView(QListView):
    """Shows its own model, `rows`."""

    selection_changed = Signal()

    def __init__(self, name: str) -> None:
        super().__init__()
        self.rows = RowsModel(self)
        self.setModel(self.rows)
        self.selectionModel().selectionChanged.connect(self.selection_changed)
        set_role(self, "flat")
        self.setAccessibleName(name)
        self.setItemDelegate(_Painter(self.rows))
        self.setUniformItemSizes(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
