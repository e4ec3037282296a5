"""What lies within melee reach of each cell, by terrain alone. One look-up then settles most questions of reach."""

from __future__ import annotations

from typing import Final

from simulator.board import EPSILON, WALL, Board, Line
from simulator.board.shadows import in_range
from simulator.cache import Budget, Cache

_MOST_CELLS: Final = 4
"""A longer reach gets no zones. This one has 80 offsets of 3 kinds each, so a byte tells the rays apart."""
_USUAL_M: Final = 4.0
_MOST_BYTES: Final = 32_000_000
_MOST_SHOT_CELLS: Final = 1_000_000
COVERED: Final = 1
"""The byte of a ray that every reach covers."""


class Ray:
    """A line within a zone. All cells share the few that there are."""

    def __init__(self, metres: float, line: Line | None) -> None:
        self.metres = metres - EPSILON
        """The least reach that covers it."""
        self.line = line
        """Its cells count from the start. It is None if a door makes a difference, so that the board must be asked."""
        self.open = line is not None and not (line.cells or line.obstacle)
        """Nothing can ever be in its way."""


class Zones:
    """A cache of zones for one board. A cell's zone has a byte for each cell: its ray, or 0 if a wall hides it."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.longest = _MOST_CELLS * board.cell_m + EPSILON
        self.radius = min(_USUAL_M, self.longest)
        """How far the zones go at present."""
        self.rays = [Ray(1e18, None), Ray(0.0, None)]
        self.made: list[bytes | None] = [None] * len(board.terrain)
        """By cell: the result of `of`, or None until that has been asked for."""
        self._bytes = 0
        self._codes: dict[tuple[int, int, int], int] = {}
        self._shots: Cache[tuple[int, float, int], dict[int, int]] = Cache(Budget(_MOST_SHOT_CELLS))

    def widen(self, reach: float) -> bool:
        """Make the zones cover `reach`, unless it is over `longest`. Hot code compares with `radius` first."""
        if self.radius < reach <= self.longest:
            self.radius = reach
            self._forget()
        return reach <= self.longest

    def _forget(self) -> None:
        self.made, self._bytes = [None] * len(self.made), 0

    def of(self, cell: int) -> bytes:
        """The zone round a cell."""
        zone = self.made[cell]
        return self._draw(cell) if zone is None else zone

    def _draw(self, cell: int) -> bytes:
        board = self.board
        zone = bytearray(len(self.made))
        for other in board.around(cell, self.radius):
            line = board.line(cell, other, 0)
            if line.obstacle != WALL:
                key = (
                    board.xs[other] - board.xs[cell],
                    board.ys[other] - board.ys[cell],
                    -1 if line.doors else line.obstacle,
                )
                if key not in self._codes:
                    self._codes[key] = len(self.rays)
                    shared = Line(tuple([crossed - cell for crossed in line.cells]), line.obstacle, -1, ())
                    self.rays.append(Ray(board.distance(cell, other), None if line.doors else shared))
                zone[other] = self._codes[key]
        if self._bytes > _MOST_BYTES:
            self._forget()
        self._bytes += len(zone)
        made = self.made[cell] = bytes(zone)
        return made

    def within(self, cell: int, reach: float) -> list[int]:
        """The cells within `reach` (up to `longest`) that no wall hides, nearest first."""
        self.widen(reach)
        zone = self.of(cell)
        return [other for other in self.board.around(cell, reach) if zone[other]]

    def shots(self, cell: int, metres: float, shut: int) -> dict[int, int]:
        """The open cells that a missile reaches from `cell`, each with its line's obstacle."""
        key = (cell, metres, shut)
        cells = self._shots.get(key)
        if cells is None:
            cells = in_range(self.board, cell, metres, shut)
            self._shots.put(key, cells, len(cells) + 1)
        return cells
