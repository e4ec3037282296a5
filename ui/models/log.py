"""The log of a fight, one entry a row."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from simulator.fight.display import Event
from simulator.fight.log import LogEntry, log_entries, step_start
from simulator.fight.session import Moment
from simulator.side_styles import side_styles

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()


class LogModel(QAbstractListModel):
    """The entries up to the moment on show. Only the steps that have changed are grouped again."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.entries: list[LogEntry] = []
        self._moments: Sequence[Moment] = ()
        self._opened: set[int] = set()

    def follow(self, moments: Sequence[Moment]) -> None:
        """Remove and add rows at the end, to tell these moments."""
        kept = min(len(self._moments), len(moments))
        while kept and self._moments[kept - 1] is not moments[kept - 1]:
            kept -= 1
        if kept == len(self._moments) == len(moments):
            return
        self._moments, start = moments, step_start(moments, kept)
        count = bisect_left(self.entries, start, key=lambda entry: entry.first_moment)
        if count < len(self.entries):
            self.beginRemoveRows(_ROOT, count, len(self.entries) - 1)
            del self.entries[count:]
            self._opened = {row for row in self._opened if row < count}
            self.endRemoveRows()
        if added := list(log_entries(moments, start)):
            self.beginInsertRows(_ROOT, count, count + len(added) - 1)
            self.entries += added
            self.endInsertRows()

    def look(self, row: int) -> int:
        """The colour and shape of the side that acts in a row, or -1."""
        side = self.entries[row].side
        return side_styles(self._moments[0].fight.rules.sides)[side] if side >= 0 else -1

    def shown_details(self, row: int) -> tuple[Event, ...]:
        """The rolls of an attack that has been opened, or that is still under way."""
        entry = self.entries[row]
        return entry.details if row in self._opened or not entry.outcome else ()

    def set_open(self, row: int, open: bool) -> None:
        """Show or hide an attack's rolls."""
        (self._opened.add if open else self._opened.discard)(row)
        self.dataChanged.emit(self.index(row), self.index(row))

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.entries)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if not index.isValid() or role != Qt.ItemDataRole.DisplayRole:
            return None
        return "\n".join([self.entries[index.row()].summary, *(each.text for each in self.shown_details(index.row()))])
