"""The model of Set up's lists: the scene's fighters and the library."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from ui.widgets import tip

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()


class Line(NamedTuple):
    """What a row shows."""

    name: str
    detail: str = ""
    help: str = ""
    side: int = -1
    warns: bool = False
    heading: bool = False
    item: Any = None
    """What the row stands for, if its place does not say."""


class RowsModel(QAbstractListModel):
    """One-line rows. Headings among them cannot be selected."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.lines: list[Line] = []

    def show_lines(self, lines: Sequence[Line]) -> None:
        """Change the rows in place, so that a view keeps its selection and stays scrolled where it is."""
        had, wanted = len(self.lines), len(lines)
        if wanted < had:
            self.beginRemoveRows(_ROOT, wanted, had - 1)
            del self.lines[wanted:]
            self.endRemoveRows()
        elif wanted > had:
            self.beginInsertRows(_ROOT, had, wanted - 1)
            self.lines += lines[had:]
            self.endInsertRows()
        changed = [row for row, line in enumerate(lines) if line != self.lines[row]]
        self.lines = list(lines)
        if changed:
            self.dataChanged.emit(self.index(changed[0]), self.index(changed[-1]))

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.lines)

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid() or self.lines[index.row()].heading:
            return Qt.ItemFlag.NoItemFlags
        return Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if not index.isValid():
            return None
        line = self.lines[index.row()]
        if role == Qt.ItemDataRole.DisplayRole:
            return line.name
        return tip(line.help) if role == Qt.ItemDataRole.ToolTipRole else None
