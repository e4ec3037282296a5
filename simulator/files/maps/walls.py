"""Questions about a set of walls and doors that mending has to ask."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Sequence

from simulator.board import Segment
from simulator.board.edges import Edge, EdgeIndex

Point = tuple[float, float]


def ends(segment: Segment) -> tuple[Point, Point]:
    return (segment.x1, segment.y1), (segment.x2, segment.y2)


def length(segment: Segment) -> float:
    return math.hypot(segment.x2 - segment.x1, segment.y2 - segment.y1)


def towards(start: Point, end: Point, distance: float) -> Point:
    """The point a distance along the way from one point to another."""
    share = distance / math.dist(start, end)
    return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])


class Walls:
    """Segments by where they are and by the ends they share. Each is known by its place in the list."""

    def __init__(self, segments: Sequence[Segment], width: int, height: int) -> None:
        self.segments = segments
        self.width = width
        self.height = height
        self.looked_at = 0  # how many segments `near` has handed out, as a measure of work done
        self._index = EdgeIndex(segments, width, height)
        self._edges = self._index.by_segment
        self._numbers = {edge: number for number, edge in enumerate(self._edges)}
        self._joints: dict[Point, list[int]] = defaultdict(list)
        for number, segment in enumerate(segments):
            for end in ends(segment):
                self._joints[_rounded(end)].append(number)

    def edge(self, number: int) -> Edge:
        return self._edges[number]

    def ending_at(self, point: Point) -> list[int]:
        return self._joints.get(_rounded(point), [])

    def from_end(self, number: int, point: Point) -> tuple[Point, Point]:
        """A segment's ends, the one nearer to a point first."""
        first, second = ends(self.segments[number])
        return (first, second) if math.dist(first, point) <= math.dist(second, point) else (second, first)

    def near(self, first: Point, second: Point, margin: float) -> list[int]:
        """The segments in the cells that come within a margin of the box between two points."""
        xs, ys = sorted([first[0], second[0]]), sorted([first[1], second[1]])
        found: set[int] = set()
        for y in range(max(0, int(ys[0] - margin)), min(self.height, int(ys[1] + margin) + 1)):
            for x in range(max(0, int(xs[0] - margin)), min(self.width, int(xs[1] + margin) + 1)):
                edges = self._index.at(x, y)
                self.looked_at += len(edges) + 1
                found.update(self._numbers[edge] for edge in edges)
        return sorted(found)


def _rounded(point: Point) -> Point:
    return round(point[0], 4), round(point[1], 4)
