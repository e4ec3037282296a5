"""Segments in the form that the geometry works on, and an index of them by cell."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Final

from simulator.board.terrain import CLEAR, LOW, WALL, Segment

# Points closer than this many cells touch. It is far above the float noise in exported maps, and far below the
# least distance by which a line on the largest map can miss a grid corner (1/720 of a cell).
TOUCH: Final = 1e-4

_PAD: Final = 3 * TOUCH
_TALL_ROWS: Final = 8


class Edge:
    """A segment. `level` is what it always blocks as; a door has none, and has its bit of the door mask instead."""

    def __init__(self, x1: float, y1: float, x2: float, y2: float, level: int, door: int) -> None:
        self.x1 = x1
        self.y1 = y1
        self.x2 = x2
        self.y2 = y2
        self.level = level
        self.door = door

    def bit(self) -> int:
        return 1 << self.door if self.door >= 0 else 0

    def length(self) -> float:
        dx, dy = self.x2 - self.x1, self.y2 - self.y1
        return math.sqrt(dx * dx + dy * dy)

    def nearest(self, x: float, y: float, inset: float = 0.0) -> tuple[float, float]:
        """Its point nearest to (x, y), leaving out the share `inset` of its length at each end."""
        dx, dy = self.x2 - self.x1, self.y2 - self.y1
        t = ((x - self.x1) * dx + (y - self.y1) * dy) / (dx * dx + dy * dy)
        t = inset if t < inset else 1.0 - inset if t > 1.0 - inset else t
        return self.x1 + t * dx, self.y1 + t * dy

    def touches(self, x: float, y: float) -> bool:
        px, py = self.nearest(x, y)
        return (px - x) * (px - x) + (py - y) * (py - y) <= TOUCH * TOUCH

    def between(self, top: float, bottom: float) -> tuple[float, float]:
        """The least and greatest x of its part between two heights; the least is the greater if there is none."""
        x1, y1, x2, y2 = self.x1, self.y1, self.x2, self.y2
        if y1 > y2:
            x1, y1, x2, y2 = x2, y2, x1, y1
        if y2 < top or y1 > bottom:
            return math.inf, -math.inf
        first = x1 if y1 >= top else x1 + (x2 - x1) * (top - y1) / (y2 - y1)
        last = x2 if y2 <= bottom else x1 + (x2 - x1) * (bottom - y1) / (y2 - y1)
        return (first, last) if first <= last else (last, first)

    def enters(self, x: int, y: int, size: int) -> bool:
        """Whether any of it lies inside a square of cells. The square's outline is not inside."""
        least, greatest = self.between(y + TOUCH, y + size - TOUCH)
        return greatest > x + TOUCH and least < x + size - TOUCH

    def centres(self, width: int, height: int) -> list[int]:
        """The cells whose centres lie on it."""
        u1, v1, u2, v2 = self.x1 - 0.5, self.y1 - 0.5, self.x2 - 0.5, self.y2 - 0.5
        steep = abs(v2 - v1) > abs(u2 - u1)
        if steep:
            u1, v1, u2, v2 = v1, u1, v2, u2
        if u1 > u2:
            u1, v1, u2, v2 = u2, v2, u1, v1
        slope = (v2 - v1) / (u2 - u1)
        start = v1 - slope * u1 + _PAD
        cells: list[int] = []
        if slope == 0.0 and start % 1.0 > 2 * _PAD:
            return cells
        for u in range(max(0, math.ceil(u1 - _PAD)), min(height if steep else width, math.floor(u2 + _PAD) + 1)):
            if (start + slope * u) % 1.0 <= 2 * _PAD:
                v = math.floor(start + slope * u)
                x, y = (v, u) if steep else (u, v)
                if 0 <= x < width and 0 <= y < height and self.touches(x + 0.5, y + 0.5):
                    cells.append(y * width + x)
        return cells


class EdgeIndex:
    """Finds the edges that touch a cell. Each row of the map is sorted out when it is first asked about."""

    def __init__(self, segments: Sequence[Segment], width: int, height: int) -> None:
        self.by_segment: list[Edge] = []
        self.edges: list[Edge] = []  # those long enough to count
        self.doors: list[Edge] = []
        self._width = width
        self._by_row: list[list[Edge]] = [[] for _ in range(height)]
        self._tall: list[Edge] = []
        self._rows: dict[int, list[list[Edge]]] = {}
        for segment in segments:
            kind = segment.kind
            level = CLEAR if kind == "door" else LOW if kind == "low" else WALL
            door = len(self.doors) if kind == "door" else -1
            edge = Edge(float(segment.x1), float(segment.y1), float(segment.x2), float(segment.y2), level, door)
            self.by_segment.append(edge)
            if door >= 0:
                self.doors.append(edge)
            if edge.length() > TOUCH:
                self._add(edge, height)

    def _add(self, edge: Edge, height: int) -> None:
        self.edges.append(edge)
        first = max(0, math.floor(min(edge.y1, edge.y2) - _PAD))
        last = min(height - 1, math.floor(max(edge.y1, edge.y2) + _PAD))
        if last - first > _TALL_ROWS:
            self._tall.append(edge)
        else:
            for y in range(first, last + 1):
                self._by_row[y].append(edge)

    def at(self, x: int, y: int) -> list[Edge]:
        """The edges that touch a cell or its outline."""
        row = self._rows.get(y)
        if row is None:
            row = [[] for _ in range(self._width)]
            for edge in self._by_row[y] + self._tall:
                least, greatest = edge.between(y - _PAD, y + 1 + _PAD)
                if least <= greatest:
                    last = min(self._width - 1, math.floor(greatest + _PAD))
                    for column in range(max(0, math.floor(least - _PAD)), last + 1):
                        row[column].append(edge)
            self._rows[y] = row
        return row[x]
