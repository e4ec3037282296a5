"""Cells, footprints and distances: everything that does not depend on what is on the map."""

from __future__ import annotations

import math
from typing import Final

from simulator.cache import Budget, Cache

DIAGONALS: Final = ("equal", "alternating", "euclidean", "manhattan")
DIRECTIONS: Final[tuple[tuple[int, int], ...]] = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
DIRECTION_NAMES: Final[tuple[str, ...]] = (
    "north",
    "north-east",
    "east",
    "south-east",
    "south",
    "south-west",
    "west",
    "north-west",
)
EPSILON: Final = 1e-9

# The budget of a cache, in entries or, where entries differ in size, in cells.
MAX_CACHED: Final = 150_000
MAX_CACHED_CELLS: Final = 2_000_000

_EQUAL: Final = 0
_ALTERNATING: Final = 1
_EUCLIDEAN: Final = 2


class Grid:
    """A rectangle of square cells. A cell is the number `y * width + x`."""

    def __init__(self, width: int, height: int, cell_m: float, diagonal: str) -> None:
        self.width = width
        self.height = height
        self.cell_m = cell_m
        self.diagonal = diagonal
        self.xs: list[int] = list(range(width)) * height
        self.ys: list[int] = [y for y in range(height) for _ in range(width)]
        self.spots: list[int] = []
        self.squares: list[int] = []
        """`squares[spots[a] - spots[b]]` is dx² + dy² between two cells. Both lists are empty until `measure`."""
        self._count = width * height
        self._rule = DIAGONALS.index(diagonal)
        self._footprints: dict[int, tuple[int, ...]] = {}
        self._neighbours: dict[int, tuple[int, ...]] = {}
        self._offsets: Cache[float, list[tuple[int, int]]] = Cache(Budget(MAX_CACHED * 4))
        self._around: Cache[float, Cache[int, tuple[int, ...]]] = Cache(Budget(MAX_CACHED_CELLS))

    def cell(self, x: int, y: int) -> int:
        return y * self.width + x

    def xy(self, cell: int) -> tuple[int, int]:
        return self.xs[cell], self.ys[cell]

    def inside(self, x: int, y: int) -> bool:
        return 0 <= x < self.width and 0 <= y < self.height

    def span(self, dx: int, dy: int) -> float:
        """Metres for an offset, by the diagonal rule."""
        a = dx if dx >= 0 else -dx
        b = dy if dy >= 0 else -dy
        if a < b:
            a, b = b, a
        rule = self._rule
        if rule == _EQUAL:
            return a * self.cell_m
        if rule == _ALTERNATING:
            return (a + b // 2) * self.cell_m
        if rule == _EUCLIDEAN:
            return math.sqrt(a * a + b * b) * self.cell_m
        return (a + b) * self.cell_m

    def distance(self, a: int, b: int) -> float:
        """Metres between two cells."""
        return self.span(self.xs[a] - self.xs[b], self.ys[a] - self.ys[b])

    def measure(self) -> list[int]:
        """Fill `spots` and `squares`, and give the latter. A negative offset reads the list from its end."""
        stride = 2 * self.width - 1
        self.spots = [y * stride + x for y in range(self.height) for x in range(self.width)]
        across = [dx * dx for dx in range(1 - self.width, self.width)]
        half = [dy * dy + square for dy in range(self.height) for square in across][self.width - 1 :]
        self.squares = half + half[:0:-1]
        return self.squares

    def gap(self, a: int, size_a: int, b: int, size_b: int) -> float:
        """Metres between the nearest cells of two footprints, each given by its top-left cell."""
        dx = self.xs[b] - self.xs[a]
        dy = self.ys[b] - self.ys[a]
        dx = dx - size_a + 1 if dx > 0 else -dx - size_b + 1
        dy = dy - size_a + 1 if dy > 0 else -dy - size_b + 1
        return self.span(dx if dx > 0 else 0, dy if dy > 0 else 0)

    def footprint(self, cell: int, size: int) -> tuple[int, ...]:
        """The cells of a square with this top-left cell, row by row; none if it leaves the map."""
        key = size * self._count + cell
        cells = self._footprints.get(key)
        if cells is None:
            if self.xs[cell] + size > self.width or self.ys[cell] + size > self.height:
                cells = ()
            else:
                cells = tuple([cell + dy * self.width + dx for dy in range(size) for dx in range(size)])
            self._footprints[key] = cells
        return cells

    def neighbours(self, cell: int) -> tuple[int, ...]:
        """Those of the 8 neighbours that are on the map, clockwise from north."""
        cells = self._neighbours.get(cell)
        if cells is None:
            x, y = self.xy(cell)
            cells = tuple([cell + dy * self.width + dx for dx, dy in DIRECTIONS if self.inside(x + dx, y + dy)])
            self._neighbours[cell] = cells
        return cells

    def around(self, cell: int, metres: float) -> tuple[int, ...]:
        """The other cells within a distance, nearest first."""
        known = self._around.get(metres)
        if known is None:
            known = self._around.put(metres, Cache(self._around.budget))
        cells = known.get(cell)
        if cells is not None:
            return cells
        x, y = self.xy(cell)
        width, height = self.width, self.height
        found = tuple(
            [cell + dy * width + dx for dx, dy in self._within(metres) if 0 <= x + dx < width and 0 <= y + dy < height]
        )
        return known.put(cell, found, len(found) + 8)

    def _within(self, metres: float) -> list[tuple[int, int]]:
        """The offsets within a distance, nearest first; of two equally near, the straighter comes first."""
        offsets = self._offsets.get(metres)
        if offsets is None:
            limit = metres + EPSILON
            radius = int(max(0.0, min(limit / self.cell_m, float(self.width + self.height))))
            across, down = min(radius, self.width - 1), min(radius, self.height - 1)
            ranked = [
                (self.span(dx, dy), dx * dx + dy * dy, dy, dx)
                for dy in range(-down, down + 1)
                for dx in range(-across, across + 1)
            ]
            ranked.sort()
            offsets = [(dx, dy) for span, square, dy, dx in ranked if square and span <= limit]
            self._offsets.put(metres, offsets, len(offsets) + 1)
        return offsets
