"""The rows of a roster's preview: each as it would be read, with a tick."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import attrs
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from simulator.errors import InputError
from simulator.files.columns import Column
from simulator.files.rosters import Roster
from simulator.files.spreadsheets import Row
from simulator.schema import Data
from ui import theme
from ui.widgets import tip

_Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_ROOT = QModelIndex()


@attrs.frozen
class _Line:
    row: Row
    fighter: Data | None
    problem: str = ""


class RosterRows(QAbstractTableModel):
    """The name, the other assigned columns, and last what is wrong with the row."""

    WHOLE_ROW = _Role.UserRole
    """Every cell of the row as written, so that a search finds what is left out too."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._roster: Roster | None = None
        self._columns: list[tuple[int, Column]] = []
        self._lines: list[_Line] = []
        self._unticked: set[int] = set()

    def read(self, roster: Roster) -> None:
        """Read every row with the columns as they are now. Ticks stay for the same roster."""
        self.beginResetModel()
        if roster is not self._roster:
            self._roster, self._unticked = roster, set()
        self._columns = sorted(roster.assigned.items(), key=lambda pair: (pair[1].key != "name", pair[0]))
        self._lines = [_line(roster, row) for row in roster.table.rows]
        self.endResetModel()

    def ticked(self) -> list[Data]:
        """The fighters of the ticked rows."""
        return [line.fighter for place, line in enumerate(self._lines) if line.fighter and place not in self._unticked]

    @property
    def problems(self) -> list[str]:
        """For each row that cannot be read, which it is and why."""
        return [f"row {line.row[0]}, {line.problem}" for line in self._lines if line.problem]

    def tick(self, places: Iterable[int], ticked: bool) -> None:
        """Tick some rows, or clear them."""
        self._unticked = self._unticked.difference(places) if ticked else self._unticked.union(places)
        self.dataChanged.emit(self.index(0, 0), self.index(len(self._lines) - 1, 0), [_Role.CheckStateRole])

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._lines)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._columns) + 1

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if role != _Role.DisplayRole:
            return None
        if orientation == Qt.Orientation.Vertical:
            return self._lines[section].row[0]
        return self._columns[section][1].label if section < len(self._columns) else ""

    def flags(self, index: _Index) -> Qt.ItemFlag:
        if index.isValid() and index.column() == 0 and self._lines[index.row()].fighter:
            return super().flags(index) | Qt.ItemFlag.ItemIsUserCheckable
        return super().flags(index)

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> Any:
        line = self._lines[index.row()]
        if role == _Role.DisplayRole:
            return self._text(line, index.column())
        if role == _Role.CheckStateRole and index.column() == 0 and line.fighter:
            return Qt.CheckState.Unchecked if index.row() in self._unticked else Qt.CheckState.Checked
        if role == _Role.ForegroundRole and not line.fighter:
            return theme.current().danger if line.problem else theme.current().muted
        if role == _Role.ToolTipRole:
            return tip(line.problem)
        return "\n".join(line.row[1]) if role == self.WHOLE_ROW else None

    def setData(self, index: _Index, value: Any, role: int = _Role.EditRole) -> bool:
        if role == _Role.CheckStateRole:
            self.tick([index.row()], Qt.CheckState(value) == Qt.CheckState.Checked)
        return role == _Role.CheckStateRole

    def _text(self, line: _Line, section: int) -> str:
        if section == len(self._columns):
            return line.problem or ("" if line.fighter else "Not a fighter")
        (place, column), cells = self._columns[section], line.row[1]
        value: Any = line.fighter
        for key in column.path:
            value = value.get(key, "") if isinstance(value, dict) else value and None
        if value is None or isinstance(value, dict | list | bool):
            value = cells[place] if place < len(cells) else ""
        return str(value)[:200]


def _line(roster: Roster, row: Row) -> _Line:
    try:
        return _Line(row, roster.fighter(row))
    except InputError as error:
        return _Line(row, None, str(error))
