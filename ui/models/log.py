"""The log of a fight, one sentence a row."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from simulator.fight.display import Event
from simulator.fight.session import Moment

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()


class LogModel(QAbstractListModel):
    """The events up to the moment on show. Following a session costs only as much as has changed."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._lines: list[tuple[Event, int]] = []
        """Each event, with the number of its moment."""
        self._moments: list[tuple[Moment, int]] = []
        """Each moment, with the count of lines up to its end."""

    def follow(self, moments: Sequence[Moment]) -> None:
        """Remove and add rows at the end, to tell these moments."""
        kept = min(len(self._moments), len(moments))
        while kept and self._moments[kept - 1][0] is not moments[kept - 1]:
            kept -= 1
        del self._moments[kept:]
        count = self._moments[-1][1] if kept else 0
        if count < len(self._lines):
            self.beginRemoveRows(_ROOT, count, len(self._lines) - 1)
            del self._lines[count:]
            self.endRemoveRows()
        added: list[tuple[Event, int]] = []
        for number in range(kept, len(moments)):
            moment = moments[number]
            added += [(event, number) for event in moment.events if event.text]
            self._moments.append((moment, count + len(added)))
        if added:
            self.beginInsertRows(_ROOT, count, count + len(added) - 1)
            self._lines += added
            self.endInsertRows()

    def event_at(self, row: int) -> Event:
        """The event that a row tells."""
        return self._lines[row][0]

    def moment_at(self, row: int) -> int:
        """The place on the timeline where a row was written."""
        return self._lines[row][1]

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._lines)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        return self.event_at(index.row()).text if index.isValid() and role == Qt.ItemDataRole.DisplayRole else None
