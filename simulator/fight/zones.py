"""What lies within reach of each cell, by terrain alone. One look-up then settles most questions of reach."""

from __future__ import annotations

from typing import Final

from simulator.board import EPSILON, WALL, Board, Line
from simulator.board.shadows import in_range

_MOST_CELLS: Final = 4
"""A longer reach gets no zones, as each would be large and seldom used."""
_MOST_LINES: Final = 1_000_000


class Zones:
    """A cache of zones for one board."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.longest = _MOST_CELLS * board.cell_m + EPSILON
        self.tables: dict[float, list[dict[int, Line] | None]] = {}
        """By reach and cell: the result of `of`, or None until that has been asked for."""
        self._lines = 0
        self._shots: dict[tuple[int, float, int], dict[int, int]] = {}
        self._shot_cells = 0

    def table(self, reach: float) -> list[dict[int, Line] | None]:
        """The table for one reach, which hot code may keep; empty if the reach is too long to have zones."""
        table = self.tables.get(reach)
        if table is None:
            table = self.tables[reach] = [None] * len(self.board.terrain) if reach <= self.longest else []
        return table

    def of(self, cell: int, reach: float) -> dict[int, Line]:
        """The line, doors open, to each cell within `reach` (up to `longest`) that no wall hides."""
        return (self.tables.get(reach) or self.table(reach))[cell] or self._draw(cell, reach)

    def _draw(self, cell: int, reach: float) -> dict[int, Line]:
        if self._lines > _MOST_LINES:
            self._lines = 0
            for each in self.tables.values():
                each[:] = [None] * len(each)
        lines = [(other, self.board.line(cell, other, 0)) for other in self.board.around(cell, reach)]
        zone = self.tables[reach][cell] = {other: line for other, line in lines if line.obstacle != WALL}
        self._lines += len(zone)
        return zone

    def shots(self, cell: int, metres: float, shut: int) -> dict[int, int]:
        """The open cells that a missile reaches from `cell`, each with its line's obstacle."""
        key = (cell, metres, shut)
        if key not in self._shots:
            if self._shot_cells > _MOST_LINES:
                self._shots, self._shot_cells = {}, 0
            self._shots[key] = in_range(self.board, cell, metres, shut)
            self._shot_cells += len(self._shots[key])
        return self._shots[key]
