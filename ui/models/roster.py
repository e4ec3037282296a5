"""The fighters, in turn order."""

from __future__ import annotations

from itertools import groupby
from typing import Any

import attrs
from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from simulator.fight.fighter import Fighter
from simulator.fight.state import Fight
from simulator.side_styles import side_styles
from ui.widgets import tip

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()


@attrs.frozen
class Line:
    """All that the roster shows of one fighter."""

    id: int
    name: str
    look: int
    """Its side's colour and shape."""
    side_name: str
    hp: int
    max_hp: int
    gear: str
    note: str
    conditions: tuple[str, ...]
    acting: bool
    out: bool
    """It is down, or away from the fight."""
    human: bool
    reserve: str

    def spoken(self) -> str:
        """The line as sentences."""
        player = "you" if self.human else "a bot"
        state = ", ".join(
            part for part in (f"{self.hp}/{self.max_hp} HP", self.reserve, self.note, *self.conditions) if part
        )
        return f"{self.name} ({self.side_name}), played by {player}\n{self.gear}\n{state}"


def _line(fight: Fight, me: Fighter, human: bool) -> Line:
    status, acting = fight.rules.status(fight, me), me.id == fight.actor
    note = "acting" if acting else status.note or ("dead" if me.dead else "down" if me.down else "")
    conditions = tuple(condition for condition in status.conditions if condition != note) + ("hidden",) * me.hidden
    look, side = side_styles(fight.rules.sides)[me.side], fight.rules.sides[me.side]
    return Line(
        me.id,
        me.name,
        look,
        side,
        me.hp,
        me.max_hp,
        status.gear,
        note,
        conditions,
        acting,
        not me.in_fight,
        human,
        status.reserve,
    )


class RosterModel(QAbstractListModel):
    """This round's order, then those who are out of it. It reports only the rows that changed."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.lines: list[Line] = []

    def follow(self, fight: Fight, humans: frozenset[int]) -> None:
        """Match the rows to a fight."""
        order = dict.fromkeys([*fight.order, *range(len(fight.fighters))])
        lines = [_line(fight, fight.fighters[id], id in humans) for id in order]
        if len(lines) != len(self.lines):
            self._replace(lines)
            return
        if [line.id for line in self.lines] != list(order):
            self._reorder(list(order))
        before, self.lines = self.lines, lines
        for differs, run in groupby(range(len(lines)), lambda row: before[row] != lines[row]):
            if differs:
                rows = list(run)
                self.dataChanged.emit(self.index(rows[0]), self.index(rows[-1]))

    def row_of(self, id: int) -> int:
        """The row of a fighter, or -1."""
        return next((row for row, line in enumerate(self.lines) if line.id == id), -1)

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.lines)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if not index.isValid():
            return None
        line = self.lines[index.row()]
        if role == Qt.ItemDataRole.DisplayRole:
            return line.name
        if role == Qt.ItemDataRole.ToolTipRole:
            return tip(line.spoken())
        return line.spoken() if role == Qt.ItemDataRole.AccessibleTextRole else None

    def _replace(self, lines: list[Line]) -> None:
        if self.lines:
            self.beginRemoveRows(_ROOT, 0, len(self.lines) - 1)
            self.lines = []
            self.endRemoveRows()
        if lines:
            self.beginInsertRows(_ROOT, 0, len(lines) - 1)
            self.lines = lines
            self.endInsertRows()

    def _reorder(self, order: list[int]) -> None:
        self.layoutAboutToBeChanged.emit()
        rows = {id: row for row, id in enumerate(order)}
        held = self.persistentIndexList()
        moved = [self.index(rows[self.lines[index.row()].id]) for index in held]
        self.lines.sort(key=lambda line: rows[line.id])
        self.changePersistentIndexList(held, moved)
        self.layoutChanged.emit()
