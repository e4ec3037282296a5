"""What lies within a melee reach of each cell, by terrain alone. One look-up then settles most questions of reach."""

from __future__ import annotations

from typing import Final

from simulator.board import EPSILON, WALL, Board, Line

_MOST_CELLS: Final = 4
"""A longer reach gets no zones, as each would be large and seldom used."""
_MOST_LINES: Final = 1_000_000


class Zones:
    """A cache of zones for one board."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.longest = _MOST_CELLS * board.cell_m + EPSILON
        self._made: dict[float, list[dict[int, Line] | None]] = {}
        self._lines = 0

    def of(self, cell: int, reach: float) -> dict[int, Line]:
        """The line, doors open, to each cell within `reach` (up to `longest`) that no wall hides."""
        zones = self._made.get(reach)
        if zones is not None:
            zone = zones[cell]
            if zone is not None:
                return zone
        board = self.board
        if self._lines > _MOST_LINES:
            self._made, self._lines, zones = {}, 0, None
        if zones is None:
            zones = self._made[reach] = [None] * len(board.terrain)
        made = {}
        for other in board.around(cell, reach):
            line = board.line(cell, other, 0)
            if line.obstacle != WALL:
                made[other] = line
        self._lines += len(made)
        zones[cell] = made
        return made
