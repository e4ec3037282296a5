"""Bringing another program's walls on to the grid and within the map."""

from __future__ import annotations

import math
from typing import Final

from simulator.board.edges import TOUCH
from simulator.files.maps.result import DIGITS
from simulator.files.maps.walls import Point

SNAP: Final = 0.04  # cells


def snapped(coordinate: float) -> float:
    """A wall drawn by hand a hair inside a grid line would keep large fighters out of the cells along it."""
    line = round(coordinate)
    return float(line) if abs(coordinate - line) <= SNAP else round(coordinate, DIGITS)


def clipped(start: Point, end: Point, size: tuple[int, int]) -> tuple[Point, Point] | None:
    """The part of a line that is on a map of this size or on its edge, if that is more than a point."""
    columns, rows = size
    if 0 <= start[0] <= columns and 0 <= end[0] <= columns and 0 <= start[1] <= rows and 0 <= end[1] <= rows:
        return start, end
    first, last = 0.0, 1.0
    for begin, finish, limit in zip(start, end, size, strict=True):
        if abs(finish - begin) > TOUCH:
            low, high = sorted([-begin / (finish - begin), (limit - begin) / (finish - begin)])
            first, last = max(first, low), min(last, high)
        elif not -TOUCH <= begin <= limit + TOUCH:
            return None
    if (last - first) * math.dist(start, end) <= TOUCH:
        return None

    def at(share: float) -> Point:
        x, y = start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])
        return round(min(max(x, 0.0), columns), DIGITS), round(min(max(y, 0.0), rows), DIGITS)

    return at(first), at(last)
